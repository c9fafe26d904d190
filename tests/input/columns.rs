use crate::support::{assert_says, read, read_with, refusal};
use serde_json::json;

#[test]
fn columns_match_whatever_their_case_spacing_or_synonym() {
    let list = read(
        "a.csv",
        "Paper ID, PAPER_TITLE ,Abstract (max 250 words),Author(s),Key Words,Primary Area,Status,Sessions\n\
        7,Tides,Water moves.,Ann Lee,\"sea, salt\",Coast,Oral,Mon|Tue",
    );
    let paper = &list.papers[0];
    let found = json!([paper.id, paper.title, paper.abstract_text, paper.authors, paper.keywords]);
    assert_eq!(found, json!(["7", "Tides", "Water moves.", ["Ann Lee"], ["sea", "salt"]]));
    assert_eq!(list.fields(), json!({"area": "Coast", "decision": "Oral", "Sessions": ["Mon", "Tue"]}));
    assert_says(&list.report, &["CSV, 1 paper", "PAPER_TITLE → title", "Primary Area → area"]);
}

#[test]
fn author_lists_split_rightly() {
    let authors =
        |list: &str| read("a.json", json!([{"title": "A", "authors": list}]).to_string()).papers.remove(0).authors;
    let lists = [
        "Ann Lee; Jan van Berg",
        "Ann Lee|Jan van Berg",
        "Ann Lee and Jan van Berg",
        "Ann Lee, Jan van Berg",
        "Ann Lee, and Jan van Berg et al.",
        "Lee, Ann; van Berg, Jan",
        "Lee, Ann and van Berg, Jan",
        "Lee, Ann, van Berg, Jan",
        "['Lee, Ann', 'van Berg, Jan']",
        "Ann Lee <ann@example.org>, Jan van Berg*",
        "<b>Lee, Ann</b>; [van Berg, Jan](https://example.org/j)",
        "[Ann Lee,Jan van Berg]",
        "Ann Lee, University of the Coast, Lyon; Jan van Berg, Tideworks",
        "Ann Lee, Coast University, Jan van Berg, Google Research",
        "\u{200b}Ann Lee#,\u{200b} Jan van Berg",
        "with Ann Lee and Jan van Berg.",
        "Ann Lee[*], **Jan van Berg**(†)",
    ];
    for list in lists {
        assert_eq!(authors(list), ["Ann Lee", "Jan van Berg"], "{list}");
    }
    assert_eq!(authors("山川 花子（浜大），森田一(丘大)"), ["山川 花子", "森田一"]);
    assert_eq!(authors("Lee, A., Chen B.C., Dow, D.E., Roy F.").len(), 4);
    assert_eq!(authors("Lee, A. B., Ruiz Soto, C., & Dow, D."), ["A. B. Lee", "C. Ruiz Soto", "D. Dow"]);
    assert_eq!(authors("Lee, A., B. Chen, C. Dow, and D. Roy"), ["A. Lee", "B. Chen", "C. Dow", "D. Roy"]);
    assert_eq!(authors("Lee, Ann, Bo Chen, and Cy Dow"), ["Ann Lee", "Bo Chen", "Cy Dow"]);
    assert_eq!(authors("Lee TU, Dow UC, Sea Research Group"), ["Lee TU", "Dow UC", "Sea Research Group"]);
    assert_eq!(authors("Lee A.B., Dow D."), ["Lee A.B.", "Dow D."]);
    assert_eq!(authors("Al Roy, Jr., Bo Chen"), ["Al Roy Jr.", "Bo Chen"]);
    assert_eq!(authors("Lee, Ann"), ["Ann Lee"]);
    assert_eq!(authors("张三, 李四"), ["张三", "李四"]);
    assert_eq!(read("a.csv", "title,Author 1,Author 2\nA,Ann Lee,Bo Chen").papers[0].authors, ["Ann Lee", "Bo Chen"]);
}

#[test]
fn identifiers_give_links_and_scripts_do_not() {
    let cases = [
        (json!({"doi": "doi:10.1000/A<1>"}), Some("https://doi.org/10.1000/A%3C1%3E")),
        (json!({"arxiv_id": "2401.01234v2"}), Some("https://arxiv.org/abs/2401.01234")),
        (json!({"id": "arXiv:2401.01234"}), Some("https://arxiv.org/abs/2401.01234")),
        (json!({"openreview_id": "a1B2"}), Some("https://openreview.net/forum?id=a1B2")),
        (json!({"url": "www.example.org/a"}), Some("https://www.example.org/a")),
        (json!({"url": "/posts/a/"}), Some("/posts/a/")),
        (json!({"url": " JavaScript:alert(1)//."}), None),
        (json!({"url": "file:///home/ann/a.pdf"}), None),
        (json!({"url": "/Users/ann/a.pdf"}), None),
    ];
    for (mut record, url) in cases {
        record["title"] = "A".into();
        assert_eq!(read("a.json", record.to_string()).papers[0].url.as_deref(), url, "{record}");
    }
}

#[test]
fn addresses_and_local_paths_are_left_out_and_listed() {
    let records = json!([
        {"title": "A", "E-Mail": "secret", "Who": "secret@example.org", "Postal address": "secret", "copy": "C:\\secret.pdf",
         "affiliation": "secret, 12345 Town", "pdf": "/home/secret/a.pdf", "room": "ask secret@example.org",
         "authors": [{"name": "Ann Lee", "email": "secret@example.org"}], "session": {"room": "B", "phone": "secret"}},
        {"title": "B", "room": "fine"},
        {"title": "C", "room": "fine"},
    ]);
    let list = read("a.json", records.to_string());
    assert!(!format!("{:?}", list.papers).contains("secret"), "{:?}", list.papers);
    assert_eq!((list.fields(), &list.papers[1].fields["room"]), (json!({"session": {"room": "B"}}), &json!("fine")));
    assert_says(&list.report, &["addresses): E-Mail", "details): Postal address", "public): Who, copy, affiliation"]);
    assert_says(&list.report, &["1 value of \"pdf\" (record 1)", "1 value of \"room\" (record 1)"]);
}

#[test]
fn the_settings_override_every_guess() {
    let table = "id,title,Talk,Who,Email,Room,Group\n1,Dr,$x$ marks,Ann Lee / Bo Chen,ann@example.org,B,Coast";
    let settings = r#"[input]
        keep = ["email"]
        drop = ["room", "misspelt"]
        markup = false
        author_separator = "/"
        columns = { id = "", title = "talk", authors = "Who", area = "Group" }"#;
    let list = read_with("a.csv", table, settings);
    assert_eq!((list.titles(), list.papers[0].authors.len()), (vec!["$x$ marks"], 2));
    assert_ne!(list.ids(), ["1"]);
    assert_eq!(list.fields(), json!({"Email": "ann@example.org", "area": "Coast"}));
    assert_says(&list.report, &["left out (as configured): Room", "\"misspelt\""]);
}

#[test]
fn a_table_without_titles_or_abstracts_is_refused_with_its_columns() {
    assert_says(&refusal("a.csv", "size,colour\n1,red"), &["a.csv", "\"size\", \"colour\"", "[input.columns]"]);
}

#[test]
fn a_facet_value_has_one_spelling() {
    let papers = read("a.csv", "title,decision\nA,oral\nB,Oral\nC,Oral").papers;
    assert!(papers.iter().all(|paper| paper.fields["decision"] == "Oral"));
}

#[test]
fn messages_hold_no_terminal_controls() {
    let list = read("a.json", json!([{"title": "A", "x\u{1b}]0;y\u{7}": 1}]).to_string());
    assert!(!list.report.contains(['\u{1b}', '\u{7}']));
}

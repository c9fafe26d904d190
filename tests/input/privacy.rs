use crate::support::{assert_says, read, read_with, refusal, try_read};
use serde_json::json;

const EXPORT: &str = "Title,Abstract,Status,Track,Reviewers,Shoe size,Date\n\
    Tides,Water moves.,Accept (Oral),Coast,Rex Hill,41,2020-01-02\n\
    Echo,Rooms ring.,Accept,Rooms,Sue Dale,38,2021-01-02\n\
    Mud,It sticks.,Reject,Coast,Sue Dale,44,2021-01-02\n";

#[test]
fn one_private_column_keeps_back_every_unknown_one_until_the_settings_ask() {
    let list = read("a.csv", EXPORT);
    assert_eq!(
        list.fields(),
        json!({"decision": "Accept (Oral)", "Track": "Coast", "Date": "2020-01-02", "year": 2020})
    );
    assert_says(
        &list.report,
        &["(not known to be public): Shoe size", "(reviewing data): Reviewers", "line 4: rejected"],
    );
    assert_eq!(read_with("a.csv", EXPORT, "input.keep = ['shoe_size']").fields()["Shoe size"], 41);
    assert_eq!(read_with("a.csv", EXPORT, "input.columns.size = 'Shoe size'").fields()["size"], 41);
}

#[test]
fn a_private_column_counts_even_if_it_is_empty_or_dropped() {
    assert_eq!(read("a.csv", "title,Reviewers,Memo\nTides,,unpaid\n").fields(), json!({}));
    let list = read_with("a.csv", EXPORT, "input.drop = ['Reviewers', 'Status']");
    assert_eq!((list.titles(), list.fields().get("Shoe size")), (vec!["Tides", "Echo"], None));
}

#[test]
fn a_committees_tags_are_no_keywords_even_without_reviews() {
    let exports = [
        json!([{"pid": 1, "title": "Tides", "submitted": true, "tags": ["weak"]}]),
        json!([{"title": "Tides", "status": "Accepted", "tags": ["weak"]}]),
        json!([{"title": "Tides", "authors": [{"name": "Ann Lee", "email": "ann@example.org"}], "tags": ["weak"]}]),
    ];
    for export in exports {
        assert!(!format!("{:?}", read("a.json", export.to_string()).papers).contains("weak"), "{export}");
    }
}

#[test]
fn a_review_is_never_the_abstract() {
    let review = "The method is weak and the writing is worse. ".repeat(20);
    for name in
        ["Review", "Feedback", "Comments on the abstract", "Summary,Reviewer", "Text,Score 1", "Lausunto,E-mail"]
    {
        let list = read("a.csv", format!("Title,{name}\nTides,{review}\n"));
        assert_eq!(list.papers[0].abstract_text, "", "{name}");
    }
}

#[test]
fn rows_are_chosen_by_a_fields_value() {
    for (rule, titles) in [
        ("track = 'coast'", &["Tides"][..]),
        ("decision = ['Accept', 'Reject']", &["Echo", "Mud"]),
        ("Status = '*'", &["Tides", "Echo", "Mud"]),
        ("Status = 'accept*'", &["Tides", "Echo"]),
        ("year = 2021", &["Echo"]),
    ] {
        assert_eq!(read_with("a.csv", EXPORT, &format!("input.rows.{rule}")).titles(), titles, "{rule}");
    }
    assert_says(
        &read_with("a.csv", EXPORT, "input.rows.trak = 'Coast'").report,
        &["warning:", "nearest name is \"Track\""],
    );
}

#[test]
fn decisions_that_are_unclear_get_a_warning() {
    let list = read("a.csv", "title,decision,reviewers\nTides,accept,x\nEcho,B,x\n");
    assert_eq!(list.titles(), ["Tides"]);
    assert_says(&list.report, &["warning:", "\"B\"", "[input.rows]"]);
    assert_says(
        &refusal("a.csv", "title,status\nTides,Awaiting Decision\n"),
        &["no paper is marked as accepted", "[input.rows]"],
    );
    assert_says(&refusal("a.csv", "title,decision\nTides,reject\n"), &["no papers", "rejected"]);
}

#[test]
fn a_labs_list_keeps_its_submitted_papers_and_its_own_columns() {
    let list = read("a.csv", "title,status,grant\nTides,published,G1\nEcho,under review,G2\n");
    assert_eq!((list.titles(), &list.papers[1].fields["grant"]), (vec!["Tides", "Echo"], &json!("G2")));
}

#[test]
fn a_public_list_says_how_many_rejected_papers_it_keeps() {
    let paper =
        |title, status| json!({"title": title, "site": "https://example.org", "status": status, "rating_avg": 1});
    let list = read("a.json", json!([paper("A", "Poster"), paper("B", "Reject"), paper("C", "Withdraw")]).to_string());
    assert_eq!(list.papers.len(), 3);
    assert_says(&list.report, &["2 papers rejected or withdrawn"]);
}

#[test]
fn what_is_dropped_is_gone_in_every_format_and_nothing_takes_its_place() {
    let cases = [
        ("a.csv", "title,Abstract,Summary,Abstract text\nA,secret,,secret", "abstract"),
        ("a.csv", "title,Author full names,Authors\nA,secret,secret", "Authors"),
        ("a.csv", "title,Author 1,Author 2\nA,Ann Lee,secret", "Author 2"),
        ("a.csv", "title,doi\nA,10.1000/secret", "DOI"),
        ("a.csv", "title,talk.room\nA,secret", "room"),
        ("a.ris", "TY  - JOUR\nTI  - A\nAB  - secret\nN2  - secret\nER  -", "AB"),
        ("a.ris", "TY  - JOUR\nTI  - A\nJF  - secret\nJA  - secret\nER  -", "venue"),
        ("a.bib", "@article{a, title={A}, journal={secret}}", "journal"),
        (
            "a.xml",
            "<feed><entry><title>A</title><summary>secret</summary><content>secret</content></entry></feed>",
            "summary",
        ),
        ("a.json", r#"[{"title": "A", "type": "x", "container-title": "secret"}]"#, "container-title"),
        ("a.json", r#"[{"title": "A", "talks": [{"room": "B", "key": "secret"}], "abstract": "x"}]"#, "talks.key"),
        ("a.yml", "- title: A\n  link: https://example.org/secret", "url"),
        ("a.txt", "Title: A\nRoom: secret\nAbstract: Water moves.", "room"),
    ];
    for (name, content, dropped) in cases {
        assert!(format!("{:?}", read(name, content).papers).contains("secret"), "{content}");
        let list = read_with(name, content, &format!("input.drop = ['{dropped}']"));
        assert!(
            !format!("{:?}", list.papers).contains("secret") && !list.report.contains("warning"),
            "{content}: {}",
            list.report
        );
    }
    let inferred = read_with("a.csv", "title,date,arxiv\nA,2020-01-02,2401.01234", "input.drop = ['year', 'url']");
    assert_eq!((inferred.fields().get("year"), &inferred.papers[0].url), (None, &None));
}

#[test]
fn a_column_of_salutations_can_be_dropped_without_the_titles() {
    assert_eq!(read_with("a.csv", "Title,Title of talk\nDr,Tides", "input.drop = ['Title']").titles(), ["Tides"]);
}

#[test]
fn a_dropped_name_that_matches_nothing_gets_a_warning_with_the_nearest() {
    let report = read_with("a.csv", EXPORT, "input.drop = ['Trak']").report;
    assert_says(&report, &["warning: [input] drop names \"Trak\"", "nearest name is \"Track\""]);
}

#[test]
fn the_other_tables_of_a_review_systems_folder_are_passed_over() {
    let files: [(&str, &[u8]); 2] = [
        ("in/committee.csv", b"#,first name,last name,email,role\n1,Rex,Hill,rex@example.org,chair\n"),
        ("in/submission.csv", b"#,title,decision\n1,Tides,accept\n"),
    ];
    let list = try_read(&files, "").unwrap();
    assert_eq!(list.titles(), ["Tides"]);
    assert_says(&list.report, &["warning: passed over in/committee.csv"]);
}

#[test]
fn the_report_ends_with_one_paper_as_it_is_published() {
    let report = read("a.csv", "title,authors,Email\nTides,Ann Lee,ann@example.org\n").report;
    assert!(
        report.ends_with("as the public will see it:\n  id: 0e714fd92f75\n  title: Tides\n  authors: Ann Lee"),
        "{report}"
    );
}

#[test]
fn columns_of_unknown_names_are_told_with_a_sample_and_can_be_withheld() {
    let content = r#"[{"title": "Tides", "gut feeling": "weak", "session": {"name": "Dawn", "memo": "dull"}}]"#;
    assert_says(&read("a.json", content).report, &["unknown names", "gut feeling (\"weak\"), session.memo (\"dull\")"]);
    let known = read_with("a.json", content, "input.publish = 'known'");
    assert_eq!((known.fields(), known.report.contains("unknown names")), (json!({"session": {"name": "Dawn"}}), false));
    let kept = read_with("a.json", content, "input = { publish = 'known', keep = ['gut feeling'] }");
    assert_eq!(kept.fields()["gut feeling"], "weak");
}

#[test]
fn phone_numbers_addresses_and_paths_are_told_by_their_values() {
    let fields = |value: &str| read("a.csv", format!("title,Misc\nA,\"{value}\"\nB,\"{value}\"")).fields();
    for private in
        ["07700 900123", "ring 030/1234567 first", "13800138000", "12 Fen Road, Ely", "Moorweg 3", r"mine\a.pdf"]
    {
        assert_eq!(fields(private), json!({}), "{private}");
    }
    for public in
        ["2024-01-02 10", "0-387-31073-2", "0000-0002-1825-0097", "0.12345678901x", "3 Ways to Win", "180-185. 2006"]
    {
        assert_eq!(fields(public)["Misc"], public);
    }
}

#[test]
fn a_stray_private_value_costs_that_value_and_is_named_with_its_place() {
    let list = read("a.csv", "title,Info\nA,long\nB,ann@example.org\nC,short\n");
    assert_eq!((list.fields(), list.papers[1].fields.len()), (json!({"Info": "long"}), 0));
    assert_says(&list.report, &["left out 1 value of \"Info\" (line 3)"]);
    let list = read(
        "a.bib",
        "@report{a, title={A}, institution={Tarn College}, number={7}, slides={a.pdf}}\n\
         @report{b, title={B}, institution={Fen Station, Cambridge, MA 02139}, email={bo@example.org}, notes={secret}}",
    );
    assert_eq!([&list.fields()["institution"], &list.fields()["slides"]], ["Tarn College", "a.pdf"]);
    assert!(!["02139", "example", "secret"].iter().any(|text| json!(list.papers).to_string().contains(text)));
    assert_says(&list.report, &["1 value of \"institution\" (line 2)"]);
}

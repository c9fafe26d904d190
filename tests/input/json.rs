use crate::support::{assert_says, gzip, read, refusal, try_read};
use serde_json::{Value, json};

fn first(value: Value) -> papersift::Paper {
    read("export", value.to_string()).papers.remove(0)
}

#[test]
fn papers_are_found_wherever_json_keeps_them() {
    let (a, b) = (json!({"id": "a", "title": "Tides"}), json!({"id": "b", "title": "Bees"}));
    let expected = read("a.json", json!([a, b]).to_string()).papers;
    let layouts = [
        format!("{a}\n\n{b}\n"),
        format!("{a:#}\n{b:#}"),
        json!({"count": 2, "papers": [a, b]}).to_string(),
        json!({"title": "Coast", "data": {"results": [a, b]}, "sessions": [{"name": "Morning"}]}).to_string(),
        json!({"a": {"title": "Tides"}, "b": {"title": "Bees"}}).to_string(),
        json!({"papers": {"a": {"title": "Tides"}, "b": {"title": "Bees"}}}).to_string(),
        json!({"orals": [a], "posters": [b]}).to_string(),
        r#"[{"id": "a", "title": "Tides", "rating": NaN}, {"id": "b", "title": "Bees"}]"#.into(),
    ];
    for layout in layouts {
        assert_eq!(read("list", &layout).papers, expected, "{layout}");
    }
    assert_eq!(read("a.jsonl.gz", gzip(format!("{a}\n{b}").as_bytes())).papers, expected);
}

#[test]
fn the_plain_record_keeps_its_other_fields() {
    let fields = json!({"note": "x", "pages": "1-2", "room": "101", "tags": ["t"], "open": true, "more": {"n": 1}});
    let mut record = json!({"id": 7, "title": "Tides", "keywords": ["a, b"]});
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let paper = first(record);
    assert_eq!((paper.id.as_str(), &paper.keywords[..], paper.fields.into()), ("7", &["a, b".to_owned()][..], fields));
}

#[test]
fn broken_json_is_refused_with_its_line() {
    assert_says(
        &refusal("a.jsonl", "{\"title\":\"A\"}\n\n{\"title\": oops}\n"),
        &["a.jsonl, line 3", "invalid JSON", "oops"],
    );
    assert_says(&refusal("a.json", "[\n{\"title\":\"A\"},\n{\"title\":"), &["a.json, line 3", "cut short"]);
    assert_says(&refusal("a.json", r#"[{"title":"A"}, 5]"#), &["record 2", "found 5"]);
    assert_says(&refusal("a.json", "[]"), &["a.json", "no papers"]);
}

#[test]
fn a_record_without_text_is_skipped_and_reported() {
    let list = read("a.jsonl", "{\"title\":\"A\"}\n{\"id\":\"b\"}\n");
    assert_says(&list.report, &["JSON Lines, 1 paper", "skipped line 2: no title and no abstract"]);
}

#[test]
fn openreview_notes_of_both_apis_give_only_what_is_public() {
    let old =
        json!({"id": "n1", "forum": "n1", "content": {"title": "Tides", "authors": ["Ann Lee"], "pdf": "/pdf/1.pdf"}});
    let new = json!({"id": "n1", "readers": ["everyone"], "content": {
        "title": {"value": "Tides"}, "authors": {"value": ["Ann Lee"]}, "pdf": {"value": "/pdf/1.pdf"},
        "authorids": {"value": ["ann@example.org"]}, "remark": {"value": "secret", "readers": ["Chairs"]}}});
    let hidden = json!({"id": "n2", "readers": ["Chairs"], "content": {"title": {"value": "Secret"}}});
    let list = read("notes.json", json!({"notes": [new, hidden]}).to_string());
    assert_eq!(list.papers, [first(json!([old]))]);
    assert_eq!(list.papers[0].url.as_deref(), Some("https://openreview.net/forum?id=n1"));
    assert_eq!(list.fields(), json!({"pdf": "https://openreview.net/pdf/1.pdf"}));
    assert_says(&list.report, &["OpenReview notes", "skipped record 2"]);
}

#[test]
fn each_service_gives_the_same_paper() {
    let exports = [
        json!([{"id": "k", "type": "article-journal", "title": "Tides", "abstract": "Water moves.", "DOI": "10.1000/t",
            "author": [{"family": "Lee", "given": "Ann"}], "container-title": "Coast", "issued": {"date-parts": [[2020, 1]]}}]),
        json!({"status": "ok", "message": {"items": [{"title": ["Tides"], "abstract": "<jats:p>Water moves.</jats:p>",
            "DOI": "10.1000/t", "author": [{"family": "Lee", "given": "Ann"}], "container-title": ["Coast"],
            "issued": {"date-parts": [[2020]]}, "reference": [{"article-title": "Other"}]}]}}),
        json!({"results": [{"id": "https://openalex.org/W1", "doi": "https://doi.org/10.1000/t", "title": "Tides",
            "publication_year": 2020, "abstract_inverted_index": {"moves.": [1], "Water": [0]},
            "authorships": [{"author": {"display_name": "Ann Lee"}}], "primary_location": {"source": {"display_name": "Coast"}}}]}),
        json!({"data": [{"paperId": "p", "externalIds": {"DOI": "10.1000/t"}, "title": "Tides", "abstract": "Water moves.",
            "venue": "Coast", "year": 2020, "authors": [{"authorId": "1", "name": "Ann Lee"}]}]}),
        json!([{"key": "K", "data": {"itemType": "journalArticle", "title": "Tides", "abstractNote": "Water moves.",
            "creators": [{"firstName": "Ann", "lastName": "Lee"}], "publicationTitle": "Coast", "date": "May 2020", "DOI": "10.1000/t"}}]),
    ];
    for export in exports {
        crate::bibliographies::assert_is_tides(&read("export", export.to_string()));
    }
}

#[test]
fn dblp_hits_and_paper_copilot_lists_are_flattened() {
    let info = json!({"key": "a/b", "title": "Tides.", "authors": {"author": {"@pid": "1", "text": "Ann Lee 0002"}}});
    assert_eq!(first(json!({"result": {"hits": {"hit": [{"info": info}]}}})).authors, ["Ann Lee"]);
    let paper = first(
        json!([{"id": "x", "title": "Tides", "track": "main", "status": "Oral", "author": "Ann Lee;Bo Chen",
        "site": "https://example.org", "rating": "5;6", "rating_avg": [5.5, 0.5], "gender": "F;M", "wc_review": "1;2"}]),
    );
    assert_eq!(Value::from(paper.fields), json!({"track": "main", "decision": "Oral", "rating": 5.5}));
}

#[test]
fn a_folder_gives_its_lists_and_names_the_rest() {
    let files: [(&str, &[u8]); 6] = [
        ("in/b.csv", b"title\nBees"),
        ("in/a/a.json", br#"{"title": "Tides"}"#),
        ("in/README.md", b"About these files"),
        ("in/figure.png", b"\x89PNG"),
        ("in/site/papersift.json", b"{}"),
        ("in/.cache/c.json", b"{"),
    ];
    let list = try_read(&files, "").unwrap();
    assert_eq!(list.titles(), ["Tides", "Bees"]);
    assert_says(&list.report, &["in/README.md", "in/figure.png"]);
}

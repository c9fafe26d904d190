use crate::support::{assert_says, read, refusal, try_read};
use serde_json::json;

const OPENING: &str = "Tides shape every estuary on the coast of this small and rainy country";

#[test]
fn derived_ids_never_change() {
    let records = json!([
        {"title": "A", "doi": "10.1000/ABC"},
        {"title": "B", "url": "https://openreview.net/forum?id=a1B2"},
        {"title": "C", "url": "https://example.org/c"},
        {"title": "Tides"},
        {"abstract": OPENING},
    ]);
    assert_eq!(
        read("a.json", records.to_string()).ids(),
        ["10.1000/abc", "a1B2", "3b002580917f", "0e714fd92f75", "890961f45c7d"]
    );
}

#[test]
fn derived_ids_survive_reordering_and_small_edits() {
    let before = json!([{"title": "Tides: a Résumé"}, {"abstract": format!("{OPENING}. See https://example.org/1")}]);
    let after =
        json!([{"abstract": format!("{OPENING}, too. See https://example.org/2")}, {"title": "tides - a resume."}]);
    let (before, after) = (read("a.json", before.to_string()), read("a.json", after.to_string()));
    assert_eq!(before.ids(), [after.ids()[1], after.ids()[0]]);
}

#[test]
fn different_papers_with_one_title_or_link_stay_apart_in_any_order() {
    let [a, b] = ["On water.", "On bees."]
        .map(|text| json!({"title": "Editorial", "abstract": text, "url": "https://example.org"}));
    let (forward, backward) = (read("a.json", json!([a, b]).to_string()), read("a.json", json!([b, a]).to_string()));
    assert_ne!(forward.ids()[0], forward.ids()[1]);
    assert_eq!(forward.ids(), [backward.ids()[1], backward.ids()[0]]);
}

#[test]
fn one_file_that_gives_two_ids_has_two_papers() {
    assert_eq!(read("a.csv", "id,title\n1,Tides\n2,Tides").ids(), ["1", "2"]);
}

#[test]
fn the_same_paper_in_two_files_is_merged_and_reported() {
    let first = json!([{"title": "Tides", "doi": "10.1000/T"}, {"title": "Bees", "year": 2020}, {"title": "Mud", "year": 1990}]);
    let second = "id,title,abstract,doi,year\nt,Tides.,Water moves.,10.1000/t,2020\nb,BEES,Hum.,,2020\nm,Mud,,,2020";
    let list = try_read(&[("a.json", first.to_string().as_bytes()), ("b.csv", second.as_bytes())], "").unwrap();
    assert_eq!(list.titles(), ["Tides", "Bees", "Mud", "Mud"]);
    assert_eq!((list.ids()[0], list.papers[0].abstract_text.as_str()), ("t", "Water moves."));
    assert_says(
        &list.report,
        &["merged 2 duplicates", "\"Tides\" (a.json, record 1) = b.csv, line 2", "4 papers in all"],
    );
}

#[test]
fn different_papers_that_share_an_id_are_an_error_that_names_both() {
    let message = refusal("a.csv", "id,title\nx,Tides\nx,Bees");
    assert_says(&message, &["\"x\"", "\"Tides\" (a.csv, line 2)", "\"Bees\" (a.csv, line 3)"]);
}

#[test]
fn record_numbers_of_reference_managers_may_collide() {
    let list = read("a.ris", "TY  - JOUR\nID  - 1\nTI  - Tides\nER  -\nTY  - JOUR\nID  - 1\nTI  - Bees\nER  -");
    assert_ne!(list.ids()[0], list.ids()[1]);
    assert_says(&list.report, &["2 papers share a record number"]);
}

#[test]
fn the_sample_is_varied_readable_and_plainly_fictional() {
    let sample = papersift::unstable::sample();
    assert!(sample.name.unwrap().contains("fictional") && sample.papers.len() >= 55);
    for paper in sample.papers {
        assert!(!format!("{}{}", paper.title, paper.abstract_text).contains(['\\', '$', '*']), "{paper:?}");
        assert!(paper.authors.iter().all(|name| name.starts_with("Author ")) && paper.fields["rating"].is_number());
    }
}

#[test]
fn a_link_behind_a_cell_does_not_change_the_id() {
    let linked = read("a.xlsx", include_bytes!("files/hyperlink.xlsx"));
    assert_eq!(linked.ids(), read("a.csv", "title,link\nTides,PDF\nEcho,View paper").ids());
}

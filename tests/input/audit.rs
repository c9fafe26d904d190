//! Doubts about the papers that came out.

use crate::support::{assert_says, read, read_with};

#[test]
fn a_doubt_has_examples_a_cause_and_the_setting_that_settles_it() {
    for (content, setting, says) in [
        ("title\n\"Lee, A., Chen, B. Tides. pp. 3-9\"\n2023", "columns.title = 'title'", "does not read like one"),
        ("title,authors\nTides,7f3a-11\nEcho,9c2b-40", "columns.authors = 'authors'", "\"7f3a-11\" (line 2)"),
        ("title,url\nTides,https://example.org/a%22%3Eb\nEcho,https://example.org/c%22", "drop = ['url']", "broken"),
        ("title,bibsource\nTides,Coast (2019)\nEcho,Rooms (2021)", "columns.year = ''", "have no year"),
        ("title,groups\nTides,\"A. Lee, B. Chen\"\nEcho,Park et al.", "columns.authors = ''", "have no authors"),
        (
            "title,biburl\nTides,https://doi.org/10.1000/a\nEcho,https://doi.org/10.1000/b",
            "columns.url = ''",
            "no link",
        ),
    ] {
        assert_says(&read("a.csv", content).report, &["warning: a.csv: 100% of the papers", says, "[input.columns]"]);
        let settled = read_with("a.csv", content, &format!("input.{setting}")).report;
        assert!(!settled.contains("warning"), "{settled}");
    }
}

#[test]
fn a_few_odd_values_in_a_sound_list_raise_no_doubt() {
    let rows = (0..40).map(|number| format!("Tides of estuary {number},Ann Lee; Bo Chen\n"));
    let report = read("a.csv", format!("title,authors\n{}2023,R2-D2\n", String::from_iter(rows))).report;
    assert!(!report.contains("warning"), "{report}");
}

#[test]
fn the_bundled_sample_raises_no_doubt() {
    let report = read("sample.jsonl", include_str!("../../src/input/sample.jsonl")).report;
    assert!(!report.contains("warning"), "{report}");
}

//! `[input] pattern`.

use crate::support::{Read, assert_says, try_read};
use papersift::unstable::pattern_of;
use serde_json::json;

fn by(pattern: &str, text: &str) -> Result<Read, String> {
    try_read(&[("list.txt", text.as_bytes())], &format!("input.pattern = {}", json!(pattern)))
}

#[test]
fn a_pattern_reads_an_entry_a_line_and_initials_do_not_end_the_authors() {
    let text = "Accepted\n7\tAnn B. Lee and Bo Chen. Tides. Part 2\r\n19\tCy Park. Echo\n";
    let list = by("{id}\t{authors}. {title}", text).unwrap();
    assert_eq!((list.ids(), list.titles()), (vec!["7", "19"], vec!["Tides. Part 2", "Echo"]));
    assert_eq!(list.papers[0].authors, ["Ann B. Lee", "Bo Chen"]);
    assert!(!list.report.contains("warning"), "{}", list.report);
}

#[test]
fn a_pattern_may_have_several_lines_skip_text_and_end_in_an_abstract_of_paragraphs() {
    let text = "## Morning\n\n- 9:00 Ann Lee\n  **Tides** [B12]\n\nWater moves.\n\nIt rests.\n\n- 9:30 Cy Park\n  **Echo** [C1]\nChairs help.";
    let list = by("{_} {authors}\n**{title}** [{room}]\n{abstract}", text).unwrap();
    assert_eq!(list.titles(), ["Tides", "Echo"]);
    assert_eq!(list.papers[0].abstract_text, "Water moves. It rests.");
    assert_eq!(list.fields(), json!({"room": "B12", "section": "Morning"}));
}

#[test]
fn lines_that_do_not_fit_are_a_warning_with_the_first_of_them() {
    let list = by("{title} ({year})", "Tides (2020)\n\n<!-- a\nb -->\nEcho, 2021\nSalt (2022)\nSalt (2022)\n").unwrap();
    assert_says(&list.report, &["warning", "1 of the lines", "line 5: \"Echo, 2021\"", "line 7"]);
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    for (pattern, cause) in [
        ("{authors}", "neither {title} nor {abstract}"),
        ("{title} {title}", "{title} twice"),
        ("{authors}{title}", "nothing between"),
        ("{title} {year", "without its partner"),
        ("{title} / {year}", "no entry fits"),
    ] {
        assert_says(&by(pattern, "Tides (2020)").err().unwrap(), &["list.txt", cause]);
    }
}

#[test]
fn the_pattern_of_one_marked_entry_reads_the_others() {
    let entries = [
        "1. Ann Lee, Bo Chen (2020). **Tides of the North**. Coast 12(3), 1-9.\n   Room: B12",
        "2. Cy Park (2021). **Echo**. In: Halls [pdf](https://example.org/2)\n   Room: C1",
    ];
    let mark = |text: &str, name| (entries[0].find(text).map(|at| at..at + text.len()).unwrap(), name);
    let marks = [mark("Tides of the North", "title"), mark("Ann Lee, Bo Chen ", "authors"), mark("2020", "year")];
    let pattern = pattern_of(entries[0], &marks).unwrap();
    assert_eq!(pattern, "{authors} ({year}). **{title}**. {_}\n   Room: {_}");
    let list = by(&pattern, &entries.join("\n")).unwrap();
    assert_eq!(list.titles(), ["Tides of the North", "Echo"]);
    assert_eq!(list.papers[1].url.as_deref(), Some("https://example.org/2"));
    assert!(pattern_of("Tides é", &[(0..5, "title"), (3..8, "authors")]).is_err());
    assert!(pattern_of("Tides é", &[(0..7, "title")]).is_err());
}

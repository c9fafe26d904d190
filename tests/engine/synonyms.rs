use papersift::Synonyms;

use crate::support::{Site, titled};

fn site() -> Site {
    let groups = r#"synonyms = [["heart", "cardiac", "心脏病"], ["heart attack", "myocardial infarction", "MI"]]"#;
    Site::configured(
        groups,
        titled(&[
            "Cardiac imaging",
            "Heart imaging",
            "Myocardial infarctions",
            "Attack on a myocardial cell",
            "MI in winter",
        ]),
    )
}

#[test]
fn a_synonym_holds_the_word_ranks_below_it_and_is_marked() {
    let mut site = site();
    site.assert_all(&[
        ("hearts imaging", "ab"),
        ("心脏病", "ab"),
        ("imaging -cardiac", ""),
        ("\"heart\"", "b"),
        ("心脏", ""),
    ]);
    assert!(site.order("heart imaging").starts_with("ba") && site.order("cardiac imaging").starts_with("ab"));
    assert_eq!(site.marked("heart", "a"), ["Cardiac"]);
}

#[test]
fn a_phrase_is_a_synonym_only_as_a_whole() {
    let mut site = site();
    site.assert_all(&[
        ("heart attack", "ce"),
        ("winter heart attacks", "e"),
        ("mi ", "ce"),
        ("attack ", "d"),
        ("infarction", "c"),
    ]);
    assert_eq!(site.marked("heart attack", "c"), ["Myocardial", "infarctions"]);
}

#[test]
fn a_file_of_synonyms_has_a_group_on_each_line() {
    let Ok(Synonyms::Groups(groups)) = Synonyms::from_lines("# organs\r\nheart, cardiac,\r\n\r\n\"lung\"\tpulmonary")
    else {
        panic!()
    };
    assert_eq!(groups, [["heart", "cardiac"], ["lung", "pulmonary"]]);
    assert!(Synonyms::from_lines("a, b\r\nheart => cardiac").unwrap_err().starts_with("line 2"));
}

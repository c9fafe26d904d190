use papersift::Match;
use serde_json::json;

use crate::support::Site;

fn site() -> Site {
    Site::of(json!([
        { "title": "Sea ice", "abstract": "Models drift north.", "authors": ["Ann North", "Bo Lake"], "keywords": ["polar bears"] },
        { "title": "Ice at sea", "abstract": "Sea ice models for polar ships.", "authors": ["Ann Lake"] },
        { "title": "Lake ice", "abstract": "Few-shot counts of bears.", "keywords": ["polar", "bears"] },
        { "title": "Deserts", "abstract": "A few dunes, one shot." },
    ]))
}

#[test]
fn papers_with_every_word_come_first_and_alone_are_counted() {
    let answer = site().search("ice bears");
    assert_eq!(answer.total, 2);
    assert_eq!(
        answer.hits.iter().map(|hit| hit.matched).take(3).collect::<Vec<_>>(),
        [Match::All, Match::All, Match::Some]
    );
}

#[test]
fn a_phrase_binds_every_hit_and_crosses_no_field_author_or_keyword() {
    let mut site = site();
    assert_eq!(site.order("“sea ice” ships"), "ba");
    assert_eq!(site.order("\"ice models\""), "b");
    assert_eq!(site.order("\"polar bears\""), "a");
    assert_eq!(site.order("\"north bo\""), "");
    assert_eq!(site.order("\"ice at sea\""), "b");
}

#[test]
fn a_dash_excludes_a_word_a_phrase_or_a_compound() {
    let mut site = site();
    assert_eq!(site.all("ice -ships -counts"), "a");
    assert_eq!(site.order("ice -\"sea ice\""), "c");
    assert_eq!(site.all("-few-shot"), "abd");
    assert_eq!(site.all("sea - ice"), "ab");
}

#[test]
fn a_bar_means_either() {
    let mut site = site();
    assert_eq!(site.all("ships|dunes"), "bd");
    assert_eq!(site.all("ice ships | drift"), "ab");
    assert_eq!(site.all("\"lake ice\"|deserts few"), "cd");
    assert_eq!(site.all("ice -ships|drift"), "c");
}

#[test]
fn a_scope_binds_a_word_to_titles_authors_or_keywords() {
    let mut site = site();
    assert_eq!(site.order("title:lake"), "c");
    assert_eq!(site.order("title:\"sea ice\""), "a");
    assert_eq!(site.all("author:lake"), "ab");
    assert_eq!(site.order("Author:\"ann lake\" ice"), "b");
    assert_eq!(site.order("author:nor"), "a");
    assert_eq!(site.all("keyword:polar"), "ac");
    assert_eq!(site.all("ice -author:ann"), "c");
}

#[test]
fn no_text_browses_everything_and_mere_punctuation_finds_nothing() {
    let mut site = site();
    assert_eq!(site.order("  "), "abcd");
    assert_eq!(site.order("?!* \"\" |-"), "");
    assert_eq!(site.search(&"ice ".repeat(2500)).total, 3);
    assert_eq!(site.all("(\"lake ice:"), "abc");
}

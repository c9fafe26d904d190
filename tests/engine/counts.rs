//! A number on a control is the number that choosing it gives.

use papersift::{BindingKind, Filter, Request, Sort};
use serde_json::json;

use crate::support::{Site, done, ids, marked};

fn site() -> Site {
    Site::of(json!([
        { "title": "Spiking kites", "keywords": ["Neural Networks", "tides"], "authors": ["Nell Tan"], "fields": { "year": 2020 } },
        { "title": "Spiking ferns", "keywords": ["neural-network"], "authors": ["N. Tan"], "fields": { "year": 2021 } },
        { "title": "Still kites", "keywords": ["Neural Networks", "neural networks"], "fields": { "year": 2021 } },
        { "title": "Still ferns", "keywords": ["graph neural networks", "\"new\" tides"], "fields": { "year": 2021 } },
    ]))
}

fn filter(field: &str, value: &str) -> Filter {
    Filter { field: field.into(), values: vec![value.into()], ..Filter::default() }
}

#[test]
fn a_suggestion_counts_what_choosing_it_gives_under_the_other_words_and_the_filters() {
    let (mut site, mut offered) = (site(), 0);
    for text in
        ["ne", "spiking ne", "kites -spiking neural n", "papers about neu", "keyword: ti", "still AND tid", "author:ne"]
    {
        for filters in [vec![], vec![filter("year", "2021")], vec![filter("keywords", "tides")]] {
            let mut request = Request::new(text);
            request.filters = filters;
            for completion in done(site.embedded.suggest_with(&request)) {
                let mut chosen = request.clone();
                if chosen.filters.iter().all(|filter| filter.field != completion.field) {
                    chosen.query.clone_from(&completion.query);
                    assert_eq!(site.ask(&chosen).total, completion.count, "{completion:?}");
                    chosen.filters.push(filter(&completion.field, &completion.value));
                } else {
                    chosen.filters[0].values.push(completion.value.clone());
                }
                chosen.query.clone_from(&completion.rest);
                assert!(completion.count > 0 && site.ask(&chosen).total == completion.count, "{completion:?}");
                offered += 1;
            }
        }
    }
    assert!(offered > 20, "{offered}");
    let values =
        |site: &mut Site, text| Vec::from_iter(done(site.embedded.suggest(text, 4)).into_iter().map(|one| one.value));
    assert_eq!(values(&mut site, "spiking networks"), ["Neural Networks"]);
    for text in ["kites NOT neural", "kites -neural", "kites OR neural", "\"still neural", "(kites OR (still neural"] {
        assert_eq!(values(&mut site, text), [""; 0], "{text}");
    }
}

#[test]
fn keywords_that_differ_in_case_hyphens_or_number_are_one_value_by_any_of_their_spellings() {
    let (mut site, mut request) = (site(), Request::new(""));
    request.facets = vec!["keywords".into()];
    assert_eq!(site.ask(&request).facets[0].counts[0], ("Neural Networks".into(), 3));
    for spelling in ["Neural Networks", "neural networks", "neural-network"] {
        request.filters = vec![filter("keywords", spelling)];
        let answer = site.ask(&request);
        assert_eq!((ids(&answer), &answer.facets[0].counts[0]), ("abc".into(), &(spelling.into(), 3)));
    }
    site.assert_all(&[("keyword:=\"neural-network\"", "abc"), ("keyword:\"neural network\"", "abcd")]);
}

#[test]
fn a_count_of_nought_has_its_causes_even_where_hits_follow() {
    let answer = site().search("kites ferns zebra -spiking");
    let causes = Vec::from_iter(answer.causes.iter().map(|cause| (&*cause.text, cause.kind)));
    let expected = [
        ("kites", BindingKind::Word),
        ("ferns", BindingKind::Word),
        ("zebra", BindingKind::AbsentWord),
        ("-spiking", BindingKind::Exclusion),
    ];
    assert_eq!((answer.hits.len(), causes, answer.clauses.len()), (2, expected.into(), 1));
}

#[test]
fn sorted_prose_lists_the_relevant_papers_alone() {
    let mut papers = vec![json!({ "title": "A study of towns", "fields": { "year": 2026 } }); 12];
    papers.extend([2019, 2020].map(|year| json!({ "title": "Lichen on basalt", "fields": { "year": year } })));
    let (mut site, mut request) =
        (Site::of(papers.into()), Request::new("I want a study of how lichen grows on the basalt."));
    request.sort = Some(Sort { by: "year".into(), descending: true });
    let answer = site.ask(&request);
    assert_eq!((answer.total, answer.relevant, ids(&answer), answer.more), (14, Some(2), "nm".into(), false));
}

#[test]
fn a_hit_marks_its_keywords_if_they_are_why_it_was_found() {
    let mut site = site();
    let hit = site.search("graph ferns").hits.remove(0);
    assert_eq!(marked("graph neural networks", &hit.keyword_marks[0]), ["graph"]);
    assert_eq!(marked("tides", &site.search("keyword:tides kites").hits[0].keyword_marks[1]), ["tides"]);
    assert!(site.search("ferns").hits[0].keyword_marks.is_empty());
}

use papersift::{BuildOptions, Filter, Request, Sort, build};
use serde_json::{Value, json};

use crate::support::{Site, collection, done, ids};

fn site() -> Site {
    Site::of(json!([
        { "title": "Tides", "authors": ["Marit A. Holloway", "Yu Tan"], "keywords": ["tidal marshes"] },
        { "title": "Dunes", "authors": ["Marit Okonkwo", "Tom Holloway", "Mei-Yu Tan"], "fields": { "area": "marine sand" } },
        { "title": "Kelp", "authors": ["Jörg Möllerkamp", "Rogier van der Weyde Jr."], "fields": { "area": "plants" } },
        { "title": "Reefs", "authors": ["M. Holloway", "Jean-Pierre Gruenwald", "王伟"] },
        { "title": "Cliffs", "authors": ["Marit Okonkwo", "Mark B. Holloway"] },
    ]))
}

#[test]
fn a_name_matches_in_either_order_by_initials_and_without_a_middle_name() {
    site().assert_all(&[
        ("author:\"Marit Holloway\"", "ad"),
        ("author:\"Holloway, Marit Anne\"", "ad"),
        ("author:\"M. Holloway\"", "ade"),
        ("author:\"holloway m\"", "ade"),
        ("author:\"Holloway MB\"", "de"),
        ("author:\"M.A. Holloway\"", "ad"),
        ("author:\"van der Weyde, R.\"", "c"),
        ("author:\"van der weyde\"", "c"),
        ("author:\"J.-P. Gruenwald\"", "d"),
        ("author:王伟", "d"),
        ("T. Holloway", "b"),
        ("\"Okonkwo, Marit\" cliffs", "e"),
        ("author:holloway -author:\"Holloway, T.\"", "ade"),
    ]);
}

#[test]
fn a_name_is_not_part_of_a_longer_one() {
    let mut site = site();
    site.assert_all(&[
        ("author:\"Yu Tan\"", "a"),
        ("\"yu tan\"", "a"),
        ("author:\"Meiyu Tan\"", "b"),
        ("author:\"Mei Yu Tan\"", "b"),
    ]);
    assert!(site.order("Yu Tan").starts_with('a'));
    assert_eq!(Site::of(json!([{ "title": "Dunes", "authors": ["Mei-Yu Tan"] }])).order("author:\"Yu Tan\""), "");
}

#[test]
fn an_umlaut_matches_with_or_without_its_e() {
    site().assert_all(&[
        ("author:moellerkamp", "c"),
        ("author:mollerkamp", "c"),
        ("author:\"Joerg Moellerkamp\"", "c"),
        ("moellerkamp kelp", "c"),
        ("author:Grünwald", "d"),
        ("author:\"Grünwald, J\"", "d"),
    ]);
}

#[test]
fn the_end_of_a_query_is_completed_to_authors_keywords_and_facet_values() {
    let mut site = site();
    let mut suggest = |text| {
        let completions = done(site.embedded.suggest(text, 4));
        completions
            .iter()
            .map(|one| format!("{}={} {} @{}", one.field, one.value, one.count, one.start))
            .collect::<Vec<_>>()
    };
    assert_eq!(suggest("-𝒳 marit o"), ["authors=Marit Okonkwo 2 @4"]);
    assert_eq!(suggest("marit hol"), ["authors=Marit A. Holloway 1 @0"]);
    assert_eq!(suggest("holloway, t"), ["authors=Tom Holloway 1 @0"]);
    assert_eq!(suggest("keyword:mar"), ["keywords=tidal marshes 1 @0"]);
    assert_eq!(suggest("dunes san"), ["area=marine sand 1 @6"]);
    assert_eq!(suggest("m"), [""; 0]);
}

fn signed(names: &[&str]) -> Value {
    names.iter().map(|names| json!({ "title": "Owls", "authors": names.split("; ").collect::<Vec<_>>() })).collect()
}

/// The values of the authors' facet, sorted, each with its count.
fn persons(site: &mut Site) -> Vec<String> {
    let mut request = Request::new("");
    request.facets = vec!["authors".into()];
    let mut counts = site.ask(&request).facets.remove(0).counts;
    counts.sort();
    counts.iter().map(|(name, count)| format!("{name} {count}")).collect()
}

fn by(site: &mut Site, name: &str) -> String {
    let mut request = Request::new("");
    request.filters = vec![Filter { field: "authors".into(), values: vec![name.into()], ..Filter::default() }];
    request.facets = vec!["authors".into()];
    let answer = site.ask(&request);
    assert!(answer.total == 0 || answer.facets[0].counts.contains(&(name.into(), answer.total)), "{name}");
    ids(&answer)
}

#[test]
fn the_spellings_of_a_name_are_one_person_by_any_of_them() {
    let mut site =
        Site::of(signed(&["A. Lee", "Ann Lee", "Ann B. Lee", "Ann Lee", "Jörg Roth", "Joerg Roth", "Bo Lee"]));
    assert_eq!(persons(&mut site), ["Ann Lee 4", "Bo Lee 1", "Joerg Roth 2"]);
    for name in ["Ann Lee", "A. Lee", "Ann B. Lee", "Lee, Ann"] {
        assert_eq!(by(&mut site, name), "abcd", "{name}");
    }
    assert_eq!(by(&mut site, "Adam Lee"), "");
    let completions = site.call(|engine| engine.suggest("ann b", 5)).0;
    assert_eq!(Vec::from_iter(completions.iter().map(|one| (&*one.value, one.count))), [("Ann Lee", 4)]);
    site.assert_all(&[(&completions[0].query, "abcd"), ("author:=\"A. Lee\"", "abcd")]);
}

#[test]
fn names_stay_apart_where_they_may_be_two_people() {
    let cases: [(&[&str], &[&str]); 6] = [
        (&["A. Lee", "Ann Lee", "Ann B. Lee", "Adam Lee"], &["A. Lee 1", "Adam Lee 1", "Ann B. Lee 2"]),
        (&["Ann Lee", "Ann B. Lee", "Ann C. Lee"], &["Ann B. Lee 1", "Ann C. Lee 1", "Ann Lee 1"]),
        (&["A. Lee; Ann Lee"], &["A. Lee 1", "Ann Lee 1"]),
        (&["M.-Y. Tan", "Marit Tan"], &["M.-Y. Tan 1", "Marit Tan 1"]),
        (&["Yu Tan", "Mei-Yu Tan", "Mei Tan"], &["Mei Tan 1", "Mei-Yu Tan 1", "Yu Tan 1"]),
        (&["Tom Holt Jr.", "Tom Holt Sr."], &["Tom Holt Jr. 1", "Tom Holt Sr. 1"]),
    ];
    for (names, expected) in cases {
        assert_eq!(persons(&mut Site::of(signed(names))), expected);
    }
}

#[test]
fn the_owner_joins_names_and_keeps_them_apart() {
    let papers = || signed(&["A. Lee", "Ann Lee", "Adam Lee", "Ann Moss", "Ann B. Lee", "B. Chen", "Bo Chen"]);
    let mut site = Site::configured("people = [['Ann Moss', 'Ann Lee', 'A. Lee'], ['B. Chen']]", papers());
    assert_eq!(persons(&mut site), ["Adam Lee 1", "Ann Moss 4", "B. Chen 1", "Bo Chen 1"]);
    assert_eq!(by(&mut site, "A. Lee"), "abde");
    site.assert_all(&[("author:\"Ann Lee\"", "abde"), ("author:\"Adam Lee\"", "c")]);

    let mut options = BuildOptions::default();
    options.config = toml::from_str("search.people = [['Ann Lee', 'A. Lee'], ['Adam Lee', 'A. Lee']]").unwrap();
    assert!(build(&collection(papers()), &options).unwrap_err().to_string().contains("\"A. Lee\" in two groups"));
}

#[test]
fn bold_is_for_the_same_person_as_a_filter() {
    let bold = |names: &[&str]| {
        let mut options = BuildOptions::default();
        options.config = toml::from_str("display.bold = ['Lee, Ann']").unwrap();
        let site = Site::with(&collection(signed(names)), &options);
        serde_json::from_str::<Value>(site.embedded.info()).unwrap()["display"]["bold"].take()
    };
    assert_eq!(bold(&["A. Lee", "Ann B. Lee", "Bo Lee"]), json!(["A. Lee", "Ann B. Lee"]));
    assert_eq!(bold(&["A. Lee", "Ann B. Lee", "Adam Lee"]), json!(["Ann B. Lee"]));
}

fn with_references(papers: Value, references: Value) -> Site {
    let mut options = BuildOptions::default();
    options.references = serde_json::from_value(references).unwrap();
    Site::with(&collection(papers), &options)
}

fn sorted(site: &mut Site, by: &str, descending: bool) -> String {
    let mut request = Request::new("");
    request.sort = Some(Sort { by: by.into(), descending });
    ids(&site.ask(&request))
}

#[test]
fn editors_are_found_and_a_book_without_authors_is_theirs() {
    let edited = json!({ "editor": [{ "given": "Ida", "family": "Voss" }, { "literal": "others" }] });
    let papers = json!([{ "title": "A book" }, { "title": "A chapter", "authors": ["Bo Chen"] }, { "title": "Other" }]);
    let mut site = with_references(papers, json!([edited, edited, {}]));
    site.assert_all(&[("voss", "ab"), ("editor:voss", "ab"), ("author:\"I. Voss\"", "a"), ("others", "c")]);
    assert_eq!(by(&mut site, "Ida Voss"), "a");
}

#[test]
fn authors_sort_by_family_name() {
    let papers = signed(&["Ann Zed", "Zoe Abel; Ann Zed", "Gil García Zubiri", "Tom Holt Jr."]);
    let references = json!([{}, {}, { "author": [{ "given": "Gil", "family": "García Zubiri" }] }, {}]);
    assert_eq!(sorted(&mut with_references(papers, references), "authors", false), "bcda");
}

#[test]
fn a_paper_in_press_sorts_as_the_newest() {
    let papers = json!([{ "fields": { "year": 2024 } }, {}, { "title": "Soon" }, { "fields": { "year": 2026 } }]);
    let mut site = with_references(papers, json!([{}, {}, { "status": "in press" }, {}]));
    assert_eq!((sorted(&mut site, "year", true), sorted(&mut site, "year", false)), ("cdab".into(), "adcb".into()));
    site.assert_all(&[("year:>2000", "ad")]);
}

use papersift::{BuildOptions, Error, Filter, Request, Sort, build};
use serde_json::{Value, json};

use crate::support::{Site, collection, ids};

fn papers() -> Value {
    json!([
        { "title": "Owls", "fields": { "area": "night birds", "decision": "Oral", "year": 2024, "rating": 6.5 } },
        { "title": "crows", "fields": { "area": "birds", "decision": "Poster", "year": 2025, "rating": 10.0 } },
        { "title": "Émus", "fields": { "area": "birds", "decision": "Oral", "year": 2026, "tags": ["big", "fast"] } },
        { "title": "Moles", "fields": { "area": "diggers", "decision": "Poster", "year": 2026, "rating": 4 } },
    ])
}

fn filter(field: &str, values: &[&str]) -> Filter {
    Filter { field: field.into(), values: values.iter().map(|&value| value.into()).collect(), ..Filter::default() }
}

fn request(filters: Vec<Filter>) -> Request {
    let mut request = Request::new("");
    request.filters = filters;
    request
}

#[test]
fn filters_are_or_within_a_field_and_and_across_fields() {
    let mut site = Site::of(papers());
    assert_eq!(
        ids(&site.ask(&request(vec![filter("area", &["birds", "diggers"]), filter("decision", &["Poster"])]))),
        "bd"
    );
    assert_eq!(ids(&site.ask(&request(vec![filter("tags", &["fast"]), filter("area", &[])]))), "c");
    assert_eq!(ids(&site.ask(&request(vec![filter("rating", &["10.0"])]))), "b");
    assert_eq!(
        ids(&site.ask(&request(vec![Filter { min: Some(4.0), max: Some(6.5), ..filter("rating", &[]) }]))),
        "ad"
    );
}

#[test]
fn a_facet_counts_past_its_own_filter_only() {
    let mut request = request(vec![filter("decision", &["Oral"]), filter("year", &["2026"])]);
    request.facets = vec!["decision".into(), "year".into(), "absent".into()];
    let answer: Value = serde_json::from_str(&Site::of(papers()).ask(&request).to_json()).unwrap();
    let one = |value: Value| json!({ "value": value, "count": 1 });
    let expected = json!({ "decision": [one(json!("Oral")), one(json!("Poster"))], "year": [one(json!(2024)), one(json!(2026))], "absent": [] });
    assert_eq!((&answer["total"], &answer["facets"]), (&json!(1), &expected));
}

#[test]
fn a_field_in_the_query_takes_values_words_and_ranges() {
    let mut site = Site::of(papers());
    let cases = [
        ("decision:oral", "ac"),
        ("area:birds", "bc"),
        ("area:night|digg", "ad"),
        ("area:\"night birds\"", "a"),
        ("year:2025..", "bcd"),
        ("rating:>6.5", "b"),
        ("rating:<=6.5", "ad"),
        ("-year:2026", "ab"),
        ("owls year:2026", ""),
        ("area:fish", ""),
    ];
    cases.into_iter().for_each(|(query, hits)| assert_eq!(site.order(query), hits, "{query}"));
}

#[test]
fn sorting_puts_papers_without_the_field_last_and_pages_do_not_overlap() {
    let mut site = Site::of(papers());
    let mut page = |by: &str, descending, offset, limit| {
        let mut request = Request::new("");
        (request.sort, request.offset, request.limit) = (Some(Sort { by: by.into(), descending }), offset, limit);
        let answer = site.ask(&request);
        (ids(&answer), answer.more)
    };
    assert_eq!(page("rating", true, 0, 3), ("bad".into(), true));
    assert_eq!(page("rating", true, 3, 3), ("c".into(), false));
    assert_eq!(page("rating", false, 0, 4), ("dabc".into(), false));
    assert_eq!(page("title", false, 0, 4), ("bcda".into(), false));
    assert_eq!(page("title", false, 0, 0), (String::new(), true));
}

#[test]
fn an_unknown_field_is_an_error_that_lists_the_known_ones() {
    let error = Site::of(papers()).try_ask(&request(vec![filter("colour", &["red"])])).unwrap_err();
    assert!(
        matches!(&error, Error::UnknownField { field, known } if field == "colour" && known.contains(&"area".into()))
    );
}

#[test]
fn facets_are_found_or_configured() {
    let facets = |options: &BuildOptions| {
        let info: Value = serde_json::from_str(Site::with(&collection(papers()), options).embedded.info()).unwrap();
        let offered = info["fields"].as_array().unwrap().iter().filter(|field| field["facet"] == true);
        offered.map(|field| field["name"].as_str().unwrap().to_string()).collect::<Vec<_>>()
    };
    let mut options = BuildOptions::default();
    assert_eq!(facets(&options), ["area", "decision", "year", "rating"]);
    options.config.search.facets = Some(vec!["tags".into(), "area".into()]);
    assert_eq!(facets(&options), ["tags", "area"]);
    options.config.search.facets = Some(vec!["colour".into()]);
    assert!(build(&collection(papers()), &options).unwrap_err().to_string().contains("\"colour\""));
}

#[test]
fn a_filter_takes_several_ranges_and_can_exclude() {
    let mut site = Site::of(papers());
    assert_eq!(ids(&site.ask(&request(vec![filter("year", &["..2024", "2026.."])]))), "acd");
    let mut excluding = request(vec![filter("area", &["birds", "diggers"])]);
    excluding.exclusions = vec![filter("tags", &["big"])];
    assert_eq!(ids(&site.ask(&excluding)), "bd");
}

#[test]
fn a_search_can_be_kept_to_some_ids() {
    let paper = |title, year| json!({ "title": title, "fields": { "year": year } });
    let mut site =
        Site::of(json!([paper("Owls", 2024), paper("Owls", 2025), paper("Moles", 2025), paper("Owls", 2026)]));
    let mut among = |query, ids: &str, within| {
        let mut request = Request::new(query);
        (request.among, request.within) = (Some(ids.chars().map(String::from).collect()), within);
        request.facets = vec!["year".into()];
        let answer = site.ask(&request);
        (crate::support::ids(&answer), answer.facets[0].counts.len())
    };
    assert_eq!(among("owls", "dcbz", None), ("bd".into(), 2));
    assert_eq!(among("", "dcb", Some(vec![0, 1, 2])), ("bc".into(), 1));
    assert_eq!(among("", "", None), ("".into(), 0));
}

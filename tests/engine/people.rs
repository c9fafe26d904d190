use serde_json::json;

use crate::support::{Site, done};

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

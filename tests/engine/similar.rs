use papersift::{Answer, Filter, Near, Request};
use serde_json::{Value, json};

use crate::support::{Site, ids, marked};

const TOPICS: [(&str, &str); 4] = [
    ("ice", "glacier moraine crevasse firn meltwater calving icefall serac"),
    ("bee", "beehive pollen nectar swarm queen larva drone comb"),
    ("bow", "violin cello string rosin bridge vibrato timbre fiddle"),
    ("sea", "estuary tide marsh salinity lagoon delta mudflat creek"),
];

/// `each` papers on every topic, with ids such as "ice7". Each has the topic's first word and four of its others.
fn site(each: usize) -> Site {
    let paper = |at: usize| {
        let ((name, words), number) = (TOPICS[at % 4], at / 4);
        let words: Vec<&str> = words.split(' ').collect();
        let word = |step: usize| words[1 + (number + step * (1 + number / 7 % 6)) % 7];
        json!({
            "id": format!("{name}{number}"),
            "title": format!("The {} and its {}", words[0], word(0)),
            "abstract": format!("We measure {}, {} and {}.", word(1), word(2), word(3)),
            "fields": { "decision": if number % 10 == 9 { "Oral" } else { "Poster" }, "year": 2024 + number % 2 },
        })
    };
    Site::of((0..4 * each).map(paper).collect::<Value>())
}

fn list(ids: &str) -> Vec<String> {
    ids.split_whitespace().map(String::from).collect()
}

fn like(site: &mut Site, ids: &str, set: impl Fn(&mut Request)) -> Answer {
    let mut request = Request::new("");
    set(&mut request);
    site.call(|engine| engine.similar_with(&list(ids), &request)).0
}

fn share(answer: &Answer, topic: &str) -> usize {
    answer.hits.iter().filter(|hit| hit.paper.id().starts_with(topic)).count()
}

#[test]
fn a_similar_paper_comes_with_the_words_that_it_shares_and_with_whom() {
    let mut site = Site::titled(&["Violin string tuning", "Glacier flow", "The violin strings of Cremona"]);
    let answer = like(&mut site, "a unknown", |_| ());
    assert_eq!(ids(&answer), "c");
    let hit = &answer.hits[0];
    assert_eq!(
        (hit.shared.clone().unwrap(), &hit.near),
        (vec!["violin strings".into()], &vec![Near::Paper("a".into())])
    );
    assert_eq!(marked(hit.paper.title(), &hit.title_marks), ["violin", "strings"]);
    assert_eq!(like(&mut site, "unknown", |_| ()).total, 0);
}

#[test]
fn pages_follow_each_other_through_all_papers_of_the_topic() {
    let mut site = site(40);
    let all = like(&mut site, "ice0 ice1 bee0", |request| request.limit = u32::MAX);
    assert_eq!((share(&all, "ice"), share(&all, "bee"), all.hits.len(), all.more), (38, 39, all.total as usize, false));
    assert!(all.hits.is_sorted_by(|one, next| one.score >= next.score));
    for offset in [0, 7, 95, 110, 500] {
        let page = like(&mut site, "bee0 ice1 ice0", |request| request.offset = offset);
        assert!(page.hits.iter().eq(all.hits.iter().skip(offset as usize).take(10)), "{offset}");
    }
}

#[test]
fn a_filter_reaches_past_the_nearest_papers_and_a_count_is_what_choosing_it_gives() {
    let mut site = site(40);
    let answer = like(&mut site, "ice0", |request| request.facets = vec!["decision".into()]);
    for (value, count) in &answer.facets[0].counts {
        let filter = Filter { field: "decision".into(), values: vec![value.clone()], ..Filter::default() };
        let chosen = like(&mut site, "ice0", |request| (request.filters, request.limit) = (vec![filter.clone()], 4));
        assert_eq!((chosen.total, share(&chosen, "ice")), (*count, 4));
    }
    assert_eq!(answer.facets[0].counts.len(), 2);
}

#[test]
fn each_interest_gets_its_share_of_the_first_page() {
    let mut site = site(40);
    let answer = like(&mut site, "ice0 ice1 ice2 ice3 ice4 ice5 bee0 bee1 bow0 bow1", |_| ());
    let [ice, bee, bow] = ["ice", "bee", "bow"].map(|topic| share(&answer, topic));
    assert!((5..=7).contains(&ice) && bee > 0 && bow > 0 && ice + bee + bow == 10, "{}", ids(&answer));
    for hit in &answer.hits {
        let is_of_its_topic = |work: &Near| matches!(work, Near::Paper(id) if id[..3] == hit.paper.id()[..3]);
        assert!(!hit.near.is_empty() && hit.near.iter().all(is_of_its_topic), "{:?}", hit.near);
    }
}

#[test]
fn bare_titles_of_other_works_will_do() {
    let texts = ["Quarks", "Pollen in a city's beehives", "", "Tides of an estuary\nSalinity in its creeks."];
    let answer = like(&mut site(20), "", |request| request.texts = texts.map(String::from).into());
    assert!(share(&answer, "bee") >= 3 && share(&answer, "sea") >= 3, "{}", ids(&answer));
    for hit in &answer.hits {
        assert_eq!(hit.near, [Near::Text(if hit.paper.id().starts_with("bee") { 1 } else { 3 })]);
    }
}

#[test]
fn chinese_texts_are_read_as_the_papers_are() {
    let answer = like(&mut Site::titled(&["冰川运动的观测", "蜜蜂的舞蹈"]), "", |request| {
        request.texts = list("高山冰川")
    });
    assert_eq!((ids(&answer), answer.hits[0].shared.clone().unwrap()), ("a".into(), list("冰川")));
}

#[test]
fn papers_like_a_dismissed_one_fall_behind_the_rest_of_the_topic() {
    let titles =
        ["Glacier flow", "Glacier tourism revenue", "Glacier tourism revenue grows", "Glacier melt in warm valleys"];
    let mut site = Site::titled(&[&titles[..], &["Glacier tourism revenue falls", "Owls", "Moles", "Crows"]].concat());
    let without = |site: &mut Site, unlike| ids(&like(site, "a", |request| request.unlike = list(unlike)));
    assert!(!without(&mut site, "").starts_with('d'));
    assert_eq!(without(&mut site, "b"), "dce");
    assert_eq!(without(&mut site, "a"), "");
}

#[test]
fn a_large_library_takes_four_rounds_and_a_bounded_number_of_parts() {
    let mut site = site(120);
    let library: Vec<String> =
        (0..100).flat_map(|at| ["ice", "bee", "bow"].map(|topic| format!("{topic}{at}"))).collect();
    let (answer, rounds) = site.call(|engine| engine.similar(&library, 12, 0));
    assert!(["ice", "bee", "bow"].iter().all(|topic| share(&answer, topic) >= 3), "{}", ids(&answer));
    assert!(answer.hits.iter().all(|hit| !library.iter().any(|id| id == hit.paper.id())));
    assert!(rounds.len() <= 4 && rounds.concat().len() <= 64 + 40 + 12 + 3, "{rounds:?}");
}

#[test]
fn a_work_is_identified_by_its_whole_title_or_its_doi() {
    let mut site = Site::of(json!([
        { "title": "Self-Healing Dunes: A Study of Łódź" },
        { "title": "Kelp", "fields": { "doi": "10.1234/Kelp.7" } },
    ]));
    let texts = [
        "self healing dunes - a study of {Lodz}.",
        "https://doi.org/10.1234/kelp.7",
        "Self-Healing Dunes",
        "",
        "10.1234/x",
    ];
    let found = site.call(|engine| engine.identify(&texts.map(String::from))).0;
    assert_eq!(found, [Some("a".into()), Some("b".into()), None, None, None]);
}

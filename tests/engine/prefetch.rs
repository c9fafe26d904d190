//! What is loaded ahead changes when an answer comes, and never what it is.

use papersift::{BuildOptions, Engine, Index, Request, Step, build, unstable};

use crate::naive::Model;
use crate::support::{done, head_of};

fn load(engine: &mut Engine, index: &Index, names: &[String]) {
    let parts = index.parts.iter().filter(|part| names.contains(&part.name));
    parts.for_each(|part| engine.load(&part.name, &part.bytes).unwrap());
}

fn rank(engine: &mut Engine, index: &Index, request: &Request) -> papersift::Ranking {
    loop {
        match engine.rank(request).unwrap() {
            Step::Done(ranking) => return ranking,
            Step::Needs(names) => load(engine, index, &names),
        }
    }
}

#[test]
fn a_preview_has_the_titles_and_marks_of_the_answer() {
    let mut sample = unstable::sample();
    sample.papers.extend(Model::random(4, 600).collection().papers);
    (sample.papers[300].title, sample.papers[300].title_derived) = ("  𝒳-rays\0 of 冰川, ".into(), true);
    let index = build(&sample, &BuildOptions::default()).unwrap();
    let (mut engine, mut whole) = (Engine::open(&head_of(&index)).unwrap(), Engine::open(&index.bundle()).unwrap());
    let mut first = rank(&mut engine, &index, &Request::new("model"));
    assert_eq!(engine.preview(&mut first), None);
    let ahead = engine.likely_parts("");
    load(&mut engine, &index, &ahead);
    for query in ["", "model", "ba"] {
        let mut request = Request::new(query);
        request.limit = 1000;
        let mut ranking = rank(&mut engine, &index, &request);
        let (preview, answer) = (engine.preview(&mut ranking).unwrap(), done(whole.search(&request)));
        assert!(matches!(engine.hydrate(&mut ranking), Ok(Step::Needs(_))));
        let early = preview.hits.iter().map(|hit| (hit.title.as_str(), &hit.title_marks, hit.title_derived));
        let late =
            answer.hits.iter().map(|hit| (hit.paper.title(), &hit.title_marks, hit.paper.to_paper().title_derived));
        assert_eq!((Vec::from_iter(early), preview.answer.total), (Vec::from_iter(late), answer.total));
    }
}

#[test]
fn fetching_ahead_spares_the_keys_of_a_query_their_round_trips() {
    let collection = Model::random(5, 2500).collection();
    let index = build(&collection, &BuildOptions::default()).unwrap();
    let waits = |is_ahead: bool| {
        let mut waits = 0;
        for paper in &collection.papers[..10] {
            let mut engine = Engine::open(&head_of(&index)).unwrap();
            for end in 1..=9 {
                let request = Request::new(&paper.title[..end]);
                waits += usize::from(end > 1 && matches!(engine.rank(&request), Ok(Step::Needs(_))));
                rank(&mut engine, &index, &request);
                for _ in 0..if is_ahead { 2 } else { 0 } {
                    let names = engine.likely_parts(&request.query);
                    load(&mut engine, &index, &names);
                }
            }
        }
        waits
    };
    let (without, with) = (waits(false), waits(true));
    assert!(with * 4 < without, "{with} waits against {without}");
}

#[test]
fn a_packed_index_gives_the_same_answers() {
    let (collection, mut options) = (Model::random(6, 700).collection(), BuildOptions::default());
    let mut loose = Engine::open(&build(&collection, &options).unwrap().bundle()).unwrap();
    for most in [200, 15] {
        options.max_parts = Some(most);
        let index = build(&collection, &options).unwrap();
        assert!(index.parts.len() <= most + 1 && index.parts[1..].iter().all(|part| part.name.ends_with(".bin")));
        let mut packed = Engine::open(&head_of(&index)).unwrap();
        let all = packed.missing_parts();
        load(&mut packed, &index, &all);
        for query in ["b", "bab", "\"babb babb\"", "area:1 bo", &collection.papers[699].title] {
            assert_eq!(done(packed.search(&Request::new(query))), done(loose.search(&Request::new(query))), "{query}");
        }
    }
}

#[test]
fn an_edit_of_one_word_leaves_most_bytes_in_unchanged_parts() {
    let mut collection = Model::random(7, 3000).collection();
    let before = build(&collection, &BuildOptions::default()).unwrap();
    collection.papers[1234].abstract_text.replace_range(..4, "zebra");
    let after = build(&collection, &BuildOptions::default()).unwrap();
    let old: std::collections::HashSet<&[u8]> = before.parts.iter().map(|part| &part.bytes[..]).collect();
    let bytes = |is_counted: &dyn Fn(&[u8]) -> bool| -> usize {
        after.parts.iter().filter(|part| is_counted(&part.bytes)).map(|part| part.bytes.len()).sum()
    };
    let (unchanged, all) = (bytes(&|part| old.contains(part)), bytes(&|_| true));
    assert!(before.id != after.id && unchanged * 5 >= all * 4, "{unchanged} of {all} bytes");
}

use papersift::{BuildOptions, Engine, Error, Request, Step, build, unstable};
use serde_json::json;

use crate::support::{Site, collection, done, head_of};

#[test]
fn papers_come_back_whole_in_the_order_asked() {
    let sample = unstable::sample();
    let ids = [sample.papers[40].id.clone(), "unknown".into(), sample.papers[2].id.clone()];
    let papers = done(Site::with(&sample, &BuildOptions::default()).embedded.get(&ids));
    let papers: Vec<_> = papers.iter().map(|paper| paper.as_ref().map(|paper| paper.to_paper())).collect();
    assert_eq!(papers, [Some(sample.papers[40].clone()), None, Some(sample.papers[2].clone())]);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let papers = crate::naive::Model::random(9, 1200).collection();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| build(&papers, &BuildOptions::default()))
    };
    assert_eq!(on(1).unwrap().id, on(5).unwrap().id);
}

#[test]
fn a_first_search_takes_two_rounds_of_parts() {
    let index = build(&unstable::sample(), &BuildOptions::default()).unwrap();
    let (mut engine, mut rounds) = (Engine::open(&head_of(&index)).unwrap(), 0);
    let mut request = Request::new("neural netw");
    request.facets = vec!["area".into()];
    while let Step::Needs(names) = engine.search(&request).unwrap() {
        rounds += 1;
        index
            .parts
            .iter()
            .filter(|part| names.contains(&part.name))
            .for_each(|part| engine.load(&part.name, &part.bytes).unwrap());
    }
    assert_eq!(rounds, 2);
}

#[test]
fn a_part_of_another_build_is_refused() {
    let (mut one, other) = (Site::titled(&["Owls"]), Site::titled(&["Crows"]));
    for part in &other.index.parts[1..] {
        assert_eq!(one.split.load(&part.name, &part.bytes), Err(Error::Damaged { part: part.name.clone() }));
    }
    assert_eq!(one.all("owls"), "a");
}

#[test]
fn a_damaged_bundle_gives_an_error_or_the_right_answer() {
    let mut site = Site::titled(&["Barn owls", "Carrion crows"]);
    let (bundle, request) = (site.index.bundle(), Request::new("\"barn owls\" crwos"));
    let (right, mut errors) = (site.ask(&request), 0);
    for at in 0..bundle.len() {
        let mut damaged = bundle.clone();
        damaged[at] ^= 0x10;
        match Engine::open(&damaged).and_then(|mut engine| engine.search(&request)) {
            Ok(Step::Done(answer)) => assert_eq!(answer, right),
            _ => errors += 1,
        }
        assert!(Engine::open(&bundle[..at]).is_err());
    }
    assert!(errors > bundle.len() / 2);
}

#[test]
fn a_newer_format_says_what_to_do() {
    let mut bundle = Site::titled(&["Owls"]).index.bundle();
    bundle[4] = 99;
    let error = Engine::open(&bundle).err().unwrap();
    assert_eq!(error, Error::Format { found: 99 });
    assert!(error.to_string().contains("update papersift"));
}

#[test]
fn papers_that_cannot_be_indexed_are_refused() {
    let refusal = |papers, options: &BuildOptions| build(&collection(papers), options).unwrap_err().to_string();
    let mut options = BuildOptions::default();
    assert!(refusal(json!([]), &options).contains("no papers"));
    assert!(refusal(json!([{ "id": "x" }, { "id": "x" }]), &options).contains("\"x\""));
    options.embeddings = Some(vec![vec![1.0]]);
    assert!(refusal(json!([{}, {}]), &options).contains("embeddings"));
}

#[test]
fn ranking_reads_no_record_and_can_be_hydrated_on_another_thread() {
    let mut site = Site::titled(&["Barn owls", "Crows", "Owls"]);
    let (request, mut engine) = (Request::new("owls"), Engine::open(&head_of(&site.index)).unwrap());
    let (records, others): (Vec<_>, Vec<_>) =
        site.index.parts[1..].iter().cloned().partition(|part| part.name.starts_with('r'));
    others.iter().for_each(|part| engine.load(&part.name, &part.bytes).unwrap());
    let mut ranking = done(engine.rank(&request));
    assert_eq!(ranking.papers().collect::<Vec<_>>(), [2, 0]);
    assert_eq!(engine.hydrate(&mut ranking), Ok(Step::Needs(vec![records[0].name.clone()])));
    engine.load(&records[0].name, &records[0].bytes).unwrap();
    let answer = std::thread::spawn(move || done(engine.hydrate(&mut ranking))).join().unwrap();
    assert_eq!(answer, site.ask(&request));
}

use std::collections::HashSet;

use super::*;
use crate::{BuildOptions, Collection, Engine, Step, build};

const TOPICS: [(&str, [&str; 5]); 3] = [
    ("coral reefs", ["bleaching", "lagoons", "polyps", "tides", "algae"]),
    ("Markov chains", ["mixing", "ergodicity", "coupling", "samplers", "drift"]),
    ("medieval trade routes", ["wool", "caravans", "tolls", "guilds", "fairs"]),
];

/// Paper `n` is on topic `n % 3`.
fn papers(count: usize) -> Vec<Paper> {
    let paper = |number: usize| {
        let (topic, words) = TOPICS[number % 3];
        let [first, second] = [words[number / 3 % 5], words[number / 15 % 5]];
        Paper {
            title: format!("On {topic}").to_uppercase(),
            abstract_text: format!("We propose a novel method for {topic}, with {first} and {second}."),
            ..Paper::default()
        }
    };
    (0..count).map(paper).collect()
}

fn map_of(mut papers: Vec<Paper>) -> Map {
    papers.iter_mut().zip(0..).for_each(|(paper, number)| paper.id = format!("{number}"));
    let index = build(&Collection { name: None, papers }, &BuildOptions { map: true, ..BuildOptions::default() });
    match Engine::open(&index.unwrap().bundle()).unwrap().map() {
        Ok(Step::Done(Some(map))) => map,
        _ => panic!("the bundle has no map"),
    }
}

fn points(map: &Map) -> Vec<Point> {
    map.x.iter().zip(&map.y).map(|(&x, &y)| [x as f32, y as f32]).collect()
}

fn nearest_paper(points: &[Point], target: Point) -> usize {
    let others = (0..points.len()).filter(|&paper| points[paper] != target);
    others.min_by_key(|&paper| squared_distance(points[paper], target) as u32).unwrap()
}

fn assert_apart_and_inside(map: &Map, count: usize) {
    assert_eq!(map.x.iter().zip(&map.y).collect::<HashSet<_>>().len(), count);
    assert!(map.x.iter().chain(&map.y).all(|coordinate| (1..4095).contains(coordinate)));
}

#[test]
fn each_paper_lies_beside_one_of_its_topic() {
    let points = points(&map_of(papers(60)));
    for (paper, &point) in points.iter().enumerate() {
        assert_eq!(nearest_paper(&points, point) % 3, paper % 3);
    }
}

#[test]
fn a_topic_is_named_once_and_in_place_by_its_whole_phrase_as_running_text_spells_it() {
    let map = map_of(papers(60));
    for (topic, (name, _)) in TOPICS.iter().enumerate() {
        let named: Vec<_> = map.labels.iter().filter(|label| name.contains(&label.text)).collect();
        assert_eq!(named.iter().map(|label| (&*label.text, label.level)).collect::<Vec<_>>(), [(*name, 0)]);
        assert_eq!(nearest_paper(&points(&map), [named[0].x as f32, named[0].y as f32]) % 3, topic);
    }
    assert!(!map.labels.iter().any(|label| label.text.contains("method")), "{:?}", map.labels);
}

#[test]
fn chinese_topics_are_named_by_whole_terms() {
    let paper = |number: usize| {
        let text = format!("我们对{}的{}", ["扩散模型", "联邦学习"][number % 2], ["稳定", "收敛", "效率"][number % 3]);
        Paper { title: text, ..Paper::default() }
    };
    let labels = map_of((0..14).map(paper).collect()).labels;
    let coarse: HashSet<_> = labels.iter().filter(|label| label.level == 0).map(|label| &*label.text).collect();
    assert_eq!(coarse, HashSet::from(["扩散模型", "联邦学习"]));
}

#[test]
fn a_phrase_that_a_few_papers_share_in_passing_names_no_region() {
    let paper = |title: &str| Paper {
        title: title.to_owned(),
        abstract_text: "This is an old puzzle.".to_owned(),
        ..Paper::default()
    };
    let labels = |titles: [&str; 3]| map_of(titles.map(paper).into()).labels.into_iter().map(|label| label.text);
    assert_eq!(labels(["On moths", "On slate", "On tides"]).next(), None);
    assert_eq!(labels(["On moths", "More on moths", "On tides"]).collect::<Vec<_>>(), ["moths"]);
}

#[test]
fn the_shortest_lists_have_a_map() {
    (1..=8).for_each(|count| assert_apart_and_inside(&map_of(papers(count)), count));
}

#[test]
fn copies_and_papers_with_nothing_in_common_each_get_a_spot() {
    assert_apart_and_inside(&map_of(vec![papers(1).remove(0); 50]), 50);
    assert_apart_and_inside(&lay_out(&papers(50), &vec![Vec::new(); 50], &vec![Vec::new(); 50]), 50);
}

#[test]
fn the_map_is_the_same_on_any_number_of_threads() {
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| map_of(papers(90)));
    assert_eq!(on(1), on(5));
}

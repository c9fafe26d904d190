use std::collections::HashMap;

use papersift::{Answer, BuildOptions, Collection, Engine, Error, Index, Marks, Match, Request, Step, build};
use serde_json::{Value, json};

/// An index with all its parts, and the same index fetching them one by one. Every question goes to both.
pub struct Site {
    pub index: Index,
    pub embedded: Engine,
    pub split: Engine,
    parts: HashMap<String, Vec<u8>>,
}

/// The section of a split site: the head alone.
pub fn head_of(index: &Index) -> Vec<u8> {
    let mut head = index.clone();
    head.parts.truncate(1);
    head.bundle()
}

pub fn done<T>(step: Result<Step<T>, Error>) -> T {
    match step.unwrap() {
        Step::Done(value) => value,
        Step::Needs(names) => panic!("an embedded index needs {names:?}"),
    }
}

/// Papers with the ids "a", "b" and so on, unless they have their own.
pub fn collection(papers: Value) -> Collection {
    let mut collection = Collection { name: None, papers: serde_json::from_value(papers).unwrap() };
    for (paper, id) in collection.papers.iter_mut().zip('a'..).filter(|(paper, _)| paper.id.is_empty()) {
        paper.id = id.to_string();
    }
    collection
}

pub fn titled(titles: &[&str]) -> Value {
    titles.iter().map(|title| json!({ "title": title })).collect()
}

impl Site {
    pub fn with(collection: &Collection, options: &BuildOptions) -> Self {
        let index = build(collection, options).unwrap();
        let parts = index.parts.iter().map(|part| (part.name.clone(), part.bytes.clone())).collect();
        Self {
            embedded: Engine::open(&index.bundle()).unwrap(),
            split: Engine::open(&head_of(&index)).unwrap(),
            index,
            parts,
        }
    }

    pub fn of(papers: Value) -> Self {
        Self::with(&collection(papers), &BuildOptions::default())
    }

    /// With these lines under `[search]`.
    pub fn configured(search: &str, papers: Value) -> Self {
        let mut options = BuildOptions::default();
        options.config = toml::from_str(&format!("[search]\n{search}")).unwrap();
        Self::with(&collection(papers), &options)
    }

    /// Asserts, for each query, which papers hold every word.
    #[track_caller]
    pub fn assert_all(&mut self, cases: &[(&str, &str)]) {
        let found: Vec<(&str, String)> = cases.iter().map(|&(query, _)| (query, self.all(query))).collect();
        let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found.1 != case.1).collect();
        assert!(wrong.is_empty(), "found, and expected: {wrong:?}");
    }

    pub fn titled(titles: &[&str]) -> Self {
        Self::of(titled(titles))
    }

    pub fn try_ask(&mut self, request: &Request) -> Result<Answer, Error> {
        let answer = self.split.search_with(request, |name| Ok(self.parts[name].clone()))?;
        assert_eq!(answer, done(self.embedded.search(request)), "the layouts differ on {:?}", request.query);
        Ok(answer)
    }

    /// Makes any call of both layouts, and gives its result and the names of the parts fetched in each round.
    pub fn call<T: PartialEq + std::fmt::Debug>(
        &mut self,
        call: impl Fn(&mut Engine) -> Result<Step<T>, Error>,
    ) -> (T, Vec<Vec<String>>) {
        let mut rounds = Vec::new();
        loop {
            match call(&mut self.split).unwrap() {
                Step::Done(result) => {
                    assert_eq!(result, done(call(&mut self.embedded)), "the layouts differ");
                    return (result, rounds);
                }
                Step::Needs(names) => {
                    names.iter().for_each(|name| self.split.load(name, &self.parts[name]).unwrap());
                    rounds.push(names);
                }
            }
        }
    }

    pub fn ask(&mut self, request: &Request) -> Answer {
        self.try_ask(request).unwrap()
    }

    pub fn search(&mut self, query: &str) -> Answer {
        let mut request = Request::new(query);
        request.limit = u32::MAX;
        self.ask(&request)
    }

    /// The ids of all hits in order, run together.
    pub fn order(&mut self, query: &str) -> String {
        ids(&self.search(query))
    }

    /// The ids of the hits that hold every word, sorted and run together.
    pub fn all(&mut self, query: &str) -> String {
        let answer = self.search(query);
        let mut ids: Vec<&str> =
            answer.hits.iter().filter(|hit| hit.matched == Match::All).map(|hit| hit.paper.id()).collect();
        ids.sort_unstable();
        ids.concat()
    }

    /// What is marked in the title of the paper with that id.
    pub fn marked(&mut self, query: &str, id: &str) -> Vec<String> {
        let hit = self.search(query).hits.into_iter().find(|hit| hit.paper.id() == id).unwrap();
        marked(hit.paper.title(), &hit.title_marks)
    }
}

pub fn ids(answer: &Answer) -> String {
    answer.hits.iter().map(|hit| hit.paper.id()).collect()
}

/// Panics if a mark splits a character or leaves the text.
pub fn marked(text: &str, marks: &Marks) -> Vec<String> {
    let units: Vec<u16> = text.encode_utf16().collect();
    marks.iter().map(|&[start, end]| String::from_utf16(&units[start as usize..end as usize]).unwrap()).collect()
}

//! Made-up files in the shapes of real exports. `files/cases.jsonl` has the right values.
//!
//! A case has the `files` to read, and any of: how many `papers` are published; the papers to `expect`, each told by
//! its title; strings that must be `absent`. The word "secret" must be absent from all.

use libtest_mimic::{Arguments, Trial};
use papersift::{Config, Paper, unstable};
use serde_json::{Value, json};
use std::path::Path;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn faults_of(paper: &Paper, expected: &Value) -> Vec<String> {
    let mut found = json!(paper);
    found.as_object_mut().unwrap().extend(paper.fields.clone());
    let is_wrong = |(name, value): &(&String, &Value)| match name.as_str() {
        "abstract_has" => !paper.abstract_text.contains(value.as_str().unwrap()),
        _ => found[name] != **value,
    };
    let wrong = expected.as_object().unwrap().iter().filter(is_wrong);
    wrong.map(|(name, value)| format!("{name} is not {value} in {}", json!(paper))).collect()
}

fn faults(case: &Value) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/input/files");
    let paths: Vec<_> = items(&case["files"]).map(|name| folder.join(name.as_str().unwrap())).collect();
    let settings = std::fs::read_to_string(paths[0].with_file_name("papersift.toml")).unwrap_or_default();
    let papers = match unstable::read(&paths, &toml::from_str::<Config>(&settings).unwrap().for_input()) {
        Ok((collection, _)) => collection.papers,
        Err(error) => return vec![error.to_string()],
    };
    let mut faults = Vec::new();
    if case["papers"].as_u64().is_some_and(|count| count != papers.len() as u64) {
        faults.push(format!("{} papers", papers.len()));
    }
    for expected in items(&case["expect"]) {
        match papers.iter().find(|paper| paper.title == expected["title"]) {
            Some(paper) => faults.extend(faults_of(paper, expected)),
            None => faults.push(format!("no paper is titled {}", expected["title"])),
        }
    }
    let published = json!(papers).to_string().to_lowercase();
    let absent = items(&case["absent"]).filter_map(Value::as_str).chain(["secret"]);
    faults.extend(
        absent.filter(|text| published.contains(&text.to_lowercase())).map(|text| format!("{text:?} is published")),
    );
    faults
}

/// Each case is a test, by the name of its `kind`.
fn main() -> std::process::ExitCode {
    let trial = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        Trial::test(case["kind"].as_str().unwrap().to_owned(), move || match faults(&case) {
            faults if faults.is_empty() => Ok(()),
            faults => Err(faults.join("\n").into()),
        })
    };
    let trials = include_str!("files/cases.jsonl").lines().map(trial).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

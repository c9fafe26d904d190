use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const PAPERSIFT: &str = env!("CARGO_BIN_EXE_papersift");

/// A working folder that starts with three papers in `papers.json`.
pub struct Folder(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let papers = json!([
            {"id": "ice", "title": "Glacier flow from radar", "abstract": "We model moving ice.", "year": 2024, "decision": "Oral"},
            {"id": "bees", "title": "Counting bees", "abstract": "A model of a hive.", "year": 2026, "decision": "Poster"},
            {"id": "tides", "title": "Tides in estuaries", "abstract": "We model salt water.", "year": 2025, "decision": "Poster"},
        ]);
        folder.write("papers.json", papers.to_string());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes `count` papers of made-up words. Each holds "model", and has an id that starts with `name`.
    pub fn write_list(&self, name: &str, count: usize) {
        let mut random = fastrand::Rng::with_seed(name.bytes().map(u64::from).sum());
        let mut words = |count| {
            let mut word = || (0..4).map(|_| random.lowercase()).collect::<String>();
            (0..count).map(|_| word()).collect::<Vec<_>>().join(" ")
        };
        let paper =
            |n| json!({"id": format!("{name}{n}"), "title": words(5), "abstract": format!("model {}", words(60))});
        self.write(&format!("{name}.json"), Value::from_iter((0..count).map(paper)).to_string());
    }

    /// `papersift` with these space-separated arguments.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(PAPERSIFT);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &str) -> Outcome {
        outcome(&mut self.command(args))
    }

    /// Runs a command that must succeed.
    pub fn ok(&self, args: &str) -> Outcome {
        let outcome = self.run(args);
        assert_eq!(outcome.code, Some(0), "{args}: {}", outcome.stderr);
        outcome
    }

    /// Runs a command that must refuse its input, and returns the message.
    pub fn refused(&self, args: &str) -> String {
        let outcome = self.run(args);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""), "{args}: {}", outcome.stderr);
        outcome.stderr
    }

    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(args).stdout).unwrap()
    }

    /// The ids that `papersift search --json` gives.
    pub fn ids(&self, args: &str) -> Vec<String> {
        let answer = self.json(&format!("search --json {args}"));
        answer["hits"].as_array().unwrap().iter().map(|hit| hit["id"].as_str().unwrap().to_owned()).collect()
    }

    /// The path of the current build's folder in `site`.
    pub fn build_of(&self, site: &str) -> String {
        let manifest: Value = serde_json::from_str(&self.read(&format!("{site}/papersift.json"))).unwrap();
        format!("{site}/{}", manifest["build"].as_str().unwrap())
    }

    /// Each file under `name` with its bytes, and each folder with none.
    pub fn tree(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn visit(root: &Path, folder: &Path, tree: &mut BTreeMap<PathBuf, Vec<u8>>) {
            for entry in fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                tree.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap_or_default());
                if path.is_dir() {
                    visit(root, &path, tree);
                }
            }
        }
        let mut tree = BTreeMap::new();
        visit(&self.path(name), &self.path(name), &mut tree);
        tree
    }

    /// Asserts that two folders hold the same bytes.
    pub fn assert_same(&self, one: &str, other: &str) {
        let (one, other) = (self.tree(one), self.tree(other));
        assert_eq!(Vec::from_iter(one.keys()), Vec::from_iter(other.keys()));
        assert!(one == other, "the files differ in content");
    }
}

pub fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[track_caller]
pub fn assert_mentions(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "{piece:?} is not in:\n{text}");
    }
}

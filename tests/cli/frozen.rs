//! What users have stored with a release must open in every later one. Nothing under `tests/frozen` may be changed.

use crate::support::Folder;

/// A working folder with a copy of `tests/frozen`.
fn with_frozen() -> Folder {
    let folder = Folder::new();
    for (path, bytes) in folder.tree(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen")) {
        if !bytes.is_empty() {
            folder.write(path.to_str().unwrap(), bytes);
        }
    }
    folder
}

#[test]
fn a_site_of_format_1_is_whole_and_answers() {
    let folder = with_frozen();
    let info = folder.json("inspect format-1 --json");
    assert_eq!((info["format"].as_u64(), info["papers"].as_u64()), (Some(1), Some(5)));
    assert_eq!(folder.ids("format-1 glacer"), ["e"]);
    assert_eq!(folder.ids("format-1 author:\"one\""), ["b"]);
    assert_eq!(folder.ids("format-1 --filter outcome=Oral --sort year protein"), ["b", "d"]);
}

#[test]
fn a_site_of_format_2_is_whole_and_answers() {
    let folder = with_frozen();
    let info = folder.json("inspect format-2 --json");
    assert_eq!((info["format"].as_u64(), info["papers"].as_u64()), (Some(2), Some(5)));
    assert_eq!(folder.ids("format-2 glacer"), ["e"]);
    assert_eq!(folder.ids("format-2 firn"), ["e"]);
    assert_eq!(folder.ids("format-2 --filter decision=Oral --sort year protein"), ["b", "d"]);
}

#[test]
fn a_site_of_format_3_is_whole_and_answers() {
    let folder = with_frozen();
    let info = folder.json("inspect format-3 --json");
    assert_eq!((info["format"].as_u64(), info["papers"].as_u64()), (Some(3), Some(5)));
    assert_eq!(folder.ids("format-3 glacer"), ["e"]);
    assert_eq!(folder.ids("format-3 abstract:changed"), ["c"]);
    assert_eq!(folder.ids("format-3 --filter outcome=Oral --sort year protein-folding"), ["b", "d"]);
}

#[test]
fn a_site_of_any_format_ranks_similar_papers_and_says_why() {
    let folder = with_frozen();
    for format in 1..=3 {
        let answer = folder.json(&format!("search format-{format} --json --like b"));
        assert_eq!(answer["hits"][0]["near"], serde_json::json!(["b"]));
        assert!(answer["hits"][0]["shared"][0].is_string(), "{answer}");
        assert!(folder.ids(&format!("format-{format} --like b --unlike d glacier")).contains(&"e".into()));
    }
}

#[test]
fn settings_written_for_version_0_1_still_apply() {
    let folder = with_frozen();
    folder.ok("build page-papers.jsonl --config settings/papersift.toml --out site");
    assert_eq!(folder.json("inspect site --json")["name"], "Frozen papers");
    let fields = &folder.json("search site --json glacier")["hits"][0]["fields"];
    assert_eq!(fields, &serde_json::json!({ "outcome": "Poster", "year": 2026 }));
}

/// It was built with paraphrase-multilingual-MiniLM-L12-v2, from a BibTeX file.
#[test]
fn a_site_of_format_2_keeps_its_vocabulary() {
    let folder = with_frozen();
    assert_eq!(folder.json("inspect format-2-model --json")["papers"], 5);
    assert_eq!(folder.ids("format-2-model 蛋白质折叠"), ["fold"]);
    let answer = folder.json("search format-2-model --json heartbeat");
    assert_eq!(answer["expansions"], serde_json::json!([{ "from": "heartbeat", "to": "cardiac" }]));
    assert_eq!((&answer["hits"][0]["id"], &answer["hits"][0]["match"]), (&"heart".into(), &"related".into()));
    assert!(
        folder.ok("search format-2-model woodland").stdout.contains("No paper says \"woodland\". Showing \"forest\".")
    );
}

//! `search` and `inspect`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, assert_mentions};

fn built(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("build papers.json --out site {flags}"));
    folder
}

#[test]
fn every_kind_of_site_gives_the_same_answer_and_description() {
    let answer = built("--layout embedded").json("search site --json model");
    assert_eq!(answer["total"], 3);
    for (flags, site) in [("--layout split", "site"), ("--single-file", "site"), ("--single-file", "site/index.html")] {
        let folder = built(flags);
        assert_eq!(folder.json(&format!("search {site} --json model")), answer);
        let info = folder.json(&format!("inspect {site} --json"));
        assert_eq!((&info["papers"], &info["format"]), (&json!(3), &json!(3)));
    }
}

#[test]
fn filters_are_alternatives_within_a_field_and_all_bind_across_fields() {
    let folder = built("");
    let ids = |filters| folder.ids(&format!("site --sort year {filters} model"));
    assert_eq!(ids("--filter decision=Poster"), ["bees", "tides"]);
    assert_eq!(ids("--filter year=2024 --filter year=2026"), ["bees", "ice"]);
    assert_eq!(ids("--filter year=2024..2025"), ["tides", "ice"]);
    assert_eq!(ids("--filter year=..2025 --filter decision=Poster"), ["tides"]);
}

#[test]
fn numbers_sort_downwards_and_text_upwards_unless_told_otherwise() {
    let folder = built("");
    assert_eq!(folder.ids("site --sort year model"), ["bees", "tides", "ice"]);
    assert_eq!(folder.ids("site --sort year:asc model"), ["ice", "tides", "bees"]);
    assert_eq!(folder.ids("site --sort title model"), ["bees", "ice", "tides"]);
    assert_eq!(folder.ids("site --sort title:desc --offset 1 --limit 1 model"), ["ice"]);
}

#[test]
fn people_are_shown_the_count_the_corrections_and_the_hits() {
    let folder = built("");
    assert_mentions(&folder.ok("search site glacer flow").stdout, &["1 paper\n", "\"glacier\"", "1. Glacier flow"]);
    assert_mentions(&folder.ok("search site --limit 1 --offset 1 model").stdout, &["  2. ", "--offset 2"]);
    assert_eq!(folder.ok("search site zzzzqqq").stdout, "0 papers\n");
    assert_mentions(&folder.ok("inspect site").stdout, &["Papers:  3", "year: 3 values from 2024 to 2026"]);
}

#[test]
fn a_query_may_start_with_a_dash_after_two() {
    assert_eq!(built("").ids("site --sort year -- -hive model"), ["tides", "ice"]);
}

#[test]
fn nothing_in_a_paper_reaches_the_terminal_as_a_command() {
    let folder = Folder::new();
    let evil = "\u{1b}]0;x\u{7}\u{9b}2J";
    let paper = json!([{"title": format!("Bells {evil}"), "abstract": evil, "authors": [evil], evil: evil}]);
    folder.write("papers.json", paper.to_string());
    for args in ["build papers.json --out site", "search site bells", "search site --json bells", "inspect site"] {
        let outcome = folder.ok(args);
        assert!(!(outcome.stdout + &outcome.stderr).contains(|c: char| c.is_control() && c != '\n'), "{args}");
    }
}

#[test]
fn an_unknown_field_is_refused_with_the_known_ones() {
    let folder = built("");
    assert_mentions(&folder.refused("search site --filter yaer=2024 ice"), &["yaer", "year"]);
    assert_mentions(&folder.refused("search site --sort yaer ice"), &["yaer", "year"]);
}

#[test]
fn what_is_not_a_site_is_refused() {
    let folder = Folder::new();
    assert_mentions(&folder.refused("search absent ice"), &["absent"]);
    assert_mentions(&folder.refused("search . ice"), &["not a papersift site"]);
    assert_mentions(&folder.refused("inspect papers.json"), &["not a papersift site"]);
    folder.write("site/papersift.json", r#"{"format":1,"build":"../elsewhere","layout":"split"}"#);
    assert_mentions(&folder.refused("inspect site"), &["papersift.json", "damaged"]);
}

#[test]
fn a_newer_format_gets_a_message_that_says_what_to_do() {
    let folder = built("");
    folder.write("site/papersift.json", r#"{"format":4}"#);
    for args in ["search site ice", "inspect site"] {
        assert_mentions(&folder.refused(args), &["format 4", "Update papersift"]);
    }
}

#[test]
fn inspect_names_any_part_that_is_cut_short_or_missing() {
    let folder = built("--layout split");
    let build = folder.build_of("site");
    for (name, bytes) in folder.tree(&build).iter().filter(|(name, _)| !name.ends_with("worker.js")) {
        let (name, path) = (name.to_str().unwrap(), folder.path(&build).join(name));
        fs::write(&path, &bytes[..bytes.len() - 2]).unwrap();
        assert_mentions(&folder.refused("inspect site"), &[name, "damaged"]);
        fs::remove_file(&path).unwrap();
        assert_mentions(&folder.refused("inspect site"), &[name]);
        fs::write(&path, bytes).unwrap();
    }
}

#[test]
fn inspect_fails_a_site_that_holds_another_builds_records() {
    // Only a large collection's parts keep their checksums over an edit.
    let folder = Folder::new();
    let mut state = 1u64;
    let mut noise = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        format!("{:x}", state >> 16)
    };
    let mut paper = |at| json!({"id": format!("p{at}"), "title": format!("Owls {at}"), "url": format!("https://example.org/{}", (0..250).map(|_| noise()).collect::<String>())});
    let mut papers: Vec<_> = (0..200).map(&mut paper).collect();
    for site in ["old", "new"] {
        folder.write("papers.json", json!(papers).to_string());
        folder.ok(&format!("build papers.json --layout split --out {site}"));
        papers[7]["title"] = "Owls 7!".into();
    }
    folder.ok("inspect new");
    let [old, new] = ["old", "new"].map(|site| folder.path(&folder.build_of(site)).join("r7.bin"));
    fs::copy(old, new).unwrap();
    assert_mentions(&folder.refused("inspect new"), &["one of r0.bin to r199.bin", "another build"]);
}

#[test]
fn papers_like_some_are_listed_with_their_reasons() {
    let folder = built("");
    assert_mentions(&folder.ok("search site --like ice").stdout, &["2 papers", "Near ice: model"]);
    assert_eq!(folder.ids("site --like ice --unlike bees"), ["tides"]);
    assert_eq!(folder.ids("site --like ice --filter year=2026"), ["bees"]);
    assert_mentions(&folder.refused("search site --like fire"), &["no paper has the id \"fire\""]);
}

#[test]
fn inspect_finds_damage_inside_an_embedded_index() {
    let folder = built("--layout embedded");
    let name = format!("{}/engine.wasm", folder.build_of("site"));
    let mut wasm = fs::read(folder.path(&name)).unwrap();
    *wasm.last_mut().unwrap() ^= 1;
    folder.write(&name, wasm);
    assert_mentions(&folder.refused("inspect site"), &["engine.wasm", "damaged"]);
}

#[test]
fn repeated_ranges_add_up_and_a_filter_can_exclude() {
    let folder = Folder::new();
    folder.ok("build papers.json --out site");
    let ids = |flags: &str| folder.ids(&format!("site --sort YEAR {flags} model"));
    assert_eq!(ids("--filter year=2023..2024 --filter Year=2026..2027"), ["bees", "ice"]);
    assert_eq!(ids("--filter year=2026.. --filter year=..2024"), ["bees", "ice"]);
    assert_eq!(ids("--filter year=2025.. --filter year=..2025"), ["tides"]);
    assert_eq!(ids("--filter decision!=Oral --filter year!=2026.."), ["tides"]);
}

#[test]
fn synonyms_come_from_a_file_beside_the_settings() {
    let folder = Folder::new();
    folder.write("settings/own.toml", "[search]\nsynonyms = \"same.txt\"");
    let build = "build papers.json --config settings/own.toml --out site";
    assert!(folder.refused(build).contains("same.txt"));
    folder.write("settings/same.txt", "\u{feff}apiary, hive\r\nfirn");
    assert!(folder.refused(build).contains("same.txt: line 2"));
    folder.write("settings/same.txt", "\u{feff}apiary, hive\r\n");
    folder.ok(build);
    assert_eq!(folder.ids("site apiary"), ["bees"]);
}

#[test]
fn a_site_keeps_to_its_most_files_and_answers_the_same() {
    let folder = Folder::new();
    folder.write_list("many", 400);
    folder.ok("build many.json --layout split --out loose");
    for (most, layout) in [(100, "split"), (30, "split"), (12, "auto")] {
        folder.ok(&format!("build many.json --layout {layout} --max-files {most} --out packed"));
        let files = folder.tree("packed").into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let names: Vec<_> = files.map(|(path, _)| path).collect();
        assert!(names.len() <= most && names.iter().all(|name| name.extension().is_some()), "{names:?}");
        assert_eq!(folder.json("search packed --json model a"), folder.json("search loose --json model a"));
        folder.ok("inspect packed");
    }
    assert!(folder.refused("build many.json --max-files 5 --out packed").contains("--single-file"));
}

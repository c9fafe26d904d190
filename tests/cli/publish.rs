//! What `--out` does to a folder that is already in use.

use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions};

/// A folder with the lists `old` and `new`, each built on its own, and `old` also published in `site`.
fn published() -> Folder {
    let folder = Folder::new();
    for name in ["old", "new"] {
        folder.write_list(name, 150);
        folder.ok(&format!("build {name}.json --out {name} --layout split"));
    }
    folder.ok("build old.json --out site --layout split");
    folder
}

const REBUILD: &str = "build new.json --out site --layout split";

#[test]
fn a_rebuild_leaves_nothing_of_the_build_before() {
    let folder = published();
    folder.ok(REBUILD);
    folder.assert_same("site", "new");
    folder.ok("build new.json --out site --single-file");
    assert_eq!(Vec::from_iter(folder.tree("site").keys()), ["index.html"]);
    folder.ok(REBUILD);
    folder.assert_same("site", "new");
}

#[test]
fn a_rebuild_repairs_a_damaged_part() {
    let folder = published();
    folder.write(&format!("{}/engine.wasm", folder.build_of("site")), "half");
    folder.ok("build old.json --out site --layout split");
    folder.assert_same("site", "old");
}

#[test]
fn bad_input_leaves_the_site_as_it_was() {
    let folder = published();
    folder.write("new.json", "[{\"title\": \"Cut off");
    assert_mentions(&folder.refused(REBUILD), &["new.json"]);
    folder.assert_same("site", "old");
}

#[test]
fn other_peoples_files_survive_wherever_they_are() {
    let folder = published();
    let build = folder.build_of("site");
    let inside_build = format!("{build}/notes");
    let theirs = ["site/CNAME", "site/css/main.css", "site/0123456789abcdef/engine.wasm", &inside_build];
    theirs.iter().for_each(|name| folder.write(name, "mine"));
    let copied_list = "site/0123456789abcdef/contents.txt";
    folder.write(copied_list, folder.read(&format!("{build}/contents.txt")));

    folder.ok(REBUILD);
    folder.ok("build new.json --out site --single-file");
    theirs.iter().for_each(|name| assert_eq!(folder.read(name), "mine", "{name}"));
    assert!(folder.path(copied_list).exists());
    assert_eq!(folder.tree(&build).len(), 1);
}

#[test]
fn an_edited_page_is_kept_with_a_warning() {
    let folder = published();
    let edited = folder.read("site/index.html").replace("<body>", "<body><h1>Our lab</h1>");
    folder.write("site/index.html", &edited);
    assert_mentions(&folder.ok(REBUILD).stderr, &["warning", "index.html"]);
    assert!(folder.ids("site model")[0].starts_with("new"));
    assert_mentions(&folder.refused("build new.json --out site --single-file"), &["index.html"]);
    assert_eq!(folder.read("site/index.html"), edited);
}

#[test]
fn a_foreign_file_with_a_needed_name_stops_the_build_before_it_writes() {
    let folder = Folder::new();
    folder.write("site/widget.js", "mine");
    assert_mentions(&folder.refused("build papers.json --out site"), &["widget.js", "not written by papersift"]);
    assert_eq!((folder.tree("site").len(), folder.read("site/widget.js").as_str()), (1, "mine"));
    assert_mentions(&folder.refused("build papers.json --out papers.json"), &["papers.json"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_as_on_a_full_disk_leaves_the_site_as_it_was() {
    use crate::support::{PAPERSIFT, outcome};

    let folder = published();
    let script = format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {REBUILD}");
    let failed =
        outcome(std::process::Command::new("sh").args(["-c", &script, PAPERSIFT]).current_dir(folder.path("")));
    assert_eq!(failed.code, Some(1));
    assert_mentions(&failed.stderr, &["cannot write"]);
    folder.assert_same("site", "old");
}

#[test]
fn a_build_killed_while_it_writes_leaves_a_whole_site_and_the_next_one_tidies_up() {
    let folder = published();
    let staging = folder.path("site/.papersift-staging");
    let mut struck = 0;
    // A kill can come too late on a busy machine, so the rounds go on until enough have struck.
    for round in 0.. {
        if round >= 12 && struck >= 3 {
            break;
        }
        assert!(round < 100, "only {struck} of {round} builds were killed while they wrote");
        let list = ["new", "old"][round % 2];
        let mut build = folder.command(&format!("build {list}.json --out site --layout split"));
        let modified = || staging.metadata().and_then(|found| found.modified()).ok();
        let untouched = modified();
        let mut build = build.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while modified() == untouched && build.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(100));
        }
        thread::sleep(Duration::from_micros(20 << (round % 12)));
        build.kill().unwrap();
        struck += usize::from(!build.wait().unwrap().success() && staging.exists() && modified() != untouched);

        assert_eq!(folder.json("inspect site --json")["papers"], 150);
        let client = folder.read("site/papersift.js");
        let named = ["old", "new"].into_iter().find(|list| client == folder.read(&format!("{list}/papersift.js")));
        let build = folder.build_of(named.unwrap());
        folder.assert_same(&build, &format!("site{}", &build[3..]));
    }
    folder.ok(REBUILD);
    folder.assert_same("site", "new");
}

#[test]
fn builds_that_race_for_one_folder_do_not_mix() {
    let folder = published();
    thread::scope(|scope| {
        for list in ["old", "new", "old", "new"] {
            let folder = &folder;
            scope.spawn(move || folder.ok(&format!("build {list}.json --out site --layout split")));
        }
        for _ in 0..10 {
            assert_eq!(folder.json("search site --json model")["total"], 150);
        }
    });
    folder.assert_same("site", &folder.ids("site model")[0][..3]);
}

#[test]
fn the_edited_page_of_a_removed_paper_is_kept_with_a_warning_that_stops_a_strict_build() {
    const BUILD: &str = "build papers.json --out site --pages --base-url https://example.org/";
    let folder = Folder::new();
    let paper = |id: &str| json!({"id": id, "title": format!("Counting {id}"), "authors": ["Ann Lee"], "year": 2024});
    folder.write("papers.json", json!([paper("bees"), paper("wasps"), paper("ants")]).to_string());
    folder.ok(BUILD);
    let page_of = |id: &str| {
        let mut names = folder.tree("site/papers").into_keys().map(|name| name.display().to_string());
        names.find(|name| name.starts_with(id) && name.ends_with(".html"))
    };
    let bees = page_of("bees").unwrap();
    let edited = folder.read(&format!("site/papers/{bees}")) + "<p>Best paper!";
    folder.write(&format!("site/papers/{bees}"), &edited);
    folder.write("site/papers/mine.html", "<p>Made with papersift");
    folder.write("papers.json", json!([paper("ants")]).to_string());

    let before = folder.tree("site");
    assert_mentions(&folder.refused(&format!("{BUILD} --strict")), &[&bees, "nothing was written"]);
    assert!(folder.tree("site") == before);
    for build in [BUILD, "build papers.json --out site"] {
        let said = folder.ok(build).stderr;
        assert_mentions(&said, &["warning", &bees, "stays online"]);
        assert!(!said.contains("mine.html") && !said.contains("wasps"), "{said}");
    }
    assert_eq!(folder.read(&format!("site/papers/{bees}")), edited);
    assert_eq!(page_of("wasps"), None);
}

#[test]
fn a_site_for_offline_use_lists_every_part_once_in_under_a_hundred_files_and_loses_them_with_the_flag() {
    let folder = Folder::new();
    folder.write_list("long", 600);
    folder.ok("build long.json --out site --layout split --offline");
    let build = folder.build_of("site");
    let inventory: Value = serde_json::from_str(&folder.read(&format!("{build}/offline.json"))).unwrap();
    let files = inventory["files"].as_array().unwrap();
    let mut unsaved = folder.tree(&build);
    assert!(files.len() < 95 && unsaved.len() > 100, "{} for {}", files.len(), unsaved.len());
    for file in files.iter().filter(|file| file["hash"].is_string()) {
        let bytes = unsaved.remove(Path::new(&file["name"].as_str().unwrap()[17..])).unwrap();
        let parts = file["parts"].as_array().unwrap().iter();
        let joined: Vec<_> =
            parts.flat_map(|part| unsaved.remove(Path::new(part[0].as_str().unwrap())).unwrap()).collect();
        assert!(joined.is_empty() || joined == bytes);
    }
    assert_eq!(Vec::from_iter(unsaved.keys()), ["contents.txt", "offline.json"]);
    assert_eq!(folder.json("inspect site --json")["papers"], 600);

    folder.ok("build papers.json --out site");
    folder.ok("build papers.json --out new");
    folder.assert_same("site", "new");
    assert!(!folder.path("new/offline-worker.js").exists());
}

#[test]
fn the_packs_for_offline_use_count_towards_max_files() {
    let folder = Folder::new();
    folder.write_list("long", 600);
    for most in [45, 130] {
        let report =
            folder.json(&format!("build long.json --out site --layout split --offline --max-files {most} --json"));
        assert!(report["site"]["files"].as_u64().unwrap() <= most, "{}", report["site"]);
    }
    assert_eq!(folder.run("build long.json --out site --offline --single-file").code, Some(2));
}

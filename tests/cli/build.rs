use std::fs::File;

use crate::support::{Folder, assert_mentions, outcome};

#[test]
fn a_build_ends_with_what_to_upload_and_the_two_lines_of_html() {
    let stdout = Folder::new().ok("build papers.json --out public/find").stdout;
    assert_mentions(&stdout, &["3 papers", "public/find"]);
    assert!(
        stdout.ends_with("<script type=\"module\" src=\"find/widget.js\"></script>\n<paper-search></paper-search>\n")
    );
}

#[test]
fn a_small_list_is_embedded_and_a_large_one_split_unless_told_otherwise() {
    let folder = Folder::new();
    folder.write_list("large", 800);
    for (args, layout) in [
        ("papers.json", "embedded"),
        ("large.json", "split"),
        ("papers.json --layout split", "split"),
        ("large.json --layout embedded", "embedded"),
    ] {
        folder.ok(&format!("build {args} --out site"));
        let info = folder.json("inspect site --json");
        assert_eq!(info["layout"], layout, "{args}");
        assert_eq!(info["files"] == 1, layout == "embedded", "{args}");
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_whatever_the_folder_or_thread_count() {
    let folder = Folder::new();
    folder.write_list("list", 300);
    folder.write("elsewhere/renamed.json", folder.read("list.json"));
    for (threads, args) in [("1", "list.json --out one"), ("5", "elsewhere/renamed.json --out deep/other")] {
        let mut build = folder.command(&format!("build {args} --layout split --map"));
        assert_eq!(outcome(build.env("RAYON_NUM_THREADS", threads)).code, Some(0));
    }
    folder.assert_same("one", "deep/other");
}

#[test]
fn a_dash_reads_stdin() {
    let folder = Folder::new();
    outcome(folder.command("build - --out site").stdin(File::open(folder.path("papers.json")).unwrap()));
    assert_eq!(folder.ids("site glacier")[0], "ice");
}

#[test]
fn settings_come_from_the_flag_else_beside_the_input_else_the_working_folder() {
    let folder = Folder::new();
    folder.write("lists/papers.json", folder.read("papers.json"));
    for (file, flag) in [("papersift.toml", ""), ("lists/papersift.toml", ""), ("named.toml", "--config named.toml")] {
        folder.write(file, format!("name = '{file}'"));
        let stderr = folder.ok(&format!("build lists/papers.json --out site {flag}")).stderr;
        assert_mentions(&stderr, &[&format!("Settings: {file}")]);
        assert_eq!(folder.json("inspect site --json")["name"], file);
    }
}

#[test]
fn bad_settings_are_refused_with_the_file_the_line_and_the_key() {
    let folder = Folder::new();
    assert_mentions(&folder.refused("build papers.json --out site --config absent.toml"), &["absent.toml"]);
    folder.write("papersift.toml", "[search]\nsteming = false");
    assert_mentions(&folder.refused("build papers.json --out site"), &["papersift.toml", "line 2", "steming"]);
    assert!(!folder.path("site").exists());
}

#[test]
fn the_name_and_language_are_text_in_the_page() {
    let folder = Folder::new();
    folder.write("papersift.toml", "name = '</title><b id=\"x\">{{build}}'\nlang = 'zh\"><b>'");
    for flag in ["", "--single-file"] {
        folder.ok(&format!("build papers.json --out site {flag}"));
        let page = folder.read("site/index.html");
        assert_mentions(&page, &["<title>&lt;/title&gt;&lt;b id=&quot;x&quot;&gt;{{build}}", "lang=\"zh&quot;&gt;"]);
        assert!(!page.contains("<b>") && !page.contains("<b id"));
    }
}

#[test]
fn a_model_that_cannot_be_loaded_stops_the_build() {
    let folder = Folder::new();
    folder.write("no-model/readme.txt", "");
    assert_mentions(&folder.refused("build papers.json --out site --model ./no-model"), &["no-model"]);
    assert!(!folder.path("site").exists());
}

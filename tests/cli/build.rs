use std::fs::File;

use serde_json::json;

use crate::support::{Folder, assert_mentions, outcome};

#[test]
fn a_build_ends_with_what_to_upload_and_the_two_lines_of_html() {
    let stdout = Folder::new().ok("build papers.json --out public/find").stdout;
    assert_mentions(&stdout, &["3 papers", "public/find"]);
    assert!(stdout.ends_with(
        "<script type=\"module\" src=\"find/widget.js\"></script>\n<paper-search src=\"find/\"></paper-search>\n"
    ));
}

#[test]
fn a_small_list_is_embedded_and_a_large_one_split_unless_told_otherwise() {
    let folder = Folder::new();
    folder.write_list("large", 800);
    // Beside an embedded engine lies what only some requests need.
    for (args, layout, files) in [
        ("papers.json", "embedded", Some(7)),
        ("large.json", "split", None),
        ("papers.json --layout split", "split", None),
        ("large.json --layout embedded", "embedded", Some(2)),
    ] {
        folder.ok(&format!("build {args} --out site"));
        let info = folder.json("inspect site --json");
        assert_eq!(info["layout"], layout, "{args}");
        assert_eq!(info["files"].as_u64().filter(|&count| count < 10), files, "{args}");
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

#[test]
fn the_report_is_printed_as_json() {
    let folder = Folder::new();
    folder.write("list.csv", "Paper Title,Reviewers,Status\nTides,Rex Hill,Accept\nMud,Rex Hill,Reject\n");
    let report = folder.json("build list.csv --out site --json");
    assert_eq!(json!([report["papers"], report["example"]["title"], report["warnings"]]), json!([1, "Tides", []]));
    assert_eq!(report["files"][0]["columns"][0], json!({"name": "Paper Title", "becomes": "title"}));
    assert_eq!(report["files"][0]["leftOut"], json!({"reviewing data": ["Reviewers"]}));
    assert_eq!(report["files"][0]["skipped"], json!({"rejected, withdrawn or deleted": [{"line": 3}]}));
    assert_eq!(report["site"]["folder"], "site");
}

#[test]
fn strict_fails_on_a_warning_before_anything_is_written() {
    let folder = Folder::new();
    folder.ok("build papers.json --out clean --strict");
    folder.write("papersift.toml", "input.drop = ['yaer']");
    assert_mentions(&folder.refused("build papers.json --out site --strict"), &["\"yaer\"", "\"year\"", "--strict"]);
    assert!(!folder.path("site").exists());
}

#[test]
fn a_field_that_the_page_is_told_to_show_is_published() {
    let folder = Folder::new();
    folder.write("list.csv", "title,Email,Mentor,Memo\nTides,ann@example.org,Bo Chen,unpaid\n");
    folder.write("papersift.toml", "display.fields = ['Mentor']");
    assert_eq!(folder.json("build list.csv --out site --json")["example"]["fields"], json!({"Mentor": "Bo Chen"}));
}

#[test]
fn a_site_among_its_input_gets_a_warning_and_is_not_read_back() {
    let folder = Folder::new();
    for flag in ["", "--layout split", "--single-file", ""] {
        let outcome = folder.ok(&format!("build . --out . {flag}"));
        assert_mentions(&outcome.stderr, &["warning: the output folder holds the input"]);
        assert_mentions(&outcome.stdout, &["Built 3 papers"]);
    }
}

#[test]
fn a_kept_single_file_page_gets_a_warning_of_its_older_papers() {
    let folder = Folder::new();
    folder.ok("build papers.json --out site --single-file");
    folder.write("site/index.html", folder.read("site/index.html").replace("<title>", "<title>Our "));
    assert_mentions(&folder.refused("build papers.json --out site --strict"), &["index.html", "older build"]);
}

#[test]
fn settings_may_be_saved_with_a_byte_order_mark() {
    let folder = Folder::new();
    let utf16: Vec<_> = "\u{feff}name = 'Zoë'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("papersift.toml", utf16);
    folder.ok("build papers.json --out site --strict");
    assert_eq!(folder.json("inspect site --json")["name"], "Zoë");
}

#[test]
fn a_pattern_that_no_shell_has_expanded_names_its_files() {
    let folder = Folder::new();
    folder.write("a.bib", "@misc{a, title = {Counting ants}}");
    folder.write("b.bib", "@misc{b, title = {Counting birds}}");
    folder.ok("build *.bib --out site");
    assert_eq!(folder.ids("site --sort title counting"), ["a", "b"]);
    assert_mentions(&folder.refused("build a.bib *.ris --out site"), &["*.ris", "no file matches"]);
}

#[test]
fn the_settings_and_their_synonyms_are_not_read_as_lists() {
    let folder = Folder::new();
    folder.write("lists/papers.json", folder.read("papers.json"));
    folder.write("lists/papersift.toml", "search.synonyms = 'same.txt'");
    folder.write("lists/same.txt", "ice, firn");
    for input in ["lists", "lists/*"] {
        let report = folder.json(&format!("build {input} --out site --json"));
        assert_eq!((report["files"].as_array().unwrap().len(), &report["warnings"]), (1, &serde_json::json!([])));
    }
}

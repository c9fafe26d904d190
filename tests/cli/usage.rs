use crate::support::{Folder, assert_mentions};

#[test]
fn bad_usage_exits_with_2_and_explains_on_stderr() {
    let folder = Folder::new();
    for args in [
        "",
        "frobnicate",
        "build papers.json",
        "build --out site",
        "build papers.json --out site --layout wide",
        "build papers.json --out site --layout split --single-file",
        "search site",
        "search site --limit many ice",
        "search site --filter year ice",
        "serve --port 70000",
        "openreview Venue/2026",
        "tinysearch --crate-name ../up papers.json",
    ] {
        let outcome = folder.run(args);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(2), ""), "{args}");
        assert!(!outcome.stderr.is_empty(), "{args}");
    }
    assert!(!folder.path("site").exists());
}

#[test]
fn every_help_page_has_an_example() {
    let folder = Folder::new();
    for command in ["", "build", "serve", "search", "inspect", "openreview", "tinysearch", "completions"] {
        let help = folder.ok(&format!("{command} --help")).stdout;
        assert_mentions(help.split_once("Example").unwrap().1, &[&format!("papersift {command}")]);
    }
}

#[test]
fn completions_know_the_flags_in_each_shell() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(&folder.ok(&format!("completions {shell}")).stdout, &["single-file", "openreview"]);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    for args in ["build papers.json --out site", "search site model", "inspect site --json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(args).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{args}");
    }
}

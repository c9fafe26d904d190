//! `papersift tinysearch`. Its loader is tested in a browser.

use serde_json::json;
use tinysearch::{IndexKind, IndexedDocument, PostId, Storage};

use crate::support::{Folder, assert_mentions};

fn blog() -> Folder {
    let folder = Folder::new();
    let posts = json!([
        {"title": "Baking *rye*", "url": "/rye", "body": "A **sourdough** loaf.", "tags": ["bread", "slow"], "minutes": 4},
        {"title": "Mending socks", "url": "/socks"},
        {"title": "Mending socks", "url": "/socks", "body": "Darning wool."},
    ]);
    folder.write("blog/posts.json", posts.to_string());
    folder
}

fn names(folder: &Folder, name: &str) -> Vec<String> {
    folder.tree(name).keys().map(|name| name.display().to_string()).collect()
}

#[test]
fn the_files_have_tinysearchs_names_and_the_limits_are_stated() {
    let folder = blog();
    assert_mentions(&folder.ok("tinysearch blog/posts.json").stderr, &["raw wasm exports", "0.9"]);
    assert_eq!(names(&folder, "wasm_output"), ["demo.html", "tinysearch_engine.js", "tinysearch_engine.wasm"]);
    let stderr =
        folder.ok("tinysearch --release -o -m wasm -p out --crate-name a-b --indexer xor8 blog/posts.json").stderr;
    assert_mentions(&stderr, &["--indexer has no effect"]);
    assert_eq!(names(&folder, "out"), ["a_b.js", "a_b.wasm"]);
}

#[test]
fn storage_is_searched_by_the_schema_and_printed_as_tinysearch_prints_it() {
    let folder = blog();
    let search = |flags| folder.ok(&format!("tinysearch -m search {flags} out/storage")).stdout;
    folder.ok("tinysearch -m storage -p out blog/posts.json");
    assert_eq!(search("-S sourdough"), "Title: Baking *rye*, Url: /rye, Meta: \n");
    assert_eq!(search("-S socks"), search("-S darning"));
    assert_eq!(search("-S socks").lines().count(), 1);
    assert_eq!(search("-S bread") + &search("") + &search("-S socks -N 0"), "");

    let schema = "[schema]\nindexed_fields = ['title', 'tags']\nmetadata_fields = ['minutes']\nurl_field = 'url'";
    folder.write("blog/tinysearch.toml", schema);
    folder.ok("tinysearch -m storage -p out blog/posts.json");
    assert_eq!(search("-S bread"), "Title: Baking *rye*, Url: /rye, Meta: 4\n");
    assert_eq!(search("-S sourdough"), "");
}

#[test]
fn an_old_storage_file_of_either_kind_is_answered_by_the_crate() {
    let folder = Folder::new();
    for kind in [IndexKind::Exact, IndexKind::Xor8] {
        let post = PostId { title: "Kites".into(), url: "/kites".into(), meta: "wind".into() };
        let index = kind.backend().build(vec![IndexedDocument::new(post, ["kites".into(), "string".to_owned()])]);
        folder.write("storage", Storage::from(index).to_bytes().unwrap());
        assert_eq!(
            folder.ok("tinysearch -m search -S string storage").stdout,
            "Title: Kites, Url: /kites, Meta: wind\n"
        );
    }
}

#[test]
fn a_site_with_no_posts_yet_still_builds() {
    let folder = Folder::new();
    folder.write("posts.json", "[]");
    folder.ok("tinysearch -m storage -p out posts.json");
    assert_eq!(folder.ok("tinysearch -m search -S kites out/storage").stdout, "");
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let folder = blog();
    assert_mentions(&folder.refused("tinysearch -m crate blog/posts.json"), &["-m crate", "-m wasm"]);
    assert_mentions(&folder.refused("tinysearch -m search -S rye blog/posts.json"), &["not a storage file"]);
    folder.write("broken.json", "[\n3]");
    assert_mentions(&folder.refused("tinysearch broken.json"), &["broken.json", "line 2"]);
    folder.write("blog/tinysearch.toml", "[schema]\nindexed_fields = []\nmetadata_fields = []\nurl_field = 'url'");
    assert_mentions(&folder.refused("tinysearch blog/posts.json"), &["tinysearch.toml", "indexed_fields"]);
    assert!(!folder.path("wasm_output").exists());
}

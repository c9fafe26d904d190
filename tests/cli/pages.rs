//! `build --pages`.

use crate::references::BIB;
use crate::support::{Folder, assert_mentions};
use serde_json::json;

const PAGES: &str = "--out site --pages --base-url https://example.org/lab";

/// The name of the one page that begins so.
fn page(folder: &Folder, start: &str) -> Option<String> {
    let names = folder.tree("site/papers").into_keys().map(|path| path.to_str().unwrap().to_owned());
    names.into_iter().find(|name| name.starts_with(start))
}

#[test]
fn each_paper_has_a_page_with_citation_tags_that_the_list_and_the_sitemap_name() {
    let folder = Folder::new();
    folder.write("lab.bib", BIB);
    folder.ok(&format!("build lab.bib {PAGES}"));
    let name = page(&folder, "reed2019-").unwrap();
    let html = folder.read(&format!("site/papers/{name}"));
    let tags = [
        ("title", "Silt in Slow Water"),
        ("author", "De la Mare, Ines"),
        ("publication_date", "2019"),
        ("journal_title", "Mud Letters"),
        ("issue", "2"),
        ("lastpage", "19"),
        ("pdf_url", "https://example.org/lab/my%20silt.pdf"),
    ];
    for (tag, content) in tags {
        assert_mentions(&html, &[&format!(r#"<meta name="citation_{tag}" content="{content}">"#)]);
    }
    assert_mentions(&html, &["7(2), 11–19, 2019", "../?paper=reed2019", " et al."]);
    assert!(!html.contains("secret") && !html.contains("others"));
    let list = folder.read("site/papers/index.html");
    assert!(
        ["id=\"2019\"", "late2019", &name, "early2019", "id=\"2001\""].map(|text| list.find(text).unwrap()).is_sorted()
    );
    assert_mentions(&folder.read("site/sitemap.xml"), &[&format!("<loc>https://example.org/lab/papers/{name}</loc>")]);
    assert_mentions(&folder.read("site/index.html"), &[r#"<a href="papers/index.html">"#]);
}

#[test]
fn hostile_text_stays_text() {
    let (folder, text) = (Folder::new(), "\"><script>alert(1)</script>");
    let paper = json!({"id": format!("../{text}"), "title": text, "abstract": text, "authors": [text], "keywords": [text],
        "venue": text, "volume": text, text: text, "pdf": "javascript:alert(1)", "url": format!("https://example.org/{text}")});
    folder.write("a.json", json!([paper]).to_string());
    folder.write(
        "papersift.toml",
        format!("name = '{text}'\nlang = '{text}'\ninput.markup = false\ndisplay.links = ['pdf']"),
    );
    folder.ok(&format!("build a.json {PAGES}"));
    for name in ["index.html", &page(&folder, "script-").unwrap()] {
        let html = folder.read(&format!("site/papers/{name}"));
        assert!(
            html.contains("&quot;&gt;&lt;script&gt;") && !html.contains("<script") && !html.contains("=\"javascript"),
            "{html}"
        );
    }
}

#[test]
fn a_rebuild_keeps_addresses_and_foreign_files_and_removes_stale_pages() {
    let folder = Folder::new();
    folder.ok(&format!("build papers.json {PAGES}"));
    let kept = page(&folder, "ice-").unwrap();
    folder.write("site/papers/mine.css", "mine");
    folder.write("site/list.json", r#"[{"id": "new", "title": "New"}, {"id": "ice", "title": "Another title"}]"#);
    // The old pages lie among the input, and are not read as papers.
    folder.ok(&format!("build site {PAGES}"));
    assert_eq!((page(&folder, "ice-"), page(&folder, "bees-")), (Some(kept), None));
    folder.ok("build papers.json --out site");
    assert_eq!(Vec::from_iter(folder.tree("site/papers").into_values()), [b"mine"]);
    assert!(!folder.path("site/sitemap.xml").exists() && !folder.read("site/index.html").contains("papers/"));
}

#[test]
fn another_site_in_the_folder_and_a_foreign_sitemap_are_left_alone() {
    let folder = Folder::new();
    folder.ok("build papers.json --out site/papers --single-file");
    let before = folder.read("site/papers/index.html");
    folder.ok("build papers.json --out site");
    assert_mentions(
        &folder.refused(&format!("build papers.json {PAGES}")),
        &["index.html was not written by papersift"],
    );
    assert_eq!(folder.read("site/papers/index.html"), before);

    std::fs::remove_dir_all(folder.path("site/papers")).unwrap();
    folder.write("site/sitemap.xml", "mine");
    assert_mentions(&folder.ok(&format!("build papers.json {PAGES}")).stderr, &["sitemap.xml was not written"]);
    assert_eq!(folder.read("site/sitemap.xml"), "mine");
}

#[test]
fn a_long_list_is_paged_and_counts_towards_max_files() {
    let folder = Folder::new();
    folder.write(
        "long.json",
        json!(Vec::from_iter((0..201).map(|n| json!({"id": n, "title": format!("Tide {n}")})))).to_string(),
    );
    assert_mentions(&folder.refused(&format!("build long.json {PAGES} --max-files 215")), &["--pages", "at least 216"]);
    assert_eq!(folder.json(&format!("build long.json {PAGES} --max-files 216 --json"))["site"]["files"], 216);
    assert_mentions(&folder.read("site/papers/index.html"), &["href=\"page-2.html\""]);
    assert_eq!(folder.read("site/papers/page-2.html").matches("<li>").count(), 1);
}

#[test]
fn pages_need_a_web_address() {
    for flags in ["--pages", "--pages --base-url example.org", "--pages --base-url https://example.org --single-file"] {
        assert_eq!(Folder::new().run(&format!("build papers.json --out site {flags}")).code, Some(2), "{flags}");
    }
}

//! A site's own pages, as generators build them and as their owners write them.

use crate::support::{Read, assert_says, read_all};
use serde_json::json;

fn page(title: &str, head: &str, body: &str) -> String {
    format!(
        "<!doctype html><title>{title} | Garden</title>{head}<header><h1>Garden</h1></header>\
         <nav><a href=/>Home</a> menuword</nav>{body}<script>let a = '<p>scriptword'</script><footer>footword</footer>"
    )
}

fn urls(site: &Read) -> Vec<&str> {
    site.papers.iter().map(|paper| paper.url.as_deref().unwrap()).collect()
}

#[test]
fn a_built_page_gives_its_title_its_main_text_and_what_a_template_shows() {
    let head = r#"<meta name=description content="On shade."><meta property=og:image content="fern@2x.png">
        <meta property=article:published_time content="2026-03-04T10:00:00Z">
        <meta property=article:tag content=green><meta property=article:tag content=indoor>"#;
    let body = "<main><h1>Ferns &amp; moss<a href=#top>¶</a></h1><div class=toc>tocword</div><p>Ferns like <b>sh</b>ade.\
        <p hidden>secret<p>Use <code>&lt;b&gt;a&lt;/b&gt; *x*</code>.<ul><li><a href=/kites.html>Next</a></ul></main>";
    let site = read_all(
        &[
            ("site/ferns/index.html", &page("Ferns &amp; moss", head, body)),
            ("site/my kites.html", &page("Kites", "", "<div><img src=img/k.png><p>Wait for wind.</div>")),
        ],
        "",
    );
    assert_eq!(site.titles(), ["Ferns & moss", "Kites"]);
    assert_eq!(urls(&site), ["/ferns/", "/my%20kites.html"]);
    assert_eq!(site.papers[0].abstract_text, "Ferns like shade. Use <b>a</b> *x*.");
    assert_eq!(site.papers[1].abstract_text, "Wait for wind.");
    assert_eq!(site.papers[1].fields["image"], "/img/k.png");
    assert_eq!(
        site.fields(),
        json!({"description": "On shade.", "image": "/ferns/fern@2x.png", "date": "2026-03-04", "year": 2026, "tags": ["green", "indoor"]})
    );
    assert!(!site.report.contains("warning"), "{}", site.report);
}

#[test]
fn what_most_pages_say_alike_is_the_themes() {
    let page = |name: &str| {
        format!("<html><title>Garden - {name}</title><div>Welcome to my garden</div><div>All about {name}.</div>")
    };
    let site = read_all(&[("s/a.html", &page("ferns")), ("s/b.html", &page("kites")), ("s/c.html", &page("bees"))], "");
    assert_eq!(site.titles(), ["ferns", "kites", "bees"]);
    assert_eq!(site.papers[2].abstract_text, "All about bees.");
}

#[test]
fn pages_that_ask_not_to_be_found_and_what_repeats_other_pages_are_left_out() {
    let teaser = "<main><p>My notes.<article><h2><a href=/a/>Ferns</a></h2><p>secret teaser</article></main>";
    let site = read_all(
        &[
            ("s/404.html", &page("Secret", "", "")),
            ("s/a/index.html", &page("Ferns", "", "<article><h2><a href=/a/>Ferns</a></h2><p>Shade.</article>")),
            ("s/b.html", &page("Secret", "<meta name=ROBOTS content='NOINDEX, follow'>", "")),
            ("s/c.html", &page("Secret", "<meta http-equiv=refresh content='0; url=/a/'>", "")),
            ("s/index.html", &page("Home", "", teaser)),
            ("s/index.json", r#"[{"title": "Secret", "authors": ["Ann Lee"]}]"#),
            ("s/js/data.json", "{broken"),
            ("s/page/2/index.html", &page("Secret", "", teaser)),
        ],
        "",
    );
    assert_eq!(site.titles(), ["Ferns", "Home"]);
    assert_eq!(Vec::from_iter(site.papers.iter().map(|it| &it.abstract_text)), ["Shade.", "My notes."]);
    assert_says(&site.report, &["(s/b.html): marked noindex", "s/index.json"]);
}

#[test]
fn addresses_begin_with_the_path_that_the_site_is_served_below() {
    let own =
        |path: &str| page(path, &format!("<link rel=canonical href=https://example.org/blog/{path}>"), "<p>Text.");
    let files = [("s/a/index.html", &*own("a/")), ("s/b.html", &own("b"))];
    assert_eq!(urls(&read_all(&files, "")), ["/blog/a/", "/blog/b.html"]);
    assert_eq!(urls(&read_all(&files, "display.base_url = '/v2/'")), ["/v2/a/", "/v2/b.html"]);
}

#[test]
fn a_link_to_an_authors_page_is_no_name_and_a_local_file_no_address() {
    let head = |path: &str| format!("<link rel=author href=../{path}><link rel=canonical href=file:///doc/s/{path}>");
    let [a, b] = ["a.html", "b.html"].map(|path| page(path, &head(path), "<p>Text."));
    let site = read_all(&[("s/a.html", &*a), ("s/b.html", &b)], "");
    assert_eq!(urls(&site), ["/a.html", "/b.html"]);
    assert!(site.papers.iter().all(|paper| paper.authors.is_empty()));
}

#[test]
fn a_markdown_page_is_one_record_and_a_draft_is_none() {
    let post = "---\ntitle: Ferns\ndate: 2026-03-04\ntags: [green]\ncover: {image: fern.png}\nhide: [toc]\nmood: secret\n---\n\
        Ferns like *shade*. <!-- secret -->\n\n## Watering {#w}\n\n{{< figure src=\"secret\" >}}\n- Weekly, says [a guide](https://example.org/a).\n\n\
        ```yaml\ntitle: x\n```";
    let files = [
        ("s/content/posts/Ferns/index.md", post),
        ("s/content/posts/_index.md", "+++\ntitle = 'Notes'\nweight = 1\n+++\nAll notes."),
        ("s/content/posts/b.md", "---\nTitle: Secret\nDraft: yes\n---\n"),
        ("s/content/posts/c.md", "---\ntitle: Kites\nslug: flying\nimage: img/k.png\nauthors: [Ann Lee]\n---\nWind."),
        ("s/content/posts/d.md", "---\ntitle: Secret\ndate: 2026-01-01\npublished: false\n---\n"),
        ("s/content/posts/e.md", "---\ntitle: Secret: A\ndate: 2026-01-01\n---\n"),
        ("s/content/posts/f.md", "---\ntitle: Secret\ndate: 2026-01-01\nsearch: {exclude: true}\n---\n"),
        ("s/themes/t/README.md", "# Secret\n\nA theme."),
    ];
    let site = read_all(&files, "");
    assert_eq!(urls(&site), ["/posts/ferns/", "/posts/", "/posts/flying/"], "{}", site.report);
    assert_eq!(site.papers[0].abstract_text, "Ferns like shade. Watering Weekly, says a guide. title: x");
    assert_eq!(
        site.fields(),
        json!({"image": "/posts/ferns/fern.png", "date": "2026-03-04", "year": 2026, "tags": ["green"]})
    );
    assert_eq!((&site.papers[2].fields["image"], site.ids()[2]), (&json!("/img/k.png"), "flying"));
    assert!(!format!("{:?}", site.papers).to_lowercase().contains("secret"));
    assert_says(&site.report, &["e.md", "invalid YAML"]);
    assert_eq!(read_all(&files, "input.keep = ['mood']").fields()["mood"], "secret");
}

#[test]
fn jekyll_and_mkdocs_have_their_own_addresses() {
    let post = "---\nlayout: post\ntitle: Ferns\ncategories: Home\n---\nShade.";
    let jekyll = |settings| {
        let about = "---\nlayout: page\ntitle: About\n---\nMe.";
        read_all(&[("s/_config.yml", settings), ("s/_posts/2026-03-04-ferns.md", post), ("s/about.md", about)], "")
    };
    assert_eq!(urls(&jekyll("title: A")), ["/home/2026/03/04/ferns.html", "/about.html"]);
    assert_eq!(urls(&jekyll("baseurl: /b\npermalink: /:year/:title/")), ["/b/2026/ferns/", "/b/about/"]);
    let docs = [
        ("s/docs/index.md", "# Welcome\n\nRead on."),
        ("s/docs/use/config.md", "# Settings\n\nSet them."),
        ("s/mkdocs.yml", "a: b"),
    ];
    assert_eq!(urls(&read_all(&docs, "")), ["/", "/use/config/"]);
}

#[test]
fn a_folder_of_lists_is_no_site_unless_the_settings_say_so() {
    let list = |year: u32, subject: &str| {
        let entry =
            |about| format!("- Ann Lee, Bo Chen. {subject} of the northern {about}. Journal of Coasts, {year}.\n");
        format!("---\ntitle: Coast {year}\ndate: {year}-01-01\n---\n{}{}", entry("tidal flats"), entry("salt marshes"))
    };
    let files = [("s/a.md", &*list(2025, "Birds")), ("s/b.md", &list(2026, "Crabs"))];
    assert_eq!(read_all(&files, "").papers.len(), 4);
    assert_eq!(read_all(&files, "input.site = true").titles(), ["Coast 2025", "Coast 2026"]);
    let (a, b) = (page("Venue", "", "<p>Here."), page("Travel", "", "<p>By train."));
    let files = [("s/a.html", &*a), ("s/b.html", &b), ("s/papers.csv", "title\nTides\nEcho")];
    assert_eq!(read_all(&files, "").titles(), ["Tides", "Echo"]);
}

//! `build --pages`.

use crate::references::BIB;
use crate::support::{Folder, assert_mentions};
use serde_json::json;

const PAGES: &str = "--out site --pages --base-url https://example.org/lab";

/// The canonical name of the one page that begins so.
fn page(folder: &Folder, start: &str) -> Option<String> {
    let names = folder.tree("site/papers").into_keys().map(|path| path.to_str().unwrap().to_owned());
    names.into_iter().find(|name| name.starts_with(start) && name.ends_with(".htm"))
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
        ("pdf_url", "https://example.org/lab/papers/my%20silt.pdf"),
    ];
    for (tag, content) in tags {
        assert_mentions(&html, &[&format!(r#"<meta name="citation_{tag}" content="{content}">"#)]);
    }
    assert_mentions(&html, &["7(2), 11–19, 2019", "../?paper=reed2019", " et al.", "@article{reed2019,"]);
    assert!(!html.contains("secret") && !html.contains("\"others"));
    let list = folder.read("site/papers/index.html");
    assert!(
        ["id=\"2019\"", "late2019", &name, "early2019", "id=\"2001\""].map(|text| list.find(text).unwrap()).is_sorted()
    );
    assert_mentions(&folder.read("site/sitemap.xml"), &[&format!("<loc>https://example.org/lab/papers/{name}</loc>")]);
    assert_mentions(&folder.read("site/index.html"), &[&format!(r#"<a href="papers/{name}l">"#)]);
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
    let refusal = folder.refused(&format!("build long.json {PAGES} --max-files 205"));
    assert_mentions(&refusal, &["--pages, which writes 205"]);
    let least: usize = texts(&refusal, "at least ", " files")[0].parse().unwrap();
    assert_eq!(folder.json(&format!("build long.json {PAGES} --max-files {least} --json"))["site"]["files"], least);
    // There is no room for twins, so no address is sure to be served without a redirect.
    assert!(!folder.read("site/papers/page-2.html").contains("canonical"));
    assert_mentions(&folder.read("site/papers/index.html"), &["href=\"page-2.html\""]);
    assert_eq!(folder.read("site/papers/page-2.html").matches("<li>").count(), 1);
}

#[test]
fn pages_need_a_web_address() {
    for flags in ["--pages", "--pages --base-url example.org", "--pages --base-url https://example.org --single-file"] {
        assert_eq!(Folder::new().run(&format!("build papers.json --out site {flags}")).code, Some(2), "{flags}");
    }
}

const LAB: &str = r#"
@article{out, author = {Lee*, Ann and Chen$^\dagger$, Bo and others}, title = {Out}, journal = {Mud}, year = 2021}
@article{soon, author = {Lee, Ann}, title = {Soon}, journal = {Mud}, year = {In Press}}
@article{late, author = {Lee, Ann}, title = {Late}, journal = {Mud}, year = 2021, note = {To appear}}
@unpublished{sent, author = {Lee, Ann}, title = {Sent}, pubstate = {submitted}}
@book{edited, editor = {Lee, Ann and Chen, Bo}, title = {Edited}, publisher = {Heron}, year = 2020}
@techreport{memo, author = {Lee, Ann}, title = {Memo}, institution = {Canal Office}, number = 44, year = 2019}
@misc{early, author = {Lee, Ann}, title = {Early}, eprint = {1803.01234}, archiveprefix = {arXiv}, year = 2018}
@article{scholar, author = {Lee, Ann}, title = {Scholar}, journal = {arXiv preprint arXiv:1703.01234}, year = 2017}
@misc{bare, title = {Bare}, note = {Submitted}}
"#;

/// The text of each element that begins with `tag`, up to `end`.
fn texts(html: &str, tag: &str, end: &str) -> Vec<String> {
    let inner = html.split(tag).skip(1).map(|rest| rest.split_once(end).unwrap().0);
    inner.map(|markup| markup.split('<').map(|part| part.rsplit('>').next().unwrap()).collect()).collect()
}

fn read_page(folder: &Folder, start: &str) -> String {
    folder.read(&format!("site/papers/{}", page(folder, start).unwrap()))
}

#[test]
fn the_list_begins_with_what_is_in_press_and_gives_each_kind_of_work_its_names_and_line() {
    let folder = Folder::new();
    folder.write("lab.bib", LAB);
    folder.ok(&format!("build lab.bib {PAGES}"));
    let list = folder.read("site/papers/index.html");
    assert_eq!(
        texts(&list, "<h2", "</h2>"),
        ["In press", "Submitted", "2021", "2020", "2019", "2018", "2017", "Undated"]
    );
    let lines = [
        "Mud, in press",
        "submitted",
        "Mud, 2021, to appear",
        "Mud, 2021",
        "Heron, 2020",
        "Technical report 44, Canal Office, 2019",
        "Preprint, arXiv:1803.01234, 2018",
        "Preprint, arXiv:1703.01234, 2017",
    ];
    assert_eq!(texts(&list, "<p class=\"meta\"><span", "</span>"), lines);
    let names = texts(&list, "<p class=\"authors\"", "</p>");
    assert_eq!(names[3..5], ["Ann Lee*, Bo Chen† et al.", "Ann Lee, Bo Chen (eds.)"]);
    assert_eq!(folder.ids("site --filter type=Preprint -- -zzz"), ["early", "scholar"]);
    assert!(!read_page(&folder, "scholar-").contains("citation_journal_title"));
}

#[test]
fn the_pages_follow_the_language() {
    let folder = Folder::new();
    folder.write("lab.bib", LAB);
    folder.write("papersift.toml", "lang = 'zh-CN'");
    folder.ok(&format!("build lab.bib {PAGES}"));
    assert_mentions(&folder.read("site/index.html"), &["9 篇论文", ">即将发表</h2>", "Bo Chen（编）", "需要启用"]);
    assert_mentions(&read_page(&folder, "memo-"), &["lang=\"zh-CN\"", ">引用</h2>", "技术报告 44", "在搜索中打开"]);
}

#[test]
fn the_owner_is_told_what_google_scholar_will_ignore() {
    let folder = Folder::new();
    let table = "id,title,authors,journal,year,pdf\nfine,Eels,Ann Lee,Mud,2020,eels.pdf\nold,Weirs,Ann Lee,Mud,2020,top.pdf\n\
                 nobody,Silt,,Mud,2020,https://publisher.example/silt.pdf\nnever,Ice,Bo Chen,Mud,,\n";
    folder.write("lab.csv", table);
    folder.write("site/top.pdf", "");
    let report = folder.json(&format!("build lab.csv {PAGES} --json"));
    let expected = [
        "Google Scholar ignores a page that names no author, as with \"nobody\"",
        "Google Scholar ignores a page that gives no year, as with \"never\"",
        "Google Scholar ignores a PDF outside the pages' folder, https://example.org/lab/papers/, as with \"old\"",
    ];
    assert_eq!(report["warnings"], json!(expected));
    let pdf = "https://example.org/lab/papers/eels.pdf";
    assert_mentions(
        &read_page(&folder, "fine-"),
        &["citation_journal_title\" content=\"Mud", &format!("pdf_url\" content=\"{pdf}")],
    );
    assert_eq!(folder.json("search site --json eels")["hits"][0]["fields"]["pdf"], pdf);
    assert_mentions(&read_page(&folder, "old-"), &["href=\"https://example.org/lab/top.pdf"]);
}

#[test]
fn a_canonical_address_is_a_file_or_folder_that_no_host_redirects_and_the_linked_one_has_the_same_page() {
    let folder = Folder::new();
    folder.write_list("long", 201);
    folder.ok(&format!("build long.json {PAGES}"));
    let addresses = texts(&folder.read("site/sitemap.xml"), "<loc", "</loc>");
    assert_eq!(addresses.len(), 1 + 2 + 201);
    for address in &addresses[1..] {
        assert!(!address.ends_with(".html"), "{address}");
        let path = address.replace("https://example.org/lab", "site");
        let names = if path.ends_with('/') { ["index.html"; 2] } else { ["", "l"] };
        let [canonical, linked] = names.map(|end| folder.read(&format!("{path}{end}")));
        assert_mentions(&canonical, &[&format!(r#"<link rel="canonical" href="{address}">"#)]);
        assert_eq!(canonical.split("<!--").next(), linked.split("<!--").next());
    }
}

#[test]
fn every_site_carries_the_notices_and_no_other_file_names_them() {
    let folder = Folder::new();
    folder.ok(&format!("build papers.json {PAGES}"));
    assert_mentions(&folder.read("site/papersift-notices.txt"), &["rust-stemmers", "Martin Porter"]);
    assert!(folder.tree("site").values().all(|file| !String::from_utf8_lossy(file).contains("papersift-notices")));
    folder.ok("build papers.json --out site --single-file");
    assert_eq!(folder.tree("site").len(), 1);
    assert_mentions(&folder.read("site/index.html"), &["Martin Porter"]);
}

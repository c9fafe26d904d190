//! Other people's files, which are read when `../shared` is beside the checkout.

use papersift::{Config, Paper, unstable};
use std::io::Write;
use std::path::Path;

fn shared(name: &str) -> Option<Vec<Paper>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name);
    if !path.exists() {
        // Not `eprintln!`, which the test harness would hide.
        std::io::stderr().write_all(format!("skipped: ../shared/{name} is not there\n").as_bytes()).unwrap();
        return None;
    }
    Some(unstable::read(&[path], &Config::default().input).unwrap().0.papers)
}

#[test]
fn real_exports_give_all_their_papers_and_no_address() {
    let counts = [
        ("embase.csv", 6),
        ("generic_semicolon.csv", 2),
        ("iclr2026-optimization.csv", 191),
        ("miniconf-papers.csv", 687),
        ("papercopilot-colm2025.json", 60),
        ("tinysearch-blog", 10),
        ("polaritons.bib", 38),
        ("cross.bib", 7),
        ("scopus.ris", 6),
        ("pubmed_zotero.ris", 6),
        ("pubmed_endnote.txt", 6),
    ];
    for (name, count) in counts {
        let Some(papers) = shared(&format!("exports/{name}")) else { return };
        assert_eq!(papers.len(), count, "{name}");
        assert!(papers.iter().all(|paper| !paper.title_derived), "{name}");
        assert!(!format!("{papers:?}").contains("@example.org"), "{name}");
    }
}

#[test]
fn hardly_any_iclr_paper_still_shows_a_tex_command() {
    let Some(papers) = shared("corpus/iclr2026.jsonl.gz") else { return };
    assert_eq!(papers.len(), 5352);
    assert!(
        papers.iter().filter(|paper| paper.title.contains('\\') || paper.abstract_text.contains('\\')).count() < 15
    );
}

#[test]
fn the_real_text_lists_get_the_names_of_their_systems() {
    for (list, names) in [("en", &["PAINET: "][..]), ("zh", &["OrthoSolver: ", "BoreaRL: "])] {
        let Some(papers) = shared(&format!("corpus/iclr2026-list-{list}.txt")) else { return };
        assert_eq!(papers.len(), 19);
        assert!(names.iter().all(|name| papers.iter().any(|paper| paper.title.starts_with(name))));
        assert!(papers.iter().all(|paper| paper.title.chars().count() < 160 && !paper.title.ends_with('…')));
    }
}

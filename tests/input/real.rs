//! Other people's files, which are read when `../shared` is beside the checkout.

use papersift::{Config, Paper, unstable};
use std::path::Path;

fn shared(name: &str) -> Vec<Paper> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name);
    unstable::read(&[path], &Config::default().input).unwrap().0.papers
}

#[test]
#[ignore = "needs ../shared"]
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
        let papers = shared(&format!("exports/{name}"));
        assert_eq!(papers.len(), count, "{name}");
        assert!(papers.iter().all(|paper| !paper.title_derived), "{name}");
        assert!(!format!("{papers:?}").contains("@example.org"), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn hardly_any_iclr_paper_still_shows_a_tex_command() {
    let papers = shared("corpus/iclr2026.jsonl.gz");
    assert_eq!(papers.len(), 5352);
    assert!(
        papers.iter().filter(|paper| paper.title.contains('\\') || paper.abstract_text.contains('\\')).count() < 15
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_real_text_lists_get_the_names_of_their_systems() {
    for (list, names) in [("en", &["PAINET: "][..]), ("zh", &["OrthoSolver: ", "BoreaRL: "])] {
        let papers = shared(&format!("corpus/iclr2026-list-{list}.txt"));
        assert_eq!(papers.len(), 19);
        assert!(names.iter().all(|name| papers.iter().any(|paper| paper.title.starts_with(name))));
        assert!(papers.iter().all(|paper| paper.title.chars().count() < 160 && !paper.title.ends_with('…')));
    }
}

//! Bibliographic records, from the input to `Engine::references`, and the owner's links and marks.

use std::fs;

use papersift::{Engine, Step};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions};

pub const BIB: &str = r#"
@article{reed2019, author = {De la Mare, Ines and Holt, Jr., Tom and {Weir and Lock Board} and Jan van Oord and others},
  title = {Silt in {Slow} Water}, journal = {Mud Letters}, volume = {7}, number = {2}, pages = {11--19}, year = 2019,
  month = mar, doi = {10.5555/mud.7}, eprint = {1903.01234}, note = {secret}, address = {secret}, pdf = {my silt.pdf}}
@incollection{late2019, author = {Holt, T.}, title = {Reeds}, booktitle = {Marsh Plants}, date = {2019-11-05},
  editor = {M{\"u}ller, Eva and {Fen Trust}}, publisher = {Heron}, address = {Ely}, isbn = {978-0-00-000000-2}, edition = {2}}
@phdthesis{early2019, author = {Holt, Tara}, title = {Ice}, school = {Fen College}, year = 2019, month = {1}}
@techreport{old2001, author = {Bo Chen}, title = {Locks}, institution = {Canal Office}, number = {44}, year = 2001}
"#;

fn built(name: &str, content: &str, settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, content);
    folder.write("papersift.toml", settings);
    folder.ok(&format!("build {name} --out site"));
    folder
}

/// The references of all papers, and how many files had to be fetched for them.
fn references(folder: &Folder) -> (Value, usize) {
    let build = folder.path(&folder.build_of("site"));
    let wasm = fs::read(build.join("engine.wasm")).unwrap();
    let mut engine = Engine::open(&wasm[wasm.windows(4).rposition(|bytes| bytes == b"PSFT").unwrap()..]).unwrap();
    let (ids, mut fetched) = (folder.ids("site --limit 100 -- -zzz"), 0);
    loop {
        match engine.references(&ids).unwrap() {
            Step::Done(json) => return (serde_json::from_str(&json).unwrap(), fetched),
            Step::Needs(names) => {
                fetched += names.len();
                names.iter().for_each(|name| engine.load(name, &fs::read(build.join(name)).unwrap()).unwrap());
            }
        }
    }
}

#[track_caller]
fn assert_has(item: &Value, expected: Value) {
    for (variable, value) in expected.as_object().unwrap() {
        assert_eq!(item[variable], *value, "{variable} of {item}");
    }
}

#[test]
fn bibtex_keeps_its_record_in_a_file_of_its_own() {
    let (items, fetched) = references(&built("lab.bib", BIB, ""));
    assert_eq!(fetched, 1);
    let authors = json!([{"family": "De la Mare", "given": "Ines"}, {"family": "Holt", "given": "Tom", "suffix": "Jr."},
        {"literal": "Weir and Lock Board"}, {"family": "van Oord", "given": "Jan"}, {"literal": "others"}]);
    let article = json!({"id": "reed2019", "citation-key": "reed2019", "type": "article-journal", "author": authors,
        "title": "Silt in Slow Water", "container-title": "Mud Letters", "volume": "7", "issue": "2", "page": "11-19",
        "issued": {"date-parts": [[2019, 3]]}, "DOI": "10.5555/mud.7", "archive": "arXiv", "archive_location": "1903.01234",
        "custom": {"bibtex": {"title": "Silt in {Slow} Water"}, "preamble": []}});
    assert_eq!(items[0], article);
    assert_has(
        &items[1],
        json!({"type": "chapter", "container-title": "Marsh Plants", "publisher": "Heron", "edition": "2",
        "editor": [{"family": "Müller", "given": "Eva"}, {"literal": "Fen Trust"}], "publisher-place": "Ely",
        "ISBN": "978-0-00-000000-2", "issued": {"date-parts": [[2019, 11, 5]]}}),
    );
    assert_has(
        &items[2],
        json!({"type": "thesis", "genre": "PhD thesis", "publisher": "Fen College", "container-title": null}),
    );
    assert_has(&items[3], json!({"type": "report", "number": "44", "issue": null, "publisher": "Canal Office"}));
}

#[test]
fn other_formats_give_the_same_record() {
    let ris = "TY  - JOUR\nTI  - Silt\nAU  - van Oord, Jan\nT2  - Mud\nVL  - 7\nIS  - 2\nSP  - 11\nEP  - 19\nPY  - 2019\n\
               DA  - Mar 4\nSN  - 1234-5679\nAD  - secret\nN1  - secret\nER  - \n";
    let medline = "PMID- 1\nTI  - Silt\nFAU - van Oord, Jan\nJT  - Mud\nVI  - 7\nIP  - 2\nPG  - 11-19\nDP  - 2019 Mar 4\n\
                   IS  - 1234-5679 (Print)\nPT  - Journal Article\n";
    let csv = "Title,Authors,Journal,Volume,Issue,Pages,Date,ISSN\nSilt,\"van Oord, Jan\",Mud,7,2,11–19,4 March 2019,1234-5679\n";
    let expected = json!({"type": "article-journal", "title": "Silt", "author": [{"family": "van Oord", "given": "Jan"}],
        "container-title": "Mud", "volume": "7", "issue": "2", "page": "11-19", "issued": {"date-parts": [[2019, 3, 4]]},
        "ISSN": "1234-5679"});
    let csl = json!([expected]).to_string();
    for (name, content) in [("a.ris", ris), ("a.nbib", medline), ("a.csv", csv), ("a.json", &csl)] {
        let (items, _) = references(&built(name, content, ""));
        assert_has(&items[0], expected.clone());
        assert!(!items.to_string().contains("secret"));
    }
}

#[test]
fn a_plain_list_has_no_references() {
    let list =
        r#"[{"title": "Silt", "authors": ["Ann Lee"], "year": 2020, "number": 7, "type": "Oral", "location": "Hall"}]"#;
    assert_eq!(references(&built("a.json", list, "")), (json!([null]), 0));
}

#[test]
fn a_plain_list_has_a_reference_for_each_paper_that_the_explorer_would_cite_wrongly() {
    let authors = ["Ann B. Lee", "李雷", "Ann Van Dyke", "Adler D.G.", "The Estuary Consortium", "Åsa Öz"];
    let list =
        Vec::from_iter((0..).zip(authors).map(|(n, name)| json!({"title": format!("Silt {n}"), "authors": [name]})));
    let (items, _) = references(&built("a.json", &json!(list).to_string(), ""));
    let names = json!([null, null, {"family": "Van Dyke", "given": "Ann"}, {"family": "Adler", "given": "D.G."},
        {"literal": "The Estuary Consortium"}, {"family": "Öz", "given": "Åsa"}]);
    assert_eq!(Value::from_iter(items.as_array().unwrap().iter().map(|item| item["author"][0].clone())), names);
    assert_eq!(items[5]["custom"]["bibtex"], json!({"author": r#"{\"O}z, {\r{A}}sa"#}));
}

#[test]
fn what_is_dropped_or_confidential_is_in_no_reference() {
    let settings = "[input]\ndrop = ['authors', 'editor', 'address', 'month', 'date', 'doi', 'school', 'ISBN']";
    let text = references(&built("lab.bib", BIB, settings)).0.to_string();
    assert_mentions(&text, &["Mud Letters", "[[2019]]", "Heron"]);
    for dropped in ["Holt", "Fen", "Ely", "2019,", "10.5555", "978"] {
        assert!(!text.contains(dropped), "{dropped} is in {text}");
    }
    let table = "Title,Volume,Editors,Reviewer 1,Decision\nSilt,7,Sam Secret,Rae Secret,Accept\n";
    let (items, _) = references(&built("a.csv", table, ""));
    assert_has(&items[0], json!({"volume": "7", "editor": null}));
}

#[test]
fn a_year_is_ordered_by_date_and_a_volume_is_no_metric() {
    let folder = built("lab.bib", BIB, "");
    assert_eq!(folder.ids("site --sort year -- -zzz"), ["late2019", "reed2019", "early2019", "old2001"]);
    assert_eq!(folder.ids("site --filter year=2001 -- -zzz"), ["old2001"]);
    let info = folder.json("inspect site --json");
    let fields = info["fields"].as_array().unwrap().iter().filter(|field| field["metric"] == false);
    assert_eq!(Vec::from_iter(fields.map(|field| &field["name"])), ["volume", "number"]);
}

#[test]
fn links_and_bold_names_are_settled_by_the_build() {
    let settings = "[display]\nbase_url = 'https://example.org/files'\nbold = ['Holt, Tara']\n\
                    templates = { arXiv = 'https://arxiv.org/abs/{eprint}' }";
    let folder = built("lab.bib", BIB, settings);
    let links = json!({"pdf": "https://example.org/files/my%20silt.pdf", "arXiv": "https://arxiv.org/abs/1903.01234"});
    assert_has(&folder.json("search site --json silt")["hits"][0]["fields"], links);
    let display = json!({"fields": null, "links": ["pdf", "arXiv"], "bold": ["T. Holt", "Tara Holt"]});
    assert_eq!(folder.json("inspect site --json")["display"], display);

    folder.write("papersift.toml", "[display.templates]\nrun = 'javascript:{id}'");
    assert_mentions(&folder.refused("build lab.bib --out site"), &["[display.templates] run", "https://"]);
    folder.write("papersift.toml", "[display]\nbold = ['Nobody']\ntemplates = { a = '/{eprnt}' }");
    assert_mentions(&folder.ok("build lab.bib --out site").stderr, &["{eprnt}", "\"Nobody\""]);
}

#[test]
fn a_file_is_named_only_on_request_and_without_its_path() {
    let folder = built("private/ann.bib", BIB, "");
    assert!(!folder.ok("search site --json -- -zzz").stdout.contains("ann"));
    folder.write("private/bo.bib", "@techreport{old2001, author = {Bo Chen}, title = {Locks}, year = 2001}");
    folder.write("papersift.toml", "[input]\nfile_field = 'source'");
    folder.ok("build private --out site");
    assert_eq!(folder.ids("site --filter source=bo -- -zzz"), ["old2001"]);
    assert_eq!(folder.ids("site --filter source=ann -- -zzz").len(), 4);
}

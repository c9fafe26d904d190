use crate::support::{Read, assert_says, read, refusal};
use serde_json::json;

/// The one paper that every format in these tests describes.
#[track_caller]
pub fn assert_is_tides(list: &Read) {
    let [paper] = &list.papers[..] else { panic!("{}", list.report) };
    let found = json!([
        paper.title,
        paper.abstract_text,
        paper.authors,
        paper.url,
        paper.fields.get("venue"),
        paper.fields.get("year")
    ]);
    assert_eq!(
        found,
        json!(["Tides", "Water moves.", ["Ann Lee"], "https://doi.org/10.1000/t", "Coast", 2020]),
        "{}",
        list.report
    );
    assert!(!format!("{paper:?}").contains("Harbour"), "an address was published: {paper:?}");
}

#[test]
fn each_bibliographic_format_is_told_by_its_content_and_gives_the_same_paper() {
    let exports = [
        "@Article{t, title = {{T}ides}, author = \"Lee, Ann\", journal = {Coast}, year = 2020, doi = {10.1000/t},\n\
         abstract = {Water\n moves.}, address = {1 Harbour Road}, file = {:/home/ann/Harbour.pdf:PDF}}",
        "Provider: A Library\n\n1.\nTY  - JOUR\nT1  - Tides\nA1  - Lee, Ann\nJF  - Coast\nY1  - 2020/01//\nN2  - Water\nmoves.\n\
         DO  - https://dx.doi.org/10.1000/t\nAD  - 1 Harbour Road\nL1  - internal-pdf://Harbour.pdf\nER  -",
        "PMID- 1\nDP  - 2020 Jan\nTI  - Tides\nLID - S1 [pii]\nLID - 10.1000/t [doi]\nAB  - Water\n      moves.\nFAU - Lee, Ann\n\
         AU  - Lee A\nAD  - 1 Harbour Road\nJT  - Coast\n",
        "FN Clarivate\nVR 1.0\nPT J\nAU Lee, A\nAF Lee, Ann\nTI Tides\nSO Coast\nAB Water\n   moves.\nC1 1 Harbour Road\nPY 2020\n\
         DI 10.1000/t\nER\n\nEF",
        "PT\tAU\tAF\tTI\tSO\tID\tAB\tC1\tPY\tDI\tUT\nJ\tLee, A\tLee, Ann\tTides\tCoast\tSEA\tWater moves.\tHarbour\t2020\t10.1000/t\tWOS:1",
        "%0 Journal Article\n%T Tides\n%A Lee, Ann\n%J Coast\n%D 2020\n%R 10.1000/t\n%X Water moves.\n%+ 1 Harbour Road",
        "Authors,Author full names,Title,Year,Source title,DOI,Affiliations,Abstract,EID\n\
         Lee A.,\"Lee, Ann (5719)\",Tides,2020,Coast,10.1000/t,Harbour,Water moves.,2-s2.0-1",
        "Key,Item Type,Publication Year,Author,Title,Publication Title,DOI,Abstract Note,Notes,File Attachments\n\
         K1,journalArticle,2020,\"Lee, Ann\",Tides,Coast,10.1000/t,Water moves.,Harbour,C:\\Harbour.pdf",
        "<?xml version=\"1.0\"?><PubmedArticleSet><PubmedArticle><PMID>1</PMID><Journal><PubDate><Year>2020</Year></PubDate>\
         <Title>Coast</Title></Journal><ArticleTitle>Tides</ArticleTitle><ELocationID EIdType=\"doi\">10.1000/t</ELocationID>\
         <Abstract><AbstractText>Water <i>moves</i>.</AbstractText></Abstract><AuthorList><Author><LastName>Lee</LastName>\
         <ForeName>Ann</ForeName><Affiliation>Harbour</Affiliation></Author></AuthorList></PubmedArticle></PubmedArticleSet>",
        "<?xml version=\"1.0\"?><xml><records><record><authors><author>Lee, Ann</author></authors><titles><title><style>Tides\
         </style></title><secondary-title>Coast</secondary-title></titles><year>2020</year><abstract>Water moves.</abstract>\
         <electronic-resource-num>10.1000/t</electronic-resource-num></record></records></xml>",
    ];
    for export in exports {
        assert_is_tides(&read("export.txt", export));
    }
}

#[test]
fn bibtex_resolves_strings_accents_names_and_cross_references() {
    let list = read(
        "a.bib",
        r#"% by ann@example.org
        @comment{jabref-meta: {nested};}
        @String(conf = "Conference on ")
        @inproceedings{a, title = {The {DNA} of $\beta$ \& {{more words}}}, crossref = {P}, month = jan,
          % note = {old},
          author = {M{\"u}ller, Zo\"e and {Fish and Game, Office of} and van der Berg, Jr., Jan and others}}
        @proceedings{p, title = conf # {Tides}, date = {2021-05}}"#,
    );
    assert_eq!(list.titles(), ["The DNA of β & more words", "Conference on Tides"]);
    assert_eq!(list.papers[0].authors, ["Zoë Müller", "Fish and Game, Office of", "Jan van der Berg Jr."]);
    assert_eq!(
        list.fields(),
        json!({"venue": "Conference on Tides", "year": 2021, "type": "Conference paper", "date": "2021-05"})
    );
}

#[test]
fn a_broken_bibtex_entry_is_reported_and_costs_no_other() {
    let list =
        read("a.bib", "@misc{a, title={One}}\n@misc{b, title={Two,\n year=1\n@misc{c, title={Three}}\n@misc{d title}");
    assert_eq!(list.titles(), ["One", "Three"]);
    assert_says(&list.report, &["skipped line 2: the entry @misc{b is broken", "skipped line 5"]);
}

#[test]
fn ris_survives_missing_ends_and_lists_that_run_over_lines() {
    let list = read(
        "a.ris",
        "TY  - JOUR\nTI  - One\nKW  - Models, Animal\nSea/*physiology\nAB  - It rose.\nIL - 6 too.\nTY  - JOUR\nTI  - Two",
    );
    assert_eq!(list.titles(), ["One", "Two"]);
    assert_eq!(list.papers[0].keywords, ["Models, Animal", "Sea/physiology"]);
    assert_eq!(list.papers[0].abstract_text, "It rose. IL - 6 too.");
}

#[test]
fn an_arxiv_feed_gives_ids_without_versions_and_links() {
    let feed = r#"<feed xmlns:arxiv="x"><title>Query</title><entry><id>http://arxiv.org/abs/2401.01234v2</id>
        <published>2024-01-03T00:00:00Z</published><title>Tides &amp;
        $\beta$</title><summary>If a &lt; b.</summary><author><name>Ann Lee</name><arxiv:affiliation>U</arxiv:affiliation></author>
        <link title="pdf" href="https://example.org/p" rel="related"/><link href="https://example.org/a" rel="alternate"/>
        <arxiv:primary_category term="cs.LG"/><category term="cs.LG"/><category term="stat.ML"/></entry></feed>"#;
    let list = read("query", feed);
    let paper = &list.papers[0];
    let found = json!([paper.id, paper.title, paper.abstract_text, paper.authors, paper.keywords, paper.url]);
    assert_eq!(
        found,
        json!(["2401.01234", "Tides & β", "If a < b.", ["Ann Lee"], ["cs.LG", "stat.ML"], "https://example.org/a"])
    );
    assert_eq!(
        list.fields(),
        json!({"pdf": "https://example.org/p", "arxiv": "2401.01234v2", "area": "cs.LG", "year": 2024, "date": "2024-01-03"})
    );
    assert_says(&refusal("query", &feed[..feed.len() - 15]), &["line 5", "cut short"]);
}

#[test]
fn files_that_are_not_lists_are_refused_for_what_they_are() {
    assert_says(&refusal("a.json", "<!DOCTYPE html><html><body>Sign in</body></html>"), &["web page"]);
    assert_says(&refusal("a.pdf", "%PDF-1.7"), &["PDF"]);
    assert_says(&refusal("a.txt", [0, 1, 2, 3, 200, 0, 0, 7]), &["binary"]);
    assert_says(&refusal("a.csv", " \n"), &["empty"]);
    for (content, cause) in [
        (r"{\rtf1\ansi Tides\par}", "RTF"),
        ("\\begin{thebibliography}{9}\n\\bibitem{a} Tides", "LaTeX"),
        ("ZZ  - one\nTI  - Tides\nAU  - Lee\nAB  - Water\n", "tagged format"),
        (r#"var papers = [{"title": "Tides"}]"#, "script"),
        ("<things><thing>Tides</thing></things>", "<things>"),
    ] {
        assert_says(&refusal("a.txt", content), &[cause]);
    }
    assert_says(&refusal("a.yml", "- title: A\n- title: B: C\n"), &["line 2", "invalid YAML"]);
    assert_says(
        &refusal(
            "a.xml",
            "<feed><entry><id>http://arxiv.org/api/errors#x</id><summary>Bad id</summary></entry></feed>",
        ),
        &["Bad id"],
    );
}

#[test]
fn a_doi_in_a_note_is_the_link_of_an_entry_that_has_no_other() {
    let list = read("a.bib", "@misc{a, title = {Tides}, note = {Ask Bo first. doi: 10.1234/t.8, in press}}");
    assert_eq!(list.papers[0].url.as_deref(), Some("https://doi.org/10.1234/t.8"));
    assert!(!json!(list.papers[0].fields).to_string().contains("Ask Bo"));
}

#[test]
fn a_title_that_is_a_link_gives_its_text_and_its_address() {
    let paper = read("a.bib", r"@misc{a, title = {\href{https://example.org/t}{Tides of {Rome}}}}").papers.remove(0);
    assert_eq!((&*paper.title, paper.url.as_deref()), ("Tides of Rome", Some("https://example.org/t")));
}

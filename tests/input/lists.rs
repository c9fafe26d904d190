use crate::support::{read, read_with};
use serde_json::json;

const TIDES: &str = "Tides shape every estuary, yet they are measured at few places and seldom for long. We propose \
    EbbNet, a novel neural model of coastal water that runs on a phone. Code is at https://example.org/ebb.";
const BEES: &str = "Hives are hard to watch without disturbing them, and counts by hand take a whole summer of work. \
    We show that the hum of a hive predicts its size a week ahead. This holds for all three species that we studied.";

fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 72 => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n").trim().to_owned()
}

#[test]
fn an_untitled_list_gets_its_name_derived_titles_and_links() {
    let list = read("list.txt", format!("Coast Workshop\n\n{TIDES}\n\n{BEES}\n"));
    assert_eq!(list.name.as_deref(), Some("Coast Workshop"));
    let titles = [
        "EbbNet: A neural model of coastal water that runs on a phone",
        "The hum of a hive predicts its size a week ahead",
    ];
    assert_eq!(list.titles(), titles);
    assert!(list.papers.iter().all(|paper| paper.title_derived));
    assert_eq!(list.fields(), json!({"links": ["https://example.org/ebb"]}));
    assert_eq!(list.papers[0].url, None);
}

#[test]
fn an_untitled_list_is_the_same_however_it_is_laid_out() {
    let plain = read("list.txt", format!("{TIDES}\n\n{BEES}")).papers;
    let layouts = [
        format!("Papers\n\n{}\n\n{}\n", wrapped(TIDES), wrapped(BEES)).replace('\n', "\r\n"),
        format!("Coast\n{TIDES}\n{BEES}"),
        format!("# Coast\n\n1. {TIDES}\n2. {BEES}"),
        format!("Coast\n=====\n\n{TIDES}\n \n---\n\n\n{BEES}"),
        format!("[1] {TIDES}\n\n[2] {BEES}"),
    ];
    for layout in layouts {
        assert_eq!(read("list", &layout).papers, plain, "{layout}");
    }
}

#[test]
fn a_titled_list_is_the_same_however_it_is_laid_out() {
    let layouts = [
        format!("Water on the Move\n{TIDES}\n\nListening to bees\n{BEES}"),
        format!("Coast\n\nWater on the Move\n\n{TIDES}\n\nListening to bees\n\n{BEES}"),
        format!("Coast\n\nWater on the Move\n{}\n\nListening to bees\n{}", wrapped(TIDES), wrapped(BEES)),
        format!("Water on the Move\n{TIDES}\nListening to bees\n{BEES}"),
        format!("# Coast\n\n## Water on the Move\n\n{TIDES}\n\n## Listening to bees\n\n### Abstract\n\n{BEES}"),
        format!("# Water on the Move\n{TIDES}\n# Listening to bees\n{BEES}"),
        format!(
            "Title: Water on the Move\nAbstract: {}\n\nTitle: Listening to bees\nAbstract:\n{}",
            wrapped(TIDES),
            wrapped(BEES)
        ),
        format!("- **Water on the Move** — {TIDES}\n- **Listening to bees**: {BEES}"),
        format!("1. Water on the Move\n   {TIDES}\n2. Listening to bees\n   {BEES}"),
        format!("| Title | Abstract |\n|---|---|\n| Water on the Move | {TIDES} |\n| Listening to bees | {BEES} |"),
    ];
    for layout in layouts {
        let papers = read("list.md", &layout).papers;
        let texts: Vec<_> = papers.iter().map(|paper| (paper.title.as_str(), paper.abstract_text.as_str())).collect();
        assert_eq!(texts, [("Water on the Move", TIDES), ("Listening to bees", BEES)], "{layout}");
    }
}

#[test]
fn authors_labels_links_and_sections_go_with_their_paper() {
    let list = read(
        "list.md",
        format!(
            "# Coast\n## Morning\n### [Water on the Move](https://example.org/w)\n*Ann Lee, Bo Chen and Cy Dow*\n\n\
             ann@example.org\n\n{TIDES}\n\nA second paragraph.\n\n**Keywords:** sea, salt\n## Evening\n### Bees\n{BEES}"
        ),
    );
    let [water, bees] = &list.papers[..] else { panic!("{:?}", list.titles()) };
    assert_eq!(water.authors, ["Ann Lee", "Bo Chen", "Cy Dow"]);
    assert_eq!(water.keywords, ["sea", "salt"]);
    assert_eq!(water.abstract_text, format!("{TIDES} A second paragraph."));
    assert_eq!(water.url.as_deref(), Some("https://example.org/w"));
    assert_eq!((&water.fields["section"], &bees.fields["section"]), (&json!("Morning"), &json!("Evening")));
}

#[test]
fn a_list_of_titles_alone_has_one_paper_a_line() {
    for layout in [
        "Water on the Move\nListening to Bees\nSalt Marshes",
        "# Coast\n\n- Water on the Move\n- Listening to Bees\n- Salt Marshes",
    ] {
        assert_eq!(read("list.md", layout).titles(), ["Water on the Move", "Listening to Bees", "Salt Marshes"]);
    }
}

#[test]
fn the_settings_can_say_that_short_entries_are_abstracts() {
    let list = read_with("list.txt", format!("{TIDES}\n\nTo be announced\n\n{BEES}"), "input.titles = false");
    assert_eq!(list.papers[1].abstract_text, "To be announced");
}

#[test]
fn a_title_is_derived_from_however_an_abstract_introduces_its_work() {
    let cases = [
        ("Ice moves. We present a fast solver, called Floe, for sea ice.", "Floe: A fast solver for sea ice"),
        ("To this end, a new index of drought is proposed for dry regions.", "An index of drought for dry regions"),
        ("Rain falls. DripCast predicts showers from radar. We test DripCast.", "DripCast predicts showers from radar"),
        ("BACKGROUND: Salt harms roots, e.g. those of rice. More follows.", "Salt harms roots, e.g. those of rice"),
        (
            "We propose the Tide Index (TI) score. The TI score is a measure of salt.",
            "Tide Index (TI) score: A measure of salt",
        ),
        ("We present Slow Descent (SD), which finds the valley floor.", "Slow Descent (SD): Finds the valley floor"),
        (r"We present the first benchmark for \textsc{Gnn} pruning.", "The first benchmark for GNN pruning"),
        ("潮汐改变河口。我们建立了模型。", "潮汐改变河口"),
    ];
    for (text, title) in cases {
        assert_eq!(read("a.json", json!([{"title": " ", "abstract": text}]).to_string()).titles(), [title]);
    }
}

#[test]
fn a_readme_that_says_how_to_cite_it_is_no_bibliography() {
    let entries = ["Tides of the northern flats", "Counting herons from kites", "Forecasting fog in valleys"];
    let list =
        String::from_iter(entries.map(|title| format!("- [{title}](https://example.org/a.pdf)\n  Ann Lee, Bo Chen\n")));
    let readme =
        format!("# Coast papers\n\n{list}\n## Citation\n\n```\n@misc{{coast,\n  title={{A survey}}\n}}\n```\n");
    assert_eq!(read("README.md", readme).titles(), entries);
}

#[test]
fn short_abstracts_lend_no_first_sentence_to_a_title() {
    let list = read("a.txt", "Tides shape every estuary. We measure them.\n\nSoft chairs halve the echo. Guests stay.");
    let abstracts = Vec::from_iter(list.papers.iter().map(|paper| paper.abstract_text.as_str()));
    assert_eq!(abstracts, ["Tides shape every estuary. We measure them.", "Soft chairs halve the echo. Guests stay."]);
}

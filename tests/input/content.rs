//! Structured files whose shapes and names are in no list.

use crate::support::{assert_says, read, read_with, refusal, try_read};
use papersift::Paper;
use serde_json::{Value, json};

const TITLES: [&str; 3] = ["Counting herons from a kite", "Fair queues at the canal locks", "Why the old bells crack"];
const AUTHORS: [&str; 3] = ["Anouk Fernhallow, Bram Teaselwick", "Ida Mossgather, Per Dunderby", "Noor Winkleby"];
const VENUES: [&str; 3] = ["Journal of Marshes", "Proceedings of the Lock Society", "Foundry Letters"];

/// The three papers, each as `shape` writes its title, authors, venue, date and link.
fn each<T>(shape: impl Fn([&str; 5]) -> T) -> Vec<T> {
    let paper = |at: usize| {
        shape([TITLES[at], AUTHORS[at], VENUES[at], &format!("202{at}-05-17"), &format!("https://example.org/{at}")])
    };
    (0..3).map(paper).collect()
}

#[track_caller]
fn assert_are_the_three(papers: &[Paper], source: &str) {
    let seen = |paper: &Paper| {
        json!([paper.title, paper.authors.join(", "), paper.fields.get("venue"), paper.fields.get("year"), paper.url])
    };
    let expected = each(|[title, authors, venue, date, link]| {
        json!([title, authors, venue, date[..4].parse::<u32>().unwrap(), link])
    });
    assert_eq!(papers.iter().map(seen).collect::<Vec<_>>(), expected, "{source}");
}

#[test]
fn the_parts_of_a_paper_are_found_by_their_values_under_any_names() {
    let flat = each(|[t, a, v, d, l]| json!({"nani": a, "wapi": v, "kichwa": t, "lini": d, "kiungo": l}));
    let rows = each(|[t, a, v, d, l]| format!("\"{a}\",{v},{t},{d},{l}\n")).concat();
    let elements = each(|[t, a, v, d, l]| {
        format!("<kazi><nani>{a}</nani><wapi>{v}</wapi><kichwa>{t}</kichwa><lini>{d}</lini><kiungo>{l}</kiungo></kazi>")
    });
    let files = [
        ("a.json", json!(flat).to_string()),
        ("a.yml", json!({"orodha": {"kazi": flat}}).to_string()),
        ("a.json", json!([{"kikao": "Kikao cha kwanza cha asubuhi", "kazi": flat}]).to_string()),
        ("a.csv", format!("nani,wapi,kichwa,lini,kiungo\n{rows}")),
        ("a.csv", rows),
        ("a.xml", format!("<orodha>{}</orodha>", elements.concat())),
    ];
    for (name, text) in files {
        assert_are_the_three(&read(name, &text).papers, &text);
    }
}

#[test]
fn the_parts_of_a_paper_are_found_at_any_depth() {
    let people = |list: &str| list.split(", ").map(|name| json!({"person": {"name": name}})).collect::<Value>();
    let shapes = [
        each(|[t, a, v, d, l]| json!({"bib": {"title": t, "author": a, "venue": v, "pub_year": d}, "pub_url": l})),
        each(
            |[t, a, v, d, l]| json!({"title": t, "more": {"authors": people(a), "journal": v, "date": d}, "links": {"code": "https://example.org/code", "paper": l}}),
        ),
        each(
            |[t, a, v, d, l]| json!({"title": t, "team": a, "outlet": {"name": v}, "when": d, "buttons": [{"label": "Slides", "url": "https://example.org/s"}, {"label": "Read", "url": l}]}),
        ),
    ];
    for shape in shapes.map(|shape| json!(shape).to_string()) {
        assert_are_the_three(&read("a.json", &shape).papers, &shape);
    }
}

#[test]
fn topics_and_places_are_not_taken_for_people() {
    let table = "title,a,b\nDeep learning of river models,\"Deep Learning, River Models\",\"Lyon, France\"\n\
        Graph theory for canal locks,\"Graph Theory, Canal Locks\",\"Ghent, Belgium\"\nBells,\"Deep Models\",\"Turku, Finland\"";
    assert!(read("a.csv", table).papers.iter().all(|paper| paper.authors.is_empty()));
}

#[test]
fn what_is_found_by_its_values_changes_no_id_and_obeys_the_settings() {
    let list =
        json!(each(|[t, a, _, d, l]| json!({"title": t, "team": a, "when": d, "more": {"paper": l}}))).to_string();
    let bare = read("a.json", json!(each(|[t, ..]| json!({"title": t}))).to_string());
    assert_eq!(read("a.json", &list).ids(), bare.ids());
    assert_says(&read("a.json", &list).report, &["more.paper → url", "team → authors", "when → year"]);
    assert_eq!(read_with("a.json", &list, "input.drop = ['team', 'when', 'more']").papers, bare.papers);
    let paper = read_with("a.json", &list, "input.columns = { authors = '', year = '', url = '' }").papers.remove(0);
    assert!(paper.authors.is_empty() && paper.url.is_none() && !paper.fields.contains_key("year"));
}

#[test]
fn references_by_id_give_names_and_nothing_else() {
    let talks = json!([{"title": "Tides", "speakerIds": [2, 1], "roomId": 1}]);
    let people =
        json!([{"id": 1, "name": "Ann Lee", "bio": "secret"}, {"id": 2, "firstName": "Bo", "lastName": "Chen"}]);
    let list =
        read("a.json", json!({"talks": talks, "people": people, "rooms": [{"id": 1, "name": "Loft"}]}).to_string());
    assert_eq!((list.papers.len(), &list.fields()["room"]), (1, &json!("Loft")));
    assert_eq!(list.papers[0].authors, ["Bo Chen", "Ann Lee"]);
    assert!(!format!("{:?}", list.papers).contains("secret"));
}

#[test]
fn a_group_gives_its_year_and_its_rejection_to_its_papers() {
    let groups = "- year: 2020\n  liste: [{title: Tides}]\n- name: Rejected\n  liste: [{title: Secret}]";
    let list = read("a.yml", groups);
    assert_eq!((list.titles(), list.fields()), (vec!["Tides"], json!({"year": 2020})));
}

#[test]
fn a_list_of_rejected_papers_holds_for_a_list_of_all() {
    let lists = json!({"submissions": [{"title": "Tides"}, {"title": "Secret"}], "rejected": [{"title": "Secret"}]});
    assert_eq!(read("a.json", lists.to_string()).titles(), ["Tides"]);
}

#[test]
fn papers_by_their_ids_are_found_inside_a_list() {
    let paper = |title| json!({"title": title, "author": "Ann Lee"});
    assert_eq!(read("a.json", json!([{"t": paper("Tides"), "b": paper("Bees")}]).to_string()).ids(), ["t", "b"]);
}

#[test]
fn a_title_in_one_language_stands_in_for_another() {
    assert_eq!(read("a.csv", "Titel (de),Titel (en)\nGezeiten,Tides\n,Bees").titles(), ["Gezeiten", "Bees"]);
}

#[test]
fn header_row_0_says_that_the_first_row_is_a_paper() {
    let settings = "[input]\nheader_row = 0\ncolumns.title = 'column 1'";
    assert_eq!(read_with("a.csv", "Title,Year\nBees,Spring", settings).titles(), ["Title", "Bees"]);
}

#[test]
fn papers_that_share_a_citation_key_get_a_warning_and_other_ids() {
    let list = read("a.bib", "@misc{k, title={Tides}}\n@misc{k, title={Bees}}\n@misc{m, title={Mud}}");
    assert!(list.ids()[2] == "m" && !list.ids().contains(&"k") && list.ids()[0] != list.ids()[1]);
    assert_eq!(read("a.csv", "id,title\nLee2020,Tides\nLee2020,Bees").titles(), ["Tides", "Bees"]);
    assert_says(&list.report, &["warning", "\"Tides\" (a.bib, line 1)", "\"Bees\" (a.bib, line 2)", "key \"k\""]);
}

#[test]
fn digits_that_name_something_in_yaml_keep_their_zeros() {
    let list = read(
        "a.yml",
        "- {id: 1.1, title: Ébb, rating: 4.50}\n- id: 1.10\n  title: B\n  arxiv: 2401.01230\n  abstract: |\n    id: 1.10",
    );
    assert_eq!((list.ids(), &list.fields()["rating"]), (vec!["1.1", "1.10"], &json!(4.5)));
    assert_eq!(list.papers[1].url.as_deref(), Some("https://arxiv.org/abs/2401.01230"));
    assert_eq!(list.papers[1].abstract_text, "id: 1.10");
}

#[test]
fn the_entities_of_an_xml_file_are_expanded_within_a_limit_and_never_fetched() {
    let document = |entities: &str, title: &str| {
        format!("<!DOCTYPE papers [{entities}]><papers><paper><title>{title}</title></paper></papers>")
    };
    let entities = r#"<!ENTITY sea "North Sea"><!ENTITY t 'Tides of the &sea;'><!ENTITY far SYSTEM "other.txt">"#;
    assert_eq!(read("a.xml", document(entities, "&t; &far;")).titles(), ["Tides of the North Sea &far;"]);
    let doubling: String = (0..40).map(|n| format!("<!ENTITY e{} \"&e{n};&e{n};\">", n + 1)).collect();
    assert_says(&refusal("a.xml", document(&doubling, "&e40;")), &["entities expand beyond the limit"]);
}

#[test]
fn a_list_in_the_front_matter_of_a_page_is_read() {
    let page = "---\ntitle: Papers\nitems:\n- {title: Tides, journal: Coast}\n- {title: Bees, journal: Hive}\n---\n";
    assert_eq!(read("papers.md", page).titles(), ["Tides", "Bees"]);
}

#[test]
fn a_page_gives_the_link_to_its_paper_under_any_name_that_says_so() {
    let page = "---\ntitle: Tides\nauthors: Ann Lee\nreview_link: https://example.org/secret\nabs_links: https://example.org/t\n---\n";
    let paper = read("tides.md", page).papers.remove(0);
    assert_eq!(paper.url.as_deref(), Some("https://example.org/t"));
    assert!(!format!("{paper:?}").contains("secret"));
}

#[test]
fn a_page_with_broken_front_matter_costs_its_folder_no_other() {
    let files: [(&str, &[u8]); 2] =
        [("in/a.html", b"---\ntitle: Tides\nvenue: Coast\n---\n"), ("in/b.md", b"---\ntitle: B: C\n---\n")];
    let list = try_read(&files, "").unwrap();
    assert_eq!(list.titles(), ["Tides"]);
    assert_says(&list.report, &["warning", "in/b.md", "invalid YAML"]);
}

#[test]
fn a_venue_may_be_an_object_with_a_name() {
    for venue in [json!({"journal": {"name": VENUES[0], "volume": "3"}}), json!({"fulljournalname": VENUES[0]})] {
        let mut paper = venue;
        paper["title"] = TITLES[0].into();
        assert_eq!(read("a.json", json!([paper]).to_string()).fields()["venue"], VENUES[0]);
    }
}

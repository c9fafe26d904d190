//! Made-up lists in the styles of real ones, and citations in fields.

use crate::support::{Read, assert_says, read, read_with};
use serde_json::json;

const TITLES: [&str; 3] = [
    "Counting Otters with Cheap Microphones",
    "FogFerry: A Slow Timetable for Foggy Estuaries",
    "Why Do Hedges Hum in Late Autumn?",
];
const PEOPLE: [[&str; 2]; 3] = [
    ["Mirela Oakhanger", "Tobias Wrenfield"],
    ["Sunniva van der Pell", "Kwame Thistledon"],
    ["Dario Fenwhistle", "Wei Zhang"],
];

/// Three entries, in which capitals in braces stand for the title, two people, the year, the address and the number.
fn list(entry: &str) -> String {
    let fill = |at: usize| {
        let entry = entry.replace("{T}", TITLES[at]).replace("{A}", PEOPLE[at][0]).replace("{B}", PEOPLE[at][1]);
        let entry = entry.replace("{Y}", &(2020 + at).to_string()).replace("{U}", "https://example.org/{N}");
        entry.replace("{N}", &(at + 1).to_string()).replace("?.", "?")
    };
    (0..3).map(fill).collect()
}

/// The list has the three papers, with all that `entry` gives them, and no warning.
#[track_caller]
fn assert_is_whole(found: &Read, entry: &str) {
    assert_eq!(found.titles(), TITLES, "{entry}");
    assert!(!found.report.contains("warning"), "{entry}: {}", found.report);
    for (at, paper) in found.papers.iter().enumerate() {
        assert_eq!(paper.authors, if entry.contains("{A}") { &PEOPLE[at][..] } else { &[] }, "{entry}");
        assert_eq!(paper.fields.get("year"), entry.contains("{Y}").then_some(&json!(2020 + at)), "{entry}");
        assert_eq!(paper.url, entry.contains("{U}").then(|| format!("https://example.org/{}", at + 1)), "{entry}");
    }
}

#[test]
fn each_style_of_entry_gives_the_title_the_authors_the_year_and_the_link() {
    for entry in [
        "{N}\t{A} and {B}. {T}\n",
        "{T}\n{A} (Coast University), {B} (Hill Institute of Technology)\n\n",
        "- **{T}**\n_{A} (K2X Digital)_; \n_{B} (K2X Digital)_; \n\n",
        "{T}\n{A}, Coast University; {B}, Hill College\n\n",
        "[{N}] {A} and {B}, \"{T},\" in Proc. of the 4th Conference on Wet Places, pp. 1-9, {Y}.\n",
        "{A}, {B} ({Y}). {T}. Journal of Damp Places, 12(3), 54-63. {U}\n\n",
        "{A}, {B}: {T}. J. Damp Pl. 12, 54 ({Y})\n",
        "**{T}**\n\n- Homepage: https://example.org/home{N}\n- Paper: {U}\n- Code: https://github.com/a/{N}\n\n",
        "- **{T} (ICWM {Y})**\n  - {A}, {B}\n  - [[Paper]]({U})\n\n",
        "{N}. **{T}**\n\n    *{A}, {B}.* [[abs]({U})], {Y}.6\n\n",
        "- <a name=\"x\"></a> {T} (**ICWM{Y}**)[[paper]({U})][[code](https://github.com/a/{N})]\n",
        "- {T} [[ICWM{Y}]]({U})\n",
        "* [{T}]({U}) by {A} and {B}, ICWM {Y}\n",
        "<li><a href=\"{U}\">{T}</a>,<br>{A}, <b>{B}</b><br><i>Wet Places</i>, Nov {Y}</li>",
        "<tr>\n\n<td>{T}</td>\n\n<td><em>{A} and {B}</em></td>\n\n</tr>\n",
        "{T}\n\n{A} and {B}\n\n",
        "### {T}\n{A}, {B}  \n*Estuary Letters*, {Y}  \n[![PDF](https://example.org/badge.svg)]({U})\n\n",
        "## **{T}**\n* {A}, and {B} ([arXiv]({U}))\n* Oral Presentation at *ICWM {Y}*\n* Poster Presentation at *WET 2019*\n\n",
        "## {Y}\n\n- {A}, {B}. **{T}**. Estuary Letters.\n\n",
        "### {T}\n\n{A}, {B}. \"{T}.\" Estuary Letters 12.3 ({Y}): 54-63.\n\n",
        "> **{T}**\n>\n> > {A}, {B}\n> > ICWM {Y}\n\n",
        "- **{T}**\n  {A}, {B}\n  | [paper]({U})\n  | [code](https://github.com/a/{N})\n",
        "<div>\n  <a href=\"{U}\">\n    {T}\n  </a>\n</div>\n<div>{A}, {B}</div>\n<div>Estuary Letters, {Y}</div>\n\n",
        "### {T}\n__{A} and {B}, Lowmarsh, Finland__\n\nWe count them at night. The counts agree with those of others.\n\n",
    ] {
        assert_is_whole(&read("list.md", format!("# Wet places\n\n{}", list(entry))), entry);
    }
}

#[test]
fn a_line_end_inside_a_title_does_not_cut_it() {
    for entry in
        ["- [{T}]({U}), {A}, {B}, ICWM {Y}\n", "- {A}, {B}. \"**{T}**.\" ICWM {Y}.\n", "- {T} [[paper]({U})]\n"]
    {
        let text = list(entry).replace("Slow Timetable", "Slow\nTimetable");
        let more: String = (4..9)
            .map(|n| {
                list(entry).replace("ter", &format!("ter {n}")).lines().next().unwrap().replace("/1", &format!("/{n}"))
                    + "\n"
            })
            .collect();
        let found = read("list.md", format!("# Wet places\n\n{text}{more}"));
        assert_eq!((&found.titles()[..3], found.papers.len()), (&TITLES[..], 8), "{entry}");
    }
}

#[test]
fn a_venue_keeps_its_commas_and_the_year_inside_it() {
    let venue = "Proceedings of the 2023 Conference on Mud, Reeds, and Standing Water";
    let found = read("list.md", list(&format!("- {{A}}, & {{B}} ({{Y}}). {{T}}. In *{venue}* (pp. 51-66).\n")));
    assert_eq!(found.papers[0].fields["venue"], venue);
}

#[test]
fn a_heading_that_names_a_meeting_gives_the_venue_at_any_depth() {
    let found = read("list.md", format!("# Wet\n\n## ICWM 2024\n\n### Mud\n\n{}", list("- [{T}]({U}), {A}, {B}\n")));
    assert_eq!(["venue", "year"].map(|name| &found.papers[2].fields[name]), [&json!("ICWM 2024"), &json!(2024)]);
}

#[test]
fn an_award_set_in_below_a_citation_is_no_paper() {
    let entries = |n| list(&format!("1. {{A}}, & {{B}} ({{Y}}). Part {n}: {{T}}. Estuary Letters, 3, 1-9.\n"));
    let award = "    - **Travel Award from the Coastal Research Fund**\n";
    assert_eq!(read("list.md", (1..5).map(|n| entries(n) + award).collect::<String>()).papers.len(), 12);
}

#[test]
fn a_table_in_html_whose_cells_all_start_alike_raises_no_doubt() {
    let entry = "<tr>\n  <td>{A}, {B} and Ann Lee</td>\n  <td>{T}</td>\n</tr>\n";
    let found = read("list.md", format!("# Accepted papers\n\n<table>\n{}</table>\n", list(entry)));
    assert_eq!(found.titles(), TITLES);
    assert!(!found.report.contains("warning"), "{}", found.report);
}

#[test]
fn contents_news_and_tools_are_no_papers_and_the_report_names_their_lines() {
    let entry = "- [{T}]({U}), {A}, {B}, ICWM {Y}\n";
    let text = format!(
        "# Awesome Wetlands\n\nA curated list of papers on wetlands. Pull requests are welcome.\n\n## News\n\n\
         - [2024/05/01] We added twelve papers on otters.\n\n## Contents\n\n- [Papers](#papers)\n- [Tools](#tools)\n\n\
         ## Papers\n\n{}\n## Tools\n\n- [BogKit](https://example.org/kit) - A library for bogs.\n",
        list(entry)
    );
    let found = read("list.md", text);
    assert_is_whole(&found, entry);
    assert_says(&found.report, &["line 3, line 7, line 22"]);
}

#[test]
fn a_comment_of_any_kind_is_not_published_and_does_not_part_an_entry() {
    for comment in [
        "<!-- secret -->",
        "[//]: # (Secret Results on Wet Sand, Ann Lee, ICWM 2024)",
        "[//]: # \"secret\"",
        "[//]: <> (secret, which goes\non in secret)",
        "[comment]: # (secret)",
        "{% comment %}\n- secret\n{% endcomment %}",
    ] {
        let text = format!("Tides\n{comment}\nTides shape every estuary. We measure them for a year.\n\n{comment}\n");
        let papers = read("list.md", text).papers;
        assert_eq!(
            json!(papers),
            json!(read("a.md", "Tides\nTides shape every estuary. We measure them for a year.").papers)
        );
    }
}

#[test]
fn entries_below_a_heading_called_rejected_are_left_out_at_any_depth() {
    let secret = "- Ann Lee and Bo Chen. Secret Results on Wet Sand\n";
    for heading in ["## Rejected\n\n### Posters", "Rejected papers:", "**Withdrawn**"] {
        let text = format!("# Coast\n\n## Morning\n\n{}\n{heading}\n\n{secret}", list("- {A} and {B}. {T}\n"));
        assert_eq!(read("list.md", text).titles(), TITLES, "{heading}");
    }
}

#[test]
fn pubmeds_text_gives_its_papers_without_the_authors_addresses() {
    let entry = "{N}. J Damp Places. {Y} Jun;12(3):54-63. doi: 10.5555/wet.{N}.\n\n{T}.\n\nOakhanger M(1), Zhang W(2).\n\n\
        Author information:\n(1)Department of Field Work, Secret University, Leeds, UK. Electronic address: \nann@example.org.\n\
        (2)Secret Institute.\n\nBACKGROUND: We hang microphones along a river and count the otters that pass at \n\
        night. The counts agree with those of patient volunteers over two winters.\n\n© {Y} The Authors.\n\n\
        DOI: 10.5555/wet.{N}\nPMID: 9000000{N} [Indexed for MEDLINE]\n\n\n";
    let found = read("abstracts.txt", list(entry));
    assert_eq!(found.titles(), TITLES);
    let first = &found.papers[0];
    assert_eq!(
        (first.id.as_str(), &first.authors[..]),
        ("10.5555/wet.1", &["Oakhanger M", "Zhang W"].map(String::from)[..])
    );
    assert_eq!((&first.fields["venue"], &first.fields["year"]), (&json!("J Damp Places"), &json!(2020)));
    assert!(first.abstract_text.starts_with("BACKGROUND") && first.abstract_text.ends_with("two winters."));
    assert!(!json!(found.papers).to_string().contains("Secret"));
}

#[test]
fn a_markdown_row_may_have_a_cell_too_few_or_too_many() {
    let rows = list("| [**{T}**]({U}) | {Y} | - |\n").replacen(" - |", "", 1).replacen(" - |", " - | - |", 1);
    assert_is_whole(&read("list.md", format!("| Title | Year | Code |\n|--|--|--|\n{rows}")), "{U} {Y}");
}

#[test]
fn a_citation_in_a_field_fills_the_gaps_of_its_record_and_leaves_its_id() {
    let citation =
        "Oakhanger, M., Zhang, W. (2021). &quot;Counting Otters.&quot; <i>Estuary Letters</i>. 1(2). doi:10.5555/a";
    let with = |record: serde_json::Value| read("a.json", json!([record]).to_string()).papers.remove(0);
    let paper = with(json!({"title": "Counting Otters", "year": 2020, "citation": citation}));
    assert_eq!(paper.authors, ["M. Oakhanger", "W. Zhang"]);
    assert_eq!(
        ["year", "venue", "doi"].map(|name| &paper.fields[name]),
        [&json!(2020), &json!("Estuary Letters"), &json!("10.5555/a")]
    );
    assert_eq!(paper.id, with(json!({"title": "Counting Otters"})).id);
    assert_eq!(with(json!({"citation": citation})).title, "Counting Otters");
    assert_eq!(with(json!({"title": citation})).title, "Counting Otters");
    let linked =
        with(json!({"title": "Tides", "link": {"url": "https://example.org", "display": "Estuary Letters (2022)"}}));
    assert_eq!((&linked.fields["venue"], &linked.fields["year"]), (&json!("Estuary Letters"), &json!(2022)));
    let dropped =
        read_with("a.json", json!([{"title": "Tides", "citation": citation}]).to_string(), "input.drop = ['citation']");
    assert!(dropped.papers[0].authors.is_empty());
}

#[test]
fn affiliations_after_commas_are_not_taken_for_authors() {
    let table = list("{T},\"{A}, Coast University; {B}, Hill College\"\n");
    assert_is_whole(&read("a.csv", format!("title,authors\n{table}")), "{A}");
}

#[test]
fn a_title_cell_may_hold_a_badge_and_the_authors_and_the_link_may_be_in_any_cell() {
    let badge = "[![Star](https://example.org/star.svg)](https://github.com/a/{N})";
    let entry = format!("| {badge}<br>[{{T}}]({{U}}) <br> {{A}}, {{B}} | ICWM {{Y}} |\n");
    assert_is_whole(&read("list.md", format!("| Title & Authors | Venue |\n|--|--|\n{}", list(&entry))), &entry);
    let entry = "25-02-19 | [Net]({U}) | ICWM {Y} | {T}\n";
    assert_is_whole(&read("list.md", format!("Date|Method|Conference|Title\n-|-|-|-\n{}", list(entry))), entry);
}

#[test]
fn a_link_may_name_its_address_by_a_key() {
    let text = list("* [{T}][{N}], {A}, {B}, *Estuary Letters* ({Y})\n") + "\n" + &list("[{N}]: {U}\n");
    assert_is_whole(&read("list.md", text), "{A} {Y} {U}");
}

#[test]
fn a_system_that_is_called_like_a_label_is_still_a_title() {
    let entry = "- **{T} (ICWM {Y})**\n  - {A}, {B}\n\n";
    let text = list(entry) + &list(entry).replace("FogFerry", "DATE").replace("Ot", "Pot").replace("Hed", "Led");
    assert_eq!(read("list.md", text).titles()[4], "DATE: A Slow Timetable for Foggy Estuaries");
}

#[test]
fn the_credits_above_a_list_of_linked_titles_are_no_papers() {
    let papers: String = (0..12).map(|n| list(&format!("- [{{T}} Part {n}]({{U}}/{n})\n"))).collect();
    let credits = "Kept by:\n* [Ann Lee](https://example.org/ann); and\n* [Bo Chen](https://example.org/bo)";
    assert_eq!(read("list.md", format!("# Wet places\n\n{credits}\n\n## Papers\n\n{papers}")).papers.len(), 36);
}

#[test]
fn names_that_no_paper_gets_are_a_warning_with_examples_and_the_setting() {
    let text =
        list("{N}. {A}, {B}, Li Wang, John Doe. \"{T}\". Estuary Letters, {Y}. (Wei Chen, Maria Rossi, John Smith)\n");
    assert_says(&read("list.txt", text).report, &["warning", "unlike the rest", "line 1 (\"Mirela", "pattern ="]);
}

#[test]
fn numbered_notes_below_a_linked_heading_are_no_papers() {
    let entry = "#### [{T}]({U})\n\nICWM {Y}\n\n1. uses cheap microphones to count animals\n2. discusses the cost of a second season\n\n";
    assert_is_whole(&read("list.md", format!("# Wet places\n\n### Field work\n\n{}", list(entry))), entry);
}

#[test]
fn a_heading_as_long_as_a_title_is_a_section_in_a_list_of_links() {
    let section = |n| format!("## Learning to count animals with microphones {n}\n\nThese works listen at night.\n\n");
    let items =
        |n| list(&format!("- [ICWM'{{Y}}] [{{T}} Part {n}]({{U}}/{n})\n")).repeat(2).replacen("Part", "Vol.", 3);
    let text: String = (0..2).map(|n| section(n) + &items(n) + "\n").collect();
    let found = read("list.md", format!("# Wet places\n\n{text}"));
    assert!(
        found.papers.iter().all(|paper| paper.url.is_some() && paper.fields.contains_key("section")),
        "{}",
        found.report
    );
}

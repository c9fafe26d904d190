//! Rows fail closed.

use crate::support::{assert_says, read, read_with, try_read};

/// A sheet whose rows are "Paper 0", "Paper 1" and so on, with these values in one column.
fn sheet(column: &str, values: &[&str]) -> String {
    let rows = values.iter().enumerate().map(|(number, value)| format!("Paper {number},\"{value}\"\n"));
    format!("Title,\"{column}\"\n{}", String::from_iter(rows))
}

fn published(column: &str, values: &[&str]) -> Vec<String> {
    let papers = try_read(&[("a.csv", sheet(column, values).as_bytes())], "").map(|read| read.papers);
    let value = |title: &str| values[title["Paper ".len()..].parse::<usize>().unwrap()].to_owned();
    papers.unwrap_or_default().iter().map(|paper| value(&paper.title)).collect()
}

#[test]
fn only_a_whole_yes_goes_out_in_any_language() {
    for (column, yes, others) in [
        ("Decision", "Accept (Oral)", &["Unable to accept", "Weak accept", "Accept?", "Accept if room", ""][..]),
        ("Status", "Accepted", &["Under review", "Accepted for review", "Not accepted", "Waitlist"]),
        ("Accept (Y/N)", "Y", &["N", "?", ""]),
        ("Decisión", "Aceptado", &["No aceptado", "Aceptado con reservas"]),
        ("Annahmestatus", "angenommen", &["nicht angenommen", "vertagt"]),
        ("Karar", "Kabul", &["Kabul edilmedi", "Red"]),
        ("录用结果", "录用（口头报告）", &["不予录用", "修改后录用", "待定"]),
        ("採否", "○", &["×", "x", "△"]),
        ("심사결과", "채택", &["불채택", "수정후 재심"]),
        ("Beurteilung 2026", "Accepted", &["Rejected", "second look"]),
        ("Fallo del jurado", "Aceptada", &["Descartada"]),
        ("Xarakter", "Bra", &["Inte bra"]),
        ("Going in the programme?", "Yes", &["No", "Maybe"]),
        ("Publicar no site", "Sim", &["Não"]),
        ("Zgoda na publikację", "Tak", &["Nie"]),
        ("Level", "public", &["confidential", "staff"]),
        ("Selected", "Yes", &["No", ""]),
        ("Consent to publish abstract", "Yes, I agree", &["No, thanks", "Yes, but only the title", ""]),
        ("Dürfen wir Ihren Beitrag online stellen?", "Ja", &["Nein"]),
        ("Do not publish", "", &["x", "please"]),
        ("Confidential", "No", &["Yes", "until May"]),
        ("Notes", "needs a projector", &["DO NOT PUBLISH", "withdrawn"]),
    ] {
        assert_eq!(published(column, &[&[yes], others].concat()), [yes], "{column}");
    }
    assert_eq!(published("I would not mind publishing", &["Yes", "No"]), [""; 0]);
}

#[test]
fn no_row_with_an_unknown_decision_is_ever_published() {
    let mut random = fastrand::Rng::with_seed(23);
    let columns =
        ["Decision", "Status", "Accepted?", "Entscheidung", "录用结果", "Consent to publish", "Final outcome"];
    let yes = ["Accept", "Oral", "Poster", "yes", "angenommen", "录用"];
    let alphabets: [Vec<char>; 3] = [('g'..='z').collect(), ('а'..='я').collect(), ('丂'..='丏').collect()];
    for _ in 0..150 {
        let alphabet = random.choice(&alphabets).unwrap();
        let word: String = (0..random.usize(6..10)).map(|_| *random.choice(alphabet).unwrap()).collect();
        let (column, yes) = (random.choice(columns).unwrap(), random.choice(yes).unwrap());
        let unknown = [word.clone(), format!("{yes} {word}"), format!("{word}{yes}"), format!("{yes} ({word})")];
        let mut values: Vec<_> = unknown.iter().map(String::as_str).chain([yes]).collect();
        random.shuffle(&mut values);
        assert_eq!(published(column, &values), [yes], "{column}: {values:?}");
    }
}

#[test]
fn what_is_not_understood_is_told_with_its_counts_and_the_setting() {
    let content = sheet("Decision", &["Accept", "B", "B", "Tier 2"]);
    assert_says(
        &read("a.csv", &content).report,
        &["warning:", "3 papers", "\"B\" (2), \"Tier 2\" (1)", "[input.rows]"],
    );
    let chosen = read_with("a.csv", &content, "input.rows.Decision = ['Accept', 'B']");
    assert_eq!((chosen.papers.len(), chosen.report.contains("warning")), (3, false));
}

#[test]
fn a_yes_or_no_under_an_unknown_name_is_pointed_out() {
    let content = sheet("Good to go?", &["Yes", "No"]);
    assert_says(&read("a.csv", &content).report, &["warning:", "\"Good to go?\" holds yes and no", "[input.rows]"]);
    assert!(!read_with("a.csv", &content, "input.rows.'Good to go?' = '*'").report.contains("warning"));
    let decided = read("a.csv", "Title,Decision,Good to go?\nTides,Accept,yes\nEcho,Accept,no");
    assert_says(&decided.report, &["warning:", "\"Good to go?\" holds yes and no"]);
}

#[test]
fn a_folders_file_of_rejected_papers_that_cannot_be_read_is_never_passed_over_in_silence() {
    let with = |rejected: &str| {
        try_read(&[("in/papers.csv", b"Title\nTides\nEcho"), ("in/rejected.csv", rejected.as_bytes())], "")
    };
    assert_says(&with("ID,Title\n1,\"Echo").err().unwrap(), &["in/rejected.csv, line 2"]);
    assert_says(&with("A,B\n1,2").unwrap().report, &["warning: NO PAPER IS HELD BACK for in/rejected.csv"]);
}

#[test]
fn a_public_list_loses_nothing() {
    for (column, values) in [
        ("Decision", &["Demo", "Lightning talk", "Best Paper", "Fenland Society Award", "Accept (non-archival)"][..]),
        ("Status", &["published", "under review", "in preparation", "R&R"]),
        ("Type", &["Oral", "Poster", "Fireside chat"]),
        ("Publication type", &["J", "C"]),
        ("State", &["Ohio", "Utah"]),
        ("Award", &["Best paper", "No award", ""]),
        ("Sector", &["Public", "Private"]),
        ("Code public?", &["Yes", "No"]),
        ("Consent to recording", &["Yes", "No"]),
        ("Published", &["2020-01-02", ""]),
        ("Hidden layers", &["2", "3"]),
    ] {
        assert_eq!(published(column, values), values, "{column}");
    }
    let lab = "- {title: A, year: 2024, status: accepted, selected: true}\n\
        - {title: B, year: 2025, status: under review, selected: false}\n- {title: C, year: 2025, status: on arXiv}";
    assert_eq!(read("a.yml", "- {title: A, decision: Oral}\n- {title: B}").titles(), ["A", "B"]);
    assert_eq!(read("a.yml", lab).titles(), ["A", "B", "C"]);
    assert_eq!(read("a.csv", "title,venue,decision\nA,Coast 2026,Coast 2026 Poster").titles(), ["A"]);
}

#[test]
fn a_no_in_any_file_holds_in_all() {
    let papers: &[u8] = b"No,Title,Abstract\n1,Tides,Water moves.\n2,Echo,Rooms ring.\n";
    for (name, content) in [
        ("decisions.csv", "Title,Decision\nTides,Accept\nECHO!,Reject"),
        ("decisions.csv", "Title,Decision\nTides,Accept\nEcho,Tier 2"),
        ("decisions.csv", "No,Decision\n1,Accept\n2,Reject"),
        ("decisions.csv", "Nr,Decision\n1,Accept"),
        ("consent.csv", "Title,Consent\nTides,yes\nEcho,no"),
        ("coast-rejected.csv", "Title\nEcho"),
        ("more/abgelehnt/list.csv", "Title\nEcho"),
    ] {
        for folder in ["", "in/"] {
            let names = [format!("{folder}papers.csv"), format!("{folder}{name}")];
            let list = try_read(&[(&names[0], papers), (&names[1], content.as_bytes())], "").unwrap();
            assert_eq!(list.titles(), ["Tides"], "{content}");
            assert_says(&list.report, &[&format!("for what {} says", names[1])]);
        }
    }
}

#[test]
fn two_lists_that_number_their_papers_alike_do_not_decide_for_each_other() {
    let files: [(&str, &[u8]); 2] =
        [("a.csv", b"ID,Title,Decision\n1,Tides,Accept\n2,Echo,Reject"), ("b.csv", b"ID,Title\n2,Fog in valleys")];
    assert_eq!(try_read(&files, "").unwrap().titles(), ["Tides", "Fog in valleys"]);
}

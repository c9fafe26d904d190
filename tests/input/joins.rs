//! Tables with no titles, and `[input.files]`.

use crate::support::{assert_says, read_all, try_read};
use serde_json::json;

const PAPERS: (&str, &str) = ("papers.csv", "ID,Title\n1,Tides\n2,Echo\n3,Fog");

#[test]
fn a_table_is_joined_whatever_it_calls_the_key() {
    for key in ["ID", "paper_id", "Paper", "Submission #", "Nr.", "Sorszám"] {
        let list = read_all(&[("awards.csv", &format!("{key},Prize\n#03,Gold\n1,Silver")), PAPERS], "");
        assert_eq!(list.ids(), ["1", "2", "3"], "{key}");
        assert_eq!(
            (list.fields(), &list.papers[2].fields["Prize"]),
            (json!({"Prize": "Silver"}), &json!("Gold")),
            "{key}"
        );
        assert_says(&list.report, &[&format!("awards.csv: CSV, 2 rows joined by \"{key}\" to \"ID\" of papers.csv")]);
    }
}

#[test]
fn rows_that_join_nothing_are_reported_and_a_table_that_joins_nothing_is_refused() {
    let list = read_all(&[PAPERS, ("a.csv", "row,paper id,Room\n1,2,Loft\n2,9,Barn")], "");
    assert_eq!(list.papers[1].fields["Room"], "Loft");
    assert_says(&list.report, &["warning: a.csv: left out 1 row whose \"paper id\" joins nothing: line 3 (\"9\")"]);
    let files: [(&str, &[u8]); 2] = [(PAPERS.0, PAPERS.1.as_bytes()), ("a.csv", b"Room,Seats\nLoft,2\nBarn,3")];
    assert_says(&try_read(&files, "").err().unwrap(), &["a.csv", "To join it"]);
}

#[test]
fn tables_are_joined_through_each_other_in_any_order_though_all_number_their_rows_from_one() {
    let mut files = [
        PAPERS,
        ("slots.csv", "id,paper_id,session_id,board\n1,2,1,\n2,2,2,B7\n3,3,2,B8"),
        ("sessions.csv", "id,title,start,room_id\n1,Oral A,2026-04-23 10:00,2\n2,Posters,2026-04-23 15:00,1"),
        ("rooms.csv", "id,name\n1,Barn\n2,Loft"),
    ];
    let mut random = fastrand::Rng::with_seed(27);
    for _ in 0..6 {
        random.shuffle(&mut files);
        let list = read_all(&files, "");
        assert_eq!(list.titles(), ["Tides", "Echo", "Fog"], "{}", list.report);
        assert_eq!(list.fields(), json!({}));
        let slots = json!([{"start": "2026-04-23T10:00:00", "session": "Oral A", "room": "Loft"},
            {"start": "2026-04-23T15:00:00", "session": "Posters", "room": "Barn", "board": "B7"}]);
        assert_eq!(list.papers[1].fields["slots"], slots, "{}", list.report);
        assert_eq!(list.papers[1].fields["session"], json!(["Oral A", "Posters"]));
    }
}

#[test]
fn a_session_may_list_its_papers() {
    let list = read_all(&[PAPERS, ("sessions.csv", "Name,Papers,Start\nSea,1; 3,2026-04-23 10:00")], "");
    assert_eq!(list.papers[2].fields["slots"], json!([{"start": "2026-04-23T10:00:00", "session": "Sea"}]));
}

#[test]
fn the_policy_judges_the_columns_and_rows_of_a_joined_table() {
    let extra =
        "Paper ID,Room,Presenter email,Remark,Confidential\n1,Loft,secret@example.org,secret,no\n2,Secret,,,yes";
    let list = read_all(&[PAPERS, ("a.csv", extra), ("again.csv", "Title\nEcho")], "");
    assert_eq!((list.titles(), list.fields()), (vec!["Tides", "Fog"], json!({"Room": "Loft"})));
    let decisions = ("d.csv", "ID,Decision,Remark\n1,Oral,secret\n2,Poster,\n3,Poster,");
    assert_eq!(read_all(&[PAPERS, decisions], "").fields(), json!({"decision": "Oral"}));
    let orals = read_all(&[PAPERS, decisions], "input.rows.Decision = 'Oral'");
    assert_eq!((orals.titles(), orals.report.contains("warning")), (vec!["Tides"], false));
}

#[test]
fn a_folders_other_tables_give_only_what_is_known_to_be_public() {
    let files = [
        ("in/notes.csv", "paper,remark,room\n1,secret,Loft"),
        ("in/papers.csv", PAPERS.1),
        ("in/people.csv", "id,first name,last name\n1,Rex,Secret"),
        ("in/reviews.csv", "paper,date,time,room\n1,2026-01-02,10:00,secret"),
    ];
    let list = read_all(&files, "");
    assert_eq!((list.fields(), list.papers[0].authors.len()), (json!({"room": "Loft"}), 0));
}

#[test]
fn a_workbooks_sheets_are_joined() {
    let sheet = |name: &str, rows: &[&str]| {
        let row =
            |row: &&str| String::from_iter(row.split(',').map(|cell| format!("<Cell><Data>{cell}</Data></Cell>")));
        format!(
            "<Worksheet Name='{name}'><Table><Row>{}</Row></Table></Worksheet>",
            Vec::from_iter(rows.iter().map(row)).join("</Row><Row>")
        )
    };
    let sheets = [
        sheet("Papers", &["ID,Title", "1,Tides"]),
        sheet("Slots", &["ID,Room", "1,Loft"]),
        sheet("Costs", &["ID,Sum", "1,90"]),
    ];
    assert_eq!(
        read_all(&[("a.xml", &format!("<Workbook>{}</Workbook>", sheets.concat()))], "").fields(),
        json!({"Room": "Loft"})
    );
}

#[test]
fn several_years_make_one_site() {
    let files = [
        ("in/c2025.csv", "id,title\n1,Tides\n2,Fog"),
        ("in/c2026.csv", "id,title,Year\n1,Echo,1999"),
        ("in/rooms26.csv", "paper,room\n1,Loft"),
    ];
    let settings = "[input.files]\n'c*.csv'.set = {venue = 'Coast', year = 2025}\n'c2026.csv'.set.year = 2026\n\
        'rooms26.csv'.set.year = 2026\n'c2027.csv'.set.year = 2027";
    let list = read_all(&files, settings);
    assert_eq!(list.ids(), ["Coast-2025-1", "2", "Coast-2026-1"]);
    assert_eq!(list.fields(), json!({"venue": "Coast", "year": 2025}));
    assert_eq!(json!(list.papers[2].fields), json!({"venue": "Coast", "year": 2026, "room": "Loft"}));
    assert_says(&list.report, &["warning: [input.files] names \"c2027.csv\", which fits no file"]);
}

#[test]
fn a_value_that_is_set_overwrites_no_rejection() {
    let list = read_all(
        &[("a.csv", "title,decision\nTides,Accept\nEcho,Reject")],
        "input.files.'a.csv'.set.decision = 'Poster'",
    );
    assert_eq!((list.titles(), list.fields()), (vec!["Tides"], json!({"decision": "Poster"})));
}

#[test]
fn a_year_that_only_some_files_have_is_pointed_out() {
    let files = [("a.csv", "title,year\nTides,2025"), ("b.csv", "title\nEcho")];
    assert_says(
        &read_all(&files, "").report,
        &["warning: a.csv gives a year, but no paper has one in b.csv", "[input.files.\"b.csv\"]"],
    );
    for year in ["2026", "''"] {
        assert!(!read_all(&files, &format!("input.files.'b.csv'.set.year = {year}")).report.contains("warning"));
    }
}

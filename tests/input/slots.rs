//! When and where papers are presented.

use crate::support::{Read, assert_says, read, read_all, read_with};
use serde_json::{Value, json};

const RIO: &str = "programme.timezone = 'America/Sao_Paulo'";

/// One paper for each row of `cells`, which are parted by tabs.
fn programme(header: &str, rows: &[&str], settings: &str) -> Read {
    let rows = rows.iter().enumerate().map(|(number, row)| format!("Paper {number}\tLoft\t{row}\n"));
    read_with("a.tsv", format!("Title\tRoom\t{header}\n{}", String::from_iter(rows)), settings)
}

fn times(list: &Read) -> [Value; 2] {
    ["start", "end"].map(|name| list.fields()["slots"][0][name].clone())
}

#[test]
fn one_afternoon_is_read_however_it_is_written() {
    for (header, row) in [
        ("Start\tEnd", "2026-04-23 14:30\t2026-04-23 16:00"),
        ("starttime\tendtime", "2026-04-23T17:30:00Z\t2026-04-23T12:00:00-07:00"),
        ("start_dt\tend_dt", "2026-04-23 14:30:00-03:00\t2026-04-23 19:00:00.000+0000"),
        ("Date\tTime", "Thursday, April 23rd, 2026\t2:30 – 4 p.m."),
        ("Date\tTime", "4/23/26\t14:30-16:00"),
        ("Day\tFrom\tTo", "Thu 23-Apr-26\t2:30:00 PM\t4:00:00 PM"),
        ("Datum\tUhrzeit", "Do., 23.04.2026\t14.30–16.00 Uhr"),
        ("Jour\tDébut\tDurée", "jeudi 23 avril 2026\t14h30\t1h30"),
        ("Fecha\tHora\tDuración", "23 de abril de 2026\t1430\t90 min"),
        ("日期\t时间", "2026年4月23日\t下午2：30-下午4：00"),
        ("When\tYear", "Thu 23 Apr 14:30 - 16:00 BRT\t2026"),
        ("Start\tEnd", "46135.604167\t46135.666667"),
        ("Date\tStart time\tDuration", "46135\t0.604167\t01:30"),
        ("Date\tTime (UTC)", "2026/04/23\t17:30 to 19:00"),
        ("Date\tStart\tEnd\tTime zone", "20260423\t19:30\t21:00\tEurope/Rome"),
        ("Start (date)\tStart (time)\tEnd (date)\tEnd (time)", "2026-04-23\t14:30\t2026-04-23\t16:00"),
    ] {
        let list = programme(header, &[row], RIO);
        assert_eq!(times(&list), ["2026-04-23T14:30:00-03:00", "2026-04-23T16:00:00-03:00"], "{row}: {}", list.report);
        assert_eq!(list.fields()["day"], json!(["2026-04-23"]));
        assert!(!list.report.contains("warning"), "{}", list.report);
    }
}

#[test]
fn an_end_is_never_before_its_start() {
    for (time, end) in [
        ("11:30-1:00", json!("2026-04-23T13:00:00")),
        ("22:00-01:00", json!("2026-04-24T01:00:00")),
        ("15:00-14:00", json!(null)),
    ] {
        assert_eq!(times(&programme("Date\tTime", &[&format!("2026-04-23\t{time}")], ""))[1], end);
    }
}

#[test]
fn a_time_with_no_zone_stays_local_and_the_build_says_so() {
    let list = programme("Start", &["2026-04-23 10:30"], "");
    assert_eq!(list.fields()["slots"], json!([{"start": "2026-04-23T10:30:00", "room": "Loft"}]));
    assert_says(&list.report, &["stay local time", "[programme]"]);
    assert!(
        toml::from_str::<papersift::Config>("programme.timezone = 'Rio'")
            .unwrap_err()
            .to_string()
            .contains("no time zone")
    );
}

#[test]
fn offsets_follow_a_change_of_summer_time() {
    let list = programme(
        "Start",
        &["2026-10-24 10:00", "2026-10-25 10:00", "2026-10-25 02:30"],
        "programme.timezone = 'Europe/Rome'",
    );
    let starts = [0, 1].map(|at| list.papers[at].fields["slots"][0]["start"].clone());
    assert_eq!(starts, ["2026-10-24T10:00:00+02:00", "2026-10-25T10:00:00+01:00"]);
    assert_says(&list.report, &["warning: a.tsv: 1 row with a time that a change of the clocks", "(line 4)"]);
}

#[test]
fn the_order_of_day_and_month_is_never_a_blind_guess() {
    let start = |rows: &[&str], settings| times(&programme("Date", rows, settings))[0].clone();
    assert_eq!(start(&["04/05/2026", "04/23/2026"], ""), "2026-04-05");
    assert_eq!(start(&["04/05/2026", "05/05/2026"], ""), "2026-05-04");
    assert_eq!(start(&["Mon 04/05/2026"], ""), "2026-05-04");
    assert_eq!(start(&["04/05/2026"], "input.date_order = 'mdy'"), "2026-04-05");
    assert_eq!(start(&["04/05/2026"], ""), Value::Null);
}

#[test]
fn what_is_in_doubt_is_told_with_its_place_and_its_remedy() {
    for (row, says) in [
        ("04/05/2026\t10:00", "date_order"),
        ("23 April\t10:00", "no year"),
        ("Thursday\t10:00", "no date"),
        ("2026-02-30\t10:00", "cannot be read"),
        ("2026-04-23\t25:70", "cannot be read"),
        ("Monday 2026-04-23\t10:00", "weekday"),
        ("2026-04-23\t2:30", "afternoon"),
        ("2026-04-23\t10:00 IST", "time zone that is not known"),
    ] {
        assert_says(
            &programme("Date\tTime", &["2026-07-07\t9:00", row], "").report,
            &["warning: a.tsv: 1 row", "(line 3)", says],
        );
    }
}

#[test]
fn a_paper_keeps_both_its_talk_and_its_poster_in_any_layout() {
    let (oral, poster) = ("Oral A,2026-04-23 10:00,Loft,", "Posters,2026-04-24 15:00,Barn,1.10");
    let header = "Session,Start,Room,Board";
    let rows = |key: &str, cells: &str| format!("{key},{header}\n{cells},{poster}\n{cells},{oral}");
    let wide = format!(
        "Title,Oral session,Oral start,Oral room,x,Poster session,Poster start,Poster room,Poster number\nTides,{oral},{poster}"
    );
    let papers = ("a.csv", "ID,Title,Authors\n7,Tides,Ann Lee");
    let boardless = "ID,Session,Start,Room\n7,Oral A,2026-04-23 10:00,Loft\n7,Posters,2026-04-24 15:00,Barn";
    for files in [
        &[("a.csv", &*rows("ID,Title", "7,Tides"))][..],
        &[("a.csv", &rows("Title,Authors", "Tides,Ann Lee"))],
        &[("a.csv", &wide)],
        &[papers, ("b.csv", &rows("ID", "7"))],
        &[papers, ("b.csv", &rows("Title", "Tides"))],
        &[("a.csv", "ID,Title,Board\n7,Tides,1.10"), ("b.csv", boardless)],
    ] {
        let list = read_all(files, "");
        let slots = json!([{"start": "2026-04-23T10:00:00", "session": "Oral A", "room": "Loft"},
            {"start": "2026-04-24T15:00:00", "session": "Posters", "room": "Barn", "board": "1.10"}]);
        assert_eq!((list.titles(), &list.fields()["slots"]), (vec!["Tides"], &slots), "{}", list.report);
        assert_eq!(list.fields()["day"], json!(["2026-04-23", "2026-04-24"]));
        assert!(!list.report.contains("duplicate"));
    }
}

#[test]
fn services_give_their_slots() {
    let (start, end) = ("2026-04-23T10:30:00-03:00", "2026-04-23T11:00:00-03:00");
    let indico = |time| json!({"date": "2026-04-23", "time": time, "tz": "UTC"});
    for export in [
        json!([{"title": "Tides", "persons": [], "guid": "a", "date": start, "start": "10:30", "duration": "00:30", "room": "Loft"}]),
        json!([{"title": "Tides", "speakers": [], "submission_type": 1, "state": "confirmed", "slots": [
            {"id": 4, "start": start, "end": end, "room": {"name": {"en": "Loft"}}, "description": "secret"},
            {"start": end, "room": {"name": "Secret"}, "is_visible": false}]}]),
        json!([{"title": "Tides", "entryType": "Contribution", "startDate": indico("13:30:00"), "endDate": indico("14:00:00"), "room": "Loft", "location": "Coast"}]),
        json!([{"title": "Tides", "friendly_id": 1, "persons": [], "start_dt": start, "end_dt": end, "room_name": "Loft"}]),
        json!({"sessions": [{"title": "Tides", "isServiceSession": false, "startsAt": &start[..19], "endsAt": &end[..19], "roomId": 1}], "rooms": [{"id": 1, "name": "Loft"}]}),
        json!([{"name": "Tides", "eventtype": "Poster", "starttime": "2026-04-23T06:30:00-07:00", "endtime": end, "room_name": "Loft"}]),
        json!([{"title": "Tides", "abstract": "Water.", "slots": [{"start": start, "end": end, "room": "Loft"}]}]),
    ] {
        let list = read_with("a.json", export.to_string(), RIO);
        assert_eq!(
            list.fields()["slots"],
            json!([{"start": start, "end": end, "room": "Loft"}]),
            "{export}: {}",
            list.report
        );
    }
}

#[test]
fn other_dates_make_no_programme() {
    for table in [
        "Title,Date,Location\nTides,2026-04-23,Rome",
        "Title,Session\nTides,Morning",
        "Title,Date,Time\nTides,2026-01-23,10:37",
        "Title,Start,End\nTides,2024-01-01,2026-12-31",
        "Title,Date,From,To\nTides,2026-01-23,1031,1083",
        "Title,Submission date,Session\nTides,2026-01-23 10:30,Morning",
    ] {
        let list = read("a.csv", table);
        assert!(list.fields().get("slots").is_none() && !list.report.contains("warning"), "{}", list.report);
    }
}

#[test]
fn what_is_dropped_is_in_no_slot() {
    let slots = |name: &str| programme("Start", &["2026-04-23 10:30"], &format!("input.drop = ['{name}']"));
    assert_eq!(slots("room").fields()["slots"], json!([{"start": "2026-04-23T10:30:00"}]));
    let none = slots("slots");
    assert!(none.fields().get("slots").is_none() && !none.report.contains("warning"), "{}", none.report);
}

//! Made-up records in the shapes that services' own serialisers give them.

use crate::bibliographies::assert_is_tides;
use crate::support::{assert_says, read};
use serde_json::json;

#[test]
fn repositories_give_the_same_paper() {
    let creator = json!({"type": "personal", "given_name": "Ann", "family_name": "Lee", "name": "Lee, Ann"});
    let exports = [
        json!({"resultList": {"result": [{"source": "MED", "title": "Tides", "authorString": "Lee A.", "doi": "10.1000/t",
            "authorList": {"author": [{"fullName": "Lee A", "firstName": "Ann", "lastName": "Lee", "initials": "A"}]},
            "journalInfo": {"journal": {"title": "Coast"}}, "pubYear": "2020", "pageInfo": "1-9", "abstractText": "Water moves."}]}}),
        json!({"data": [{"id": "10.1000/t", "attributes": {"doi": "10.1000/t", "publicationYear": 2020,
            "titles": [{"title": "Gezeiten", "titleType": "TranslatedTitle"}, {"title": "Tides"}],
            "creators": [{"name": "Lee, Ann", "affiliation": ["Harbour"]}], "container": {"title": "Coast"},
            "descriptions": [{"description": "Harbour", "descriptionType": "Other"}, {"description": "Water moves.", "descriptionType": "Abstract"}]}}]}),
        json!({"hits": {"hits": [{"id": "ab-12", "pids": {"doi": {"identifier": "10.1000/t"}},
            "metadata": {"title": "Tides", "description": "<p>Water moves.</p>", "publication_date": "2020-05",
                "creators": [{"person_or_org": creator, "affiliations": [{"name": "Harbour"}]}]},
            "custom_fields": {"journal:journal": {"title": "Coast"}}}]}}),
    ];
    for export in &exports {
        assert_is_tides(&read("export", export.to_string()));
    }
    assert_eq!(read("export", exports[0].to_string()).fields()["pages"], "1-9");
}

#[test]
fn indico_gives_co_authors_and_the_contributions_inside_sessions() {
    let person = |first, last| json!([{"first_name": first, "last_name": last, "fullName": format!("{last}, {first}"), "email": "secret@example.org"}]);
    let talk = |id, title| json!({"_type": "Contribution", "id": id, "title": title, "primaryauthors": person("Ann", "Lee"), "coauthors": person("Bo", "Chen")});
    let sessions =
        json!([{"title": "Morning", "contributions": [talk("2", "Bees")]}, {"title": "Lunch", "contributions": []}]);
    let event = json!({"results": [{"title": "Coast Days", "chairs": [{"title": "Dr"}], "contributions": [talk("1", "Tides")], "sessions": sessions}]});
    let list = read("event.json", event.to_string());
    assert_eq!(list.titles(), ["Tides", "Bees"]);
    assert_eq!(list.papers[1].fields["session"], "Morning");
    let persons = json!([{"full_name": "Bo Chen", "author_type": "secondary"}, {"full_name": "Ann Lee", "author_type": "primary"}]);
    let all = [
        list,
        read(
            "contributions.json",
            json!([{"id": 9, "friendly_id": 1, "title": "Tides", "persons": persons}]).to_string(),
        ),
        read(
            "contributions.csv",
            "Id,Title,Presenters,Presenters (email),Authors,Co-Authors\n1,Tides,Bo Chen,secret@example.org,Ann Lee,Bo Chen",
        ),
    ];
    for list in all {
        assert_eq!(list.papers[0].authors, ["Ann Lee", "Bo Chen"], "{}", list.report);
        assert!(!format!("{:?}", list.papers).contains("secret"));
    }
}

#[test]
fn pretalx_gives_its_slots_and_none_of_its_notes() {
    let talk = |speakers, track| {
        json!({"results": [{"code": "AB3CDE", "title": "Tides", "speakers": speakers, "track": track, "submission_type": 4,
        "state": "confirmed", "notes": "secret", "slots": [{"start": "2026-05-03T10:00:00+02:00", "room": {"name": {"en": "Loft"}}}]}]})
    };
    let expanded = read(
        "a.json",
        talk(json!([{"code": "X7YZ9Q", "name": "Ann Lee"}]), json!({"name": {"en": "Sea", "de": "Meer"}})).to_string(),
    );
    assert_eq!(
        ["room", "track", "year"].map(|name| expanded.fields()[name].clone()),
        [json!("Loft"), json!("Sea"), json!(2026)]
    );
    let export = read(
        "a.csv",
        "ID,Proposal title,Proposal state,Notes,Speaker names\nAB3CDE,Tides,confirmed,secret,Ann Lee\nFG4HJK,Secret,rejected,,Bo Chen",
    );
    for list in [expanded, export] {
        assert_eq!(list.papers[0].authors, ["Ann Lee"]);
        assert!(!format!("{:?}", list.papers).to_lowercase().contains("secret"), "{}", list.report);
    }
    let codes = read("a.json", talk(json!(["X7YZ9Q"]), json!(7)).to_string());
    assert!(codes.papers[0].authors.is_empty() && codes.fields().get("track").is_none());
    assert_says(&codes.report, &["warning", "?expand=speakers"]);
}

#[test]
fn works_that_a_service_shows_only_to_their_owner_are_left_out() {
    let work =
        |title, visibility| json!({"work-summary": [{"title": {"title": {"value": title}}, "visibility": visibility}]});
    assert_eq!(
        read("a.json", json!({"group": [work("Tides", "public"), work("Secret", "limited")]}).to_string()).titles(),
        ["Tides"]
    );
    let table = "タイトル(日本語),タイトル(英語),公開の有無\n潮汐,Tides,disclosed\nnull,Secret,closed";
    assert_eq!(read("a.csv", table).titles(), ["潮汐"]);
}

#[test]
fn names_that_springer_runs_together_are_parted() {
    let table = "Item Title,Item DOI,Authors\nTides,10.1000/t,DeShawn LeeBo McDowZoë R. Roy";
    assert_eq!(read("a.csv", table).papers[0].authors, ["DeShawn Lee", "Bo McDow", "Zoë R. Roy"]);
}

#[test]
fn cnki_gives_its_volume_issue_and_pages() {
    let fields = read("a.txt", "RT Journal Article\nT1 潮汐\nIS 22\nvo 7\nOP 72-74").fields();
    assert_eq!(["volume", "issue", "pages"].map(|name| fields[name].clone()), [json!(7), json!(22), json!("72-74")]);
}

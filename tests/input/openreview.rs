//! `papersift openreview` against a mock of the API on loopback.

use crate::support::{assert_says, read};
use serde_json::{Value, json};
use std::process::Command;
use std::sync::Arc;
use tiny_http::{Header, Response, Server};

const QUERY: &str = "GET /notes?content.venueid=Coast.cc%2F2026&sort=id&limit=1000";
const EARLIER: &str = "an earlier download";

/// A status, the value of `Retry-After`, and a body.
type Reply = (u16, Option<&'static str>, Value);

struct Run {
    succeeded: bool,
    stderr: String,
    /// Each request's method, address, `Authorization` and body.
    requests: Vec<String>,
    written: String,
}

fn page(ids: &[&str]) -> Reply {
    let note = |id| json!({"id": id, "readers": ["everyone"], "content": {"title": {"value": format!("Paper {id}")}}});
    (200, None, json!({"notes": ids.iter().map(note).collect::<Vec<_>>(), "count": 3}))
}

/// Runs the command over an earlier download, against a server that gives `replies` in order.
fn download(replies: Vec<Reply>, variables: &[(&str, &str)]) -> Run {
    let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
    let mock = Arc::clone(&server);
    let serving = std::thread::spawn(move || {
        let answer = |((status, wait, body), mut request): (Reply, tiny_http::Request)| {
            let mut seen = format!("{} {}", request.method(), request.url());
            let authorization = request.headers().iter().find(|header| header.field.equiv("Authorization"));
            seen.extend(authorization.map(|header| format!(" {}", header.value)));
            seen.extend(serde_json::from_reader::<_, Value>(request.as_reader()).map(|body| format!(" {body}")));
            let mut response = Response::from_string(body.to_string()).with_status_code(status);
            wait.into_iter().for_each(|wait| response.add_header(Header::from_bytes("Retry-After", wait).unwrap()));
            request.respond(response).unwrap();
            seen
        };
        replies.into_iter().zip(mock.incoming_requests()).map(answer).collect()
    });
    let folder = tempfile::TempDir::new().unwrap();
    let out = folder.path().join("papers.jsonl");
    std::fs::write(&out, EARLIER).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_papersift"));
    command.args(["openreview", "Coast.cc/2026", "--out"]).arg(&out).env_clear().envs(variables.iter().copied());
    let output = command.env("OPENREVIEW_API_BASEURL_V2", format!("http://{}", server.server_addr())).output().unwrap();
    server.unblock();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a temporary file was left");
    Run {
        succeeded: output.status.success(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        requests: serving.join().unwrap(),
        written: std::fs::read_to_string(out).unwrap(),
    }
}

#[track_caller]
fn assert_failed(run: &Run, parts: &[&str]) {
    assert_eq!((run.succeeded, run.written.as_str()), (false, EARLIER));
    assert_says(&run.stderr, parts);
}

#[test]
fn pages_are_fetched_after_the_last_id_until_one_is_empty() {
    let run = download(vec![page(&["a", "b"]), page(&["c"]), page(&[])], &[]);
    assert_eq!(run.requests, ["count=true", "after=b", "after=c"].map(|position| format!("{QUERY}&{position}")));
    assert_eq!(read("papers.jsonl", run.written).titles(), ["Paper a", "Paper b", "Paper c"]);
}

#[test]
fn a_busy_server_is_tried_again() {
    let busy = |status, wait| (status, wait, json!({}));
    let past = Some("Wed, 21 Oct 2015 07:28:00 GMT");
    let replies =
        vec![busy(500, None), busy(429, Some("0")), busy(502, past), page(&["a"]), busy(504, Some("0")), page(&[])];
    assert!(download(replies, &[]).succeeded);
}

#[test]
fn a_failure_midway_leaves_the_earlier_file() {
    let busy = |wait| (503, Some(wait), json!({}));
    assert_failed(&download([vec![page(&["a"])], vec![busy("0"); 6]].concat(), &[]), &["503", "6 attempts"]);
    assert_failed(&download(vec![page(&["a"]), busy("3600")], &[]), &["try again in 3600 seconds"]);
    assert_failed(&download(vec![page(&["a"]), page(&["a"])], &[]), &["same page"]);
    assert_failed(&download(vec![page(&["a"]), (200, None, json!("<html>"))], &[]), &["not the JSON"]);
}

#[test]
fn a_challenge_stops_at_once_and_explains_how_to_sign_in() {
    let run = download(vec![(403, None, json!({"name": "ChallengeRequiredError"})), page(&[])], &[]);
    assert_failed(&run, &["ChallengeRequiredError", "OPENREVIEW_USERNAME", "OPENREVIEW_TOKEN"]);
    assert_eq!(run.requests.len(), 1);
}

#[test]
fn an_empty_venue_is_an_error_that_says_why() {
    assert_failed(&download(vec![page(&[])], &[]), &["Coast.cc/2026", "id is wrong", "API 1"]);
}

#[test]
fn a_login_gives_the_token_for_later_requests() {
    let account = [("OPENREVIEW_USERNAME", "ann"), ("OPENREVIEW_PASSWORD", "pw-secret")];
    let run = download(vec![(200, None, json!({"token": "t1"})), page(&["a"]), page(&[])], &account);
    assert_eq!(
        run.requests[..2],
        [r#"POST /login {"id":"ann","password":"pw-secret"}"#.into(), format!("{QUERY}&count=true Bearer t1")]
    );
    assert_failed(&download(vec![(200, None, json!({"mfaPending": true}))], &account), &["second factor"]);
}

#[test]
fn secrets_stay_out_of_messages_even_when_the_server_quotes_them() {
    for variables in [
        &[("OPENREVIEW_TOKEN", "a-secret")][..],
        &[("OPENREVIEW_USERNAME", "ann"), ("OPENREVIEW_PASSWORD", "a-secret")],
    ] {
        let run = download(vec![(401, None, json!({"message": "a-secret is wrong"}))], variables);
        assert_failed(&run, &["[hidden] is wrong"]);
        assert!(!run.stderr.contains("a-secret"));
    }
}

#[test]
fn only_what_everyone_may_read_is_written() {
    let content = json!({"title": {"value": "Tides"}, "authors": {"value": ["Secret Name"], "readers": ["Chairs"]},
        "venue": {"value": "Coast 2026 Oral", "readers": ["everyone"]}});
    let notes = json!([{"id": "a", "readers": ["everyone"], "content": content},
        {"id": "b", "readers": ["Chairs"], "content": {"title": {"value": "Secret"}}}]);
    let run = download(vec![(200, None, json!({"notes": notes})), page(&[])], &[("OPENREVIEW_TOKEN", "t1")]);
    assert!(!run.written.contains("Secret"));
    assert_eq!(
        read("papers.jsonl", run.written).fields(),
        json!({"venue": "Coast 2026 Oral", "year": 2026, "decision": "Oral"})
    );
}

#[test]
fn of_authors_that_are_objects_only_the_names_are_written() {
    let authors = json!([{"fullname": "Ann Lee", "username": "~Ann_Lee1", "institutions": [{"domain": "fen.example"}]},
        {"fullname": "Bo Chen", "username": "bo@fen.example"}, {"username": "cy@fen.example"}]);
    let note = json!({"id": "a", "content": {"title": {"value": "Tides"}, "authors": {"value": authors}}});
    let run = download(vec![(200, None, json!({"notes": [note]})), page(&[])], &[]);
    assert_eq!(serde_json::from_str::<Value>(&run.written).unwrap()["authors"], json!(["Ann Lee", "Bo Chen"]));
}

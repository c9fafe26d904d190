//! Models from a hub on loopback.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tiny_http::{Header, Response, Server};

use super::*;

type Reply = Response<std::io::Cursor<Vec<u8>>>;
/// A request's path and authorization.
type Seen = (String, Option<String>);

struct Mock {
    url: String,
    server: Arc<Server>,
    requests: Arc<Mutex<Vec<Seen>>>,
}

impl Mock {
    fn start(reply: impl Fn(&str) -> Reply + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let mock = Self { url: format!("http://{}", server.server_addr()), server, requests: Arc::default() };
        let (server, requests) = (mock.server.clone(), mock.requests.clone());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let token = request.headers().iter().find(|header| header.field.equiv("authorization"));
                requests.lock().unwrap().push((request.url().into(), token.map(|header| header.value.to_string())));
                let response = reply(request.url());
                request.respond(response).ok();
            }
        });
        mock
    }

    fn requests(&self) -> Vec<Seen> {
        self.requests.lock().unwrap().clone()
    }

    fn embed(&self, scene: &Scene) -> Result<Vec<Vec<f32>>, String> {
        let variables = [("HF_ENDPOINT", self.url.as_str()), ("HF_TOKEN", "made-up")];
        scene.run("lab/tiny", &variables, &["river"]).map(|(vectors, _)| vectors)
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn status(code: u16) -> Reply {
    Response::from_data([]).with_status_code(code)
}

fn with(reply: Reply, name: &str, value: &str) -> Reply {
    reply.with_header(Header::from_bytes(name, value).unwrap())
}

fn files_of(scene: &Scene) -> impl Fn(&str) -> Reply + Send + use<> {
    let folder = scene.path("model");
    move |url| match fs::read(folder.join(url.rsplit('/').next().unwrap())) {
        Ok(bytes) => with(Response::from_data(bytes), "x-repo-commit", "c0ffee"),
        Err(_) => with(with(status(404), "x-repo-commit", "c0ffee"), "x-error-code", "EntryNotFound"),
    }
}

/// A hub that gives `reply` for the files that the model lacks.
fn lacking(scene: &Scene, reply: fn() -> Reply) -> Mock {
    let files = files_of(scene);
    Mock::start(move |url| Some(files(url)).filter(|found| found.status_code() == 200).unwrap_or_else(reply))
}

const CACHED: &str = "huggingface/hub/models--lab--tiny";

#[test]
fn a_model_is_downloaded_once_at_one_commit_into_the_usual_cache() {
    let scene = Scene::new();
    let hub = Mock::start(files_of(&scene));
    let vectors = hub.embed(&scene).unwrap();
    assert_eq!(scene.embed(&["river"]).unwrap(), (vectors.clone(), 0));
    let requests = hub.requests();
    assert_eq!(requests[0].0, "/lab/tiny/resolve/main/config.json");
    assert!(requests[1..].iter().all(|(path, _)| path.starts_with("/lab/tiny/resolve/c0ffee/")));
    let cached = scene.path(CACHED);
    assert_eq!(fs::read_to_string(cached.join("refs/main")).unwrap(), "c0ffee");
    assert!(cached.join("snapshots/c0ffee/model.safetensors").exists());
    assert!(cached.join(".no_exist/c0ffee/modules.json").exists());

    assert_eq!(hub.embed(&scene).unwrap(), vectors);
    assert_eq!(hub.requests(), requests);
}

#[test]
fn the_variables_move_the_cache_and_forbid_downloads() {
    let scene = Scene::new();
    let hub = Mock::start(files_of(&scene));
    let (home, cache) = (scene.path("home"), scene.path("home/hub"));
    let (home, cache) = (("HF_HOME", home.to_str().unwrap()), ("HF_HUB_CACHE", cache.to_str().unwrap()));
    let (endpoint, offline) = (("HF_ENDPOINT", hub.url.as_str()), ("HF_HUB_OFFLINE", "TRUE"));
    assert_fails(scene.run("lab/tiny", &[endpoint, home, offline], &[]), "HF_HUB_OFFLINE is set");
    assert_eq!(hub.requests(), []);
    scene.run("lab/tiny", &[endpoint, home], &[]).unwrap();
    assert_eq!(scene.run("lab/tiny", &[endpoint, cache, offline], &["river"]).unwrap().1, 1);
}

#[test]
fn a_file_is_marked_as_missing_only_on_the_hubs_own_word() {
    let scene = Scene::new();
    lacking(&scene, || status(404)).embed(&scene).unwrap();
    lacking(&scene, || with(status(404), "x-repo-commit", "c0ffee")).embed(&scene).unwrap();
    lacking(&scene, || with(status(404), "x-error-code", "EntryNotFound")).embed(&scene).unwrap();
    assert!(!scene.path(CACHED).join(".no_exist").exists());

    let scene = Scene::new();
    assert_fails(lacking(&scene, || with(status(404), "x-error-code", "RevisionNotFound")).embed(&scene), "HTTP 404");
    assert!(!scene.path(CACHED).join(".no_exist").exists());
}

#[test]
fn a_snapshot_without_markers_serves_when_the_hub_cannot_be_asked_unless_it_is_unfinished() {
    let scene = Scene::new();
    let vectors = lacking(&scene, || status(404)).embed(&scene).unwrap();
    let (down, gated) = (Mock::start(|_| status(503)), Mock::start(|_| status(401)));
    let offline = || scene.run("lab/tiny", &[("HF_ENDPOINT", &down.url), ("HF_HUB_OFFLINE", "1")], &["river"]);
    assert_eq!(offline().unwrap().0, vectors);
    assert_eq!(down.embed(&scene).unwrap(), vectors);
    assert!(down.requests().iter().all(|(path, _)| path.ends_with("/modules.json")), "it gives up after one file");
    assert_eq!(gated.embed(&scene).unwrap(), vectors);

    fs::remove_file(scene.path(CACHED).join("snapshots/c0ffee/model.safetensors")).unwrap();
    assert_fails(offline(), "HF_HUB_OFFLINE is set");
    assert_fails(lacking(&scene, || status(503)).embed(&scene), "modules.json: HTTP 503");
}

#[cfg(unix)]
#[test]
fn a_tilde_and_other_variables_are_expanded_in_paths() {
    let scene = Scene::new();
    let hub = Mock::start(files_of(&scene));
    scene.write("token", "saved\n");
    let home = scene.path("");
    let others = [
        ("HF_ENDPOINT", &*hub.url),
        ("HOME", home.to_str().unwrap()),
        ("HF_TOKEN_PATH", "~/model/token"),
        ("LAB", "c"),
    ];
    for (variable, cache) in [
        (("HF_HOME", "~/a"), "a/hub"),
        (("HF_HOME", "~"), "hub"),
        (("HF_HUB_CACHE", "~/b/~"), "b/~"),
        (("HUGGINGFACE_HUB_CACHE", "$HOME/${LAB}d/$UNSET"), "cd/$UNSET"),
    ] {
        scene.run("lab/tiny", &[&others[..], &[variable]].concat(), &[]).unwrap();
        assert!(scene.path(cache).join("models--lab--tiny/refs/main").exists(), "{variable:?}");
    }
    assert!(hub.requests().iter().all(|(_, token)| token.as_deref() == Some("Bearer saved")));
}

#[test]
fn a_name_without_an_owner_means_what_it_does_to_sentence_transformers() {
    for (name, repository, folder) in [
        ("bert-base-uncased", "bert-base-uncased", "models--bert-base-uncased"),
        ("xlm-roberta-base", "xlm-roberta-base", "models--xlm-roberta-base"),
        ("bert-base-nli", "sentence-transformers/bert-base-nli", "models--sentence-transformers--bert-base-nli"),
    ] {
        let scene = Scene::new();
        let hub = Mock::start(files_of(&scene));
        scene.run(name, &[("HF_ENDPOINT", &hub.url)], &[]).unwrap();
        assert_eq!(hub.requests()[0].0, format!("/{repository}/resolve/main/config.json"));
        assert!(scene.path("huggingface/hub").join(folder).join("refs/main").exists());
    }
}

#[test]
fn the_token_goes_to_the_hub_and_not_to_its_storage() {
    let scene = Scene::new();
    let storage = Mock::start(files_of(&scene));
    let elsewhere = storage.url.clone();
    let hub = Mock::start(move |url| match url.strip_prefix("/renamed") {
        Some(path) => with(status(302), "location", &format!("{elsewhere}{path}")),
        None => with(status(307), "location", &format!("/renamed{url}")),
    });
    hub.embed(&scene).unwrap();
    assert!(hub.requests().iter().all(|(_, token)| token.as_deref() == Some("Bearer made-up")));
    assert!(storage.requests().iter().all(|(_, token)| token.is_none()));
}

#[test]
fn a_passing_failure_is_tried_again() {
    let scene = Scene::new();
    let (files, failed) = (files_of(&scene), AtomicBool::new(false));
    let hub = Mock::start(move |url| if failed.swap(true, Ordering::Relaxed) { files(url) } else { status(503) });
    assert_eq!(hub.embed(&scene).unwrap()[0].len(), WIDTH);
}

#[test]
fn a_refusal_or_a_wrong_answer_is_explained_and_not_cached() {
    let scene = Scene::new();
    assert_fails(Mock::start(|_| status(404)).embed(&scene), "has no such model");
    assert_fails(Mock::start(|_| status(401)).embed(&scene), "set HF_TOKEN");
    assert_fails(Mock::start(|_| status(500)).embed(&scene), "config.json: HTTP 500");
    assert_fails(Mock::start(|_| Response::from_string("<p>Sign in")).embed(&scene), "not JSON");
    let files = files_of(&scene);
    assert_fails(Mock::start(move |url| with(files(url), "x-linked-etag", &"0".repeat(64))).embed(&scene), "checksum");
    assert!(!scene.path("huggingface").exists());
}

#[test]
fn a_hub_that_never_answers_is_an_error_that_names_it() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let outcome = Scene::new().run("tiny", &[("HF_ENDPOINT", &url), ("HF_HUB_DOWNLOAD_TIMEOUT", "1")], &[]);
    assert_fails(outcome, &format!("could not download {url}/sentence-transformers/tiny/"));
}

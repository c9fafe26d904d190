//! Downloads from the Hugging Face hub, into the cache that its other clients share.
//!
//! ```text
//! models--OWNER--NAME/refs/main              the commit in use
//!                     snapshots/COMMIT/FILE  a file, or another client's link to it
//!                     .no_exist/COMMIT/FILE  marks a file that the commit lacks
//! ```
//!
//! A cached model is used without asking the hub, so a rebuild needs no network and gives the same index.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::error::Cause;

const ATTEMPTS: u32 = 3;
const MAX_REDIRECTS: usize = 8;
const ANNOUNCED_BYTES: u64 = 5_000_000;

/// What the hub's environment variables say.
pub(super) struct Hub {
    endpoint: String,
    cache: PathBuf,
    token: Option<String>,
    offline: bool,
    timeout: Duration,
}

impl Hub {
    /// `caches` is the user's folder for caches, usually `~/.cache`.
    pub(super) fn from_variables(variable: &dyn Fn(&str) -> Option<String>, caches: &Path) -> Self {
        let path = |name| variable(name).map(PathBuf::from);
        let is_on =
            |name| variable(name).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        let home = path("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let saved_token = || fs::read_to_string(path("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"))).ok();
        let token = variable("HF_TOKEN").or_else(saved_token).map(|token| token.trim().to_owned());
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
        Self {
            endpoint: variable("HF_ENDPOINT")
                .as_deref()
                .unwrap_or("https://huggingface.co")
                .trim_end_matches('/')
                .into(),
            cache: path("HF_HUB_CACHE").or_else(|| path("HUGGINGFACE_HUB_CACHE")).unwrap_or_else(|| home.join("hub")),
            token: token.filter(|token| !token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")),
            offline: is_on("HF_HUB_OFFLINE") || is_on("TRANSFORMERS_OFFLINE"),
            timeout: Duration::from_secs(seconds.unwrap_or(20).into()),
        }
    }

    /// A name without an owner is one of sentence-transformers' own, as in that library.
    pub(super) fn repository(self, name: &str) -> Result<Repository, Cause> {
        let (owner, model) = name.split_once('/').unwrap_or(("sentence-transformers", name));
        if !is_plain_name(owner) || !is_plain_name(model) {
            return Err(Cause::NoSuchFolder);
        }
        let folder = self.cache.join(format!("models--{owner}--{model}"));
        let commit = fs::read_to_string(folder.join("refs/main")).ok().map(|text| text.trim().to_owned());
        let agent = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .user_agent(concat!("papersift/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(self.timeout))
            .timeout_recv_response(Some(self.timeout))
            .timeout_recv_body(Some(Duration::from_secs(3600)))
            .build()
            .new_agent();
        let commit = commit.filter(|commit| is_plain_name(commit));
        Ok(Repository { hub: self, agent, name: format!("{owner}/{model}"), folder, commit })
    }
}

/// One model on the hub, held at the commit of its first download.
pub(super) struct Repository {
    hub: Hub,
    agent: Agent,
    name: String,
    folder: PathBuf,
    commit: Option<String>,
}

/// The end of a chain of redirects, with what the hub said before it passed the request on to its storage.
struct Reply {
    response: Response<Body>,
    commit: Option<String>,
    sha256: Option<String>,
}

impl Repository {
    /// The path of `file` in the cache, downloaded if need be; `None` if the model has no such file.
    pub(super) fn fetch(&mut self, file: &str) -> Result<Option<PathBuf>, Cause> {
        if self.commit.is_some() {
            let path = self.path_in("snapshots", file);
            if path.exists() {
                return Ok(Some(path));
            }
            if self.path_in(".no_exist", file).exists() {
                return Ok(None);
            }
        }
        if self.hub.offline {
            return Err(Cause::Offline { file: file.to_owned(), folder: self.folder.clone() });
        }
        for attempt in 1..ATTEMPTS {
            match self.download(file) {
                Err(Cause::Download { .. }) => std::thread::sleep(Duration::from_millis(400) * attempt),
                settled => return settled,
            }
        }
        self.download(file)
    }

    fn revision(&self) -> &str {
        self.commit.as_deref().unwrap_or("main")
    }

    fn path_in(&self, area: &str, file: &str) -> PathBuf {
        self.folder.join(area).join(self.revision()).join(file)
    }

    fn download(&mut self, file: &str) -> Result<Option<PathBuf>, Cause> {
        let url = format!("{}/{}/resolve/{}/{file}", self.hub.endpoint, self.name, self.revision());
        let failed = |detail: String| Cause::Download { url: url.clone(), detail };
        let Reply { mut response, commit, sha256 } = self.get(&url).map_err(|error| failed(error.to_string()))?;
        match response.status().as_u16() {
            200 => {}
            // Only once some file has arrived does a 404 mean that the file is missing, and not the model.
            404 if self.commit.is_some() => return store(&self.path_in(".no_exist", file), b"").map(|()| None),
            status @ (401 | 403 | 404) => return Err(Cause::NotOnHub { endpoint: self.hub.endpoint.clone(), status }),
            status => return Err(failed(format!("HTTP {status}"))),
        }
        if let Some(size) = response.body().content_length().filter(|&size| size >= ANNOUNCED_BYTES) {
            eprintln!("Downloading {file} of {} ({} MB)", self.name, size.div_ceil(1_000_000));
        }
        let mut bytes = Vec::new();
        response.body_mut().as_reader().read_to_end(&mut bytes).map_err(|error| failed(error.to_string()))?;
        if sha256.is_some_and(|expected| expected != hex(&Sha256::digest(&bytes))) {
            return Err(failed("the file does not match its checksum".into()));
        }
        // A proxy's sign-in page must not settle in the cache as a part of the model.
        if file.ends_with(".json") && serde_json::from_slice::<serde::de::IgnoredAny>(&bytes).is_err() {
            return Err(failed("the answer is not JSON".into()));
        }
        if self.commit.is_none() {
            // A plain file server standing in for the hub names no commit.
            self.commit = commit.or_else(|| Some("main".into()));
            store(&self.folder.join("refs/main"), self.revision().as_bytes())?;
        }
        let path = self.path_in("snapshots", file);
        store(&path, &bytes)?;
        Ok(Some(path))
    }

    /// Follows redirects by hand, to keep their headers and to show the token to the hub alone.
    fn get(&self, url: &str) -> Result<Reply, ureq::Error> {
        let hub = origin(&self.hub.endpoint);
        let mut url = url.to_owned();
        let (mut commit, mut etag) = (None, None);
        for _ in 0..MAX_REDIRECTS {
            let mut request = self.agent.get(&url).header("accept-encoding", "identity");
            let at_hub = origin(&url) == hub;
            if let Some(token) = self.hub.token.as_ref().filter(|_| at_hub) {
                request = request.header("authorization", format!("Bearer {token}"));
            }
            let response = request.call()?;
            let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.trim_matches('"').to_owned());
            let location = header("location").filter(|_| response.status().is_redirection());
            commit = commit.or_else(|| header("x-repo-commit")).filter(|commit| is_plain_name(commit));
            etag = etag.or_else(|| header("x-linked-etag"));
            match location {
                Some(path) if path.starts_with('/') => url = format!("{}{path}", origin(&url)),
                Some(elsewhere) => url = elsewhere,
                None => {
                    // A large file's tag is its SHA-256; a small file's is a shorter Git hash.
                    let sha256 = etag.or_else(|| header("etag").filter(|_| at_hub)).filter(|tag| tag.len() == 64);
                    return Ok(Reply { response, commit, sha256 });
                }
            }
        }
        Err(ureq::Error::TooManyRedirects)
    }
}

/// The scheme, host and port.
fn origin(url: &str) -> &str {
    url.match_indices('/').nth(2).map_or(url, |(end, _)| &url[..end])
}

/// Safe as one segment of a path or a URL.
fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
}

/// The file appears whole or not at all, whatever interrupts this and whoever else writes it.
fn store(path: &Path, bytes: &[u8]) -> Result<(), Cause> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // Created like any other file, since a cache may be shared between users.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Cause::io(path))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

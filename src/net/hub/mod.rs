//! Downloads from the Hugging Face hub, into the cache that its other clients share.
//!
//! ```text
//! models--OWNER--NAME/refs/main              the commit in use
//!                     snapshots/COMMIT/FILE  a file, or another client's link to it
//!                     .no_exist/COMMIT/FILE  marks a file that the hub itself said the commit lacks
//! ```
//!
//! A cached file is used without asking the hub, so a rebuild needs no network and gives the same index.

mod names;

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::Body;
use ureq::http::Response;

use super::http::{self, Client, Transient, header};
use super::{draft_beside, path_variable};
use names::{is_plain_name, repository_id};

const ATTEMPTS: u32 = 3;
const MAX_REDIRECTS: usize = 8;
const ANNOUNCED_BYTES: u64 = 5_000_000;

#[derive(Debug, thiserror::Error)]
pub enum HubError {
    #[error("it is neither a folder nor a name on the hub, such as sentence-transformers/all-MiniLM-L6-v2")]
    NotAName,
    #[error(
        "it is not a folder, and {endpoint} has no such model to give (HTTP {status}). \
         Check the name; for a private or gated model, set HF_TOKEN"
    )]
    NotOnHub { endpoint: String, status: u16 },
    #[error(
        "could not download {url}: {detail}. Check the connection and HF_ENDPOINT, or give a folder with the model"
    )]
    Download { url: String, detail: String },
    #[error("HF_HUB_OFFLINE is set, and {file} is not in {}. Unset it to download the model", folder.display())]
    Offline { file: String, folder: PathBuf },
    #[error("{}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
}

/// What the hub's environment variables say.
pub struct Hub {
    client: Client,
    cache: PathBuf,
    offline: bool,
}

impl Hub {
    /// `caches` is the user's folder for caches, usually `~/.cache`.
    pub fn from_variables(variable: &dyn Fn(&str) -> Option<String>, caches: &Path) -> Self {
        let path = |name| path_variable(variable, name);
        let is_on =
            |name| variable(name).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        let home = path("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let saved_token = || fs::read_to_string(path("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"))).ok();
        let token = variable("HF_TOKEN").or_else(saved_token).map(|token| token.trim().to_owned());
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
        let token = token.filter(|token| !token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN"));
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        let wait = seconds.unwrap_or(20).into();
        Self {
            client: Client::new(&endpoint, token, [wait, wait, 3600].map(Duration::from_secs)),
            cache: path("HF_HUB_CACHE").or_else(|| path("HUGGINGFACE_HUB_CACHE")).unwrap_or_else(|| home.join("hub")),
            offline: is_on("HF_HUB_OFFLINE") || is_on("TRANSFORMERS_OFFLINE"),
        }
    }

    pub fn repository(self, name: &str) -> Result<Repository, HubError> {
        let name = repository_id(name).ok_or(HubError::NotAName)?;
        let folder = self.cache.join(format!("models--{}", name.replace('/', "--")));
        let commit = fs::read_to_string(folder.join("refs/main")).ok().map(|text| text.trim().to_owned());
        let commit = commit.filter(|commit| is_plain_name(commit));
        Ok(Repository { hub: self, name, folder, commit, unreachable: None })
    }
}

/// One model on the hub, held at the commit of its first download.
pub struct Repository {
    hub: Hub,
    name: String,
    folder: PathBuf,
    commit: Option<String>,
    /// Why a download failed, after which no other is tried.
    unreachable: Option<String>,
}

/// The end of a chain of redirects, with what the hub said before it passed the request on to its storage.
struct Reply {
    response: Response<Body>,
    commit: Option<String>,
    sha256: Option<String>,
}

impl Repository {
    /// The path of `file` in the cache, downloaded if need be; `None` if the model has no such file.
    pub fn fetch(&mut self, file: &str) -> Result<Option<PathBuf>, HubError> {
        if self.is_cached(file) {
            return Ok(Some(self.path_in("snapshots", file)));
        }
        if self.commit.is_some() && self.path_in(".no_exist", file).exists() {
            return Ok(None);
        }
        if self.hub.offline {
            return Err(HubError::Offline { file: file.to_owned(), folder: self.folder.clone() });
        }
        let path = format!("{}/resolve/{}/{file}", self.name, self.revision());
        let endpoint = self.hub.client.base().to_owned();
        let outcome =
            self.unreachable.clone().map_or_else(|| http::with_retries(ATTEMPTS, || self.download(&path, file)), Err);
        self.unreachable = outcome.as_ref().err().cloned();
        let (reply, bytes) =
            outcome.map_err(|detail| HubError::Download { url: format!("{endpoint}/{path}"), detail })?;
        match (reply.response.status().as_u16(), header(&reply.response, "x-error-code")) {
            (200, _) => {}
            (404, Some("EntryNotFound")) => {
                // Other programs trust the marker. Without it they only ask again, so it may fail to be written.
                if let Some(commit) = reply.commit {
                    let _ = store(&self.folder.join(".no_exist").join(commit).join(file), b"");
                }
                return Ok(None);
            }
            // A mirror gives no reason. Once some file has arrived, it is this one that is missing, and not the model.
            (404, None) if self.commit.is_some() => return Ok(None),
            (status, _) => return Err(HubError::NotOnHub { endpoint, status }),
        }
        if self.commit.is_none() {
            // A plain file server standing in for the hub names no commit.
            self.commit = reply.commit.or_else(|| Some("main".into()));
            store(&self.folder.join("refs/main"), self.revision().as_bytes())?;
        }
        let path = self.path_in("snapshots", file);
        store(&path, &bytes)?;
        Ok(Some(path))
    }

    pub fn is_cached(&self, file: &str) -> bool {
        self.commit.is_some() && self.path_in("snapshots", file).exists()
    }

    fn revision(&self) -> &str {
        self.commit.as_deref().unwrap_or("main")
    }

    fn path_in(&self, area: &str, file: &str) -> PathBuf {
        self.folder.join(area).join(self.revision()).join(file)
    }

    /// The file's checked bytes, or the hub's refusal.
    fn download(&self, path: &str, file: &str) -> Result<(Reply, Vec<u8>), Transient> {
        let (mut reply, mut bytes) = (self.get(path)?, Vec::new());
        match reply.response.status().as_u16() {
            200 => {}
            401 | 403 | 404 => return Ok((reply, bytes)),
            status => {
                return Err(Transient {
                    cause: format!("HTTP {status}"),
                    retry_after: http::retry_after(&reply.response),
                });
            }
        }
        if let Some(size) = reply.response.body().content_length().filter(|&size| size >= ANNOUNCED_BYTES) {
            eprintln!("Downloading {file} of {} ({} MB)", self.name, size.div_ceil(1_000_000));
        }
        reply.response.body_mut().as_reader().read_to_end(&mut bytes)?;
        if reply.sha256.as_ref().is_some_and(|expected| *expected != hex(&Sha256::digest(&bytes))) {
            return Err("the file does not match its checksum".into());
        }
        // A proxy's sign-in page must not settle in the cache as a part of the model.
        if file.ends_with(".json") && serde_json::from_slice::<serde::de::IgnoredAny>(&bytes).is_err() {
            return Err("the answer is not JSON".into());
        }
        Ok((reply, bytes))
    }

    /// Follows redirects here, to keep their headers.
    fn get(&self, path: &str) -> Result<Reply, Transient> {
        let client = &self.hub.client;
        let mut url = client.url(path)?;
        let (mut commit, mut etag) = (None, None);
        for _ in 0..MAX_REDIRECTS {
            let response = client.get(&url)?.header("accept-encoding", "identity").call()?;
            let unquoted = |name| Some(header(&response, name)?.trim_matches('"').to_owned());
            commit = commit.or_else(|| unquoted("x-repo-commit")).filter(|commit| is_plain_name(commit));
            etag = etag.or_else(|| unquoted("x-linked-etag"));
            let Some(location) = header(&response, "location").filter(|_| response.status().is_redirection()) else {
                // A large file's tag is its SHA-256; a small file's is a shorter Git hash.
                let etag = etag.or_else(|| unquoted("etag").filter(|_| client.is_same_origin(&url)));
                return Ok(Reply { response, commit, sha256: etag.filter(|tag| tag.len() == 64) });
            };
            url = url.join(location)?;
        }
        Err(ureq::Error::TooManyRedirects.into())
    }
}

fn store(path: &Path, bytes: &[u8]) -> Result<(), HubError> {
    let write = || -> io::Result<()> {
        let mut draft = draft_beside(path)?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| HubError::Write { path: path.to_owned(), error })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

//! Downloads a venue's papers from OpenReview's API 2, with the requests that its official client makes.

mod client;

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::draft_beside;
use crate::input::{limits::PAPERS, printable, public_record};
use client::Client;

type Values = serde_json::Map<String, serde_json::Value>;

/// Why a download failed. No message holds a token or a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenReviewError {
    #[error(
        "OpenReview refused the request ({0}). Sign in by setting OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD, or set \
         OPENREVIEW_TOKEN to a token that has not expired, and run the command again"
    )]
    SignInNeeded(String),
    #[error("cannot sign in to OpenReview: {0}")]
    SignIn(String),
    #[error("the download from OpenReview failed: {0}")]
    Request(String),
    #[error(
        "OpenReview lists no papers for \"{0}\". Either the id is wrong (it is the id in the address of the venue's \
         page, such as ICLR.cc/2026/Conference), or no paper is public yet, or it is an older venue on API 1, which \
         this command does not read; `papersift build` does read API 1 notes that were saved as JSON"
    )]
    EmptyVenue(String),
    #[error("none of the {0} notes of this venue may be read by everyone, so nothing was written")]
    NothingPublic(usize),
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
}

#[derive(Deserialize)]
struct Page {
    notes: Vec<Values>,
    count: Option<usize>,
}

/// Writes the public papers of `venue` to `out` as JSON Lines, and returns how many. `out` is replaced whole or not
/// at all. `progress` gets the number of notes fetched, public or not, and their total if it is known.
pub fn download(
    venue: &str,
    out: &Path,
    progress: &mut dyn FnMut(usize, Option<usize>),
) -> Result<usize, OpenReviewError> {
    let unwritable = |source| OpenReviewError::Write { path: out.to_owned(), source };
    // Tried first so that a wrong path costs no download, and made again later so that an interrupt leaves no file.
    drop(draft_beside(out).map_err(unwritable)?);
    let venue = venue_id(venue);
    let notes = fetch(&Client::sign_in()?, &venue, progress)?;
    let fetched = notes.len();
    let records: Vec<_> = notes.into_iter().filter_map(|note| public_record(note).ok()).collect();
    match (fetched, records.len()) {
        (0, _) => Err(OpenReviewError::EmptyVenue(printable(&venue))),
        (_, 0) => Err(OpenReviewError::NothingPublic(fetched)),
        (_, written) => write(&records, out).map(|()| written).map_err(unwritable),
    }
}

/// People paste the address of the venue's page.
fn venue_id(venue: &str) -> String {
    let id = venue.split_once("group?id=").map_or(venue, |(_, id)| id.split(['&', '#']).next().unwrap_or(id));
    percent_encoding::percent_decode_str(id.trim()).decode_utf8_lossy().into_owned()
}

fn fetch(
    client: &Client,
    venue: &str,
    progress: &mut dyn FnMut(usize, Option<usize>),
) -> Result<Vec<Values>, OpenReviewError> {
    let failed = |cause: &str| OpenReviewError::Request(cause.into());
    let mut notes = Vec::new();
    let (mut total, mut after) = (None, None::<String>);
    let mut seen = HashSet::new();
    loop {
        let position = after.as_deref().map_or(("count", "true"), |id| ("after", id));
        let page: Page =
            client.get("notes", &[("content.venueid", venue), ("sort", "id"), ("limit", "1000"), position])?;
        total = total.or(page.count);
        if page.notes.is_empty() {
            return Ok(notes);
        }
        let before = notes.len();
        for note in page.notes {
            let id = note.get("id").and_then(|id| id.as_str()).ok_or_else(|| failed("a note has no id"))?;
            after = Some(id.to_owned());
            if seen.insert(id.to_owned()) {
                notes.push(note);
            }
        }
        if notes.len() == before {
            return Err(failed("the server sent the same page again"));
        }
        if notes.len() > PAPERS {
            return Err(failed(&format!("the venue has more than the limit of {PAPERS} papers")));
        }
        progress(notes.len(), total);
    }
}

fn write(records: &[Values], out: &Path) -> io::Result<()> {
    let draft = draft_beside(out)?;
    let mut writer = BufWriter::new(draft.as_file());
    for record in records {
        serde_json::to_writer(&mut writer, record)?;
        writer.write_all(b"\n")?;
    }
    writer.into_inner()?.sync_all()?;
    draft.persist(out)?;
    Ok(())
}

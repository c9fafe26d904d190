//! `--max-files`.

use super::{Error, Options};
use crate::format::part::Kind;
use crate::site::scripts::Scripts;
use crate::site::{Layout, fixed_files, offline, pages};

/// What Vercel's command takes, the least of the common hosts' commands.
pub const DEFAULT: usize = 15_000;

pub struct Plan {
    pub layout: Layout,
    /// How many parts the index may have, if they are files.
    pub max_parts: Option<usize>,
    pub scripts: Scripts,
}

/// The shape of a site of at most `max_files` files.
pub fn plan(options: &Options, papers: usize) -> Result<Plan, Error> {
    let &Options { max_files: given, layout, .. } = options;
    let pages = options.pages_at.as_ref().map_or(0, |_| pages::file_count(papers, given));
    let apart = Scripts { offline: options.offline, joined: false };
    let parts = if layout == Layout::Embedded { 0 } else { Kind::ALL.len() };
    let scripts = Scripts { joined: given < fixed_files(apart) + pages + parts, ..apart };
    let plan = |layout, max_parts| Ok(Plan { layout, max_parts, scripts });
    let fixed = fixed_files(scripts) + pages;
    let fewest = fixed + Kind::ALL.len();
    let reason = if options.single_file && given > 0 {
        return plan(layout, None);
    } else if pages > 0 && given < fixed {
        format!(": with --pages, which writes {pages}, the site takes at least {fixed} files")
    } else if given < fixed {
        format!(": a site takes at least {fixed} files, or one with --single-file")
    } else if layout == Layout::Split && given < fewest {
        format!(" for --layout split, which takes at least {fewest} files")
    } else if layout == Layout::Embedded || given < fewest {
        return plan(Layout::Embedded, None);
    } else {
        let room = given - fixed;
        return plan(layout, Some(if options.offline { offline::parts_within(room) } else { room }));
    };
    Err(Error::TooFewFiles { given, reason })
}

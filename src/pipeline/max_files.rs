//! `--max-files`.

use super::{Error, Options};
use crate::format::part::Kind;
use crate::site::{FIXED_FILES, Layout, pages};

/// What Vercel's command takes, the least of the common hosts' commands.
pub const DEFAULT: usize = 15_000;

/// The layout of a site of at most `max_files` files, and how many parts its index may have if they are files.
pub fn plan(options: &Options, papers: usize) -> Result<(Layout, Option<usize>), Error> {
    let &Options { max_files: given, layout, .. } = options;
    let pages = options.pages_at.as_ref().map_or(0, |_| pages::file_count(papers));
    let fixed = FIXED_FILES + pages;
    let fewest = fixed + Kind::ALL.len();
    let reason = if options.single_file && given > 0 {
        return Ok((layout, None));
    } else if pages > 0 && given < fixed {
        format!(": with --pages, which writes {pages}, the site takes at least {fixed} files")
    } else if given < fixed {
        format!(": a site takes at least {fixed} files, or one with --single-file")
    } else if layout == Layout::Split && given < fewest {
        format!(" for --layout split, which takes at least {fewest} files")
    } else if layout == Layout::Embedded || given < fewest {
        return Ok((Layout::Embedded, None));
    } else {
        return Ok((layout, Some(given - fixed)));
    };
    Err(Error::TooFewFiles { given, reason })
}

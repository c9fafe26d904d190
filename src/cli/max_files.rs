//! `--max-files`.

use anyhow::{Result, ensure};

use crate::format::part::Kind;
use crate::site::{FIXED_FILES, Layout};

/// What Vercel's command takes, the least of the common hosts' commands.
pub const DEFAULT: usize = 15_000;

/// The layout of a site of at most `max_files` files, and how many parts its index may have if they are files.
/// `pages` of the files are those of `--pages`.
pub fn plan(max_files: usize, layout: Layout, single_file: bool, pages: usize) -> Result<(Layout, Option<usize>)> {
    if single_file && max_files > 0 {
        return Ok((layout, None));
    }
    let fixed = FIXED_FILES + pages;
    ensure!(
        pages == 0 || max_files >= fixed,
        "--max-files {max_files} is too few: with --pages, which writes {pages}, the site takes at least {fixed} files"
    );
    ensure!(
        max_files >= FIXED_FILES,
        "--max-files {max_files} is too few: a site takes at least {FIXED_FILES} files, or one with --single-file"
    );
    let fewest = fixed + Kind::ALL.len();
    ensure!(
        layout != Layout::Split || max_files >= fewest,
        "--max-files {max_files} is too few for --layout split, which takes at least {fewest} files"
    );
    Ok(match layout == Layout::Embedded || max_files < fewest {
        true => (Layout::Embedded, None),
        false => (layout, Some(max_files - fixed)),
    })
}

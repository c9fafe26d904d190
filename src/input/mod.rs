//! Bytes to papers, with no I/O.
//!
//! `formats`, `lists` and `site` parse files into `Table`s whose columns have the files' own names, and `join` finds
//! those that belong to others. `policy` says which columns and rows may go out. `papers` maps them to the `schema`,
//! merges duplicates and gives out ids, with `markup` for plain text, `titles` for papers without one and `programme`
//! for their slots. `audit` judges the result, and `report` tells of it all. The `reader` takes these steps in order.

mod audit;
mod column;
mod decode;
mod dialects;
mod error;
mod formats;
mod grid;
mod join;
pub mod limits;
mod lists;
mod markup;
mod papers;
mod policy;
mod programme;
mod reader;
mod report;
mod schema;
pub mod site;
mod table;
mod titles;
mod values;
mod words;

use crate::config::InputConfig;
use crate::paper::{Collection, Reference};
pub use decode::text as decode;
pub use error::{Fault, InputError};
pub use formats::has_known_extension;
pub use formats::openreview::public_record;
pub use lists::pattern_of;
pub use markup::{printable, readable};
pub use policy::decisions::is_in_rejected_path;
pub use reader::Reader;
pub use report::{Report, Written};
#[allow(unused_imports, reason = "the pipeline is about to use it")]
pub use words::counted;

/// All that the files gave.
#[derive(Default)]
pub struct Reading {
    pub collection: Collection,
    /// One for each paper.
    pub references: Vec<Reference>,
    pub report: Report,
}

impl Reading {
    /// Whether most of its records are a site's own pages.
    #[allow(dead_code, reason = "the pipeline is about to ask")]
    pub fn is_site(&self) -> bool {
        self.report.files.iter().filter(|file| file.is_site).map(|file| file.papers).sum::<usize>() * 2
            > self.report.papers
    }

    /// A reading with no papers is of use only for its report.
    pub fn check_papers(&self) -> Result<(), InputError> {
        let files = &self.report.files;
        let Some(first) = files.first().filter(|_| self.collection.papers.is_empty()) else { return Ok(()) };
        let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
        let why = files.iter().find_map(|file| file.skipped_lines().next()).map(|line| format!("; {line}"));
        let warnings: String = self.report.warnings.iter().map(|warning| format!(". {warning}")).collect();
        let cause = format!("no papers in it, read as {}{}{warnings}", first.format, why.unwrap_or_default());
        Err(Fault::new(cause).in_file(&names.join(", ")))
    }
}

/// The fictional papers that `papersift serve` shows when it is given no file.
pub fn sample() -> Collection {
    let config = InputConfig::default();
    let mut reader = Reader::new(&config);
    reader.add("sample.jsonl", include_bytes!("sample.jsonl").to_vec()).expect("the sample is valid");
    let Reading { collection, .. } = reader.finish().expect("the sample's ids are distinct");
    Collection { name: Some("Sample of fictional papers".into()), ..collection }
}

//! Bytes to papers, with no I/O.
//!
//! `formats` parses each file into a `Table` whose columns have the file's own names. `papers` maps those to the
//! `schema`, merges duplicates and gives out ids, with `markup` for plain text and `titles` for papers without one.

mod decode;
mod error;
mod formats;
pub mod limits;
mod markup;
mod papers;
mod report;
mod schema;
mod table;
mod titles;
mod values;
mod words;

use crate::config::InputConfig;
use crate::paper::Collection;
pub use decode::text as decode;
pub use error::{Fault, InputError};
pub use formats::has_known_extension;
pub use formats::openreview::public_record;
pub use markup::{printable, readable};
use papers::Draft;
use report::FileReport;
pub use report::Report;

/// Reads files, one after the other, into one collection.
pub struct Reader<'a> {
    config: &'a InputConfig,
    name: Option<String>,
    drafts: Vec<Draft>,
    report: Report,
}

impl<'a> Reader<'a> {
    pub fn new(config: &'a InputConfig) -> Self {
        Self { config, name: None, drafts: Vec::new(), report: Report::default() }
    }

    /// The name is for messages, and its extension hints at the format.
    pub fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        let in_file = |fault: Fault| fault.in_file(file);
        for mut table in formats::parse(file, bytes, self.config).map_err(in_file)? {
            limits::check_papers(self.drafts.len() + table.records.len()).map_err(in_file)?;
            self.name = self.name.take().or(table.name.take());
            let mut report = FileReport::new(file, &mut table);
            self.drafts
                .extend(papers::draft(table, self.report.files.len(), self.config, &mut report).map_err(in_file)?);
            self.report.files.push(report);
        }
        Ok(())
    }

    /// Lists a file in the report as one that was passed over.
    pub fn ignore(&mut self, file: String) {
        self.report.ignored.push(file);
    }

    pub fn finish(mut self) -> Result<(Collection, Report), InputError> {
        if self.report.files.is_empty() {
            return Err(InputError::NoFiles);
        }
        self.report.note_unknown_columns(self.config);
        let papers = papers::finish(self.drafts, &mut self.report)?;
        Ok((Collection { name: self.name, papers }, self.report))
    }
}

/// The fictional papers that `papersift serve` shows when it is given no file.
pub fn sample() -> Collection {
    let config = InputConfig::default();
    let mut reader = Reader::new(&config);
    reader.add("sample.jsonl", include_bytes!("sample.jsonl").to_vec()).expect("the sample is valid");
    let (collection, _) = reader.finish().expect("the sample's ids are distinct");
    Collection { name: Some("Sample of fictional papers".into()), ..collection }
}

//! Bytes to papers, with no I/O.
//!
//! `formats` parses each file into a `Table` whose columns have the file's own names. `policy` says which columns and
//! rows may go out. `papers` maps those to the `schema`,
//! merges duplicates and gives out ids, with `markup` for plain text and `titles` for papers without one.

mod column;
mod decode;
mod error;
mod formats;
pub mod limits;
mod lists;
mod markup;
mod papers;
mod policy;
mod report;
mod schema;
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
use papers::Draft;
pub use policy::decisions::is_named_as_rejected;
pub use report::{Report, Written};

/// All that the files gave.
#[derive(Default)]
pub struct Reading {
    pub collection: Collection,
    /// One for each paper.
    pub references: Vec<Reference>,
    pub report: Report,
}

impl Reading {
    /// A reading with no papers is of use only for its report.
    pub fn check_papers(&self) -> Result<(), InputError> {
        let files = &self.report.files;
        let Some(first) = files.first().filter(|_| self.collection.papers.is_empty()) else { return Ok(()) };
        let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
        let why = files.iter().find_map(|file| file.skipped_lines().next()).map(|line| format!("; {line}"));
        let cause = format!("no papers in it, read as {}{}", first.format, why.unwrap_or_default());
        Err(Fault::new(cause).in_file(&names.join(", ")))
    }
}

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
        let drafts = formats::parse(file, bytes, self.config).and_then(|mut tables| {
            let records: usize = tables.iter().map(|table| table.records.len()).sum();
            limits::check_papers(self.drafts.len() + records)?;
            let name = tables.iter_mut().find_map(|table| table.name.take());
            let drafts = papers::draft(file, tables, self.config, &mut self.report)?;
            self.name = self.name.take().or(name);
            Ok(drafts)
        });
        self.drafts.extend(drafts.map_err(|fault| fault.in_file(file))?);
        Ok(())
    }

    /// As [`add`](Self::add), for a file that was only found in a folder, and may well be something else.
    pub fn add_found(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        match self.add(file, bytes) {
            Err(InputError::NoList { .. }) if formats::is_seldom_a_list(file) => self.ignore(file.to_owned()),
            Err(error @ InputError::NoList { .. }) => self.report.warnings.push(format!("passed over {error}")),
            outcome => return outcome,
        }
        Ok(())
    }

    /// Lists a file in the report as one that was passed over.
    pub fn ignore(&mut self, file: String) {
        self.report.ignored.push(file);
    }

    pub fn finish(mut self) -> Result<Reading, InputError> {
        if self.report.files.is_empty() {
            let passed_over = [&self.report.warnings[..], &self.report.ignored].concat();
            return Err(InputError::NoFiles(words::some_of(&passed_over, "; ")));
        }
        self.report.warn_of_unknown_names(self.config);
        let (papers, references) = papers::finish(self.drafts, self.config, &mut self.report)?;
        Ok(Reading { collection: Collection { name: self.name, papers }, references, report: self.report })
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

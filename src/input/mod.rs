//! Bytes to papers, with no I/O.
//!
//! `formats` and `lists` parse each file into a `Table` whose columns have the file's own names. `policy` says which
//! columns and rows may go out. `papers` maps them to the `schema`, merges duplicates and gives out ids, with `markup`
//! for plain text and `titles` for papers without one. `audit` judges the result, and `report` tells of it all.

mod audit;
mod column;
mod decode;
mod dialects;
mod error;
mod formats;
mod grid;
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
use formats::Parsed;
pub use formats::has_known_extension;
pub use formats::openreview::public_record;
pub use lists::pattern_of;
pub use markup::{printable, readable};
use papers::{Draft, Drafted, Refusals};
use policy::decisions::{is_in_rejected_path, may_be_rejected};
pub use report::{Report, Written};
use std::ops::Range;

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
        let warnings: String = self.report.warnings.iter().map(|warning| format!(". {warning}")).collect();
        let cause = format!("no papers in it, read as {}{}{warnings}", first.format, why.unwrap_or_default());
        Err(Fault::new(cause).in_file(&names.join(", ")))
    }
}

/// Reads files, one after the other, into one collection.
pub struct Reader<'a> {
    config: &'a InputConfig,
    name: Option<String>,
    drafts: Vec<Draft>,
    refusals: Refusals,
    /// The files with decisions and no titles: their reports, their fault, and whether they were only found.
    untitled: Vec<(Range<usize>, InputError, bool)>,
    report: Report,
}

impl<'a> Reader<'a> {
    pub fn new(config: &'a InputConfig) -> Self {
        Self {
            config,
            name: None,
            drafts: Vec::new(),
            refusals: Refusals::default(),
            untitled: Vec::new(),
            report: Report::default(),
        }
    }

    /// The name is for messages, and its extension hints at the format.
    pub fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        self.read(file, bytes, false)
    }

    /// As [`add`](Self::add), for a file that was only found in a folder, and may well be something else.
    pub fn add_found(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        let outcome = self.read(file, bytes, true);
        match outcome {
            _ if is_in_rejected_path(file) => self.ignore(file.to_owned()),
            Err(InputError::NoList { .. }) if formats::is_seldom_a_list(file) => self.ignore(file.to_owned()),
            Err(error @ InputError::NoList { .. }) => self.report.warnings.push(format!("passed over {error}")),
            outcome => return outcome,
        }
        Ok(())
    }

    fn read(&mut self, file: &str, bytes: Vec<u8>, is_found: bool) -> Result<(), InputError> {
        let (first, is_rejected) = (self.report.files.len(), is_in_rejected_path(file));
        let in_file = |fault: Fault| fault.in_file(file);
        let Parsed { readings, head } = formats::parse(file, bytes, self.config).map_err(in_file)?;
        let drafted = readings.into_iter().map(|mut tables| {
            limits::check_papers(self.drafts.len() + tables.iter().map(|table| table.records.len()).sum::<usize>())?;
            for table in &mut tables {
                table.rejected |= is_rejected;
                table.may_be_rejected = may_be_rejected(file);
            }
            let name = tables.iter_mut().find_map(|table| table.name.take()).filter(|_| !is_rejected);
            Ok((name, papers::draft(file, tables, &head, first, self.config)?))
        });
        let fault_rate = |drafted: &Result<(_, Drafted), Fault>| {
            audit::fault_rate(drafted.iter().flat_map(|(_, drafted)| &drafted.reports).map(|report| &report.audit))
        };
        // Of equals, the first.
        let best =
            drafted.min_by(|one, other| fault_rate(one).total_cmp(&fault_rate(other))).expect("there is a reading");
        let (name, Drafted { drafts, reports, refusals, untitled }) = best.map_err(in_file)?;
        self.name = self.name.take().or(name);
        self.drafts.extend(drafts);
        self.refusals.extend(refusals);
        self.untitled.extend(untitled.map(|fault| (first..first + reports.len(), fault.in_file(file), is_found)));
        reports.into_iter().for_each(|report| self.report.add(report));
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
        let joined = self.refusals.apply(&mut self.drafts, &mut self.report.files);
        for (tables, error, is_found) in self.untitled {
            match is_found {
                _ if joined.iter().any(|table| tables.contains(table)) => {}
                true => self.report.warnings.push(format!("passed over {error}")),
                false => return Err(error),
            }
        }
        self.report.raise_doubts();
        self.report.warn_of_unknown_names(self.config);
        let (papers, references) = papers::finish(self.drafts, self.config, &mut self.report)?;
        // A file of rejected papers that was found in a folder has served for its no's alone.
        let Report { files, ignored, .. } = &mut self.report;
        files.retain(|file| file.papers > 0 || papers.is_empty() || !ignored.contains(&file.name));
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

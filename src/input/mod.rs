//! Files as people have them, to papers.
//!
//! `source` finds and unpacks the files, `formats` parses each into a `Table` of loosely named columns, and `papers`
//! decides what the columns mean, merges duplicates and gives out ids.

pub mod error;
mod formats;
pub mod limits;
pub mod note;
mod papers;
mod report;
mod source;
pub mod table;
pub mod text;
mod words;

use crate::config::InputConfig;
use crate::paper::Collection;
use error::Fault;
pub use error::InputError;
use papers::Draft;
use report::FileReport;
pub use report::Report;
use std::path::PathBuf;
pub use text::readable;

/// Reads files and folders into one collection, and says what it understood. The path `-` is standard input.
pub fn read(paths: &[PathBuf], config: &InputConfig) -> Result<(Collection, Report), InputError> {
    let found = source::find(paths)?;
    let mut reading = Reading::default();
    for path in &found.files {
        let name = source::name_of(path);
        let bytes = source::load(path).map_err(|fault| fault.in_file(&name))?;
        reading.add(&name, bytes, config).map_err(|fault| fault.in_file(&name))?;
    }
    reading.report.ignored = found.ignored;
    reading.finish(config)
}

/// The fictional papers that `papersift serve` shows when it is given no file.
pub fn sample() -> Collection {
    let config = InputConfig::default();
    let mut reading = Reading::default();
    reading.add("sample.jsonl", include_bytes!("sample.jsonl").to_vec(), &config).expect("the sample is valid");
    let (collection, _) = reading.finish(&config).expect("the sample's ids are distinct");
    Collection { name: Some("Sample of fictional papers".into()), ..collection }
}

/// The files read so far.
#[derive(Default)]
struct Reading {
    name: Option<String>,
    drafts: Vec<Draft>,
    report: Report,
}

impl Reading {
    fn add(&mut self, file: &str, bytes: Vec<u8>, config: &InputConfig) -> Result<(), Fault> {
        for mut table in formats::parse(file, bytes, config)? {
            limits::check_papers(self.drafts.len() + table.records.len())?;
            self.name = self.name.take().or(table.name.take());
            let mut report = FileReport::new(file, &mut table);
            self.drafts.extend(papers::draft(table, self.report.files.len(), config, &mut report)?);
            self.report.files.push(report);
        }
        Ok(())
    }

    fn finish(mut self, config: &InputConfig) -> Result<(Collection, Report), InputError> {
        self.report.note_unknown_columns(config);
        let papers = papers::finish(self.drafts, &mut self.report)?;
        Ok((Collection { name: self.name, papers }, self.report))
    }
}

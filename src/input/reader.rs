//! Files, one after the other, to one collection.

use super::error::{Fault, InputError};
use super::formats::{self, Parsed};
use super::papers::{self, Drafted};
use super::policy::decisions::{is_in_rejected_path, may_be_rejected};
use super::report::Report;
use super::site::{self, Generator, Page};
use super::table::Table;
use super::{Reading, audit, join, limits, words};
use crate::config::InputConfig;
use crate::paper::Collection;

struct File {
    name: String,
    /// The start of its text.
    head: String,
    tables: Vec<Table>,
    is_found: bool,
}

/// Files are parsed as they come, and judged when all are there, since a table may belong to any other.
pub struct Reader<'a> {
    config: &'a InputConfig,
    files: Vec<File>,
    records: usize,
    report: Report,
}

impl<'a> Reader<'a> {
    pub fn new(config: &'a InputConfig) -> Self {
        Self { config, files: Vec::new(), records: 0, report: Report::default() }
    }

    /// The name is for messages, and its extension hints at the format.
    pub fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        self.parse(file, bytes, false).map_err(|fault| fault.in_file(file))
    }

    /// As [`add`](Self::add), for a file that was only found in a folder, and may well be something else.
    pub fn add_found(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        self.parse(file, bytes, true).or_else(|fault| self.pass_over(file, fault))
    }

    /// The pages of the site in `folder`.
    pub fn add_site(&mut self, folder: &str, pages: Vec<Page>, generator: &Generator) -> Result<(), InputError> {
        let tables = vec![site::table(pages, generator, self.config)];
        self.push(File { name: folder.to_owned(), head: String::new(), tables, is_found: false })
            .map_err(|fault| fault.in_file(folder))
    }

    /// Lists a file in the report as one that was passed over.
    pub fn ignore(&mut self, file: String) {
        self.report.ignored.push(file);
    }

    /// A file in a folder stops the build only if it is broken.
    pub fn pass_over(&mut self, file: &str, fault: Fault) -> Result<(), InputError> {
        let is_rejected = is_in_rejected_path(file) || may_be_rejected(file);
        match fault.in_file(file) {
            InputError::NoList { .. } if formats::is_seldom_a_list(file) && !is_rejected => {
                self.ignore(file.to_owned())
            }
            error @ InputError::NoList { .. } => {
                let outcome = if is_rejected { "NO PAPER IS HELD BACK for " } else { "passed over " };
                self.report.warnings.push(format!("{outcome}{error}"));
            }
            error => return Err(error),
        }
        Ok(())
    }

    fn parse(&mut self, file: &str, bytes: Vec<u8>, is_found: bool) -> Result<(), Fault> {
        let Parsed { mut readings, head } = formats::parse(file, bytes, self.config)?;
        let (is_rejected, may_be_rejected) = (is_in_rejected_path(file), may_be_rejected(file));
        let stem = file.rsplit(['/', '\\']).next().and_then(|name| name.split('.').next()).unwrap_or_default();
        for table in readings.iter_mut().flatten() {
            table.rejected |= is_rejected;
            (table.may_be_rejected, table.is_found) = (may_be_rejected, is_found);
            table.name.take_if(|_| is_rejected);
            table.label.extend(table.label.is_empty().then_some(stem));
        }
        let fault_rate = |tables: &Vec<Table>| {
            let mut trial = Drafted::default();
            _ = trial.add(file, tables.clone(), &head, self.config);
            audit::fault_rate(trial.reports.iter().map(|report| &report.audit))
        };
        // Of equals, the first.
        let rates = (0..).zip(&readings).filter(|_| readings.len() > 1).map(|(at, tables)| (at, fault_rate(tables)));
        let best = rates.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(at, _)| at);
        self.push(File { name: file.to_owned(), tables: readings.swap_remove(best), head, is_found })
    }

    fn push(&mut self, mut file: File) -> Result<(), Fault> {
        let (patterns, set) = self.config.values_for(&file.name);
        self.report.patterns.extend(patterns);
        for table in &mut file.tables {
            self.records += table.records.len();
            table.set = set.clone();
        }
        self.files.push(file);
        limits::check_papers(self.records)
    }

    pub fn finish(mut self) -> Result<Reading, InputError> {
        let mut files = std::mem::take(&mut self.files);
        join::link(&mut Vec::from_iter(files.iter_mut().flat_map(|file| &mut file.tables)), self.config);
        let (mut drafted, mut name, is_alone) = (Drafted::default(), None, files.len() == 1);
        for File { name: file, head, mut tables, is_found } in files {
            let own_name = tables.iter_mut().filter(|table| table.join.is_none()).find_map(|table| table.name.take());
            let first = drafted.reports.len();
            let outcome = drafted.add(&file, tables, &head, self.config);
            // A file of rejected papers that was found in a folder serves for its no's alone.
            let is_aside = is_found && is_in_rejected_path(&file);
            drafted.reports[first..]
                .iter_mut()
                .for_each(|it| (it.is_unread, it.is_aside) = (outcome.is_err(), is_aside));
            match outcome.map_err(|fault| if is_alone { fault } else { fault.unjoined() }) {
                Ok(()) if is_aside => self.ignore(file),
                Ok(()) => name = name.or(own_name),
                Err(fault) if is_found => self.pass_over(&file, fault)?,
                Err(fault) => return Err(fault.in_file(&file)),
            }
        }
        let mut report = self.report;
        if drafted.reports.iter().all(|file| file.is_unread) {
            return Err(InputError::NoFiles(words::some_of(&[report.warnings, report.ignored].concat(), "; ")));
        }
        let (papers, references) = papers::finish(drafted, self.config, &mut report)?;
        report.files.retain(|file| !file.is_unread && (!file.is_aside || papers.is_empty()));
        report.raise_doubts();
        report.warn_of_unknown_names(self.config);
        Ok(Reading { collection: Collection { name, papers }, references, report })
    }
}

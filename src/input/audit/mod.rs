//! Judges the papers that came out, by checks that know no format. It chooses between rival readings of a file, and
//! what it still doubts becomes a warning.

mod checks;
mod doubt;
mod leftovers;

use super::table::{Place, Table};
use crate::config::InputConfig;
use crate::paper::Paper;
pub use doubt::{Doubt, Finding, Kind};
pub use leftovers::sources;

/// How many papers of a table are looked at.
const SAMPLE: usize = 300;

/// A paper, and the input that it was made from.
pub struct Entry<'a> {
    pub paper: &'a Paper,
    pub has_link: bool,
    pub place: Place,
    pub source: &'a str,
}

/// What the checks found in a sample of a table's papers.
#[derive(Debug, Default)]
pub struct Audit {
    pub checked: usize,
    /// Its entries were found in free text, and not in columns.
    pub is_free_text: bool,
    pub findings: Vec<Finding>,
}

/// Every how-manieth record is in the sample.
fn stride(table: &Table) -> usize {
    table.records.len() / SAMPLE + 1
}

impl Audit {
    pub fn of(entries: &[Entry], is_free_text: bool, config: &InputConfig) -> Self {
        let mut findings = checks::odd_parts(entries);
        findings.extend(entries.iter().flat_map(leftovers::unused));
        if is_free_text {
            findings.extend(checks::unlike_the_rest(entries));
        }
        findings.retain(|finding| !is_settled(finding.kind, is_free_text, config));
        Self { checked: entries.len(), is_free_text, findings }
    }

    /// The lines of `text` that begin as those of the titles do, and that no record got.
    pub fn add_lost_records(&mut self, text: &str, titles: &[String], config: &InputConfig) {
        if !is_settled(Kind::LostRecords, self.is_free_text, config) {
            let stride = (titles.len() / self.checked.max(1)).max(1);
            self.findings.extend(leftovers::lost_records(text, titles).into_iter().step_by(stride));
        }
    }
}

/// The owner's word on a part settles the doubts about it.
fn is_settled(kind: Kind, is_free_text: bool, config: &InputConfig) -> bool {
    config.columns.contains_key(kind.part())
        || config.drop.iter().any(|name| name.eq_ignore_ascii_case(kind.part()))
        || is_free_text && config.pattern.is_some()
        || kind == Kind::Abstracts && config.titles.is_some()
}

/// The share of the papers that something is wrong with. The reading with the least is the best.
pub fn fault_rate<'a>(audits: impl Iterator<Item = &'a Audit>) -> f64 {
    let (found, checked) = audits.fold((0, 0), |sum, audit| (sum.0 + audit.findings.len(), sum.1 + audit.checked));
    if checked == 0 { f64::INFINITY } else { found as f64 / checked as f64 }
}

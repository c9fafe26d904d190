//! Records to drafts of papers, by the plan for their columns.

use super::plan::Plan;
use super::{Draft, fields, privacy};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits::{FIELD_BYTES, MIB};
use crate::input::markup::{Braces, one_line, readable_with};
use crate::input::report::{FileReport, counted};
use crate::input::schema::{ARXIV_IDS, DATES, OPENREVIEW_IDS, PUBMED_IDS, Role};
use crate::input::table::{Place, Record, Table, Values, is_blank};
use crate::input::values::links::{self, Work};
use crate::input::values::{contacts, dates, lists, names};
use crate::paper::Paper;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};

/// What databases write in place of an abstract.
const NO_ABSTRACT: [&str; 4] = ["[No abstract available]", "No abstract available", "No abstract available.", "N/A"];

/// The papers of one table, which is file number `file` of the report.
pub fn draft(table: Table, file: usize, config: &InputConfig, report: &mut FileReport) -> Result<Vec<Draft>, Fault> {
    if table.records.is_empty() {
        return Ok(Vec::new());
    }
    let plan = Plan::new(&table, config, report)?;
    let converter = Converter::new(&plan, config, file, table.braces);
    let converted: Vec<_> = table.records.into_par_iter().map(|record| converter.convert(record)).collect();
    let mut drafts = Vec::with_capacity(converted.len());
    let mut withheld = BTreeMap::<&str, usize>::new();
    for result in converted {
        let (draft, columns) = result?;
        columns.into_iter().for_each(|column| *withheld.entry(column).or_default() += 1);
        if draft.paper.title.is_empty() && draft.paper.abstract_text.is_empty() {
            report.skipped.push((draft.place, "no title and no abstract".into()));
        } else {
            drafts.push(draft);
        }
    }
    for (column, count) in withheld {
        let values = counted(count, "value");
        report.notes.push(format!("left out {values} of \"{column}\": e-mail addresses, local paths or not web links"));
    }
    if drafts.iter().all(|draft| draft.paper.url.is_none() && draft.spare_url.is_none()) {
        for draft in &mut drafts {
            draft.spare_url = draft.paper.fields.get("links").and_then(|links| links[0].as_str()).and_then(links::url);
        }
    }
    report.papers = drafts.len();
    Ok(drafts)
}

struct Converter<'a> {
    plan: &'a Plan,
    config: &'a InputConfig,
    file: usize,
    braces: Braces,
    // Columns that tell something even where they are not published.
    dois: Vec<&'a str>,
    arxiv_ids: Vec<&'a str>,
    openreview_ids: Vec<&'a str>,
    pubmed_ids: Vec<&'a str>,
    dates: Vec<&'a str>,
    /// Embase gives the journal, the year and the pages as one text.
    embase_source: Vec<&'a str>,
}

impl<'a> Converter<'a> {
    fn new(plan: &'a Plan, config: &'a InputConfig, file: usize, braces: Braces) -> Self {
        let called = |keys: &str| keys.split(' ').filter_map(|key| Some(plan.by_key.get(key)?.as_str())).collect();
        let is_embase = plan.by_key.keys().any(|key| key.starts_with("emtree"));
        let mut dois: Vec<&str> = called("openurllink");
        dois.splice(0..0, plan.fields.iter().filter(|(_, field)| field.name == "doi").map(|(name, _)| name.as_str()));
        Self {
            plan,
            config,
            file,
            braces,
            dois,
            arxiv_ids: called(ARXIV_IDS),
            openreview_ids: called(OPENREVIEW_IDS),
            pubmed_ids: called(PUBMED_IDS),
            dates: called(DATES),
            embase_source: if is_embase { called("source") } else { Vec::new() },
        }
    }

    fn plain(&self, text: &str) -> String {
        if self.config.markup == Some(false) { one_line(text).into_owned() } else { readable_with(text, self.braces) }
    }

    /// The draft, and the columns of which a value was withheld.
    fn convert(&self, Record { place, mut values }: Record) -> Result<(Draft, Vec<&'a str>), Fault> {
        let mut withheld = Vec::new();
        let mut paper = Paper::default();
        let doi = first_of(&values, &self.dois, links::doi_in);
        let arxiv = first_of(&values, &self.arxiv_ids, Work::named_by);
        let openreview = first_of(&values, &self.openreview_ids, Work::openreview);
        let pubmed = first_of(&values, &self.pubmed_ids, |id| id.trim().parse::<u32>().ok());
        let year = first_of(&values, &self.dates, dates::year_in);
        let source = first_of(&values, &self.embase_source, |source| {
            let (journal, rest) = source.split_once(" (")?;
            Some((self.plain(journal), dates::year_in(rest)))
        });
        for role in Role::ALL {
            let filled = |column: &&String| values.get(*column).is_some_and(|value| !is_blank(value));
            let Some(column) = self.plan.columns(role).iter().find(filled) else { continue };
            let value = values[column].take();
            check_size(place, column, &value)?;
            self.fill(&mut paper, role, value);
            if role == Role::Url && paper.url.is_none() {
                withheld.push(column.as_str());
            }
        }
        for (column, mut value) in values {
            let Some((column, field)) = self.plan.fields.get_key_value(&column) else { continue };
            check_size(place, column, &value)?;
            if !field.wanted && privacy::scrub(&mut value) {
                withheld.push(column);
            }
            let value = field.shape.read(value, |text| self.plain(text)).filter(|value| !is_blank(value));
            paper.fields.extend(value.map(|value| (field.name.clone(), value)));
        }
        let (journal, source_year) = source.unzip();
        self.infer(&mut paper, "doi", doi.as_deref());
        self.infer(&mut paper, "venue", journal);
        self.infer(&mut paper, "year", year.or(source_year.flatten()));
        let decision = paper.fields.get("venue").and_then(Value::as_str).and_then(fields::decision_in);
        self.infer(&mut paper, "decision", decision);
        add_mentioned_links(&mut paper);

        let named = [paper.url.as_deref(), Some(paper.id.as_str())].map(|text| Work::named_by(text?));
        let doi_work = doi.as_deref().and_then(Work::doi);
        let mut works: Vec<_> = [doi_work, arxiv, openreview].into_iter().chain(named).flatten().collect();
        works.sort();
        works.dedup();
        let spare_url = (doi.as_deref().map(links::doi_url))
            .or_else(|| works.first().filter(|_| paper.url.is_none()).map(Work::url))
            .or_else(|| pubmed.map(|id| format!("https://pubmed.ncbi.nlm.nih.gov/{id}/")))
            .or_else(|| paper.fields.get("pdf").and_then(Value::as_str).and_then(links::url));
        let id_is_local = self.plan.ids_are_local;
        Ok((Draft { paper, file: self.file, place, id_is_local, works, spare_url }, withheld))
    }

    fn fill(&self, paper: &mut Paper, role: Role, value: Value) {
        let plain_list =
            |items: Vec<String>| items.into_iter().map(|item| self.plain(&item)).filter(|item| !item.is_empty());
        let first =
            |value| if let Value::Array(items) = value { items.into_iter().next().unwrap_or_default() } else { value };
        match role {
            Role::Id => paper.id = one_line(&lists::text(value)).into_owned(),
            Role::Title => paper.title = self.plain(&lists::text(first(value))),
            Role::Abstract => {
                let text = self.plain(&lists::text(value));
                paper.abstract_text = if NO_ABSTRACT.contains(&text.as_str()) { String::new() } else { text };
            }
            Role::Authors => {
                paper.authors = plain_list(names::authors(value, self.config.author_separator.as_deref())).collect();
            }
            Role::Keywords => {
                let configured = self.config.keyword_separator.as_deref();
                let mut seen = HashSet::new();
                let keywords = plain_list(lists::keywords(value, self.plan.keyword_separators, configured));
                paper.keywords = keywords
                    .filter(|keyword| !contacts::is_private(keyword) && seen.insert(keyword.to_lowercase()))
                    .collect();
            }
            Role::Url => paper.url = links::url(&one_line(&lists::text(first(value)))),
        }
    }

    /// Adds a field that follows from others, unless the record or the settings have their own say.
    fn infer(&self, paper: &mut Paper, name: &str, value: Option<impl Into<Value>>) {
        let is_settled = self.config.columns.contains_key(name) || self.config.drop.iter().any(|other| other == name);
        if let Some(value) = value.filter(|_| !is_settled) {
            paper.fields.entry(name).or_insert_with(|| value.into());
        }
    }
}

/// What `read` finds in the first of `columns` where it finds anything.
fn first_of<T>(values: &Values, columns: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<T> {
    columns.iter().find_map(|column| read(&lists::text(values.get(*column)?.clone())))
}

fn add_mentioned_links(paper: &mut Paper) {
    let mentioned = links::mentioned(&paper.abstract_text);
    if mentioned.is_empty() {
        return;
    }
    let slot = paper.fields.entry("links").or_insert(Value::Array(Vec::new()));
    if slot.is_string() {
        *slot = Value::Array(vec![slot.take()]);
    }
    if let Value::Array(links) = slot {
        let new: Vec<_> = mentioned.into_iter().map(Value::from).filter(|link| !links.contains(link)).collect();
        links.extend(new);
    }
}

fn check_size(place: Place, column: &str, value: &Value) -> Result<(), Fault> {
    fn size(value: &Value) -> usize {
        match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(|item| size(item) + 1).sum(),
            Value::Object(members) => members.iter().map(|(name, member)| name.len() + size(member)).sum(),
            _ => 1,
        }
    }
    if size(value) > FIELD_BYTES {
        let limit = FIELD_BYTES / MIB;
        return Err(Fault::at(place, format!("\"{column}\" is larger than the limit of {limit} MiB for one field")));
    }
    Ok(())
}

//! Records to drafts of papers, by the plan for their columns.

use super::plan::Plan;
use super::reference::{self, Sources};
use super::{Draft, fields};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits::{FIELD_BYTES, MIB, WORD_BYTES};
use crate::input::markup::{Braces, one_line, readable_with};
use crate::input::programme::Slot;
use crate::input::schema::{ARXIV_IDS, DATES, OPENREVIEW_IDS, PUBMED_IDS, Role, name_part};
use crate::input::table::{Place, Record, Table, Values, column_key, is_blank};
use crate::input::values::links::{self, Work};
use crate::input::values::{contacts, dates, lists, names};
use crate::input::words::pattern;
use crate::paper::{Paper, Reference};
use serde_json::Value;
use std::collections::HashSet;

/// What databases write in place of an abstract.
const NO_ABSTRACT: [&str; 4] = ["[No abstract available]", "No abstract available", "No abstract available.", "N/A"];

pub struct Converter<'a> {
    plan: &'a Plan,
    config: &'a InputConfig,
    sources: Sources,
    file: usize,
    braces: Braces,
    is_export: bool,
    is_site: bool,
    // Columns that tell something even where they are not published.
    dois: Vec<&'a str>,
    /// BibTeX's first styles had no field for a DOI, so people put it into a note.
    notes: Vec<&'a str>,
    arxiv_ids: Vec<&'a str>,
    openreview_ids: Vec<&'a str>,
    pubmed_ids: Vec<&'a str>,
    dates: Vec<&'a str>,
    subtitles: Vec<&'a str>,
    /// Embase gives the journal, the year and the pages as one text.
    embase_source: Vec<&'a str>,
}

impl<'a> Converter<'a> {
    pub fn new(plan: &'a Plan, sources: Sources, config: &'a InputConfig, file: usize, table: &Table) -> Self {
        let called =
            |keys: &str| -> Vec<_> { keys.split(' ').filter_map(|key| Some(plan.by_key.get(key)?.as_str())).collect() };
        let is_embase = plan.by_key.keys().any(|key| key.starts_with("emtree"));
        let mut dois: Vec<&str> = called("openurllink");
        dois.splice(0..0, plan.fields.iter().filter(|(_, field)| field.name == "doi").map(|(name, _)| name.as_str()));
        Self {
            plan,
            config,
            sources,
            file,
            braces: table.braces,
            is_export: table.export,
            is_site: table.is_site,
            dois,
            notes: if table.braces == Braces::Group { called("note howpublished") } else { Vec::new() },
            arxiv_ids: called(ARXIV_IDS),
            openreview_ids: called(OPENREVIEW_IDS),
            pubmed_ids: called(PUBMED_IDS),
            dates: called(DATES),
            subtitles: called("subtitle").into_iter().filter(|name| !plan.fields.contains_key(*name)).collect(),
            embase_source: if is_embase { called("source") } else { Vec::new() },
        }
    }

    fn plain(&self, text: &str) -> String {
        if self.config.markup == Some(false) { one_line(text).into_owned() } else { readable_with(text, self.braces) }
    }

    /// The draft, and the columns of which a value was withheld.
    pub fn convert(
        &self,
        Record { place, mut values, linked, is_doi_cited, .. }: Record,
    ) -> Result<(Draft, Vec<&'a str>), Fault> {
        let mut withheld = Vec::new();
        let (mut paper, mut cell_link) = (Paper::default(), None);
        let doi = first_of(&values, &self.dois, links::doi_in);
        let noted_doi = first_of(&values, &self.notes, links::doi_in);
        let arxiv = first_of(&values, &self.arxiv_ids, Work::named_by);
        let openreview = first_of(&values, &self.openreview_ids, Work::openreview);
        let pubmed = first_of(&values, &self.pubmed_ids, |id| id.trim().parse::<u32>().ok());
        let year = first_of(&values, &self.dates, dates::year_of);
        let source = first_of(&values, &self.embase_source, |source| {
            let (journal, rest) = source.split_once(" (")?;
            Some((self.plain(journal), dates::year_in(rest)))
        });
        let reference = if self.is_site { Reference::default() } else { self.reference(place, &values)? };
        let cells = self.plan.slots.iter().filter_map(|(column, meaning)| Some((meaning, values.get(column)?)));
        let cells = cells.filter(|(_, value)| !value.as_str().is_some_and(contacts::is_private));
        let mut slots = Slot::all_in(cells, (self.file, place));
        for role in Role::ALL {
            let filled = |column: &&String| values.get(*column).is_some_and(|value| !is_blank(value));
            let Some(column) = self.plan.columns(role).iter().find(filled) else { continue };
            let is_joined = self.plan.joined.contains(&role);
            let value = if is_joined { joined(&values, self.plan.columns(role)) } else { values[column].take() };
            check_size(place, column, &value)?;
            self.fill(&mut paper, role, value);
            if role == Role::Url && paper.url.is_none() {
                withheld.push(column.as_str());
            } else if role == Role::Url && linked.contains(column) {
                // No id is derived from it, so that a table has the same ids when it is saved as CSV.
                cell_link = paper.url.take();
            }
        }
        // A CV's `\href{address}{Title}`.
        let is_tex = self.braces == Braces::Group;
        let linked_title = is_tex.then(|| pattern!(r"^(.+) \((https?://\S+)\)$").captures(&paper.title));
        if let Some((_, [title, url])) = linked_title.flatten().map(|found| found.extract()) {
            (paper.title, cell_link) = (title.to_owned(), links::url(url));
        }
        let subtitle = first_of(&values, &self.subtitles, |text| Some(self.plain(text)));
        if let Some(subtitle) = subtitle.filter(|text| !paper.title.is_empty() && !paper.title.contains(text)) {
            check_size(place, "subtitle", &subtitle.as_str().into())?;
            paper.title.extend([if paper.title.ends_with([':', '?', '!', '.']) { " " } else { ": " }, &subtitle]);
        }
        for (column, mut value) in values {
            let Some((column, field)) = self.plan.fields.get_key_value(&column) else { continue };
            check_size(place, column, &value)?;
            if field.scrutiny.is_some_and(|scrutiny| scrutiny.scrub(&mut value)) {
                withheld.push(column);
            }
            value = value.as_str().and_then(links::on_openreview).map_or(value, Value::from);
            let value = field.shape.read(value, |text| self.plain(text)).filter(|value| !is_blank(value));
            paper.fields.extend(value.map(|value| (field.name.clone(), value)));
        }
        let (journal, source_year) = source.unzip();
        self.infer(&mut paper, "doi", doi.as_deref());
        self.infer(&mut paper, "venue", journal);
        self.infer(&mut paper, "year", year.or(source_year.flatten()));
        let decision = paper.fields.get("venue").and_then(Value::as_str).and_then(fields::decision_in);
        self.infer(&mut paper, "decision", decision);
        if let Some(listed) =
            paper.fields.get("slots").and_then(|it| Slot::listed_in(it, (self.file, place), self.is_export))
        {
            paper.fields.shift_remove("slots");
            slots = listed;
        }
        if !self.is_site {
            add_mentioned_links(&mut paper);
        } else if !paper.keywords.is_empty() {
            paper.fields.insert("tags".into(), paper.keywords.clone().into());
        }

        let named = [paper.url.as_deref(), Some(paper.id.as_str())].map(|text| Work::named_by(text?));
        let doi_work = doi.as_deref().filter(|_| !is_doi_cited).and_then(Work::doi);
        let mut works: Vec<_> = [doi_work, arxiv, openreview].into_iter().chain(named).flatten().collect();
        works.sort();
        works.dedup();
        let spare_url = cell_link
            .or_else(|| doi.as_deref().map(links::doi_url))
            .or_else(|| works.first().filter(|_| paper.url.is_none()).map(Work::url))
            .or_else(|| pubmed.map(|id| format!("https://pubmed.ncbi.nlm.nih.gov/{id}/")))
            .or_else(|| noted_doi.as_deref().map(links::doi_url))
            .or_else(|| paper.fields.get("pdf").and_then(Value::as_str).and_then(links::url));
        let id_is_key = is_tex || pattern!(r"^[A-Za-z]{3,}[_:-]?(?:19|20)[0-9]{2}[A-Za-z]*$").is_match(&paper.id);
        Ok((Draft { paper, reference, id_is_key, works, spare_url, slots, ..self.blank(place) }, withheld))
    }

    /// A draft that says nothing.
    pub fn blank(&self, place: Place) -> Draft {
        let (paper, reference, also_in, guessed, works, slots) = Default::default();
        let (file, id_is_local) = (self.file, self.plan.ids_are_local);
        Draft {
            paper,
            reference,
            file,
            also_in,
            place,
            id_is_local,
            id_is_key: false,
            guessed,
            works,
            spare_url: None,
            slots,
        }
    }

    fn name_style(&self) -> names::Style<'a> {
        names::Style { separator: self.config.author_separator.as_deref(), is_given_first: self.plan.is_given_first }
    }

    fn reference(&self, place: Place, values: &Values) -> Result<Reference, Fault> {
        let columns = self.plan.columns(Role::Authors);
        let whole = self.plan.joined.contains(&Role::Authors).then(|| joined(values, columns));
        let authors = whole
            .as_ref()
            .or_else(|| columns.iter().filter_map(|column| values.get(column)).find(|value| !is_blank(value)));
        for column in self.sources.columns().chain(columns) {
            values.get(column).map_or(Ok(()), |value| check_size(place, column, value))?;
        }
        let mut reference = self.sources.read(values, authors, self.name_style(), |text| self.plain(text));
        let source = self.embase_source.iter().find_map(|column| values.get(*column)?.as_str());
        reference::add_embase_source(&mut reference, source.unwrap_or_default());
        Ok(reference)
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
                paper.authors = names::authors(value, self.name_style(), |name| self.plain(name));
            }
            Role::Keywords => {
                let configured = self.config.keyword_separator.as_deref();
                let mut seen = HashSet::new();
                let keywords = plain_list(lists::keywords(value, self.plan.keyword_separators, configured));
                paper.keywords = keywords
                    .filter(|keyword| !contacts::is_private(keyword) && seen.insert(keyword.to_lowercase()))
                    .collect();
            }
            Role::Url => {
                let link = first(value);
                let link = link.get("url").or(link.get("href")).unwrap_or(&link);
                let link = one_line(&lists::text(link.clone())).into_owned();
                // A site's own /home/ is not this computer's.
                let is_page = self.is_site && pattern!(r"^/[^/\\]").is_match(&link);
                paper.url = if is_page { Some(link) } else { links::url(&link) };
            }
        }
    }

    /// Adds a field that follows from others, unless the record or the settings have their own say.
    fn infer(&self, paper: &mut Paper, name: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value.filter(|_| !self.config.columns.contains_key(name)) {
            paper.fields.entry(name).or_insert_with(|| value.into());
        }
    }
}

/// One list from columns such as "Author 1" and "Author 2", where "First name" and "Last name" make one item.
fn joined(values: &Values, columns: &[String]) -> Value {
    let mut items = Values::new();
    for (column, value) in columns.iter().filter_map(|column| Some((column, values.get(column)?.clone()))) {
        match name_part(&column_key(column)) {
            Some((number, part)) => items.entry(number).or_insert(Value::Null)[part] = value,
            // "Authors" beside "Co-authors" are lists themselves.
            None if columns.iter().any(|column| column_key(column).contains("authors")) => {
                let all = names::listed_in(value, names::Style::default());
                items.extend((0..).zip(all).map(|(at, name)| (format!("{column} {at}"), name)));
            }
            None => drop(items.insert(column.clone(), value)),
        }
    }
    items.into_values().collect()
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
    if size(value) > WORD_BYTES
        && value.to_string().split(|c: char| !c.is_alphanumeric()).any(|word| word.len() > WORD_BYTES)
    {
        return Err(Fault::at(place, format!("\"{column}\" has a word longer than the limit of 10,000 bytes")));
    }
    Ok(())
}

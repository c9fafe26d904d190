//! A paper's bibliographic record, in the terms of CSL.

use serde::Serialize;
use serde_json::{Map, Value, json};

/// A paper's bibliographic record as a CSL-JSON item, without its abstract. Empty for a paper that has none.
pub type CslItem = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variable {
    Id,
    Type,
    Title,
    CitationKey,
    Author,
    Editor,
    Translator,
    ContainerTitle,
    CollectionTitle,
    Volume,
    Issue,
    Number,
    Page,
    Edition,
    ChapterNumber,
    Publisher,
    PublisherPlace,
    Genre,
    Issued,
    /// Such as "in press".
    Status,
    Note,
    Archive,
    #[serde(rename = "archive_location")]
    ArchiveLocation,
    #[serde(rename = "DOI")]
    Doi,
    #[serde(rename = "ISBN")]
    Isbn,
    #[serde(rename = "ISSN")]
    Issn,
    #[serde(rename = "PMID")]
    Pmid,
    #[serde(rename = "URL")]
    Url,
}

impl Variable {
    pub fn name(self) -> String {
        json!(self).as_str().unwrap_or_default().to_owned()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Content {
    Text(String),
    Names(Vec<NameParts>),
    Date(Date),
}

/// A person, or with `literal` an organisation. A part that the name lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct NameParts {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub family: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub given: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub dropping_particle: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub non_dropping_particle: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub suffix: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub literal: String,
}

impl NameParts {
    /// Whether it ends a list that was cut short.
    pub fn is_others(&self) -> bool {
        self.literal == "others"
    }

    /// With its particles, as in "van der Berg" and "d'Alembert", or an organisation's whole name.
    pub fn family_name(&self) -> String {
        let parts = [&self.literal, &self.dropping_particle, &self.non_dropping_particle, &self.family];
        parts.into_iter().filter(|part| !part.is_empty()).fold(String::new(), |name, part| {
            let gap = if name.is_empty() || name.ends_with(['\'', '’', '-']) { "" } else { " " };
            name + gap + part
        })
    }

    /// As a paper's authors are written.
    pub fn spoken(&self) -> String {
        let Self { given, dropping_particle, non_dropping_particle, family, suffix, literal } = self;
        let parts = [given, dropping_particle, non_dropping_particle, family, suffix, literal];
        Vec::from_iter(parts.into_iter().map(String::as_str).filter(|part| !part.is_empty())).join(" ")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Date {
    /// As much of the year, month and day as is known. CSL would take a second list for the end of a range.
    #[serde(rename = "date-parts")]
    Parts([Vec<i64>; 1]),
    /// The status, for a work that has no year yet.
    #[serde(rename = "literal")]
    Pending(String),
}

/// A title that the input wrote with TeX.
#[derive(Clone, Debug, PartialEq)]
pub struct TexTitle {
    pub source: String,
    /// What readers see of it.
    pub plain: String,
    pub is_bibtex: bool,
}

/// A draft's holds only what its paper does not, and a finished paper's is whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    /// In the order in which they were set, which is the order of an export.
    pub variables: Vec<(Variable, Content)>,
    /// The input's column of venues is named for journals, which tells the type where nothing else does.
    pub is_in_journal: bool,
    /// It says no more than the explorer makes of the paper alone, so the index can do without it.
    pub is_implied: bool,
    /// The authors who have a sign such as `*` beside their names, each with it.
    pub marks: Vec<(String, String)>,
    pub tex_title: Option<TexTitle>,
}

impl Reference {
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn get(&self, variable: Variable) -> Option<&Content> {
        self.variables.iter().find(|(own, _)| *own == variable).map(|(_, content)| content)
    }

    pub fn get_mut(&mut self, variable: Variable) -> Option<&mut Content> {
        self.variables.iter_mut().find(|(own, _)| *own == variable).map(|(_, content)| content)
    }

    pub fn has(&self, variable: Variable) -> bool {
        self.get(variable).is_some()
    }

    pub fn text(&self, variable: Variable) -> Option<&str> {
        if let Content::Text(text) = self.get(variable)? { Some(text) } else { None }
    }

    pub fn names(&self, variable: Variable) -> &[NameParts] {
        if let Some(Content::Names(names)) = self.get(variable) { names } else { &[] }
    }

    /// The pages, with `dash` in each range. The hyphen of "A-12" is no range's.
    pub fn pages(&self, dash: &str) -> String {
        let ends = self.text(Variable::Page).unwrap_or_default().split('-');
        ends.enumerate().fold(String::new(), |pages, (at, end)| {
            let is_range = pages.ends_with(|c: char| c.is_ascii_digit() || "ivxlc".contains(c)) && !end.is_empty();
            pages
                + if is_range {
                    dash
                } else if at > 0 {
                    "-"
                } else {
                    ""
                }
                + end
        })
    }

    pub fn is_ascii(&self) -> bool {
        self.variables.iter().all(|(_, content)| match content {
            Content::Text(text) => text.is_ascii(),
            Content::Names(names) => names.iter().all(|name| name.spoken().is_ascii()),
            Content::Date(_) => true,
        })
    }

    /// As much of the year, month and day as is known.
    pub fn date(&self) -> &[i64] {
        if let Some(Content::Date(Date::Parts([parts]))) = self.get(Variable::Issued) { parts } else { &[] }
    }

    pub fn date_mut(&mut self) -> Option<&mut Vec<i64>> {
        if let Content::Date(Date::Parts([parts])) = self.get_mut(Variable::Issued)? { Some(parts) } else { None }
    }

    /// What stands in place of the year.
    pub fn undated(&self) -> Option<&str> {
        if let Content::Date(Date::Pending(status)) = self.get(Variable::Issued)? { Some(status) } else { None }
    }

    pub fn set(&mut self, variable: Variable, content: Content) {
        match self.get_mut(variable) {
            Some(own) => *own = content,
            None => self.variables.push((variable, content)),
        }
    }

    /// Sets a variable that has no content yet.
    pub fn fill(&mut self, variable: Variable, content: Option<Content>) {
        if !self.has(variable) {
            self.variables.extend(content.map(|content| (variable, content)));
        }
    }

    pub fn remove(&mut self, variable: Variable) -> Option<Content> {
        let at = self.variables.iter().position(|(own, _)| *own == variable)?;
        Some(self.variables.remove(at).1)
    }

    /// What the index stores, which is nothing if the paper says it all.
    pub fn to_csl(&self) -> CslItem {
        let custom = super::bibtex::supplement(self).map(|supplement| ("custom".into(), supplement));
        if self.is_implied && custom.is_none() {
            return CslItem::new();
        }
        self.variables.iter().map(|(variable, content)| (variable.name(), json!(content))).chain(custom).collect()
    }
}

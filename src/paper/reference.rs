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
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Date {
    /// As much of the year, month and day as is known. CSL would take a second list for the end of a range.
    #[serde(rename = "date-parts")]
    Parts([Vec<i64>; 1]),
    /// Such as "in press".
    #[serde(rename = "literal")]
    Status(String),
}

/// Empty for a paper that has no more of a record than its own fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    /// In the order in which they were set, which is the order of an export.
    pub variables: Vec<(Variable, Content)>,
    /// The input's column of venues is named for journals, which tells the type where nothing else does.
    pub is_in_journal: bool,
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

    pub fn authors(&self) -> Option<&[NameParts]> {
        if let Content::Names(names) = self.get(Variable::Author)? { Some(names) } else { None }
    }

    /// As much of the year, month and day as is known.
    pub fn date(&self) -> &[i64] {
        if let Some(Content::Date(Date::Parts([parts]))) = self.get(Variable::Issued) { parts } else { &[] }
    }

    pub fn date_mut(&mut self) -> Option<&mut Vec<i64>> {
        if let Content::Date(Date::Parts([parts])) = self.get_mut(Variable::Issued)? { Some(parts) } else { None }
    }

    pub fn status(&self) -> Option<&str> {
        if let Content::Date(Date::Status(status)) = self.get(Variable::Issued)? { Some(status) } else { None }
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

    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the pipeline asks for it"))]
    pub fn to_csl(&self) -> CslItem {
        self.variables.iter().map(|(variable, content)| (variable.name(), json!(content))).collect()
    }
}

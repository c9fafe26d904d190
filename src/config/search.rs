//! `[search]`: the language, the facets, the synonyms and who is who.

use serde::Deserialize;

/// `[search]`: how papers are indexed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchConfig {
    /// The language of the papers, as an ISO 639-1 code. It chooses the stemmer and the stop words.
    pub language: String,
    /// Match words by their stem, and British spellings with American ones.
    pub stemming: bool,
    /// The fields to offer as facets, in place of those found automatically.
    pub facets: Option<Vec<String>>,
    pub synonyms: Synonyms,
    /// Each group is one person, shown by the first name in it. A name that is a group by itself is joined to no other.
    pub people: Vec<Vec<String>>,
    /// The other languages in which readers may ask, given a multilingual model. The default is Chinese.
    pub query_languages: Option<Vec<String>>,
}

/// Groups of words or phrases that mean the same.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a list of groups, as in [[\"heart\", \"cardiac\"]], or the name of a file of them")]
#[non_exhaustive]
pub enum Synonyms {
    Groups(Vec<Vec<String>>),
    /// A file beside the settings. The command reads it, and [`build`](crate::build) takes only groups.
    File(String),
}

impl Synonyms {
    /// Reads a group from each line, with commas or tabs between its entries, as Solr's files and spreadsheets have it.
    pub fn from_lines(text: &str) -> Result<Self, String> {
        let mut groups = Vec::new();
        for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(0..) {
            let entries =
                line.split([',', ';', '\t', '，', '、']).map(|entry| entry.trim().trim_matches('"').to_string());
            let group: Vec<String> = entries.filter(|entry| !entry.is_empty()).collect();
            if line.starts_with('#') || group.is_empty() {
                continue;
            }
            if line.contains("=>") || group.len() < 2 {
                let number = 1 + text.lines().position(|own| own.trim() == line).unwrap_or(number);
                return Err(format!(
                    "line {number}: write two or more entries with commas between them, and no \"=>\""
                ));
            }
            groups.push(group);
        }
        Ok(Self::Groups(groups))
    }
}

impl Default for SearchConfig {
    fn default() -> Self {
        Self {
            language: "en".into(),
            stemming: true,
            facets: None,
            synonyms: Synonyms::Groups(Vec::new()),
            people: Vec::new(),
            query_languages: None,
        }
    }
}

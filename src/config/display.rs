//! `[display]`: the owner's fields, links and marks.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// `[display]`: what a result shows. The elements choose for themselves where a list is absent.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DisplayConfig {
    /// The fields shown under a result's title.
    pub fields: Option<Vec<String>>,
    /// The fields whose values are shown as links.
    pub links: Option<Vec<String>>,
    /// From a link's name to its address, in which `{field}` stands for a paper's value of that field.
    #[serde(skip_serializing)]
    pub templates: BTreeMap<String, String>,
    /// The folder that relative links lead into: a web address, or a path from the host's root.
    #[serde(skip_serializing)]
    pub base_url: Option<String>,
    /// From a field's name to what readers see in its place.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// The authors to set in bold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bold: Vec<String>,
    /// What the things are called, in place of "papers": `posts`, `thesis/theses`, or in Chinese a measure word and
    /// the noun, `场/报告`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "noun")]
    pub noun: Option<String>,
    /// Whether to offer Cite. By default, for what has the makings of a reference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cite: Option<bool>,
    /// As `--map`.
    #[serde(skip_serializing)]
    pub map: bool,
    /// As `--offline`, which a single-file site does not need.
    #[serde(skip_serializing)]
    pub offline: bool,
}

/// The noun stands in running text, in scripts and in pages.
fn noun<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let forms: Vec<_> = text.split('/').map(str::trim).collect();
    let is_words = |form: &&str| {
        !form.is_empty() && form.chars().all(|c| !c.is_ascii() || c.is_ascii_alphanumeric() || " -'&.".contains(c))
    };
    if forms.len() > 2 || !forms.iter().all(is_words) {
        let forms = r#"a plural, as "posts", or a singular and a plural, as "thesis/theses""#;
        return Err(D::Error::custom(format!("the noun is {text:?}, and must be {forms}")));
    }
    Ok(Some(forms.join("/")))
}

impl DisplayConfig {
    /// The noun for one thing and for many, as `www/elements/nouns.js` reads it. In Chinese, the first is the measure
    /// word, if one is given.
    pub fn nouns(&self) -> Option<(String, &str)> {
        let noun = self.noun.as_deref()?;
        Some(match (noun.split_once('/'), noun.strip_suffix("ies")) {
            (Some((one, many)), _) => (one.into(), many),
            (None, Some(stem)) => (format!("{stem}y"), noun),
            (None, None) => (noun.strip_suffix('s').unwrap_or(noun).into(), noun),
        })
    }

    /// The fields that a link template names.
    pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
        template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(noun: &str) -> Result<DisplayConfig, toml::de::Error> {
        toml::from_str(&format!("noun = {noun:?}"))
    }

    #[test]
    fn a_noun_has_a_singular_that_is_given_or_regular() {
        for (noun, one, many) in
            [("posts", "post", "posts"), ("stories", "story", "stories"), ("thesis / theses", "thesis", "theses")]
        {
            assert_eq!(read(noun).unwrap().nouns(), Some((one.into(), many)));
        }
    }

    #[test]
    fn a_noun_that_is_not_one_or_two_words_is_refused() {
        for noun in ["", "a/b/c", "post/", "</script>", "{n}"] {
            assert!(read(noun).unwrap_err().to_string().contains("thesis/theses"), "{noun}");
        }
    }
}

//! Who is who. Each spelling of a name is resolved to one person here, for filters, facets, suggestions and bold.

mod resolve;

use std::collections::BTreeMap;

use serde_json::Value;

use self::resolve::Name;
use crate::config::Config;
use crate::error::Error;
use crate::paper::{CslItem, Paper, Reference};

pub const EDITORS: &str = "editors";

pub struct People {
    /// Each paper's editors.
    editors: Vec<Vec<String>>,
    /// Each spelling, with the one that stands for its person.
    shown: BTreeMap<String, String>,
    /// The family names that bibliographic records give, by spelling.
    families: BTreeMap<String, String>,
    /// For each name of `[display] bold`, how the papers spell that person.
    bold: Vec<Vec<String>>,
}

impl People {
    /// `references` are one for each paper, or none.
    pub fn of(papers: &[Paper], references: &[CslItem], config: &Config) -> Result<Self, Error> {
        let (mut editors, mut families) = (vec![Vec::new(); papers.len()], BTreeMap::new());
        for (reference, editors) in references.iter().zip(&mut editors) {
            *editors = listed(reference, "editor").map(|(name, _)| name).collect();
            families.extend(["author", "editor"].into_iter().flat_map(|role| listed(reference, role)));
        }
        // The papers that each spelling signs. An editor may also be an author of the same paper.
        let mut signed: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (at, names) in
            papers.iter().zip(&editors).flat_map(|(paper, editors)| [&paper.authors, editors]).enumerate()
        {
            names.iter().for_each(|name| signed.entry(name).or_default().push(at));
        }
        let (groups, wanted) = (&config.search.people, &config.display.bold);
        let mut names: Vec<Name> = signed.into_iter().map(|(text, lists)| Name::new(text, lists)).collect();
        let spelt = names.len();
        // The owner's names take part though no paper need sign so: "A. Lee" may be their Ann, and not only Adam.
        names.extend(wanted.iter().map(|text| Name::new(text, Vec::new())));
        for (group, texts) in groups.iter().enumerate() {
            names.extend(texts.iter().map(|text| Name::new(text, Vec::new()).in_group(group, texts.len() == 1)));
        }
        let persons = resolve::persons(&names)?;

        let mut spellings: BTreeMap<usize, Vec<&Name>> = BTreeMap::new();
        names.iter().zip(&persons).for_each(|(name, &person)| spellings.entry(person).or_default().push(name));
        let mut shown = BTreeMap::new();
        for same in spellings.values() {
            let signing = || same.iter().filter(|name| name.is_signed());
            let chosen = same.iter().find(|name| name.is_grouped());
            if let Some(first) = chosen.or_else(|| signing().max_by_key(|name| name.merit())) {
                shown.extend(signing().map(|name| (name.text.to_string(), first.text.to_string())));
            }
        }
        let signing = |person: &usize| {
            spellings[person].iter().filter(|name| name.is_signed()).map(|name| name.text.to_string()).collect()
        };
        let bold = persons[spelt..][..wanted.len()].iter().map(signing).collect();
        Ok(Self { editors, shown, families, bold })
    }

    /// Whose paper it is: its authors', or for an edited book its editors'.
    pub fn authors<'a>(&'a self, paper: &'a Paper, doc: usize) -> impl Iterator<Item = &'a str> {
        self.as_shown(if paper.authors.is_empty() { &self.editors[doc] } else { &paper.authors })
    }

    pub fn editors(&self, doc: usize) -> impl Iterator<Item = &str> {
        self.as_shown(&self.editors[doc])
    }

    fn as_shown<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = &'a str> {
        names.iter().map(|name| &*self.shown[name])
    }

    /// Each spelling, with the one that stands for it.
    pub fn spellings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.shown.iter().map(|(own, shown)| (&**own, &**shown))
    }

    /// What a name sorts by first. Without a record that says, it is the last word.
    pub fn family(&self, name: &str) -> String {
        self.families.get(name).cloned().unwrap_or_else(|| Name::new(name, Vec::new()).family())
    }

    /// The spellings to set in bold, sorted.
    pub fn bold(&self) -> Vec<String> {
        let mut bold = self.bold.concat();
        bold.sort_unstable();
        bold.dedup();
        bold
    }
}

/// The people of a CSL variable, each as a byline has the name, and with the family name.
fn listed<'a>(reference: &'a CslItem, role: &str) -> impl Iterator<Item = (String, String)> + use<'a> {
    const ORDER: [&str; 6] = ["literal", "given", "dropping-particle", "non-dropping-particle", "family", "suffix"];
    let person = |parts: &Value| {
        let name = ORDER.iter().filter_map(|part| parts[part].as_str()).collect::<Vec<_>>().join(" ");
        let family = parts["family"].as_str().unwrap_or(&name).to_string();
        (!name.is_empty() && name != "others").then_some((name, family))
    };
    reference.get(role).and_then(Value::as_array).into_iter().flatten().filter_map(person)
}

/// The people whom the settings name and no paper has, which may be a slip or may be yet to come.
#[cfg_attr(not(any(feature = "cli", feature = "builder")), allow(dead_code, reason = "the library prints nothing"))]
pub fn warnings(papers: &[Paper], references: &[Reference], config: &Config) -> Vec<String> {
    let (bold, groups) = (&config.display.bold, &config.search.people);
    let of = || People::of(papers, &Vec::from_iter(references.iter().map(Reference::to_csl)), config).ok();
    let Some(people) = (!bold.is_empty() || !groups.is_empty()).then(of).flatten() else { return Vec::new() };
    let absent = bold.iter().zip(&people.bold).filter(|(_, spellings)| spellings.is_empty());
    let absent = absent.map(|(name, _)| format!("[display] bold names {name:?}, who is no paper's author"));
    let unused = groups.iter().filter_map(|group| group.first());
    let unused = unused.filter(|first| people.shown.values().all(|shown| shown != *first));
    absent.chain(unused.map(|name| format!("[search] people names {name:?}, who is no paper's author"))).collect()
}

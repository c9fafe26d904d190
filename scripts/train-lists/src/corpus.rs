//! The titles, sentences and names that made-up lists are filled with.

use std::error::Error;
use std::io::{BufRead, BufReader};

#[derive(Default)]
pub struct Corpus {
    /// The papers of each file apart, so that a small file of another field has its share.
    pub fields: Vec<Vec<Paper>>,
    /// Each person once: the given names, and the last name.
    pub people: Vec<(String, String)>,
}

pub struct Paper {
    pub title: String,
    pub sentences: Vec<String>,
}

impl Corpus {
    /// Two parts: one for the lexicon, and one for the lists, which so have unknown words as real ones do.
    pub fn read(paths: &[String]) -> Result<(Self, Self), Box<dyn Error>> {
        let mut parts = [Self::default(), Self::default()];
        for path in paths {
            let file = std::fs::File::open(path).map_err(|error| format!("{path}: {error}"))?;
            parts.iter_mut().for_each(|part| part.fields.push(Vec::new()));
            for (index, line) in BufReader::new(flate2::read::MultiGzDecoder::new(file)).lines().enumerate() {
                let record: serde_json::Value = serde_json::from_str(&line?)?;
                parts[usize::from(index % 4 == 0)].add(&record);
            }
        }
        for part in &mut parts {
            part.fields.retain(|papers| !papers.is_empty());
            part.people.sort();
            part.people.dedup();
            if part.people.is_empty() || part.fields.is_empty() {
                return Err("give gzipped JSON Lines files of papers with titles, abstracts and authors".into());
            }
        }
        Ok(parts.into())
    }

    fn add(&mut self, record: &serde_json::Value) {
        let text =
            |name: &str| record[name].as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        let title = text("title").trim_matches([' ', '.', '[', ']']).to_owned();
        let sentences: Vec<_> = text("abstract")
            .split_inclusive(". ")
            .map(|sentence| sentence.trim().to_owned())
            .filter(|sentence| sentence.len() > 25)
            .collect();
        if let Some(papers) = self.fields.last_mut().filter(|_| title.contains(' ') && !sentences.is_empty()) {
            papers.push(Paper { title, sentences });
        }
        let names =
            record["authors"].as_array().into_iter().flatten().filter_map(|name| name.as_str()?.rsplit_once(' '));
        let is_plain = |name: &str| name.starts_with(char::is_uppercase) && !name.contains(['(', ')', ',', '&', ';']);
        let names = names.filter(|(given, family)| is_plain(given) && is_plain(family));
        self.people.extend(names.map(|(given, family)| (given.to_owned(), family.to_owned())));
    }
}

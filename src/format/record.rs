//! What is shown of a paper. A block is a count and that many records, compressed after the head's dictionary.

use super::DocId;
use super::bytes::{Reader, Write};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub id: String,
    pub title: String,
    pub title_derived: bool,
    pub abstract_text: String,
    /// Empty where the paper has none.
    pub url: String,
    pub authors: Vec<String>,
    pub keywords: Vec<String>,
    /// A JSON object. The engine passes it on unread, and so needs no JSON parser.
    pub fields: String,
    /// The most similar papers, best first.
    pub neighbours: Vec<DocId>,
}

pub fn write(records: &[Record]) -> Vec<u8> {
    let mut out = Vec::new();
    out.count(records.len());
    for record in records {
        out.numbers(&record.neighbours);
        out.numbers(&[]);
        out.push(record.title_derived.into());
        for text in [&record.id, &record.url, &record.fields, &record.title, &record.abstract_text] {
            out.text(text);
        }
        out.texts(&record.authors);
        out.texts(&record.keywords);
    }
    out
}

pub fn read(body: &[u8]) -> Option<Vec<Record>> {
    Reader(body).list(|reader| {
        // Formats 1 and 2 have the paper's top terms in the second list.
        let (neighbours, _) = (reader.numbers()?, reader.numbers()?);
        Some(Record {
            neighbours,
            title_derived: reader.byte()? != 0,
            id: reader.string()?,
            url: reader.string()?,
            fields: reader.string()?,
            title: reader.string()?,
            abstract_text: reader.string()?,
            authors: reader.texts()?,
            keywords: reader.texts()?,
        })
    })
}

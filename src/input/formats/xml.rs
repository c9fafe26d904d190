//! XML to nested values: attributes are `@name`, a repeated element is a list, and text beside attributes is `#text`.

use super::{nested, workbook};
use crate::config::InputConfig;
use crate::input::dialects::{Dialect, append, each, of_xml};
use crate::input::error::Fault;
use crate::input::limits::{self, DEPTH};
use crate::input::table::{Place, Record, Table, Values};
use crate::input::values::links::is_web_address;
use crate::input::words::{list, listed, pattern};
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::HashMap;

/// An element whose end is still to come.
#[derive(Default)]
struct Open {
    name: String,
    members: Values,
    line: usize,
    /// Where its text starts in the buffer, and what is to follow that text there.
    start: usize,
    suffix: &'static str,
    children: usize,
    is_text: bool,
    is_in_math: bool,
}

#[derive(Default)]
struct Document {
    open: Vec<Open>,
    text: String,
    /// The depth of the record that is open.
    record_depth: Option<usize>,
    dialect: Option<&'static Dialect>,
    records: Vec<Record>,
    /// The root element, without its records.
    root: Open,
}

pub fn parse(text: &str, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let Document { root, dialect, mut records, .. } = read(&with_entities_expanded(text)?)?;
    if root.name == "Workbook" {
        return workbook::from_xml(root.members.get("Worksheet"), config);
    }
    let Some(dialect) = dialect else {
        let mut table =
            nested::tables("XML", vec![root.members.into()], config).map(|mut all| all.remove(0)).unwrap_or_default();
        // Such ids are often numbers within a part of the list.
        table.records.iter_mut().for_each(|record| record.values.retain(|name, _| !listed("id @id", name)));
        table.records.iter_mut().for_each(|record| lift_texts(&mut record.values));
        table.untyped = true;
        let none = || Fault::no_list(format!("it is XML, but no element below <{}> is known as a paper", root.name));
        return (table.records.iter().filter(|record| record.values.len() > 1).count() > 1)
            .then(|| vec![table])
            .ok_or_else(none);
    };
    resolve_references(&mut records, &root.members);
    let mut table = Table::new(&dialect.name, records);
    dialect.apply(&mut table, dialect.signs[0].is_empty());
    Ok(vec![table])
}

/// Replaces the entities that the document defines by their text. Those that name a file or an address are never fetched.
fn with_entities_expanded(text: &str) -> Result<Cow<'_, str>, Fault> {
    if !text.contains("<!ENTITY") {
        return Ok(text.into());
    }
    let (mut defined, mut budget) = (HashMap::new(), Some(text.len() + limits::ENTITY_BYTES));
    let mut expand = |text: &str, defined: &HashMap<String, String>| {
        let replace = |found: &regex::Captures| {
            let value = found.get(1).and_then(|name| defined.get(name.as_str())).map_or(&found[0], String::as_str);
            budget = budget.and_then(|left| left.checked_sub(value.len()));
            budget.map(|_| value.to_owned()).unwrap_or_default()
        };
        pattern!(r"(?s)<!\[CDATA\[.*?\]\]>|<!ENTITY[^>]*>|&([\w.:-]+);").replace_all(text, replace).into_owned()
    };
    for (_, [name, value]) in
        pattern!(r#"<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')"#).captures_iter(text).map(|found| found.extract())
    {
        let value = expand(&value.replace('\n', " "), &defined);
        defined.entry(name.to_owned()).or_insert(value);
    }
    let expanded = expand(text, &defined);
    budget.map(|_| expanded.into()).ok_or_else(|| Fault::new("its entities expand beyond the limit of 16 MiB"))
}

fn read(text: &str) -> Result<Document, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document::default();
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let fault = |cause: String| Fault::at(Place::Line(line), cause);
        match event.map_err(|error| fault(format!("invalid XML: {error}")))? {
            Event::Start(_) if document.open.len() == DEPTH => {
                return Err(fault(format!("elements are nested deeper than the limit of {DEPTH} levels")));
            }
            Event::Start(start) => document.start(&start, line),
            Event::End(_) => document.end(),
            Event::Text(text) => document.push(&text),
            Event::CData(text) => document.push(&text),
            // A document may leave HTML's entities to a file that is not read.
            Event::GeneralRef(name) => document.push(&html_escape::decode_html_entities(&format!("&{};", &*name))),
            Event::Eof if document.open.is_empty() => return Ok(document),
            Event::Eof => return Err(fault("invalid XML: it ends too soon, as if cut short".into())),
            _ => {}
        }
        limits::check_papers(document.records.len())?;
    }
}

pub fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// An element's attributes, without their namespaces.
pub fn attributes<'a>(start: &'a BytesStart) -> impl Iterator<Item = (&'a str, String)> {
    let own = start.attributes().flatten().take(32).filter(|found| !found.key.0.starts_with("xmlns"));
    own.map(|found| (local(found.key.0), html_escape::decode_html_entities(&found.value).into_owned()))
}

impl Document {
    fn start(&mut self, start: &BytesStart, line: usize) {
        let name = local(start.name().0);
        let members: Values = attributes(start).map(|(name, value)| (format!("@{name}"), value.into())).collect();
        if self.record_depth.is_none() {
            let found = of_xml(self.open.first().map_or(name, |root| &root.name), name);
            let found = found.filter(|found| self.dialect.is_none_or(|dialect| dialect.name == found.name));
            self.record_depth = found.map(|_| self.open.len());
            self.dialect = self.dialect.or(found);
        }
        let mut outermost = Open::default();
        let parent = self.open.last_mut().unwrap_or(&mut outermost);
        parent.children += 1;
        parent.is_text |= listed(list("xml-formatting"), name);
        // Super- and subscripts become HTML's, which the text's later reading turns into small characters.
        let (prefix, suffix) = match (name, parent.name.as_str(), parent.children) {
            ("sub", ..) | (_, "msub" | "msubsup", 2) => ("<sub>", "</sub>"),
            ("sup", ..) | (_, "msup", 2) | (_, "msubsup", 3) => ("<sup>", "</sup>"),
            (_, "mfrac", 2) => ("/", ""),
            ("msqrt", ..) => ("√", ""),
            ("tex-math", ..) => ("$", "$"),
            ("title", "sec", _) => ("", ": "),
            ("p" | "br" | "div", ..) => ("", " "),
            _ => ("", ""),
        };
        let is_in_math = parent.is_in_math || name == "math";
        self.text.push_str(prefix);
        let start = self.text.len();
        // PubMed's structured abstracts have their headings in attributes.
        let label = members.get("@Label").and_then(Value::as_str).filter(|label| *label != "UNLABELLED");
        self.text.extend(label.map(|label| format!("{label}: ")));
        self.open.push(Open { name: name.into(), members, line, start, suffix, is_in_math, ..Open::default() });
    }

    fn push(&mut self, text: &str) {
        let Some(open) = self.open.last_mut() else { return };
        open.is_text |= !text.trim().is_empty();
        if !open.is_in_math || !text.trim().is_empty() {
            self.text.push_str(text);
        }
    }

    fn end(&mut self) {
        let Some(mut element) = self.open.pop() else { return };
        if self.record_depth == Some(self.open.len()) {
            // The ACL Anthology gives the year and the venue once for a volume.
            let meta = self.open.last().and_then(|parent| parent.members.get("meta"));
            let short = |value: &Value| value.as_str().filter(|text| text.len() < 1000).map(str::to_owned);
            let context = meta.map(|meta| ["year", "booktitle"].map(|name| (name, short(&meta[name]))));
            element.members.extend(context.map(|context| ("#meta".into(), Value::from_iter(context))));
            element.members.insert("#name".into(), element.name.into());
            self.records.push(Record::new(Place::Line(element.line), element.members));
            self.record_depth = None;
            return self.text.truncate(element.start);
        }
        let Some(parent) = self.open.last_mut() else { return self.root = element };
        let value = if element.is_text {
            element.members.retain(|name, _| name.starts_with('@'));
            let text = Value::from(&self.text[element.start..]);
            if element.members.is_empty() {
                text
            } else {
                element.members.into_iter().chain([("#text".into(), text)]).collect()
            }
        } else {
            element.members.into()
        };
        self.text.push_str(element.suffix);
        if listed(list("xml-asides"), &element.name) || element.name == "tex-math" && parent.name == "alternatives" {
            self.text.truncate(element.start - usize::from(element.name == "tex-math"));
        }
        if !listed(list("xml-foreign"), &element.name) {
            append(&mut parent.members, &element.name, value);
        }
    }
}

/// Gives an element's text the element's name, and keeps those of its attributes that are links.
fn lift_texts(values: &mut Values) {
    let mut links = Values::new();
    for (name, element) in values.iter_mut().filter(|(_, element)| element["#text"].is_string()) {
        let attributes =
            element.as_object().into_iter().flatten().filter(|(_, text)| text.as_str().is_some_and(is_web_address));
        links.extend(attributes.map(|(attribute, link)| (format!("{name}{attribute}"), link.clone())));
        *element = element["#text"].take();
    }
    values.extend(links);
}

/// RDF describes a journal once, and its articles refer to it.
fn resolve_references(records: &mut [Record], root: &Values) {
    let described = root.values().flat_map(|member| each(Some(member)));
    let titles: HashMap<_, _> =
        described.filter_map(|thing| Some((thing["@about"].as_str()?, thing["title"].as_str()?))).collect();
    for whole in records.iter_mut().filter_map(|record| record.values.get_mut("isPartOf")) {
        if let Some(title) = whole["@resource"].as_str().and_then(|resource| titles.get(resource)) {
            *whole = serde_json::json!({"Journal": {"title": title[..title.floor_char_boundary(1000)]}});
        }
    }
}

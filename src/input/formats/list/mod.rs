//! Plain-text and Markdown lists: the pieces of a list, put together into papers.

mod labels;
mod lines;

use crate::input::error::Fault;
use crate::input::policy::concerns::{Concern, concern};
use crate::input::table::{Place, Record, Table, Values};
use crate::input::values::contacts;
use crate::input::values::names::looks_like_names;
use crate::input::words::listed;
use lines::{Kind, Piece, pieces};
use serde_json::Value;
use std::collections::HashSet;

/// Words by which a first line is a list's name, where its place alone does not tell.
const LIST_WORDS: &str = "papers abstracts list proceedings publications bibliography programme posters";

/// `titles` is the user's word on whether entries have them.
pub fn parse(text: &str, titles: Option<bool>) -> Result<Table, Fault> {
    let mut pieces = pieces(text)?;
    let mut table = Table::new("a text list", Vec::new());
    if starts_with_name(&pieces) {
        table.name = Some(crate::input::readable(&pieces.remove(0).text));
    }
    // Labels that open a block and lead up to a title are that paper's.
    let is_label = |piece: &Piece| matches!(piece.kind, Kind::Label(_));
    let leads_to_title = |block: &[Piece]| {
        is_label(&block[0])
            && block.iter().find(|piece| !is_label(piece)).is_some_and(|piece| piece.kind == Kind::Title)
    };
    let openers: HashSet<_> = pieces
        .chunk_by(|_, next| !next.starts_block)
        .filter(|block| leads_to_title(block))
        .map(|block| block[0].line)
        .collect();
    mark_sections(&mut pieces, titles);
    let mut list = List::new(&pieces);
    for piece in pieces {
        list.is_closed |= openers.contains(&piece.line);
        list.add(piece);
    }
    table.records = list.records;
    Ok(table)
}

pub fn sounds_like_list(name: &str) -> bool {
    name.len() < 80 && (name.to_lowercase().split(' ').any(|word| listed(LIST_WORDS, word)) || name.contains("列表"))
}

fn is_title(piece: &Piece) -> bool {
    matches!(piece.kind, Kind::Heading(_) | Kind::Short | Kind::Title)
}

fn starts_with_name(pieces: &[Piece]) -> bool {
    let [first, second, ..] = pieces else { return false };
    let rest = &pieces[1..];
    let sounds_like_list = sounds_like_list(&first.text);
    let has_titles = rest.iter().any(is_title);
    let abstracts = rest.iter().filter(|piece| piece.kind == Kind::Text).count();
    let is_attached = matches!(second.kind, Kind::Label(_)) || !second.starts_block && looks_like_names(&second.text);
    match first.kind {
        Kind::Heading(level) if rest.iter().any(|piece| piece.kind == Kind::Heading(level)) => {
            sounds_like_list && is_title(second)
        }
        Kind::Heading(_) => !is_attached && (has_titles || abstracts > 1 || sounds_like_list),
        Kind::Short if is_attached => sounds_like_list && second.starts_block,
        Kind::Short if !has_titles => abstracts > 1 || sounds_like_list,
        Kind::Short if abstracts == 0 => {
            second.starts_block && (sounds_like_list || rest.get(1).is_some_and(|third| !third.starts_block))
        }
        Kind::Short => {
            second.starts_block && (sounds_like_list || is_title(second) && !looks_like_names(&second.text))
                || second.starts_block && rest.get(1).is_some_and(|third| is_title(second) && !third.starts_block)
        }
        _ => false,
    }
}

/// Turns the headings that stand over several papers into sections, and settles what short lines are.
fn mark_sections(pieces: &mut [Piece], titles: Option<bool>) {
    let level_of = |piece: &Piece| if let Kind::Heading(level) = piece.kind { Some(level) } else { None };
    let deepest = pieces.iter().filter_map(level_of).max();
    let count = |test: &dyn Fn(&Piece) -> bool| pieces.iter().filter(|piece| test(piece)).count();
    let headings = count(&|piece| level_of(piece).is_some() && level_of(piece) == deepest);
    // A line is surely a title if it is marked as one, or if it heads a block that goes on.
    let heads_block = |pair: &&[Piece]| {
        pair[0].kind == Kind::Short && pair[0].starts_block && !pair[1].starts_block && !looks_like_names(&pair[0].text)
    };
    let own_titles = count(&|piece| piece.kind == Kind::Title) + pieces.windows(2).filter(heads_block).count();
    let abstracts = count(&|piece| piece.kind == Kind::Text || piece.kind == Kind::Label("abstract".into()));
    let lists_titles = abstracts == 0 && count(&|piece| piece.kind == Kind::Short && piece.is_item) > headings;
    let whole_abstracts = count(&|piece| piece.kind == Kind::Text && piece.text.len() > 700);
    let deepest_are_sections = own_titles >= headings && own_titles * 2 > abstracts
        || lists_titles
        || titles.is_none() && whole_abstracts >= headings * 2;
    for piece in pieces {
        piece.kind = match piece.kind {
            Kind::Heading(level) if Some(level) < deepest || deepest_are_sections || titles == Some(false) => {
                Kind::Section
            }
            Kind::Heading(_) => Kind::Title,
            Kind::Short | Kind::Title if titles == Some(false) => Kind::Text,
            Kind::Text if titles == Some(true) && piece.starts_block && deepest.is_none() => Kind::Short,
            ref kind => kind.clone(),
        };
    }
}

/// The papers so far. The last is still open.
struct List {
    records: Vec<Record>,
    section: Option<String>,
    /// Whether the open paper's title was marked as one, so that all up to the next such title belongs to it.
    is_marked: bool,
    /// Whether the open paper takes no more pieces.
    is_closed: bool,
    /// Titles stand in blocks of their own, so a blank line need not end an abstract.
    titles_stand_alone: bool,
    /// The file has no blank lines between its papers.
    is_one_block: bool,
    has_abstracts: bool,
    /// Whether the open paper has had one.
    has_abstract_label: bool,
    /// The private label whose text may go on, as a review's does.
    aside: Option<String>,
}

impl List {
    fn new(pieces: &[Piece]) -> Self {
        let lone_titles = pieces
            .windows(2)
            .filter(|pair| pair[0].kind == Kind::Short && pair[1].kind == Kind::Text && pair[1].starts_block);
        let texts = pieces.iter().filter(|piece| piece.kind == Kind::Text).count();
        Self {
            records: Vec::new(),
            section: None,
            aside: None,
            has_abstract_label: false,
            is_marked: false,
            is_closed: true,
            titles_stand_alone: lone_titles.count() * 3 >= texts,
            is_one_block: pieces.iter().skip(1).all(|piece| !piece.starts_block),
            has_abstracts: texts > 0 || pieces.iter().any(|piece| matches!(piece.kind, Kind::Label(_))),
        }
    }

    fn has(&self, column: &str) -> bool {
        !self.is_closed && self.records.last().is_some_and(|record| record.values.contains_key(column))
    }

    fn start(&mut self, line: usize) {
        let values = Values::from_iter(self.section.clone().map(|section| ("section".into(), section.into())));
        self.records.push(Record::new(Place::Line(line), values));
        (self.is_marked, self.is_closed, self.has_abstract_label) = (false, false, false);
    }

    fn put(&mut self, column: &str, mut text: String) {
        if let Some((rest, contact)) = labels::split_contact(&text).filter(|_| column == "abstract") {
            self.put("contact", contact);
            text = rest;
        }
        let Some(record) = self.records.last_mut() else { return };
        match record.values.get_mut(column) {
            Some(Value::String(earlier)) => earlier.extend([" ", &text]),
            _ => drop(record.values.insert(column.to_owned(), text.into())),
        }
    }

    fn add(&mut self, Piece { kind, text, line, starts_block, is_item, link }: Piece) {
        let awaits_abstract = self.has("title") && !self.has("abstract");
        let may_be_authors = awaits_abstract
            && !self.has("authors")
            && !is_item
            && (self.has_abstracts || !starts_block && !self.is_one_block);
        let is_below_authors = awaits_abstract && self.has("authors") && !is_item && (self.is_marked || !starts_block);
        let is_more = matches!(kind, Kind::Text | Kind::Short)
            && self.has("abstract")
            && (!starts_block && !self.is_one_block
                || self.is_marked
                || kind == Kind::Text && self.titles_stand_alone && self.has("title"));
        self.aside = self.aside.take().filter(|_| is_more);
        if let Some(label) = self.aside.clone() {
            return self.put(&label, text);
        }
        match kind {
            Kind::Section | Kind::Heading(_) => {
                self.section = Some(crate::input::readable(&text));
                self.is_closed = true;
            }
            Kind::Rule => self.is_closed |= !awaits_abstract,
            Kind::Short | Kind::Text if may_be_authors && looks_like_names(text.trim_matches(['*', '_', '.'])) => {
                self.put("authors", text.trim_matches(['*', '_']).to_owned());
            }
            Kind::Short if is_below_authors && contacts::has_postal_address(&text) => self.put("address", text),
            Kind::Short if is_below_authors && labels::is_affiliation(&text) => self.put("affiliation", text),
            Kind::Short if self.has("title") && (self.is_marked || !starts_block && !self.is_one_block) => {
                self.put("abstract", text);
            }
            Kind::Short if self.has("abstract") && !starts_block && !self.is_one_block => self.put("abstract", text),
            Kind::Short | Kind::Title => {
                // Labels such as an id may come before the title.
                if self.is_closed || self.has("title") || self.has("abstract") {
                    self.start(line);
                }
                self.is_marked = kind == Kind::Title;
                self.put("title", text);
                link.into_iter().for_each(|link| self.put("url", link));
            }
            Kind::Label(label) => {
                // Text may stand between a title and the label "Abstract".
                let is_first_abstract =
                    label == "abstract" && self.is_marked && !std::mem::replace(&mut self.has_abstract_label, true);
                let may_repeat =
                    is_first_abstract || label == "url" || !labels::is_usual(&label) || concern(&label).is_some();
                let opens_next = starts_block && label == "id" || self.has(&label) && !may_repeat;
                self.aside = concern(&label)
                    .filter(|&concern| !matches!(concern, Concern::Email | Concern::Contact))
                    .map(|_| label.clone());
                if self.is_closed || opens_next && (self.has("title") || self.has("abstract")) {
                    self.start(line);
                }
                self.put(&label, text);
            }
            Kind::Text => {
                let continues = if self.has("title") {
                    self.is_marked || self.titles_stand_alone || !starts_block
                } else {
                    !starts_block && !self.is_one_block
                };
                if self.is_closed || self.has("abstract") && !continues {
                    self.start(line);
                }
                self.put("abstract", text);
            }
        }
    }
}

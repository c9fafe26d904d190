//! Finds the lists of papers in a document, at any depth.
//!
//! An object in a list is a paper unless it holds better ones, as a day, a session or a year does.

use super::frames;
use crate::input::dialects::{each, of_json};
use crate::input::markup::readable;
use crate::input::policy::concerns::{Concern, concern};
use crate::input::policy::decisions::sounds_rejected;
use crate::input::schema::{Role, has_word, names_text};
use crate::input::table::{Table, Values, column_key};
use crate::input::values::{dates, kinds};
use crate::input::words::{counted, list, listed};
use serde_json::Value;

/// How many items of a list are looked at to tell what it holds.
const SAMPLE: usize = 100;

/// How much an object is like a paper.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    /// It has a text that could be a title, by its name or by itself.
    Faint,
    Titled,
    /// It has a title, and authors, an abstract or a DOI.
    Full,
}

/// Text is judged `by_values` in a document whose names say nothing.
pub fn likeness(value: &Value, by_values: bool) -> Likeness {
    let Value::Object(members) = value else { return Likeness::None };
    if value["title"].is_string() && ["abstract", "authors", "author"].iter().any(|name| members.contains_key(*name)) {
        return Likeness::Full;
    }
    let texts = || members.iter().filter_map(|(name, member)| Some((name, text_of(member)?)));
    let has_more = || {
        let is_sign = |name: &String| Role::Authors.is_named(name) || listed("abstract doi", &column_key(name));
        members.keys().any(is_sign) || by_values && texts().any(|(_, text)| kinds::people_in(text) > 1)
    };
    let is_titled = texts().any(|(name, _)| Role::Title.is_named(name) || Role::Abstract.is_named(name));
    match () {
        () if is_titled && has_more() || of_json(members).is_some() => Likeness::Full,
        () if texts().any(|(name, text)| listed("citation reference", name) && text.len() > 40) => Likeness::Full,
        () if is_titled => Likeness::Titled,
        () if !texts().any(|(name, text)| names_text(name) || by_values && kinds::is_title(text)) => {
            let wrapped = list("wrappers").split(' ').chain(["content"]).filter_map(|name| members.get(name));
            wrapped.map(|inner| likeness(inner, by_values)).max().unwrap_or(Likeness::None)
        }
        () => {
            if has_more() {
                Likeness::Full
            } else {
                Likeness::Faint
            }
        }
    }
}

fn text_of(member: &Value) -> Option<&str> {
    [member, &member[0], &member["value"], &member["#text"], &member["en"]].into_iter().find_map(Value::as_str)
}

/// The likeness of the best paper below a value: in a list, keyed by id, or deeper.
fn best_below(value: &Value, by_values: bool) -> Likeness {
    let mut best = if frames::is_header(&value[0]) { Likeness::Full } else { Likeness::None };
    let members = value.as_object().into_iter().flat_map(Values::values);
    for item in value.as_array().into_iter().flatten().chain(members).take(SAMPLE) {
        best = best.max(likeness(item, by_values));
        if best == Likeness::Full {
            break;
        }
        best = best.max(best_below(item, by_values));
    }
    best
}

struct List {
    /// Of the member that holds it.
    name: String,
    items: Vec<Value>,
    /// Its papers were inside sessions or the like.
    was_grouped: bool,
}

/// Where a value stands.
#[derive(Clone, Default)]
struct Around {
    list: String,
    is_item: bool,
    is_grouped: bool,
    /// What the groups around it say for all their papers.
    shared: Values,
}

struct Search<'a> {
    by_values: bool,
    lists: Vec<List>,
    table: &'a mut Table,
}

/// The items of all lists of papers, and those of the lists that are called rejected. The table is told of the others.
pub fn papers(document: Value, table: &mut Table) -> [Vec<Value>; 2] {
    let by_values = best_below(&document, false) < Likeness::Titled;
    let mut search = Search { by_values, lists: Vec::new(), table };
    search.gather(document, &Around::default());
    search.chosen()
}

impl Search<'_> {
    fn gather(&mut self, value: Value, around: &Around) {
        let in_list = || Around { is_item: true, ..around.clone() };
        match value {
            Value::Array(items) if !around.is_item || items.iter().any(Value::is_object) => {
                let around = in_list();
                items.into_iter().for_each(|item| self.gather(item, &around));
            }
            Value::Object(ref members) if around.is_item && !members.values().any(is_nested) => self.add(value, around),
            Value::Object(_) => match (!around.is_item).then(|| frames::rows(&value)).flatten() {
                Some(rows) => self.gather(rows.into(), around),
                None => self.gather_members(value, around),
            },
            other => self.add(other, around),
        }
    }

    fn gather_members(&mut self, value: Value, around: &Around) {
        let own = likeness(&value, self.by_values);
        let Value::Object(mut members) = value else { return };
        let is_whole = own == Likeness::Full
            && (around.is_item || members.contains_key("abstract") || of_json(&members).is_some());
        let holders =
            members.iter().filter(|(name, member)| !is_whole && self.holds(name, member, own, around.is_item));
        let holders: Vec<_> = holders.map(|(name, _)| name.clone()).collect();
        let is_keyed = || members.values().filter(|member| likeness(member, false) == Likeness::Full).count() > 1;
        if holders.is_empty() && (own > Likeness::None || around.is_item && !is_keyed()) {
            return self.add(members.into(), around);
        } else if holders.is_empty() {
            return self.gather_keyed(members, around);
        }
        let mut inner = Around { is_item: false, is_grouped: around.is_grouped || around.is_item, ..around.clone() };
        let title = ["title", "name", "session"].iter().find_map(|key| members.get(*key)?.as_str());
        let title = title.map(|title| title[..title.floor_char_boundary(300)].to_owned());
        if inner.is_grouped {
            let short = |name: &'static str| {
                Some((
                    name.into(),
                    members.get(name).filter(|value| !is_nested(value) && value.to_string().len() < 50)?.clone(),
                ))
            };
            inner.shared.extend(["year", "date", "decision", "status"].into_iter().filter_map(short));
            inner.shared.extend(title.iter().map(|title| ("session".into(), title.as_str().into())));
            inner.list = title.filter(|title| listed("rejected withdrawn", &column_key(title))).unwrap_or(inner.list);
        } else {
            self.table.name = self.table.name.take().or(title.as_deref().map(readable));
        }
        for name in holders {
            let mut inner = inner.clone();
            // Publication lists are often grouped by year.
            inner
                .shared
                .extend(dates::year_in(&name).filter(|_| name.len() == 4).map(|year| ("year".into(), year.into())));
            let member = members[&name].take();
            // All that is below "rejected" or "reviews" is so too.
            if !is_withheld(&inner.list) && (!inner.is_grouped || is_withheld(&name)) {
                inner.list = name;
            }
            self.gather(member, &inner);
        }
    }

    /// Whether a member holds papers that count in place of its owner, whose likeness is `own`.
    fn holds(&self, name: &str, member: &Value, own: Likeness, is_item: bool) -> bool {
        let key = column_key(name);
        if !member.is_array() && !member.is_object()
            || (is_item || own > Likeness::None) && listed(list("parts-of-paper"), &key)
        {
            return false;
        }
        let is_programme = listed(list("programme"), &key);
        if likeness(member, self.by_values) > Likeness::None {
            // XML cannot tell one paper from a list of one.
            return listed("message conference", name) || is_item && is_programme;
        }
        match best_below(member, self.by_values) {
            Likeness::None => is_item && is_programme && member.as_array().is_some_and(Vec::is_empty),
            below => !is_item || is_programme || below > own && !listed(list("not-papers"), &key) && !is_withheld(name),
        }
    }

    /// An object of papers by their ids, or of nothing.
    fn gather_keyed(&mut self, members: Values, around: &Around) {
        if members.values().any(Value::is_object) {
            let around = Around { is_item: true, ..around.clone() };
            let is_map = members.values().all(|member| member.is_object() || member.is_null());
            for (key, mut value) in members.into_iter().filter(|(_, value)| value.is_object()) {
                value.as_object_mut().filter(|_| is_map).map(|values| values.entry("id").or_insert(key.into()));
                self.gather(value, &around);
            }
        } else if !members.is_empty() && !members.values().any(|member| each(Some(member)).next().is_none()) {
            self.add(members.into(), around);
        }
    }

    fn add(&mut self, mut item: Value, around: &Around) {
        if let Value::Object(members) = &mut item {
            around.shared.iter().for_each(|(name, value)| _ = members.entry(name).or_insert_with(|| value.clone()));
        }
        match self.lists.last_mut().filter(|list| list.name == around.list) {
            Some(list) => {
                list.items.push(item);
                list.was_grouped |= around.is_grouped;
            }
            None => {
                self.lists.push(List { name: around.list.clone(), items: vec![item], was_grouped: around.is_grouped })
            }
        }
    }

    /// The items of the lists that are most like papers. Beside titles, a list of mere names is one of people or rooms.
    fn chosen(self) -> [Vec<Value>; 2] {
        let rank = |found: &List| {
            let best = found.items.iter().take(SAMPLE).map(|item| likeness(item, self.by_values)).max();
            let is_apt = found.was_grouped
                || best == Some(Likeness::Full)
                || !listed(list("not-papers"), &column_key(&found.name));
            (!is_withheld(&found.name), best.min(Some(Likeness::Titled)), is_apt)
        };
        let best = self.lists.iter().map(rank).max();
        let (mut papers, mut rejected) = (Vec::new(), Vec::new());
        for found in self.lists {
            let (name, records) = (&found.name, counted(found.items.len(), "record"));
            if is_withheld(name) {
                self.table.confidential = true;
                self.table.notes.push(format!("left out the list \"{name}\", of {records}, for its name"));
                rejected.extend(found.items.into_iter().filter(|_| sounds_rejected(name)));
            } else if Some(rank(&found)) == best {
                papers.extend(found.items);
            } else {
                self.table.notes.push(format!("the list \"{name}\" was not read, since another one holds the papers"));
            }
        }
        [papers, rejected]
    }
}

/// Whether a value could hold papers, or be an empty list of them.
fn is_nested(value: &Value) -> bool {
    value.is_object() || value.is_array() && !value[0].is_string()
}

fn is_withheld(list: &str) -> bool {
    sounds_rejected(list) || concern(list) == Some(Concern::Committee) && !has_word(list, "papers peer")
}

//! Finds the columns that hold a paper's id, title, abstract, authors, keywords and link, by name and by content.

use crate::config::InputConfig;
use crate::input::column::Column;
use crate::input::policy::concerns::concern;
use crate::input::policy::decisions::yes_or_no;
use crate::input::policy::{Provenance, concern_of};
use crate::input::schema::{NEVER_REVIEWS, Role, has_word, is_cued, is_known_column, name_part};
use crate::input::table::Table;
use crate::input::values::links::is_link;
use crate::input::values::{contacts, kinds, names};
use crate::input::words::{list, listed, pattern};
use std::collections::HashSet;

/// The columns that have one of `names`, in the order of the names.
pub fn called<'c, 'a>(columns: &[&'c Column<'a>], names: &str) -> Vec<&'c Column<'a>> {
    names.split(' ').flat_map(|name| columns.iter().filter(move |column| column.key == name).copied()).collect()
}

/// Whether the values belie a column's name.
fn is_unfit(role: Role, column: &Column) -> bool {
    let is_honorific = |text: &str| {
        let is_one = |word: &str| word.is_empty() || listed(list("honorifics"), &word.to_lowercase());
        (2..40).contains(&text.len()) && text.split([' ', '.', '-', '/', ',']).all(is_one)
    };
    let is_stand_in = |text: &str| {
        text.len() > 1 && yes_or_no(text).is_some()
            || pattern!(r"^(?:https?://\S+|.{1,80}\.(?:pdf|docx?)|[0-9]+)$").is_match(text)
    };
    match role {
        // Web of Science's ID column holds keywords.
        Role::Id => column.share(contacts::is_private) > 0.0 || column.share(|id| id.contains("; ")) >= 0.5,
        // A column "Paper" may hold their numbers.
        Role::Title
            if !role.is_named(column.name) && column.share(|text| text.trim().parse::<u32>().is_ok()) == 1.0 =>
        {
            true
        }
        Role::Title => column.share(is_honorific) > 0.6,
        Role::Abstract => column.share(is_stand_in) > 0.6,
        Role::Authors => column.share(|text| !text.contains(char::is_alphabetic)) > 0.6,
        _ => false,
    }
}

/// The columns for a role, best first. Each stands in where the ones before it are empty.
pub fn by_name<'c, 'a>(role: Role, free: &[&'c Column<'a>], rows: usize, from: &Provenance) -> Vec<&'c Column<'a>> {
    let fits = |column: &&Column| !is_unfit(role, column);
    let mut sure: Vec<_> = called(free, role.sure_names()).into_iter().filter(fits).collect();
    if let Some(best) = sure.first() {
        sure.truncate(if role == Role::Id || best.values.len() == rows { 1 } else { usize::MAX });
        return sure;
    }
    let is_apt = |column: &&Column| {
        // Addresses are taken out of a list of authors.
        let concern = if role == Role::Authors { concern(column.name) } else { concern_of(column) };
        fits(column) && (column.share(is_link) > 0.5) == (role == Role::Url) && concern.is_none()
    };
    let has_cue = |column: &&Column| {
        is_cued(column.name, role.cue_words())
            && !has_word(column.name, list("misleading"))
            && (role != Role::Abstract
                || !has_word(column.name, "author authors keywords title")
                    && column.share(|text| text.len() > 15 || text.contains([' ', '.'])) > 0.5)
    };
    let mut cued = free.iter().copied().filter(has_cue).filter(is_apt);
    let length = |column: &&Column| column.sample().map(str::len).sum::<usize>();
    let cued = if role == Role::Abstract { cued.rev().max_by_key(length) } else { cued.next() };
    let likely_names = match role {
        Role::Abstract if from.has_reviews => NEVER_REVIEWS,
        // A committee's tags and links are its own.
        Role::Keywords if from.confidential.is_some() => "subjects",
        Role::Url if from.has_reviews => "openreview forum",
        Role::Authors if from.confidential.is_some() && !from.has_reviews => {
            "creators speakers speaker presenters presenter name fullname yourname"
        }
        _ => role.likely_names(),
    };
    let is_person = |column: &&Column| {
        role == Role::Title
            && from.confidential.is_some()
            && column.key == "name"
            && column.share(names::looks_like_names) > 0.6
    };
    let likely = || called(free, likely_names).into_iter().filter(is_apt).find(|column| !is_person(column));
    // "Title (en)" stands in where "Title (ja)" is empty.
    let stem = |column: &Column<'a>| column.name.split_once(['(', '（']).map(|(stem, _)| stem);
    let is_twin = |other: &&Column<'a>| {
        cued.is_some_and(|best| best.name != other.name && stem(best).is_some() && stem(best) == stem(other))
    };
    cued.or_else(likely)
        .into_iter()
        .chain(free.iter().copied().filter(is_twin).filter(has_cue).filter(is_apt))
        .collect()
}

/// Columns that each hold one item of a list, or a part of one: "Keyword 1", "Author 2", "Last name".
pub fn in_parts<'c, 'a>(role: Role, free: &[&'c Column<'a>], from: &Provenance) -> Vec<&'c Column<'a>> {
    let is_part = |column: &&Column| {
        let stem = column.key.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_repeat = |list: &str| stem == list || stem.strip_suffix("column") == Some(list);
        match role {
            Role::Keywords => is_repeat("keyword"),
            // In a committee's table, a bare "Last name" may be a reviewer's.
            Role::Authors => {
                is_repeat("author")
                    || name_part(&column.key).is_some() && (!from.has_reviews || column.key.contains("author"))
            }
            _ => false,
        }
    };
    let parts: Vec<_> = free.iter().copied().filter(is_part).collect();
    let [main, others] = ["authors author primaryauthors firstauthor presenter speaker", "coauthors otherauthors"]
        .map(|names| called(free, names));
    if let (Role::Authors, Some(main), Some(others)) = (role, main.first(), others.first()) {
        return vec![main, others];
    }
    let has_whole = called(free, role.sure_names()).iter().any(|column| !is_part(column));
    let has_one_author = parts.iter().any(|column| column.key == "author")
        && parts.iter().all(|column| column.key == "author" || !column.key.contains("author"));
    if has_whole || has_one_author { Vec::new() } else { parts }
}

/// For a title or an abstract whose column is named in a language or a manner that the schema lacks.
pub fn by_values<'c, 'a>(role: Role, free: &[&'c Column<'a>], has_title: bool) -> Option<&'c Column<'a>> {
    let lengths = match role {
        Role::Abstract if has_title => 500..usize::MAX,
        Role::Abstract => 200..usize::MAX,
        _ => 15..300,
    };
    let is_prose = |text: &str| {
        lengths.contains(&text.len())
            && (role == Role::Title || text.contains(' ') || !text.is_ascii())
            && (role != Role::Title || kinds::is_title(text))
    };
    // Of several, titles are the least like names, venues and sentences.
    let is_other = |text: &str| kinds::people_in(text) > 0 || kinds::is_venue(text) || text.contains(". ");
    let all = free.iter().copied().filter(|column| {
        let distinct: HashSet<_> = column.sample().collect();
        !is_known_column(column.name)
            && free.iter().all(|other| column.values.len() * 2 >= other.values.len())
            && !has_word(column.name, list("opinions"))
            && concern_of(column).is_none()
            && column.share(is_prose) > 0.7
            && distinct.len() * 10 > column.sample().count() * 8
            && column.share(|text| kinds::people_in(text) > 0) < 0.7
    });
    all.min_by_key(|column| if role == Role::Title { (column.share(is_other) * 3.0) as u8 } else { 0 })
}

/// How surely a table holds titles or abstracts.
#[derive(Clone, Copy, PartialEq)]
pub enum Titles {
    None,
    Guessed,
    Named,
}

/// With whether it has authors.
pub fn titles_in(table: &Table, columns: &[Column], from: &Provenance, config: &InputConfig) -> (Titles, bool) {
    let all = Vec::from_iter(columns);
    let named = |role| by_name(role, &all, table.records.len(), from);
    let is_configured =
        |role: Role| config.columns.get(role.name()).is_some_and(|name| all.iter().any(|it| it.is_called(name)));
    // A column "Paper" may hold ids.
    let is_code = |text: &str| !text.trim().contains(' ') && text.contains(char::is_numeric);
    let found = [Role::Title, Role::Abstract].map(|role| (role, named(role)));
    let may_guess = from.confidential.is_none() && !from.is_export;
    let titles = match () {
        () if found
            .iter()
            .any(|(role, found)| is_configured(*role) || found.iter().any(|it| role.is_named(it.name))) =>
        {
            Titles::Named
        }
        () if found.iter().flat_map(|(_, found)| found).any(|it| it.share(|text| !is_code(text)) > 0.5) => {
            Titles::Guessed
        }
        () if may_guess && found.iter().any(|(role, _)| by_values(*role, &all, false).is_some()) => Titles::Guessed,
        () => Titles::None,
    };
    (titles, !named(Role::Authors).is_empty())
}

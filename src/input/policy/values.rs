//! What is private by its looks, whatever its column is called.

use super::concerns::{Concern, concern, is_public, is_public_link};
use crate::input::column::Column;
use crate::input::table::column_key;
use crate::input::values::contacts::{has_email, has_phone, has_postal_address, is_local_path};
use crate::input::words::{contains_any, listed, pattern};
use serde_json::Value;

/// Members that hold the value itself, as in `{"name": …}`. So does a language's code.
const PLAIN_MEMBERS: &str = "name title label value url href id decision status result outcome";
/// Columns whose numbers are identifiers.
const IDENTIFIERS: &str = "isbn issn doi pmid eprint arxiv orcid pages patent grant accession";

/// How closely the values of a column are looked at.
#[derive(Clone, Copy)]
pub struct Scrutiny {
    /// Its name does not explain a run of digits or a street.
    is_unknown: bool,
    is_identifier: bool,
    is_affiliation: bool,
    /// Nested values go out only under names that are known to be public.
    is_closed: bool,
}

impl Scrutiny {
    pub fn of(name: &str, is_closed: bool) -> Self {
        let key = column_key(name);
        let is_identifier = contains_any(&key, IDENTIFIERS);
        let is_known = is_public(name) || is_identifier || listed("id number journal booktitle", &key);
        Self {
            is_unknown: !is_known,
            is_identifier,
            is_affiliation: contains_any(&key, "affil institution location"),
            is_closed,
        }
    }

    pub fn concern(self, text: &str) -> Option<Concern> {
        let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
        let is_short = text.len() < 300 && has_digit && !text.starts_with("http");
        if has_email(text) {
            Some(Concern::Email)
        } else if has_digit && !self.is_identifier && has_phone(text)
            || is_short && self.is_unknown && (has_local_phone(text) || has_street(text))
            || has_digit && self.is_affiliation && has_postal_address(text)
        {
            Some(Concern::Contact)
        } else {
            let is_relative = text.contains('\\') && pattern!(r"^[\w .-]+(?:\\[\w .-]+)+\.\w{2,4}$").is_match(text);
            (is_relative || is_local_path(text)).then_some(Concern::LocalFile)
        }
    }

    /// Blanks what is private in a value of a column that is otherwise public. Says whether there was any.
    pub fn scrub(self, value: &mut Value) -> bool {
        match value {
            Value::String(text) if self.concern(text).is_some() => {
                *value = Value::Null;
                true
            }
            Value::Array(items) => {
                let found = items.iter_mut().fold(false, |found, item| self.scrub(item) | found);
                items.retain(|item| !item.is_null());
                found
            }
            Value::Object(members) => {
                let (before, is_open) = (members.len(), !self.is_closed || members.values().all(Value::is_boolean));
                members.retain(|name, _| {
                    concern(name).is_none() && self.concern(name).is_none() && (is_open || is_known_member(name))
                });
                let each = members.iter_mut().map(|(name, member)| Self::of(name, self.is_closed).scrub(member));
                each.fold(false, |found, more| found | more) || members.len() < before
            }
            _ => false,
        }
    }
}

fn is_known_member(name: &str) -> bool {
    let is_language = name.len() == 2 && name != "by" && name.bytes().all(|byte| byte.is_ascii_lowercase());
    is_language || listed(PLAIN_MEMBERS, &column_key(name)) || is_public(name) || is_public_link(name)
}

/// Adds the paths of the nested values whose names are not known to be public, each with a value.
pub fn unknown_members<'a>(path: &str, value: &'a Value, found: &mut Vec<(String, &'a Value)>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| unknown_members(path, item, found)),
        Value::Object(members) if !members.values().all(Value::is_boolean) => {
            for (name, member) in members {
                let path = format!("{path}.{name}");
                if is_known_member(name) { unknown_members(&path, member, found) } else { found.push((path, member)) }
            }
        }
        _ => {}
    }
}

/// A number as it is dialled within a country: after a 0, in the usual groups, or as China's mobiles have it.
fn has_local_phone(text: &str) -> bool {
    pattern!(r"(?:^|[\s:：,;])(\(?[0-9][0-9 ()./-]{6,18}[0-9])(?:$|[\s,;.)])").captures_iter(text).any(|found| {
        let groups: Vec<_> = found[1].split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        let (digits, lengths) = (groups.concat(), Vec::from_iter(groups.iter().map(|group| group.len())));
        let is_dated = lengths.starts_with(&[2, 2, 4]) || lengths.starts_with(&[4, 2, 2]) || lengths.ends_with(&[1]);
        let is_dialled = digits.starts_with('0') && (9..=13).contains(&digits.len()) && !found[1].starts_with("0.");
        let is_grouped =
            matches!(lengths[..], [3, 3, 3 | 4] | [3, 4, 4] | [2, 4 | 5, 4] | [3, 2, 2, 2] | [2, 2, 2, 2] | [5, 5]);
        let is_mobile = digits.len() == 11 && digits.starts_with('1') && lengths.len() == 1;
        // Pages and a year: "180-185. 2006".
        let is_cited = found[1].contains(". ") || found[1].contains('-') && found[1].contains(" 20");
        !is_dated
            && !is_cited
            && (is_dialled || is_mobile || is_grouped && (lengths != [5, 5] || found[1].contains(' ')))
    })
}

/// A house number with its street, in the orders that postal addresses have.
fn has_street(text: &str) -> bool {
    pattern!(
        r"(?x) (?-u:\b)[0-9]{1,5}[a-zA-Z]?,?\ (?:[A-Z0-9][^\s,]*\ ){1,3}
              (?:Street|St|Road|Rd|Avenue|Ave|Drive|Lane|Ln|Boulevard|Blvd|Close|Terrace|Crescent|Court|Place|Way|Row|Gardens|Square)(?:[.,]|$|\ [A-Z]{1,2}(?-u:\b)|\ Apt)
            | (?-u:\b)[0-9]{1,4},?\ (?:rue|avenue|boulevard|chemin|allée|impasse|quai)\s
            | (?:^|,\ )(?:Via|Viale|Piazza|Calle|Carrer|Avenida|Av\.|Rua|[Uu]l\.|ул\.)\ [^,0-9]{3,40},?\ (?:д\.\ ?)?[0-9]{1,4}(?-u:\b)
            | (?:[Ss]tra(?:ß|ss)e|[Ss]tr\.|weg|gasse|platz|allee|straat|laan|gracht|gatan|vägen|gade|vej|katu)\ [0-9]{1,4}(?-u:\b)
            | [路街道巷][0-9]+[号號] | 〒 | [0-9]丁目 | P\.?\ ?O\.?\ Box\ [0-9]"
    )
    .is_match(text)
}

/// Why a column is not published, by its name or its values. One odd value is only a stray.
pub fn concern_of(column: &Column) -> Option<Concern> {
    concern(column.name).or_else(|| {
        // An affiliation with its postcode is still an affiliation.
        let scrutiny = Some(Scrutiny::of(column.name, false)).filter(|it| !it.is_affiliation)?;
        // An abstract that ends in an address is still an abstract.
        let is_short = |text: &&str| text.split(' ').nth(40).is_none();
        let found: Vec<_> = column.sample().filter(is_short).filter_map(|text| scrutiny.concern(text)).collect();
        let is_usual = found.len() * 2 > column.sample().count() && (found.len() > 1 || column.rows <= 1);
        found.first().copied().filter(|_| is_usual)
    })
}

//! What must not reach a public site unasked: ways to contact people, and paths on the user's machine.

use super::column::Column;
use crate::input::schema::words_of;
use crate::input::table::column_key;
use crate::input::values::contacts::{has_email, is_local_path, is_private};
use crate::input::words::listed;
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

const EMAIL_ADDRESSES: &str = "e-mail addresses";
const CONTACT_DETAILS: &str = "postal addresses or contact details";
const LOCAL_FILES: &str = "local files";

/// A street, or a postcode between commas.
static POSTAL: LazyLock<Regex> = LazyLock::new(|| {
    let streets = r"(?i:\b[0-9]+ .*\b(?:street|st|road|rd|avenue|ave|drive|way|lane|blvd)\b|p\.? ?o\.? box)";
    Regex::new(&format!(r",[^,]*\b[0-9]{{4,6}}\b|\b[A-Z]{{1,2}}[0-9][A-Z0-9]? [0-9][A-Z]{{2}}\b|{streets}")).unwrap()
});

/// Why a column is not published, if it is not.
pub fn why_private(column: &Column) -> Option<&'static str> {
    let is_affiliation = ["affil", "institution", "location"].iter().any(|part| column.key.contains(part));
    why_private_name(column.name)
        .or_else(|| (column.share(has_email) > 0.5).then_some(EMAIL_ADDRESSES))
        .or_else(|| (column.share(is_local_path) > 0.5).then_some(LOCAL_FILES))
        .or_else(|| (is_affiliation && column.values.iter().any(|value| is_postal(value))).then_some(CONTACT_DETAILS))
}

fn why_private_name(name: &str) -> Option<&'static str> {
    let key = column_key(name);
    let has_part = |parts: &str| parts.split(' ').any(|part| key.contains(part));
    let has_word = |words: &str| words_of(name).any(|word| listed(words, &word));
    let file_names = "file files filename filepath path localurl localpath localfile pdfpath pdffile attachment";
    if has_part("email courriel correo 邮箱 邮件") || has_word("mail mails") {
        Some(EMAIL_ADDRESSES)
    } else if has_part("address adresse anschrift dirección correspondence postal postcode zipcode telephone 地址 电话")
        && !has_word("addressed web")
        || has_word("phone fax tel street zip addr")
        || listed("contact contacts mobile phonenumber", &key)
    {
        Some(CONTACT_DETAILS)
    } else if listed(file_names, &key) || has_part("attachments bdskfile") {
        Some(LOCAL_FILES)
    } else {
        (has_word("confidential private password gender") || key == "annote").then_some("private")
    }
}

fn is_postal(value: &Value) -> bool {
    match value {
        Value::String(text) => POSTAL.is_match(text),
        Value::Array(items) => items.iter().any(is_postal),
        _ => false,
    }
}

/// Blanks what is private in a value of a column that is otherwise public. Says whether there was any.
pub fn scrub(value: &mut Value) -> bool {
    match value {
        Value::String(text) if is_private(text) => {
            *value = Value::Null;
            true
        }
        Value::Array(items) => {
            let found = items.iter_mut().fold(false, |found, item| scrub(item) | found);
            items.retain(|item| !item.is_null());
            found
        }
        Value::Object(members) => {
            let before = members.len();
            members.retain(|name, _| why_private_name(name).is_none() && !is_private(name));
            let found = members.values_mut().fold(false, |found, member| scrub(member) | found);
            found || members.len() < before
        }
        _ => false,
    }
}

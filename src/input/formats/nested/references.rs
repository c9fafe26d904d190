//! Follows references by id, as from a session to its speakers. Only a name is copied, never the rest of an entry.

use super::search::{Likeness, likeness};
use crate::input::dialects::each;
use crate::input::schema::Role;
use crate::input::table::column_key;
use crate::input::values::lists;
use crate::input::words::listed;
use serde_json::Value;
use std::collections::HashMap;

const PEOPLE: &str = "author speaker presenter people person user member";

/// The names of a list's entries by their ids, and what one entry is called.
type Directory = (String, HashMap<String, String>);

pub fn resolve(document: &mut Value) {
    let lists = document.as_object().into_iter().flatten().filter(|(_, list)| list.is_array() || list.is_object());
    if lists.clone().count() > 1 {
        let others = lists.filter(|(_, list)| likeness(&list[0], false) < Likeness::Full);
        let directories =
            others.map(|(name, list)| (stem(name), entries(lists::unwrapped(list), listed(PEOPLE, &stem(name)))));
        let directories: Vec<_> = directories.filter(|(_, entries)| !entries.is_empty()).collect();
        (!directories.is_empty()).then(|| replace(document, &directories));
    }
}

/// "speaker" for `speakers` and `speaker_ids`.
fn stem(name: &str) -> String {
    column_key(name).trim_end_matches('s').trim_end_matches("id").into()
}

fn entries(list: &Value, are_people: bool) -> HashMap<String, String> {
    let id = |item: &Value| ["id", "@id", "code", "key", "slug"].iter().find_map(|key| item.get(key)).cloned();
    let keyed = list
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, item)| item.is_object() || are_people)
        .map(|(key, item)| (key.clone(), item));
    let listed = each(Some(list)).filter_map(|item| Some((lists::text(id(item)?), item)));
    let named = keyed.chain(listed).map(|(id, item)| (id, lists::text(item.clone())));
    named.filter(|(_, name)| (1..300).contains(&name.len())).collect()
}

fn replace(value: &mut Value, directories: &[Directory]) {
    let Value::Object(members) = value else {
        return value.as_array_mut().into_iter().flatten().for_each(|item| replace(item, directories));
    };
    members.values_mut().for_each(|member| replace(member, directories));
    let resolved =
        members.iter().filter(|(_, ids)| ids.as_str().is_none_or(|id| id.len() < 60)).filter_map(|(name, ids)| {
            let own = stem(name);
            let is_for_people = listed(PEOPLE, &own) || Role::Authors.is_named(name);
            let mut fitting = directories.iter().filter(|(of, _)| *of == own || is_for_people && listed(PEOPLE, of));
            let name_of = |entries: &HashMap<_, String>, id: &Value| {
                entries.get(&id.as_u64().map(|id| id.to_string()).or(id.as_str().map(Into::into))?).cloned()
            };
            let (_, entries) = fitting.find(|(_, entries)| each(Some(ids)).any(|id| name_of(entries, id).is_some()))?;
            let names = each(Some(ids)).map(|id| name_of(entries, id).map_or_else(|| id.clone(), Value::from));
            let names = if ids.is_array() || is_for_people { names.collect() } else { names.last()? };
            // `roomId` stays beside the `room` that it gives.
            let is_id = column_key(name).trim_end_matches('s') != own;
            (!is_id || !members.contains_key(&own)).then(|| (if is_id { own } else { name.clone() }, names))
        });
    members.extend(resolved.collect::<Vec<_>>());
}

//! Paths into nested values. The JSON, YAML, XML, HTML and tagged readers all give those, so one language serves them:
//!
//! | step | selects |
//! | --- | --- |
//! | `name` | that member, of an object or of each item of a list. XML's attributes are `@name` |
//! | `0` | that item |
//! | `*`, `**` | every member; the nearest descendants that have the next step |
//! | `name[key=a\|b]`, `[key!=a]` | those whose own member `key` is, or is not, one of the values |
//! | `a+b` | what one whole path selects, then what another does |
//! | `{a,b}` | each list in a list, as an object whose members have these names |

use crate::input::table::Values;
use serde_json::Value;
use std::borrow::Cow;

#[derive(Default)]
pub struct Found<'a> {
    pub values: Vec<Cow<'a, Value>>,
    /// The path went through a list, so one text is one item and is not to be split.
    pub is_list: bool,
}

impl<'a> Found<'a> {
    pub fn at(value: &'a Value, path: &str) -> Self {
        let mut found = Self::default();
        path.split('+').for_each(|path| found.select(value, path));
        found
    }

    fn select(&mut self, value: &'a Value, path: &str) {
        let (step, rest) = path.split_once('/').unwrap_or((path, ""));
        match (value, step.parse::<usize>()) {
            (Value::Array(items), Ok(index)) => items.get(index).into_iter().for_each(|item| self.select(item, rest)),
            // XML cannot tell one element from a list of one.
            (_, Ok(0)) => self.select(value, rest),
            (Value::Array(items), _) if step.starts_with('{') => {
                let named = |item| step.trim_matches(['{', '}']).split(',').zip(each(Some(item)).cloned()).collect();
                self.values.extend(items.iter().map(named).map(Cow::Owned));
                self.is_list = true;
            }
            (Value::Array(items), _) => {
                self.is_list = true;
                items.iter().for_each(|item| self.select(item, path));
            }
            _ if step.is_empty() => self.values.push(Cow::Borrowed(value)),
            (Value::Object(members), _) if step == "*" => members.values().for_each(|member| self.select(member, rest)),
            (Value::Object(members), _) if step == "**" => {
                let before = self.values.len();
                self.select(value, rest);
                if self.values.len() == before {
                    members.values().for_each(|member| self.select(member, path));
                }
            }
            (Value::Object(members), _) => match step.strip_suffix(']').and_then(|step| step.split_once('[')) {
                Some((name, test)) => {
                    let member = if name.is_empty() { Some(value) } else { members.get(name) };
                    self.is_list |= member.is_some_and(Value::is_array);
                    each(member).filter(|item| passes(item, test)).for_each(|item| self.select(item, rest));
                }
                None => members.get(step).into_iter().for_each(|member| self.select(member, rest)),
            },
            _ => {}
        }
    }
}

fn passes(item: &Value, test: &str) -> bool {
    let (key, wanted) = test.split_once('=').unwrap_or((test, ""));
    let found = &item[key.trim_end_matches('!')];
    let found = found.as_str().unwrap_or(if *found == false { "false" } else { "" });
    wanted.split('|').any(|value| value.eq_ignore_ascii_case(found)) != key.ends_with('!')
}

/// The items of a list, or a lone value as the only one.
pub fn each(value: Option<&Value>) -> impl Iterator<Item = &Value> {
    value.into_iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

/// Adds a member to an object, where a name that repeats makes a list.
pub fn append(members: &mut Values, name: &str, value: Value) {
    match members.get_mut(name) {
        Some(Value::Array(items)) => items.push(value),
        Some(first) => *first = Value::Array(vec![first.take(), value]),
        None => drop(members.insert(name.to_owned(), value)),
    }
}

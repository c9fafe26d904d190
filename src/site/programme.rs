//! What the explorer must know of a programme before it has read any paper.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::paper::Paper;

const DAY: usize = "2026-04-23".len();

/// `info.programme`, if any paper has a slot.
pub fn info(papers: &[Paper]) -> Option<Value> {
    let all: Vec<&Value> = papers.iter().flat_map(slots).collect();
    all.first()?;
    let starts = all.iter().filter_map(|slot| slot["start"].as_str()?.split_at_checked(DAY));
    let starts: Vec<_> = starts.filter(|(day, _)| day.parse::<jiff::civil::Date>().is_ok()).collect();
    Some(json!({
        "days": starts.iter().map(|(day, _)| day).collect::<BTreeSet<_>>(),
        "timed": starts.iter().any(|(_, time)| !time.is_empty()),
        "zoned": starts.iter().any(|(_, time)| time.contains(['Z', '+', '-'])),
    }))
}

fn slots(paper: &Paper) -> impl Iterator<Item = &Value> {
    let is_slot = |slot: &&Value| ["start", "session", "room", "board"].iter().any(|key| slot[key].is_string());
    paper.fields.get("slots").and_then(Value::as_array).into_iter().flatten().filter(is_slot)
}

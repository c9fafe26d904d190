//! Filters, `field:value` and facet counts, over the columns.

use std::sync::Arc;

use super::top::Top;
use super::{papers, suggest};
use crate::analysis::{find, listed};
use crate::engine::answer::{Answer, Colours, Facet};
use crate::engine::deferred::{Extras, Fields};
use crate::engine::query::{people, years};
use crate::engine::request::{Filter, Request};
use crate::engine::store::{Fetched, Halt, Pending, Store};
use crate::error::Error;
use crate::format::column::Column;
use crate::format::part::Kind;

/// The column of a field that a request must have.
pub fn column(store: &mut Store, field: &str) -> Result<Fetched<Arc<Column>>, Halt> {
    match number_of(store, field) {
        Some(number) => Ok(store.column(number)),
        None => Err(Halt::Failed(Error::UnknownField { field: field.to_string(), known: store.head.columns.clone() })),
    }
}

pub fn number_of(store: &Store, field: &str) -> Option<usize> {
    let columns = &store.head.columns;
    columns
        .iter()
        .position(|name| name == field)
        .or_else(|| columns.iter().position(|name| name.eq_ignore_ascii_case(field)))
}

pub fn colours(store: &mut Store, field: &str) -> Result<Colours, Halt> {
    let column = column(store, field)?;
    store.ready()?;
    Ok(Colours(column.unwrap_or_default()))
}

/// A plain decimal. Dividing by an exact power of ten rounds as `str::parse` would, without its 10 kB of tables.
fn decimal(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (mut value, mut scale, mut fraction) = (None, if digits.len() < text.len() { -1.0 } else { 1.0 }, false);
    for byte in digits.bytes() {
        match byte {
            b'.' if !fraction => fraction = true,
            b'0'..=b'9' => {
                value = Some(value.unwrap_or(0.0) * 10.0 + f64::from(byte - b'0'));
                scale *= if fraction { 10.0 } else { 1.0 };
            }
            _ => return None,
        }
    }
    Some(value? / scale)
}

/// Whether `number` is what `2025`, `>6`, `<=6`, `2024..2026`, `2024-2026` or `since 2024` asks for.
fn is_in(range: &str, number: f64) -> bool {
    if let Some((years, _)) = years::opening(range) {
        return years.contains(&(number as u32));
    }
    let bound = |sign: &str| range.strip_prefix(sign).and_then(decimal);
    // A hyphen at the start is a minus.
    let split = |sign| {
        find(range, sign).filter(|&at| at > 0 || sign != "-").map(|at| (&range[..at], &range[at + sign.len()..]))
    };
    if let Some((low, high)) = listed(".. – -").filter(|_| !range.starts_with(['<', '>'])).find_map(split) {
        return (low.is_empty() || decimal(low).is_some_and(|low| low <= number))
            && (high.is_empty() || decimal(high).is_some_and(|high| number <= high));
    }
    [bound(""), bound(">="), bound("<=")].contains(&Some(number))
        || bound(">").or(bound(">=")).is_some_and(|low| number > low)
        || bound("<").or(bound("<=")).is_some_and(|high| number < high)
}

fn has_any(column: &Column, doc: usize, wanted: &[bool]) -> bool {
    column.of(doc).iter().any(|&ordinal| wanted.get(ordinal as usize) == Some(&true))
}

/// Visits the papers that `field:text` asks for: those whose value is the text, or else has its words in a row, or else
/// begins to, as while it is being typed.
pub fn find_matching(store: &mut Store, column: usize, text: &str, visit: &mut dyn FnMut(usize)) {
    // The columns of authors and keywords are large, and a value that was suggested is at hand.
    match suggest::entry_of(store, column, text) {
        Ok(Some(papers)) => return papers.for_each_match(false, visit),
        Ok(None) => {}
        Err(Pending) => return,
    }
    let Ok(column) = store.column(column) else { return };
    let spaced = |text: &str| {
        store.head.analyser.tokens(text).words().fold(String::from(" "), |spaced, word| spaced + word + " ")
    };
    let asked = spaced(text);
    let fit = |(ordinal, value): (usize, &String)| {
        if let Some(&number) = column.numbers.get(ordinal) {
            return u8::from(is_in(text, number));
        }
        let value = spaced(value);
        let has = |part: &str| u8::from(find(&value, part).is_some());
        u8::from(value == asked) + has(&asked) + has(&asked[..asked.len().max(2) - 1])
    };
    let fits: Vec<u8> = column.values.iter().enumerate().map(fit).collect();
    let best = fits.iter().copied().fold(1, u8::max);
    let wanted: Vec<bool> = fits.iter().map(|&fit| fit == best).collect();
    (0..store.head.papers as usize).filter(|&doc| has_any(&column, doc, &wanted)).for_each(visit);
}

/// Why a paper is not a hit, if it is not. A facet counts the papers that fail only its own filter, so that a reader
/// sees what choosing a further value would add.
pub type Mask = u16;
pub const INCLUDED: Mask = 0;
pub const EXCLUDED: Mask = Mask::MAX;

pub fn excluded_by(column: usize) -> Mask {
    (column as Mask).wrapping_add(1)
}

/// Lets these papers through.
pub fn only(store: &Store, docs: &[u32]) -> Vec<Mask> {
    let mut mask = vec![EXCLUDED; store.head.papers as usize];
    for &doc in docs {
        mask.get_mut(doc as usize).into_iter().for_each(|mask| *mask = INCLUDED);
    }
    mask
}

/// The papers that a request's filters let through.
pub fn mask(store: &mut Store, request: &Request) -> Result<Vec<Mask>, Halt> {
    let mut mask = vec![INCLUDED; store.head.papers as usize];
    let Request { filters, exclusions, facets, sort, within, among, .. } = request;
    if filters.len() + facets.len() + exclusions.len() == 0 && sort.is_none() && within.is_none() && among.is_none() {
        return Ok(mask);
    }
    // The order and the counts come last, but their columns must be asked for with everything else.
    let chosen = filters.iter().filter(|filter| !filter.values.is_empty()).map(|filter| &filter.field);
    for field in facets.iter().chain(chosen).chain(sort.as_ref().map(|sort| &sort.by)) {
        number_of(store, field).map(|number| store.need(Kind::Column, number));
    }
    if let Ok(code) = store.code::<Fields>() {
        code.run(|| narrow(store, request, &mut mask))?;
    }
    Ok(mask)
}

fn narrow(store: &mut Store, request: &Request, mask: &mut Vec<Mask>) -> Result<(), Halt> {
    if let Some(docs) = &request.within {
        *mask = only(store, docs);
    }
    if let Some(ids) = &request.among {
        let mut docs = Vec::new();
        for id in ids {
            docs.extend(papers::doc_of(store, id).filter(|&doc| mask.get(doc as usize) == Some(&INCLUDED)));
        }
        *mask = only(store, &docs);
    }
    for (filters, excludes) in [(&request.filters, false), (&request.exclusions, true)] {
        filters.iter().try_for_each(|filter| apply(store, filter, excludes, mask))?;
    }
    Ok(())
}

/// The value that a filter means. A keyword or a person has one spelling in the column, and an address may have been
/// saved with another.
fn current_name(store: &mut Store, field: &str, column: &Column, name: &String) -> String {
    let other = match number_of(store, field).map(|number| (number, &*store.head.columns[number])) {
        _ if column.values.contains(name) => None,
        Some((_, "keywords")) => {
            let (analyser, key) = (&store.head.analyser, store.head.analyser.keyword(name));
            column.values.iter().find(|value| analyser.keyword(value) == key).cloned()
        }
        Some((number, "authors")) => store.code::<Extras>().ok().and_then(|code| {
            code.run(|| {
                let signed = suggest::entry_of(store, number, name).unwrap_or_default();
                signed.map(|person| person.term.written().concat()).or_else(|| people::only_one(store, name))
            })
        }),
        _ => None,
    };
    other.unwrap_or_else(|| name.clone())
}

fn apply(store: &mut Store, filter: &Filter, excludes: bool, mask: &mut [Mask]) -> Result<(), Halt> {
    let has_range = filter.min.is_some() || filter.max.is_some();
    if filter.values.is_empty() && !has_range {
        return Ok(());
    }
    let Ok(column) = column(store, &filter.field)? else { return Ok(()) };
    if has_range && column.numbers.is_empty() {
        return Err(Halt::Failed(Error::Invalid(
            ["\"", &filter.field, "\" is not a field of numbers, so it takes no range"].concat(),
        )));
    }
    let names: Vec<String> =
        filter.values.iter().map(|name| current_name(store, &filter.field, &column, name)).collect();
    let passes = |(ordinal, value): (usize, &String)| {
        let number = column.numbers.get(ordinal).copied();
        let in_range =
            |number| filter.min.is_none_or(|min| min <= number) && filter.max.is_none_or(|max| number <= max);
        // Case is forgiven only where it tells no two values apart.
        let is_named = |name: &String| {
            name == value
                || (name.eq_ignore_ascii_case(value) && column.values.iter().all(|value| value != name))
                || number.is_some_and(|number| is_in(name, number))
        };
        names.iter().any(is_named) || (has_range && number.is_some_and(in_range))
    };
    let wanted: Vec<bool> = column.values.iter().enumerate().map(passes).collect();
    let reason = number_of(store, &filter.field).map_or(EXCLUDED, excluded_by);
    for (doc, mask) in mask.iter_mut().enumerate() {
        if has_any(&column, doc, &wanted) == excludes {
            *mask = if *mask == INCLUDED || *mask == reason { reason } else { EXCLUDED };
        }
    }
    Ok(())
}

/// Gives the answer the facets and the points that were asked for. `docs` are those that count, whatever the filters.
pub fn tally(store: &mut Store, request: &Request, docs: &[u32], mask: &[Mask], answer: &mut Answer) {
    request.facets.iter().for_each(|field| answer.facets.push(count(store, request, field, docs, mask)));
    if request.points {
        let points = answer.points.insert(Vec::new());
        docs.iter().filter(|&&doc| mask[doc as usize] == INCLUDED).for_each(|&doc| points.push(doc));
    }
}

/// Counts a field's values among `docs`. A field that the index lacks has no values.
fn count(store: &mut Store, request: &Request, field: &str, docs: &[u32], mask: &[Mask]) -> Facet {
    let mut facet = Facet { field: field.to_string(), counts: Vec::new(), numeric: false };
    let Some((number, column)) = number_of(store, field).and_then(|number| Some((number, store.column(number).ok()?)))
    else {
        return facet;
    };
    let mut counts = vec![0u32; column.values.len()];
    for doc in docs.iter().map(|&doc| doc as usize).filter(|&doc| [INCLUDED, excluded_by(number)].contains(&mask[doc]))
    {
        for &ordinal in column.of(doc) {
            if let Some(count) = counts.get_mut(ordinal as usize) {
                *count += 1;
            }
        }
    }
    let mut top = Top::new(counts.len());
    for (ordinal, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        top.offer(u64::from(count) << 32 | u64::from(!(ordinal as u32)));
    }
    facet.counts =
        top.best().into_iter().map(|key| (column.values[!(key as u32) as usize].clone(), (key >> 32) as u32)).collect();
    // A value that was chosen by another spelling is counted under that one.
    for name in request.filters.iter().filter(|filter| filter.field == field).flat_map(|filter| &filter.values) {
        let current = current_name(store, field, &column, name);
        let is_chosen = || request.filters.iter().any(|filter| filter.values.contains(&current));
        if let Some((value, _)) = facet.counts.iter_mut().find(|(value, _)| *value == current && !is_chosen()) {
            value.clone_from(name);
        }
    }
    facet.numeric = !column.numbers.is_empty();
    facet
}

//! `papersift search`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::console::{self, count, inert};
use super::path_parser;
use super::published::Published;
use crate::system;
use crate::{Filter, Request, Sort};

const EXAMPLES: &str = "\
Examples:
  papersift search site \"protein folding\"
  papersift search site --filter decision=Oral --filter year=2024..2026 --sort rating diffusion
  papersift search site --json -- '-survey \"graph neural\"'
  papersift search site --like paper-12 --like paper-40 --unlike paper-7
  papersift search site --sort title \"\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built site's folder, or a single-file site's page
    #[arg(value_parser = path_parser())]
    dir: PathBuf,
    /// The words to look for; "" lists every paper. Put -- before a query that starts with a dash
    #[arg(required_unless_present = "like")]
    query: Vec<String>,
    /// Rank all papers by their likeness to the paper with this id. Repeat it for a library. Words given beside it count
    /// as one more paper's text
    #[arg(long, value_name = "ID", conflicts_with = "sort")]
    like: Vec<String>,
    /// With --like, rank away from the paper with this id
    #[arg(long, value_name = "ID", requires = "like")]
    unlike: Vec<String>,
    /// The most hits to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: u32,
    /// The hits to skip first
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,
    /// Keep papers with this value, or in a range such as year=2024..2026 or rating=7.. . Repeat it to allow more
    /// values of one field, or to narrow by another. FIELD!=VALUE leaves such papers out
    #[arg(long, value_name = "FIELD=VALUE", value_parser = parse_filter)]
    filter: Vec<Filter>,
    /// Order by a field and not by relevance: numbers downwards and text upwards, unless :asc or :desc follows
    #[arg(long, value_name = "FIELD")]
    sort: Option<String>,
    /// Print the answer that the JavaScript API gives
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let json = Published::read(&args.dir, |site| {
        let mut request = Request::new(&args.query.join(" "));
        request.limit = args.limit;
        request.offset = args.offset;
        let (excluding, choosing) = args.filter.iter().partition::<Vec<_>, _>(|filter| filter.field.ends_with('!'));
        request.filters = one_per_field(choosing.into_iter());
        request.exclusions = excluding.into_iter().cloned().collect();
        request.exclusions.iter_mut().for_each(|filter| filter.field.truncate(filter.field.len() - 1));
        let info = site.info()?;
        request.sort = args.sort.as_deref().map(|sort| parse_sort(sort, &info));
        if args.like.is_empty() {
            return Ok(site.ask(|engine| engine.search(&request))?.to_json());
        }
        let ids = [&args.like[..], &args.unlike].concat();
        if let Some(at) = site.ask(|engine| engine.get(&ids))?.iter().position(Option::is_none) {
            bail!("{}: no paper has the id {:?}. A search with --json shows ids", args.dir.display(), ids[at]);
        }
        request.texts.extend((!request.query.is_empty()).then(|| request.query.clone()));
        request.unlike.clone_from(&args.unlike);
        Ok(site.ask(|engine| engine.similar_with(&args.like, &request))?.to_json())
    })?;
    if args.json {
        return console::print_json(&json);
    }
    console::print(&serde_json::from_str::<Answer>(&json)?.show(args.offset as usize, system::shows_styles()))
}

fn parse_filter(text: &str) -> Result<Filter, &'static str> {
    let (field, value) = text.split_once('=').filter(|(field, _)| !field.is_empty()).ok_or("write FIELD=VALUE")?;
    let bound = |text: &str| match text.trim() {
        "" => Some(None),
        text => text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Some),
    };
    let field = field.to_owned();
    match value.split_once("..").and_then(|(min, max)| bound(min).zip(bound(max))) {
        Some((Some(min), Some(max))) if min > max => Err("the range starts above its end"),
        Some((None, None)) | None => Ok(Filter { field, values: vec![value.to_owned()], ..Filter::default() }),
        Some((min, max)) => Ok(Filter { field, min, max, ..Filter::default() }),
    }
}

/// Joins the filters of each field. A lower and an upper bound make one range, and all else are alternatives.
fn one_per_field<'a>(given: impl Iterator<Item = &'a Filter>) -> Vec<Filter> {
    let mut filters: Vec<Filter> = Vec::new();
    for next in given {
        let Some(filter) = filters.iter_mut().find(|filter| filter.field.eq_ignore_ascii_case(&next.field)) else {
            filters.push(next.clone());
            continue;
        };
        filter.values.extend_from_slice(&next.values);
        let (min, max) = (filter.min.or(next.min), filter.max.or(next.max));
        let overwrites = filter.min.and(next.min).or(filter.max.and(next.max)).is_some();
        if overwrites || min.zip(max).is_some_and(|(min, max)| min > max) {
            let [min, max] = [next.min, next.max].map(|bound| bound.map(|bound| bound.to_string()).unwrap_or_default());
            filter.values.push(format!("{min}..{max}"));
        } else {
            (filter.min, filter.max) = (min, max);
        }
    }
    filters
}

fn parse_sort(text: &str, info: &Value) -> Sort {
    let is_number = |field: &Value| {
        field["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(text)) && field["kind"] == "number"
    };
    let (by, descending) = match text.rsplit_once(':') {
        Some((by, order)) if order.eq_ignore_ascii_case("asc") => (by, false),
        Some((by, order)) if order.eq_ignore_ascii_case("desc") => (by, true),
        _ => (text, info["fields"].as_array().is_some_and(|fields| fields.iter().any(is_number))),
    };
    Sort { by: by.to_owned(), descending }
}

/// As much of the JSON answer as is shown to people.
#[derive(Deserialize)]
struct Answer {
    total: usize,
    more: bool,
    corrections: Vec<Correction>,
    #[serde(default)]
    suggestions: Vec<Correction>,
    #[serde(default)]
    expansions: Vec<Correction>,
    #[serde(default)]
    prose: bool,
    omitted: Option<String>,
    #[serde(default)]
    causes: Vec<Cause>,
    hits: Vec<Hit>,
}

#[derive(Deserialize)]
struct Cause {
    text: String,
    kind: String,
}

#[derive(Deserialize)]
struct Correction {
    from: String,
    to: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Hit {
    title: String,
    title_marks: Vec<[usize; 2]>,
    authors: Vec<String>,
    url: Option<String>,
    r#match: String,
    snippet: Snippet,
    #[serde(default)]
    shared: Vec<String>,
    #[serde(default)]
    near: Vec<Value>,
}

#[derive(Deserialize)]
struct Snippet {
    text: String,
    marks: Vec<[usize; 2]>,
}

impl Hit {
    /// Why it is a similar paper, if it is one.
    fn reason(&self) -> String {
        let near: Vec<&str> = self.near.iter().map(|work| work.as_str().unwrap_or("your words")).collect();
        match (near.join(", "), self.shared.join(", ")) {
            (near, _) if near.is_empty() => near,
            (near, shared) if shared.is_empty() => format!("Near {near}"),
            (near, shared) => format!("Near {near}: {shared}"),
        }
    }
}

impl Answer {
    fn show(&self, offset: usize, bold: bool) -> String {
        let mut lines = vec![count(self.total, "paper")];
        lines.extend(self.corrections.iter().map(|fix| inert(&format!("Read \"{}\" as \"{}\".", fix.from, fix.to))));
        let suggestion =
            |fix: &Correction| inert(&format!("No paper has \"{}\". Did you mean \"{}\"?", fix.from, fix.to));
        lines.extend(self.suggestions.iter().map(suggestion));
        let expansion =
            |near: &Correction| inert(&format!("No paper says \"{}\". Showing \"{}\".", near.from, near.to));
        lines.extend(self.expansions.iter().map(expansion));
        lines.extend(self.prose.then(|| "Ranked by relevance alone, as the text reads like prose.".to_string()));
        lines.extend(self.omitted.iter().map(|end| inert(&format!("The query is too long. Left out: {end}"))));
        let foreign = self.causes.iter().find(|cause| cause.kind == "script" && self.hits.is_empty());
        lines.extend(foreign.map(|cause| inert(&format!("No paper is written in the script of \"{}\".", cause.text))));
        for (rank, hit) in (offset + 1..).zip(&self.hits) {
            let kind = match hit.r#match.as_str() {
                "some" => " (some of the words)",
                "related" if hit.near.is_empty() => " (related)",
                _ => "",
            };
            let marked = |text, marks| if bold { embolden(text, marks) } else { inert(text) };
            lines.push(format!("\n{rank:>3}. {}{kind}", marked(&hit.title, &hit.title_marks)));
            let details = [
                inert(&hit.authors.join(", ")),
                marked(&hit.snippet.text, &hit.snippet.marks),
                inert(&hit.reason()),
                inert(hit.url.as_deref().unwrap_or_default()),
            ];
            lines.extend(details.iter().filter(|line| !line.is_empty()).map(|line| format!("     {line}")));
        }
        if self.more {
            lines.push(format!("\nMore follow: --offset {}", offset + self.hits.len()));
        }
        lines.join("\n")
    }
}

/// `text` with its `marks`, which count UTF-16 units, in a terminal's bold.
fn embolden(text: &str, marks: &[[usize; 2]]) -> String {
    let (mut shown, mut at) = (String::new(), 0);
    for c in inert(text).chars() {
        if marks.iter().any(|&[start, _]| start == at) {
            shown.push_str("\x1b[1m");
        }
        shown.push(c);
        at += c.len_utf16();
        if marks.iter().any(|&[_, end]| end == at) {
            shown.push_str("\x1b[0m");
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dots_make_a_range_only_between_numbers() {
        let parsed = |text| parse_filter(text).map(|filter| (filter.values, filter.min, filter.max));
        assert_eq!(parsed("year=2024..2026"), Ok((vec![], Some(2024.0), Some(2026.0))));
        assert_eq!(parsed("rating=..-1.5"), Ok((vec![], None, Some(-1.5))));
        assert_eq!(parsed("note=wait..see=more"), Ok((vec!["wait..see=more".into()], None, None)));
        assert!(parsed("year=2026..2024").is_err());
    }

    #[test]
    fn marks_count_utf16_units() {
        assert_eq!(embolden("𝒳 é\x1b net", &[[6, 9]]), "𝒳 é\u{fffd} \x1b[1mnet\x1b[0m");
    }
}

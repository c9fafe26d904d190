//! Pages about one paper each: Markdown with front matter, and HTML with `citation_*` tags.

use super::outline::Outline;
use super::{markdown, nested, yaml};
use crate::config::InputConfig;
use crate::input::dialects::{PAGES, each};
use crate::input::error::Fault;
use crate::input::policy::concerns::concern;
use crate::input::schema::has_word;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::values::links::is_web_address;
use crate::input::values::lists;
use crate::input::words::{list, listed, pattern};
use serde_json::Value;

/// The fence, the front matter and the text below it.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let fence = pattern!(r"^\s*(---|\+\+\+) *\n(?:\s*#.*\n)*\s*[a-z_][\w-]* *[:=]").captures(text)?.get(1)?;
    let rest = &text[fence.end()..];
    let end = pattern!(r"\n(?:---|\+\+\+|\.\.\.) *(?:\n|$)").find(rest)?;
    Some((fence.as_str(), &rest[..=end.start()], &rest[end.end()..]))
}

pub fn has_front_matter(text: &str) -> bool {
    split(text).is_some_and(|(.., body)| !pattern!(r"(?m)^title:").is_match(body))
}

/// Whether it has front matter with more than any page of a site has.
pub fn is_about_paper(text: &str) -> bool {
    split(text).is_some_and(|(_, matter, _)| {
        matter.lines().any(|line| listed(&PAGES[0].signs[0], line.split(':').next().unwrap_or_default()))
    })
}

/// The front matter of a text, if it has any, and what is below it.
pub fn matter_and_body(text: &str) -> Result<(Values, &str), Fault> {
    let Some(fence) = pattern!(r"^\s*(---|\+\+\+) *\n").captures(text).and_then(|found| found.get(1)) else {
        return Ok((Values::new(), text));
    };
    let rest = &text[fence.end()..];
    let end = pattern!(r"\n(?:---|\+\+\+|\.\.\.) *(?:\n|$)").find(rest);
    let end = end.ok_or_else(|| Fault::no_list("its front matter is not closed"))?;
    let values = match (fence.as_str(), &rest[..=end.start()]) {
        ("---", matter) => {
            yaml::documents(matter).map(|all| all.into_iter().find_map(|value| serde_json::from_value(value).ok()))
        }
        (_, matter) => yaml::toml(matter).map(Some),
    };
    // In a folder, one broken page costs no other.
    Ok((values.map_err(Fault::passable)?.unwrap_or_default(), &rest[end.end()..]))
}

/// A paper's page, or a list in the front matter or below it.
pub fn front_matter(text: &str, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let (mut values, body) = matter_and_body(text)?;
    let dialect = &PAGES[0];
    let mut table = Table { is_page: true, ..Table::new(&dialect.name, Vec::new()) };
    let is = |name: &str, answer: bool| values.get(name) == Some(&Value::Bool(answer));
    if is("draft", true) || is("published", false) || is("hidden", true) || is("private", true) {
        table.skipped.push((Place::Line(1), "marked as a draft or as not published".into()));
        return Ok(vec![table]);
    }
    let is_paper = |values: &Values| values.keys().any(|name| listed(&dialect.signs[0], name));
    let is_listed = |item: &&Value| item.as_object().is_some_and(|item| item.contains_key("title") && is_paper(item));
    if !values.contains_key("abstract") && values.values().any(|list| each(Some(list)).filter(is_listed).count() > 1) {
        return nested::tables("a list in front matter", vec![values.into()], config);
    } else if !is_paper(&values) {
        // Blank lines keep the numbers of the lines.
        let lines_before = text[..text.len() - body.len()].matches('\n').count();
        let mut tables = crate::input::lists::readings(&("\n".repeat(lines_before) + body), config)?.swap_remove(0);
        let titled = tables.iter().flat_map(|table| &table.records).filter(|record| record.values.len() > 1).count();
        // A post has a few links and headings too.
        let is_post = ["permalink", "date", "tags", "categories"].iter().any(|name| values.contains_key(*name));
        let is_cited = |record: &&Record| ["authors", "year"].iter().any(|name| record.values.contains_key(*name));
        let cited = tables.iter().flat_map(|table| &table.records).filter(is_cited).count();
        let has_sections = pattern!(r"(?mi)^#+ *(?:introduction|methods?|results|conclusions?)\b").is_match(body);
        let name = values.get("title").cloned().map(lists::text);
        let sounds_like_list = name.as_deref().is_none_or(crate::input::lists::sounds_like_list);
        if (cited > 1 || titled > if is_post { 7 } else { 1 }) && !has_sections || sounds_like_list {
            tables[0].name = name.or(tables[0].name.take());
            return Ok(tables);
        }
    }
    let is_to_paper = |name: &str| {
        has_word(name, list("the-paper")) && !has_word(name, list("not-the-paper")) && concern(name).is_none()
    };
    let links = values.iter().filter(|(name, link)| link.as_str().is_some_and(is_web_address) && is_to_paper(name));
    let links = links.filter(|(name, _)| dialect.columns().all(|(_, paths)| !listed(paths, name)));
    values.insert("#links".into(), links.map(|(_, link)| link.clone()).collect());
    values.insert("#body".into(), markdown::summary(body).into());
    table.records.push(Record::new(Place::Line(1), values));
    dialect.apply(&mut table, true);
    Ok(vec![table])
}

/// The paper that a page's `meta` and `link` tags describe.
pub fn html(text: &str) -> Result<Table, Fault> {
    let (dialect, values) = (&PAGES[1], Outline::of(text, "").tags);
    if !values.keys().any(|name| listed(&dialect.signs[0], name)) {
        return Err(Fault::no_list(
            "it is a web page without citation_title tags; a download may have failed. If it shows a table of papers, \
             save that as CSV or xlsx. To search a site's own pages, give their folder",
        ));
    }
    let mut table = Table { is_page: true, ..Table::new(&dialect.name, vec![Record::new(Place::Line(1), values)]) };
    dialect.apply(&mut table, false);
    Ok(table)
}

//! HTML and JATS formatting to plain text. Any other angle bracket, as in `<think>` or `a<b`, is text.

use super::symbols::{self, Script};
use crate::input::words::{list, listed, pattern};
use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let attribute = r#" +[A-Za-z:-]+ ?= ?(?:"[^"<>]*"|'[^'<>]*'|[^ "'<>]+)"#;
    Regex::new(&format!(r"<(/?)((?:jats|mml|ns[0-9]|ce):)?([A-Za-z][A-Za-z0-9-]*)((?:{attribute})*) ?/?>")).unwrap()
});

pub fn to_text(text: &str) -> String {
    // MathML may repeat a formula in TeX.
    let text = pattern!(r"<(?:mml:)?annotation [^<>]*>[^<]*</(?:mml:)?annotation>").replace_all(text, "");
    html_escape::decode_html_entities(&without_tags(&text)).into_owned()
}

fn without_tags(text: &str) -> String {
    let tags: Vec<_> = TAG.captures_iter(text).collect();
    let names = |slash: &str| -> HashSet<_> {
        tags.iter().filter(|tag| &tag[1] == slash).map(|tag| tag[3].to_lowercase()).collect()
    };
    let paired = &names("") & &names("/");
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    // Where the content of the latest opening tag starts, and the address that it links to.
    let (mut start, mut address) = (0, None);
    for tag in &tags {
        let name = tag[3].to_lowercase();
        let is_heading = name == "title" && (tag.get(2).is_some() || paired.contains("sec"));
        let is_block = is_heading || listed(list("block-tags"), &name);
        let is_formatting = (is_block || listed(list("inline-tags"), &name)) && paired.contains(&name);
        if !(is_formatting || tag.get(2).is_some() || name == "br" || name == "p") {
            continue;
        }
        out.push_str(&text[copied..tag.get_match().start()]);
        copied = tag.get_match().end();
        let closes = !tag[1].is_empty();
        match name.as_str() {
            "a" | "ext-link" if !closes => {
                address =
                    pattern!(r#"href ?= ?["']?(https?://[^ "']+)"#).captures(&tag[4]).map(|href| href[1].to_owned())
            }
            "a" | "ext-link" => {
                if let Some(address) = address.take().filter(|address| !out.ends_with(address.as_str())) {
                    out.push_str(&format!(" ({address})"));
                }
            }
            "sup" | "sub" | "inf" if closes => {
                let content = out.split_off(start);
                let script = if name == "sup" { Script::Super } else { Script::Sub };
                out.push_str(&symbols::scripted(&html_escape::decode_html_entities(&content), script));
            }
            _ if is_heading && closes && out[start..].trim().eq_ignore_ascii_case("abstract") => out.truncate(start),
            _ if is_heading && closes && out.ends_with(char::is_alphanumeric) => out.push(':'),
            _ => {}
        }
        if is_block {
            out.push(' ');
        }
        if is_block || matches!(name.as_str(), "sup" | "sub" | "inf") {
            start = out.len();
        }
    }
    out + &text[copied..]
}

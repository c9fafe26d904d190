//! A page's Markdown as just enough HTML for its outline.

use crate::input::formats::outline::Outline;
use crate::input::words::pattern;
use html_escape::{encode_double_quoted_attribute as quoted, encode_text};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::borrow::Cow;

pub fn without_directives(body: &str) -> Cow<'_, str> {
    // What a generator would act on: comments, Liquid, shortcodes, MDX's imports, attributes, and the marks of notes.
    let directives = pattern!(
        r"(?mx) \{%-?\ *comment (?s:.*?) endcomment\ *-?%\} | \{::comment\} (?s:.*?) \{:/\w*\} | \{/\* (?s:.*?) \*/\}
        | \{\{[<%]\ *comment (?s:.*?) /comment\ *[>%]\}\} | \{%(?s:.*?)%\} | \{\{[<%](?s:.*?)[>%]\}\} | \{\{[^{}\n]*\}\}
        | ^import\ .*\ from\ .* | \{[:\#][^{}\n]*\} | ^\ *(?::::+|!!!|\?\?\?\+?)\ ?\w* | ^\[TOC\]"
    );
    directives.replace_all(body, "")
}

pub fn outline(body: &str) -> Outline {
    let body = without_directives(body);
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let mut html = String::new();
    for event in Parser::new_ext(&body, options) {
        match event {
            Event::Html(text) | Event::InlineHtml(text) => html += &text,
            Event::Text(text) => html += &encode_text(&text),
            Event::Code(text) => html.extend(["<code>", &encode_text(&text), "</code>"]),
            Event::InlineMath(text) | Event::DisplayMath(text) => html.extend(["$", &encode_text(&text), "$"]),
            Event::SoftBreak | Event::HardBreak => html += " ",
            Event::Start(Tag::Heading { level, .. }) => html += &format!("<{level}>"),
            Event::End(TagEnd::Heading(level)) => html += &format!("</{level}>"),
            Event::Start(Tag::CodeBlock(_)) => html += "<pre>",
            Event::End(TagEnd::CodeBlock) => html += "</pre>",
            Event::Start(Tag::Image { dest_url, .. }) => {
                html.extend(["<img src=\"", &quoted(&dest_url), "\"><i hidden>"])
            }
            Event::End(TagEnd::Image) => html += "</i>",
            Event::Start(Tag::Paragraph | Tag::Item | Tag::TableCell) => html += "<br>",
            _ => {}
        }
    }
    Outline::of(&html, "")
}

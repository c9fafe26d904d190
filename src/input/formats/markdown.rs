//! The summary of a Markdown page.

use crate::input::words::pattern;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The section called "Abstract", else the opening prose, without the lines that themes put there.
pub fn summary(body: &str) -> String {
    // The headings and paragraphs outside lists: whether each is a heading, its source, and its text outside links.
    let (mut blocks, mut depth) = (Vec::<(bool, &str, String)>::new(), 0);
    for (event, range) in Parser::new_ext(body, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::List(_) | Tag::Table(_) | Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. }) => {
                depth += 1
            }
            Event::End(TagEnd::List(_) | TagEnd::Table | TagEnd::CodeBlock | TagEnd::Link | TagEnd::Image) => {
                depth -= 1
            }
            Event::InlineHtml(tag) => {
                depth += i32::from(tag.starts_with("<a ")) - i32::from(&*tag == "</a>" && depth > 0)
            }
            Event::Start(tag @ (Tag::Heading { .. } | Tag::Paragraph)) if depth == 0 => {
                blocks.push((tag != Tag::Paragraph, &body[range], String::new()))
            }
            Event::Text(text) if depth == 0 => blocks.last_mut().into_iter().for_each(|block| block.2 += &text),
            _ => {}
        }
    }
    let heading =
        blocks.iter().position(|(is_heading, _, text)| *is_heading && text.trim().eq_ignore_ascii_case("abstract"));
    let below =
        blocks[heading.map_or(0, |at| at + 1)..].iter().skip_while(|block| block.0).take_while(|block| !block.0);
    let theme = pattern!(r"^(?:\{[{%]|Recommended citation|Use Google Scholar|The contents above will be part)");
    let prose = below.filter(|(_, source, text)| !theme.is_match(source) && text.contains(char::is_alphabetic));
    prose.map(|block| block.1).collect::<Vec<_>>().join(" ")
}

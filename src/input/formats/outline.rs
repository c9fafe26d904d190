//! A page's HTML as blocks of text, without what its markup shows to be navigation, and the tags of its head.

use crate::input::dialects::append;
use crate::input::markup::{one_line, readable};
use crate::input::table::Values;
use crate::input::words::{list, listed};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use serde_json::Value;

/// Deeper elements are read as part of the one around them.
const DEEPEST: usize = 256;
/// An article that is longer is no teaser for another page.
const LONGEST_TEASER: usize = 1500;

/// How surely a part of a page is its own content.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    #[default]
    Body,
    Article,
    Main,
    /// By `data-pagefind-body`, which themes already carry.
    Marked,
}

#[derive(Default)]
pub struct Outline {
    /// The `meta` and `link` tags by name in lower case, `#title`, and the structured data as `#ld`.
    pub tags: Values,
    /// The texts of its `h1` elements.
    pub headings: Vec<String>,
    pub scope: Scope,
    /// Those of its scope, as are the picture and the time.
    pub blocks: Vec<String>,
    pub image: Option<String>,
    pub time: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Link {
    #[default]
    None,
    Here,
    InSite,
}

/// What an element passes on to all inside it.
#[derive(Clone, Copy, Default)]
struct Context {
    is_hidden: bool,
    /// It stands around the content, unless the content turns out to be inside it.
    is_frame: bool,
    is_code: bool,
    scope: Scope,
    article: Option<usize>,
    heading: Option<u8>,
    link: Link,
}

enum Piece {
    Text(String),
    Image(String),
    Time(String),
}

#[derive(Default)]
struct Article {
    bytes: usize,
    has_own_heading: bool,
    leads_away: bool,
}

#[derive(Default)]
struct Walk<'a> {
    /// The last step of the page's address.
    slug: &'a str,
    outline: Outline,
    open: Vec<(String, Context)>,
    pieces: Vec<(Context, Piece)>,
    articles: Vec<Article>,
    block: String,
    /// The block has words that are not those of a link to the site's own pages.
    is_prose: bool,
    has_code: bool,
    /// A link to another page was opened, and nothing has been seen in it.
    is_link_empty: bool,
}

impl Outline {
    pub fn of(html: &str, slug: &str) -> Self {
        let mut walk = Walk { slug, ..Walk::default() };
        let mut emitter = DefaultEmitter::default();
        // So that what a script holds is not taken for tags.
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => walk.start(&tag),
                Token::EndTag(tag) => walk.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => walk.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        walk.finish()
    }
}

impl Walk<'_> {
    fn context(&self) -> Context {
        self.open.last().map(|(_, context)| *context).unwrap_or_default()
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let get = |names: &str| {
            let value = names.split(' ').find_map(|name| tag.attributes.get(name.as_bytes()))?;
            Some(String::from_utf8_lossy(value).into_owned())
        };
        if listed("p li dt dd tr td th", &name) && self.open.last().is_some_and(|(open, _)| *open == name) {
            self.end(&name);
        }
        if !listed(list("phrasing-tags"), &name) {
            self.end_block();
        }
        let mut context = self.context();
        let (role, classes) = (get("role").unwrap_or_default(), [get("class"), get("id")]);
        let mut classes = classes.iter().flatten().flat_map(|classes| classes.split_ascii_whitespace());
        context.is_hidden |= listed(list("unseen-tags"), &name)
            || get("hidden data-pagefind-ignore").is_some_and(|value| value != "until-found")
            || get("aria-hidden").is_some_and(|value| value == "true");
        context.is_frame |= listed("nav footer dialog", &name)
            || listed("header aside", &name) && context.scope == Scope::Body
            || listed("navigation banner contentinfo search complementary dialog", &role)
            || !listed("html body", &name) && classes.any(|class| listed(list("frame-classes"), class));
        context.is_code |= listed("pre code", &name);
        if get("data-pagefind-body").is_some() {
            (context.scope, context.is_frame) = (Scope::Marked, false);
        } else if name == "main" || role == "main" {
            (context.scope, context.is_frame) = (context.scope.max(Scope::Main), false);
        }
        match name.as_str() {
            "meta" | "link" => {
                if let (Some(name), Some(content)) = (get("name property rel http-equiv itemprop"), get("content href"))
                {
                    append(&mut self.outline.tags, &name.to_lowercase(), content.into());
                }
            }
            "article" if context.article.is_none() => {
                (context.scope, context.article) = (context.scope.max(Scope::Article), Some(self.articles.len()));
                self.articles.push(Article::default());
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => context.heading = Some(name.as_bytes()[1] - b'0'),
            "a" => {
                context.link = get("href").map_or(Link::None, |address| self.link(&address));
                self.is_link_empty = context.link == Link::InSite;
            }
            "img" => {
                self.is_link_empty = false;
                let is_icon =
                    get("width height").and_then(|size| size.parse::<u32>().ok()).is_some_and(|size| size < 64);
                let source = get("data-src src").filter(|source| !is_icon && !source.starts_with("data:"));
                self.pieces.extend(source.map(|source| (context, Piece::Image(source))));
            }
            "time" => self.pieces.extend(get("datetime").map(|time| (context, Piece::Time(time)))),
            _ => {}
        }
        if !tag.self_closing && !listed(list("void-tags"), &name) && self.open.len() < DEEPEST {
            self.open.push((name, context));
        }
    }

    fn link(&self, address: &str) -> Link {
        let host = |address: &'_ str| Some(address.split_once("//")?.1.split('/').next()?.to_owned());
        let own = self.outline.tags.get("canonical").and_then(Value::as_str).and_then(host);
        let path = address.split('#').next().unwrap_or_default();
        match () {
            () if address.contains([':']) && (own.is_none() || host(address) != own) => Link::None,
            () if path.is_empty() || slug(path) == self.slug => Link::Here,
            () => Link::InSite,
        }
    }

    fn end(&mut self, name: &str) {
        if !listed(list("phrasing-tags"), name) {
            self.end_block();
        }
        let context = self.context();
        if let Some(article) = context.article.filter(|_| name == "a" && self.is_link_empty && !context.is_frame) {
            self.articles[article].leads_away = true;
        }
        // What was left open inside it ends with it.
        self.open.truncate(self.open.iter().rposition(|(open, _)| open == name).unwrap_or(usize::MAX));
    }

    fn text(&mut self, text: &str) {
        let (context, has_words) = (self.context(), text.contains(char::is_alphanumeric));
        match self.open.last().map_or("", |(name, _)| name.as_str()) {
            "title" => drop(self.outline.tags.entry("#title").or_insert_with(|| one_line(text).into())),
            "script" if text.contains("schema.org") => {
                serde_json::from_str(text).into_iter().for_each(|data| append(&mut self.outline.tags, "#ld", data));
            }
            // The sign beside a heading that links to it.
            _ if context.is_hidden || context.link == Link::Here && !has_words && !text.trim().is_empty() => {}
            _ => {
                self.block += text;
                self.has_code |= context.is_code;
                let is_own_heading = context.heading.is_some() && context.link == Link::Here;
                self.is_prose |= has_words && (context.link == Link::None || is_own_heading);
                self.is_link_empty &= !has_words;
            }
        }
    }

    fn end_block(&mut self) {
        let (context, block) = (self.context(), std::mem::take(&mut self.block));
        let (is_prose, has_code) = (std::mem::take(&mut self.is_prose), std::mem::take(&mut self.has_code));
        // Formulas are left as TeX for a script to draw.
        let has_tex = !has_code && (block.contains('$') || block.contains("\\(") || block.contains("\\["));
        let text = if has_tex { readable(&block) } else { one_line(&block).into_owned() };
        let is_title = context.heading == Some(1) && is_prose;
        if let Some(article) = context.article.map(|index| &mut self.articles[index]) {
            article.bytes += text.len();
            article.has_own_heading |= is_title;
            article.leads_away |= context.heading.is_some() && !is_prose && !text.is_empty();
        }
        self.outline.headings.extend(is_title.then(|| text.clone()));
        self.pieces.extend(is_prose.then_some((context, Piece::Text(text))));
    }

    fn finish(mut self) -> Outline {
        self.end_block();
        let Self { mut outline, mut pieces, articles, .. } = self;
        let is_teaser = |it: &Article| it.leads_away && !it.has_own_heading && it.bytes < LONGEST_TEASER;
        pieces
            .retain(|(it, _)| !it.is_hidden && !it.is_frame && !it.article.is_some_and(|at| is_teaser(&articles[at])));
        let texts = pieces.iter().filter(|(_, piece)| matches!(piece, Piece::Text(_)));
        outline.scope = texts.map(|(context, _)| context.scope).max().unwrap_or_default();
        for (_, piece) in pieces.into_iter().filter(|(context, _)| context.scope >= outline.scope) {
            match piece {
                Piece::Text(text) => outline.blocks.push(text),
                Piece::Image(source) => _ = outline.image.get_or_insert(source),
                Piece::Time(time) => _ = outline.time.get_or_insert(time),
            }
        }
        outline
    }
}

/// The last step of a path.
pub fn slug(path: &str) -> &str {
    trimmed(path).rsplit('/').next().unwrap_or_default()
}

/// A path without what a server may add or leave out.
pub fn trimmed(path: &str) -> &str {
    path.trim_end_matches(".html").trim_end_matches(".htm").trim_end_matches("/index").trim_end_matches('/')
}

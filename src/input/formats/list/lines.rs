//! The lines of a text list, unwrapped and told apart: headings, titles, labelled values and running text.

use super::labels::Labels;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::values::{contacts, names};
use regex::Regex;
use std::sync::LazyLock;

/// No one wraps text wider than this, so longer lines show a file that is not wrapped.
const WIDEST_WRAP: usize = 135;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A Markdown heading of some level.
    Heading(usize),
    /// A heading over several papers.
    Section,
    /// Marked as a title, by a label or by bold type.
    Title,
    /// Short and no sentence: a title, or the authors, as its place will tell.
    Short,
    /// The value of a `Label:` line, with the column that it belongs in.
    Label(String),
    Text,
    Rule,
}

#[derive(Debug)]
pub struct Piece {
    pub kind: Kind,
    pub text: String,
    pub line: usize,
    /// It follows a blank line, or has a bullet or a number.
    pub starts_block: bool,
    /// It has a bullet or a number.
    pub is_item: bool,
    /// Where it leads, if it is a Markdown link.
    pub link: Option<String>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap()
}

static BULLET: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[-*+•]|[0-9]{1,6}[.)]|\[[0-9]{1,6}\])\s+|^[0-9]{1,6}、"));
static BOLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*\*([^*]{8,300})\*\*(?:$|\s*[:.—–-]\s+|\s+([A-Z]))"));
static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[([^\]]+)\]\((\S+)\)(?:$|\s*[:—–-]\s+)"));

pub fn pieces(text: &str) -> Result<Vec<Piece>, Fault> {
    // A run of blank lines is kept as one, so that no number of them costs memory.
    let (mut numbers, mut lines, mut filled) = (Vec::new(), Vec::new(), 0);
    for (number, line) in (1..).zip(text.lines().map(|line| line.trim().trim_start_matches("> "))) {
        if !line.is_empty() || lines.last().is_some_and(|last: &&str| !last.is_empty()) {
            numbers.push(number);
            lines.push(line);
        }
        filled += usize::from(!line.is_empty());
        if filled > limits::LINES {
            return Err(Fault::new("it has more than the limit of 2,000,000 lines for a text list"));
        }
    }
    let labels = Labels::of(&lines);
    let width = wrap_width(&lines);
    let mut pieces = Vec::<Piece>::new();
    for (index, &line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty() && **line != ">") {
        let previous = index.checked_sub(1).map_or("", |index| lines[index]);
        let follows_blank = previous.is_empty();
        let open = pieces.last_mut().filter(|_| !follows_blank);
        let is_rule = line.len() >= 3 && line.bytes().all(|byte| b"-=*_ ".contains(&byte));
        match open {
            Some(open)
                if is_rule
                    && open.kind == Kind::Text
                    && open.line + 1 == numbers[index]
                    && open.starts_block
                    && is_short(&open.text) =>
            {
                open.kind = Kind::Heading(if line.starts_with('=') { 1 } else { 2 });
            }
            Some(open) if !is_rule && continues(open, previous, line, width, &labels) => join(&mut open.text, line),
            _ => {
                let mut piece = piece(line, numbers[index], follows_blank, &labels);
                piece.kind = if is_rule { Kind::Rule } else { piece.kind };
                pieces.push(piece);
            }
        }
    }
    let mut settled = Vec::with_capacity(pieces.len());
    let mut pieces = pieces.into_iter().peekable();
    while let Some(mut piece) = pieces.next() {
        // A label on a line of its own, such as the heading "Abstract", is for the text below.
        if piece.text.is_empty() {
            piece.text = pieces.next_if(|next| next.kind == Kind::Text).map(|next| next.text).unwrap_or_default();
        }
        let heads_longer =
            pieces.peek().is_some_and(|next| !next.starts_block && next.text.len() > piece.text.len() * 2);
        if !piece.text.is_empty() {
            settle(piece, heads_longer, &mut settled);
        }
    }
    Ok(settled)
}

/// The column at which the text is wrapped, if it is.
fn wrap_width(lines: &[&str]) -> Option<usize> {
    let mut widths: Vec<_> = lines.iter().map(|line| line.chars().count()).filter(|&width| width > 0).collect();
    widths.sort_unstable();
    let width = *widths.get(widths.len() * 9 / 10)?;
    let runs_on = |pair: &[&str]| !pair[0].is_empty() && pair[1].starts_with(|c: char| c.is_lowercase() || is_wide(c));
    (width <= WIDEST_WRAP && lines.windows(2).any(runs_on)).then_some(width)
}

/// Whether `line` is the rest of `previous`, which was the last line of `open`.
fn continues(open: &Piece, previous: &str, line: &str, width: Option<usize>, labels: &Labels) -> bool {
    let has_label = labels
        .find(line, false)
        .is_some_and(|(_, length)| line[..length].contains([':', '：']) || line.starts_with(char::is_uppercase));
    let is_contact = |line: &str| !line.starts_with(char::is_lowercase) && is_contact(line);
    if matches!(open.kind, Kind::Heading(_) | Kind::Rule)
        || line.starts_with('#')
        || has_label
        || is_contact(line)
        || is_contact(&open.text)
        || open.text.ends_with("**") && open.text.starts_with("**")
    {
        return false;
    }
    let next_word = line.split(' ').next().unwrap_or_default().chars().count();
    let is_full = width.is_some_and(|width| (previous.chars().count() + 1 + next_word) * 10 > width * 9);
    if BULLET.is_match(line) {
        return is_full && !open.is_item;
    }
    let starts_small = line.starts_with(char::is_lowercase) && !line.starts_with("http");
    let is_mid_sentence = width.is_some() && starts_small && !is_title_case(&open.text);
    let ends_title = is_title_case(&open.text) && !starts_small && !is_title_case(line) && line.split(' ').count() > 4;
    is_mid_sentence || is_full && !ends_title
}

fn join(text: &mut String, line: &str) {
    let is_hyphenated = text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    let is_suspended = ["and ", "or ", "to "].iter().any(|word| line.starts_with(word));
    if !(is_hyphenated && !is_suspended || text.ends_with(is_wide) && line.starts_with(is_wide)) {
        text.push(' ');
    }
    text.push_str(line);
}

/// Chinese and Japanese, which are written without spaces.
fn is_wide(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

fn is_title_case(text: &str) -> bool {
    let long_words = || text.split(' ').filter(|word| word.len() > 4);
    text.len() < 300
        && long_words().filter(|word| word.starts_with(char::is_uppercase)).count() * 5 > long_words().count() * 4
}

/// A line that is there for its e-mail address or phone number.
fn is_contact(line: &str) -> bool {
    line.len() < 300
        && contacts::has_contact(line)
        && line.split(' ').filter(|word| word.starts_with(char::is_lowercase) && !word.contains('@')).count() < 6
}

/// "Ann Lee <ann@example.org>, Bo Chen".
fn is_names_with_addresses(line: &str) -> bool {
    line.contains(['<', '(']) && !contacts::has_phone(line) && names::looks_like_names(line)
}

fn is_short(text: &str) -> bool {
    let ending = text.trim_end_matches(['"', '”', '*', '_', ')']);
    text.len() < 280
        && !ending.ends_with(['.', '。'])
        && text.matches(". ").count() < 2 + usize::from(text.contains(", ")) * 20
}

fn piece(line: &str, number: usize, follows_blank: bool, labels: &Labels) -> Piece {
    let level = line.bytes().take_while(|&byte| byte == b'#').count();
    let is_heading = level > 0 && line[level..].starts_with(char::is_whitespace);
    let text = if is_heading { line.trim_matches('#').trim() } else { line };
    let text = if is_heading && line.ends_with('#') && !line.contains(" #") { line[level..].trim() } else { text };
    let bullet = BULLET.find(text).map_or(0, |bullet| bullet.end());
    let (kind, text) = match labels
        .find(&text[bullet..], follows_blank || is_heading || bullet > 0 && line.starts_with(char::is_numeric))
    {
        Some((column, length)) => {
            (if column == "title" { Kind::Title } else { Kind::Label(column) }, unquoted(&text[bullet + length..]))
        }
        None => (if is_heading { Kind::Heading(level) } else { Kind::Text }, &text[bullet..]),
    };
    let is_item = bullet > 0;
    Piece { kind, text: text.to_owned(), line: number, starts_block: follows_blank || is_item, is_item, link: None }
}

/// Front matter puts values in quotes.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|text| !text.contains('"')).unwrap_or(text)
}

/// Tells titles and links from running text, now that lines are whole. One line may hold a title and its abstract.
fn settle(mut piece: Piece, heads_longer: bool, settled: &mut Vec<Piece>) {
    let mut rest = String::new();
    if matches!(piece.kind, Kind::Text | Kind::Title | Kind::Heading(_)) {
        let may_be_title = piece.starts_block && piece.kind == Kind::Text;
        // Bold type followed by no mark is only the subject of a sentence, unless it is as long as a title.
        let is_title = |bold: &regex::Captures| bold.get(2).is_none() || bold[1].split(' ').count() > 3;
        if let Some(bold) = BOLD.captures(&piece.text).filter(|bold| may_be_title && is_title(bold)) {
            rest = piece.text[bold.get(2).map_or(bold[0].len(), |next| next.start())..].to_owned();
            (piece.kind, piece.text) = (Kind::Title, BULLET.replace(&bold[1], "").into_owned());
        }
        if let Some(link) =
            LINK.captures(&piece.text).filter(|link| may_be_title && link[1].contains(' ') || piece.kind != Kind::Text)
        {
            rest.insert_str(0, &piece.text[link[0].len()..]);
            piece.kind = if piece.kind == Kind::Text { Kind::Title } else { piece.kind };
            (piece.link, piece.text) = (Some(link[2].to_owned()), link[1].to_owned());
        }
    }
    if piece.kind == Kind::Text {
        let is_one_sentence = piece.text.len() < 160 && !piece.text.contains(". ");
        if piece.text.trim_start_matches('<').starts_with("http") && !piece.text.contains(' ') {
            piece.kind = Kind::Label("url".into());
        } else if is_contact(&piece.text) && !is_names_with_addresses(&piece.text) {
            piece.kind = Kind::Label("contact".into());
        } else if is_short(&piece.text) || piece.starts_block && heads_longer && is_one_sentence {
            piece.kind = Kind::Short;
        }
    }
    let line = piece.line;
    settled.push(piece);
    if !rest.is_empty() {
        settled.push(Piece { kind: Kind::Text, text: rest, line, starts_block: false, is_item: false, link: None });
    }
}

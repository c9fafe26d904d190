//! A text's lines as a reader sees them: their bullets, headings and labels, and what parts them.

use super::text::is_wide;
use crate::input::words::pattern;

/// No one wraps text wider than this, so longer lines show a file that is not wrapped.
const WIDEST_WRAP: usize = 135;

/// What stands between a line and the one before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Space {
    Wrap,
    Nothing,
    Break,
    Underline,
    Blank,
    Blanks,
    Rule,
    #[default]
    Start,
}

#[derive(Default)]
pub struct Line<'a> {
    pub number: usize,
    /// Without its bullet or the marks of a heading. It has line ends where it was wrapped.
    pub text: &'a str,
    /// With them.
    pub whole: &'a str,
    pub space: Space,
    pub indent: usize,
    /// Of a heading, or 0.
    pub level: usize,
    /// The last character of its bullet, number or quotation mark, or 0.
    pub bullet: u8,
    /// What may be a label, or the start of a title, and the text after it.
    pub label: Option<(&'a str, &'a str)>,
}

/// HTML's blocks and breaks end a line as a line end does.
pub fn split(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut next, mut count) = (Vec::<Line>::new(), Line::default(), 0);
    let blocks = pattern!(r"(?i-u)</?(br|p|div|li|ul|ol|h[1-6]|hr|tr|dt|dd|details|summary|blockquote)\b(?u:[^<>]*)>");
    for (number, source) in source_lines(text) {
        if source.chars().all(|c| c.is_whitespace() || c == '>') {
            next.space = larger(next.space, if next.space == Space::Blank { Space::Blanks } else { Space::Blank });
        }
        let has_tags = source.contains('<') && !source.starts_with('|');
        let tags = has_tags.then(|| blocks.find_iter(source)).into_iter().flatten().map(|tag| tag.range());
        let mut start = 0;
        for tag in tags.chain(std::iter::once(source.len()..source.len())) {
            let part = &source[std::mem::replace(&mut start, tag.end)..tag.start];
            let whole = part.trim();
            if whole.len() >= 3 && whole.bytes().all(|byte| b"-=*_~#|: ".contains(&byte)) {
                next.space = larger(next.space, if next.space < Space::Blank { Space::Underline } else { Space::Rule });
            } else if has_words(whole) {
                let indent = part
                    .bytes()
                    .map_while(|byte| [(b' ', 1), (b'\t', 4)].iter().find(|space| space.0 == byte).map(|space| space.1))
                    .sum();
                let line = std::mem::replace(&mut next, Line { space: Space::Nothing, ..Line::default() });
                lines.push(with_marks(Line { number, whole, indent, ..line }, &mut count));
            } else if whole.starts_with(['-', '*', '+']) && !tag.is_empty() {
                next.bullet = b'-';
            }
            match &source.as_bytes()[tag] {
                [] | [_, b'/', b'd' | b'h' | b'l' | b'o' | b'u', ..] => {}
                [_, b'l', ..] => next.bullet = b'-',
                [_, b'h', level @ b'1'..=b'6', ..] => next.level = usize::from(level - b'0'),
                [_, b'h', ..] => next.space = larger(next.space, Space::Rule),
                [_, b'p' | b't', ..] => next.space = larger(next.space, Space::Blank),
                [_, b'b', ..] if next.space == Space::Break => next.space = Space::Blank,
                _ => next.space = larger(next.space, Space::Break),
            }
        }
    }
    // A quotation's mark starts an item only on its first line.
    for at in 1..lines.len() {
        if lines[at].bullet == b'>' && lines[at].space < Space::Blank && lines[at - 1].whole.starts_with('>') {
            lines[at].bullet = 0;
        }
    }
    unwrap(&mut lines, text);
    join_stray_wraps(&mut lines, text);
    lines.iter_mut().for_each(|line| line.label = label(line.text));
    lines
}

/// The lines with their numbers. A line end inside a link or bold type ends none.
fn source_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_open = |text: &str| {
        let count = |mark| text.matches(mark).count();
        let is_bold = count("**") % 2 == 1 && pattern!(r#"(?:^|[\s"\[])\*\*\pL[^*]*$"#).is_match(text);
        count("[") > count("]") || is_bold || count("<a ") > count("</a>")
    };
    let starts_block = pattern!(r"^\s*(?:$|[-*+>|] |#|[0-9]+[.)] |\[[0-9]+\]|(?i:<(?:li|p|tr|td|div)\b))");
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let mut lines = rest.split_inclusive('\n');
        let (first, mut end) = (lines.next()?, 0);
        let may_go_on = first.contains(['[', '*', '<']) && is_open(first) && !first.starts_with(['#', '|']);
        let below = lines.take(if may_go_on { 4 } else { 0 });
        let goes_on =
            |line: &&str| !starts_block.is_match(line) && (first.contains("<a ") || label(line.trim()).is_none());
        let mut ends = below.take_while(goes_on).map(|line| {
            end += line.len();
            first.len() + end
        });
        let source = rest.split_at(ends.find(|&end| !is_open(&rest[..end])).unwrap_or(first.len()));
        let own = number;
        (rest, number) = (source.1, number + source.0.lines().count());
        Some((own, source.0.trim_end_matches('\n')))
    })
}

/// Joins `line` to the one `above`, if only a line end parts them in `text`.
fn join<'a>(above: &mut Line<'a>, line: &Line, text: &'a str) -> bool {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (end, start) = (offset(above.whole) + above.whole.len(), offset(line.whole));
    let may_join = above.level == 0 && text[end..start].trim().is_empty();
    if may_join {
        [above.text, above.whole] = [above.text, above.whole].map(|part| &text[offset(part)..start + line.whole.len()]);
    }
    may_join
}

/// Where nearly every item is one line, an item that breaks off in mid-phrase was wrapped by hand.
fn join_stray_wraps<'a>(lines: &mut Vec<Line<'a>>, text: &'a str) {
    let goes_on = |above: &Line, line: &Line| {
        above.bullet > 0 && line.bullet == 0 && line.level == 0 && line.space <= Space::Nothing
    };
    let items = lines.iter().filter(|line| line.bullet > 0).count();
    if lines.windows(2).filter(|pair| goes_on(&pair[0], &pair[1])).count() * 5 < items {
        lines.dedup_by(|line, above| {
            let breaks_off = above.text.ends_with(|c: char| c.is_alphabetic() || ",:-".contains(c));
            goes_on(above, line) && breaks_off && label(line.text).is_none() && join(above, line, text)
        });
    }
}

fn larger(a: Space, b: Space) -> Space {
    if a < b { b } else { a }
}

fn has_words(text: &str) -> bool {
    let nothing = pattern!(r"^(?:[^\pL\pN<]|<(?:/|[^a<>]|a name|a id)[^<>]*>|!\[[^\]]*\]\([^)]*\)|\{:[^}]*\})*$");
    text.starts_with(char::is_alphanumeric) || !nothing.is_match(text)
}

/// `count` is the last number of an item, which tells item 2001 from a year.
fn with_marks<'a>(mut line: Line<'a>, count: &mut usize) -> Line<'a> {
    let level = line.whole.bytes().take_while(|&byte| byte == b'#').count();
    line.text = line.whole;
    if level > 1 || line.whole.starts_with("# ") {
        let text = line.whole[level..].trim();
        (line.level, line.text) = (
            level,
            if text.ends_with("##") || text.ends_with(" #") { text.trim_end_matches([' ', '#']) } else { text },
        );
    }
    let bullets = pattern!(
        r"^(?:> *)*(?:[-*+•·▪●–][ \t]+(?:\[[ x]\] )?|[0-9]{1,6}(?:\\?[.):][ \t]+|、|\t)|[\[(][0-9]{1,6}[\])][ \t]+)?"
    );
    let bullet = bullets.find(line.text).map_or("", |bullet| bullet.as_str());
    line.indent += 2 * bullet.matches('>').count().saturating_sub(1);
    let number = bullet.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(*count + 1);
    if !bullet.is_empty() && (number == *count + 1 || !(1900..2040).contains(&number)) {
        let last = bullet.trim_end_matches(' ').bytes().last().filter(|last| b".):]\t>".contains(last));
        (line.bullet, line.text, *count) = (last.unwrap_or(b'-'), &line.text[bullet.len()..], number);
    }
    line
}

fn label(text: &str) -> Option<(&str, &str)> {
    let labels = pattern!(
        r"(?x)^(?:[*_]|<[a-z]+>)* (?: \pL[\pL0-9\#()/'.;-]{0,24}(?:\ [\pL0-9\#()/'.-]{1,24}){0,3} (?:[*_\ ]|</[a-z]+>)* (?::(?:[*_]|</[a-z]+>)*(?:\s+|$)|：[*_\ ]*)
        | (?:Abstract|ABSTRACT|Summary|Authors|Keywords|Bio|Biography|摘要|(?:Comment|Erratum|Update|Retraction)\ (?:in|on|of|for)) (?:[*_]*$ | [*_]*[.—][*_]*\s*) )"
    );
    labels.find(text).map(|label| {
        let name = label.as_str().trim_start_matches(['*', '_']);
        let name = name
            .strip_prefix('<')
            .and_then(|tagged| tagged.split('>').find(|part| part.contains([':', '：', '/'])))
            .unwrap_or(name);
        (
            name.split(['<', ':', '：', '*', '_', '—']).next().unwrap_or(name).trim_end_matches([' ', '.']),
            &text[label.end()..],
        )
    })
}

/// If the text is wrapped, marks the lines whose first word did not fit on the line before, and joins those that start
/// in the middle of a sentence to it.
fn unwrap<'a>(lines: &mut Vec<Line<'a>>, text: &'a str) {
    let width = |line: &Line| line.indent + line.whole.rsplit('\n').next().unwrap_or_default().chars().count();
    // An address is not wrapped, however long it is.
    let has_addresses = |line: &&Line| line.whole.contains("://");
    let are_few = lines.iter().filter(has_addresses).count() * 2 < lines.len();
    let mut widths: Vec<_> = lines.iter().filter(|line| !(are_few && has_addresses(line))).map(width).collect();
    widths.sort_unstable();
    let runs_on = |line: &Line| {
        let word = line.whole.split(' ').next().unwrap_or_default().trim_end_matches([',', '.', ';', ')']);
        let is_small =
            word.starts_with(char::is_lowercase) && word.chars().all(|c| c.is_lowercase() || "-'’".contains(c));
        line.space <= Space::Nothing && (is_small && !line.whole.contains("[at]") || word.starts_with(is_wide))
    };
    let widest = widths.get(widths.len() * 9 / 10).filter(|widest| (20..=WIDEST_WRAP).contains(*widest));
    let Some(&widest) = widest.filter(|_| lines.iter().any(runs_on)) else { return };
    lines.dedup_by(|line, above| {
        let word = line.whole.chars().take_while(|&c| c != ' ' && !is_wide(c)).count();
        if line.space == Space::Nothing
            && (width(above) + 1 + word) * 10 > widest * 9
            && (width(above) < widest + 15 || above.whole.contains("http"))
            && (widest > 40 || above.whole.ends_with(is_wide))
        {
            line.space = Space::Wrap;
        }
        let is_open = line.space == Space::Wrap && !above.whole.ends_with('。')
            || width(above) * 3 > widest * 2 && widest > 40 && !line.whole.starts_with(is_wide);
        runs_on(line) && is_open && join(above, line, text)
    });
}

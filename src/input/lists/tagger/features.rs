//! What the two taggers see of a line and of a token, as keys of their weights.

use super::lines::{Line, Space};
use super::text::{ASIDES, CUES, Kind, Text, Token, word_key};
use super::{Model, bucket};
use crate::input::words::contains_any;
use rustc_hash::FxHashMap;

/// Turns values into keys by their places in the list, and adds a key for each bit of each set.
fn keys<'a>(out: &'a mut Vec<u32>, values: &[&[u32]], sets: &[u64]) -> &'a [u32] {
    out.clear();
    out.extend((0..).zip(values.iter().copied().flatten()).map(|(place, value)| mix!(place, *value)));
    for (place, &set) in (1000..).zip(sets) {
        let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
        out.extend(rests.take_while(|&rest| rest != 0).map(|rest| mix!(place, rest.trailing_zeros())));
    }
    out
}

/// The percentage of tokens that are of these kinds.
fn share(tokens: &[Token], kinds: &[Kind]) -> usize {
    tokens.iter().filter(|token| kinds.contains(&token.kind)).count() * 100 / tokens.len().max(1)
}

fn names(tokens: &[Token]) -> usize {
    share(tokens, &[Kind::Name, Kind::Initial]) + share(tokens, &[Kind::MaybeName]) / 2
}

/// A bit for each class of cue words that the tokens have.
fn cues(tokens: &[Token]) -> u64 {
    tokens.iter().filter(|token| token.class >= CUES).fold(0, |set, token| set | 1 << (token.class - CUES))
}

/// What is kept of a line's tokens.
#[derive(Clone, Default)]
pub struct Summary {
    /// The same for the lines that look alike: by their indent, bullet, opening marks and links.
    pub shape: u32,
    /// What its neighbours see too.
    shown: [u32; 15],
    own: [u32; 16],
    cues: u64,
    /// The cues of the headings above it.
    under: u64,
    /// Of a heading, be it only a short line in bold.
    level: usize,
    /// The words of its label, or 0.
    label: u32,
    /// Sums for its shape and its file: 1, names, length, and whether it is prose, linked, dated or an item.
    measures: [usize; 7],
}

pub fn summary(line: &Line, model: &Model) -> Summary {
    let mut text = Text::default();
    text.push(line.text, 20, model);
    let (tokens, none) = (&text.tokens[..], Token::default());
    let at = |index: usize| tokens.get(index).unwrap_or(&none);
    let is_shown = |token: &&Token| token.kind != Kind::Address;
    let unread = tokens
        .get(19..)
        .and_then(<[_]>::last)
        .filter(|last| last.kind == Kind::Small)
        .map_or(0, |last| last.rest.len());
    let size = tokens.iter().filter(is_shown).map(|token| token.span.len() + 1).sum::<usize>() + unread;
    let (length, named) =
        (bucket(size, &[8, 16, 28, 45, 70, 100, 150, 250, 500]), bucket(names(tokens), &[1, 20, 40, 65]));
    let small = bucket(share(tokens, &[Kind::Small]), &[1, 30, 60, 80]);
    let is_word = |token: &Token| matches!(token.kind, Kind::Small | Kind::Capital | Kind::Acronym);
    let runs = tokens.chunk_by(|a, b| is_word(a) && is_word(b) && !b.gap.has(",.[(L|"));
    let longest = runs.max_by_key(|run| run.len());
    let run = bucket(longest.map_or(0, <[_]>::len), &[2, 3, 5, 8]);
    let pairs = bucket(tokens.windows(2).filter(|pair| names(pair) > 70).count(), &[1, 2, 4]);
    let end = line.text.trim_end_matches(['*', '_', '\\', ' ']).chars().next_back().unwrap_or(' ');
    let end = if end.is_alphanumeric() {
        u32::from(end.is_numeric())
    } else if end == '。' {
        '.'.into()
    } else {
        end.into()
    };
    let link = text.links.first().map_or(0, |link| {
        if link.url.starts_with('#') || link.url.contains("github.com") && link.url.contains('#') {
            1
        } else {
            2 + bucket(link.tokens.len(), &[3])
        }
    });
    let hosts = ["github.com", "arxiv. doi. pdf openreview acm.org ieee aclanthology proceedings paper /10."];
    let host = hosts
        .iter()
        .rposition(|hosts| text.links.iter().any(|link| contains_any(link.url, hosts)))
        .map_or(link.min(2), |at| at as u32 + 3);
    let start = mix!(line.indent > 1, line.level.min(4), line.bullet);
    let (opening, dated) = (mix!(start, at(0).gap.id()), share(tokens, &[Kind::Year]) > 0);
    let words = line.label.map_or(0, |(name, _)| name.split(' ').count());
    let label = mix!(words.min(2), if words > 0 { at(0).class.max(at(words - 1).class).max(CUES - 1) } else { 0 });
    let count = |marks| tokens.iter().filter(|token| token.gap.has(marks)).count();
    let stops = tokens.windows(2).filter(|pair| pair[0].kind == Kind::Small && pair[1].gap.has(".")).count();
    let (space, last) = (line.space as u32, tokens.len().saturating_sub(1));
    let is_prose = small > 2 && length > 5;
    let styled = tokens.iter().take_while(|token| token.style == at(0).style).count();
    Summary {
        shape: mix!(
            opening,
            if line.level + usize::from(line.bullet) > 0 { 0 } else { space.max(1) },
            link.min(2),
            is_prose && start == mix!(0, 0, 0),
            line.bullet == b'-' && line.whole.starts_with('*')
        ),
        shown: [
            start,
            opening,
            space,
            named,
            length,
            small,
            mix!(pairs, run),
            end,
            mix!(at(0).kind, at(1).kind),
            at(0).class,
            dated.into(),
            link,
            label,
            mix!(named, length, end),
            host,
        ],
        own: [
            mix!(named, length),
            mix!(small, length, end),
            mix!(at(0).kind, at(1).kind, at(2).kind),
            text.end.id(),
            mix!(at(last.saturating_sub(1)).kind, at(last).kind),
            mix!(space, opening),
            mix!(opening, run),
            at(1).gap.id(),
            mix!(at(0).style, bucket(styled, &[2, 3, 5])),
            mix!(at(styled).gap.id(), at(styled).kind == Kind::Small, at(0).style),
            mix!(bucket(count(",") * 100 / (last + 1), &[1, 15, 30]), named),
            mix!(stops.min(2), small),
            mix!(stops.min(2), end, opening),
            mix!(words > 0, bucket(tokens.iter().skip(words).filter(is_shown).count(), &[1, 2, 4]), link.min(2)),
            mix!(run, longest.map_or(0, |run| u32::from(run[0].gap.has(".:\"")) + 2 * run[0].style), named),
            mix!(space, at(0).kind, at(0).shape),
        ],
        cues: cues(&tokens[..tokens.len().min(30)]),
        under: 0,
        level: if line.level == 0 && length < 3 && line.whole.starts_with("**") && link == 0 { 7 } else { line.level },
        label: line.label.map_or(0, |(name, _)| word_key(name)),
        measures: [
            1,
            names(tokens),
            size.min(300),
            is_prose.into(),
            (host == 4).into(),
            dated.into(),
            (line.bullet > 0 && link != 1).into(),
        ],
    }
}

/// Calls `each` with the keys of every line.
pub fn of_lines<T>(lines: &[Line], summaries: &mut [Summary], mut each: impl FnMut(&[u32]) -> T) -> Vec<T> {
    let (mut shapes, mut labels) = (FxHashMap::<u32, [usize; 7]>::default(), FxHashMap::<u32, usize>::default());
    let (mut file, mut spaces, mut headings) = ([0; 7], [0; 8], Vec::<(usize, u64)>::new());
    for (line, summary) in lines.iter().zip(&mut *summaries) {
        headings.retain(|&(level, _)| summary.level == 0 || level < summary.level);
        summary.under = headings.iter().fold(0, |set, heading| set | heading.1);
        summary.shape = mix!(summary.shape, summary.under & ASIDES);
        headings.extend(
            (summary.level > 0 && line.space != Space::Start && summary.shown[4] < 4)
                .then_some((summary.level, summary.cues)),
        );
        for sums in [&mut file, shapes.entry(summary.shape).or_default()] {
            *sums = std::array::from_fn(|index| sums[index] + summary.measures[index]);
        }
        *labels.entry(summary.label).or_default() += 1;
        spaces[line.space as usize] += 1;
    }
    let part = |count: usize, bounds: &[usize]| bucket(count * 100 / lines.len(), bounds);
    let (none, no_line, mut out, summaries) = (Summary::default(), Line::default(), Vec::new(), &*summaries);
    let keys_of = |(at, (line, own)): (usize, (&Line, &Summary))| {
        let near = |step| {
            at.checked_add_signed(step)
                .and_then(|at| Some((lines.get(at)?, &summaries[at])))
                .unwrap_or((&no_line, &none))
        };
        let ((above, before), (below, after), sums) = (near(-1), near(1), shapes[&own.shape]);
        let ([start, _, space, named, length, ..], label) = (own.shown, own.shown[12]);
        let (usual, mean) = (part(sums[0], &[4, 10, 20, 40, 70]), |index: usize, bounds: &[usize]| {
            bucket(sums[index] * 10 / sums[0], bounds)
        });
        let repeats = if own.label == 0 { 0 } else { bucket(labels[&own.label], &[1, 2, 4]) };
        let (prose, titles) =
            (part(file[3], &[5, 25, 60, 85]), part(file[0] - labels.get(&0).unwrap_or(&0), &[20, 50]));
        let context = [
            0,
            usual,
            mix!(sums[0].min(3), start),
            mix!(usual, start),
            mix!(part(file[6], &[5, 20, 60]), start),
            mix!(space, part(spaces[space as usize], &[10, 30, 60, 85])),
            mix!(space, below.space),
            bucket(at, &[1, 2, 4]),
            mix!(space, part(spaces[5], &[6]), part(spaces[3] + spaces[6], &[5]), part(spaces[4], &[15, 60])),
            mix!(before.shown[0], start, space),
            mix!(start, after.shown[0], below.space),
            mix!(line.indent.cmp(&above.indent), space),
            mix!(below.indent.cmp(&line.indent), below.space),
            mix!(before.shape == own.shape, space),
            mix!(after.shape == own.shape, below.space),
            mix!(label, repeats),
            mix!(repeats, titles, space),
            mix!(prose, length),
            mix!(prose, space, own.shown[5]),
            mix!(at == 0, prose, start),
            mix!(mean(1, &[100, 250, 500]), mean(2, &[200, 400, 900, 1600])),
            mix!(mean(3, &[3, 7]), length),
            mix!(mean(4, &[5]), part(file[4], &[15]), own.shown[14]),
            mix!(mean(5, &[5]), own.shown[10], part(file[5], &[15])),
            mix!(named, after.shown[3], below.space),
            mix!(length, after.shown[4], below.space),
            mix!(before.shown[7], space, own.shown[8]),
            bucket(lines.len(), &[3, 6, 12]),
            mix!(line.level.cmp(&below.level), below.level.min(1)),
            mix!(own.under & ASIDES, own.shown[14]),
            mix!(own.under & ASIDES, named, own.shown[10]),
            mix!(own.under & ASIDES, start),
            mix!(own.shown[14], own.shown[11], own.shown[10]),
            mix!(space, length, after.shown[5], below.space),
            mix!(before.shown[7], space, after.shown[4], length),
            mix!(start, before.shown[0], length, after.shown[4]),
            mix!(own.shown[1], after.shown[1], length),
            near(2).1.shown[13],
            near(2).1.shown[2],
            mix!(near(2).1.shape == own.shape, near(3).1.shape == own.shape, length),
        ];
        each(keys(
            &mut out,
            &[&own.shown, &before.shown, &after.shown, &own.own, &context],
            &[own.cues, own.under, if length < 3 { own.cues } else { 0 }],
        ))
    };
    lines.iter().zip(summaries).enumerate().map(keys_of).collect()
}

/// The tokens of an entry's lines.
pub fn entry<'a>(lines: &[&Line<'a>], model: &Model) -> Text<'a> {
    let mut text = Text::default();
    for (index, line) in lines.iter().enumerate() {
        let marks = match line.space {
            _ if index == 0 => {
                if line.level > 0 {
                    "#"
                } else {
                    "^"
                }
            }
            _ if line.bullet > 0 || line.space >= Space::Blank => "P",
            Space::Wrap => "W",
            _ => "\n",
        };
        marks.chars().for_each(|mark| text.end.push(mark));
        text.push(line.text, 45, model);
    }
    text.end.push('$');
    text
}

/// For each token, the run that it is in and the runs beside that, with runs parted where `parts` says.
fn runs(tokens: &[Token], parts: impl Fn(&Token, &Token) -> bool) -> Vec<([u32; 9], u64)> {
    let runs: Vec<_> = tokens.chunk_by(|a, b| !parts(a, b)).collect();
    let has_initial = |run: &[Token]| run.iter().any(|token| token.kind == Kind::Initial);
    let size = |run: &[Token]| bucket(run.len(), &[2, 3, 4, 6, 10, 20, 35]);
    let looks: Vec<_> = runs
        .iter()
        .map(|run| {
            mix!(
                size(run),
                bucket(names(run), &[15, 40, 65]),
                share(run, &[Kind::Year, Kind::Number]) > 15,
                has_initial(run)
            )
        })
        .collect();
    let words = |run: &[Token]| share(run, &[Kind::Small, Kind::Capital, Kind::Acronym]) * run.len().min(12);
    let wordiest = (0..runs.len()).rev().max_by_key(|&at| (words(runs[at]) + 50) / 100).unwrap_or(0);
    let describe = |(at, run): (usize, &&[Token])| {
        let near = |step| at.checked_add_signed(step).and_then(|at| looks.get(at)).copied().unwrap_or(0);
        let values = [
            looks[at],
            near(-1),
            near(1),
            mix!(size(run), bucket(share(run, &[Kind::Small]), &[1, 40, 70])),
            mix!(bucket(at, &[1, 2, 3, 5]), bucket(names(run), &[15, 40, 65])),
            mix!(run[0].style, size(run)),
            mix!(at.cmp(&wordiest), size(run)),
            mix!(has_initial(run), at > 0 && has_initial(runs[at - 1]), at > 1 && has_initial(runs[at - 2]), size(run)),
            mix!(run[0].gap.id(), runs.get(at + 1).map_or(0, |next| next[0].gap.id())),
        ];
        std::iter::repeat_n((values, cues(run)), run.len())
    };
    runs.iter().enumerate().flat_map(describe).collect()
}

/// Calls `each` with the keys of every token.
pub fn of_tokens<T>(text: &Text, mut each: impl FnMut(&[u32]) -> T) -> Vec<T> {
    let is_stop = |a: &Token, b: &Token| {
        b.gap.has("\nPBIL\"|()[]\t;") || b.gap.has(".?") && b.gap.has(" ") && a.kind != Kind::Initial
    };
    let (tokens, none, mut out) =
        (&text.tokens, Token { gap: text.end, kind: Kind::Address, ..Token::default() }, Vec::new());
    let (parts, phrases) = (runs(tokens, is_stop), runs(tokens, |a, b| is_stop(a, b) || b.gap.has(",:&-")));
    let (styles, mut line) = (tokens.iter().fold(0, |styles, token| styles | token.style & 7), 0);
    let marks = |token: &Token| (token.gap.marks >> 32) as u64 | u64::from(token.gap.has("\n")) << 33;
    let keys_of = |(at, token): (usize, &Token)| {
        let near = |step| at.checked_add_signed(step).and_then(|at| tokens.get(at)).unwrap_or(&none);
        let (before, after, gap, next_gap) = (near(-1), near(1), token.gap.id(), near(1).gap.id());
        line += usize::from(token.gap.has("\nP"));
        let values = [
            0,
            token.shape,
            mix!(token.class, token.kind),
            gap,
            next_gap,
            token.style,
            mix!(token.style, styles),
            mix!(before.kind, gap, token.kind),
            mix!(token.kind, next_gap, after.kind),
            mix!(before.kind, token.kind, after.kind),
            mix!(after.kind, near(2).kind, near(3).kind),
            mix!(near(-2).kind, before.kind),
            line.min(3) as u32,
            bucket(at, &[1, 3, 8, 20, 50]),
            mix!(gap, token.kind, next_gap),
            mix!(before.class, before.kind),
            mix!(after.class, after.kind),
            before.gap.id(),
            near(2).gap.id(),
            mix!(before.style, token.style),
            mix!(token.style, after.style),
            mix!(token.class, gap),
            mix!(token.class, next_gap),
            mix!(token.shape, gap),
            mix!(token.shape, next_gap),
            mix!(next_gap, after.class),
            bucket(tokens.len(), &[3, 6, 12]),
        ];
        each(keys(
            &mut out,
            &[&values, &parts[at].0, &phrases[at].0],
            &[marks(token), marks(after), parts[at].1, phrases[at].1],
        ))
    };
    tokens.iter().enumerate().map(keys_of).collect()
}

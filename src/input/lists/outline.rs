//! Finds the entries: each line's role, by the tagger, by the vote of the lines that look like it, and by its label.

use super::chain::{BANNED, Chain, MODEL, votes};
use super::tagger::lines::{Line, Space};
use super::tagger::{Content, Position, Role, features};
use crate::input::policy::concerns::concern;
use crate::input::policy::decisions::{is_named_as_rejected, names_decision};
use crate::input::schema::has_word;
use crate::input::table::column_key;
use crate::input::words::listed;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The labels that mean the same anywhere: each column, then its other names.
const USUAL: &str = "title papertitle 标题 题目,abstract summary 摘要,authors author 作者,keywords keyword tags 关键词,url link 链接,\
    id paperid,doi,arxiv,pdf,year,date,venue,journal,conference,area,primaryarea,track,session,decision,rating,tldr,\
    affiliation,affiliations,email,emails,contact correspondingauthor correspondingauthors,address authorinformation";

/// The column that a usual label stands for.
pub fn usual(label: &str) -> Option<&'static str> {
    let key = column_key(label);
    USUAL.split(',').find(|names| listed(names, &key))?.split(' ').next()
}

pub fn is_text(column: Option<&str>) -> bool {
    matches!(column, Some("title" | "authors" | "abstract"))
}

/// Whether what follows a label may be private. A name such as "ReviewNet" is no label.
pub fn is_private(label: &str) -> bool {
    let is_coined = label.split([' ', '-']).any(|word| {
        word.len() > 3 && word.contains(char::is_lowercase) && word.chars().skip(1).any(char::is_uppercase)
    });
    !is_coined && (concern(label).is_some() || names_decision(label))
}

/// Forbids what goes against a line's label, or against the user's word on whether entries have `titles`.
fn constrain(line: &Line, titles: Option<bool>, scores: &mut [i32; Role::COUNT]) {
    // A small letter and a colon may be in the middle of a sentence.
    let label = line.label.filter(|(name, _)| line.space != Space::Wrap || !name.starts_with(char::is_lowercase));
    let (column, has_value) =
        (label.and_then(|(name, _)| usual(name)), label.is_some_and(|(_, value)| !value.is_empty()));
    let is_private = label.is_some_and(|(name, _)| !is_text(column) && is_private(name));
    // "Review: Tides" may be a title, "Reviewer 2: …" hardly.
    let may_be_title = label.is_some_and(|(name, value)| {
        !is_text(column)
            && !value.ends_with('.')
            && !has_word(name, "reviewer reviewers comments notes phone tel status")
    });
    // To lose a paper is worse than to keep a remark.
    scores[0] -= if line.text.contains("arxiv.org/") || line.text.contains("doi.org/") { 24 } else { 0 };
    let is_summary = label.is_some_and(|(name, _)| name.eq_ignore_ascii_case("summary"));
    let is_name =
        line.space == Space::Start && line.text.len() < 80 && label.is_none() && !line.text.ends_with(['.', '。']);
    let is_rejected = line.text.len() < 40 && is_named_as_rejected(line.text);
    for (index, score) in scores.iter_mut().enumerate() {
        let is_allowed = match (Role::at(index), column) {
            (role, _) if is_rejected => role == Role::Heading,
            (Role::Entry(position, content), Some("title")) if has_value => {
                content == Content::Title && position != Position::AfterTitle
            }
            (Role::Entry(_, content), Some("authors")) if has_value => content == Content::Authors,
            (Role::Entry(_, content), Some("abstract")) => content == Content::Abstract,
            (_, Some("title" | "abstract")) => column == Some("title") && !has_value || is_summary,
            // A system may be called DATE.
            (Role::Entry(Position::First, content), Some(_)) if content.has_title() => {
                may_be_title && !is_private && label.is_some_and(|(name, _)| !name.contains(char::is_lowercase))
            }
            (Role::Entry(_, content), Some(_)) => content == Content::Field,
            (_, Some("decision")) => false,
            (Role::Entry(_, content), _) if content.has_title() && titles == Some(false) => false,
            (Role::Entry(Position::First, Content::Abstract), _) if titles == Some(true) => false,
            (role, _) if titles == Some(false) && is_name => role == Role::Heading,
            (Role::Entry(Position::AfterTitle, content), _) if content.has_title() => {
                !is_private
                    && line.bullet == 0
                    && (line.space == Space::Wrap
                        || line.space < Space::Blank && (line.indent > 0 || line.text.starts_with(char::is_lowercase)))
            }
            (Role::Entry(_, content), _) if content.has_title() && is_private => may_be_title,
            (Role::Entry(position, content), _) if titles == Some(false) && !is_private && label.is_none() => {
                line.space < Space::Blank || content == Content::Abstract && position == Position::First
            }
            (Role::Entry(_, Content::Field), _) if line.level > 0 => label.is_some(),
            (Role::Entry(_, content), _) => !is_private || content == Content::Field,
            _ => titles != Some(false) || line.level > 0,
        };
        *score += if is_allowed { 0 } else { BANNED };
    }
}

/// Lines with no gap between them are one entry if one of them is a `Title:`, and only labels stand before that.
fn keep_together(block: &[Line], scores: &mut [[i32; Role::COUNT]]) {
    let is_title = |line: &Line| line.label.is_some_and(|(name, _)| usual(name) == Some("title"));
    let Some(title) = block.iter().position(is_title).filter(|&at| block.iter().rposition(is_title) == Some(at)) else {
        return;
    };
    let is_led_by_labels = block[..title].iter().all(|line| line.label.is_some());
    for (at, scores) in scores.iter_mut().enumerate().filter(|_| is_led_by_labels) {
        for (label, score) in scores.iter_mut().enumerate() {
            let is_first = matches!(Role::at(label), Role::Entry(Position::First, _));
            *score += if at == 0 && title > 0 && !is_first || at > 0 && is_first { BANNED / 100 } else { 0 };
        }
    }
}

/// An entry has one title, on lines that follow each other.
fn may_follow(before: Role, role: Role) -> bool {
    match (before, role) {
        (_, Role::Other | Role::Heading | Role::Entry(Position::First, _)) => true,
        (Role::Entry(_, above), Role::Entry(position, _)) if above.has_title() => position == Position::AfterTitle,
        (Role::Entry(Position::AfterTitle, _), Role::Entry(position, content)) => {
            position == Position::AfterTitle && !content.has_title()
        }
        (before, Role::Entry(position, _)) => matches!(before, Role::Entry(..)) && position == Position::BeforeTitle,
    }
}

/// How many entries are nothing but authors, and how many titles have authors beside them.
fn pairing(labels: &[usize]) -> (usize, usize) {
    use {Content::*, Position::*, Role::Entry};
    let roles: Vec<_> = labels.iter().map(|&label| Role::at(label)).chain([Role::Other]).collect();
    let is_orphan = |pair: &&[Role]| pair[0] == Entry(First, Authors) && !matches!(pair[1], Entry(BeforeTitle, _));
    let is_pair = |pair: &&[Role]| {
        matches!(pair, [Entry(_, Title), Entry(AfterTitle, Authors)] | [Entry(_, Authors), Entry(BeforeTitle, Title)])
    };
    (roles.windows(2).filter(is_orphan).count(), roles.windows(2).filter(is_pair).count())
}

/// The role of each line, and how many lines of its shape start an entry, if most do.
pub fn roles(lines: &[Line], titles: Option<bool>) -> Vec<(Role, usize)> {
    let mut summaries: Vec<_> = lines.par_iter().map(|line| features::summary(line, &MODEL)).collect();
    let mut scores = features::of_lines(lines, &mut summaries, |keys| MODEL.lines.score(keys));
    scores.par_iter_mut().zip(lines).for_each(|(scores, line)| constrain(line, titles, scores));
    let mut rest = &mut scores[..];
    for block in lines.chunk_by(|_, next| next.space < Space::Underline) {
        keep_together(block, rest.split_off_mut(..block.len()).unwrap_or_default());
    }
    let chain = Chain::new(&MODEL.lines, 1, |_, from, to| may_follow(Role::at(from), Role::at(to)).then_some(0));
    let sides: [usize; Role::COUNT] = std::array::from_fn(|label| match Role::at(label) {
        Role::Entry(position, _) => usize::from(position != Position::First),
        _ => 2,
    });
    let (mut labels, mut shapes) =
        (chain.decode(scores.iter().copied(), &[0]).0, FxHashMap::<u32, ([usize; 3], [usize; Role::COUNT])>::default());
    if labels.iter().all(|&label| sides[label] == 2) {
        // Its owner says that the text is a list.
        scores.iter_mut().for_each(|scores| scores[0] -= 64);
        labels = chain.decode(scores.iter().copied(), &[0]).0;
    }
    for _ in 0..2 {
        shapes.clear();
        for (summary, &label) in summaries.iter().zip(&labels) {
            let (by_side, by_role) = shapes.entry(summary.shape).or_default();
            by_side[sides[label]] += 1;
            by_role[label] += 1;
        }
        let (mut first, mut has_abstract, mut heading) = (&Line::default(), false, None);
        let voted = lines.iter().zip(&labels).enumerate().map(|(at, (line, &own))| {
            let (by_side, by_role) = &shapes[&summaries[at].shape];
            let doubters = 2 + by_side.iter().sum::<usize>() / 30;
            let of_side = [0, 1, 2].map(|side| votes(by_side[side] + doubters - usize::from(side == sides[own])));
            // An item is seldom part of the item before it, and authors seldom follow their abstract.
            let is_sibling = line.bullet > 0 && line.bullet == first.bullet && line.indent <= first.indent;
            let is_stray = |label| {
                is_sibling && line.space != Space::Wrap
                    || has_abstract && matches!(Role::at(label), Role::Entry(_, Content::Authors | Content::Place))
            };
            // What stands below a title's heading is that paper's.
            heading = if line.level > 0 {
                (sides[own] < 2).then_some(line)
            } else {
                heading.filter(|_| line.space != Space::Rule)
            };
            let above = heading.filter(|_| line.level == 0);
            let is_note = above.is_some_and(|above| above.text.contains("](http")) && !line.text.contains("](http");
            let mut scores = std::array::from_fn(|label| {
                let of_role = votes(by_role[label] + doubters - usize::from(label == own));
                let doubt = if sides[label] == 1 && line.label.is_none() && is_stray(label) { 100 } else { 0 };
                scores[at][label] + (of_side[sides[label]] * 2 + of_role) / 3 - doubt
            });
            scores[0] -= if above.is_some() { 64 } else { 0 };
            (0..Role::COUNT).filter(|_| is_note).for_each(|label| scores[label] -= [400, 0, 150][sides[label]]);
            (first, has_abstract) = if sides[own] == 1 { (first, has_abstract) } else { (line, false) };
            has_abstract |=
                matches!(Role::at(own), Role::Entry(Position::AfterTitle, Content::Abstract)) && line.text.len() > 200;
            scores
        });
        let voted = chain.decode(voted, &[0]).0;
        if std::mem::replace(&mut labels, voted) == labels {
            break;
        }
    }
    // Titles and authors that take turns can be paired either way. The wrong way leaves some authors over.
    if let (1.., pairs) = pairing(&labels) {
        let count = |position| {
            labels.iter().filter(|&&label| Role::at(label) == Role::Entry(position, Content::Authors)).count()
        };
        let position =
            if count(Position::First) > count(Position::AfterTitle) { Position::AfterTitle } else { Position::First };
        let turned = scores.iter().zip(&labels).map(|(scores, &own)| match Role::at(own) {
            Role::Entry(_, content @ (Content::Authors | Content::Title)) => {
                std::array::from_fn(|label| match Role::at(label) {
                    Role::Entry(other, same) if same == content && (other == position || content == Content::Title) => {
                        scores[label]
                    }
                    _ => scores[label] - 500,
                })
            }
            _ => *scores,
        });
        let turned = chain.decode(turned, &[0]).0;
        if matches!(pairing(&turned), (0, more) if more > pairs) {
            return turned.into_iter().map(|label| (Role::at(label), 0)).collect();
        }
    }
    // A lone title above nothing but paragraphs is the name of a list of abstracts.
    let is_prose = |(line, &label): (&Line, &usize)| {
        line.label.is_none() && Role::at(label) == Role::Entry(Position::AfterTitle, Content::Abstract)
    };
    let paragraphs = lines.iter().skip(1).filter(|line| line.space != Space::Wrap).count();
    let has_lone_title = paragraphs > 1
        && lines[0].label.is_none()
        && lines[0].text.len() < 80
        && lines.iter().zip(&labels).skip(1).all(is_prose);
    if titles.is_none() && has_lone_title {
        return roles(lines, Some(false));
    }
    let starts = |[first, inside, outside]: [usize; 3]| if first > inside + outside { first } else { 0 };
    labels
        .into_iter()
        .zip(&summaries)
        .map(|(label, summary)| (Role::at(label), starts(shapes[&summary.shape].0)))
        .collect()
}

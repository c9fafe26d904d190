//! A made-up list as the reader sees it, with the right labels.

use crate::crf::Example;
use crate::generator::{List, Mark};
use crate::input::lists::tagger::lines::{Line, split};
use crate::input::lists::tagger::text::Text;
use crate::input::lists::tagger::{Content, Model, Part, Position, Role, Tag, features};

fn marks_of(text: &Text, list: &List) -> Vec<Mark> {
    text.tokens.iter().map(|token| list.marks[token.rest.as_ptr().addr() - list.text.as_ptr().addr()]).collect()
}

/// Each line's role.
fn roles(lines: &[Line], list: &List) -> Vec<Role> {
    let (mut entry, mut has_title) = (0, false);
    let role = |line: &Line| {
        let start = line.text.as_ptr().addr() - list.text.as_ptr().addr();
        let words = line.text.char_indices().filter(|(_, c)| c.is_alphanumeric());
        let marks: Vec<_> = words.map(|(at, _)| list.marks[start + at]).collect();
        let has = |part| marks.iter().any(|mark| mark.part == part);
        let Some(own) = marks.iter().map(|mark| mark.entry).max().filter(|&own| own > 0) else {
            return if has('H') { Role::Heading } else { Role::Other };
        };
        let content = match () {
            () if has('F') => Content::Field,
            () if has('T') && has('N') => Content::TitleAndAuthors,
            () if has('T') => Content::Title,
            () if has('N') || has('J') => Content::Authors,
            () if has('S') && !['K', 'V', 'Y'].into_iter().any(has) => Content::Abstract,
            () if has('P') => Content::Place,
            () => Content::Details,
        };
        let position = match std::mem::replace(&mut entry, own) == own {
            false => Position::First,
            true if has_title => Position::AfterTitle,
            true => Position::BeforeTitle,
        };
        has_title = position == Position::AfterTitle || has('T');
        Role::Entry(position, content)
    };
    lines.iter().map(role).collect()
}

pub fn lines(list: &List, model: &Model) -> Example {
    let lines = split(&list.text);
    let mut summaries: Vec<_> = lines.iter().map(|line| features::summary(line, model)).collect();
    let labels = roles(&lines, list).into_iter().map(|role| (0..Role::COUNT).position(|at| Role::at(at) == role));
    features::of_lines(&lines, &mut summaries, <[u32]>::to_vec).into_iter().zip(labels.flatten()).collect()
}

/// The tokens of each entry, from the lines that the reader would tag.
pub fn entries(list: &List, model: &Model) -> Vec<Example> {
    let lines = split(&list.text);
    let lines: Vec<_> = lines.iter().zip(roles(&lines, list)).collect();
    let entries =
        lines.chunk_by(|_, (_, role)| matches!(role, Role::Entry(position, _) if *position != Position::First));
    let example = |entry: &[(&Line, Role)]| {
        let tagged = entry.iter().filter(|(_, role)| {
            matches!(
                role,
                Role::Entry(_, Content::Title | Content::TitleAndAuthors | Content::Authors | Content::Details)
            )
        });
        let text = features::entry(&tagged.map(|(line, _)| *line).collect::<Vec<_>>(), model);
        let marks = marks_of(&text, list);
        let labels =
            (0..marks.len()).filter_map(|at| (0..Tag::COUNT).position(|label| Tag::at(label) == tag(&marks, at)));
        features::of_tokens(&text, <[u32]>::to_vec).into_iter().zip(labels).collect::<Example>()
    };
    entries.map(example).filter(|example| !example.is_empty()).collect()
}

fn tag(marks: &[Mark], at: usize) -> Tag {
    let (starts, ends) = (at == 0 || marks[at - 1] != marks[at], marks.get(at + 1) != Some(&marks[at]));
    let single = |part| Tag { part, starts: true, ends: true };
    match marks[at].part {
        'T' => Tag { part: Part::Title, starts, ends },
        'N' => Tag { part: Part::Name, starts, ends },
        'V' => Tag { part: Part::Venue, starts, ends },
        'S' => Tag { part: Part::Abstract, starts, ends },
        'J' => single(Part::Joint),
        'Y' => single(Part::Year),
        _ => single(Part::Other),
    }
}

//! What a column's name asks, and what a cell answers. Only a value that is understood whole can be a yes.

use super::lexicon::Class::{self, *};
use super::lexicon::Words;
use crate::input::words::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Blank,
    Yes,
    Accepted,
    /// "Poster", "Best paper", "Confirmed".
    Presented,
    Public,
    No,
    Rejected,
    Withdrawn,
    /// "Confidential", "Do not publish".
    Secret,
    Hidden,
    Pending,
    Unknown,
}

/// The words that may stand in a yes.
const HARMLESS: &[Class] = &[Yes, Accepted, Chosen, Presented, Award, Publish, Consent, Subject, Filler, Number];

impl Answer {
    /// With whether all its words are known.
    pub fn of(value: &str) -> (Self, bool) {
        let value = value.trim();
        if value.len() > 200 {
            return (Self::Unknown, false);
        }
        let plain = pattern!(r"(?i)\bno\.? ?([0-9])|^([01])\.0$").replace(value, "$1$2");
        let words = Words::of_value(if ["-", "–", "—", "-1"].contains(&value) { "no" } else { &plain });
        let is_negated = words.has(&[No]);
        let has_odd_sign = value.contains(|c: char| "?？¿~≠".contains(c) || c > '\u{2100}' && is_sign(c));
        let answer = match () {
            () if value.is_empty() => Self::Blank,
            () if words.has(&[Withdrawn]) => Self::Withdrawn,
            () if words.has(&[Rejected]) => Self::Rejected,
            () if words.has(&[Pending, Waitlisted]) => Self::Pending,
            () if is_negated && words.has(&[Accepted, Chosen]) => Self::Rejected,
            () if is_negated && words.has(&[Publish]) || !is_negated && words.has(&[Secret]) => Self::Secret,
            () if is_negated => Self::No,
            () if words.has(&[Hidden]) => Self::Hidden,
            () if has_odd_sign => Self::Unknown,
            // Anything may have an award named after it.
            () if words.has(&[Award]) => Self::Presented,
            () if !words.are_all(HARMLESS) => Self::Unknown,
            () if words.has(&[Accepted]) => Self::Accepted,
            () if words.has(&[Yes]) => Self::Yes,
            () if words.has(&[Chosen, Presented]) => Self::Presented,
            () if words.has(&[Consent]) => Self::Yes,
            () if words.has(&[Publish]) => Self::Public,
            () => Self::Unknown,
        };
        (answer, words.are_known() && answer != Self::Unknown)
    }

    pub fn is_yes(self) -> bool {
        matches!(self, Self::Yes | Self::Accepted | Self::Presented | Self::Public)
    }
}

/// A symbol that is neither a tick nor punctuation, such as ⏳.
fn is_sign(c: char) -> bool {
    !c.is_alphanumeric() && !"✓✔√☑✅○◯◎⭕🏆、。，：（）・　\u{fe0f}".contains(c)
}

/// What a column decides, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    FinalDecision,
    Decision,
    Status,
    /// "Selected", which on a lab's list marks the favourites.
    Selection,
    /// The name does not say, or is one reviewer's.
    Unnamed,
    Consent,
    /// "Published", "Show on the website".
    Show,
    /// "Confidential", "Draft".
    Hide,
    /// "Withdrawn", "Reason for rejection".
    Refusal,
    /// It is about publishing, but has a negation among unknown words, so a yes may mean either.
    Ambiguous,
}

impl Question {
    /// With whether the name leaves no doubt. There is none if the name is of another matter.
    pub fn of(name: &str) -> Option<(Self, bool)> {
        // "(Y/N)" negates nothing, and inside a name "no" is Portuguese for "in the".
        let name = pattern!(r"(?i)[(\[][^)\]]{1,8}/[^)\]]{1,8}[)\]]|\b(?:y|yes) ?(?:/| or ) ?no?\b| no ")
            .replace_all(name, " ");
        let words = Words::of_name(&name);
        let (has, is_negated) = (|classes| words.has(classes), words.count(&[No]) % 2 == 1);
        let question = match () {
            () if has(&[Other]) && !(has(&[Subject]) && has(&[Consent, Publish])) => return None,
            () if has(&[Rejected, Withdrawn]) && !has(&[Accepted, Decision, Opinion]) && !is_negated => Self::Refusal,
            () if has(&[Opinion]) || has(&[Aside]) && !has(&[Consent]) => Self::Unnamed,
            () if has(&[Consent, Publish]) && is_negated || has(&[Secret, Hidden]) && !is_negated => Self::Hide,
            () if has(&[Consent]) => Self::Consent,
            () if has(&[Accepted]) && is_negated => Self::Refusal,
            () if has(&[Decision, Accepted, Status, State]) && has(&[Final]) => Self::FinalDecision,
            () if has(&[Decision, Accepted]) => Self::Decision,
            () if has(&[Status, State]) => Self::Status,
            () if has(&[Publish, Secret, Hidden]) => Self::Show,
            () if has(&[Chosen]) => Self::Selection,
            () if has(&[Outlet]) => {
                if is_negated {
                    Self::Hide
                } else {
                    Self::Show
                }
            }
            () => Self::Unnamed,
        };
        let is_weak = has(&[State, Outlet]) && !has(&[Decision, Accepted, Status, Publish, Consent]);
        let is_sure = words.are_known() && !is_weak && question != Self::Unnamed;
        let is_ambiguous = has(&[No]) && !words.are_known() && !question.can_accept();
        Some((if is_ambiguous { Self::Ambiguous } else { question }, is_sure))
    }

    /// Whether it can say that a paper is accepted.
    pub fn can_accept(self) -> bool {
        self <= Self::Unnamed
    }
}

/// Whether a sheet, a list or a file is called "Rejected", "ICML withdrawn" or "not accepted".
pub fn sounds_rejected(name: &str) -> bool {
    let words = Words::of_value(name);
    let is_negated = words.has(&[No]);
    words.len() <= 5
        && match words.has(&[Accepted, Chosen]) {
            true => is_negated && !words.has(&[Rejected, Withdrawn]),
            false => !is_negated && words.has(&[Rejected, Withdrawn, Waitlisted]),
        }
}

/// Whether it is so called and nothing else. "Learning to reject" is not.
pub fn is_named_as_rejected(name: &str) -> bool {
    sounds_rejected(name) && Words::of_value(name).are_known()
}

/// Whether a file or a folder in a path is.
pub fn is_in_rejected_path(path: &str) -> bool {
    path.split(['/', '\\']).map(stem).any(is_named_as_rejected)
}

/// Whether a list's name, such as `coast-rejected.csv`, says so among other things. A page is named after its paper.
pub fn may_be_rejected(path: &str) -> bool {
    let is_page = [".md", ".markdown", ".html", ".htm"].iter().any(|ending| path.ends_with(ending));
    !is_page && path.rsplit(['/', '\\']).next().map(stem).is_some_and(sounds_rejected)
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// Whether a value says how far a publication has come, as "In press" does.
pub fn is_stage(value: &str) -> bool {
    value.len() < 40 && Words::of_value(value).has(&[Stage])
}

/// What a cell says to a question, if it is a plain yes or no.
pub fn yes_or_no(value: &str) -> Option<bool> {
    match (value.len() < 8).then(|| Answer::of(value))? {
        (Answer::Yes, true) => Some(true),
        (Answer::No, true) => Some(false),
        _ => None,
    }
}

/// Whether a name, such as the label of a line, is beyond doubt that of a decision.
pub fn names_decision(name: &str) -> bool {
    Question::of(name).is_some_and(|(_, is_sure)| is_sure)
}

/// Whether a value speaks of a decision at all, understood or not.
pub fn mentions_decision(value: &str) -> bool {
    let words = Words::of_value(&value[..value.floor_char_boundary(100)]);
    words.has(&[Accepted, Rejected, Withdrawn])
        || words.has(&[Chosen, Presented, Award, Publish]) && !words.has(&[Pending])
}

/// "Apto" of "No apto": what a value denies, in lower case, unless that is known to be no verdict.
pub fn denied(value: &str) -> Option<String> {
    let value = value.to_lowercase();
    let letters = value.char_indices().map(|(at, _)| at).skip(1).take(8);
    let mut halves =
        letters.map(|at| value.split_at(at)).filter(|(head, rest)| rest.starts_with(' ') || !head.is_ascii());
    let (_, rest) = halves.find(|(head, _)| Answer::of(head) == (Answer::No, true))?;
    Some(rest.trim().to_owned()).filter(|rest| !Words::of_value(rest).has(&[Presented, Award, Filler, Other, About]))
}

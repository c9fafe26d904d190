//! Finds the columns that decide which rows go out, by their names and by their values, and asks them.

use super::concerns::is_public;
use super::decisions::{Answer, Question, denied, is_stage};
use super::{Provenance, RowRule};
use crate::config::InputConfig;
use crate::input::column::{Column, text_of};
use crate::input::schema::{Role, has_word};
use crate::input::table::{Record, Table};
use crate::input::values::{dates, links};
use crate::input::words::listed;
use rustc_hash::FxHashMap;

/// A column of no telling name, with more distinct values than this, is not read to its end.
const MOST_VALUES: usize = 200;

pub struct Decider<'a> {
    pub column: &'a Column<'a>,
    pub question: Question,
    /// Its name leaves no doubt.
    pub is_sure: bool,
    /// Only a yes passes. Otherwise only a no holds a row back.
    pub is_closed: bool,
    /// Each distinct value's, with whether it is understood whole.
    answers: FxHashMap<String, (Answer, bool)>,
    denials: Vec<String>,
}

impl<'a> Decider<'a> {
    pub fn of(column: &'a Column<'a>, table: &Table, from: &Provenance, config: &InputConfig) -> Option<Self> {
        let is_configured = config.columns.get("decision").is_some_and(|name| column.is_called(name));
        let holds_one = column.values.iter().any(|value| value.get("decision").is_some());
        let (question, is_sure) =
            if is_configured || holds_one { (Question::Decision, true) } else { Question::of(column.name)? };
        let is_text = Role::ALL.iter().any(|role| listed(role.sure_names(), &column.key));
        let mut answers = FxHashMap::default();
        for value in column.values.iter().filter(|_| !is_text) {
            if question == Question::Unnamed && answers.len() > MOST_VALUES {
                break;
            }
            if question != Question::Unnamed || value.as_str().is_some_and(|text| text.len() < 60) {
                answers.entry(text_of(value)).or_insert_with_key(|text| Answer::of(text));
            }
        }
        // Beside a tick or a circle, a cross means no. A 1 may be one grade of several.
        let is_graded = answers.keys().any(|text| text.parse::<f64>().is_ok_and(|number| number > 1.0));
        let has_tick = answers.iter().any(|(text, it)| it.0 == Answer::Yes && !text.eq_ignore_ascii_case("x"));
        for (text, answer) in &mut answers {
            if has_tick && text.eq_ignore_ascii_case("x") || is_graded && text.parse() == Ok(1.0) {
                *answer = (Answer::Unknown, false);
            }
        }
        // Where "X" stands beside "not X", the second is a no even if X is not understood.
        let plain: Vec<_> = answers.keys().take(20).map(|text| text.to_lowercase()).collect();
        let is_denial = |text: &str| !from.is_bibliography && denied(text).is_some_and(|rest| plain.contains(&rest));
        let denials = answers.iter().filter(|(text, it)| it.0 == Answer::No && is_denial(text));
        let denials = denials.map(|(text, _)| text.clone()).collect();
        let mut decider = Self { denials, column, question, is_sure, is_closed: false, answers };
        if !decider.fits_its_name(from) {
            (decider.question, decider.is_sure) = (Question::Unnamed, false);
        }
        decider.is_closed = decider.must_say_yes(table, from);
        let may_refuse = [Answer::Rejected, Answer::Withdrawn, Answer::Secret];
        let may_refuse = decider.says(&may_refuse) || !decider.denials.is_empty() || decider.is_open_question(from);
        (decider.question != Question::Unnamed || decider.is_closed || may_refuse).then_some(decider)
    }

    /// Whether it holds yes and no under a name that is not understood, which may as well ask for consent.
    pub fn is_open_question(&self, from: &Provenance) -> bool {
        let is_flag = self.answers.keys().all(|text| listed("true false 0 1", &text.to_lowercase()));
        (self.question == Question::Unnamed && !self.is_closed && !from.is_bibliography && !from.is_public)
            && (!is_flag || from.confidential.is_some())
            && [Answer::Yes, Answer::No].iter().all(|wanted| self.share(|_, answer, _| answer == *wanted) > 0.0)
            && self.share(|_, answer, _| matches!(answer, Answer::Yes | Answer::No)) > 0.5
    }

    /// Whether any value is understood whole as one of these.
    pub fn says(&self, wanted: &[Answer]) -> bool {
        self.answers.values().any(|(answer, is_whole)| *is_whole && wanted.contains(answer))
    }

    pub fn says_yes(&self) -> bool {
        self.answers.values().any(|(answer, _)| answer.is_yes())
    }

    fn share(&self, test: impl Fn(&str, Answer, bool) -> bool) -> f64 {
        let fitting = self.answers.iter().filter(|(text, (answer, is_whole))| test(text, *answer, *is_whole));
        fitting.count() as f64 / self.answers.len().max(1) as f64
    }

    /// "Published" may hold dates, "State" Ohio, and "Hidden layers" numbers.
    fn fits_its_name(&self, from: &Provenance) -> bool {
        let is_understood = self.share(|_, _, is_whole| is_whole) > 0.0;
        let is_answered = self.share(|_, answer, _| matches!(answer, Answer::Yes | Answer::No)) > 0.0;
        let is_other = self.share(|text, _, _| links::is_link(text) || dates::year_of(text).is_some()) > 0.5;
        let is_boolean = self.share(|text, _, _| listed("true false", &text.to_lowercase())) == 1.0;
        match self.question {
            _ if from.is_bibliography && !self.is_sure && !self.question.can_accept() => false,
            _ if self.column.values.is_empty() => {
                self.is_sure
                    && !from.is_bibliography
                    && (self.question <= Question::Decision || self.question == Question::Consent)
            }
            Question::Selection => is_answered && !from.is_bibliography && (from.confidential.is_some() || !is_boolean),
            Question::Show => {
                let is_answer = |_: &str, answer, _| !matches!(answer, Answer::Unknown | Answer::Presented);
                // `schedule: false` is a template's switch.
                let is_switch = is_boolean && !self.is_sure && from.confidential.is_none();
                let may_refuse = self.says(&[Answer::Yes, Answer::No, Answer::Secret, Answer::Hidden]);
                may_refuse
                    && !is_switch
                    && !from.is_export
                    && (self.share(is_answer) > 0.5 || self.says(&[Answer::No]) && !is_other)
            }
            Question::Hide | Question::Refusal | Question::Ambiguous => self.is_sure || is_answered,
            Question::Status
                if self.share(|text, _, _| {
                    text.len() > 60 || text.parse::<f64>().is_ok_and(|it| it > 9.0 || it.fract() != 0.0)
                }) > 0.5 =>
            {
                false
            }
            _ => is_understood || self.is_sure && !is_other && !from.is_bibliography,
        }
    }

    /// On a list of publications, a status is a paper's progress, unless a committee has rejected some.
    fn must_say_yes(&self, table: &Table, from: &Provenance) -> bool {
        let has_stages =
            self.answers.keys().any(|text| is_stage(text)) && !self.answers.keys().any(|text| has_word(text, "draft"));
        // A key that most entries lack marks the exceptions.
        let is_aside = table.header.is_empty() && self.column.values.len() < table.records.len() && !self.says_yes();
        // An open list may give the kind of presentation for some entries only.
        let is_only_labelled = table.header.is_empty()
            && from.confidential.is_none()
            && self.column.values.len() < table.records.len()
            && self.share(|_, answer, _| answer == Answer::Presented) == 1.0;
        let is_own_list = from.is_bibliography || from.confidential.is_none() && (has_stages || is_aside);
        let is_committees = self.says(&[Answer::Rejected]) || !is_own_list;
        match self.question {
            Question::Hide | Question::Refusal | Question::Ambiguous => false,
            Question::Consent | Question::Show => true,
            Question::Unnamed => {
                let is_waiting = self.says(&[Answer::Pending]) && self.says(&[Answer::Presented]) && !has_stages;
                let is_graded = self.says(&[Answer::Public]) && self.says(&[Answer::Secret]);
                // The headings of a text list are in the field `section`.
                (self.says(&[Answer::Accepted, Answer::Rejected]) || is_waiting || is_graded)
                    && self.share(|_, _, is_whole| is_whole) >= 0.25
                    && self.column.name != "section"
                    && is_committees
                    && (self.says_yes() || self.column.values.len() == table.records.len())
            }
            _ if is_only_labelled => false,
            Question::Status => is_committees,
            _ => is_committees || self.says(&[Answer::No, Answer::Pending]),
        }
    }

    pub fn text(&self, record: &Record) -> String {
        record.values.get(self.column.name).map(text_of).unwrap_or_default()
    }

    /// Why the row is held back, if it is.
    pub fn hold(&self, record: &Record) -> Option<RowRule> {
        let text = self.text(record);
        let blank = if text.is_empty() { Answer::Blank } else { Answer::Unknown };
        let (mut answer, is_whole) = self.answers.get(&text).copied().unwrap_or((blank, false));
        if answer == Answer::Unknown && self.is_closed {
            answer = self.answer_in_context(&text, record);
        }
        let refusal = if self.question.can_accept() { RowRule::Rejected } else { RowRule::NotForPublic };
        match (self.question, answer) {
            (Question::Unnamed | Question::Status, _) if !self.is_closed && self.denials.contains(&text) => {
                Some(RowRule::NotUnderstood)
            }
            (Question::Ambiguous, _) => Some(RowRule::NotUnderstood),
            (Question::Hide | Question::Refusal, Answer::Blank | Answer::No | Answer::Public) => None,
            (Question::Hide, _) => (!links::is_link(&text)).then_some(refusal),
            (Question::Refusal, _) => Some(RowRule::Rejected),
            (Question::Unnamed, _) if !is_whole && !self.is_closed => None,
            (_, Answer::Rejected | Answer::Withdrawn) => Some(refusal),
            (Question::Unnamed, Answer::Hidden | Answer::No) if !self.is_closed => None,
            // On a list of publications, "not published" is a stage.
            (Question::Status, Answer::Secret) if !self.is_closed && is_stage(&text) => None,
            (_, Answer::Secret | Answer::Hidden) => Some(RowRule::NotForPublic),
            _ if answer.is_yes() || !self.is_closed => None,
            // Site generators show an entry unless it says otherwise. In a column of ticks, a gap is a no.
            (Question::Show, Answer::Blank) if !self.says_yes() || self.column.values[0].is_boolean() => None,
            (_, Answer::Unknown) => Some(RowRule::NotUnderstood),
            (_, Answer::Blank | Answer::Pending) if self.question.can_accept() => Some(RowRule::NotAccepted),
            _ => Some(refusal),
        }
    }

    /// A yes may repeat the row's venue or track, as "Coast 2026 Poster" does.
    fn answer_in_context(&self, text: &str, record: &Record) -> Answer {
        let cells = record.values.iter().filter(|(name, _)| is_public(name)).filter_map(|(_, cell)| cell.as_str());
        let rest = cells.filter(|cell| cell.len() > 2).fold(text.to_owned(), |rest, cell| rest.replace(cell, " "));
        Some(Answer::of(&rest).0).filter(|answer| rest != text && answer.is_yes()).unwrap_or(Answer::Unknown)
    }
}

//! What becomes of a column or a row, and which rule decided. The report's words are the `Display` of these.

use super::concerns::Concern;
use crate::input::schema::Role;
use serde::Serialize;
use std::fmt;

/// What a published column becomes.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Role(Role),
    /// It stands in where a better column is empty.
    Fallback(Role),
    Subtitle,
    Field(String),
    Citation,
    /// It goes out only as a part of the paper's slots.
    Slot,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Role(role) => f.write_str(role.name()),
            Self::Fallback(role) => write!(f, "{} (where missing)", role.name()),
            Self::Subtitle => f.write_str("title (after a colon)"),
            Self::Field(name) => f.write_str(name),
            Self::Citation => f.write_str("citation"),
            Self::Slot => f.write_str("slots"),
        }
    }
}

/// Why a column is published, or is not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// The settings ask for it, so its values are published even if they look private.
    Wanted,
    Known,
    /// Nothing speaks against it, or for it. `[input] publish` settles it.
    Unknown,
    Dropped,
    Hidden,
    Replaced,
    Unnamed,
    Bookkeeping,
    NotPublic,
    #[serde(untagged)]
    Private(Concern),
}

impl Rule {
    pub fn publishes(self) -> bool {
        matches!(self, Self::Wanted | Self::Known | Self::Unknown)
    }

    /// Whether it leaves a column out because that may be private.
    pub fn is_for_privacy(self) -> bool {
        matches!(self, Self::Hidden | Self::NotPublic | Self::Private(_))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Wanted | Self::Dropped => "as configured",
            Self::Known => "known to be public",
            Self::Unknown | Self::NotPublic => "not known to be public",
            Self::Hidden => "hidden",
            Self::Replaced => "another column or a setting takes its place",
            Self::Unnamed => "no name",
            Self::Bookkeeping => "bookkeeping",
            Self::Private(concern) => concern.reason(),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// There is none if the column is left out.
    pub fate: Option<Fate>,
    pub rule: Rule,
}

impl Verdict {
    pub fn published(fate: Fate, rule: Rule) -> Self {
        Self { fate: Some(fate), rule }
    }

    pub fn left_out(rule: Rule) -> Self {
        Self { fate: None, rule }
    }
}

/// Why a row is not published.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowRule {
    Rejected,
    /// Its authors did not consent, or it is marked as confidential or hidden.
    NotForPublic,
    NotAccepted,
    NotUnderstood,
    NotChosen,
    Empty,
    /// Its format's reader passed it over, for this cause.
    #[serde(serialize_with = "without_cause")]
    Unread(String),
}

impl RowRule {
    pub fn is_a_no(&self) -> bool {
        matches!(self, Self::Rejected | Self::NotForPublic)
    }
}

fn without_cause<S: serde::Serializer>(_: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_unit()
}

impl fmt::Display for RowRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rejected => "rejected, withdrawn or deleted",
            Self::NotForPublic => "marked as not for the public",
            Self::NotAccepted | Self::NotUnderstood => "not marked as accepted",
            Self::NotChosen => "not chosen by [input.rows]",
            Self::Empty => "no title and no abstract",
            Self::Unread(cause) => cause,
        })
    }
}

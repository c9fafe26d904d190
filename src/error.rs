//! What can go wrong in building or asking an index.

use std::fmt;

/// An error of the engine or the index builder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A part is truncated, altered, or from another build.
    Damaged { part: String },
    /// The index is in a format that this version cannot read.
    Format { found: u32 },
    /// A request filters or sorts by a field that the index cannot.
    UnknownField { field: String, known: Vec<String> },
    /// The papers or settings given to the builder, or a request, cannot be used as they are.
    Invalid(String),
}

impl Error {
    pub(crate) fn damaged(part: &str) -> Self {
        Self::Damaged { part: part.to_string() }
    }

    /// The message, built without `format!`, whose machinery the WebAssembly module does without.
    pub(crate) fn message(&self) -> String {
        match self {
            Self::Damaged { part } => {
                ["part \"", part, "\" of the index is damaged or from another build; build and upload it again"]
                    .concat()
            }
            Self::Format { found } => {
                let mut message = String::from("the index has format ");
                for place in (0..=found.checked_ilog10().unwrap_or(0)).rev() {
                    message.push(char::from(b'0' + (found / 10u32.pow(place) % 10) as u8));
                }
                message
                    + ", which this papersift cannot read; update papersift, or build the site again with this version"
            }
            Self::UnknownField { field, known } => {
                let mut message = ["cannot filter or sort by \"", field, "\"; the index offers:"].concat();
                known.iter().for_each(|name| message.extend([" \"", name, "\""]));
                message
            }
            Self::Invalid(cause) => cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message())
    }
}

impl std::error::Error for Error {}

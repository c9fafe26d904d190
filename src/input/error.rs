//! Why input was refused.

use super::markup::printable;
use super::table::Place;

/// Input that cannot become a collection. The message names the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A file is missing, malformed, beyond a limit or without papers.
    #[error("{}: {}", printable(.place), printable(.cause))]
    File { place: String, cause: String },
    /// A file is sound, but of another kind, as many in a folder are.
    #[error("{}: {}", printable(.place), printable(.cause))]
    NoList {
        place: String,
        cause: String,
        /// Its columns, if it is a table in which none was taken for titles or abstracts.
        columns: Vec<String>,
    },
    /// Two different papers have one id.
    #[error(
        "two different papers have the id \"{}\": {} and {}. Change one of the ids, or have all ids derived by \
         setting id = \"\" under [input.columns] in papersift.toml",
        printable(.id), printable(.first), printable(.second)
    )]
    SharedId { id: String, first: String, second: String },
    /// Nothing was given, or only folders of other files, which it lists.
    #[error("the input holds no list of papers. {}", printable(.0))]
    NoFiles(String),
}

/// What is wrong inside a file, from code that does not know the file's name.
#[derive(Debug)]
pub struct Fault {
    place: Option<Place>,
    pub cause: String,
    pub is_no_list: bool,
    columns: Vec<String>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), is_no_list: false, columns: Vec::new() }
    }

    pub(super) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub fn no_list(cause: impl Into<String>) -> Self {
        Self { is_no_list: true, ..Self::new(cause) }
    }

    /// The same fault, as one that does not stop the reading of a folder.
    pub(super) fn passable(self) -> Self {
        Self { is_no_list: true, ..self }
    }

    /// The same fault, for a table without titles that might have belonged to another.
    pub(super) fn unjoined(mut self) -> Self {
        let hint = ". To join it to a list of papers, give both a column of one name and the same values, such as \"Paper ID\"";
        self.cause.extend((!self.columns.is_empty()).then_some(hint));
        self
    }

    pub(super) fn with_columns(self, columns: Vec<String>) -> Self {
        Self { columns, ..self }
    }

    pub fn in_file(self, file: &str) -> InputError {
        let place = self.place.map_or_else(|| file.to_owned(), |place| format!("{file}, {place}"));
        let Self { cause, columns, .. } = self;
        if self.is_no_list { InputError::NoList { place, cause, columns } } else { InputError::File { place, cause } }
    }
}

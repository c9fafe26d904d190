//! What the index asks of a language model, besides the papers' vectors.

use crate::error::Error;

/// A word of a language at large.
pub struct GeneralWord {
    pub text: String,
    /// Minus the logarithm of its probability, to base 2.
    pub cost: u8,
}

/// The general word lists for one collection.
#[derive(Default)]
pub struct WordLists {
    /// Those that the list of real words leaves out; none where English is not wanted.
    pub english: Vec<String>,
    pub foreign: Vec<GeneralWord>,
}

/// The numbers of some columns, each with its score.
pub type Nearest = Vec<(u32, f32)>;

pub trait LanguageModel: Sync {
    /// One unit vector for each text, taken as a query.
    fn embed_queries(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Error>;

    /// The words of the collection's language and of those in which it may be asked, as far as the model knows them.
    fn word_lists(&self) -> WordLists;

    /// For each row, the `count` columns whose dot product with it is greatest once their `biases` are added, best first
    /// and with those sums. The model has a matrix kernel for the CPU at hand.
    fn nearest(&self, rows: &[&[f32]], columns: &[&[f32]], biases: &[f32], count: usize) -> Vec<Nearest>;
}

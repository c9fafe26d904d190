//! What is asked of an index.

/// A search. Start from [`Request::new`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    pub query: String,
    pub limit: u32,
    pub offset: u32,
    /// Whether misspelt words are corrected.
    pub correct: bool,
    /// A paper must pass all of them.
    pub filters: Vec<Filter>,
    /// A paper must pass none of them.
    pub exclusions: Vec<Filter>,
    /// The fields whose values are to be counted.
    pub facets: Vec<String>,
    /// In place of relevance.
    pub sort: Option<Sort>,
    /// Only these papers, by their place in the input, which is also their point on the map.
    pub within: Option<Vec<u32>>,
    /// List the numbers of the papers that `total` counts.
    pub points: bool,
    /// Only these papers, by id.
    pub among: Option<Vec<String>>,
    /// For [`Engine::similar_with`](crate::Engine::similar_with): works that the collection need not have, each a title
    /// and on further lines its abstract, if it has one.
    pub texts: Vec<String>,
    /// For the same: the ids of papers to rank away from.
    pub unlike: Vec<String>,
}

impl Request {
    /// The first ten hits by relevance, with corrections.
    pub fn new(query: &str) -> Self {
        let (filters, facets) = (Vec::new(), Vec::new());
        Self {
            query: query.to_string(),
            limit: 10,
            offset: 0,
            correct: true,
            filters,
            exclusions: Vec::new(),
            facets,
            sort: None,
            within: None,
            points: false,
            among: None,
            texts: Vec::new(),
            unlike: Vec::new(),
        }
    }
}

/// Passes the papers whose field has one of `values` or lies between `min` and `max`, both included. With none of
/// these set, it passes all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub field: String,
    /// Numbers are given as text, and so may further ranges be: `2024..2026`.
    pub values: Vec<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Orders hits by a field. Papers without it come last.
#[derive(Clone, Debug)]
pub struct Sort {
    pub by: String,
    pub descending: bool,
}

//! From a request to an answer, over whatever parts the store has.
//!
//! `parse` splits the text into clauses; `word`, `passage` and `plan` resolve them to posting lists; `holders` and
//! `fields` rule papers out; `score` adds up; `rank` orders; `highlight` and `snippet` show.

pub mod answer;
pub mod correct;
pub mod fields;
pub mod highlight;
mod holders;
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page asks for papers and maps as JSON"))]
pub mod json;
pub mod papers;
mod parse;
mod passage;
pub mod plan;
mod rank;
pub mod request;
pub mod score;
pub mod search;
mod sieve;
mod snippet;
mod top;
mod word;

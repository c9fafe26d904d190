//! Compiles a list of paper abstracts into instant, well-ranked search for a static web page.
//!
//! Most people want the `papersift` command. This library is its core: [`build`] makes an [`Index`] of named parts, and
//! an [`Engine`] searches them, natively or as WebAssembly.
//!
//! ```
//! use papersift::{BuildOptions, Collection, Engine, Paper, Request, Step, build};
//!
//! let paper = Paper { id: "1".into(), title: "Folding proteins".into(), ..Paper::default() };
//! let collection = Collection { name: None, papers: vec![paper] };
//! let index = build(&collection, &BuildOptions::default())?;
//! let mut engine = Engine::open(&index.bundle())?;
//! let Step::Done(answer) = engine.search(&Request::new("protien fold"))? else { panic!("all parts are bundled") };
//! assert_eq!(answer.hits[0].paper.id(), "1");
//! # Ok::<(), papersift::Error>(())
//! ```

mod analysis;
mod engine;
mod error;
#[cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports, reason = "the writers stand beside their readers"))]
mod format;
mod query;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod config;
#[cfg(not(target_arch = "wasm32"))]
mod index;
#[cfg(not(target_arch = "wasm32"))]
mod input;
#[cfg(not(target_arch = "wasm32"))]
mod paper;

pub use engine::{Engine, Step};
pub use error::Error;
pub use format::Part;
pub use format::map::{Map, Region};
pub use query::answer::{Answer, Correction, Facet, Hit, Marks, Match, Snippet, StoredPaper};
pub use query::request::{Filter, Request, Sort};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    config::Config,
    index::{BuildOptions, Index, build},
    paper::{Collection, Paper},
};

/// What the benchmarks need besides. It is not part of the API, and may change in any version.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod unstable {
    pub use crate::index::model::{embed, text_of};
    pub use crate::input::{read, readable, sample};
}

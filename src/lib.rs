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

// The engine is compiled for size, apart from its inner loops. scripts/build-engine sets this.
#![cfg_attr(optimize_attribute, feature(optimize_attribute))]

mod analysis;
mod engine;
mod error;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the writers stand beside their readers"))]
mod format;

#[cfg(feature = "build")]
mod config;
#[cfg(feature = "build")]
mod index;
#[cfg(feature = "build")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only the command prints reports"))]
mod input;
#[cfg(feature = "build")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the pipeline writes citations"))]
mod paper;
#[cfg(feature = "build")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only the command writes sites"))]
mod site;

#[cfg(all(feature = "builder", not(feature = "cli")))]
mod builder;
#[cfg(any(feature = "cli", feature = "builder"))]
#[doc(hidden)]
pub mod cli;
#[cfg(any(feature = "cli", feature = "builder"))]
mod disk;
#[cfg(feature = "model")]
mod model;
#[cfg(feature = "net")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only the command downloads"))]
mod net;
#[cfg(any(feature = "cli", feature = "builder"))]
mod pipeline;
#[cfg(any(feature = "cli", feature = "builder"))]
mod system;
#[cfg(feature = "web")]
mod web;

pub use engine::answer::{
    Answer, Binding, BindingKind, Colours, Completion, Correction, Facet, Hit, MarkedPaper, Marks, Match, Near,
    Preview, PreviewHit, Snippet, StoredPaper,
};
pub use engine::request::{Filter, Request, Sort};
pub use engine::{Engine, Ranking, Step};
pub use error::Error;
pub use format::Part;
pub use format::map::{Map, Region};
#[cfg(feature = "build")]
pub use {
    config::{Config, Synonyms},
    index::{BuildOptions, Index, build},
    paper::{Collection, CslItem as Reference, Paper},
};

/// What the tests, benchmarks and fuzzers need besides. It is not part of the API, and may change in any version.
#[cfg(feature = "build")]
#[doc(hidden)]
pub mod unstable;

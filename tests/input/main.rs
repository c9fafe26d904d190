//! Reading paper lists: every format, the guesses, the guards and the OpenReview download.

mod audit;
mod bibliographies;
mod columns;
mod content;
mod decisions;
mod identity;
mod joins;
mod json;
mod limits;
mod lists;
mod openreview;
mod patterns;
mod privacy;
mod properties;
mod real;
mod services;
mod sites;
mod slots;
mod support;
mod tables;
mod tagger;
mod text;

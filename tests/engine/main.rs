//! The builder and the engine together, through the library's API.

mod counts;
mod fields;
mod identifiers;
mod languages;
mod matching;
mod naive;
mod operators;
mod parts;
mod people;
mod pkg;
mod prefetch;
mod prose;
mod ranking;
mod relevance;
mod similar;
mod support;
mod synonyms;
mod syntax;
mod text;
mod typos;

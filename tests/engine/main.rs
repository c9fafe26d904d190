//! The builder and the engine together, through the library's API.

mod fields;
mod naive;
mod parts;
mod pkg;
mod ranking;
mod support;
mod syntax;
mod text;
mod typos;

//! Signs that readers type by their name, and TeX commands that they type for a sign.
//!
//! The TeX of papers has become Unicode before it is indexed. Here a query's `$\ell_1$` gets the words of "ℓ₁".

use super::fold::GREEK_NAMES;
use super::is_listed;

/// The word for a sign.
pub(super) fn name(sign: char, is_english: bool) -> Option<&'static str> {
    match sign {
        '&' if is_english => Some("and"),
        '√' => Some("sqrt"),
        '∞' => Some("infinity"),
        _ => None,
    }
}

/// The word for a TeX command. Most have none: they are styles, or signs that are punctuation.
pub(super) fn command(name: &str) -> Option<&str> {
    match name.strip_prefix("var").unwrap_or(name) {
        "ell" => Some("l"),
        "infty" => Some("infinity"),
        name => (is_listed(GREEK_NAMES, name) || is_listed("sqrt log ln exp min max", name)).then_some(name),
    }
}

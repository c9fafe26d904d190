//! Years in dates.

use regex::Regex;
use std::sync::LazyLock;

/// The year in a date of any layout.
pub fn year_in(text: &str) -> Option<i64> {
    static YEAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|[^0-9])(1[5-9][0-9]{2}|2[01][0-9]{2})(?:[0-9]{4})?(?:[^0-9]|$)").unwrap());
    YEAR.captures(text)?[1].parse().ok()
}

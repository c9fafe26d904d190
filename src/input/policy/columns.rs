//! The ordered table of rules for a column that is no part of the paper itself. The first that fits decides.

use super::concerns::{Concern, is_public, is_public_link};
use super::{Provenance, Rule, concern_of};
use crate::input::column::Column;
use crate::input::schema::{BOOKKEEPING, OF_INTEREST};
use crate::input::table::Table;
use crate::input::values::links::is_link;
use crate::input::words::listed;

/// What any reference may show.
const BIBLIOGRAPHIC: &str = "number series edition chapter month isbn issn eprint editors school institution \
    organization journal booktitle award";

/// What the rules know of a column.
pub struct Case<'a> {
    pub column: &'a Column<'a>,
    pub table: &'a Table,
    pub from: &'a Provenance,
    /// It is the area, decision, venue, year, DOI or PDF.
    pub is_plain: bool,
    /// Another column, or a setting, has its role or its name.
    pub is_replaced: bool,
}

const RULES: [fn(&Case) -> Option<Rule>; 7] = [
    |case| concern_of(case.column).filter(|&it| it != Concern::Scores || !case.from.is_public).map(Rule::Private),
    |case| case.is_replaced.then_some(Rule::Replaced),
    |case| case.column.name.trim().is_empty().then_some(Rule::Unnamed),
    |case| case.is_plain.then_some(Rule::Known),
    |case| is_bookkeeping(case).then_some(Rule::Bookkeeping),
    |case| is_known(case).then_some(Rule::Known),
    |case| case.from.confidential.is_some().then_some(Rule::NotPublic),
];

/// The rule that decides, unless the settings ask for the column.
pub fn judge(case: &Case) -> Rule {
    RULES.iter().find_map(|rule| rule(case)).unwrap_or(Rule::Unknown)
}

fn is_bookkeeping(Case { column: Column { key, .. }, table, from, .. }: &Case) -> bool {
    listed(BOOKKEEPING, key) || listed(table.bookkeeping, key) || from.is_export && !listed(OF_INTEREST, key)
}

fn is_known(Case { column, from, .. }: &Case) -> bool {
    let is_bibliographic = listed(BIBLIOGRAPHIC, &column.key) || from.is_export && listed(OF_INTEREST, &column.key);
    is_public(column.name)
        || is_public_link(column.name) && column.share(is_link) > 0.5
        || from.confidential.is_none() && is_bibliographic
}

//! One field of every paper, for filters, facet counts and sorting.
//!
//! `values, numbers (f64le)`, and then for each paper its values' ordinals as `(ordinal + 1) << 1 | more follow`, or a zero.
//! A first ordinal beyond the values is no value. It only sorts, as a paper's date does within its year.

use super::bytes::{Reader, Write};

#[derive(Debug, Default, PartialEq)]
pub struct Column {
    /// The distinct values in sorting order. A column that only sorts, as the title's does, leaves them out.
    pub values: Vec<String>,
    /// The same values as numbers, in a field of numbers.
    pub numbers: Vec<f64>,
    /// Where each paper's values start in `ordinals`, and at last where they all end.
    starts: Vec<u32>,
    ordinals: Vec<u32>,
}

pub fn write(values: &[&str], numbers: &[f64], papers: &[Vec<u32>]) -> Vec<Vec<u8>> {
    let (mut labels, mut ordinals) = (Vec::new(), Vec::new());
    labels.texts(values);
    labels.count(numbers.len());
    labels.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    for paper in papers {
        if paper.is_empty() {
            ordinals.push(0);
        }
        for (at, ordinal) in paper.iter().enumerate() {
            ordinals.number((ordinal + 1) << 1 | u32::from(at + 1 < paper.len()));
        }
    }
    vec![labels, ordinals]
}

impl Column {
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut reader = Reader(body);
        let values = reader.texts()?;
        let numbers = reader.list(|reader| reader.array().map(f64::from_le_bytes))?;
        let (mut starts, mut ordinals) = (vec![0], Vec::new());
        while !reader.0.is_empty() {
            let code = reader.number()?;
            if let Some(ordinal) = (code >> 1).checked_sub(1) {
                ordinals.push(ordinal);
            }
            if code & 1 == 0 {
                starts.push(ordinals.len() as u32);
            }
        }
        Some(Self { values, numbers, starts, ordinals })
    }

    /// The ordinals in `values` of one paper's values.
    #[inline]
    pub fn of(&self, doc: usize) -> &[u32] {
        match self.starts.get(doc..doc + 2) {
            Some(&[start, end]) => self.ordinals.get(start as usize..end as usize).unwrap_or_default(),
            _ => &[],
        }
    }
}

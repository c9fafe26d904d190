//! The map of the collection: a point for each paper, and labels for its regions.

use super::bytes::{Reader, Write};

/// Coordinates run from 0 to 4095.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// For each paper, in the order of the input.
    pub x: Vec<u32>,
    pub y: Vec<u32>,
    pub labels: Vec<Region>,
}

/// A label on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    pub text: String,
    pub x: u32,
    pub y: u32,
    /// 0 for the coarsest regions, more for those within them.
    pub level: u32,
    /// The number of papers.
    pub size: u32,
}

impl Map {
    pub(crate) fn write(&self) -> Vec<Vec<u8>> {
        let (mut points, mut labels) = (Vec::new(), Vec::new());
        points.numbers(&self.x);
        points.numbers(&self.y);
        labels.count(self.labels.len());
        for label in &self.labels {
            labels.text(&label.text);
            [label.x, label.y, label.level, label.size].into_iter().for_each(|number| labels.number(number));
        }
        vec![points, labels]
    }

    pub(crate) fn read(body: &[u8]) -> Option<Self> {
        let mut reader = Reader(body);
        let label = |reader: &mut Reader| {
            let text = reader.string()?;
            Some(Region {
                text,
                x: reader.number()?,
                y: reader.number()?,
                level: reader.number()?,
                size: reader.number()?,
            })
        };
        Some(Self { x: reader.numbers()?, y: reader.numbers()?, labels: reader.list(label)? })
    }
}

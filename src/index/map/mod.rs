//! The map of a collection: each paper a point near its neighbours, and names for the regions that they form.

mod filler;
mod labels;
mod phrases;
mod regions;
mod spacing;
#[cfg(test)]
mod tests;
mod tsne;

use super::ranking::neighbours::{Neighbours, Vector};
use crate::format::map::Map;
use crate::paper::Paper;
use phrases::Phrases;

/// The highest coordinate.
const EDGE: f32 = 4095.0;

type Point = [f32; 2];

/// Each slice has one entry per paper. Labels come by level, and the largest region first.
pub fn lay_out(papers: &[Paper], vectors: &[Vector], neighbours: &[Neighbours]) -> Map {
    let (mut points, phrases) = rayon::join(|| tsne::positions(vectors, neighbours), || Phrases::collect(papers));
    fit_to_square(&mut points);
    spacing::push_apart(&mut points);
    fit_to_square(&mut points);
    let (x, y) = points.iter().copied().map(on_grid).unzip();
    Map { x, y, labels: labels::name_regions(&points, &phrases) }
}

/// Centres the points and scales both axes alike, leaving a margin so that none is cut in half.
fn fit_to_square(points: &mut [Point]) {
    let ranges = [0, 1].map(|axis| {
        points.iter().fold((f32::MAX, f32::MIN), |(low, high), point| (low.min(point[axis]), high.max(point[axis])))
    });
    let extent = ranges.iter().map(|(low, high)| high - low).fold(f32::EPSILON, f32::max);
    for point in points {
        for (coordinate, (low, high)) in point.iter_mut().zip(ranges) {
            *coordinate = EDGE * (0.5 + 0.96 * (*coordinate - low.midpoint(high)) / extent);
        }
    }
}

fn on_grid([x, y]: Point) -> (u32, u32) {
    (x.round() as u32, y.round() as u32)
}

fn squared_distance(from: Point, to: Point) -> f32 {
    (from[0] - to[0]).powi(2) + (from[1] - to[1]).powi(2)
}

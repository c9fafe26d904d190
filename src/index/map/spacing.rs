//! Parts points that lie on top of each other, so that each can be seen and picked, and a topic's area shows its size.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{EDGE, Point, squared_distance};

const ROUNDS: usize = 40;
/// The distance aimed at, as a share of that between points spread evenly over the whole square.
const SHARE: f32 = 0.4;

pub(super) fn push_apart(points: &mut Vec<Point>) {
    let gap = SHARE * EDGE / (points.len() as f32).sqrt();
    let cell_of = |point: Point| point.map(|coordinate| (coordinate / gap).floor() as i32);
    for _ in 0..ROUNDS {
        let mut cells: FxHashMap<[i32; 2], Vec<usize>> = FxHashMap::default();
        for (paper, &point) in points.iter().enumerate() {
            cells.entry(cell_of(point)).or_default().push(paper);
        }
        let moved = |(paper, &point): (usize, &Point)| {
            let [column, row] = cell_of(point);
            let around = (0..9).filter_map(|cell| cells.get(&[column + cell % 3 - 1, row + cell / 3 - 1])).flatten();
            let mut push = [0.0; 2];
            for &other in around.filter(|&&other| other != paper) {
                let distance = squared_distance(point, points[other]).sqrt();
                let away = if distance > 0.0 {
                    [0, 1].map(|axis| (point[axis] - points[other][axis]) / distance)
                } else {
                    (paper as f32).sin_cos().into()
                };
                push = [0, 1].map(|axis| push[axis] + away[axis] * (gap - distance).max(0.0) / 3.0);
            }
            // In a crowd the pushes add up, and would throw a point past its neighbours.
            let brake = (0.5 * gap / push[0].hypot(push[1])).min(1.0);
            [0, 1].map(|axis| point[axis] + brake * push[axis])
        };
        *points = points.par_iter().enumerate().map(moved).collect();
    }
}

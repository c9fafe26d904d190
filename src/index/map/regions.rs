//! Cuts the map into compact regions, by k-means on the points.

use super::{Point, squared_distance};

const ROUNDS: usize = 25;

/// The papers of each of at most `count` regions, largest region first.
pub(super) fn partition(points: &[Point], count: usize) -> Vec<Vec<usize>> {
    let mut centres = far_apart(points, count);
    let mut regions = Vec::new();
    for _ in 0..ROUNDS {
        regions = vec![Vec::new(); centres.len()];
        for (paper, &point) in points.iter().enumerate() {
            if let Some(region) = nearest(centres.iter().copied(), point) {
                regions[region].push(paper);
            }
        }
        regions.retain(|region| !region.is_empty());
        centres = regions.iter().map(|region| centre(region.iter().map(|&paper| points[paper]))).collect();
    }
    regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
    regions
}

/// Each next centre is the point farthest from those so far: every island gets one, and no chance is involved.
fn far_apart(points: &[Point], count: usize) -> Vec<Point> {
    let mut gaps = vec![f32::MAX; points.len()];
    let mut centres = Vec::new();
    while centres.len() < count
        && let Some(paper) = (0..points.len()).max_by(|&left, &right| gaps[left].total_cmp(&gaps[right]))
    {
        centres.push(points[paper]);
        gaps.iter_mut().zip(points).for_each(|(gap, &point)| *gap = gap.min(squared_distance(point, points[paper])));
    }
    centres
}

fn nearest(candidates: impl Iterator<Item = Point>, target: Point) -> Option<usize> {
    let distances = candidates.map(|point| squared_distance(point, target)).enumerate();
    distances.min_by(|left, right| left.1.total_cmp(&right.1)).map(|(index, _)| index)
}

fn centre(points: impl ExactSizeIterator<Item = Point>) -> Point {
    let count = points.len() as f32;
    points.fold([0.0; 2], |sum, point| [sum[0] + point[0], sum[1] + point[1]]).map(|sum| sum / count)
}

/// Where most of `points` are: their centre, after twice dropping the farthest third.
pub(super) fn heart(mut points: Vec<Point>) -> Point {
    for _ in 0..2 {
        let middle = centre(points.iter().copied());
        points.sort_by(|&left, &right| squared_distance(left, middle).total_cmp(&squared_distance(right, middle)));
        points.truncate(points.len() - points.len() / 3);
    }
    centre(points.into_iter())
}

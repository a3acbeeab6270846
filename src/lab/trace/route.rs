//! Finds an arrow's way past the circles of other steps.

use crate::canvas::{Point, RADIUS};

/// How near to a circle's centre an arrow may pass.
const CLEARANCE: f32 = RADIUS + 3.0;
/// How far a control point may lie to one side of the straight line.
const SWERVES: [f32; 9] =
    [0.0, 12.0, -12.0, 24.0, -24.0, 40.0, -40.0, 60.0, -60.0];
/// A longer arrow stays straight, which bounds the search.
const LONGEST: f32 = 1000.0;

/// The two control points of the gentlest Bézier curve that misses `circles`.
/// `None` if the straight line misses them, or if no curve does.
pub fn bend(from: Point, to: Point, circles: &[Point]) -> Option<[Point; 2]> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let beside = |part: f32, swerve: f32| {
        let side = swerve / length;
        let x = from.0 + part * dx - side * dy;
        let y = from.1 + part * dy + side * dx;
        // Beyond its two columns, the curve could meet the labels.
        (x.clamp(from.0.min(to.0), from.0.max(to.0)), y)
    };
    let controls = |(a, b)| [beside(1.0 / 3.0, a), beside(2.0 / 3.0, b)];
    let is_clear = |&[a, b]: &[Point; 2]| {
        let points = (length / 4.0) as usize;
        (0..points).all(|n| {
            let (x, y) = along([from, a, b, to], n as f32 / points as f32);
            circles.iter().all(|(cx, cy)| (cx - x).hypot(cy - y) >= CLEARANCE)
        })
    };
    if length > LONGEST || is_clear(&controls((0.0, 0.0))) {
        return None;
    }
    let mut swerves = SWERVES.map(|a| SWERVES.map(|b| (a, b))).concat();
    swerves.sort_by_key(|&(a, b)| (a * a + b * b) as u32);
    swerves.into_iter().map(controls).find(is_clear)
}

/// The point of a cubic Bézier curve at `t`, which goes from 0 to 1.
fn along([a, b, c, d]: [Point; 4], t: f32) -> Point {
    let between =
        |p: Point, q: Point| (p.0 + t * (q.0 - p.0), p.1 + t * (q.1 - p.1));
    let (ab, bc, cd) = (between(a, b), between(b, c), between(c, d));
    between(between(ab, bc), between(bc, cd))
}

#[test]
fn an_arrow_bends_only_round_a_circle_in_its_way() {
    let (from, to) = ((0.0, 0.0), (140.0, 120.0));
    assert_eq!(bend(from, to, &[(70.0, 90.0)]), None);
    let [a, b] = bend(from, to, &[(70.0, 60.0)]).unwrap();
    for n in 0..=1000 {
        let (x, y) = along([from, a, b, to], n as f32 / 1000.0);
        assert!((x - 70.0).hypot(y - 60.0) > RADIUS + 2.0);
    }
}

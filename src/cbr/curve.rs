//! Measures that go by how far apart two numbers are.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::measure::check_similarity;

/// Lets 0.3 - 0.1 be within a step of 0.2.
const SLACK: f64 = 1.0 + 1e-12;

/// How similarity falls on one side of the query. It never rises with the gap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Constant(f64),
    /// `(1 - gap / range)` to this power.
    Polynomial(f64),
    /// 1 up to this gap, and 0 beyond.
    Step(f64),
    /// A logistic step, which is a half at this gap.
    SmoothStep(f64),
}

impl Shape {
    pub(super) fn at(self, gap: f64, range: f64) -> f64 {
        let similarity = match self {
            Shape::Constant(similarity) => similarity,
            Shape::Polynomial(1.0) => 1.0 - gap / range,
            Shape::Polynomial(power) => libm::pow((1.0 - gap / range).max(0.0), power),
            Shape::Step(most) => f64::from(gap <= most * SLACK),
            Shape::SmoothStep(half) => 1.0 / (1.0 + libm::exp((gap - half) * 100.0 / range)),
        };
        // Unlike a clamp, this also takes the NaN of an empty range to 0.
        if similarity > 0.0 { similarity.min(1.0) } else { 0.0 }
    }

    /// Steps count the gap from a ratio of 1.
    pub(super) fn at_ratio(self, ratio: f64, range: f64) -> f64 {
        match self {
            Shape::Polynomial(_) if ratio < 1.0 => self.at(1.0 - ratio, 1.0),
            Shape::Polynomial(_) => self.at(ratio, range),
            _ => self.at((ratio - 1.0).abs(), range),
        }
    }

    pub(super) fn check(self) -> Result<(), String> {
        match self {
            Shape::Constant(similarity) => check_similarity(similarity),
            Shape::Polynomial(size) | Shape::Step(size) | Shape::SmoothStep(size)
                if (0.0..f64::MAX).contains(&size) =>
            {
                Ok(())
            }
            _ => Err("a power or a step is a number from 0 upward, on either side".into()),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shape::Constant(similarity) => write!(f, "always {similarity}"),
            Shape::Polynomial(power) => write!(f, "polynomial of power {power}"),
            Shape::Step(gap) => write!(f, "step at {gap}"),
            Shape::SmoothStep(gap) => write!(f, "smooth step at {gap}"),
        }
    }
}

/// The line through the points, which is level beyond its ends.
pub(super) fn between(points: &[(f64, f64)], x: f64) -> f64 {
    let next = points.partition_point(|point| point.0 <= x);
    let [(x0, y0), (x1, y1)] = [points[next.saturating_sub(1)], points[next.min(points.len() - 1)]];
    if x0 < x1 { (y0 + (y1 - y0) * ((x - x0) / (x1 - x0))).clamp(0.0, 1.0) } else { y0 }
}

pub(super) fn check_points(points: &[(f64, f64)]) -> Result<(), String> {
    let span = points.first().zip(points.last()).map(|(first, last)| last.0 - first.0);
    if !(span.is_some_and(f64::is_finite) && points.is_sorted_by(|a, b| a.0 < b.0)) {
        return Err("the points are pairs of a difference and a similarity, from the lowest difference upward".into());
    }
    points.iter().try_for_each(|point| check_similarity(point.1))
}

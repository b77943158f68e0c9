use std::fmt;

use serde::{Deserialize, Serialize};

/// How the local similarities make one. Each attribute gives a term, the terms are pooled, and the pool is scaled by
/// the sum of the weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Total {
    #[default]
    WeightedSum,
    Euclidean,
    Minimum,
    Maximum,
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Total {
    pub const ALL: [Total; 4] = [Total::WeightedSum, Total::Euclidean, Total::Minimum, Total::Maximum];

    pub fn formula(self) -> &'static str {
        match self {
            Total::WeightedSum => "sum(weight * sim) / sum(weight)",
            Total::Euclidean => "sqrt(sum(weight * sim^2) / sum(weight))",
            Total::Minimum => "min(1, min(weight * sim)) / sum(weight)",
            Total::Maximum => "max(weight * sim) / sum(weight)",
        }
    }

    /// Whether the terms are losses that add up, so that some of them bound the whole.
    pub(super) fn adds_losses(self) -> bool {
        matches!(self, Total::WeightedSum | Total::Euclidean)
    }

    #[inline]
    pub(super) fn term(self, weight: f64, similarity: f64) -> f64 {
        match self {
            Total::WeightedSum => weight * (1.0 - similarity),
            Total::Euclidean => weight * (1.0 - similarity * similarity),
            Total::Minimum | Total::Maximum => weight * similarity,
        }
    }

    #[inline]
    pub(super) fn pool(self, terms: impl Iterator<Item = f64>) -> f64 {
        match self {
            Total::WeightedSum | Total::Euclidean => terms.sum(),
            Total::Minimum => terms.fold(1.0, f64::min),
            Total::Maximum => terms.fold(0.0, f64::max),
        }
    }

    #[inline]
    pub(super) fn finish(self, pool: f64, weight: f64) -> f64 {
        match self {
            _ if weight <= 0.0 => 1.0,
            Total::WeightedSum => (1.0 - pool / weight).max(0.0),
            Total::Euclidean => (1.0 - pool / weight).max(0.0).sqrt(),
            Total::Minimum | Total::Maximum => pool / weight,
        }
    }

    /// The part of the weight that is lost at this total, where losses add up.
    #[inline]
    pub(super) fn lost_at(self, similarity: f64) -> f64 {
        // Near 0 a square would drown in the rounding of the losses.
        if self == Total::Euclidean { 1.0 - similarity.max(0.0).powi(2) + 1e-12 } else { 1.0 - similarity }
    }

    /// For each pair of a weight and a local similarity, its share of the total and what it takes from a perfect match.
    pub(super) fn apportion(self, locals: &[(f64, f64)], total: f64) -> Vec<(f64, f64)> {
        let weight: f64 = locals.iter().map(|local| local.0).sum();
        let terms = || locals.iter().map(|&(weight, similarity)| self.term(weight, similarity));
        let lowest = terms().fold(f64::MAX, f64::min);
        let extreme = if self == Total::Minimum { lowest } else { self.pool(terms()) };
        let decider = terms().position(|term| term == extreme);
        let part = |(place, &(own, similarity)): (usize, &(f64, f64))| {
            let portion = if weight > 0.0 { own / weight } else { 0.0 };
            match self {
                Total::WeightedSum => (portion * similarity, portion - portion * similarity),
                Total::Euclidean => {
                    let kept = portion * similarity * similarity;
                    (if total > 0.0 { kept / total } else { 0.0 }, (portion - kept) / (1.0 + total))
                }
                _ if decider == Some(place) => (total, 1.0 - total),
                _ => (0.0, 0.0),
            }
        };
        locals.iter().enumerate().map(part).collect()
    }
}

//! Leave-one-out: how often the other cases give a case its own solution.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::measure::short;
use super::{Hit, Retriever, Situation, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub row: usize,
    /// The nearest of the cases that gave the wrong answer.
    pub by: Hit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Accuracy {
    pub solution: usize,
    /// The cases that are switched on and whose solution is known.
    pub eligible: usize,
    pub tested: usize,
    pub misses: Vec<Miss>,
    /// The share of the eligible cases that have the commonest solution.
    pub baseline: f64,
    /// For a solution that is a number.
    pub mean_error: Option<f64>,
}

impl Accuracy {
    /// How many cases are tested unless all are asked for.
    pub const SAMPLE: usize = 10_000;

    pub fn right(&self) -> usize {
        self.tested - self.misses.len()
    }

    pub fn share(&self) -> Option<f64> {
        (self.tested > 0).then(|| self.right() as f64 / self.tested as f64)
    }

    pub fn describe(&self, situation: &Situation, Miss { row, by }: &Miss) -> String {
        let [own, given] =
            [*row, by.row].map(|row| situation.value(row, self.solution).map(Value::key).unwrap_or_default());
        format!("is {own}, but {} at {:.3} says {given}", situation.id(by.row), by.similarity)
    }

    /// Asks for each case, or for `most` spread evenly, with its other values. The nearest `k` others vote on the
    /// solution by their say, and a tie goes to the nearer. It gives nothing once `stop` says so.
    pub fn of(
        situation: &Arc<Situation>,
        solution: usize,
        most: usize,
        stop: impl Fn() -> bool + Sync,
    ) -> Option<Accuracy> {
        let (kind, voting) = (&situation.attributes()[solution].kind, situation.model().vote);
        let answer = |row| situation.value(row, solution).filter(|value| kind.special(value).is_none());
        let retriever =
            Retriever::without(situation.clone(), None, (0..situation.len()).filter(|&row| answer(row).is_none()));
        let rows: Vec<usize> = (0..situation.len()).filter(|&row| retriever.is_open(row)).collect();
        let tested = if rows.len() > 1 { rows.len().min(most) } else { 0 };
        let predict = |nth: usize| {
            let row = rows[nth * rows.len() / tested];
            let mut query = situation.values(row);
            query[solution] = None;
            let near = retriever.nearest(&query, voting.k + 1);
            let mut votes: Vec<(Hit, f64)> = Vec::new();
            for hit in near.into_iter().filter(|hit| hit.row != row).take(voting.k) {
                let say = voting.say(votes.first().map_or(0.0, |(nearest, _)| nearest.similarity - hit.similarity));
                match votes.iter_mut().find(|(first, _)| answer(first.row) == answer(hit.row)) {
                    Some((_, sum)) => *sum += say,
                    None => votes.push((hit, say)),
                }
            }
            let (by, _) = votes.into_iter().reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best })?;
            (!stop()).then_some(Miss { row, by })
        };
        let mut misses = (0..tested).into_par_iter().map(predict).collect::<Option<Vec<Miss>>>()?;
        let number = |row| answer(row).and_then(Value::number);
        let errors = misses.iter().map(|miss| Some((number(miss.row)? - number(miss.by.row)?).abs()));
        let mean_error = errors.sum::<Option<f64>>().filter(|_| tested > 0).map(|sum| sum / tested as f64);
        misses.retain(|miss| answer(miss.row) != answer(miss.by.row));
        let column = &situation.columns[solution];
        let mut counts = vec![0usize; column.levels.len()];
        rows.iter().for_each(|&row| counts[column.code(row)] += 1);
        let baseline = counts.into_iter().max().unwrap_or(0) as f64 / rows.len().max(1) as f64;
        Some(Accuracy { solution, eligible: rows.len(), tested, misses, baseline, mean_error })
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(share) = self.share() else { return f.write_str("fewer than two cases have a solution") };
        let sampled = if self.tested < self.eligible { " sampled" } else { "" };
        write!(f, "{:.1}% ({} of {}{sampled})", 100.0 * share, self.right(), self.tested)?;
        self.mean_error.map_or(Ok(()), |error| write!(f, ", mean error {}", short(error)))
    }
}

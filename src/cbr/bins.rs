//! A byte for each value of a column that has too many to give each its own.

use super::column::Column;
use super::{Measure, Situation, Type, UNDEFINED, UNKNOWN, Value};

/// Each of these has a bin to itself, before the others.
const APART: [Option<&str>; 3] = [None, Some(UNKNOWN), Some(UNDEFINED)];

#[derive(Debug)]
pub(super) struct Bins {
    /// By the value's code.
    pub of: Vec<u8>,
    /// The codes of each ordinary bin's first and last value. Numbers fall into bins by size.
    ends: Vec<[usize; 2]>,
}

impl Bins {
    pub fn new(column: &Column, kind: &Type, cases: usize) -> Bins {
        // A query has to bound each bin, which pays only where there are many cases to rule out.
        let count = if cases < 8192 { 16 } else { 64 } - APART.len();
        let (mut of, mut ordinary) = (vec![0; column.levels.len()], Vec::new());
        for (code, level) in column.levels.iter().enumerate() {
            match level.as_ref().map(|value| (kind.special(value), value.number())) {
                None => {}
                Some((Some(special), _)) => of[code] = 1 + u8::from(special == UNDEFINED),
                Some((None, number)) => ordinary.push((number.unwrap_or(0.0), code)),
            }
        }
        ordinary.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bins = ordinary.chunks(ordinary.len().div_ceil(count)).zip(APART.len() as u8..).map(|(members, bin)| {
            members.iter().for_each(|&(_, code)| of[code] = bin);
            [members[0].1, members[members.len() - 1].1]
        });
        Bins { ends: bins.collect(), of }
    }

    pub fn len(&self) -> usize {
        APART.len() + self.ends.len()
    }

    /// For each bin, a similarity to the query that none of its values exceeds.
    pub fn best(&self, situation: &Situation, index: usize, query: &Value) -> Vec<f64> {
        let (attribute, column) = (&situation.attributes()[index], &situation.columns[index]);
        let similarity = |code: usize| attribute.against(query, column.levels[code].as_ref());
        let number = |code: usize| column.levels[code].as_ref().and_then(Value::number).unwrap_or(0.0);
        let mut best = Vec::with_capacity(self.len());
        best.extend(APART.map(|apart| attribute.against(query, apart.map(Value::from).as_ref())));
        match (&attribute.measure, query.number()) {
            _ if attribute.kind.special(query).is_some() => best.resize(self.len(), similarity(self.ends[0][0])),
            (Measure::Points(points), Some(asked)) => best.extend(self.ends.iter().map(|&[low, high]| {
                let within =
                    points.iter().filter(|point| (number(low) - asked..=number(high) - asked).contains(&point.0));
                within.map(|point| point.1).fold(similarity(low).max(similarity(high)), f64::max)
            })),
            // These never rise with the gap.
            (Measure::Equal | Measure::Linear | Measure::Curve { .. } | Measure::Ratio { .. }, Some(asked)) => best
                .extend(self.ends.iter().map(|&[low, high]| match () {
                    () if asked < number(low) => similarity(low),
                    () if asked > number(high) => similarity(high),
                    () => 1.0,
                })),
            (Measure::Equal, None) => {
                best.resize(self.len(), 0.0);
                let own = column.find(&Some(query.clone())).and_then(|code| self.of.get(code));
                own.into_iter().for_each(|&bin| best[usize::from(bin)] = 1.0);
            }
            _ if 4 * self.of.len() <= situation.len() => {
                best.resize(self.len(), 0.0);
                for (code, &bin) in self.of.iter().enumerate() {
                    best[usize::from(bin)] = best[usize::from(bin)].max(similarity(code));
                }
            }
            _ => best.resize(self.len(), 1.0),
        }
        best
    }
}

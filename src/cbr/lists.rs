//! Measures between lists, by way of their items.

use serde::{Deserialize, Serialize};

use super::measure::Gauge;
use super::{Measure, Value};

/// Whose items choose partners. A leading item is measured as if it were the query's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lead {
    #[default]
    Query,
    Case,
    /// The query, if they are as long.
    Longer,
}

/// What becomes of leading items beyond the number of partners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spare {
    /// There are none, since a partner can be taken again.
    #[default]
    Reuse,
    Zero,
    Ignore,
}

/// How the pairs' similarities make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pool {
    #[default]
    Mean,
    Max,
    Min,
}

/// An item, its partner if it found one, and their similarity.
type Pair<'v> = (&'v Value, Option<&'v Value>, f64);

/// The first of the most similar.
fn best<T>(scored: impl Iterator<Item = (T, f64)>) -> Option<(T, f64)> {
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

impl Gauge<'_> {
    /// The similarity of two lists, and the pairs that it rests on.
    pub(super) fn pair<'v>(self, query: &'v [Value], case: &'v [Value]) -> (f64, Vec<Pair<'v>>) {
        if query.is_empty() || case.is_empty() {
            return (f64::from(query.len() == case.len()), Vec::new());
        }
        let similarity = |a, b| self.item().similarity(a, Some(b));
        let &Measure::Partners { lead, spare, pool, .. } = self.measure else {
            let sign = if matches!(self.measure, Measure::WorstPair(_)) { -1.0 } else { 1.0 };
            let all = query.iter().flat_map(|a| case.iter().map(move |b| (a, Some(b), similarity(a, b))));
            let found = best(all.map(|pair| (pair, sign * pair.2))).map(|(pair, _)| pair);
            return (found.map_or(0.0, |pair| pair.2), found.into_iter().collect());
        };
        let case_leads = lead == Lead::Case || lead == Lead::Longer && case.len() > query.len();
        let (leading, others) = if case_leads { (case, query) } else { (query, case) };
        let mut free: Vec<&Value> = others.iter().collect();
        let choose = |item: &'v Value| match best(free.iter().map(|other| similarity(item, other)).enumerate()) {
            Some((place, score)) if spare == Spare::Reuse => Some((item, Some(free[place]), score)),
            Some((place, score)) => Some((item, Some(free.remove(place)), score)),
            None => (spare == Spare::Zero).then_some((item, None, 0.0)),
        };
        let pairs: Vec<Pair> = leading.iter().filter_map(choose).collect();
        let scores = pairs.iter().map(|pair| pair.2);
        let pooled = match pool {
            Pool::Mean => scores.sum::<f64>() / pairs.len() as f64,
            Pool::Max => scores.fold(0.0, f64::max),
            Pool::Min => scores.fold(1.0, f64::min),
        };
        (pooled, pairs)
    }

    pub(super) fn explain_pairs(self, query: &[Value], case: &[Value]) -> String {
        let how = match self.measure {
            Measure::Partners { pool, .. } => format!("{pool:?} of").to_lowercase(),
            Measure::WorstPair(_) => "worst pair".into(),
            _ => "best pair".into(),
        };
        let show = |(item, partner, score): &Pair| match partner {
            Some(partner) => format!("{item} ~ {partner} {score:.2}"),
            None => format!("{item} alone 0"),
        };
        match &self.pair(query, case).1[..] {
            [] => "an empty list".into(),
            [(item, Some(partner), _)] if matches!(self.measure.item(), Measure::Nested { .. }) => {
                format!("{how}, {}", self.item().explain(item, Some(partner)))
            }
            pairs => format!("{how} {}", pairs.iter().map(show).collect::<Vec<_>>().join(", ")),
        }
    }
}

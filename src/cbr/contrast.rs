//! What it would take for a query to be answered otherwise.

use super::{Hit, Query, Retriever, Vote};

/// The most cases whose removal is considered, and the most sets of them that are tried in search of fewer.
const MOST_REMOVED: usize = 200;
const MOST_SETS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reweighting {
    pub attribute: usize,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    pub rows: Vec<usize>,
    /// Every smaller set was tried.
    pub proven_fewest: bool,
}

impl Retriever {
    /// A case's place among all that can be retrieved, counted from 1.
    pub fn rank_of(&self, query: &Query, row: usize) -> usize {
        let rank = |row| Hit { row, similarity: self.situation().similarity(query, row) }.rank();
        let own = rank(row);
        1 + (0..self.situation().len()).filter(|&other| self.is_open(other) && rank(other) < own).count()
    }

    /// The smallest change of one weight after which the vote is `wanted`. It tries steps of a hundredth near the
    /// present weight and ever wider ones further out, up to fifty times the mean weight.
    pub fn reweighting(&self, query: &Query, wanted: impl Fn(&Vote) -> bool) -> Option<Reweighting> {
        let situation = self.situation();
        let (asked, total) = (situation.asked(query).collect::<Vec<_>>(), situation.model().total);
        let weights: f64 = asked.iter().map(|(_, attribute, _)| attribute.weight).sum();
        let open: Vec<usize> = (0..situation.len()).filter(|&row| self.is_open(row)).collect();
        let terms: Vec<_> = asked.iter().map(|&(index, _, value)| (index, situation.terms(index, value))).collect();
        let (rulings, k) = (self.rulings(query), situation.model().vote.k);
        let mut best: Option<(i64, Reweighting)> = None;
        let mut reach = (50.0 * weights / asked.len().max(1) as f64 * 100.0) as i64;
        for &(index, attribute, value) in &asked {
            let split = |&row: &usize| {
                let others = terms.iter().filter(|(other, _)| *other != index);
                let rest = others.map(|(other, terms)| terms[situation.columns[*other].code(row)]);
                (row, total.pool(rest), attribute.against(value, situation.value(row, index)))
            };
            let cases: Vec<(usize, f64, f64)> = open.iter().map(split).collect();
            let weight = |hundredths: i64| (((attribute.weight * 100.0).round() + hundredths as f64) / 100.0).max(0.0);
            let works = |hundredths: i64| {
                let weight = weight(hundredths);
                let hit = |&(row, rest, own): &(usize, f64, f64)| {
                    let pooled = total.pool([rest, total.term(weight, own)].into_iter());
                    Hit { row, similarity: total.finish(pooled, weights - attribute.weight + weight) }
                };
                wanted(&Vote::count(situation, Hit::best(cases.iter().map(hit).collect(), k), &rulings))
            };
            for (sign, room) in [(-1, (attribute.weight * 100.0).ceil() as i64), (1, i64::MAX)] {
                let limit = reach.min(room);
                let steps =
                    std::iter::successors(Some(1), |&step| (step < limit).then(|| (step + 1 + step / 10).min(limit)));
                let mut fails = 0;
                let Some(mut holds) = steps.filter(|&step| step <= limit).find(|&step| {
                    works(sign * step) || {
                        fails = step;
                        false
                    }
                }) else {
                    continue;
                };
                while holds - fails > 1 {
                    let middle = fails.midpoint(holds);
                    if works(sign * middle) { holds = middle } else { fails = middle }
                }
                if best.is_none_or(|(size, _)| holds < size) {
                    (best, reach) =
                        (Some((holds, Reweighting { attribute: index, weight: weight(sign * holds) })), holds);
                }
            }
        }
        best.map(|(_, change)| change)
    }

    /// The fewest cases without which the vote is `wanted`. `lead` tells how far a vote is from that, to guide the search.
    pub fn removal(
        &self,
        query: &Query,
        wanted: impl Fn(&Vote) -> bool,
        lead: impl Fn(&Vote) -> f64,
    ) -> Option<Removal> {
        let (situation, rulings) = (self.situation(), self.rulings(query));
        let k = situation.model().vote.k;
        let near = self.nearest(query, k + MOST_REMOVED);
        let without = |rows: &[usize]| {
            let left = |hits: &[Hit], most| {
                hits.iter().copied().filter(|hit| !rows.contains(&hit.row)).take(most).collect::<Vec<_>>()
            };
            Vote::count(situation, left(&near, k), &left(&rulings, usize::MAX))
        };
        let pool =
            |size: usize| rulings.iter().chain(near.iter().take(k + size - 1)).map(|hit| hit.row).collect::<Vec<_>>();

        let mut greedy: Vec<usize> = Vec::new();
        while !wanted(&without(&greedy)) && greedy.len() < MOST_REMOVED {
            let tried = pool(greedy.len() + 1).into_iter().filter(|row| !greedy.contains(row));
            let gap = |row: usize| lead(&without(&[&greedy[..], &[row]].concat()));
            let Some((_, row)) = tried.map(|row| (gap(row), row)).min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            greedy.push(row);
        }
        let found = wanted(&without(&greedy));
        let mut budget = MOST_SETS;
        for size in 1..if found { greedy.len() } else { 4 } {
            let mut chosen = Vec::new();
            if search(&pool(size), size, &mut chosen, &mut budget, &|rows| wanted(&without(rows))) {
                return Some(Removal { rows: chosen, proven_fewest: true });
            }
        }
        found.then_some(Removal { rows: greedy, proven_fewest: budget > 0 })
    }
}

/// Tries each way of adding `more` rows from the pool, leaving the first that works in `chosen`.
fn search(
    pool: &[usize],
    more: usize,
    chosen: &mut Vec<usize>,
    budget: &mut usize,
    works: &dyn Fn(&[usize]) -> bool,
) -> bool {
    if more == 0 {
        *budget = budget.saturating_sub(1);
        return works(chosen);
    }
    for place in 0..(pool.len() + 1).saturating_sub(more) {
        if *budget == 0 {
            break;
        }
        chosen.push(pool[place]);
        if search(&pool[place + 1..], more - 1, chosen, budget, works) {
            return true;
        }
        chosen.pop();
    }
    false
}

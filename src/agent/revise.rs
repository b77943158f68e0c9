//! Trying plans out in rollouts, each on the same futures.

use super::{Casebook, Decision, Deed, Game, Plan, View};
use crate::andor::Rules;

/// The vote's best plans that are tried, and how far behind the first they may be.
const PLANS: usize = 3;
const MOST_BEHIND: f64 = 30.0;
/// The first plan stands if it wins this many rollouts running.
const SCREENING: usize = 12;
const ROLLOUTS: usize = 96;
const BATCH: usize = 12;
/// A rival that is ahead by then has to prove it in up to this many, or luck would overrule the vote time and again.
const PROOF: usize = 288;
/// The lead, in standard errors, that needs no more proof.
const PLAIN_LEAD: f32 = 3.0;
const CONSOLATION: f32 = 0.1;

/// A plan, and how its rollouts went.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub plan: Plan,
    pub deed: Deed,
    /// 1 for a win, and a little for a loss that came close.
    pub scores: Vec<f32>,
}

impl Trial {
    /// One trial for each different deed.
    pub(super) fn distinct(options: impl Iterator<Item = (Plan, Deed)>) -> Vec<Trial> {
        let mut trials: Vec<Trial> = Vec::new();
        for (plan, deed) in options {
            if trials.iter().all(|trial| trial.deed.actions != deed.actions) {
                trials.push(Trial { plan, deed, scores: Vec::new() });
            }
        }
        trials
    }

    pub fn wins(&self) -> usize {
        self.scores.iter().filter(|&&score| score == 1.0).count()
    }

    /// The share of its rollouts that were won.
    pub fn chance(&self) -> f32 {
        self.wins() as f32 / self.scores.len().max(1) as f32
    }

    pub(super) fn mean(&self) -> f32 {
        self.scores.iter().sum::<f32>() / self.scores.len().max(1) as f32
    }

    /// Plays further futures with `finish`, until there have been `total`.
    pub(super) fn extend(&mut self, game: &Game, total: usize, finish: impl Fn(&mut Game) -> f32) {
        for nth in self.scores.len()..total {
            let mut future = game.future(nth);
            future.resolve(&self.deed);
            self.scores.push(finish(&mut future));
        }
    }

    /// Its lead over another trial on the futures that both played, in standard errors.
    pub(super) fn lead(&self, other: &Trial) -> f32 {
        let differences = self.scores.iter().zip(&other.scores).map(|(a, b)| a - b);
        let (sum, squares) = differences.fold((0.0, 0.0), |(sum, squares), d| (sum + d, squares + d * d));
        sum / (squares + 0.25f32).sqrt()
    }
}

impl Casebook {
    /// Plays a future out by the cases, and scores it.
    pub(super) fn rollout(&self, rules: &Rules, future: &mut Game) -> f32 {
        self.finish(rules, future);
        future.score(rules, CONSOLATION)
    }
}

/// Keeps the vote's choice unless one of the next best plans clearly wins more when the cases play on from it.
pub(super) fn revise(casebook: &Casebook, view: &View, game: &Game, mut decision: Decision) -> Decision {
    let (Some(reasoning), Some(chosen)) = (&decision.reasoning, decision.chosen) else { return decision };
    let (shelf, candidates) = (&casebook.shelves()[reasoning.situation], &reasoning.vote.candidates);
    let close = shelf.fitting(view, &reasoning.vote).take_while(|&(place, _)| {
        candidates[chosen].ruling.is_none() && candidates[place].score >= candidates[chosen].score - MOST_BEHIND
    });
    let mut trials = Trial::distinct(close.map(|(place, deed)| (shelf.plan(&candidates[place]).clone(), deed)));
    trials.truncate(PLANS);
    if trials.len() < 2 {
        return decision;
    }
    let best = race(view.rules, casebook, game, &mut trials);
    let Trial { plan, deed, .. } = trials[best].clone();
    decision.chosen = candidates.iter().position(|candidate| *shelf.plan(candidate) == plan);
    trials.retain(|trial| !trial.scores.is_empty());
    Decision { plan: Some(plan), deed, trials, ..decision }
}

fn race(rules: &Rules, casebook: &Casebook, game: &Game, trials: &mut [Trial]) -> usize {
    let finish = |future: &mut Game| casebook.rollout(rules, future);
    trials[0].extend(game, SCREENING, finish);
    if trials[0].wins() == SCREENING {
        return 0;
    }
    let mut rivals: Vec<usize> = (1..trials.len()).collect();
    for total in (BATCH..=ROLLOUTS).step_by(BATCH).chain((ROLLOUTS..=PROOF).step_by(4 * BATCH).skip(1)) {
        if rivals.iter().all(|&index| total > ROLLOUTS && trials[index].lead(&trials[0]) > PLAIN_LEAD) {
            break;
        }
        std::iter::once(&0).chain(&rivals).for_each(|&index| trials[index].extend(game, total, finish));
        // The bar rises to one standard error over the first rollouts, and to nearly two over the proof.
        let proved = total.saturating_sub(ROLLOUTS) as f32 / (PROOF - ROLLOUTS) as f32;
        let bar = 2.0 * total.min(ROLLOUTS) as f32 / ROLLOUTS as f32 - 1.0 + 0.8 * proved;
        rivals.retain(|&index| trials[index].lead(&trials[0]) > bar);
    }
    rivals.into_iter().max_by(|&a, &b| trials[a].mean().total_cmp(&trials[b].mean())).unwrap_or(0)
}

//! Where a game went wrong, found by playing on from each of its decisions.
//!
//! The same cases play every rollout, so their own chance to win drops only by luck: a bad choice is priced in before
//! it is made. What shows a mistake is the gap between the best plan's chance and that of the plan that was played.

use super::{Casebook, Deed, Game, Plan, Role, Topic, Trial, View};
use crate::andor::Rules;

/// A decision that gave away less than this much of the chance to win is not told apart from noise.
const NOTABLE: f32 = 0.05;
const CONSOLATION: f32 = 0.1;

/// Every move that was open at one decision, with its rollouts.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// The move that was played comes first.
    pub trials: Vec<Trial>,
}

impl Appraisal {
    pub fn new(view: &View, played: Deed) -> Appraisal {
        let roles = || Topic::of(view).into_iter().flat_map(Topic::roles);
        let options: Vec<(Plan, Deed)> =
            roles().filter_map(|role| Some((Plan::Role(role), view.ground_role(role).ok()?))).collect();
        let name = options
            .iter()
            .find(|(_, deed)| deed.actions == played.actions)
            .map_or(Plan::Role(Role::EndDay), |found| found.0.clone());
        Appraisal { trials: Trial::distinct(std::iter::once((name, played)).chain(options)) }
    }

    /// Brings the played move and the `field` best others up to so many rollouts.
    pub fn deepen(&mut self, rules: &Rules, casebook: &Casebook, game: &Game, field: usize, rollouts: usize) {
        let finish = |future: &mut Game| {
            casebook.finish(rules, future);
            future.score(rules, CONSOLATION)
        };
        self.trials[1..].sort_by(|a, b| b.scores.len().cmp(&a.scores.len()).then(b.mean().total_cmp(&a.mean())));
        self.trials.iter_mut().take(field.saturating_add(1)).for_each(|trial| trial.extend(game, rollouts, finish));
    }

    pub fn played(&self) -> &Trial {
        &self.trials[0]
    }

    /// The best of the moves that have had as many rollouts as the played one.
    pub fn best(&self) -> &Trial {
        let even = self.trials.iter().filter(|trial| trial.scores.len() == self.played().scores.len());
        even.rev().max_by(|a, b| a.mean().total_cmp(&b.mean())).unwrap_or(self.played())
    }

    /// The chance to win that the decision gave away.
    pub fn regret(&self) -> f32 {
        (self.best().chance() - self.played().chance()).max(0.0)
    }

    pub fn is_mistake(&self) -> bool {
        self.regret() >= NOTABLE && self.best().lead(self.played()) > 2.0
    }
}

/// The largest drop in a game's chance to win, as an index among its decisions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drop {
    pub decision: usize,
    pub from: f32,
    pub to: f32,
    /// The choice caused it, not the dice or cards that followed.
    pub by_choice: bool,
}

impl Drop {
    /// The costliest mistake or, if there is none, the worst luck. `end` is the game's result, if it has one.
    pub fn largest(appraisals: &[Appraisal], end: Option<f32>) -> Option<Drop> {
        let drops = appraisals.iter().enumerate().filter_map(|(decision, here)| {
            let played = here.played().chance();
            Some(match here.is_mistake() {
                true => Drop { decision, from: here.best().chance(), to: played, by_choice: true },
                false => {
                    let to = appraisals.get(decision + 1).map(|next| next.played().chance()).or(end)?;
                    Drop { decision, from: played, to, by_choice: false }
                }
            })
        });
        drops.rev().max_by(|a, b| a.by_choice.cmp(&b.by_choice).then((a.from - a.to).total_cmp(&(b.from - b.to))))
    }
}

//! Where a game went wrong, found by playing on from each of its decisions.
//!
//! The same cases play every rollout, so their own chance to win drops only by luck: a bad choice is priced in before
//! it is made. What shows a mistake is the gap between the best plan's chance and that of the plan that was played.

use std::sync::Arc;

use super::{Casebook, Decision, Deed, Game, Plan, Trial, View};
use crate::andor::Rules;
use crate::cbr::{Edit, Name};

/// A decision that gave away less than this much of the chance to win is not told apart from noise.
const NOTABLE: f32 = 0.05;

/// Every move that was open at one decision, with its rollouts.
#[derive(Clone, Debug)]
pub struct Appraisal {
    /// The move that was played comes first.
    pub trials: Vec<Trial>,
    /// Where the case that decided made the difference: its id, the cases without it, and how they do from here.
    /// A harmful case strikes again in most rollouts, so no single other move would show it up.
    without: Option<(Name, Arc<Casebook>, Trial)>,
    /// A ruling made the decision.
    ruled: bool,
}

fn without_decider(casebook: &Casebook, view: &View, played: &Deed) -> Option<(Name, Arc<Casebook>, Trial)> {
    let decision = casebook.decide(view).filter(|decision| decision.deed.actions == played.actions)?;
    let why = decision.explain(casebook, view)?;
    let (row, mut base) = (why.decider()?, casebook.base().clone());
    base.apply(Edit::Remove(why.shelf.index, vec![row])).ok()?;
    let rest = casebook.updated(base).ok()?;
    let Decision { plan, deed, .. } = rest.decide(view).filter(|other| other.deed.actions != played.actions)?;
    Some((why.situation().id(row).into(), Arc::new(rest), Trial { plan: plan?, deed, scores: Vec::new() }))
}

impl Appraisal {
    pub fn new(casebook: &Casebook, view: &View, played: Deed) -> Appraisal {
        let options: Vec<(Plan, Deed)> = view.options().collect();
        let name = options.iter().find(|(_, deed)| deed.actions == played.actions);
        let name = name.map_or(Plan::Literal(Arc::new([])), |found| found.0.clone());
        let trials = Trial::distinct(std::iter::once((name, played)).chain(options));
        let ruling =
            casebook.decide(view).and_then(|decision| decision.reasoning?.vote.candidates[decision.chosen?].ruling);
        Appraisal { trials, ruled: ruling.is_some(), without: without_decider(casebook, view, &played) }
    }

    /// Brings the played move and the `field` best others up to so many rollouts.
    pub fn deepen(&mut self, rules: &Rules, casebook: &Casebook, game: &Game, field: usize, rollouts: usize) {
        self.trials[1..].sort_by(|a, b| b.scores.len().cmp(&a.scores.len()).then(b.mean().total_cmp(&a.mean())));
        let trials = self.trials.iter_mut().take(field.saturating_add(1)).map(|trial| (casebook, trial));
        for (casebook, trial) in trials.chain(self.without.as_mut().map(|(_, rest, trial)| (&**rest, trial))) {
            trial.extend(game, rollouts, |future| casebook.rollout(rules, future));
        }
    }

    /// The case that decided, if the others do clearly better without it, and their chance.
    pub fn culprit(&self) -> Option<(&str, f32)> {
        let (id, _, trial) = self.without.as_ref().filter(|(.., trial)| self.is_clearly_better(trial))?;
        Some((id, trial.chance()))
    }

    fn blames_ruling(&self) -> bool {
        self.ruled && self.culprit().is_some()
    }

    fn is_clearly_better(&self, trial: &Trial) -> bool {
        trial.chance() - self.played().chance() >= NOTABLE && trial.lead(self.played()) > 2.0
    }

    pub fn played(&self) -> &Trial {
        &self.trials[0]
    }

    /// The best of the moves that have had as many rollouts as the played one.
    pub fn best(&self) -> &Trial {
        let all = self.trials.iter().chain(self.without.as_ref().map(|(.., trial)| trial));
        let even = all.filter(|trial| trial.scores.len() == self.played().scores.len());
        even.rev().max_by(|a, b| a.mean().total_cmp(&b.mean())).unwrap_or(self.played())
    }

    /// The chance to win that the decision gave away.
    pub fn regret(&self) -> f32 {
        (self.best().chance() - self.played().chance()).max(0.0)
    }

    pub fn is_mistake(&self) -> bool {
        self.is_clearly_better(self.best())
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
    /// The costliest mistake or, if there is none, the worst luck; of those too close to tell apart, a ruling's or
    /// else the first.
    /// `end` is the game's result, if it has one.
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
        let by_choice = drops.clone().any(|drop| drop.by_choice);
        let drops = drops.filter(|drop| drop.by_choice == by_choice);
        let largest = drops.clone().map(|drop| drop.from - drop.to).reduce(f32::max)?;
        let close = drops.filter(|drop| largest >= NOTABLE && drop.from - drop.to > largest - NOTABLE);
        close.min_by_key(|drop| !appraisals[drop.decision].blames_ruling())
    }
}

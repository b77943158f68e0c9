//! The teacher: it needs no cases, and tries every role plan in rollouts of a rule of thumb.

use super::{Decision, Game, Trial, View};

/// Rollouts for each plan in the first heat.
pub(super) const FULL_EFFORT: usize = 16;
const CONSOLATION: f32 = 0.5;

/// Races the plans in heats, each with half the field and twice the rollouts. The trials come back best first.
pub(super) fn decide(view: &View, game: &Game, effort: usize) -> Decision {
    let rules = view.rules;
    let mut trials = Trial::distinct(view.options());
    let finish = |future: &mut Game| {
        future.finish(rules, |game| View::new(rules, game).habit());
        future.score(rules, CONSOLATION)
    };
    let habit = view.habit().actions;
    let (mut field, mut rollouts) = (trials.len(), effort);
    while field > 1 {
        trials[..field].iter_mut().for_each(|trial| trial.extend(game, rollouts, finish));
        let unusual = |trial: &Trial| trial.deed.actions != habit;
        trials[..field].sort_by(|a, b| b.mean().total_cmp(&a.mean()).then(unusual(a).cmp(&unusual(b))));
        (field, rollouts) = (field.div_ceil(2), rollouts * 2);
    }
    let best = trials.first();
    let (plan, deed) = (best.map(|trial| trial.plan.clone()), best.map_or_else(|| view.fallback(), |trial| trial.deed));
    Decision { plan, trials, ..Decision::plain(view.hero, deed) }
}

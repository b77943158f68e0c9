//! What Sally does with her turn.
//!
//! While the level can be won, she plays only the start of a plan that wins it. Unless the player brings the same
//! position about again, every turn in which she acts lowers the cost that is left.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxHashSet;

use super::plan::Step;
use super::search::Found;
use super::{Action, Plan, Search, State, Unsettled, Who};

pub struct Sidekick<'a> {
    pub search: &'a Search<'a>,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Without the end.
    pub actions: Vec<Action>,
    pub motive: Motive,
    /// Of the best plan, if there is one.
    pub least: Option<u32>,
    /// Of the best plan that starts with her help, if that is less than the best with the idle cost.
    pub helping: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// It starts a best plan.
    Best,
    /// It spares Sarah work, and costs less than idling.
    Spares,
    Waits(Reason),
    /// The player seems to have another idea, so she tries something that may suit it.
    Offers,
    /// The player keeps undoing what she does, so she leaves it.
    Yields,
    /// There is no solution, and this leads to the least remote state.
    Strives,
    /// There is no solution, and nothing to strive for.
    Flails,
}

/// The paper's four reasons to do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Home,
    NothingUseful,
    SarahFirst,
    NoSolution,
}

/// What she can be asked to do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    Lift,
    Wait,
    Lever,
    Key,
    Door,
    Left,
    Right,
}

impl Favour {
    pub const ALL: [Favour; 7] =
        [Favour::Lift, Favour::Wait, Favour::Lever, Favour::Key, Favour::Door, Favour::Left, Favour::Right];
}

impl Sidekick<'_> {
    /// `repeats` is how often she has been handed this very state before.
    pub fn decide(&self, state: State, repeats: usize) -> Result<Turn, Unsettled> {
        let (search, costs) = (self.search, self.search.costs);
        let best = match search.win(state, &[Vec::new()], u32::MAX)? {
            Found::Way(plan) => self.helping_first(plan),
            Found::NoWay(nearest) => return Ok(self.without_hope(state, nearest, repeats)),
        };
        let help = if best.steps(search.level).take(best.first_turn().len()).any(|step| step.is_deed()) {
            Some(best.clone())
        } else {
            let deeds = [Favour::Lift, Favour::Lever, Favour::Key].map(|favour| self.ways_to(state, favour)).concat();
            let help = search.solve_after(state, &deeds, best.cost + costs.idle.saturating_sub(1))?;
            help.map(|plan| self.helping_first(plan))
        };
        let spares = |help: &Plan| {
            let progress = help.cost - costs.sum(help.first_turn()) < best.cost;
            progress && help.share(Who::Sarah, costs) < best.share(Who::Sarah, costs)
        };
        let (mut actions, mut motive) = match &help {
            Some(help) if help.cost == best.cost => (help.first_turn().to_vec(), Motive::Best),
            _ if !best.first_turn().is_empty() => (best.first_turn().to_vec(), Motive::Best),
            Some(help) if spares(help) => (help.first_turn().to_vec(), Motive::Spares),
            _ => (Vec::new(), Motive::Waits(self.reason(&best))),
        };
        if actions.is_empty() && repeats > 0 {
            if let Some(offer) = self.offer(&best, repeats)? {
                (actions, motive) = (offer, Motive::Offers);
            }
        } else if repeats % 3 == 2 {
            (actions, motive) = (Vec::new(), Motive::Yields);
        }
        Ok(Turn { actions, motive, least: Some(best.cost), helping: help.map(|help| help.cost) })
    }

    /// Each way to do a favour in this turn, whatever comes of it.
    pub fn ways_to(&self, state: State, favour: Favour) -> Vec<Vec<Action>> {
        let level = self.search.level;
        let walks = |wanted: &dyn Fn(&State) -> bool, then: &[Action]| {
            let mut reached = vec![(state, Vec::new())];
            let (mut next, mut seen) = (0, FxHashSet::from_iter([state]));
            while let Some((here, way)) = reached.get(next).cloned() {
                for action in [Action::Left, Action::Right].into_iter().filter(|_| way.is_empty() || !wanted(&here)) {
                    let there = level.play(here, action).ok().filter(|&there| seen.insert(there));
                    reached.extend(there.map(|there| (there, [&way[..], &[action]].concat())));
                }
                next += 1;
            }
            reached.iter().filter(|(there, _)| wanted(there)).map(|(_, way)| [way, then].concat()).collect()
        };
        let mut ways = match favour {
            Favour::Lift => vec![vec![Action::Levitate]],
            Favour::Wait => vec![Vec::new()],
            Favour::Left => vec![vec![Action::Left]],
            Favour::Right => vec![vec![Action::Right]],
            Favour::Lever => walks(&|there| level.is_at_lever(there), &[Action::Rotate]),
            Favour::Key => walks(&|there| there.keys != state.keys, &[]),
            Favour::Door => walks(&|there| level.is_home(there, Who::Sally), &[]),
        };
        ways.retain(|way| level.play_all(state, way).is_ok());
        ways
    }

    /// A turn that does the favour and leaves the level solvable. She does no more than that takes.
    pub fn grant(&self, state: State, favour: Favour) -> Result<Option<Vec<Action>>, Unsettled> {
        let ways = self.ways_to(state, favour);
        let ended = |way: &Vec<Action>| {
            let won = self.search.level.play_all(state, way).is_ok_and(|after| self.search.level.is_won(&after));
            [way, &[Action::End][..usize::from(!won)]].concat()
        };
        let mut plan = self.search.solve_after(state, &ways.iter().map(ended).collect::<Vec<_>>(), u32::MAX)?;
        // What else she has to do can wait for her next turn, unless it needs the ledge, which would be gone by then.
        if plan.is_none() && favour == Favour::Lift {
            plan = self.search.solve_after(state, &ways, u32::MAX)?;
        }
        Ok(plan.map(|plan| plan.first_turn().to_vec()))
    }

    /// The same actions with her lifts as early as they can be, and her own walk put off while she has help to give.
    fn helping_first(&self, mut plan: Plan) -> Plan {
        let level = self.search.level;
        let wins = |actions: &[Action]| level.play_all(plan.from, actions).is_ok_and(|end| level.is_won(&end));
        let end = plan.first_turn().len();
        for at in 0..end {
            let earlier = |to: usize| {
                let mut actions = plan.actions.clone();
                actions[to..=at].rotate_right(1);
                actions
            };
            let lifts = plan.actions[at] == Action::Levitate;
            if let Some(actions) = (0..at).filter(|_| lifts).map(earlier).find(|actions| wins(actions)) {
                plan.actions = actions;
            }
        }
        let steps: Vec<Step> = plan.steps(level).collect();
        let walk = steps[..end].iter().rposition(Step::is_deed).map_or(0, |deed| deed + 1);
        let hers = |step: &Step| step.before.active == Who::Sally;
        if steps[end..].iter().any(|step| hers(step) && step.is_deed())
            && let Some(next) = (end + 1..steps.len()).find(|&at| hers(&steps[at]))
        {
            let mut actions = plan.actions.clone();
            actions[walk..next].rotate_left(end - walk);
            if wins(&actions) {
                plan.actions = actions;
            }
        }
        plan
    }

    fn reason(&self, best: &Plan) -> Reason {
        let (level, state) = (self.search.level, best.from);
        let depth = |state: &State| state.gravity.view(state.sarah).1;
        let gains = |step| {
            let landed = level.play_all(state, &[Action::Levitate, Action::End, step]);
            landed.is_ok_and(|landed| depth(&landed) < depth(&state) || landed.keys != state.keys)
        };
        let within_reach = |favour| !self.ways_to(state, favour).is_empty();
        if best.share(Who::Sally, self.search.costs) == 0 && level.is_home(&state, Who::Sally) {
            Reason::Home
        } else if gains(Action::Left)
            || gains(Action::Right)
            || within_reach(Favour::Key)
            || within_reach(Favour::Lever)
        {
            Reason::SarahFirst
        } else {
            Reason::NothingUseful
        }
    }

    /// The second time that she would wait here she sometimes lifts. From then on she tries all that is safe in turn,
    /// waiting after each try, since a player who has dropped off an unwanted ledge needs a turn on the ground.
    fn offer(&self, best: &Plan, repeats: usize) -> Result<Option<Vec<Action>>, Unsettled> {
        let (state, eager) = (best.from, self.dice(best.from, 0).random_bool(0.5));
        let steps = [vec![Action::Left], vec![Action::Right]];
        let free_walk =
            || Ok(self.search.solve_after(state, &steps, best.cost)?.map(|plan| plan.first_turn().to_vec()));
        if repeats == 1 && !eager {
            return free_walk();
        }
        let tries = repeats - if eager { 1 } else { 2 };
        if tries % 2 == 1 {
            return Ok(None);
        }
        let order = [Some(Favour::Lift), None, Some(Favour::Key), Some(Favour::Lever), Some(Favour::Door)];
        let (nth, mut offers) = (tries / 2, Vec::new());
        for favour in order {
            let offer = favour.map_or_else(free_walk, |favour| self.grant(state, favour))?;
            offers.extend(offer.filter(|actions| !actions.is_empty()));
            if offers.len() > nth {
                break;
            }
        }
        Ok(nth.checked_rem(offers.len()).map(|nth| offers.swap_remove(nth)))
    }

    fn without_hope(&self, state: State, nearest: Option<Plan>, repeats: usize) -> Turn {
        let mut dice = self.dice(state, repeats);
        let leaning =
            [Action::Levitate, Action::Levitate, Action::Levitate, Action::Left, Action::Right, Action::Rotate];
        let legal: Vec<Action> =
            leaning.into_iter().filter(|&action| self.search.level.play(state, action).is_ok()).collect();
        let (actions, motive) = match nearest.as_ref().map_or(&[][..], Plan::first_turn) {
            [] if legal.is_empty() => (Vec::new(), Motive::Waits(Reason::NoSolution)),
            [] => (vec![legal[dice.random_range(0..legal.len() as u32) as usize]], Motive::Flails),
            actions => (actions.to_vec(), Motive::Strives),
        };
        Turn { actions, motive, least: None, helping: None }
    }

    fn dice(&self, state: State, throw: usize) -> Pcg32 {
        Pcg32::seed_from_u64(
            self.seed.rotate_left(48) ^ state.code(state.sally.index() as u16).wrapping_add((throw as u64) << 56),
        )
    }
}

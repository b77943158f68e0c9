//! The paper's plans: the actions of a recorded turn, replayed on whatever board there is now.

use std::fmt;

use super::{Deed, Misfit, Topic, View};
use crate::andor::{Action, Hero, Prompt, Space, Stat, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    WalkTo(Space),
    Fight,
    FightTogether,
    Pass,
    EndDay,
    EmptyWell,
    Buy(u8),
    PickUp,
    PutDown,
    HandTo(Hero),
    PickUpGold,
    PutDownGold(u8),
    GiveGold(u8, Hero),
    /// Points of a reward.
    Claim(u8, Stat),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::WalkTo(space) => write!(f, "walk to {space}"),
            Step::Fight => write!(f, "fight"),
            Step::FightTogether => write!(f, "fight together"),
            Step::Pass => write!(f, "pass"),
            Step::EndDay => write!(f, "end the day"),
            Step::EmptyWell => write!(f, "empty well"),
            Step::Buy(points) => write!(f, "buy {points} strength"),
            Step::PickUp => write!(f, "pick up"),
            Step::PutDown => write!(f, "put down"),
            Step::HandTo(hero) => write!(f, "hand to {hero}"),
            Step::PickUpGold => write!(f, "pick up gold"),
            Step::PutDownGold(coins) => write!(f, "put down {coins} gold"),
            Step::GiveGold(coins, hero) => write!(f, "give {coins} gold to {hero}"),
            Step::Claim(points, stat) => write!(f, "{points} {stat}"),
        }
    }
}

impl Step {
    pub(super) const EXAMPLES: [&str; 8] =
        ["walk to 19", "fight", "fight together", "pass", "end the day", "empty well", "pick up", "put down"];

    pub(super) fn read(text: &str) -> Option<Step> {
        Some(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["walk", "to", space] => Step::WalkTo(space.parse().ok()?),
            ["fight"] => Step::Fight,
            ["fight", "together"] => Step::FightTogether,
            ["pass"] => Step::Pass,
            ["end", "the", "day"] => Step::EndDay,
            ["empty", "well"] => Step::EmptyWell,
            ["buy", points, "strength"] => Step::Buy(points.parse().ok()?),
            ["pick", "up"] => Step::PickUp,
            ["put", "down"] => Step::PutDown,
            ["hand", "to", hero] => Step::HandTo(hero.parse().ok()?),
            ["pick", "up", "gold"] => Step::PickUpGold,
            ["put", "down", coins, "gold"] => Step::PutDownGold(coins.parse().ok()?),
            ["give", coins, "gold", "to", hero] => Step::GiveGold(coins.parse().ok()?, hero.parse().ok()?),
            [points, "gold"] => Step::Claim(points.parse().ok()?, Stat::Gold),
            [points, "willpower"] => Step::Claim(points.parse().ok()?, Stat::Willpower),
            _ => return None,
        })
    }

    pub(super) fn suits(self, topic: Topic) -> bool {
        if matches!(self, Step::Claim(..)) { topic == Topic::Reward } else { topic.is_turn() }
    }

    /// Adds an action to the steps recorded so far.
    pub(super) fn record(steps: &mut Vec<Step>, action: Action) {
        let step = match action {
            Action::Step(space) => Step::WalkTo(space),
            Action::Fight(_) => Step::Fight,
            Action::Invite(_) => Step::FightTogether,
            Action::Pass => Step::Pass,
            Action::EndDay => Step::EndDay,
            Action::Drink => Step::EmptyWell,
            Action::BuyStrength => Step::Buy(1),
            Action::Take(Thing::Coin) => Step::PickUpGold,
            Action::Take(_) => Step::PickUp,
            Action::PutDown(Thing::Coin) => Step::PutDownGold(1),
            Action::PutDown(_) => Step::PutDown,
            Action::Give(Thing::Coin, hero) => Step::GiveGold(1, hero),
            Action::Give(_, hero) => Step::HandTo(hero),
            Action::Assign(_, stat) => Step::Claim(1, stat),
            _ => return,
        };
        match steps.last_mut().and_then(|last| Some((last.joined(step)?, last))) {
            Some((joined, last)) => *last = joined,
            None => steps.push(step),
        }
    }

    fn joined(self, next: Step) -> Option<Step> {
        Some(match (self, next) {
            (Step::WalkTo(_), Step::WalkTo(_))
            | (Step::Fight | Step::FightTogether, Step::FightTogether)
            | (Step::PickUpGold, Step::PickUpGold) => next,
            (Step::Buy(n), Step::Buy(_)) => Step::Buy(n + 1),
            (Step::PutDownGold(n), Step::PutDownGold(_)) => Step::PutDownGold(n.saturating_add(1)),
            (Step::GiveGold(n, a), Step::GiveGold(_, b)) if a == b => Step::GiveGold(n.saturating_add(1), a),
            (Step::Claim(n, a), Step::Claim(_, b)) if a == b => Step::Claim(n + 1, a),
            _ => return None,
        })
    }
}

impl View<'_> {
    /// Spells the steps out as actions. The game skips those that the rules refuse when their time comes.
    pub(super) fn replay(&self, steps: &[Step]) -> Result<Deed, Misfit> {
        let (state, cargo) = (self.state, Thing::Cargo(self.cargo().id));
        let mut deed = Deed::default();
        let (mut here, mut laden, mut acted) = (self.me.space, state.holds(self.hero, cargo), false);
        let mut points = if let Prompt::Share { left, .. } = state.prompt { left } else { 0 };
        for &step in steps {
            let before = deed.actions.len();
            match step {
                Step::WalkTo(_) | Step::Fight | Step::FightTogether | Step::Pass | Step::EndDay if acted => {}
                Step::WalkTo(space) => {
                    let path = if laden { self.clear_path(space) } else { self.path(space, self.me.hours_left()) };
                    let path = &path[..path.len().min(self.me.hours_left().into())];
                    deed.walk(path);
                    here = path.last().copied().unwrap_or(here);
                }
                Step::Fight | Step::FightTogether => {
                    let target = self.nearest().filter(|&space| state.allows(self.rules, Action::Fight(space)));
                    target.into_iter().for_each(|space| self.attack(&mut deed, space, step == Step::FightTogether));
                }
                Step::Pass => deed.repeat(Action::Pass, self.me.hours_left().min(1)),
                Step::EndDay => deed.push(Action::EndDay),
                Step::EmptyWell => deed.push(Action::Drink),
                Step::Buy(points) => deed.repeat(Action::BuyStrength, points),
                Step::PickUp => {
                    laden |= self.has_cargo_at_hand();
                    deed.push(Action::Take(cargo));
                }
                Step::PutDown => {
                    laden = false;
                    deed.push(Action::PutDown(cargo));
                }
                Step::HandTo(hero) => deed.push(Action::Give(cargo, hero)),
                Step::PickUpGold => deed.repeat(Action::Take(Thing::Coin), state.gold[here]),
                Step::PutDownGold(coins) => deed.repeat(Action::PutDown(Thing::Coin), coins),
                Step::GiveGold(coins, hero) => deed.repeat(Action::Give(Thing::Coin, hero), coins),
                Step::Claim(count, stat) => {
                    let action = Action::Assign(self.claimant(), stat);
                    let count = if state.allows(self.rules, action) { count.min(points) } else { 0 };
                    points -= count;
                    deed.repeat(action, count);
                }
            }
            let main =
                |action: &Action| matches!(action, Action::Stop | Action::Fight(_) | Action::Pass | Action::EndDay);
            acted |= deed.actions[before..].iter().any(main);
        }
        self.startable(deed)
    }
}

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::Intention;
use crate::andor::{Action, Rules, Space, State};

pub(super) type ActionList = ArrayVec<[Action; 48]>;
/// This leaves room for a reward that is shared out in the middle of a deed.
const LONGEST: usize = 32;

/// A plan grounded: the actions to take, and what the hero tells the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deed {
    pub actions: ActionList,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intention: Option<Intention>,
}

/// Why a plan cannot be grounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("not now")]
    OtherQuestion,
    #[error("the rules refuse it")]
    Refused,
    #[error("no {0}")]
    Nothing(&'static str),
    #[error("too far today")]
    TooFar,
    #[error("no hours left")]
    NoHours,
    #[error("already there")]
    AlreadyThere,
    #[error("route blocked")]
    Blocked,
    #[error("not in danger")]
    Safe,
}

impl Deed {
    pub fn of(action: Action) -> Deed {
        let mut deed = Deed::default();
        deed.push(action);
        deed
    }

    /// A deed longer than any real turn loses its end.
    pub(super) fn push(&mut self, action: Action) {
        if self.actions.len() < LONGEST {
            self.actions.push(action);
        }
    }

    pub(super) fn repeat(&mut self, action: Action, times: u8) {
        (0..times).for_each(|_| self.push(action));
    }

    pub(super) fn walk(&mut self, path: &[Space]) {
        path.iter().for_each(|&space| self.push(Action::Step(space)));
        self.repeat(Action::Stop, (!path.is_empty()).into());
    }

    pub(super) fn lead(&mut self, path: &[Space]) {
        path.iter().map(|&space| Action::Lead(space)).chain([Action::Stop]).for_each(|action| self.push(action));
    }

    pub fn route(&self) -> impl Iterator<Item = Space> {
        self.actions.iter().filter_map(|action| if let Action::Step(space) = action { Some(*space) } else { None })
    }

    /// What tells one deed from another: the end of its walk, or else its first action that is not free.
    pub fn gist(&self) -> Option<Action> {
        use Action::*;
        let free = |action: &Action| matches!(action, Drink | Take(_) | PutDown(_) | Give(..) | Look | Hasten(_));
        let end = self.actions.iter().rfind(|action| matches!(action, Step(_) | Lead(_)));
        end.or(self.actions.iter().find(|action| !free(action))).copied()
    }

    /// In words, such as "walk 14-6 (2 h), drink".
    pub fn describe(&self, rules: &Rules, from: Space) -> String {
        self.describe_with(rules, from, 0)
    }

    /// The same for the chooser of a position, who may have steps in hand already.
    pub fn describe_at(&self, rules: &Rules, state: &State) -> String {
        self.describe_with(rules, state.heroes[state.chooser()].space, state.props.free_steps)
    }

    fn describe_with(&self, rules: &Rules, from: Space, in_hand: u8) -> String {
        use Action::{Lead, Step};
        let runs = self.actions.chunk_by(|a, b| a == b || matches!((a, b), (Step(_), Step(_)) | (Lead(_), Lead(_))));
        let mut prepaid: usize = self
            .actions
            .iter()
            .map(|a| if let Action::Hasten(thing) = a { thing.steps(rules).into() } else { 0usize })
            .fold(in_hand.into(), |sum, steps| sum + steps);
        let mut from = from;
        let words = runs.filter_map(|run| match (run[run.len() - 1], run.len()) {
            (Step(end), steps) => {
                let hours = steps.saturating_sub(prepaid);
                prepaid -= steps - hours;
                let steps =
                    run.iter().filter_map(|step| if let Step(space) = step { Some(format!("-{space}")) } else { None });
                Some(format!("walk {}{} ({hours} h)", std::mem::replace(&mut from, end), steps.collect::<String>()))
            }
            (last @ Lead(_), _) => Some(last.describe(rules)),
            (Action::Stop | Action::Attack, _) => None,
            (Action::Assign(hero, stat), points) => Some(format!("{points} {stat} for the {hero}")),
            (action, 1) => Some(action.describe(rules)),
            (action, times) => Some(format!("{} {times} times", action.describe(rules))),
        });
        words.collect::<Vec<_>>().join(", ")
    }
}

//! A* over [`Level::play`]. Of the cheapest plans it finds one with the fewest turns.

use std::cell::Cell;

use super::seen::Seen;
use super::{Action, Costs, Level, Plan, State, Who};

pub const MOST_STATES: usize = 5_000_000;

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub states: usize,
    /// Asked after every [`Budget::STRIDE`] states.
    pub stop: &'a dyn Fn() -> bool,
}

/// A search gave up, so nothing is known either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsettled {
    #[error("the search passed its limit of {0} states, so whether this can be solved is not known")]
    TooLarge(usize),
    #[error("the search was stopped")]
    Stopped,
}

pub struct Search<'a> {
    pub level: &'a Level,
    pub costs: Costs,
    budget: Budget<'a>,
    expanded: Cell<usize>,
}

pub(super) enum Found {
    Way(Plan),
    /// With the way to the least remote state that was met.
    NoWay(Option<Plan>),
}

/// A state that has been reached, and perhaps not for the first time.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The place in the trail of the state before, or with no action the opening's number.
    parent: u32,
    action: Option<Action>,
    cost: u32,
}

/// Nodes by their bound on the whole cost, then by the turns that they have ended. Neither ever falls.
#[derive(Default)]
struct Frontier {
    buckets: Vec<Vec<Vec<Node>>>,
    bound: usize,
    turns: usize,
}

impl Budget<'static> {
    pub const STRIDE: usize = 1024;
    pub const FULL: Budget<'static> = Budget { states: MOST_STATES, stop: &|| false };
}

impl Frontier {
    #[inline(always)]
    fn push(&mut self, bound: usize, turns: usize, node: Node) {
        fn slot<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
            if items.len() <= index {
                items.resize_with(index + 1, T::default);
            }
            &mut items[index]
        }
        slot(slot(&mut self.buckets, bound), turns).push(node);
    }

    fn pop(&mut self) -> Option<Node> {
        loop {
            let bucket = self.buckets.get_mut(self.bound)?;
            match bucket.get_mut(self.turns).map(Vec::pop) {
                Some(Some(node)) => return Some(node),
                Some(None) => self.turns += 1,
                None => (*bucket, self.bound, self.turns) = (Vec::new(), self.bound + 1, 0),
            }
        }
    }
}

impl Found {
    fn way(self) -> Option<Plan> {
        if let Found::Way(plan) = self { Some(plan) } else { None }
    }
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, costs: Costs, budget: Budget<'a>) -> Search<'a> {
        Search { level, costs, budget, expanded: Cell::new(0) }
    }

    /// By all its searches so far.
    pub fn expanded(&self) -> usize {
        self.expanded.get()
    }

    pub fn solve(&self, from: State) -> Result<Option<Plan>, Unsettled> {
        self.solve_after(from, &[Vec::new()], u32::MAX)
    }

    /// The best plan that begins with one of the openings, and costs no more than the ceiling.
    pub fn solve_after(&self, from: State, openings: &[Vec<Action>], ceiling: u32) -> Result<Option<Plan>, Unsettled> {
        self.win(from, openings, ceiling).map(Found::way)
    }

    pub(super) fn win(&self, from: State, openings: &[Vec<Action>], ceiling: u32) -> Result<Found, Unsettled> {
        let bound = |state: &State| self.level.lower_bound(state, self.costs);
        self.run(from, openings, ceiling, |_, _| true, |state| self.level.is_won(state), bound)
    }

    /// Whether the level can be won if nobody takes this action.
    pub fn can_do_without(&self, banned: Action) -> Result<bool, Unsettled> {
        self.can_reach(|_, action| action != banned, |state| self.level.is_won(state))
    }

    /// Whether she can get to her door while the other only ever ends her turn.
    pub fn can_go_alone(&self, who: Who) -> Result<bool, Unsettled> {
        self.can_reach(|actor, action| actor == who || action == Action::End, |state| self.level.is_home(state, who))
    }

    fn can_reach(
        &self,
        allows: impl Fn(Who, Action) -> bool,
        goal: impl Fn(&State) -> bool,
    ) -> Result<bool, Unsettled> {
        Ok(self.run(self.level.start(), &[Vec::new()], u32::MAX, allows, goal, |_| 0)?.way().is_some())
    }

    fn run(
        &self,
        from: State,
        openings: &[Vec<Action>],
        ceiling: u32,
        allows: impl Fn(Who, Action) -> bool,
        goal: impl Fn(&State) -> bool,
        bound: impl Fn(&State) -> u32,
    ) -> Result<Found, Unsettled> {
        let (mut frontier, mut seen) = (Frontier::default(), Seen::new(self.level));
        let mut trail: Vec<(u32, Option<Action>)> = Vec::new();
        for (parent, opening) in (0..).zip(openings) {
            let Ok(state) = self.level.play_all(from, opening) else { continue };
            let cost = self.costs.sum(opening);
            frontier.push((cost + bound(&state)) as usize, 0, Node { state, parent, action: None, cost });
        }
        let plan = |trail: &[(u32, Option<Action>)], mut at: u32| {
            let mut actions = Vec::new();
            while let (parent, Some(action)) = trail[at as usize] {
                actions.push(action);
                at = parent;
            }
            actions.extend(openings[trail[at as usize].0 as usize].iter().rev());
            actions.reverse();
            Plan { from, cost: self.costs.sum(&actions), actions }
        };
        let mut nearest = (u32::MAX, None);
        while let Some(node) = frontier.pop().filter(|_| frontier.bound <= ceiling as usize) {
            if !seen.insert(&node.state) {
                continue;
            } else if trail.len() == self.budget.states {
                return Err(Unsettled::TooLarge(self.budget.states));
            }
            let parent = trail.len() as u32;
            trail.push((node.parent, node.action));
            if goal(&node.state) {
                return Ok(Found::Way(plan(&trail, parent)));
            }
            self.expanded.update(|count| count + 1);
            if self.expanded().is_multiple_of(Budget::STRIDE) && (self.budget.stop)() {
                return Err(Unsettled::Stopped);
            }
            nearest = nearest.min((self.level.remoteness(&node.state), Some(parent)));
            for action in Action::ALL.into_iter().filter(|&action| allows(node.state.active, action)) {
                let Ok(state) = self.level.play(node.state, action) else { continue };
                if !seen.contains(&state) {
                    let (cost, turns) = (node.cost + self.costs.of(action), usize::from(action == Action::End));
                    let next = Node { state, parent, action: Some(action), cost };
                    frontier.push((cost + bound(&state)) as usize, frontier.turns + turns, next);
                }
            }
        }
        Ok(Found::NoWay(nearest.1.map(|at| plan(&trail, at))))
    }
}

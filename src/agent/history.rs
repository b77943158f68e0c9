//! A game as it was played: every action, with the position before it and the reasons for it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Agent, Casebook, Decision, Deed, Game, Next, Turn, turns};
use crate::andor::{Action, Event, IllegalAction, Rules, Setup};
use crate::cbr::{Name, Named, Value};

/// A decision in terms that outlive the case base that made it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memo {
    /// None for a fallback, a random action or a move made by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Name>,
    pub deed: Deed,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_hand: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub situation: Option<Name>,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub query: Named<Value>,
    /// The voters' ids and similarities.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub cases: Named<f64>,
    /// The plans' scores.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub vote: Named<f64>,
}

impl Memo {
    pub fn new(casebook: &Casebook, decision: &Decision) -> Memo {
        let plan = decision.plan.as_ref().map(|plan| plan.to_string().into());
        let memo = Memo { plan, deed: decision.deed, ..Memo::default() };
        let Some(reasoning) = &decision.reasoning else { return memo };
        let (situation, vote) = (&casebook.base().situations()[reasoning.situation], &reasoning.vote);
        let rounded = |number: f64| (number * 1e4).round() / 1e4;
        let ruling = decision.chosen.and_then(|chosen| vote.candidates[chosen].ruling);
        Memo {
            situation: Some(situation.name().into()),
            query: situation.model().name_values(&reasoning.query),
            cases: ruling
                .iter()
                .chain(&vote.voters)
                .map(|hit| (situation.id(hit.row), rounded(hit.similarity)))
                .collect(),
            vote: vote.candidates.iter().map(|voted| (situation.plan(voted.plan), rounded(voted.score))).collect(),
            ..memo
        }
    }

    pub fn by_hand(deed: Deed) -> Memo {
        Memo { deed, by_hand: true, ..Memo::default() }
    }

    pub fn label(&self) -> &str {
        let unplanned = if self.situation.is_some() { "fallback" } else { "at random" };
        self.plan.as_deref().unwrap_or(if self.by_hand { "by hand" } else { unplanned })
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The decision that this action is the first of.
    pub memo: Option<Arc<Memo>>,
    pub action: Action,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub struct History {
    pub setup: Setup,
    /// Its seed has been taken out, and what was hidden in it drawn anew.
    pub is_veiled: bool,
    /// What happened before the first action.
    pub opening: Vec<Event>,
    steps: Vec<Step>,
    /// The position before each step, and after the last.
    games: Vec<Game>,
}

impl History {
    pub fn new(rules: &Rules, setup: Setup) -> History {
        let mut opening = Vec::new();
        let games = vec![Game::new(rules, setup, &mut opening)];
        History { setup, is_veiled: false, opening, steps: Vec::new(), games }
    }

    /// A whole game by one agent.
    pub fn played(rules: &Rules, agent: &Agent, setup: Setup) -> History {
        let mut history = History::new(rules, setup);
        while history.follow(rules, &agent.casebook, &agent.next(rules, history.last())) {}
        history
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn game(&self, step: usize) -> &Game {
        &self.games[step]
    }

    pub fn last(&self) -> &Game {
        self.game(self.steps.len())
    }

    /// Each decision with its step.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = (usize, &Memo)> {
        self.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.memo.as_deref()?)))
    }

    pub fn is_by_hand(&self, step: usize) -> bool {
        self.steps[step].memo.as_ref().is_some_and(|memo| memo.by_hand)
    }

    pub fn turns(&self) -> Vec<Turn> {
        turns(self.games.iter().zip(self.steps.iter().map(|step| step.action)))
    }

    pub fn push(&mut self, rules: &Rules, memo: Option<Arc<Memo>>, action: Action) -> Result<(), IllegalAction> {
        let (mut game, mut events) = (self.last().clone(), Vec::new());
        memo.iter().for_each(|memo| game.resolve(&memo.deed));
        game.play(rules, action, &mut events)?;
        self.steps.push(Step { memo, action, events });
        self.games.push(game);
        Ok(())
    }

    /// Takes the step that an agent has chosen, and says whether there was one.
    pub fn follow(&mut self, rules: &Rules, casebook: &Casebook, next: &Next) -> bool {
        match next {
            Next::Act(action) => self.push(rules, None, *action).is_ok(),
            Next::Decide(decision) => {
                let memo = Some(Arc::new(Memo::new(casebook, decision)));
                decision.deed.actions.first().is_some_and(|&action| self.push(rules, memo, action).is_ok())
            }
            Next::Over => false,
        }
    }

    /// The same past, from no point of which the real future can be seen.
    pub fn veiled(self, seed: u64) -> History {
        let games = self.games.iter().map(|game| game.redrawn(seed)).collect();
        History { setup: Setup { seed: 0, ..self.setup }, is_veiled: true, games, ..self }
    }

    /// The same game up to a step.
    pub fn until(&self, step: usize) -> History {
        History {
            opening: self.opening.clone(),
            steps: self.steps[..step].into(),
            games: self.games[..=step].into(),
            ..*self
        }
    }
}

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::deed::ActionList;
use super::reflex::reflex;
use super::{Deed, Topic};
use crate::andor::{
    Action, BadPosition, ByHero, Hero, IllegalAction, Outcome, Prompt, Rules, Setup, Space, State, Stream, Witness,
};

/// What a hero has told the others. It stands until their next turn or the end of their day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intention {
    Hunt(Space),
    Fetch,
}

/// A state, and what the players have said and settled on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub state: State,
    pub intentions: ByHero<Option<Intention>>,
    /// Actions that have been decided on but not taken, last first.
    resolved: ActionList,
    seed: u64,
    step: u32,
}

impl Game {
    pub fn new(rules: &Rules, setup: Setup, witness: &mut impl Witness) -> Game {
        Game::at(State::new(rules, setup, witness), setup.seed)
    }

    fn at(state: State, seed: u64) -> Game {
        Game { state, intentions: ByHero::default(), resolved: ActionList::new(), seed, step: 0 }
    }

    /// The state's notation, then a word such as `!Dh13` (the dwarf hunts on 13) or `!Af` for each intention.
    pub fn position(&self, rules: &Rules) -> String {
        let words = self.state.team.iter().filter_map(|hero| match self.intentions[hero]? {
            Intention::Hunt(space) => Some(format!(" !{}h{space}", hero.initial())),
            Intention::Fetch => Some(format!(" !{}f", hero.initial())),
        });
        self.state.position(rules) + &words.collect::<String>()
    }

    pub fn from_position(rules: &Rules, line: &str) -> Result<Game, BadPosition> {
        let mut parts = line.split(" !");
        let mut game = Game::at(State::from_position(rules, parts.next().unwrap_or_default(), 0)?, 0);
        for word in parts.map(str::trim) {
            let read = Hero::ALL.into_iter().find_map(|hero| match word.strip_prefix(hero.initial())? {
                "f" => Some((hero, Intention::Fetch)),
                rest => Some((hero, Intention::Hunt(rest.strip_prefix('h')?.parse().ok()?))),
            });
            let (hero, intention) = read.ok_or_else(|| BadPosition::Word(word.into()))?;
            game.intentions[hero] = Some(intention);
        }
        Ok(game)
    }

    /// A generator for whoever chooses now, keyed by the seed and the step.
    pub(super) fn rng(&self) -> Pcg32 {
        Stream::Player(self.step).of(self.seed)
    }

    /// The `nth` of the futures that could follow, with all that is hidden drawn anew.
    pub(super) fn future(&self, nth: usize) -> Game {
        self.redrawn(self.rng().next_u64().wrapping_add(nth as u64))
    }

    pub(super) fn redrawn(&self, seed: u64) -> Game {
        Game { state: self.state.redrawn(seed), seed, ..*self }
    }

    /// Settles on a deed, whose actions then come one by one from [`routine`](Self::routine).
    pub fn resolve(&mut self, deed: &Deed) {
        if matches!(self.state.prompt, Prompt::Turn(_)) {
            self.intentions[self.state.turn] = deed.intention;
            self.resolved.clear();
        }
        let room = self.resolved.capacity() - self.resolved.len();
        self.resolved.extend(deed.actions.iter().take(room).rev().copied());
    }

    /// Whether the next step is one that cases or the coach choose.
    pub fn awaits_decision(&self, rules: &Rules) -> bool {
        self.state.outcome().is_none() && self.routine(rules).is_none()
    }

    pub(super) fn is_resolved(&self) -> bool {
        !self.resolved.is_empty()
    }

    /// The next action of what has been settled on. Within a turn, those that the rules refuse are skipped.
    pub fn resolved_action(&self, rules: &Rules) -> Option<Action> {
        let depth = if matches!(self.state.prompt, Prompt::Turn(_)) { usize::MAX } else { 1 };
        self.resolved.iter().rev().take(depth).copied().find(|&action| self.state.allows(rules, action))
    }

    /// The next action if an agent needs no decision for it.
    pub fn routine(&self, rules: &Rules) -> Option<Action> {
        self.resolved_action(rules)
            .or_else(|| Topic::of_prompt(&self.state).is_none().then(|| reflex(rules, &self.state))?)
    }

    pub fn play(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) -> Result<(), IllegalAction> {
        let (hero, in_turn) = (self.state.turn, matches!(self.state.prompt, Prompt::Turn(_)));
        self.state.play(rules, action, witness)?;
        self.step += 1;
        if in_turn {
            let done = self.resolved.iter().rposition(|&other| other == action);
            self.resolved.truncate(done.filter(|_| action != Action::EndDay).unwrap_or(0));
        } else if self.resolved.last() == Some(&action) {
            self.resolved.pop();
        }
        if action == Action::EndDay {
            self.intentions[hero] = None;
        }
        Ok(())
    }

    /// Plays on to the next decision, and says whether there is one.
    pub(super) fn settle(&mut self, rules: &Rules) -> bool {
        while self.routine(rules).is_some_and(|action| self.play(rules, action, &mut ()).is_ok()) {}
        self.state.outcome().is_none()
    }

    /// Plays to the end with `choose` making every decision.
    pub(super) fn finish(&mut self, rules: &Rules, mut choose: impl FnMut(&Game) -> Deed) {
        while self.settle(rules) {
            let deed = choose(self);
            self.resolve(&deed);
        }
    }

    pub fn is_won(&self) -> bool {
        self.state.outcome() == Some(Outcome::Won)
    }
}

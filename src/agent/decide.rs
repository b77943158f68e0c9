use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Casebook, Deed, Game, Plan, Reasoning, Shelf, Topic, Trial, View, coach, revise};
use crate::andor::{Action, Hero, Rules, below};

/// How an agent decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// By the vote of the nearest cases alone.
    #[default]
    Cases,
    /// By the vote, with its best plans tried out in rollouts.
    Revised,
    /// By search, with no cases.
    Coach,
    /// Among the legal actions.
    Random,
}

impl Style {
    pub const ALL: [Style; 4] = [Style::Cases, Style::Revised, Style::Coach, Style::Random];

    pub fn name(self) -> &'static str {
        ["cases", "revised", "coach", "random"][self as usize]
    }
}

impl std::str::FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Style::ALL.into_iter().find(|style| style.name() == name);
        found.ok_or_else(|| crate::cbr::unknown("agent", name, Style::ALL.map(Style::name)))
    }
}

/// One choice, and the record of how it was made.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub hero: Hero,
    pub deed: Deed,
    /// None for a fallback or a random action.
    pub plan: Option<Plan>,
    pub reasoning: Option<Reasoning>,
    /// The chosen plan's place among the vote's candidates.
    pub chosen: Option<usize>,
    pub trials: Vec<Trial>,
}

impl Decision {
    pub fn plain(hero: Hero, deed: Deed) -> Decision {
        Decision { hero, deed, plan: None, reasoning: None, chosen: None, trials: Vec::new() }
    }

    /// The first plan of the vote that can be grounded.
    pub fn by_vote(shelf: &Shelf, view: &View, reasoning: Reasoning) -> Decision {
        let first = shelf.fitting(view, &reasoning.vote).next();
        Decision {
            hero: view.hero,
            deed: first.map_or_else(|| view.fallback(), |(_, deed)| deed),
            plan: first.map(|(place, _)| shelf.plan(&reasoning.vote.candidates[place]).clone()),
            chosen: first.map(|(place, _)| place),
            reasoning: Some(reasoning),
            trials: Vec::new(),
        }
    }

    /// Cases were asked, and none of their plans fitted.
    pub fn is_fallback(&self) -> bool {
        self.reasoning.is_some() && self.plan.is_none()
    }
}

/// What comes next in a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Act(Action),
    Decide(Box<Decision>),
    Over,
}

#[derive(Clone, Debug)]
pub struct Agent {
    pub style: Style,
    pub casebook: Arc<Casebook>,
}

impl Casebook {
    /// The decision of the cases alone, if they have a situation for the question.
    pub fn decide(&self, view: &View) -> Option<Decision> {
        let shelf = self.shelf(Topic::of(view)?)?;
        Some(Decision::by_vote(shelf, view, shelf.reason(view.hero, shelf.describe(view))))
    }

    /// Plays a game out by the cases alone.
    pub(super) fn finish(&self, rules: &Rules, game: &mut Game) {
        game.finish(rules, |game| {
            let view = View::new(rules, game);
            self.decide(&view).map_or_else(|| view.fallback(), |decision| decision.deed)
        });
    }
}

impl Agent {
    pub fn next(&self, rules: &Rules, game: &Game) -> Next {
        if game.state.outcome().is_some() {
            return Next::Over;
        }
        match game.routine(rules) {
            Some(action) if self.style != Style::Random || game.is_resolved() => Next::Act(action),
            _ => {
                let view = View::new(rules, game);
                self.decide(&view, game)
                    .map_or_else(|| Next::Act(view.fallback().actions[0]), |d| Next::Decide(Box::new(d)))
            }
        }
    }

    fn decide(&self, view: &View, game: &Game) -> Option<Decision> {
        match self.style {
            Style::Cases => self.casebook.decide(view),
            Style::Revised => Some(revise::revise(&self.casebook, view, game, self.casebook.decide(view)?)),
            Style::Coach => Some(coach::decide(view, game, coach::FULL_EFFORT)),
            Style::Random => {
                let actions = game.state.legal_actions(view.rules);
                let deed = Deed::of(actions[below(&mut game.rng(), actions.len())]);
                Some(Decision::plain(view.hero, deed))
            }
        }
    }

    /// Plays to the end, showing `watch` each decision and action before it is carried out.
    pub fn play_out(&self, rules: &Rules, game: &mut Game, watch: impl FnMut(&Game, &Next)) {
        game.play_out(rules, |game| self.next(rules, game), watch);
    }
}

impl Game {
    pub(super) fn play_out(
        &mut self,
        rules: &Rules,
        next: impl Fn(&Game) -> Next,
        mut watch: impl FnMut(&Game, &Next),
    ) {
        loop {
            let next = next(self);
            watch(self, &next);
            match next {
                Next::Act(action) => self.play(rules, action, &mut ()).expect("agents choose legal actions"),
                Next::Decide(decision) => self.resolve(&decision.deed),
                Next::Over => return,
            }
        }
    }
}

//! Prompts as people meet them.

use super::{Action, Feature, Hero, HeroSet, MAX_STRENGTH, Prompt, Rules, Stage, State, Thing};

impl State {
    /// Who gives the answer when these heroes are people. An agent never shares out what a person has a part in.
    pub fn answerer(&self, people: HeroSet) -> Hero {
        let sharers = if let Prompt::Share { among, .. } = self.prompt {
            among.filter(|hero| people.contains(hero))
        } else {
            HeroSet::EMPTY
        };
        sharers.first_from(self.chooser()).unwrap_or(self.chooser())
    }

    /// Why the hero on turn may not take an action that [`allows`](Self::allows) refuses.
    pub fn refusal(&self, rules: &Rules, action: Action) -> String {
        let sheet = &self.heroes[self.turn];
        let is_main = matches!(action, Action::Step(_) | Action::Fight(_) | Action::Pass | Action::EndDay);
        match action {
            _ if !matches!(self.prompt, Prompt::Turn(Stage::Before | Stage::After)) => {
                "there is a question to answer first".into()
            }
            _ if is_main && self.prompt == Prompt::Turn(Stage::After) => "you have had this turn's action".into(),
            _ if is_main && sheet.hours_left() == 0 => "you have no hour left that you can pay for".into(),
            Action::Fight(_) => "no creature is in your reach".into(),
            Action::Drink if rules.spaces_with(Feature::Well).contains(sheet.space) => "the well is empty".into(),
            Action::Drink => "there is no well here".into(),
            Action::BuyStrength => match rules.strength_price(self.turn, sheet.space) {
                None => "there is no merchant here".into(),
                Some(_) if sheet.strength == MAX_STRENGTH => "you are as strong as can be".into(),
                Some(price) => format!("it costs {price} gold"),
            },
            Action::Take(thing) if self.dropped & thing.bit() != 0 => "you have just put it down".into(),
            Action::Take(Thing::Cargo(_)) => "it does not lie here".into(),
            _ => "not now".into(),
        }
    }
}

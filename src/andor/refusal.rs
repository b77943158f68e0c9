//! Prompts as people meet them.

use super::{Action, Feature, Hero, HeroSet, MAX_STRENGTH, Prompt, Rules, Stage, State, Thing, Whereabouts};

impl State {
    /// Who gives the answer when these heroes are people. An agent never shares out what a person has a part in.
    pub fn answerer(&self, people: HeroSet) -> Hero {
        let concerned = match self.prompt {
            Prompt::Share { among, .. } | Prompt::Pick { among, .. } => among,
            Prompt::Hand { .. } | Prompt::Ransom { .. } | Prompt::Abandon => self.team,
            _ => HeroSet::EMPTY,
        };
        concerned.filter(|hero| people.contains(hero)).first_from(self.chooser()).unwrap_or(self.chooser())
    }

    /// Why the hero on turn may not take an action that [`allows`](Self::allows) refuses.
    pub fn refusal(&self, rules: &Rules, action: Action) -> String {
        let sheet = &self.heroes[self.turn];
        let is_main = action.is_main();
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
            Action::Take(thing) if self.is_at(thing, Whereabouts::On(sheet.space)) => {
                "you have no slot free for it".into()
            }
            Action::Buy(item) => match self.price(rules, self.turn, item, sheet.space) {
                None => "it is not sold here".into(),
                Some(price) if price > sheet.gold => format!("it costs {price} gold"),
                Some(_) if !self.is_in_stock(item) => "there is none in stock".into(),
                Some(_) => "you have no slot free for it".into(),
            },
            Action::Take(Thing::Cargo(_)) => "it does not lie here".into(),
            _ => "not now".into(),
        }
    }
}

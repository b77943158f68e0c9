//! Winning and losing.

use serde::{Deserialize, Serialize};

use super::{CargoId, Condition, Cue, Effect, Entrance, Event, FoeId, Letter, Prompt, Rules, SpaceSet, State, Witness};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Loss {
    Castle,
    Cargo,
    Time,
}

impl Loss {
    pub const ALL: [Loss; 3] = [Loss::Castle, Loss::Cargo, Loss::Time];

    pub fn name(self) -> &'static str {
        ["castle fell", "cargo caught", "out of time"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Won => "won",
            Outcome::Lost(loss) => loss.name(),
        }
    }

    pub fn describe(self, rules: &Rules) -> String {
        let legend = rules.legend();
        let named = |fragile: bool| {
            let cargo = legend.cargo.iter().filter(|cargo| if fragile { cargo.fragile } else { cargo.precious });
            Some(cargo.map(|cargo| cargo.name.as_str()).collect::<Vec<_>>().join(" or the "))
                .filter(|all| !all.is_empty())
        };
        match self {
            Outcome::Won => {
                let arrived = legend.cargo.iter().map(|cargo| format!("the {} arrived", cargo.name));
                let deeds: Vec<_> = arrived.chain(legend.foes.iter().map(|foe| format!("the {foe} fell"))).collect();
                format!("Won: {}", if deeds.is_empty() { "the castle held".into() } else { deeds.join(" and ") })
            }
            Outcome::Lost(Loss::Castle) if legend.foes.is_empty() => {
                "Lost: a creature entered the castle with no shield free".into()
            }
            Outcome::Lost(Loss::Castle) => "Lost: the castle fell".into(),
            Outcome::Lost(Loss::Cargo) => {
                let met = named(true).map(|cargo| format!("a creature met the {cargo}"));
                let gone = named(false).map(|cargo| format!("the {cargo} is gone"));
                format!("Lost: {}", met.into_iter().chain(gone).collect::<Vec<_>>().join(", or "))
            }
            Outcome::Lost(Loss::Time) if legend.judged_at_n => "Lost: the narrator reached N with a goal unmet".into(),
            Outcome::Lost(Loss::Time) => "Lost: the narrator reached N".into(),
        }
    }
}

impl State {
    pub fn outcome(&self) -> Option<Outcome> {
        match self.prompt {
            Prompt::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn is_delivered(&self, rules: &Rules, id: CargoId) -> bool {
        self.cargo_space(id) == Some(rules.cargo(id).goal)
    }

    pub fn is_slain(&self, foe: FoeId) -> bool {
        self.props.slain >> foe.0 & 1 == 1
    }

    pub(super) fn meets(&self, rules: &Rules, condition: &Condition) -> bool {
        match condition {
            Condition::WitchFound => self.props.witch.is_some(),
            Condition::Defeated(name) => rules.legend().foe_named(name).is_some_and(|foe| self.is_slain(foe)),
            Condition::Delivered(name) => {
                rules.legend().cargo_named(name).is_some_and(|id| self.is_delivered(rules, id))
            }
            Condition::HeroOn(space) => self.hero_spaces().contains(*space),
        }
    }

    pub(super) fn is_cargo_caught(&self, rules: &Rules, deadly: SpaceSet) -> bool {
        let mut fragile = rules.legend().cargo_ids().filter(|&id| rules.cargo(id).fragile);
        fragile.any(|id| self.cargo_space(id).is_some_and(|space| deadly.contains(space)))
    }

    /// The first outcome stands.
    pub(super) fn end(&mut self, outcome: Outcome, witness: &mut impl Witness) {
        if self.outcome().is_none() {
            self.prompt = Prompt::Over(outcome);
            self.agenda.clear();
            witness.see(Event::Ended(outcome));
        }
    }

    /// Ends the game if it is decided. A loss of the cargo comes before a win.
    pub(super) fn judge(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let (legend, is_last) = (rules.legend(), self.letter == Letter::LAST);
        if self.is_cargo_caught(rules, self.creatures.occupied()) {
            self.end(Outcome::Lost(Loss::Cargo), witness);
        } else if (is_last || !legend.judged_at_n)
            && legend.cargo_ids().all(|id| self.is_delivered(rules, id))
            && legend.foe_ids().all(|foe| self.is_slain(foe))
        {
            self.end(Outcome::Won, witness);
        } else if is_last {
            self.end(Outcome::Lost(Loss::Time), witness);
        }
    }
}

impl Rules {
    /// Whether the narrator jumps to N when a foe is defeated.
    pub fn ends_with(&self, foe: FoeId) -> bool {
        let defeat = Condition::Defeated(self.legend().foe(foe).into());
        self.legend().triggers.iter().any(|(when, card)| *when == defeat && card.contains(&Effect::JumpToN))
    }

    /// What it takes to win, in words.
    pub fn briefing(&self) -> String {
        let legend = self.legend();
        let comes = |name: &str, Entrance { cue, space, effect }: &Entrance| {
            let is_sure = self
                .scenario()
                .effects()
                .filter(|(.., e)| e.brings_cargo(name).or(e.brings_foe(name)).is_some())
                .count()
                == 1;
            let place = if is_sure { format!(" on {space}") } else { String::new() };
            let borne = matches!(effect, Effect::Champion { carries: Some(cargo), .. } if cargo == name);
            let bearer = if borne { ", borne by a creature" } else { "" };
            match cue {
                Cue::Letter(letter) => format!("At {letter} the {name} appears{place}{bearer}"),
                Cue::Fog(_) => format!("One of the fog tokens brings the {name}{place}{bearer}"),
                Cue::Other => format!("Later the {name} appears{place}{bearer}"),
            }
        };
        let errands = legend.cargo_ids().map(|id| {
            let cargo = self.cargo(id);
            let fragile = if cargo.fragile { " It must never share a space with a creature." } else { "" };
            format!(
                " {}: bring it to {} before the narrator reaches N.{fragile}",
                comes(&cargo.name, self.entrance(id)),
                cargo.goal
            )
        });
        let fights = legend.foe_ids().map(|id| {
            let name = legend.foe(id);
            let last = if self.ends_with(id) { " That ends the game, so do it last." } else { "" };
            format!(" {}: defeat it.{last}", comes(name, self.foe_entrance(id)))
        });
        format!("Keep the creatures out of the castle.{}", errands.chain(fights).collect::<String>())
    }
}

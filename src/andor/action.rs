use serde::{Deserialize, Serialize};

use super::{CargoId, Hero, Rules, Space, Stat};

/// Something that can change hands. Gold moves a coin at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Thing {
    Coin,
    Cargo(CargoId),
}

impl Thing {
    pub fn name(self, rules: &Rules) -> String {
        match self {
            Thing::Coin => "a coin".into(),
            Thing::Cargo(id) => format!("the {}", rules.cargo(id).name),
        }
    }

    pub(super) fn bit(self) -> u8 {
        match self {
            Thing::Coin => 1,
            Thing::Cargo(id) => 2 << id.0,
        }
    }
}

/// One choice that the rules give a hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Step(Space),
    Stop,
    Fight(Space),
    Pass,
    EndDay,
    #[default]
    EndTurn,

    Drink,
    BuyStrength,
    Take(Thing),
    PutDown(Thing),
    Give(Thing, Hero),

    Invite(Hero),
    Attack,
    RollAgain,
    Keep,
    /// Turns over a die that shows this face.
    TurnDie(u8),
    FightOn,
    Withdraw,

    Accept,
    Decline,
    /// Gives one point of what is being shared to a hero.
    Assign(Hero, Stat),
    Reveal(Space),
}

impl Action {
    /// In words, as a prompt or a log shows it.
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Action::Step(space) => format!("step to {space}"),
            Action::Stop => "stop".into(),
            Action::Fight(space) => format!("fight on {space}"),
            Action::Pass => "pass".into(),
            Action::EndDay => "end the day".into(),
            Action::EndTurn => "end the turn".into(),
            Action::Drink => "drink".into(),
            Action::BuyStrength => "buy strength".into(),
            Action::Take(thing) => format!("take {}", thing.name(rules)),
            Action::PutDown(thing) => format!("put down {}", thing.name(rules)),
            Action::Give(thing, hero) => format!("give {} to the {hero}", thing.name(rules)),
            Action::Invite(hero) => format!("invite the {hero}"),
            Action::Attack => "attack".into(),
            Action::RollAgain => "roll again".into(),
            Action::Keep => "keep the dice".into(),
            Action::TurnDie(face) => format!("turn the {face} over"),
            Action::FightOn => "fight on".into(),
            Action::Withdraw => "withdraw".into(),
            Action::Accept => "accept".into(),
            Action::Decline => "decline".into(),
            Action::Assign(hero, stat) => format!("a point of {stat} for the {hero}"),
            Action::Reveal(space) => format!("look under the fog on {space}"),
        }
    }
}

use serde::{Deserialize, Serialize};

use super::{CargoId, Hero, Item, Rules, Slot, Space, Stat};

/// Something that can change hands. Gold moves a coin at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Thing {
    Coin,
    Cargo(CargoId),
    Item(Item),
    Farmer,
}

impl Thing {
    pub fn name(self, rules: &Rules) -> String {
        match self {
            Thing::Coin => "a coin".into(),
            Thing::Cargo(id) => format!("the {}", rules.cargo(id).name),
            Thing::Item(item) => format!("a {item}"),
            Thing::Farmer => "a farmer".into(),
        }
    }

    pub fn slot(self) -> Option<Slot> {
        match self {
            Thing::Cargo(_) => Some(Slot::Small),
            Thing::Item(item) => Some(item.slot()),
            Thing::Coin | Thing::Farmer => None,
        }
    }

    /// Its value as a medicinal herb, which is 0 for anything else.
    pub fn herb(self, rules: &Rules) -> u8 {
        match self {
            Thing::Item(Item::Herb) => 3,
            Thing::Item(Item::StrongHerb) => 4,
            Thing::Cargo(id) => rules.cargo(id).herb,
            _ => 0,
        }
    }

    /// The free steps that one use of it gives.
    pub fn steps(self, rules: &Rules) -> u8 {
        if self.is(Item::Wineskin) { 1 } else { self.herb(rules) }
    }

    /// Whether it is an item of this kind, fresh or used.
    pub fn is(self, kind: Item) -> bool {
        matches!(self, Thing::Item(item) if item.fresh() == kind)
    }

    pub(super) fn bit(self) -> u32 {
        match self {
            Thing::Coin => 1,
            Thing::Cargo(id) => 2 << id.index().min(CargoId::LIMIT),
            Thing::Farmer => 2 << CargoId::LIMIT,
            Thing::Item(item) => 4 << (CargoId::LIMIT + item as usize),
        }
    }
}

/// One choice that the rules give a hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Step(Space),
    /// Moves the prince a step.
    Lead(Space),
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
    Ask(Thing, Hero),
    Buy(Item),
    /// Makes the trade that waits on this space.
    Bargain,
    /// Uses a wineskin or a herb for free steps.
    Hasten(Thing),
    /// Uses a herb for willpower.
    Eat(Thing),
    /// Sends the falcon, so that things can be given and asked for from afar.
    Fly(Hero),
    /// Uses the telescope.
    Look,

    Invite(Hero),
    Attack,
    RollAgain,
    Keep,
    /// Turns over a die that shows this face.
    TurnDie(u8),
    /// Uses a brew or a herb on the roll.
    Boost(Thing),
    FightOn,
    Withdraw,

    Accept,
    Decline,
    /// Gives one point of what is being shared to a hero.
    Assign(Hero, Stat),
    Reveal(Space),
    Choose(Hero),
    /// Gives up a farmer on this space.
    Abandon(Space),
}

impl Action {
    /// Whether it is, or is part of, a turn's one action.
    pub fn is_main(self) -> bool {
        matches!(self, Action::Step(_) | Action::Lead(_) | Action::Fight(_) | Action::Pass | Action::EndDay)
    }

    /// The thing that it uses up.
    pub fn spends(self) -> Option<Thing> {
        if let Action::Hasten(thing) | Action::Eat(thing) | Action::Boost(thing) = self { Some(thing) } else { None }
    }

    /// In words, as a prompt or a log shows it.
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Action::Step(space) => format!("step to {space}"),
            Action::Lead(space) => format!("move the prince to {space}"),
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
            Action::Ask(thing, hero) => format!("ask the {hero} for {}", thing.name(rules)),
            Action::Buy(item) => format!("buy a {item}"),
            Action::Bargain => "strike the bargain".into(),
            Action::Hasten(thing) if thing.steps(rules) == 1 => format!("use {} for a step", thing.name(rules)),
            Action::Hasten(thing) => format!("use {} for {} steps", thing.name(rules), thing.steps(rules)),
            Action::Eat(thing) => format!("use {} for willpower", thing.name(rules)),
            Action::Fly(hero) => format!("send the falcon to the {hero}"),
            Action::Look => "look through the telescope".into(),
            Action::Boost(thing) => format!("use {} on the roll", thing.name(rules)),
            Action::Choose(hero) => format!("choose the {hero}"),
            Action::Abandon(space) => format!("give up the farmer on {space}"),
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

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::props::is_default;
use super::{Condition, Effect, Letter, Space};

/// A thing that the heroes must bring somewhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub name: String,
    pub goal: Space,
    /// The legend is lost if this shares a space with a creature.
    #[serde(default)]
    pub fragile: bool,
    /// The legend is lost as soon as this is spent, or a creature takes it into the castle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub precious: bool,
    /// It can be spent as a medicinal herb of this value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub herb: u8,
}

/// A place in a legend's list of cargo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CargoId(pub(super) u8);

impl CargoId {
    /// As many as one hero has small slots.
    pub const LIMIT: usize = 3;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A place in a legend's list of foes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FoeId(pub(super) u8);

/// It is won when each cargo is on its goal and each foe is defeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legend {
    /// The short name that recorded positions use.
    pub id: String,
    pub name: String,
    /// The name of its event deck.
    pub events: String,
    /// For 2, 3 and 4 heroes.
    pub shields: [u8; 3],
    #[serde(default)]
    pub first_hero_in_castle: bool,
    /// Merchants sell items, and heroes may ask one another for things.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trade: bool,
    /// The goals count only once the narrator is on N.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judged_at_n: bool,
    /// How many there are of each fog token, and what it does.
    #[serde(default)]
    pub fog: Vec<(u8, Vec<Effect>)>,
    #[serde(default)]
    pub cargo: Vec<Cargo>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes: Vec<String>,
    pub setup: Vec<Effect>,
    pub cards: BTreeMap<Letter, Vec<Effect>>,
    /// Cards that other cards play by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side_cards: BTreeMap<String, Vec<Effect>>,
    /// Each is played once, when its condition first holds after a move, a victory or a sunrise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub triggers: Vec<(Condition, Vec<Effect>)>,
}

impl Legend {
    pub fn cargo_ids(&self) -> impl Iterator<Item = CargoId> + use<> {
        (0..self.cargo.len() as u8).map(CargoId)
    }

    pub fn cargo_named(&self, name: &str) -> Option<CargoId> {
        self.cargo_ids().find(|id| self.cargo[id.index()].name == name)
    }

    pub fn foe_ids(&self) -> impl Iterator<Item = FoeId> + use<> {
        (0..self.foes.len() as u8).map(FoeId)
    }

    pub fn foe(&self, id: FoeId) -> &str {
        &self.foes[usize::from(id.0)]
    }

    pub(super) fn foe_named(&self, name: &str) -> Option<FoeId> {
        self.foe_ids().find(|&id| self.foe(id) == name)
    }

    pub(super) fn side_card_named(&self, name: &str) -> Option<u8> {
        self.side_cards.keys().position(|other| other == name).map(|index| index as u8)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    /// A card that lies on top of the shuffled ones.
    #[serde(default)]
    pub first: Option<Vec<Effect>>,
    pub cards: Vec<Vec<Effect>>,
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Effect, Letter, Space};

/// A thing that the heroes must bring somewhere. The legend is won when all of them have arrived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub name: String,
    pub goal: Space,
    /// The legend is lost if this shares a space with a creature.
    #[serde(default)]
    pub fragile: bool,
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
    /// How many there are of each fog token, and what it does.
    #[serde(default)]
    pub fog: Vec<(u8, Vec<Effect>)>,
    pub cargo: Vec<Cargo>,
    pub setup: Vec<Effect>,
    pub cards: BTreeMap<Letter, Vec<Effect>>,
}

impl Legend {
    pub fn cargo_ids(&self) -> impl Iterator<Item = CargoId> + use<> {
        (0..self.cargo.len() as u8).map(CargoId)
    }

    pub fn cargo_named(&self, name: &str) -> Option<CargoId> {
        self.cargo_ids().find(|id| self.cargo[id.index()].name == name)
    }

    /// Each scripted effect in the order of play, with its letter.
    pub fn script(&self) -> impl Iterator<Item = (Letter, &Effect)> {
        let cards = self.cards.iter().flat_map(|(&letter, card)| card.iter().map(move |effect| (letter, effect)));
        self.setup.iter().map(|effect| (Letter::FIRST, effect)).chain(cards)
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

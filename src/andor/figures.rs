use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Hero, Space};

/// A kind of creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Gor,
    Skral,
    Wardrak,
    Troll,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Gor, Kind::Skral, Kind::Wardrak, Kind::Troll];

    pub fn name(self) -> &'static str {
        ["gor", "skral", "wardrak", "troll"][self as usize]
    }

    pub fn initial(self) -> char {
        ['g', 's', 'w', 't'][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Pairs of a willpower and the number of dice rolled from there upward.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DiceTrack(pub(super) Vec<(u8, u8)>);

impl DiceTrack {
    pub fn at(&self, willpower: u8) -> u8 {
        self.0.iter().rfind(|(from, _)| *from <= willpower).map_or(1, |(_, dice)| *dice)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroCard {
    /// Also the space that the hero starts on.
    pub rank: Space,
    pub dice: DiceTrack,
    /// Willpower from a well.
    pub well: u8,
    /// Gold for a point of strength in the mine.
    pub mine_price: u8,
    /// Fights from a neighbouring space, and rolls one die at a time.
    #[serde(default)]
    pub shoots: bool,
    /// Turns one die over in each battle round.
    #[serde(default)]
    pub turns_dice: bool,
    /// Gold off the witch's price.
    #[serde(default)]
    pub brew_discount: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureCard {
    pub strength: u8,
    pub willpower: u8,
    pub dice: DiceTrack,
    pub faces: [u8; 6],
    pub reward: u8,
    pub figures: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HeroCards {
    dwarf: HeroCard,
    warrior: HeroCard,
    archer: HeroCard,
    wizard: HeroCard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CreatureCards {
    gor: CreatureCard,
    skral: CreatureCard,
    wardrak: CreatureCard,
    troll: CreatureCard,
}

/// The printed values of the heroes and creatures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    heroes: HeroCards,
    creatures: CreatureCards,
    /// The order in which the kinds move at sunrise.
    pub march: Vec<Kind>,
    pub strength_price: u8,
}

impl Figures {
    pub fn hero(&self, hero: Hero) -> &HeroCard {
        match hero {
            Hero::Dwarf => &self.heroes.dwarf,
            Hero::Warrior => &self.heroes.warrior,
            Hero::Archer => &self.heroes.archer,
            Hero::Wizard => &self.heroes.wizard,
        }
    }

    pub fn creature(&self, kind: Kind) -> &CreatureCard {
        match kind {
            Kind::Gor => &self.creatures.gor,
            Kind::Skral => &self.creatures.skral,
            Kind::Wardrak => &self.creatures.wardrak,
            Kind::Troll => &self.creatures.troll,
        }
    }
}

use std::fmt;

use serde::{Deserialize, Serialize};

/// An item token, with the side that is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Item {
    #[default]
    Wineskin,
    HalfWineskin,
    Brew,
    HalfBrew,
    Telescope,
    Herb,
    StrongHerb,
    BlueStone,
    GreenStone,
    YellowStone,
    Shield,
    DentedShield,
    Bow,
    Falcon,
    TiredFalcon,
    Helm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Small,
    Large,
    Helm,
}

impl Slot {
    pub const ALL: [Slot; 3] = [Slot::Small, Slot::Large, Slot::Helm];

    pub fn count(self) -> u8 {
        if self == Slot::Small { 3 } else { 1 }
    }
}

impl Item {
    #[rustfmt::skip]
    pub const ALL: [Item; 16] = {
        use Item::*;
        [
            Wineskin, HalfWineskin, Brew, HalfBrew, Telescope, Herb, StrongHerb, BlueStone, GreenStone, YellowStone,
            Shield, DentedShield, Bow, Falcon, TiredFalcon, Helm,
        ]
    };
    /// What merchants sell.
    pub const WARES: [Item; 6] = [Item::Wineskin, Item::Shield, Item::Bow, Item::Helm, Item::Falcon, Item::Telescope];
    pub const STONES: [Item; 3] = [Item::BlueStone, Item::GreenStone, Item::YellowStone];
    /// The tokens in the box.
    pub(super) const TOKENS: usize = 33;

    #[rustfmt::skip]
    pub fn name(self) -> &'static str {
        [
            "wineskin", "half wineskin", "brew", "half brew", "telescope", "herb of 3", "herb of 4", "blue stone",
            "green stone", "yellow stone", "shield", "dented shield", "bow", "falcon", "tired falcon", "helm",
        ][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self.fresh() {
            Item::Wineskin => "two steps that cost no hour",
            Item::Brew => "twice, doubles a die in battle",
            Item::Telescope => "shows the tokens on neighbouring spaces",
            Item::Herb | Item::StrongHerb => "once, that many free steps, willpower or battle points",
            Item::Shield => "twice, wards off a lost round or a harmful event",
            Item::Bow => "fights from a neighbouring space",
            Item::Falcon => "once a day, swaps small things and gold at any distance",
            Item::Helm => "equal dice add up",
            _ => "three colours together roll the black die",
        }
    }

    pub fn slot(self) -> Slot {
        match self {
            Item::Helm => Slot::Helm,
            item if item >= Item::Shield => Slot::Large,
            _ => Slot::Small,
        }
    }

    /// The token as it lies in stock.
    pub fn fresh(self) -> Item {
        match self {
            Item::HalfWineskin => Item::Wineskin,
            Item::HalfBrew => Item::Brew,
            Item::DentedShield => Item::Shield,
            Item::TiredFalcon => Item::Falcon,
            item => item,
        }
    }

    /// What is left of it after one use.
    pub(super) fn used(self) -> Option<Item> {
        match self {
            Item::Wineskin => Some(Item::HalfWineskin),
            Item::Brew => Some(Item::HalfBrew),
            Item::Shield => Some(Item::DentedShield),
            Item::Falcon => Some(Item::TiredFalcon),
            _ => None,
        }
    }

    /// How many of its kind the box holds.
    pub fn stock(self) -> usize {
        match self.fresh() {
            Item::Wineskin | Item::Brew => 5,
            Item::Shield => 4,
            Item::Bow | Item::Helm => 3,
            Item::Herb => 1,
            _ => 2,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The items that a hero carries: a count of up to three for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pack(u32);

impl Pack {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self, item: Item) -> u8 {
        (self.0 >> (2 * item as u32) & 3) as u8
    }

    pub fn has(self, item: Item) -> bool {
        self.count(item) > 0
    }

    /// The token of a kind that is nearest to being used up.
    pub fn most_worn(self, kind: Item) -> Option<Item> {
        kind.used().into_iter().chain([kind]).find(|&item| self.has(item))
    }

    /// The uses left of a kind that lasts for two.
    pub fn uses(self, kind: Item) -> u8 {
        2 * self.count(kind) + kind.used().map_or(0, |half| self.count(half))
    }

    pub fn has_all_stones(self) -> bool {
        Item::STONES.into_iter().all(|stone| self.has(stone))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Item> + Clone {
        std::iter::from_fn(move || {
            Item::ALL.get(self.0.trailing_zeros() as usize / 2).copied().inspect(|&item| self.remove(item))
        })
    }

    /// The caller has seen to a free slot.
    pub(super) fn add(&mut self, item: Item) {
        self.0 += 1 << (2 * item as u32);
    }

    pub(super) fn remove(&mut self, item: Item) {
        self.0 -= u32::from(self.has(item)) << (2 * item as u32);
    }
}

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::props::is_default;
use super::{Hero, HeroSet, Item, Rules, Space, Thing};

pub(super) const MAX_DICE: usize = 5;
pub(super) const PIPS: [u8; 6] = [1, 2, 3, 4, 5, 6];
pub(super) const BLACK_DIE: [u8; 6] = [6, 6, 8, 10, 10, 12];
/// What the prince adds on the creature's space.
pub const PRINCE_STRENGTH: u8 = 4;

pub type Dice = ArrayVec<[u8; MAX_DICE]>;

/// A battle in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    pub space: Space,
    pub fighters: HeroSet,
    /// Who is still to be invited, to roll, or to say whether they fight on.
    pub pending: HeroSet,
    /// Rounds begun.
    pub round: u8,
    /// The creature's willpower.
    pub willpower: u8,
    /// The heroes' value less the creature's in the last round.
    pub margin: i16,
    pub roller: Hero,
    pub dice: Dice,
    /// The heroes' value from those who have rolled in this round.
    pub value: u16,
    pub die_turned: bool,
    /// The roller shoots a bow, rolls the black die, or has drunk a brew for this roll.
    #[serde(skip_serializing_if = "is_default")]
    pub bow: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub black: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub doubled: bool,
    /// Whose shields take the loss of this round.
    #[serde(skip_serializing_if = "is_default")]
    pub shielded: HeroSet,
}

impl Battle {
    /// What a creature's roll counts: its best result, where equal dice add up.
    pub fn creature_result(dice: &[u8]) -> u8 {
        dice.iter().map(|&face| dice.iter().filter(|&&other| other == face).sum()).max().unwrap_or(0)
    }

    pub fn shoots(&self, rules: &Rules) -> bool {
        self.bow || rules.figures().hero(self.roller).shoots
    }

    /// The dice that could count for the hero who has just rolled.
    pub fn live_dice(&self, rules: &Rules) -> &[u8] {
        &self.dice[if self.shoots(rules) { self.dice.len().saturating_sub(1) } else { 0 }..]
    }

    /// The other side of a die that has just been rolled.
    pub fn opposite(&self, face: u8) -> u8 {
        match face {
            6 | 10 if self.black => 16 - face,
            _ if self.black => 20 - face,
            _ => 7 - face,
        }
    }

    /// What these of the roller's dice count.
    pub fn count(&self, dice: &[u8], has_helm: bool, rules: &Rules) -> u8 {
        let best = dice.iter().max().copied().unwrap_or(0);
        match () {
            () if self.doubled => 2 * best,
            () if has_helm && !self.shoots(rules) => Battle::creature_result(dice),
            () => best,
        }
    }

    /// Whether a thing can add to the roll.
    pub(super) fn takes(&self, rules: &Rules, thing: Thing) -> bool {
        thing.is(Item::Brew) && !self.doubled || thing.herb(rules) > 0
    }
}

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{Hero, Item, Letter, Space, Whereabouts};

pub(super) const MAX_FARMERS: usize = 8;
pub(super) const MAX_SIDE_CARDS: usize = 8;
pub(super) const MAX_TRIGGERS: usize = 8;
pub(super) const MAX_FOES: usize = 4;
pub(super) const MAX_WAITING: usize = 16;
pub(super) const STONES: usize = 6;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The tokens, figures and markers that the full game adds to a position. All of them can be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Props {
    /// Items that lie face up.
    #[serde(skip_serializing_if = "is_default")]
    pub items: ArrayVec<[(Space, Item); Item::TOKENS]>,
    /// Rune stones that lie face down. A stone's colour is drawn when it is turned over.
    #[serde(skip_serializing_if = "is_default")]
    pub stones: ArrayVec<[Space; STONES]>,
    #[serde(skip_serializing_if = "is_default")]
    pub farmers: ArrayVec<[Whereabouts; MAX_FARMERS]>,
    #[serde(skip_serializing_if = "is_default")]
    pub prince: Option<Space>,
    #[serde(skip_serializing_if = "is_default")]
    pub witch: Option<Space>,
    /// What every creature adds to its strength today.
    #[serde(skip_serializing_if = "is_default")]
    pub fury: u8,
    /// Steps of this move that are paid for already.
    #[serde(skip_serializing_if = "is_default")]
    pub free_steps: u8,
    /// Whom the falcon of the hero on turn has flown to.
    #[serde(skip_serializing_if = "is_default")]
    pub falcon: Option<Hero>,
    /// Side cards that wait on the legend track.
    #[serde(skip_serializing_if = "is_default")]
    pub scheduled: ArrayVec<[(Letter, u8); MAX_SIDE_CARDS]>,
    /// The event card on top of the deck, once somebody has looked.
    #[serde(skip_serializing_if = "is_default")]
    pub next_card: Option<u8>,
    /// A bit for each foe defeated.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) slain: u8,
    /// A bit for each of the rules' waiting effects that lies on the board.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) waiting: u16,
    /// A bit for each trigger that has fired.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fired: u8,
    /// Things that the hero on turn has given away or been refused in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parted: u32,
}

use std::fmt;

use serde::{Deserialize, Serialize};

use super::props::is_default;
use super::{Feature, Hero, Item, Kind, Letter, Space};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stat {
    Strength,
    #[default]
    Willpower,
    Gold,
}

impl Stat {
    pub const ALL: [Stat; 3] = [Stat::Strength, Stat::Willpower, Stat::Gold];

    pub fn name(self) -> &'static str {
        ["strength", "willpower", "gold"][self as usize]
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// So many points of a stat.
pub type Amount = (Stat, u8);

/// The heroes that an effect touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Who {
    Everyone,
    /// The hero on turn, who for a fog token is the one that found it.
    Finder,
    Heroes(Vec<Hero>),
    Below(Stat, u8),
    Between(Space, Space),
    On(Feature),
    At(Vec<Space>),
    /// Those whose day is over.
    Asleep,
    LowestRank,
    HighestRank,
    /// Those who are none of these.
    Neither(Vec<Who>),
}

/// Something that holds of a position or does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    WitchFound,
    /// The foe of this name.
    Defeated(String),
    /// The cargo of this name is on its goal.
    Delivered(String),
    HeroOn(Space),
}

/// One of the creatures that can move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Which {
    Lowest(Kind),
    Highest,
}

/// The vocabulary shared by legend cards, event cards and fog tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Place(Kind, Vec<Space>),
    /// One creature unlike the rest of its kind.
    Champion {
        kind: Kind,
        at: Space,
        /// For 2, 3 and 4 heroes.
        #[serde(default)]
        strength: Option<[u8; 3]>,
        #[serde(default)]
        still: bool,
        #[serde(default)]
        carries: Option<String>,
        /// It is the legend's foe of this name.
        #[serde(default, skip_serializing_if = "is_default")]
        foe: Option<String>,
        /// A creature that is in its way is removed.
        #[serde(default, skip_serializing_if = "is_default")]
        ousts: bool,
    },
    /// A creature on the finder's space.
    Ambush(Kind),
    /// The creature takes one step along its arrow.
    Advance(Which),
    /// Today every creature is so much stronger.
    Fury(u8),

    /// Lays the named cargo on a space.
    Put(String, Space),
    Cut(Space, Space),
    Gold(u8, Space),
    DryWell(Space),
    Lay(Item, Space),
    /// So many rune stones, face down where two dice say.
    Stones(u8),
    Farmers(Vec<Space>),
    LoseFarmer,
    Prince(Space),
    PrinceLeaves,
    /// The witch settles on the finder's space.
    Witch,

    Change(Who, Stat, i8),
    Cap(Who, Stat, u8),
    Raise(Who, Stat, u8),
    Gain(Who, Item),
    /// Each of these heroes rolls a die for one of six changes.
    Gamble {
        who: Who,
        stat: Stat,
        by: [i8; 6],
        #[serde(default)]
        may: bool,
    },
    /// Today an overtime hour costs so much willpower.
    HourCosts(u8, u8),
    /// Today ends before this overtime hour.
    NoHour(u8),

    /// A gain or loss that the group splits as it likes.
    Share(Stat, i8),
    /// Items that the group hands out as it likes.
    Hand(Item, u8),
    /// A trade that each hero may make once.
    Offer {
        pay: Amount,
        gain: Amount,
    },
    /// Each hero may pay this for one of the merchants' items.
    Wares(Stat, u8),
    /// The group picks up to so many heroes, who each pay and gain.
    Choose {
        heroes: u8,
        among: Who,
        #[serde(default)]
        pay: Amount,
        #[serde(default)]
        gain: Amount,
        #[serde(default)]
        must: bool,
    },
    /// The first hero may look under this many fog tokens.
    Scout(u8),
    /// The last hero sees the next event card, and keeps or discards it.
    Foresee,

    /// A change for the first hero who stops on one of these spaces or, if `entering`, sets foot on one.
    Wait {
        on: Vec<Space>,
        change: (Stat, i8),
        #[serde(default)]
        entering: bool,
    },
    /// A trade that waits on a space until one hero makes it.
    Bargain {
        on: Space,
        pay: Amount,
        gain: Amount,
    },

    /// A shield cancels the rest of the card.
    Shieldable,
    /// So does paying this much willpower for 2, 3 and 4 heroes or, with `gold`, any mix of the two.
    Ransom {
        price: [u8; 3],
        #[serde(default)]
        gold: bool,
    },
    /// A die picks one of two, three or six effects.
    Roll(Vec<Effect>),
    If(Condition, Box<Effect>),
    /// Plays the side card of this name.
    Play(String),
    /// Plays it when the narrator reaches the letter.
    At(Letter, String),
    Say(String),
    DrawEvent,
    Sunrise,
    JumpToN,
}

impl Effect {
    /// This effect and those inside it.
    pub fn parts(&self) -> Vec<&Effect> {
        let inner = match self {
            Effect::Roll(effects) => &effects[..],
            Effect::If(_, effect) => std::slice::from_ref(&**effect),
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Effect::parts)).collect()
    }

    /// Where it brings the cargo of this name into play, if it does.
    pub(super) fn brings_cargo(&self, cargo: &str) -> Option<Space> {
        match self {
            Effect::Put(name, at) | Effect::Champion { carries: Some(name), at, .. } if name == cargo => Some(*at),
            _ => None,
        }
    }

    pub(super) fn brings_foe(&self, foe: &str) -> Option<Space> {
        match self {
            Effect::Champion { foe: Some(name), at, .. } if name == foe => Some(*at),
            _ => None,
        }
    }

    /// The spaces on which it lies in wait.
    pub fn lair(&self) -> &[Space] {
        match self {
            Effect::Wait { on, .. } => on,
            Effect::Bargain { on, .. } => std::slice::from_ref(on),
            _ => &[],
        }
    }
}

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Feature, Hero, Kind, Space};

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
    },
    /// Lays the named cargo on a space.
    Put(String, Space),
    Cut(Space, Space),
    Gold(u8, Space),
    DryWell(Space),
    Change(Who, Stat, i8),
    Cap(Who, Stat, u8),
    /// A gain or loss that the group splits as it likes.
    Share(Stat, i8),
    /// A trade that each hero may make once.
    Offer {
        pay: (Stat, u8),
        gain: (Stat, u8),
    },
    /// The first hero may look under this many fog tokens.
    Scout(u8),
    DrawEvent,
    Sunrise,
}

fn listed<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Who::Everyone => write!(f, "every hero"),
            Who::Finder => write!(f, "the finder"),
            Who::Heroes(heroes) => write!(f, "{}", listed(heroes)),
            Who::Below(stat, limit) => write!(f, "heroes below {limit} {stat}"),
            Who::Between(low, high) => write!(f, "heroes on {low}-{high}"),
            Who::On(feature) => write!(f, "heroes on a {} space", feature.name()),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Effect::Place(kind, spaces) if spaces.len() == 1 => write!(f, "a {kind} on {}", listed(spaces)),
            Effect::Place(kind, spaces) => write!(f, "{kind}s on {}", listed(spaces)),
            Effect::Champion { kind, at, .. } => write!(f, "a {kind} champion on {at}"),
            Effect::Put(name, space) => write!(f, "the {name} on {space}"),
            Effect::Cut(a, b) => write!(f, "the link {a}-{b} is cut"),
            Effect::Gold(amount, space) => write!(f, "{amount} gold on {space}"),
            Effect::DryWell(space) => write!(f, "the well on {space} dries up"),
            Effect::Change(who, stat, by) => write!(f, "{by:+} {stat} for {who}"),
            Effect::Cap(who, stat, limit) => write!(f, "{stat} drops to at most {limit} for {who}"),
            Effect::Share(stat, amount) => write!(f, "the group splits {amount:+} {stat}"),
            Effect::Offer { pay, gain } => write!(f, "each hero may pay {} {} for {} {}", pay.1, pay.0, gain.1, gain.0),
            Effect::Scout(tokens) => write!(f, "look under {tokens} fog tokens"),
            Effect::DrawEvent => write!(f, "an event card"),
            Effect::Sunrise => write!(f, "a sunrise"),
        }
    }
}

use serde::{Deserialize, Serialize};

use super::{Space, SpaceSet};

/// Something printed on a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    Castle,
    Well,
    Merchant,
    Mine,
    Fog,
    Forest,
    Mountain,
    River,
}

impl Feature {
    pub const ALL: [Feature; 8] = {
        use Feature::*;
        [Castle, Well, Merchant, Mine, Fog, Forest, Mountain, River]
    };

    pub fn name(self) -> &'static str {
        ["castle", "well", "merchant", "mine", "fog", "forest", "mountain", "river"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Printed {
    pub id: Space,
    pub neighbours: Vec<Space>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrow: Option<Space>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
}

/// The board as printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub spaces: Vec<Printed>,
}

impl Board {
    /// Each link once, lower number first.
    pub fn links(&self) -> impl Iterator<Item = (Space, Space)> {
        let both_ways = self.spaces.iter().flat_map(|space| space.neighbours.iter().map(|&other| (space.id, other)));
        both_ways.filter(|(a, b)| a < b)
    }

    pub(super) fn spaces_with(&self, feature: Feature) -> SpaceSet {
        self.spaces.iter().filter(|space| space.features.contains(&feature)).map(|space| space.id).collect()
    }
}

use serde::{Deserialize, Serialize};

use super::script::Script;
use super::{
    Board, Cargo, CargoId, Deck, Effect, Feature, Figures, Flaw, FoeId, Hero, Legend, Letter, Roads, Space, SpaceSet,
};

/// All the data that a game is played from, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub board: Board,
    pub figures: Figures,
    pub deck: Deck,
    pub legend: Legend,
}

/// What brings something into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Letter(Letter),
    /// The legend's fog token of this number.
    Fog(u8),
    /// A trigger, or an event.
    Other,
}

/// How the script brings a cargo or a foe into play. Where a die decides, this is the first of its choices.
#[derive(Clone, Debug)]
pub struct Entrance {
    pub cue: Cue,
    pub space: Space,
    pub effect: Effect,
}

/// Which parts of the full game some card, token or event brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cast {
    pub items: bool,
    pub farmers: bool,
    pub prince: bool,
    pub witch: bool,
    pub stones: bool,
    pub bargains: bool,
}

/// A checked [`Scenario`] with its tables built.
#[derive(Debug)]
pub struct Rules {
    scenario: Scenario,
    spaces: SpaceSet,
    features: [SpaceSet; Feature::ALL.len()],
    cuts: Vec<(Space, Space)>,
    /// One for each subset of `cuts`.
    roads: Vec<Roads>,
    cast: Cast,
    waiting: Vec<Effect>,
    cargo_entrances: Vec<Entrance>,
    foe_entrances: Vec<Entrance>,
}

impl Rules {
    pub fn new(scenario: Scenario) -> Result<Self, Vec<Flaw>> {
        let (flaws, cuts) = (scenario.flaws(), scenario.cuts());
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let roads = (0..1usize << cuts.len()).map(|subset| {
            let cut = cuts.iter().enumerate().filter(|(i, _)| subset >> i & 1 == 1).map(|(_, &link)| link);
            Roads::new(&scenario.board, &cut.collect::<Vec<_>>())
        });
        let legend = &scenario.legend;
        Ok(Rules {
            spaces: scenario.board.spaces.iter().map(|space| space.id).collect(),
            features: Feature::ALL.map(|feature| scenario.board.spaces_with(feature)),
            roads: roads.collect(),
            cast: scenario.cast(),
            waiting: scenario.waiting(),
            cargo_entrances: legend
                .cargo
                .iter()
                .filter_map(|cargo| scenario.entrance(|e| e.brings_cargo(&cargo.name)))
                .collect(),
            foe_entrances: legend.foes.iter().filter_map(|foe| scenario.entrance(|e| e.brings_foe(foe))).collect(),
            cuts,
            scenario,
        })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn legend(&self) -> &Legend {
        &self.scenario.legend
    }

    pub fn figures(&self) -> &Figures {
        &self.scenario.figures
    }

    pub fn cargo(&self, id: CargoId) -> &Cargo {
        &self.legend().cargo[id.index()]
    }

    pub fn entrance(&self, id: CargoId) -> &Entrance {
        &self.cargo_entrances[id.index()]
    }

    pub fn foe_entrance(&self, id: FoeId) -> &Entrance {
        &self.foe_entrances[usize::from(id.0)]
    }

    pub fn cast(&self) -> Cast {
        self.cast
    }

    pub fn spaces(&self) -> SpaceSet {
        self.spaces
    }

    pub fn spaces_with(&self, feature: Feature) -> SpaceSet {
        self.features[feature as usize]
    }

    /// The roads as printed.
    pub fn first_roads(&self) -> &Roads {
        &self.roads[0]
    }

    /// The roads once every link that can be cut has been.
    pub fn final_roads(&self) -> &Roads {
        &self.roads[self.roads.len() - 1]
    }

    /// The price of a point of strength, where it is sold.
    pub fn strength_price(&self, hero: Hero, space: Space) -> Option<u8> {
        let in_mine = self.spaces_with(Feature::Mine).contains(space);
        let price = if in_mine { self.figures().hero(hero).mine_price } else { self.figures().strength_price };
        self.spaces_with(Feature::Merchant).contains(space).then_some(price)
    }

    pub(super) fn cuts(&self) -> &[(Space, Space)] {
        &self.cuts
    }

    pub(super) fn waiting(&self) -> &[Effect] {
        &self.waiting
    }

    pub(super) fn roads(&self, cuts: u8) -> &Roads {
        &self.roads[usize::from(cuts)]
    }
}

impl Scenario {
    fn cast(&self) -> Cast {
        use Effect::*;
        let has = |wanted: fn(&Effect) -> bool| self.effects().any(|(.., effect)| wanted(effect));
        Cast {
            items: self.legend.trade
                || has(|e| matches!(e, Gain(..) | Lay(..) | Hand(..) | Wares(..) | Witch | Stones(_))),
            farmers: has(|effect| matches!(effect, Farmers(_))),
            prince: has(|effect| matches!(effect, Prince(_))),
            witch: has(|effect| matches!(effect, Witch)),
            stones: has(|effect| matches!(effect, Stones(_))),
            bargains: has(|effect| matches!(effect, Bargain { .. })),
        }
    }

    fn entrance(&self, brings: impl Fn(&Effect) -> Option<Space>) -> Option<Entrance> {
        self.effects().find_map(|(script, _, effect)| {
            Some(Entrance { space: brings(effect)?, cue: self.cue(script), effect: effect.clone() })
        })
    }

    fn cue(&self, script: Script) -> Cue {
        match script {
            Script::Setup => Cue::Letter(Letter::FIRST),
            Script::Letter(letter) => Cue::Letter(letter),
            Script::Fog(token) => Cue::Fog(token),
            Script::Card(_) | Script::Trigger(_) => Cue::Other,
            Script::Side(card) => {
                let is_it = |name: &str| self.legend.side_card_named(name) == Some(card);
                let cue = self.effects().find_map(|(caller, _, effect)| match effect {
                    Effect::Play(name) if is_it(name) => Some(self.cue(caller)),
                    Effect::At(letter, name) if is_it(name) => Some(Cue::Letter(*letter)),
                    _ => None,
                });
                cue.unwrap_or(Cue::Other)
            }
        }
    }
}

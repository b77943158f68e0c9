use serde::{Deserialize, Serialize};

use super::battle::MAX_DICE;
use super::chance::{MAX_CARDS, MAX_FOG};
use super::march::MAX_CREATURES;
use super::{
    Board, Cargo, CargoId, Deck, Effect, Feature, Figures, Hero, Kind, Legend, Letter, Roads, Space, SpaceSet,
};

const MAX_CUTS: usize = 4;
const MAX_EFFECTS: usize = 64;

/// All the data that a game is played from, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub board: Board,
    pub figures: Figures,
    pub deck: Deck,
    pub legend: Legend,
}

/// A mistake in a [`Scenario`], and the path of fields, keys and indexes that leads to it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    pub path: Vec<String>,
    pub cause: String,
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
    entrances: Vec<(Letter, Space)>,
}

impl Rules {
    pub fn new(scenario: Scenario) -> Result<Self, Vec<Flaw>> {
        let mut review = Review { scenario: &scenario, cuts: Vec::new(), flaws: Vec::new() };
        review.run();
        let Review { cuts, flaws, .. } = review;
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
            entrances: legend.cargo.iter().filter_map(|cargo| entrance(legend, cargo)).collect(),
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

    /// The letter at which the script brings this cargo into play, and where.
    pub fn entrance(&self, id: CargoId) -> (Letter, Space) {
        self.entrances[id.index()]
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

    pub(super) fn roads(&self, cuts: u8) -> &Roads {
        &self.roads[usize::from(cuts)]
    }
}

fn entrance(legend: &Legend, cargo: &Cargo) -> Option<(Letter, Space)> {
    legend.script().find_map(|(letter, effect)| match effect {
        Effect::Put(name, at) | Effect::Champion { carries: Some(name), at, .. } if *name == cargo.name => {
            Some((letter, *at))
        }
        _ => None,
    })
}

/// Scripts nest at most as setup, sunrise, card, event, which bounds the state's agenda and rules out loops.
#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Setup,
    Card,
    Event,
}

struct Review<'a> {
    scenario: &'a Scenario,
    cuts: Vec<(Space, Space)>,
    flaws: Vec<Flaw>,
}

impl Review<'_> {
    fn require(&mut self, holds: bool, path: &[&str], cause: impl ToString) {
        if !holds {
            self.flaws
                .push(Flaw { path: path.iter().map(|step| step.to_string()).collect(), cause: cause.to_string() });
        }
    }

    fn space(&mut self, space: Space, path: &[&str]) {
        let exists = self.scenario.board.spaces.iter().any(|printed| printed.id == space);
        self.require(exists, path, format_args!("there is no space {space}"));
    }

    fn run(&mut self) {
        self.board();
        self.figures();
        self.legend();
        let deck = &self.scenario.deck;
        let size = deck.cards.len();
        self.require((1..=MAX_CARDS).contains(&size), &["deck"], format_args!("a deck has 1 to {MAX_CARDS} cards"));
        for card in deck.first.iter().chain(&deck.cards) {
            self.script(card, &["deck"], Nesting::Event);
        }
        let few = self.cuts.len() <= MAX_CUTS;
        self.require(few, &["legend", "cards"], format_args!("a legend may cut at most {MAX_CUTS} links"));
    }

    fn board(&mut self) {
        let spaces = &self.scenario.board.spaces;
        self.space(Space::CASTLE, &["board"]);
        for space in spaces {
            let id = space.id;
            for &other in &space.neighbours {
                let mutual = spaces.iter().any(|printed| printed.id == other && printed.neighbours.contains(&id));
                self.require(mutual, &["board"], format_args!("{other} does not list {id} as its neighbour"));
            }
            let along_link = space.arrow.is_none_or(|to| space.neighbours.contains(&to));
            self.require(along_link, &["board"], format_args!("the arrow of {id} follows no link"));
        }
        if self.flaws.is_empty() {
            let roads = Roads::new(&self.scenario.board, &[]);
            for id in spaces.iter().map(|space| space.id) {
                let arrives = roads.march_length(id) < Roads::FAR;
                self.require(arrives, &["board"], format_args!("the arrows from {id} never reach the castle"));
            }
        }
    }

    fn figures(&mut self) {
        let figures = &self.scenario.figures;
        let heroes = Hero::ALL.map(|hero| figures.hero(hero));
        let creatures = Kind::ALL.map(|kind| figures.creature(kind));
        let tracks = heroes.iter().map(|card| &card.dice).chain(creatures.iter().map(|card| &card.dice));
        let rollable = tracks.flat_map(|track| &track.0).all(|&(_, dice)| (1..=MAX_DICE).contains(&dice.into()));
        self.require(rollable, &["figures"], format_args!("a figure rolls 1 to {MAX_DICE} dice"));
        let total: usize = creatures.iter().map(|card| usize::from(card.figures)).sum();
        self.require(total <= MAX_CREATURES, &["figures"], format_args!("at most {MAX_CREATURES} creatures fit"));
        let plain =
            creatures.iter().all(|card| card.reward > 0 && card.willpower > 0 && card.faces.iter().all(|&f| f <= 20));
        self.require(plain, &["figures"], "a creature needs willpower, a reward, and die faces of at most 20");
        for card in heroes {
            self.space(card.rank, &["figures"]);
            self.require(card.mine_price.min(figures.strength_price) > 0, &["figures"], "strength is never free");
        }
    }

    fn legend(&mut self) {
        let legend = &self.scenario.legend;
        let plain = !legend.id.is_empty() && legend.id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        self.require(plain, &["legend", "id"], "an id is made of letters, digits and hyphens");
        self.script(&legend.setup, &["legend", "setup"], Nesting::Setup);
        for (letter, card) in &legend.cards {
            self.script(card, &["legend", "cards", &letter.to_string()], Nesting::Card);
        }
        for (i, (_, token)) in legend.fog.iter().enumerate() {
            self.script(token, &["legend", "fog", &i.to_string(), "1"], Nesting::Card);
        }
        let tokens: usize = legend.fog.iter().map(|(count, _)| usize::from(*count)).sum();
        let room = self.scenario.board.spaces_with(Feature::Fog).len().min(MAX_FOG);
        let fits = tokens <= room && legend.fog.len() <= MAX_FOG;
        self.require(fits, &["legend", "fog"], format_args!("there is room for {room} fog tokens"));
        let fits = (1..=CargoId::LIMIT).contains(&legend.cargo.len());
        self.require(fits, &["legend", "cargo"], format_args!("a legend has 1 to {} cargoes", CargoId::LIMIT));
        for (i, cargo) in legend.cargo.iter().enumerate() {
            let path = ["legend", "cargo", &i.to_string()];
            self.space(cargo.goal, &path);
            let enters = entrance(legend, cargo).is_some();
            self.require(enters, &path, format_args!("no card brings the {} into play", cargo.name));
        }
    }

    fn script(&mut self, effects: &[Effect], path: &[&str], nesting: Nesting) {
        self.require(effects.len() <= MAX_EFFECTS, path, format_args!("a card has at most {MAX_EFFECTS} effects"));
        for (i, effect) in effects.iter().enumerate().take(MAX_EFFECTS) {
            self.effect(effect, &[path, &[&i.to_string()]].concat(), nesting);
        }
    }

    fn effect(&mut self, effect: &Effect, path: &[&str], nesting: Nesting) {
        let board = &self.scenario.board;
        match effect {
            Effect::Place(_, spaces) => spaces.iter().for_each(|&space| self.space(space, path)),
            Effect::Champion { at, .. } | Effect::Put(_, at) | Effect::Gold(_, at) => self.space(*at, path),
            &Effect::Cut(a, b) => {
                let link = (a.min(b), a.max(b));
                self.require(board.links().any(|other| other == link), path, format_args!("no link joins {a} and {b}"));
                if !self.cuts.contains(&link) {
                    self.cuts.push(link);
                }
            }
            Effect::DryWell(at) => {
                let is_well = board.spaces_with(Feature::Well).contains(*at);
                self.require(is_well, path, format_args!("there is no well on {at}"));
            }
            Effect::DrawEvent => self.require(nesting != Nesting::Event, path, "an event card cannot draw another"),
            Effect::Sunrise => self.require(nesting == Nesting::Setup, path, "only the setup can call a sunrise"),
            Effect::Change(..) | Effect::Cap(..) | Effect::Share(..) | Effect::Offer { .. } | Effect::Scout(_) => {}
        }
        if let Effect::Put(name, _) | Effect::Champion { carries: Some(name), .. } = effect {
            let known = self.scenario.legend.cargo_named(name).is_some();
            self.require(known, path, format_args!("\"{name}\" is not in the legend's cargo"));
        }
    }
}

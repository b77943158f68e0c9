use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::chance::Chance;
use super::script::{Agenda, Script, Task};
use super::{
    Battle, ByHero, BySpace, CargoId, Creatures, Event, Feature, Hero, HeroSet, Item, Letter, Prompt, Props, Roads,
    Rules, Sheet, Space, SpaceSet, Stage, Stat, Witness,
};

/// With the rules, all that fixes how a game begins and what chance holds for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// Two to four heroes.
    pub heroes: HeroSet,
    pub seed: u64,
    /// Each scripted creature has one chance in three of starting on a neighbouring space.
    pub scatter: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    /// Not in play, or borne by a creature.
    #[default]
    Away,
    On(Space),
    With(Hero),
}

/// A game at one moment. Its public fields are what the players can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub team: HeroSet,
    pub scatter: bool,
    pub day: u8,
    pub letter: Letter,
    /// Golden shields still free.
    pub shields: u8,
    pub heroes: ByHero<Sheet>,
    /// The heroes whose day is not over.
    pub awake: HeroSet,
    /// The hero on turn or, at setup and sunrise, the rooster's holder.
    pub turn: Hero,
    pub rooster: Hero,
    pub creatures: Creatures,
    /// Creatures defeated, by kind.
    pub defeated: [u8; 4],
    pub cargo: [Whereabouts; CargoId::LIMIT],
    pub gold: BySpace<u8>,
    pub full_wells: SpaceSet,
    pub dry_wells: SpaceSet,
    pub props: Props,
    pub prompt: Prompt,
    pub battle: Option<Battle>,
    /// Fog tokens that have been looked under.
    pub(super) seen_fog: SpaceSet,
    pub(super) discards: u64,
    pub(super) first_card_drawn: bool,
    pub(super) cuts: u8,
    /// Things that the hero on turn has put down in this turn.
    pub(super) dropped: u32,
    pub(super) agenda: Agenda,
    pub(super) chance: Chance,
}

impl State {
    /// Sets the game up and plays on to the first choice.
    pub fn new(rules: &Rules, setup: Setup, witness: &mut impl Witness) -> State {
        let mut state = State::laid_out(rules, setup);
        state.conclude_with(rules, Task::StartDay);
        state.agenda.extend([Task::Run(Script::Letter(Letter::FIRST), 0), Task::Run(Script::Setup, 0)]);
        state.resume(rules, witness);
        state
    }

    pub(super) fn laid_out(rules: &Rules, setup: Setup) -> State {
        let legend = rules.legend();
        let first = setup.heroes.first().unwrap_or_default();
        let heroes = ByHero::from_fn(|hero| match hero == first && legend.first_hero_in_castle {
            true => Sheet::starting_on(Space::CASTLE),
            false => Sheet::starting_on(rules.figures().hero(hero).rank),
        });
        let tokens = legend.fog.iter().zip(0..).flat_map(|(&(count, _), token)| (0..count).map(move |_| token));
        let free = rules.spaces_with(Feature::Fog) - setup.heroes.iter().map(|hero| heroes[hero].space).collect();
        State {
            team: setup.heroes,
            scatter: setup.scatter,
            day: 0,
            letter: Letter::FIRST,
            shields: for_team(legend.shields, setup.heroes),
            heroes,
            awake: HeroSet::EMPTY,
            turn: first,
            rooster: first,
            creatures: Creatures::default(),
            defeated: [0; 4],
            cargo: Default::default(),
            gold: BySpace::filled(0),
            full_wells: rules.spaces_with(Feature::Well),
            dry_wells: SpaceSet::EMPTY,
            props: Props::default(),
            prompt: Prompt::Turn(Stage::Before),
            battle: None,
            seen_fog: SpaceSet::EMPTY,
            discards: 0,
            first_card_drawn: false,
            cuts: 0,
            dropped: 0,
            agenda: ArrayVec::new(),
            chance: Chance::new(setup.seed, tokens, free),
        }
    }

    /// The same position with all that is hidden drawn anew, for looking ahead fairly.
    pub fn redrawn(&self, seed: u64) -> State {
        State { chance: self.chance.redrawn(seed, self.seen_fog), ..self.clone() }
    }

    pub fn roads<'r>(&self, rules: &'r Rules) -> &'r Roads {
        rules.roads(self.cuts)
    }

    pub fn fog(&self) -> SpaceSet {
        self.chance.fog_spaces()
    }

    /// Which of the legend's fog tokens lies here, if somebody has looked.
    pub fn known_fog(&self, space: Space) -> Option<u8> {
        self.chance.fog_on(space).filter(|_| self.seen_fog.contains(space))
    }

    /// Where a cargo is, unless it is out of play or a creature bears it.
    pub fn cargo_space(&self, id: CargoId) -> Option<Space> {
        self.space_of(self.cargo[id.index()])
    }

    pub fn hero_spaces(&self) -> SpaceSet {
        self.team.iter().map(|hero| self.heroes[hero].space).collect()
    }

    /// Whether a hero can fight from a neighbouring space.
    pub fn has_range(&self, rules: &Rules, hero: Hero) -> bool {
        rules.figures().hero(hero).shoots || self.heroes[hero].pack.has(Item::Bow)
    }

    /// The spaces on which a hero could fight from where they stand.
    pub fn reach(&self, rules: &Rules, hero: Hero) -> SpaceSet {
        let space = self.heroes[hero].space;
        SpaceSet::of(space)
            | if self.has_range(rules, hero) { self.roads(rules).neighbours(space) } else { SpaceSet::EMPTY }
    }

    /// The heroes who could fight a round on `space` now.
    pub fn able_to_fight(&self, rules: &Rules, space: Space) -> HeroSet {
        self.awake.filter(|hero| self.heroes[hero].has_an_hour() && self.reach(rules, hero).contains(space))
    }

    /// Says whether the hero was knocked out.
    pub(super) fn change(&mut self, hero: Hero, stat: Stat, by: i16, witness: &mut impl Witness) -> bool {
        let before = self.heroes[hero].stat(stat);
        let knocked_out = self.heroes[hero].change(stat, by);
        let by = i16::from(self.heroes[hero].stat(stat)) - i16::from(before);
        if knocked_out {
            witness.see(Event::KnockedOut(hero));
        } else if by != 0 {
            witness.see(Event::Changed { hero, stat, by });
        }
        knocked_out
    }
}

/// Picks from figures given for 2, 3 and 4 heroes.
pub(super) fn for_team(figures: [u8; 3], team: HeroSet) -> u8 {
    figures[team.len().saturating_sub(2)]
}

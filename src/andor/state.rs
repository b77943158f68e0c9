use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::chance::Chance;
use super::script::{Agenda, Script, Task};
use super::{
    Battle, ByHero, BySpace, CargoId, Creatures, Event, Feature, Hero, HeroSet, Letter, Roads, Rules, Sheet, Space,
    SpaceSet, Stat, Thing, Witness,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The main action is still to come.
    Before,
    Moving,
    After,
}

/// What the group is sharing out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pot {
    /// Gold or willpower, in any mix.
    Reward,
    Gain(Stat),
    Loss(Stat),
}

/// The question that the game is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Turn(Stage),
    /// The attacker may invite others.
    Muster,
    Invited(Hero),
    /// The archer may keep the die or roll the next.
    Shoot(Hero),
    /// The wizard may turn one of the dice just rolled.
    TurnDie(Hero),
    FightOn(Hero),
    Share {
        pot: Pot,
        left: u8,
        among: HeroSet,
    },
    Offer {
        to: Hero,
        pay: (Stat, u8),
        gain: (Stat, u8),
    },
    Scout {
        left: u8,
    },
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Loss {
    Castle,
    Cargo,
    Time,
}

impl Loss {
    pub const ALL: [Loss; 3] = [Loss::Castle, Loss::Cargo, Loss::Time];

    pub fn name(self) -> &'static str {
        ["castle fell", "cargo caught", "out of time"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Won => "won",
            Outcome::Lost(loss) => loss.name(),
        }
    }

    pub fn describe(self, rules: &Rules) -> String {
        let cargo = rules.legend().cargo.iter().map(|cargo| cargo.name.as_str()).collect::<Vec<_>>();
        match self {
            Outcome::Won => format!("Won: the {} arrived", cargo.join(" and the ")),
            Outcome::Lost(Loss::Castle) => "Lost: a creature entered the castle with no shield free".into(),
            Outcome::Lost(Loss::Cargo) => format!("Lost: a creature met the {}", cargo.join(" or the ")),
            Outcome::Lost(Loss::Time) => "Lost: the narrator reached N".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub prompt: Prompt,
    pub battle: Option<Battle>,
    /// Fog tokens that have been looked under.
    pub(super) seen_fog: SpaceSet,
    pub(super) discards: u64,
    pub(super) first_card_drawn: bool,
    pub(super) cuts: u8,
    /// Things that the hero on turn has put down in this turn.
    pub(super) dropped: u8,
    pub(super) agenda: Agenda,
    pub(super) chance: Chance,
}

impl State {
    /// Sets the game up and plays on to the first choice.
    pub fn new(rules: &Rules, setup: Setup, witness: &mut impl Witness) -> State {
        let mut state = State::laid_out(rules, setup);
        state.agenda.extend([Task::StartDay, Task::Run(Script::Letter(Letter::FIRST), 0), Task::Run(Script::Setup, 0)]);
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

    pub fn outcome(&self) -> Option<Outcome> {
        match self.prompt {
            Prompt::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The hero who must answer the prompt.
    pub fn chooser(&self) -> Hero {
        match self.prompt {
            Prompt::Invited(hero) | Prompt::Shoot(hero) | Prompt::TurnDie(hero) | Prompt::FightOn(hero) => hero,
            Prompt::Offer { to, .. } => to,
            Prompt::Scout { .. } => self.team.first().unwrap_or(self.turn),
            Prompt::Turn(_) | Prompt::Muster | Prompt::Share { .. } | Prompt::Over(_) => self.turn,
        }
    }

    /// What the chooser is being asked, where that is not simply their turn.
    pub fn question(&self) -> Option<String> {
        let battle = self.battle.unwrap_or_default();
        let enemy = self.creatures.on(battle.space).map_or(String::new(), |c| format!("the {} on {}", c.kind, c.space));
        let dice = battle.dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        Some(match self.prompt {
            Prompt::Turn(_) | Prompt::Over(_) => return None,
            Prompt::Muster => format!("invite anybody against {enemy}?"),
            Prompt::Invited(_) => format!("join the {} against {enemy}?", self.turn),
            Prompt::Shoot(_) => format!("rolled {dice}; keep the last?"),
            Prompt::TurnDie(_) => format!("the {} rolled {dice}; turn one over?", battle.roller),
            Prompt::FightOn(_) => format!("{enemy} has {} willpower left", battle.willpower),
            Prompt::Share { pot: Pot::Reward, left, .. } => format!("{left} gold or willpower to share"),
            Prompt::Share { pot: Pot::Gain(stat), left, .. } => format!("{left} {stat} to share"),
            Prompt::Share { pot: Pot::Loss(stat), left, .. } => format!("who loses {left} {stat}?"),
            Prompt::Offer { pay, gain, .. } => format!("pay {} {} for {} {}?", pay.1, pay.0, gain.1, gain.0),
            Prompt::Scout { left } => format!("look under {left} more fog?"),
        })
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
        match self.cargo[id.index()] {
            Whereabouts::Away => None,
            Whereabouts::On(space) => Some(space),
            Whereabouts::With(hero) => Some(self.heroes[hero].space),
        }
    }

    pub fn holds(&self, hero: Hero, thing: Thing) -> bool {
        match thing {
            Thing::Coin => self.heroes[hero].gold > 0,
            Thing::Cargo(id) => self.cargo[id.index()] == Whereabouts::With(hero),
        }
    }

    /// The spaces on which a hero could fight from where they stand.
    pub fn reach(&self, rules: &Rules, hero: Hero) -> SpaceSet {
        let space = self.heroes[hero].space;
        let shoots = rules.figures().hero(hero).shoots;
        SpaceSet::of(space) | if shoots { self.roads(rules).neighbours(space) } else { SpaceSet::EMPTY }
    }

    /// The heroes who could fight a round on `space` now.
    pub fn able_to_fight(&self, rules: &Rules, space: Space) -> HeroSet {
        self.awake.filter(|hero| self.heroes[hero].hours_left() > 0 && self.reach(rules, hero).contains(space))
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

    /// The first outcome stands.
    pub(super) fn end(&mut self, outcome: Outcome, witness: &mut impl Witness) {
        if self.outcome().is_none() {
            self.prompt = Prompt::Over(outcome);
            self.agenda.clear();
            witness.see(Event::Ended(outcome));
        }
    }

    /// Ends the game if the cargo has met a creature or has all arrived. A loss comes before a win.
    pub(super) fn judge_cargo(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let mut arrived = true;
        for id in rules.legend().cargo_ids() {
            let (cargo, space) = (rules.cargo(id), self.cargo_space(id));
            if cargo.fragile && space.is_some_and(|space| self.creatures.occupied().contains(space)) {
                return self.end(Outcome::Lost(Loss::Cargo), witness);
            }
            arrived &= space == Some(cargo.goal);
        }
        if arrived {
            self.end(Outcome::Won, witness);
        }
    }
}

/// Picks from figures given for 2, 3 and 4 heroes.
pub(super) fn for_team(figures: [u8; 3], team: HeroSet) -> u8 {
    figures[team.len().saturating_sub(2)]
}

use std::sync::{Arc, LazyLock};

use precedent::andor::{Action, Event, Hero, HeroSet, Prompt, Rules, Setup, Space, Stat, State};
use precedent::files::load_rules;

pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Arc::new(load_rules("1").unwrap()));

pub fn space(number: i64) -> Space {
    number.try_into().unwrap()
}

pub fn setup(seed: u64) -> Setup {
    Setup { heroes: HeroSet::ALL, seed, scatter: false }
}

/// A game under test, and all that has happened in it.
#[derive(Clone)]
pub struct Table {
    pub rules: Arc<Rules>,
    pub state: State,
    pub events: Vec<Event>,
}

impl Table {
    /// Legend 1 at its first turn, with the gold given to the first hero.
    pub fn opening(setup: Setup) -> Table {
        let mut events = Vec::new();
        let mut table = Table { rules: RULES.clone(), state: State::new(&RULES, setup, &mut events), events };
        table.play(&[Action::Assign(table.state.turn, Stat::Gold); 4]);
        table
    }

    /// A position of Legend 1, from its letter on.
    pub fn at(position: &str) -> Table {
        Table::seeded(position, 1)
    }

    pub fn seeded(position: &str, seed: u64) -> Table {
        let state = State::from_position(&RULES, &format!("1 {position}"), seed).unwrap();
        Table { rules: RULES.clone(), state, events: Vec::new() }
    }

    /// The first seed on which `play` comes out as wanted, for tests that need certain dice.
    pub fn find(position: &str, play: impl Fn(&mut Table) -> bool) -> Table {
        let tried = (0..2_000_000).map(|seed| Table::seeded(position, seed));
        tried.filter_map(|mut table| play(&mut table).then_some(table)).next().expect("some seed gives these dice")
    }

    pub fn play(&mut self, actions: &[Action]) -> &mut Table {
        for &action in actions {
            self.state.play(&self.rules, action, &mut self.events).unwrap();
        }
        self
    }

    pub fn walk(&mut self, spaces: &[i64]) -> &mut Table {
        spaces.iter().for_each(|&number| _ = self.play(&[Action::Step(space(number))]));
        self
    }

    pub fn allows(&self, action: Action) -> bool {
        self.state.legal_actions(&self.rules).contains(&action)
    }

    /// Ends everybody's day and answers the event card, up to the next morning.
    pub fn sleep(&mut self) -> &mut Table {
        while !self.state.awake.is_empty() && self.state.outcome().is_none() && self.allows(Action::EndDay) {
            let day = self.state.day;
            self.play(&[Action::EndDay]);
            if self.state.day > day {
                break;
            }
        }
        while !matches!(self.state.prompt, Prompt::Turn(_) | Prompt::Over(_)) {
            let last = *self.state.legal_actions(&self.rules).last().unwrap();
            self.play(&[last]);
        }
        self
    }

    pub fn creatures(&self) -> String {
        let all = self.state.creatures.iter().map(|creature| format!("{}{}", creature.kind.initial(), creature.space));
        all.collect::<Vec<_>>().join(" ")
    }

    /// Strength, willpower, gold and hour.
    pub fn sheet(&self, hero: Hero) -> [u8; 4] {
        let sheet = self.state.heroes[hero];
        [sheet.strength, sheet.willpower, sheet.gold, sheet.hour]
    }
}

pub fn cases(text: &str) -> precedent::files::CaseFile {
    precedent::files::CaseFile::parse(precedent::files::Source::new("f.ron", text))
        .unwrap_or_else(|error| panic!("{error}"))
}

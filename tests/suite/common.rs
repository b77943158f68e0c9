use std::sync::{Arc, LazyLock};

use precedent::andor::{Action, Event, Hero, HeroSet, Prompt, Rules, Setup, Space, Stat, State, Thing};
use precedent::files::{builtin, load_rules};

pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| legend("1").unwrap());

/// A built-in legend, read once.
pub fn legend(name: &str) -> Option<Arc<Rules>> {
    static ALL: LazyLock<Vec<Arc<Rules>>> =
        LazyLock::new(|| builtin::LEGENDS.iter().map(|legend| Arc::new(load_rules(legend.0).unwrap())).collect());
    ALL.iter().find(|rules| rules.legend().id == name).cloned()
}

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
    /// A legend at its first question.
    pub fn new(name: &str, setup: Setup) -> Table {
        let (rules, mut events) = (legend(name).unwrap(), Vec::new());
        Table { state: State::new(&rules, setup, &mut events), rules, events }
    }

    /// Legend 1 at its first turn, with the gold given to the first hero.
    pub fn opening(setup: Setup) -> Table {
        let mut table = Table::new("1", setup);
        table.play(&[Action::Assign(table.state.turn, Stat::Gold); 4]);
        table
    }

    /// A position. That of Legend 1 may start at its letter.
    pub fn at(position: &str) -> Table {
        Table::seeded(position, 1)
    }

    pub fn seeded(position: &str, seed: u64) -> Table {
        let Some(rules) = position.split(' ').next().and_then(legend) else {
            return Table::seeded(&format!("1 {position}"), seed);
        };
        Table { state: State::from_position(&rules, position, seed).unwrap(), rules, events: Vec::new() }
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

    pub fn carried(&self, hero: Hero) -> String {
        self.state.possessions(&self.rules, hero).join(", ")
    }

    pub fn cargo(&self) -> Thing {
        Thing::Cargo(self.rules.legend().cargo_ids().next().unwrap())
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

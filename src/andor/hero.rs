use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Space, Stat};

pub const FREE_HOURS: u8 = 7;
pub const LAST_HOUR: u8 = 10;
pub const OVERTIME_COST: u8 = 2;
pub const MAX_STRENGTH: u8 = 14;
pub const MAX_WILLPOWER: u8 = 20;

/// The heroes in seating order, which is the order of their ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Hero {
    #[default]
    Dwarf,
    Warrior,
    Archer,
    Wizard,
}

impl Hero {
    pub const ALL: [Hero; 4] = [Hero::Dwarf, Hero::Warrior, Hero::Archer, Hero::Wizard];

    pub fn name(self) -> &'static str {
        ["dwarf", "warrior", "archer", "wizard"][self as usize]
    }

    /// Z stands for the wizard, since the warrior has the W.
    pub fn initial(self) -> char {
        ['D', 'W', 'A', 'Z'][self as usize]
    }
}

impl fmt::Display for Hero {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Hero {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Hero::ALL.into_iter().find(|hero| hero.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("\"{text}\" is not a hero: choose from dwarf, warrior, archer, wizard"))
    }
}

/// A set of heroes, which iterates in seating order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Hero>", into = "Vec<Hero>")]
pub struct HeroSet(u8);

impl HeroSet {
    pub const EMPTY: HeroSet = HeroSet(0);
    pub const ALL: HeroSet = HeroSet(0b1111);

    /// The eleven sets of two to four heroes.
    pub fn teams() -> impl Iterator<Item = HeroSet> {
        (0..=Self::ALL.0).map(HeroSet).filter(|team| team.len() >= 2)
    }

    /// Reads a team such as `dwarf,archer`.
    pub fn team(text: &str) -> Result<HeroSet, String> {
        let heroes = text.split(',').map(str::parse).collect::<Result<Vec<Hero>, _>>()?;
        let team: HeroSet = heroes.iter().copied().collect();
        if team.len() == heroes.len() && team.len() >= 2 {
            Ok(team)
        } else {
            Err("a team is 2 to 4 different heroes".into())
        }
    }

    pub fn of(hero: Hero) -> Self {
        HeroSet(1 << hero as u8)
    }

    pub fn contains(self, hero: Hero) -> bool {
        self.0 >> hero as u8 & 1 == 1
    }

    pub fn with(self, hero: Hero) -> Self {
        HeroSet(self.0 | 1 << hero as u8)
    }

    pub fn without(self, hero: Hero) -> Self {
        HeroSet(self.0 & !(1 << hero as u8))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Hero> {
        Hero::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Hero> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&hero| self = self.without(hero)))
    }

    pub fn filter(self, mut keep: impl FnMut(Hero) -> bool) -> Self {
        self.iter().filter(|&hero| keep(hero)).collect()
    }

    /// The first member round the table, starting with `seat` itself.
    pub fn first_from(self, seat: Hero) -> Option<Hero> {
        HeroSet(self.0 & u8::MAX << seat as u8).first().or(self.first())
    }

    /// The first member round the table after `seat`, coming back to it last.
    pub fn first_after(self, seat: Hero) -> Option<Hero> {
        self.first_from(Hero::ALL[(seat as usize + 1) % Hero::ALL.len()])
    }
}

impl FromIterator<Hero> for HeroSet {
    fn from_iter<I: IntoIterator<Item = Hero>>(heroes: I) -> Self {
        heroes.into_iter().fold(HeroSet::EMPTY, HeroSet::with)
    }
}

impl From<Vec<Hero>> for HeroSet {
    fn from(heroes: Vec<Hero>) -> Self {
        heroes.into_iter().collect()
    }
}

impl From<HeroSet> for Vec<Hero> {
    fn from(heroes: HeroSet) -> Self {
        heroes.iter().collect()
    }
}

impl fmt::Display for HeroSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.iter().map(Hero::name).collect::<Vec<_>>().join(","))
    }
}

/// One value for each hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByHero<T>([T; 4]);

impl<T> ByHero<T> {
    pub fn from_fn(value: impl FnMut(Hero) -> T) -> Self {
        ByHero(Hero::ALL.map(value))
    }
}

impl<T> Index<Hero> for ByHero<T> {
    type Output = T;

    fn index(&self, hero: Hero) -> &T {
        &self.0[hero as usize]
    }
}

impl<T> IndexMut<Hero> for ByHero<T> {
    fn index_mut(&mut self, hero: Hero) -> &mut T {
        &mut self.0[hero as usize]
    }
}

/// What a hero's board and time marker show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub space: Space,
    pub strength: u8,
    pub willpower: u8,
    pub gold: u8,
    /// Hours used today.
    pub hour: u8,
}

impl Sheet {
    pub(super) fn starting_on(space: Space) -> Self {
        Sheet { space, strength: 1, willpower: 7, gold: 0, hour: 0 }
    }

    pub fn stat(&self, stat: Stat) -> u8 {
        match stat {
            Stat::Strength => self.strength,
            Stat::Willpower => self.willpower,
            Stat::Gold => self.gold,
        }
    }

    pub fn free_hours(&self) -> u8 {
        FREE_HOURS.saturating_sub(self.hour)
    }

    /// Free hours, and the overtime that willpower can pay for.
    pub fn hours_left(&self) -> u8 {
        let overtime = LAST_HOUR.saturating_sub(self.hour.max(FREE_HOURS));
        self.free_hours() + overtime.min(self.willpower.saturating_sub(1) / OVERTIME_COST)
    }

    /// The sheet after spending `hours`, which must be among those left.
    pub fn after(mut self, hours: u8) -> Self {
        self.willpower -= hours.saturating_sub(self.free_hours()) * OVERTIME_COST;
        self.hour += hours;
        self
    }

    /// Nobody may pay their last point of willpower or strength.
    pub fn can_pay(&self, stat: Stat, amount: u8) -> bool {
        self.stat(stat).checked_sub(amount).is_some_and(|left| left > 0 || stat == Stat::Gold)
    }

    /// Moves a marker along its track, and says whether that knocked the hero out.
    pub(super) fn change(&mut self, stat: Stat, by: i16) -> bool {
        let moved = i16::from(self.stat(stat)) + by;
        let within = |low: u8, high: u8| moved.clamp(low.into(), high.into()) as u8;
        match stat {
            Stat::Strength => self.strength = within(1, MAX_STRENGTH),
            Stat::Willpower => self.willpower = within(0, MAX_WILLPOWER),
            Stat::Gold => self.gold = within(0, u8::MAX),
        }
        let knocked_out = self.willpower == 0;
        if knocked_out {
            self.strength = (self.strength - 1).max(1);
            self.willpower = 3;
        }
        knocked_out
    }
}

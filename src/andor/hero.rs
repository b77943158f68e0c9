use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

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
    pub const NAMES: [&str; 4] = ["dwarf", "warrior", "archer", "wizard"];

    pub fn name(self) -> &'static str {
        Hero::NAMES[self as usize]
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

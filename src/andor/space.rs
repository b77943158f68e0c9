use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// A space, by its printed number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Space(u8);

impl Space {
    pub const CASTLE: Space = Space(0);
    pub const LIMIT: usize = 128;

    pub fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<i64> for Space {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fits = u8::try_from(number).ok().filter(|&n| usize::from(n) < Space::LIMIT);
        fits.map(Space).ok_or_else(|| format!("there is no space {number}"))
    }
}

impl From<Space> for i64 {
    fn from(space: Space) -> i64 {
        space.0.into()
    }
}

impl std::str::FromStr for Space {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>().map_err(|_| format!("\"{text}\" is not a space's number"))?.try_into()
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of spaces, which iterates from the lowest number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpaceSet(u128);

impl SpaceSet {
    pub const EMPTY: SpaceSet = SpaceSet(0);

    pub fn of(space: Space) -> Self {
        SpaceSet(1 << space.0)
    }

    pub fn contains(self, space: Space) -> bool {
        self.0 >> space.0 & 1 == 1
    }

    pub fn insert(&mut self, space: Space) {
        self.0 |= 1 << space.0;
    }

    pub fn remove(&mut self, space: Space) {
        self.0 &= !(1 << space.0);
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(mut self) -> impl Iterator<Item = Space> + Clone {
        std::iter::from_fn(move || {
            (self.0 != 0).then(|| {
                let lowest = Space(self.0.trailing_zeros() as u8);
                self.0 &= self.0 - 1;
                lowest
            })
        })
    }
}

impl FromIterator<Space> for SpaceSet {
    fn from_iter<I: IntoIterator<Item = Space>>(spaces: I) -> Self {
        spaces.into_iter().fold(SpaceSet::EMPTY, |set, space| set | SpaceSet::of(space))
    }
}

impl BitOr for SpaceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        SpaceSet(self.0 | other.0)
    }
}

impl BitOrAssign for SpaceSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for SpaceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        SpaceSet(self.0 & other.0)
    }
}

impl Sub for SpaceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        SpaceSet(self.0 & !other.0)
    }
}

/// One value for each space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BySpace<T>([T; Space::LIMIT]);

impl<T: Copy> BySpace<T> {
    pub fn filled(value: T) -> Self {
        BySpace([value; Space::LIMIT])
    }
}

impl<T> Index<Space> for BySpace<T> {
    type Output = T;

    fn index(&self, space: Space) -> &T {
        &self.0[usize::from(space.0) % Space::LIMIT]
    }
}

impl<T> IndexMut<Space> for BySpace<T> {
    fn index_mut(&mut self, space: Space) -> &mut T {
        &mut self.0[usize::from(space.0) % Space::LIMIT]
    }
}

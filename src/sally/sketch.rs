//! A level as it is written or painted, which may not be playable yet.

use std::fmt;

use super::{Place, Who};

pub const LONGEST_SIDE: usize = 100;

/// What a key and its barriers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    A,
    B,
    C,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Wall,
    /// For Sally, of her feet.
    Start(Who),
    Door(Who),
    Key(Colour),
    Barrier(Colour),
    Lever,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub name: String,
    pub hint: Option<String>,
    /// A rectangle, with sides from 1 to [`LONGEST_SIDE`].
    rows: Vec<Vec<Tile>>,
}

/// Why a map cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Row and column, from 0.
    pub at: Option<(usize, usize)>,
    pub cause: String,
}

impl Colour {
    pub const ALL: [Colour; 3] = [Colour::A, Colour::B, Colour::C];

    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Tile {
    pub const ALL: [Tile; 13] = [
        Tile::Wall,
        Tile::Empty,
        Tile::Start(Who::Sarah),
        Tile::Start(Who::Sally),
        Tile::Door(Who::Sarah),
        Tile::Door(Who::Sally),
        Tile::Key(Colour::A),
        Tile::Barrier(Colour::A),
        Tile::Key(Colour::B),
        Tile::Barrier(Colour::B),
        Tile::Key(Colour::C),
        Tile::Barrier(Colour::C),
        Tile::Lever,
    ];

    pub fn letter(self) -> char {
        match self {
            Tile::Empty => '.',
            Tile::Wall => '#',
            Tile::Start(who) => ['s', 'S'][who as usize],
            Tile::Door(who) => ['d', 'D'][who as usize],
            Tile::Key(colour) => ['a', 'b', 'c'][colour as usize],
            Tile::Barrier(colour) => ['A', 'B', 'C'][colour as usize],
            Tile::Lever => 'L',
        }
    }

    pub fn from_letter(letter: char) -> Option<Tile> {
        Tile::ALL.into_iter().find(|tile| tile.letter() == letter).or((letter == ' ').then_some(Tile::Empty))
    }

    /// Whether a level has exactly one.
    pub fn is_unique(self) -> bool {
        matches!(self, Tile::Start(_) | Tile::Door(_))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Tile::Empty => write!(f, "empty"),
            Tile::Wall => write!(f, "wall"),
            Tile::Start(who) => write!(f, "{who:?}'s start"),
            Tile::Door(who) => write!(f, "{who:?}'s door"),
            Tile::Key(_) => write!(f, "key {}", self.letter()),
            Tile::Barrier(_) => write!(f, "barrier {}", self.letter()),
            Tile::Lever => write!(f, "lever"),
        }
    }
}

impl Flaw {
    pub(super) fn at(row: usize, column: usize, cause: impl ToString) -> Flaw {
        Flaw { at: Some((row, column)), cause: cause.to_string() }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.at {
            Some((row, column)) => write!(f, "row {}, column {}: {}", row + 1, column + 1, self.cause),
            None => write!(f, "{}", self.cause),
        }
    }
}

impl Sketch {
    pub fn new(name: impl ToString, hint: Option<String>, map: &[impl AsRef<str>]) -> Result<Sketch, Flaw> {
        let widths: Vec<usize> = map.iter().map(|row| row.as_ref().chars().count()).collect();
        let past = |what| format!("the map is past the limit of {LONGEST_SIDE} {what}");
        if map.len() > LONGEST_SIDE {
            return Err(Flaw::at(LONGEST_SIDE, 0, past("rows")));
        } else if let Some(row) = widths.iter().position(|&width| width > LONGEST_SIDE) {
            return Err(Flaw::at(row, LONGEST_SIDE, past("columns")));
        }
        let read = |(row, text): (usize, &str)| {
            let tile = |(column, letter): (usize, char)| {
                let cause = || format!("{letter:?} is no tile; the tiles are # . s S d D a b c A B C L and space");
                Tile::from_letter(letter).ok_or_else(|| Flaw::at(row, column, cause()))
            };
            text.chars().enumerate().map(tile).collect()
        };
        let rows = map.iter().map(AsRef::as_ref).enumerate().map(read).collect::<Result<_, _>>()?;
        let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
        let Some(usual) = widths.iter().copied().rev().filter(|&width| width > 0).max_by_key(votes) else {
            return Err(Flaw { at: None, cause: "the map is empty".into() });
        };
        if let Some(row) = widths.iter().position(|&width| width != usual) {
            let cause = format!("all rows must be as long, but this has {} tiles and not {usual}", widths[row]);
            return Err(Flaw::at(row, widths[row].min(usual), cause));
        }
        Ok(Sketch { name: name.to_string(), hint, rows })
    }

    pub fn map(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().map(|tile| tile.letter()).collect()).collect()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// All outside the map is wall.
    pub fn tile(&self, row: i32, column: i32) -> Tile {
        self.rows.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(Tile::Wall)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Place, Tile)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, tiles)| tiles.iter().enumerate().map(move |(at, &tile)| (Place::new(row, at), tile)))
    }

    pub fn places_of(&self, wanted: Tile) -> impl Iterator<Item = Place> {
        self.tiles().filter(move |&(_, tile)| tile == wanted).map(|(place, _)| place)
    }

    /// A start or a door moves here from where it was.
    pub fn paint(&mut self, row: usize, column: usize, tile: Tile) {
        self.rows
            .iter_mut()
            .flatten()
            .filter(|old| tile.is_unique() && **old == tile)
            .for_each(|old| *old = Tile::Empty);
        self.rows[row][column] = tile;
    }

    /// Repeats a row's walls below it, or removes the row. At a limit of size it does nothing.
    pub fn stretch_down(&mut self, row: usize, grow: bool) {
        stretch(&mut self.rows, row, grow, |tiles| tiles.iter().map(bare).collect());
    }

    pub fn stretch_across(&mut self, column: usize, grow: bool) {
        self.rows.iter_mut().for_each(|row| stretch(row, column, grow, bare));
    }
}

fn bare(tile: &Tile) -> Tile {
    if matches!(tile, Tile::Wall | Tile::Barrier(_)) { *tile } else { Tile::Empty }
}

fn stretch<T>(items: &mut Vec<T>, at: usize, grow: bool, copy: impl Fn(&T) -> T) {
    if grow && items.len() < LONGEST_SIDE {
        items.insert(at + 1, copy(&items[at]));
    } else if !grow && items.len() > 1 {
        items.remove(at);
    }
}

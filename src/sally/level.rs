//! A sketch that has been checked, with the tables that the rules and the search read.

use super::geometry::STRIDE;
use super::{Colour, Costs, Flaw, Gravity, Place, Sketch, State, Tile, Who};

/// A lock for which there is no key.
const WALL: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// It is solid until this key is taken.
    pub lock: u8,
    pub key: u8,
    pub lever: bool,
}

#[derive(Clone, Debug)]
pub struct Level {
    sketch: Sketch,
    cells: Box<[Cell; STRIDE * STRIDE]>,
    start: State,
    doors: [Place; 2],
    /// Those that the map has.
    keys: u8,
    /// From each column, and from each row, the steps sideways to the nearest that has a lever.
    lever_gaps: Option<[Vec<u32>; 2]>,
}

impl Level {
    pub fn new(sketch: Sketch) -> Result<Level, Flaw> {
        let flaw = |place: Place, cause: String| Flaw::at(place.row() as usize, place.column() as usize, cause);
        let only = |tile: Tile| {
            let mut places = sketch.places_of(tile);
            match (places.next(), places.next()) {
                (Some(place), None) => Ok(place),
                (_, Some(second)) => Err(flaw(second, format!("{tile} is on the map a second time"))),
                _ => Err(Flaw { at: None, cause: format!("the map lacks {tile}, '{}'", tile.letter()) }),
            }
        };
        let (sarah, sally) = (only(Tile::Start(Who::Sarah))?, only(Tile::Start(Who::Sally))?);
        let doors = [only(Tile::Door(Who::Sarah))?, only(Tile::Door(Who::Sally))?];
        if let Tile::Wall | Tile::Barrier(_) = sketch.tile(sally.row() - 1, sally.column()) {
            return Err(flaw(sally, "Sally is two tiles tall, and has no room for her head".into()));
        }
        let (mut cells, mut keys) = (Box::new([Cell { lock: WALL, key: 0, lever: false }; STRIDE * STRIDE]), 0);
        for (place, tile) in sketch.tiles() {
            let (lock, key) = match tile {
                Tile::Wall => (WALL, 0),
                Tile::Barrier(colour) => (colour.bit(), 0),
                Tile::Key(colour) => (0, colour.bit()),
                _ => (0, 0),
            };
            (cells[place.index()], keys) = (Cell { lock, key, lever: tile == Tile::Lever }, keys | key);
        }
        let levers: Vec<Place> = sketch.places_of(Tile::Lever).collect();
        let gaps = |line: fn(Place) -> i32, lines: usize| -> Vec<u32> {
            (0..lines as i32).filter_map(|at| levers.iter().map(|&lever| line(lever).abs_diff(at)).min()).collect()
        };
        let lever_gaps =
            (!levers.is_empty()).then(|| [gaps(Place::column, sketch.width()), gaps(Place::row, sketch.height())]);
        let mut level = Level { sketch, cells, start: State::new(sarah, sally), doors, keys, lever_gaps };
        level.start = level.settled(level.start, &mut |_| {});
        Ok(level)
    }

    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// When both have come to rest.
    pub fn start(&self) -> State {
        self.start
    }

    pub fn door(&self, who: Who) -> Place {
        self.doors[who as usize]
    }

    pub fn has_lever(&self) -> bool {
        self.lever_gaps.is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().filter(|colour| self.keys & colour.bit() != 0)
    }

    pub(super) fn cell(&self, place: Place) -> Cell {
        self.cells[place.index()]
    }

    /// Never more than winning costs, and never lowered by an action by more than that action costs. Either the level
    /// turns no more, and both walk to their doors, or somebody first walks to a lever. Keys are not counted, since
    /// they may be left behind.
    #[inline]
    pub fn lower_bound(&self, state: &State, costs: Costs) -> u32 {
        let view = |place| state.gravity.view(place);
        let ([sarah, head], [small, large]) = ([state.sarah, state.head()].map(view), self.doors.map(view));
        let steps = sarah.0.abs_diff(small.0) + head.0.abs_diff(large.0);
        let direct = steps * costs.walk + if small.1 < sarah.1 { costs.levitate } else { 0 };
        let Some([columns, rows]) = &self.lever_gaps else { return direct };
        let gap = |place: Place| match state.gravity {
            Gravity::Down | Gravity::Up => columns[place.column() as usize],
            Gravity::Left | Gravity::Right => rows[place.row() as usize],
        };
        let turning = gap(state.sarah).min(gap(state.sally)) * costs.walk + costs.rotate;
        if large.1 < head.1 { turning } else { turning.min(direct) }
    }

    /// The paper's estimate: the keys that are left, and how far both are from their doors. It is no bound.
    #[inline]
    pub fn remoteness(&self, state: &State) -> u32 {
        let [small, large] = self.doors;
        let sally = state.sally.distance(large).min(state.head().distance(large));
        (self.keys & !state.keys).count_ones() + state.sarah.distance(small) + sally
    }
}

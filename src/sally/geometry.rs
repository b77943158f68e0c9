/// Wider than the widest map with the wall around it, so that a step never wraps.
pub(super) const STRIDE: usize = 128;

/// A tile of the map as written, or of the wall around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(u16);

/// Where things fall on the map as written. A lever moves it to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gravity {
    Down,
    Left,
    Up,
    Right,
}

impl Place {
    /// A corner of the outer wall, where nobody can be.
    pub(super) const NOWHERE: Place = Place(0);

    pub fn new(row: usize, column: usize) -> Place {
        Place(((row + 1) * STRIDE + column + 1) as u16)
    }

    pub fn row(self) -> i32 {
        (self.index() / STRIDE) as i32 - 1
    }

    pub fn column(self) -> i32 {
        (self.index() % STRIDE) as i32 - 1
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % (STRIDE * STRIDE)
    }

    pub(super) fn toward(self, way: Gravity) -> Place {
        Place(self.0.wrapping_add_signed([STRIDE as i16, -1, -(STRIDE as i16), 1][way as usize]))
    }

    pub(super) fn distance(self, other: Place) -> u32 {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }
}

impl Gravity {
    /// After so many pulls of a lever.
    pub fn turned(self, quarters: usize) -> Gravity {
        [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right][(self as usize + quarters) % 4]
    }

    /// How far right and how far down a place is on the screen, up to a shift.
    pub fn view(self, place: Place) -> (i32, i32) {
        let (x, y) = (place.column(), place.row());
        match self {
            Gravity::Down => (x, y),
            Gravity::Left => (y, -x),
            Gravity::Up => (-x, -y),
            Gravity::Right => (-y, x),
        }
    }
}

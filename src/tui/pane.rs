use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Game,
    Cases,
    Model,
    Results,
    Play,
    Puzzles,
    /// The editor of the puzzles' levels.
    Level,
}

impl Screen {
    pub(super) const ALL: [Screen; 7] =
        [Screen::Game, Screen::Cases, Screen::Model, Screen::Results, Screen::Play, Screen::Puzzles, Screen::Level];

    /// In the order of Tab.
    pub(super) fn panes(self) -> &'static [Pane] {
        match self {
            Screen::Game => &[Pane::Map, Pane::Plans, Pane::Voters, Pane::Parts, Pane::Log],
            Screen::Cases => &[Pane::Table, Pane::Detail],
            Screen::Play => &[Pane::Board, Pane::Talk],
            Screen::Puzzles => &[Pane::Stage, Pane::Costs, Pane::Route],
            Screen::Level => &[Pane::Canvas, Pane::Brushes],
            Screen::Model => &[Pane::Model, Pane::Measure],
            Screen::Results => &[Pane::Options, Pane::Seeds, Pane::Suspects],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Map,
    Plans,
    Voters,
    Parts,
    Log,
    Table,
    Detail,
    Model,
    Measure,
    Options,
    Seeds,
    Suspects,
    Board,
    Talk,
    Stage,
    Costs,
    Route,
    Canvas,
    Brushes,
    Popup,
}

/// A way to move a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Rows down and columns right.
    By(isize, isize),
    /// Pages down.
    Page(isize),
    To(usize, Option<usize>),
}

/// A selected row and column, and how far its pane has scrolled to show them.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    pub scroll: Scroll,
}

#[derive(Clone, Debug, Default)]
pub struct Scroll {
    top: Cell<usize>,
    height: Cell<usize>,
    pub left: Cell<usize>,
}

impl Scroll {
    /// The first row to draw, moved no further than it takes to show `row`.
    pub fn follow(&self, row: usize, rows: usize, height: usize) -> usize {
        let top = self.top.get().min(row).max((row + 1).saturating_sub(height)).min(rows.saturating_sub(height));
        self.top.set(top);
        self.height.set(height);
        top
    }

    pub fn moved(&self, row: usize, motion: Motion, rows: usize) -> usize {
        let row = match motion {
            Motion::By(down, _) => row.saturating_add_signed(down),
            Motion::Page(down) => row.saturating_add_signed(down * self.height.get().max(1) as isize),
            Motion::To(row, _) => row,
        };
        row.min(rows.saturating_sub(1))
    }
}

impl Cursor {
    pub fn go(&mut self, motion: Motion, rows: usize, columns: usize) {
        self.row = self.scroll.moved(self.row, motion, rows);
        let column = match motion {
            Motion::By(_, right) => self.column.saturating_add_signed(right),
            Motion::To(_, Some(column)) => column,
            _ => self.column,
        };
        self.column = column.min(columns.saturating_sub(1));
    }
}

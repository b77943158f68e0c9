//! Sarah and Sally: the Puzzles screen, and the Level screen that edits one.

mod editor;
mod errand;
mod inspector;
mod picture;
mod play;
mod shelf;
mod study;
mod view;

use std::cell::Cell;
use std::path::PathBuf;

pub use self::errand::{Errand, PuzzleFiles};
pub use self::picture::TILE_SIGNS;
use super::Screen;
use super::app::{App, Effect, Outcome};
use super::command::Command;
use super::pane::Cursor;
use crate::cbr::Problem;
use crate::files::builtin::LEVELS;
use crate::files::{LevelFile, Progress};
use crate::sally::study::Study;
use crate::sally::{Costs, MOST_STATES, Manner, Tile};
use crate::workbench::{Easel, Puzzle, Thinker, Waker};

/// Guests share the host's memory, and one thread for their searches.
const GUEST_STATES: usize = 500_000;

/// What the puzzles open on.
#[derive(Default)]
pub struct PuzzleLaunch {
    /// Without one, the first that is not solved.
    pub level: Option<LevelFile>,
    pub both: bool,
    /// With the file that takes the answers.
    pub study: Option<(Study, PathBuf)>,
    pub progress: Option<PathBuf>,
}

pub struct PuzzlesScreen {
    pub puzzle: Puzzle,
    pub easel: Easel,
    /// The puzzle is the easel's level, or was when it was opened.
    linked: bool,
    thinker: Thinker,
    seed: u64,
    costs: Costs,
    /// The player controls Sally too.
    both: bool,
    inspecting: bool,
    cost_cursor: Cursor,
    /// In the plan, and how many lines that took in the last frame.
    route: (Cursor, Cell<usize>),
    /// While the list of levels shows.
    shelf: Option<Cursor>,
    progress: Progress,
    study: Option<Study>,
    canvas: Cursor,
    /// A place in [`Tile::ALL`].
    brush: Cursor,
    /// Moving paints.
    pen_down: bool,
}

impl PuzzlesScreen {
    pub fn new(launch: PuzzleLaunch, progress: Progress, seed: u64, wake: Waker, is_guest: bool) -> PuzzlesScreen {
        let thinker = Thinker { wake, states: if is_guest { GUEST_STATES } else { MOST_STATES } };
        let study = launch.study.map(|(study, _)| study);
        let unsolved = LEVELS.iter().position(|level| !progress.solved.contains_key(level.0));
        let usual = LevelFile::built_in(unsolved.filter(|_| study.is_none()).unwrap_or(0));
        let playable = |file: &LevelFile| Some((file.clone(), file.level().ok()?));
        let (file, level) =
            launch.level.iter().chain([&usual]).find_map(playable).expect("the built-in levels are tested");
        PuzzlesScreen {
            linked: launch.level.as_ref() == Some(&file),
            puzzle: Puzzle::new(file, level, thinker.clone(), seed),
            easel: Easel::new(launch.level.unwrap_or_else(|| LevelFile::blank(None)), thinker.clone()),
            thinker,
            seed,
            costs: Costs::default(),
            both: launch.both,
            inspecting: false,
            cost_cursor: Cursor::default(),
            route: Default::default(),
            shelf: None,
            progress,
            study,
            canvas: Cursor::default(),
            brush: Cursor::default(),
            pen_down: false,
        }
    }

    /// The study keeps to the defaults, so that all participants meet the same Sally.
    fn manner(&self) -> Manner {
        if self.study.is_some() {
            Manner::default()
        } else {
            Manner { costs: self.costs, timing: self.progress.remarks }
        }
    }

    fn brush(&self) -> Tile {
        Tile::ALL[self.brush.row]
    }
}

impl Screen {
    pub(super) fn is_puzzle(self) -> bool {
        matches!(self, Screen::Puzzles | Screen::Level)
    }
}

impl Command {
    /// Whether it concerns the cases alone, although every screen has its key.
    pub(super) fn is_for_cases(self) -> bool {
        use Command::*;
        matches!(self, EditOutside | SwitchOff | OpenBoard | Prove | Changes | Pins | Upkeep | Merge)
    }

    /// Whether the puzzles give it a meaning of their own.
    pub(super) fn is_for_puzzles(self) -> bool {
        use Command::*;
        self.binding().screen.is_some_and(Screen::is_puzzle)
            || matches!(self, Open | Cancel | Raise | Lower | EditCase | GoTo | Undo | Redo | Save | SaveAs | Reload)
    }
}

impl App {
    fn errand(&mut self, errand: Errand) -> Outcome {
        self.ask(Effect::Puzzles(errand))
    }

    /// Fails during the study.
    pub(super) fn need_freedom(&self) -> Outcome {
        match self.puzzles.study {
            Some(_) => Err(Problem::new("that is switched off during the study")),
            None => Ok(()),
        }
    }

    /// Shows the next frame, if there is one to show.
    pub(super) fn animate(&mut self) -> bool {
        let moving = self.puzzles.puzzle.is_moving();
        self.puzzles.puzzle.next_frame();
        moving
    }
}

//! The list of levels, with a picture of the selected one.

use ratatui::layout::Rect;

use super::Errand;
use super::picture::Picture;
use super::view::side;
use crate::files::LevelFile;
use crate::files::builtin::LEVELS;
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, rest, right};
use crate::tui::pane::{Cursor, Pane};
use crate::tui::popup::Prompt;
use crate::tui::saving::typed_path;
use crate::tui::theme::{GOOD, PLAIN};
use crate::tui::ui::Ui;

impl App {
    pub(super) fn open_shelf(&mut self) {
        self.puzzles.shelf = Some(Cursor { row: self.puzzles.puzzle.file.index().unwrap_or(0), ..Cursor::default() });
        self.show(Pane::Stage);
    }

    pub(super) fn ask_level_file(&mut self) -> Outcome {
        self.need_files()?;
        self.open(Prompt::plain("open the level", "", |app, text| app.errand(Errand::Load(typed_path(text)?))))
    }

    /// Gives a line for the status bar.
    pub(super) fn draw_shelf(&self, ui: &mut Ui, mut area: Rect, shelf: &Cursor) -> String {
        let (mut panel, score) = (side(&mut area, 31), |row: usize| self.puzzles.progress.solved.get(LEVELS[row].0));
        Picture::of(&LevelFile::built_in(shelf.row).sketch).draw(ui, area);
        let solved = (0..LEVELS.len()).filter_map(score).count();
        ui.heading(&mut panel, &format!("Levels · {solved} of {} solved", LEVELS.len()), true);
        let (fields, selected) = (vec![right("", 2), rest(""), right("", 7)], Some((shelf.row, None)));
        let grid =
            Grid { pane: Pane::Stage, fields, rows: LEVELS.len(), selected, focused: true, scroll: &shelf.scroll };
        grid.draw(ui, panel, |row| {
            let best =
                score(row).map(|best| if best.cost <= best.least { "perfect".into() } else { best.cost.to_string() });
            let (mark, style) = if best.is_some() { ("✓", GOOD) } else { (" ", PLAIN) };
            let cells = [(row + 1).to_string(), LevelFile::built_in(row).sketch.name, best.unwrap_or_default()];
            Row { mark, ..Row::new(cells, style) }
        });
        match score(shelf.row) {
            Some(best) => format!("Your best cost here is {}, and the least possible is {}.", best.cost, best.least),
            None => "Not solved yet. The first four teach the game, and any can be played.".into(),
        }
    }
}

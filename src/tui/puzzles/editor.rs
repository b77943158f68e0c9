//! The Level screen: tiles are painted, and a verdict keeps up.

use ratatui::layout::Rect;

use super::Errand;
use super::picture::{Picture, look};
use super::view::side;
use crate::cbr::{Problem, counted};
use crate::files::{LevelFile, Source};
use crate::sally::{LONGEST_SIDE, Place, Sketch, Tile, Verdict};
use crate::tui::Key;
use crate::tui::app::{App, Outcome};
use crate::tui::command::Command;
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::{Motion, Pane};
use crate::tui::popup::Prompt;
use crate::tui::theme::{BAD, FAINT, GOOD, NOTE, PLAIN};
use crate::tui::ui::{Cut, Ui};

impl App {
    pub(in crate::tui) fn run_in_editor(&mut self, command: Command) -> Outcome {
        use Command::*;
        let (row, column, easel) = (self.puzzles.canvas.row, self.puzzles.canvas.column, &mut self.puzzles.easel);
        match command {
            Paint | Open => self.paint(),
            Pen => {
                self.puzzles.pen_down ^= true;
                self.go_in_editor(Motion::By(0, 0));
            }
            AddColumn | RemoveColumn | AddRow | RemoveRow => {
                let stretch = if matches!(command, AddRow | RemoveRow) {
                    (Sketch::stretch_down as fn(&mut _, _, _), row)
                } else {
                    (Sketch::stretch_across as _, column)
                };
                if !easel.edit(|sketch| stretch.0(sketch, stretch.1, matches!(command, AddColumn | AddRow))) {
                    return Err(Problem::new(format_args!("a side has from 1 to {LONGEST_SIDE} tiles")));
                }
            }
            NameLevel => {
                let name = easel.sketch().name.clone();
                return self.ask_words("name", name, |sketch, text| sketch.name = text.into());
            }
            WriteHint => {
                let hint = easel.sketch().hint.clone().unwrap_or_default();
                return self
                    .ask_words("hint", hint, |sketch, text| sketch.hint = (!text.is_empty()).then(|| text.into()));
            }
            TryLevel => {
                let file = LevelFile { source: Source::new("an edited level", ""), sketch: easel.sketch().clone() };
                self.play_level(file)?;
                self.puzzles.linked = true;
                self.say("e goes back to the editor.");
            }
            Undo => easel.undo().then_some(()).ok_or_else(|| Problem::new("nothing to undo"))?,
            Redo => easel.redo().then_some(()).ok_or_else(|| Problem::new("nothing to redo"))?,
            Save => return self.save_level(false),
            SaveAs => return self.save_level_as(false),
            Reload => {
                let changed = easel.is_changed();
                return self.confirm_reload(changed, Errand::Reload.into());
            }
            Cancel if self.puzzles.pen_down => self.puzzles.pen_down = false,
            Cancel => self.show(Pane::Stage),
            GoTo => self.open_shelf(),
            // A tile's key is its letter.
            _ => {
                let is_painted = |tile: &Tile| command.binding().keys.contains(&Key::Char(tile.letter()));
                if let Some(brush) = Tile::ALL.iter().position(is_painted) {
                    self.puzzles.brush.row = brush;
                    self.paint();
                }
            }
        }
        let (sketch, canvas) = (self.puzzles.easel.sketch(), &mut self.puzzles.canvas);
        canvas.go(Motion::By(0, 0), sketch.height(), sketch.width());
        Ok(())
    }

    pub(in crate::tui) fn go_in_editor(&mut self, motion: Motion) {
        if self.focus() == Pane::Brushes {
            return self.puzzles.brush.go(motion, Tile::ALL.len(), 1);
        }
        let sketch = self.puzzles.easel.sketch();
        self.puzzles.canvas.go(motion, sketch.height(), sketch.width());
        // Only a click names a column.
        if self.puzzles.pen_down || matches!(motion, Motion::To(_, Some(_))) {
            self.paint();
        }
    }

    fn cursor_place(&self) -> Place {
        let (sketch, canvas) = (self.puzzles.easel.sketch(), &self.puzzles.canvas);
        Place::new(canvas.row.min(sketch.height() - 1), canvas.column.min(sketch.width() - 1))
    }

    fn paint(&mut self) {
        let (place, tile) = (self.cursor_place(), self.puzzles.brush());
        self.puzzles.easel.edit(|sketch| sketch.paint(place.row() as usize, place.column() as usize, tile));
    }

    fn ask_words(&mut self, what: &str, now: String, set: fn(&mut Sketch, &str)) -> Outcome {
        self.open(Prompt::plain(what, now, move |app, text| {
            if text.chars().count() > 400 {
                return Err(Problem::new("that is past the limit of 400 characters"));
            }
            app.puzzles.easel.edit(|sketch| set(sketch, text));
            Ok(())
        }))
    }

    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_editor(&self, ui: &mut Ui, mut area: Rect) -> String {
        let (screen, sketch, place) = (&self.puzzles, self.puzzles.easel.sketch(), self.cursor_place());
        let (mut panel, on_brushes) = (side(&mut area, 31), self.focus() == Pane::Brushes);
        Picture { cursor: Some(place), ..Picture::of(sketch) }.draw(ui, area);
        ui.heading(&mut panel, &sketch.name, !on_brushes);
        self.draw_verdict(ui, panel.cut_top(5));
        ui.heading(&mut panel, if screen.pen_down { "Tiles · pen down" } else { "Tiles" }, on_brushes);
        let (fields, rows, selected) = (vec![left("", 2), rest("")], Tile::ALL.len(), Some((screen.brush.row, None)));
        let grid =
            Grid { pane: Pane::Brushes, fields, rows, selected, focused: on_brushes, scroll: &screen.brush.scroll };
        grid.draw(ui, panel.cut_top(rows as u16), |row| {
            Row::new([Tile::ALL[row].letter().into(), Tile::ALL[row].to_string()], look(Tile::ALL[row]).not_bold())
        });
        if let Some(hint) = sketch.hint.as_ref().filter(|_| panel.height > 2) {
            ui.heading(&mut panel, "Hint", false);
            ui.paragraph(&mut panel, hint, PLAIN);
        }
        let (row, column, tile) = (place.row() + 1, place.column() + 1, sketch.tile(place.row(), place.column()));
        format!(
            "Row {row} of {}, column {column} of {}: {tile}. A tile's letter paints it.",
            sketch.height(),
            sketch.width()
        )
    }

    fn draw_verdict(&self, ui: &mut Ui, mut area: Rect) {
        let mut say = |text: String, style| ui.paragraph(&mut area, &text, style);
        match self.puzzles.easel.verdict().map(|thought| thought.answer()) {
            Err(flaw) => say(format!("✗ Not playable yet: {flaw}."), BAD),
            Ok(None) => say("Solving…".into(), FAINT),
            Ok(Some(Err(cause))) => say(format!("? Too large: {cause}."), NOTE),
            Ok(Some(Ok(verdict @ Verdict { plan, expanded, .. }))) => {
                if let Some(plan) = plan {
                    say(format!("✓ Solvable at a cost of {}", plan.cost), GOOD.bold());
                    let (sign, style) = if verdict.takes_both() { ("✓", GOOD) } else { ("✗", NOTE) };
                    say(format!("{sign} {}", verdict.teamwork()), style);
                    say(
                        format!(
                            "{} in {}",
                            counted(plan.actions.len(), "action"),
                            counted(plan.turns().count(), "turn")
                        ),
                        PLAIN,
                    );
                } else {
                    say("✗ No solution".into(), BAD.bold());
                }
                say(format!("{} searched", counted(*expanded, "state")), FAINT);
            }
        }
    }

    pub(in crate::tui) fn editor_hints(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let changed = self.puzzles.easel.is_changed();
        let shown = |command: &Command| match command {
            Save => changed && !self.play.is_guest,
            Undo => changed,
            _ => true,
        };
        let all = [Paint, Pen, TryLevel, Save, Undo, AddColumn, AddRow, NameLevel, WriteHint];
        all.into_iter().filter(shown).map(|command| (command, command.binding().name)).collect()
    }
}

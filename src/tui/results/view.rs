use ratatui::layout::Rect;

use super::{CHOICES, Listed};
use crate::agent::Verdict;
use crate::tui::app::App;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::pane::Pane;
use crate::tui::theme::{ACCENT, BAD, FAINT, GOOD, NOTE, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui, bar};

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_results(&self, ui: &mut Ui, mut area: Rect) -> String {
        let mut top = area.cut_top(11);
        let mut options = top.cut_left(if area.width >= 120 { 44 } else { 27 });
        top.cut_left(1);
        self.results_list(ui, &mut options, "Batch", Pane::Options, vec![left("", 10), rest("")], CHOICES.len()).draw(
            ui,
            options,
            |row| {
                let (name, value) = self.results.value(CHOICES[row]);
                Row::new([name.into(), value], PLAIN)
            },
        );
        self.draw_summary(ui, top);
        let seeds = area.cut_left(area.width * 9 / 20);
        area.cut_left(1);
        self.draw_seeds(ui, seeds);
        self.draw_suspects(ui, area);
        match self.focus() {
            _ if self.results.opening.is_some() => "Playing that game again…",
            Pane::Suspects => "The cases that decided in more lost games than the win rate explains.",
            _ => "",
        }
        .into()
    }

    fn results_list(
        &self,
        ui: &mut Ui,
        area: &mut Rect,
        title: &str,
        pane: Pane,
        fields: Vec<Field>,
        rows: usize,
    ) -> Grid<'_> {
        let (cursor, focused) = (&self.results.cursors[pane as usize - Pane::Options as usize], self.focus() == pane);
        ui.heading(area, title, focused);
        Grid { pane, fields, rows, selected: focused.then_some((cursor.row, None)), focused, scroll: &cursor.scroll }
    }

    fn draw_summary(&self, ui: &mut Ui, mut area: Rect) {
        let Some(batch) = &self.results.batch else {
            ui.heading(&mut area, "Result", false);
            return ui.paragraph(&mut area, "r plays these games with the cases as they are now. After an edit, v plays the saved and the edited cases on the same seeds.", FAINT);
        };
        let comparison = &batch.results().comparison;
        let (ours, scatter) = (&comparison.ours, if batch.options.setup.scatter { ", scattered" } else { "" });
        let stale = if !batch.plays(&self.desk.casebook()) { ", before the last edit" } else { "" };
        ui.heading(&mut area, &format!("Result{scatter}{stale}"), false);
        let done = ours.games as f64 / batch.options.games as f64;
        match batch.is_running() {
            true => ui.line(area.cut_top(1), &format!("playing {:3.0}% {}", 100.0 * done, bar(done, 24)), ACCENT),
            false => ui.line(area.cut_top(1), if done < 1.0 { "stopped" } else { "finished" }, FAINT),
        }
        if ours.games == 0 {
            return;
        }
        ui.paragraph(&mut area, &format!("won {ours}"), STRONG);
        ui.paragraph(&mut area, &ours.causes(), PLAIN);
        ui.paragraph(&mut area, &format!("{} fallbacks in {} decisions", ours.fallbacks, ours.decisions), PLAIN);
        if batch.is_comparison() {
            ui.paragraph(&mut area, &format!("saved cases: {}", comparison.theirs), PLAIN);
            let (verdict, style) = match comparison.verdict() {
                Verdict::Better => ("The edits are better", GOOD),
                Verdict::Worse => ("The edits are worse", BAD),
                Verdict::CannotTell => ("Cannot tell yet", NOTE),
            };
            ui.paragraph(
                &mut area,
                &format!(
                    "{verdict}: {comparison}; seeds now won {}, now lost {}.",
                    comparison.gained.len(),
                    comparison.lost.len()
                ),
                style.bold(),
            );
        }
    }

    fn draw_seeds(&self, ui: &mut Ui, mut area: Rect) {
        let (rows, batch) = (self.results.seed(0).0, self.results.batch.as_ref());
        let kind = if batch.is_some_and(|batch| batch.options.find.is_some()) { "found" } else { "lost" };
        let title = if batch.is_some_and(|batch| batch.is_comparison()) {
            format!("Games flipped or {kind}: {rows}")
        } else {
            format!("Games {kind}: {rows}")
        };
        let digits = batch.map_or(4, |batch| {
            batch.options.setup.seed.saturating_add(batch.options.games).to_string().len().max(4) as u16
        });
        self.results_list(ui, &mut area, &title, Pane::Seeds, vec![right("seed", digits), rest("")], rows).draw(
            ui,
            area,
            |row| {
                let Some((seed, listed)) = self.results.seed(row).1 else { return Row::new([], PLAIN) };
                let (text, style) = match listed {
                    Listed::NowLost => ("now lost".into(), BAD),
                    Listed::NowWon => ("now won".into(), GOOD),
                    Listed::Found(game) | Listed::Lost(game) => {
                        (format!("{}, day {}, {}", game.outcome.name(), game.day, game.letter), PLAIN)
                    }
                };
                Row::new([seed.to_string(), text], style)
            },
        );
    }

    fn draw_suspects(&self, ui: &mut Ui, mut area: Rect) {
        let suspects = self.results.suspects();
        let fields = vec![left("case", 10), right("decided", 7), right("games", 5), right("won", 6), rest("best plan")];
        self.results_list(ui, &mut area, "Cases to blame", Pane::Suspects, fields, suspects.len()).draw(
            ui,
            area,
            |index| {
                let (situation, id, record) = &suspects[index];
                let found = self
                    .desk
                    .document
                    .base()
                    .situations()
                    .get(*situation)
                    .and_then(|situation| Some((situation, situation.find(id)?)));
                let plan = found.map_or("(deleted)", |(situation, row)| {
                    if situation.labels(row).off { "(off)" } else { situation.best_plan(row).unwrap_or("") }
                });
                Row::new(
                    [
                        id.to_string(),
                        record.decided.to_string(),
                        record.games.to_string(),
                        format!("{:.1}%", 100.0 * record.win_rate().unwrap_or(0.0)),
                        plan.into(),
                    ],
                    PLAIN,
                )
            },
        );
    }
}

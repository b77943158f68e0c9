//! The model as a table, beside a picture of what is selected.

use ratatui::layout::Rect;

use super::picture::draw_say;
use super::{ASPECTS, Line, Setting};
use crate::agent::Facet;
use crate::cbr::{Attribute, Total};
use crate::tui::app::App;
use crate::tui::command::Command;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::map::SMALLEST;
use crate::tui::pane::Pane;
use crate::tui::theme::{FAINT, NOTE, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui, bar};

const LIST_WIDTH: u16 = 72;

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_model(&self, ui: &mut Ui, mut area: Rect) -> String {
        let mut top = area.cut_top(1);
        ui.write_right(&mut top, &self.model.assay.summary().unwrap_or_default(), NOTE.bold());
        self.draw_situations(ui, &mut top, [Command::PreviousModel, Command::NextModel]);
        let Some(selected) = self.model_line() else { return "This case base has no situation.".into() };
        let (index, lines) = (self.cases.situation, self.model_lines());
        let model = self.situation(index).model();
        let on_board = matches!(selected, Line::Attribute(at) if self.is_space(&model.attributes[at]));
        let picture = match () {
            () if area.width > LIST_WIDTH + SMALLEST.0 => area.cut_right(area.width - LIST_WIDTH - 1),
            // A small window gives the board all its room while the measure itself is selected.
            () if on_board && (area.height >= 32 || ASPECTS[self.model.cursor.column] == super::Aspect::Measure) => {
                area.cut_bottom(SMALLEST.1.max(area.height * 3 / 5))
            }
            () if self.focus() == Pane::Measure => area.cut_bottom(area.height.saturating_sub(4)),
            () => area.cut_bottom((area.height * 2 / 5).min(16)),
        };
        let total: f64 =
            model.attributes.iter().filter(|attribute| !attribute.off).map(|attribute| attribute.weight).sum();
        let heaviest = model.attributes.iter().map(|attribute| attribute.weight).fold(1e-9, f64::max);
        let editable = |column, field| Field { column: Some(column), ..field };
        let fields = vec![
            editable(0, left("attribute", 19)),
            editable(1, right("weight", 6)),
            left("", 8),
            editable(2, left("type", 18)),
            editable(3, rest("measure")),
        ];
        let column = match selected {
            Line::Setting(Setting::Total) => 3,
            Line::Setting(_) => 1,
            Line::Attribute(_) => self.model.cursor.column,
        };
        let cell = Some((self.model.cursor.row.min(lines.len() - 1), Some(column)));
        Grid {
            pane: Pane::Model,
            fields,
            rows: lines.len(),
            selected: cell,
            focused: self.focus() == Pane::Model,
            scroll: &self.model.cursor.scroll,
        }
        .draw(ui, area, |row| match lines[row] {
            Line::Attribute(at) => {
                let Attribute { name, weight, kind, measure, off, solution, .. } = &model.attributes[at];
                let row = Row::new(
                    [
                        name.to_string(),
                        weight.to_string(),
                        if *solution {
                            "solution".into()
                        } else if *off {
                            "off".into()
                        } else {
                            bar(weight / heaviest, 8)
                        },
                        kind.notation(),
                        measure.brief(),
                    ],
                    if *weight > 0.0 && !off { PLAIN } else { FAINT },
                );
                Row { mark: if *off { "✗" } else { " " }, ..row }
            }
            Line::Setting(Setting::Total) => {
                Row::new(["total", "", "", "", &model.total.to_string()].map(String::from), NOTE)
            }
            Line::Setting(setting) => {
                let (name, value, _) = self.setting(index, setting);
                Row::new([format!("vote: {name}"), value], NOTE)
            }
        });
        match selected {
            Line::Attribute(at) => {
                let attribute = &model.attributes[at];
                self.draw_measure(ui, picture, at);
                let help = Facet::named(&attribute.name)
                    .ok()
                    .filter(|_| self.need_game().is_ok())
                    .map_or(attribute.note.clone().unwrap_or_else(|| attribute.measure.brief()), |facet| {
                        facet.help.into()
                    });
                let portion = format!("{:.1}% of the weight", 100.0 * attribute.weight / total.max(1e-12));
                format!("{} · {help}", if attribute.off { "Switched off" } else { &portion })
            }
            Line::Setting(Setting::Total) => {
                draw_totals(ui, picture, model.total);
                "How the attributes' similarities make one".into()
            }
            Line::Setting(setting) => {
                draw_say(ui, picture, model.vote);
                self.setting(index, setting).2.into()
            }
        }
    }
}

fn draw_totals(ui: &mut Ui, mut area: Rect, chosen: Total) {
    ui.heading(&mut area, "The total, over the attributes that count", false);
    for total in Total::ALL {
        let (mark, style) = if total == chosen { ("●", STRONG) } else { (" ", FAINT) };
        ui.line(area.cut_top(1), &format!("{mark} {:12} {}", total.to_string(), total.formula()), style);
    }
}

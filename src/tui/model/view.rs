//! The model as a table, and the selected measure as a curve, a table or a heat map on the board.

use ratatui::layout::Rect;

use super::{ASPECTS, Line};
use crate::agent::Facet;
use crate::andor::Space;
use crate::cbr::{Attribute, Measure, Type, Value, Voting};
use crate::tui::app::App;
use crate::tui::command::Command;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::map::{Map, SMALLEST};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::theme::{ACCENT, FAINT, NOTE, PLAIN};
use crate::tui::ui::{Cut, Ui, bar, pillar, width};

const LIST_WIDTH: u16 = 72;

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_model(&self, ui: &mut Ui, mut area: Rect) -> String {
        self.draw_situations(ui, &mut area.cut_top(1), [Command::PreviousModel, Command::NextModel]);
        let Some(selected) = self.model_line() else { return "There are no attributes: a adds one.".into() };
        let (index, lines) = (self.cases.situation, self.model_lines());
        let model = self.situation(index).model();
        let on_board = matches!(selected, Line::Attribute(at) if self.is_space(&model.attributes[at]));
        let picture = match () {
            () if area.width > LIST_WIDTH + SMALLEST.0 => area.cut_right(area.width - LIST_WIDTH - 1),
            // A small window gives the board all its room while the measure itself is selected.
            () if on_board && (area.height >= 32 || ASPECTS[self.model.cursor.column] == super::Aspect::Measure) => {
                area.cut_bottom(SMALLEST.1.max(area.height * 3 / 5))
            }
            () => area.cut_bottom((area.height * 2 / 5).min(16)),
        };
        let total: f64 = model.attributes.iter().map(|attribute| attribute.weight).sum();
        let heaviest = model.attributes.iter().map(|attribute| attribute.weight).fold(1e-9, f64::max);
        let editable = |column, field| Field { column: Some(column), ..field };
        let fields = vec![
            editable(0, left("attribute", 19)),
            editable(1, right("weight", 6)),
            left("", 8),
            editable(2, left("type", 18)),
            editable(3, rest("measure")),
        ];
        let column = if matches!(selected, Line::Setting(_)) { 1 } else { self.model.cursor.column };
        let cell = Some((self.model.cursor.row.min(lines.len() - 1), Some(column)));
        Grid {
            pane: Pane::Model,
            fields,
            rows: lines.len(),
            selected: cell,
            focused: true,
            scroll: &self.model.cursor.scroll,
        }
        .draw(ui, area, |row| match lines[row] {
            Line::Attribute(at) => {
                let Attribute { name, weight, kind, measure } = &model.attributes[at];
                Row::new(
                    [
                        name.to_string(),
                        weight.to_string(),
                        bar(weight / heaviest, 8),
                        kind.notation(),
                        measure.notation(),
                    ],
                    if *weight > 0.0 { PLAIN } else { FAINT },
                )
            }
            Line::Setting(setting) => {
                let (name, value, _) = self.setting(index, setting);
                Row::new([format!("vote: {name}"), value], NOTE)
            }
        });
        match selected {
            Line::Attribute(at) => {
                let attribute = &model.attributes[at];
                self.draw_measure(ui, picture, attribute);
                let help = Facet::named(&attribute.name)
                    .ok()
                    .filter(|_| self.need_game().is_ok())
                    .map_or(String::new(), |facet| format!(" · {}", facet.help));
                format!("{:.1}% of the weight{help}", 100.0 * attribute.weight / total.max(1e-12))
            }
            Line::Setting(setting) => {
                draw_say(ui, picture, model.vote);
                self.setting(index, setting).2.into()
            }
        }
    }

    fn draw_measure(&self, ui: &mut Ui, mut area: Rect, attribute: &Attribute) {
        let name = &attribute.name;
        if self.is_space(attribute) && area.height >= SMALLEST.1 {
            let state = &self.desk.timeline().game().state;
            let anchor = self.model.anchor.unwrap_or(state.heroes[state.chooser()].space);
            if area.height > SMALLEST.1 {
                ui.heading(&mut area, &format!("{name}: how like {anchor} each space is; g picks another"), false);
            }
            let heat = |space: Space| attribute.similarity(&Value::Int(anchor.into()), &Value::Int(space.into()));
            return Map { selected: Some(anchor), heat: Some(&heat), ..Map::empty(&self.desk.rules) }.draw(ui, area);
        }
        area.height = area.height.min(18);
        match (&attribute.measure, &attribute.kind, attribute.kind.range()) {
            (Measure::Graph { by_distance, .. }, ..) => {
                ui.heading(&mut area, &format!("{name}: similarity by edges apart"), false);
                let last = by_distance.len();
                draw_curve(ui, area, ["0".into(), String::new(), last.to_string()], |at| {
                    by_distance.get((at * (last as f64 + 0.999)) as usize).copied().unwrap_or(0.0)
                });
            }
            (_, Type::Integer(..) | Type::Float(..), Some((low, high))) => {
                let value = |at: f64| match attribute.kind {
                    Type::Integer(..) => Value::Int((low + at * (high - low + 0.999)).floor() as i64),
                    _ => Value::Float(((low + at * (high - low)) * 1e6).round() / 1e6),
                };
                ui.heading(&mut area, &format!("{name}: how like {} each value is", value(0.5)), false);
                draw_curve(ui, area, [0.0, 0.5, 1.0].map(|at| value(at).to_string()), |at| {
                    attribute.similarity(&value(0.5), &value(at))
                });
            }
            (_, kind, _) => {
                ui.heading(&mut area, &format!("{name}: the query down, the case across"), false);
                match kind.values(usize::MAX) {
                    Some(values) => draw_matrix(ui, area, attribute, &values),
                    None => ui.paragraph(&mut area, "Equal values score 1, and all others 0.", PLAIN),
                }
            }
        }
    }
}

fn draw_say(ui: &mut Ui, mut area: Rect, vote: Voting) {
    const SPAN: f64 = 0.2;
    area.height = area.height.min(18);
    ui.heading(&mut area, "A case's say, by how far it trails the nearest", false);
    draw_curve(ui, area, [0.0, SPAN / 2.0, SPAN].map(|behind| behind.to_string()), |at| vote.say(at * SPAN));
}

/// `height` gives a share from 0 to 1 for each place from 0 to 1 along the axis.
fn draw_curve(ui: &mut Ui, mut area: Rect, [first, middle, last]: [String; 3], height: impl Fn(f64) -> f64) {
    let mut axis = area.cut_bottom(1);
    let mut scale = area.cut_left(3);
    axis.cut_left(3);
    ui.line(scale.cut_top(1), "1", FAINT);
    ui.line(scale.cut_bottom(1), "0", FAINT);
    for place in area.positions() {
        let share = height(f64::from(place.x - area.x) / f64::from(area.width.max(2) - 1));
        ui.glyph(place.x, place.y, pillar(share, area.bottom() - 1 - place.y, area.height), ACCENT.not_bold());
    }
    ui.line(axis, &first, FAINT);
    ui.write_right(&mut { axis }, &last, FAINT);
    axis.cut_left(axis.width.saturating_sub(width(&middle)) / 2);
    ui.line(axis, &middle, FAINT);
}

fn draw_matrix(ui: &mut Ui, area: Rect, attribute: &Attribute, values: &[Value]) {
    let each = values.iter().take(40).map(|value| width(&value.to_string())).fold(4, u16::max).min(10);
    let across = &values[..values.len().min((area.width / (each + 1)).saturating_sub(1).into())];
    let fields =
        std::iter::once(left("", each)).chain(across.iter().map(|value| right(&value.to_string(), each))).collect();
    Grid { pane: Pane::Popup, fields, rows: values.len(), selected: None, focused: false, scroll: &Scroll::default() }
        .draw(ui, area, |row| {
            let cells = across.iter().map(|case| format!("{:.2}", attribute.similarity(&values[row], case)));
            Row::new(std::iter::once(values[row].to_string()).chain(cells), PLAIN)
        });
}

//! The selected measure as a curve, a table, a tree, a heat map on the board, or scores of the cases' own values.

use ratatui::layout::Rect;

use super::measure::Layout;
use crate::andor::Space;
use crate::cbr::{Attribute, Measure, Name, Type, Value, Voting};
use crate::tui::app::App;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::map::{Map, SMALLEST};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::theme::{ACCENT, FAINT, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui, bar, pillar, width};

const TALLEST: u16 = 18;

impl App {
    pub(super) fn draw_measure(&self, ui: &mut Ui, mut area: Rect, index: usize) {
        let attribute = &self.situation(self.cases.situation).attributes()[index];
        let (name, layout) = (&attribute.name, self.layout(attribute));
        if self.is_space(attribute) && area.height >= SMALLEST.1 && !self.model.specials {
            let state = &self.desk.timeline().game().state;
            let anchor = self.model.anchor.unwrap_or(state.heroes[state.chooser()].space);
            if area.height > SMALLEST.1 {
                self.title(ui, &mut area, format!("{name}: how like {anchor} each space is; g picks another"));
            }
            let heat = |space: Space| attribute.similarity(&Value::Int(anchor.into()), &Value::Int(space.into()));
            return Map { selected: Some(anchor), heat: Some(&heat), ..Map::empty(&self.desk.rules) }.draw(ui, area);
        }
        let by_items = attribute.measure != *attribute.measure.item();
        let drawable = attribute.kind.range().is_some() || by_items && attribute.kind.item().range().is_some();
        if by_items && drawable && !self.model.specials && area.height >= 20 {
            self.draw_samples(ui, area.cut_bottom(area.height / 3), index);
        }
        match layout {
            Layout::Matrix(names) => self.draw_matrix(ui, area, attribute, &names),
            Layout::Tree(rows) => self.draw_tree(ui, area, attribute, &rows),
            Layout::Picture if drawable => self.draw_numbers(ui, area.cut_top(TALLEST), attribute),
            Layout::Picture => self.draw_samples(ui, area, index),
        }
    }

    fn title(&self, ui: &mut Ui, area: &mut Rect, title: String) {
        ui.heading(area, &title, self.focus() == Pane::Measure);
    }

    fn draw_numbers(&self, ui: &mut Ui, mut area: Rect, attribute: &Attribute) {
        let (name, (low, high)) = (&attribute.name, attribute.kind.item().range().unwrap_or_default());
        let value = |at: f64| match attribute.kind.item() {
            Type::Integer(..) => Value::Int((low + at * (high - low + 0.999)).floor() as i64),
            _ => Value::Float(format!("{:.5e}", low + at * (high - low)).parse().unwrap_or(low)),
        };
        match attribute.measure.item() {
            Measure::Graph { by_distance, .. } => {
                self.title(ui, &mut area, format!("{name}: similarity by edges apart"));
                let last = by_distance.len();
                draw_curve(ui, area, ["0".into(), String::new(), last.to_string()], |at| {
                    by_distance.get((at * (last as f64 + 0.999)) as usize).copied().unwrap_or(0.0)
                });
            }
            Measure::Curve { .. } | Measure::Points(_) => {
                self.title(ui, &mut area, format!("{name}: similarity by case minus query"));
                let range = Value::Float(format!("{:.5e}", high - low).parse().unwrap_or_default());
                draw_curve(ui, area, [format!("-{range}"), "0".into(), format!("+{range}")], |at| match 2.0 * at {
                    below @ ..1.0 => attribute.item_similarity(&value(1.0), &value(below)),
                    above => attribute.item_similarity(&value(0.0), &value(above - 1.0)),
                });
            }
            _ => {
                self.title(ui, &mut area, format!("{name}: how like {} each value is", value(0.5)));
                draw_curve(ui, area, [0.0, 0.5, 1.0].map(|at| value(at).to_string()), |at| {
                    attribute.item_similarity(&value(0.5), &value(at))
                });
            }
        }
    }

    fn measure_grid(&self, fields: Vec<Field>, rows: usize) -> Grid<'_> {
        let (cursor, focused) = (&self.model.cell, self.focus() == Pane::Measure);
        let selected = focused.then_some((cursor.row, Some(cursor.column)));
        Grid { pane: Pane::Measure, fields, rows, selected, focused, scroll: &cursor.scroll }
    }

    fn draw_matrix(&self, ui: &mut Ui, mut area: Rect, attribute: &Attribute, names: &[Name]) {
        let what = if self.model.specials { "special values, " } else { "" };
        self.title(ui, &mut area, format!("{}: {what}the query down, the case across", attribute.name));
        let widest = names.iter().take(200).map(|name| width(name)).fold(4, u16::max);
        let (lead, each) = (widest.min(18), widest.min(if names.len() > 8 { 7 } else { 13 }));
        let room = usize::from(area.width.saturating_sub(lead + 3) / (each + 1)).max(1);
        let (cursor, cell) = (&self.model.cell, self.matrix(attribute));
        let first = cursor.scroll.left.get().min(cursor.column).max((cursor.column + 1).saturating_sub(room));
        cursor.scroll.left.set(first);
        let across = first..names.len().min(first + room);
        let heads = across.clone().map(|column| Field { column: Some(column), ..right(&names[column], each) });
        if across.end < names.len() {
            ui.write_right(&mut { area }.cut_top(1), "›", FAINT);
        }
        self.measure_grid(std::iter::once(left("", lead)).chain(heads).collect(), names.len()).draw(ui, area, |row| {
            let text = |column| match (row, column) {
                (2, 2) if self.model.specials => "measured".into(),
                _ => format!("{:.2}", cell(row, column)),
            };
            Row::new(std::iter::once(names[row].to_string()).chain(across.clone().map(text)), PLAIN)
        });
    }

    fn draw_tree(&self, ui: &mut Ui, mut area: Rect, attribute: &Attribute, rows: &[(usize, Name)]) {
        let Measure::Taxonomy { groups, root, .. } = attribute.measure.item() else { return };
        let anchor = rows.get(self.model.cell.row).map_or("", |row| &row.1);
        self.title(
            ui,
            &mut area,
            format!("{}: groups, and {root} between them; how like {anchor} each is", attribute.name),
        );
        let names =
            rows.iter().take(200).map(|(depth, name)| 2 * *depth as u16 + width(name)).fold(6, u16::max).min(26);
        let editable = |column, field| Field { column: Some(column), ..field };
        let fields = vec![
            left("symbol", names),
            editable(0, left("group", names.min(14))),
            editable(1, right("within", 6)),
            right("sim", 4),
            rest(""),
        ];
        self.measure_grid(fields, rows.len()).draw(ui, area, |row| {
            let (depth, name) = &rows[row];
            let similarity = attribute.item_similarity(&anchor.into(), &name.as_str().into());
            let cells = [
                format!("{}{name}", "  ".repeat(*depth)),
                groups.parent(name).map_or("-".into(), Name::to_string),
                groups.get(name).map_or(String::new(), |group| format!("{:.2}", group.0)),
                format!("{similarity:.2}"),
                bar(similarity, 10),
            ];
            Row::new(cells, if groups.get(name).is_some() { STRONG } else { PLAIN })
        });
    }

    /// The first cases' values against that of the case last selected in the table.
    fn draw_samples(&self, ui: &mut Ui, mut area: Rect, index: usize) {
        let situation = self.situation(self.cases.situation);
        let (attribute, rows) = (&situation.attributes()[index], self.current_row().into_iter().chain(0..200));
        let values = rows.filter(|&row| row < situation.len()).filter_map(|row| situation.value(row, index));
        let values: indexmap::IndexSet<&Value> =
            values.filter(|value| attribute.kind.special(value).is_none()).collect();
        let Some(&anchor) = values.first() else {
            self.title(ui, &mut area, attribute.name.to_string());
            return ui.paragraph(&mut area, "Once cases have values here, their scores are shown.", PLAIN);
        };
        self.title(ui, &mut area, format!("{}: some cases against {anchor}", attribute.name));
        let scored = values.into_iter().take(40).map(|value| (value, attribute.similarity(anchor, value)));
        let mut scored: Vec<(&Value, f64)> = scored.collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let widest = scored.iter().map(|(value, _)| width(&value.to_string())).fold(4, u16::max).min(area.width / 3);
        let fields = vec![left("case", widest), right("sim", 4), left("", 6), rest("how")];
        let scroll = &Scroll::default();
        Grid { pane: Pane::Measure, fields, rows: scored.len(), selected: None, focused: false, scroll }.draw(
            ui,
            area,
            |row| {
                let (value, similarity) = scored[row];
                Row::new(
                    [
                        value.to_string(),
                        format!("{similarity:.2}"),
                        bar(similarity, 6),
                        attribute.account(anchor, value),
                    ],
                    PLAIN,
                )
            },
        );
    }
}

pub(super) fn draw_say(ui: &mut Ui, mut area: Rect, vote: Voting) {
    const SPAN: f64 = 0.2;
    area.height = area.height.min(TALLEST);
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

//! The case table, with the selected case in full.

use ratatui::layout::Rect;

use super::Sheet;
use crate::agent::{Blame, Facet, Game};
use crate::cbr::{Situation, Type, Value};
use crate::tui::app::App;
use crate::tui::command::Command;
use crate::tui::game::draw_position;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::map::{Map, SMALLEST};
use crate::tui::pane::Pane;
use crate::tui::theme::{ACCENT, FAINT, NOTE, PLAIN};
use crate::tui::ui::{Cut, Target, Ui, width, wrap};
use crate::workbench::Column;

const DETAIL_WIDTH: u16 = 44;
const WIDEST: u16 = 30;
/// Rows that are looked at to size a column.
const SAMPLE: usize = 60;

fn text(column: &Column, value: Option<Value>) -> String {
    match (column, value) {
        (Column::Similarity, Some(Value::Float(similarity))) => format!("{similarity:.3}"),
        (Column::WinRate, Some(Value::Float(rate))) => format!("{rate:.1}%"),
        (Column::Keep | Column::Off, Some(Value::Bool(false))) | (_, None) => String::new(),
        (_, Some(value)) => value.to_string(),
    }
}

impl App {
    /// The situations' names as tabs. It takes the room that it uses off the line.
    pub(in crate::tui) fn draw_situations(&self, ui: &mut Ui, line: &mut Rect, [previous, next]: [Command; 2]) {
        for (index, situation) in
            self.desk.document.base().situations().iter().enumerate().skip(self.cases.situation.saturating_sub(6))
        {
            let order = index.cmp(&self.cases.situation);
            let label = if order.is_eq() {
                format!("[{} {}]", situation.name(), situation.len())
            } else {
                situation.name().into()
            };
            let tab = ui.write(line, &label, if order.is_eq() { ACCENT } else { FAINT });
            (!order.is_eq()).then(|| ui.target(tab, Target::Command(if order.is_lt() { previous } else { next })));
            line.cut_left(1);
        }
    }

    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_table(&self, ui: &mut Ui, mut area: Rect) -> String {
        let Some(sheet) = self.sheet() else { return "This case base has no situation.".into() };
        let (situation, mut top) = (self.situation(sheet.table.situation), area.cut_top(1));
        self.draw_situations(ui, &mut top, [Command::PreviousSituation, Command::NextSituation]);
        let table = &sheet.table;
        let notes = [
            (!table.marked.is_empty()).then(|| format!("{} marked", table.marked.len())),
            (!table.filter.is_empty()).then(|| format!("filter: {}", table.filter)),
            table.query.as_ref().map(|(name, _)| format!("query: {name}")),
            self.model.assay.summary(),
        ];
        ui.write_right(&mut top, &notes.into_iter().flatten().collect::<Vec<_>>().join(" · "), NOTE);
        let wide = area.width >= 120;
        if wide || self.focus() == Pane::Detail {
            self.draw_detail(ui, area.cut_right(if wide { DETAIL_WIDTH } else { area.width }), sheet);
            area.cut_right(1);
        }
        if let Some(row) =
            self.current_row().filter(|_| self.need_game().is_ok() && area.height >= 40 && area.width >= SMALLEST.0)
        {
            let mut below = area.cut_bottom(SMALLEST.1 + 3);
            match Game::of_case(&self.desk.rules, situation, row) {
                Some(game) => draw_position(ui, &mut below, situation.id(row), &self.desk.rules, &game.state),
                None => Map { ghosts: self.case_ghosts(table.situation, row), ..Map::empty(&self.desk.rules) }
                    .draw(ui, below),
            }
        }
        self.with_blame(|blame| self.draw_rows(ui, area, sheet, situation, blame));
        let Ok(column) = self.current_column() else { return String::new() };
        let breakdown = self.table_breakdown();
        let help = match &column {
            Column::Value(name) if let Some((breakdown, at)) = breakdown.zip(situation.model().find(name).ok()) => {
                situation.attributes()[at].explain(&breakdown.parts[at])
            }
            Column::Value(name) if self.need_game().is_ok() => Facet::named(name).map_or("", |facet| facet.help).into(),
            Column::Value(_) => {
                Some(column.attribute(situation)).map(|a| a.note.unwrap_or(a.kind.notation())).unwrap_or_default()
            }
            other => other.help().into(),
        };
        format!("{} of {} · {}: {help}", (sheet.cursor.row + 1).min(table.rows.len()), table.rows.len(), column.title())
    }

    fn draw_rows(
        &self,
        ui: &mut Ui,
        mut area: Rect,
        Sheet { table, cursor, .. }: &Sheet,
        situation: &Situation,
        blame: Option<&Blame>,
    ) {
        if area.is_empty() {
            return;
        }
        let prepare = |index: usize| {
            let column = &table.columns[index];
            let read = table.reader(situation, blame, column);
            let sample =
                (0..SAMPLE.min(situation.len())).map(|part| part * situation.len() / SAMPLE.min(situation.len()));
            let near = table.rows.iter().copied().skip(cursor.row.saturating_sub(cursor.row % SAMPLE)).take(SAMPLE);
            let values = sample.chain(near).map(|row| width(&text(column, read(row)))).max().unwrap_or(0);
            let arrow = table
                .sort
                .as_ref()
                .filter(|(sorted, _)| sorted == column)
                .map_or("", |(_, descending)| if *descending { "↓" } else { "↑" });
            let title = format!("{}{arrow}", column.title());
            // A long title takes two lines.
            let halves = (1..=WIDEST)
                .find(|&room| wrap(&title, room).len() <= 2 && title.split(' ').all(|word| width(word) <= room));
            let right = matches!(column.attribute(situation).kind, Type::Integer(..) | Type::Float(..));
            (
                Field {
                    width: Some(values.max(halves.unwrap_or(WIDEST)).min(WIDEST)),
                    title,
                    right,
                    column: Some(index),
                },
                read,
            )
        };
        let span = |fields: &[(Field, _)]| fields.iter().map(|(field, _)| field.width.unwrap_or(0) + 1).sum::<u16>();
        let (mut shown, room) = (Vec::new(), area.width.saturating_sub(2));
        while shown.len() < table.frozen.min(table.columns.len()) && span(&shown) < room / 2 {
            shown.push(prepare(shown.len()));
        }
        let frozen = shown.len();
        let mut left = cursor
            .scroll
            .left
            .get()
            .min(cursor.column)
            .max(frozen)
            .max(cursor.column.saturating_sub(room as usize / 2));
        let candidates = left..table.columns.len();
        for index in candidates {
            shown.push(prepare(index));
            while index <= cursor.column && left < index && span(&shown) > room + 1 {
                drop(shown.remove(frozen));
                left += 1;
            }
            if index > cursor.column && span(&shown) > room + 1 {
                shown.pop();
                break;
            }
        }
        cursor.scroll.left.set(left);

        let mut header = area.cut_top(2);
        header.cut_left(2);
        for (field, _) in &shown {
            let (mut cell, style) = (
                header.cut_left(field.width.unwrap_or(0)),
                if field.column == Some(cursor.column) { ACCENT } else { FAINT },
            );
            header.cut_left(1);
            let lines = wrap(&field.title, cell.width);
            cell.cut_top((lines.len() < 2).into());
            for line in lines {
                field.write(ui, cell.cut_top(1), line, style);
            }
        }
        if left + shown.len() - frozen < table.columns.len() {
            ui.write_right(&mut header, "›", FAINT);
        }
        if table.rows.is_empty() {
            ui.line(
                area,
                if situation.is_empty() {
                    "  There are no cases: a adds one."
                } else {
                    "  No case passes the filter: Esc lifts it."
                },
                FAINT,
            );
        }
        let fields = shown.iter().map(|(field, _)| Field { title: String::new(), ..field.clone() }).collect();
        let (selected, focused) = (Some((cursor.row, Some(cursor.column))), self.focus() == Pane::Table);
        Grid { pane: Pane::Table, fields, rows: table.rows.len(), selected, focused, scroll: &cursor.scroll }.draw(
            ui,
            area,
            |place| {
                let (row, labels) = (table.rows[place], situation.labels(table.rows[place]));
                let (mark, style) = match () {
                    () if table.marked.contains(situation.id(row)) => ("●", NOTE.bold()),
                    () if labels.off => ("✗", FAINT),
                    () if labels.ruling.is_some() => ("◆", NOTE),
                    () => (" ", PLAIN),
                };
                Row {
                    mark,
                    ..Row::new(
                        shown.iter().map(|(field, read)| text(&table.columns[field.column.unwrap_or(0)], read(row))),
                        style,
                    )
                }
            },
        );
    }

    /// What the selected case says: its plans from the best down, then its values and labels.
    pub(super) fn detail_columns(&self) -> Vec<Column> {
        let Some(row) = self.current_row() else { return vec![Column::Id] };
        let situation = self.situation(self.cases.situation);
        let mut ratings = situation.ratings(row).to_vec();
        ratings.sort_by_key(|(_, rating)| -rating);
        let (first, later) = ratings.split_at(ratings.len().min(5));
        let rated = |ratings: &[(_, _)]| {
            ratings.iter().map(|&(plan, _)| Column::Rating(situation.plan(plan).into())).collect::<Vec<_>>()
        };
        let values = situation.attributes().iter().map(|attribute| Column::Value(attribute.name.clone())).collect();
        let for_game = [Column::Ruling, Column::Keep, Column::Owner, Column::Origin]
            .into_iter()
            .filter(|_| self.need_game().is_ok())
            .collect();
        [rated(first), values, vec![Column::Note, Column::Off], for_game, rated(later)].concat()
    }

    fn draw_detail(&self, ui: &mut Ui, mut area: Rect, sheet: &Sheet) {
        let Some(row) = self.current_row() else { return };
        let (situation, columns, focused) =
            (self.situation(sheet.table.situation), self.detail_columns(), self.focus() == Pane::Detail);
        ui.heading(&mut area, situation.id(row), focused);
        if let Some(note) = &situation.labels(row).note {
            let lines = (wrap(note, area.width).len() as u16).min(area.height / 3);
            ui.paragraph(&mut area.cut_top(lines), note, NOTE);
        }
        let selected = focused.then_some((self.cases.detail.row.min(columns.len() - 1), None));
        let names = columns.iter().map(|column| width(&column.title())).max().unwrap_or(0).min(area.width * 2 / 3);
        let breakdown = self.table_breakdown();
        let scores = [right("sim", 4), right("share", 5)].into_iter().filter(|_| breakdown.is_some());
        let names = names.min(if breakdown.is_some() { area.width * 2 / 5 } else { names });
        Grid {
            pane: Pane::Detail,
            fields: [left("", names), rest("")].into_iter().chain(scores).collect(),
            rows: columns.len(),
            selected,
            focused,
            scroll: &self.cases.detail.scroll,
        }
        .draw(ui, area, |index| {
            let column = &columns[index];
            let at = if let Column::Value(name) = column { situation.model().find(name).ok() } else { None };
            let scores = breakdown.as_ref().zip(at).map(|(breakdown, at)| &breakdown.parts[at]).map(|part| match part
                .similarity
            {
                Some(similarity) => [format!("{similarity:.2}"), format!("{:.3}", part.share())],
                None => ["-".into(), "-".into()],
            });
            Row::new(
                [column.title(), text(column, sheet.table.reader(situation, None, column)(row))]
                    .into_iter()
                    .chain(scores.into_iter().flatten()),
                if matches!(column, Column::Rating(_)) { ACCENT.not_bold() } else { PLAIN },
            )
        });
    }
}

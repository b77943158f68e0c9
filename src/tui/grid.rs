//! The one table widget.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pane::{Pane, Scroll};
use super::theme::{FAINT, SELECTED, STRONG};
use super::ui::{Cut, Target, Ui};

#[derive(Clone, Debug)]
pub struct Field {
    pub title: String,
    /// None takes the room that is left.
    pub width: Option<u16>,
    pub right: bool,
    /// Its number for clicks and for the selection, where single cells can be selected.
    pub column: Option<usize>,
}

impl Field {
    pub fn write(&self, ui: &mut Ui, mut cell: Rect, text: &str, style: Style) {
        if self.right {
            ui.write_right(&mut cell, text, style)
        } else {
            ui.write(&mut cell, text, style)
        };
    }
}

pub fn left(title: &str, width: u16) -> Field {
    Field { title: title.into(), width: Some(width), right: false, column: None }
}

pub fn right(title: &str, width: u16) -> Field {
    Field { right: true, ..left(title, width) }
}

pub fn rest(title: &str) -> Field {
    Field { width: None, ..left(title, 0) }
}

pub struct Row {
    pub cells: Vec<String>,
    pub style: Style,
    /// Shown before the row while it is not selected, or beside the pointer.
    pub mark: &'static str,
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = String>, style: Style) -> Row {
        Row { cells: cells.into_iter().collect(), style, mark: " " }
    }
}

pub struct Grid<'a> {
    pub pane: Pane,
    pub fields: Vec<Field>,
    pub rows: usize,
    /// The row, and the column if single cells are selected.
    pub selected: Option<(usize, Option<usize>)>,
    pub focused: bool,
    pub scroll: &'a Scroll,
}

impl Grid<'_> {
    /// Builds only the rows that show. The header is left out if no field has a title.
    pub fn draw(&self, ui: &mut Ui, mut area: Rect, row: impl Fn(usize) -> Row) {
        ui.target(area, Target::Pane(self.pane));
        if self.fields.iter().any(|field| !field.title.is_empty()) {
            let titles = self.fields.iter().map(|field| field.title.clone());
            self.line(ui, area.cut_top(1), None, &Row::new(titles, FAINT));
        }
        let top = self.scroll.follow(self.selected.map_or(0, |selected| selected.0), self.rows, area.height.into());
        let (whole, end) = (area, self.rows.min(top + usize::from(area.height)));
        for index in top..end {
            self.line(ui, area.cut_top(1), Some(index), &row(index));
        }
        for (more, y, arrow) in [(top > 0, whole.y, "↑"), (end < self.rows, whole.bottom().saturating_sub(1), "↓")]
        {
            if more && !whole.is_empty() {
                ui.glyph(whole.right() - 1, y, arrow, FAINT);
            }
        }
    }

    fn line(&self, ui: &mut Ui, whole: Rect, index: Option<usize>, row: &Row) {
        let (mut line, selected) = (whole, self.selected.filter(|selected| Some(selected.0) == index));
        ui.line(line.cut_left(1), if selected.is_some() { "▶" } else { " " }, STRONG);
        ui.line(line.cut_left(1), row.mark, row.style);
        let fixed: u16 = self.fields.iter().map(|field| field.width.unwrap_or(0) + 1).sum();
        let spare = (line.width + 1).saturating_sub(fixed);
        index.into_iter().for_each(|index| ui.target(whole, Target::Cell(self.pane, index, None)));
        for (field, text) in self.fields.iter().zip(&row.cells) {
            let cell = line.cut_left(field.width.unwrap_or(spare));
            line.cut_left(1);
            field.write(ui, cell, text, row.style);
            if let Some((index, column)) = index.zip(field.column) {
                ui.target(cell, Target::Cell(self.pane, index, Some(column)));
                if selected == Some((index, Some(column))) {
                    ui.paint(cell, if self.focused { SELECTED } else { STRONG });
                }
            }
        }
        if let Some((_, None)) = selected {
            ui.paint(whole, if self.focused { SELECTED } else { STRONG });
        }
    }
}

//! Drawing that can never go out of bounds or show a control code.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::command::Command;
use super::pane::Pane;
use super::theme::{ACCENT, FAINT, PLAIN, STRONG, Theme};
use crate::andor::Space;
use crate::files::printable;

/// What a click means at some place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Command(Command),
    Pane(Pane),
    /// A row, and perhaps a column.
    Cell(Pane, usize, Option<usize>),
    Space(Space),
    Step(usize),
}

pub struct Ui<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
}

/// Splitting that gives empty rectangles where there is no room.
pub trait Cut: Sized {
    fn cut_top(&mut self, rows: u16) -> Self;
    fn cut_bottom(&mut self, rows: u16) -> Self;
    fn cut_left(&mut self, columns: u16) -> Self;
    fn cut_right(&mut self, columns: u16) -> Self;
}

impl Cut for Rect {
    fn cut_top(&mut self, rows: u16) -> Rect {
        let cut = Rect { height: rows.min(self.height), ..*self };
        (self.y, self.height) = (cut.bottom(), self.height - cut.height);
        cut
    }

    fn cut_bottom(&mut self, rows: u16) -> Rect {
        let kept = self.cut_top(self.height.saturating_sub(rows));
        std::mem::replace(self, kept)
    }

    fn cut_left(&mut self, columns: u16) -> Rect {
        let cut = Rect { width: columns.min(self.width), ..*self };
        (self.x, self.width) = (cut.right(), self.width - cut.width);
        cut
    }

    fn cut_right(&mut self, columns: u16) -> Rect {
        let kept = self.cut_left(self.width.saturating_sub(columns));
        std::mem::replace(self, kept)
    }
}

/// The cells that a text takes on screen, up to a few lines' worth.
pub fn width(text: &str) -> u16 {
    printable(&text[..text.floor_char_boundary(2000)]).width() as u16
}

impl Ui<'_> {
    /// Writes at the left of a line, and takes the room used off it. What does not fit ends in an ellipsis.
    pub fn write(&mut self, line: &mut Rect, text: &str, style: Style) -> Rect {
        let text = printable(&text[..text.floor_char_boundary(2000)]);
        let cell = line.cut_left(text.width() as u16);
        if cell.is_empty() || !self.buffer.area.contains(cell.as_position()) {
            return cell;
        }
        let cut_short = text.width() > cell.width.into();
        let (x, _) =
            self.buffer.set_stringn(cell.x, cell.y, &text, usize::from(cell.width - u16::from(cut_short)), style);
        if let Some(last) = self.buffer.cell_mut((x, cell.y)).filter(|_| cut_short) {
            last.set_symbol("…").set_style(style);
        }
        cell
    }

    pub fn line(&mut self, mut line: Rect, text: &str, style: Style) {
        self.write(&mut line, text, style);
    }

    /// Writes at the right of a line, and takes the room used off it.
    pub fn write_right(&mut self, line: &mut Rect, text: &str, style: Style) -> Rect {
        self.write(&mut line.cut_right(width(text)), text, style)
    }

    /// Wraps at spaces, and takes the lines used off the top of the area.
    pub fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line(area.cut_top(1), line, style);
        }
    }

    /// A pane's title on a rule, taken off the top of its area.
    pub fn heading(&mut self, area: &mut Rect, title: &str, focused: bool) {
        let mut line = area.cut_top(1);
        let (rule, style) = if focused { ("━", ACCENT) } else { ("─", FAINT) };
        self.write(&mut line, rule, style);
        self.write(&mut line, &format!(" {title} "), if focused { ACCENT } else { STRONG });
        self.line(line, &rule.repeat(line.width.into()), style);
    }

    pub fn clear(&mut self, area: Rect) {
        // A wide character just outside would spill over the edge.
        for y in (area.top()..area.bottom()).filter(|_| area.x > 0) {
            if let Some(cell) = self.buffer.cell_mut((area.x - 1, y)).filter(|cell| cell.symbol().width() > 1) {
                cell.set_symbol(" ");
            }
        }
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn paint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn glyph(&mut self, x: u16, y: u16, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_symbol(symbol).set_style(PLAIN.patch(style));
        }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }
}

pub fn wrap(mut text: &str, columns: u16) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() && lines.len() < 200 {
        let mut used = 0;
        let overflow = text.char_indices().find(|(at, c)| {
            used += c.width().unwrap_or(2);
            *at > 0 && used > columns.into()
        });
        let end = overflow.map_or(text.len(), |(at, c)| {
            if c == ' ' { at } else { text[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at) }
        });
        lines.push(&text[..end]);
        text = text[end..].trim_start();
    }
    lines
}

/// A share from 0 to 1 as a bar of up to `cells`.
pub fn bar(share: f64, cells: u16) -> String {
    "■".repeat((share.clamp(0.0, 1.0) * f64::from(cells) - 0.01).ceil() as usize)
}

/// The glyph for one row of an upright bar, counting rows from the bottom.
pub fn pillar(share: f64, row: u16, rows: u16) -> &'static str {
    let eighths = ((share * f64::from(rows) - f64::from(row)) * 8.0).round().clamp(0.0, 8.0);
    [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][eighths as usize]
}

/// A value, or a dash for none.
pub fn shown<T: ToString>(value: Option<T>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

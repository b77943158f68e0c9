//! Styles from the 16 colours that read on light and dark terminals, and the last pass over every frame.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use crate::andor::Hero;
use crate::files::printable;

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dim();
pub const STRONG: Style = Style::new().bold();
pub const SELECTED: Style = Style::new().reversed();
pub const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const BAD: Style = Style::new().fg(Color::Red);
pub const NOTE: Style = Style::new().fg(Color::Magenta);
pub const WATER: Style = Style::new().fg(Color::Blue);
pub const GOLD: Style = Style::new().fg(Color::Yellow);

pub fn hero(hero: Hero) -> Style {
    let (ink, paint) = match hero {
        Hero::Dwarf => (Color::Black, Color::Yellow),
        Hero::Warrior => (Color::White, Color::Blue),
        Hero::Archer => (Color::Black, Color::Green),
        Hero::Wizard => (Color::White, Color::Magenta),
    };
    // Reversed, so that a hero still stands out with no colour.
    Style::new().fg(paint).bg(ink).reversed()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub ascii: bool,
    pub colour: bool,
}

const STAND_INS: [(&str, &str); 17] = [
    ("─━–—", "-"),
    ("│┃", "|"),
    ("┌┐└┘╭╮╰╯┬┴├┤", "+"),
    ("→▶›", ">"),
    ("←‹", "<"),
    ("▲↑", "^"),
    ("▼↓", "v"),
    ("·░▁▂", "."),
    ("█▓▇▆▙▟♜■", "#"),
    ("▒▃▄▅", ":"),
    ("≈…", "~"),
    ("♣", "\""),
    ("✗×", "x"),
    ("●◆✓", "*"),
    ("○", "o"),
    ("═", "="),
    ("◉", "O"),
];

impl Theme {
    /// Whatever a view or a library has drawn, no control code gets out, and the theme's limits hold.
    pub(super) fn finish(self, buffer: &mut Buffer) {
        let mut covered = 0;
        for cell in &mut buffer.content {
            if !self.colour {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            let symbol = cell.symbol();
            if covered > 0 {
                covered -= 1;
                cell.set_symbol("?");
            } else if printable(symbol) != symbol {
                cell.set_symbol("?");
            } else if self.ascii && !symbol.is_ascii() {
                covered = symbol.width().saturating_sub(1);
                let braille = symbol.starts_with(|c| ('\u{2800}'..='\u{28ff}').contains(&c));
                let stand_in = STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(symbol)).map(|(_, plain)| *plain);
                cell.set_symbol(stand_in.unwrap_or(if braille { "." } else { "?" }));
            }
        }
    }
}

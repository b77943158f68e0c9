//! A guest's bytes as inputs.

use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::tui::{Input, Key};

/// The most bytes that may go into one key or paste. An unfinished paste would otherwise swallow all that follows.
const LONGEST: usize = 16 << 10;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    pending: usize,
}

impl Decoder {
    /// With no bytes, it releases a lone Esc.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        self.parser.parse(bytes, !bytes.is_empty());
        let events: Vec<Event> = std::iter::from_fn(|| self.parser.pop()).collect();
        self.pending = if events.is_empty() { self.pending + bytes.len() } else { 0 };
        events.into_iter().filter_map(input).collect()
    }

    /// What follows an overlong paste cannot be told from keys, so the guest must go.
    pub fn is_flooded(&self) -> bool {
        self.pending > LONGEST
    }
}

fn input(event: Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Paste(text) => return Some(Input::Paste(text)),
        Event::Mouse(mouse) => {
            return Some(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Input::Click(mouse.column, mouse.row),
                MouseEventKind::ScrollDown => Input::Wheel(3, mouse.column, mouse.row),
                MouseEventKind::ScrollUp => Input::Wheel(-3, mouse.column, mouse.row),
                _ => return None,
            });
        }
        _ => return None,
    };
    Some(Input::Key(match key.code {
        KeyCode::Char(c) if key.modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Escape => Key::Esc,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    }))
}

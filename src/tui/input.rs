use std::fmt;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    /// Column and row.
    Click(u16, u16),
    /// Lines down, at a column and row.
    Wheel(i8, u16, u16),
    /// A running game's next step is due, or an animation's next frame.
    Tick,
    /// A job has news, or the window has another size.
    Refresh,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Char(' ') => write!(f, "Space"),
            Key::Char(c) => write!(f, "{c}"),
            Key::Ctrl(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Key::BackTab => write!(f, "Shift-Tab"),
            named => write!(f, "{named:?}"),
        }
    }
}

impl Input {
    pub(super) fn from_terminal(event: Event) -> Option<Input> {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Paste(text) => return Some(Input::Paste(text)),
            Event::Resize(..) => return Some(Input::Refresh),
            Event::Mouse(mouse) => {
                return match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(mouse.column, mouse.row)),
                    MouseEventKind::ScrollDown => Some(Input::Wheel(3, mouse.column, mouse.row)),
                    MouseEventKind::ScrollUp => Some(Input::Wheel(-3, mouse.column, mouse.row)),
                    _ => None,
                };
            }
            _ => return None,
        };
        Some(Input::Key(match key.code {
            // Control with Alt is how Windows reports AltGr.
            KeyCode::Char(c)
                if key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT) =>
            {
                Key::Ctrl(c)
            }
            KeyCode::Char(c) => Key::Char(c),
            KeyCode::Enter => Key::Enter,
            KeyCode::Esc => Key::Esc,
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
}

impl From<Key> for tui_textarea::Input {
    fn from(key: Key) -> Self {
        use tui_textarea::Key as To;
        let ctrl = matches!(key, Key::Ctrl(_));
        let key = match key {
            Key::Char(c) | Key::Ctrl(c) => To::Char(c),
            Key::Enter => To::Enter,
            Key::Tab => To::Tab,
            Key::Backspace => To::Backspace,
            Key::Delete => To::Delete,
            Key::Up => To::Up,
            Key::Down => To::Down,
            Key::Left => To::Left,
            Key::Right => To::Right,
            Key::PageUp => To::PageUp,
            Key::PageDown => To::PageDown,
            Key::Home => To::Home,
            Key::End => To::End,
            Key::Esc | Key::BackTab => To::Null,
        };
        tui_textarea::Input { key, ctrl, alt: false, shift: false }
    }
}

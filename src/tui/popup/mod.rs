//! What lies over a screen and takes its keys. Each is built where its feature is, with a closure for what it does.

mod editor;
mod menu;
mod page;
mod picker;
mod prompt;
mod teach;

use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, BorderType, Widget};

pub use self::editor::Editor;
pub use self::menu::{Item, Menu};
pub use self::page::Page;
pub use self::picker::Picker;
pub use self::prompt::Prompt;
pub use self::teach::Teach;
use super::app::{App, Outcome};
use super::pane::Motion;
use super::theme::{ACCENT, PLAIN};
use super::ui::{Cut, Target, Ui};
use super::{Input, Key};

/// The three parts of the screen that a popup may draw on.
#[derive(Clone, Copy)]
pub struct Areas {
    pub body: Rect,
    pub status: Rect,
    pub hints: Rect,
}

/// What a popup does with an input.
pub enum After {
    Stay,
    Close(Outcome),
}

pub trait Layer {
    fn update(&mut self, app: &mut App, input: Input) -> After;
    fn draw(&self, app: &App, ui: &mut Ui, areas: Areas);
}

pub struct Popup(Box<dyn Layer>);

impl<L: Layer + 'static> From<L> for Popup {
    fn from(layer: L) -> Popup {
        Popup(Box::new(layer))
    }
}

impl Popup {
    pub fn update(mut self, app: &mut App, input: Input) -> Outcome {
        let input = if input == Input::Key(Key::Ctrl('c')) { Input::Key(Key::Esc) } else { input };
        match self.0.update(app, input) {
            After::Stay => app.open(self),
            After::Close(outcome) => outcome,
        }
    }

    pub fn draw(&self, app: &App, ui: &mut Ui, body: Rect, status: Rect, hints: Rect) {
        ui.targets.clear();
        self.0.draw(app, ui, Areas { body, status, hints });
    }
}

/// Clears a box in the middle of the body, and gives its inside.
fn frame(ui: &mut Ui, body: Rect, title: &str, width: u16, height: u16) -> Rect {
    let (width, height) = (width.saturating_add(4).min(body.width), height.saturating_add(2).min(body.height));
    let outer = Rect { x: body.x + (body.width - width) / 2, y: body.y + (body.height - height) / 3, width, height };
    ui.clear(outer);
    Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT).render(outer, ui.buffer);
    ui.line(outer.inner(Margin::new(2, 0)).cut_top(1), &format!(" {title} "), ACCENT);
    outer.inner(Margin::new(2, 1))
}

fn hints(ui: &mut Ui, mut line: Rect, hints: &[(&str, &str)]) {
    for (key, name) in hints {
        ui.write(&mut line, key, ACCENT);
        ui.write(&mut line, &format!(" {name}  "), PLAIN);
    }
}

/// The motion that an input means in a list. With `letters`, `j` and `k` count too.
fn motion(app: &App, input: &Input, letters: bool) -> Option<Motion> {
    Some(match *input {
        Input::Key(Key::Up | Key::BackTab) => Motion::By(-1, 0),
        Input::Key(Key::Down | Key::Tab) => Motion::By(1, 0),
        Input::Key(Key::Char('k')) if letters => Motion::By(-1, 0),
        Input::Key(Key::Char('j')) if letters => Motion::By(1, 0),
        Input::Key(Key::PageUp) => Motion::Page(-1),
        Input::Key(Key::PageDown) => Motion::Page(1),
        Input::Key(Key::Home) => Motion::To(0, None),
        Input::Key(Key::End) => Motion::To(usize::MAX, None),
        Input::Wheel(lines, ..) => Motion::By(lines.into(), 0),
        Input::Click(x, y) => match app.target_at(x, y)? {
            Target::Cell(_, row, _) => Motion::To(row, None),
            _ => return None,
        },
        _ => return None,
    })
}

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{After, Areas, Layer, hints, motion};
use crate::tui::app::App;
use crate::tui::pane::Motion;
use crate::tui::theme::FAINT;
use crate::tui::ui::Ui;
use crate::tui::{Input, Key};

const MOST_LINES: u16 = 300;

/// Takes the lines that it uses off the top of the area.
type Draw = Box<dyn Fn(&App, &mut Ui, &mut Rect)>;

/// Something to read, as long as it needs to be.
pub struct Page {
    title: String,
    draw: Draw,
    top: usize,
    /// From the last frame: the lines in all, and those that show.
    size: Cell<(usize, usize)>,
}

impl Page {
    pub fn new(title: impl ToString, draw: impl Fn(&App, &mut Ui, &mut Rect) + 'static) -> Page {
        Page { title: title.to_string(), draw: Box::new(draw), top: 0, size: Cell::default() }
    }
}

impl Layer for Page {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        let (lines, height) = self.size.get();
        let last = lines.saturating_sub(height);
        self.top = match (motion(app, &input, true), input) {
            (Some(Motion::By(down, _)), _) => self.top.saturating_add_signed(down),
            (Some(Motion::Page(down)), _) => self.top.saturating_add_signed(down * height as isize),
            (Some(Motion::To(row, _)), _) => row,
            (_, Input::Key(Key::Char(' '))) => {
                if self.top >= last {
                    0
                } else {
                    self.top + height
                }
            }
            (_, Input::Key(Key::Esc | Key::Enter | Key::Char('q'))) => return After::Close(Ok(())),
            _ => self.top,
        }
        .min(last);
        After::Stay
    }

    fn draw(&self, app: &App, ui: &mut Ui, Areas { mut body, mut status, hints: below }: Areas) {
        ui.clear(body);
        ui.heading(&mut body, &self.title, true);
        let mut rest = Rect::new(0, 0, body.width, MOST_LINES);
        let mut sheet = Buffer::empty(rest);
        (self.draw)(app, &mut Ui { buffer: &mut sheet, theme: ui.theme, targets: Vec::new() }, &mut rest);
        let (lines, top) = (rest.y, (self.top as u16).min(rest.y.saturating_sub(body.height)));
        self.size.set((lines.into(), body.height.into()));
        for place in body.positions().filter(|place| top + place.y - body.y < lines) {
            ui.buffer[place] = sheet[(place.x - body.x, top + place.y - body.y)].clone();
        }
        if lines > body.height {
            ui.write_right(&mut status, &format!("lines {} to {} of {lines}", top + 1, top + body.height), FAINT);
        }
        hints(
            ui,
            below,
            &[("Esc", "back"), ("Space", "more"), ("↑↓", "scroll")][..if lines > body.height { 3 } else { 1 }],
        );
    }
}

use super::{After, Areas, Layer, hints};
use crate::andor::Space;
use crate::tui::app::{App, Outcome};
use crate::tui::map::{Map, toward};
use crate::tui::theme::{ACCENT, PLAIN};
use crate::tui::ui::{Target, Ui};
use crate::tui::{Input, Key};

type Pick = Box<dyn Fn(&mut App, Option<Space>) -> Outcome>;

/// A space, chosen on the map or by its number.
pub struct Picker {
    title: String,
    space: Space,
    typed: String,
    pick: Pick,
}

impl Picker {
    /// Delete picks no space.
    pub fn new(
        title: impl ToString,
        space: Space,
        pick: impl Fn(&mut App, Option<Space>) -> Outcome + 'static,
    ) -> Picker {
        Picker { title: title.to_string(), space, typed: String::new(), pick: Box::new(pick) }
    }

    fn typed_space(&self, app: &App) -> Option<Space> {
        self.typed.trim().parse().ok().filter(|&space| app.desk.rules.spaces().contains(space))
    }
}

impl Layer for Picker {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        let mut go = |right, down| {
            self.typed.clear();
            self.space = toward(self.space, right, down);
        };
        match input {
            Input::Key(Key::Esc) => return After::Close(Ok(())),
            Input::Key(Key::Delete) => return After::Close((self.pick)(app, None)),
            Input::Key(Key::Left | Key::Char('h')) => go(-1, 0),
            Input::Key(Key::Right | Key::Char('l')) => go(1, 0),
            Input::Key(Key::Up | Key::Char('k')) => go(0, -1),
            Input::Key(Key::Down | Key::Char('j')) => go(0, 1),
            Input::Key(Key::Enter) if self.typed.is_empty() || self.typed_space(app).is_some() => {
                return After::Close((self.pick)(app, Some(self.space)));
            }
            Input::Key(Key::Char(digit @ '0'..='9')) if self.typed.len() < 3 => self.typed.push(digit),
            Input::Key(Key::Backspace) => drop(self.typed.pop()),
            Input::Paste(text) => self.typed = text.trim().chars().take(8).collect(),
            Input::Click(x, y) => {
                if let Some(Target::Space(space)) = app.target_at(x, y) {
                    return After::Close((self.pick)(app, Some(space)));
                }
            }
            _ => {}
        }
        self.space = self.typed_space(app).unwrap_or(self.space);
        After::Stay
    }

    fn draw(&self, app: &App, ui: &mut Ui, Areas { mut body, mut status, hints: below }: Areas) {
        ui.clear(body);
        ui.heading(&mut body, &self.title, true);
        Map { selected: Some(self.space), ..Map::empty(&app.desk.rules) }.draw(ui, body);
        ui.write(&mut status, "space: ", ACCENT);
        let unknown = !self.typed.is_empty() && self.typed_space(app).is_none();
        ui.line(
            status,
            &if unknown { format!("{} (there is no such space)", self.typed) } else { self.space.to_string() },
            PLAIN,
        );
        hints(ui, below, &[("arrows or digits", "choose"), ("Enter", "accept"), ("Delete", "none"), ("Esc", "cancel")]);
    }
}

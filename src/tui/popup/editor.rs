use ratatui::widgets::Widget;
use tui_textarea::{CursorMove, TextArea};

use super::{After, Areas, Layer, hints};
use crate::files::{Draft, Mistake};
use crate::tui::app::App;
use crate::tui::theme::{BAD, FAINT, GOOD, PLAIN, SELECTED};
use crate::tui::ui::{Cut, Ui};
use crate::tui::{Input, Key};

/// A whole case as RON, checked at every key.
pub struct Editor {
    draft: Draft,
    field: TextArea<'static>,
    mistake: Option<Mistake>,
}

impl Editor {
    pub fn new(app: &mut App, draft: Draft) -> Editor {
        let mut field: TextArea = draft.text.lines().collect();
        field.set_cursor_line_style(PLAIN);
        field.set_cursor_style(SELECTED);
        field.set_line_number_style(FAINT);
        let mut editor = Editor { draft, field, mistake: None };
        editor.check(app);
        if let Some(line) = editor.line_of_mistake() {
            editor.field.move_cursor(CursorMove::Jump(line.saturating_sub(1) as u16, 0));
        }
        editor
    }

    fn check(&mut self, app: &mut App) {
        self.draft.text = self.field.lines().join("\n");
        self.mistake = app.try_draft(&self.draft, false).err();
    }

    fn line_of_mistake(&self) -> Option<usize> {
        let start = self.draft.text.floor_char_boundary(self.mistake.as_ref()?.span.start);
        Some(1 + self.draft.text[..start].matches('\n').count())
    }
}

impl Layer for Editor {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        let changed = match input {
            Input::Key(Key::Ctrl('s')) if app.try_draft(&self.draft, true).is_ok() => return After::Close(Ok(())),
            Input::Key(key @ (Key::Esc | Key::Ctrl('q'))) => {
                app.desk.document.revert();
                app.keep_draft(&self.draft, key == Key::Esc);
                if app.drafts.contains(&self.draft) {
                    app.say("The text is kept as a draft, and not applied: e opens it again.");
                }
                return After::Close(Ok(()));
            }
            Input::Key(Key::Ctrl('z')) => self.field.undo(),
            Input::Key(key) => self.field.input(key),
            Input::Paste(text) => self.field.insert_str(text.replace("\r\n", "\n").replace('\r', "\n")),
            Input::Wheel(lines, ..) => {
                self.field.scroll((i16::from(lines), 0));
                false
            }
            _ => false,
        };
        if changed {
            self.check(app);
        }
        After::Stay
    }

    fn draw(&self, app: &App, ui: &mut Ui, Areas { mut body, status, hints: below }: Areas) {
        // On a wide screen the right side stays in view, where the ranking moves with the text.
        let mut area = if body.width >= 120 {
            body.cut_left(body.width - crate::tui::game::side_width(body.width) - 1)
        } else {
            body
        };
        ui.clear(area);
        ui.heading(&mut area, &format!("The case {}", self.draft.id), true);
        if area.width > 8 && area.height > 0 {
            self.field.render(area, ui.buffer);
        }
        match self.mistake.as_ref().zip(self.line_of_mistake()) {
            Some((mistake, line)) => ui.line(status, &format!("✗ line {line}: {}", mistake.cause), BAD.bold()),
            None => ui.line(status, &format!("✓ The case is sound. {}", app.impact_line()), GOOD),
        }
        hints(ui, below, &[("Ctrl-S", "apply"), ("Esc", "keep as a draft"), ("Ctrl-Q", "discard"), ("Ctrl-Z", "undo")]);
    }
}

use ratatui::widgets::Widget;
use tui_textarea::TextArea;

use super::{After, Areas, Layer, hints, motion};
use crate::cbr::{Problem, mentions};
use crate::tui::app::App;
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::theme::{ACCENT, BAD, FAINT, NOTE, PLAIN, SELECTED};
use crate::tui::ui::{Cut, Ui, width};
use crate::tui::{Input, Key};

const SUGGESTIONS: usize = 6;

/// Called with the text at every key, and with `true` on Enter. It gives a line to show beneath.
type Apply = Box<dyn Fn(&mut App, &str, bool) -> Result<String, Problem>>;

/// One line of text, whose effect shows as it is typed.
pub struct Prompt {
    title: String,
    field: TextArea<'static>,
    apply: Apply,
    cancel: Box<dyn Fn(&mut App)>,
    /// Each with a line of help.
    completions: Vec<(String, String)>,
    picked: Option<usize>,
    scroll: Scroll,
    feedback: Option<Result<String, Problem>>,
}

impl Prompt {
    /// The first text is selected, so that typing replaces it.
    pub fn new(
        title: impl ToString,
        text: impl ToString,
        apply: impl Fn(&mut App, &str, bool) -> Result<String, Problem> + 'static,
    ) -> Prompt {
        let mut field = TextArea::new(vec![text.to_string()]);
        field.set_cursor_line_style(PLAIN);
        field.set_selection_style(PLAIN.underlined());
        field.set_cursor_style(SELECTED);
        field.select_all();
        Prompt {
            title: format!("{}: ", title.to_string()),
            field,
            apply: Box::new(apply),
            cancel: Box::new(|app| app.desk.document.revert()),
            completions: Vec::new(),
            picked: None,
            scroll: Scroll::default(),
            feedback: None,
        }
    }

    /// One that acts on Enter only.
    pub fn plain(
        title: impl ToString,
        text: impl ToString,
        submit: impl Fn(&mut App, &str) -> Result<(), Problem> + 'static,
    ) -> Prompt {
        Prompt::new(title, text, move |app, text, enter| {
            if enter { submit(app, text.trim()) } else { Ok(()) }.map(|()| String::new())
        })
    }

    pub fn completing<N: ToString, H: ToString>(self, completions: impl IntoIterator<Item = (N, H)>) -> Prompt {
        Prompt {
            completions: completions.into_iter().map(|(name, help)| (name.to_string(), help.to_string())).collect(),
            ..self
        }
    }

    pub fn cancelling(self, cancel: impl Fn(&mut App) + 'static) -> Prompt {
        Prompt { cancel: Box::new(cancel), ..self }
    }

    fn text(&self) -> &str {
        &self.field.lines()[0]
    }

    /// Where the word being completed starts: after the last separator of a condition, a query or a list.
    fn word_start(&self) -> usize {
        let text = self.text();
        let whole = self.completions.iter().any(|(name, _)| name.starts_with(text));
        let after = |mark: &str| text.rfind(mark).map_or(0, |at| at + mark.len());
        let start =
            [" and ", " or ", "not ", ",", ";", "=", "~"].map(after).into_iter().max().filter(|_| !whole).unwrap_or(0);
        text.len() - text[start..].trim_start().len()
    }

    fn suggestions(&self) -> Vec<&(String, String)> {
        let word =
            if self.feedback.is_none() { String::new() } else { self.text()[self.word_start()..].to_lowercase() };
        let mut found: Vec<_> = self.completions.iter().filter(|(name, _)| mentions(name, &word)).take(500).collect();
        found.sort_by_cached_key(|(name, _)| !name.to_lowercase().starts_with(&word));
        found
    }

    fn complete(&mut self, index: usize) {
        let kept = if self.feedback.is_none() { "" } else { &self.text()[..self.word_start()] };
        if let Some(text) = self.suggestions().get(index).map(|(name, _)| format!("{kept}{name}")) {
            self.field.select_all();
            self.field.insert_str(text);
        }
    }
}

impl Layer for Prompt {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        let listed = self.suggestions().len();
        match input {
            Input::Key(Key::Esc) => {
                (self.cancel)(app);
                return After::Close(Ok(()));
            }
            Input::Key(Key::Enter | Key::Ctrl('m' | 'j')) => {
                self.picked.take().into_iter().for_each(|index| self.complete(index));
                let mut outcome = (self.apply)(app, self.text(), true);
                if outcome.is_err() && listed == 1 {
                    self.complete(0);
                    outcome = (self.apply)(app, self.text(), true);
                }
                match outcome {
                    Ok(_) => return After::Close(Ok(())),
                    refused => self.feedback = Some(refused),
                }
                return After::Stay;
            }
            Input::Key(Key::Tab) => self.complete(self.picked.unwrap_or(0)),
            Input::Key(Key::Up | Key::Down) | Input::Wheel(..) | Input::Click(..) => {
                if let Some(motion) = motion(app, &input, false).filter(|_| listed > 0) {
                    let first = matches!(input, Input::Key(_)) && self.picked.is_none();
                    self.picked =
                        Some(if first { 0 } else { self.scroll.moved(self.picked.unwrap_or(0), motion, listed) });
                }
                return After::Stay;
            }
            Input::Key(Key::Ctrl('u')) => {
                self.field.select_all();
                self.field.cut();
            }
            Input::Key(key) => drop(self.field.input(key)),
            Input::Paste(text) => drop(
                self.field
                    .insert_str(text.trim_end_matches(['\r', '\n']).replace("\r\n", " ").replace(['\r', '\n'], " ")),
            ),
            Input::Tick | Input::Refresh => {}
        }
        // A paste or a yank could have brought a line break.
        if self.field.lines().len() > 1 {
            let joined = self.field.lines().join(" ");
            self.field.select_all();
            self.field.insert_str(joined);
        }
        (self.picked, self.feedback) = (None, Some((self.apply)(app, self.text(), false)));
        After::Stay
    }

    fn draw(&self, _: &App, ui: &mut Ui, Areas { mut body, mut status, hints: below }: Areas) {
        ui.write(&mut status.cut_left(width(&self.title).min(status.width * 2 / 3)), &self.title, ACCENT);
        if !status.is_empty() {
            self.field.render(status, ui.buffer);
        }
        let suggestions = self.suggestions();
        match &self.feedback {
            Some(Err(problem)) => ui.line(below, &problem.cause, BAD),
            Some(Ok(news)) if !news.is_empty() => ui.line(below, news, NOTE),
            _ if suggestions.is_empty() => hints(ui, below, &[("Enter", "accept"), ("Esc", "cancel")]),
            _ => hints(ui, below, &[("Enter", "accept"), ("Tab", "complete"), ("↑↓", "pick"), ("Esc", "cancel")]),
        }
        if !suggestions.is_empty() {
            let mut list = body.cut_bottom(suggestions.len().min(SUGGESTIONS) as u16 + 1);
            ui.clear(list);
            ui.line(list.cut_top(1), &"─".repeat(body.width.into()), FAINT);
            let names =
                suggestions.iter().map(|(name, _)| width(name)).max().unwrap_or(0).min(list.width.saturating_sub(4));
            let (fields, selected) = (vec![left("", names + 1), rest("")], self.picked.map(|row| (row, None)));
            let grid = Grid {
                pane: Pane::Popup,
                fields,
                rows: suggestions.len(),
                selected,
                focused: true,
                scroll: &self.scroll,
            };
            grid.draw(ui, list, |index| Row::new([suggestions[index].0.clone(), suggestions[index].1.clone()], PLAIN));
        }
    }
}

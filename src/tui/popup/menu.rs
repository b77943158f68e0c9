use super::{After, Areas, Layer, frame, hints, motion};
use crate::cbr::mentions;
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::{Cursor, Pane};
use crate::tui::theme::{ACCENT, FAINT, PLAIN};
use crate::tui::ui::{Cut, Ui, width, wrap};
use crate::tui::{Input, Key};

pub struct Item {
    label: String,
    detail: String,
    choose: Box<dyn Fn(&mut App) -> Outcome>,
}

impl Item {
    pub fn new(label: impl ToString, detail: impl ToString, choose: impl Fn(&mut App) -> Outcome + 'static) -> Item {
        Item { label: label.to_string(), detail: detail.to_string(), choose: Box::new(choose) }
    }
}

/// A list that typing narrows, or a question whose answers each have a key.
pub struct Menu {
    title: String,
    /// Only a question has one.
    text: Option<String>,
    items: Vec<Item>,
    filter: String,
    shown: Vec<usize>,
    /// Of the widest label and the widest detail.
    widths: (u16, u16),
    cursor: Cursor,
}

impl Menu {
    pub fn list(title: impl ToString, items: Vec<Item>) -> Menu {
        let widest =
            |text: fn(&Item) -> &String| items.iter().take(500).map(|item| width(text(item))).max().unwrap_or(0);
        let (widths, shown) = ((widest(|item| &item.label), widest(|item| &item.detail)), (0..items.len()).collect());
        Menu {
            title: title.to_string(),
            text: None,
            shown,
            widths,
            items,
            filter: String::new(),
            cursor: Cursor::default(),
        }
    }

    /// Each answer's label is its key. Enter alone takes the first, which should be the safe one.
    pub fn question(title: &str, text: impl ToString, answers: Vec<Item>) -> Menu {
        Menu { text: Some(text.to_string()), ..Menu::list(title, answers) }
    }

    pub fn starting_at(mut self, row: usize) -> Menu {
        self.cursor.row = row;
        self
    }

    fn narrow(&mut self) {
        let words = self.filter.to_lowercase();
        let fits = |item: &Item| {
            words.split_whitespace().all(|word| mentions(&item.label, word) || mentions(&item.detail, word))
        };
        self.shown = (0..self.items.len()).filter(|&index| fits(&self.items[index])).collect();
        self.shown.sort_by_key(|&index| !mentions(&self.items[index].label, &words));
        self.cursor.row = 0;
    }
}

impl Layer for Menu {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        let moved = motion(app, &input, self.text.is_some());
        moved.into_iter().for_each(|motion| self.cursor.go(motion, self.shown.len(), 1));
        let selected = self.shown.get(self.cursor.row).map(|&index| &self.items[index]);
        let chosen = match input {
            Input::Key(Key::Esc) => return After::Close(Ok(())),
            Input::Key(Key::Enter) => selected,
            Input::Click(..) => selected.filter(|_| moved.is_some()),
            Input::Key(Key::Char(key)) if self.text.is_some() => {
                self.items.iter().find(|item| item.label.chars().eq([key]))
            }
            _ => None,
        };
        if let Some(item) = chosen {
            return After::Close((item.choose)(app));
        }
        match input {
            _ if self.text.is_some() => return After::Stay,
            Input::Key(Key::Char(typed)) => self.filter.push(typed),
            Input::Paste(text) => self.filter.extend(text.chars().take(200)),
            Input::Key(Key::Backspace) => drop(self.filter.pop()),
            _ => return After::Stay,
        }
        self.narrow();
        After::Stay
    }

    fn draw(&self, _: &App, ui: &mut Ui, Areas { body, mut status, hints: below }: Areas) {
        let (labels, details) = self.widths;
        let wanted =
            (labels + details + 5).max(width(&self.title) + 2).clamp(if self.text.is_some() { 60 } else { 40 }, 130);
        let inside = wanted.min(body.width.saturating_sub(4));
        let lines = self.text.as_deref().map_or(0, |text| wrap(text, inside).len() + 1);
        let mut area = frame(ui, body, &self.title, wanted, (lines + self.items.len().clamp(1, 200)) as u16);
        if let Some(text) = &self.text {
            ui.paragraph(&mut area, text, PLAIN);
            area.cut_top(1);
            hints(ui, below, &[("Enter", "choose"), ("Esc", "back")]);
        } else {
            ui.write(&mut status, "search: ", ACCENT);
            ui.write(&mut status, &self.filter, PLAIN);
            ui.write_right(&mut status, &format!("{} of {}", self.shown.len(), self.items.len()), FAINT);
            hints(ui, below, &[("Enter", "choose"), ("↑↓", "move"), ("Esc", "back")]);
        }
        let fields = vec![left("", (labels + 1).min((inside / 2).max(inside.saturating_sub(details + 4)))), rest("")];
        let selected = Some((self.cursor.row, None));
        Grid {
            pane: Pane::Popup,
            fields,
            rows: self.shown.len(),
            selected,
            focused: true,
            scroll: &self.cursor.scroll,
        }
        .draw(ui, area, |row| {
            let item = &self.items[self.shown[row]];
            Row::new([item.label.clone(), item.detail.clone()], PLAIN)
        });
    }
}

//! What surrounds every screen: tabs, the status line, the hint bar, help and the palette.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Screen;
use super::app::{App, Outcome};
use super::command::{BINDINGS, Binding, Command};
use super::map::SIGNS;
use super::popup::{Item, Menu, Page};
use super::puzzles::TILE_SIGNS;
use super::theme::{ACCENT, BAD, FAINT, NOTE, PLAIN, SELECTED, STRONG};
use super::ui::{Cut, Target, Ui, width, wrap};

impl App {
    pub fn draw(&self, buffer: &mut Buffer) {
        let mut area = buffer.area;
        let mut ui = Ui { buffer, theme: self.theme, targets: Vec::new() };
        self.draw_tabs(&mut ui, area.cut_top(1));
        let (hints, mut status) = (area.cut_bottom(1), area.cut_bottom(1));
        let mut body = area;
        let context = match self.screen {
            Screen::Play => self.draw_play(&mut ui, body),
            Screen::Game => self.draw_game(&mut ui, body),
            Screen::Cases => self.draw_table(&mut ui, body),
            Screen::Model => self.draw_model(&mut ui, body),
            Screen::Results => self.draw_results(&mut ui, body),
            Screen::Puzzles => self.draw_puzzles(&mut ui, body),
            Screen::Level => self.draw_editor(&mut ui, body),
        };
        match (&self.popup, &self.notice) {
            (Some(popup), _) => popup.draw(self, &mut ui, body, status, hints),
            (None, Some(notice)) => {
                let extra = body.cut_bottom(wrap(&notice.text, status.width).len().clamp(1, 4) as u16 - 1);
                status = extra.union(status);
                ui.clear(status);
                ui.paragraph(&mut status, &notice.text, if notice.is_error { BAD.bold() } else { STRONG });
            }
            (None, None) => ui.line(status, &context, PLAIN),
        }
        if self.popup.is_none() {
            self.draw_hints(&mut ui, hints);
        }
        self.targets.replace(ui.targets);
        self.theme.finish(buffer);
    }

    fn draw_tabs(&self, ui: &mut Ui, mut line: Rect) {
        let tabs = [
            (Screen::Play, Command::ShowPlay),
            (Screen::Game, Command::ShowGame),
            (Screen::Cases, Command::ShowCases),
            (Screen::Model, Command::ShowModel),
            (Screen::Results, Command::ShowResults),
            (Screen::Puzzles, Command::ShowPuzzles),
        ];
        let (document, impact) = (&self.desk.document, self.desk.impact());
        let has_news = impact.decisions > 0 || !impact.broken_pins.is_empty();
        // In a narrow window the outer tabs give their names up for what an edit has changed.
        let crowded = line.width < 100 && has_news && !self.screen.is_puzzle();
        for (screen, command) in tabs {
            let usable = self.need_game().is_ok() || matches!(screen, Screen::Cases | Screen::Model | Screen::Puzzles);
            let style = if screen == self.screen || screen.is_puzzle() && self.screen.is_puzzle() {
                SELECTED.bold()
            } else if usable {
                PLAIN
            } else {
                FAINT
            };
            let nameless = crowded && screen != self.screen && matches!(screen, Screen::Play | Screen::Puzzles);
            let name = if nameless { String::new() } else { format!("{screen:?} ") };
            let tab = ui.write(&mut line, &format!(" {} {name}", command.binding().keys[0]), style);
            ui.target(tab, Target::Command(command));
        }
        let easel = &self.puzzles.easel;
        let (source, is_changed, on_click) = match self.screen {
            Screen::Puzzles if !easel.is_changed() => return,
            Screen::Puzzles | Screen::Level => (&easel.saved().source, easel.is_changed(), Command::Save),
            _ => (&document.saved().source, document.is_changed(), Command::Changes),
        };
        let name = source
            .path
            .as_deref()
            .and_then(|path| path.file_name())
            .map_or(source.name.clone(), |name| name.to_string_lossy().into());
        if is_changed {
            let mark = ui.write_right(&mut line, if self.play.is_guest { " [temporary]" } else { " [+]" }, NOTE.bold());
            ui.target(mark, Target::Command(on_click));
        }
        let mut room = line.cut_right(width(&name).min(line.width / 2));
        ui.write_right(&mut room, &name, STRONG);
        if self.screen.is_puzzle() {
            return;
        }
        if !impact.broken_pins.is_empty() {
            let pins = ui.write_right(&mut line, &format!("✗ pins broken: {}  ", impact.broken_pins.len()), BAD.bold());
            ui.target(pins, Target::Command(Command::Pins));
        }
        let changes = format!("{}/{} decisions change ", impact.changed, impact.decisions);
        if impact.decisions > 0 && width(&changes) <= line.width {
            ui.write_right(&mut line, &changes, NOTE);
        }
    }

    fn draw_hints(&self, ui: &mut Ui, mut line: Rect) {
        let own = match self.screen {
            Screen::Play => self.play_hints(),
            Screen::Game => self.game_hints(),
            Screen::Cases => self.table_hints(),
            Screen::Model => self.model_hints(),
            Screen::Results => self.results_hints(),
            Screen::Puzzles => self.puzzle_hints(),
            Screen::Level => self.editor_hints(),
        };
        let changed =
            [Command::Prove, Command::Save, Command::Undo].into_iter().filter(|_| self.desk.document.is_changed());
        let changed = changed.filter(|&command| match command {
            _ if self.screen.is_puzzle() => false,
            Command::Prove => self.need_game().is_ok(),
            Command::Save => !self.play.is_guest,
            _ => self.screen != Screen::Play,
        });
        let (first, later) = own.split_at(own.len().min(3));
        let plain = |command: Command| (command, command.binding().name);
        let hint = |ui: &mut Ui, line: &mut Rect, (command, name): (Command, &str)| {
            let key = match command {
                Command::Raise => "+/-".into(),
                Command::MoveLeft => "←→".into(),
                _ => command.binding().key_names().swap_remove(0),
            };
            if width(&key) + width(name) < line.width {
                let area = ui.write(line, &key, ACCENT).union(ui.write(line, &format!(" {name}"), PLAIN));
                ui.target(area, Target::Command(command));
                line.cut_left(2);
            }
        };
        let mut corner = line.cut_right(14);
        [Command::Help, Command::Quit].into_iter().for_each(|command| hint(ui, &mut corner, plain(command)));
        line.cut_right(2);
        let all = first
            .iter()
            .copied()
            .chain(changed.map(plain))
            .chain(later.iter().copied())
            .chain([plain(Command::Palette)]);
        all.for_each(|next| hint(ui, &mut line, next));
    }

    fn bindings(&self) -> Vec<&'static Binding> {
        let mut all: Vec<&Binding> = BINDINGS.iter().collect();
        all.retain(|binding| !(self.screen.is_puzzle() && binding.command.is_for_cases()));
        all.sort_by_key(|binding| binding.screen.map_or(1, |screen| if screen == self.screen { 0 } else { 2 }));
        all
    }

    pub(super) fn palette(&mut self) -> Outcome {
        let item = |binding: &'static Binding| {
            let elsewhere = binding
                .screen
                .filter(|&screen| screen != self.screen)
                .map_or(String::new(), |screen| format!("{screen:?}: "));
            let label = format!("{:9} {}", binding.key_names().first().map_or("", |key| key), binding.name);
            Item::new(label, format!("{elsewhere}{}", binding.help), |app| app.run(binding.command))
        };
        let items = self.bindings().into_iter().map(item).collect();
        self.open(Menu::list("Commands", items))
    }

    pub(super) fn help(&mut self) -> Outcome {
        self.open(Page::new("Help", |app, ui, area| {
            for group in app.bindings().chunk_by(|a, b| a.screen == b.screen).take(2) {
                ui.heading(area, &group[0].screen.map_or("Every screen".into(), |screen| format!("{screen:?}")), false);
                for binding in group.iter().filter(|binding| !binding.keys.is_empty()) {
                    let mut text = *area;
                    ui.line(text.cut_left(11).cut_top(1), &binding.key_names().join(" "), ACCENT);
                    ui.paragraph(&mut text, binding.help, PLAIN);
                    area.cut_top(text.y - area.y);
                }
            }
            ui.heading(area, "The map", false);
            for (sign, meaning) in if app.screen.is_puzzle() { &TILE_SIGNS[..] } else { &SIGNS } {
                let mut line = area.cut_top(1);
                ui.line(line.cut_left(11), sign, STRONG);
                ui.line(line, meaning, PLAIN);
            }
        }))
    }
}

//! Drives the TUI by keys, with no terminal.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use precedent::agent::{History, Style};
use precedent::andor::Setup;
use precedent::files::{CaseFile, SavedGame};
use precedent::tui::{Input, Key, Launch, Screen, Session, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::common::RULES;

pub struct Driver {
    pub session: Session,
    pub size: (u16, u16),
}

pub const PLAIN: Theme = Theme { ascii: false, colour: true };

impl Driver {
    pub fn launch(cases: &str, game: SavedGame, screen: Screen, theme: Theme, journals: Option<&Path>) -> Driver {
        let launch = Launch {
            screen,
            theme,
            ..Launch::local(
                CaseFile::load(cases).unwrap(),
                game,
                Style::Cases,
                journals.map(|folder| folder.with_file_name("tables")),
                Duration::ZERO,
            )
        };
        Driver { session: Session::new(launch, journals.map(Into::into), Arc::new(|| {})).unwrap(), size: (160, 48) }
    }

    /// `folder` takes the journals.
    pub fn new(cases: &str, setup: Setup, screen: Screen, folder: &Path) -> Driver {
        let game = SavedGame::new(RULES.clone(), Style::Cases, cases, History::new(&RULES, setup));
        Driver::launch(cases, game, screen, PLAIN, Some(&folder.join("journals")))
    }

    /// Each character is a key, and `<enter>`, `<c-s>` and the like name the others.
    pub fn keys(&mut self, mut keys: &str) -> &mut Driver {
        let named = [
            ("<enter>", Key::Enter),
            ("<esc>", Key::Esc),
            ("<tab>", Key::Tab),
            ("<down>", Key::Down),
            ("<up>", Key::Up),
            ("<end>", Key::End),
            ("<bs>", Key::Backspace),
            ("<c-s>", Key::Ctrl('s')),
            ("<c-r>", Key::Ctrl('r')),
        ];
        while let Some(first) = keys.chars().next() {
            let (length, key) = named
                .iter()
                .find(|(name, _)| keys.starts_with(name))
                .map_or((first.len_utf8(), Key::Char(first)), |(name, key)| (name.len(), *key));
            self.session.handle(Input::Key(key));
            self.buffer();
            keys = &keys[length..];
        }
        self
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.session.draw(&mut buffer);
        buffer
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        buffer
            .content
            .chunks(usize::from(self.size.0).max(1))
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// Waits for background work, if need be.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Driver {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !self.screen().contains(text) {
            assert!(Instant::now() < deadline, "no \"{text}\" on\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(10));
            self.session.handle(Input::Refresh);
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Driver {
        assert!(self.screen().contains(text), "no \"{text}\" on\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Driver {
        assert!(!self.screen().contains(text), "\"{text}\" on\n{}", self.screen());
        self
    }

    /// The word that follows a text on the screen.
    #[track_caller]
    pub fn after(&self, text: &str) -> String {
        let screen = self.screen();
        screen
            .split_once(text)
            .and_then(|(_, rest)| rest.split_whitespace().next())
            .unwrap_or_else(|| panic!("no \"{text}\" on\n{screen}"))
            .into()
    }
}

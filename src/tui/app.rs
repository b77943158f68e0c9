use std::cell::RefCell;
use std::path::PathBuf;

use ratatui::layout::{Position, Rect};

use super::cases::CasesScreen;
use super::command::Command;
use super::game::GameScreen;
use super::model::ModelScreen;
use super::pane::{Motion, Pane};
use super::play::PlayScreen;
use super::popup::Popup;
use super::puzzles::{Errand, PuzzlesScreen};
use super::results::ResultsScreen;
use super::ui::Target;
use super::{Input, Screen, Theme};
use crate::cbr::Problem;
use crate::files::Draft;
use crate::workbench::Desk;

/// What a command comes to: nothing to say, or why it cannot be done.
pub type Outcome = Result<(), Problem>;

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Save {
        path: PathBuf,
        overwrite: bool,
        then_quit: bool,
    },
    SaveGame {
        path: PathBuf,
        overwrite: bool,
    },
    Reload,
    /// Read the file again, and redo the edits on top of it.
    KeepBoth,
    Merge(String),
    LoadLegend(String),
    /// Take up the edits that an earlier editor left, or delete them.
    Recover(bool),
    EditOutside(Draft),
    Puzzles(Errand),
    Redraw,
    Quit,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub desk: Desk,
    pub theme: Theme,
    pub screen: Screen,
    focus: [Pane; Screen::ALL.len()],
    pub game: GameScreen,
    pub cases: CasesScreen,
    pub model: ModelScreen,
    pub results: ResultsScreen,
    pub play: PlayScreen,
    pub puzzles: PuzzlesScreen,
    pub popup: Option<Popup>,
    /// Cases whose edited text has not been applied.
    pub drafts: Vec<Draft>,
    pub notice: Option<Notice>,
    pub effects: Vec<Effect>,
    /// From the last frame.
    pub targets: RefCell<Vec<(Rect, Target)>>,
}

impl App {
    pub fn new(desk: Desk, play: PlayScreen, puzzles: PuzzlesScreen, screen: Screen, theme: Theme) -> App {
        let mut app = App {
            results: ResultsScreen::new(&desk),
            cases: CasesScreen::of(desk.document.base()),
            desk,
            play,
            puzzles,
            theme,
            screen,
            focus: Screen::ALL.map(|screen| screen.panes()[0]),
            game: GameScreen::default(),
            model: ModelScreen::default(),
            popup: None,
            drafts: Vec::new(),
            notice: None,
            effects: Vec::new(),
            targets: RefCell::default(),
        };
        app.refresh();
        app
    }

    pub fn focus(&self) -> Pane {
        self.focus[self.screen as usize]
    }

    /// Goes to a pane, on whichever screen it is.
    pub fn show(&mut self, pane: Pane) {
        if let Some(screen) = Screen::ALL.into_iter().find(|screen| screen.panes().contains(&pane)) {
            (self.screen, self.focus[screen as usize]) = (screen, pane);
        }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: false });
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: true });
    }

    pub fn open(&mut self, popup: impl Into<Popup>) -> Outcome {
        self.game.running = false;
        self.popup = Some(popup.into());
        Ok(())
    }

    pub fn ask(&mut self, effect: Effect) -> Outcome {
        self.effects.push(effect);
        Ok(())
    }

    pub fn update(&mut self, input: Input) {
        if !matches!(input, Input::Tick | Input::Refresh) {
            self.notice = None;
        }
        let outcome = match (input, self.popup.take()) {
            (input @ (Input::Tick | Input::Refresh), popup) => {
                self.popup = popup;
                let due = input == Input::Tick && !self.animate();
                self.tick(due);
                Ok(())
            }
            (input, Some(popup)) => popup.update(self, input),
            (Input::Key(key), None) => Command::for_key(self.screen, key).map_or(Ok(()), |command| self.run(command)),
            (Input::Paste(text), None) => self.paste(&text),
            (Input::Click(x, y), None) => self.click(x, y),
            (Input::Wheel(lines, x, y), None) => match self.target_at(x, y) {
                Some(Target::Pane(pane) | Target::Cell(pane, ..)) => {
                    self.show(pane);
                    self.go(Motion::By(lines.into(), 0))
                }
                _ => Ok(()),
            },
        };
        outcome.unwrap_or_else(|problem| self.complain(sentence(&problem.cause)));
        self.refresh();
    }

    /// Brings all that is derived up to date.
    pub fn refresh(&mut self) {
        self.refresh_results();
        if let Some(news) = self.desk.refresh() {
            self.say(news);
        }
        self.refresh_play();
        self.refresh_puzzles();
        self.refresh_game();
        self.refresh_table();
        self.refresh_model();
    }

    pub fn target_at(&self, x: u16, y: u16) -> Option<Target> {
        self.targets.borrow().iter().rfind(|(area, _)| area.contains(Position { x, y })).map(|(_, target)| *target)
    }

    fn click(&mut self, x: u16, y: u16) -> Outcome {
        match self.target_at(x, y) {
            Some(Target::Command(command)) => return self.run(command),
            Some(Target::Pane(pane)) => self.show(pane),
            Some(Target::Cell(pane, row, column)) => {
                self.show(pane);
                self.go(Motion::To(row, column))?;
            }
            Some(Target::Space(space)) if self.screen == Screen::Game => self.select_space(space),
            Some(Target::Space(space)) if self.screen == Screen::Play => self.play.space = Some(space),
            Some(Target::Space(space)) => self.model.anchor = Some(space),
            Some(Target::Step(step)) => self.desk.seek(step),
            None => {}
        }
        Ok(())
    }

    fn go(&mut self, motion: Motion) -> Outcome {
        match self.screen {
            Screen::Play => self.go_in_play(motion),
            Screen::Game => self.go_in_game(motion),
            Screen::Cases => self.go_in_table(motion),
            Screen::Model => self.go_in_model(motion),
            Screen::Results => self.go_in_results(motion),
            Screen::Puzzles => self.go_in_puzzles(motion)?,
            Screen::Level => self.go_in_editor(motion),
        }
        Ok(())
    }

    /// Fails for a case base that is not Andor's.
    pub fn need_game(&self) -> Outcome {
        self.desk
            .document
            .casebook()
            .map(drop)
            .ok_or_else(|| Problem::new("these cases are not Andor's, so no game can be played with them"))
    }

    /// Fails for a guest.
    pub fn need_files(&self) -> Outcome {
        match self.play.is_guest {
            true => Err(Problem::new("a guest's edits are a temporary draft, and no file can be named")),
            false => Ok(()),
        }
    }

    pub fn run(&mut self, command: Command) -> Outcome {
        use Command::*;
        let panes = self.screen.panes();
        let place = panes.iter().position(|&pane| pane == self.focus()).unwrap_or(0);
        let pane_after = |steps: usize| panes[(place + steps) % panes.len()];
        if matches!(command, ShowGame | ShowPlay | ShowResults | Prove | Pins)
            || matches!(command.binding().screen, Some(Screen::Game | Screen::Results | Screen::Play))
        {
            self.need_game()?;
        }
        if command.binding().screen == Some(Screen::Level) {
            self.need_freedom()?;
        }
        self.screen = command.binding().screen.unwrap_or(self.screen);
        match command {
            _ if self.screen == Screen::Puzzles && command.is_for_puzzles() => return self.run_in_puzzles(command),
            _ if self.screen == Screen::Level && command.is_for_puzzles() => return self.run_in_editor(command),
            _ if self.screen.is_puzzle() && command.is_for_cases() => {
                return Err(Problem::new("that is for the cases, on screens 1 to 4"));
            }
            ShowPuzzles => self.screen = Screen::Puzzles,
            ShowPlay => self.screen = Screen::Play,
            Undo if self.screen == Screen::Play => return self.run_in_play(command),
            ShowGame => self.screen = Screen::Game,
            ShowCases => self.screen = Screen::Cases,
            ShowModel => self.screen = Screen::Model,
            ShowResults => self.screen = Screen::Results,
            NextPane => self.show(pane_after(1)),
            PreviousPane => self.show(pane_after(panes.len() - 1)),
            MoveUp => self.go(Motion::By(-1, 0))?,
            MoveDown => self.go(Motion::By(1, 0))?,
            MoveLeft => self.go(Motion::By(0, -1))?,
            MoveRight => self.go(Motion::By(0, 1))?,
            MovePageUp => self.go(Motion::Page(-1))?,
            MovePageDown => self.go(Motion::Page(1))?,
            MoveFirst => self.go(Motion::To(0, None))?,
            MoveLast => self.go(Motion::To(usize::MAX, None))?,
            Redraw => self.effects.push(Effect::Redraw),
            Palette => return self.palette(),
            Help => return self.help(),
            Undo | Redo => return self.undo(command == Redo),
            SwitchOff if self.screen != Screen::Model => return self.switch_off(),
            OpenBoard => return self.open_board(),
            Inventory => return self.show_inventory(),
            GoTo => return self.go_to(),
            Prove => return self.start_batch(true),
            Save | SaveAs | Merge | EditOutside | SaveGame if self.play.is_guest => return self.need_files(),
            EditCase | EditOutside => return self.edit_case(command == EditOutside),
            Save => return self.save(false),
            SaveAs => return self.save_as(false),
            Changes => return self.list_changes(),
            Reload => return self.confirm_reload(self.desk.document.is_changed(), Effect::Reload),
            Quit => return self.quit(),
            Pins => return self.list_pins(),
            Upkeep => return self.list_findings(),
            Merge => return self.ask_merge(),
            _ => {
                return match self.screen {
                    Screen::Play => self.run_in_play(command),
                    Screen::Game => self.run_in_game(command),
                    Screen::Cases => self.run_in_table(command),
                    Screen::Model => self.run_in_model(command),
                    Screen::Results => self.run_in_results(command),
                    Screen::Puzzles | Screen::Level => Ok(()),
                };
            }
        }
        Ok(())
    }
}

/// With a capital and a full stop, unless it starts with the name of something.
fn sentence(cause: &str) -> String {
    let named = cause.split_once(':').is_some_and(|(head, _)| head.len() < 20);
    let (first, rest) = cause.split_at(cause.ceil_char_boundary(1));
    let stop = if cause.ends_with(['?', '.']) { "" } else { "." };
    format!("{}{rest}{stop}", if named { first.into() } else { first.to_uppercase() })
}

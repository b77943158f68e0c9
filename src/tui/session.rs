//! An app with its effects performed on this machine's files. A terminal or a test feeds it inputs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::app::{App, Effect, Outcome};
use super::play::PlayScreen;
use super::puzzles::{PuzzleFiles, PuzzleLaunch, PuzzlesScreen};
use super::{Input, Screen, Theme};
use crate::agent::{Agent, Style};
use crate::andor::HeroSet;
use crate::cbr::Problem;
use crate::files::{CaseFile, Draft, FileError, Person, Progress, Recovered, SavedGame, load_rules, write_file};
use crate::workbench::{Desk, Document, Hall, House, Keeper, Outside, Waker};

/// The pause between the decisions of a running game.
const PACE: Duration = Duration::from_millis(350);
/// The pause between the frames of a puzzle's animation.
const ANIMATION: Duration = Duration::from_millis(35);

/// What the TUI opens on.
pub struct Launch {
    pub file: CaseFile,
    pub game: SavedGame,
    pub screen: Screen,
    pub theme: Theme,
    pub notice: Option<String>,
    pub hall: Arc<Hall>,
    pub person: Person,
    /// With any, a table is opened at once on the game's setup, with the person as these heroes.
    pub humans: HeroSet,
    pub puzzles: PuzzleLaunch,
}

impl Launch {
    /// On the Game screen, in colour.
    pub fn new(file: CaseFile, game: SavedGame, hall: Arc<Hall>, person: Person) -> Launch {
        let theme = Theme { ascii: false, colour: true };
        Launch {
            file,
            game,
            screen: Screen::Game,
            theme,
            notice: None,
            hall,
            person,
            humans: HeroSet::EMPTY,
            puzzles: PuzzleLaunch::default(),
        }
    }

    /// For one person on this machine, whose games with agents are kept in `folder`.
    pub fn local(
        file: CaseFile,
        game: SavedGame,
        companions: Style,
        folder: Option<PathBuf>,
        pace: Duration,
    ) -> Launch {
        let agent = Agent { style: companions, casebook: Arc::new(file.casebook().unwrap_or_default()) };
        let hall =
            Hall::open(House { rules: game.rules.clone(), agent, cases: file.source.name.clone(), folder, pace });
        let notice = hall.unreadable.first().map(|error| format!("A kept game cannot be read: {}", error.lines[0]));
        Launch { notice, ..Launch::new(file, game, hall, Person { id: "local".into(), name: "player".into() }) }
    }
}

/// What a session needs of its terminal.
pub(super) enum Request {
    EditOutside(Draft),
    Redraw,
}

pub struct Session {
    app: App,
    keeper: Keeper,
    leftovers: Option<Recovered>,
    puzzle_files: PuzzleFiles,
    pub(super) requests: Vec<Request>,
    over: bool,
}

pub(super) fn brief(error: FileError) -> Problem {
    let more = if error.lines.len() > 1 { format!(" (and {} more)", error.lines.len() - 1) } else { String::new() };
    Problem::new(format_args!("{}{more}", error.lines[0]))
}

impl Session {
    /// Unsaved edits are journalled in `journals`.
    pub fn new(launch: Launch, journals: Option<PathBuf>, wake: Waker) -> Result<Session, FileError> {
        Session::start(launch, journals, wake, false)
    }

    /// One that touches no file of this machine.
    pub fn for_guest(launch: Launch, wake: Waker) -> Result<Session, FileError> {
        Session::start(Launch { puzzles: PuzzleLaunch::default(), ..launch }, None, wake, true)
    }

    fn start(launch: Launch, journals: Option<PathBuf>, wake: Waker, is_guest: bool) -> Result<Session, FileError> {
        let (play, setup) =
            (PlayScreen::new(launch.hall.enter(launch.person, wake.clone()), is_guest), launch.game.history.setup);
        let mut puzzle_files = PuzzleFiles::new(&launch.puzzles, journals.clone());
        let progress = launch.puzzles.progress.as_deref().map(Progress::read).transpose();
        let known = progress.clone().ok().flatten().unwrap_or_default();
        let puzzles = PuzzlesScreen::new(launch.puzzles, known, setup.seed, wake.clone(), is_guest);
        let (document, keeper) = (Document::new(launch.file)?, Keeper::new(journals));
        let leftovers = keeper.leftovers(&document);
        let mut app = App::new(Desk::new(document, launch.game, wake), play, puzzles, launch.screen, launch.theme);
        if !launch.humans.is_empty() {
            app.sit_down(app.desk.rules.clone(), setup, launch.humans).unwrap_or_else(|problem| app.complain(problem));
            app.refresh();
        }
        launch.notice.into_iter().for_each(|notice| app.say(notice));
        let leftovers = leftovers
            .map_err(|error| app.complain(format_args!("Earlier edits cannot be recovered: {}", brief(error))))
            .ok()
            .flatten();
        if launch.screen.is_puzzle() && app.need_freedom().is_ok() {
            let read =
                progress.map_err(|error| Problem::new(format_args!("Progress cannot be read: {}", brief(error))));
            puzzle_files
                .look_for_leftovers(&mut app)
                .and(read.map(drop))
                .unwrap_or_else(|problem| app.complain(problem));
        }
        leftovers.iter().filter(|_| !launch.screen.is_puzzle()).for_each(|recovered| _ = app.offer_recovery(recovered));
        Ok(Session { app, keeper, leftovers, puzzle_files, requests: Vec::new(), over: false })
    }

    pub fn handle(&mut self, input: Input) {
        self.app.update(input);
        self.settle();
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        self.app.draw(buffer);
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub(super) fn has_file(&self) -> bool {
        self.app.desk.document.saved().source.path.is_some() || self.app.puzzles.easel.saved().source.path.is_some()
    }

    pub(super) fn has_request(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Whether the whole screen should be sent again.
    pub fn take_redraw(&mut self) -> bool {
        self.requests.extract_if(.., |request| matches!(request, Request::Redraw)).count() > 0
    }

    /// How long until the next [`Input::Tick`], if a game is running or a puzzle is moving.
    pub(super) fn pace(&self) -> Option<Duration> {
        self.app.puzzles.puzzle.is_moving().then_some(ANIMATION).or(self.app.game.running.then_some(PACE))
    }

    /// Looks for changes made to the file by others, and says whether there is news. It waits while a popup is open.
    pub fn poll(&mut self) -> bool {
        let app = &mut self.app;
        let look = |app: &mut App| self.keeper.poll(&mut app.desk.document).or_else(|| self.puzzle_files.poll(app));
        let Some(outside) = Some(&mut *app).filter(|app| app.popup.is_none()).and_then(look) else {
            return false;
        };
        match outside {
            Outside::Reloaded => app.say("The file was changed outside, and has been reloaded."),
            // No question here: it would swallow a key meant for the table. Saving asks.
            Outside::Conflict => {
                app.complain("The file was changed outside. Your edits are kept, and saving will ask what to do.")
            }
            Outside::Unreadable(error) => {
                app.complain(format_args!("The file was changed outside, and is not reloaded: {}", brief(error)))
            }
        }
        app.refresh();
        true
    }

    /// Takes a case's text back from the user's editor.
    pub(super) fn edited_outside(&mut self, draft: Draft, failure: Option<String>) {
        match failure {
            Some(cause) => {
                self.app.keep_draft(&draft, true);
                self.app.complain(cause);
            }
            None if self.app.try_draft(&draft, true).is_ok() => {}
            None => drop(self.app.open_draft(draft)),
        }
        self.app.refresh();
        self.settle();
    }

    fn settle(&mut self) {
        while let Some(effect) = self.app.effects.pop() {
            self.perform(effect).unwrap_or_else(|problem| self.app.complain(problem));
            self.app.refresh();
        }
        if self.app.play.is_guest {
            self.app.desk.document.take_unjournalled();
            self.app.puzzles.easel.take_unjournalled();
        }
        if self.over || self.app.play.is_guest {
            return;
        }
        if let Err(error) = self.keeper.write_journal(&mut self.app.desk.document, &self.app.drafts) {
            self.app.complain(brief(error));
        }
        self.puzzle_files.write_journal(&mut self.app).unwrap_or_else(|problem| self.app.complain(problem));
    }

    fn perform(&mut self, effect: Effect) -> Outcome {
        let (app, keeper) = (&mut self.app, &mut self.keeper);
        let harmless = match &effect {
            Effect::Puzzles(errand) => !errand.names_a_file(),
            other => matches!(other, Effect::Quit | Effect::Redraw | Effect::Reload),
        };
        if app.play.is_guest && !harmless {
            return Err(Problem::new("A guest cannot use the host's files."));
        }
        match effect {
            Effect::Save { path, overwrite, then_quit } => {
                match keeper.save(&mut app.desk.document, &path, overwrite) {
                    Ok(()) => {
                        app.say(format_args!("Saved {}.", path.display()));
                        self.over = then_quit;
                    }
                    Err(error) => app.save_failed(error, &path, then_quit)?,
                }
            }
            Effect::SaveGame { path, overwrite: false } if path.exists() => app.game_file_exists(path)?,
            Effect::SaveGame { path, .. } => {
                write_file(&path, &app.desk.saved_game().write()).map_err(brief)?;
                let edits = if app.desk.document.is_changed() {
                    " The edits to the cases are not in it: Ctrl-S saves those."
                } else {
                    ""
                };
                app.say(format_args!("Saved the game. `precedent replay {}` opens it.{edits}", path.display()));
                app.desk.mark_game_saved();
            }
            Effect::Reload => {
                keeper.reload(&mut app.desk.document).map_err(brief)?;
                app.say("Reloaded.");
            }
            Effect::KeepBoth => {
                keeper.keep_both(&mut app.desk.document).map_err(brief)?;
                app.say("Your edits now lie on top of the other changes: * lists them, and Ctrl-S saves.");
            }
            Effect::Merge(name) => {
                let (edit, summary) = app
                    .desk
                    .document
                    .base()
                    .merge(&CaseFile::load(&name).map_err(brief)?.base)
                    .map_err(|problem| Problem::new(format_args!("{name} does not fit this model: {problem}")))?;
                app.edit(format_args!("merged {name}, {summary}"), edit, true)?;
            }
            Effect::LoadLegend(name) => app.results.options.rules = Arc::new(load_rules(&name).map_err(brief)?),
            Effect::Recover(wanted) => match self.leftovers.take() {
                Some(recovered) if wanted => {
                    app.drafts.clone_from(&recovered.drafts);
                    keeper.restore(&mut app.desk.document, recovered).map_err(brief)?;
                    app.say("The edits are restored, and not saved yet: * lists them.");
                    app.drafts.last().cloned().map_or(Ok(()), |draft| app.open_draft(draft))?;
                }
                other => other.into_iter().for_each(|recovered| recovered.journal.discard()),
            },
            Effect::EditOutside(draft) => self.requests.push(Request::EditOutside(draft)),
            Effect::Puzzles(errand) => self.puzzle_files.perform(app, errand)?,
            Effect::Redraw => self.requests.push(Request::Redraw),
            Effect::Quit => {
                keeper.forget();
                self.puzzle_files.forget();
                self.over = true;
            }
        }
        Ok(())
    }
}

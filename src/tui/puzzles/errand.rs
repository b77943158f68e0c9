//! What the puzzles need of this machine's files, and the questions around it.

use std::path::PathBuf;

use super::PuzzleLaunch;
use crate::cbr::{Problem, counted};
use crate::files::{LevelFile, RecoveredLevel, Source, append_answer};
use crate::sally::study::Event;
use crate::tui::app::{App, Effect, Outcome};
use crate::tui::pane::{Cursor, Pane};
use crate::tui::popup::{Item, Menu, Prompt};
use crate::tui::saving::{Remedies, typed_path};
use crate::tui::session::brief;
use crate::workbench::{Easel, LevelKeeper, Outside};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Put this level on the easel, giving up what is there.
    Edit(Box<LevelFile>),
    Load(PathBuf),
    Save {
        path: PathBuf,
        overwrite: bool,
        then_quit: bool,
    },
    Reload,
    DiscardAndQuit,
    /// Take up the edits that an earlier editor left, or delete them.
    Recover(bool),
    KeepProgress,
    Answer(Event),
}

/// A guest's names no file.
pub struct PuzzleFiles {
    keeper: LevelKeeper,
    leftovers: Option<RecoveredLevel>,
    progress: Option<PathBuf>,
    answers: Option<PathBuf>,
}

impl From<Errand> for Effect {
    fn from(errand: Errand) -> Effect {
        Effect::Puzzles(errand)
    }
}

impl Errand {
    pub fn names_a_file(&self) -> bool {
        matches!(self, Errand::Load(_) | Errand::Save { .. })
    }
}

impl PuzzleFiles {
    pub fn new(launch: &PuzzleLaunch, journals: Option<PathBuf>) -> PuzzleFiles {
        let (progress, answers) = (launch.progress.clone(), launch.study.as_ref().map(|(_, path)| path.clone()));
        PuzzleFiles { keeper: LevelKeeper::new(journals), leftovers: None, progress, answers }
    }

    pub fn perform(&mut self, app: &mut App, errand: Errand) -> Outcome {
        let screen = &mut app.puzzles;
        match errand {
            Errand::Edit(file) => {
                self.keeper.forget();
                (screen.linked, screen.shelf) = (screen.puzzle.file == *file, None);
                (screen.easel, screen.canvas, screen.pen_down) =
                    (Easel::new(*file, screen.thinker.clone()), Cursor::default(), false);
                app.show(Pane::Canvas);
                return self.look_for_leftovers(app);
            }
            Errand::Load(path) => {
                let file = Source::read(&path).and_then(LevelFile::parse).map_err(brief)?;
                return if file.level().is_ok() { app.play_level(file) } else { app.edit_level(file) };
            }
            Errand::Save { path, overwrite, then_quit } => {
                match self.keeper.save(&mut screen.easel, &path, overwrite) {
                    Ok(()) if then_quit => return app.quit(),
                    Ok(()) => app.say(format_args!("Saved {}.", path.display())),
                    Err(error) => {
                        let remedies = Remedies {
                            save_as: Box::new(move |app| app.save_level_as(then_quit)),
                            overwrite: Errand::Save { path: path.clone(), overwrite: true, then_quit }.into(),
                            reload: Errand::Reload.into(),
                            keep_both: None,
                        };
                        return app.offer_remedies(error, &path, remedies);
                    }
                }
            }
            Errand::Reload => {
                self.keeper.reload(&mut screen.easel).map_err(brief)?;
                app.say("Reloaded.");
            }
            Errand::DiscardAndQuit => {
                self.keeper.forget();
                screen.easel = Easel::new(screen.easel.saved().clone(), screen.thinker.clone());
                return app.quit();
            }
            Errand::Recover(wanted) => match self.leftovers.take() {
                Some(recovered) if wanted => {
                    screen.linked = false;
                    self.keeper.restore(&mut screen.easel, recovered).map_err(brief)?;
                    app.show(Pane::Canvas);
                    app.say("The edits are restored, and not saved yet.");
                }
                other => other.into_iter().for_each(|recovered| recovered.journal.discard()),
            },
            Errand::KeepProgress => {
                let written = self.progress.as_ref().map_or(Ok(()), |path| screen.progress.write(path));
                written.map_err(|error| Problem::new(format_args!("Progress is not saved: {}", brief(error))))?;
            }
            Errand::Answer(event) => {
                let Some((path, study)) = self.answers.as_ref().zip(screen.study.as_ref()) else { return Ok(()) };
                if let Err(error) = append_answer(path, &study.participant, event.clone()) {
                    let again = Item::new('t', "Try again", move |app| app.errand(Errand::Answer(event.clone())));
                    return app.open(Menu::question("Not saved", brief(error), vec![again]));
                }
            }
        }
        Ok(())
    }

    /// Offers the edits that an earlier editor of the easel's level left.
    pub fn look_for_leftovers(&mut self, app: &mut App) -> Outcome {
        let file = app.puzzles.easel.saved();
        // The last find holds its journal's lock.
        self.leftovers = None;
        self.leftovers = self.keeper.leftovers(file).map_err(brief)?;
        let Some(RecoveredLevel { file: then, sketches, .. }) = &self.leftovers else { return Ok(()) };
        let outdated = file.source.path.is_some() && then.source.text != file.source.text;
        let name = &sketches.last().unwrap_or(&then.sketch).name;
        let what = format!("{} to the level \"{name}\"", counted(sketches.len(), "unsaved edit"));
        app.offer_leftovers(&what, outdated, |wanted| Errand::Recover(wanted).into())
    }

    pub fn write_journal(&mut self, app: &mut App) -> Outcome {
        self.keeper.write_journal(&mut app.puzzles.easel).map_err(brief)
    }

    pub fn poll(&mut self, app: &mut App) -> Option<Outside> {
        self.keeper.poll(&mut app.puzzles.easel)
    }

    pub fn forget(&mut self) {
        self.keeper.forget();
    }
}

impl App {
    pub(super) fn edit_level(&mut self, file: LevelFile) -> Outcome {
        let edit = Errand::Edit(file.into());
        if !self.puzzles.easel.is_changed() {
            return self.errand(edit);
        }
        let back = Item::new('e', "Go back to editing it", |app| {
            app.show(Pane::Canvas);
            Ok(())
        });
        let discard = Item::new('d', "Discard them", move |app| app.errand(edit.clone()));
        self.ask_about_level(vec![back, discard])
    }

    /// The question before quitting.
    pub(in crate::tui) fn leave_level(&mut self) -> Outcome {
        let save = (!self.play.is_guest).then(|| Item::new('s', "Save and quit", |app| app.save_level(true)));
        let stay = Item::new('c', "Carry on", |_| Ok(()));
        let discard = Item::new('d', "Discard them and quit", |app| app.errand(Errand::DiscardAndQuit));
        self.ask_about_level(save.into_iter().chain([stay, discard]).collect())
    }

    fn ask_about_level(&mut self, answers: Vec<Item>) -> Outcome {
        let text = format!("The level \"{}\" has unsaved edits.", self.puzzles.easel.sketch().name);
        self.open(Menu::question("Unsaved edits", text, answers))
    }

    pub(super) fn save_level(&mut self, then_quit: bool) -> Outcome {
        match self.puzzles.easel.saved().source.path.clone() {
            Some(path) => self.errand(Errand::Save { path, overwrite: false, then_quit }),
            None => self.save_level_as(then_quit),
        }
    }

    pub(super) fn save_level_as(&mut self, then_quit: bool) -> Outcome {
        self.need_files()?;
        let source = &self.puzzles.easel.saved().source;
        let name = if source.path.is_some() { source.name.clone() } else { format!("my-{}.ron", source.name) };
        self.open(Prompt::plain("save the level as", name, move |app, text| {
            app.errand(Errand::Save { path: typed_path(text)?, overwrite: false, then_quit })
        }))
    }
}

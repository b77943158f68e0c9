//! The questions around saving, quitting and recovering. The session does the I/O and reports back here.

use std::path::{Path, PathBuf};

use super::app::{App, Effect, Outcome};
use super::popup::{Item, Menu, Prompt};
use crate::cbr::{Problem, counted};
use crate::files::Recovered;
use crate::workbench::SaveError;

/// A path as it is typed, where `~` is the home folder.
pub(super) fn typed_path(text: &str) -> Result<PathBuf, Problem> {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        _ if text.is_empty() => Err(Problem::new("a file name is needed")),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(text.into()),
    }
}

/// What can be done about a save that failed.
pub(super) struct Remedies {
    pub save_as: Box<dyn Fn(&mut App) -> Outcome>,
    pub overwrite: Effect,
    pub reload: Effect,
    pub keep_both: Option<Effect>,
}

fn answer(key: char, detail: &str, effect: Effect) -> Item {
    Item::new(key, detail, move |app| app.ask(effect.clone()))
}

impl App {
    pub(super) fn save(&mut self, then_quit: bool) -> Outcome {
        match self.desk.document.saved().source.path.clone() {
            Some(path) => self.ask(Effect::Save { path, overwrite: false, then_quit }),
            None => self.save_as(then_quit),
        }
    }

    pub(super) fn save_as(&mut self, then_quit: bool) -> Outcome {
        let source = &self.desk.document.saved().source;
        let name = if source.path.is_some() { source.name.clone() } else { format!("my-{}.ron", source.name) };
        self.open(Prompt::plain("save the cases as", name, move |app, text| {
            if [".csv", ".json"].iter().any(|ending| text.to_lowercase().ends_with(ending)) {
                return Err(Problem::new("this saves RON; `precedent export` writes CSV and JSON"));
            }
            app.ask(Effect::Save { path: typed_path(text)?, overwrite: false, then_quit })
        }))
    }

    pub(super) fn save_failed(&mut self, error: SaveError, path: &Path, then_quit: bool) -> Outcome {
        let remedies = Remedies {
            save_as: Box::new(move |app| app.save_as(then_quit)),
            overwrite: Effect::Save { path: path.into(), overwrite: true, then_quit },
            reload: Effect::Reload,
            keep_both: Some(Effect::KeepBoth),
        };
        self.offer_remedies(error, path, remedies)
    }

    pub(super) fn offer_remedies(&mut self, error: SaveError, path: &Path, remedies: Remedies) -> Outcome {
        let elsewhere = Item::new('s', "Save under another name", remedies.save_as);
        let stay = Item::new('c', "Carry on editing", |_| Ok(()));
        let overwrite = |detail| answer('o', detail, remedies.overwrite);
        let both =
            remedies.keep_both.map(|it| answer('b', "Keep both, if they touch different cases and settings", it));
        self.open(match error {
            SaveError::ChangedOutside => Menu::question(
                "Changed outside",
                format_args!(
                    "{} has been changed by something else, and there are unsaved edits here.",
                    path.display()
                ),
                [stay]
                    .into_iter()
                    .chain(both)
                    .chain([
                        elsewhere,
                        overwrite("Overwrite it, losing the other changes"),
                        answer('r', "Reload it, losing my edits", remedies.reload),
                    ])
                    .collect(),
            ),
            SaveError::Exists => {
                Menu::question("The file exists", path.display(), vec![elsewhere, overwrite("Overwrite it"), stay])
            }
            SaveError::Failed(error) => Menu::question(
                "Not saved",
                format_args!("{}. The file is as it was, and the edits are still here.", error.lines[0]),
                vec![elsewhere, stay],
            ),
        })
    }

    pub(super) fn confirm_reload(&mut self, is_changed: bool, reload: Effect) -> Outcome {
        if !is_changed {
            return self.ask(reload);
        }
        let answers =
            vec![Item::new('c', "Carry on editing", |_| Ok(())), answer('r', "Reload, losing my edits", reload)];
        self.open(Menu::question("Reload", "There are unsaved edits.", answers))
    }

    pub(super) fn quit(&mut self) -> Outcome {
        if self.puzzles.easel.is_changed() {
            return self.leave_level();
        }
        let stay = Item::new('c', "Carry on", |_| Ok(()));
        if self.play.is_guest && self.desk.document.is_changed() {
            let answers = vec![stay, answer('d', "Discard them and leave", Effect::Quit)];
            return self.open(Menu::question("Temporary edits", "A guest's edits end with the visit.", answers));
        } else if self.play.is_guest {
            return self.ask(Effect::Quit);
        }
        if let Some(draft) = self.drafts.last() {
            let text = format!("The edited text of {} has not been applied.", draft.id);
            let open = Item::new('e', "Edit it", |app| {
                app.drafts.last().cloned().map_or(Ok(()), |draft| app.open_draft(draft))
            });
            let discard = Item::new('d', "Discard it", |app| {
                app.drafts.pop();
                app.quit()
            });
            return self.open(Menu::question("A draft", text, vec![open, discard, stay]));
        }
        if self.desk.has_unsaved_moves() {
            let discard = Item::new('d', "Discard them", |app| {
                app.desk.mark_game_saved();
                app.quit()
            });
            let answers = vec![Item::new('s', "Save the game", App::ask_save_game), discard, stay];
            return self.open(Menu::question(
                "Moves by hand",
                "This game has moves of your own that are not saved.",
                answers,
            ));
        }
        if !self.desk.document.is_changed() {
            return self.ask(Effect::Quit);
        }
        let answers = vec![
            Item::new('s', "Save and quit", |app| app.save(true)),
            answer('d', "Discard them and quit", Effect::Quit),
            stay,
        ];
        self.open(Menu::question(
            "Unsaved edits",
            format_args!("{} has unsaved edits.", self.desk.document.saved().source.name),
            answers,
        ))
    }

    pub(super) fn offer_recovery(&mut self, recovered: &Recovered) -> Outcome {
        let outdated = recovered.file.source.text != self.desk.document.saved().source.text;
        let edits = counted(recovered.edits.len() + recovered.drafts.len(), "unsaved edit");
        self.offer_leftovers(&format!("{edits} to these cases"), outdated, Effect::Recover)
    }

    pub(super) fn offer_leftovers(&mut self, what: &str, outdated: bool, recover: fn(bool) -> Effect) -> Outcome {
        let warning = if outdated {
            " The file has changed since: they will be restored onto the old text, and saving will ask."
        } else {
            ""
        };
        let text = format!("An earlier editor left {what}.{warning}");
        let later = Item::new('l', "Leave them for later", |_| Ok(()));
        self.open(Menu::question(
            "Recover edits",
            text,
            vec![answer('r', "Restore them", recover(true)), later, answer('d', "Delete them", recover(false))],
        ))
    }

    pub(super) fn list_changes(&mut self) -> Outcome {
        let document = &self.desk.document;
        let changes = document.saved().base.changes_to(document.base());
        if changes.is_empty() {
            return Err(Problem::new("nothing differs from the saved file"));
        }
        let title = format!("Unsaved changes: {}", changes.len());
        let items = changes.into_iter().map(|change| {
            Item::new(change.to_string(), "", move |app| app.show_case_named(&change.subject).or(Ok(())))
        });
        self.open(Menu::list(title, items.collect()))
    }

    pub(super) fn ask_merge(&mut self) -> Outcome {
        self.open(Prompt::plain("merge the cases of", "", |app, text| {
            app.ask(Effect::Merge(typed_path(text)?.display().to_string()))
        }))
    }

    pub(super) fn ask_save_game(&mut self) -> Outcome {
        if self.desk.timeline().history().is_veiled {
            return Err(Problem::new("this copy has dice of its own, so it could not be replayed"));
        }
        let name = format!("game-{}.ron", self.desk.timeline().history().setup.seed);
        self.open(Prompt::plain("save the game as", name, |app, text| {
            app.ask(Effect::SaveGame { path: typed_path(text)?, overwrite: false })
        }))
    }

    pub(super) fn game_file_exists(&mut self, path: PathBuf) -> Outcome {
        let (name, other) = (path.display().to_string(), Item::new('s', "Save under another name", App::ask_save_game));
        self.open(Menu::question(
            "The file exists",
            name,
            vec![other, answer('o', "Overwrite it", Effect::SaveGame { path, overwrite: true })],
        ))
    }
}

//! The study's questionnaire.

use super::Errand;
use crate::files::LevelFile;
use crate::sally::study::{self, Event, Rating};
use crate::tui::app::{App, Outcome};
use crate::tui::popup::{Item, Menu, Prompt};

impl App {
    /// Asks the next question or, with none left, starts the next level.
    pub(super) fn continue_study(&mut self) -> Outcome {
        let Some(study) = &mut self.puzzles.study else { return Ok(()) };
        let (text, answers): (_, Vec<(&str, Event)>) = match study.question() {
            Some(study::Item::Rate(statement)) => {
                (statement.text(), Rating::ALL.map(|rating| (rating.name(), study.rated(statement, rating))).into())
            }
            Some(study::Item::Tell(detail)) => match detail.question() {
                (text, []) => {
                    return self.open(Prompt::plain(text, "", move |app, text| {
                        app.answer((!text.is_empty()).then(|| Event::Told { detail, text: text.into() }))
                    }));
                }
                (text, choices) => {
                    (text, choices.iter().map(|&it| (it, Event::Told { detail, text: it.into() })).collect())
                }
            },
            None if study.advance() => {
                let (file, both) = (LevelFile::built_in(study.level() - 1), study.is_baseline());
                match (std::mem::replace(&mut self.puzzles.both, both), both) {
                    (_, true) => {
                        self.say("In this level you control both. Space changes who moves, and f has Sally lift.")
                    }
                    (true, false) => self.say("Sally plays her own turns again."),
                    _ => {}
                }
                return self.play_level(file);
            }
            None => return Ok(()),
        };
        // Skipping comes first, so that a stray Enter rates nothing.
        let skip = Item::new('s', "Skip this question", |app| app.answer(None));
        let answers = (1..)
            .zip(answers)
            .map(|(key, (words, event))| Item::new(key, words, move |app| app.answer(Some(event.clone()))));
        let title = format!("After level {}", study.level());
        self.open(Menu::question(&title, text, [skip].into_iter().chain(answers).collect()))
    }

    fn answer(&mut self, event: Option<Event>) -> Outcome {
        self.puzzles.study.iter_mut().for_each(study::Study::pass);
        event.map_or(Ok(()), |event| self.errand(Errand::Answer(event)))?;
        self.continue_study()
    }
}

//! The keys of a level in play.

use super::Errand;
use crate::cbr::Problem;
use crate::files::builtin::LEVELS;
use crate::files::{LevelFile, Score};
use crate::sally::{Action, Attempt, Costs, Favour, Level, Question, Timing, Who};
use crate::tui::Screen;
use crate::tui::app::{App, Outcome};
use crate::tui::command::Command;
use crate::tui::pane::{Motion, Pane};
use crate::tui::popup::{Item, Menu};
use crate::workbench::Puzzle;

impl App {
    pub(in crate::tui) fn run_in_puzzles(&mut self, command: Command) -> Outcome {
        use Command::*;
        if matches!(command, Levels | GoTo | ControlBoth | Inspect | Remarks | EditCase | NewLevel | OpenLevel) {
            self.need_freedom()?;
        }
        let (focus, screen) = (self.focus(), &mut self.puzzles);
        if let Some(shelf) = screen.shelf.take() {
            match command {
                Open | EndTurn => return self.play_level(LevelFile::built_in(shelf.row)),
                EditCase => return self.edit_level(LevelFile::built_in(shelf.row)),
                Cancel | Levels => return Ok(()),
                _ => {}
            }
        }
        let (won, puzzle) = (screen.puzzle.attempt().is_won(), &mut screen.puzzle);
        match command {
            Open if focus == Pane::Costs => return self.ask_cost(),
            Raise | Lower if screen.inspecting => return self.nudge_cost(command == Raise),
            Open | NextLevel if won => return self.go_on(),
            NextLevel => return self.need_freedom().and_then(|()| self.go_on()),
            Open | PullLever => return self.perform(Action::Rotate),
            EndTurn if screen.both => return self.perform(Action::End),
            EndTurn => return self.put(Question::YourTurn),
            Lift if screen.both => return self.perform(Action::Levitate),
            Lift => return self.put(Question::Favour(Favour::Lift)),
            AskSally => return self.ask_sally(),
            AskHint => return self.put(Question::Hint),
            BackToSolvable => return self.put(Question::TakeUsBack),
            Cancel | Undo if puzzle.is_thinking() => puzzle.change(|_| {}),
            Cancel if focus != Pane::Stage => self.show(Pane::Stage),
            Cancel => screen.inspecting = false,
            Undo | Restart if won && screen.study.is_some() => return self.need_freedom(),
            Undo | Redo => return self.retrace(command == Redo),
            Restart => {
                puzzle.change(|attempt| attempt.back_to(0));
                self.say("Back at the start. Ctrl-R replays your moves.");
            }
            Levels | GoTo => self.open_shelf(),
            ControlBoth => return self.hand_over(),
            Inspect => screen.inspecting ^= true,
            Remarks => {
                let timing = Timing::ALL[(screen.progress.remarks as usize + 1) % Timing::ALL.len()];
                screen.progress.remarks = timing;
                self.say(format_args!("Sally remarks on detours and dead ends {}.", timing.name()));
                return self.errand(Errand::KeepProgress);
            }
            EditCase if screen.linked => self.show(Pane::Canvas),
            EditCase => {
                let file = puzzle.file.clone();
                return self.edit_level(file);
            }
            NewLevel => return self.edit_level(LevelFile::blank(None)),
            OpenLevel => return self.ask_level_file(),
            Save | SaveAs | Reload if screen.easel.is_changed() => {
                self.show(Pane::Canvas);
                return self.run_in_editor(command);
            }
            Save | SaveAs | Reload => return Err(Problem::new("no level has unsaved edits")),
            _ => {}
        }
        Ok(())
    }

    pub(in crate::tui) fn go_in_puzzles(&mut self, motion: Motion) -> Outcome {
        let (focus, (route, lines)) = (self.focus(), &mut self.puzzles.route);
        match (&mut self.puzzles.shelf, motion) {
            (Some(shelf), _) => shelf.go(motion, LEVELS.len(), 1),
            (None, _) if focus == Pane::Costs => self.puzzles.cost_cursor.go(motion, 1, Costs::NAMES.len()),
            (None, _) if focus == Pane::Route => route.go(motion, lines.get(), 1),
            (None, Motion::By(0, right)) => return self.perform(if right > 0 { Action::Right } else { Action::Left }),
            (None, Motion::By(-1, 0)) => return self.run_in_puzzles(Command::Lift),
            (None, Motion::By(1, 0)) => return self.perform(Action::Rotate),
            _ => {}
        }
        Ok(())
    }

    pub(in crate::tui) fn refresh_puzzles(&mut self) {
        let screen = &mut self.puzzles;
        screen.easel.refresh();
        if let Err(cause) = screen.puzzle.refresh(screen.inspecting.then_some(screen.costs)) {
            screen.both = true;
            self.complain(format_args!("Sally cannot plan here, so you control both: {cause}."));
        }
        if matches!(self.focus(), Pane::Costs | Pane::Route)
            && (!self.puzzles.inspecting || self.puzzles.shelf.is_some())
        {
            self.show(Pane::Stage);
        }
        self.note_win();
    }

    fn note_win(&mut self) {
        let screen = &mut self.puzzles;
        let (attempt, least) = (screen.puzzle.attempt(), screen.puzzle.least());
        let Some((index, least)) = screen.puzzle.file.index().zip(least).filter(|_| attempt.is_won()) else { return };
        let (name, cost) = (LEVELS[index].0, attempt.cost());
        let errand = match &mut screen.study {
            Some(study) => study.solve(cost).map(Errand::Answer),
            None if screen.progress.solved.get(name).is_some_and(|best| best.cost <= cost) => None,
            None => {
                screen.progress.record(name, Score { cost, least });
                Some(Errand::KeepProgress)
            }
        };
        errand.into_iter().for_each(|errand| _ = self.errand(errand));
    }

    pub(super) fn play_level(&mut self, file: LevelFile) -> Outcome {
        let (level, screen) = (Level::new(file.sketch.clone()).map_err(Problem::new)?, &mut self.puzzles);
        screen.puzzle = Puzzle::new(file, level, screen.thinker.clone(), screen.seed);
        (screen.shelf, screen.linked) = (None, false);
        self.show(Pane::Stage);
        Ok(())
    }

    fn go_on(&mut self) -> Outcome {
        match self.puzzles.puzzle.file.index() {
            _ if self.puzzles.study.is_some() => return self.continue_study(),
            Some(index) if index + 1 < LEVELS.len() => return self.play_level(LevelFile::built_in(index + 1)),
            None if self.puzzles.linked && self.puzzles.easel.is_changed() => self.screen = Screen::Level,
            _ => self.open_shelf(),
        }
        Ok(())
    }

    fn ready(&mut self) -> Result<&mut Puzzle, Problem> {
        match &mut self.puzzles.puzzle {
            puzzle if puzzle.is_thinking() => Err(Problem::new("Sally is still thinking; Esc stops her")),
            puzzle if puzzle.attempt().is_won() => Err(Problem::new("this level is solved; Enter goes on")),
            puzzle => Ok(puzzle),
        }
    }

    fn perform(&mut self, action: Action) -> Outcome {
        self.ready()?.play(action).map_err(Problem::new)
    }

    fn put(&mut self, question: Question) -> Outcome {
        let manner = self.puzzles.manner();
        self.ready().map(|puzzle| puzzle.ask(question, manner))
    }

    /// With Sally at the controls, it passes over the turns in which the player had them.
    fn retrace(&mut self, forward: bool) -> Outcome {
        let (both, step): (_, fn(&mut Attempt) -> bool) =
            (self.puzzles.both, if forward { Attempt::redo } else { Attempt::undo });
        let moved = self.puzzles.puzzle.change(|attempt| {
            let moved = step(attempt);
            while !both && attempt.state().active == Who::Sally && !attempt.is_won() && step(attempt) {}
            moved
        });
        if !moved {
            return Err(Problem::new(if forward { "nothing to redo" } else { "nothing to undo" }));
        }
        self.let_sally_move()
    }

    fn hand_over(&mut self) -> Outcome {
        self.puzzles.both ^= true;
        self.say(if self.puzzles.both {
            "You control both. Space changes who moves."
        } else {
            "Sally plays her own turns."
        });
        self.let_sally_move()
    }

    fn let_sally_move(&mut self) -> Outcome {
        let attempt = self.puzzles.puzzle.attempt();
        let hers = !self.puzzles.both && attempt.state().active == Who::Sally && !attempt.is_won();
        if hers { self.put(Question::YourTurn) } else { Ok(()) }
    }

    fn ask_sally(&mut self) -> Outcome {
        self.ready()?;
        let favours = [
            ('f', "Lift me, please", Favour::Lift),
            ('w', "Wait this turn", Favour::Wait),
            ('r', "Pull a lever", Favour::Lever),
            ('g', "Get a key", Favour::Key),
            ('d', "Go to your door", Favour::Door),
            ('h', "Take a step left", Favour::Left),
            ('l', "Take a step right", Favour::Right),
        ];
        let favours = favours.map(|(key, words, favour)| (key, words, Question::Favour(favour)));
        let talk = [('s', "How do we stand?", Question::HowAreWe), ('H', "A hint, please", Question::Hint)];
        let item = |(key, words, question): (char, &str, Question)| Item::new(key, words, move |app| app.put(question));
        let items = talk.into_iter().chain(favours).map(item).collect();
        self.open(Menu::question("Ask Sally", "A favour that she agrees to ends your turn, and uses hers.", items))
    }
}

//! The Game screen: its state, and what its keys do.

mod board;
mod decision;
mod hand;
mod inquiry;
mod inventory;
mod log;
mod panel;
mod tweak;
mod view;

pub use self::board::{draw_heroes, draw_heroes_briefly, draw_position, draw_track};
pub use self::inventory::draw_possessions;
pub use self::log::event_style;
pub use self::view::{WIDE, side_width};
use super::app::{App, Outcome};
use super::command::Command;
use super::editing::number;
use super::map::toward;
use super::pane::{Motion, Pane, Scroll};
use super::popup::{Item, Menu, Prompt};
use crate::agent::{Breakpoint, History, Next, Role};
use crate::andor::{Setup, Space};
use crate::cbr::{Name, PlanId, Problem};
use crate::workbench::Stride;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    Nothing,
    Sunrise,
    Case,
}

/// A selection that is `None` follows the decision: its plan, the case that decided, the costliest attribute.
#[derive(Default)]
pub struct GameScreen {
    pub running: bool,
    overlay: Overlay,
    space: Option<Space>,
    plan: Option<PlanId>,
    case: Option<Name>,
    attribute: Option<Name>,
    log_line: Option<usize>,
    /// For the plans, the cases, the attributes and the log.
    scrolls: [Scroll; 4],
    /// The seed, the branch and the step that the selections were made at.
    place: (u64, usize, usize),
}

impl App {
    pub(super) fn refresh_game(&mut self) {
        let timeline = self.desk.timeline();
        let place = (timeline.history().setup.seed, timeline.current(), timeline.cursor());
        let game = &mut self.game;
        if std::mem::replace(&mut game.place, place) != place {
            (game.plan, game.case, game.attribute, game.log_line) = (None, None, None, None);
            if game.running && self.desk.is_at_breakpoint() {
                game.running = false;
                self.say("Stopped at the breakpoint.");
            }
            self.game.running &= !self.desk.parts_from_record();
            // The selected case is the one to blame, so the keys should act on that.
            if self.focus() == Pane::Plans && self.desk.culprit().is_some() {
                self.show(Pane::Voters);
            }
        }
        self.game.running &= *self.desk.pending() != Next::Over && self.screen == super::Screen::Game;
    }

    pub(super) fn tick(&mut self, due: bool) {
        if due && self.game.running && !self.desk.is_travelling() {
            self.desk.advance(Stride::Decision, false);
        }
    }

    pub(super) fn select_space(&mut self, space: Space) {
        self.game.space = Some(space);
        self.show(Pane::Map);
    }

    pub(super) fn go_in_game(&mut self, motion: Motion) {
        match (self.focus(), motion) {
            (Pane::Map, Motion::By(down, right)) => {
                let state = &self.desk.timeline().game().state;
                let start = state.heroes[state.chooser()].space;
                self.game.space = Some(self.game.space.map_or(start, |space| toward(space, right, down)));
            }
            (Pane::Map, _) => {}
            (Pane::Log, Motion::By(0, right)) => self.travel(Stride::Decision, right > 0),
            (Pane::Log, _) => self.go_in_log(motion),
            (pane, Motion::By(0, right)) => {
                let panes = [Pane::Plans, Pane::Voters, Pane::Parts];
                let next = panes.iter().position(|&other| other == pane).unwrap_or(0).saturating_add_signed(right);
                self.show(panes[next.min(panes.len() - 1)]);
            }
            (pane, _) => self.go_in_panel(pane, motion),
        }
    }

    /// Along the record.
    fn travel(&mut self, stride: Stride, forward: bool) {
        self.game.running = false;
        if forward { self.desk.advance(stride, true) } else { self.desk.rewind(stride) }
    }

    fn play_on(&mut self, stride: Stride) -> Outcome {
        self.game.running = false;
        if *self.desk.pending() == Next::Over {
            return Err(Problem::new("the game is over: , goes back, and n starts another"));
        }
        self.desk.advance(stride, false);
        Ok(())
    }

    pub(super) fn run_in_game(&mut self, command: Command) -> Outcome {
        use Command::*;
        match command {
            Step => return self.play_on(Stride::Decision),
            StepDay => return self.play_on(Stride::Day),
            RunToBreak => return self.play_on(Stride::Game),
            Run if self.game.running => self.game.running = false,
            Run => {
                self.play_on(Stride::Decision)?;
                self.game.running = true;
            }
            Back | Forward => self.travel(Stride::Decision, command == Forward),
            BackAction | ForwardAction => self.travel(Stride::Action, command == ForwardAction),
            BackDay | ForwardDay => self.travel(Stride::Day, command == ForwardDay),
            ToStart => self.travel(Stride::Game, false),
            ToEnd => self.desk.seek(usize::MAX),
            Breakpoint => return self.ask_breakpoint(),
            Branches => return self.list_branches(),
            NewGame => return self.ask_seed(),
            SaveGame => return self.ask_save_game(),
            Act => return self.act(),
            Teach => return self.teach(),
            WentWrong => {
                self.game.running = false;
                self.desk.start_review(true);
                self.show(Pane::Plans);
            }
            Why => return self.why(),
            WhyAny => return self.ask_why(),
            Pin => return self.pin(),
            Suppose => return self.suppose(),
            Rerate => return self.rerate(),
            EditValue => return self.edit_value(),
            Raise | Lower => return self.nudge(command == Raise),
            ShowInTable => {
                let selection = self.selection(false)?;
                self.show_case(selection.situation, selection.rows[0]);
            }
            Overlay => self.next_overlay(),
            Open => return self.open_in_game(),
            Cancel => self.cancel_in_game(),
            _ => {}
        }
        Ok(())
    }

    fn next_overlay(&mut self) {
        let (overlay, meaning) = match self.game.overlay {
            Overlay::Nothing => (Overlay::Sunrise, "In brackets: where the creatures will stand after sunrise."),
            Overlay::Sunrise => (Overlay::Case, "In brackets: where the figures stood in the selected case."),
            Overlay::Case => (Overlay::Nothing, "No overlay."),
        };
        self.game.overlay = overlay;
        self.show(Pane::Map);
        self.say(meaning);
    }

    fn open_in_game(&mut self) -> Outcome {
        match self.focus() {
            Pane::Plans => self.why(),
            Pane::Voters => self.edit_case(false),
            Pane::Parts => {
                self.selected_attribute().and_then(|(situation, index)| self.weight_prompt(situation, index))
            }
            Pane::Log => {
                self.jump_to_log_line();
                Ok(())
            }
            _ => self.act(),
        }
    }

    fn cancel_in_game(&mut self) {
        let supposed: Vec<Name> = self.desk.suppositions().iter().map(|(name, _)| name.clone()).collect();
        if self.game.running || self.desk.is_travelling() {
            self.game.running = false;
            self.desk.halt();
        } else if self.desk.cancel_review() {
            self.say("The estimate is cancelled.");
        } else if !supposed.is_empty() {
            supposed.iter().for_each(|name| self.desk.suppose(name, None));
        } else {
            self.game.space = None;
            self.show(Pane::Map);
        }
    }

    /// A prompt for a breakpoint condition. An empty one is none.
    pub(super) fn condition_prompt(
        title: &str,
        old: Option<&Breakpoint>,
        set: fn(&mut App, Option<Breakpoint>) -> Outcome,
    ) -> Prompt {
        let prompt = Prompt::new(title, old.map_or("", |old| &old.text), move |app, text, enter| {
            let condition = Some(text).filter(|text| !text.trim().is_empty()).map(Breakpoint::parse).transpose()?;
            condition.iter().try_for_each(|condition| condition.check_cases(app.desk.document.base()))?;
            if enter { set(app, condition) } else { Ok(()) }.map(|()| String::new())
        });
        prompt.completing(Breakpoint::fields().chain(Role::ALL.iter().map(|role| (role.name(), role.help()))))
    }

    fn ask_breakpoint(&mut self) -> Outcome {
        self.open(App::condition_prompt("stop when", self.desk.breakpoint.as_ref(), |app, condition| {
            app.say(if condition.is_some() {
                "R plays to the breakpoint, and r runs to it."
            } else {
                "No breakpoint."
            });
            app.desk.breakpoint = condition;
            Ok(())
        }))
    }

    fn ask_seed(&mut self) -> Outcome {
        let setup = self.desk.timeline().history().setup;
        self.open(Prompt::plain("new game on seed", setup.seed.wrapping_add(1), move |app, text| {
            let history = History::new(&app.desk.rules, Setup { seed: number(text)?, ..setup });
            app.desk.open(app.desk.rules.clone(), app.desk.style(), history, None);
            Ok(())
        }))
    }

    fn list_branches(&mut self) -> Outcome {
        let timeline = self.desk.timeline();
        if timeline.branches().len() == 1 && self.desk.shelved().next().is_none() {
            return Err(Problem::new(
                "there is no branch yet: go back, then play another move with a, or edit the cases and step",
            ));
        }
        let items = timeline.branches().iter().enumerate().map(|(index, branch)| {
            let fate = branch.history.last().state.outcome().map_or("not finished", |outcome| outcome.name());
            let origin = branch.fork.map_or("the original".into(), |fork| {
                let (state, step) = (&branch.history.game(fork).state, branch.history.steps().get(fork));
                format!(
                    "from day {}, {}: {}",
                    state.day,
                    state.chooser(),
                    step.and_then(|step| step.memo.as_ref()).map_or("", |memo| memo.label())
                )
            });
            Item::new(format_args!("{} {origin}", index + 1), fate, move |app| {
                app.desk.switch(index);
                Ok(())
            })
        });
        let earlier = self.desk.shelved().enumerate().map(|(place, game)| {
            Item::new(format_args!("the earlier game on seed {}", game.history().setup.seed), "", move |app| {
                app.desk.unshelve(place);
                Ok(())
            })
        });
        self.open(
            Menu::list("Branches", items.chain(earlier).collect())
                .starting_at((timeline.current() + 1) % timeline.branches().len()),
        )
    }

    pub(super) fn game_hints(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let named = |commands: &[Command]| {
            commands.iter().map(|&command| (command, command.binding().name)).collect::<Vec<_>>()
        };
        let mut hints = match (self.focus(), self.desk.pending()) {
            _ if self.game.running => return vec![(Run, "pause")],
            (_, Next::Over) => named(&[WentWrong, Back, NewGame, NextPane, SaveGame]),
            (Pane::Plans, _) => named(&[Step, Why, Teach, NextPane, Back, Pin, Rerate, SwitchOff, Act, WentWrong]),
            (Pane::Voters, _) => named(&[Step, SwitchOff, EditCase, NextPane, Why, OpenBoard, Rerate, ShowInTable]),
            (Pane::Parts, _) => {
                [vec![(Step, "step"), (Raise, "weight"), (Open, "type it")], named(&[NextPane, Suppose, EditValue])]
                    .concat()
            }
            (Pane::Log, _) => {
                [vec![(Open, "jump")], named(&[Back, Forward, NextPane, WentWrong, Breakpoint, SaveGame])].concat()
            }
            _ => [
                named(&[Step, Run]),
                vec![(NextPane, "decision")],
                named(&[StepDay, Back, Overlay, Act, RunToBreak, Breakpoint]),
            ]
            .concat(),
        };
        if self.desk.timeline().branches().len() > 1 {
            hints.insert(3, (Branches, "branches"));
        }
        hints
    }
}

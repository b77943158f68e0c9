//! One go at a level: its moves and what was said, with undo.

use std::sync::Arc;

use super::{Action, Costs, Level, Line, Place, Refusal, Reply, State, Topic};

#[derive(Clone, Debug)]
pub struct Attempt {
    level: Arc<Level>,
    pub(super) seed: u64,
    /// The first has no action, and stands for the start.
    pub(super) moves: Vec<Move>,
    undone: Vec<Move>,
    /// How often each topic has come up.
    spoken: Vec<(Topic, usize)>,
}

/// What one undo takes back: an action of the player's or, with the end of their turn, all of Sally's.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub actions: Vec<Action>,
    pub after: State,
    pub noted: Noted,
    said: Vec<String>,
    fresh: usize,
}

/// What Sally remembers of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Noted {
    /// The state in which she took a turn of her own.
    pub handed: Option<State>,
    /// The player's turn made the best plan notably dearer.
    pub detour: bool,
    pub hopeless: bool,
    /// She has said that it is hopeless.
    pub told: bool,
    pub hints: usize,
    pub mark: Option<Place>,
}

impl Attempt {
    pub fn new(level: Arc<Level>, seed: u64) -> Attempt {
        let start =
            Move { actions: Vec::new(), after: level.start(), noted: Noted::default(), said: Vec::new(), fresh: 1 };
        Attempt { level, seed, moves: vec![start], undone: Vec::new(), spoken: Vec::new() }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    fn last(&mut self) -> &mut Move {
        self.moves.last_mut().expect("the start is never undone")
    }

    pub fn state(&self) -> State {
        self.moves[self.moves.len() - 1].after
    }

    pub fn is_won(&self) -> bool {
        self.level.is_won(&self.state())
    }

    /// Whether Sally has said that there is no solution.
    pub fn is_dead_end(&self) -> bool {
        self.moves.iter().any(|made| made.noted.told)
    }

    /// By the rules, whatever her planner's costs are.
    pub fn cost(&self) -> u32 {
        self.moves.iter().map(|made| Costs::default().sum(&made.actions)).sum()
    }

    /// Her lines, the latest first.
    pub fn said(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().flat_map(|made| &made.said).rev().map(String::as_str)
    }

    /// How many of them make up her last reply.
    pub fn fresh_lines(&self) -> usize {
        self.moves.iter().rev().find(|made| !made.said.is_empty()).map_or(0, |made| made.fresh)
    }

    /// The place that a hint pointed to, until somebody gets there or more than walking happens.
    pub fn mark(&self) -> Option<Place> {
        let mark = self.since_last_event().iter().rev().find_map(|made| made.noted.mark)?;
        (self.state().body(self.state().active)[0] != mark).then_some(mark)
    }

    /// The moves from the last one that was more than a walk, or than a turn in which nothing happened.
    pub(super) fn since_last_event(&self) -> &[Move] {
        let scene =
            |state: State| (state.keys, state.gravity, state.active, state.ledge(), state.body(state.active.other()));
        let same = self.moves.iter().rev().take_while(|made| scene(made.after) == scene(self.state())).count();
        &self.moves[self.moves.len() - same..]
    }

    /// One move of these actions, or none of them.
    pub fn play(&mut self, actions: &[Action]) -> Result<(), Refusal> {
        let after = self.level.play_all(self.state(), actions)?;
        self.moves.push(Move { actions: actions.into(), after, noted: Noted::default(), said: Vec::new(), fresh: 1 });
        self.undone.clear();
        if self.is_won() {
            self.say(Line::Stock(Topic::Won));
        }
        Ok(())
    }

    /// Carries out her reply to a question that was put in this very state.
    pub fn take(&mut self, reply: Reply) {
        reply.back_to.into_iter().for_each(|moves| self.back_to(moves));
        if !reply.actions.is_empty() {
            self.play(&reply.actions).expect("her actions come from the rules");
        }
        let (old, new) = (self.last().noted, reply.noted);
        let asked =
            Noted { told: old.told | new.told, hints: old.hints + new.hints, mark: new.mark.or(old.mark), ..old };
        self.last().noted = if reply.actions.is_empty() { asked } else { new };
        if !self.is_won() {
            self.last().fresh = reply.lines.len();
            reply.lines.into_iter().for_each(|line| self.say(line));
        }
    }

    pub fn say(&mut self, line: Line) {
        const KEPT: usize = 8;
        let text = match line {
            Line::Own(text) => text,
            Line::Stock(topic) => {
                let before = self.spoken.extract_if(.., |old| old.0 == topic).next().map_or(0, |old| old.1);
                self.spoken.push((topic, before + 1));
                topic.words(before + self.seed as u16 as usize).into()
            }
        };
        let said = &mut self.last().said;
        said.drain(..said.len().saturating_sub(KEPT));
        said.push(text);
    }

    pub fn undo(&mut self) -> bool {
        let before = self.moves.len();
        self.back_to(before.saturating_sub(2));
        self.moves.len() < before
    }

    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|made| self.moves.push(made)).is_some()
    }

    /// Keeps so many moves. Redo brings the others back.
    pub fn back_to(&mut self, moves: usize) {
        self.undone.extend(self.moves.drain((moves + 1).min(self.moves.len())..).rev());
    }
}

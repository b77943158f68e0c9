//! A level in play: the attempt, what Sally is thinking about, and the frames that are yet to be shown.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Thinker, Thought};
use crate::files::LevelFile;
use crate::sally::{
    Action, Attempt, Costs, Inspection, Level, Line, Manner, Question, Refusal, Reply, Search, State, Topic, Unsettled,
};

/// The built-in levels that open with their lesson.
const TEACHING: usize = 4;
/// A longer film skips frames.
const MOST_FRAMES: usize = 48;

pub struct Puzzle {
    pub file: LevelFile,
    attempt: Attempt,
    thinker: Thinker,
    least: Thought<Option<u32>>,
    reply: Option<Thought<Reply>>,
    /// With what it was made for.
    inspection: Option<((State, Costs, usize), Thought<Inspection>)>,
    /// Goes up with every change to the attempt.
    revision: usize,
    /// States, each with how far the picture has turned on from it, in thirds of a quarter turn.
    film: VecDeque<(State, u8)>,
}

impl Puzzle {
    pub fn new(file: LevelFile, level: Level, thinker: Thinker, seed: u64) -> Puzzle {
        let (level, index) = (Arc::new(level), file.index());
        let mut attempt = Attempt::new(level.clone(), seed.wrapping_add(index.unwrap_or(0) as u64));
        let lesson = level.sketch().hint.clone().filter(|_| index.is_some_and(|index| index < TEACHING));
        attempt.say(lesson.map_or(Line::Stock(Topic::Greeting), Line::Own));
        let least = thinker.think(move |budget| {
            Ok(Search::new(&level, Costs::default(), budget).solve(level.start())?.map(|plan| plan.cost))
        });
        Puzzle { file, attempt, thinker, least, reply: None, inspection: None, revision: 0, film: VecDeque::new() }
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// What a perfect game costs, once that is known.
    pub fn least(&self) -> Option<u32> {
        (*self.least.answer()?).ok()?
    }

    /// Gives up the film and any question, which were about the attempt as it was.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> T {
        self.film.clear();
        (self.reply, self.revision) = (None, self.revision + 1);
        change(&mut self.attempt)
    }

    pub fn play(&mut self, action: Action) -> Result<(), Refusal> {
        let before = self.attempt.state();
        self.change(|attempt| attempt.play(&[action]))?;
        self.shoot(before, &[action]);
        Ok(())
    }

    /// A refresh takes the reply.
    pub fn ask(&mut self, question: Question, manner: Manner) {
        let attempt = self.attempt.clone();
        self.reply = Some(self.thinker.think(move |budget| attempt.ask(question, manner, budget)));
    }

    pub fn is_thinking(&self) -> bool {
        self.reply.is_some()
    }

    /// Takes Sally's reply if it has come and, given her costs, keeps the inspection up to date.
    pub fn refresh(&mut self, inspect: Option<Costs>) -> Result<(), Unsettled> {
        self.least.refresh();
        self.reply.iter_mut().for_each(Thought::refresh);
        if let Some(reply) = self.reply.as_ref().and_then(Thought::answer).cloned() {
            self.reply = None;
            let (before, reply) = (self.attempt.state(), reply?);
            self.change(|attempt| attempt.take(reply.clone()));
            self.shoot(before, &reply.actions);
        }
        let wanted = inspect.map(|costs| (self.attempt.state(), costs, self.revision));
        if wanted != self.inspection.as_ref().map(|made| made.0) {
            self.inspection = wanted.map(|wanted| {
                let attempt = self.attempt.clone();
                (wanted, self.thinker.think(move |budget| attempt.inspect(wanted.1, budget)))
            });
        }
        self.inspection.iter_mut().for_each(|made| made.1.refresh());
        Ok(())
    }

    pub fn inspection(&self) -> Option<&Result<Inspection, Unsettled>> {
        self.inspection.as_ref()?.1.answer()
    }

    /// What to show now, which may be behind the attempt.
    pub fn frame(&self) -> (State, u8) {
        self.film.front().copied().unwrap_or((self.attempt.state(), 0))
    }

    pub fn is_moving(&self) -> bool {
        !self.film.is_empty()
    }

    pub fn next_frame(&mut self) {
        self.film.pop_front();
    }

    fn shoot(&mut self, mut state: State, actions: &[Action]) {
        let mut frames = Vec::new();
        for &action in actions {
            if action == Action::Rotate {
                frames.extend([(state, 1), (state, 1), (state, 2), (state, 2)]);
            }
            state =
                self.attempt.level().play_watched(state, action, &mut |now| frames.push((*now, 0))).unwrap_or(state);
            // Her steps are held a little longer than a fall, so that the eye can follow her.
            frames.extend((actions.len() > 1 && action != Action::End).then_some((state, 0)));
        }
        while frames.pop_if(|last| *last == (state, 0)).is_some() {}
        self.film = frames.iter().copied().step_by(frames.len().div_ceil(MOST_FRAMES).max(1)).collect();
    }
}

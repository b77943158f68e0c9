//! Building and improving case bases.
//!
//! The coach gives the first cases. Then the agents practise: they play with some daring, a critic judges how each
//! choice changed the chance to win, and the ratings and weights behind the choice move accordingly. Between rounds,
//! cases are added where games were lost and dropped where they do harm or nothing.

mod aid;
mod coached;
mod critic;
mod curate;
mod curriculum;
mod learner;
mod models;
mod practice;

use std::ops::ControlFlow;

use rayon::prelude::*;

use self::aid::Aid;
use self::critic::Critic;
use self::curriculum::Purpose;
use self::learner::Learner;
use self::practice::{Doubt, Practice};
use super::{Casebook, Game};
use crate::andor::Rules;
use crate::cbr::CaseBase;

pub use coached::{adopt, record_wins};
pub use curriculum::Curriculum;
pub use models::{empty, empty_paper};

/// Games that are played with the same ratings and weights.
const BATCH: usize = 256;
const BATCHES_A_ROUND: usize = 16;
/// Games that only the critic learns from, since its first judgements are noise.
const WARM_UP: usize = 4 * BATCH;
const CHECKS: usize = 20;
const COACHED_CASES: usize = 500;

/// Something that can be left out of a training, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first cases come from the coach.
    Coach,
    /// Practice moves the ratings.
    Ratings,
    Weights,
    /// Cases are added and dropped between rounds.
    Curation,
    /// Several cases vote, not the nearest alone.
    Vote,
    /// Turns are described relative to the hero, not by the paper's attributes.
    Relative,
    /// Attributes say what the allies intend.
    Intentions,
    /// Cases decide on invitations and offers.
    Answers,
}

impl Part {
    pub const ALL: [Part; 8] = {
        use Part::*;
        [Coach, Ratings, Weights, Curation, Vote, Relative, Intentions, Answers]
    };

    pub fn name(self) -> &'static str {
        ["coach", "ratings", "weights", "curation", "vote", "relative", "intentions", "answers"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Training<'a> {
    pub curriculum: Curriculum,
    /// The budget of work, in practice games.
    pub games: usize,
    pub max_cases: usize,
    pub without: &'a [Part],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub games: usize,
    pub cases: usize,
    /// The share of the latest practice games that were won.
    pub practice: f64,
    /// The win rate of the best case base so far, on the training's own check games.
    pub best: Option<f64>,
    /// The same at the first check.
    pub first: Option<f64>,
}

struct Run<'a, W> {
    training: &'a Training<'a>,
    rules: &'a Rules,
    learner: Learner,
    critic: Critic,
    progress: Progress,
    best: CaseBase,
    watch: W,
    aid: Aid,
    stopped: bool,
}

impl Training<'_> {
    fn has(&self, part: Part) -> bool {
        !self.without.contains(&part)
    }

    /// Improves `start` until the budget is spent or `watch` says to stop, and gives the best case base that it saw.
    /// The result depends on the seed and the budget, and not on the number of threads.
    pub fn run(
        &self,
        rules: &Rules,
        start: Casebook,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> (CaseBase, Progress) {
        let first_cases = match (self.has(Part::Coach), self.has(Part::Curation)) {
            (false, _) => 0,
            (true, false) => self.max_cases,
            (true, true) => self.max_cases.div_ceil(2).min(COACHED_CASES).min(20 + self.games / 100),
        };
        let mut base = start.base().clone();
        let coaching = coached::begin(rules, &self.curriculum, &mut base, first_cases, |cases| {
            watch(Progress { cases, ..Progress::default() })
        });
        let is_apprentice = self.has(Part::Coach) && start.base().case_count() == 0 && models::is_campaign(rules);
        let mut run = Run {
            training: self,
            rules,
            best: base.clone(),
            learner: Learner::new(rules, base, self.has(Part::Ratings), self.has(Part::Weights)),
            critic: Critic::new(&mut self.curriculum.rng(Purpose::Critic, 0)),
            progress: Progress::default(),
            watch,
            aid: if is_apprentice { Aid::for_beginners(self.games) } else { Aid::default() },
            stopped: coaching.is_break(),
        };
        let rounds = self.games.div_ceil(BATCH * BATCHES_A_ROUND);
        let mut ids = self.curriculum.rng(Purpose::Ids, 0);
        for round in 0..rounds {
            if run.stopped {
                break;
            }
            if round % rounds.div_ceil(CHECKS) == 0 {
                run.check();
            }
            let doubts = run.round();
            if self.has(Part::Curation) {
                let quota = curate::quota(first_cases, self.max_cases, (round + 1) as f32 / rounds as f32);
                curate::renew(rules, &mut run.learner, doubts, quota, &mut ids);
            }
        }
        curate::trim(&mut run.learner, self.max_cases, true);
        run.check();
        let cases = run.best.case_count();
        (run.best, Progress { cases, ..run.progress })
    }
}

impl<W: FnMut(Progress) -> ControlFlow<()>> Run<'_, W> {
    /// Plays and learns from one round's batches, and gives the positions that might be worth a case.
    fn round(&mut self) -> Vec<Doubt> {
        let Training { curriculum, games, .. } = *self.training;
        let (mut casebook, mut played, mut doubts) = (self.learner.casebook(), Vec::new(), Vec::new());
        for batch in 0..=BATCHES_A_ROUND {
            let (start, rules) = (self.progress.games, self.rules);
            let end = if batch == BATCHES_A_ROUND || self.stopped { start } else { games.min(start + BATCH) };
            let (done, judge, aid) = (start as f32 / games as f32, self.critic.clone(), self.aid);
            let play =
                |nth| Practice::play(rules, &casebook, &judge, curriculum.game(Purpose::Practice, nth), done, aid);
            let (critic, learner) = (&mut self.critic, &mut self.learner);
            let learn = || {
                critic.learn(&played, done);
                if start > WARM_UP.min(games / 4) {
                    learner.learn(&played, done);
                }
                learner.casebook()
            };
            // The last batch is learned from while the next is played, so that no core waits.
            let (next, fresh): (_, Vec<Practice>) =
                rayon::join(learn, || (start..end).into_par_iter().map(play).collect());
            casebook = next;
            doubts.extend(std::mem::replace(&mut played, fresh).into_iter().filter_map(|practice| practice.doubt));
            if !played.is_empty() {
                let practice = played.iter().filter(|practice| practice.won).count() as f64 / played.len() as f64;
                self.progress = Progress { games: end, cases: casebook.base().case_count(), practice, ..self.progress };
                self.aid.adjust(end, done, practice as f32);
                self.stopped |= (self.watch)(self.progress).is_break();
            }
        }
        doubts
    }

    /// Plays the same games each time, with no daring, and keeps the cases if they are the best yet of the right size.
    fn check(&mut self) {
        if self.learner.droppable_beyond(self.training.max_cases) > 0 {
            return;
        }
        let (training, rules, casebook) = (self.training, self.rules, self.learner.casebook());
        let games = (training.games / (CHECKS * 5)).clamp(100, 10_000);
        let wins = (0..games).into_par_iter().filter(|&nth| {
            let mut game = Game::new(rules, training.curriculum.game(Purpose::Check, nth), &mut ());
            casebook.finish(rules, &mut game);
            game.is_won()
        });
        let rate = wins.count() as f64 / games as f64;
        // The cases that it started with give way only to better ones.
        let gains = self.progress.first.is_none_or(|first| rate > first);
        self.progress.first.get_or_insert(rate);
        if gains && self.progress.best.is_none_or(|best| rate >= best) {
            (self.best, self.progress.best) = (casebook.base().clone(), Some(rate));
        }
    }
}

//! Building and improving case bases.
//!
//! The coach gives the first cases. Then the agents practise: they play with some daring, a critic judges how each
//! choice changed the chance to win, and the ratings and weights behind the choice move accordingly. Between rounds,
//! cases are added where games were lost and dropped where they do harm or nothing.

mod coached;
mod critic;
mod curate;
mod learner;
mod models;
mod practice;

use std::ops::ControlFlow;

use rand::Rng;
use rayon::prelude::*;

use self::critic::Critic;
use self::learner::Learner;
use self::practice::Practice;
use super::{Casebook, FIRST_TEST_SEED, Game};
use crate::andor::{HeroSet, Rules, Setup, Stream, below};
use crate::cbr::CaseBase;

pub use coached::{Author, adopt, record_wins};
pub use models::{empty, empty_paper};

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

const BATCH: usize = 256;
const BATCHES_A_ROUND: usize = 16;
const CHECKS: usize = 20;

/// The games that a training plays.
#[derive(Clone, Copy, Debug)]
pub struct Curriculum {
    /// Its seed is the training's.
    pub setup: Setup,
    /// Every team, on plain and scattered boards, in place of the setup's own.
    pub mixed: bool,
}

/// The uses of a training's seed.
#[derive(Clone, Copy)]
enum Purpose {
    Coaching,
    Practice,
    Check,
    Ids,
}

impl Curriculum {
    fn rng(&self, purpose: Purpose, nth: usize) -> rand_pcg::Pcg32 {
        let key = Stream::Player(purpose as u32).of(self.setup.seed).next_u64();
        Stream::Player(0).of(key.wrapping_add(nth as u64))
    }

    fn game(&self, purpose: Purpose, nth: usize) -> Setup {
        let mut rng = self.rng(purpose, nth);
        let seed = rng.next_u64() % FIRST_TEST_SEED;
        if !self.mixed {
            return Setup { seed, ..self.setup };
        }
        let small: Vec<HeroSet> = HeroSet::teams().filter(|&team| team != HeroSet::ALL).collect();
        let (heroes, scatter) = match below(&mut rng, 20) {
            0..3 => (HeroSet::ALL, false),
            3..10 => (HeroSet::ALL, true),
            lot => (small[below(&mut rng, small.len())], lot >= 17),
        };
        Setup { heroes, seed, scatter }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Training {
    pub curriculum: Curriculum,
    /// The budget of work, in practice games.
    pub games: usize,
    pub max_cases: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub games: usize,
    pub cases: usize,
    /// The share of the latest practice games that were won.
    pub practice: f64,
    /// The win rate of the best case base so far, on the training's own check games.
    pub best: Option<f64>,
}

impl Training {
    /// Improves `start` until the budget is spent or `watch` says to stop, and gives the best case base that it saw.
    /// The result depends on the seed and the budget, and not on the number of threads.
    pub fn run(&self, rules: &Rules, start: Casebook, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> (CaseBase, Progress) {
        let mut progress = Progress::default();
        let mut base = start.base().clone();
        let mut best = base.clone();
        let first_cases = self.max_cases.min(self.games / 100).min(knob("FIRST", 1000.0) as usize).max(self.max_cases.min(100)) / 2;
        let mut stopped = coached::begin(rules, &self.curriculum, &mut base, first_cases, |cases| watch(Progress { cases, ..progress })).is_break();
        let mut learner = Learner::new(base);
        let mut critic = Critic::new(&mut self.curriculum.rng(Purpose::Ids, 0));
        let rounds = self.games.div_ceil(BATCH * BATCHES_A_ROUND);
        let mut ids = self.curriculum.rng(Purpose::Ids, 1);
        for round in 0..=rounds {
            let last = stopped || round == rounds;
            if last {
                curate::trim(&mut learner, self.max_cases, true);
            }
            let casebook = learner.casebook();
            if (last || round % rounds.div_ceil(CHECKS).max(1) == 0) && learner.droppable_beyond(self.max_cases) == 0 {
                let rate = self.check(rules, &casebook);
                if std::env::var("TRACE").is_ok() {
                    eprintln!("games {} cases {} practice {:.3} check {rate:.3}", progress.games, casebook.base().case_count(), progress.practice);
                }
                if progress.best.is_none_or(|best| rate >= best) {
                    (best, progress.best) = (casebook.base().clone(), Some(rate));
                }
            }
            if last {
                break;
            }
            let mut doubts = Vec::new();
            let mut played: Vec<Practice> = Vec::new();
            let mut casebook = casebook;
            for batch in 0..=BATCHES_A_ROUND {
                let done = progress.games as f32 / self.games as f32;
                let end = if batch == BATCHES_A_ROUND || stopped { 0 } else { self.games.min(progress.games + BATCH) };
                let judge = critic.clone();
                let play = |nth| Practice::play(rules, &casebook, &judge, self.curriculum.game(Purpose::Practice, nth), done);
                // The last batch is learned from while the next is played.
                let (next, fresh): (_, Vec<Practice>) = rayon::join(
                    || {
                        critic.learn(&played, done);
                        learner.learn(&played, done);
                        learner.casebook()
                    },
                    || (progress.games..end).into_par_iter().map(play).collect(),
                );
                casebook = next;
                doubts.extend(std::mem::replace(&mut played, fresh).into_iter().filter_map(|practice| practice.doubt));
                if !played.is_empty() {
                    progress.games += played.len();
                    progress.cases = casebook.base().case_count();
                    progress.practice = played.iter().filter(|practice| practice.won).count() as f64 / played.len() as f64;
                    stopped |= watch(progress).is_break();
                }
            }
            let done = (round + 1) as f32 / rounds as f32;
            curate::renew(rules, &mut learner, doubts, curate::quota(first_cases, self.max_cases, done), self.max_cases, &mut ids);
        }
        progress.cases = best.case_count();
        (best, progress)
    }

    /// The win rate without daring, always on the same games.
    fn check(&self, rules: &Rules, casebook: &Casebook) -> f64 {
        let games = (self.games / (CHECKS * 15)).clamp(100, 10_000);
        let wins = (0..games).into_par_iter().filter(|&nth| {
            let mut game = Game::new(rules, self.curriculum.game(Purpose::Check, nth), &mut ());
            casebook.finish(rules, &mut game);
            game.is_won()
        });
        wins.count() as f64 / games as f64
    }
}

//! Batches of games and their statistics.

use std::fmt;
use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

use super::{Agent, Game, Next};
use crate::andor::{Kind, Letter, Loss, Outcome, Rules, Setup, Whereabouts};

/// Seeds from here up are kept for testing. Training never plays them.
pub const FIRST_TEST_SEED: u64 = 1 << 40;
const Z: f64 = 1.959964;

/// How one game went, with the columns of the paper's Table 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub seed: u64,
    pub outcome: Outcome,
    pub defeated: u8,
    pub skrals: u8,
    pub day: u8,
    pub letter: Letter,
    /// "absent", "untouched", "collected" or "transported".
    pub cargo: &'static str,
    pub decisions: u32,
    pub fallbacks: u32,
}

impl Report {
    pub fn play(rules: &Rules, agent: &Agent, setup: Setup, watch: impl FnMut(&Game, &Next)) -> Report {
        Report::play_by(rules, setup, |game| agent.next(rules, game), watch)
    }

    pub(super) fn play_by(
        rules: &Rules,
        setup: Setup,
        next: impl Fn(&Game) -> Next,
        mut watch: impl FnMut(&Game, &Next),
    ) -> Report {
        let mut game = Game::new(rules, setup, &mut ());
        let (mut decisions, mut fallbacks, mut stage) = (0, 0, 0);
        let first = rules.legend().cargo_ids().next().unwrap_or_default();
        game.play_out(rules, next, |game, next| {
            if let Next::Decide(decision) = next {
                decisions += 1;
                fallbacks += u32::from(decision.is_fallback());
            }
            stage = stage.max(match game.state.cargo[first.index()] {
                Whereabouts::Away => 0,
                Whereabouts::On(_) => 1,
                Whereabouts::With(hero) => {
                    2 + usize::from(game.state.heroes[hero].space != rules.entrance(first).space)
                }
            });
            watch(game, next);
        });
        let state = game.state;
        Report {
            seed: setup.seed,
            outcome: state.outcome().expect("the game was played out"),
            defeated: state.defeated.iter().sum(),
            skrals: state.defeated[Kind::Skral as usize],
            day: state.day,
            letter: state.letter,
            cargo: ["absent", "untouched", "collected", "transported"][stage],
            decisions,
            fallbacks,
        }
    }

    pub fn is_win(&self) -> bool {
        self.outcome == Outcome::Won
    }
}

/// Plays the seeds on every core and hands the results over in order, a few at a time, until `take` says to stop.
pub fn play_seeds<T: Send, B>(
    seeds: Range<u64>,
    play: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(Vec<T>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (mut start, mut size) = (seeds.start, rayon::current_num_threads() as u64 * 2);
    while start < seeds.end {
        let (end, clock) = (seeds.end.min(start.saturating_add(size)), std::time::Instant::now());
        take((start..end).into_par_iter().map(&play).collect())?;
        // Lots grow until one takes long enough to keep the cores busy. Their size changes no result.
        (start, size) = (end, if clock.elapsed().as_millis() < 60 { size * 2 } else { size });
    }
    ControlFlow::Continue(())
}

/// A 95% interval.
pub type Interval = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    losses: [u64; Loss::ALL.len()],
    pub decisions: u64,
    pub fallbacks: u64,
}

impl Tally {
    pub fn add(&mut self, report: &Report) {
        self.games += 1;
        match report.outcome {
            Outcome::Won => self.wins += 1,
            Outcome::Lost(loss) => self.losses[loss as usize] += 1,
        }
        self.decisions += u64::from(report.decisions);
        self.fallbacks += u64::from(report.fallbacks);
    }

    pub fn losses(&self) -> impl Iterator<Item = (Loss, u64)> + use<> {
        Loss::ALL.into_iter().zip(self.losses)
    }

    pub fn causes(&self) -> String {
        self.losses().map(|(loss, count)| format!("{} {count}", loss.name())).collect::<Vec<_>>().join(", ")
    }

    pub fn rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's score interval.
    pub fn interval(&self) -> Interval {
        let (n, p) = (self.games.max(1) as f64, self.rate());
        let centre = p + Z * Z / (2.0 * n);
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let end = |sign: f64| ((centre + sign * spread) / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        (end(-1.0).min(p), end(1.0).max(p))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
    CannotTell,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["better", "worse", "cannot tell"][self as usize]
    }
}

/// Two players on the same seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    pub ours: Tally,
    pub theirs: Tally,
    /// Seeds that only ours won.
    pub gained: Vec<u64>,
    /// Seeds that only theirs won.
    pub lost: Vec<u64>,
}

impl Comparison {
    pub fn add(&mut self, ours: &Report, theirs: &Report) {
        self.ours.add(ours);
        self.theirs.add(theirs);
        match (ours.is_win(), theirs.is_win()) {
            (true, false) => self.gained.push(ours.seed),
            (false, true) => self.lost.push(ours.seed),
            _ => {}
        }
    }

    pub fn difference(&self) -> f64 {
        self.ours.rate() - self.theirs.rate()
    }

    /// Bonett and Price's interval for paired proportions, which holds up when few seeds flip.
    pub fn interval(&self) -> Interval {
        let n = self.ours.games as f64 + 2.0;
        let (up, down) = ((self.gained.len() + 1) as f64 / n, (self.lost.len() + 1) as f64 / n);
        let spread = Z * ((up + down - (up - down).powi(2)) / n).sqrt();
        ((up - down - spread).max(-1.0), (up - down + spread).min(1.0))
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval() {
            (low, _) if low > 0.0 => Verdict::Better,
            (_, high) if high < 0.0 => Verdict::Worse,
            _ => Verdict::CannotTell,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rate, (low, high)) = (100.0 * self.rate(), self.interval());
        let places = if self.wins < self.games && rate > 99.9 { 2 } else { 1 };
        write!(
            f,
            "{} of {}: {rate:.places$}% (95% interval {:.1} to {:.1})",
            self.wins,
            self.games,
            100.0 * low,
            100.0 * high
        )
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (points, (low, high)) = (100.0 * self.difference(), self.interval());
        let places = if points != 0.0 && points.abs() < 1.0 { 2 } else { 1 };
        write!(f, "{points:+.places$} points (95% interval {:+.1} to {:+.1})", 100.0 * low, 100.0 * high)
    }
}

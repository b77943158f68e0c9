//! What beginners are given in practice, where a win takes a long chain of right choices. Checks are played without it.

use crate::andor::{MAX_STRENGTH, State};

/// The games over which the pull toward the coach's rule of thumb fades out.
const APPRENTICESHIP: usize = 30_000;
/// The most strength that a team starts ahead with, and the share of a training by which that is gone.
const HEAD_START: f32 = 12.0;
const WEANED: f32 = 0.75;
/// The head start shrinks while more games than this are won, and grows while fewer are.
const FAIR_RATE: f32 = 0.4;

#[derive(Clone, Copy, Default)]
pub(super) struct Aid {
    pub imitation: f32,
    head_start: f32,
    apprenticeship: usize,
}

impl Aid {
    pub fn for_beginners(games: usize) -> Aid {
        Aid { imitation: 1.0, head_start: HEAD_START, apprenticeship: APPRENTICESHIP.min(games / 3) }
    }

    /// After `played` games, which are the share `done` of all, and of which the latest were won at this rate.
    pub fn adjust(&mut self, played: usize, done: f32, rate: f32) {
        let left = self.apprenticeship.saturating_sub(played) as f32 / self.apprenticeship.max(1) as f32;
        self.imitation = (2.0 * left).min(1.0).powi(2);
        let most = if self.apprenticeship > 0 { HEAD_START * (2.0 - 2.0 * done / WEANED).clamp(0.0, 1.0) } else { 0.0 };
        self.head_start = (self.head_start + 0.5 * (FAIR_RATE - rate)).clamp(0.0, most);
    }

    /// Each game gets from half of the head start to half as much again, so that the cases meet a range of strengths.
    pub fn give(&self, state: &mut State, mut lot: impl FnMut() -> f32) {
        if self.head_start > 0.0 {
            let points = (self.head_start * (0.5 + lot()) + lot()) as usize;
            for hero in state.team.iter().cycle().take(points) {
                state.heroes[hero].strength = (state.heroes[hero].strength + 1).min(MAX_STRENGTH);
            }
        }
    }
}

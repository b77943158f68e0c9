use rand::Rng;
use rand_pcg::Pcg32;

use crate::agent::FIRST_TEST_SEED;
use crate::andor::{HeroSet, Setup, Stream, below};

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
pub(super) enum Purpose {
    Coaching,
    Practice,
    Check,
    Ids,
    Critic,
}

impl Curriculum {
    pub(super) fn rng(&self, purpose: Purpose, nth: usize) -> Pcg32 {
        let key = Stream::Player(purpose as u32).of(self.setup.seed).next_u64();
        Stream::Player(0).of(key.wrapping_add(nth as u64))
    }

    pub(super) fn game(&self, purpose: Purpose, nth: usize) -> Setup {
        let mut rng = self.rng(purpose, nth);
        let seed = rng.next_u64() % FIRST_TEST_SEED;
        if !self.mixed {
            return Setup { seed, ..self.setup };
        }
        let small: Vec<HeroSet> = HeroSet::teams().filter(|&team| team != HeroSet::ALL).collect();
        let (heroes, scatter) = match below(&mut rng, 20) {
            0..3 => (HeroSet::ALL, false),
            3..10 => (HeroSet::ALL, true),
            lot => (small[below(&mut rng, small.len())], lot >= 15),
        };
        Setup { heroes, seed, scatter }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_training_game_has_a_test_seed() {
        for seed in [0, FIRST_TEST_SEED, u64::MAX] {
            let curriculum = Curriculum { setup: Setup { heroes: HeroSet::ALL, seed, scatter: false }, mixed: true };
            for purpose in [Purpose::Coaching, Purpose::Practice, Purpose::Check] {
                assert!((0..500).all(|nth| curriculum.game(purpose, nth).seed < FIRST_TEST_SEED));
            }
        }
    }
}

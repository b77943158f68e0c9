use rustc_hash::FxHashMap;

use super::{Level, Place, State};

/// A bit for each state that a search has met. Sally rests in few places, which are numbered as they turn up, so that
/// dozens of states share a word and the table stays in the cache.
pub(super) struct Seen {
    words: FxHashMap<u64, u64>,
    /// By place and gravity, from 1.
    numbers: Vec<[u16; 4]>,
    counts: [u16; 4],
}

impl Seen {
    pub fn new(level: &Level) -> Seen {
        let places = Place::new(level.sketch().height(), 0).index();
        Seen { words: FxHashMap::default(), numbers: vec![[0; 4]; places], counts: [0; 4] }
    }

    #[inline(always)]
    pub fn contains(&mut self, state: &State) -> bool {
        let (word, bit) = self.locate(state);
        self.words.get(&word).is_some_and(|word| word & bit != 0)
    }

    /// Says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: &State) -> bool {
        let (word, bit) = self.locate(state);
        let word = self.words.entry(word).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline(always)]
    fn locate(&mut self, state: &State) -> (u64, u64) {
        let gravity = state.gravity as usize;
        let number = &mut self.numbers[state.sally.index()][gravity];
        if *number == 0 {
            self.counts[gravity] += 1;
            *number = self.counts[gravity];
        }
        let code = state.code(*number - 1);
        (code / 64, 1 << (code % 64))
    }
}

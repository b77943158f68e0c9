//! Everything that is hidden from the players. Nothing outside the rules can read it.

use rand::Rng;
use rand_pcg::Pcg32;
use tinyvec::ArrayVec;

use super::{Space, SpaceSet};

pub(super) const MAX_CARDS: usize = 64;
pub(super) const MAX_FOG: usize = 16;

/// The separate uses of one seed, so that rolling more dice never changes which card comes next.
#[derive(Clone, Copy)]
pub enum Stream {
    Dice,
    Deck,
    Fog,
    Scatter,
    /// For players that choose or search at random, at the given step of the game.
    Player(u32),
}

impl Stream {
    pub fn of(self, seed: u64) -> Pcg32 {
        let lane = match self {
            Stream::Dice => 0,
            Stream::Deck => 1,
            Stream::Fog => 2,
            Stream::Scatter => 3,
            Stream::Player(step) => 4 + u64::from(step),
        };
        // Neighbouring seeds and lanes must not give related generators.
        let mut mixer = rand_pcg::Pcg64Mcg::new((u128::from(lane) << 96 | u128::from(seed) << 1 | 1) ^ (SALT << 1));
        mixer.next_u64();
        Pcg32::new(mixer.next_u64(), mixer.next_u64())
    }
}

const SALT: u128 = 0x2545_f491_4f6c_dd1d_9e37_79b9_7f4a_7c15;

/// A number under `bound`. Written out, because a library's way of doing it may change and seeds must not.
pub fn below(rng: &mut Pcg32, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Chance {
    dice: Pcg32,
    deck: Pcg32,
    scatter: Pcg32,
    /// Each fog token on the board: where it is, and which of the legend's tokens it is.
    fog: ArrayVec<[(Space, u8); MAX_FOG]>,
}

impl Chance {
    /// Deals `tokens` onto some of the `free` spaces.
    pub fn new(seed: u64, tokens: impl Iterator<Item = u8>, mut free: SpaceSet) -> Self {
        let mut rng = Stream::Fog.of(seed);
        let fog = tokens.map_while(|token| {
            let space = free.iter().nth(below(&mut rng, free.len()))?;
            free.remove(space);
            Some((space, token))
        });
        Self::with_fog(seed, fog.collect())
    }

    pub fn with_fog(seed: u64, mut fog: ArrayVec<[(Space, u8); MAX_FOG]>) -> Self {
        fog.sort_unstable();
        Chance { dice: Stream::Dice.of(seed), deck: Stream::Deck.of(seed), scatter: Stream::Scatter.of(seed), fog }
    }

    /// Another future with the same past. The result depends on nothing that was hidden.
    pub fn redrawn(&self, seed: u64, seen: SpaceSet) -> Self {
        let mut bag = self.unseen_tokens(seen);
        let mut rng = Stream::Fog.of(seed);
        let mut fog = self.fog;
        for (_, token) in fog.iter_mut().filter(|(space, _)| !seen.contains(*space)) {
            *token = bag.swap_remove(below(&mut rng, bag.len()));
        }
        Self::with_fog(seed, fog)
    }

    /// Sorted, so the order gives nothing away.
    pub fn unseen_tokens(&self, seen: SpaceSet) -> ArrayVec<[u8; MAX_FOG]> {
        let unseen = self.fog.iter().filter(|(space, _)| !seen.contains(*space));
        let mut tokens: ArrayVec<_> = unseen.map(|&(_, token)| token).collect();
        tokens.sort_unstable();
        tokens
    }

    pub fn fog_spaces(&self) -> SpaceSet {
        self.fog.iter().map(|&(space, _)| space).collect()
    }

    pub fn fog_on(&self, space: Space) -> Option<u8> {
        self.fog.iter().find(|token| token.0 == space).map(|token| token.1)
    }

    pub fn lift_fog(&mut self, space: Space) -> Option<u8> {
        self.fog_on(space).inspect(|_| self.fog.retain(|token| token.0 != space))
    }

    pub fn roll(&mut self, faces: &[u8; 6]) -> u8 {
        faces[below(&mut self.dice, faces.len())]
    }

    /// Draws one of `size` cards that is not among the `discards`, which are shuffled back when no other is left.
    pub fn draw(&mut self, size: usize, discards: &mut u64) -> u8 {
        if discards.count_ones() as usize >= size {
            *discards = 0;
        }
        let nth = below(&mut self.deck, size - discards.count_ones() as usize);
        let card = (0..size).filter(|card| *discards >> card & 1 == 0).nth(nth).unwrap_or_default();
        *discards |= 1 << card;
        card as u8
    }

    /// A number under `bound`, for what a legend lays out by chance. Battles do not disturb these.
    pub fn lot(&mut self, bound: usize) -> usize {
        below(&mut self.scatter, bound)
    }

    /// One time in three, one of `others`.
    pub fn scatter(&mut self, others: SpaceSet) -> Option<Space> {
        let moves = below(&mut self.scatter, 3) == 0;
        others.iter().nth(below(&mut self.scatter, others.len())).filter(|_| moves)
    }
}

//! The inner loops of retrieval: byte-sized lower bounds on each case's loss, 64 cases at a time.
//!
//! All of it has to be inlined into the caller that chose the instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

pub(super) const LANES: usize = 64;
/// The entries that every instruction set can look up at once.
const PAGE: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Block(pub [u8; LANES]);

impl Block {
    pub const ZERO: Block = Block([0; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }
}

/// A byte for each code.
pub(super) type Table = [Block; 4];

/// Adds to each lane's sum the table's entry for its code, in `N` blocks whose codes are all below `codes`.
#[inline(always)]
pub(super) fn add_losses<S: Simd, const N: usize>(
    simd: S,
    table: &Table,
    codes: usize,
    blocks: [&Block; N],
    sums: &mut [u8x64<S>; N],
) {
    // Where a register holds a whole block, one instruction looks up 64 or 128 entries.
    match (<S::u8s as SimdBase<S>>::LEN == LANES, codes) {
        (true, ..=64) => add::<S, N, 64>(simd, table, blocks, sums),
        (true, ..=128) => add::<S, N, 128>(simd, table, blocks, sums),
        (false, ..=16) => add::<S, N, 16>(simd, table, blocks, sums),
        (false, ..=32) => add::<S, N, 32>(simd, table, blocks, sums),
        (false, ..=64) => add::<S, N, 64>(simd, table, blocks, sums),
        (false, ..=80) => add::<S, N, 80>(simd, table, blocks, sums),
        (false, ..=128) => add::<S, N, 128>(simd, table, blocks, sums),
        _ => add::<S, N, 256>(simd, table, blocks, sums),
    }
}

/// With the table's size as a constant, so that the loops unroll.
#[inline(always)]
fn add<S: Simd, const N: usize, const CODES: usize>(
    simd: S,
    table: &Table,
    blocks: [&Block; N],
    sums: &mut [u8x64<S>; N],
) {
    for nth in 0..N {
        let codes = blocks[nth].load(simd);
        let losses = match (<S::u8s as SimdBase<S>>::LEN == LANES, CODES) {
            (true, 64) => table[0].load(simd).swizzle_dyn(codes),
            (true, 128) => table[0].load(simd).concat_swizzle_dyn(table[1].load(simd), codes),
            (true, _) => {
                let low = table[0].load(simd).concat_swizzle_dyn(table[1].load(simd), codes & 0x7f);
                let high = table[2].load(simd).concat_swizzle_dyn(table[3].load(simd), codes & 0x7f);
                codes.simd_le(0x7f).select(low, high)
            }
            (false, PAGE) => page(simd, table, 0).swizzle_dyn_within_blocks(codes),
            (false, _) => {
                let (within, start) = (codes & 0x0f, codes & 0xf0);
                let mut losses = page(simd, table, 0).swizzle_dyn_within_blocks(within);
                for number in 1..CODES / PAGE {
                    let found = page(simd, table, number).swizzle_dyn_within_blocks(within);
                    losses = start.simd_eq((number * PAGE) as u8).select(found, losses);
                }
                losses
            }
        };
        sums[nth] = sums[nth].saturating_add(losses);
    }
}

#[inline(always)]
fn page<S: Simd>(simd: S, table: &Table, number: usize) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(simd, &table[number / 4].0.as_chunks().0[number % 4]))
}

/// A bit for each lane whose bound is at most `limit`.
#[inline(always)]
pub(super) fn at_most<S: Simd>(simd: S, bounds: &Block, limit: u8) -> u64 {
    bounds.load(simd).simd_le(limit).to_bitmask()
}

/// A limit that lets at least `k` of the `open` lanes through, and few more.
#[inline(always)]
pub(super) fn low_limit<S: Simd>(simd: S, bounds: &[Block], open: &[u64], k: usize) -> u8 {
    // The best few seldom share a lane, so each lane's lowest will do.
    if k <= LANES / 4 && bounds.len() > 1 {
        let (top, mut lowest) = (u8x64::splat(simd, u8::MAX), u8x64::splat(simd, u8::MAX));
        for (block, &open) in bounds.iter().zip(open) {
            lowest = lowest.min(mask8x64::from_bitmask(simd, open).select(block.load(simd), top));
        }
        return lowest_limit(simd, &[Block(lowest.to_array())], &[u64::MAX], k);
    }
    lowest_limit(simd, bounds, open, k)
}

#[inline(always)]
fn lowest_limit<S: Simd>(simd: S, bounds: &[Block], open: &[u64], k: usize) -> u8 {
    let mut limit = 0;
    for bit in (0..8).rev() {
        let mut count = 0;
        for (block, open) in bounds.iter().zip(open) {
            count += (at_most(simd, block, limit | ((1 << bit) - 1)) & open).count_ones() as usize;
        }
        limit |= u8::from(count < k) << bit;
    }
    limit
}

/// The places of a word's bits, from the lowest.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize % LANES);
        word &= word.wrapping_sub(1);
        place
    })
}

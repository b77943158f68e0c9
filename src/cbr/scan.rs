//! The inner loops of retrieval: byte-sized lower bounds on each case's loss, 64 cases at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

pub(super) const LANES: usize = 64;
pub(super) const PAGE: usize = 16;

pub(super) type Block = [u8; LANES];
/// The coarse losses of 16 consecutive codes.
pub(super) type Page = [u8; PAGE];

/// Adds to each case's bound the loss that `pages` give for its code.
#[inline(always)]
pub(super) fn add_losses<S: Simd>(simd: S, bounds: &mut [Block], codes: &[Block], pages: &[Page]) {
    if let [page] = pages {
        let table = u8x64::block_splat(u8x16::load_array_ref(simd, page));
        for (bound, codes) in bounds.iter_mut().zip(codes) {
            let loss = table.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, codes));
            u8x64::load_array_ref(simd, bound).saturating_add(loss).store_array(bound);
        }
        return;
    }
    for (bound, codes) in bounds.iter_mut().zip(codes) {
        let codes = u8x64::load_array_ref(simd, codes);
        let (within, start) = (codes & 0x0f, codes & 0xf0);
        let mut loss = u8x64::splat(simd, 0);
        for (number, page) in pages.iter().enumerate() {
            let found = u8x64::block_splat(u8x16::load_array_ref(simd, page)).swizzle_dyn_within_blocks(within);
            loss = start.simd_eq((number * PAGE) as u8).select(found, loss);
        }
        u8x64::load_array_ref(simd, bound).saturating_add(loss).store_array(bound);
    }
}

/// A bit for each case whose bound is at most `limit`.
#[inline(always)]
pub(super) fn at_most<S: Simd>(simd: S, bounds: &Block, limit: u8) -> u64 {
    u8x64::load_array_ref(simd, bounds).simd_le(limit).to_bitmask()
}

/// The lowest limit that lets at least `k` of the `open` cases through.
#[inline(always)]
pub(super) fn lowest_limit<S: Simd>(simd: S, bounds: &[Block], open: &[u64], k: usize) -> u8 {
    let (mut low, mut high) = (0, u8::MAX);
    while low < high {
        let middle = low.midpoint(high);
        let mut count = 0;
        for (block, open) in bounds.iter().zip(open) {
            count += (at_most(simd, block, middle) & open).count_ones() as usize;
        }
        if count >= k { high = middle } else { low = middle + 1 }
    }
    low
}

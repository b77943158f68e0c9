//! One query's way through an index: bounds for blocks, bounds for cases, and the plain formula for what is left.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::index::{FEW, Index};
use super::model::RESOLUTION;
use super::scan::{self, Block, LANES, Table};
use super::{Hit, Situation, Total, Value};

/// Blocks that are bounded side by side, so that a table is loaded once for all of them.
const ABREAST: usize = 4;
/// Blocks that are bounded before any of their cases is scored, where there are many.
const LOT: usize = 16;

/// What each of a column's bytes loses against one value of the query.
#[derive(Debug)]
pub(super) struct Losses {
    /// What every case loses.
    pub least: f64,
    /// The rest, in the units of a bound and rounded down.
    pub coarse: Table,
    /// The least of `coarse` from each byte upward, and from each downward. Both hold for any span between two bytes.
    pub onward: [Table; 2],
    pub exact: [f64; 256],
}

/// One attribute of a query.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub index: usize,
    /// Its column's bytes are all below this.
    pub codes: usize,
    pub losses: &'a Losses,
    /// The query's value, where a byte is only a bin and `exact` is of no use.
    pub binned: Option<&'a Value>,
}

pub(super) struct Search<'a> {
    pub situation: &'a Situation,
    pub index: &'a Index,
    /// For each block, a bit for each case that can be retrieved.
    pub open: &'a [u64],
    pub probes: &'a [Probe<'a>],
    pub weight: f64,
    /// The sum of the probes' least losses, which the bounds leave out.
    pub least: f64,
    /// Bound units for one unit of weight.
    pub scale: f64,
    pub total: Total,
    pub k: usize,
    /// Each candidate's rank and similarity. Between passes, the best `k` in order.
    pub best: Vec<(u64, f64)>,
}

impl Search<'_> {
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S) {
        self.settle();
        const IN_ORDER: [u32; FEW / LANES] = {
            let (mut numbers, mut next) = ([0; FEW / LANES], 0);
            while next < numbers.len() {
                numbers[next] = next as u32;
                next += 1;
            }
            numbers
        };
        match IN_ORDER.get(..self.open.len()) {
            Some(all) if all.len() <= LOT => self.visit::<S, LOT>(simd, all),
            Some(all) => self.visit::<S, { FEW / LANES }>(simd, all),
            None => self.visit_nearest_first(simd),
        }
    }

    /// In three waves: the most promising blocks, those halfway to the limit, and all that are still within it.
    #[inline(always)]
    fn visit_nearest_first<S: Simd>(&mut self, simd: S) {
        let groups = self.open.len().div_ceil(LANES);
        let (mut bounds, mut waiting) = (vec![Block::ZERO; groups], vec![u64::MAX; groups]);
        waiting[groups - 1] >>= groups * LANES - self.open.len();
        for probe in self.probes {
            let Losses { coarse, onward, .. } = probe.losses;
            for (bound, [low, high]) in bounds.iter_mut().zip(&self.index.layout.spans[probe.index]) {
                let mut found = [[u8x64::splat(simd, 0)]; 3];
                for (found, (table, ends)) in
                    found.iter_mut().zip([(coarse, low), (&onward[0], low), (&onward[1], high)])
                {
                    scan::add_losses(simd, table, probe.codes, [ends], found);
                }
                let [[alone], [upward], [downward]] = found;
                let loss = low.load(simd).simd_eq(high.load(simd)).select(alone, upward.max(downward));
                bound.load(simd).saturating_add(loss).store_array(&mut bound.0);
            }
        }
        let mut reach = scan::low_limit(simd, &bounds, &waiting, LOT * 3 / 4);
        for wave in 0..3 {
            let (mut lot, mut count, mut limit) = ([0; LOT], 0, reach.min(self.limit()));
            // One group past the end, to visit what is left in the lot.
            for group in 0..=groups {
                let mut passed = 0;
                if group < groups {
                    passed = scan::at_most(simd, &bounds[group], limit) & waiting[group];
                    waiting[group] &= !passed;
                }
                while passed != 0 || group == groups && count > 0 {
                    if passed != 0 {
                        lot[count] = (group * LANES) as u32 + passed.trailing_zeros();
                        (count, passed) = (count + 1, passed & (passed - 1));
                    }
                    if count == LOT || group == groups {
                        self.visit::<S, LOT>(simd, &lot[..count]);
                        (count, limit) = (0, reach.min(self.limit()));
                    }
                }
            }
            reach = if wave == 0 { reach.midpoint(self.limit()) } else { u8::MAX };
        }
    }

    /// Takes in the best cases of up to `MOST` blocks.
    #[inline(always)]
    fn visit<S: Simd, const MOST: usize>(&mut self, simd: S, numbers: &[u32]) {
        let (blocks, width) = (&self.index.layout.blocks[..], self.index.layout.used.len());
        let (mut bounds, mut waiting) = ([Block::ZERO; MOST], [0; MOST]);
        for (numbers, bounds) in numbers.chunks(ABREAST).zip(bounds.as_chunks_mut::<ABREAST>().0) {
            let (mut cases, mut sums) = ([&blocks[..0]; ABREAST], [u8x64::splat(simd, 0); ABREAST]);
            for (nth, cases) in cases.iter_mut().enumerate() {
                *cases = &blocks[numbers[nth.min(numbers.len() - 1)] as usize * width..][..width];
            }
            for probe in self.probes {
                let column = cases.map(|cases| &cases[probe.index]);
                scan::add_losses(simd, &probe.losses.coarse, probe.codes, column, &mut sums);
            }
            for nth in 0..ABREAST {
                sums[nth].store_array(&mut bounds[nth].0);
            }
        }
        let (bounds, waiting) = (&bounds[..numbers.len()], &mut waiting[..numbers.len()]);
        for (waiting, &number) in waiting.iter_mut().zip(numbers) {
            *waiting = self.open[number as usize];
        }
        if self.best.len() < self.k {
            let limit = scan::low_limit(simd, bounds, waiting, self.k);
            self.score(simd, numbers, bounds, waiting, limit);
        }
        self.score(simd, numbers, bounds, waiting, self.limit());
    }

    /// No case with a bound above this can still get in.
    #[inline(always)]
    fn limit(&self) -> u8 {
        match self.best.get(self.k - 1) {
            Some((_, kth)) => {
                ((self.total.lost_at(kth - 2.0 * RESOLUTION) * self.weight - self.least) * self.scale) as u8
            }
            None => u8::MAX,
        }
    }

    #[inline(always)]
    fn score<S: Simd>(&mut self, simd: S, numbers: &[u32], bounds: &[Block], waiting: &mut [u64], limit: u8) {
        let (mut passed, mut any) = ([0; FEW / LANES], 0);
        for (nth, (bounds, waiting)) in bounds.iter().zip(waiting).enumerate() {
            passed[nth] = scan::at_most(simd, bounds, limit) & *waiting;
            *waiting &= !passed[nth];
            any |= u64::from(passed[nth] != 0) << nth;
        }
        if any != 0 {
            self.take_in(numbers, &passed, any);
        }
    }

    /// `passed` has the lanes to score in each block, and `any` a bit for each block that has some.
    fn take_in(&mut self, numbers: &[u32], passed: &[u64], any: u64) {
        let (layout, before) = (&*self.index.layout, self.best.len());
        let cutoff = self.best.get(self.k - 1).map_or(u64::MAX, |kth| kth.0);
        for nth in scan::bits(any) {
            let (number, width, mut passed) = (numbers[nth] as usize, layout.used.len(), passed[nth]);
            let (cases, rows) = (&layout.blocks[number * width..][..width], &self.index.rows[number]);
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize % LANES;
                // This case and its copies, whose rows ascend.
                let later_starts = !layout.repeats[number] & (u64::MAX << 1 << lane);
                let copies = passed & (later_starts.wrapping_sub(1) & !later_starts);
                passed ^= copies;
                // Not even a perfect match would get in from this row.
                if u64::from(rows[lane]) >= cutoff {
                    continue;
                }
                let similarity = self.exact(cases, lane, rows[lane] as usize);
                for lane in scan::bits(copies).take(self.k) {
                    let rank = Hit { row: rows[lane] as usize, similarity }.rank();
                    if rank >= cutoff {
                        break;
                    }
                    self.best.push((rank, similarity));
                }
            }
        }
        if self.best.len() > before {
            self.settle();
        }
    }

    #[inline]
    fn settle(&mut self) {
        if self.best.len() > 4 * self.k + 32 {
            self.best.select_nth_unstable_by_key(self.k, |candidate| candidate.0);
            self.best.truncate(self.k);
        }
        self.best.sort_unstable_by_key(|candidate| candidate.0);
        self.best.truncate(self.k);
    }

    #[inline(always)]
    fn exact(&self, cases: &[Block], lane: usize, row: usize) -> f64 {
        let mut loss = 0.0;
        for probe in self.probes {
            loss += match probe.binned {
                None => probe.losses.exact[usize::from(cases[probe.index].0[lane])],
                Some(value) => self.situation.term(probe.index, value, self.situation.value(row, probe.index)),
            };
        }
        self.total.finish(loss, self.weight)
    }
}

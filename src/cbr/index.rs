//! The cases' codes laid out for scanning. It holds no weight or measure, so it outlives any change to those.

use std::sync::Arc;

use rand::Rng;
use rand_pcg::Pcg32;

use super::Situation;
use super::bins::Bins;
use super::column::NARROW;
use super::scan::{Block, LANES};

/// Up to this many cases are scanned whole. More are sorted, so that most blocks can be passed over.
pub(super) const FEW: usize = 64 * LANES;
pub(super) const VACANT: u32 = u32::MAX;

/// The lowest and the highest byte of each block, for 64 blocks.
pub(super) type Span = [Block; 2];

#[derive(Debug)]
pub(super) struct Layout {
    /// For each 64 cases, a block for each attribute.
    pub blocks: Vec<Block>,
    /// A bit for each case whose values are those of the one before it in its block.
    pub repeats: Vec<u64>,
    /// This and the rest go by attribute.
    pub bins: Vec<Option<Bins>>,
    /// The bytes that occur, in ascending order.
    pub used: Vec<Vec<u8>>,
    /// Empty where they would rule little out.
    pub spans: Vec<Vec<Span>>,
}

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub layout: Arc<Layout>,
    /// The row in each lane of each block.
    pub rows: Arc<Vec<[u32; LANES]>>,
    /// Rows that have come or changed since, in ascending order. They are scored one by one.
    pub loose: Vec<usize>,
    /// No lane has lost its case.
    pub whole: bool,
}

impl Index {
    pub fn new(situation: &Situation) -> Index {
        let (columns, width) = (&situation.columns, situation.columns.len());
        let bins = columns.iter().zip(situation.attributes()).map(|(column, attribute)| {
            (column.levels.len() > NARROW).then(|| Bins::new(column, &attribute.kind, situation.len()))
        });
        let bins: Vec<Option<Bins>> = bins.collect();
        let codes: Vec<usize> =
            (0..width).map(|at| bins[at].as_ref().map_or(columns[at].levels.len(), Bins::len)).collect();
        let byte = |at: usize, row: usize| match &bins[at] {
            Some(bins) => bins.of[columns[at].code(row)],
            None => columns[at].code(row) as u8,
        };

        let mut rows = vec![[VACANT; LANES]; situation.len().div_ceil(LANES)];
        let order = &mut rows.as_flattened_mut()[..situation.len()];
        order.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
        if order.len() > FEW {
            sort(order, &telling(situation, &byte), &codes, &byte);
        }
        // A vacant lane copies the last case, which keeps its block's span true.
        let last = order.last().copied().unwrap_or(0);
        let mut blocks = vec![Block::ZERO; rows.len() * width];
        let mut repeats = vec![u64::MAX << 1; rows.len()];
        for at in 0..width {
            for (number, rows) in rows.iter().enumerate() {
                let rows = rows.map(|row| if row == VACANT { last } else { row } as usize);
                let block = &mut blocks[number * width + at].0;
                *block = rows.map(|row| byte(at, row));
                let differs = |&lane: &usize| {
                    block[lane] != block[lane - 1] || columns[at].code(rows[lane]) != columns[at].code(rows[lane - 1])
                };
                repeats[number] ^=
                    super::scan::bits(repeats[number]).filter(differs).fold(0, |all, lane| all | 1 << lane);
            }
        }
        let spans = (0..width).map(|at| spans(blocks.iter().skip(at).step_by(width), codes[at])).collect();
        let used = (0..width).map(|at| {
            let mut seen = [false; NARROW];
            blocks
                .iter()
                .skip(at)
                .step_by(width)
                .flat_map(|block| block.0)
                .for_each(|byte| seen[usize::from(byte)] = true);
            (0..=u8::MAX).filter(|&byte| seen[usize::from(byte)]).collect()
        });
        let layout = Layout { used: used.collect(), blocks, repeats, bins, spans };
        Index { layout: Arc::new(layout), rows: Arc::new(rows), loose: Vec::new(), whole: true }
    }

    /// Whether it is worth keeping with so many more loose rows.
    pub fn can_take(&self, more: usize) -> bool {
        self.loose.len() + more <= self.rows.len() * LANES / FEW
    }

    pub fn loosen(&mut self, row: usize) {
        if let Err(place) = self.loose.binary_search(&row) {
            self.loose.insert(place, row);
        }
    }

    fn renumber(&mut self, new: impl Fn(usize) -> Option<usize>) {
        let rows = Arc::make_mut(&mut self.rows).as_flattened_mut().iter_mut().filter(|row| **row != VACANT);
        rows.for_each(|row| *row = new(*row as usize).map_or(VACANT, |row| row as u32));
        self.loose = self.loose.iter().filter_map(|&row| new(row)).collect();
    }

    /// New rows have come at these ascending places.
    pub fn open(&mut self, places: &[usize]) {
        let before: Vec<usize> = places.iter().enumerate().map(|(earlier, place)| place - earlier).collect();
        self.renumber(|row| Some(row + before.partition_point(|&old| old <= row)));
        places.iter().for_each(|&row| self.loosen(row));
    }

    pub fn close(&mut self, places: &[usize]) {
        self.renumber(|row| places.binary_search(&row).err().map(|earlier| row - earlier));
        self.whole = false;
    }
}

/// The `nth` of a fixed series of pairs of rows, which follow no pattern that a file might have.
pub(super) fn sample(situation: &Situation, nth: usize) -> [usize; 2] {
    let mut rng = Pcg32::new(nth as u64, nth as u64);
    [0; 2].map(|_| rng.next_u32() as usize % situation.len())
}

/// The attributes, those first that rule out most for the number of groups that they split the cases into. It is a
/// guess from a sample of pairs and today's weights, and only speed depends on it.
fn telling(situation: &Situation, byte: &impl Fn(usize, usize) -> u8) -> Vec<usize> {
    const PAIRS: usize = 512;
    let pairs = || (0..PAIRS).map(|nth| sample(situation, nth));
    let worth = |at: usize| {
        let attribute = &situation.attributes()[at];
        let alike = pairs().filter(|&[a, b]| byte(at, a) == byte(at, b)).count();
        let lost = pairs().take(PAIRS / 4).filter(|_| !attribute.off).filter_map(|[a, b]| {
            Some(attribute.weight * (1.0 - attribute.against(situation.value(a, at)?, situation.value(b, at))))
        });
        lost.sum::<f64>() / ((PAIRS + 2) as f64 / (alike + 1) as f64).log2()
    };
    let mut ranked: Vec<(usize, f64)> = (0..situation.columns.len()).map(|at| (at, worth(at))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().map(|(at, _)| at).collect()
}

/// By as many of the attributes as fit in a word beside the row.
fn sort(order: &mut [u32], attributes: &[usize], codes: &[usize], byte: &impl Fn(usize, usize) -> u8) {
    let size = |count: usize| count.next_power_of_two().trailing_zeros();
    let (row_bits, mut room) = (size(order.len()), u64::BITS);
    let mut keys: Vec<u64> = (0..order.len() as u64).collect();
    for &at in attributes.iter().filter(|&&at| codes[at] > 1) {
        if room >= row_bits + size(codes[at]) {
            room -= size(codes[at]);
            keys.iter_mut().enumerate().for_each(|(row, key)| *key |= u64::from(byte(at, row)) << room);
        }
    }
    keys.sort_unstable();
    order.iter_mut().zip(keys).for_each(|(row, key)| *row = (key & ((1 << row_bits) - 1)) as u32);
}

fn spans<'a>(blocks: impl ExactSizeIterator<Item = &'a Block>, codes: usize) -> Vec<Span> {
    let (count, mut tight) = (blocks.len(), 0);
    let mut spans = vec![[Block::ZERO; 2]; count.div_ceil(LANES)];
    for (number, block) in blocks.enumerate() {
        let (low, high) = block.0.iter().fold((u8::MAX, 0), |(low, high), &byte| (low.min(byte), high.max(byte)));
        let [lows, highs] = &mut spans[number / LANES];
        (lows.0[number % LANES], highs.0[number % LANES]) = (low, high);
        tight += usize::from(2 * usize::from(high - low) + 1 < codes);
    }
    if count > FEW / LANES && 8 * tight >= count { spans } else { Vec::new() }
}

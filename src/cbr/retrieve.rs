//! Exact top-k retrieval. Cheap lower bounds rule out most cases, and the rest are scored by the plain formula.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, Simd, dispatch};

use super::column::NARROW;
use super::model::RESOLUTION;
use super::scan::{self, Block, LANES, PAGE, Page};
use super::{Query, Situation, Value};

/// Blocks that are bounded together, few enough to stay in the first-level cache.
const CHUNK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub row: usize,
    pub similarity: f64,
}

impl Hit {
    /// Sorts the best first. Of cases that tie to nine decimals, the earlier in the file comes first.
    pub fn rank(&self) -> u64 {
        u64::from(((1.0 - self.similarity) / RESOLUTION + 0.5) as u32) << 32 | self.row as u64
    }

    /// The first `k` by rank.
    pub(super) fn best(mut hits: Vec<Hit>, k: usize) -> Vec<Hit> {
        if hits.len() > k {
            hits.select_nth_unstable_by_key(k, Hit::rank);
            hits.truncate(k);
        }
        hits.sort_unstable_by_key(Hit::rank);
        hits
    }
}

/// What each of a column's values loses against one value of the query.
#[derive(Debug)]
struct Losses {
    exact: Vec<f64>,
    coarse: Vec<Page>,
}

#[derive(Debug)]
struct Narrow {
    codes: Vec<Block>,
    /// By the query's code, built when first asked for.
    losses: Vec<OnceLock<Losses>>,
}

/// One attribute of a query, ready for scoring.
enum Probe<'a> {
    Table {
        codes: &'a [Block],
        losses: &'a Losses,
    },
    /// Too many distinct values for a table. It adds nothing to the bounds.
    Direct {
        index: usize,
        value: &'a Value,
    },
}

/// A situation prepared for retrieval.
#[derive(Debug)]
pub struct Retriever {
    situation: Arc<Situation>,
    columns: Vec<Option<Narrow>>,
    /// A bit for each case that can be retrieved.
    open: Vec<u64>,
    rulings: Vec<usize>,
    /// Bound units for one unit of weight.
    scale: f64,
    level: Level,
}

impl Retriever {
    /// With a `player`, cases that belong to somebody else are left out.
    pub fn new(situation: Arc<Situation>, player: Option<&str>) -> Self {
        let foreign = |owner: Option<&str>| player.zip(owner).is_some_and(|(me, owner)| me != owner);
        Retriever::among(situation.clone(), |row| !foreign(situation.labels(row).owner.as_deref()))
    }

    pub(super) fn among(situation: Arc<Situation>, wanted: impl Fn(usize) -> bool) -> Self {
        let blocks = situation.len().div_ceil(LANES);
        let (mut open, mut rulings) = (vec![0; blocks], Vec::new());
        for row in 0..situation.len() {
            let labels = situation.labels(row);
            match labels.ruling {
                _ if labels.off || !wanted(row) => {}
                Some(_) => rulings.push(row),
                None => open[row / LANES] |= 1 << (row % LANES),
            }
        }
        let columns = situation.columns.iter().map(|column| {
            (column.levels.len() <= NARROW).then(|| {
                let mut codes = vec![[0; LANES]; blocks];
                codes.as_flattened_mut().iter_mut().zip(&column.codes).for_each(|(byte, &code)| *byte = code as u8);
                Narrow { codes, losses: column.levels.iter().map(|_| OnceLock::new()).collect() }
            })
        });
        Retriever {
            columns: columns.collect(),
            open,
            rulings,
            scale: scale(&situation),
            level: Level::new(),
            situation,
        }
    }

    pub fn situation(&self) -> &Arc<Situation> {
        &self.situation
    }

    /// Whether the case takes part in retrieval: it is switched on, the player's to use, and no ruling.
    pub fn is_open(&self, row: usize) -> bool {
        self.open[row / LANES] >> (row % LANES) & 1 == 1
    }

    /// The rulings whose threshold the query reaches, most similar first and, of equals, the newest.
    pub fn rulings(&self, query: &Query) -> Vec<Hit> {
        let hit = |&row: &usize| Some(Hit { row, similarity: self.situation.rules_on(query, row)? });
        let mut hits: Vec<Hit> = self.rulings.iter().filter_map(hit).collect();
        hits.sort_unstable_by_key(|hit| (hit.rank() >> 32, std::cmp::Reverse(hit.row)));
        hits
    }

    /// The `k` most similar cases, in the order of [`Hit::rank`].
    pub fn nearest(&self, query: &Query, k: usize) -> Vec<Hit> {
        if !self.situation.model().total.adds_losses() {
            let scorer = self.situation.scorer(query);
            let open = (0..self.situation.len()).filter(|&row| self.is_open(row));
            return Hit::best(open.map(|row| Hit { row, similarity: scorer(row) }).collect(), k);
        }
        let unseen = std::cell::OnceCell::<Vec<std::cell::OnceCell<Losses>>>::new();
        let mut search = Search {
            retriever: self,
            probes: Vec::with_capacity(query.len()),
            weight: 0.0,
            k,
            best: Vec::with_capacity(64),
        };
        for (index, slot) in query.iter().enumerate() {
            let Some(value) = slot.as_ref().filter(|_| !self.situation.attributes()[index].off) else { continue };
            search.weight += self.situation.attributes()[index].weight;
            search.probes.push(match &self.columns[index] {
                Some(Narrow { codes, losses }) => {
                    let build = || self.losses(index, value);
                    let losses = match self.situation.columns[index].find(slot) {
                        Some(code) => losses[code].get_or_init(build),
                        None => unseen.get_or_init(|| query.iter().map(|_| Default::default()).collect())[index]
                            .get_or_init(build),
                    };
                    Probe::Table { codes, losses }
                }
                None => Probe::Direct { index, value },
            });
        }
        if k > 0 {
            dispatch!(self.level, simd => search.run(simd));
        }
        search.best.into_iter().map(|(rank, similarity)| Hit { row: rank as u32 as usize, similarity }).collect()
    }

    fn losses(&self, index: usize, value: &Value) -> Losses {
        let exact = self.situation.terms(index, value);
        let mut coarse = vec![[0; PAGE]; exact.len().div_ceil(PAGE)];
        coarse.as_flattened_mut().iter_mut().zip(&exact).for_each(|(byte, loss)| *byte = (loss * self.scale) as u8);
        Losses { exact, coarse }
    }
}

/// Fits a byte to three quarters of the loss between two cases taken at random. Only speed depends on it.
fn scale(situation: &Situation) -> f64 {
    const PAIRS: usize = 8;
    let total: f64 = situation.attributes().iter().map(|attribute| attribute.weight).sum();
    let row = |part: usize| part * situation.len() / (2 * PAIRS);
    let pairs = (0..PAIRS).filter(|_| !situation.is_empty());
    let apart: f64 = pairs.map(|i| 1.0 - situation.similarity(&situation.values(row(i)), row(i + PAIRS))).sum();
    f64::from(u8::MAX) / (total * (0.75 * apart / PAIRS as f64).max(0.05)).max(1e-100)
}

struct Search<'a> {
    retriever: &'a Retriever,
    probes: Vec<Probe<'a>>,
    weight: f64,
    k: usize,
    /// Each candidate's rank and similarity.
    best: Vec<(u64, f64)>,
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let mut buffer = [[0; LANES]; CHUNK];
        for (chunk, open) in self.retriever.open.chunks(CHUNK).enumerate() {
            let (first, bounds) = (chunk * CHUNK, &mut buffer[..open.len()]);
            bounds.fill([0; LANES]);
            for probe in &self.probes {
                if let Probe::Table { codes, losses } = probe {
                    scan::add_losses(simd, bounds, &codes[first..], &losses.coarse);
                }
            }
            let mut waiting = [0; CHUNK];
            waiting[..open.len()].copy_from_slice(open);
            if self.best.len() < self.k {
                let limit = scan::lowest_limit(simd, bounds, open, self.k);
                self.score(simd, first, bounds, &mut waiting, limit);
            }
            self.score(simd, first, bounds, &mut waiting, self.limit());
        }
    }

    /// No case with a bound above this can still get in.
    fn limit(&self) -> u8 {
        let kth = self
            .best
            .get(self.k - 1)
            .map(|&(_, similarity)| self.retriever.situation.model().total.lost_at(similarity - 2.0 * RESOLUTION));
        kth.map_or(u8::MAX, |loss| (loss * self.weight * self.retriever.scale) as u8)
    }

    #[inline(always)]
    fn score<S: Simd>(&mut self, simd: S, first: usize, bounds: &[Block], waiting: &mut [u64], limit: u8) {
        let before = self.best.len();
        let cutoff = self.best.get(self.k - 1).map_or(u64::MAX, |kth| kth.0);
        for (block, (bounds, waiting)) in (first..).zip(bounds.iter().zip(waiting)) {
            let mut passed = scan::at_most(simd, bounds, limit) & *waiting;
            *waiting &= !passed;
            while passed != 0 {
                let hit = self.exact(block, passed.trailing_zeros() as usize % LANES);
                if hit.rank() < cutoff {
                    self.best.push((hit.rank(), hit.similarity));
                }
                passed &= passed - 1;
            }
        }
        if self.best.len() > before {
            self.best.sort_unstable_by_key(|candidate| candidate.0);
            self.best.truncate(self.k);
        }
    }

    #[inline(always)]
    fn exact(&self, block: usize, lane: usize) -> Hit {
        let (situation, row) = (&self.retriever.situation, block * LANES + lane);
        let mut loss = 0.0;
        for probe in &self.probes {
            loss += match *probe {
                Probe::Table { codes, losses } => losses.exact[usize::from(codes[block][lane])],
                Probe::Direct { index, value } => situation.term(index, value, situation.value(row, index)),
            };
        }
        Hit { row, similarity: situation.model().total.finish(loss, self.weight) }
    }
}

//! Exact top-k retrieval. Cheap lower bounds rule out most cases, and the rest are scored by the plain formula.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use super::column::Column;
use super::index::{Index, VACANT, sample};
use super::model::RESOLUTION;
use super::rows::Gate;
use super::scan::{Block, LANES, Table, bits};
use super::search::{Losses, Probe, Search};
use super::{Query, Situation, Type, Value};

/// The most values of one attribute whose losses are kept from query to query.
const MOST_KEPT: usize = 1024;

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

/// An attribute that is switched on.
#[derive(Debug)]
struct Sensor {
    index: usize,
    weight: f64,
    codes: usize,
    binned: bool,
    /// So many whole numbers from this one on have their codes in order.
    counted: (i64, u64),
    /// By the query's code, built when first asked for.
    losses: Vec<OnceLock<Box<Losses>>>,
}

/// A situation prepared for retrieval.
#[derive(Debug)]
pub struct Retriever {
    situation: Arc<Situation>,
    index: Index,
    sensors: Vec<Sensor>,
    /// A bit for each row that cannot be retrieved.
    closed: Vec<u64>,
    /// For each block of the index, a bit for each lane that can.
    open: Vec<u64>,
    rulings: Vec<usize>,
    /// Bound units for one unit of weight.
    scale: f64,
    level: Level,
}

fn has(bits: &[u64], row: usize) -> bool {
    bits[row / LANES] >> (row % LANES) & 1 == 1
}

impl Retriever {
    /// With a `player`, cases that belong to somebody else are left out.
    pub fn new(situation: Arc<Situation>, player: Option<&str>) -> Self {
        Retriever::without(situation, player, std::iter::empty())
    }

    pub(super) fn without(situation: Arc<Situation>, player: Option<&str>, rows: impl Iterator<Item = usize>) -> Self {
        let add = |bits: &mut [u64], row: usize| bits[row / LANES] |= 1 << (row % LANES);
        let usable = |gate: &Gate| !gate.off && player.zip(gate.owner.as_deref()).is_none_or(|(me, owner)| me == owner);
        let mut closed = situation.rows.mask(|gate| gate.ruling || !usable(gate));
        rows.for_each(|row| add(&mut closed, row));
        let rulings = situation.rows.mask(|gate| gate.ruling && usable(gate)).into_iter().enumerate();
        let rulings = rulings.flat_map(|(word, rows)| bits(rows).map(move |bit| word * LANES + bit)).collect();
        let (index, mut skipped) = (situation.index().clone(), closed.clone());
        index.loose.iter().for_each(|&row| add(&mut skipped, row));
        let all_open = index.whole && skipped.iter().all(|&word| word == 0);
        let open = index.rows.iter().map(|rows| match all_open && rows[LANES - 1] != VACANT {
            true => u64::MAX,
            false => {
                rows.iter().rfold(0, |open, &row| open << 1 | u64::from(row != VACANT && !has(&skipped, row as usize)))
            }
        });
        let on = situation.attributes().iter().enumerate().filter(|(_, attribute)| !attribute.off);
        let sensors = on.map(|(at, attribute)| Sensor {
            index: at,
            weight: attribute.weight,
            codes: index.layout.used[at].last().map_or(0, |&last| usize::from(last) + 1),
            binned: index.layout.bins[at].is_some(),
            counted: match attribute.kind {
                Type::Integer(low, _) => (low, Column::seeds(&attribute.kind).len() as u64),
                _ => (0, 0),
            },
            losses: situation.columns[at].levels.iter().take(MOST_KEPT).map(|_| OnceLock::new()).collect(),
        });
        let (sensors, open, scale) = (sensors.collect(), open.collect(), scale(&situation));
        Retriever { situation, index, sensors, closed, open, rulings, scale, level: Level::new() }
    }

    /// One that uses this instruction set, and not the best that the processor has.
    pub fn using(self, level: Level) -> Self {
        Retriever { level, ..self }
    }

    pub fn situation(&self) -> &Arc<Situation> {
        &self.situation
    }

    /// Whether the case takes part in retrieval: it is switched on, the player's to use, and no ruling.
    pub fn is_open(&self, row: usize) -> bool {
        !has(&self.closed, row)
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
        let (situation, total) = (&*self.situation, self.situation.model().total);
        if !total.adds_losses() || k == 0 {
            let scorer = situation.scorer(query);
            let open = (0..situation.len()).filter(|&row| self.is_open(row));
            return Hit::best(open.map(|row| Hit { row, similarity: scorer(row) }).collect(), k);
        }
        let unseen = OnceCell::<Vec<OnceCell<Box<Losses>>>>::new();
        let (mut probes, mut weight, mut least) = (Vec::with_capacity(self.sensors.len()), 0.0, 0.0);
        for sensor @ &Sensor { index, codes, counted: (low, count), .. } in &self.sensors {
            let Some(slot @ Some(value)) = query.get(index) else { continue };
            let code = match *value {
                Value::Int(number) if (number.wrapping_sub(low) as u64) < count => {
                    Some(number.wrapping_sub(low) as usize)
                }
                Value::Bool(flag) if situation.attributes()[index].kind == Type::Boolean => Some(flag.into()),
                _ => situation.columns[index].find(slot),
            };
            let build = || self.losses(index, value);
            let losses = match code.and_then(|code| sensor.losses.get(code)) {
                Some(kept) => kept.get_or_init(build),
                None => {
                    unseen.get_or_init(|| query.iter().map(|_| OnceCell::new()).collect())[index].get_or_init(build)
                }
            };
            probes.push(Probe { index, codes, losses, binned: sensor.binned.then_some(value) });
            (weight, least) = (weight + sensor.weight, least + losses.least);
        }
        let mut best = Vec::with_capacity(64);
        for &row in self.index.loose.iter().filter(|&&row| self.is_open(row)) {
            let similarity = situation.similarity(query, row);
            best.push((Hit { row, similarity }.rank(), similarity));
        }
        let (index, open, scale, k) = (&self.index, &self.open[..], self.scale, k.min(situation.len() + 1));
        let mut search = Search { situation, index, open, probes: &probes, weight, least, scale, total, k, best };
        dispatch!(self.level, simd => search.run(simd));
        search.best.into_iter().map(|(rank, similarity)| Hit { row: rank as u32 as usize, similarity }).collect()
    }

    #[cold]
    fn losses(&self, index: usize, query: &Value) -> Box<Losses> {
        let (situation, layout) = (&*self.situation, &self.index.layout);
        let mut losses =
            Box::new(Losses { least: 0.0, coarse: [Block::ZERO; 4], onward: [[Block::ZERO; 4]; 2], exact: [0.0; 256] });
        let (total, weight) = (situation.model().total, situation.attributes()[index].weight);
        let best = layout.bins[index].as_ref().map(|bins| bins.best(situation, index, query));
        let used = || layout.used[index].iter().map(|&code| usize::from(code));
        for code in used() {
            losses.exact[code] = match &best {
                Some(best) => total.term(weight, best[code]),
                None => situation.term(index, query, situation.columns[index].levels[code].as_ref()),
            };
        }
        losses.least = used().map(|code| losses.exact[code]).fold(weight, f64::min);
        for code in used() {
            losses.coarse[code / LANES].0[code % LANES] = ((losses.exact[code] - losses.least) * self.scale) as u8;
        }
        let Losses { coarse, onward: [upward, downward], .. } = &mut *losses;
        let running = |table: &mut Table, least: u8, code: usize| {
            let least = least.min(coarse[code / LANES].0[code % LANES]);
            table[code / LANES].0[code % LANES] = least;
            least
        };
        used().rfold(u8::MAX, |least, code| running(upward, least, code));
        used().fold(u8::MAX, |least, code| running(downward, least, code));
        losses
    }
}

/// Fits a byte to most of the loss between two cases taken at random. Only speed depends on it.
fn scale(situation: &Situation) -> f64 {
    const PAIRS: usize = 16;
    let total: f64 =
        situation.attributes().iter().filter(|attribute| !attribute.off).map(|attribute| attribute.weight).sum();
    let similarity = |nth: usize| {
        let [a, b] = sample(situation, nth);
        situation.similarity(&situation.values(a), b)
    };
    let pairs = (0..PAIRS).filter(|_| !situation.is_empty());
    let apart: f64 = pairs.map(|nth| situation.model().total.lost_at(similarity(nth))).sum();
    f64::from(u8::MAX) / (total * (0.85 * apart / PAIRS as f64).max(0.05)).max(1e-100)
}

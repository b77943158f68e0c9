//! All that a situation stores of its cases beside their values.

use std::num::NonZeroU32;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::codes::{Codes, spread, squeeze};
use super::{Labels, Name, PlanId, Rating};

/// Extras that are copied together when one of them changes while a clone shares them.
const PAGE: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Extra {
    pub ratings: Vec<(PlanId, Rating)>,
    pub labels: Labels,
}

/// What a case's labels say about when it is retrieved. Kept apart, so that all cases can be sifted quickly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gate {
    pub off: bool,
    pub ruling: bool,
    pub owner: Option<Name>,
}

static PLAIN: Extra = Extra {
    ratings: Vec::new(),
    labels: Labels { ruling: None, keep: false, off: false, owner: None, note: None, origin: None },
};

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// Where its id starts and ends among the ids.
    id: [u32; 2],
    /// The place of its extra among the pages, counted from 1. A case with no plans or labels needs none.
    slot: Option<NonZeroU32>,
}

impl Row {
    fn slot(self) -> Option<usize> {
        self.slot.map(|slot| slot.get() as usize - 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    rows: Arc<Vec<Row>>,
    /// End to end, with those of cases that have gone.
    ids: Arc<String>,
    pages: Vec<Arc<Vec<Extra>>>,
    /// Each row's place among the gates.
    gated: Arc<Codes>,
    gates: IndexSet<Gate, FxBuildHasher>,
    /// Slots whose cases have gone.
    free: Vec<usize>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn id(&self, row: usize) -> &str {
        let [start, end] = self.rows[row].id;
        &self.ids[start as usize..end as usize]
    }

    pub fn extra(&self, row: usize) -> &Extra {
        self.rows[row].slot().map_or(&PLAIN, |slot| &self.pages[slot / PAGE][slot % PAGE])
    }

    pub fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.gates.iter()
    }

    /// A bit for each row whose gate is wanted.
    pub fn mask(&self, wanted: impl Fn(&Gate) -> bool) -> Vec<u64> {
        self.gated.mask(&self.gates().map(wanted).collect::<Vec<_>>())
    }

    pub fn rate(&mut self, row: usize, ratings: Vec<(PlanId, Rating)>) {
        self.extra_mut(row).ratings = ratings;
    }

    fn extra_mut(&mut self, row: usize) -> &mut Extra {
        let slot = self.rows[row].slot().unwrap_or_else(|| {
            let slot = self.free.pop().unwrap_or_else(|| self.grow());
            Arc::make_mut(&mut self.rows)[row].slot = NonZeroU32::new(slot as u32 + 1);
            slot
        });
        &mut Arc::make_mut(&mut self.pages[slot / PAGE])[slot % PAGE]
    }

    fn grow(&mut self) -> usize {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Arc::default());
        }
        let last = self.pages.len() - 1;
        Arc::make_mut(&mut self.pages[last]).push(Extra::default());
        last * PAGE + self.pages[last].len() - 1
    }

    pub fn set(&mut self, row: usize, id: &str, extra: Extra) {
        if self.id(row) != id {
            let start = self.ids.len();
            Arc::make_mut(&mut self.ids).push_str(id);
            Arc::make_mut(&mut self.rows)[row].id =
                [start, self.ids.len()].map(|at| at.try_into().expect("the ids take less than 4 GiB"));
        }
        let Labels { off, ruling, owner, .. } = &extra.labels;
        let (gate, _) = self.gates.insert_full(Gate { off: *off, ruling: ruling.is_some(), owner: owner.clone() });
        if self.gated.get(row) != gate {
            Arc::make_mut(&mut self.gated).set(row, gate);
        }
        if *self.extra(row) != extra {
            *self.extra_mut(row) = extra;
        }
    }

    pub fn open(&mut self, places: &[usize]) {
        spread(Arc::make_mut(&mut self.rows), places);
        Arc::make_mut(&mut self.gated).open(places);
    }

    pub fn close(&mut self, places: &[usize]) {
        for &row in places {
            if let Some(slot) = self.rows[row].slot() {
                *self.extra_mut(row) = Extra::default();
                self.free.push(slot);
            }
        }
        squeeze(Arc::make_mut(&mut self.rows), places);
        Arc::make_mut(&mut self.gated).close(places);
    }
}

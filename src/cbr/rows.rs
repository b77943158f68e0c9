//! All that a situation stores of its cases beside their values.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Labels, PlanId, Rating};

/// Extras that are copied together when one of them changes while a clone shares them.
const PAGE: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Extra {
    pub ratings: Vec<(PlanId, Rating)>,
    pub labels: Labels,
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
    /// For each page, a bit for each extra that limits when its case is retrieved.
    restricted: Vec<u128>,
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

    pub fn restricted(&self) -> impl Iterator<Item = usize> {
        let rows = if self.restricted.iter().any(|&page| page != 0) { 0..self.len() } else { 0..0 };
        rows.filter(|&row| {
            self.rows[row].slot().is_some_and(|slot| self.restricted[slot / PAGE] >> (slot % PAGE) & 1 == 1)
        })
    }

    pub fn change_extra(&mut self, row: usize, change: impl FnOnce(&mut Extra)) {
        let slot = self.rows[row].slot().unwrap_or_else(|| {
            let slot = self.free.pop().unwrap_or_else(|| self.grow());
            Arc::make_mut(&mut self.rows)[row].slot = NonZeroU32::new(slot as u32 + 1);
            slot
        });
        let extra = &mut Arc::make_mut(&mut self.pages[slot / PAGE])[slot % PAGE];
        change(extra);
        let (Labels { off, ruling, owner, .. }, page) = (&extra.labels, &mut self.restricted[slot / PAGE]);
        *page =
            *page & !(1 << (slot % PAGE)) | u128::from(*off || ruling.is_some() || owner.is_some()) << (slot % PAGE);
    }

    fn grow(&mut self) -> usize {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Arc::default());
            self.restricted.push(0);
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
        if *self.extra(row) != extra {
            self.change_extra(row, |old| *old = extra);
        }
    }

    pub fn open(&mut self, places: &[usize]) {
        spread(Arc::make_mut(&mut self.rows), places);
    }

    pub fn close(&mut self, places: &[usize]) {
        for &row in places {
            if let Some(slot) = self.rows[row].slot() {
                self.change_extra(row, |old| *old = Extra::default());
                self.free.push(slot);
            }
        }
        squeeze(Arc::make_mut(&mut self.rows), places);
    }
}

/// Opens a blank item at each of these ascending places.
pub(super) fn spread<T: Default>(items: &mut Vec<T>, places: &[usize]) {
    let mut end = items.len() + places.len();
    items.resize_with(end, T::default);
    for (before, &place) in places.iter().enumerate().rev() {
        let blanks = before + 1;
        // A rotation moves the items in bulk, but is slow to pass many blanks along.
        if blanks < 16 {
            items[place - before..end].rotate_right(blanks);
        } else {
            (place + 1..end).rev().for_each(|to| items.swap(to - blanks, to));
        }
        end = place;
    }
}

pub(super) fn squeeze<T>(items: &mut Vec<T>, places: &[usize]) {
    if let [place] = places {
        return drop(items.remove(*place));
    }
    let (mut doomed, mut row) = (places.iter().peekable(), 0..);
    items.retain(|_| {
        let row = row.next();
        doomed.next_if(|&&place| Some(place) == row).is_none()
    });
}

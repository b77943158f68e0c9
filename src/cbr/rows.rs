//! All that a situation stores of its cases beside their values.

use std::sync::Arc;

use super::{Labels, Name, PlanId, Rating};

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

#[derive(Clone, Debug, Default)]
struct Row {
    id: Name,
    /// The place of its extra among the pages. A case with no plans or labels needs none.
    slot: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    rows: Arc<Vec<Row>>,
    pages: Vec<Arc<Vec<Extra>>>,
    /// Slots whose cases have gone.
    free: Vec<u32>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn id(&self, row: usize) -> &Name {
        &self.rows[row].id
    }

    pub fn extra(&self, row: usize) -> &Extra {
        self.rows[row].slot.map_or(&PLAIN, |slot| &self.pages[slot as usize / PAGE][slot as usize % PAGE])
    }

    pub fn extra_mut(&mut self, row: usize) -> &mut Extra {
        let slot = self.rows[row].slot.unwrap_or_else(|| {
            let slot = self.free.pop().unwrap_or_else(|| self.grow());
            *Arc::make_mut(&mut self.rows)[row].slot.insert(slot)
        });
        &mut Arc::make_mut(&mut self.pages[slot as usize / PAGE])[slot as usize % PAGE]
    }

    fn grow(&mut self) -> u32 {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Arc::default());
        }
        let last = self.pages.len() - 1;
        Arc::make_mut(&mut self.pages[last]).push(Extra::default());
        (last * PAGE + self.pages[last].len() - 1) as u32
    }

    pub fn set(&mut self, row: usize, id: Name, extra: Extra) {
        if *self.id(row) != id {
            Arc::make_mut(&mut self.rows)[row].id = id;
        }
        if *self.extra(row) != extra {
            *self.extra_mut(row) = extra;
        }
    }

    pub fn open(&mut self, places: &[usize]) {
        spread(Arc::make_mut(&mut self.rows), places);
    }

    pub fn close(&mut self, places: &[usize]) {
        for &row in places {
            if let Some(slot) = self.rows[row].slot {
                *self.extra_mut(row) = Extra::default();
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

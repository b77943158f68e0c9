use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::codes::Codes;
use super::{Type, Value};

/// The most distinct values that a column can have and still take a byte a case.
pub(super) const NARROW: usize = 256;

/// One attribute's values, each case holding the code of one of the distinct values.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub levels: IndexSet<Option<Value>, FxBuildHasher>,
    pub codes: Codes,
}

impl Column {
    /// The values that a new column has codes for, in their order, so that any query for one finds a ready table.
    pub fn seeds(kind: &Type) -> Vec<Value> {
        kind.values(NARROW / 2).unwrap_or_default()
    }

    /// With so many blank rows.
    pub fn new(kind: &Type, rows: usize) -> Self {
        Column { levels: Column::seeds(kind).into_iter().map(Some).collect(), codes: Codes::Narrow(vec![0; rows]) }
    }

    #[inline]
    pub fn code(&self, row: usize) -> usize {
        self.codes.get(row)
    }

    pub fn get(&self, row: usize) -> Option<&Value> {
        self.levels[self.code(row)].as_ref()
    }

    #[inline]
    pub fn find(&self, value: &Option<Value>) -> Option<usize> {
        self.levels.get_index_of(value)
    }

    pub fn intern(&mut self, value: Option<Value>) -> usize {
        self.levels.insert_full(value).0
    }
}

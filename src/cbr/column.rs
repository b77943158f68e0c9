use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Type, Value};

/// The most distinct values that a column can have and still be scanned a byte a case.
pub(super) const NARROW: usize = 256;

/// One attribute's values, each case holding the code of one of the distinct values.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub levels: IndexSet<Option<Value>, FxBuildHasher>,
    pub codes: Vec<u32>,
}

impl Column {
    /// Starts with every value of a small type, so that any query for it finds a ready table.
    pub fn new(kind: &Type) -> Self {
        Column { levels: kind.values(NARROW / 2).into_iter().flatten().map(Some).collect(), codes: Vec::new() }
    }

    pub fn get(&self, row: usize) -> Option<&Value> {
        self.levels[self.codes[row] as usize].as_ref()
    }

    #[inline]
    pub fn find(&self, value: &Option<Value>) -> Option<usize> {
        let guess = match (value, self.levels.first()) {
            (Some(Value::Int(number)), Some(Some(Value::Int(low)))) => number.wrapping_sub(*low) as usize,
            (Some(Value::Bool(flag)), _) => usize::from(*flag),
            _ => 0,
        };
        if self.levels.get_index(guess) == Some(value) { Some(guess) } else { self.levels.get_index_of(value) }
    }

    pub fn intern(&mut self, value: Option<Value>) -> u32 {
        self.find(&value).unwrap_or_else(|| self.levels.insert_full(value).0) as u32
    }
}

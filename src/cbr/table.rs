use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::measure::check_similarity;
use super::{Name, Named, unknown};

type Map<V> = IndexMap<Name, V, FxBuildHasher>;

/// Similarities by the query's value and then the case's. A cell that is not listed is 1 on the diagonal and 0 off it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Named<Named<f64>>", into = "Named<Named<f64>>")]
pub struct Cells(Arc<Map<Map<f64>>>);

impl Cells {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Name, f64)> {
        self.0.iter().flat_map(|(query, row)| row.iter().map(move |(case, &similarity)| (query, case, similarity)))
    }

    fn listed(&self, query: &str, case: &str) -> Option<f64> {
        self.0.get(query)?.get(case).copied()
    }

    pub fn similarity(&self, query: &str, case: &str, symmetric: bool) -> f64 {
        let mirror = || self.listed(case, query).filter(|_| symmetric);
        self.listed(query, case).or_else(mirror).unwrap_or(f64::from(query == case))
    }

    /// Lists no more cells than it takes.
    pub fn set(&mut self, query: &str, case: &str, similarity: f64, symmetric: bool) {
        if symmetric && query != case && self.listed(case, query).is_some() {
            self.set(case, query, similarity, false);
            if self.listed(query, case).is_none() {
                return;
            }
        }
        let rows = Arc::make_mut(&mut self.0);
        if similarity != f64::from(query == case) {
            rows.entry(query.into()).or_default().insert(case.into(), similarity);
        } else if rows.get_mut(query).is_some_and(|row| row.shift_remove(case).is_some() && row.is_empty()) {
            rows.shift_remove(query);
        }
    }

    /// A table of what any function gives for each pair of places in a list of names.
    pub fn filled(names: &[Name], symmetric: bool, similarity: impl Fn(usize, usize) -> f64) -> Cells {
        let mut cells = Cells::default();
        for (row, query) in names.iter().enumerate() {
            for (column, case) in names.iter().enumerate().skip(if symmetric { row } else { 0 }) {
                cells.set(query, case, similarity(row, column), false);
            }
        }
        cells
    }

    /// The cells whose row and column are both wanted.
    pub fn keeping(&self, wanted: impl Fn(&Name) -> bool) -> Cells {
        let mut kept = Cells::default();
        let cells = self.iter().filter(|(query, case, _)| wanted(query) && wanted(case));
        cells.for_each(|(query, case, similarity)| kept.set(query, case, similarity, false));
        kept
    }

    pub(super) fn check(&self, what: &str, names: &[Name], symmetric: bool) -> Result<(), String> {
        let known: HashSet<&Name, FxBuildHasher> = names.iter().collect();
        self.iter().try_for_each(|(query, case, similarity)| {
            if let Some(stranger) = [query, case].into_iter().find(|name| !known.contains(name)) {
                return Err(unknown(what, stranger, names));
            }
            check_similarity(similarity)?;
            match self.listed(case, query).filter(|&mirror| symmetric && mirror != similarity) {
                Some(mirror) => Err(format!(
                    "the table is symmetric, yet \"{query}\" and \"{case}\" score {similarity} and {mirror}"
                )),
                None => Ok(()),
            }
        })
    }
}

/// Refuses a name that stands twice.
pub(super) fn unique<V>(named: Named<V>) -> Result<Map<V>, String> {
    let mut map = Map::default();
    for (name, value) in named.0 {
        if map.insert(name.clone(), value).is_some() {
            return Err(format!("\"{name}\" is listed twice"));
        }
    }
    Ok(map)
}

impl TryFrom<Named<Named<f64>>> for Cells {
    type Error = String;

    fn try_from(rows: Named<Named<f64>>) -> Result<Self, String> {
        let rows = unique(rows)?.into_iter().map(|(query, row)| Ok((query, unique(row)?)));
        rows.collect::<Result<_, String>>().map(Arc::new).map(Cells)
    }
}

impl From<Cells> for Named<Named<f64>> {
    fn from(cells: Cells) -> Self {
        cells.0.iter().map(|(query, row)| (query.clone(), row.clone().into_iter().collect())).collect()
    }
}

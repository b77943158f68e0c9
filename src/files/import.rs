//! Cases from outside, brought into one situation.

use std::fmt;

use rustc_hash::FxHashSet;

use super::cell::{Numerals, read_text};
use super::disk::fingerprint;
use super::exchange::Field;
use super::{FileError, Sheet};
use crate::cbr::{Case, CaseBase, Edit, Name, Problem, new_id};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ImportCounts {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub deleted: usize,
}

impl std::ops::AddAssign for ImportCounts {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.deleted += other.deleted;
    }
}

impl fmt::Display for ImportCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ImportCounts { added, updated, unchanged, deleted } = self;
        write!(f, "{added} added, {updated} updated, {unchanged} unchanged, {deleted} deleted")
    }
}

/// A copy of a case base that takes cases one by one, so that they are never all held in their written form.
pub struct Import {
    base: CaseBase,
    situation: usize,
    /// For each case that was there before, whether the import has named it.
    named: Vec<bool>,
    counts: ImportCounts,
}

fn is_total(cell: &str) -> bool {
    ["total", "totals", "grand total", "sum"].contains(&cell.trim_end_matches(':').to_lowercase().as_str())
}

impl Import {
    fn new(base: &CaseBase, situation: usize) -> Import {
        let named = vec![false; base.situations()[situation].len()];
        Import { base: base.clone(), situation, named, counts: ImportCounts::default() }
    }

    /// `was` is the row of the case that has its id.
    fn take(&mut self, was: Option<usize>, case: Case) -> Result<(), Problem> {
        let Some(row) = was else {
            self.counts.added += 1;
            return self.base.push(self.situation, case);
        };
        self.named[row] = true;
        let situation = &self.base.situations()[self.situation];
        let case = situation.normalised(case)?;
        if situation.case(row) == case {
            self.counts.unchanged += 1;
            return Ok(());
        }
        self.counts.updated += 1;
        self.base.put(self.situation, row, case)
    }

    /// A row with a known id starts from that case, so a missing column keeps its values. `vet` may refuse a case.
    pub fn from_sheet(
        sheet: &Sheet,
        base: &CaseBase,
        index: usize,
        vet: impl Fn(&Case) -> Result<(), Problem>,
    ) -> Result<Import, FileError> {
        let situation = &base.situations()[index];
        let (fields, numerals, known) = (sheet.fields(situation)?, Numerals::of(sheet), situation.rows_by_id());
        for (column, field) in &fields {
            if let Field::Plan(plan) = field {
                let probe = Case { plans: [(plan.as_str(), 0)].into_iter().collect(), ..Case::default() };
                vet(&probe).map_err(|problem| sheet.error_in(&sheet.header, *column, problem))?;
            }
        }
        let column_of = |path: &[String]| {
            fields.iter().find(|(_, field)| field.holds(situation.model(), path)).map(|field| field.0)
        };
        let (id_column, mut seen) = (column_of(&["id".into()]), FxHashSet::<Name>::default());
        let (mut import, mut mistakes) = (Import::new(base, index), Vec::new());
        for (number, row) in (1..).zip(&sheet.rows) {
            let id = id_column.map_or("", |column| read_text(row.cell(column)));
            let (was, sound) = (known.get(id).copied(), mistakes.len());
            if was.is_none() && number == sheet.rows.len() && is_total(row.cell(0)) {
                let cause = "this last row looks like a total: delete it or, if it is a case, move it up";
                mistakes.push(sheet.mistake(row, None, cause));
                break;
            }
            let mut case = was.map_or_else(|| Case { id: id.into(), ..Case::default() }, |was| situation.case(was));
            if id.is_empty() {
                let bits = fingerprint(&row.cells().collect::<String>());
                let mut ids = (0..)
                    .map(|again: u64| new_id(situation.name(), bits ^ fingerprint(&format!("{again} {}", seen.len()))));
                case.id = ids.find(|id| !seen.contains(id) && !known.contains_key(id.as_str())).unwrap_or_default();
            }
            if !seen.insert(case.id.clone()) {
                mistakes.push(sheet.mistake(row, id_column, format_args!("the id \"{id}\" stands twice")));
            }
            for (column, field) in &fields {
                let read = field.read(&mut case, row.cell(*column), situation.model(), sheet, numerals);
                mistakes.extend(read.err().map(|problem| sheet.mistake(row, Some(*column), problem)));
            }
            if mistakes.len() == sound {
                let taken = vet(&case).and_then(|()| import.take(was, case));
                mistakes.extend(taken.err().map(|problem| sheet.mistake(row, column_of(&problem.path), problem)));
            }
        }
        if mistakes.is_empty() { Ok(import) } else { Err(sheet.source.error(mistakes)) }
    }

    /// The cases' ids must all differ.
    pub fn from_cases(
        cases: impl Iterator<Item = Case>,
        base: &CaseBase,
        index: usize,
        vet: impl Fn(&Case) -> Result<(), Problem>,
    ) -> Result<Import, Problem> {
        let (mut import, known) = (Import::new(base, index), base.situations()[index].rows_by_id());
        for case in cases {
            let id = case.id.clone();
            let taken = vet(&case).and_then(|()| import.take(known.get(id.as_str()).copied(), case));
            taken.map_err(|problem| Problem::new(format_args!("case {id}: {problem}")))?;
        }
        Ok(import)
    }

    /// With `replace`, cases that the import does not name are deleted.
    pub fn finish(mut self, replace: bool) -> Result<(CaseBase, ImportCounts), Problem> {
        let absent: Vec<usize> = (0..self.named.len()).filter(|&row| replace && !self.named[row]).collect();
        self.counts.deleted = absent.len();
        if !absent.is_empty() {
            self.base.apply(Edit::Remove(self.situation, absent))?;
        }
        self.base.link_nested()?;
        Ok((self.base, self.counts))
    }
}

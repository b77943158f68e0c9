use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::column::Column;
use super::{
    Attribute, Case, CaseBase, Graph, Measure, Model, Named, Pin, Problem, Sharing, Situation, Total, Value, Voting,
};

/// A change to a case base. The first field of most is the index of a situation, and rows are in ascending order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Each case with the row that it will have.
    Insert(usize, Vec<(usize, Case)>),
    Remove(usize, Vec<usize>),
    Replace(usize, Vec<(usize, Case)>),
    Vote(usize, Voting),
    Total(usize, Total),
    /// Changes anything about an attribute. The cases keep their values.
    Attribute(usize, usize, Attribute),
    /// With each case's value.
    AddAttribute(usize, usize, Attribute, Vec<Option<Value>>),
    RemoveAttribute(usize, usize),
    Sharing(Sharing),
    Pins(Vec<Pin>),
    /// All of these in order, or none.
    All(Vec<Edit>),
}

impl Edit {
    /// Makes one of a situation's attributes its solution, or none.
    pub fn solution(situation: usize, model: &Model, new: Option<usize>) -> Edit {
        let mark = |(index, solution): (usize, bool)| {
            Edit::Attribute(situation, index, Attribute { solution, ..model.attributes[index].clone() })
        };
        let steps = model.solution().map(|old| (old, false)).into_iter().chain(new.map(|new| (new, true)));
        Edit::All(steps.map(mark).collect())
    }
}

fn stale() -> Problem {
    Problem::new("the edit does not fit this case base")
}

fn check_rows(rows: &[usize], limit: usize) -> Result<(), Problem> {
    let fits = rows.is_sorted_by(|a, b| a < b) && rows.last().is_none_or(|&last| last < limit);
    if fits { Ok(()) } else { Err(stale()) }
}

impl CaseBase {
    /// Makes a change and gives the edit that takes it back. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, Problem> {
        let inverse = self.change(edit)?;
        let Err(problem) = self.link_nested() else { return Ok(inverse) };
        self.change(inverse)?;
        self.link_nested().and(Err(problem))
    }

    fn change(&mut self, edit: Edit) -> Result<Edit, Problem> {
        let CaseBase { situations, graphs, .. } = self;
        fn open(situations: &mut [Arc<Situation>], at: usize) -> Result<&mut Situation, Problem> {
            situations.get_mut(at).map(Arc::make_mut).ok_or_else(stale)
        }
        Ok(match edit {
            Edit::Insert(at, cases) => Edit::Remove(at, open(situations, at)?.insert(cases)?),
            Edit::Remove(at, rows) => Edit::Insert(at, open(situations, at)?.remove(rows)?),
            Edit::Replace(at, cases) => Edit::Replace(at, open(situations, at)?.replace(cases)?),
            Edit::Vote(at, vote) => {
                vote.check()?;
                Edit::Vote(at, std::mem::replace(&mut open(situations, at)?.model.vote, vote))
            }
            Edit::Total(at, total) => Edit::Total(at, std::mem::replace(&mut open(situations, at)?.model.total, total)),
            Edit::Attribute(at, index, new) => {
                Edit::Attribute(at, index, open(situations, at)?.revise(index, new, graphs)?)
            }
            Edit::AddAttribute(at, index, attribute, values) => {
                open(situations, at)?.add_attribute(index, attribute, values, graphs)?;
                Edit::RemoveAttribute(at, index)
            }
            Edit::RemoveAttribute(at, index) => {
                let (attribute, values) = open(situations, at)?.remove_attribute(index)?;
                Edit::AddAttribute(at, index, attribute, values)
            }
            Edit::Sharing(sharing) => Edit::Sharing(std::mem::replace(&mut self.sharing, sharing)),
            Edit::Pins(pins) => Edit::Pins(std::mem::replace(&mut self.pins, pins)),
            Edit::All(edits) => {
                let mut draft = self.clone();
                let mut inverses = edits.into_iter().map(|edit| draft.change(edit)).collect::<Result<Vec<_>, _>>()?;
                inverses.reverse();
                *self = draft;
                Edit::All(inverses)
            }
        })
    }
}

impl Situation {
    /// Refuses new ids that repeat one another or that of a case outside `leaving`.
    fn check_ids(&self, cases: &[(usize, Case)], leaving: &[usize]) -> Result<(), Problem> {
        let mut new = HashSet::new();
        let repeated = cases.iter().map(|(_, case)| case.id.as_str()).find(|id| !new.insert(*id));
        let staying = (0..self.len()).filter(|row| leaving.binary_search(row).is_err());
        match repeated.or_else(|| staying.map(|row| self.id(row)).find(|id| new.contains(id))) {
            Some(id) => Err(Problem::new(format_args!("there is already a case \"{id}\"")).within(&["id"])),
            None => Ok(()),
        }
    }

    fn insert(&mut self, cases: Vec<(usize, Case)>) -> Result<Vec<usize>, Problem> {
        let rows: Vec<usize> = cases.iter().map(|(row, _)| *row).collect();
        check_rows(&rows, self.len() + rows.len())?;
        self.check_ids(&cases, &[])?;
        let admitted = cases.into_iter().map(|(_, case)| self.admit(case)).collect::<Result<Vec<_>, _>>()?;
        self.open_rows(&rows);
        rows.iter().zip(admitted).for_each(|(&row, case)| self.set(row, case));
        Ok(rows)
    }

    fn remove(&mut self, rows: Vec<usize>) -> Result<Vec<(usize, Case)>, Problem> {
        check_rows(&rows, self.len())?;
        let cases = rows.iter().map(|&row| (row, self.case(row))).collect();
        self.close_rows(&rows);
        Ok(cases)
    }

    fn replace(&mut self, cases: Vec<(usize, Case)>) -> Result<Vec<(usize, Case)>, Problem> {
        let rows: Vec<usize> = cases.iter().map(|(row, _)| *row).collect();
        check_rows(&rows, self.len())?;
        if cases.iter().any(|(row, case)| case.id != self.id(*row)) {
            self.check_ids(&cases, &rows)?;
        }
        let admitted = cases.into_iter().map(|(_, case)| self.admit(case)).collect::<Result<Vec<_>, _>>()?;
        let old = rows.iter().map(|&row| (row, self.case(row))).collect();
        rows.iter().zip(admitted).for_each(|(&row, case)| self.set(row, case));
        Ok(old)
    }

    fn check_fit(&self, attribute: &Attribute, own: Option<usize>) -> Result<(), Problem> {
        if attribute.solution && self.model.solution().is_some_and(|index| Some(index) != own) {
            return Err(Problem::new("only one attribute can be the solution"));
        }
        match self.model.find(&attribute.name) {
            Ok(index) if Some(index) != own => {
                Err(Problem::new(format_args!("there is already an attribute \"{}\"", attribute.name)))
            }
            _ => Ok(()),
        }
    }

    fn column(
        &self,
        attribute: &Attribute,
        values: impl Iterator<Item = Option<Value>>,
    ) -> Result<Arc<Column>, Problem> {
        let mut column = Column::new(&attribute.kind, self.len());
        for (row, value) in values.enumerate() {
            let value = value.map(|value| attribute.admit(value)).transpose();
            let code =
                column.intern(value.map_err(|problem| Problem::new(format_args!("case {}: {problem}", self.id(row))))?);
            column.codes.set(row, code);
        }
        Ok(Arc::new(column))
    }

    fn revise(&mut self, index: usize, mut new: Attribute, graphs: &Named<Arc<Graph>>) -> Result<Attribute, Problem> {
        new.link(graphs)?;
        self.check_fit(&new, Some(index))?;
        let old = self.attributes().get(index).ok_or_else(stale)?;
        // Of the measures only a graph narrows what the type admits.
        if old.kind != new.kind || old.measure != new.measure && matches!(new.measure, Measure::Graph { .. }) {
            self.forget_index();
            self.columns[index] = self.column(&new, (0..self.len()).map(|row| self.value(row, index).cloned()))?;
        }
        Ok(std::mem::replace(&mut self.model.attributes[index], new))
    }

    fn add_attribute(
        &mut self,
        index: usize,
        mut attribute: Attribute,
        values: Vec<Option<Value>>,
        graphs: &Named<Arc<Graph>>,
    ) -> Result<(), Problem> {
        if index > self.columns.len() || values.len() != self.len() {
            return Err(stale());
        }
        attribute.link(graphs)?;
        self.check_fit(&attribute, None)?;
        self.columns.insert(index, self.column(&attribute, values.into_iter())?);
        self.model.attributes.insert(index, attribute);
        self.forget_index();
        Ok(())
    }

    fn remove_attribute(&mut self, index: usize) -> Result<(Attribute, Vec<Option<Value>>), Problem> {
        check_rows(&[index], self.columns.len())?;
        let column = self.columns.remove(index);
        self.forget_index();
        Ok((self.model.attributes.remove(index), (0..self.len()).map(|row| column.get(row).cloned()).collect()))
    }
}

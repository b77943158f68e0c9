//! Attributes whose values are the cases of another situation.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Attribute, CaseBase, Measure, Name, Problem, Situation, Type, Value, unknown};

const MAX_DEPTH: usize = 8;

/// A nested measure's way to its situation. It follows from the measure's name, so all links are equal.
#[derive(Clone, Debug, Default)]
pub struct Link(Option<Arc<Target>>);

#[derive(Debug)]
struct Target {
    situation: Arc<Situation>,
    rows: OnceLock<FxHashMap<Name, usize>>,
}

impl PartialEq for Link {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Link {
    pub fn situation(&self) -> Option<&Arc<Situation>> {
        self.0.as_ref().map(|target| &target.situation)
    }

    fn row(&self, id: &str) -> Option<usize> {
        let Target { situation, rows } = self.0.as_deref()?;
        rows.get_or_init(|| (0..situation.len()).map(|row| (situation.id(row).into(), row)).collect()).get(id).copied()
    }

    pub(super) fn similarity(&self, query: &str, case: &str) -> Option<f64> {
        let situation = self.situation()?;
        Some(situation.similarity(&situation.values(self.row(query)?), self.row(case)?))
    }

    pub(super) fn explain(&self, name: &str, query: &str, case: &str) -> String {
        let Some((situation, (asked, row))) = self.situation().zip(self.row(query).zip(self.row(case))) else {
            return format!("no such case in {name}");
        };
        let parts = situation.attributes().iter().zip(situation.breakdown(&situation.values(asked), row).parts);
        let locals = parts.filter_map(|(attribute, part)| Some(format!("{} {:.2}", attribute.name, part.similarity?)));
        format!("as {name}: {}", locals.collect::<Vec<_>>().join(", "))
    }
}

impl Attribute {
    /// Says so if the value names a nested case that does not exist.
    pub(super) fn dangling(&self, value: &Value) -> Option<String> {
        let Measure::Nested { situation, cases } = self.measure.item() else { return None };
        let items = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
        let lost = items.iter().find(|item| Type::Text.special(item).is_none() && cases.row(&item.key()).is_none())?;
        Some(format!("{}: there is no case \"{lost}\" in {situation}", self.name))
    }
}

impl Situation {
    pub(super) fn nests(&self, name: &str) -> bool {
        let names = |a: &Attribute| matches!(a.measure.item(), Measure::Nested { situation, .. } if situation == name);
        self.attributes().iter().any(names)
    }
}

impl CaseBase {
    /// Joins each nested measure to its situation as that is now. It must stand later, which rules out circles.
    pub fn link_nested(&mut self) -> Result<(), Problem> {
        let mut depths = vec![0; self.situations.len()];
        for index in (0..self.situations.len()).rev() {
            let (earlier, later) = self.situations.split_at_mut(index + 1);
            let outer = &mut earlier[index];
            for at in 0..outer.attributes().len() {
                let attribute = &outer.attributes()[at];
                let Measure::Nested { situation: name, cases } = attribute.measure.item() else { continue };
                let fault = |cause: String| {
                    let path = ["situations", &index.to_string(), "attributes", &at.to_string(), "measure"];
                    Problem::new(format_args!("{}: {cause}", attribute.name)).within(&path)
                };
                let names = || later.iter().map(|situation| situation.name());
                let place = names().position(|other| other == name);
                let place = place.ok_or_else(|| fault(unknown("later situation", name, names())))?;
                depths[index] = depths[index].max(1 + depths[index + 1 + place]);
                if depths[index] > MAX_DEPTH {
                    return Err(fault(format!("situations nest deeper than the limit of {MAX_DEPTH}")));
                }
                if cases.situation().is_none_or(|linked| !Arc::ptr_eq(linked, &later[place])) {
                    let target = Target { situation: later[place].clone(), rows: OnceLock::new() };
                    let linked = Measure::Nested { situation: name.clone(), cases: Link(Some(Arc::new(target))) };
                    *Arc::make_mut(outer).model.attributes[at].measure.item_mut() = linked;
                }
            }
        }
        Ok(())
    }
}

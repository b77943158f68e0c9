use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Case, Graph, Model, Name, Named, PlanId, Problem, Rating, Situation, unknown};

/// Whose cases a player may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sharing {
    #[default]
    Shared,
    /// Their own, and those with no owner.
    Own,
}

/// A regression test: in this position the cases must choose one of these plans.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub name: Name,
    pub plans: Vec<Name>,
    pub position: String,
}

/// Situations and their cases. A clone shares each situation until that is edited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseBase {
    pub about: String,
    /// The game whose agents use it, if any.
    pub game: Option<Name>,
    pub sharing: Sharing,
    pub pins: Vec<Pin>,
    pub(super) graphs: Named<Arc<Graph>>,
    pub(super) situations: Vec<Arc<Situation>>,
}

impl CaseBase {
    /// Checks the models and gives a case base with no cases yet.
    pub fn new(graphs: Named<Arc<Graph>>, models: Vec<Model>) -> Result<Self, Vec<Problem>> {
        let mut base = CaseBase { graphs, ..CaseBase::default() };
        let mut problems = Vec::new();
        for (place, mut model) in models.into_iter().enumerate() {
            let mut found: Vec<Problem> = model.vote.check().err().into_iter().collect();
            if base.find(&model.name).is_ok() {
                found.push(Problem::new(format_args!("there are two situations \"{}\"", model.name)).within(&["name"]));
            }
            if model.attributes.iter().filter(|attribute| attribute.solution).count() > 1 {
                found.push(Problem::new("only one attribute can be the solution").within(&["attributes"]));
            }
            let mut names = std::collections::HashSet::new();
            for (index, attribute) in model.attributes.iter_mut().enumerate() {
                let repeated = !names.insert(attribute.name.clone());
                let twice =
                    repeated.then(|| Problem::new(format_args!("there are two attributes \"{}\"", attribute.name)));
                let problem = attribute.link(&base.graphs).err().or(twice);
                found.extend(problem.map(|problem| problem.within(&["attributes", &index.to_string()])));
            }
            problems.extend(found.into_iter().map(|problem| problem.within(&["situations", &place.to_string()])));
            base.situations.push(Arc::new(Situation::new(model)));
        }
        problems.extend(base.link_nested().err());
        if problems.is_empty() { Ok(base) } else { Err(problems) }
    }

    pub fn graphs(&self) -> &Named<Arc<Graph>> {
        &self.graphs
    }

    pub fn situations(&self) -> &[Arc<Situation>] {
        &self.situations
    }

    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.situations.iter().map(|situation| situation.name());
        names().position(|other| other == name).ok_or_else(|| Problem::new(unknown("situation", name, names())))
    }

    /// The named situation or, with no name, the only one that is not nested in another.
    pub fn choose(&self, name: Option<&str>) -> Result<usize, Problem> {
        let names = self.situations.iter().map(|situation| situation.name()).collect::<Vec<_>>();
        let outer = || (0..names.len()).filter(|&index| !self.situations.iter().any(|other| other.nests(names[index])));
        match name {
            Some(name) => self.find(name),
            None if outer().count() == 1 => Ok(0),
            None => Err(Problem::new(format_args!("choose one of {}", names.join(", ")))),
        }
    }

    /// The same case base with one of its situations and those nested in that, and no pins.
    pub fn only(&self, situation: usize) -> CaseBase {
        let mut situations = vec![self.situations[situation].clone()];
        for later in &self.situations[situation + 1..] {
            if situations.iter().any(|kept| kept.nests(later.name())) {
                situations.push(later.clone());
            }
        }
        CaseBase { situations, pins: Vec::new(), ..self.clone() }
    }

    /// The situation and row of the case with this id.
    pub fn find_case(&self, id: &str) -> Option<(usize, usize)> {
        self.situations.iter().enumerate().find_map(|(index, situation)| Some((index, situation.find(id)?)))
    }

    pub fn case_count(&self) -> usize {
        self.situations.iter().map(|situation| situation.len()).sum()
    }

    /// Adds a case at the end, for building a case base in bulk. The caller sees to it that ids differ, and
    /// ends with [`link_nested`](Self::link_nested).
    pub fn push(&mut self, situation: usize, case: Case) -> Result<(), Problem> {
        let situation = Arc::make_mut(&mut self.situations[situation]);
        let (admitted, row) = (situation.admit(case)?, situation.len());
        situation.open_rows(&[row]);
        situation.set(row, admitted);
        Ok(())
    }

    /// The same for a case that takes the place of another.
    pub fn put(&mut self, situation: usize, row: usize, case: Case) -> Result<(), Problem> {
        let situation = Arc::make_mut(&mut self.situations[situation]);
        situation.admit(case).map(|admitted| situation.set(row, admitted))
    }

    /// Gives a plan its id in a situation, whether or not a case rates it yet.
    pub fn declare_plan(&mut self, situation: usize, name: &str) -> PlanId {
        Arc::make_mut(&mut self.situations[situation]).intern_plan(name.into())
    }

    /// Replaces a case's ratings with no way back, for training, which re-rates every case many times a second.
    pub fn rate(&mut self, situation: usize, row: usize, ratings: Vec<(PlanId, Rating)>) {
        Arc::make_mut(&mut self.situations[situation]).rate(row, ratings);
    }
}

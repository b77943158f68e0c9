use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::column::Column;
use super::index::Index;
use super::model::RESOLUTION;
use super::rows::{Extra, Rows};
use super::{Attribute, Breakdown, Case, Labels, Model, Name, Part, Problem, Query, Rating, Value};

/// A place in a situation's list of plan names.
pub type PlanId = u32;

/// A case that has been checked against a model, ready to be stored.
pub(super) struct Admitted {
    case: Case,
    values: Vec<Option<Value>>,
}

/// A model and its cases, which are stored by column and addressed by row.
#[derive(Clone, Debug)]
pub struct Situation {
    pub(super) model: Model,
    pub(super) columns: Vec<Arc<Column>>,
    pub(super) rows: Rows,
    plans: IndexSet<Name, FxBuildHasher>,
    /// Built for the first retrieval, and then kept up through small edits.
    index: OnceLock<Index>,
}

impl Situation {
    pub(super) fn new(model: Model) -> Self {
        let columns = model.attributes.iter().map(|attribute| Arc::new(Column::new(&attribute.kind, 0))).collect();
        Situation { model, columns, rows: Rows::default(), plans: IndexSet::default(), index: OnceLock::new() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn name(&self) -> &str {
        &self.model.name
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.model.attributes
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn id(&self, row: usize) -> &str {
        self.rows.id(row)
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        (0..self.len()).find(|&row| self.id(row) == id)
    }

    pub fn value(&self, row: usize, attribute: usize) -> Option<&Value> {
        self.columns[attribute].get(row)
    }

    /// A case's values as a query.
    pub fn values(&self, row: usize) -> Vec<Option<Value>> {
        self.columns.iter().map(|column| column.get(row).cloned()).collect()
    }

    pub fn labels(&self, row: usize) -> &Labels {
        &self.rows.extra(row).labels
    }

    /// Everyone who owns a case or once did, perhaps more than once.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.rows.gates().filter_map(|gate| gate.owner.as_deref())
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    pub(super) fn forget_index(&mut self) {
        self.index.take();
    }

    /// The index, unless so many more changed rows call for a new one.
    fn index_for(&mut self, changed: usize) -> Option<&mut Index> {
        if self.index.get().is_some_and(|index| !index.can_take(changed)) {
            self.forget_index();
        }
        self.index.get_mut()
    }

    pub fn ratings(&self, row: usize) -> &[(PlanId, Rating)] {
        &self.rows.extra(row).ratings
    }

    pub fn rating(&self, row: usize, plan: PlanId) -> Option<Rating> {
        self.ratings(row).iter().find(|rated| rated.0 == plan).map(|rated| rated.1)
    }

    /// The first of a case's best-rated plans.
    pub fn best_plan(&self, row: usize) -> Option<&str> {
        self.ratings(row).iter().min_by_key(|rated| -rated.1).map(|rated| self.plan(rated.0))
    }

    /// Every plan that a case rates or once rated, in the order of their ids.
    pub fn plans(&self) -> impl ExactSizeIterator<Item = &str> {
        self.plans.iter().map(Name::as_str)
    }

    pub fn plan(&self, plan: PlanId) -> &str {
        &self.plans[plan as usize]
    }

    pub fn plan_id(&self, name: &str) -> Option<PlanId> {
        self.plans.get_index_of(name).map(|id| id as PlanId)
    }

    pub fn case(&self, row: usize) -> Case {
        let values = self.attributes().iter().zip(&self.columns);
        Case {
            id: self.id(row).into(),
            plans: self.ratings(row).iter().map(|&(plan, rating)| (self.plan(plan), rating)).collect(),
            values: values
                .filter_map(|(attribute, column)| Some((attribute.name.clone(), column.get(row)?.clone())))
                .collect(),
            labels: self.labels(row).clone(),
        }
    }

    pub fn cases(&self) -> impl ExactSizeIterator<Item = Case> {
        (0..self.len()).map(|row| self.case(row))
    }

    /// Whether a case here equals one of another situation, without building either.
    pub fn same_case(&self, row: usize, other: &Situation, other_row: usize) -> bool {
        fn values(of: &Situation, row: usize) -> impl Iterator<Item = (&Name, &Value)> {
            of.attributes().iter().zip(&of.columns).filter_map(move |(a, column)| Some((&a.name, column.get(row)?)))
        }
        fn plans(of: &Situation, row: usize) -> impl Iterator<Item = (&str, Rating)> {
            of.ratings(row).iter().map(|&(plan, rating)| (of.plan(plan), rating))
        }
        self.id(row) == other.id(other_row)
            && self.labels(row) == other.labels(other_row)
            && plans(self, row).eq(plans(other, other_row))
            && values(self, row).eq(values(other, other_row))
    }

    /// The attributes that a query gives and that are switched on, each with its index and the query's value.
    pub(super) fn asked<'a>(
        &'a self,
        query: &'a Query,
    ) -> impl Iterator<Item = (usize, &'a Attribute, &'a Value)> + Clone {
        let on = self.attributes().iter().zip(query).enumerate().filter(|(_, (attribute, _))| !attribute.off);
        on.filter_map(|(index, (attribute, value))| Some((index, attribute, value.as_ref()?)))
    }

    /// The attributes that count for a case: those asked, and for a ruling only those that it gives.
    fn counted<'a>(
        &'a self,
        query: &'a Query,
        row: usize,
    ) -> impl Iterator<Item = (usize, &'a Attribute, &'a Value)> + Clone {
        let ruling = self.labels(row).ruling.is_some();
        self.asked(query).filter(move |&(index, ..)| !ruling || self.value(row, index).is_some())
    }

    /// An attribute's term in the total.
    pub(super) fn term(&self, index: usize, query: &Value, case: Option<&Value>) -> f64 {
        let attribute = &self.attributes()[index];
        self.model.total.term(attribute.weight, attribute.against(query, case))
    }

    /// The term of each of a column's distinct values.
    pub(super) fn terms(&self, index: usize, query: &Value) -> Vec<f64> {
        self.columns[index].levels.iter().map(|level| self.term(index, query, level.as_ref())).collect()
    }

    /// The plain formula, which retrieval matches exactly.
    pub fn similarity(&self, query: &Query, row: usize) -> f64 {
        let (counted, total) = (self.counted(query, row), self.model.total);
        let terms = counted.clone().map(|(index, _, value)| self.term(index, value, self.value(row, index)));
        total.finish(total.pool(terms), counted.map(|(_, attribute, _)| attribute.weight).sum())
    }

    /// [`similarity`](Self::similarity) for scoring many cases, with each distinct value measured at most once.
    pub fn scorer<'a>(&'a self, query: &Query) -> impl Fn(usize) -> f64 + use<'a> {
        let (weight, total) = (self.asked(query).map(|(_, attribute, _)| attribute.weight).sum(), self.model.total);
        let unmeasured = |index: usize| vec![Cell::new(f64::NAN); self.columns[index].levels.len()];
        let tables: Vec<_> =
            self.asked(query).map(|(index, _, value)| (index, value.clone(), unmeasured(index))).collect();
        let query = query.to_vec();
        move |row| {
            if self.labels(row).ruling.is_some() {
                return self.similarity(&query, row);
            }
            let terms = tables.iter().map(|(index, value, terms)| {
                let term = &terms[self.columns[*index].code(row)];
                if term.get().is_nan() {
                    term.set(self.term(*index, value, self.value(row, *index)));
                }
                term.get()
            });
            total.finish(total.pool(terms), weight)
        }
    }

    /// The case's similarity, if it is a ruling and that reaches its threshold.
    pub fn rules_on(&self, query: &Query, row: usize) -> Option<f64> {
        let threshold = self.labels(row).ruling?;
        Some(self.similarity(query, row)).filter(|similarity| similarity + RESOLUTION >= threshold)
    }

    pub fn breakdown(&self, query: &Query, row: usize) -> Breakdown {
        let ignored = |(query, case): (&Option<Value>, _)| Part {
            query: query.clone(),
            case,
            similarity: None,
            share: 0.0,
            loss: 0.0,
        };
        let mut parts: Vec<Part> = query.iter().zip(self.values(row)).map(ignored).collect();
        let (counted, similarity) = (self.counted(query, row), self.similarity(query, row));
        let local = |(index, attribute, value): (usize, &Attribute, &Value)| {
            (attribute.weight, attribute.against(value, self.value(row, index)))
        };
        let locals: Vec<(f64, f64)> = counted.clone().map(local).collect();
        let shares = self.model.total.apportion(&locals, similarity);
        for (((index, ..), (_, local)), (share, loss)) in counted.zip(locals).zip(shares) {
            let part = &mut parts[index];
            (part.similarity, part.share, part.loss) = (Some(local), share, loss);
        }
        Breakdown { similarity, parts }
    }

    pub(super) fn admit(&self, mut case: Case) -> Result<Admitted, Problem> {
        case.check()?;
        let mut plans: Vec<&Name> = case.plans.names().collect();
        plans.sort_unstable();
        if let Some(twice) = plans.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Problem::new(format_args!("\"{}\" is rated twice", twice[0])).within(&["plans", twice[0]]));
        }
        let mut values = vec![None; self.columns.len()];
        for (place, (name, value)) in std::mem::take(&mut case.values.0).into_iter().enumerate() {
            let here = |problem: Problem| problem.within(&["values", &name]);
            let in_order = self.attributes().get(place).is_some_and(|attribute| attribute.name == name);
            let index = if in_order { place } else { self.model.find(&name).map_err(here)? };
            if values[index].replace(self.attributes()[index].admit(value).map_err(here)?).is_some() {
                return Err(here(Problem::new(format_args!("\"{name}\" is given twice"))));
            }
        }
        Ok(Admitted { case, values })
    }

    /// The case as it would come back out once stored.
    pub fn normalised(&self, case: Case) -> Result<Case, Problem> {
        let Admitted { case, values } = self.admit(case)?;
        Ok(Case { values: self.model.name_values(&values), ..case })
    }

    pub(super) fn set(&mut self, row: usize, Admitted { case, values }: Admitted) {
        let mut changed = false;
        for (column, value) in self.columns.iter_mut().zip(values) {
            let known = column.find(&value);
            if known != Some(column.code(row)) {
                let column = Arc::make_mut(column);
                let code = known.unwrap_or_else(|| column.intern(value));
                column.codes.set(row, code);
                changed = true;
            }
        }
        changed.then(|| self.index_for(1).map(|index| index.loosen(row)));
        let ratings = case.plans.0.into_iter().map(|(plan, rating)| (self.intern_plan(plan), rating)).collect();
        self.rows.set(row, &case.id, Extra { ratings, labels: case.labels });
    }

    pub(super) fn intern_plan(&mut self, name: Name) -> PlanId {
        self.plans.insert_full(name).0 as PlanId
    }

    pub(super) fn rate(&mut self, row: usize, ratings: Vec<(PlanId, Rating)>) {
        if ratings != self.ratings(row) {
            self.rows.rate(row, ratings);
        }
    }

    /// Opens a blank row at each of these ascending places.
    pub(super) fn open_rows(&mut self, places: &[usize]) {
        self.rows.open(places);
        self.columns.iter_mut().for_each(|column| Arc::make_mut(column).codes.open(places));
        self.index_for(places.len()).into_iter().for_each(|index| index.open(places));
    }

    pub(super) fn close_rows(&mut self, places: &[usize]) {
        self.rows.close(places);
        self.columns.iter_mut().for_each(|column| Arc::make_mut(column).codes.close(places));
        self.index_for(places.len()).into_iter().for_each(|index| index.close(places));
    }
}

impl PartialEq for Situation {
    fn eq(&self, other: &Self) -> bool {
        self.model == other.model
            && self.len() == other.len()
            && (0..self.len()).all(|row| self.same_case(row, other, row))
    }
}

// Lets `Arc` skip the comparison of a situation with itself. Every float in one has been checked to be a number.
impl Eq for Situation {}

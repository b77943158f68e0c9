use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::measure::Gauge;
use super::{Cells, Graph, Measure, Name, Named, OTHERS, Part, Problem, Type, UNDEFINED, UNKNOWN, Value};

const MAX_WEIGHT: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attribute {
    pub name: Name,
    pub weight: f64,
    /// It counts in no similarity, and keeps its weight for later.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub off: bool,
    /// The other attributes are there to predict it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub solution: bool,
    #[serde(rename = "type")]
    pub kind: Type,
    #[serde(default)]
    pub measure: Measure,
    /// Takes the measure's place where either value is special. Its names are [`Attribute::SPECIAL`].
    #[serde(default, skip_serializing_if = "Cells::is_empty")]
    pub special: Cells,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Attribute {
    pub const SPECIAL: [&str; 3] = [UNKNOWN, UNDEFINED, OTHERS];

    /// One that weighs 1 and goes by equality.
    pub fn plain(name: &str, kind: Type) -> Attribute {
        let (measure, special) = Default::default();
        Attribute { name: name.into(), weight: 1.0, off: false, solution: false, kind, measure, special, note: None }
    }

    pub(super) fn gauge(&self) -> Gauge<'_> {
        Gauge { kind: &self.kind, measure: &self.measure, special: &self.special }
    }

    /// The local similarity. Every score and table comes from here.
    pub fn similarity(&self, query: &Value, case: &Value) -> f64 {
        self.against(query, Some(case))
    }

    /// The same for two of a list's items.
    pub fn item_similarity(&self, query: &Value, case: &Value) -> f64 {
        self.gauge().item().similarity(query, Some(case))
    }

    /// A case with no value counts as unknown.
    pub(super) fn against(&self, query: &Value, case: Option<&Value>) -> f64 {
        self.gauge().similarity(query, case)
    }

    /// In a few words, how [`similarity`](Self::similarity) comes about.
    pub fn account(&self, query: &Value, case: &Value) -> String {
        self.gauge().explain(query, Some(case))
    }

    /// The same for this attribute's part of a breakdown.
    pub fn explain(&self, part: &Part) -> String {
        match (&part.query, part.similarity) {
            _ if self.off => "ignored: switched off".into(),
            (None, _) => "ignored: not in the query".into(),
            (_, None) => "ignored: not in the ruling".into(),
            (Some(query), _) => self.gauge().explain(query, part.case.as_ref()),
        }
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(format_args!("{}: {cause}", self.name))
    }

    /// Checks a value against the type, and gives it in the type's own form.
    pub fn admit(&self, value: Value) -> Result<Value, Problem> {
        let value = self.kind.admit(value).map_err(|cause| self.fault(cause))?;
        match (&self.measure, &value) {
            (Measure::Graph { graph, edges, .. }, Value::Int(node)) if edges.nodes().binary_search(node).is_err() => {
                Err(self.fault(format_args!("there is no {node} on the {graph}")))
            }
            _ => Ok(value),
        }
    }

    /// Reads a value as a person types it.
    pub fn parse(&self, text: &str) -> Result<Value, Problem> {
        let value = self.admit(self.kind.read(text))?;
        self.dangling(&value).map_or(Ok(value), |cause| Err(Problem::new(cause)))
    }

    pub fn in_range(&self, value: &Value) -> bool {
        self.kind.range().zip(value.number()).is_none_or(|((low, high), number)| (low..=high).contains(&number))
    }

    /// Checks the attribute, and joins a graph measure to its edges.
    pub(super) fn link(&mut self, graphs: &Named<Arc<Graph>>) -> Result<(), Problem> {
        if self.name.trim().is_empty() {
            return Err(Problem::new("an attribute needs a name").within(&["name"]));
        }
        if !(0.0..=MAX_WEIGHT).contains(&self.weight) {
            return Err(self.fault(format_args!("a weight is a number from 0 to {MAX_WEIGHT}")).within(&["weight"]));
        }
        self.kind.check().map_err(|cause| self.fault(cause).within(&["type"]))?;
        let special = self.special.check("special value", &Attribute::SPECIAL.map(Name::from), false);
        special.map_err(|cause| self.fault(cause).within(&["special"]))?;
        self.measure.link(&self.kind, graphs).map_err(|cause| self.fault(cause).within(&["measure"]))
    }
}

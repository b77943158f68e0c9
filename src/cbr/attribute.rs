use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Graph, Name, Named, Problem, Value, unknown};

const MAX_WEIGHT: f64 = 1e6;

/// The values that an attribute takes. A number may lie outside its range, which only scales the measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Type {
    Boolean,
    Integer(i64, i64),
    Float(f64, f64),
    /// One of these, in their natural order if they have one.
    Symbol(Vec<Name>),
    Text,
    List(Box<Type>),
}

/// How alike two values are, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Measure {
    /// 1 if equal, else 0.
    #[default]
    Equal,
    /// `1 - |a - b| / range`, for numbers and for symbols by their place in the list.
    Linear,
    /// By the fewest edges between two nodes: the list's first entry at no distance, and 0 beyond its end.
    Graph {
        graph: Name,
        by_distance: Vec<f64>,
        #[serde(skip)]
        edges: Arc<Graph>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attribute {
    pub name: Name,
    pub weight: f64,
    #[serde(rename = "type")]
    pub kind: Type,
    #[serde(default)]
    pub measure: Measure,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Boolean => write!(f, "true or false"),
            Type::Integer(..) => write!(f, "a whole number"),
            Type::Float(..) => write!(f, "a number"),
            Type::Symbol(_) => write!(f, "a symbol in quotes"),
            Type::Text => write!(f, "a text in quotes"),
            Type::List(item) => write!(f, "a list, each {item}"),
        }
    }
}

impl Type {
    /// As a file has it.
    pub fn notation(&self) -> String {
        format!("{self:?}")
    }

    /// The ends of the scale that [`place`](Self::place) is on.
    pub fn range(&self) -> Option<(f64, f64)> {
        match self {
            &Type::Integer(low, high) => Some((low as f64, high as f64)),
            &Type::Float(low, high) => Some((low, high)),
            Type::Symbol(symbols) => Some((0.0, symbols.len() as f64 - 1.0)),
            _ => None,
        }
    }

    /// A number itself, or a symbol's place in the list.
    pub fn place(&self, value: &Value) -> Option<f64> {
        match (self, value) {
            (Type::Symbol(symbols), Value::Text(text)) => symbols.iter().position(|s| s == text).map(|i| i as f64),
            _ => value.number(),
        }
    }

    /// Orders numbers by size, symbols by their place and the rest as text.
    pub fn sort_key(&self, value: &Value) -> impl Ord + use<> {
        match (self.place(value), value) {
            // These bits order as the numbers do.
            (Some(place), _) => {
                (place.to_bits() ^ (if place.is_sign_negative() { u64::MAX } else { 1 << 63 }), Name::default())
            }
            (None, Value::Text(text)) => (0, text.clone()),
            (None, _) => (0, compact_str::format_compact!("{value}")),
        }
    }

    pub fn compare(&self, a: &Value, b: &Value) -> Ordering {
        self.sort_key(a).cmp(&self.sort_key(b))
    }

    /// Every value, if there are at most `most`.
    pub fn values(&self, most: usize) -> Option<Vec<Value>> {
        match self {
            Type::Boolean => Some(vec![Value::Bool(false), Value::Bool(true)]),
            &Type::Integer(low, high) if high.abs_diff(low) < most as u64 => {
                Some((low..=high).map(Value::Int).collect())
            }
            Type::Symbol(symbols) if symbols.len() <= most => Some(symbols.iter().cloned().map(Value::Text).collect()),
            _ => None,
        }
    }

    fn admit(&self, value: Value) -> Result<Value, String> {
        match (self, value) {
            (Type::Boolean, value @ Value::Bool(_))
            | (Type::Integer(..), value @ Value::Int(_))
            | (Type::Text, value @ Value::Text(_)) => Ok(value),
            (Type::Integer(..), Value::Float(number)) if number.fract() == 0.0 && number.abs() < 9e15 => {
                Ok(Value::Int(number as i64))
            }
            (Type::Float(..), Value::Int(number)) => Ok(Value::Float(number as f64)),
            (Type::Float(..), Value::Float(number)) if number.is_finite() => Ok(Value::Float(number + 0.0)),
            (Type::Symbol(symbols), Value::Text(text)) if symbols.contains(&text) => Ok(Value::Text(text)),
            (Type::Symbol(symbols), Value::Text(text)) => Err(unknown("symbol", &text, symbols)),
            (Type::List(item), Value::List(values)) => {
                values.into_iter().map(|value| item.admit(value)).collect::<Result<_, _>>().map(Value::List)
            }
            (_, Value::Text(text)) => Err(format!("expected {self}, found \"{text}\"")),
            (_, value) => Err(format!("expected {self}, found {value}")),
        }
    }

    /// Reads a value as a person types it. What does not fit stays a text, for `admit` to refuse.
    fn read(&self, typed: &str) -> Value {
        let text = typed.trim();
        let among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let value = match self {
            Type::Boolean if among(["true", "yes", "1"]) => Some(Value::Bool(true)),
            Type::Boolean if among(["false", "no", "0"]) => Some(Value::Bool(false)),
            Type::Integer(..) | Type::Float(..) => {
                text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Float)).ok()
            }
            Type::Symbol(symbols) if !symbols.iter().any(|symbol| symbol == typed) => {
                let mut alike = symbols.iter().filter(|symbol| symbol.trim().to_lowercase() == text.to_lowercase());
                alike.next().filter(|_| alike.next().is_none()).cloned().map(Value::Text)
            }
            Type::List(item) => Some(Value::List(
                text.split(';').filter(|s| !s.trim().is_empty()).map(|s| item.read(s.trim())).collect(),
            )),
            _ => None,
        };
        value.unwrap_or_else(|| typed.into())
    }

    fn check(&self) -> Result<(), &'static str> {
        match self {
            Type::Integer(low, high) if low > high => Err("a range goes from its lowest value to its highest"),
            Type::Float(low, high) if !(low <= high && (high - low).is_finite()) => {
                Err("a range goes from its lowest value to its highest, both finite")
            }
            Type::Symbol(symbols) if symbols.iter().collect::<std::collections::HashSet<_>>().len() < symbols.len() => {
                Err("a symbol is listed twice")
            }
            Type::List(item) if matches!(**item, Type::List(_)) => Err("a list cannot hold lists"),
            Type::List(item) => item.check(),
            _ => Ok(()),
        }
    }
}

impl Measure {
    /// As a file has it.
    pub fn notation(&self) -> String {
        match self {
            Measure::Graph { graph, by_distance, .. } => {
                format!("Graph(graph: {graph:?}, by_distance: {by_distance:?})")
            }
            plain => format!("{plain:?}"),
        }
    }
}

impl Attribute {
    /// One that weighs 1 and goes by equality.
    pub fn plain(name: &str, kind: Type) -> Attribute {
        Attribute { name: name.into(), weight: 1.0, kind, measure: Measure::Equal }
    }

    /// The local similarity. Every score and table comes from here.
    pub fn similarity(&self, query: &Value, case: &Value) -> f64 {
        let measured = match (&self.measure, query, case) {
            (Measure::Graph { by_distance, edges, .. }, &Value::Int(a), &Value::Int(b)) => {
                edges.distance(a, b).and_then(|edges| by_distance.get(edges)).copied()
            }
            _ if query == case => Some(1.0),
            (Measure::Linear, ..) => self.linear(query, case),
            _ => None,
        };
        measured.unwrap_or(0.0)
    }

    fn linear(&self, a: &Value, b: &Value) -> Option<f64> {
        let (low, high) = self.kind.range()?;
        Some((1.0 - (self.kind.place(a)? - self.kind.place(b)?).abs() / (high - low)).max(0.0))
    }

    /// What a case gives away on this attribute. One that has no value loses the whole weight.
    pub(super) fn loss(&self, query: &Value, case: Option<&Value>) -> f64 {
        self.weight * (1.0 - case.map_or(0.0, |case| self.similarity(query, case)))
    }

    /// Checks a value against the type, and gives it in the type's own form.
    pub fn admit(&self, value: Value) -> Result<Value, Problem> {
        let value = self.kind.admit(value).map_err(|cause| Problem::new(format_args!("{}: {cause}", self.name)))?;
        match (&self.measure, &value) {
            (Measure::Graph { graph, edges, .. }, Value::Int(node)) if edges.nodes().binary_search(node).is_err() => {
                Err(Problem::new(format_args!("{}: there is no {node} on the {graph}", self.name)))
            }
            _ => Ok(value),
        }
    }

    /// Reads a value as a person types it.
    pub fn parse(&self, text: &str) -> Result<Value, Problem> {
        self.admit(self.kind.read(text))
    }

    pub fn in_range(&self, value: &Value) -> bool {
        self.kind.range().zip(value.number()).is_none_or(|((low, high), number)| (low..=high).contains(&number))
    }

    /// Checks the attribute, and joins a graph measure to its edges.
    pub(super) fn link(&mut self, graphs: &Named<Arc<Graph>>) -> Result<(), Problem> {
        let at = |field: &str, cause: &str| Err(Problem::new(format_args!("{}: {cause}", self.name)).within(&[field]));
        if self.name.trim().is_empty() {
            return Err(Problem::new("an attribute needs a name").within(&["name"]));
        }
        if !(0.0..=MAX_WEIGHT).contains(&self.weight) {
            return at("weight", &format!("a weight is a number from 0 to {MAX_WEIGHT}"));
        }
        if let Err(cause) = self.kind.check() {
            return at("type", cause);
        }
        match &mut self.measure {
            Measure::Linear if self.kind.range().is_none() => at("measure", "Linear suits numbers and symbols only"),
            Measure::Graph { .. } if !matches!(self.kind, Type::Integer(..)) => {
                at("measure", "Graph suits integers only")
            }
            Measure::Graph { by_distance, .. } if !by_distance.iter().all(|s| (0.0..=1.0).contains(s)) => {
                at("measure", "a similarity is a number from 0 to 1")
            }
            Measure::Graph { graph, edges, .. } => match graphs.get(graph) {
                Some(found) => {
                    *edges = found.clone();
                    Ok(())
                }
                None => at("measure", &unknown("graph", graph, graphs.names())),
            },
            Measure::Equal | Measure::Linear => Ok(()),
        }
    }
}

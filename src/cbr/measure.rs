//! Local measures: what each suits, what it gives, and how it says so.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::nested::Link;
use super::{
    Cells, Graph, Groups, Inner, Lead, Name, Named, OTHERS, Pool, Shape, Spare, Type, UNKNOWN, Value, counted, curve,
    text, unknown,
};

/// How alike two values are, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Measure {
    /// 1 if equal, else 0.
    #[default]
    Equal,
    /// `1 - |a - b| / range`, for numbers and for symbols by their place in the list.
    Linear,
    /// By the difference, with one shape for a case below the query and another for one above.
    Curve {
        below: Shape,
        above: Shape,
    },
    /// The same by the case's value divided by the query's.
    Ratio {
        below: Shape,
        above: Shape,
    },
    /// Straight lines between pairs of a difference, the case minus the query, and its similarity.
    Points(Vec<(f64, f64)>),
    /// By the fewest edges between two nodes: the list's first entry at no distance, and 0 beyond its end.
    Graph {
        graph: Name,
        by_distance: Vec<f64>,
        #[serde(skip)]
        edges: Arc<Graph>,
    },
    Table {
        /// A cell also stands for its mirror.
        #[serde(default)]
        symmetric: bool,
        #[serde(default, skip_serializing_if = "Cells::is_empty")]
        cells: Cells,
    },
    /// Two symbols score what the smallest group that holds both is given, or `root` if there is none.
    Taxonomy {
        #[serde(default)]
        root: f64,
        #[serde(default)]
        query: Inner,
        #[serde(default)]
        case: Inner,
        #[serde(default, skip_serializing_if = "Groups::is_empty")]
        groups: Groups,
    },
    /// The runs of so many characters that two texts share, over all that they have.
    Ngrams(usize),
    /// `1 - edits / longer length`.
    EditDistance,
    /// The values are ids of another situation's cases, and score as those cases do against each other.
    Nested {
        situation: Name,
        #[serde(skip)]
        cases: Link,
    },
    /// Of all pairs of an item from each list, the most alike.
    BestPair(Box<Measure>),
    WorstPair(Box<Measure>),
    /// Each item of the leading list in turn takes its most similar partner from the other.
    Partners {
        each: Box<Measure>,
        #[serde(default)]
        lead: Lead,
        #[serde(default)]
        spare: Spare,
        #[serde(default)]
        pool: Pool,
    },
}

pub(super) fn check_similarity(similarity: f64) -> Result<(), String> {
    if (0.0..=1.0).contains(&similarity) { Ok(()) } else { Err("a similarity is a number from 0 to 1".into()) }
}

impl Measure {
    /// As a file has it.
    pub fn notation(&self) -> String {
        ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(0)).unwrap_or_default()
    }

    /// The notation without a table's cells or a taxonomy's groups.
    pub fn brief(&self) -> String {
        let mut bare = self.clone();
        match bare.item_mut() {
            Measure::Table { cells, .. } => *cells = Cells::default(),
            Measure::Taxonomy { groups, .. } => *groups = Groups::default(),
            _ => {}
        }
        bare.notation()
    }

    /// The measure for a list's items, and for any other measure itself.
    pub fn item(&self) -> &Measure {
        match self {
            Measure::BestPair(each) | Measure::WorstPair(each) | Measure::Partners { each, .. } => each,
            other => other,
        }
    }

    pub fn item_mut(&mut self) -> &mut Measure {
        match self {
            Measure::BestPair(each) | Measure::WorstPair(each) | Measure::Partners { each, .. } => each,
            other => other,
        }
    }

    /// Says which types it is for, unless this is one of them.
    pub fn suits(&self, kind: &Type) -> Result<(), String> {
        let (fits, wanted) = match self {
            Measure::Equal => return Ok(()),
            Measure::Linear | Measure::Curve { .. } | Measure::Points(_) => {
                (kind.range().is_some(), "numbers and symbols")
            }
            Measure::Ratio { .. } => (matches!(kind, Type::Integer(..) | Type::Float(..)), "numbers"),
            Measure::Graph { .. } => (matches!(kind, Type::Integer(..)), "integers"),
            Measure::Table { .. } => (matches!(kind, Type::Symbol(_) | Type::Boolean), "symbols and booleans"),
            Measure::Taxonomy { .. } => (matches!(kind, Type::Symbol(_)), "symbols"),
            Measure::Ngrams(_) | Measure::EditDistance | Measure::Nested { .. } => (*kind == Type::Text, "texts"),
            Measure::BestPair(each) | Measure::WorstPair(each) | Measure::Partners { each, .. } => match kind {
                Type::List(item) => return each.suits(item),
                _ => (false, "lists"),
            },
        };
        let help = if matches!(kind, Type::List(_)) { "; for a list's items, put it inside BestPair(...)" } else { "" };
        let name = || self.brief().split('(').next().unwrap_or_default().to_string();
        if fits { Ok(()) } else { Err(format!("{} suits {wanted} only{help}", name())) }
    }

    pub(super) fn link(&mut self, kind: &Type, graphs: &Named<Arc<Graph>>) -> Result<(), String> {
        self.suits(kind)?;
        let names =
            || kind.item().values(usize::MAX).into_iter().flatten().map(|value| value.key()).collect::<Vec<_>>();
        match self.item_mut() {
            Measure::Curve { below, above } | Measure::Ratio { below, above } => below.check().and(above.check()),
            Measure::Points(points) => curve::check_points(points),
            Measure::Graph { graph, by_distance, edges } => {
                by_distance.iter().copied().try_for_each(check_similarity)?;
                *edges = graphs.get(graph).ok_or_else(|| unknown("graph", graph, graphs.names()))?.clone();
                Ok(())
            }
            Measure::Table { symmetric, cells } => cells.check("symbol", &names(), *symmetric),
            Measure::Taxonomy { root, groups, .. } => check_similarity(*root).and_then(|()| groups.check(&names())),
            Measure::Ngrams(0) => Err("an n-gram has at least one character".into()),
            _ => Ok(()),
        }
    }
}

impl Value {
    /// Its name in a table.
    pub fn key(&self) -> Name {
        if let Value::Text(text) = self { text.clone() } else { compact_str::format_compact!("{self}") }
    }
}

/// A measure with all that it needs to know of its attribute.
#[derive(Clone, Copy)]
pub(super) struct Gauge<'a> {
    pub kind: &'a Type,
    pub measure: &'a Measure,
    pub special: &'a Cells,
}

/// With no more decimals than a person reads.
pub(super) fn short(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}

impl Gauge<'_> {
    pub fn item(self) -> Self {
        Gauge { kind: self.kind.item(), measure: self.measure.item(), ..self }
    }

    /// The case's value if both are ordinary, and otherwise the row and column in the table of special values.
    fn ordinary<'v>(self, query: &Value, case: Option<&'v Value>) -> Result<&'v Value, [&'static str; 2]> {
        let sides = [self.kind.special(query), case.map_or(Some(UNKNOWN), |case| self.kind.special(case))];
        case.filter(|_| sides == [None, None]).ok_or(sides.map(|side| side.unwrap_or(OTHERS)))
    }

    /// The query's place, the case's, and the width of the range.
    fn places(self, query: &Value, case: &Value) -> Option<(f64, f64, f64)> {
        let (low, high) = self.kind.range()?;
        Some((self.kind.place(query)?, self.kind.place(case)?, high - low))
    }

    pub fn similarity(self, query: &Value, case: Option<&Value>) -> f64 {
        match self.ordinary(query, case) {
            Ok(case) => self.measured(query, case).unwrap_or(0.0),
            Err([query, case]) => self.special.similarity(query, case, false),
        }
    }

    fn measured(self, query: &Value, case: &Value) -> Option<f64> {
        let places = || self.places(query, case);
        match (self.measure, query, case) {
            (Measure::Graph { by_distance, edges, .. }, &Value::Int(a), &Value::Int(b)) => {
                by_distance.get(edges.distance(a, b)?).copied()
            }
            (Measure::Points(points), ..) => places().map(|(query, case, _)| curve::between(points, case - query)),
            (Measure::Table { symmetric, cells }, ..) => Some(cells.similarity(&query.key(), &case.key(), *symmetric)),
            (Measure::Nested { cases, .. }, Value::Text(a), Value::Text(b)) => cases.similarity(a, b),
            (_, Value::List(a), Value::List(b)) if *self.measure != Measure::Equal => Some(self.pair(a, b).0),
            _ if query == case => Some(1.0),
            (Measure::Linear, ..) => places().map(|(query, case, range)| (1.0 - (query - case).abs() / range).max(0.0)),
            (Measure::Curve { below, above }, ..) => places()
                .map(|(query, case, range)| if case < query { below } else { above }.at((case - query).abs(), range)),
            (Measure::Ratio { below, above }, ..) => places().map(|(query, case, range)| {
                if case / query < 1.0 { below } else { above }.at_ratio(case / query, range)
            }),
            (&Measure::Taxonomy { root, query, case, ref groups }, Value::Text(a), Value::Text(b)) => {
                Some(groups.similarity([a, b], [query, case], root))
            }
            (&Measure::Ngrams(size), Value::Text(a), Value::Text(b)) => Some(text::ngram_similarity(a, b, size)),
            (Measure::EditDistance, Value::Text(a), Value::Text(b)) => {
                Some(text::edits(a, b)).map(|(edits, length)| 1.0 - edits as f64 / length as f64)
            }
            _ => None,
        }
    }

    pub fn explain(self, query: &Value, case: Option<&Value>) -> String {
        let case = match self.ordinary(query, case) {
            Ok(case) => case,
            Err(_) if case.is_none() => return "the case has no value".into(),
            Err(sides) => return sides.map(|side| side.replace(OTHERS, "a value")).join(" against "),
        };
        let unit = if matches!(self.kind, Type::Symbol(_)) { " by place" } else { "" };
        let (asked, found, range) = self.places(query, case).unwrap_or_default();
        let gap = format!("{} {}{unit}", short((found - asked).abs()), if found < asked { "below" } else { "above" });
        match (self.measure, query, case) {
            (_, Value::List(a), Value::List(b)) if *self.measure != Measure::Equal => self.explain_pairs(a, b),
            (Measure::Nested { situation, cases }, Value::Text(a), Value::Text(b)) => cases.explain(situation, a, b),
            _ if query == case => "equal".into(),
            (Measure::Linear, ..) => format!("{gap}, in a range of {}", short(range)),
            (Measure::Curve { below, above }, ..) => format!("{gap}, {}", if found < asked { below } else { above }),
            (Measure::Ratio { below, above }, ..) => {
                format!("{} times the query, {}", short(found / asked), if found / asked < 1.0 { below } else { above })
            }
            (Measure::Points(_), ..) => format!("{gap}, between points"),
            (Measure::Graph { edges, .. }, &Value::Int(a), &Value::Int(b)) => {
                edges.distance(a, b).map_or("not joined".into(), |edges| format!("{} apart", counted(edges, "edge")))
            }
            (Measure::Table { .. }, ..) => "from the table".into(),
            (&Measure::Taxonomy { query, case, ref groups, .. }, Value::Text(a), Value::Text(b)) => {
                groups.explain([a, b], [query, case])
            }
            (&Measure::Ngrams(size), Value::Text(a), Value::Text(b)) => {
                let (shared, all) = text::shared_ngrams(a, b, size);
                format!("{shared} of {all} {size}-grams shared")
            }
            (Measure::EditDistance, Value::Text(a), Value::Text(b)) => {
                let (edits, length) = text::edits(a, b);
                format!("{} in {}", counted(edits, "edit"), counted(length, "character"))
            }
            _ => "not equal".into(),
        }
    }
}

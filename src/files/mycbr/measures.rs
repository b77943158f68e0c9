//! myCBR's attribute descriptions and functions, as our types and measures.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::archive::{Element, Fault};
use super::remarks::Remarks;
use crate::cbr::{Attribute, Cells, Groups, Inner, Lead, Measure, Name, Named, Pool, Shape, Spare, Type, Value};

pub const DEFAULT: &str = "default function";
/// The most symbols in an uneven order for which a table is filled.
const MOST_ORDERED: usize = 1000;

const ALWAYS: Measure = Measure::Curve { below: Shape::Constant(1.0), above: Shape::Constant(1.0) };

/// The type of one value, even of a list.
pub fn kind(desc: Element) -> Result<Type, Fault> {
    Ok(match desc.get("type") {
        "Integer" => Type::Integer(desc.number("min")? as i64, desc.number("max")? as i64),
        "Float" | "Double" => Type::Float(desc.number("min")?, desc.number("max")?),
        "Boolean" => Type::Boolean,
        "Symbol" => {
            let all = desc.all("symbol").map(|symbol| Name::from(symbol.get("value")));
            let ordinary = all.filter(|name| Type::Text.special(&Value::Text(name.clone())).is_none());
            let mut symbols: Vec<Name> = ordinary.collect::<IndexSet<_>>().into_iter().collect();
            // The file's own order is a hash table's.
            symbols.sort_by_cached_key(|name| (name.parse::<i64>().map_err(drop), name.to_lowercase()));
            Type::Symbol(symbols)
        }
        "String" | "Date" | "Interval" | "Concept" => Type::Text,
        other => return Err(desc.fault(format_args!("{}: myCBR 3 has no type \"{other}\"", desc.name()))),
    })
}

/// What myCBR uses where nothing else is named.
pub fn built_in(kind: &Type) -> Measure {
    if matches!(kind, Type::Integer(..) | Type::Float(..)) { ALWAYS } else { Measure::Equal }
}

/// A measure for lists, by the settings on an `<fct>` or `<mc>`.
pub fn for_lists(settings: Option<Element>, each: Measure) -> Measure {
    let [main, reuse, pool] = ["mt", "r", "t"].map(|key| settings.map_or("", |settings| settings.get(key)));
    let each = Box::new(each);
    let lead = match (main, reuse, pool) {
        ("" | "BEST_MATCH", ..) | ("PARTNER_QUERY", "REUSE", "MAX") => return Measure::BestPair(each),
        ("WORST_MATCH", ..) => return Measure::WorstPair(each),
        ("PARTNER_CASE", ..) => Lead::Case,
        ("PARTNER_MAX", ..) => Lead::Longer,
        _ => Lead::Query,
    };
    let spare = match reuse {
        "REUSE" => Spare::Reuse,
        "ZERO_SIM" => Spare::Zero,
        _ => Spare::Ignore,
    };
    let pool = match pool {
        "MAX" => Pool::Max,
        "MIN" => Pool::Min,
        _ => Pool::Mean,
    };
    Measure::Partners { each, lead, spare, pool }
}

/// Reads one attribute's function.
pub struct Reader<'a> {
    pub attribute: &'a str,
    pub remarks: &'a mut Remarks,
}

impl Reader<'_> {
    fn remark(&mut self, heading: &str) {
        self.remarks.add(heading, self.attribute);
    }

    fn similarity(&mut self, element: Element, key: &str) -> Result<f64, Fault> {
        let similarity = element.number(key)?;
        if (0.0..=1.0).contains(&similarity) {
            return Ok(similarity);
        }
        self.remark("a similarity outside 0 to 1 is -1 to myCBR, and 0 here");
        Ok(0.0)
    }

    /// An order among symbols also sorts the type's list.
    pub fn measure(&mut self, fct: Element, kind: &mut Type) -> Result<Measure, Fault> {
        let range = kind.range().map_or(0.0, |(low, high)| high - low);
        Ok(match (fct.get("type"), &mut *kind) {
            ("Integer" | "Float" | "Double", Type::Integer(..) | Type::Float(..)) => {
                self.curve(fct, kind.range().unwrap_or_default())?
            }
            ("AdvancedInteger" | "AdvancedFloat" | "AdvancedDouble", Type::Integer(..) | Type::Float(..)) => {
                self.points(fct, range)?
            }
            ("OrderedSymbol", Type::Symbol(symbols)) => self.ordered(fct, symbols)?,
            ("Taxonomy", Type::Symbol(symbols)) => self.taxonomy(fct, symbols)?,
            ("Symbol" | "OrderedSymbol", Type::Symbol(_) | Type::Boolean) => self.table(fct, &keys(kind))?,
            ("Taxonomy", Type::Boolean) => {
                let (names, symbols) = (keys(kind), Type::Symbol(keys(kind)));
                let tree = Attribute { measure: self.taxonomy(fct, &names)?, ..Attribute::plain("", symbols) };
                let similarity =
                    |a: usize, b: usize| tree.similarity(&names[a].as_str().into(), &names[b].as_str().into());
                Measure::Table { symmetric: false, cells: Cells::filled(&names, false, similarity) }
            }
            ("String", Type::Text) if fct.get("config") == "NGRAM" => {
                self.remark("two texts too short for an n-gram are -1 to myCBR, and go by equality here");
                Measure::Ngrams((fct.number("n")? as usize).max(1))
            }
            ("String", Type::Text) if fct.get("config") == "LEVENSHTEIN" => Measure::EditDistance,
            ("String", Type::Text) if fct.get("config") == "EQUALITY" => Measure::Equal,
            ("Date" | "Interval", Type::Text) => Measure::Equal,
            (other, _) => {
                let what = format!("{other} {}", fct.get("config"));
                self.remark(&format!("equality stands in for a function of the type {}", what.trim()));
                Measure::Equal
            }
        })
    }

    fn curve(&mut self, fct: Element, (low, high): (f64, f64)) -> Result<Measure, Fault> {
        let by_ratio = matches!(fct.get("mode"), "QUOTIENT" | "1") && !(low..=high).contains(&0.0);
        let mut shape = |side: &str| {
            let key = format!("{side}param");
            let size = fct.number(&key)?;
            let mut step = || {
                let lost = if by_ratio { size != 1.0 } else { size.abs() > high - low };
                lost.then(|| self.remark("a step that myCBR cannot load stands at the query itself, as it does there"));
                if lost || by_ratio { 0.0 } else { size.abs() }
            };
            Ok(match fct.get(&format!("{side}type")) {
                "STEP_AT" => Shape::Step(step()),
                "SMOOTH_STEP_AT" => Shape::SmoothStep(step()),
                "CONSTANT" => Shape::Constant(self.similarity(fct, &key)?),
                "POLYNOMIAL_WITH" if size >= 0.0 => Shape::Polynomial(size),
                "POLYNOMIAL_WITH" => {
                    self.remark("a negative power is -1 to myCBR, and 0 here");
                    Shape::Constant(0.0)
                }
                other => return Err(fct.fault(format_args!("{}: myCBR 3 has no shape \"{other}\"", self.attribute))),
            })
        };
        Ok(match (shape("l")?, shape("r")?) {
            (below, above) if by_ratio => {
                if matches!(below, Shape::Polynomial(_)) {
                    self.remark("a polynomial of a quotient below 1 is -1 to myCBR, and the quotient's power here");
                }
                Measure::Ratio { below, above }
            }
            (Shape::Polynomial(1.0), Shape::Polynomial(1.0)) => Measure::Linear,
            (below, above) => Measure::Curve { below, above },
        })
    }

    fn points(&mut self, fct: Element, range: f64) -> Result<Measure, Fault> {
        if matches!(fct.get("mode"), "QUOTIENT" | "1") {
            self.remark("points over a quotient do not work in myCBR, and go by the difference here");
        }
        let mut points = vec![(-range + 0.0, 0.0), (range, 0.0), (0.0, 1.0)];
        for point in fct.all("point") {
            // A float's range, worked out in 32 bits, is not quite ours.
            let x = point.number("x")?;
            let x = if (x.abs() - range).abs() <= 1e-7 * range { range.copysign(x) + 0.0 } else { x };
            points.push((x, self.similarity(point, "y")?));
        }
        points.reverse();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup_by_key(|point| point.0);
        Ok(Measure::Points(points))
    }

    pub fn cells(&mut self, fct: Element, names: &[Name], symmetric: bool) -> Result<Cells, Fault> {
        let places: FxHashMap<&str, usize> = names.iter().map(Name::as_str).zip(0..).collect();
        let mut listed = std::collections::BTreeMap::new();
        for (row, cell) in fct.all("qsym").flat_map(|row| row.all("csym").map(move |cell| (row, cell))) {
            let similarity = self.similarity(cell, "sim")?;
            match places.get(row.name()).zip(places.get(cell.name())) {
                Some((&query, &case)) if symmetric => listed.insert((query.min(case), query.max(case)), similarity),
                Some((&query, &case)) => listed.insert((query, case), similarity),
                None => {
                    let name = format!("{} ({} against {})", self.attribute, row.name(), cell.name());
                    self.remarks.add("left out, table cells for values that are not declared", name);
                    continue;
                }
            };
        }
        let mut cells = Cells::default();
        listed.into_iter().for_each(|((a, b), similarity)| cells.set(&names[a], &names[b], similarity, false));
        Ok(cells)
    }

    fn table(&mut self, fct: Element, names: &[Name]) -> Result<Measure, Fault> {
        let (symmetric, cells) = (fct.flag("symm"), self.cells(fct, names, fct.flag("symm"))?);
        Ok(if cells.is_empty() { Measure::Equal } else { Measure::Table { symmetric, cells } })
    }

    fn ordered(&mut self, fct: Element, symbols: &mut [Name]) -> Result<Measure, Fault> {
        let order = fct.all("order").map(|order| Ok((order.name(), order.number("index")?)));
        let order: FxHashMap<&str, f64> = order.collect::<Result<_, Fault>>()?;
        let whole = !symbols.is_empty() && symbols.iter().all(|symbol| order.contains_key(symbol.as_str()));
        let Some(inner) = fct.all("intfct").next().filter(|_| whole) else {
            self.remark("an order that leaves symbols out is read from its saved table");
            return self.table(fct, symbols);
        };
        symbols.sort_by(|a, b| order[a.as_str()].total_cmp(&order[b.as_str()]));
        let places: Vec<f64> = symbols.iter().map(|symbol| order[symbol.as_str()]).collect();
        let (low, count) = (places[0], places.len());
        let high = if fct.flag("cyclic") { low + count as f64 } else { places[count - 1] };
        let from_one = places.iter().zip(1..).all(|(&place, nth)| place == f64::from(nth));
        if fct.flag("cyclic") {
            self.remark("a cyclic order does not wrap round, as in myCBR");
        } else if !from_one {
            self.remark("an order that is not 1 to n is scaled from its lowest to its highest, and myCBR may differ");
        }
        let measure = self.curve(inner, (low, high))?;
        if from_one && !fct.flag("cyclic") && !matches!(measure, Measure::Ratio { .. }) {
            return Ok(measure);
        } else if count > MOST_ORDERED {
            self.remark(&format!("an uneven order of over {MOST_ORDERED} symbols is read from its saved table"));
            return self.table(fct, symbols);
        }
        let scale = Attribute { measure, ..Attribute::plain("", Type::Float(low, high)) };
        let similarity = |a: usize, b: usize| scale.similarity(&Value::Float(places[a]), &Value::Float(places[b]));
        Ok(Measure::Table { symmetric: false, cells: Cells::filled(symbols, false, similarity) })
    }

    fn taxonomy(&mut self, fct: Element, symbols: &[Name]) -> Result<Measure, Fault> {
        let nodes: FxHashMap<&str, Element> = fct.all("node").map(|node| (node.name(), node)).collect();
        let declared: IndexSet<&str> = symbols.iter().map(Name::as_str).collect();
        for node in fct.all("node").filter(|node| !declared.contains(node.name())) {
            let name = format!("{} ({})", self.attribute, node.name());
            self.remarks.add("left out, nodes of a taxonomy that are not declared", name);
        }
        let mut groups: IndexMap<&str, (f64, Vec<Name>)> = IndexMap::new();
        for symbol in symbols {
            let parent = nodes.get(symbol.as_str()).map(|node| node.get("parent"));
            if let Some(parent) = parent.filter(|&parent| parent != fct.get("top") && declared.contains(parent)) {
                let similarity = nodes.get(parent).map_or(Ok(0.0), |&node| self.similarity(node, "sim"))?;
                groups.entry(parent).or_insert((similarity, Vec::new())).1.push(symbol.clone());
            }
        }
        groups.sort_keys();
        let [query, case] = ["qconfig", "cconfig"].map(|side| match fct.get(side) {
            "INNER_NODES_ANY" | "INNER_NODES_OPTIMISTIC" => Inner::Optimistic,
            "INNER_NODES_AVERAGE" => Inner::Average,
            "INNER_NODES_PESSIMISTIC" => Inner::Pessimistic,
            _ => {
                (!groups.is_empty())
                    .then(|| self.remark("inner nodes have no score in myCBR, and are Pessimistic here"));
                Inner::Pessimistic
            }
        });
        if fct.get("qconfig") != fct.get("cconfig") && groups.len() > 1 {
            self.remark("two inner nodes under different settings are -1 to myCBR, and go by the taxonomy here");
        }
        let groups = Groups::try_from(groups.into_iter().collect::<Named<_>>());
        let groups = groups.map_err(|cause| fct.fault(format_args!("{}: {cause}", self.attribute)))?;
        Ok(Measure::Taxonomy { root: self.similarity(fct, "sim")?, query, case, groups })
    }
}

fn keys(kind: &Type) -> Vec<Name> {
    kind.values(usize::MAX).iter().flatten().map(Value::key).collect()
}

//! Editing a measure: as a line of text, and a table or taxonomy cell by cell.

use super::{Line, typed};
use crate::cbr::{Attribute, Cells, Edit, Groups, Measure, Name, Problem, Type, Value};
use crate::tui::app::{App, Outcome};
use crate::tui::editing::number;

/// The most symbols for which a table is filled from another measure.
const MOST_FILLED: usize = 1000;

const TEMPLATES: [(&str, &str); 13] = [
    ("Equal", "1 if equal, else 0"),
    ("Linear", "by the difference, or by the symbols' order"),
    ("Curve(below: Polynomial(2.0), above: Polynomial(1.0))", "a power for each side"),
    ("Curve(below: Constant(1.0), above: Polynomial(1.0))", "less is as good"),
    ("Curve(below: Step(1.0), above: Step(1.0))", "1 within a gap"),
    ("Curve(below: SmoothStep(1.0), above: SmoothStep(1.0))", "a half at the gap"),
    ("Ratio(below: SmoothStep(0.5), above: Step(0.5))", "by case / query"),
    ("Points([(-1.0, 0.0), (0.0, 1.0), (1.0, 0.5)])", "lines over case - query"),
    ("Table(symmetric: true)", "filled from the present measure"),
    ("Table(symmetric: false)", "filled from the present measure"),
    ("Taxonomy(root: 0.0, query: Optimistic, case: Optimistic)", "Tab then arranges the groups"),
    ("Ngrams(3)", "shared runs of characters"),
    ("EditDistance", "1 - edits / length"),
];

/// The rows of the measure's own pane.
pub(super) enum Layout {
    /// The same names down and across.
    Matrix(Vec<Name>),
    /// Each name with its depth.
    Tree(Vec<(usize, Name)>),
    Picture,
}

fn names(kind: &Type) -> Vec<Name> {
    kind.item().values(usize::MAX).iter().flatten().map(Value::key).collect()
}

fn branch(groups: &Groups, name: &Name, depth: usize, rows: &mut Vec<(usize, Name)>) {
    rows.push((depth, name.clone()));
    groups.get(name).iter().flat_map(|group| group.1).for_each(|member| branch(groups, member, depth + 1, rows));
}

/// A table that scores as the attribute does now.
fn filled(attribute: &Attribute, symmetric: bool) -> Result<Cells, Problem> {
    let values =
        attribute.kind.item().values(usize::MAX).filter(|_| !matches!(attribute.kind.item(), Type::Integer(..)));
    match attribute.measure.item() {
        Measure::Table { symmetric: was, cells } if *was == symmetric => Ok(cells.clone()),
        Measure::Equal => Ok(Cells::default()),
        _ if values.as_ref().is_some_and(|values| values.len() > MOST_FILLED) => {
            Err(Problem::new(format_args!("a table is filled for up to {MOST_FILLED} symbols")))
        }
        _ => Ok(values.map_or(Cells::default(), |values| {
            Cells::filled(&names(&attribute.kind), symmetric, |a, b| attribute.item_similarity(&values[a], &values[b]))
        })),
    }
}

/// The attribute with another type, and as much of its measure as still fits.
pub(super) fn retyped(old: &Attribute, kind: Type) -> Attribute {
    let mut measure = Some(old.measure.clone()).filter(|measure| measure.suits(&kind).is_ok()).unwrap_or_default();
    match measure.item_mut() {
        Measure::Table { cells, .. } => {
            let known: std::collections::HashSet<Name> = names(&kind).into_iter().collect();
            *cells = cells.keeping(|name| known.contains(name));
        }
        Measure::Taxonomy { groups, .. } => *groups = groups.keeping(&names(&kind)),
        _ => {}
    }
    Attribute { kind, measure, ..old.clone() }
}

fn with_groups(old: &Attribute, change: impl Fn(&Groups) -> Result<Groups, String>) -> Result<Attribute, Problem> {
    let mut new = old.clone();
    if let Measure::Taxonomy { groups, .. } = new.measure.item_mut() {
        *groups = change(groups).map_err(Problem::new)?;
    }
    Ok(new)
}

/// One number of a measure, and how to change it.
struct Knob {
    name: String,
    value: f64,
    turn: Box<dyn Fn(f64) -> Result<Attribute, Problem>>,
}

impl App {
    pub(super) fn layout(&self, attribute: &Attribute) -> Layout {
        match (attribute.measure.item(), attribute.kind.item()) {
            _ if self.model.specials => Layout::Matrix(Attribute::SPECIAL.map(Name::from).into()),
            (Measure::Equal, _) if attribute.measure == Measure::Equal && matches!(attribute.kind, Type::List(_)) => {
                Layout::Picture
            }
            (Measure::Taxonomy { groups, .. }, Type::Symbol(symbols)) => {
                let all = groups.iter().map(|group| group.0).chain(symbols.iter().filter(|s| groups.get(s).is_none()));
                let mut rows = Vec::new();
                all.filter(|name| groups.parent(name).is_none()).for_each(|name| branch(groups, name, 0, &mut rows));
                Layout::Tree(rows)
            }
            (_, Type::Symbol(_) | Type::Boolean) => Layout::Matrix(names(&attribute.kind)),
            _ => Layout::Picture,
        }
    }

    /// The rows and columns of the measure's pane.
    pub(super) fn measure_size(&self) -> (usize, usize) {
        let Some(Line::Attribute(index)) = self.model_line() else { return (0, 0) };
        match self.layout(&self.situation(self.cases.situation).attributes()[index]) {
            Layout::Matrix(names) => (names.len(), names.len()),
            Layout::Tree(rows) => (rows.len(), 2),
            Layout::Picture => (0, 0),
        }
    }

    pub(super) fn measure_prompt(&mut self, situation: usize, index: usize) -> Outcome {
        let (base, old) = (self.desk.document.base(), self.situation(situation).attributes()[index].clone());
        let graphs = base
            .graphs()
            .names()
            .map(|graph| (format!("Graph(graph: {graph:?}, by_distance: [1.0, 0.5])"), "by edges"));
        let later = base.situations()[situation + 1..].iter();
        let nested = later.map(|other| (format!("Nested(situation: {:?})", other.name()), "as those cases score"));
        let each = old.measure.item().brief();
        let lists = [
            (format!("BestPair({each})"), "the most alike pair of items"),
            (format!("WorstPair({each})"), "the least alike pair"),
            (format!("Partners(each: {each}, lead: Query, spare: Reuse, pool: Mean)"), "each item's best partner"),
            (format!("Partners(each: {each}, lead: Longer, spare: Zero, pool: Mean)"), "one partner each"),
        ];
        let plain: Vec<_> =
            TEMPLATES.iter().map(|&(text, help)| (text.to_string(), help)).chain(graphs).chain(nested).collect();
        let wrapped =
            plain.iter().filter(|(text, _)| *text != each).map(|(text, help)| (format!("BestPair({text})"), *help));
        let mut completions: Vec<_> = plain.iter().cloned().chain(lists).chain(wrapped).collect();
        completions.retain(|(text, _)| typed::<Measure>(text).is_ok_and(|measure| measure.suits(&old.kind).is_ok()));
        let prompt = App::edit_prompt(format!("measure of {}", old.name), old.measure.brief(), move |_, text| {
            let mut measure: Measure = typed(text)?;
            match (measure.item_mut(), old.measure.item()) {
                (Measure::Table { symmetric, cells }, _) if cells.is_empty() => *cells = filled(&old, *symmetric)?,
                (Measure::Taxonomy { groups, .. }, Measure::Taxonomy { groups: kept, .. }) if groups.is_empty() => {
                    groups.clone_from(kept)
                }
                _ => {}
            }
            Ok(Edit::Attribute(situation, index, Attribute { measure, ..old.clone() }))
        });
        self.open(prompt.completing(completions))
    }

    /// The similarity under the cursor. Changing a cell of any other measure makes that a table.
    fn knob(&self, attribute: &Attribute) -> Option<Knob> {
        let (old, cursor, specials) = (attribute.clone(), &self.model.cell, self.model.specials);
        match (self.layout(attribute), attribute.measure.item()) {
            (Layout::Matrix(names), measure) => {
                let (query, case) = (names.get(cursor.row)?.clone(), names.get(cursor.column)?.clone());
                let symmetric =
                    matches!(measure, Measure::Equal | Measure::Linear | Measure::Table { symmetric: true, .. });
                let name = format!("{}: {query} against {case}", old.name);
                let value = self.matrix(attribute)(cursor.row, cursor.column);
                let turn = move |similarity| {
                    let mut new = old.clone();
                    if specials {
                        new.special.set(&query, &case, similarity, false);
                    } else {
                        let mut cells = filled(&old, symmetric)?;
                        cells.set(&query, &case, similarity, symmetric);
                        *new.measure.item_mut() = Measure::Table { symmetric, cells };
                    }
                    Ok(new)
                };
                // Two ordinary values go by the measure.
                (!specials || (cursor.row, cursor.column) != (2, 2)).then(|| Knob { name, value, turn: Box::new(turn) })
            }
            (Layout::Tree(rows), Measure::Taxonomy { groups, .. }) => {
                let group = rows.get(cursor.row)?.1.clone();
                let (name, value) = (format!("{}: similarity within {group}", old.name), groups.get(&group)?.0);
                let turn = move |similarity| with_groups(&old, |groups| groups.rating(&group, similarity));
                Some(Knob { name, value, turn: Box::new(turn) })
            }
            _ => None,
        }
    }

    /// The cells of [`Layout::Matrix`], by row and column.
    pub(super) fn matrix<'a>(&self, attribute: &'a Attribute) -> impl Fn(usize, usize) -> f64 + use<'a> {
        let values = attribute.kind.item().values(usize::MAX).filter(|_| !self.model.specials);
        move |row, column| match &values {
            Some(values) => attribute.item_similarity(&values[row], &values[column]),
            None => attribute.special.similarity(Attribute::SPECIAL[row], Attribute::SPECIAL[column], false),
        }
    }

    pub(super) fn nudge_measure(&mut self, situation: usize, index: usize, up: bool) -> Outcome {
        let knob = self.knob(&self.situation(situation).attributes()[index]);
        let Knob { name, value, turn } = knob.ok_or_else(|| Problem::new("there is no similarity to change here"))?;
        let new = ((value + if up { 0.05 } else { -0.05 }).clamp(0.0, 1.0) * 1e6).round() / 1e6;
        self.edit(format_args!("{name} → {new}"), Edit::Attribute(situation, index, turn(new)?), true).map(drop)
    }

    pub(super) fn edit_measure_cell(&mut self, situation: usize, index: usize) -> Outcome {
        let old = self.situation(situation).attributes()[index].clone();
        match (self.layout(&old), self.knob(&old), old.measure.item()) {
            (Layout::Tree(rows), _, Measure::Taxonomy { groups, .. }) if self.model.cell.column == 0 => {
                let name = rows.get(self.model.cell.row).ok_or_else(|| Problem::new("there is no symbol"))?.1.clone();
                let (title, parent) = (format!("group of {name}"), groups.parent(&name).cloned().unwrap_or_default());
                let prompt = App::edit_prompt(title, parent, move |_, text| {
                    let into = Some(text.trim()).filter(|text| !text.is_empty());
                    Ok(Edit::Attribute(situation, index, with_groups(&old, |groups| groups.moving(&name, into))?))
                });
                self.open(prompt.completing(rows.into_iter().map(|(_, name)| (name, ""))))
            }
            (_, Some(Knob { name, value, turn }), _) => self.open(App::edit_prompt(name, value, move |_, text| {
                Ok(Edit::Attribute(situation, index, turn(number(text)?)?))
            })),
            (Layout::Tree(_), ..) => {
                Err(Problem::new("only a group has a similarity: put another symbol into this one"))
            }
            _ => self.measure_prompt(situation, index),
        }
    }
}

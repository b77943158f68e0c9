//! Things in a case base that are allowed but probably not meant, and merging two case bases.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Case, CaseBase, Edit, PlanId, Problem, Rating, Situation, UNDEFINED, UNKNOWN, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Duplicate,
    Conflict,
    OutOfRange,
    Incomplete,
    Dangling,
    Inapplicable,
    NeverRetrieved,
}

impl Concern {
    pub fn name(self) -> &'static str {
        ["duplicate", "conflict", "out of range", "incomplete", "no such case", "never applies", "never retrieved"]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub concern: Concern,
    pub situation: usize,
    pub row: usize,
    pub detail: String,
}

impl Situation {
    fn sorted_ratings(&self, row: usize) -> Vec<(PlanId, Rating)> {
        let mut ratings = self.ratings(row).to_vec();
        ratings.sort_unstable();
        ratings
    }

    /// Whether no plan is among the best of both cases.
    fn disagree(&self, a: usize, b: usize) -> bool {
        let best = |row| {
            let top = self.ratings(row).iter().map(|rated| rated.1).max();
            self.ratings(row).iter().filter(move |rated| Some(rated.1) == top).map(|rated| rated.0)
        };
        !best(a).any(|plan| best(b).any(|other| other == plan))
    }
}

impl CaseBase {
    /// How many values lie outside their attribute's range.
    pub fn out_of_range(&self) -> usize {
        let columns = self.situations.iter().flat_map(|situation| {
            situation.attributes().iter().zip(&situation.columns).map(|(a, column)| (a, column, situation.len()))
        });
        let outliers = columns.map(|(attribute, column, cases)| {
            let outside: Vec<bool> = column
                .levels
                .iter()
                .map(|level| level.as_ref().is_some_and(|value| !attribute.in_range(value)))
                .collect();
            if outside.contains(&true) { (0..cases).filter(|&row| outside[column.code(row)]).count() } else { 0 }
        });
        outliers.sum()
    }

    /// What can be found without knowing the game. Cases that are switched off are passed over.
    pub fn review(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, situation) in self.situations.iter().enumerate() {
            let mut firsts = FxHashMap::default();
            for row in (0..situation.len()).filter(|&row| !situation.labels(row).off) {
                let mut note = |concern, detail| findings.push(Finding { concern, situation: index, row, detail });
                let labels = situation.labels(row);
                let codes: Vec<u32> = situation.columns.iter().map(|column| column.code(row) as u32).collect();
                let owner = labels.owner.as_ref().filter(|_| self.sharing == super::Sharing::Own);
                let first = *firsts.entry((codes, labels.ruling.is_some(), owner)).or_insert(row);
                if first != row && situation.sorted_ratings(first) == situation.sorted_ratings(row) {
                    note(Concern::Duplicate, format!("the same values and plans as {}", situation.id(first)));
                } else if first != row && situation.disagree(first, row) {
                    let [theirs, ours] = [first, row].map(|row| situation.best_plan(row).unwrap_or("nothing"));
                    note(
                        Concern::Conflict,
                        format!(
                            "says \"{ours}\" where {}, with the same values, says \"{theirs}\"",
                            situation.id(first)
                        ),
                    );
                }
                let mut missing = Vec::new();
                for (at, attribute) in situation.attributes().iter().enumerate() {
                    match (situation.value(row, at), attribute.kind.range()) {
                        (Some(value), Some((low, high))) if !attribute.in_range(value) => {
                            note(
                                Concern::OutOfRange,
                                format!("{} is {value}, outside {low} to {high}", attribute.name),
                            );
                        }
                        (None, _) if labels.ruling.is_none() && labels.origin.is_none() && !attribute.off => {
                            missing.push(attribute.name.as_str())
                        }
                        (Some(value), _) => {
                            attribute.dangling(value).into_iter().for_each(|cause| note(Concern::Dangling, cause))
                        }
                        _ => {}
                    }
                }
                if !missing.is_empty() {
                    note(Concern::Incomplete, format!("has no value, and so scores 0, for: {}", missing.join(", ")));
                }
            }
        }
        findings
    }

    /// The edit that adds another case base's cases and pins, and a line on what it does. Nothing here is overwritten:
    /// a different case with a known id comes in under a longer id.
    pub fn merge(&self, other: &CaseBase) -> Result<(Edit, String), Problem> {
        let (mut edits, mut added, mut known, mut renamed) = (Vec::new(), 0, 0, 0);
        for theirs in other.situations.iter().filter(|theirs| !theirs.is_empty()) {
            let index = self.find(theirs.name())?;
            let ours = &self.situations[index];
            let rows = ours.rows_by_id();
            let mut taken: FxHashSet<String> = (0..theirs.len()).map(|row| theirs.id(row).into()).collect();
            let mut cases = Vec::new();
            for case in theirs.cases() {
                let id = case.id.clone();
                let mut case =
                    ours.normalised(case).map_err(|problem| Problem::new(format_args!("case {id}: {problem}")))?;
                let ids = std::iter::successors(Some(id.to_string()), |id| Some(format!("{id}-merged")));
                let same =
                    |other: &str| rows.get(other).is_some_and(|&row| Case { id: id.clone(), ..ours.case(row) } == case);
                let free = |other: &String| !rows.contains_key(&other[..]) && (*other == id || !taken.contains(other));
                let new = ids.into_iter().find(|other| same(other) || free(other)).unwrap_or_default();
                if same(&new) {
                    known += 1;
                    continue;
                }
                renamed += usize::from(new != id);
                case.id = new.as_str().into();
                taken.insert(new);
                cases.push((ours.len() + cases.len(), case));
            }
            added += cases.len();
            edits.push(Edit::Insert(index, cases));
        }
        let pins = other.pins.iter().filter(|pin| !self.pins.contains(pin));
        edits.push(Edit::Pins(self.pins.iter().chain(pins).cloned().collect()));
        Ok((
            Edit::All(edits),
            format!("{} added, {renamed} under a new id; {known} here already", super::counted(added, "case")),
        ))
    }
}

/// How often each value occurs, in the type's order. Numbers of more than `most` kinds fall into that many bands.
pub fn distribution(
    kind: &super::Type,
    values: impl Iterator<Item = Option<Value>>,
    most: usize,
) -> Vec<(String, usize)> {
    let mut counts: FxHashMap<Option<Value>, usize> = FxHashMap::default();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let gaps = [Some(UNKNOWN), Some(UNDEFINED), None].into_iter();
    let missing: Vec<_> = gaps
        .filter_map(|gap| Some((gap.unwrap_or("(none)").to_string(), counts.remove(&gap.map(Value::from))?)))
        .collect();
    let mut counts: Vec<(Value, usize)> =
        counts.into_iter().filter_map(|(value, count)| Some((value?, count))).collect();
    counts.sort_by(|a, b| kind.compare(&a.0, &b.0));
    let ends = counts.first().and_then(|first| first.0.number()).zip(counts.last().and_then(|last| last.0.number()));
    let mut bars: Vec<(String, usize)> = match ends.filter(|_| counts.len() > most) {
        Some((low, high)) => {
            let band = |value: &Value| {
                (((value.number().unwrap_or(low) - low) / (high - low) * most as f64) as usize).min(most - 1)
            };
            let bands = counts.chunk_by(|a, b| band(&a.0) == band(&b.0));
            bands
                .map(|band| {
                    (format!("{} to {}", band[0].0, band[band.len() - 1].0), band.iter().map(|bar| bar.1).sum())
                })
                .collect()
        }
        None => counts.into_iter().map(|(value, count)| (value.to_string(), count)).collect(),
    };
    if bars.len() > most {
        bars.sort_by_key(|bar| std::cmp::Reverse(bar.1));
        let rest = bars.split_off(most);
        bars.push((format!("({} others)", rest.len()), rest.iter().map(|bar| bar.1).sum()));
    }
    bars.extend(missing);
    bars
}

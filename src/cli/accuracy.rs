//! Leave-one-out accuracy, as `check` reports it.

use serde_json::{Value, json};

use crate::cbr::{Accuracy, CaseBase, Miss, Problem, Situation};

pub struct Trial<'a> {
    situation: &'a Situation,
    accuracy: Accuracy,
}

/// For each situation that has the attribute `named` or, with no name, a solution of its own.
pub fn trials<'a>(base: &'a CaseBase, named: Option<&str>, most: usize) -> Result<Vec<Option<Trial<'a>>>, Problem> {
    let (mut trials, mut refusal) = (Vec::new(), None);
    for situation in base.situations() {
        let solution = match named.map(|name| situation.model().find_typed(name)) {
            Some(found) => found.map_err(|problem| _ = refusal.get_or_insert(problem)).ok(),
            None => situation.model().solution(),
        };
        let accuracy = solution.and_then(|solution| Accuracy::of(situation, solution, most, || false));
        trials.push(accuracy.map(|accuracy| Trial { situation, accuracy }));
    }
    match refusal.filter(|_| trials.iter().all(Option::is_none)) {
        Some(problem) => Err(Problem::new(format_args!("--solution: {problem}"))),
        None => Ok(trials),
    }
}

impl Trial<'_> {
    fn solution(&self) -> &str {
        &self.situation.attributes()[self.accuracy.solution].name
    }

    pub fn lines(&self, with_misses: bool) -> Vec<String> {
        let Trial { situation, accuracy } = self;
        let (name, baseline) = (situation.name(), 100.0 * accuracy.baseline);
        let summary = format!(
            "leave-one-out accuracy for {} in {name}: {accuracy}; the commonest value has {baseline:.1}%",
            self.solution()
        );
        let miss = |miss: &Miss| format!("missed: {}: {}", situation.id(miss.row), accuracy.describe(situation, miss));
        std::iter::once(summary).chain(accuracy.misses.iter().filter(|_| with_misses).map(miss)).collect()
    }

    pub fn json(&self) -> Value {
        let Trial { situation, accuracy } = self;
        json!({
            "solution": self.solution(), "accuracy": accuracy.share(), "right": accuracy.right(),
            "tested": accuracy.tested, "baseline": accuracy.baseline, "mean_error": accuracy.mean_error,
            "missed": accuracy.misses.iter().map(|miss| situation.id(miss.row)).collect::<Vec<_>>(),
        })
    }
}

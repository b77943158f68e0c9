use serde::{Deserialize, Serialize};

use super::{Attribute, BEST_RATING, Name, Named, Problem, Rating, Total, Value, WORST_RATING, unknown};

const MAX_K: usize = 1000;
/// Similarities that round to the same multiple of this are a tie.
pub(super) const RESOLUTION: f64 = 1e-9;

/// A value for each of a model's attributes. One that is left out is ignored.
pub type Query = [Option<Value>];

/// How retrieved cases choose among plans.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Voting {
    /// How many cases vote.
    pub k: usize,
    /// A case's say halves each time it trails the nearest case by this much similarity.
    pub halving: f64,
    /// What a case counts for a plan that it does not rate.
    pub unrated: Rating,
}

impl Default for Voting {
    fn default() -> Self {
        Voting { k: 1, halving: 0.01, unrated: -50 }
    }
}

impl Voting {
    /// The say of a case that is so far behind the nearest, whose own is 1.
    pub fn say(&self, behind: f64) -> f64 {
        // libm gives the same bits on every machine, which the platform's own exp2 does not promise.
        libm::exp2(-behind / self.halving)
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        let (field, cause) = if !(1..=MAX_K).contains(&self.k) {
            ("k", format!("k goes from 1 to {MAX_K}"))
        } else if !(self.halving > 0.0 && self.halving <= 1.0) {
            ("halving", "halving is a similarity above 0 and at most 1".into())
        } else if !(WORST_RATING..=BEST_RATING).contains(&self.unrated) {
            ("unrated", format!("a rating goes from {BEST_RATING} (best) to {WORST_RATING}"))
        } else {
            return Ok(());
        };
        Err(Problem::new(cause).within(&["vote", field]))
    }
}

/// The attributes of one kind of situation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub name: Name,
    #[serde(default)]
    pub vote: Voting,
    #[serde(default)]
    pub total: Total,
    pub attributes: Vec<Attribute>,
}

/// One attribute's part in a similarity.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub query: Option<Value>,
    pub case: Option<Value>,
    /// None where the attribute is ignored.
    pub similarity: Option<f64>,
    pub(super) share: f64,
    pub(super) loss: f64,
}

impl Part {
    /// What this attribute adds to the total.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// What it takes from a perfect match.
    pub fn loss(&self) -> f64 {
        self.loss
    }
}

/// A similarity, attribute by attribute in the model's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub similarity: f64,
    pub parts: Vec<Part>,
}

impl Model {
    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.attributes.iter().map(|attribute| &attribute.name);
        names().position(|other| other == name).ok_or_else(|| Problem::new(unknown("attribute", name, names())))
    }

    /// The attribute that the others are there to predict.
    pub fn solution(&self) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.solution)
    }

    /// Splits a line such as `town=Bonn, Beuel, rooms=3` at the commas that a new term follows.
    pub fn split_terms<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        let starts_term = |rest: &str| {
            let named = rest.split_once('=').is_some_and(|(name, _)| self.find_typed(name.trim()).is_ok());
            named || rest.split(',').next().is_some_and(|next| next.contains('=') || next.trim().is_empty())
        };
        let (mut terms, mut start) = (Vec::new(), 0);
        for (comma, _) in line.match_indices(',') {
            if line[start..comma].contains('=') && starts_term(&line[comma + 1..]) {
                terms.push(&line[std::mem::replace(&mut start, comma + 1)..comma]);
            }
        }
        terms.into_iter().chain([&line[start..]]).map(str::trim).filter(|term| !term.is_empty())
    }

    /// Reads terms such as `hour=3`.
    pub fn parse_query<'t>(&self, terms: impl Iterator<Item = &'t str>) -> Result<Vec<Option<Value>>, Problem> {
        let mut query = vec![None; self.attributes.len()];
        for term in terms {
            let (name, value) = term
                .split_once('=')
                .ok_or_else(|| Problem::new(format_args!("expected ATTRIBUTE=VALUE, found \"{term}\"")))?;
            let index = self.find_typed(name.trim())?;
            // Spaces at a text's ends belong to it, unless they only set the sign off.
            let value = if name.ends_with(' ') { value.trim() } else { value };
            if query[index].replace(self.attributes[index].parse(value)?).is_some() {
                return Err(Problem::new(format_args!("\"{}\" is given twice", name.trim())));
            }
        }
        Ok(query)
    }

    /// A query's values under their attributes' names.
    pub fn name_values(&self, query: &Query) -> Named<Value> {
        self.attributes.iter().zip(query).filter_map(|(a, value)| Some((a.name.clone(), value.clone()?))).collect()
    }

    /// As [`find`](Self::find), for a name typed in any letter case or with `_` for a space.
    pub fn find_typed(&self, typed: &str) -> Result<usize, Problem> {
        let plain = |name: &str| name.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let wanted = plain(typed);
        self.find(typed).or_else(|problem| self.attributes.iter().position(|a| plain(&a.name) == wanted).ok_or(problem))
    }
}

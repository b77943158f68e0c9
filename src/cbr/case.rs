use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Problem, Value};

pub type Name = compact_str::CompactString;

/// Points of the chance to win that a plan gives away against the case's best plan.
pub type Rating = i16;
pub const BEST_RATING: Rating = 0;
pub const WORST_RATING: Rating = -100;

/// Values under names, in the order written. Unlike a map it keeps a repeated name, so that can be reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<V>(pub Vec<(Name, V)>);

impl<V> Named<V> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().map(|(name, _)| name)
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    /// Replaces, adds or, given nothing, removes a value.
    pub fn set(&mut self, name: &str, value: Option<V>) {
        match (self.0.iter().position(|(other, _)| other == name), value) {
            (Some(index), Some(value)) => self.0[index].1 = value,
            (Some(index), None) => drop(self.0.remove(index)),
            (None, value) => self.0.extend(value.map(|value| (name.into(), value))),
        }
    }
}

impl<V> Default for Named<V> {
    fn default() -> Self {
        Named(Vec::new())
    }
}

impl<N: Into<Name>, V> FromIterator<(N, V)> for Named<V> {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Named(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<V: Serialize> Serialize for Named<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Named<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> de::Visitor<'de> for Visitor<V> {
            type Value = Named<V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("{\"name\": value, ...}")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Named<V>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Named)
            }
        }

        deserializer.deserialize_map(Visitor(PhantomData))
    }
}

/// Who made a case, and in which position of their game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Origin {
    Coach {
        position: String,
    },
    /// Added by training, where the agents went wrong in practice.
    Practice {
        position: String,
    },
    /// Recorded from a person's play.
    Person {
        position: String,
    },
    /// A person's correction of an agent.
    Taught {
        position: String,
    },
}

impl Origin {
    pub fn position(&self) -> &str {
        let (Origin::Coach { position }
        | Origin::Practice { position }
        | Origin::Person { position }
        | Origin::Taught { position }) = self;
        position
    }

    pub fn author(&self) -> &'static str {
        match self {
            Origin::Coach { .. } => "coach",
            Origin::Practice { .. } => "practice",
            Origin::Person { .. } => "person",
            Origin::Taught { .. } => "taught",
        }
    }
}

/// All that a case says beside its id, values and plans.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// The similarity from which this case overrides the vote.
    pub ruling: Option<f64>,
    /// Training leaves it alone.
    pub keep: bool,
    /// It is never retrieved.
    pub off: bool,
    /// The only player who may use it when cases are not shared.
    pub owner: Option<Name>,
    pub note: Option<String>,
    pub origin: Option<Origin>,
}

/// One case, as it is written and edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Case {
    pub id: Name,
    pub plans: Named<Rating>,
    pub values: Named<Value>,
    pub labels: Labels,
}

impl Case {
    /// Makes a plan the best, in exchange for the rating that it had. Given none, it drops the best plan.
    pub fn prefer(&mut self, plan: Option<&str>) {
        let best = self.plans.0.iter().enumerate().min_by_key(|(_, (_, rating))| -rating).map(|(place, _)| place);
        let own = plan.and_then(|plan| self.plans.names().position(|name| name == plan));
        match (best, own, plan) {
            (Some(best), Some(own), _) => {
                let [was_best, was_own] = [best, own].map(|place| self.plans.0[place].0.clone());
                (self.plans.0[best].0, self.plans.0[own].0) = (was_own, was_best);
            }
            (Some(best), None, Some(plan)) => self.plans.0[best].0 = plan.into(),
            (Some(best), None, None) => drop(self.plans.0.remove(best)),
            (None, _, plan) => self.plans.0.extend(plan.map(|plan| (plan.into(), BEST_RATING))),
        }
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.id.trim().is_empty() {
            return Err(Problem::new("a case needs an id").within(&["id"]));
        }
        if self.labels.ruling.is_some_and(|threshold| !(0.0..=1.0).contains(&threshold)) {
            return Err(Problem::new("a ruling's threshold is a similarity from 0 to 1").within(&["ruling"]));
        }
        match self.plans.0.iter().find(|(_, rating)| !(WORST_RATING..=BEST_RATING).contains(rating)) {
            Some((plan, rating)) => {
                let cause = format!("{plan}: a rating goes from {BEST_RATING} (best) to {WORST_RATING}, not {rating}");
                Err(Problem::new(cause).within(&["plans", plan]))
            }
            None => Ok(()),
        }
    }
}

/// A case with its labels spread among its fields, since RON cannot flatten.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Case", deny_unknown_fields)]
struct Written {
    id: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ruling: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keep: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    off: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owner: Option<Name>,
    #[serde(default, skip_serializing_if = "Named::is_empty")]
    plans: Named<Rating>,
    values: Named<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

impl From<Written> for Case {
    fn from(Written { id, ruling, keep, off, owner, plans, values, note, origin }: Written) -> Self {
        Case { id, plans, values, labels: Labels { ruling, keep, off, owner, note, origin } }
    }
}

impl From<Case> for Written {
    fn from(Case { id, plans, values, labels: Labels { ruling, keep, off, owner, note, origin } }: Case) -> Self {
        Written { id, ruling, keep, off, owner, plans, values, note, origin }
    }
}

/// An id such as `b-kqzrtfm`, made from random `bits`. With consonants only it spells no word, number or date.
pub fn new_id(situation: &str, mut bits: u64) -> Name {
    const LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz";
    let initial = situation.chars().find(char::is_ascii_alphabetic).unwrap_or('c').to_ascii_lowercase();
    let letters = std::iter::repeat_with(|| {
        let letter = LETTERS[(bits % LETTERS.len() as u64) as usize];
        bits /= LETTERS.len() as u64;
        char::from(letter)
    });
    [initial, '-'].into_iter().chain(letters.take(7)).collect()
}

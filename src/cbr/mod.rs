//! Case-based reasoning: models, cases, exact retrieval and the vote. It knows no game.
//!
//! A [`CaseBase`] holds [`Situation`]s, each a [`Model`] and its cases. A [`Retriever`] finds the cases nearest to a
//! query, and a [`Vote`] turns their ratings into an order of plans. Every change is an [`Edit`] with an inverse.

mod attribute;
mod base;
mod case;
mod column;
mod condition;
mod contrast;
mod diff;
mod edit;
mod graph;
mod model;
mod problem;
mod rebase;
mod retrieve;
mod rows;
mod scan;
mod situation;
mod upkeep;
mod value;
mod vote;

pub use attribute::{Attribute, Measure, Type};
pub use base::{CaseBase, Pin, Sharing};
pub use case::{BEST_RATING, Case, Labels, Name, Named, Origin, Rating, WORST_RATING, new_id};
pub use condition::{Condition, mentions};
pub use contrast::{Removal, Reweighting};
pub use diff::Change;
pub use edit::Edit;
pub use graph::Graph;
pub use model::{Breakdown, Model, Part, Query, Voting};
pub use problem::{Problem, counted, unknown};
pub use retrieve::{Hit, Retriever};
pub use situation::{PlanId, Situation};
pub use upkeep::{Concern, Finding, distribution};
pub use value::Value;
pub use vote::{Candidate, Vote};

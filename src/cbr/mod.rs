//! Case-based reasoning: models, cases, exact retrieval and the vote. It knows no game.
//!
//! A [`CaseBase`] holds [`Situation`]s, each a [`Model`] and its cases. A [`Retriever`] finds the cases nearest to a
//! query, and a [`Vote`] turns their ratings into an order of plans. Every change is an [`Edit`] with an inverse.

mod accuracy;
mod attribute;
mod base;
mod bins;
mod case;
mod codes;
mod column;
mod condition;
mod contrast;
mod curve;
mod diff;
mod edit;
mod graph;
mod index;
mod kind;
mod lists;
mod measure;
mod model;
mod nested;
mod problem;
mod rebase;
mod retrieve;
mod rows;
mod scan;
mod search;
mod situation;
mod table;
mod taxonomy;
mod text;
mod total;
mod upkeep;
mod value;
mod vote;

pub use accuracy::{Accuracy, Miss};
pub use attribute::Attribute;
pub use base::{CaseBase, Pin, Sharing};
pub use case::{BEST_RATING, Case, Labels, Name, Named, Origin, Rating, WORST_RATING, new_id};
pub use condition::{Condition, mentions};
pub use contrast::{Removal, Reweighting};
pub use curve::Shape;
pub use diff::Change;
pub use edit::Edit;
pub use graph::Graph;
pub use kind::Type;
pub use lists::{Lead, Pool, Spare};
pub use measure::Measure;
pub use model::{Breakdown, Model, Part, Query, Voting};
pub use problem::{Problem, counted, unknown};
pub use retrieve::{Hit, Retriever};
pub use situation::{PlanId, Situation};
pub use table::Cells;
pub use taxonomy::{Groups, Inner};
pub use total::Total;
pub use upkeep::{Concern, Finding, distribution};
pub use value::{OTHERS, UNDEFINED, UNKNOWN, Value};
pub use vote::{Candidate, Vote};

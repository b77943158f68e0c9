//! Where cases meet Andor.
//!
//! A [`View`] is what one hero can see. [`Facet`]s describe it as a query, the cases vote on [`Plan`]s, and the first
//! plan that can be grounded in today's board becomes a [`Deed`]. An [`Agent`] does all that as a pure function.

mod casebook;
mod coach;
mod decide;
mod errand;
mod eval;
mod facet;
mod forecast;
mod game;
mod ground;
mod habit;
mod literal;
mod odds;
mod plan;
mod record;
mod reflex;
mod revise;
mod topic;
pub mod train;
mod view;

pub use casebook::{Casebook, GAME, Reasoning, Shelf};
pub use decide::{Agent, Decision, Next, Style};
pub use eval::{Comparison, FIRST_TEST_SEED, Interval, Report, Tally, Verdict, play_seeds};
pub use facet::{BOARD, FACETS, Facet};
pub use forecast::Forecast;
pub use game::{Game, Intention};
pub use ground::{Deed, Misfit};
pub use plan::{Plan, Role};
pub use record::{Turn, turns};
pub use revise::Trial;
pub use topic::Topic;
pub use view::View;

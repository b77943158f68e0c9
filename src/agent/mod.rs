//! Where cases meet Andor.
//!
//! A [`View`] is what one hero can see. [`Facet`]s describe it as a query, the cases vote on [`Plan`]s, and the first
//! plan that can be grounded in today's board becomes a [`Deed`]. An [`Agent`] does all that as a pure function.

mod audit;
mod breakpoint;
mod campaign;
mod casebook;
mod coach;
mod companion;
mod counsel;
mod decide;
mod deed;
mod errand;
mod eval;
mod explain;
mod facet;
mod forecast;
mod game;
mod ground;
mod habit;
mod hindsight;
mod history;
mod literal;
mod odds;
mod outfit;
mod plan;
mod progress;
mod quest;
mod record;
mod reflex;
mod revise;
mod teach;
mod topic;
pub mod train;
mod view;

pub use audit::{Audited, Blame, PinState, Record};
pub use breakpoint::Breakpoint;
pub use casebook::{Casebook, GAME, Reasoning, Shelf};
pub use companion::{Answer, Request};
pub use decide::{Agent, Decision, Next, Style};
pub use deed::{Deed, Misfit};
pub use eval::{Comparison, FIRST_TEST_SEED, Interval, Report, Tally, Verdict, play_seeds};
pub use explain::Explanation;
pub use facet::{BOARD, FACETS, Facet};
pub use forecast::Forecast;
pub use game::{Game, Intention};
pub use hindsight::{Appraisal, Drop};
pub use history::{History, Memo, Step};
pub use plan::{Plan, Role};
pub use record::Turn;
use record::turns;
pub use revise::Trial;
pub use teach::Author;
pub use topic::Topic;
pub use view::View;

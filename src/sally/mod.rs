//! Sarah and Sally, after Černý (2015): the puzzle's rules, an exact solver, the sidekick and the study.
//!
//! [`Level::play`] is the only statement of the rules. People, the animation and every search go through it.

mod attempt;
mod geometry;
mod hint;
mod level;
mod plan;
mod reply;
mod rules;
mod search;
mod seen;
mod sidekick;
mod sketch;
mod speech;
pub mod study;
mod survey;

pub use attempt::Attempt;
pub use geometry::{Gravity, Place};
pub use level::Level;
pub use plan::{Costs, Plan};
pub use reply::{Manner, Question, Reply, Timing};
pub use rules::{Action, Refusal, State, Who};
pub use search::{Budget, MOST_STATES, Search, Unsettled};
pub use sidekick::{Favour, Motive, Reason, Sidekick, Turn};
pub use sketch::{Colour, Flaw, LONGEST_SIDE, Sketch, Tile};
pub use speech::{Line, Topic};
pub use survey::{Inspection, Verdict};

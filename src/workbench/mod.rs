//! What a user is doing, with no terminal in sight.
//!
//! A [`Document`] is a case base with its edits, and a [`Keeper`] its presence on disk. A [`Timeline`] is a game and its
//! branches. A [`Desk`] joins them: the decision that the edited cases would take at the place where the user stands.
//! A [`Puzzle`] is a level of Sarah and Sally in play, and an [`Easel`] one that is being edited.

mod assay;
mod batch;
mod custody;
mod desk;
mod document;
mod easel;
mod hall;
mod job;
mod keeper;
mod lesson;
mod level_keeper;
mod party;
mod puzzle;
mod review;
mod table;
mod thought;
mod timeline;
mod travel;
mod why;

pub use assay::Assay;
pub use batch::{Batch, BatchOptions, Results};
pub use custody::{Outside, SaveError};
pub use desk::{Desk, Impact};
pub use document::Document;
pub use easel::Easel;
pub use hall::{Hall, House, Sitting, Visit};
pub use job::{Job, Waker, ration_jobs};
pub use keeper::Keeper;
pub use lesson::Lesson;
pub use level_keeper::LevelKeeper;
pub use party::{Party, Voice};
pub use puzzle::Puzzle;
pub use review::Review;
pub use table::{Column, Table};
pub use thought::{Thinker, Thought};
pub use timeline::Timeline;
pub use travel::{Goal, Stride};
pub use why::{Subject, Why};

//! What a user is doing, with no terminal in sight.
//!
//! A [`Document`] is a case base with its edits, and a [`Keeper`] its presence on disk. A [`Timeline`] is a game and its
//! branches. A [`Desk`] joins them: the decision that the edited cases would take at the place where the user stands.

mod assay;
mod batch;
mod desk;
mod document;
mod hall;
mod job;
mod keeper;
mod lesson;
mod party;
mod review;
mod table;
mod timeline;
mod travel;
mod why;

pub use assay::Assay;
pub use batch::{Batch, BatchOptions, Results};
pub use desk::{Desk, Impact};
pub use document::Document;
pub use hall::{Hall, House, Sitting, Visit};
pub use job::{Job, Waker, ration_jobs};
pub use keeper::{Keeper, Outside, SaveError};
pub use lesson::Lesson;
pub use party::{Party, Voice};
pub use review::Review;
pub use table::{Column, Table};
pub use timeline::Timeline;
pub use travel::{Goal, Stride};
pub use why::{Subject, Why};

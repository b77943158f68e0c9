//! What a user is doing, with no terminal in sight.
//!
//! A [`Document`] is a case base with its edits, and a [`Keeper`] its presence on disk. A [`Timeline`] is a game and its
//! branches. A [`Desk`] joins them: the decision that the edited cases would take at the place where the user stands.

mod batch;
mod desk;
mod document;
mod job;
mod keeper;
mod lesson;
mod review;
mod table;
mod timeline;
mod travel;
mod why;

pub use batch::{Batch, BatchOptions, Results};
pub use desk::{Desk, Impact};
pub use document::Document;
pub use job::{Job, Waker};
pub use keeper::{Keeper, Outside, SaveError};
pub use lesson::Lesson;
pub use review::Review;
pub use table::{Column, Table};
pub use timeline::Timeline;
pub use travel::{Goal, Stride};
pub use why::{Subject, Why};

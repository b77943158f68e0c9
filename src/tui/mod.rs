//! Keys in, frames out.
//!
//! Every [`Input`] goes to the app's `update`, which does no I/O and leaves effects for a [`Session`] to perform. Drawing
//! changes nothing but scroll offsets and the places that the mouse can hit.

mod app;
mod cases;
mod chrome;
mod command;
mod editing;
mod game;
mod grid;
mod host;
mod input;
mod map;
mod model;
mod pane;
mod play;
mod popup;
mod pump;
mod puzzles;
mod results;
mod saving;
mod session;
mod terminal;
mod theme;
mod ui;

pub use command::key_reference;
pub use host::run;
pub use input::{Input, Key};
pub use pane::Screen;
pub use pump::{Message, pump};
pub use puzzles::PuzzleLaunch;
pub use session::{Launch, Session};
pub use theme::Theme;

//! One test binary, so that the suite links once.

mod battle;
mod common;
mod files;
mod legend_one;
mod random_play;
mod retrieval;
mod turns;

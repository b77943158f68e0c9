//! One test binary, so that the suite links once.

mod battle;
mod common;
mod legend_one;
mod random_play;
mod turns;

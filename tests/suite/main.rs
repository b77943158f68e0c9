//! One test binary, so that the suite links once.

mod agents;
mod battle;
mod commands;
mod common;
mod debugger;
mod driver;
mod editor;
mod files;
mod legend_one;
mod measures;
mod mycbr;
mod playing;
mod puzzles;
mod random_keys;
mod random_play;
mod retrieval;
mod sally_commands;
mod sally_rules;
mod serving;
mod sidekick;
mod terminal;
mod turns;

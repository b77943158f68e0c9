pub mod agent;
pub mod andor;
pub mod cbr;
pub mod cli;
pub mod files;
pub mod tui;
pub mod workbench;

//! Reading and safe writing: RON, CSV and JSON, the built-in data, and mistakes shown as a compiler would.

mod answers;
pub mod builtin;
mod cases;
mod cell;
mod disk;
mod exchange;
mod infer;
mod journal;
mod legend;
mod level;
mod mistake;
pub mod mycbr;
mod notation;
mod outline;
mod patch;
mod progress;
mod saved_game;
mod seats;
mod sheet;
mod source;

pub use answers::{append_answer, read_answers};
pub use cases::{CaseFile, case_to_ron, parse_case, rebase_case, write_cases};
pub use disk::{Spool, Stamp, lock_beside, private_folder, state_folder, write_file};
pub use exchange::{Import, ImportCounts, read_json, read_queries, write_csv, write_json};
pub use infer::infer_cases;
pub use journal::{Draft, Entry, Journal, Recovered};
pub use legend::{load_rules, parse_rules};
pub use level::{LevelEntry, LevelFile, RecoveredLevel};
pub use mistake::{FileError, Mistake, printable, printable_json};
pub use notation::{from_ron, to_ron};
pub use progress::{Progress, Score};
pub use saved_game::SavedGame;
pub use seats::{Person, Seats, read_sitting, remove_sitting, write_sitting};
pub use sheet::Sheet;
pub use source::{FileKind, Source};

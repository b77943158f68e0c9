//! The data that is compiled in.

use std::path::Path;

use super::{FileError, Source};
use crate::cbr::unknown;

pub type Library = &'static [(&'static str, &'static str)];

pub const BOARD: &str = include_str!("../../data/board.ron");
pub const FIGURES: &str = include_str!("../../data/figures.ron");
pub const MAPS: &str = include_str!("../../data/maps.ron");
pub const DECKS: Library = &[
    ("silver", include_str!("../../data/events/silver.ron")),
    ("golden", include_str!("../../data/events/golden.ron")),
];
pub const LEGENDS: Library = &[
    ("1", include_str!("../../data/legends/1.ron")),
    ("2-easy", include_str!("../../data/legends/2-easy.ron")),
    ("2", include_str!("../../data/legends/2.ron")),
    ("lantern", include_str!("../../data/legends/lantern.ron")),
];
pub const CASE_BASES: Library = &[
    ("default", include_str!("../../casebases/default.ron")),
    ("default-2-easy", include_str!("../../casebases/default-2-easy.ron")),
    ("default-2", include_str!("../../casebases/default-2.ron")),
    ("default-lantern", include_str!("../../casebases/default-lantern.ron")),
    ("compact", include_str!("../../casebases/compact.ron")),
    ("paper", include_str!("../../casebases/paper.ron")),
];

macro_rules! levels {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../data/levels/", $name, ".ron")))),*] };
}

/// In the order of play.
pub const LEVELS: Library = levels! {
    "your-turn-my-turn" "two-keys" "up-you-go" "topsy-turvy" "trust-fall" "fair-trade"
    "hourglass" "pinwheel" "the-cellar" "courtyard" "under-the-stairs" "four-rooms"
    "snail-shell" "the-comb" "lantern" "weathervane" "the-keep"
};

pub(super) fn find(library: Library, name: &str) -> Option<Source> {
    library.iter().find(|entry| entry.0 == name).map(|&(name, text)| Source::new(name, text))
}

/// The text of a case base, by its built-in name or its path.
pub fn cases(name: &str) -> Result<Source, FileError> {
    or_file("case base", CASE_BASES, name)
}

pub fn is_legend(id: &str) -> bool {
    LEGENDS.iter().any(|legend| legend.0 == id)
}

/// `default` stands for a legend's own cases, where it has some.
pub fn cases_for<'a>(legend: &str, name: &'a str) -> &'a str {
    let mut names = CASE_BASES.iter().map(|entry| entry.0);
    names.find(|own| name == "default" && own.strip_prefix("default-") == Some(legend)).unwrap_or(name)
}

/// The text of a built-in legend or case base, or of any file.
pub fn any(name: &str) -> Result<Source, FileError> {
    find(LEGENDS, name).or_else(|| find(LEVELS, name)).map_or_else(|| cases(name), Ok)
}

/// A built-in name wins over a file of that name, which `./` reaches.
pub(super) fn or_file(what: &str, library: Library, name: &str) -> Result<Source, FileError> {
    match find(library, name) {
        Some(source) => Ok(source),
        None if name.contains(['/', '\\', '.']) || Path::new(name).exists() => Source::read(Path::new(name)),
        None => {
            let cause = unknown(&format!("file or built-in {what}"), name, library.iter().map(|entry| entry.0));
            Err(FileError::whole(name, cause))
        }
    }
}

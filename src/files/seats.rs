//! A game that people are playing, as it is kept between sittings: a saved game, and beside it who sits where.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::notation::{FORMAT, check_format};
use super::{FileError, SavedGame, Source, from_ron, private_folder, to_ron, write_file};
use crate::andor::ByHero;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// What they are known by, such as their key's fingerprint.
    pub id: String,
    pub name: String,
}

/// A hero with no person is an agent's.
pub type Seats = ByHero<Option<Person>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    format: u32,
    seats: Seats,
}

fn seats_of(game: &Path) -> PathBuf {
    game.with_extension("seats")
}

/// The seats go first: they suit the game at any step, and a game without them would go to the agents.
pub fn write_sitting(path: &Path, game: &SavedGame, seats: &Seats) -> Result<(), FileError> {
    let text = to_ron(&Written { format: FORMAT, seats: seats.clone() }) + "\n";
    if Source::read(&seats_of(path)).ok().is_none_or(|old| *old.text != text) {
        write_file(&seats_of(path), &text)?;
    }
    write_file(path, &game.write())
}

pub fn read_sitting(path: &Path) -> Result<(SavedGame, Seats), FileError> {
    let source = Source::read(&seats_of(path))?;
    let written: Written = from_ron(&source.text).map_err(|mistake| source.error([mistake]))?;
    check_format(written.format).map_err(|cause| FileError::whole(&source.name, cause))?;
    Ok((SavedGame::parse(&Source::read(path)?)?, written.seats))
}

/// A lock that keeps other processes from a table until it is dropped. Where no lock can be made there is none.
pub fn claim_sitting(path: &Path) -> Result<Option<File>, TryLockError> {
    let made = path.parent().map_or(Ok(()), private_folder).and_then(|()| File::create(path.with_extension("lock")));
    match made.map(|file| (file.try_lock(), file)) {
        Ok((Ok(()), file)) => Ok(Some(file)),
        Ok((Err(TryLockError::WouldBlock), _)) => Err(TryLockError::WouldBlock),
        _ => Ok(None),
    }
}

pub fn remove_sitting(path: &Path) {
    for file in [path.into(), seats_of(path), path.with_extension("lock")] {
        let _ = std::fs::remove_file::<PathBuf>(file);
    }
}

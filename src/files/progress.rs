//! Which puzzles a player has solved, and how they like Sally's remarks.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::notation::{FORMAT, open, to_lines};
use super::{FileError, Source, from_ron, lock_beside, private_folder, write_file};
use crate::sally::Timing;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    #[serde(default)]
    pub remarks: Timing,
    /// By the built-in levels' names.
    #[serde(default)]
    pub solved: BTreeMap<String, Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub cost: u32,
    /// What a perfect game costs.
    pub least: u32,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { format: FORMAT, remarks: Timing::default(), solved: BTreeMap::new() }
    }
}

impl Progress {
    /// With no file, nothing has been solved yet.
    pub fn read(path: &Path) -> Result<Progress, FileError> {
        if !path.exists() {
            return Ok(Progress::default());
        }
        let source = Source::read(path)?;
        open::<Progress>(&source.text, 1)
            .and_then(|_| from_ron(&source.text))
            .map_err(|mistake| source.error([mistake]))
    }

    /// Keeps the better score.
    pub fn record(&mut self, level: &str, score: Score) {
        let best = self.solved.entry(level.into()).or_insert(score);
        if score.cost < best.cost {
            *best = score;
        }
    }

    /// First takes in what another window has written. A file that cannot be read is left as it is.
    pub fn write(&mut self, path: &Path) -> Result<(), FileError> {
        path.parent().map_or(Ok(()), private_folder).map_err(|cause| FileError::whole(path.display(), cause))?;
        let _lock = lock_beside(path);
        Progress::read(path)?.solved.into_iter().for_each(|(level, score)| self.record(&level, score));
        write_file(path, &(to_lines(self, 2) + "\n"))
    }
}

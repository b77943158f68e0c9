//! What keeps any edited file safe: a journal, a guarded save, and a watch for changes by others.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::{FileError, Journal, Source, Stamp, lock_beside, write_file};

pub(super) struct Custody {
    /// Where journals go, if the user has such a folder.
    folder: Option<PathBuf>,
    journal: Option<Journal>,
    /// The journal has missed an edit, so later ones would not fit it.
    broken: bool,
    stamp: Option<Stamp>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The file is no longer what was read.
    ChangedOutside,
    /// Another file has that name.
    Exists,
    Failed(FileError),
}

/// What became of a change that somebody else made to the file.
#[derive(Debug, PartialEq, Eq)]
pub enum Outside {
    Reloaded,
    /// There are edits here too, so nothing was done.
    Conflict,
    Unreadable(FileError),
}

impl Custody {
    pub fn new(folder: Option<PathBuf>) -> Custody {
        Custody { folder, journal: None, broken: false, stamp: None }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Writes down edits to a text. It reports a failure once.
    pub fn record(&mut self, source: &Source, entries: &[impl Serialize]) -> Result<(), FileError> {
        if entries.is_empty() || self.broken {
            return Ok(());
        }
        let mut write = || {
            let folder = self.folder.as_deref().ok_or_else(|| std::io::Error::other("there is no home folder"))?;
            let journal = match &mut self.journal {
                Some(journal) => journal,
                none => none.insert(Journal::begin(folder, source)?),
            };
            entries.iter().try_for_each(|entry| journal.append(entry))
        };
        let written = write();
        self.broken = written.is_err();
        written.map_err(|cause| FileError::whole("unsaved edits cannot be kept for recovery", cause))
    }

    /// Drops the journal, once its edits are saved or given up.
    pub fn forget(&mut self) {
        self.journal.take().into_iter().for_each(Journal::discard);
        (self.broken, self.stamp) = (false, None);
    }

    /// What the file holds, if that is no longer what was read. Each change is reported once.
    pub fn news(&mut self, read: &Source) -> Option<Result<Source, FileError>> {
        let path = read.path.as_ref()?;
        let stamp = Stamp::of(path);
        if self.stamp.replace(stamp).or(read.stamp) == Some(stamp) || !path.is_file() {
            return None;
        }
        Some(Source::read(path)).filter(|now| !now.as_ref().is_ok_and(|now| now.text == read.text))
    }
}

/// Without `overwrite` it replaces nothing but the very text that was read.
pub(super) fn replace(read: &Source, path: &Path, text: String, overwrite: bool) -> Result<Source, SaveError> {
    let _lock = lock_beside(path);
    if !overwrite && path.exists() {
        if read.path.as_ref().is_none_or(|own| own.canonicalize().ok() != path.canonicalize().ok()) {
            return Err(SaveError::Exists);
        }
        if Source::read(path).ok().is_none_or(|now| now.text != read.text) {
            return Err(SaveError::ChangedOutside);
        }
    }
    write_file(path, &text).map_err(SaveError::Failed)?;
    Ok(Source { path: Some(path.into()), ..Source::new(path.display(), text) })
}

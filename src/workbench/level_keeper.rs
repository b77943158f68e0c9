//! An edited level's life on disk.

use std::path::{Path, PathBuf};

use super::custody::{Custody, replace};
use super::{Easel, Outside, SaveError};
use crate::files::{FileError, LevelFile, RecoveredLevel, Source};

pub struct LevelKeeper(Custody);

impl LevelKeeper {
    pub fn new(journals: Option<PathBuf>) -> LevelKeeper {
        LevelKeeper(Custody::new(journals))
    }

    /// Edits that an earlier editor of this level left unsaved.
    pub fn leftovers(&self, file: &LevelFile) -> Result<Option<RecoveredLevel>, FileError> {
        self.0.folder().map_or(Ok(None), |folder| file.recover(folder))
    }

    pub fn restore(&mut self, easel: &mut Easel, recovered: RecoveredLevel) -> Result<(), FileError> {
        self.open(easel, recovered.file);
        easel.extend(recovered.sketches);
        self.write_journal(easel)?;
        recovered.journal.discard();
        Ok(())
    }

    pub fn write_journal(&mut self, easel: &mut Easel) -> Result<(), FileError> {
        self.0.record(&easel.saved().journal_source(), &easel.take_unjournalled())
    }

    /// Drops the journal, once its edits are saved or given up.
    pub fn forget(&mut self) {
        self.0.forget();
    }

    pub fn save(&mut self, easel: &mut Easel, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        easel.mark_saved(replace(&easel.saved().source, path, easel.text(), overwrite)?);
        self.forget();
        Ok(())
    }

    /// Takes a change that somebody else made to the file, if that costs no edit.
    pub fn poll(&mut self, easel: &mut Easel) -> Option<Outside> {
        Some(match self.0.news(&easel.saved().source)? {
            Ok(_) if easel.is_changed() => Outside::Conflict,
            read => read.and_then(LevelFile::parse).map_or_else(Outside::Unreadable, |file| {
                self.open(easel, file);
                Outside::Reloaded
            }),
        })
    }

    /// Gives the edits up for what the file holds now.
    pub fn reload(&mut self, easel: &mut Easel) -> Result<(), FileError> {
        let saved = easel.saved();
        let path = saved.source.path.as_deref();
        let file = path.map_or_else(|| Ok(saved.clone()), |path| Source::read(path).and_then(LevelFile::parse))?;
        self.open(easel, file);
        Ok(())
    }

    fn open(&mut self, easel: &mut Easel, file: LevelFile) {
        easel.reopen(file);
        self.forget();
    }
}

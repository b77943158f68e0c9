//! A document's life on disk: its journal, its saves, and changes made to its file by others.

use std::path::{Path, PathBuf};

use super::custody::{Custody, replace};
use super::{Document, Outside, SaveError};
use crate::files::{CaseFile, Draft, Entry, FileError, Journal, Recovered};

pub struct Keeper {
    custody: Custody,
    /// As the journal has them.
    drafts: Vec<Draft>,
}

impl Keeper {
    pub fn new(folder: Option<PathBuf>) -> Keeper {
        Keeper { custody: Custody::new(folder), drafts: Vec::new() }
    }

    /// Edits that an earlier editor of this file left unsaved.
    pub fn leftovers(&self, document: &Document) -> Result<Option<Recovered>, FileError> {
        self.custody.folder().map_or(Ok(None), |folder| Journal::recover(folder, document.saved()))
    }

    /// Takes leftover edits up, each of them as a step that can be undone.
    pub fn restore(
        &mut self,
        document: &mut Document,
        Recovered { file, edits, drafts, journal }: Recovered,
    ) -> Result<(), FileError> {
        document.reopen(file)?;
        self.forget();
        let restored = edits.into_iter().try_for_each(|edit| document.apply("a recovered edit", edit));
        restored.map_err(|problem| FileError::whole("recovery", problem))?;
        self.write_journal(document, &drafts)?;
        journal.discard();
        Ok(())
    }

    /// Writes down the edits made since the last call. It reports a failure once.
    pub fn write_journal(&mut self, document: &mut Document, drafts: &[Draft]) -> Result<(), FileError> {
        let mut entries: Vec<Entry> = document.take_unjournalled().into_iter().map(Entry::Edit).collect();
        if self.drafts != drafts {
            self.drafts = drafts.into();
            entries.push(Entry::Drafts(drafts.into()));
        }
        self.custody.record(&document.saved().source, &entries)
    }

    /// Drops the journal, once its edits are saved or given up.
    pub fn forget(&mut self) {
        self.custody.forget();
        self.drafts.clear();
    }

    pub fn save(&mut self, document: &mut Document, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        document.revert();
        document.mark_saved(replace(&document.saved().source, path, document.text(), overwrite)?);
        self.forget();
        Ok(())
    }

    /// Looks whether the file has changed, and takes the change if that costs no edit. Each change is reported once.
    pub fn poll(&mut self, document: &mut Document) -> Option<Outside> {
        let taken = match self.custody.news(&document.saved().source)? {
            Ok(_) if document.is_changed() => return Some(Outside::Conflict),
            read => read.and_then(CaseFile::parse).and_then(|file| document.reopen(file)),
        };
        Some(taken.map_or_else(Outside::Unreadable, |()| {
            self.forget();
            Outside::Reloaded
        }))
    }

    /// Takes what the file holds now, and makes the edits again on top of it.
    pub fn keep_both(&mut self, document: &mut Document) -> Result<(), FileError> {
        let saved = document.saved();
        let Some(path) = saved.source.path.clone() else { return Ok(()) };
        let (file, refuse) = (CaseFile::read(&path)?, |problem| FileError::whole(path.display(), problem));
        let edit = file.base.rebase(&saved.base, document.base()).map_err(refuse)?;
        Document::new(file.clone())?.apply("", edit.clone()).map_err(refuse)?;
        document.reopen(file)?;
        self.forget();
        document.apply("your edits", edit).map_err(refuse)
    }

    /// Gives the edits up for what the file holds now.
    pub fn reload(&mut self, document: &mut Document) -> Result<(), FileError> {
        let saved = document.saved();
        let file = saved.source.path.as_deref().map_or_else(|| Ok(saved.clone()), CaseFile::read)?;
        document.reopen(file)?;
        self.forget();
        Ok(())
    }
}

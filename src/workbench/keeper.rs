//! A document's life on disk: its journal, its saves, and changes made to its file by others.

use std::path::{Path, PathBuf};

use super::Document;
use crate::files::{CaseFile, Draft, Entry, FileError, Journal, Recovered, Source, Stamp, lock_beside, write_file};

pub struct Keeper {
    /// Where journals go, if the user has such a folder.
    folder: Option<PathBuf>,
    journal: Option<Journal>,
    /// The journal has missed an edit, so later ones would not fit it.
    broken: bool,
    /// As the journal has them.
    drafts: Vec<Draft>,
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

impl Keeper {
    pub fn new(folder: Option<PathBuf>) -> Keeper {
        Keeper { folder, journal: None, broken: false, drafts: Vec::new(), stamp: None }
    }

    /// Edits that an earlier editor of this file left unsaved.
    pub fn leftovers(&self, document: &Document) -> Result<Option<Recovered>, FileError> {
        self.folder.as_ref().map_or(Ok(None), |folder| Journal::recover(folder, document.saved()))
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
        if entries.is_empty() || self.broken {
            return Ok(());
        }
        let mut write = || {
            let folder = self.folder.as_deref().ok_or_else(|| std::io::Error::other("there is no home folder"))?;
            let journal = match &mut self.journal {
                Some(journal) => journal,
                none => none.insert(Journal::begin(folder, &document.saved().source)?),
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
        (self.broken, self.stamp, self.drafts) = (false, None, Vec::new());
    }

    /// Without `overwrite` it replaces nothing but the very text that was read.
    pub fn save(&mut self, document: &mut Document, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        document.revert();
        let (text, read) = (document.text(), &document.saved().source);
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
        document.mark_saved(Source { path: Some(path.into()), ..Source::new(path.display(), text) });
        self.forget();
        Ok(())
    }

    /// Looks whether the file has changed, and takes the change if that costs no edit. Each change is reported once.
    pub fn poll(&mut self, document: &mut Document) -> Option<Outside> {
        let path = document.saved().source.path.clone()?;
        let stamp = Stamp::of(&path);
        if self.stamp.replace(stamp) == Some(stamp) || !path.is_file() {
            return None;
        }
        let taken = match Source::read(&path) {
            Ok(now) if now.text == document.saved().source.text => return None,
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

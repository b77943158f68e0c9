//! Unsaved edits, kept on disk as they are made so that a crash or a hang-up loses none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{fingerprint, private_folder, resolve};
use super::notation::FORMAT;
use super::{CaseFile, FileError, Source, from_ron, to_ron, write_file};
use crate::cbr::{Edit, Name};

/// A case as text that has not been applied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub situation: usize,
    pub id: Name,
    /// The case's own text when the draft was begun.
    pub original: String,
    pub text: String,
}

/// A line of a journal.
#[derive(Debug, Serialize, Deserialize)]
pub enum Entry {
    Edit(Edit),
    /// All the drafts that there are now.
    Drafts(Vec<Draft>),
}

/// The journal of one editor. It is locked for as long as that editor lives.
#[derive(Debug)]
pub struct Journal {
    file: File,
    path: PathBuf,
    copying: Option<std::thread::JoinHandle<()>>,
}

/// Edits that an editor left behind.
#[derive(Debug)]
pub struct Recovered {
    /// The file as it was when they were made.
    pub file: CaseFile,
    pub edits: Vec<Edit>,
    pub drafts: Vec<Draft>,
    pub journal: Journal,
}

fn prefix(source: &Source) -> String {
    let identity = source.path.as_deref().map_or(source.name.clone(), |path| resolve(path).display().to_string());
    format!("{:016x}-", fingerprint(&identity))
}

fn heading(source: &Source) -> String {
    format!("// format {FORMAT}, on a text of {} bytes", source.text.len())
}

fn original(journal: &Path) -> PathBuf {
    journal.with_extension("original")
}

impl Drop for Journal {
    /// Closing the file would leave the lock with any child process that has not yet let go of its copy.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Journal {
    pub fn begin(folder: &Path, source: &Source) -> io::Result<Journal> {
        private_folder(folder)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let path = folder.join(format!("{}{now}-{}.edits", prefix(source), std::process::id()));
        let mut file = File::create_new(&path)?;
        file.lock()?;
        writeln!(file, "{}", heading(source))?;
        // The copy is wanted only if the file changes before recovery, so no key has to wait for it.
        let (copy, text) = (original(&path), source.text.clone());
        Ok(Journal { file, path, copying: Some(std::thread::spawn(move || _ = write_file(&copy, &text))) })
    }

    pub fn append(&mut self, entry: &impl Serialize) -> io::Result<()> {
        self.file.write_all(format!("{}\n", to_ron(entry)).as_bytes())
    }

    /// Deletes the journal, once its edits are saved or given up.
    pub fn discard(mut self) {
        self.copying.take().map(std::thread::JoinHandle::join);
        let _ = (fs::remove_file(original(&self.path)), fs::remove_file(&self.path));
    }

    /// The journals for this text that no living editor holds, the newest first.
    pub(super) fn abandoned(folder: &Path, source: &Source) -> impl Iterator<Item = Journal> + use<> {
        let prefix = prefix(source);
        let ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&prefix) && name.ends_with(".edits")
        };
        let mut paths: Vec<PathBuf> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path()).filter(ours).collect();
        paths.sort();
        paths.into_iter().rev().filter_map(|path| {
            let file = File::open(&path).ok().filter(|held| held.try_lock().is_ok())?;
            Some(Journal { file, path, copying: None })
        })
    }

    /// Its entries, and the text that they were made on, given what the file holds now.
    pub(super) fn read<E: DeserializeOwned>(
        &self,
        now: &Source,
    ) -> Result<(Vec<E>, Result<Source, FileError>), FileError> {
        let bytes = fs::read(&self.path).map_err(|cause| FileError::whole(self.path.display(), cause))?;
        let text = String::from_utf8_lossy(&bytes);
        // A line that the crash cut short ends the edits.
        let entries = text.lines().skip(1).map_while(|line| from_ron(line).ok()).collect();
        let then = match Source::read(&original(&self.path)) {
            // The editor died before the copy was whole.
            Err(_) if text.lines().next() == Some(&heading(now)) => Ok(now.clone()),
            copy => copy.map(|copy| Source { text: copy.text, ..now.clone() }),
        };
        Ok((entries, then))
    }

    /// The newest journal for this file that no living editor holds.
    pub fn recover(folder: &Path, file: &CaseFile) -> Result<Option<Recovered>, FileError> {
        for journal in Journal::abandoned(folder, &file.source) {
            let (entries, then) = journal.read(&file.source)?;
            let (mut edits, mut drafts) = (Vec::new(), Vec::new());
            for entry in entries {
                match entry {
                    Entry::Edit(edit) => edits.push(edit),
                    Entry::Drafts(now) => drafts = now,
                }
            }
            let then = match then {
                _ if edits.is_empty() => file.clone(),
                Ok(source) if source == file.source => file.clone(),
                source => CaseFile::parse(source?)?,
            };
            let unsaved = |then: &CaseFile| {
                let mut base = then.base.clone();
                edits.iter().try_for_each(|edit| base.apply(edit.clone()).map(drop)).ok();
                !drafts.is_empty() || base != file.base && base != then.base
            };
            match Some(then).filter(unsaved) {
                Some(file) => return Ok(Some(Recovered { file, edits, drafts, journal })),
                None => journal.discard(),
            }
        }
        Ok(None)
    }
}

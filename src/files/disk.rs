use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use etcetera::BaseStrategy;

use super::FileError;

const MAX_LINKS: usize = 40;

/// The file that a path leads to, even if that does not exist yet. A rename onto a symlink would replace the link.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let last = std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS).last().unwrap_or_default();
    last.canonicalize().or_else(|_| std::path::absolute(&last)).unwrap_or(last)
}

/// A file that is written piece by piece and replaces the old one whole or not at all, keeping its mode and any symlink.
pub struct Spool {
    path: PathBuf,
    target: Target,
}

enum Target {
    File(BufWriter<AtomicWriteFile>),
    /// A pipe or a device, which must not be replaced.
    Stream(File),
}

fn unwritable(path: &Path, cause: io::Error) -> FileError {
    FileError::whole(path.display(), format_args!("cannot be written: {cause}"))
}

impl Spool {
    pub fn open(path: &Path) -> Result<Spool, FileError> {
        let target = match fs::metadata(path) {
            Ok(found) if !found.is_file() => File::create(path).map(Target::Stream),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("the file is read-only")),
            _ => AtomicWriteFile::open(resolve(path)).map(|file| Target::File(BufWriter::new(file))),
        };
        Ok(Spool { path: path.into(), target: target.map_err(|cause| unwritable(path, cause))? })
    }

    pub fn write(&mut self, text: &str) -> Result<(), FileError> {
        let written = match &mut self.target {
            Target::File(file) => file.write_all(text.as_bytes()),
            Target::Stream(stream) => stream.write_all(text.as_bytes()),
        };
        written.map_err(|cause| unwritable(&self.path, cause))
    }

    pub fn finish(self) -> Result<(), FileError> {
        let Target::File(file) = self.target else { return Ok(()) };
        file.into_inner()
            .map_err(|error| error.into_error())
            .and_then(AtomicWriteFile::commit)
            .map_err(|cause| unwritable(&self.path, cause))
    }
}

pub fn write_file(path: &Path, text: &str) -> Result<(), FileError> {
    let mut spool = Spool::open(path)?;
    spool.write(text)?;
    spool.finish()
}

/// The user's own folder for one kind of thing that is kept between runs.
pub fn state_folder(kind: &str) -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("precedent").join(kind))
}

/// Makes a folder that only its owner can enter, unless it exists.
pub fn private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Holds off other editors between checking a file and replacing it. The lock is on the folder, since the file's own
/// would be lost with the rename. Where folders cannot be locked there is only the check.
pub fn lock_beside(path: &Path) -> Option<File> {
    File::open(resolve(path).parent()?).ok().filter(|folder| folder.lock().is_ok())
}

/// A cheap sign that a file may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &Path) -> Stamp {
        Stamp(fs::metadata(path).and_then(|found| Ok((found.modified()?, found.len()))).ok())
    }

    /// File times are coarse, so a file that was written a moment ago can change again and keep its stamp.
    pub(super) fn is_settled(self) -> bool {
        self.0.is_some_and(|(modified, _)| modified.elapsed().is_ok_and(|age| age.as_secs() >= 2))
    }
}

/// FNV-1a over words. It is stored in files, so it must never change.
pub(super) fn fingerprint(text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x0000_0100_0000_01b3).rotate_left(29);
    text.as_bytes().chunks(8).map(word).chain([text.len() as u64; 2]).fold(0xcbf2_9ce4_8422_2325, mix)
}

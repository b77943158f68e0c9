use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mycbr::Project;
use super::{FileError, Mistake, Stamp, outline};

pub(super) const MAX_BYTES: u64 = 1 << 30;

/// A text, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    /// None for built-in data.
    pub path: Option<PathBuf>,
    pub text: Arc<String>,
    /// That of the file just before it was read, so that a large one need not be read again to see that it is the same.
    pub stamp: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Cases,
    Legend,
    Game,
    Level,
}

impl Source {
    pub fn new(name: impl ToString, text: impl Into<String>) -> Self {
        Source { name: name.to_string(), path: None, text: Arc::new(text.into()), stamp: None }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let refuse = |cause: &dyn std::fmt::Display| FileError::whole(path.display(), cause);
        if Project::is_at(path) {
            return Err(refuse(&"a myCBR project has to be imported first: `precedent import FILE -o cases.ron`"));
        }
        let too_large = || refuse(&format_args!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
        let stamp = Some(Stamp::of(path)).filter(|stamp| stamp.is_settled());
        let file = File::open(path).map_err(|cause| refuse(&cause))?;
        let size = file.metadata().map_err(|cause| refuse(&cause))?.len();
        if size > MAX_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        if file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| refuse(&cause))? as u64 > MAX_BYTES {
            return Err(too_large());
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
            FileError::whole(
                format_args!("{}:{line}", path.display()),
                "this is not UTF-8 text; save the file as UTF-8",
            )
        })?;
        Ok(Source { path: Some(path.into()), stamp, ..Source::new(path.display(), text) })
    }

    /// Goes by the first field that only one kind of file has.
    pub fn kind(&self) -> FileKind {
        self.told_kind().unwrap_or(FileKind::Cases)
    }

    /// Refuses a file that is plainly of another kind.
    pub(super) fn expect(&self, wanted: FileKind) -> Result<(), FileError> {
        let name = |kind| match kind {
            FileKind::Cases => "a case base",
            FileKind::Game => "a saved game",
            FileKind::Legend => "a legend",
            FileKind::Level => "a level",
        };
        match self.told_kind() {
            Some(kind) if kind != wanted => {
                Err(FileError::whole(&self.name, format_args!("this is {}, not {}", name(kind), name(wanted))))
            }
            _ => Ok(()),
        }
    }

    fn told_kind(&self) -> Option<FileKind> {
        let telling = |field| match field {
            "situations" | "graphs" | "sharing" | "game" | "about" => Some(FileKind::Cases),
            "scenario" | "steps" | "agent" => Some(FileKind::Game),
            "cargo" | "foes" | "cards" | "events" | "shields" => Some(FileKind::Legend),
            "map" => Some(FileKind::Level),
            _ => None,
        };
        outline::field_names(&self.text).find_map(telling)
    }

    pub(super) fn error(&self, mistakes: impl IntoIterator<Item = Mistake>) -> FileError {
        FileError::new(self, mistakes.into_iter().collect())
    }

    /// Shows each cause at the place that its path of fields, keys and indexes leads to.
    pub fn error_at<'a>(&self, faults: impl IntoIterator<Item = (&'a [String], &'a str)>) -> FileError {
        let root = outline::parse(&self.text, outline::CASE_DEPTH).ok();
        let span = |path| root.as_ref().map_or(0..0, |root| outline::locate(&self.text, root, path));
        self.error(faults.into_iter().map(|(path, cause)| Mistake::new(span(path), cause)))
    }
}

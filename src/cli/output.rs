use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::printable;

/// Standard output, on which a closed pipe is an error value and never a panic.
pub struct Out(BufWriter<StdoutLock<'static>>);

impl Out {
    pub fn new() -> Out {
        Out(BufWriter::new(io::stdout().lock()))
    }

    /// A line for people, with any control codes made visible.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.0, "{}", printable(&text.to_string()))?)
    }

    pub fn json(&mut self, value: &serde_json::Value) -> Result<()> {
        Ok(writeln!(self.0, "{}", crate::files::printable_json(&value.to_string()))?)
    }

    pub fn raw(mut self, text: &str) -> Result<()> {
        self.0.write_all(text.as_bytes())?;
        self.finish()
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}

/// To standard error, which may be closed too.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn note(message: impl Display) {
    report(printable(&message.to_string()));
}

/// Refuses, before any work is done, a path that is taken or cannot be made.
pub fn claim(path: &Path, force: bool) -> Result<()> {
    if path.is_dir() {
        bail!("{}: this is a folder", path.display());
    }
    if !force && path.symlink_metadata().is_ok() {
        bail!("{}: this file exists; add --force to replace it", path.display());
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => bail!("{}: there is no folder {}", path.display(), folder.display()),
        None => Ok(()),
    }
}

/// Drawn only on a terminal.
pub fn progress(total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {msg}").expect("the template is valid");
    ProgressBar::new(total).with_style(style.progress_chars("#>-")).with_finish(indicatif::ProgressFinish::AndClear)
}

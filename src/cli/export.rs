use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::output::{claim, note};
use crate::files::{CaseFile, write_csv, write_file, write_json};

/// Writes a case base as RON, JSON or CSV
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  precedent export default -o mine.ron\n  precedent export mine.ron --situation basic -o basic.csv"
)]
pub struct Export {
    /// A case base file, or one of default, compact and paper
    cases: String,
    /// The one situation to write, which CSV needs where there are several
    #[arg(long, value_name = "NAME")]
    situation: Option<String>,
    /// The file to write, ending in .ron, .json or .csv
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Export {
    pub fn run(self) -> Result<()> {
        claim(&self.output, self.force)?;
        let CaseFile { source, base } = CaseFile::load(&self.cases)?;
        let chosen = || base.choose(self.situation.as_deref()).context("--situation");
        let (text, cases) = match (extension(&self.output).as_str(), &self.situation) {
            ("ron", None) => (source.text.to_string(), base.case_count()),
            ("ron", Some(_)) => bail!("a .ron export holds every situation: leave --situation out"),
            ("json", None) => (write_json(&base), base.case_count()),
            ("json", Some(_)) => (write_json(&base.only(chosen()?)), base.situations()[chosen()?].len()),
            ("csv", _) => (write_csv(&base.situations()[chosen()?]), base.situations()[chosen()?].len()),
            _ => bail!("{}: the name must end in .ron, .json or .csv", self.output.display()),
        };
        write_file(&self.output, &text)?;
        note(format_args!("{}: {cases} cases", self.output.display()));
        Ok(())
    }
}

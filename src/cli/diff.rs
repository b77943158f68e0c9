use anyhow::Result;
use serde_json::json;

use super::output::Out;
use crate::cbr::CaseBase;
use crate::files::{CaseFile, builtin};

/// Shows what changed between two case bases, value by value
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  precedent diff default mine.ron\n  git difftool -y -x \"precedent diff\" -- mine.ron"
)]
pub struct Diff {
    /// The case base before: a file, or one of default, compact and paper
    old: String,
    /// The case base after
    new: String,
    /// Print a line of JSON for each change
    #[arg(long)]
    json: bool,
}

/// Git gives an empty file for the side on which a file does not exist.
fn side(name: &str) -> Result<CaseBase> {
    let source = builtin::cases(name)?;
    Ok(if source.text.is_empty() { CaseBase::default() } else { CaseFile::parse(source)?.base })
}

impl Diff {
    pub fn run(self) -> Result<()> {
        let mut out = Out::new();
        for change in side(&self.old)?.changes_to(&side(&self.new)?) {
            if self.json { out.json(&json!(change)) } else { out.line(change) }?;
        }
        out.finish()
    }
}

//! Choosing from a myCBR project: by options for `import`, and by questions for `edit`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Failed;
use super::output::{claim, note};
use crate::files::mycbr::{Choice, Imported, Offer, Project, Refusal};
use crate::files::{printable, write_file};

#[derive(clap::Args)]
#[command(next_help_heading = "myCBR projects")]
pub struct ProjectOptions {
    /// The case base to take [default: the only one that has cases]
    #[arg(long, value_name = "NAME")]
    casebase: Option<String>,
    /// The amalgamation to take the weights and measures from [default: the active one]
    #[arg(long, value_name = "NAME")]
    amalgamation: Option<String>,
}

fn listing(options: &[(String, String)]) -> String {
    options.iter().map(|(name, detail)| format!("{name} ({detail})")).collect::<Vec<_>>().join(", ")
}

/// An empty answer gives the default.
fn ask(question: &str, default: &str) -> Result<String> {
    write!(io::stderr(), "{} [{}]: ", printable(question), printable(default))?;
    let mut line = String::new();
    if io::stdin().read_line(&mut line)? == 0 {
        bail!("nothing was imported");
    }
    Ok(Some(line.trim()).filter(|answer| !answer.is_empty()).unwrap_or(default).into())
}

fn pick(what: &str, options: &[(String, String)]) -> Result<String> {
    options.iter().zip(1..).for_each(|((name, detail), nth)| note(format_args!("  {nth}. {name} ({detail})")));
    loop {
        let answer = ask(&format!("Which {what}?"), "1")?;
        let numbered = answer.parse::<usize>().ok().and_then(|nth| options.get(nth.checked_sub(1)?));
        if let Some((name, _)) = numbered.or_else(|| options.iter().find(|(name, _)| *name == answer)) {
            return Ok(name.clone());
        }
    }
}

impl ProjectOptions {
    fn choice(&self) -> Choice {
        Choice { casebase: self.casebase.clone(), amalgamation: self.amalgamation.clone() }
    }

    pub fn check_unused(&self) -> Result<()> {
        if self.casebase.is_some() || self.amalgamation.is_some() {
            bail!("--casebase and --amalgamation are for myCBR projects, whose names end in .prj, .zip or .myCBR");
        }
        Ok(())
    }

    pub fn import(&self, path: &Path) -> Result<Imported> {
        let (option, Offer { casebases, amalgamations }) = match Project::read(path)?.import(&self.choice()) {
            Ok(imported) => return Ok(imported),
            Err(Refusal::Unusable(error)) => return Err(error.into()),
            Err(Refusal::Casebase(offer)) => ("several case bases have cases, so choose one with --casebase", offer),
            Err(Refusal::Amalgamation(offer)) => {
                ("no amalgamation is active, so choose one with --amalgamation", offer)
            }
        };
        note(format_args!("error: {}: {option}", path.display()));
        note(format_args!("  case bases: {}", listing(&casebases)));
        note(format_args!("  amalgamations: {}", listing(&amalgamations)));
        Err(Failed.into())
    }

    /// Offers to import a project, and gives the file to edit.
    pub fn offer(&self, path: &Path) -> Result<PathBuf> {
        let (project, mut choice, name) = (Project::read(path)?, self.choice(), path.display());
        let suggested = PathBuf::from(path.file_name().unwrap_or_default()).with_extension("ron");
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            bail!("this needs a terminal; without one, use `precedent import {name} -o {}`", suggested.display());
        }
        note(format_args!("{name} is a myCBR project. It stays as it is, and can be imported into a file to edit."));
        let imported = loop {
            match project.import(&choice) {
                Ok(imported) => break imported,
                Err(Refusal::Unusable(error)) => return Err(error.into()),
                Err(Refusal::Casebase(offer)) => choice.casebase = Some(pick("case base", &offer.casebases)?),
                Err(Refusal::Amalgamation(offer)) => {
                    choice.amalgamation = Some(pick("amalgamation", &offer.amalgamations)?)
                }
            }
        };
        imported.remarks().iter().for_each(|line| note(format_args!("  {line}")));
        loop {
            let default = suggested.to_string_lossy();
            let answer = ask("Import it? Enter for yes, n for no, or another file name", &default)?;
            let target = match answer.to_lowercase().as_str() {
                "y" | "yes" => suggested.clone(),
                "n" | "no" | "q" => bail!("nothing was imported"),
                _ => answer.into(),
            };
            if target.is_file() && !Project::is_at(&target) {
                let question = format!("{} exists, and is never replaced. Open it as it is?", target.display());
                if ask(&question, "y")?.starts_with(['y', 'Y']) {
                    return Ok(target);
                }
            } else if Project::is_at(&target) {
                note("The new file is RON, so its name should end in .ron.");
            } else {
                match claim(&target, false).and_then(|()| Ok(write_file(&target, &imported.text())?)) {
                    Ok(()) => return Ok(target),
                    Err(error) => note(error),
                }
            }
        }
    }
}

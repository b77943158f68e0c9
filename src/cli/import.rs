use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::export::extension;
use super::output::{Out, claim, note};
use super::project::ProjectOptions;
use crate::agent::Casebook;
use crate::cbr::{CaseBase, Edit, counted};
use crate::files::mycbr::Project;
use crate::files::{
    self, CaseFile, ImportCounts, Sheet, Source, builtin, infer_cases, lock_beside, read_json, write_cases, write_file,
};

/// Makes a case base from CSV, JSON or a myCBR project, or brings rows into one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  precedent import cars.csv -o cars.ron\n  \
                        precedent import project.prj -o cases.ron\n  \
                        precedent import basic.csv --into mine.ron --situation basic --dry-run")]
pub struct Import {
    /// A CSV file, JSON as `export` writes it, or a myCBR project (.prj, .zip or .myCBR)
    file: PathBuf,
    /// The new case base to write
    #[arg(short, long, value_name = "CASES", required_unless_present = "into", conflicts_with = "into")]
    output: Option<PathBuf>,
    /// The case base to change. Rows with a known id update that case, and others are added
    #[arg(long, value_name = "CASES")]
    into: Option<PathBuf>,
    /// The situation that the rows belong to [default: the only one, or for a new case base the file's name]
    #[arg(long, value_name = "NAME")]
    situation: Option<String>,
    /// For a new case base, take this column for text even if it looks like numbers
    #[arg(long, value_name = "COLUMN", requires = "output")]
    text: Vec<String>,
    /// For a new case base, the attribute that the others are there to predict
    #[arg(long, value_name = "ATTRIBUTE", requires = "output")]
    solution: Option<String>,
    /// Also delete the situation's cases that the file does not have
    #[arg(long, requires = "into")]
    replace: bool,
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace the new file if it exists
    #[arg(long)]
    force: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let mut out = Out::new();
        if !Project::is_at(&self.file) {
            self.project.check_unused()?;
        }
        let mut remarks = Vec::new();
        let (path, counts) = match (&self.output, &self.into) {
            (Some(path), _) if Project::is_at(&self.file) => (path, self.convert(path, &mut remarks)?),
            (Some(path), _) => (path, self.create(path, &mut out)?),
            (_, Some(path)) => (path, self.update(path, &mut out)?),
            (None, None) => bail!("give -o or --into"),
        };
        let dry = if self.dry_run { " (dry run: nothing was written)" } else { "" };
        if self.json {
            let mut json = json!(counts);
            Project::is_at(&self.file).then(|| json["remarks"] = remarks.into());
            out.json(&json)?;
        } else {
            remarks.iter().try_for_each(|line| out.line(line))?;
            out.line(format_args!("{}: {counts}{dry}", path.display()))?;
        }
        out.finish()
    }

    fn is_json(&self) -> bool {
        extension(&self.file) == "json"
    }

    fn name_solution(&self, base: &mut CaseBase) -> Result<()> {
        let Some((name, first)) = self.solution.as_ref().zip(base.situations().first()) else { return Ok(()) };
        let edit = Edit::solution(0, first.model(), Some(first.model().find_typed(name).context("--solution")?));
        Ok(base.apply(edit).map(drop)?)
    }

    fn convert(&self, path: &Path, remarks: &mut Vec<String>) -> Result<ImportCounts> {
        if Project::is_at(path) {
            bail!("{}: the new file is RON, so its name should end in .ron", path.display());
        }
        claim(path, self.force || self.dry_run)?;
        let mut imported = self.project.import(&self.file)?;
        if let Some(name) = &self.situation {
            imported.base.find(name).context("--situation: each concept becomes a situation of its own name")?;
        }
        self.name_solution(&mut imported.base)?;
        if !self.dry_run {
            write_file(path, &imported.text())?;
        }
        *remarks = imported.remarks();
        remarks.extend(imported.base.situations().iter().map(|situation| {
            let sizes = [counted(situation.len(), "case"), counted(situation.attributes().len(), "attribute")];
            format!("situation {}: {}, {}", situation.name(), sizes.join(", "), situation.model().total)
        }));
        Ok(ImportCounts { added: imported.cases, ..ImportCounts::default() })
    }

    fn create(&self, path: &Path, out: &mut Out) -> Result<ImportCounts> {
        claim(path, self.force || self.dry_run)?;
        let source = Source::read(&self.file)?;
        let name = self
            .situation
            .clone()
            .unwrap_or_else(|| self.file.file_stem().unwrap_or_default().to_string_lossy().into());
        let mut base =
            if self.is_json() { read_json(&source)? } else { infer_cases(source.clone(), &name, &self.text)? };
        self.name_solution(&mut base)?;
        if base.game.is_some() {
            Casebook::new(base.clone()).map_err(|problems| source.problems(&problems))?;
        }
        if !self.dry_run {
            write_file(path, &write_cases(&base))?;
        }
        let inferred = base.situations().iter().filter(|_| !self.is_json() && !self.json);
        for attribute in inferred.flat_map(|situation| situation.attributes()) {
            let kind: String = attribute.kind.notation().chars().take(70).collect();
            out.line(format_args!(
                "{}: weight {}, {}, {kind}",
                attribute.name,
                attribute.weight,
                attribute.measure.notation()
            ))?;
        }
        Ok(ImportCounts { added: base.case_count(), ..ImportCounts::default() })
    }

    fn update(&self, path: &Path, out: &mut Out) -> Result<ImportCounts> {
        if !path.exists() && builtin::CASE_BASES.iter().any(|(name, _)| Path::new(name) == path) {
            bail!(
                "{0} is built in and cannot change: first copy it with `precedent export {0} -o mine.ron`",
                path.display()
            );
        }
        let source = Source::read(&self.file)?;
        let _lock = lock_beside(path);
        let file = CaseFile::read(path)?;
        let (base, total) = self.bring_in(source, file.base.clone())?;
        let outliers = base.out_of_range().saturating_sub(file.base.out_of_range());
        if outliers > 0 {
            note(format_args!("{} now out of range, which `precedent check` lists", counted(outliers, "value")));
        }
        if self.dry_run && !self.json {
            file.base.changes_to(&base).iter().try_for_each(|change| out.line(change))?;
        } else if !self.dry_run && base != file.base {
            write_file(path, &file.patched(&base))?;
        }
        Ok(total)
    }

    fn bring_in(&self, source: Source, mut base: CaseBase) -> Result<(CaseBase, ImportCounts)> {
        let for_game = base.game.is_some();
        let vet = |case: &_| if for_game { Casebook::vet(case) } else { Ok(()) };
        if !self.is_json() {
            let index = base.choose(self.situation.as_deref()).context("--situation")?;
            let sheet = Sheet::for_model(source, base.situations()[index].model())?;
            return Ok(files::Import::from_sheet(&sheet, &base, index, vet)?.finish(self.replace)?);
        }
        let (other, mut total) = (read_json(&source)?, ImportCounts::default());
        let only = self.situation.as_ref().map(|name| other.find(name)).transpose().context(source.name.clone())?;
        for (_, from) in other.situations().iter().enumerate().filter(|(at, _)| only.is_none_or(|only| only == *at)) {
            let import =
                base.find(from.name()).and_then(|index| files::Import::from_cases(from.cases(), &base, index, vet));
            let counts;
            (base, counts) = import.and_then(|import| import.finish(self.replace)).context(source.name.clone())?;
            total += counts;
        }
        Ok((base, total))
    }
}

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::interactive::Display;
use super::output::Out;
use crate::agent::{History, Style};
use crate::andor::{HeroSet, Setup};
use crate::files::{CaseFile, LevelFile, SavedGame, append_answer, load_rules, read_answers};
use crate::sally::study::{Event, MEASURED, Statement, Study, Summary};
use crate::tui::{self, Screen};

/// Plays the Sarah and Sally puzzles, edits a level, or runs the paper's study
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  precedent sally 5\n  precedent sally --edit mine.ron")]
pub struct Sally {
    /// A level file, or a built-in level's number or name [default: the first that you have not solved]
    level: Option<String>,
    /// Open the level in the editor; a file that does not exist yet starts as an empty room
    #[arg(long)]
    edit: bool,
    /// Control both yourself
    #[arg(long)]
    both: bool,
    /// Run the paper's study, and append the answers to this file
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = ANSWERS)]
    #[arg(conflicts_with_all = ["level", "edit", "both"])]
    study: Option<PathBuf>,
    /// Print the paper's tables from the study's files
    #[arg(long, value_name = "FILE", num_args = 0.., default_missing_value = ANSWERS)]
    #[arg(conflicts_with_all = ["level", "edit", "both", "study"])]
    summary: Option<Vec<PathBuf>>,
    /// Print the summary as JSON
    #[arg(long, requires = "summary")]
    json: bool,
    /// Fixes Sally's choice of words, and what she does at random
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    display: Display,
}

const ANSWERS: &str = "sally-study.ron";

impl Sally {
    pub fn run(self) -> Result<()> {
        if let Some(files) = &self.summary {
            let events = files.iter().map(|path| read_answers(path)).collect::<Result<Vec<_>, _>>()?;
            return summarise(&Summary(events.concat()), self.json);
        }
        let file = match self.level.as_deref() {
            Some(name) if self.edit && name.ends_with(".ron") && !Path::new(name).exists() => {
                Some(LevelFile::blank(Some(Path::new(name))))
            }
            None if self.edit => Some(LevelFile::blank(None)),
            name => name.map(LevelFile::load).transpose()?,
        };
        file.as_ref().filter(|_| !self.edit).map(LevelFile::level).transpose()?;
        let rules = std::sync::Arc::new(load_rules("1")?);
        let history = History::new(&rules, Setup { heroes: HeroSet::ALL, seed: self.seed, scatter: false });
        let game = SavedGame::new(rules, Style::Cases, "default", history);
        let mut launch = self.display.launch(CaseFile::load("default")?, game, None)?;
        launch.screen = if self.edit { Screen::Level } else { Screen::Puzzles };
        (launch.puzzles.level, launch.puzzles.both) = (file, self.both);
        if let Some(path) = self.study {
            // A file of something else must not be appended to, and one that cannot be written must fail now.
            path.exists().then(|| read_answers(&path)).transpose()?;
            let study = Study::new(RandomState::new().hash_one(0));
            append_answer(&path, &study.participant, Event::Started)?;
            launch.puzzles.study = Some((study, path));
        }
        tui::run(launch)
    }
}

fn summarise(summary: &Summary, as_json: bool) -> Result<()> {
    use Statement::*;
    let conditions = |statement| {
        [("Baseline", true), ("Coop AI", false)].map(|(name, both)| (name, summary.counts(statement, Some(both))))
    };
    let rows = [
        ("Controls OK", ControlsOk),
        ("Prefer baseline", PreferBaseline),
        ("Intelligent", Intelligent),
        ("Helpful", Helpful),
        ("Likeable", Likeable),
        ("Lazy", Lazy),
    ];
    let table4 = rows.map(|(name, statement)| (name, summary.counts(statement, None)));
    let table2 = MEASURED.map(|level| {
        let [baseline, coop] = [true, false].map(|both| summary.questionnaires(level, both));
        (level, baseline + coop, baseline)
    });
    let solved: Vec<usize> = (1..=*MEASURED.end()).map(|level| summary.solved(level)).collect();
    let mut out = Out::new();
    if as_json {
        let object = |rows: &[(&str, [usize; 4])]| -> Map<String, Value> {
            rows.iter().map(|(name, counts)| (name.to_lowercase().replace(' ', "_"), json!(counts))).collect()
        };
        let table2 =
            table2.map(|(level, all, baseline)| json!({"level": level, "participants": all, "baseline": baseline}));
        out.json(&json!({
            "participants": summary.participants(), "solved": solved, "table2": table2.collect::<Vec<_>>(),
            "table3": {"fun": object(&conditions(Fun)), "difficult": object(&conditions(Difficult))},
            "table4": object(&table4),
        }))?;
        return out.finish();
    }
    out.line(format_args!(
        "{} started. Levels 1 to {} were solved by {solved:?}.",
        summary.participants(),
        solved.len()
    ))?;
    out.line("")?;
    out.line("Table 2: level     participants   baseline")?;
    for (level, all, baseline) in table2 {
        out.line(format_args!("{level:<20}{all:>11}{baseline:>11}"))?;
    }
    let tables =
        [("Table 3: fun", &conditions(Fun)[..]), ("Table 3: difficult", &conditions(Difficult)), ("Table 4", &table4)];
    for (title, rows) in tables {
        out.line("")?;
        out.line(format_args!("{title:20}{:>11}{:>11}{:>11}{:>11}", "--", "-", "+", "++"))?;
        for (name, counts) in rows {
            let total = counts.iter().sum::<usize>() as f64;
            let cell = |count: usize| match count {
                0 => "0".into(),
                _ => format!("{count} ({}%)", (100.0 * count as f64 / total).round()),
            };
            out.line(format_args!("{name:20}{}", counts.map(|count| format!(" {:>10}", cell(count))).concat()))?;
        }
    }
    out.finish()
}

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::Failed;
use super::accuracy::{self, Trial};
use super::options::{GameOptions, mismatch};
use super::output::{Out, report};
use crate::agent::{Agent, Audited, Blame, PinState, Style, play_seeds};
use crate::andor::{Legend, Rules, Setup};
use crate::cbr::{Accuracy, Finding};
use crate::files::{CaseFile, FileError, FileKind, SavedGame, builtin, vet_rules};

/// Validates case bases, legends, levels and saved games, and runs pinned decisions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent check mine.ron --scatter --games 1000")]
pub struct Check {
    /// Files, or built-in names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Games to play in search of cases that are never retrieved
    #[arg(long, default_value_t = 500, value_name = "N")]
    games: u64,
    /// Give the leave-one-out accuracy for this attribute [default: the one that the file marks as the solution]
    #[arg(long, value_name = "ATTRIBUTE")]
    solution: Option<String>,
    /// List every finding, not only the first few of each kind, and leave every case out, not only a sample
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

const SHOWN: usize = 5;

/// What was found in a file that could be read.
struct Verdict {
    lines: Vec<String>,
    json: Value,
    broken_pins: Option<FileError>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (rules, mut failed) = (self.game.rules(None)?, false);
        for name in &self.files {
            let mut out = Out::new();
            let (lines, mut json, error) = match self.examine(name, &rules) {
                Ok(Verdict { lines, json, broken_pins }) => (lines, json, broken_pins),
                Err(error) => (Vec::new(), json!({}), Some(error)),
            };
            (json["file"], json["ok"]) = (name.as_str().into(), error.is_none().into());
            json["errors"] = json!(error.as_ref().map_or(&[][..], |error| &error.lines));
            let printed = if self.json {
                out.json(&json)
            } else {
                lines.iter().try_for_each(|line| out.line(format_args!("{name}: {line}")))
            };
            let printed = printed.and_then(|()| out.finish());
            failed |= error.inspect(|error| report(error)).is_some();
            // A closed pipe must not turn a failed check into a success.
            if let Some(error) = printed.err().filter(|error| !super::is_closed_pipe(error)) {
                return Err(error);
            }
        }
        if failed { Err(Failed.into()) } else { Ok(()) }
    }

    fn examine(&self, name: &str, rules: &Rules) -> Result<Verdict, FileError> {
        let source = builtin::any(builtin::cases_for(&rules.legend().id, name))?;
        let (line, json) = match source.kind() {
            FileKind::Cases => return self.examine_cases(CaseFile::parse(source)?),
            FileKind::Legend => {
                let Legend { id, name, .. } = vet_rules(&source)?.legend().clone();
                let borrowed = source.path.is_some() && builtin::is_legend(&id);
                let remark =
                    if borrowed { "; change its id, or its cases will be taken for the built-in legend's" } else { "" };
                (format!("a legend, {name}{remark}"), json!({"kind": "legend", "name": name}))
            }
            FileKind::Level => super::solve::examine(source)?,
            FileKind::Game => {
                let steps = SavedGame::parse(&source)?.history.steps().len();
                (format!("a saved game of {steps} steps"), json!({"kind": "game", "steps": steps}))
            }
        };
        Ok(Verdict { lines: vec![line], json, broken_pins: None })
    }

    fn examine_cases(&self, file: CaseFile) -> Result<Verdict, FileError> {
        let rules = &*self.game.rules(Some(&file.base))?;
        let (base, mut findings) = (&file.base, file.base.review());
        let counts: Vec<String> = base.situations().iter().map(|s| format!("{} {}", s.len(), s.name())).collect();
        let mut lines = vec![format!("{} cases ({})", base.case_count(), counts.join(", "))];
        let mut broken = Vec::new();
        if base.game.is_some() {
            let agent = Agent { style: Style::Cases, casebook: Arc::new(file.casebook()?) };
            let astray = mismatch(rules, &file);
            let blame = (self.games > 0 && astray.is_none()).then(|| self.blame(rules, &agent));
            findings.extend(agent.casebook.review(rules, blame.as_ref().map(|blame| (blame, self.games))));
            lines.extend(astray.map(|why| format!("no games were played, as {why}: give that with --legend")));
            let mut held = 0;
            for (place, pin) in base.pins.iter().enumerate() {
                let path = vec!["pins".to_string(), place.to_string()];
                match agent.casebook.try_pin(rules, pin) {
                    PinState::Holds => held += 1,
                    PinState::Broken(cause) => broken.push((path, format!("the pin {} is broken: {cause}", pin.name))),
                    PinState::OtherLegend(id) => broken
                        .push((path, format!("the pin {} is from legend \"{id}\": give that with --legend", pin.name))),
                }
            }
            lines.extend((!base.pins.is_empty()).then(|| format!("{held} of {} pins hold", base.pins.len())));
        }
        findings.sort_by_key(|finding| finding.concern);
        let id = |finding: &Finding| base.situations()[finding.situation].id(finding.row);
        for alike in findings.chunk_by(|a, b| a.concern == b.concern) {
            let (shown, concern) =
                (if self.all { alike.len() } else { SHOWN.min(alike.len()) }, alike[0].concern.name());
            lines
                .extend(alike[..shown].iter().map(|finding| format!("{concern}: {}: {}", id(finding), finding.detail)));
            lines.extend(
                (alike.len() > shown).then(|| format!("{concern}: {} more, which --all lists", alike.len() - shown)),
            );
        }
        let most = if self.all { usize::MAX } else { Accuracy::SAMPLE };
        let trials = accuracy::trials(base, self.solution.as_deref(), most);
        let trials = trials.map_err(|problem| FileError::whole(&file.source.name, problem))?;
        lines.extend(trials.iter().flatten().flat_map(|trial| trial.lines(self.all)));
        let situations = base.situations().iter().zip(&trials).map(|(situation, trial)| {
            let attributes: Vec<_> = situation.attributes().iter().map(|attribute| &attribute.name).collect();
            json!({"name": situation.name(), "cases": situation.len(), "attributes": attributes,
                "leave_one_out": trial.as_ref().map(Trial::json)})
        });
        let findings = findings
            .iter()
            .map(|found| json!({"kind": found.concern.name(), "case": id(found), "detail": found.detail}));
        let json = json!({
            "kind": "cases", "situations": situations.collect::<Vec<_>>(), "pins": base.pins.len(),
            "broken_pins": broken.len(), "findings": findings.collect::<Vec<_>>(),
        });
        let broken_pins = (!broken.is_empty())
            .then(|| file.source.error_at(broken.iter().map(|(path, cause)| (&path[..], &cause[..]))));
        Ok(Verdict { lines, json, broken_pins })
    }

    fn blame(&self, rules: &Rules, agent: &Agent) -> Blame {
        let (mut blame, first) = (Blame::default(), self.game.seed);
        let play = |seed| Audited::play(rules, agent, Setup { seed, ..self.game.setup() }, None);
        let _ = play_seeds::<_, ()>(first..first.saturating_add(self.games), play, |games| {
            games.iter().for_each(|game| blame.add(&agent.casebook, game));
            ControlFlow::Continue(())
        });
        blame
    }
}

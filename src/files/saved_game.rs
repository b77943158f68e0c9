//! A saved game holds its own board, deck and legend, and each decision's reasons, so it outlives the files it came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disk::fingerprint;
use super::notation::{self, FORMAT};
use super::{FileError, FileKind, Mistake, Source, builtin, from_ron, outline, to_ron};
use crate::agent::{History, Memo, Style};
use crate::andor::{Action, Rules, Scenario, Setup};

#[derive(Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: u32,
    agent: Style,
    cases: String,
    setup: Setup,
    length: usize,
    scenario: Scenario,
    steps: Vec<WrittenStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
struct WrittenStep {
    action: Action,
    /// A digest of the decision and the position after it, which gives away a change that is still legal.
    check: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    decision: Option<Arc<Memo>>,
}

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub rules: Arc<Rules>,
    pub agent: Style,
    /// The built-in name or the path of the cases that it was played with.
    pub cases: String,
    pub history: History,
}

fn check(rules: &Rules, history: &History, step: usize) -> u32 {
    (fingerprint(&(history.game(step + 1).position(rules) + &to_ron(&history.steps()[step].memo))) % 1_000_000) as u32
}

impl SavedGame {
    /// A path is made absolute, so that the game finds its cases from any folder.
    pub fn new(rules: Arc<Rules>, agent: Style, cases: &str, history: History) -> SavedGame {
        let path = std::path::absolute(cases).ok().filter(|_| builtin::find(builtin::CASE_BASES, cases).is_none());
        SavedGame { rules, agent, cases: path.map_or(cases.into(), |path| path.display().to_string()), history }
    }

    pub fn write(&self) -> String {
        let SavedGame { rules, agent, cases, history } = self;
        let steps = history.steps().iter().enumerate().map(|(index, step)| {
            let check = check(rules, history, index);
            format!("        {},\n", to_ron(&WrittenStep { action: step.action, check, decision: step.memo.clone() }))
        });
        let fields = [
            ("format", FORMAT.to_string()),
            ("agent", to_ron(agent)),
            ("cases", to_ron(cases)),
            ("setup", to_ron(&history.setup)),
            ("length", history.steps().len().to_string()),
            ("scenario", notation::to_lines(rules.scenario(), 2).replace('\n', "\n    ")),
            ("steps", format!("[\n{}    ]", steps.collect::<String>())),
        ];
        format!("(\n{})\n", fields.map(|(name, value)| format!("    {name}: {value},\n")).concat())
    }

    pub fn parse(source: &Source) -> Result<SavedGame, FileError> {
        let text = source.text.as_str();
        if source.kind() != FileKind::Game && outline::parse(text, 0).is_ok() {
            return Err(FileError::whole(&source.name, "this is not a saved game"));
        }
        let written =
            notation::open::<Written>(text, 1).and_then(|_| from_ron::<Written>(text)).map_err(|mistake| {
                let step = outline::field_names(&text[..text.floor_char_boundary(mistake.span.end)])
                    .filter(|&name| name == "action")
                    .count();
                let place = if step == 0 { "before step 1".into() } else { format!("at step {step}") };
                source.error([Mistake::new(
                    mistake.span,
                    format_args!("the game stops making sense {place}: {}", mistake.cause),
                )])
            })?;
        let refuse = |path: &[&str], cause: String| {
            source.error_at([(&path.iter().map(|step| step.to_string()).collect::<Vec<_>>()[..], &cause[..])])
        };
        let rules = Rules::new(written.scenario)
            .map_err(|flaws| refuse(&["scenario", &flaws[0].path[0]], flaws[0].to_string()))?;
        if written.setup.heroes.len() < 2 {
            return Err(refuse(&["setup", "heroes"], "a game needs 2 to 4 heroes".into()));
        }
        let mut history = History::new(&rules, written.setup);
        let senseless = |index: usize, cause: String| {
            refuse(
                &["steps", &index.to_string()],
                format!("the game stops making sense at step {}: {cause}", index + 1),
            )
        };
        for (index, step) in written.steps.into_iter().enumerate() {
            history
                .push(&rules, step.decision, step.action)
                .map_err(|illegal| senseless(index, illegal.to_string()))?;
            if check(&rules, &history, index) != step.check {
                return Err(senseless(
                    index,
                    "its decision, or the position that it leads to, is not the one that was saved".into(),
                ));
            }
        }
        match history.steps().len() {
            found if found == written.length => {
                Ok(SavedGame { rules: Arc::new(rules), agent: written.agent, cases: written.cases, history })
            }
            found => Err(senseless(
                found.min(written.length),
                format!("it has {found} steps, and was saved with {}", written.length),
            )),
        }
    }
}

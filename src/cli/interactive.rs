//! The commands that open the TUI.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::json;

use super::options::{AgentOptions, GameOptions, Pace, mismatch};
use super::output::Out;
use super::project::ProjectOptions;
use crate::agent::{History, Style};
use crate::andor::{Event, Hero, Rules, State};
use crate::files::mycbr::Project;
use crate::files::{CaseFile, SavedGame, Source, builtin, state_folder};
use crate::tui::{self, Launch, PuzzleLaunch, Screen, Theme};

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub(super) struct Display {
    /// Write 7-bit characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    pace: Pace,
}

impl Display {
    pub fn launch(&self, file: CaseFile, game: SavedGame, companions: Option<Style>) -> Result<Launch> {
        if !(std::io::stdin().is_terminal() && std::io::stdout().is_terminal()) {
            bail!("this needs a terminal; to play games without one, use `precedent eval`");
        }
        let theme =
            Theme { ascii: self.ascii, colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        let progress = state_folder("puzzles").map(|folder| folder.join("progress.ron"));
        let astray =
            mismatch(&game.rules, &file).map(|why| format!("This is {}, but {why}.", game.rules.legend().name));
        let mut launch =
            Launch::local(file, game, companions.unwrap_or(Style::Revised), state_folder("tables"), self.pace.into());
        let (notice, puzzles) = (launch.notice.take().or(astray), PuzzleLaunch { progress, ..PuzzleLaunch::default() });
        Ok(Launch { theme, notice, puzzles, ..launch })
    }
}

fn fresh(game: &GameOptions, agent: Style, (rules, file): (Arc<Rules>, CaseFile)) -> (CaseFile, SavedGame) {
    let game = SavedGame::new(rules.clone(), agent, &file.source.name, History::new(&rules, game.setup()));
    (file, game)
}

/// Watches agents play a decision at a time, or plays beside them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent play --seed 7 --scatter --heroes dwarf,archer")]
pub struct Play {
    /// Play these heroes yourself, with commas between
    #[arg(long, value_name = "HERO", value_delimiter = ',')]
    human: Vec<Hero>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    player: AgentOptions,
    #[command(flatten)]
    display: Display,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (file, game) =
            fresh(&self.game, self.player.agent.unwrap_or_default(), self.game.load(&self.player.cases)?);
        file.casebook()?;
        if let Some(hero) = self.human.iter().find(|&&hero| !self.game.heroes.contains(hero)) {
            bail!("--human: the {hero} is not among --heroes");
        }
        tui::run(Launch { humans: self.human.into(), ..self.display.launch(file, game, self.player.agent)? })
    }
}

/// Opens any case base in the editor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent edit mine.ron")]
pub struct Edit {
    /// A case base file, a myCBR project to import first, or one of default, compact and paper
    cases: String,
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    display: Display,
}

impl Edit {
    pub fn run(mut self) -> Result<()> {
        if Project::is_at(self.cases.as_ref()) {
            self.cases = Path::new(".").join(self.project.offer(self.cases.as_ref())?).to_string_lossy().into();
        } else {
            self.project.check_unused()?;
        }
        let (file, game) = fresh(&self.game, Style::Cases, self.game.open(&self.cases)?);
        tui::run(Launch { screen: Screen::Cases, ..self.display.launch(file, game, None)? })
    }
}

/// Opens a saved game in the debugger
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent replay games/17.ron --cases mine.ron")]
pub struct Replay {
    /// A game saved from the TUI or by `eval --save-games`
    file: PathBuf,
    /// The cases that say what would be decided now [default: those it was played with]
    #[arg(long)]
    cases: Option<String>,
    /// Print a line of JSON for each step instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    display: Display,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let game = SavedGame::parse(&Source::read(&self.file)?)?;
        if self.json {
            return print_steps(&game);
        }
        let gone = self.cases.is_none() && builtin::cases(&game.cases).is_err();
        let notice =
            gone.then(|| format!("The cases {} cannot be read, so \"now\" is by the default cases.", game.cases));
        let name = self.cases.as_deref().unwrap_or(if gone { "default" } else { &game.cases });
        let file = CaseFile::load(builtin::cases_for(&game.rules.legend().id, name))?;
        file.casebook()?;
        tui::run(Launch { notice, ..self.display.launch(file, game, None)? })
    }
}

fn print_steps(SavedGame { rules, history, .. }: &SavedGame) -> Result<()> {
    let mut out = Out::new();
    for (index, step) in history.steps().iter().enumerate() {
        let dice = step.events.iter().filter_map(|event| match event {
            Event::Rolled { hero, dice } => Some(json!({"by": hero.name(), "faces": dice})),
            Event::Round { dice, .. } => Some(json!({"by": "creature", "faces": dice})),
            _ => None,
        });
        let after = history.game(index + 1);
        out.json(&json!({
            "step": index + 1,
            "hero": history.game(index).state.chooser().name(),
            "action": step.action.describe(rules),
            "decision": step.memo,
            "dice": dice.collect::<Vec<_>>(),
            "events": step.events.iter().map(|event| event.describe(rules)).collect::<Vec<_>>(),
            "state": state_json(rules, &after.state),
        }))?;
    }
    out.finish()
}

fn state_json(rules: &Rules, state: &State) -> serde_json::Value {
    let heroes = state.team.iter().map(|hero| {
        let sheet = state.heroes[hero];
        json!({
            "hero": hero.name(), "space": sheet.space, "strength": sheet.strength, "willpower": sheet.willpower,
            "gold": sheet.gold, "hour": sheet.hour, "awake": state.awake.contains(hero), "carries": state.possessions(rules, hero),
        })
    });
    let creatures =
        state.creatures.iter().map(|creature| json!({"kind": creature.kind.name(), "space": creature.space}));
    let cargo =
        rules.legend().cargo_ids().map(|id| json!({"name": rules.cargo(id).name, "space": state.cargo_space(id)}));
    json!({
        "day": state.day, "letter": state.letter, "shields": state.shields, "heroes": heroes.collect::<Vec<_>>(),
        "creatures": creatures.collect::<Vec<_>>(), "cargo": cargo.collect::<Vec<_>>(),
        "outcome": state.outcome().map(|outcome| outcome.name()), "position": state.position(rules),
    })
}

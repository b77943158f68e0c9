use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::options::{GameOptions, Threads};
use super::output::{Out, claim, note, progress};
use crate::agent::train::{self, Curriculum, Part, Training};
use crate::agent::{Author, Casebook, Style};
use crate::andor::Rules;
use crate::cbr::CaseBase;
use crate::files::{SavedGame, Source, write_cases, write_file};

/// Builds or improves a case base
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  precedent train --scatter -o new.ron\n  precedent train --cases mine.ron --mixed -o better.ron\n  \
                        precedent train --paper --record 8 -o paper.ron"
)]
pub struct Train {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start from these cases, not from nothing
    #[arg(long)]
    cases: Option<String>,
    /// Start from the paper's model: three situations, literal plans, the nearest case alone
    #[arg(long, conflicts_with = "cases")]
    paper: bool,
    /// First record this many games that the coach wins, a case for each turn
    #[arg(long, value_name = "N")]
    record: Option<usize>,
    /// First record these saved games, a case for each turn
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from_games: Vec<PathBuf>,
    /// The budget of work, in practice games [default: 100000, or 0 with --paper]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The most cases to keep [default: 2000, or as many as it starts with]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_cases: Option<u32>,
    /// Practise with every team, on plain and scattered boards
    #[arg(long, conflicts_with_all = ["heroes", "scatter"])]
    mixed: bool,
    /// Leave one part of training out, to measure what it is worth
    #[arg(long, value_name = "PART", value_parser = part(), value_delimiter = ',')]
    without: Vec<Part>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    game: GameOptions,
}

const GAMES: usize = 100_000;
const CASES: usize = 2000;

impl Train {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        claim(&self.output, self.force)?;
        let (rules, file) = match &self.cases {
            Some(cases) => self.game.load(cases).map(|(rules, file)| (rules, Some(file)))?,
            None => (self.game.rules(None)?, None),
        };
        let mut casebook = match &file {
            Some(file) => file.casebook()?,
            None => bind(if self.paper { train::empty_paper(&rules) } else { train::empty(&rules, &self.without) }),
        };
        for path in &self.from_games {
            let SavedGame { rules, agent, history, .. } = SavedGame::parse(&Source::read(path)?)?;
            let by_agent = if agent == Style::Coach { Author::Coach } else { Author::Practice };
            let turns = history.turns().into_iter().map(|turn| {
                let author = if history.is_by_hand(turn.step) { Author::Person } else { by_agent };
                (turn, author)
            });
            casebook = bind(train::adopt(&rules, &casebook, turns, history.setup.seed));
        }

        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, interrupted.clone())?;
        }
        let go_on =
            || if interrupted.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let (mut base, summary) = self.build(&rules, casebook, go_on)?;
        if go_on().is_break() {
            note("interrupted: keeping the best so far");
        }
        let text = match &file {
            Some(file) => file.patched(&base),
            None => {
                let source = if self.from_games.is_empty() { "No person played these cases." } else { "" };
                base.about =
                    format!("Made by `precedent train` for {}. {source}", rules.legend().name).trim_end().into();
                write_cases(&base)
            }
        };
        write_file(&self.output, &text)?;
        let mut out = Out::new();
        out.line(format_args!("{}: {} cases{summary}", self.output.display(), base.case_count()))?;
        out.finish()
    }

    fn build(
        &self,
        rules: &Rules,
        mut casebook: Casebook,
        go_on: impl Fn() -> ControlFlow<()>,
    ) -> Result<(CaseBase, String)> {
        let (curriculum, mut summary) = (Curriculum { setup: self.game.setup(), mixed: self.mixed }, String::new());
        if let Some(wins) = self.record {
            let bar = progress(wins as u64);
            let (base, recorded) = train::record_wins(rules, &curriculum, &casebook, wins, |won| {
                bar.set_position(won as u64);
                go_on()
            });
            if recorded < wins && go_on().is_continue() {
                bail!("the coach won only {recorded} of the {wins} games wanted");
            }
            (casebook, summary) = (bind(base), format!(", from {recorded} won games"));
        }
        let games = self.games.unwrap_or(if self.paper { 0 } else { GAMES });
        let cases = casebook.base().case_count();
        if games == 0 && cases == 0 {
            bail!("there is nothing to learn from: give --record, --from-games or --games");
        }
        let max_cases = self.max_cases.map_or(cases.max(CASES), |most| most as usize);
        if games == 0 && cases > max_cases {
            bail!("it takes practice games to tell which of the {cases} cases to drop: give --games");
        }
        if games == 0 {
            return Ok((casebook.base().clone(), summary));
        }
        let bar = progress(games as u64);
        let (base, end) =
            Training { curriculum, games, max_cases, without: &self.without }.run(rules, casebook, |now| {
                bar.set_position(now.games as u64);
                let best = now.best.map_or(String::new(), |best| format!(", best {:.1}%", 100.0 * best));
                bar.set_message(format!("{} cases, practice {:.0}%{best}", now.cases, 100.0 * now.practice));
                go_on()
            });
        if base.case_count() > max_cases {
            note(format_args!("more than {max_cases} cases are rulings, switched off or marked to keep, and stay"));
        }
        let [first, rate] = [end.first, end.best].map(|rate| 100.0 * rate.unwrap_or_default());
        if end.first == end.best {
            note("practice found nothing better than the cases at its first check, so those are kept");
        }
        Ok((
            base,
            summary
                + &format!(
                    ", after {} practice games; it won {rate:.1}% of training's own check games, and {first:.1}% at first",
                    end.games
                ),
        ))
    }
}

fn bind(base: CaseBase) -> Casebook {
    Casebook::new(base).expect("training keeps the cases sound")
}

fn part() -> impl TypedValueParser<Value = Part> {
    let named = |name: String| Part::ALL.into_iter().find(|part| part.name() == name).ok_or("there is no such part");
    PossibleValuesParser::new(Part::ALL.map(Part::name)).try_map(named)
}

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::options::{AgentOptions, GameOptions, Threads, agent};
use super::output::{Out, claim, progress};
use crate::agent::{Audited, Breakpoint, Comparison, History, Report, Style, Tally, play_seeds};
use crate::andor::{Hero, Outcome, Setup};
use crate::files::{CaseFile, SavedGame, Spool, builtin, write_file};

/// Plays a batch of games and reports the win rate
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent eval --cases mine.ron --against default --scatter --games 2000")]
pub struct Eval {
    /// How many games, on the seeds from --seed on
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..), value_name = "N")]
    games: u64,
    /// Play the same seeds with these cases too, and compare
    #[arg(long, value_name = "CASES")]
    against: Option<String>,
    /// List the seeds in which a breakpoint condition holds, such as "fallback or margin < 1"
    #[arg(long, value_name = "CONDITION", value_parser = Breakpoint::parse)]
    find: Option<Breakpoint>,
    /// Have this hero stand in for a person: the coach, who one time in ten picks any legal action
    #[arg(long, value_name = "HERO", conflicts_with_all = ["against", "find", "save_games"])]
    stand_in: Option<Hero>,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save each game as SEED.ron in this folder
    #[arg(long, value_name = "DIR")]
    save_games: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    player: AgentOptions,
}

const COLUMNS: &str = "seed,defeated,skrals,day,letter,parchment,victory,loss,decisions,fallbacks";
const SEEDS_SHOWN: usize = 12;

fn row(report: &Report, against: Option<&Report>) -> String {
    let Report { seed, defeated, skrals, day, letter, cargo, decisions, fallbacks, outcome } = report;
    let loss = if let Outcome::Lost(loss) = outcome { loss.name() } else { "" };
    let mut row =
        format!("{seed},{defeated},{skrals},{day},{letter},{cargo},{},{loss},{decisions},{fallbacks}", report.is_win());
    against.into_iter().for_each(|other| _ = write!(row, ",{}", other.is_win()));
    row + "\n"
}

impl Eval {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let end =
            self.game.seed.checked_add(self.games).context("--seed and --games together go past the last seed")?;
        let style = self.player.agent.unwrap_or(if self.stand_in.is_some() { Style::Revised } else { Style::Cases });
        if let Some(hero) = self.stand_in.filter(|&hero| !self.game.heroes.contains(hero)) {
            anyhow::bail!("--stand-in: the {hero} is not among --heroes");
        }
        let (rules, file) = self.game.load(&self.player.cases)?;
        let ours = agent(style, &file)?;
        self.find.iter().try_for_each(|find| find.check_cases(ours.casebook.base())).context("--find")?;
        let theirs = self
            .against
            .as_deref()
            .map(|cases| agent(style, &CaseFile::load(builtin::cases_for(&rules.legend().id, cases))?));
        let theirs = theirs.transpose()?;
        let game_file = |seed: u64| self.save_games.as_ref().map(|folder| folder.join(format!("{seed}.ron")));
        let mut csv = self
            .csv
            .as_deref()
            .map(|path| claim(path, self.force).and_then(|()| Ok(Spool::open(path)?)))
            .transpose()?;
        if let Some(folder) = &self.save_games {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            (self.game.seed..end).filter_map(game_file).try_for_each(|path| claim(&path, self.force))?;
        }
        if let Some(csv) = &mut csv {
            csv.write(&format!("{COLUMNS}{}\n", if theirs.is_some() { ",against" } else { "" }))?;
        }

        let play = |seed| {
            let setup = Setup { seed, ..self.game.setup() };
            let (report, found) = match self.find.as_ref().map(|find| Audited::play(&rules, &ours, setup, Some(find))) {
                Some(game) => (game.report, game.found),
                None => match self.stand_in {
                    Some(hero) => (ours.play_beside_stand_in(&rules, setup, hero), false),
                    None => (Report::play(&rules, &ours, setup, |_, _| {}), false),
                },
            };
            if let Some(path) = game_file(seed) {
                let history = History::played(&rules, &ours, setup);
                write_file(&path, &SavedGame::new(rules.clone(), ours.style, &file.source.name, history).write())?;
            }
            anyhow::Ok((report, found, theirs.as_ref().map(|theirs| Report::play(&rules, theirs, setup, |_, _| {}))))
        };
        let (mut summary, bar, clock) = (Summary::default(), progress(self.games), Instant::now());
        let mut take = |game: Result<(Report, bool, Option<Report>)>| {
            let (report, found, other) = game?;
            summary.add(&report, found, other.as_ref());
            bar.inc(1);
            csv.iter_mut().try_for_each(|csv| anyhow::Ok(csv.write(&row(&report, other.as_ref()))?))
        };
        let flow = play_seeds(self.game.seed..end, play, |games| match games.into_iter().try_for_each(&mut take) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        });
        let seconds = clock.elapsed().as_secs_f64();
        drop(bar);
        flow.break_value().map_or(Ok(()), Err)?;
        csv.map(Spool::finish).transpose()?;
        let mut out = Out::new();
        if self.json { out.json(&self.to_json(&summary, seconds)) } else { self.print(&mut out, &summary, seconds) }?;
        out.finish()
    }

    fn to_json(&self, Summary { comparison, found, .. }: &Summary, seconds: f64) -> serde_json::Value {
        let tally = |tally: &Tally| {
            let losses: serde_json::Map<_, _> =
                tally.losses().map(|(loss, count)| (loss.name().into(), count.into())).collect();
            json!({
                "games": tally.games, "wins": tally.wins, "interval": tally.interval(), "losses": losses,
                "decisions": tally.decisions, "fallbacks": tally.fallbacks,
            })
        };
        let mut result = tally(&comparison.ours);
        result["seconds"] = seconds.into();
        if self.against.is_some() {
            result["against"] = tally(&comparison.theirs);
            result["difference"] = json!({
                "rate": comparison.difference(), "interval": comparison.interval(), "verdict": comparison.verdict().name(),
                "gained": comparison.gained, "lost": comparison.lost,
            });
        }
        if self.find.is_some() {
            result["found"] = json!(found);
        }
        result
    }

    fn print(&self, out: &mut Out, Summary { comparison, found, first_lost }: &Summary, seconds: f64) -> Result<()> {
        let seeds = |seeds: &[u64], total: usize| {
            let shown: Vec<String> = seeds.iter().take(SEEDS_SHOWN).map(u64::to_string).collect();
            format!(
                "{total}{}{}{}",
                if total > 0 { ": " } else { "" },
                shown.join(" "),
                if total > shown.len() { " ..." } else { "" }
            )
        };
        let ours = &comparison.ours;
        out.line(format_args!("won        {ours}"))?;
        out.line(format_args!("losses     {}", ours.causes()))?;
        out.line(format_args!("lost seeds {}", seeds(first_lost, (ours.games - ours.wins) as usize)))?;
        let share = 100.0 * ours.fallbacks as f64 / ours.decisions.max(1) as f64;
        out.line(format_args!("decisions  {}, with {} fallbacks ({share:.2}%)", ours.decisions, ours.fallbacks))?;
        if let Some(name) = &self.against {
            out.line(format_args!("against    {name} won {}", comparison.theirs))?;
            out.line(format_args!("difference {comparison}: {}", comparison.verdict().name()))?;
            out.line(format_args!("now won    {}", seeds(&comparison.gained, comparison.gained.len())))?;
            out.line(format_args!("now lost   {}", seeds(&comparison.lost, comparison.lost.len())))?;
        }
        if self.find.is_some() {
            out.line(format_args!("found      {}", seeds(found, found.len())))?;
        }
        out.line(format_args!("time       {seconds:.2} s, {:.1} games a second", ours.games as f64 / seconds))
    }
}

#[derive(Default)]
struct Summary {
    comparison: Comparison,
    found: Vec<u64>,
    first_lost: Vec<u64>,
}

impl Summary {
    fn add(&mut self, report: &Report, found: bool, other: Option<&Report>) {
        self.comparison.add(report, other.unwrap_or(report));
        self.found.extend(found.then_some(report.seed));
        self.first_lost.extend((!report.is_win() && self.first_lost.len() < SEEDS_SHOWN).then_some(report.seed));
    }
}

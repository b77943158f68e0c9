//! The Results screen: batches, comparisons, and the way from a seed into its game.

mod view;

use super::app::{App, Effect, Outcome};
use super::command::Command;
use super::editing::{Selection, number};
use super::pane::{Cursor, Motion, Pane};
use super::popup::Prompt;
use crate::agent::{History, Record, Report, Style};
use crate::andor::HeroSet;
use crate::cbr::{Name, Problem};
use crate::files::builtin;
use crate::workbench::{Batch, BatchOptions, Desk, Job, Stride};

const SUSPECTS: usize = 100;
const GUEST_GAMES: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Games,
    Seed,
    Heroes,
    Scatter,
    Agent,
    Legend,
    Find,
}

const CHOICES: [Choice; 7] =
    [Choice::Games, Choice::Seed, Choice::Heroes, Choice::Scatter, Choice::Agent, Choice::Legend, Choice::Find];

/// Why a seed is listed.
#[derive(Clone, Copy, PartialEq)]
enum Listed {
    NowLost,
    NowWon,
    Found(Report),
    Lost(Report),
}

pub struct ResultsScreen {
    pub options: BatchOptions,
    pub batch: Option<Batch>,
    /// For the options, the seeds and the suspects.
    cursors: [Cursor; 3],
    /// A listed game that is being played again, to be opened.
    opening: Option<(Listed, Job<Vec<History>>)>,
    /// The games that the case table has been sorted for.
    tallied: Option<u64>,
}

impl ResultsScreen {
    pub fn new(desk: &Desk) -> ResultsScreen {
        let (setup, style) = (desk.timeline().history().setup, desk.style());
        let games = if matches!(style, Style::Cases | Style::Random) { 2000 } else { 200 };
        let options = BatchOptions { rules: desk.rules.clone(), setup, style, games, find: None };
        ResultsScreen { options, batch: None, cursors: Default::default(), opening: None, tallied: None }
    }

    /// The number of seeds listed, and the one at a place.
    fn seed(&self, mut place: usize) -> (usize, Option<(u64, Listed)>) {
        let Some(batch) = &self.batch else { return (0, None) };
        let results = batch.results();
        let (lost, gained) = (&results.comparison.lost, &results.comparison.gained);
        let games = if batch.options.find.is_some() { &results.found } else { &results.lost };
        let mut take = |rows: usize| {
            Some(place).filter(|&place| place < rows).or_else(|| {
                place.checked_sub(rows).and_then(|rest| {
                    place = rest;
                    None
                })
            })
        };
        let listed = |report: Report| {
            (report.seed, if batch.options.find.is_some() { Listed::Found(report) } else { Listed::Lost(report) })
        };
        let found = take(lost.len()).map(|at| (lost[at], Listed::NowLost));
        let found = found
            .or_else(|| take(gained.len()).map(|at| (gained[at], Listed::NowWon)))
            .or_else(|| take(games.len()).map(|at| listed(games[at])));
        (lost.len() + gained.len() + games.len(), found)
    }

    fn suspects(&self) -> Vec<(usize, Name, Record)> {
        let results = self.batch.as_ref().map(Batch::results);
        results.map(|results| results.blame.suspects(results.comparison.ours.rate(), SUSPECTS)).unwrap_or_default()
    }

    fn value(&self, choice: Choice) -> (&'static str, String) {
        let BatchOptions { rules, setup, style, games, find } = &self.options;
        match choice {
            Choice::Games => ("games", games.to_string()),
            Choice::Seed => ("first seed", setup.seed.to_string()),
            Choice::Heroes => ("heroes", setup.heroes.to_string()),
            Choice::Scatter => ("scatter", if setup.scatter { "yes" } else { "no" }.into()),
            Choice::Agent => ("agent", style.name().into()),
            Choice::Legend => ("legend", rules.legend().id.clone()),
            Choice::Find => ("find", find.as_ref().map_or(String::new(), |find| find.text.clone())),
        }
    }
}

impl App {
    pub(super) fn refresh_results(&mut self) {
        let finished = self
            .results
            .batch
            .as_ref()
            .filter(|batch| !batch.is_running())
            .map(|batch| batch.results().comparison.ours.games);
        if std::mem::replace(&mut self.results.tallied, finished) != finished {
            self.cases.invalidate();
        }
        let ready = self.popup.is_none();
        let Some(((listed, job), batch)) =
            self.results.opening.take_if(|(_, job)| ready && !job.is_running()).zip(self.results.batch.as_ref())
        else {
            return;
        };
        let mut histories = std::mem::take(&mut *job.value()).into_iter();
        let Some(history) = histories.next() else { return };
        let options = batch.options.clone();
        self.desk.open(options.rules, options.style, history, histories.next());
        self.show(Pane::Plans);
        match listed {
            Listed::Lost(_) => {
                self.desk.seek(usize::MAX);
                self.desk.start_review(false);
                self.show(Pane::Map);
            }
            Listed::Found(_) => {
                self.desk.breakpoint = options.find;
                if !self.desk.is_at_breakpoint() {
                    self.desk.advance(Stride::Game, true);
                }
            }
            Listed::NowLost | Listed::NowWon => {
                self.say("Here the edited cases part from the saved ones. b switches between the two games.")
            }
        }
    }

    pub(super) fn go_in_results(&mut self, motion: Motion) {
        let (cursor, rows) = match self.focus() {
            Pane::Options => (0, CHOICES.len()),
            Pane::Seeds => (1, self.results.seed(0).0),
            _ => (2, self.results.suspects().len()),
        };
        self.results.cursors[cursor].go(motion, rows, 1);
    }

    pub(super) fn results_selection(&self) -> Option<Selection> {
        let (situation, id, _) = self
            .results
            .suspects()
            .into_iter()
            .nth(self.results.cursors[2].row)
            .filter(|_| self.focus() == Pane::Suspects)?;
        Some(Selection { situation, rows: vec![self.desk.document.base().situations().get(situation)?.find(&id)?] })
    }

    pub(super) fn start_batch(&mut self, compare: bool) -> Outcome {
        if compare && !self.desk.document.is_changed() {
            return Err(Problem::new("there are no unsaved edits to compare with the saved cases"));
        }
        let BatchOptions { games, style, .. } = self.results.options;
        if self.play.is_guest && (games > GUEST_GAMES || style != Style::Cases) {
            return Err(Problem::new(format_args!(
                "a guest's batch has at most {GUEST_GAMES} games, played by the cases agent"
            )));
        }
        self.results.batch = Some(Batch::start(&self.desk, self.results.options.clone(), compare));
        self.results.cursors[1..].fill(Cursor::default());
        self.results.opening = None;
        self.cases.invalidate();
        self.show(Pane::Seeds);
        Ok(())
    }

    pub(super) fn run_in_results(&mut self, command: Command) -> Outcome {
        match (command, self.focus()) {
            (Command::RunBatch, _) => return self.start_batch(false),
            (Command::Find, _) => return self.edit_choice(Choice::Find),
            (Command::Cancel, _) => {
                self.results.opening = None;
                self.results.batch.iter().for_each(Batch::cancel);
            }
            (Command::Open, Pane::Options) => return self.edit_choice(CHOICES[self.results.cursors[0].row]),
            (Command::Open, Pane::Seeds) => {
                let chosen = self.results.seed(self.results.cursors[1].row).1.zip(self.results.batch.as_ref());
                let ((seed, listed), batch) = chosen.ok_or_else(|| Problem::new("no game is listed"))?;
                self.results.opening = Some((
                    listed,
                    batch.replay(self.desk.waker(), seed, matches!(listed, Listed::NowLost | Listed::NowWon)),
                ));
            }
            (Command::Open, _) => {
                let selection = self.selection(false)?;
                self.show_case(selection.situation, selection.rows[0]);
            }
            _ => {}
        }
        Ok(())
    }

    fn edit_choice(&mut self, choice: Choice) -> Outcome {
        let (name, old) = self.results.value(choice);
        let completions: Vec<String> = match choice {
            Choice::Scatter => {
                self.results.options.setup.scatter ^= true;
                return Ok(());
            }
            Choice::Find => {
                return self.open(App::condition_prompt(
                    "find the games where",
                    self.results.options.find.as_ref(),
                    |app, condition| {
                        app.results.options.find = condition;
                        app.start_batch(false)
                    },
                ));
            }
            Choice::Heroes => HeroSet::teams().map(|team| team.to_string()).collect(),
            Choice::Legend => builtin::LEGENDS.iter().map(|legend| legend.0.into()).collect(),
            Choice::Agent => Style::ALL.map(|style| style.name().into()).into(),
            _ => Vec::new(),
        };
        let prompt = Prompt::plain(name, old, move |app, text| {
            let options = &mut app.results.options;
            match choice {
                Choice::Games => {
                    options.games = Some(number(text)?)
                        .filter(|&games| games > 0)
                        .ok_or_else(|| Problem::new("a batch has at least one game"))?
                }
                Choice::Seed => options.setup.seed = number(text)?,
                Choice::Heroes => options.setup.heroes = HeroSet::team(text).map_err(Problem::new)?,
                Choice::Agent => options.style = text.parse().map_err(Problem::new)?,
                _ => app.effects.push(Effect::LoadLegend(text.into())),
            }
            Ok(())
        });
        self.open(prompt.completing(completions.into_iter().map(|text| (text, ""))))
    }

    pub(super) fn results_hints(&self) -> Vec<(Command, &'static str)> {
        let running = self.results.batch.as_ref().is_some_and(Batch::is_running);
        let first = if running { (Command::Cancel, "stop") } else { (Command::RunBatch, "run") };
        let own: &[_] = match self.focus() {
            Pane::Options => &[(Command::Open, "change"), (Command::NextPane, "pane")],
            Pane::Seeds => &[(Command::Open, "open the game"), (Command::NextPane, "pane")],
            _ => &[
                (Command::Open, "in table"),
                (Command::SwitchOff, "off"),
                (Command::NextPane, "pane"),
                (Command::OpenBoard, "board"),
            ],
        };
        [&[first], own, &[(Command::Find, "find")]].concat()
    }
}

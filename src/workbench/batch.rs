//! Many games in the background.

use std::ops::ControlFlow;
use std::sync::{Arc, MutexGuard};

use super::{Desk, Job, Waker};
use crate::agent::{Agent, Audited, Blame, Breakpoint, Casebook, Comparison, History, Report, Style, play_seeds};
use crate::andor::{Rules, Setup};

#[derive(Clone, Debug)]
pub struct BatchOptions {
    pub rules: Arc<Rules>,
    /// Its seed is the first.
    pub setup: Setup,
    pub style: Style,
    pub games: u64,
    pub find: Option<Breakpoint>,
}

#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The edited cases against the saved ones, or against themselves in a plain batch.
    pub comparison: Comparison,
    /// Lost games that did not flip.
    pub lost: Vec<Report>,
    /// The games in which the condition held.
    pub found: Vec<Report>,
    pub blame: Blame,
}

pub struct Batch {
    pub options: BatchOptions,
    ours: Agent,
    theirs: Option<Agent>,
    job: Job<Results>,
}

impl Batch {
    /// With `compare`, the saved cases play the same seeds.
    pub fn start(desk: &Desk, options: BatchOptions, compare: bool) -> Batch {
        let ours = Agent { style: options.style, casebook: desk.casebook() };
        let saved = desk.document.saved_casebook().filter(|_| compare);
        let theirs = saved.map(|saved| Agent { style: options.style, casebook: saved.clone() });
        let (BatchOptions { rules, setup, games, find, .. }, us, them) =
            (options.clone(), ours.clone(), theirs.clone());
        let job = Job::start_wide(desk.waker(), Results::default(), move |link| {
            let play = |seed| {
                let setup = Some(Setup { seed, ..setup }).filter(|_| !link.is_cancelled())?;
                let other = them.as_ref().map(|them| Report::play(&rules, them, setup, |_, _| {}));
                Some((Audited::play(&rules, &us, setup, find.as_ref()), other))
            };
            let _ = play_seeds(setup.seed..setup.seed.saturating_add(games), play, |games| {
                // A few games at a time, so that drawing never waits long for the results.
                for lot in games.chunks(32) {
                    link.publish(|results| {
                        lot.iter().flatten().for_each(|(game, other)| results.add(&us, game, other.as_ref()))
                    });
                }
                if link.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        });
        Batch { options, ours, theirs, job }
    }

    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.job.value()
    }

    pub fn is_comparison(&self) -> bool {
        self.theirs.is_some()
    }

    pub fn plays(&self, cases: &Arc<Casebook>) -> bool {
        Arc::ptr_eq(&self.ours.casebook, cases)
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn cancel(&self) {
        self.job.cancel();
    }

    /// Plays one seed again for the record: by the saved cases and then the edited ones, if `both`.
    pub fn replay(&self, wake: &Waker, seed: u64, both: bool) -> Job<Vec<History>> {
        let (rules, setup) = (self.options.rules.clone(), Setup { seed, ..self.options.setup });
        let agents: Vec<Agent> = self.theirs.iter().filter(|_| both).chain([&self.ours]).cloned().collect();
        Job::start(wake, Vec::new(), move |link| {
            let histories = agents.iter().map(|agent| History::played(&rules, agent, setup)).collect();
            link.publish(|result| *result = histories);
        })
    }
}

impl Results {
    fn add(&mut self, agent: &Agent, game: &Audited, other: Option<&Report>) {
        self.comparison.add(&game.report, other.unwrap_or(&game.report));
        self.lost.extend((!game.report.is_win() && !other.is_some_and(Report::is_win)).then_some(game.report));
        self.found.extend(game.found.then_some(game.report));
        self.blame.add(&agent.casebook, game);
    }
}

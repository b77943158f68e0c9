//! A batch of games seen from the cases' side, and the checks that need the game.

use rustc_hash::FxHashMap;

use super::{Agent, Breakpoint, Casebook, Game, Next, Plan, Report, Topic, View};
use crate::andor::{BadPosition, Rules, Setup};
use crate::cbr::{Concern, Finding, Name, Pin};

/// One game, with the cases that it used, each as a situation and a row.
#[derive(Clone, Debug)]
pub struct Audited {
    pub report: Report,
    /// Whether the condition ever held.
    pub found: bool,
    deciders: Vec<(usize, usize)>,
    retrieved: Vec<(usize, usize)>,
}

impl Audited {
    pub fn play(rules: &Rules, agent: &Agent, setup: Setup, find: Option<&Breakpoint>) -> Audited {
        let (mut found, mut deciders, mut retrieved, mut before) = (false, Vec::new(), Vec::new(), None);
        let report = Report::play(rules, agent, setup, |game, next| {
            let decision = match next {
                Next::Act(_) => return,
                Next::Decide(decision) => Some(&**decision),
                Next::Over => None,
            };
            if let Some(find) = find.filter(|_| !found) {
                let before = before.replace(game.state.clone());
                found = find.hits(rules, &agent.casebook, before.as_ref().unwrap_or(&game.state), game, decision);
            }
            if let Some(why) = decision.and_then(|decision| decision.explain(&agent.casebook, &View::new(rules, game)))
            {
                let rulings = why.vote().candidates.iter().filter_map(|candidate| candidate.ruling.as_ref());
                retrieved.extend(why.vote().voters.iter().chain(rulings).map(|hit| (why.shelf.index, hit.row)));
                deciders.extend(why.decider().map(|row| (why.shelf.index, row)));
            }
        });
        deciders.sort_unstable();
        retrieved.sort_unstable();
        retrieved.dedup();
        Audited { report, found, deciders, retrieved }
    }
}

/// A case's record over a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Decisions in which it gave most to the winning plan.
    pub decided: u64,
    /// Games with such a decision, and how many of them were won.
    pub games: u64,
    pub wins: u64,
}

impl Record {
    pub fn win_rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }
}

/// The record of every case that was retrieved, by situation and id.
#[derive(Clone, Debug, Default)]
pub struct Blame(Vec<FxHashMap<Name, Record>>);

impl Blame {
    pub fn add(&mut self, casebook: &Casebook, game: &Audited) {
        let situations = casebook.base().situations();
        self.0.resize_with(situations.len(), FxHashMap::default);
        for &(situation, row) in &game.retrieved {
            let record = self.0[situation].entry(situations[situation].id(row).into()).or_default();
            let first = game.deciders.partition_point(|&other| other < (situation, row));
            let decided = game.deciders[first..].iter().take_while(|&&other| other == (situation, row)).count() as u64;
            record.decided += decided;
            record.games += decided.min(1);
            record.wins += decided.min(game.report.is_win().into());
        }
    }

    pub fn of(&self, situation: usize, id: &str) -> Option<Record> {
        self.0.get(situation)?.get(id).copied()
    }

    /// The cases with more lost games than the batch's win rate explains, most surely so first.
    pub fn suspects(&self, rate: f64, most: usize) -> Vec<(usize, Name, Record)> {
        let excess =
            |record: &Record| (rate * record.games as f64 - record.wins as f64) / (record.games as f64 + 10.0).sqrt();
        let all = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(situation, cases)| cases.iter().map(move |(id, record)| (situation, id, record)));
        let mut suspects: Vec<_> = all.filter(|(.., record)| excess(record) > 0.0).collect();
        suspects.sort_by(|a, b| excess(b.2).total_cmp(&excess(a.2)).then(a.1.cmp(b.1)));
        suspects.into_iter().take(most).map(|(situation, id, record)| (situation, id.clone(), *record)).collect()
    }
}

/// How a pinned decision fares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PinState {
    Holds,
    /// With what went wrong.
    Broken(String),
    /// It cannot be tried under these rules.
    OtherLegend(String),
}

impl Casebook {
    /// A pin holds if the cases do what one of its plans would do, under whatever name.
    pub fn try_pin(&self, rules: &Rules, pin: &Pin) -> PinState {
        let game = match Game::from_position(rules, &pin.position) {
            Ok(game) => game,
            Err(BadPosition::OtherLegend(id)) => return PinState::OtherLegend(id),
            Err(cause) => return PinState::Broken(cause.to_string()),
        };
        let view = View::new(rules, &game);
        let plans = match pin.plans.iter().map(|plan| plan.parse()).collect::<Result<Vec<Plan>, _>>() {
            Ok(plans) => plans,
            Err(cause) => return PinState::Broken(cause),
        };
        match self.decide(&view).and_then(|decision| Some((decision.plan?, decision.deed))) {
            Some((_, deed))
                if plans.iter().any(|plan| view.ground(plan).is_ok_and(|own| own.actions == deed.actions)) =>
            {
                PinState::Holds
            }
            Some((plan, _)) => {
                PinState::Broken(format!("the cases choose \"{plan}\", not \"{}\"", pin.plans.join("\" or \"")))
            }
            None => PinState::Broken("no retrieved plan fits".into()),
        }
    }

    /// Plans that can never apply and, given a batch and its size, cases that it never retrieved.
    pub fn review(&self, rules: &Rules, batch: Option<(&Blame, u64)>) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, situation) in self.base().situations().iter().enumerate() {
            let applies = |name: &str| {
                Topic::named(situation.name())
                    .zip(name.parse::<Plan>().ok())
                    .is_some_and(|(topic, plan)| plan.can_apply(rules, topic))
            };
            let applicable: Vec<bool> = situation.plans().map(applies).collect();
            for row in (0..situation.len()).filter(|&row| !situation.labels(row).off) {
                let mut note = |concern, detail| findings.push(Finding { concern, situation: index, row, detail });
                for &(plan, _) in situation.ratings(row).iter().filter(|rated| !applicable[rated.0 as usize]) {
                    note(
                        Concern::Inapplicable,
                        format!("\"{}\" can never be played in {}", situation.plan(plan), situation.name()),
                    );
                }
                if situation.ratings(row).is_empty() {
                    note(Concern::Inapplicable, "it rates no plan".into());
                }
                if let Some((_, games)) = batch.filter(|(blame, _)| blame.of(index, situation.id(row)).is_none()) {
                    note(Concern::NeverRetrieved, format!("not once in {games} games"));
                }
            }
        }
        findings
    }
}

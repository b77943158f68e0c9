//! Turning the right move into a ruling.

use super::{Desk, Job};
use crate::agent::{Agent, Author, Game, Next, Plan, Style, View};
use crate::andor::Setup;
use crate::cbr::{Case, Edit, Problem, Situation, Value};

const STEP: f64 = 0.01;

/// A decision of the ruling's situation.
#[derive(Clone)]
struct Sample {
    query: Vec<Option<Value>>,
    /// The taught plan fits there, and is not what was done.
    would_change: bool,
}

/// How many decisions a ruling reaches, and in how many of them the move becomes another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub decisions: usize,
    pub captured: usize,
    pub changed: usize,
}

/// A ruling being shaped.
pub struct Lesson {
    pub situation: usize,
    pub plan: Plan,
    /// With every value of the position.
    pub case: Case,
    /// Which of those values the ruling gives.
    pub given: Vec<bool>,
    here: Vec<Sample>,
    elsewhere: Job<Vec<Sample>>,
}

impl Lesson {
    /// Other games that a ruling's reach is shown on.
    pub const SAMPLE_GAMES: u64 = 50;

    pub fn new(desk: &Desk, plan: Plan) -> Result<Lesson, Problem> {
        let (rules, agent) = (desk.rules.clone(), Agent { style: Style::Cases, casebook: desk.casebook() });
        desk.view()
            .ground(&plan)
            .map_err(|misfit| Problem::new(format_args!("\"{plan}\" cannot be played here: {misfit}")))?;
        let blank = agent
            .casebook
            .blank_case(&rules, desk.timeline().game(), Author::Teacher)
            .filter(|_| desk.timeline().game().awaits_decision(&rules));
        let (situation, mut case) = blank.ok_or_else(|| Problem::new("the cases are not asked here"))?;
        case.id = desk.document.fresh_id(situation);
        case.plans.set(&plan.to_string(), Some(0));
        case.labels.ruling = Some(1.0);

        let history = desk.timeline().history();
        let (setup, taught, teacher) = (history.setup, plan.clone(), agent.clone());
        let sample = move |rules: &_, game: &Game| {
            let view = View::new(rules, game);
            let decision = teacher.casebook.decide(&view)?;
            let would_change = view.ground(&taught).is_ok_and(|deed| deed.actions != decision.deed.actions);
            decision
                .reasoning
                .filter(|reasoning| reasoning.situation == situation)
                .map(|reasoning| Sample { query: reasoning.query, would_change })
        };
        let others = history.decisions().filter(|&(step, _)| step != desk.timeline().cursor());
        let here = others.filter_map(|(step, _)| sample(&rules, history.game(step))).collect();
        let elsewhere = Job::start(desk.waker(), Vec::new(), move |link| {
            let mut samples = Vec::new();
            for seed in (1..=Self::SAMPLE_GAMES).map(|offset| setup.seed.wrapping_add(offset)) {
                agent.play_out(&rules, &mut Game::new(&rules, Setup { seed, ..setup }, &mut ()), |game, next| {
                    samples.extend(matches!(next, Next::Decide(_)).then(|| sample(&rules, game)).flatten());
                });
            }
            link.publish(|result| *result = samples);
        });
        Ok(Lesson { situation, plan, given: vec![true; case.values.0.len()], case, here, elsewhere })
    }

    pub fn threshold(&self) -> f64 {
        self.case.labels.ruling.unwrap_or(1.0)
    }

    /// Lowers the threshold by so many hundredths, or raises it.
    pub fn widen(&mut self, steps: i32) {
        let threshold = (self.threshold() / STEP - f64::from(steps)).round() / (1.0 / STEP);
        self.case.labels.ruling = Some(threshold.clamp(0.0, 1.0));
    }

    /// The edit that adds the ruling to a situation which does not have it yet.
    pub fn edit(&self, situation: &Situation) -> Edit {
        let mut case = self.case.clone();
        let mut given = self.given.iter();
        case.values.0.retain(|_| given.next() == Some(&true));
        Edit::Insert(self.situation, vec![(situation.len(), case)])
    }

    /// Its reach in the rest of this game, and in the sample games once they are played. `situation` must hold it.
    pub fn reach(&self, situation: &Situation) -> (Reach, Option<Reach>) {
        let row = situation.find(&self.case.id);
        let reach = |samples: &[Sample]| {
            let captured: Vec<&Sample> = samples
                .iter()
                .filter(|sample| row.is_some_and(|row| situation.rules_on(&sample.query, row).is_some()))
                .collect();
            Reach {
                decisions: samples.len(),
                captured: captured.len(),
                changed: captured.iter().filter(|sample| sample.would_change).count(),
            }
        };
        (reach(&self.here), (!self.elsewhere.is_running()).then(|| reach(&self.elsewhere.value())))
    }
}

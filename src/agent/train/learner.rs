//! The ratings and weights of a case base as unrounded numbers that practice can move.

use super::models::is_campaign;
use super::practice::{DARING, Practice};
use crate::agent::{Casebook, Topic};
use crate::andor::Rules;
use crate::cbr::{Attribute, CaseBase, Edit, PlanId, Rating, Situation, Voting};

/// The most that one batch moves a rating, in points, and a weight's logarithm.
const RATING_RATE: f32 = 4.0;
const WEIGHT_RATE: f32 = 0.01;
/// How much a case's effect on wins counts in its worth, beside how much it moves votes at all.
const HARM: f32 = 10.0;

/// A number that follows its gradient by the Adam rule.
#[derive(Clone, Copy, Default)]
struct Dial {
    value: f32,
    pull: f32,
    mean: f32,
    square: f32,
}

impl Dial {
    fn at(value: f32) -> Self {
        Dial { value, ..Dial::default() }
    }

    /// Pulls far weaker than `noise` barely move it.
    fn turn(&mut self, rate: f32, noise: f32) {
        let pull = std::mem::take(&mut self.pull);
        self.mean += 0.2 * (pull - self.mean);
        self.square = (self.square + 0.005 * (pull * pull - self.square)).max(0.1 * self.mean * self.mean);
        if self.mean.abs() < 1e-12 {
            self.mean = 0.0;
        }
        self.square = self.square.max(1e-20);
        self.value += rate * self.mean / (self.square.sqrt() + noise);
    }
}

/// What training knows of one case.
pub(super) struct Memory {
    /// Empty for a case that training must leave alone.
    ratings: Vec<(PlanId, Dial)>,
    /// How much worse play would be without the case, as a running mean.
    pub worth: f32,
    /// Rounds of practice that it has been through.
    pub age: u32,
}

impl Memory {
    pub fn is_fixed(&self) -> bool {
        self.ratings.is_empty()
    }
}

pub(super) struct Subject {
    pub cases: Vec<Memory>,
    /// For each attribute, the logarithm of the halvings that a complete mismatch costs a voter.
    weights: Vec<Dial>,
    roles: Vec<PlanId>,
}

pub(super) struct Learner {
    pub base: CaseBase,
    pub subjects: Vec<Subject>,
    /// The cases that each situation keeps, whatever their worth.
    pub fewest: usize,
    /// What it adds to a case's worth to be the only one near a question.
    solitude: f32,
    tunes_ratings: bool,
    tunes_weights: bool,
}

impl Learner {
    pub fn new(rules: &Rules, mut base: CaseBase, tunes_ratings: bool, tunes_weights: bool) -> Self {
        let situations = base.situations().len();
        let subject = |index: usize| {
            let situation = base.situations()[index].clone();
            let served = |topic: &Topic| {
                let mut names = std::iter::successors(Some(*topic), |topic| topic.broader()).map(Topic::name);
                names.find(|name| base.find(name).is_ok()) == Some(situation.name())
            };
            let topics: Vec<Topic> =
                Topic::ALL.into_iter().filter(|topic| topic.arises(rules) && served(topic)).collect();
            let mut roles: Vec<PlanId> = Vec::new();
            for role in topics.into_iter().flat_map(|topic| topic.roles(rules)) {
                let id = base.declare_plan(index, role.name());
                roles.extend((!roles.contains(&id)).then_some(id));
            }
            let scale = situation.attributes().iter().map(|a| a.weight).sum::<f64>() * situation.model().vote.halving;
            let weights = situation.attributes().iter().map(|a| Dial::at(libm::log(a.weight / scale.max(1e-9)) as f32));
            Subject { cases: Vec::new(), weights: weights.collect(), roles }
        };
        let subjects = (0..situations).map(subject).collect();
        // A campaign turns on rare questions, such as the brew against the foe, and a settled case moves no votes.
        let (fewest, solitude) = if is_campaign(rules) { (50, 0.3) } else { (2, 0.0) };
        let mut learner = Learner { base, subjects, fewest, solitude, tunes_ratings, tunes_weights };
        learner.meet_new_cases();
        learner
    }

    /// Takes on the cases that have been added to the end of each situation.
    pub fn meet_new_cases(&mut self) {
        for (subject, situation) in self.subjects.iter_mut().zip(self.base.situations()) {
            let new: Vec<Memory> =
                (subject.cases.len()..situation.len()).map(|row| subject.memory(situation, row)).collect();
            subject.cases.extend(new);
        }
    }

    /// How many cases would have to go, and may, to leave `most`.
    pub fn droppable_beyond(&self, most: usize) -> usize {
        let free = self.subjects.iter().flat_map(|subject| &subject.cases).filter(|case| !case.is_fixed()).count();
        self.base.case_count().saturating_sub(most).min(free)
    }

    pub fn casebook(&self) -> Casebook {
        Casebook::new(self.base.clone()).expect("training keeps the cases sound")
    }

    pub fn learn(&mut self, games: &[Practice], done: f32) {
        if games.is_empty() {
            return;
        }
        self.gather(games);
        let pace = ((1.0 - done) / 0.7).min(1.0);
        for index in 0..self.subjects.len() {
            if self.tunes_weights {
                self.turn_weights(index, games, WEIGHT_RATE * pace);
            }
            if self.tunes_ratings {
                self.turn_ratings(index, RATING_RATE * pace);
            }
        }
    }

    /// Hands each lesson's pulls on to the voters, by their say.
    fn gather(&mut self, games: &[Practice]) {
        let mut places = Vec::new();
        for lesson in games.iter().flat_map(|game| &game.lessons) {
            let (subject, vote) = (&mut self.subjects[lesson.reasoning.situation], &lesson.reasoning.vote);
            // A lone voter is the vote, so its worth can only go by how often it is asked.
            let alone = f32::from(u8::from(self.base.situations()[lesson.reasoning.situation].model().vote.k == 1));
            places.clear();
            places.resize(self.base.situations()[lesson.reasoning.situation].plans().len(), None);
            lesson.alternatives.iter().for_each(|option| places[option.plan as usize] = Some(option));
            for (hit, &say) in vote.voters.iter().zip(&vote.says) {
                let (case, say) = (&mut subject.cases[hit.row], say as f32);
                let (mut shift, mut square, mut help) = (0.0, 0.0, 0.0);
                for (plan, rating) in &mut case.ratings {
                    let Some(option) = places[*plan as usize] else { continue };
                    rating.pull += say * option.pull;
                    let apart = (rating.value - option.score) * say / (1.0 - say).max(0.2) / DARING;
                    shift += option.chance * apart;
                    square += option.chance * apart * apart;
                    help += option.pull * apart;
                }
                // A case that moves no vote is redundant, and one that moves votes the wrong way is harmful.
                case.worth += square - shift * shift + HARM * help + alone + self.solitude * say * say;
            }
        }
    }

    fn turn_ratings(&mut self, index: usize, rate: f32) {
        let floor = self.base.situations()[index].model().vote.unrated;
        for (row, case) in self.subjects[index].cases.iter_mut().enumerate().filter(|(_, case)| !case.is_fixed()) {
            case.ratings.iter_mut().for_each(|(_, rating)| rating.turn(rate, 3e-3));
            let best = case.ratings.iter().map(|(_, rating)| rating.value).fold(f32::MIN, f32::max);
            case.ratings.iter_mut().for_each(|(_, rating)| rating.value = (rating.value - best).max(floor.into()));
            let rounded = case.ratings.iter().map(|(plan, rating)| (*plan, (rating.value - 0.5) as Rating));
            self.base.rate(index, row, rounded.filter(|&(_, rating)| rating > floor || rating == 0).collect());
        }
    }

    /// Writes the weights so that their mean is 1, which leaves their scale to the halving.
    fn turn_weights(&mut self, index: usize, games: &[Practice], rate: f32) {
        for (at, weight) in
            self.subjects[index].weights.iter_mut().enumerate().filter(|(_, weight)| weight.value.is_finite())
        {
            weight.pull = games.iter().map(|game| game.weight_pulls[index][at]).sum();
            weight.turn(rate, 1e-3);
            weight.value = weight.value.clamp(-4.0, 4.0);
        }
        let model = self.base.situations()[index].model().clone();
        let halvings: Vec<f64> =
            self.subjects[index].weights.iter().map(|weight| libm::exp(weight.value.into())).collect();
        let total: f64 = halvings.iter().sum();
        if total == 0.0 || model.vote.k == 1 {
            return;
        }
        let round = |number: f64, places: f64| (number * places).round() / places;
        let weights = model.attributes.into_iter().zip(&halvings).enumerate().map(|(at, (attribute, part))| {
            Edit::Attribute(
                index,
                at,
                Attribute { weight: round(part / total * halvings.len() as f64, 1e2), ..attribute },
            )
        });
        let vote = Voting { halving: round(1.0 / total, 1e4).clamp(1e-4, 1.0), ..model.vote };
        for edit in weights.chain([Edit::Vote(index, vote)]) {
            self.base.apply(edit).expect("weights stay in range");
        }
    }
}

impl Subject {
    fn memory(&self, situation: &Situation, row: usize) -> Memory {
        let labels = situation.labels(row);
        let mut ratings = Vec::new();
        if labels.ruling.is_none() && !labels.keep && !labels.off {
            let own = situation.ratings(row).iter().map(|rated| rated.0).filter(|plan| !self.roles.contains(plan));
            let value = |plan| situation.rating(row, plan).unwrap_or(situation.model().vote.unrated);
            ratings.extend(self.roles.iter().copied().chain(own).map(|plan| (plan, Dial::at(value(plan).into()))));
        }
        Memory { ratings, worth: 0.0, age: 0 }
    }
}

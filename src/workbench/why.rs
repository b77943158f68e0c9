//! Why a plan or a case won or did not, and what it would take to change that.

use super::{Desk, Job};
use crate::agent::{Explanation, View};
use crate::cbr::{Breakdown, PlanId, Problem, Retriever, Vote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Plan(PlanId),
    Case(usize),
}

/// A case, and how it compares with the query.
pub struct Side {
    pub id: String,
    pub breakdown: Breakdown,
}

pub struct Why {
    pub situation: usize,
    pub title: String,
    pub standing: String,
    /// The subject's best case beside the case that it has to beat.
    pub sides: Option<(Side, Side)>,
    /// The smallest change of a weight and the fewest cases to remove, each a sentence.
    pub remedies: Job<Vec<String>>,
}

/// What a remedy should bring about.
#[derive(Clone)]
enum Aim {
    /// That this plan wins, or one that does the same.
    Plan(Vec<bool>),
    Nearest(usize),
}

impl Why {
    pub fn new(desk: &Desk, subject: Subject) -> Result<Why, Problem> {
        let (casebook, view) = (desk.casebook(), desk.view());
        let why = desk.decision().and_then(|decision| decision.explain(&casebook, &view));
        let why = why.ok_or_else(|| Problem::new("the cases are not asked here"))?;
        let (situation, query, retriever) = (why.situation(), &why.reasoning.query, why.shelf.retriever(view.hero));
        let deeds: Vec<_> =
            situation.plans().map(|name| view.ground(&name.parse().ok()?).ok().map(|deed| deed.actions)).collect();
        let fits: Vec<bool> = deeds.iter().map(Option::is_some).collect();
        let winner = first_fit(why.vote(), &fits);
        let does_as = |plan: Option<PlanId>, same: bool| -> Vec<bool> {
            deeds
                .iter()
                .map(|deed| deed.is_some() && (plan.is_some_and(|plan| deeds[plan as usize] == *deed) == same))
                .collect()
        };
        let wins = |plan: PlanId| does_as(winner, true)[plan as usize];
        let (title, standing, ours, theirs, plan) = match subject {
            Subject::Plan(plan) => {
                let (title, rival) = match wins(plan) {
                    true => {
                        ("Why", why.runner_up.and_then(|second| champion(retriever, query, why.candidate(second).plan)))
                    }
                    false => ("Why not", why.decider()),
                };
                let ours = if wins(plan) { why.decider() } else { champion(retriever, query, plan) };
                (
                    format!("{title} \"{}\"", situation.plan(plan)),
                    plan_standing(&why, &view, plan),
                    ours,
                    rival,
                    Some(plan),
                )
            }
            Subject::Case(row) => {
                let rival = why.vote().voters.iter().map(|hit| hit.row).find(|&other| other != row);
                let plan = situation
                    .ratings(row)
                    .iter()
                    .filter(|rated| fits[rated.0 as usize])
                    .min_by_key(|rated| -rated.1)
                    .map(|rated| rated.0);
                (format!("The case {}", situation.id(row)), case_standing(&why, retriever, row), Some(row), rival, plan)
            }
        };
        let flip = plan.filter(|&plan| fits[plan as usize]).map(|plan| match wins(plan) {
            true => (Aim::Plan(does_as(Some(plan), false)), "another move wins".to_string()),
            false => (Aim::Plan(does_as(Some(plan), true)), format!("\"{}\" wins", situation.plan(plan))),
        });
        let by_weight = match subject {
            Subject::Case(row)
                if retriever.is_open(row) && why.vote().voters.first().is_some_and(|hit| hit.row != row) =>
            {
                Some((Aim::Nearest(row), format!("{} is the nearest case", situation.id(row))))
            }
            _ => flip.clone(),
        };
        let side = |row| Side { id: situation.id(row).into(), breakdown: situation.breakdown(query, row) };
        let (shelf, hero, query) = (casebook.shelves()[why.shelf.index].clone(), view.hero, query.clone());
        let remedies = Job::start(desk.waker(), Vec::new(), move |link| {
            let inquiry = Inquiry { retriever: shelf.retriever(hero), query: &query, fits: &fits };
            let weight = by_weight.map(|(aim, outcome)| inquiry.reweight(&aim, &outcome));
            link.publish(|lines| lines.extend(weight));
            let removal = flip
                .map_or("No change to the cases' say can help what cannot be played.".into(), |(aim, outcome)| {
                    inquiry.remove(&aim, &outcome)
                });
            link.publish(|lines| lines.push(removal));
        });
        Ok(Why { situation: why.shelf.index, title, standing, sides: ours.map(side).zip(theirs.map(side)), remedies })
    }
}

fn first_fit(vote: &Vote, fits: &[bool]) -> Option<PlanId> {
    vote.candidates.iter().map(|candidate| candidate.plan).find(|&plan| fits[plan as usize])
}

/// The nearest case that rates a plan as its best.
fn champion(retriever: &Retriever, query: &crate::cbr::Query, plan: PlanId) -> Option<usize> {
    let situation = retriever.situation();
    let fond = (0..situation.len())
        .filter(|&row| retriever.is_open(row))
        .filter_map(|row| Some((situation.rating(row, plan)?, row)));
    let most = fond.clone().map(|(rating, _)| rating).max()?;
    let hits = fond
        .filter(|&(rating, _)| rating == most)
        .map(|(_, row)| crate::cbr::Hit { row, similarity: situation.similarity(query, row) });
    hits.min_by_key(crate::cbr::Hit::rank).map(|hit| hit.row)
}

fn plan_standing(why: &Explanation, view: &View, plan: PlanId) -> String {
    let candidates = &why.vote().candidates;
    let Some(place) = candidates.iter().position(|candidate| candidate.plan == plan) else {
        return format!("None of the {} retrieved cases rates it.", why.vote().voters.len());
    };
    let rank =
        format!("It ranks {} of {} plans with {:.1} points", place + 1, candidates.len(), candidates[place].score);
    match (why.grounding(view, place), why.chosen) {
        (Err(misfit), _) => format!("{rank}, and is passed over: {misfit}."),
        (_, Some(chosen)) if chosen != place && candidates[chosen].ruling.is_none() => {
            format!(
                "{rank}, {:.1} behind \"{}\".",
                candidates[chosen].score - candidates[place].score,
                why.name(chosen)
            )
        }
        _ => format!("{rank}. {}", why.sentence()),
    }
}

fn case_standing(why: &Explanation, retriever: &Retriever, row: usize) -> String {
    let (situation, query) = (why.situation(), &why.reasoning.query);
    let (similarity, labels) = (situation.similarity(query, row), situation.labels(row));
    let says = situation.best_plan(row).map_or(String::new(), |plan| format!(" It says \"{plan}\"."));
    let standing = match labels.ruling {
        _ if labels.off => "It is switched off".into(),
        Some(threshold) => format!("It is a ruling from similarity {threshold}"),
        None if !retriever.is_open(row) => "It is another hero's".into(),
        None => format!(
            "It ranks {} of {}, and the nearest {} vote",
            retriever.rank_of(query, row),
            situation.len(),
            situation.model().vote.k
        ),
    };
    format!("{standing}. Its similarity is {similarity:.3}.{says}")
}

struct Inquiry<'a> {
    retriever: &'a Retriever,
    query: &'a crate::cbr::Query,
    fits: &'a [bool],
}

impl Inquiry<'_> {
    fn met(&self, aim: &Aim, vote: &Vote) -> bool {
        match aim {
            Aim::Plan(wanted) => first_fit(vote, self.fits).is_some_and(|plan| wanted[plan as usize]),
            Aim::Nearest(row) => vote.voters.first().is_some_and(|hit| hit.row == *row),
        }
    }

    fn reweight(&self, aim: &Aim, outcome: &str) -> String {
        match self.retriever.reweighting(self.query, |vote| self.met(aim, vote)) {
            Some(change) => {
                let attribute = &self.retriever.situation().attributes()[change.attribute];
                format!(
                    "Smallest weight change: with \"{}\" at {} instead of {}, {outcome}.",
                    attribute.name, change.weight, attribute.weight
                )
            }
            None => format!("There is no single weight at which {outcome}."),
        }
    }

    fn remove(&self, aim: &Aim, outcome: &str) -> String {
        let wanted = |plan: PlanId| matches!(aim, Aim::Plan(wanted) if wanted[plan as usize]);
        let lead = |vote: &Vote| {
            let best = |ours: bool| {
                let found = vote
                    .candidates
                    .iter()
                    .find(|candidate| self.fits[candidate.plan as usize] && wanted(candidate.plan) == ours);
                found.map_or(-1e3, |candidate| candidate.score + if candidate.ruling.is_some() { 1e4 } else { 0.0 })
            };
            best(false) - best(true)
        };
        let Some(removal) = self.retriever.removal(self.query, |vote| self.met(aim, vote), lead) else {
            return format!("No removal of nearby cases was found after which {outcome}.");
        };
        let ids: Vec<&str> = removal.rows.iter().take(12).map(|&row| self.retriever.situation().id(row)).collect();
        let (more, bound) = (
            if removal.rows.len() > ids.len() { ", ..." } else { "" },
            if removal.proven_fewest { "" } else { "at most " },
        );
        format!("Fewest cases to remove: {bound}{}. Without {}{more}, {outcome}.", removal.rows.len(), ids.join(", "))
    }
}

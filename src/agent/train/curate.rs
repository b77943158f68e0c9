//! Adding and dropping cases between rounds of practice.

use rand_pcg::Pcg32;

use super::coached::add;
use super::learner::Learner;
use super::practice::Doubt;
use crate::agent::{Author, Topic, View};
use crate::andor::Rules;
use crate::cbr::{Edit, Rating};

/// Rounds that a new case has to show its worth.
const PROBATION: u32 = 4;
/// What a case's worth keeps of itself from one round to the next.
const FADING: f32 = 0.8;
/// The share of a training in which the case base grows, and the share of its cases replaced in an early round.
const GROWTH: f32 = 0.4;
const TURNOVER: f32 = 0.03;

/// How many cases there should be, and how many of them new.
pub(super) struct Quota {
    cases: usize,
    new: usize,
    most: usize,
}

/// The case base grows for the first part of a training and changes less and less, so that its ratings can settle.
pub(super) fn quota(first: usize, most: usize, done: f32) -> Quota {
    let grown = (done / GROWTH).min(1.0);
    let cases = first + (most.saturating_sub(first) as f32 * grown) as usize;
    Quota { cases, most, new: (cases as f32 * TURNOVER * (1.0 - done / 0.8).max(0.0)).ceil() as usize }
}

pub(super) fn renew(rules: &Rules, learner: &mut Learner, mut doubts: Vec<Doubt>, quota: Quota, ids: &mut Pcg32) {
    for case in learner.subjects.iter_mut().flat_map(|subject| &mut subject.cases) {
        case.age += 1;
    }
    let cases = quota.cases.max(learner.base.case_count()).min(quota.most);
    trim(learner, cases.saturating_sub(quota.new), false);
    learner.subjects.iter_mut().flat_map(|subject| &mut subject.cases).for_each(|case| case.worth *= FADING);

    let casebook = learner.casebook();
    doubts.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
    let mut added = Vec::new();
    for Doubt { game, .. } in doubts {
        if learner.base.case_count() >= cases {
            break;
        }
        let Some((index, mut case)) = casebook.blank_case(rules, &game, Author::Practice) else { continue };
        let (shelf, view) = (&casebook.shelves()[index], View::new(rules, &game));
        let (situation, vote) = (shelf.situation(), shelf.reason(view.hero, shelf.describe(&view)).vote);
        // A new case starts by agreeing with the vote, only less sure, and practice then moves it.
        let best = vote.candidates.iter().find(|candidate| candidate.ruling.is_none()).map_or(0.0, |best| best.score);
        let voted = vote.candidates.iter().filter(|candidate| candidate.ruling.is_none());
        case.plans = voted.map(|voted| (situation.plan(voted.plan), ((voted.score - best) * 0.8) as Rating)).collect();
        if case.plans.is_empty() {
            let roles = Topic::of(&view).into_iter().flat_map(|topic| topic.roles(rules));
            case.plans = roles.map(|role| (role.name(), 0)).collect();
        }
        if !added.contains(&case.values) {
            added.push(case.values.clone());
            add(&mut learner.base, index, case, ids);
        }
    }
    learner.meet_new_cases();
}

/// Drops the cases of least worth until `most` are left. Unless `must`, new cases and a situation's last few are spared.
pub(super) fn trim(learner: &mut Learner, most: usize, must: bool) {
    let mut ranked = Vec::new();
    for (index, subject) in learner.subjects.iter().enumerate() {
        let worth =
            |row: usize| subject.cases[row].worth / (1.0 - FADING.powi(subject.cases[row].age.clamp(1, 50) as i32));
        let mut rows: Vec<usize> = (0..subject.cases.len()).filter(|&row| !subject.cases[row].is_fixed()).collect();
        rows.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        for (place, &row) in rows.iter().enumerate() {
            let spared = place < learner.fewest || subject.cases[row].age < PROBATION;
            ranked.extend((must || !spared).then_some((spared, worth(row), index, row)));
        }
    }
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    ranked.truncate(learner.base.case_count().saturating_sub(most));
    for (index, subject) in learner.subjects.iter_mut().enumerate() {
        let mut rows: Vec<usize> =
            ranked.iter().filter(|dropped| dropped.2 == index).map(|dropped| dropped.3).collect();
        rows.sort_unstable();
        let mut row = 0..;
        subject.cases.retain(|_| row.next().is_some_and(|row| rows.binary_search(&row).is_err()));
        learner.base.apply(Edit::Remove(index, rows)).expect("the rows exist");
    }
}

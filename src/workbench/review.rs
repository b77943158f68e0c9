//! The chance to win over a game, worked out in the background.

use std::sync::MutexGuard;

use rayon::prelude::*;

use super::{Desk, Job};
use crate::agent::{Agent, Appraisal, Drop, Next, Plan, Style, View};

/// Each pass plays more rollouts of fewer moves: the decisions it looks at (those that gave away most), the moves
/// beside the played one, and the rollouts of each.
const PASSES: [(usize, usize, usize); 4] =
    [(usize::MAX, usize::MAX, 12), (usize::MAX, 2, 48), (10, usize::MAX, 96), (10, 2, 384)];
const LOT: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// One for each of the review's steps, as far as it has got.
    pub appraisals: Vec<Appraisal>,
    pub drop: Option<Drop>,
    /// What the coach would do at the drop.
    pub coach: Option<(Plan, String)>,
    /// From 0 to 1.
    pub progress: f64,
}

pub struct Review {
    /// The step of each decision.
    pub steps: Vec<usize>,
    job: Job<Findings>,
    /// The branch, its length and the document's revision.
    subject: (usize, usize, u64),
    /// The user is waiting to be taken to the drop.
    awaited: bool,
}

impl Review {
    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.job.value()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }
}

impl Desk {
    fn subject(&self) -> (usize, usize, u64) {
        (self.timeline.current(), self.timeline.history().steps().len(), self.document.revision())
    }

    /// The review of this branch. It may be of fewer steps or older cases than there are now.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| review.subject.0 == self.timeline.current())
    }

    /// At the largest drop: the case that decided, if the others do clearly better without it, and their chance.
    pub fn culprit(&self) -> Option<(String, f32)> {
        let review = self.review()?;
        let findings = review.findings();
        let drop = findings.drop.filter(|drop| review.steps[drop.decision] == self.timeline.cursor())?;
        findings.appraisals[drop.decision].culprit().map(|(id, chance)| (id.into(), chance))
    }

    pub fn is_review_current(&self) -> bool {
        self.review.as_ref().is_some_and(|review| review.subject == self.subject())
    }

    pub fn cancel_review(&mut self) -> bool {
        self.review.take_if(|review| review.is_running()).is_some()
    }

    /// Starts a review unless there is a current one. With `go`, the cursor goes to the largest drop once that is known.
    pub fn start_review(&mut self, go: bool) {
        if !self.is_review_current() {
            self.review = Some(self.new_review());
        }
        self.review.iter_mut().for_each(|review| review.awaited = go);
    }

    fn new_review(&self) -> Review {
        let (rules, casebook, history) = (self.rules.clone(), self.casebook(), self.timeline.history());
        let decisions = history.decisions().filter(|&(step, _)| history.game(step).awaits_decision(&rules));
        let moments: Vec<_> = decisions.map(|(step, memo)| (step, history.game(step).clone(), memo.deed)).collect();
        let steps = moments.iter().map(|moment| moment.0).collect();
        let end = history.last().state.outcome().map(|_| f32::from(u8::from(history.last().is_won())));
        let job = Job::start_wide(&self.wake, Findings::default(), move |link| {
            let mut appraisals: Vec<_> = moments
                .iter()
                .map(|(_, game, deed)| Appraisal::new(&casebook, &View::new(&rules, game), *deed))
                .collect();
            for (pass, (decisions, field, rollouts)) in PASSES.into_iter().enumerate() {
                let mut order: Vec<usize> = (0..appraisals.len()).collect();
                if decisions < order.len() {
                    order.sort_by(|&a, &b| appraisals[b].regret().total_cmp(&appraisals[a].regret()));
                    order.truncate(decisions);
                }
                for (number, lot) in order.chunks(LOT).enumerate().take_while(|_| !link.is_cancelled()) {
                    let deepened = lot.par_iter().map(|&index| {
                        let mut appraisal = appraisals[index].clone();
                        appraisal.deepen(&rules, &casebook, &moments[index].1, field, rollouts);
                        (index, appraisal)
                    });
                    deepened
                        .collect::<Vec<_>>()
                        .into_iter()
                        .for_each(|(index, appraisal)| appraisals[index] = appraisal);
                    let known: Vec<_> =
                        appraisals.iter().take_while(|known| !known.played().scores.is_empty()).cloned().collect();
                    let progress = (pass as f64 + (number * LOT) as f64 / order.len() as f64) / PASSES.len() as f64;
                    link.publish(|findings| (findings.appraisals, findings.progress) = (known, progress));
                }
            }
            let drop = Drop::largest(&appraisals, end).filter(|_| !link.is_cancelled());
            let coach = drop.and_then(|drop| {
                let game = &moments[drop.decision].1;
                let Next::Decide(decision) = (Agent { style: Style::Coach, casebook }).next(&rules, game) else {
                    return None;
                };
                Some((decision.plan?, decision.deed.describe(&rules, game.state.heroes[decision.hero].space)))
            });
            link.publish(|findings| (findings.drop, findings.coach, findings.progress) = (drop, coach, 1.0));
        });
        Review { steps, job, subject: self.subject(), awaited: false }
    }

    pub(super) fn finish_review(&mut self) -> Option<String> {
        let current = self.timeline.current();
        let review = self
            .review
            .as_mut()
            .filter(|review| review.awaited && !review.is_running() && review.subject.0 == current)?;
        review.awaited = false;
        let Some(drop) = review.findings().drop else {
            return Some("The chance to win has not dropped anywhere so far.".into());
        };
        let step = review.steps[drop.decision];
        self.seek(step);
        let cause = if drop.by_choice {
            "by this choice"
        } else {
            "by the luck after this choice; no choice was clearly wrong"
        };
        Some(format!("The chance to win fell from {:.0}% to {:.0}% {cause}.", 100.0 * drop.from, 100.0 * drop.to))
    }
}

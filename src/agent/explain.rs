//! Reading a decision's own record: what was passed over, what came second, and which cases made the difference.

use super::{Casebook, Decision, Deed, Misfit, Reasoning, Shelf, View};
use crate::cbr::{Candidate, PlanId, Situation, Vote};

pub struct Explanation<'a> {
    pub shelf: &'a Shelf,
    pub reasoning: &'a Reasoning,
    pub chosen: Option<usize>,
    /// The best candidate that fits and does something else than the chosen one.
    pub runner_up: Option<usize>,
}

impl Decision {
    pub fn explain<'a>(&'a self, casebook: &'a Casebook, view: &View) -> Option<Explanation<'a>> {
        let reasoning = self.reasoning.as_ref()?;
        let shelf = &*casebook.shelves()[reasoning.situation];
        let runner_up = shelf.fitting(view, &reasoning.vote).find(|(_, deed)| deed.actions != self.deed.actions);
        Some(Explanation { shelf, reasoning, chosen: self.chosen, runner_up: runner_up.map(|(place, _)| place) })
    }
}

impl Explanation<'_> {
    pub fn situation(&self) -> &Situation {
        self.shelf.situation()
    }

    pub fn vote(&self) -> &Vote {
        &self.reasoning.vote
    }

    pub fn candidate(&self, place: usize) -> &Candidate {
        &self.vote().candidates[place]
    }

    pub fn name(&self, place: usize) -> &str {
        self.situation().plan(self.candidate(place).plan)
    }

    pub fn grounding(&self, view: &View, place: usize) -> Result<Deed, Misfit> {
        view.ground(self.shelf.plan(self.candidate(place)))
    }

    /// Points by which the chosen plan beat the runner-up. A ruling or a lone plan has no margin.
    pub fn margin(&self) -> Option<f64> {
        let (chosen, second) = (self.candidate(self.chosen?), self.candidate(self.runner_up?));
        chosen.ruling.is_none().then_some(chosen.score - second.score)
    }

    /// The plan that another is measured against: the chosen one or, for that, the runner-up.
    pub fn rival(&self, place: usize) -> Option<PlanId> {
        let rival = if Some(place) == self.chosen { self.runner_up } else { self.chosen };
        rival.map(|rival| self.candidate(rival).plan)
    }

    /// A voter's part in a plan's lead over its rival or, with no rival, over a plan that nobody rates.
    pub fn lead(&self, voter: usize, place: usize) -> f64 {
        self.vote().lead(self.situation(), voter, self.candidate(place).plan, self.rival(place).unwrap_or(PlanId::MAX))
    }

    /// The rows of the cases that gave a plan most, the greatest first.
    pub fn supporters(&self, place: usize) -> Vec<usize> {
        if let Some(ruling) = self.candidate(place).ruling {
            return vec![ruling.row];
        }
        let mut leads: Vec<(usize, f64)> =
            (0..self.vote().voters.len()).map(|voter| (voter, self.lead(voter, place))).collect();
        leads.sort_by(|a, b| b.1.total_cmp(&a.1));
        leads.iter().filter(|(_, lead)| *lead > 0.0).map(|&(voter, _)| self.vote().voters[voter].row).collect()
    }

    /// The case that gave most to the chosen plan.
    pub fn decider(&self) -> Option<usize> {
        self.supporters(self.chosen?).first().copied().or(self.vote().voters.first().map(|hit| hit.row))
    }

    /// One sentence on why the chosen plan won.
    pub fn sentence(&self) -> String {
        let Some(chosen) = self.chosen else {
            return if self.vote().candidates.is_empty() {
                "No case proposes a plan, so this is a fallback."
            } else {
                "No retrieved plan fits, so this is a fallback."
            }
            .into();
        };
        let (plan, ids) = (self.name(chosen), self.supporters(chosen));
        let through = ids.first().map_or("", |&row| self.situation().id(row));
        match (self.candidate(chosen).ruling, self.runner_up.zip(self.margin())) {
            (Some(hit), _) => format!("The ruling {through} orders \"{plan}\", at similarity {:.3}.", hit.similarity),
            (_, Some((second, margin))) if margin < -1e-9 => {
                format!("Rollouts prefer \"{plan}\" to the vote's \"{}\".", self.name(second))
            }
            (_, Some((second, margin))) if ids.is_empty() || margin < 1e-9 => {
                format!("\"{plan}\" ties with \"{}\", and the nearer case names it first.", self.name(second))
            }
            (_, Some((second, margin))) => {
                format!("\"{plan}\" beats \"{}\" by {margin:.1} points, led by {through}.", self.name(second))
            }
            (_, None) if self.vote().voters.len() == 1 => {
                format!("The nearest case, {}, says \"{plan}\".", self.situation().id(self.vote().voters[0].row))
            }
            (_, None) => format!("\"{plan}\" is the only retrieved move that fits."),
        }
    }
}

//! The pending decision as three lists, and what is selected in each.

use crate::agent::Explanation;
use crate::cbr::{Hit, Part, Problem};
use crate::tui::app::App;
use crate::tui::editing::Selection;
use crate::tui::pane::{Motion, Pane};

pub struct Panel<'a> {
    pub why: Explanation<'a>,
    /// The selected candidate.
    pub plan: Option<usize>,
    /// The rulings in force, then the voters.
    pub cases: Vec<Hit>,
    pub rulings: usize,
    pub case: Option<usize>,
    /// The selected case's attributes by index, those that cost it most first.
    pub parts: Vec<(usize, Part)>,
    pub part: Option<usize>,
}

impl App {
    pub(super) fn panel(&self) -> Result<Panel<'_>, Problem> {
        let why = self
            .desk
            .decision()
            .zip(self.desk.document.casebook())
            .and_then(|(decision, casebook)| decision.explain(casebook, &self.desk.view()));
        let why = why.ok_or_else(|| Problem::new("the cases are not asked here"))?;
        let (situation, candidates) = (why.situation(), &why.vote().candidates);
        let picked = candidates
            .iter()
            .enumerate()
            .filter(|(_, candidate)| Some(candidate.plan) == self.game.plan)
            .map(|(place, _)| place)
            .next();
        let plan = picked.or(why.chosen).or((!candidates.is_empty()).then_some(0));
        let mut cases: Vec<Hit> = candidates.iter().filter_map(|candidate| candidate.ruling).collect();
        cases.dedup();
        let rulings = cases.len();
        cases.extend(&why.vote().voters);
        let supporter = plan.and_then(|plan| why.supporters(plan).first().copied());
        let case = cases.iter().position(|hit| self.game.case.as_deref() == Some(situation.id(hit.row)));
        let case =
            case.or(cases.iter().position(|hit| Some(hit.row) == supporter)).or((!cases.is_empty()).then_some(0));
        let mut parts: Vec<(usize, Part)> = case
            .iter()
            .flat_map(|&case| situation.breakdown(&why.reasoning.query, cases[case].row).parts)
            .enumerate()
            .collect();
        parts.sort_by(|a, b| {
            b.1.loss().total_cmp(&a.1.loss()).then(a.1.similarity.is_none().cmp(&b.1.similarity.is_none()))
        });
        let part = parts
            .iter()
            .position(|(index, _)| self.game.attribute.as_ref() == Some(&situation.attributes()[*index].name));
        Ok(Panel { part: part.or((!parts.is_empty()).then_some(0)), why, plan, cases, rulings, case, parts })
    }

    pub(super) fn go_in_panel(&mut self, pane: Pane, motion: Motion) {
        let Ok(panel) = self.panel() else { return };
        let moved =
            |scroll: usize, from: Option<usize>, rows| Some(self.game.scrolls[scroll].moved(from?, motion, rows));
        let situation = panel.why.situation();
        match pane {
            Pane::Plans => {
                let plan = moved(0, panel.plan, panel.why.vote().candidates.len())
                    .map(|place| panel.why.candidate(place).plan);
                (self.game.plan, self.game.case) = (plan, None);
            }
            Pane::Voters => {
                self.game.case =
                    moved(1, panel.case, panel.cases.len()).map(|at| situation.id(panel.cases[at].row).into())
            }
            _ => {
                self.game.attribute = moved(2, panel.part, panel.parts.len())
                    .map(|at| situation.attributes()[panel.parts[at].0].name.clone())
            }
        }
    }

    /// With `many`, and the plans in focus, it is every case that speaks for the selected plan.
    pub(in crate::tui) fn game_selection(&self, many: bool) -> Option<Selection> {
        let panel = self.panel().ok()?;
        let mut rows = if many && self.focus() == Pane::Plans {
            panel.why.supporters(panel.plan?)
        } else {
            vec![panel.cases[panel.case?].row]
        };
        rows.sort_unstable();
        Some(Selection { situation: panel.why.shelf.index, rows })
    }

    pub(super) fn selected_plan(&self) -> Result<String, Problem> {
        let panel = self.panel()?;
        panel.plan.map(|plan| panel.why.name(plan).into()).ok_or_else(|| Problem::new("no plan is selected"))
    }

    /// The situation and the attribute, which stays selected however the list is then ordered.
    pub(super) fn selected_attribute(&mut self) -> Result<(usize, usize), Problem> {
        let panel = self.panel()?;
        let (situation, index) =
            (panel.why.shelf.index, panel.parts[panel.part.ok_or_else(|| Problem::new("no attribute is selected"))?].0);
        self.game.attribute = Some(self.situation(situation).attributes()[index].name.clone());
        self.show(Pane::Parts);
        Ok((situation, index))
    }
}

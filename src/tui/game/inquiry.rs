//! The page on why, and why not.

use crate::cbr::{Problem, unknown};
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, left, rest, right};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::popup::{Page, Prompt};
use crate::tui::theme::{BAD, FAINT, GOOD, NOTE, PLAIN};
use crate::tui::ui::{Cut, bar, shown};
use crate::workbench::{Subject, Why};

impl App {
    pub(super) fn why(&mut self) -> Outcome {
        let panel = self.panel()?;
        let subject = match self.focus() {
            Pane::Voters | Pane::Parts => panel.case.map(|case| Subject::Case(panel.cases[case].row)),
            _ => panel.plan.map(|plan| Subject::Plan(panel.why.candidate(plan).plan)),
        };
        self.show_why(subject.ok_or_else(|| Problem::new("no case was retrieved"))?)
    }

    pub(super) fn ask_why(&mut self) -> Outcome {
        let situation = self.panel()?.why.shelf.situation().clone();
        let plans = situation.plans().map(|plan| (plan.to_string(), String::new()));
        let names: Vec<_> = plans
            .chain(
                (0..situation.len())
                    .map(|row| (situation.id(row).into(), situation.best_plan(row).unwrap_or_default().into())),
            )
            .collect();
        let prompt = Prompt::plain("why not the plan or case", "", move |app, name| {
            let subject = situation.plan_id(name).map(Subject::Plan).or(situation.find(name).map(Subject::Case));
            if let (None, Ok(plan)) = (subject, name.parse::<crate::agent::Plan>()) {
                return Err(Problem::new(format_args!(
                    "no {} case rates \"{plan}\", so it cannot win; t teaches it",
                    situation.name()
                )));
            }
            app.show_why(subject.ok_or_else(|| {
                Problem::new(unknown(&format!("{} plan or case", situation.name()), name, situation.plans()))
            })?)
        });
        self.open(prompt.completing(names))
    }

    fn show_why(&mut self, subject: Subject) -> Outcome {
        let why = Why::new(&self.desk, subject)?;
        self.open(Page::new(why.title.clone(), move |app, ui, area| {
            ui.paragraph(area, &why.standing, PLAIN);
            why.remedies.value().iter().for_each(|remedy| ui.paragraph(area, remedy, NOTE));
            if why.remedies.is_running() {
                ui.paragraph(area, "Looking for what would change it…", FAINT);
            }
            let Some((ours, theirs)) = &why.sides else { return };
            area.cut_top(1);
            let [a, b] = [ours, theirs].map(|side| format!("{} ({:.3})", side.id, side.breakdown.similarity));
            ui.heading(area, &format!("What {a} gains or loses against {b}"), false);
            let pairs = app
                .situation(why.situation)
                .attributes()
                .iter()
                .zip(ours.breakdown.parts.iter().zip(&theirs.breakdown.parts));
            let mut rows: Vec<_> = pairs.map(|(attribute, (a, b))| (attribute, a, b, a.share() - b.share())).collect();
            let equal = rows.extract_if(.., |row| row.3.abs() < 1e-12).count();
            rows.sort_by(|a, b| a.3.total_cmp(&b.3));
            let most = rows.iter().map(|row| row.3.abs()).fold(1e-9, f64::max);
            let fields = vec![
                left("attribute", 19),
                right("weight", 6),
                right("now", 7),
                right(&ours.id, 9),
                right(&theirs.id, 9),
                right("share", 7),
                rest(""),
            ];
            let grid = Grid {
                pane: Pane::Popup,
                fields,
                rows: rows.len(),
                selected: None,
                focused: false,
                scroll: &Scroll::default(),
            };
            grid.draw(ui, area.cut_top(rows.len().min(250) as u16 + 1), |index| {
                let (attribute, a, b, gap) = rows[index];
                let values = [&a.query, &a.case, &b.case].map(|value| shown(value.as_ref()));
                let cells = [attribute.name.to_string(), attribute.weight.to_string()]
                    .into_iter()
                    .chain(values)
                    .chain([format!("{:+.4}", gap), bar(gap.abs() / most, 12)]);
                Row::new(cells, if gap < 0.0 { BAD } else { GOOD })
            });
            ui.line(area.cut_top(1), &format!("  {equal} others score the same"), FAINT);
        }))
    }
}

//! Why a case scores as it does against the table's query.

use ratatui::layout::Rect;

use crate::cbr::{Breakdown, Problem};
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, left, rest, right};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::popup::Page;
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui, shown, width};

impl App {
    /// Of the selected case, if the table is ranked.
    pub(super) fn table_breakdown(&self) -> Option<Breakdown> {
        let situation = self.situation(self.cases.situation);
        Some(situation.breakdown(&self.sheet()?.table.asked(situation)?, self.current_row()?))
    }

    pub(super) fn show_breakdown(&mut self) -> Outcome {
        let (breakdown, row) = self
            .table_breakdown()
            .zip(self.current_row())
            .ok_or_else(|| Problem::new("first rank the cases: Q by a query, or m by this case"))?;
        let situation = self.situation(self.cases.situation);
        let title = format!("{}: the shares add up to {:.4}", situation.id(row), breakdown.similarity);
        self.open(Page::new(title, move |app, ui, area| app.draw_breakdown(ui, area, &breakdown)))
    }

    fn draw_breakdown(&self, ui: &mut Ui, area: &mut Rect, breakdown: &Breakdown) {
        let model = self.situation(self.cases.situation).model();
        ui.paragraph(area, &format!("{}: {}", model.total, model.total.formula()), FAINT);
        let mut parts: Vec<_> = model.attributes.iter().zip(&breakdown.parts).take(140).collect();
        parts.sort_by(|a, b| {
            a.1.similarity.is_none().cmp(&b.1.similarity.is_none()).then(b.1.loss().total_cmp(&a.1.loss()))
        });
        let values = parts.iter().flat_map(|(_, part)| part.query.iter().chain(&part.case));
        let each = values.map(|value| width(&value.to_string())).fold(5, u16::max).min(area.width / 7);
        let names = parts.iter().map(|(attribute, _)| width(&attribute.name)).fold(9, u16::max).min(area.width / 6);
        let numbers = [right("sim", 4), right("weight", 6), right("share", 5), rest("how")];
        let fields = [left("attribute", names), left("query", each), left("case", each)].into_iter().chain(numbers);
        let (rows, scroll) = (parts.len(), &Scroll::default());
        let grid = Grid { pane: Pane::Popup, fields: fields.collect(), rows, selected: None, focused: false, scroll };
        grid.draw(ui, area.cut_top(rows as u16 + 1), |index| {
            let (attribute, part) = parts[index];
            let cells = [
                attribute.name.to_string(),
                shown(part.query.as_ref()),
                shown(part.case.as_ref()),
                shown(part.similarity.map(|similarity| format!("{similarity:.2}"))),
                attribute.weight.to_string(),
                shown(part.similarity.map(|_| format!("{:.3}", part.share()))),
                attribute.explain(part),
            ];
            Row::new(cells, part.similarity.map_or(FAINT, |_| if part.loss() > 0.0 { STRONG } else { PLAIN }))
        });
    }
}

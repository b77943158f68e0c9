//! Sally's mind: her decision, the plan, the alternatives, and the costs that she plans with.

use ratatui::layout::Rect;

use crate::cbr::{Problem, counted};
use crate::sally::{Costs, Inspection, Motive, Plan, Turn};
use crate::tui::app::{App, Outcome};
use crate::tui::editing::number;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::popup::Prompt;
use crate::tui::theme::{BAD, FAINT, GOOD, PLAIN};
use crate::tui::ui::{Cut, Ui, shown, wrap};

impl App {
    pub(super) fn draw_inspector(&self, ui: &mut Ui, mut area: Rect) {
        self.draw_costs(ui, area.cut_bottom(3));
        match self.puzzles.puzzle.inspection() {
            Some(Ok(inspection)) => {
                draw_choices(ui, &mut area, inspection, self.puzzles.costs);
                self.draw_route(ui, area, inspection.plan.as_ref());
            }
            Some(Err(cause)) => ui.paragraph(&mut area, &format!("No plan: {cause}."), BAD),
            None => ui.paragraph(&mut area, "Searching…", FAINT),
        }
    }

    fn draw_route(&self, ui: &mut Ui, mut area: Rect, plan: Option<&Plan>) {
        let ((cursor, count), focused) = (&self.puzzles.route, self.focus() == Pane::Route);
        ui.heading(
            &mut area,
            &plan.map_or("No plan wins".into(), |plan| format!("The plan · cost {}", plan.cost)),
            focused,
        );
        let mut lines = Vec::new();
        for (who, actions) in plan.into_iter().filter(|plan| !plan.actions.is_empty()).flat_map(Plan::turns) {
            let (words, mut name) = (Plan::describe(actions), format!("{who:?}"));
            let wrapped = wrap(&words, area.width.saturating_sub(9));
            lines.extend(wrapped.into_iter().map(|line| [std::mem::take(&mut name), line.into()]));
        }
        count.set(lines.len());
        let (fields, rows) = (vec![left("", 5), rest("")], lines.len());
        let selected = focused.then_some((cursor.row.min(rows.saturating_sub(1)), None));
        Grid { pane: Pane::Route, fields, rows, selected, focused, scroll: &cursor.scroll }
            .draw(ui, area, |row| Row::new(lines[row].clone(), PLAIN));
    }

    fn draw_costs(&self, ui: &mut Ui, mut area: Rect) {
        let (screen, focused) = (&self.puzzles, self.focus() == Pane::Costs);
        ui.heading(
            &mut area,
            if screen.costs == Costs::default() { "Her costs" } else { "Her costs, edited" },
            focused,
        );
        let field = |(column, name): (usize, &str)| Field { column: Some(column), ..right(name, 8) };
        let fields = Costs::NAMES.into_iter().enumerate().map(field).collect();
        let (selected, scroll) = (focused.then_some((0, Some(screen.cost_cursor.column))), &screen.cost_cursor.scroll);
        Grid { pane: Pane::Costs, fields, rows: 1, selected, focused, scroll }
            .draw(ui, area, |_| Row::new(screen.costs.values().map(|cost| cost.to_string()), PLAIN));
    }

    pub(super) fn nudge_cost(&mut self, up: bool) -> Outcome {
        if self.focus() != Pane::Costs {
            self.show(Pane::Costs);
            return Ok(());
        }
        let (costs, index) = (self.puzzles.costs, self.puzzles.cost_cursor.column);
        let value = costs.values()[index].saturating_add_signed(if up { 1 } else { -1 });
        self.puzzles.costs = costs.with(index, value).map_err(Problem::new)?;
        Ok(())
    }

    pub(super) fn ask_cost(&mut self) -> Outcome {
        let (before, index) = (self.puzzles.costs, self.puzzles.cost_cursor.column);
        let prompt = Prompt::new(Costs::NAMES[index], before.values()[index], move |app, text, _| {
            app.puzzles.costs = before.with(index, number(text)?).map_err(Problem::new)?;
            Ok(String::new())
        });
        self.open(prompt.cancelling(move |app| app.puzzles.costs = before))
    }
}

fn draw_choices(ui: &mut Ui, area: &mut Rect, Inspection { plan, alternatives, turn }: &Inspection, costs: Costs) {
    if let Some((Turn { actions, motive, least, helping }, searched)) = turn {
        ui.heading(area, &format!("Her next turn · {}", counted(*searched, "node")), false);
        ui.paragraph(area, &format!("{}: {}.", Plan::describe(actions), motive.explain()), PLAIN);
        if let Some(least) = least.filter(|_| matches!(motive, Motive::Waits(_) | Motive::Spares)) {
            let help = helping.map_or(format!("{} or more", least + costs.idle.max(1)), |cost| cost.to_string());
            ui.line(area.cut_top(1), &format!("waiting {least}+{} · helping {help}", costs.idle), FAINT);
        }
    }
    let least = plan.as_ref().map(|plan| plan.cost);
    let fields = vec![left("if now", 9), right("to win", 7), right("loses", 7), right("nodes", 9)];
    let rows = alternatives.len();
    let grid = Grid { pane: Pane::Stage, fields, rows, selected: None, focused: false, scroll: &Scroll::default() };
    grid.draw(ui, area.cut_top(if rows > 0 { rows as u16 + 1 } else { 0 }), |row| {
        let (action, cost, searched) = alternatives[row];
        let loss = cost.zip(least).map(|(cost, least)| cost - least);
        let cells = [
            action.name().into(),
            cost.map_or("never".into(), |cost| cost.to_string()),
            shown(loss),
            searched.to_string(),
        ];
        Row::new(cells, loss.map_or(BAD, |loss| if loss == 0 { GOOD } else { PLAIN }))
    });
}

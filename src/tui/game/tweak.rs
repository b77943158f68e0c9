//! What if: small changes made from the decision pane.

use crate::cbr::{BEST_RATING, Case, Problem, Rating, Value, WORST_RATING};
use crate::tui::app::{App, Outcome};
use crate::tui::editing::{Selection, number};
use crate::tui::pane::Pane;
use crate::tui::popup::Prompt;
use crate::workbench::Column;

const NUDGE: Rating = 5;

impl App {
    /// The selected plan, and the cases whose rating of it is to change. Both stay selected as the ranking moves.
    fn rating_target(&mut self) -> Result<(String, Selection), Problem> {
        let (plan, selection) = (self.selected_plan()?, self.selection(true)?);
        let situation = self.situation(selection.situation);
        (self.game.plan, self.game.case) = (situation.plan_id(&plan), Some(situation.id(selection.rows[0]).into()));
        Ok((plan, selection))
    }

    pub(super) fn nudge(&mut self, up: bool) -> Outcome {
        if !matches!(self.focus(), Pane::Plans | Pane::Voters) {
            let (situation, index) = self.selected_attribute()?;
            return self.nudge_weight(situation, index, up);
        }
        let (plan, selection) = self.rating_target()?;
        let (unrated, by) = (self.situation(selection.situation).model().vote.unrated, if up { NUDGE } else { -NUDGE });
        let nudged = |case: &mut Case| {
            let rating = case.plans.get(&plan).copied().unwrap_or(unrated) + by;
            case.plans.set(&plan, Some(rating.clamp(WORST_RATING, BEST_RATING)));
        };
        self.edit(
            format_args!("\"{plan}\" {by:+} in {}", self.name_of(&selection)),
            self.change(&selection, nudged),
            true,
        )
        .map(drop)
    }

    pub(super) fn rerate(&mut self) -> Outcome {
        let (plan, selection) = self.rating_target()?;
        let old = self
            .situation(selection.situation)
            .case(selection.rows[0])
            .plans
            .get(&plan)
            .map_or(String::new(), Rating::to_string);
        self.open(App::edit_prompt(
            format!("rating of \"{plan}\" in {}", self.name_of(&selection)),
            old,
            move |app, text| {
                let rating = Some(text).filter(|text| !text.trim().is_empty()).map(number).transpose()?;
                Ok(app.change(&selection, |case| case.plans.set(&plan, rating)))
            },
        ))
    }

    pub(super) fn edit_value(&mut self) -> Outcome {
        let ((situation, index), selection) = (self.selected_attribute()?, self.selection(false)?);
        self.game.case = Some(self.situation(situation).id(selection.rows[0]).into());
        self.edit_column(selection, Column::Value(self.situation(situation).attributes()[index].name.clone()))
    }

    pub(super) fn suppose(&mut self) -> Outcome {
        let (situation, index) = self.selected_attribute()?;
        let attribute = self.situation(situation).attributes()[index].clone();
        let (name, now) = (attribute.name.clone(), self.panel()?.why.reasoning.query[index].clone());
        let before = self.desk.suppositions().iter().find(|(other, _)| *other == name).map(|(_, value)| value.clone());
        let prompt = Prompt::new(
            format_args!("suppose {name} were"),
            now.as_ref().map_or(String::new(), Value::to_string),
            move |app, text, _| {
                let value =
                    Some(text).filter(|text| !text.trim().is_empty()).map(|text| attribute.parse(text)).transpose()?;
                app.desk.suppose(&attribute.name, value);
                Ok(format!("Then: {}. A supposed value changes this decision only.", app.selected_outcome()))
            },
        );
        self.open(prompt.cancelling(move |app| app.desk.suppose(&name, before.clone())))
    }

    fn selected_outcome(&self) -> String {
        self.desk
            .decision()
            .and_then(|decision| decision.plan.as_ref())
            .map_or("a fallback".into(), |plan| format!("\"{plan}\""))
    }

    pub(super) fn pin(&mut self) -> Outcome {
        let plan = self.selected_plan()?;
        let pinned = self.desk.toggle_pin(&plan)?;
        self.desk.refresh();
        let verb = if pinned { "is pinned as an accepted answer here" } else { "is no longer pinned here" };
        self.say(format_args!("\"{plan}\" {verb}. {}", self.impact_line()));
        Ok(())
    }
}

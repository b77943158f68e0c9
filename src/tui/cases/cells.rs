//! Edits made from the table.

use crate::agent::{Author, BOARD, Topic};
use crate::andor::Space;
use crate::cbr::{Attribute, Case, Edit, Measure, Problem, Type, Value};
use crate::tui::app::{App, Outcome};
use crate::tui::editing::Selection;
use crate::tui::popup::Picker;
use crate::workbench::Column;

impl App {
    pub(in crate::tui) fn is_space(&self, attribute: &Attribute) -> bool {
        self.need_game().is_ok() && matches!(&attribute.measure, Measure::Graph { graph, .. } if graph == BOARD)
    }

    fn cell(&self, selection: &Selection, column: &Column) -> Option<Value> {
        crate::workbench::Table::new(selection.situation).reader(self.situation(selection.situation), None, column)(
            selection.rows[0],
        )
    }

    pub(in crate::tui) fn edit_cell(&mut self) -> Outcome {
        match self.current_column()? {
            Column::Id => self.edit_case(false),
            column => self.edit_column(self.selection(true)?, column),
        }
    }

    /// Opens the editor that suits the column's type.
    pub(in crate::tui) fn edit_column(&mut self, selection: Selection, column: Column) -> Outcome {
        if !column.is_editable() {
            return Err(Problem::new(format_args!("the {} cannot be edited", column.title())));
        }
        let situation = self.situation(selection.situation);
        let (attribute, old) = (column.attribute(situation), self.cell(&selection, &column));
        let what = format!("{} of {}", column.title(), self.name_of(&selection));
        if self.is_space(&attribute) {
            let start = old.and_then(|old| Space::try_from(old.number()? as i64).ok()).unwrap_or(Space::CASTLE);
            return self.open(Picker::new(what.clone(), start, move |app, space| {
                let edit = app
                    .change(&selection, |case| column.set(case, space.map(|space| Value::Int(space.into())).as_ref()));
                app.edit(&what, edit, true).map(drop)
            }));
        }
        let completions: Vec<(String, &str)> = match (&column, &attribute.kind) {
            (Column::Plan, _) => {
                let roles = Topic::named(situation.name())
                    .filter(|_| self.need_game().is_ok())
                    .into_iter()
                    .flat_map(|topic| topic.roles(&self.desk.rules));
                let mut plans: Vec<_> = roles.map(|role| (role.name().to_string(), role.help())).collect();
                let known = plans.clone();
                plans.extend(
                    situation
                        .plans()
                        .filter(|plan| known.iter().all(|(name, _)| name != plan))
                        .map(|plan| (plan.into(), "")),
                );
                plans
            }
            _ if let Measure::Nested { cases, .. } = attribute.measure.item() => {
                let ids = cases.situation().into_iter().flat_map(|of| (0..of.len().min(5000)).map(|row| of.id(row)));
                ids.map(|id| (id.into(), "")).collect()
            }
            (_, Type::Integer(..)) => Vec::new(),
            (_, Type::List(item)) => item.values(1000).iter().flatten().map(|value| (value.to_string(), "")).collect(),
            (_, kind) => kind.values(usize::MAX).iter().flatten().map(|value| (value.to_string(), "")).collect(),
        };
        let prompt = App::edit_prompt(what, old.map_or(String::new(), |old| old.to_string()), move |app, text| {
            let value =
                Some(text.trim()).filter(|text| !text.is_empty()).map(|text| attribute.parse(text)).transpose()?;
            Ok(app.change(&selection, |case| column.set(case, value.as_ref())))
        });
        self.open(prompt.completing(completions))
    }

    /// Steps a number, a symbol or a flag in one case.
    pub(super) fn nudge_cell(&mut self, column: Column, up: bool) -> Outcome {
        let selection = self.selection(false)?;
        let (attribute, by) = (column.attribute(self.situation(selection.situation)), if up { 1 } else { -1 });
        let new = match self.cell(&selection, &column).filter(|_| column.is_editable()) {
            Some(Value::Int(number)) => Some(Value::Int(number.saturating_add(by))),
            Some(Value::Bool(_)) => Some(Value::Bool(up)),
            Some(old @ Value::Text(_)) => attribute.kind.place(&old).and_then(|place| {
                attribute.kind.values(usize::MAX)?.get((place as usize).checked_add_signed(by as isize)?).cloned()
            }),
            _ => None,
        };
        let new = new.ok_or_else(|| Problem::new("this cell has no next value: Enter edits it"))?;
        let what = format!("{} of {} → {new}", column.title(), self.name_of(&selection));
        self.edit(what, self.change(&selection, |case| column.set(case, Some(&new))), true).map(drop)
    }

    fn insert(&mut self, what: String, cases: Vec<(usize, Case)>) -> Outcome {
        let (situation, first) = (self.cases.situation, cases[0].0);
        self.edit(what, Edit::Insert(situation, cases), true)?;
        self.show_case(situation, first);
        Ok(())
    }

    /// For Andor it starts from the game's present position, if that is of this situation.
    pub(super) fn add_case(&mut self) -> Outcome {
        let index = self.cases.situation;
        let described = self.desk.casebook().blank_case(&self.desk.rules, self.desk.timeline().game(), Author::Teacher);
        let mut case = described.filter(|(situation, _)| *situation == index).map(|(_, case)| case).unwrap_or_default();
        (case.id, case.labels.keep) = (self.desk.document.fresh_id(index), self.need_game().is_ok());
        let row = self.current_row().map_or(self.situation(index).len(), |row| row + 1);
        self.insert(format!("{} added", case.id), vec![(row, case)])
    }

    pub(super) fn duplicate(&mut self) -> Outcome {
        let selection = self.selection(true)?;
        let ids = self.desk.document.fresh_ids(selection.situation, selection.rows.len());
        let copy =
            |(before, (&row, id))| (row + before + 1, Case { id, ..self.situation(selection.situation).case(row) });
        self.insert(
            format!("{} copied", self.name_of(&selection)),
            selection.rows.iter().zip(ids).enumerate().map(copy).collect(),
        )
    }

    pub(super) fn delete(&mut self) -> Outcome {
        let selection = self.selection(true)?;
        self.edit(
            format_args!("{} deleted", self.name_of(&selection)),
            Edit::Remove(selection.situation, selection.rows),
            true,
        )?;
        self.sheet_mut()?.table.marked.clear();
        Ok(())
    }
}

//! The Cases screen: its state, and how its table is arranged.

mod breakdown;
mod cells;
mod reports;
mod view;

use super::Screen;
use super::app::{App, Outcome};
use super::command::Command;
use super::editing::Selection;
use super::pane::{Cursor, Motion, Pane};
use super::popup::{Item, Menu, Prompt};
use crate::agent::Blame;
use crate::andor::Space;
use crate::cbr::{Model, Name, Named, Problem, Situation, Value};
use crate::workbench::{Column, Table};

#[derive(Default)]
struct Sheet {
    table: Table,
    cursor: Cursor,
    /// The document's revision, and the number of cases, that the table was arranged for.
    seen: Option<(u64, usize)>,
    /// The model by which a query last ranked the rows.
    ranked_by: Option<Model>,
    /// The id in the cursor's row, which the cursor follows when rows move.
    current: Option<Name>,
}

#[derive(Default)]
pub struct CasesScreen {
    /// The situation that this screen and the Model screen show.
    pub situation: usize,
    sheets: Vec<Sheet>,
    detail: Cursor,
}

impl CasesScreen {
    /// On the first situation that has a case.
    pub fn of(base: &crate::cbr::CaseBase) -> CasesScreen {
        let situation = base.situations().iter().position(|situation| !situation.is_empty()).unwrap_or(0);
        CasesScreen { situation, ..CasesScreen::default() }
    }

    /// Has every table filtered and sorted again.
    pub fn invalidate(&mut self) {
        self.sheets.iter_mut().for_each(|sheet| sheet.seen = None);
    }
}

impl App {
    fn sheet(&self) -> Option<&Sheet> {
        self.cases.sheets.get(self.cases.situation)
    }

    fn sheet_mut(&mut self) -> Result<&mut Sheet, Problem> {
        self.cases.sheets.get_mut(self.cases.situation).ok_or_else(|| Problem::new("this case base has no situation"))
    }

    fn with_blame<T>(&self, use_it: impl FnOnce(Option<&Blame>) -> T) -> T {
        use_it(self.results.batch.as_ref().map(|batch| batch.results()).as_deref().map(|results| &results.blame))
    }

    /// As in a spreadsheet, an edited row stays where it is until the table is next arranged.
    pub(super) fn refresh_table(&mut self) {
        let count = self.desk.document.base().situations().len();
        self.cases.sheets.truncate(count);
        self.cases.sheets.extend(
            (self.cases.sheets.len()..count).map(|index| Sheet { table: Table::new(index), ..Sheet::default() }),
        );
        self.cases.situation = self.cases.situation.min(count.saturating_sub(1));
        if self.screen != Screen::Cases || count == 0 {
            return;
        }
        let (index, revision) = (self.cases.situation, self.desk.document.revision());
        let mut sheet = std::mem::take(&mut self.cases.sheets[index]);
        let situation = self.situation(index);
        let seen = sheet.seen.replace((revision, situation.len()));
        let reranked = sheet.table.query.is_some() && sheet.ranked_by.as_ref() != Some(situation.model());
        if reranked {
            sheet.ranked_by = Some(situation.model().clone());
        }
        let under_cursor = |sheet: &Sheet| {
            sheet.table.rows.get(sheet.cursor.row).filter(|&&row| row < situation.len()).map(|&row| situation.id(row))
        };
        if seen != sheet.seen {
            self.with_blame(|blame| {
                sheet.table.update_columns(situation, self.need_game().is_ok(), blame);
                if seen.is_none_or(|(_, cases)| cases != situation.len())
                    || reranked
                    || under_cursor(&sheet) != sheet.current.as_deref()
                {
                    // A filter that no longer fits the model lets everything through, and says so when it is next opened.
                    let _ = sheet.table.update_rows(situation, blame);
                    let place =
                        sheet.table.rows.iter().position(|&row| sheet.current.as_deref() == Some(situation.id(row)));
                    sheet.cursor.row = place.unwrap_or(sheet.cursor.row);
                }
            });
            sheet.cursor.go(Motion::By(0, 0), sheet.table.rows.len(), sheet.table.columns.len());
        }
        sheet.current = under_cursor(&sheet).map(Name::from);
        self.cases.sheets[index] = sheet;
    }

    /// Changes the table, and arranges it again from the top.
    fn rearrange(&mut self, change: impl FnOnce(&mut Table)) -> Outcome {
        let mut sheet = std::mem::take(self.sheet_mut()?);
        change(&mut sheet.table);
        let situation = self.situation(sheet.table.situation);
        let outcome = self.with_blame(|blame| {
            sheet.table.update_columns(situation, self.need_game().is_ok(), blame);
            sheet.table.update_rows(situation, blame)
        });
        sheet.cursor.go(Motion::To(0, None), sheet.table.rows.len(), sheet.table.columns.len());
        *self.sheet_mut()? = sheet;
        outcome
    }

    pub(super) fn go_in_table(&mut self, motion: Motion) {
        if self.focus() == Pane::Detail {
            let rows = self.detail_columns().len();
            self.cases.detail.go(motion, rows, 1);
        } else if let Ok(Sheet { table, cursor, .. }) = self.sheet_mut() {
            cursor.go(motion, table.rows.len(), table.columns.len());
        }
    }

    pub(super) fn current_row(&self) -> Option<usize> {
        self.sheet().and_then(|sheet| sheet.table.rows.get(sheet.cursor.row).copied())
    }

    fn current_column(&self) -> Result<Column, Problem> {
        let column = match self.focus() {
            Pane::Detail => {
                Some(self.detail_columns()).and_then(|all| all.get(self.cases.detail.row).or(all.last()).cloned())
            }
            _ => self.sheet().and_then(|sheet| sheet.table.columns.get(sheet.cursor.column).cloned()),
        };
        column.ok_or_else(|| Problem::new("no column is selected"))
    }

    pub(super) fn table_selection(&self, many: bool) -> Option<Selection> {
        let (situation, table) = (self.cases.situation, &self.sheet()?.table);
        let rows =
            if many { table.targets(self.situation(situation), self.current_row()) } else { vec![self.current_row()?] };
        Some(Selection { situation, rows })
    }

    /// Goes to a case in the table, lifting a filter that hides it.
    pub(super) fn show_case(&mut self, situation: usize, row: usize) {
        self.cases.situation = situation;
        self.show(Pane::Table);
        self.refresh_table();
        if self.sheet().is_some_and(|sheet| !sheet.table.rows.contains(&row)) {
            let _ = self.rearrange(|table| table.filter.clear());
        }
        let place = self.sheet().and_then(|sheet| sheet.table.rows.iter().position(|&other| other == row));
        self.go_in_table(Motion::To(place.unwrap_or(0), None));
    }

    pub(super) fn show_case_named(&mut self, id: &str) -> Outcome {
        let base = self.desk.document.base();
        let here = base
            .situations()
            .get(self.cases.situation)
            .and_then(|situation| Some((self.cases.situation, situation.find(id)?)));
        let (situation, row) = here
            .or_else(|| base.find_case(id))
            .ok_or_else(|| Problem::new(format_args!("there is no case \"{id}\"")))?;
        self.show_case(situation, row);
        Ok(())
    }

    pub(super) fn go_to(&mut self) -> Outcome {
        let ids = |situation: &Situation| {
            (0..situation.len().min(5000))
                .map(|row| (situation.id(row).to_string(), situation.best_plan(row).unwrap_or_default().to_string()))
                .collect::<Vec<_>>()
        };
        let cases: Vec<_> =
            self.desk.document.base().situations().iter().flat_map(|situation| ids(situation)).collect();
        let prompt = Prompt::plain("go to the space or case", "", |app, name| {
            let space = name
                .parse::<Space>()
                .ok()
                .filter(|&space| app.need_game().is_ok() && app.desk.rules.spaces().contains(space));
            match (space, app.screen) {
                (Some(space), Screen::Play) => app.play.space = Some(space),
                (None, Screen::Play) => return Err(Problem::new(format_args!("there is no space {name}"))),
                (Some(space), Screen::Model) => app.model.anchor = Some(space),
                (Some(space), Screen::Game) => app.select_space(space),
                _ => app
                    .show_case_named(name)
                    .or_else(|problem| space.map(|space| app.select_space(space)).ok_or(problem))?,
            }
            Ok(())
        });
        self.open(prompt.completing(cases.into_iter().filter(|_| self.screen != Screen::Play)))
    }

    pub(super) fn turn_situation(&mut self, forward: bool) {
        let count = self.desk.document.base().situations().len().max(1);
        self.cases.situation = (self.cases.situation + if forward { 1 } else { count - 1 }) % count;
    }

    pub(super) fn run_in_table(&mut self, command: Command) -> Outcome {
        use Command::*;
        self.refresh_table();
        let column = self.current_column()?;
        let (current, situation) = (
            self.sheet().and_then(|sheet| sheet.current.clone()),
            self.desk.document.base().situations()[self.cases.situation].clone(),
        );
        let Sheet { table, cursor, .. } = self.sheet_mut()?;
        match command {
            NextSituation | PreviousSituation => self.turn_situation(command == NextSituation),
            Filter => return self.ask_filter(),
            Sort => {
                let next = match table.sort.take().filter(|(sorted, _)| *sorted == column) {
                    None => Some((column, false)),
                    Some((_, descending)) => (!descending).then_some((column, true)),
                };
                return self.rearrange(|table| table.sort = next);
            }
            Mark => {
                current.filter(|id| !table.marked.remove(id)).into_iter().for_each(|id| _ = table.marked.insert(id));
                cursor.go(Motion::By(1, 0), table.rows.len(), table.columns.len());
            }
            MarkAll if table.marked.is_empty() => {
                table.marked = table.rows.iter().map(|&row| situation.id(row).into()).collect()
            }
            MarkAll | Cancel if !table.marked.is_empty() => table.marked.clear(),
            Cancel if table.query.is_some() => return self.rank(None),
            Cancel if !table.filter.is_empty() => {
                let row = self.current_row();
                self.rearrange(|table| table.filter.clear())?;
                row.into_iter().for_each(|row| self.show_case(self.cases.situation, row));
            }
            Cancel => self.show(Pane::Table),
            HideColumn if column == Column::Id => return Err(Problem::new("the id stays")),
            HideColumn => {
                table.frozen -= usize::from(table.columns[..table.frozen.min(table.columns.len())].contains(&column));
                table.columns.retain(|other| *other != column);
                table.hidden.retain(|other| *other != column);
                table.hidden.push(column);
                cursor.go(Motion::By(0, 0), table.rows.len(), table.columns.len());
            }
            ShowColumns => return self.list_hidden(),
            ColumnLeft | ColumnRight => {
                let from = cursor.column;
                cursor.go(
                    Motion::By(0, if command == ColumnLeft { -1 } else { 1 }),
                    table.rows.len(),
                    table.columns.len(),
                );
                table.columns.swap(from, cursor.column);
            }
            Freeze => table.frozen = if table.frozen == cursor.column + 1 { 0 } else { cursor.column + 1 },
            Similar => {
                let case = situation.case(self.selection(false)?.rows[0]);
                return self.rank(Some((format!("like {}", case.id), case.values)));
            }
            Query => return self.ask_query(),
            Breakdown => return self.show_breakdown(),
            Distribution => return self.show_distribution(column),
            SideBySide => return self.show_side_by_side(),
            Open => return self.edit_cell(),
            Raise | Lower => return self.nudge_cell(column, command == Raise),
            Annotate => return self.edit_column(self.selection(true)?, Column::Note),
            AddCase => return self.add_case(),
            Duplicate => return self.duplicate(),
            DeleteCases => return self.delete(),
            _ => {}
        }
        Ok(())
    }

    fn rank(&mut self, query: Option<(String, Named<Value>)>) -> Outcome {
        self.rearrange(|table| (table.sort, table.query) = (query.as_ref().map(|_| (Column::Similarity, true)), query))
    }

    fn ask_query(&mut self) -> Outcome {
        let (model, old) = (
            self.situation(self.cases.situation).model().clone(),
            self.sheet().and_then(|sheet| sheet.table.query.clone()),
        );
        let names: Vec<_> = model
            .attributes
            .iter()
            .map(|attribute| (format!("{}=", attribute.name), attribute.kind.notation()))
            .collect();
        let text = old.as_ref().map(|(name, _)| name.clone()).filter(|name| name.contains('=')).unwrap_or_default();
        let prompt = Prompt::new("query, as hour=3, letter=E", text, move |app, text, _| {
            let values = model.name_values(&model.parse_query(model.split_terms(text))?);
            app.rank((!values.is_empty()).then(|| (text.into(), values))).map(|()| String::new())
        });
        self.open(prompt.completing(names).cancelling(move |app| drop(app.rank(old.clone()))))
    }

    fn ask_filter(&mut self) -> Outcome {
        let table = &self.sheet_mut()?.table;
        let (old, names) = (
            table.filter.clone(),
            table.columns.iter().chain(&table.hidden).map(|column| (column.title(), "")).collect::<Vec<_>>(),
        );
        let prompt = Prompt::new("filter", &old, |app, text, _| {
            app.rearrange(|table| table.filter = text.into())?;
            Ok(format!(
                "{} cases pass. Conditions look like: letter >= H and plan ~ carry",
                app.sheet().map_or(0, |sheet| sheet.table.rows.len())
            ))
        });
        self.open(
            prompt.completing(names).cancelling(move |app| drop(app.rearrange(|table| table.filter.clone_from(&old)))),
        )
    }

    fn list_hidden(&mut self) -> Outcome {
        let hidden = self.sheet_mut()?.table.hidden.clone();
        if hidden.is_empty() {
            return Err(Problem::new("no column is hidden"));
        }
        let item = |label: String, columns: Vec<Column>| {
            Item::new(label, "", move |app| {
                let sheet = app.sheet_mut()?;
                sheet.table.hidden.retain(|column| !columns.contains(column));
                sheet.seen = None;
                Ok(())
            })
        };
        let each = hidden.iter().map(|column| item(column.title(), vec![column.clone()]));
        self.open(Menu::list(
            "Show again",
            std::iter::once(item("all of them".into(), hidden.clone())).chain(each).collect(),
        ))
    }

    pub(super) fn table_hints(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let several = self.desk.document.base().situations().len() > 1;
        let commands = [
            Filter,
            Sort,
            NextSituation,
            EditCase,
            Mark,
            AddCase,
            DeleteCases,
            NextPane,
            SwitchOff,
            Similar,
            Query,
            Distribution,
            Upkeep,
        ];
        let rest = commands
            .into_iter()
            .filter(|&command| several || command != NextSituation)
            .map(|command| (command, command.binding().name));
        let ranked = self.sheet().and_then(|sheet| sheet.table.query.as_ref()).map(|_| (Breakdown, "breakdown"));
        std::iter::once((Open, "edit")).chain(ranked).chain(rest).collect()
    }
}

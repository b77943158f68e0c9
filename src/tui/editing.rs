//! Editing that is the same on every screen.

use super::app::{App, Effect, Outcome};
use super::popup::{Editor, Prompt};
use super::{Input, Screen};
use crate::cbr::{Attribute, Case, Edit, Name, Problem, Situation};
use crate::files::{Mistake, case_to_ron, parse_case};

/// A case as text that has not been applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub situation: usize,
    pub id: Name,
    pub text: String,
}

/// Cases of one situation, by their ascending rows.
pub struct Selection {
    pub situation: usize,
    pub rows: Vec<usize>,
}

impl App {
    pub(super) fn situation(&self, index: usize) -> &Situation {
        &self.desk.document.base().situations()[index]
    }

    /// What the unsaved edits do to this game and the pins.
    pub(super) fn impact_line(&self) -> String {
        let impact = self.desk.impact();
        let changes = (impact.decisions > 0)
            .then(|| format!("That changes {} of {} decisions.", impact.changed, impact.decisions));
        let pins = (!impact.broken_pins.is_empty()).then(|| format!("Broken pins: {}.", impact.broken_pins.join(", ")));
        changes.into_iter().chain(pins).collect::<Vec<_>>().join(" ")
    }

    /// Makes an edit for good, or only on trial, and says what it does.
    pub(super) fn edit(&mut self, what: impl ToString, edit: Edit, for_good: bool) -> Result<String, Problem> {
        let what = what.to_string();
        if for_good { self.desk.document.apply(&what, edit) } else { self.desk.document.preview(edit) }?;
        self.desk.refresh();
        let impact = self.impact_line();
        if for_good {
            self.say(format_args!("[+] {what}. {impact}"));
        }
        Ok(impact)
    }

    /// A prompt whose text is tried as an edit at every key.
    pub(super) fn edit_prompt(
        what: String,
        text: impl ToString,
        build: impl Fn(&App, &str) -> Result<Edit, Problem> + 'static,
    ) -> Prompt {
        Prompt::new(what.clone(), text, move |app, text, enter| {
            app.desk.document.revert();
            let edit = build(app, text)?;
            app.edit(&what, edit, enter)
        })
    }

    pub(super) fn undo(&mut self, redo: bool) -> Outcome {
        let (document, verb) = (&mut self.desk.document, if redo { "redo" } else { "undo" });
        let what = if redo { document.redo() } else { document.undo() }
            .ok_or_else(|| Problem::new(format_args!("there is nothing to {verb}")))?;
        self.desk.refresh();
        self.say(format_args!("{}: {what}. {}", if redo { "Redone" } else { "Undone" }, self.impact_line()));
        Ok(())
    }

    pub(super) fn weight_prompt(&mut self, situation: usize, index: usize) -> Outcome {
        let attribute = self.situation(situation).attributes()[index].clone();
        self.open(App::edit_prompt(format!("weight of {}", attribute.name), attribute.weight, move |_, text| {
            Ok(Edit::Attribute(situation, index, Attribute { weight: number(text)?, ..attribute.clone() }))
        }))
    }

    pub(super) fn nudge_weight(&mut self, situation: usize, index: usize, up: bool) -> Outcome {
        let attribute = self.situation(situation).attributes()[index].clone();
        let weight = ((attribute.weight + if up { 0.25 } else { -0.25 }).max(0.0) * 1e6).round() / 1e6;
        let what = format!("weight of {} {} → {weight}", attribute.name, attribute.weight);
        self.edit(what, Edit::Attribute(situation, index, Attribute { weight, ..attribute }), true).map(drop)
    }

    /// The cases that a command applies to. With `many`, that may be more than one.
    pub(super) fn selection(&self, many: bool) -> Result<Selection, Problem> {
        let selection = match self.screen {
            Screen::Game => self.game_selection(many),
            Screen::Cases => self.table_selection(many),
            Screen::Results => self.results_selection(),
            Screen::Model => None,
        };
        selection.filter(|selection| !selection.rows.is_empty()).ok_or_else(|| Problem::new("no case is selected"))
    }

    pub(super) fn name_of(&self, Selection { situation, rows }: &Selection) -> String {
        if let [row] = rows[..] { self.situation(*situation).id(row).into() } else { format!("{} cases", rows.len()) }
    }

    pub(super) fn change(&self, selection: &Selection, change: impl Fn(&mut Case)) -> Edit {
        self.desk.document.change_cases(selection.situation, &selection.rows, change)
    }

    pub(super) fn switch_off(&mut self) -> Outcome {
        let selection = self.selection(true)?;
        let off = selection.rows.iter().any(|&row| !self.situation(selection.situation).labels(row).off);
        let what = format!("{} switched {}", self.name_of(&selection), if off { "off" } else { "on" });
        self.edit(what, self.change(&selection, |case| case.labels.off = off), true).map(drop)
    }

    pub(super) fn edit_case(&mut self, outside: bool) -> Outcome {
        let Selection { situation, rows } = self.selection(false)?;
        let case = self.situation(situation).case(rows[0]);
        let kept = self.drafts.extract_if(.., |draft| draft.situation == situation && draft.id == case.id).next();
        let draft = kept.unwrap_or_else(|| Draft { situation, text: case_to_ron(&case), id: case.id });
        if outside { self.ask(Effect::EditOutside(draft)) } else { self.open_draft(draft) }
    }

    pub(super) fn open_draft(&mut self, draft: Draft) -> Outcome {
        let editor = Editor::new(self, draft);
        self.open(editor)
    }

    pub(super) fn try_draft(&mut self, draft: &Draft, for_good: bool) -> Result<(), Mistake> {
        self.desk.document.revert();
        parse_case(&draft.text, |new| {
            let situation = self.desk.document.base().situations().get(draft.situation);
            let found = situation.and_then(|situation| Some((situation, situation.find(&draft.id)?)));
            let (situation, row) = found.ok_or_else(|| Problem::new("the case is gone"))?;
            if new.id != draft.id {
                return Err(Problem::new("an id never changes; copy the case for a new one").within(&["id"]));
            }
            let new = situation.normalised(new)?;
            self.desk.document.casebook().map_or(Ok(()), |_| crate::agent::Casebook::vet(&new))?;
            let edit = self.desk.document.change_cases(draft.situation, &[row], |case| case.clone_from(&new));
            self.edit(format_args!("the case {}", draft.id), edit, for_good).map(drop)
        })
    }

    pub(super) fn keep_draft(&mut self, draft: Draft) {
        let situation = self.desk.document.base().situations().get(draft.situation);
        let stored =
            situation.and_then(|situation| situation.find(&draft.id).map(|row| case_to_ron(&situation.case(row))));
        if stored.as_ref() != Some(&draft.text) {
            self.say(format_args!("The text of {} is kept as a draft, and not applied: e opens it again.", draft.id));
            self.drafts.push(draft);
        }
    }

    /// A paste is never taken for keys. In the table it starts an edit of the cell.
    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        if self.screen != Screen::Cases {
            return Err(Problem::new("there is nowhere to paste here"));
        }
        self.edit_cell()?;
        self.popup.take().map_or(Ok(()), |popup| popup.update(self, Input::Paste(text.into())))
    }
}

pub(super) fn number<T: std::str::FromStr>(text: &str) -> Result<T, Problem> {
    let wanted = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
    text.trim().replace(',', ".").parse().map_err(|_| Problem::new(format_args!("expected {wanted}")))
}

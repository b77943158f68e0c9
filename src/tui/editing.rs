//! Editing that is the same on every screen.

use super::app::{App, Effect, Outcome};
use super::popup::{Editor, Prompt};
use super::{Input, Screen};
use crate::cbr::{Attribute, Case, Edit, Problem, Situation, counted};
use crate::files::{Draft, Mistake, case_to_ron, parse_case, rebase_case};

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
        let document = &self.desk.document;
        let outliers = document.base().out_of_range().saturating_sub(document.saved().base.out_of_range());
        let outliers = (outliers > 0).then(|| format!("{} now out of range.", counted(outliers, "value")));
        outliers.into_iter().chain(changes).chain(pins).collect::<Vec<_>>().join(" ")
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
            Screen::Model | Screen::Play | Screen::Puzzles | Screen::Level => None,
        };
        selection
            .filter(|selection| !selection.rows.is_empty())
            .ok_or_else(|| Problem::new("no case is selected, or the filter hides the marked ones"))
    }

    pub(super) fn name_of(&self, Selection { situation, rows }: &Selection) -> String {
        let ids = || rows.iter().map(|&row| self.situation(*situation).id(row)).collect::<Vec<_>>().join(", ");
        if rows.len() <= 3 { ids() } else { counted(rows.len(), "case") }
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
        let (now, id) = (case_to_ron(&case), case.id);
        let kept = self.drafts.iter().find(|draft| draft.situation == situation && draft.id == id);
        let draft = match kept.map(|kept| (kept, rebase_case(&kept.text, &kept.original, &now))) {
            Some((_, Some(text))) => Draft { situation, id, original: now, text },
            Some((kept, None)) => kept.clone(),
            None => Draft { situation, id, original: now.clone(), text: now },
        };
        if outside { self.ask(Effect::EditOutside(draft)) } else { self.open_draft(draft) }
    }

    pub(super) fn open_draft(&mut self, draft: Draft) -> Outcome {
        let editor = Editor::new(self, draft);
        self.open(editor)
    }

    pub(super) fn try_draft(&mut self, draft: &Draft, for_good: bool) -> Result<(), Mistake> {
        self.desk.document.revert();
        self.keep_draft(draft, true);
        parse_case(&draft.text, |new| {
            let situation = self.desk.document.base().situations().get(draft.situation);
            let found = situation.and_then(|situation| Some((situation, situation.find(&draft.id)?)));
            let (situation, row) = found.ok_or_else(|| Problem::new("the case is gone"))?;
            if new.id != draft.id {
                return Err(Problem::new("an id never changes; copy the case for a new one").within(&["id"]));
            }
            // What has changed in the case since the draft was begun stays changed.
            let rebased = rebase_case(&draft.text, &draft.original, &case_to_ron(&situation.case(row)));
            let new =
                situation.normalised(rebased.and_then(|text| crate::files::from_ron(&text).ok()).unwrap_or(new))?;
            self.desk.document.casebook().map_or(Ok(()), |_| crate::agent::Casebook::vet(&new))?;
            let edit = self.desk.document.change_cases(draft.situation, &[row], |case| case.clone_from(&new));
            self.edit(format_args!("the case {}", draft.id), edit, for_good)?;
            self.keep_draft(draft, !for_good);
            Ok(())
        })
    }

    /// Notes a draft's present text or, unless it is `wanted` and differs from its case, forgets it.
    pub(super) fn keep_draft(&mut self, draft: &Draft, wanted: bool) {
        self.drafts.retain(|other| (other.situation, &other.id) != (draft.situation, &draft.id));
        self.drafts.extend((wanted && draft.text != draft.original).then(|| draft.clone()));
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

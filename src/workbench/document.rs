use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use crate::agent::Casebook;
use crate::cbr::{Case, CaseBase, Edit, Name, Problem, new_id};
use crate::files::{CaseFile, FileError};

struct Done {
    label: String,
    inverse: Edit,
}

/// A case base being edited.
pub struct Document {
    /// Every save patches this, so that undoing an edit also brings back its comments and layout.
    loaded: CaseFile,
    saved: CaseFile,
    base: CaseBase,
    /// The saved and the edited cases bound for play, if they are a game's.
    casebooks: Option<(Arc<Casebook>, Arc<Casebook>)>,
    undo: Vec<Done>,
    redo: Vec<Done>,
    /// The way back from an edit that is only being tried.
    trial: Option<Edit>,
    unjournalled: Vec<Edit>,
    revision: u64,
    /// How many steps could be undone when the file was saved, as long as undo or redo can lead back there.
    saved_depth: Option<usize>,
}

impl Document {
    pub fn new(file: CaseFile) -> Result<Document, FileError> {
        let casebook = file.base.game.is_some().then(|| file.casebook()).transpose()?.map(Arc::new);
        Ok(Document {
            base: file.base.clone(),
            loaded: file.clone(),
            saved: file,
            casebooks: casebook.map(|casebook| (casebook.clone(), casebook)),
            undo: Vec::new(),
            redo: Vec::new(),
            trial: None,
            unjournalled: Vec::new(),
            revision: 0,
            saved_depth: Some(0),
        })
    }

    pub fn base(&self) -> &CaseBase {
        &self.base
    }

    pub fn saved(&self) -> &CaseFile {
        &self.saved
    }

    /// The file that holds the edited cases.
    pub fn text(&self) -> String {
        self.loaded.patched(&self.base)
    }

    pub fn casebook(&self) -> Option<&Arc<Casebook>> {
        self.casebooks.as_ref().map(|(_, edited)| edited)
    }

    pub fn saved_casebook(&self) -> Option<&Arc<Casebook>> {
        self.casebooks.as_ref().map(|(saved, _)| saved)
    }

    /// Goes up with every change, so that what is derived from the cases can tell when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_changed(&self) -> bool {
        self.trial.is_some() || self.saved_depth != Some(self.undo.len())
    }

    /// Ids that no case of the situation has here, and that none is likely to have on another branch.
    pub fn fresh_ids(&self, situation: usize, count: usize) -> Vec<Name> {
        let (situation, mut ids) = (&self.base.situations()[situation], HashSet::new());
        while ids.len() < count {
            ids.extend((ids.len()..count).map(|nth| new_id(situation.name(), RandomState::new().hash_one(nth))));
            (0..situation.len()).for_each(|row| _ = ids.remove(situation.id(row)));
        }
        ids.into_iter().collect()
    }

    pub fn fresh_id(&self, situation: usize) -> Name {
        self.fresh_ids(situation, 1).swap_remove(0)
    }

    /// The edit that changes each of these ascending rows. A case that a person has edited is marked to keep.
    pub fn change_cases(&self, situation: usize, rows: &[usize], change: impl Fn(&mut Case)) -> Edit {
        let changed = rows.iter().filter_map(|&row| {
            let old = self.base.situations()[situation].case(row);
            let mut case = old.clone();
            change(&mut case);
            case.labels.keep |= self.casebooks.is_some() && (&case.values, &case.plans) != (&old.values, &old.plans);
            (case != old).then_some((row, case))
        });
        Edit::Replace(situation, changed.collect())
    }

    fn perform(&mut self, edit: Edit) -> Result<Edit, Problem> {
        let mut base = self.base.clone();
        let inverse = base.apply(edit)?;
        if let Some((_, edited)) = &mut self.casebooks {
            *edited = Arc::new(edited.updated(base.clone()).map_err(|mut problems| problems.swap_remove(0))?);
        }
        self.base = base;
        self.revision += 1;
        Ok(inverse)
    }

    fn record(&mut self, label: String, edit: Edit) -> Result<Done, Problem> {
        self.revert();
        let inverse = self.perform(edit.clone())?;
        self.unjournalled.push(edit);
        Ok(Done { label, inverse })
    }

    pub fn apply(&mut self, label: impl ToString, edit: Edit) -> Result<(), Problem> {
        let done = self.record(label.to_string(), edit)?;
        // An edit that is its own inverse changed nothing.
        if self.unjournalled.pop_if(|edit| *edit == done.inverse).is_none() {
            self.saved_depth = self.saved_depth.filter(|&depth| depth <= self.undo.len());
            self.undo.push(done);
            self.redo.clear();
        }
        Ok(())
    }

    /// Shows an edit without making it. The next edit, or [`revert`](Self::revert), takes it back.
    pub fn preview(&mut self, edit: Edit) -> Result<(), Problem> {
        self.revert();
        self.trial = Some(self.perform(edit)?);
        Ok(())
    }

    pub fn revert(&mut self) {
        if let Some(inverse) = self.trial.take() {
            self.perform(inverse).expect("an inverse fits what it came from");
        }
    }

    /// Gives the label of what was undone.
    pub fn undo(&mut self) -> Option<String> {
        let Done { label, inverse } = self.undo.pop()?;
        let undone = self.record(label.clone(), inverse).ok()?;
        self.redo.push(undone);
        Some(label)
    }

    pub fn redo(&mut self) -> Option<String> {
        let Done { label, inverse } = self.redo.pop()?;
        let redone = self.record(label.clone(), inverse).ok()?;
        self.undo.push(redone);
        Some(label)
    }

    /// The edits made since the last call.
    pub fn take_unjournalled(&mut self) -> Vec<Edit> {
        std::mem::take(&mut self.unjournalled)
    }

    /// The edited cases are now what `source` holds. Undo goes on past a save.
    pub(super) fn mark_saved(&mut self, source: crate::files::Source) {
        self.saved = CaseFile { source, base: self.base.clone() };
        self.casebooks = self.casebook().map(|edited| (edited.clone(), edited.clone()));
        self.unjournalled.clear();
        self.saved_depth = Some(self.undo.len());
        self.revision += 1;
    }

    /// Starts again from another file.
    pub(super) fn reopen(&mut self, file: CaseFile) -> Result<(), FileError> {
        *self = Document { revision: self.revision + 1, ..Document::new(file)? };
        Ok(())
    }
}

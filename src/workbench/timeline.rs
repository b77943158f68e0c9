use std::sync::Arc;

use crate::agent::{Game, History, Memo, Step};
use crate::andor::{Action, IllegalAction, Rules};

pub struct Branch {
    pub history: History,
    /// The first step that is its own, unless it is the original.
    pub fork: Option<usize>,
}

/// A game, the branches made from it, and the step that the user stands before.
pub struct Timeline {
    branches: Vec<Branch>,
    current: usize,
    cursor: usize,
}

impl Timeline {
    pub fn new(history: History) -> Timeline {
        Timeline { branches: vec![Branch { history, fork: None }], current: 0, cursor: 0 }
    }

    pub fn history(&self) -> &History {
        &self.branches[self.current].history
    }

    pub fn game(&self) -> &Game {
        self.history().game(self.cursor)
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// The step that was taken from here, if the branch goes on.
    pub fn recorded(&self) -> Option<&Step> {
        self.history().steps().get(self.cursor)
    }

    /// How many decisions lie behind the cursor.
    pub fn decisions_made(&self) -> usize {
        self.history().decisions().take_while(|&(step, _)| step < self.cursor).count()
    }

    pub(super) fn seek(&mut self, step: usize) {
        self.cursor = step.min(self.history().steps().len());
    }

    pub(super) fn switch(&mut self, branch: usize) {
        self.current = branch;
        self.seek(self.cursor);
    }

    /// Adds another playing of the same setup as a branch, and stands where the two part.
    pub(super) fn graft(&mut self, history: History) {
        let shared =
            history.steps().iter().zip(self.history().steps()).take_while(|(a, b)| a.action == b.action).count();
        self.cursor = history.decisions().map(|(step, _)| step).take_while(|&step| step <= shared).last().unwrap_or(0);
        self.branches.push(Branch { history, fork: Some(self.cursor) });
        self.current = self.branches.len() - 1;
    }

    /// Takes a step. One that differs from the record starts a branch, and the record stays as it is.
    pub(super) fn take(&mut self, rules: &Rules, memo: Option<Arc<Memo>>, action: Action) -> Result<(), IllegalAction> {
        let deed = |memo: &Option<Arc<Memo>>| memo.as_ref().map(|memo| (memo.deed, memo.by_hand));
        match self.recorded() {
            Some(step) if step.action == action && deed(&step.memo) == deed(&memo) => {}
            Some(_) => {
                let mut history = self.history().until(self.cursor);
                history.push(rules, memo, action)?;
                self.branches.push(Branch { history, fork: Some(self.cursor) });
                self.current = self.branches.len() - 1;
            }
            None => self.branches[self.current].history.push(rules, memo, action)?,
        }
        self.cursor += 1;
        Ok(())
    }
}

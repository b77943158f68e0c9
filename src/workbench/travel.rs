//! Moving through a game.

use std::sync::Arc;

use super::Desk;
use crate::agent::{Deed, Memo, Next};
use crate::andor::IllegalAction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Action,
    Decision,
    Day,
    /// To the end, or to the breakpoint if there is one.
    Game,
}

/// Where the desk is heading. A slow agent may take many wake-ups to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    stride: Stride,
    /// Keep to what was played, as far as that goes, whatever the cases would do now.
    by_record: bool,
    start: usize,
}

impl Desk {
    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    pub fn halt(&mut self) {
        self.goal = None;
    }

    /// Sets out. [`refresh`](Self::refresh) does the travelling.
    pub fn advance(&mut self, stride: Stride, by_record: bool) {
        self.goal = Some(Goal { stride, by_record, start: self.timeline.cursor() });
    }

    pub fn rewind(&mut self, stride: Stride) {
        let (history, cursor) = (self.timeline.history(), self.timeline.cursor());
        let day = |step: usize| history.game(step).state.day;
        let earlier = || history.decisions().map(|(step, _)| step).filter(|&step| step < cursor);
        let step = match stride {
            Stride::Action => cursor.checked_sub(1),
            Stride::Decision => earlier().next_back(),
            Stride::Day => earlier().next_back().and_then(|last| earlier().find(|&step| day(step) == day(last))),
            Stride::Game => None,
        };
        self.seek(step.unwrap_or(0));
    }

    pub fn seek(&mut self, step: usize) {
        self.goal = None;
        self.timeline.seek(step);
        self.moved();
    }

    /// Changes branch, and stands at the nearest decision.
    pub fn switch(&mut self, branch: usize) {
        self.timeline.switch(branch);
        let (history, cursor) = (self.timeline.history(), self.timeline.cursor());
        let decision = history.decisions().map(|(step, _)| step).rfind(|&step| step <= cursor);
        self.seek(decision.filter(|_| cursor < history.steps().len()).unwrap_or(cursor));
    }

    /// Plays a move of the user's own, on a branch if the game went otherwise.
    pub fn play(&mut self, deed: Deed, plan: Option<&str>) -> Result<(), IllegalAction> {
        let (start, memo) = (self.timeline.cursor(), Memo { plan: plan.map(Into::into), ..Memo::by_hand(deed) });
        self.timeline.take(&self.rules, Some(Arc::new(memo)), deed.actions.first().copied().unwrap_or_default())?;
        let stride = if deed.actions.len() > 1 || plan.is_some() { Stride::Decision } else { Stride::Action };
        (self.goal, self.unsaved_moves) = (Some(Goal { stride, by_record: false, start }), true);
        self.moved();
        Ok(())
    }

    /// Whether the pending decision is another than the one that was taken here.
    pub fn parts_from_record(&self) -> bool {
        let recorded = self.timeline.recorded().and_then(|step| step.memo.as_ref()).filter(|_| !self.is_thinking());
        recorded.is_some_and(|memo| self.decision().is_none_or(|now| now.deed.actions != memo.deed.actions))
    }

    /// Whether the breakpoint holds for the pending decision.
    pub fn is_at_breakpoint(&self) -> bool {
        let (history, cursor) = (self.timeline.history(), self.timeline.cursor());
        let before = history.decisions().map(|(step, _)| step).rfind(|&step| step < cursor).unwrap_or(cursor);
        let hits = |point: &crate::agent::Breakpoint| {
            point.hits(
                &self.rules,
                &self.casebook(),
                &history.game(before).state,
                self.timeline.game(),
                self.decision(),
            )
        };
        !matches!(self.pending, Next::Act(_)) && self.breakpoint.as_ref().is_some_and(hits)
    }

    pub(super) fn drive(&mut self) -> Option<String> {
        loop {
            let Goal { stride, by_record, start } = self.goal?;
            let (history, cursor) = (self.timeline.history(), self.timeline.cursor());
            let recorded = self.timeline.recorded().filter(|_| by_record);
            let at_decision = match recorded {
                Some(step) => step.memo.is_some(),
                None => self.is_thinking() || matches!(self.pending, Next::Decide(_)),
            };
            let arrived = match stride {
                Stride::Action => true,
                Stride::Decision => at_decision,
                Stride::Day => at_decision && history.game(cursor).state.day > history.game(start).state.day,
                Stride::Game => !self.is_thinking() && self.is_at_breakpoint(),
            };
            if cursor > start && arrived || self.pending == Next::Over {
                self.goal = None;
                let point = self.breakpoint.as_ref().filter(|_| stride == Stride::Game)?;
                return Some(if arrived {
                    format!("Stopped at {}.", point.text)
                } else {
                    format!("The game ended before {}.", point.text)
                });
            }
            if cursor > start && !by_record && self.parts_from_record() {
                self.goal = None;
                return Some(
                    "Here the cases now play otherwise. Playing on starts a branch; . keeps to the record.".into(),
                );
            }
            let (memo, action) = match (recorded, &self.pending) {
                (Some(step), _) => (step.memo.clone(), step.action),
                _ if self.is_thinking() => return None,
                (_, Next::Decide(decision)) => {
                    (Some(Arc::new(Memo::new(&self.casebook(), decision))), decision.deed.actions[0])
                }
                (_, Next::Act(action)) => (None, *action),
                (_, Next::Over) => return None,
            };
            self.timeline.take(&self.rules, memo, action).expect("agents and records hold legal actions");
            self.moved();
        }
    }
}

//! Moves that the user picks or plays, and teaching them to the cases.

use crate::agent::{Deed, Plan, View};
use crate::andor::Action;
use crate::cbr::Problem;
use crate::tui::app::{App, Outcome};
use crate::tui::popup::{Item, Menu, Teach};
use crate::workbench::Lesson;

impl App {
    /// Every plan that could be played here, with what it would do: a walk to the selected space, the roles, and
    /// whatever else the cases propose.
    fn playable(&self) -> Vec<(Plan, Deed, String)> {
        let view = self.desk.view();
        let walk = self.game.space.and_then(|space| format!("walk to {space}").parse().ok());
        let roles = view.options().map(|(role, _)| role);
        let voted = self.panel().into_iter().flat_map(|panel| {
            panel.why.vote().candidates.iter().map(|voted| panel.why.shelf.plan(voted).clone()).collect::<Vec<_>>()
        });
        let plans = walk.into_iter().chain(roles).chain(voted.filter(|plan| matches!(plan, Plan::Literal(_))));
        let from = view.state.heroes[view.hero].space;
        let grounded = plans.filter(|_| self.desk.timeline().game().awaits_decision(view.rules));
        grounded
            .filter_map(|plan| view.ground(&plan).ok().map(|deed| (plan, deed, deed.describe(view.rules, from))))
            .collect()
    }

    fn play_by_hand(&mut self, deed: Deed, plan: Option<&str>) -> Outcome {
        self.desk.play(deed, plan).map_err(Problem::new)
    }

    pub(super) fn act(&mut self) -> Outcome {
        let state = &self.desk.timeline().game().state;
        let plans = self.playable().into_iter().map(|(plan, deed, words)| {
            Item::new(plan.to_string(), words, move |app| app.play_by_hand(deed, Some(&plan.to_string())))
        });
        let single = |action: Action| {
            Item::new(action.describe(&self.desk.rules), "(one action)", move |app| {
                app.play_by_hand(Deed::of(action), None)
            })
        };
        let items: Vec<Item> = plans.chain(state.legal_actions(&self.desk.rules).into_iter().map(single)).collect();
        if items.is_empty() {
            return Err(Problem::new("the game is over"));
        }
        self.open(Menu::list(format_args!("Play for the {}", state.chooser()), items))
    }

    /// The last turn, if it was played by hand and nothing has been decided since.
    fn played_turn(&self) -> Option<(usize, Plan)> {
        let (history, cursor) = (self.desk.timeline().history(), self.desk.timeline().cursor());
        let (last, _) = history.decisions().rfind(|&(step, _)| step < cursor).filter(|(_, memo)| memo.by_hand)?;
        let turn =
            history.until(cursor).turns().into_iter().filter(|turn| turn.step <= last).max_by_key(|turn| turn.step)?;
        let named = history.steps()[turn.step].memo.as_ref().and_then(|memo| memo.plan.as_ref()?.parse().ok());
        let alike = View::new(&self.desk.rules, &turn.game).roles_like(&turn.plan).into_iter().next();
        Some((turn.step, named.or(alike).unwrap_or(turn.plan)))
    }

    pub(super) fn teach(&mut self) -> Outcome {
        let lesson = |label: String, words: &str, step: usize, plan: Plan| {
            Item::new(label, words, move |app| {
                app.desk.seek(step);
                Teach::open(app, Lesson::new(&app.desk, plan.clone())?)
            })
        };
        let played = self
            .played_turn()
            .map(|(step, plan)| lesson(plan.to_string(), "the move that you just played", step, plan));
        let (playable, cursor) = (self.playable(), self.desk.timeline().cursor());
        let advised = self.advice().map(|(plan, _)| plan).filter(|_| self.game.plan.is_none());
        let preferred = advised.map(|plan| plan.to_string()).or(self.selected_plan().ok());
        let start = playable
            .iter()
            .position(|(plan, ..)| Some(plan.to_string()) == preferred)
            .filter(|_| played.is_none() && self.game.space.is_none());
        let items: Vec<Item> = played
            .into_iter()
            .chain(playable.into_iter().map(|(plan, _, words)| lesson(plan.to_string(), &words, cursor, plan)))
            .collect();
        if items.is_empty() {
            return Err(Problem::new("there is no decision here to teach"));
        }
        self.open(Menu::list("Teach: which move is right?", items).starting_at(start.unwrap_or(0)))
    }
}

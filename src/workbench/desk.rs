use std::cell::RefCell;
use std::sync::Arc;

use super::{Document, Goal, Job, Review, Timeline, Waker};
use crate::agent::{Agent, Breakpoint, Casebook, Decision, Game, History, Next, PinState, Style, Topic, View};
use crate::andor::Rules;
use crate::cbr::{Edit, Name, Pin, Problem, Value, new_id};
use crate::files::{CaseFile, SavedGame, builtin};

/// What the edits do to this game and to the pins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Impact {
    /// Of the game's decisions, as it was played and would go on with the saved cases.
    pub changed: usize,
    pub decisions: usize,
    pub broken_pins: Vec<Name>,
}

/// One person's work: their cases, their game, and what the one would do in the other.
pub struct Desk {
    pub document: Document,
    pub rules: Arc<Rules>,
    pub breakpoint: Option<Breakpoint>,
    pub(super) style: Style,
    pub(super) timeline: Timeline,
    /// Earlier games that have branches or moves by hand.
    shelf: Vec<(Arc<Rules>, Style, Timeline)>,
    pub(super) unsaved_moves: bool,
    pub(super) goal: Option<Goal>,
    pub(super) review: Option<Review>,
    pub(super) wake: Waker,
    /// What the edited cases would do at the cursor. While an agent is thinking it is the vote's own answer.
    pub(super) pending: Next,
    pub(super) thinking: Option<Job<Option<Next>>>,
    /// Query values that the user has put in place of the real ones.
    suppositions: Vec<(Name, Value)>,
    /// The document's revision that `pending` was worked out for.
    revision: u64,
    impact: RefCell<Option<Impact>>,
}

impl Desk {
    pub fn new(document: Document, game: SavedGame, wake: Waker) -> Desk {
        let mut desk = Desk {
            revision: document.revision(),
            document,
            rules: game.rules,
            breakpoint: None,
            style: game.agent,
            timeline: Timeline::new(game.history),
            shelf: Vec::new(),
            unsaved_moves: false,
            goal: None,
            review: None,
            wake,
            pending: Next::Over,
            thinking: None,
            suppositions: Vec::new(),
            impact: RefCell::new(None),
        };
        desk.moved();
        desk
    }

    /// Puts another game on the desk, with a second playing of it as a branch.
    pub fn open(&mut self, rules: Arc<Rules>, style: Style, history: History, other: Option<History>) {
        let mut timeline = Timeline::new(history);
        other.into_iter().for_each(|other| timeline.graft(other));
        self.swap_in(rules, style, timeline);
    }

    /// Where the desk has one legend's default cases, untouched, they give way to those of another.
    /// It says whether they did.
    pub fn suit_cases_to(&mut self, rules: &Rules) -> bool {
        let (open, wanted) = (&self.document.saved().source, builtin::cases_for(&rules.legend().id, "default"));
        let is_default = open.path.is_none() && open.name == builtin::cases_for(&self.rules.legend().id, "default");
        let gives_way = is_default && open.name != wanted && !self.document.is_changed();
        gives_way && CaseFile::load(wanted).and_then(|file| self.document.reopen(file)).is_ok()
    }

    fn swap_in(&mut self, rules: Arc<Rules>, style: Style, timeline: Timeline) {
        use std::mem::replace;
        let old =
            (replace(&mut self.rules, rules), replace(&mut self.style, style), replace(&mut self.timeline, timeline));
        if old.2.branches().len() > 1 || old.2.history().decisions().any(|(_, memo)| memo.by_hand) {
            self.shelf.push(old);
        }
        (self.goal, self.review) = (None, None);
        self.moved();
    }

    pub fn shelved(&self) -> impl Iterator<Item = &Timeline> {
        self.shelf.iter().map(|(.., timeline)| timeline)
    }

    pub fn unshelve(&mut self, place: usize) {
        let (rules, style, timeline) = self.shelf.remove(place);
        self.swap_in(rules, style, timeline);
    }

    pub fn has_unsaved_moves(&self) -> bool {
        self.unsaved_moves
    }

    pub fn mark_game_saved(&mut self) {
        self.unsaved_moves = false;
    }

    pub fn waker(&self) -> &Waker {
        &self.wake
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.rules, self.timeline.game())
    }

    /// The edited cases, or none at all if they are not Andor's.
    pub fn casebook(&self) -> Arc<Casebook> {
        self.document.casebook().cloned().unwrap_or_default()
    }

    pub fn agent(&self) -> Agent {
        Agent { style: self.style, casebook: self.casebook() }
    }

    pub fn pending(&self) -> &Next {
        &self.pending
    }

    pub fn decision(&self) -> Option<&Decision> {
        if let Next::Decide(decision) = &self.pending { Some(decision) } else { None }
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub fn saved_game(&self) -> SavedGame {
        SavedGame::new(
            self.rules.clone(),
            self.style,
            &self.document.saved().source.name,
            self.timeline.history().clone(),
        )
    }

    pub fn suppositions(&self) -> &[(Name, Value)] {
        &self.suppositions
    }

    /// Asks the cases with another value in the query, until the cursor moves. Given none, it is the real one again.
    pub fn suppose(&mut self, attribute: &str, value: Option<Value>) {
        self.suppositions.retain(|(name, _)| name != attribute);
        self.suppositions.extend(value.map(|value| (attribute.into(), value)));
        self.rethink();
    }

    pub(super) fn moved(&mut self) {
        self.suppositions.clear();
        self.rethink();
    }

    fn rethink(&mut self) {
        (self.revision, self.thinking) = (self.document.revision(), None);
        self.impact.take();
        let (agent, game) = (self.agent(), self.timeline.game());
        let is_slow = matches!(self.style, Style::Revised | Style::Coach);
        let quick = Agent { style: if is_slow { Style::Cases } else { self.style }, ..agent.clone() };
        self.pending = match self.supposed_decision() {
            Some(decision) => Next::Decide(Box::new(decision)),
            None => quick.next(&self.rules, game),
        };
        if is_slow && self.suppositions.is_empty() && game.awaits_decision(&self.rules) {
            let (rules, game) = (self.rules.clone(), game.clone());
            self.thinking = Some(Job::start(&self.wake, None, move |link| {
                let next = agent.next(&rules, &game);
                link.publish(|result| *result = Some(next));
            }));
        }
    }

    fn supposed_decision(&self) -> Option<Decision> {
        let view = Some(self.view()).filter(|_| !self.suppositions.is_empty())?;
        let shelf = self.document.casebook()?.shelf(Topic::of(&view)?)?;
        let mut query = shelf.describe(&view);
        for (name, value) in &self.suppositions {
            query[shelf.situation().model().find(name).ok()?] = Some(value.clone());
        }
        Some(Decision::by_vote(shelf, &view, shelf.reason(view.hero, query)))
    }

    /// Catches up with edits and with finished jobs. It gives a line for the user if there is news.
    pub fn refresh(&mut self) -> Option<String> {
        if self.revision != self.document.revision() {
            self.rethink();
        }
        if let Some(next) = self.thinking.as_ref().and_then(|job| job.value().take()) {
            (self.pending, self.thinking) = (next, None);
        }
        self.drive().or_else(|| self.finish_review())
    }

    pub fn impact(&self) -> Impact {
        self.impact.borrow_mut().get_or_insert_with(|| self.measure_impact()).clone()
    }

    fn measure_impact(&self) -> Impact {
        let (Some(saved), Some(edited)) = (self.document.saved_casebook(), self.document.casebook()) else {
            return Impact::default();
        };
        let broken =
            edited.base().pins.iter().filter(|pin| matches!(edited.try_pin(&self.rules, pin), PinState::Broken(_)));
        let mut impact = Impact { broken_pins: broken.map(|pin| pin.name.clone()).collect(), ..Impact::default() };
        if !self.document.is_changed() {
            return impact;
        }
        let mut compare = |game: &Game| {
            let view = View::new(&self.rules, game);
            let [before, after] =
                [saved, edited].map(|casebook| casebook.decide(&view).map(|decision| decision.deed.actions));
            impact.decisions += 1;
            impact.changed += usize::from(before != after);
        };
        let history = self.timeline.history();
        history
            .decisions()
            .map(|(step, _)| history.game(step))
            .filter(|game| game.awaits_decision(&self.rules))
            .for_each(&mut compare);
        Agent { style: Style::Cases, casebook: saved.clone() }.play_out(
            &self.rules,
            &mut history.last().clone(),
            |game, next| {
                if matches!(next, Next::Decide(_)) {
                    compare(game);
                }
            },
        );
        impact
    }

    /// Makes a plan an accepted answer in this position or, if it is one, no longer so. It says whether it is one now.
    pub fn toggle_pin(&mut self, plan: &str) -> Result<bool, Problem> {
        let (position, mut pins) = (self.timeline.game().position(&self.rules), self.document.base().pins.clone());
        let place = pins.iter().position(|pin| pin.position == position).unwrap_or_else(|| {
            let bits = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), &position);
            pins.push(Pin { name: new_id("pin", bits), plans: Vec::new(), position });
            pins.len() - 1
        });
        let plans = &mut pins[place].plans;
        let accepted = !plans.iter().any(|other| other == plan);
        if accepted {
            plans.push(plan.into())
        } else {
            plans.retain(|other| other != plan)
        }
        pins.retain(|pin| !pin.plans.is_empty());
        self.document.apply(format_args!("the pin on \"{plan}\""), Edit::Pins(pins)).map(|()| accepted)
    }
}

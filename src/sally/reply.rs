//! What Sally does and says when she is handed the turn, or asked something.

use serde::{Deserialize, Serialize};

use super::attempt::Noted;
use super::hint::hint;
use super::{
    Action, Attempt, Budget, Costs, Favour, Line, Motive, Reason, Search, Sidekick, State, Topic, Turn, Unsettled, Who,
};

/// How many steps dearer the best plan must have become for her to remark on it.
const NOTABLE: u32 = 3;
/// How many of her turns a late remark waits.
const DELAY: usize = 2;
const DEAD_END: Line = Line::Stock(Topic::Waiting(Reason::NoSolution));

/// When she remarks on detours and dead ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    AtOnce,
    #[default]
    Late,
    OnRequest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub costs: Costs,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Sarah ends her turn.
    YourTurn,
    /// The same, if Sally agrees to use hers for this.
    Favour(Favour),
    Hint,
    HowAreWe,
    /// Undo to the start of the last turn from which the level could be won.
    TakeUsBack,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// With the ends of both turns.
    pub actions: Vec<Action>,
    pub lines: Vec<Line>,
    pub(super) noted: Noted,
    pub(super) back_to: Option<usize>,
}

impl Timing {
    pub const ALL: [Timing; 3] = [Timing::AtOnce, Timing::Late, Timing::OnRequest];

    pub fn name(self) -> &'static str {
        ["at once", "late", "on request"][self as usize]
    }
}

impl Reply {
    fn words(line: Line) -> Reply {
        Reply { noted: Noted { told: line == DEAD_END, ..Noted::default() }, lines: vec![line], ..Reply::default() }
    }
}

impl Attempt {
    /// Changes nothing: [`take`](Self::take) does.
    pub fn ask(&self, question: Question, manner: Manner, budget: Budget) -> Result<Reply, Unsettled> {
        let search = Search::new(self.level(), manner.costs, budget);
        let sally = Sidekick { search: &search, seed: self.seed };
        match question {
            _ if self.is_won() => Ok(Reply::default()),
            Question::YourTurn => self.take_turn(&sally, manner.timing),
            Question::Favour(favour) => self.do_favour(&sally, favour),
            Question::Hint => self.give_hint(&search),
            Question::HowAreWe => Ok(Reply::words(match search.solve(self.state())? {
                None => DEAD_END,
                Some(plan) if self.is_detour(&search, plan.cost)? => Line::Stock(Topic::Detour),
                Some(_) if self.moves.iter().any(|made| made.noted.detour) => Line::Stock(Topic::EarlierDetour),
                Some(_) => Line::Stock(Topic::OnTrack),
            })),
            Question::TakeUsBack => self.go_back(&search),
        }
    }

    /// The state in which Sally would act next, unless the level is won by then.
    fn handed(&self) -> Option<State> {
        let ends = usize::from(self.state().active == Who::Sarah);
        self.level().play_all(self.state(), &[Action::End][..ends]).ok().filter(|state| !self.level().is_won(state))
    }

    /// What she would do if her turn came now.
    pub(super) fn next_turn(&self, sally: &Sidekick) -> Result<Option<Turn>, Unsettled> {
        let repeats = |state| self.moves.iter().filter(|made| made.noted.handed == Some(state)).count();
        self.handed().map(|state| sally.decide(state, repeats(state))).transpose()
    }

    /// Her actions between the ends of both turns, as far as the game goes.
    fn enclosed(&self, hers: &[Action]) -> Vec<Action> {
        let mut actions = [&[Action::End][..usize::from(self.state().active == Who::Sarah)], hers].concat();
        let after = self.level().play_all(self.state(), &actions);
        actions.extend(after.is_ok_and(|after| !self.level().is_won(&after)).then_some(Action::End));
        actions
    }

    /// How many moves had been made when the turn began in which so many had.
    fn turn_start(&self, moves: usize) -> usize {
        self.moves[..=moves].iter().rposition(|made| made.actions.last() == Some(&Action::End)).unwrap_or(0)
    }

    fn is_detour(&self, search: &Search, least: u32) -> Result<bool, Unsettled> {
        let before = self.moves[self.turn_start(self.moves.len() - 1)].after;
        let Some(ceiling) = least.checked_sub(NOTABLE * search.costs.walk).filter(|_| before != self.state()) else {
            return Ok(false);
        };
        Ok(search.solve_after(before, &[Vec::new()], ceiling)?.is_some())
    }

    fn take_turn(&self, sally: &Sidekick, timing: Timing) -> Result<Reply, Unsettled> {
        let Some(turn) = self.next_turn(sally)? else {
            return Ok(Reply { actions: self.enclosed(&[]), ..Reply::default() });
        };
        let detour = turn.least.map_or(Ok(false), |least| self.is_detour(sally.search, least))?;
        let mut noted = Noted { handed: self.handed(), detour, hopeless: turn.least.is_none(), ..Noted::default() };
        let mut turns = self.moves.iter().rev().map(|made| made.noted).filter(|noted| noted.handed.is_some());
        let earlier = turns.nth(DELAY - 1).unwrap_or_default();
        let idle = turn.actions.is_empty();
        noted.told = noted.hopeless
            && (self.is_dead_end() || timing == Timing::AtOnce || timing == Timing::Late && (earlier.hopeless || idle));
        let remark = match timing {
            _ if noted.hopeless => None,
            Timing::AtOnce if detour => Some(Topic::Detour),
            Timing::Late if earlier.detour => Some(Topic::EarlierDetour),
            _ => None,
        };
        let actions = self.enclosed(&turn.actions);
        let topic = match turn.motive {
            _ if noted.told => Topic::Waiting(Reason::NoSolution),
            Motive::Waits(Reason::NoSolution) => Topic::Stuck,
            Motive::Waits(reason) => Topic::Waiting(reason),
            Motive::Offers => Topic::AnotherIdea,
            Motive::Yields => Topic::Yielding,
            Motive::Strives | Motive::Flails => Topic::Trying,
            Motive::Best | Motive::Spares => self.narrate(&actions),
        };
        Ok(Reply { actions, lines: remark.into_iter().chain([topic]).map(Line::Stock).collect(), noted, back_to: None })
    }

    fn narrate(&self, actions: &[Action]) -> Topic {
        let after = self.level().play_all(self.state(), actions).unwrap_or(self.state());
        match () {
            () if actions.contains(&Action::Rotate) => Topic::Turning,
            () if actions.contains(&Action::Levitate) => Topic::Lifting,
            () if after.keys != self.state().keys => Topic::Fetching,
            () if self.level().is_home(&after, Who::Sally) => Topic::Arriving,
            () => Topic::Walking,
        }
    }

    fn do_favour(&self, sally: &Sidekick, favour: Favour) -> Result<Reply, Unsettled> {
        let Some(state) = self.handed() else { return self.take_turn(sally, Timing::OnRequest) };
        let agree = |hers: &[Action]| {
            let topic = if hers.is_empty() { Topic::Staying } else { Topic::Agreeing };
            Reply { actions: self.enclosed(hers), ..Reply::words(Line::Stock(topic)) }
        };
        let ways = sally.ways_to(state, favour);
        Ok(match sally.grant(state, favour)? {
            Some(hers) => agree(&hers),
            None if ways.is_empty() => Reply::words(Line::Stock(Topic::Unable(favour))),
            // Once the player knows, nothing can do any harm.
            None if self.is_dead_end() => agree(&ways[0]),
            None if sally.search.solve(self.state())?.is_none() => Reply::words(DEAD_END),
            None => Reply::words(Line::Stock(Topic::Unsafe)),
        })
    }

    fn give_hint(&self, search: &Search) -> Result<Reply, Unsettled> {
        let Some(plan) = search.solve(self.state())? else { return Ok(Reply::words(DEAD_END)) };
        let given = self.moves.iter().any(|made| made.noted.hints > 0);
        let written = self.level().sketch().hint.as_ref();
        if let Some(text) = written.filter(|text| !given && self.said().all(|said| said != *text)) {
            return Ok(Reply::words(Line::Own(text.clone())));
        }
        let (text, mark) = hint(self.level(), &plan, self.since_last_event().iter().map(|made| made.noted.hints).sum());
        Ok(Reply { noted: Noted { hints: 1, mark, ..Noted::default() }, ..Reply::words(Line::Own(text)) })
    }

    fn go_back(&self, search: &Search) -> Result<Reply, Unsettled> {
        let mut failure = None;
        let solvable = self.moves.partition_point(|made| {
            failure.is_none()
                && search.solve(made.after).map_err(|cause| failure = Some(cause)).is_ok_and(|plan| plan.is_some())
        });
        let say = |text: &str| Reply::words(Line::Own(text.into()));
        failure.map_or(Ok(()), Err)?;
        Ok(match solvable {
            0 => say("It wasn't us: this level has no solution at all."),
            _ if solvable == self.moves.len() => say("No need to go back. We can still finish from here."),
            _ => Reply { back_to: Some(self.turn_start(solvable - 1)), ..say("From here we can still do it.") },
        })
    }
}

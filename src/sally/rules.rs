use super::{Colour, Gravity, Level, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    Sarah,
    Sally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Rotate,
    Levitate,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the way is blocked")]
    Blocked,
    #[error("there is no lever here")]
    NoLever,
    #[error("the lever is jammed, since Sally would have no room to stand")]
    Jammed,
    #[error("only Sally can lift")]
    NotSally,
    #[error("Sarah has no room to rise")]
    NoRoom,
    #[error("the level is solved")]
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub sarah: Place,
    /// Her feet.
    pub sally: Place,
    ledge: Place,
    pub gravity: Gravity,
    pub active: Who,
    pub(super) keys: u8,
}

impl Who {
    pub const BOTH: [Who; 2] = [Who::Sarah, Who::Sally];

    pub fn other(self) -> Who {
        Who::BOTH[1 - self as usize]
    }
}

impl Action {
    pub const ALL: [Action; 5] = [Action::Left, Action::Right, Action::Rotate, Action::Levitate, Action::End];

    pub fn name(self) -> &'static str {
        ["left", "right", "rotate", "levitate", "end"][self as usize]
    }

    pub fn is_step(self) -> bool {
        matches!(self, Action::Left | Action::Right)
    }
}

impl State {
    pub(super) fn new(sarah: Place, sally: Place) -> State {
        State { sarah, sally, ledge: Place::NOWHERE, gravity: Gravity::Down, active: Who::Sarah, keys: 0 }
    }

    /// Sally's.
    pub fn head(&self) -> Place {
        self.sally.toward(self.gravity.turned(2))
    }

    pub fn ledge(&self) -> Option<Place> {
        Some(self.ledge).filter(|&ledge| ledge != Place::NOWHERE)
    }

    pub fn has(&self, key: Colour) -> bool {
        self.keys & key.bit() != 0
    }

    /// The tiles that she covers, feet first. Sarah's are the same.
    pub fn body(&self, who: Who) -> [Place; 2] {
        match who {
            Who::Sarah => [self.sarah; 2],
            Who::Sally => [self.sally, self.head()],
        }
    }

    /// With a number for Sally's place, one that no other state has. That number and the turn are its lowest bits.
    #[inline(always)]
    pub(super) fn code(&self, sally: u16) -> u64 {
        let sarah = (self.sarah.index() as u64) << 17 | (self.ledge.index() as u64) << 31;
        self.active as u64 | u64::from(sally) << 1 | sarah | (self.gravity as u64) << 45 | u64::from(self.keys) << 47
    }
}

impl Level {
    pub fn is_home(&self, state: &State, who: Who) -> bool {
        state.body(who).contains(&self.door(who))
    }

    pub fn is_won(&self, state: &State) -> bool {
        self.is_home(state, Who::Sarah) && self.is_home(state, Who::Sally)
    }

    pub fn is_at_lever(&self, state: &State) -> bool {
        state.body(state.active).iter().any(|&place| self.cell(place).lever)
    }

    /// The state at rest after an action.
    #[inline(always)]
    pub fn play(&self, state: State, action: Action) -> Result<State, Refusal> {
        self.play_watched(state, action, &mut |_| {})
    }

    /// Shows `watch` each tile of the way.
    #[inline(always)]
    pub fn play_watched(
        &self,
        mut state: State,
        action: Action,
        watch: &mut impl FnMut(&State),
    ) -> Result<State, Refusal> {
        if self.is_won(&state) {
            return Err(Refusal::Over);
        }
        match action {
            Action::Left | Action::Right => {
                let (who, way) = (state.active, state.gravity.turned(if action == Action::Left { 1 } else { 3 }));
                if !self.shift(&mut state, who, way) {
                    return Err(Refusal::Blocked);
                }
            }
            Action::Rotate if !self.is_at_lever(&state) => return Err(Refusal::NoLever),
            Action::Rotate => {
                let (gravity, [feet, head]) = (state.gravity.turned(1), state.body(Who::Sally));
                let stances = [feet, feet.toward(gravity), head, head.toward(gravity)];
                let mut stood = stances.into_iter().map(|sally| State { sally, gravity, ..state });
                state = stood.find(|stood| self.fits(stood, Who::Sally)).ok_or(Refusal::Jammed)?;
            }
            Action::Levitate if state.active != Who::Sally => return Err(Refusal::NotSally),
            Action::Levitate => {
                let (from, up) = (state.sarah, state.gravity.turned(2));
                state.ledge = Place::NOWHERE;
                while self.shift(&mut state, Who::Sarah, up) {
                    state.ledge = state.sarah.toward(state.gravity);
                    self.take_keys(&mut state);
                    watch(&state);
                }
                if state.sarah == from {
                    return Err(Refusal::NoRoom);
                }
            }
            Action::End => {
                if state.active == Who::Sarah {
                    state.ledge = Place::NOWHERE;
                }
                state.active = state.active.other();
            }
        }
        Ok(self.settled(state, watch))
    }

    pub fn play_all(&self, state: State, actions: &[Action]) -> Result<State, Refusal> {
        actions.iter().try_fold(state, |state, &action| self.play(state, action))
    }

    #[inline(always)]
    pub(super) fn settled(&self, mut state: State, watch: &mut impl FnMut(&State)) -> State {
        let down = state.gravity;
        loop {
            self.take_keys(&mut state);
            watch(&state);
            if !(self.shift(&mut state, Who::Sarah, down) | self.shift(&mut state, Who::Sally, down)) {
                return state;
            }
        }
    }

    /// Moves her one tile, if she fits there.
    #[inline(always)]
    fn shift(&self, state: &mut State, who: Who, way: Gravity) -> bool {
        let moved = match who {
            Who::Sarah => State { sarah: state.sarah.toward(way), ..*state },
            Who::Sally => State { sally: state.sally.toward(way), ..*state },
        };
        let fits = self.fits(&moved, who);
        if fits {
            *state = moved;
        }
        fits
    }

    #[inline(always)]
    fn fits(&self, state: &State, who: Who) -> bool {
        let [feet, head] = state.body(who);
        (self.cell(feet).lock | self.cell(head).lock) & !state.keys == 0 && (who == Who::Sally || feet != state.ledge)
    }

    #[inline(always)]
    fn take_keys(&self, state: &mut State) {
        state.keys |= self.cell(state.sarah).key | self.cell(state.sally).key | self.cell(state.head()).key;
    }
}

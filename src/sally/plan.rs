use super::{Action, Level, State, Who};

/// What the planner pays. Ending a turn is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    pub walk: u32,
    pub rotate: u32,
    pub levitate: u32,
    /// For a turn in which Sally does nothing. Only her own choice counts it.
    pub idle: u32,
}

/// Actions for both, and where they start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub from: State,
    pub actions: Vec<Action>,
    pub cost: u32,
}

/// An action with the states around it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub before: State,
    pub action: Action,
    pub after: State,
}

impl Default for Costs {
    fn default() -> Costs {
        Costs { walk: 1, rotate: 1, levitate: 3, idle: 2 }
    }
}

impl Costs {
    pub const NAMES: [&str; 4] = ["walk", "rotate", "levitate", "idle"];
    const MOST: u32 = 20;

    pub fn of(self, action: Action) -> u32 {
        [self.walk, self.walk, self.rotate, self.levitate, 0][action as usize]
    }

    pub fn sum(self, actions: &[Action]) -> u32 {
        actions.iter().map(|&action| self.of(action)).sum()
    }

    /// In the order of [`NAMES`](Self::NAMES).
    pub fn values(self) -> [u32; 4] {
        [self.walk, self.rotate, self.levitate, self.idle]
    }

    pub fn with(self, index: usize, value: u32) -> Result<Costs, String> {
        let mut values = self.values();
        values[index] = value;
        let [walk, rotate, levitate, idle] = values;
        if ![walk, rotate, levitate].iter().all(|cost| (1..=Costs::MOST).contains(cost)) {
            return Err(format!("an action costs from 1 to {}", Costs::MOST));
        } else if idle >= levitate {
            return Err("idling must cost less than levitating, or she would lift only to look busy".into());
        }
        Ok(Costs { walk, rotate, levitate, idle })
    }
}

impl Step {
    /// Whether it does more than move the one who takes it.
    pub fn is_deed(&self) -> bool {
        matches!(self.action, Action::Rotate | Action::Levitate) || self.after.keys != self.before.keys
    }
}

impl Plan {
    pub(super) fn steps<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Step> + 'a {
        self.actions.iter().scan(self.from, |state, &action| {
            let after = level.play(*state, action).ok()?;
            Some(Step { before: std::mem::replace(state, after), action, after })
        })
    }

    /// Whose each turn is, and its actions but for the end.
    pub fn turns(&self) -> impl Iterator<Item = (Who, &[Action])> {
        let order = [self.from.active, self.from.active.other()];
        order.into_iter().cycle().zip(self.actions.split(|&action| action == Action::End))
    }

    pub fn first_turn(&self) -> &[Action] {
        self.turns().next().map_or(&[], |(_, actions)| actions)
    }

    pub fn share(&self, who: Who, costs: Costs) -> u32 {
        self.turns().filter(|turn| turn.0 == who).map(|(_, actions)| costs.sum(actions)).sum()
    }

    /// Such as "left 3, rotate".
    pub fn describe(actions: &[Action]) -> String {
        let run = |run: &[Action]| match run.len() {
            1 => run[0].name().into(),
            times => format!("{} {times}", run[0].name()),
        };
        if actions.is_empty() {
            return "waits".into();
        }
        actions.chunk_by(|a, b| a == b).map(run).collect::<Vec<String>>().join(", ")
    }
}

use super::{Role, View};
use crate::andor::{Pot, Prompt, Stage, Stat, State};

/// A kind of choice that is made from cases. Each has the situation of its name in a case base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// A turn before any cargo is in play.
    Basic,
    /// A turn while the cargo is somewhere else.
    Errand,
    /// A turn with the cargo at hand.
    Carry,
    Invited,
    Fight,
    Reward,
    Offer,
}

impl Topic {
    pub const ALL: [Topic; 7] = {
        use Topic::*;
        [Basic, Errand, Carry, Invited, Fight, Reward, Offer]
    };

    pub fn name(self) -> &'static str {
        ["basic", "errand", "carry", "invited", "fight", "reward", "offer"][self as usize]
    }

    pub fn named(name: &str) -> Option<Topic> {
        Topic::ALL.into_iter().find(|topic| topic.name() == name)
    }

    /// The topic whose cases serve where a case base has no situation for this one.
    pub fn broader(self) -> Option<Topic> {
        match self {
            Topic::Carry => Some(Topic::Errand),
            Topic::Errand => Some(Topic::Basic),
            _ => None,
        }
    }

    pub fn is_turn(self) -> bool {
        self <= Topic::Carry
    }

    /// The topic of a prompt, with every turn counted as basic. The other prompts are left to reflexes.
    pub(super) fn of_prompt(state: &State) -> Option<Topic> {
        match state.prompt {
            Prompt::Turn(Stage::Before) => Some(Topic::Basic),
            Prompt::Invited(_) => Some(Topic::Invited),
            Prompt::FightOn(_) => Some(Topic::Fight),
            Prompt::Share { pot: Pot::Reward | Pot::Gain(Stat::Gold), .. } => Some(Topic::Reward),
            Prompt::Offer { .. } => Some(Topic::Offer),
            _ => None,
        }
    }

    pub fn of(view: &View) -> Option<Topic> {
        Some(match Topic::of_prompt(view.state)? {
            Topic::Basic if view.has_cargo_at_hand() => Topic::Carry,
            Topic::Basic if view.cargo().in_play => Topic::Errand,
            topic => topic,
        })
    }

    /// The role plans that can apply.
    pub fn roles(self) -> impl Iterator<Item = Role> {
        Role::ALL.iter().copied().filter(move |role| role.topics().contains(&self))
    }
}

use super::{Role, View};
use crate::andor::{Cue, Item, Pot, Prompt, Rules, Stage, Stat, State};

/// A kind of choice that is made from cases. Each has the situation of its name in a case base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// A turn before any cargo is in play.
    Basic,
    /// A turn while the cargo is somewhere else.
    Errand,
    /// A turn with the cargo at hand.
    Carry,
    /// A turn while the cargo is hidden in the fog.
    Search,
    /// A turn when a foe is all that is left to see to.
    Siege,
    Invited,
    Fight,
    Reward,
    Offer,
    /// Whether to use an item in battle.
    Spend,
}

impl Topic {
    pub const ALL: [Topic; 10] = {
        use Topic::*;
        [Basic, Errand, Carry, Search, Siege, Invited, Fight, Reward, Offer, Spend]
    };

    pub fn name(self) -> &'static str {
        ["basic", "errand", "carry", "search", "siege", "invited", "fight", "reward", "offer", "spend"][self as usize]
    }

    pub fn named(name: &str) -> Option<Topic> {
        Topic::ALL.into_iter().find(|topic| topic.name() == name)
    }

    /// The topic whose cases serve where a case base has no situation for this one.
    pub fn broader(self) -> Option<Topic> {
        match self {
            Topic::Carry => Some(Topic::Errand),
            Topic::Errand | Topic::Search | Topic::Siege => Some(Topic::Basic),
            _ => None,
        }
    }

    pub fn is_turn(self) -> bool {
        self <= Topic::Siege
    }

    /// The topic of a prompt, with every turn counted as basic. The other prompts are left to reflexes.
    pub(super) fn of_prompt(state: &State) -> Option<Topic> {
        match state.prompt {
            Prompt::Turn(Stage::Before) => Some(Topic::Basic),
            Prompt::Invited(_) => Some(Topic::Invited),
            Prompt::FightOn(_) => Some(Topic::Fight),
            Prompt::Share { pot: Pot::Reward | Pot::Gain(Stat::Gold), .. } => Some(Topic::Reward),
            Prompt::Offer { .. } | Prompt::Wares { .. } | Prompt::Gamble { .. } => Some(Topic::Offer),
            Prompt::Ward(_) | Prompt::Ransom { .. } | Prompt::Pick { must: false, pay: (_, 1..), .. } => {
                Some(Topic::Offer)
            }
            Prompt::Parry(_) => Some(Topic::Spend),
            Prompt::Boost(hero) => {
                let pack = state.heroes[hero].pack;
                let brew = pack.uses(Item::Brew) > 0 && !state.battle?.doubled;
                (brew || pack.has(Item::Herb) || pack.has(Item::StrongHerb)).then_some(Topic::Spend)
            }
            _ => None,
        }
    }

    pub fn of(view: &View) -> Option<Topic> {
        Some(match Topic::of_prompt(view.state)? {
            Topic::Basic if view.cargo().is_done => view.foe().map_or(Topic::Basic, |_| Topic::Siege),
            Topic::Basic if matches!(view.cargo().awaits, Some(Cue::Fog(_))) => Topic::Search,
            Topic::Basic if view.has_cargo_at_hand() => Topic::Carry,
            Topic::Basic if view.cargo().in_play => Topic::Errand,
            topic => topic,
        })
    }

    /// Whether it can come up in a legend.
    pub fn arises(self, rules: &Rules) -> bool {
        let legend = rules.legend();
        let mut cues = legend.cargo_ids().map(|id| rules.entrance(id).cue);
        match self {
            Topic::Errand | Topic::Carry => !legend.cargo.is_empty(),
            Topic::Search => cues.any(|cue| matches!(cue, Cue::Fog(_))),
            Topic::Siege => !legend.foes.is_empty(),
            Topic::Spend => rules.cast().items,
            _ => true,
        }
    }

    /// The role plans that can apply in a legend.
    pub fn roles(self, rules: &Rules) -> impl Iterator<Item = Role> {
        Role::ALL.iter().copied().filter(move |role| role.topics().contains(&self) && role.serves(rules))
    }
}

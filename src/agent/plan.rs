use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Topic;
use super::literal::Step;
use crate::andor::Rules;
use crate::cbr::unknown;

macro_rules! roles {
    ($($role:ident $name:literal [$($topic:ident)*] $help:literal,)*) => {
        /// A plan that names what it is after, and leaves the spaces to today's board.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Role { $(#[doc = $help] $role,)* }

        impl Role {
            pub const ALL: &[Role] = &[$(Role::$role,)*];

            pub fn name(self) -> &'static str {
                match self { $(Role::$role => $name,)* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Role::$role => $help,)* }
            }

            pub fn topics(self) -> &'static [Topic] {
                match self { $(Role::$role => &[$(Topic::$topic),*],)* }
            }
        }
    };
}

roles! {
    HuntUrgent "hunt urgent" [Basic Errand Carry Search Siege] "Fight, or walk to, the creature that would enter the castle first",
    HuntNext "hunt next" [Basic Errand Carry Search Siege] "The same for the creature that is second most urgent",
    HuntNearest "hunt nearest" [Basic Errand Carry Search Siege] "The same for the nearest creature",
    JoinAlly "join ally" [Basic Errand Carry Search Siege] "The same for the creature that an ally is hunting",
    ClearRoute "clear route" [Basic Errand Carry] "The same for the first creature on the cargo's route",
    ClearAhead "clear ahead" [Errand Carry] "The same for the last of several creatures on the route",
    Guard "guard" [Basic Errand Carry Search Siege] "Walk to where the most urgent creature will stand tomorrow",
    MeetBlocker "meet blocker" [Errand Carry] "Walk to where a creature will block the route tomorrow",
    GoToCastle "go to castle" [Basic] "Walk to the castle",
    Fetch "fetch" [Basic Errand] "Walk to the cargo, or to where it will appear",
    Relay "relay" [Errand] "Walk to where the allies' free hours will leave the cargo",
    GoAhead "go ahead" [Basic Errand Carry] "Walk to the middle of the cargo's route",
    Carry "carry" [Carry] "Carry the cargo in free hours, to a space that no creature reaches at sunrise",
    Rush "rush" [Carry] "Carry the cargo as far as possible, overtime included",
    Shelter "shelter" [Carry] "Carry the cargo out of the way of the next sunrise",
    Drink "drink" [Basic Errand Search Siege] "Walk to the nearest full well and drink",
    BuyStrength "buy strength" [Basic Errand Carry Search Siege] "Walk to the nearest merchant and spend the gold",
    Explore "explore" [Basic Errand Siege] "Walk to the nearest fog token",
    Wait "wait" [Basic Errand Carry Search Siege] "Pass for an hour",
    EndDay "end day" [Basic Errand Carry Search Siege] "End the day, leaving any cargo for the others",
    Accept "accept" [Invited Offer Spend] "Join the fight, take the offer, or use the item",
    Decline "decline" [Invited Offer Spend] "Stay out of the fight, leave the offer, or save the item",
    FightOn "fight on" [Fight] "Fight another round",
    Withdraw "withdraw" [Fight] "Leave the battle",
    ShareWillpower "share willpower" [Reward] "Willpower, each point for whoever has least",
    TakeWillpower "take willpower" [Reward] "Willpower for the chooser",
    TakeGold "take gold" [Reward] "Gold for the chooser",
    PoolGold "pool gold" [Reward] "Gold for the hero nearest a merchant",
    SplitGold "split gold" [Reward] "Gold in pairs, each for whoever has least",
    Search "search" [Search] "Walk to the nearest fog that may hide the cargo",
    SearchApart "search apart" [Search] "The same for fog that the others are far from",
    SearchLate "search late" [Search] "The same for the nearest, in overtime",
    GoToFoe "go to foe" [Basic Errand Search Siege] "Walk toward the foe in free hours",
    HuntFoe "hunt foe" [Basic Errand Siege] "Fight, or walk to, the foe",
    Rescue "rescue farmer" [Basic Errand Search Siege] "Fetch a farmer and lead them to the castle, past no creature",
    PrinceToFoe "prince to foe" [Basic Errand Search Siege] "Move the prince to the foe",
    PrinceToNearest "prince to nearest" [Basic Errand Search Siege] "Move the prince to the nearest creature",
    BuyCheaply "buy cheaply" [Basic Errand Search Siege] "Walk toward the merchant who asks least for strength, and buy",
    FundMiner "fund miner" [Basic Errand Search Siege Reward] "Gold for the hero who buys strength cheapest",
    BuyBrew "buy brew" [Basic Errand Carry Siege] "Walk toward the witch, and buy a brew",
    BuyHelm "buy helm" [Basic Errand Search Siege Offer] "Walk to the nearest merchant and buy a helm, or take one on offer",
    BuyWineskin "buy wineskin" [Basic Errand Search Offer] "The same for a wineskin",
    BuyFalcon "buy falcon" [Basic Errand Search Offer] "The same for a falcon",
    BuyShield "buy shield" [Basic Siege Offer] "The same for a shield",
    BuyBow "buy bow" [Basic Offer] "The same for a bow",
    BuyTelescope "buy telescope" [Search Offer] "The same for a telescope",
    SendCargo "send cargo" [Carry] "Send the cargo by falcon to the ally nearest its goal",
    CollectStone "collect stone" [Basic Errand Siege] "Walk to the nearest rune stone that may be of a new colour",
    Bargain "strike bargain" [Basic Errand Search Siege] "Walk toward the bargain that an event has left, and make it",
}

impl Role {
    /// Whether a legend has what the plan is about.
    pub fn serves(self, rules: &Rules) -> bool {
        use Role::*;
        let (legend, cast) = (rules.legend(), rules.cast());
        match self {
            ClearRoute | ClearAhead | MeetBlocker | Fetch | Relay | GoAhead | Carry | Rush | Shelter => {
                !legend.cargo.is_empty()
            }
            Search | SearchApart | SearchLate => Topic::Search.arises(rules),
            GoToFoe | HuntFoe | BuyCheaply | FundMiner => !legend.foes.is_empty(),
            Rescue => cast.farmers,
            PrinceToFoe => cast.prince && !legend.foes.is_empty(),
            PrinceToNearest => cast.prince,
            BuyBrew => cast.witch,
            BuyHelm | BuyWineskin | BuyFalcon | BuyShield | BuyBow | BuyTelescope | SendCargo => cast.items,
            CollectStone => cast.stones,
            Bargain => cast.bargains,
            _ => true,
        }
    }
}

/// What a case proposes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Role(Role),
    /// The very actions of a recorded turn, such as `walk to 19, pick up`.
    Literal(Arc<[Step]>),
}

impl Plan {
    /// Whether any position of a situation could ground the plan. Basic cases may serve every kind of turn.
    pub(super) fn can_apply(&self, rules: &Rules, topic: Topic) -> bool {
        let off_board = |step: &Step| matches!(step, Step::WalkTo(space) if !rules.spaces().contains(*space));
        self.suits(topic) && !matches!(self, Plan::Literal(steps) if steps.iter().any(off_board))
    }

    pub fn suits(&self, topic: Topic) -> bool {
        match self {
            Plan::Role(role) => role.topics().iter().any(|&other| other == topic || other.is_turn() && topic.is_turn()),
            Plan::Literal(steps) => steps.iter().any(|step| step.suits(topic)),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Plan::Role(role) => f.pad(role.name()),
            Plan::Literal(steps) => f.pad(&steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

impl FromStr for Plan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(&role) = Role::ALL.iter().find(|role| role.name() == text) {
            return Ok(Plan::Role(role));
        }
        let known = || Role::ALL.iter().map(|role| role.name()).chain(Step::EXAMPLES);
        let step = |step: &str| Step::read(step).ok_or_else(|| unknown("plan", step.trim(), known()));
        let misplaced = text.split(',').map(str::trim).find(|part| Role::ALL.iter().any(|role| role.name() == *part));
        match misplaced {
            Some(role) => Err(format!("\"{role}\" is a whole plan, and must stand alone")),
            None => text.split(',').map(step).collect::<Result<_, _>>().map(Plan::Literal),
        }
    }
}

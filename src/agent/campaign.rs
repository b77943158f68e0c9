//! The coach's rule of thumb for a legend with a foe or a hidden cargo. No case-based agent uses it.

use super::{Deed, Role, Topic, View};
use crate::andor::{HeroSet, Item, Space};

impl View<'_> {
    /// Hold the castle, grow strong, see to the cargo, and gather at the foe.
    pub(super) fn campaign(&self, topic: Topic) -> Option<Deed> {
        let foe = self.foe_space().filter(|&foe| topic == Topic::Siege && self.team_odds(foe) > 0.1);
        let rescues = self
            .farmer()
            .is_some_and(|(farmer, hours)| hours <= self.me.free_hours() + 3 && self.distance(farmer) <= 3);
        (self.engage(foe, Role::HuntFoe).or_else(|| self.when(rescues || self.leads_farmers(), Role::Rescue)))
            .or_else(|| self.run_errand(topic).filter(|_| topic == Topic::Carry))
            .or_else(|| self.intercept(1, 9))
            .or_else(|| self.intercept(2, 2))
            .or_else(|| self.intercept(3, 0))
            .or_else(|| self.arm())
            .or_else(|| self.run_errand(topic))
            .or_else(|| self.when(self.me.willpower < 7 && self.is_within(self.nearest_well(), 2), Role::Drink))
            .or_else(|| self.when(self.lacks_strength(), Role::PrinceToFoe))
            .or_else(|| self.when(topic != Topic::Carry, Role::GoToFoe))
    }

    pub(super) fn lacks_strength(&self) -> bool {
        self.lead_over_foe().is_some_and(|lead| lead < 4.0)
    }

    fn is_within(&self, space: Option<Space>, hours: u8) -> bool {
        space.is_some_and(|space| self.distance(space) <= hours)
    }

    /// Fights a creature within `hours` that is due within `sunrises`, if the shields would not last that long.
    fn intercept(&self, sunrises: u8, hours: u8) -> Option<Deed> {
        let farmers = if sunrises > 1 { self.state.props.farmers.len() as u8 } else { 0 };
        if self.forecast().falls_in(self.state.shields.saturating_add(farmers)) > sunrises {
            return None;
        }
        let is_ours = |&space: &Space| {
            let away = self.approach(self.hero, space);
            let nearer = self.can_come(self.allies(), space).filter(|ally| self.approach(ally, space) < away).len();
            let needed = if self.chance(HeroSet::of(self.hero), space) > 0.7 { 1 } else { 2 };
            self.due(space) <= sunrises && away <= hours && nearer < needed
        };
        let [first, second] = self.urgent();
        [
            (self.nearest(), Role::HuntNearest),
            (self.ally_quarry(), Role::JoinAlly),
            (first, Role::HuntUrgent),
            (second, Role::HuntNext),
        ]
        .into_iter()
        .find_map(|(space, role)| self.engage(space.filter(is_ours), role))
    }

    fn arm(&self) -> Option<Deed> {
        let miner = self.miner().map(|miner| self.state.heroes[miner]).filter(|miner| miner.gold > 0);
        let shop = self.cheapest_merchant(self.hero).map(|shop| shop.0);
        let wants_brew = self.me.pack.uses(Item::Brew) == 0 && self.is_within(self.seller(Item::Brew), 5);
        (self.when(self.is_within(miner.map(|miner| miner.space), 2), Role::FundMiner))
            .or_else(|| self.when(wants_brew, Role::BuyBrew))
            .or_else(|| self.when(self.me.gold >= 3 || self.is_within(shop, 1), Role::BuyCheaply))
            .filter(|_| self.lacks_strength())
    }

    fn run_errand(&self, topic: Topic) -> Option<Deed> {
        let away = |hero| self.roads.distance(self.state.heroes[hero].space, self.cargo().place);
        let nearer = self.state.team.filter(|ally| away(ally) < away(self.hero)).len();
        match (topic, self.blocker()) {
            (Topic::Search, _) => self.when(true, Role::SearchApart),
            (Topic::Carry, _) => {
                let arrives = self.route().path.len() <= (self.me.hours_left() + self.skins()).into();
                self.when(arrives || self.me.willpower > 8, Role::Rush).or_else(|| self.when(true, Role::Carry))
            }
            (Topic::Errand, blocker @ Some(_)) if nearer < 3 => {
                self.engage(blocker, Role::ClearRoute).or_else(|| self.when(true, Role::Fetch))
            }
            (Topic::Errand, None) => {
                let is_next = self.allies_nearer_cargo().is_empty() && away(self.hero) < self.me.free_hours();
                self.when(nearer == 0 || is_next, Role::Fetch)
            }
            _ => None,
        }
    }
}

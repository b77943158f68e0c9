//! The rule of thumb by which the coach plays its rollouts. No case-based agent uses it.

use super::{Deed, Intention, Role, Topic, View};
use crate::andor::{Prompt, Space};

impl View<'_> {
    pub(super) fn habit(&self) -> Deed {
        let first = |roles: &[Role]| roles.iter().find_map(|&role| self.ground_role(role).ok());
        let deed = match Topic::of(self) {
            Some(topic) if topic.is_turn() && (self.foe().is_some() || topic == Topic::Search) => self.campaign(topic),
            Some(Topic::Basic) => self.defend(2).or_else(|| self.prepare()),
            Some(Topic::Errand | Topic::Carry) => self.deliver(),
            Some(Topic::Fight) => {
                let hopeful = self.state.battle.is_some_and(|battle| self.chance(battle.fighters, battle.space) > 0.25);
                first(&[if hopeful { Role::FightOn } else { Role::Withdraw }])
            }
            Some(Topic::Reward) if self.lacks_strength() => first(&[Role::FundMiner, Role::TakeGold]),
            Some(Topic::Spend) => {
                let worth = self.state.battle.is_some_and(|battle| Some(battle.space) == self.foe_space());
                first(&[if worth { Role::Accept } else { Role::Decline }])
            }
            Some(Topic::Offer) if matches!(self.state.prompt, Prompt::Pick { .. } | Prompt::Gamble { .. }) => None,
            Some(Topic::Offer) if self.lacks_strength() && matches!(self.state.prompt, Prompt::Offer { .. }) => None,
            Some(Topic::Reward) => first(&[Role::ShareWillpower, Role::PoolGold]),
            _ => first(&[Role::Accept]),
        };
        deed.or_else(|| first(&[Role::EndDay])).unwrap_or_else(|| self.fallback())
    }

    pub(super) fn when(&self, wanted: bool, role: Role) -> Option<Deed> {
        wanted.then(|| self.ground_role(role).ok()).flatten()
    }

    /// Goes for a creature unless it is hopeless or in good hands, and waits on the spot for help that can come.
    pub(super) fn engage(&self, space: Option<Space>, role: Role) -> Option<Deed> {
        let space = space?;
        let hunters = self.allies().filter(|ally| self.approach(ally, space) == 0);
        let (odds, team_odds) = (self.odds(space), self.team_odds(space));
        if self.approach(self.hero, space) > 0 {
            return self.when(team_odds > 0.3 && self.chance(hunters, space) < 0.8, role);
        }
        let wait = odds < 0.55 && team_odds > odds + 0.2 && self.me.hours_left() > 2;
        let waiting = self.when(wait, Role::Wait).map(|deed| Deed { intention: Some(Intention::Hunt(space)), ..deed });
        waiting.or_else(|| self.when(odds > 0.1, role))
    }

    /// Fights while the shields would not last the coming `sunrises`.
    fn defend(&self, sunrises: u8) -> Option<Deed> {
        if self.forecast().falls_in(self.state.shields) > sunrises {
            return None;
        }
        let pressing = |space: Option<Space>| space.filter(|&space| self.due(space) <= sunrises);
        let [first, second] = self.urgent().map(pressing);
        let soonest = |space: &Space| first.is_some_and(|first| self.due(*space) <= self.due(first));
        let joined = || self.engage(self.ally_quarry().filter(soonest), Role::JoinAlly);
        let here = self.nearest().filter(|space| self.approach(self.hero, *space) == 0 && soonest(space));
        (self.engage(here, Role::HuntNearest).or_else(joined))
            .or_else(|| self.engage(first, Role::HuntUrgent))
            .or_else(|| self.engage(second, Role::HuntNext))
    }

    fn prepare(&self) -> Option<Deed> {
        self.when(self.me.gold >= 2, Role::BuyStrength)
            .or_else(|| self.defend(3))
            .or_else(|| self.when(true, Role::Guard))
    }

    fn deliver(&self) -> Option<Deed> {
        let route = self.route();
        let letters = usize::from(self.state.letter.to_spare());
        let in_reach = self.steps_short() <= 0 && route.blockers.len() <= letters;
        let today = in_reach && route.blockers().all(|space| self.team_odds(space) > 0.4);
        let first = self.allies_nearer_cargo().is_empty();
        let danger = self.is_exposed(self.cargo().place);
        let clear = || self.engage(self.blocker(), Role::ClearRoute);
        if today {
            let relay = || self.when(true, Role::Relay).or_else(|| self.when(self.me.free_hours() > 0, Role::Wait));
            return (self.when(true, Role::Rush).or_else(|| self.when(first && route.clear > 0, Role::Fetch)))
                .or_else(clear)
                .or_else(relay);
        }
        (self.when(true, Role::Carry).or_else(|| self.when(danger, Role::Shelter)))
            .or_else(|| self.defend(1))
            .or_else(|| {
                self.when(
                    first && (route.clear > 0 || danger) && self.distance(self.cargo().place) < self.me.hours_left(),
                    Role::Fetch,
                )
            })
            .or_else(|| clear().filter(|_| !self.next_route().blockers.is_empty() && letters > 2))
            .or_else(|| self.when(true, Role::Relay))
            .or_else(|| self.when(!self.has_cargo_at_hand() || !first, Role::MeetBlocker))
            .or_else(|| self.when(!self.has_cargo_at_hand(), Role::GoAhead))
    }
}

//! Turns a plan into actions on today's board. This answers how, never whether.

use super::{Deed, Intention, Misfit, Plan, Role, Topic, View};
use crate::andor::{Action, Effect, Hero, Item, MAX_STRENGTH, MAX_WILLPOWER, Prompt, Space, Stat, Thing, Whereabouts};

impl View<'_> {
    pub fn ground(&self, plan: &Plan) -> Result<Deed, Misfit> {
        match plan {
            Plan::Role(role) => self.ground_role(*role),
            Plan::Literal(steps) => self.replay(steps),
        }
    }

    /// Every role plan that can be played here.
    pub fn options(&self) -> impl Iterator<Item = (Plan, Deed)> {
        let roles = Topic::of(self).into_iter().flat_map(|topic| topic.roles(self.rules));
        roles.filter_map(|role| Some((Plan::Role(role), self.ground_role(role).ok()?)))
    }

    pub(super) fn ground_role(&self, role: Role) -> Result<Deed, Misfit> {
        self.startable(self.intend(role)?)
    }

    /// Drops the actions before the first that the rules allow, so that a deed can always be begun.
    pub(super) fn startable(&self, mut deed: Deed) -> Result<Deed, Misfit> {
        let first = deed.actions.iter().position(|&action| self.state.allows(self.rules, action));
        deed.actions.drain(..first.ok_or(Misfit::Refused)?);
        Ok(deed)
    }

    fn intend(&self, role: Role) -> Result<Deed, Misfit> {
        if !Topic::of_prompt(self.state).is_some_and(|topic| Plan::Role(role).suits(topic)) {
            return Err(Misfit::OtherQuestion);
        } else if !role.serves(self.rules) {
            return Err(Misfit::Nothing("such thing in this legend"));
        }
        let or = |target: Option<Space>, what| target.ok_or(Misfit::Nothing(what));
        let last_blocker = || self.route().blockers().next_back().filter(|&last| Some(last) != self.blocker());
        match role {
            Role::HuntUrgent => self.hunt(or(self.urgent()[0], "threat")?),
            Role::HuntNext => self.hunt(or(self.urgent()[1], "second threat")?),
            Role::HuntNearest => self.hunt(or(self.nearest(), "creature")?),
            Role::JoinAlly => self.hunt(or(self.ally_quarry(), "ally hunting")?),
            Role::ClearRoute => self.hunt(or(self.blocker(), "blocker")?),
            Role::ClearAhead => self.hunt(or(last_blocker(), "second blocker")?),
            Role::Guard => self.stalk(or(self.guard_post(), "threat")?),
            Role::MeetBlocker => self.stalk(or(self.next_route().blockers().next(), "blocker tomorrow")?),
            Role::GoToCastle => self.head_for(Space::CASTLE),
            Role::Fetch => self.fetch(),
            Role::Relay => self.head_for(or(self.relay_point(), "ally carrying")?),
            Role::GoAhead => {
                let route = self.route();
                self.head_for(route.after(self.cargo().place, route.path.len().div_ceil(2) as u8))
            }
            Role::Carry | Role::Rush | Role::Shelter | Role::SendCargo if !self.has_cargo_at_hand() => {
                Err(Misfit::Nothing("cargo here"))
            }
            Role::Carry => self.carry(self.free_steps(), false),
            Role::Rush => self.carry(self.me.hours_left() + self.skins(), true),
            Role::Shelter => self.shelter(),
            Role::Drink => self.drink(),
            Role::BuyStrength => self.shop(),
            Role::Explore => self.arrive(or(self.nearest_fog(), "fog")?),
            Role::Wait if self.me.hours_left() == 0 => Err(Misfit::NoHours),
            Role::Wait => Ok(Deed { intention: self.own_intention(), ..self.opening(Some(Action::Pass)) }),
            Role::EndDay => Ok(self.opening(Some(Action::EndDay))),
            Role::Accept => Ok(Deed::of(self.acceptance())),
            Role::Decline => Ok(Deed::of(self.refusal())),
            Role::FightOn => Ok(Deed::of(Action::FightOn)),
            Role::Withdraw => Ok(Deed::of(Action::Withdraw)),
            Role::ShareWillpower => self.deal(Stat::Willpower, 1, |_, has| has),
            Role::TakeWillpower => self.deal(Stat::Willpower, 1, |hero, _| (hero != self.claimant()).into()),
            Role::TakeGold => self.deal(Stat::Gold, 1, |hero, _| (hero != self.claimant()).into()),
            Role::PoolGold => self.deal(Stat::Gold, 1, |hero, _| {
                self.nearest_merchant(hero).map_or(0, |shop| self.roads.distance(self.state.heroes[hero].space, shop))
            }),
            Role::SplitGold => self.deal(Stat::Gold, 2, |_, has| has),
            Role::Search => self.search(),
            Role::SearchApart => self.search_apart(),
            Role::SearchLate => self.search_late(),
            Role::GoToFoe => self.stalk(or(self.foe().map(|foe| foe.space), "foe")?),
            Role::HuntFoe => self.hunt(or(self.foe_space(), "foe")?),
            Role::Rescue => self.rescue(),
            Role::PrinceToFoe => self.lead_prince(or(self.foe_space(), "foe")?),
            Role::PrinceToNearest => self.lead_prince(or(self.nearest(), "creature")?),
            Role::BuyCheaply => self.buy_cheaply(),
            Role::FundMiner => self.fund_miner(),
            Role::BuyBrew => self.buy(Item::Brew),
            Role::BuyHelm => self.buy(Item::Helm),
            Role::BuyWineskin => self.buy(Item::Wineskin),
            Role::BuyFalcon => self.buy(Item::Falcon),
            Role::BuyShield => self.buy(Item::Shield),
            Role::BuyBow => self.buy(Item::Bow),
            Role::BuyTelescope => self.buy(Item::Telescope),
            Role::SendCargo => self.send_cargo(),
            Role::CollectStone => self.collect_stone(),
            Role::Bargain => self.strike_bargain(),
        }
    }

    /// What a hero does when no retrieved plan fits, or the case base has no situation for the question.
    pub(super) fn fallback(&self) -> Deed {
        Deed::of(match self.state.prompt {
            Prompt::Invited(_) => Action::Accept,
            Prompt::FightOn(_) => Action::Withdraw,
            Prompt::Share { .. } => return self.ground_role(Role::TakeGold).unwrap_or_default(),
            Prompt::Turn(_) => Action::EndDay,
            _ => self.refusal(),
        })
    }

    /// A turn's start: take what is free here, and leave any cargo where the others can pick it up.
    pub(super) fn opening(&self, main: Option<Action>) -> Deed {
        let mut deed = Deed::default();
        self.gather(&mut deed, self.me.space);
        let held =
            self.rules.legend().cargo_ids().map(Thing::Cargo).filter(|&cargo| self.state.holds(self.hero, cargo));
        held.map(Action::PutDown).chain(main).for_each(|action| deed.push(action));
        deed
    }

    /// Rune stones are left to the plan that wants them.
    pub(super) fn gather(&self, deed: &mut Deed, space: Space) {
        let state = self.state;
        deed.repeat(Action::Drink, (state.full_wells.contains(space) && self.me.willpower < MAX_WILLPOWER).into());
        deed.repeat(Action::Take(Thing::Coin), state.gold[space].min(3));
        let lying = state.props.items.iter().filter(|(at, item)| *at == space && !Item::STONES.contains(item));
        let wanted = lying.map(|&(_, item)| Thing::Item(item)).filter(|&item| state.has_room(self.hero, item));
        wanted.take(1).for_each(|item| deed.push(Action::Take(item)));
        if self.me.pack.has(Item::Telescope) && !state.in_sight(self.rules, space).is_empty() {
            deed.push(Action::Look);
        }
    }

    /// Walks with `spare` hours still wanted afterwards. Farmers are left before they would meet a creature.
    fn tread(&self, deed: &mut Deed, path: &[Space], spare: u8) {
        self.hasten(deed, (path.len() as u8 + spare).min(path.len() as u8 + self.me.free_hours()));
        let deadly = |&space: &Space| self.leads_farmers() && self.state.creatures.occupied().contains(space);
        let (escorted, alone) = path.split_at(path.iter().position(deadly).unwrap_or(0));
        escorted.iter().for_each(|&space| deed.push(Action::Step(space)));
        let led = self.state.props.farmers.iter().filter(|&&place| place == Whereabouts::With(self.hero));
        led.filter(|_| path.iter().any(deadly)).for_each(|_| deed.push(Action::PutDown(Thing::Farmer)));
        deed.walk(alone);
    }

    pub(super) fn go(&self, path: &[Space], spare: u8) -> Result<Deed, Misfit> {
        let (end, mut deed) = (*path.last().ok_or(Misfit::NoHours)?, self.opening(None));
        self.tread(&mut deed, path, spare);
        self.gather(&mut deed, end);
        Ok(deed)
    }

    /// Wineskins are used only if they get the hero there.
    fn approach_by(&self, space: Space, away: u8, hours: u8) -> Result<Deed, Misfit> {
        match away {
            0 => Err(Misfit::AlreadyThere),
            _ => self.go(&self.path(space, if away <= hours + self.skins() { away } else { hours }), 0),
        }
    }

    /// As far as the free hours go.
    pub(super) fn head_for(&self, space: Space) -> Result<Deed, Misfit> {
        self.approach_by(space, self.distance(space), self.me.free_hours())
    }

    fn stalk(&self, space: Space) -> Result<Deed, Misfit> {
        self.approach_by(space, self.approach(self.hero, space), self.me.free_hours())
    }

    /// All the way, in free hours.
    fn arrive(&self, space: Space) -> Result<Deed, Misfit> {
        if self.distance(space) > self.free_steps() { Err(Misfit::TooFar) } else { self.head_for(space) }
    }

    pub(super) fn hunt(&self, space: Space) -> Result<Deed, Misfit> {
        let deed = match (self.approach(self.hero, space), self.me.hours_left()) {
            (_, 0) => return Err(Misfit::NoHours),
            (away, hours) if away >= hours + self.skins() => return Err(Misfit::TooFar),
            (0, _) => {
                let mut deed = self.opening(None);
                self.attack(&mut deed, space, true);
                deed
            }
            (away, _) => self.go(&self.path(space, away), 1)?,
        };
        Ok(Deed { intention: Some(Intention::Hunt(space)), ..deed })
    }

    pub(super) fn attack(&self, deed: &mut Deed, space: Space, together: bool) {
        deed.push(Action::Fight(space));
        let guests = self.state.able_to_fight(self.rules, space).without(self.hero);
        guests.iter().filter(|_| together).for_each(|guest| deed.push(Action::Invite(guest)));
    }

    /// Where the most urgent creature that has fewer than two heroes waiting for it will stand tomorrow.
    pub(super) fn guard_post(&self) -> Option<Space> {
        let others = self.state.team.without(self.hero);
        let manned = |post| others.filter(|ally| self.approach(ally, post) == 0).len() >= 2;
        let threats = self.forecast().threats.iter().filter(|threat| threat.tomorrow != Space::CASTLE);
        let post = threats.min_by_key(|t| (t.due, manned(t.tomorrow), self.approach(self.hero, t.tomorrow)));
        post.map(|threat| threat.tomorrow)
    }

    /// Overtime is used only if it gets there with an hour left to carry.
    fn fetch(&self) -> Result<Deed, Misfit> {
        let (place, away) = (self.cargo().place, self.distance(self.cargo().place));
        let in_time = self.cargo().in_play && away < self.me.hours_left();
        let deed = self.approach_by(place, away, if in_time { away } else { self.me.free_hours() })?;
        Ok(Deed { intention: Some(Intention::Fetch), ..deed })
    }

    /// With `bold`, it may stop in a creature's way if an ally could still take the cargo on from there.
    fn carry(&self, hours: u8, bold: bool) -> Result<Deed, Misfit> {
        let route = self.route();
        let relieved = |space| {
            self.allies().iter().any(|ally| {
                let sheet = &self.state.heroes[ally];
                self.roads.distance(sheet.space, space) < sheet.hours_left()
            })
        };
        let will_do = |&space: &Space| space == self.cargo().goal || !self.is_exposed(space) || bold && relieved(space);
        match route.path[..route.clear.min(hours).into()].iter().rposition(will_do) {
            Some(last) => self.bear(&route.path[..=last]),
            None if hours == 0 => Err(Misfit::NoHours),
            None if route.clear == 0 => Err(Misfit::Blocked),
            None => Err(Misfit::Nothing("safe stop")),
        }
    }

    fn shelter(&self) -> Result<Deed, Misfit> {
        if !self.is_exposed(self.me.space) {
            return Err(Misfit::Safe);
        }
        let (taken, goal) = (self.state.creatures.occupied(), self.cargo().goal);
        let near = self.roads.neighbours(self.me.space) - taken;
        let two_away = near.iter().flat_map(|via| (self.roads.neighbours(via) - taken).iter().map(move |to| [via, to]));
        let best = |space: Space| (!self.is_exposed(space)).then(|| self.roads.distance(space, goal));
        if let Some((_, to)) = near.iter().filter_map(|to| Some((best(to)?, to))).min() {
            return self.bear(&[to]);
        }
        let (_, path) =
            two_away.filter_map(|path| Some((best(path[1])?, path))).min().ok_or(Misfit::Nothing("safe stop"))?;
        self.bear(&path)
    }

    pub(super) fn bear(&self, path: &[Space]) -> Result<Deed, Misfit> {
        let steps = self.me.hours_left() + self.skins();
        let end = *path.last().filter(|_| path.len() <= steps.into()).ok_or(Misfit::NoHours)?;
        let (cargo, mut deed) = (Thing::Cargo(self.cargo().id), Deed::default());
        self.gather(&mut deed, self.me.space);
        deed.actions.retain(|action| !matches!(action, Action::Take(Thing::Item(_))));
        self.pick_up_cargo(&mut deed)?;
        self.tread(&mut deed, path, 0);
        if end != self.cargo().goal {
            deed.push(Action::PutDown(cargo));
        }
        self.gather(&mut deed, end);
        Ok(deed)
    }

    fn drink(&self) -> Result<Deed, Misfit> {
        let well = self.nearest_well().ok_or(Misfit::Nothing("full well"))?;
        if well == self.me.space { Ok(Deed::of(Action::Drink)) } else { self.arrive(well) }
    }

    fn shop(&self) -> Result<Deed, Misfit> {
        let shop = self.nearest_merchant(self.hero).ok_or(Misfit::Nothing("merchant"))?;
        let points = self.rules.strength_price(self.hero, shop).map_or(0, |price| self.me.gold / price);
        let points = Some(points.min(MAX_STRENGTH - self.me.strength))
            .filter(|&n| n > 0)
            .ok_or(Misfit::Nothing("gold to spend"))?;
        let mut deed = if shop == self.me.space { Deed::default() } else { self.arrive(shop)? };
        deed.repeat(Action::BuyStrength, points);
        Ok(deed)
    }

    /// Fog that is known to hide an event card is left alone.
    pub(super) fn nearest_fog(&self) -> Option<Space> {
        let is_event = |token: u8| self.rules.legend().fog[usize::from(token)].1.contains(&Effect::DrawEvent);
        let worth = self.state.fog().iter().filter(|&fog| !self.state.known_fog(fog).is_some_and(is_event));
        worth.filter(|&fog| fog != self.me.space).min_by_key(|&fog| self.distance(fog))
    }

    /// Deals out what is being shared, `lot` points at a time, to the hero whom `rank` puts lowest given what they have.
    pub(super) fn deal(&self, stat: Stat, lot: u8, rank: impl Fn(Hero, u8) -> u8) -> Result<Deed, Misfit> {
        let Prompt::Share { mut left, among, .. } = self.state.prompt else { return Err(Misfit::OtherQuestion) };
        if !self.state.allows(self.rules, Action::Assign(self.claimant(), stat)) {
            return Err(Misfit::Refused);
        }
        let mut deed = Deed::default();
        let mut has = crate::andor::ByHero::from_fn(|hero| self.state.heroes[hero].stat(stat));
        while let Some(hero) = among.iter().min_by_key(|&hero| rank(hero, has[hero])).filter(|_| left > 0) {
            deed.repeat(Action::Assign(hero, stat), lot.min(left));
            has[hero] = has[hero].saturating_add(lot);
            left = left.saturating_sub(lot);
        }
        Ok(deed)
    }
}

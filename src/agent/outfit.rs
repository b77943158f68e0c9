//! Grounds the plans that deal with items, farmers, the prince and hidden cargo.

use super::errand::cheapest;
use super::{Deed, Misfit, View};
use crate::andor::{Action, Item, MAX_STRENGTH, PRINCE_STEPS, Prompt, Slot, Space, Stat, Thing};

impl View<'_> {
    pub(super) fn search(&self) -> Result<Deed, Misfit> {
        self.head_for(self.nearest_of(self.suspect_fog().iter()).ok_or(Misfit::Nothing("fog to search"))?)
    }

    /// The fog that the hero is nearest to, as against the others.
    pub(super) fn search_apart(&self) -> Result<Deed, Misfit> {
        let others = self.state.team.without(self.hero).iter().map(|ally| self.state.heroes[ally].space);
        let start = |fog| {
            let theirs = others.clone().map(|from| self.roads.distance(from, fog)).min().unwrap_or(0);
            3 * i16::from(self.distance(fog)) - 2 * i16::from(theirs)
        };
        self.head_for(self.suspect_fog().iter().min_by_key(|&fog| start(fog)).ok_or(Misfit::Nothing("fog to search"))?)
    }

    pub(super) fn search_late(&self) -> Result<Deed, Misfit> {
        let fog = self.nearest_of(self.suspect_fog().iter()).ok_or(Misfit::Nothing("fog to search"))?;
        match self.distance(fog) {
            away if away <= self.free_steps() => Err(Misfit::Nothing("need of overtime")),
            away if away > self.me.hours_left() => Err(Misfit::TooFar),
            away => self.go(&self.path(fog, away), 0),
        }
    }

    /// To the farmer and on to the castle, past no creature. Overtime is used only if it gets there.
    pub(super) fn rescue(&self) -> Result<Deed, Misfit> {
        let (farmer, _) = self.farmer().ok_or(Misfit::Nothing("farmer"))?;
        let farmer = if self.leads_farmers() { self.me.space } else { farmer };
        let mut path = self.path(farmer, self.distance(farmer));
        let home = cheapest(self.roads, farmer, Space::CASTLE, self.state.creatures.occupied(), |_| None);
        path.extend(home.into_iter().take(path.capacity() - path.len()));
        if home.is_empty() {
            return Err(Misfit::Blocked);
        }
        let in_time = path.len() <= usize::from(self.me.hours_left() + self.skins());
        let path = &path[..if in_time { path.len() } else { self.me.free_hours().into() }];
        let end = *path.last().ok_or(Misfit::NoHours)?;
        let mut deed = self.opening(None);
        self.hasten(&mut deed, path.len() as u8);
        let waiting =
            |at| self.state.props.farmers.iter().filter(|&&place| place == crate::andor::Whereabouts::On(at)).count();
        deed.repeat(Action::Take(Thing::Farmer), waiting(self.me.space) as u8);
        for (index, &space) in path.iter().enumerate() {
            deed.push(Action::Step(space));
            if index + 1 >= self.distance(farmer).into() {
                deed.repeat(Action::Take(Thing::Farmer), waiting(space) as u8);
            }
        }
        deed.push(Action::Stop);
        self.gather(&mut deed, end);
        Ok(deed)
    }

    /// Goes toward a space in free hours and, if that gets there, does something.
    fn visit(&self, space: Space, business: impl IntoIterator<Item = Action>) -> Result<Deed, Misfit> {
        let mut deed = if space == self.me.space { Deed::default() } else { self.head_for(space)? };
        if deed.route().last().unwrap_or(self.me.space) == space {
            business.into_iter().for_each(|action| deed.push(action));
        }
        Ok(deed)
    }

    pub(super) fn buy_cheaply(&self) -> Result<Deed, Misfit> {
        let (shop, price) = self.cheapest_merchant(self.hero).ok_or(Misfit::Nothing("merchant"))?;
        match (self.me.gold / price).min(MAX_STRENGTH - self.me.strength) {
            0 => Err(Misfit::Nothing("gold to spend")),
            points => self.visit(shop, std::iter::repeat_n(Action::BuyStrength, points.into())),
        }
    }

    pub(super) fn buy(&self, item: Item) -> Result<Deed, Misfit> {
        if let Prompt::Wares { .. } = self.state.prompt {
            return Ok(Deed::of(Action::Buy(item)));
        }
        let seller = self.seller(item).ok_or(Misfit::Nothing("seller within means"))?;
        match () {
            () if !self.state.can_receive(self.hero, item) => Err(Misfit::Nothing("slot or stock")),
            () if item != Item::Brew && self.distance(seller) > self.free_steps() => Err(Misfit::TooFar),
            () => self.visit(seller, [Action::Buy(item)]),
        }
    }

    pub(super) fn fund_miner(&self) -> Result<Deed, Misfit> {
        let miner = self.miner().ok_or(Misfit::Nothing("miner"))?;
        if let Prompt::Share { among, .. } = self.state.prompt {
            let deed = among.contains(miner).then(|| self.deal(Stat::Gold, 1, |hero, _| (hero != miner).into()));
            return deed.unwrap_or(Err(Misfit::Nothing("miner here")));
        }
        let space = self.state.heroes[miner].space;
        match () {
            () if self.me.gold == 0 => Err(Misfit::Nothing("gold to spend")),
            () if !self.state.awake.without(self.hero).contains(miner) => Err(Misfit::Nothing("other miner up")),
            () if self.distance(space) > self.free_steps() => Err(Misfit::TooFar),
            () => self.visit(space, std::iter::repeat_n(Action::Give(Thing::Coin, miner), self.me.gold.into())),
        }
    }

    pub(super) fn collect_stone(&self) -> Result<Deed, Misfit> {
        let space = self.nearest_stone().ok_or(Misfit::Nothing("rune stone"))?;
        let lacking = Item::STONES.into_iter().filter(|&stone| !self.me.pack.has(stone));
        match () {
            () if self.state.free_slots(self.hero, Slot::Small) == 0 => Err(Misfit::Nothing("free slot")),
            () if self.distance(space) > self.free_steps() => Err(Misfit::TooFar),
            () => self.visit(space, lacking.map(|stone| Action::Take(Thing::Item(stone)))),
        }
    }

    pub(super) fn strike_bargain(&self) -> Result<Deed, Misfit> {
        self.visit(self.bargain_space().ok_or(Misfit::Nothing("bargain"))?, [Action::Bargain])
    }

    pub(super) fn lead_prince(&self, to: Space) -> Result<Deed, Misfit> {
        let from = self.state.props.prince.ok_or(Misfit::Nothing("prince"))?;
        let path = self.path_from(from, to, (self.me.free_hours() * PRINCE_STEPS).min(20));
        if path.is_empty() {
            return Err(if from == to { Misfit::AlreadyThere } else { Misfit::NoHours });
        }
        let mut deed = self.opening(None);
        deed.lead(&path);
        Ok(Deed { intention: self.own_intention(), ..deed })
    }

    /// By falcon, to the ally who is nearest to the goal.
    pub(super) fn send_cargo(&self) -> Result<Deed, Misfit> {
        let (cargo, mut deed) = (Thing::Cargo(self.cargo().id), Deed::default());
        let away = |hero| self.roads.distance(self.state.heroes[hero].space, self.cargo().goal);
        let takers = self.state.awake.filter(|ally| away(ally) < away(self.hero) && self.state.has_room(ally, cargo));
        let taker = takers.iter().min_by_key(|&ally| away(ally)).ok_or(Misfit::Nothing("ally nearer the goal"))?;
        if !self.me.pack.has(Item::Falcon) {
            return Err(Misfit::Nothing("falcon"));
        }
        self.pick_up_cargo(&mut deed)?;
        [Action::Fly(taker), Action::Give(cargo, taker)].into_iter().for_each(|action| deed.push(action));
        Ok(deed)
    }

    /// Makes room for it if need be.
    pub(super) fn pick_up_cargo(&self, deed: &mut Deed) -> Result<(), Misfit> {
        let cargo = Thing::Cargo(self.cargo().id);
        if self.state.holds(self.hero, cargo) {
            return Ok(());
        }
        let full = !self.state.has_room(self.hero, cargo);
        match self
            .me
            .pack
            .iter()
            .filter(|item| full && item.slot() == Slot::Small)
            .min_by_key(|item| item.fresh() == Item::Brew)
        {
            Some(item) if self.has_cargo_at_hand() => deed.push(Action::PutDown(Thing::Item(item))),
            _ if self.state.allows(self.rules, Action::Take(cargo)) => {}
            _ => return Err(Misfit::Refused),
        }
        deed.push(Action::Take(cargo));
        Ok(())
    }

    pub(super) fn skins(&self) -> u8 {
        self.me.pack.uses(Item::Wineskin)
    }

    /// The steps that cost no willpower.
    pub(super) fn free_steps(&self) -> u8 {
        self.me.free_hours() + self.skins()
    }

    /// Drinks from wineskins for as many of `hours` as are not free.
    pub(super) fn hasten(&self, deed: &mut Deed, hours: u8) {
        let halves = self.me.pack.count(Item::HalfWineskin);
        for sip in 0..hours.saturating_sub(self.me.free_hours()).min(self.skins()) {
            let opens = sip >= halves && (sip - halves).is_multiple_of(2);
            deed.push(Action::Hasten(Thing::Item(if opens { Item::Wineskin } else { Item::HalfWineskin })));
        }
    }

    /// The action that takes what a question offers.
    pub(super) fn acceptance(&self) -> Action {
        match self.state.prompt {
            Prompt::Boost(_) => {
                let brew = self.me.pack.most_worn(Item::Brew).filter(|_| !self.state.battle.is_some_and(|b| b.doubled));
                let herb = || [Item::Herb, Item::StrongHerb].into_iter().find(|&herb| self.me.pack.has(herb));
                brew.or_else(herb).map_or(Action::Accept, |item| Action::Boost(Thing::Item(item)))
            }
            Prompt::Pick { among, gain, .. } => Action::Choose(
                among.iter().min_by_key(|&hero| self.state.heroes[hero].stat(gain.0)).unwrap_or(self.hero),
            ),
            _ => Action::Accept,
        }
    }

    pub(super) fn refusal(&self) -> Action {
        if let Prompt::Boost(_) = self.state.prompt { Action::Keep } else { Action::Decline }
    }
}

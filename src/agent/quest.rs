//! What a hero can work out about foes, farmers, shops and hidden cargo.

use super::View;
use super::odds::edge;
use crate::andor::{
    Creature, Cue, Effect, Feature, Hero, Item, MAX_STRENGTH, PRINCE_STEPS, Sheet, Space, SpaceSet, Thing, Whereabouts,
};

impl View<'_> {
    /// The next foe to defeat, as it stands or will appear.
    pub fn foe(&self) -> Option<Creature> {
        if self.rules.legend().foes.is_empty() {
            return None;
        }
        let standing = self.state.creatures.iter().find(|creature| creature.foe.is_some()).copied();
        standing.or_else(|| {
            let id = self.rules.legend().foe_ids().find(|&id| !self.state.is_slain(id))?;
            Creature::champion(self.rules, &self.rules.foe_entrance(id).effect, self.state.team)
        })
    }

    /// Where the foe stands, once it has appeared.
    pub(super) fn foe_space(&self) -> Option<Space> {
        self.foe().filter(|foe| self.state.creatures.on(foe.space) == Some(foe)).map(|foe| foe.space)
    }

    /// By how much the whole team, rested, would outdo the foe in an average round.
    pub(super) fn lead_over_foe(&self) -> Option<f32> {
        let foe = self.foe()?;
        let rested = self.state.team.iter().map(|hero| (hero, Sheet { hour: 0, ..self.state.heroes[hero] }));
        Some(edge(self.rules, self.state, rested, &foe, self.rules.figures().creature(foe.kind).willpower))
    }

    /// The merchant where a hero's gold buys the most strength and, of equals, the nearest.
    pub(super) fn cheapest_merchant(&self, hero: Hero) -> Option<(Space, u8)> {
        let offers = self.rules.spaces_with(Feature::Merchant).iter();
        let offers = offers.filter_map(|shop| Some((shop, self.rules.strength_price(hero, shop)?)));
        offers.min_by_key(|&(shop, price)| (price, self.roads.distance(self.state.heroes[hero].space, shop)))
    }

    /// The strength that the team's gold could still buy.
    pub(super) fn strength_in_purses(&self) -> u8 {
        let points = |hero| {
            let sheet = &self.state.heroes[hero];
            Some((sheet.gold / self.cheapest_merchant(hero)?.1).min(MAX_STRENGTH - sheet.strength))
        };
        self.state.team.iter().filter_map(points).sum()
    }

    /// The hero who pays less for strength than others do.
    pub(super) fn miner(&self) -> Option<Hero> {
        let figures = self.rules.figures();
        self.state.team.iter().find(|&hero| figures.hero(hero).mine_price < figures.strength_price)
    }

    /// The nearest place where the hero can afford an item.
    pub(super) fn seller(&self, item: Item) -> Option<Space> {
        let sellers = self.rules.spaces_with(Feature::Merchant).iter().chain(self.state.props.witch);
        let affordable = |&shop: &Space| {
            self.state.price(self.rules, self.hero, item, shop).is_some_and(|price| price <= self.me.gold)
        };
        sellers.filter(affordable).min_by_key(|&shop| self.distance(shop))
    }

    /// The fog that may hide the cargo.
    pub(super) fn suspect_fog(&self) -> SpaceSet {
        let Some(Cue::Fog(token)) = self.cargo().awaits else { return SpaceSet::EMPTY };
        let fog = self.state.fog().iter().filter(|&fog| fog != self.me.space);
        let certain: SpaceSet = fog.clone().filter(|&fog| self.state.known_fog(fog) == Some(token)).collect();
        if certain.is_empty() { fog.filter(|&fog| self.state.known_fog(fog).is_none()).collect() } else { certain }
    }

    pub(super) fn nearest_of(&self, spaces: impl Iterator<Item = Space>) -> Option<Space> {
        spaces.min_by_key(|&space| self.distance(space))
    }

    pub(super) fn leads_farmers(&self) -> bool {
        self.state.holds(self.hero, Thing::Farmer)
    }

    /// The farmer whom the hero could bring to the castle soonest, and the hours that takes if nothing is in the way.
    pub(super) fn farmer(&self) -> Option<(Space, u8)> {
        let free = self.state.props.farmers.iter().filter_map(|&place| match place {
            Whereabouts::With(other) if other != self.hero => None,
            _ => self.state.space_of(place),
        });
        let errands = free.map(|at| (at, self.distance(at).saturating_add(self.roads.distance(at, Space::CASTLE))));
        errands.min_by_key(|errand| errand.1)
    }

    pub(super) fn prince_hours(&self, to: Space) -> Option<u8> {
        Some(self.roads.distance(self.state.props.prince?, to).div_ceil(PRINCE_STEPS))
    }

    /// The nearest rune stone that is face down, or of a colour that the hero lacks.
    pub(super) fn nearest_stone(&self) -> Option<Space> {
        let wanted = |item: &Item| Item::STONES.contains(item) && !self.me.pack.has(*item);
        let shown = self.state.props.items.iter().filter(|(_, item)| wanted(item)).map(|on| on.0);
        self.nearest_of(shown.chain(self.state.props.stones))
    }

    pub(super) fn bargain_space(&self) -> Option<Space> {
        self.nearest_of(self.state.waiting(self.rules).filter_map(|(_, effect)| match *effect {
            Effect::Bargain { on, pay, .. } if self.me.can_pay(pay.0, pay.1) => Some(on),
            _ => None,
        }))
    }
}

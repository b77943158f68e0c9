//! Who has what: slots, stock, prices, and things changing hands.

use super::props::STONES;
use super::state::for_team;
use super::{
    Event, Feature, Hero, Item, Loss, Outcome, Rules, Slot, Space, SpaceSet, State, Thing, Whereabouts, Witness,
};

const WARE_PRICE: u8 = 2;
/// For 2, 3 and 4 heroes.
const BREW_PRICE: [u8; 3] = [3, 4, 5];

impl State {
    pub fn holds(&self, hero: Hero, thing: Thing) -> bool {
        self.is_at(thing, Whereabouts::With(hero))
    }

    pub fn is_at(&self, thing: Thing, place: Whereabouts) -> bool {
        match (thing, place) {
            (_, Whereabouts::Away) => false,
            (Thing::Coin, Whereabouts::With(hero)) => self.heroes[hero].gold > 0,
            (Thing::Coin, Whereabouts::On(space)) => self.gold[space] > 0,
            (Thing::Item(item), Whereabouts::With(hero)) => self.heroes[hero].pack.has(item),
            (Thing::Item(item), Whereabouts::On(space)) => self.props.items.contains(&(space, item)),
            (Thing::Cargo(id), _) => self.cargo.get(id.index()) == Some(&place),
            (Thing::Farmer, _) => self.props.farmers.contains(&place),
        }
    }

    /// The items and cargo that a hero carries.
    pub fn load(&self, rules: &Rules, hero: Hero) -> impl Iterator<Item = Thing> {
        let cargo = rules.legend().cargo_ids().map(Thing::Cargo).filter(move |&cargo| self.holds(hero, cargo));
        cargo.chain(self.heroes[hero].pack.iter().map(Thing::Item))
    }

    /// As [`load`](Self::load), with things that are alike named once.
    pub(super) fn kit(&self, rules: &Rules, hero: Hero) -> impl Iterator<Item = Thing> {
        let mut last = None;
        self.load(rules, hero).filter(move |&thing| last.replace(thing) != Some(thing))
    }

    pub fn free_slots(&self, hero: Hero, slot: Slot) -> u8 {
        let items = self.heroes[hero].pack.iter().filter(|item| item.slot() == slot).count();
        let cargo = self.cargo.iter().filter(|&&place| slot == Slot::Small && place == Whereabouts::With(hero)).count();
        slot.count().saturating_sub((items + cargo) as u8)
    }

    pub fn has_room(&self, hero: Hero, thing: Thing) -> bool {
        match thing.slot() {
            Some(slot) => self.free_slots(hero, slot) > 0,
            None => thing != Thing::Coin || self.heroes[hero].gold < u8::MAX,
        }
    }

    /// Every item that is carried or lies face up.
    pub(super) fn items_in_play(&self) -> impl Iterator<Item = Item> + Clone {
        let carried = self.team.iter().flat_map(|hero| self.heroes[hero].pack.iter());
        carried.chain(self.props.items.iter().map(|&(_, item)| item))
    }

    fn unseen(&self, item: Item) -> usize {
        item.stock().saturating_sub(self.items_in_play().filter(|other| other.fresh() == item.fresh()).count())
    }

    pub(super) fn stones_in_stock(&self) -> usize {
        Item::STONES.into_iter().map(|stone| self.unseen(stone)).sum::<usize>().saturating_sub(self.props.stones.len())
    }

    pub fn is_in_stock(&self, item: Item) -> bool {
        self.unseen(item) > 0 && (!Item::STONES.contains(&item) || self.stones_in_stock() > 0)
    }

    /// What an item costs a hero on a space, if it is sold there.
    pub fn price(&self, rules: &Rules, hero: Hero, item: Item, space: Space) -> Option<u8> {
        if item == Item::Brew {
            let price = for_team(BREW_PRICE, self.team).saturating_sub(rules.figures().hero(hero).brew_discount);
            return (self.props.witch == Some(space)).then_some(price);
        }
        let sold = rules.legend().trade && rules.spaces_with(Feature::Merchant).contains(space);
        (sold && Item::WARES.contains(&item)).then_some(WARE_PRICE)
    }

    /// Whether an item could go from stock to a hero.
    pub fn can_receive(&self, hero: Hero, item: Item) -> bool {
        self.has_room(hero, Thing::Item(item)) && self.is_in_stock(item)
    }

    /// Whether the hero on turn and another can pass a thing between them, in person or by falcon.
    pub(super) fn can_pass(&self, other: Hero, thing: Thing) -> bool {
        let flown = self.props.falcon == Some(other) && thing.slot() != Some(Slot::Large);
        let near = self.heroes[other].space == self.heroes[self.turn].space;
        self.awake.without(self.turn).contains(other) && thing != Thing::Farmer && (near || flown)
    }

    pub(super) fn transfer(&mut self, thing: Thing, from: Whereabouts, to: Whereabouts) {
        match thing {
            Thing::Cargo(id) => self.cargo[id.index()] = to,
            Thing::Farmer => {
                self.props.farmers.iter_mut().filter(|place| **place == from).take(1).for_each(|f| *f = to)
            }
            Thing::Coin => {
                for (place, by) in [(from, -1), (to, 1)] {
                    let purse = match place {
                        Whereabouts::On(space) => &mut self.gold[space],
                        Whereabouts::With(hero) => &mut self.heroes[hero].gold,
                        Whereabouts::Away => continue,
                    };
                    *purse = purse.saturating_add_signed(by);
                }
            }
            Thing::Item(item) => {
                let lying = &mut self.props.items;
                match from {
                    Whereabouts::With(hero) => self.heroes[hero].pack.remove(item),
                    Whereabouts::On(at) => _ = lying.iter().position(|&on| on == (at, item)).map(|i| lying.remove(i)),
                    Whereabouts::Away => {}
                }
                match to {
                    Whereabouts::With(hero) => self.heroes[hero].pack.add(item),
                    Whereabouts::On(at) => lying.insert(lying.partition_point(|&on| on < (at, item)), (at, item)),
                    Whereabouts::Away => {}
                }
            }
        }
    }

    /// Takes an item from stock, while it lasts. It lies on the space if `hero` is none or has no slot free.
    pub(super) fn issue(&mut self, item: Item, hero: Option<Hero>, space: Space, witness: &mut impl Witness) {
        if self.is_in_stock(item) {
            let hero = hero.filter(|&hero| self.has_room(hero, Thing::Item(item)));
            let to = hero.map_or(Whereabouts::On(space), Whereabouts::With);
            self.transfer(Thing::Item(item), Whereabouts::Away, to);
            witness.see(Event::Issued { item, to });
        }
    }

    /// Spends one use of a thing.
    pub(super) fn wear(&mut self, rules: &Rules, hero: Hero, thing: Thing, witness: &mut impl Witness) {
        witness.see(Event::Used { hero, thing });
        self.transfer(thing, Whereabouts::With(hero), Whereabouts::Away);
        match thing {
            Thing::Item(item) => item.used().into_iter().for_each(|rest| self.heroes[hero].pack.add(rest)),
            Thing::Cargo(id) if rules.cargo(id).precious => self.end(Outcome::Lost(Loss::Cargo), witness),
            _ => {}
        }
    }

    pub(super) fn wear_shield(&mut self, rules: &Rules, hero: Hero, witness: &mut impl Witness) {
        if let Some(shield) = self.heroes[hero].pack.most_worn(Item::Shield) {
            self.wear(rules, hero, Thing::Item(shield), witness);
        }
    }

    pub(super) fn rest_falcons(&mut self) {
        let tired = Thing::Item(Item::TiredFalcon);
        for hero in self.team.filter(|hero| self.holds(hero, tired)).iter() {
            self.heroes[hero].pack.remove(Item::TiredFalcon);
            self.heroes[hero].pack.add(Item::Falcon);
        }
        self.props.items.iter_mut().filter(|on| on.1 == Item::TiredFalcon).for_each(|on| on.1 = Item::Falcon);
    }

    /// Turns over the rune stones on these spaces.
    pub(super) fn turn_stones(&mut self, spaces: SpaceSet, witness: &mut impl Witness) {
        while let Some(index) = self.props.stones.iter().position(|&space| spaces.contains(space)) {
            let space = self.props.stones.remove(index);
            let bag = Item::STONES.into_iter().flat_map(|stone| std::iter::repeat_n(stone, self.unseen(stone)));
            let bag: tinyvec::ArrayVec<[Item; STONES]> = bag.collect();
            if let Some(&stone) = bag.get(self.chance.lot(bag.len())) {
                self.issue(stone, None, space, witness);
            }
        }
    }

    /// The neighbouring spaces on which a telescope would show something new.
    pub fn in_sight(&self, rules: &Rules, space: Space) -> SpaceSet {
        let hidden = (self.fog() - self.seen_fog) | self.props.stones.iter().copied().collect();
        hidden & self.roads(rules).neighbours(space)
    }

    pub fn space_of(&self, place: Whereabouts) -> Option<Space> {
        match place {
            Whereabouts::Away => None,
            Whereabouts::On(space) => Some(space),
            Whereabouts::With(hero) => Some(self.heroes[hero].space),
        }
    }

    pub fn farmer_spaces(&self) -> SpaceSet {
        self.props.farmers.iter().filter_map(|&place| self.space_of(place)).collect()
    }

    /// Farmers on a `deadly` space die, and each in the castle becomes a shield.
    pub(super) fn tend_farmers(&mut self, deadly: SpaceSet, witness: &mut impl Witness) {
        for index in (0..self.props.farmers.len()).rev() {
            match self.space_of(self.props.farmers[index]) {
                Some(Space::CASTLE) => {
                    self.shields = self.shields.saturating_add(1);
                    witness.see(Event::FarmerRescued);
                }
                Some(space) if deadly.contains(space) => witness.see(Event::FarmerLost(space)),
                _ => continue,
            }
            self.props.farmers.remove(index);
        }
    }
}

//! What each effect does.

use super::battle::PIPS;
use super::script::Task;
use super::state::for_team;
use super::{
    Creature, Effect, Event, FREE_HOURS, Hero, HeroSet, Item, Letter, Overtime, Pot, Prompt, Rules, Space, Stat, State,
    Whereabouts, Which, Who, Witness,
};

impl State {
    /// Gives the question that the effect asks, if it asks one.
    pub(super) fn resolve(&mut self, rules: &Rules, effect: &Effect, witness: &mut impl Witness) -> Option<Prompt> {
        let (legend, here) = (rules.legend(), self.heroes[self.turn].space);
        match *effect {
            Effect::Place(kind, ref spaces) => {
                for &space in spaces {
                    let space = self.scattered(rules, space);
                    self.place(rules, Creature::ordinary(rules, kind, space), false, witness);
                }
            }
            Effect::Champion { at, ousts, .. } => {
                let space = if ousts { at } else { self.scattered(rules, at) };
                let champion = Creature { space, ..Creature::champion(rules, effect, self.team)? };
                let gives_way =
                    self.creatures.on(at).is_some_and(|other| other.foe.is_none() || other.foe == champion.foe);
                if let Some(ousted) = (ousts && gives_way).then(|| self.take_off(at)).flatten() {
                    witness.see(Event::Ousted { kind: ousted.kind, at });
                }
                self.place(rules, champion, true, witness);
            }
            Effect::Ambush(kind) => self.place(rules, Creature::ordinary(rules, kind, here), true, witness),
            Effect::Advance(which) => self.advance(rules, self.mover(which)?, witness),
            Effect::Fury(points) => self.props.fury = self.props.fury.saturating_add(points),

            Effect::Put(ref name, space) => {
                self.cargo[legend.cargo_named(name)?.index()] = Whereabouts::On(space);
                self.judge(rules, witness);
            }
            Effect::Cut(a, b) => self.cuts |= 1 << rules.cuts().iter().position(|&cut| cut == (a.min(b), a.max(b)))?,
            Effect::Gold(amount, space) => match self.heroes_on(&[space]).first() {
                Some(hero) => _ = self.change(hero, Stat::Gold, amount.into(), witness),
                None => self.gold[space] = self.gold[space].saturating_add(amount),
            },
            Effect::DryWell(space) => {
                self.dry_wells.insert(space);
                self.full_wells.remove(space);
            }
            Effect::Lay(item, space) => {
                let taker = self.heroes_on(&[space]).filter(|hero| self.can_receive(hero, item)).first();
                self.issue(item, taker, space, witness);
            }
            Effect::Stones(count) => {
                for _ in 0..self.stones_in_stock().min(count.into()) {
                    let number = 10 * self.chance.lot(6) + self.chance.lot(6) + 11;
                    let space = Space::try_from(number as i64).ok().filter(|&space| rules.spaces().contains(space));
                    self.props.stones.extend(space.inspect(|&space| witness.see(Event::Stone(space))));
                }
                self.turn_stones(self.hero_spaces(), witness);
            }
            Effect::Farmers(ref spaces) => {
                spaces.iter().for_each(|&space| _ = self.props.farmers.try_push(Whereabouts::On(space)));
                self.tend_farmers(self.creatures.occupied(), witness);
            }
            Effect::LoseFarmer => return (!self.props.farmers.is_empty()).then_some(Prompt::Abandon),
            Effect::Prince(space) => self.props.prince = Some(space),
            Effect::PrinceLeaves => self.props.prince = None,
            Effect::Witch => self.props.witch = Some(here),

            Effect::Change(ref who, stat, by) => self.adjust(rules, who, stat, |_| by.into(), witness),
            Effect::Cap(ref who, stat, most) => {
                self.adjust(rules, who, stat, |has| has.min(most.into()) - has, witness)
            }
            Effect::Raise(ref who, stat, to) => self.adjust(rules, who, stat, |has| has.max(to.into()) - has, witness),
            Effect::Gain(ref who, item) => {
                for hero in self.select(rules, who).iter() {
                    self.issue(item, Some(hero), self.heroes[hero].space, witness);
                }
            }
            Effect::Gamble { ref who, stat, by, may } => match self.select(rules, who) {
                among if may => return Self::offer_gamble(among, stat, by),
                among => among.iter().for_each(|hero| self.gamble(hero, stat, by, witness)),
            },
            Effect::HourCosts(hour, cost) => self.price_hour(hour, cost),
            Effect::NoHour(hour) => self.price_hour(hour, Overtime::BARRED),

            Effect::Share(stat, amount) => {
                let pot = if amount < 0 { Pot::Loss(stat) } else { Pot::Gain(stat) };
                return self.share(pot, amount.unsigned_abs(), self.team);
            }
            Effect::Hand(item, count) => return self.hand(item, count),
            Effect::Offer { pay, gain } => return self.offer(self.team, pay, gain),
            Effect::Wares(stat, price) => return self.offer_wares(self.team, (stat, price)),
            Effect::Choose { heroes, ref among, pay, gain, must } => {
                let among = self.select(rules, among).filter(|hero| self.heroes[hero].can_pay(pay.0, pay.1));
                return Self::pick(heroes, among, pay, gain, must);
            }
            Effect::Scout(tokens) => return self.scout(tokens),
            Effect::Foresee => {
                return self.top_card(rules).map(Prompt::Foresee).inspect(|_| witness.see(Event::Foreseen));
            }

            Effect::Wait { .. } | Effect::Bargain { .. } => {
                self.props.waiting |= 1 << rules.waiting().iter().position(|other| other == effect)?;
                if let Some(hero) = self.heroes_on(effect.lair()).iter().last() {
                    self.spring(rules, hero, true, witness);
                }
            }

            Effect::Shieldable | Effect::Ransom { .. } if self.is_empty_threat(rules) => {}
            Effect::Shieldable => return self.ward(self.team),
            Effect::Ransom { price, gold } => return self.ransom(for_team(price, self.team), gold),
            Effect::Roll(ref effects) => {
                let face = self.chance.lot(6);
                witness.see(Event::Die(face as u8 + 1));
                return self.resolve(rules, effects.get(face * effects.len() / 6)?, witness);
            }
            Effect::If(ref condition, ref effect) if self.meets(rules, condition) => {
                return self.resolve(rules, effect, witness);
            }
            Effect::If(..) | Effect::Say(_) => {}
            Effect::Play(ref name) => self.play_side_card(legend.side_card_named(name)?, witness),
            Effect::At(letter, ref name) => {
                let card = legend.side_card_named(name).filter(|_| letter > self.letter)?;
                self.props.scheduled.retain(|&due| due != (letter, card));
                self.props.scheduled.try_push((letter, card));
                witness.see(Event::Scheduled { letter, card });
            }
            Effect::DrawEvent => self.draw_event(rules, witness),
            Effect::Sunrise => self.begin_sunrise(rules, witness),
            Effect::JumpToN => self.narrate(rules, Letter::LAST, witness),
        }
        None
    }

    fn mover(&self, which: Which) -> Option<Space> {
        let mut movers = self.creatures.iter().filter(|creature| !creature.still);
        let creature = match which {
            Which::Lowest(kind) => movers.find(|creature| creature.kind == kind),
            Which::Highest => movers.last(),
        };
        creature.map(|creature| creature.space)
    }

    /// Whether the rest of the card that is being played has nothing to act on.
    fn is_empty_threat(&self, rules: &Rules) -> bool {
        let Some(&Task::Run(script, next)) = self.agenda.last() else { return true };
        script.effects(rules.scenario()).iter().skip(next.into()).all(|effect| match *effect {
            Effect::Shieldable | Effect::Ransom { .. } => true,
            Effect::LoseFarmer => self.props.farmers.is_empty(),
            Effect::Advance(which) => self.mover(which).is_none(),
            _ => false,
        })
    }

    fn adjust(&mut self, rules: &Rules, who: &Who, stat: Stat, by: impl Fn(i16) -> i16, witness: &mut impl Witness) {
        for hero in self.select(rules, who).iter() {
            self.change(hero, stat, by(self.heroes[hero].stat(stat).into()), witness);
        }
    }

    pub(super) fn gamble(&mut self, hero: Hero, stat: Stat, by: [i8; 6], witness: &mut impl Witness) {
        let face = self.chance.roll(&PIPS);
        witness.see(Event::Die(face));
        self.change(hero, stat, by[usize::from(face - 1)].into(), witness);
    }

    fn price_hour(&mut self, hour: u8, cost: u8) {
        for hero in self.team.iter() {
            let price = &mut self.heroes[hero].overtime.0[usize::from(hour - FREE_HOURS - 1)];
            if *price != Overtime::BARRED {
                *price = cost;
            }
        }
    }

    /// The effects that lie in wait on the board, each with its bit.
    pub fn waiting<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = (u16, &'r Effect)> + use<'r> {
        let waiting = self.props.waiting;
        let all = rules.waiting().iter().take(if waiting == 0 { 0 } else { usize::MAX }).enumerate();
        all.map(|(index, effect)| (1 << index, effect)).filter(move |(bit, _)| waiting & bit != 0)
    }

    /// Sets off what waits on the hero's space.
    pub(super) fn spring(&mut self, rules: &Rules, hero: Hero, stopped: bool, witness: &mut impl Witness) {
        for (bit, effect) in self.waiting(rules) {
            if let Effect::Wait { ref on, change: (stat, by), entering } = *effect
                && (stopped || entering)
                && on.contains(&self.heroes[hero].space)
            {
                self.props.waiting &= !bit;
                self.change(hero, stat, by.into(), witness);
            }
        }
    }

    fn heroes_on(&self, spaces: &[Space]) -> HeroSet {
        self.team.filter(|hero| spaces.contains(&self.heroes[hero].space))
    }

    pub(super) fn shield_bearers(&self, among: HeroSet) -> HeroSet {
        among.filter(|hero| self.heroes[hero].pack.uses(Item::Shield) > 0)
    }

    fn select(&self, rules: &Rules, who: &Who) -> HeroSet {
        self.team.filter(|hero| self.is_among(rules, hero, who))
    }

    fn is_among(&self, rules: &Rules, hero: Hero, who: &Who) -> bool {
        let sheet = &self.heroes[hero];
        match who {
            Who::Everyone => true,
            Who::Finder => hero == self.turn,
            Who::Heroes(heroes) => heroes.contains(&hero),
            Who::Below(stat, limit) => sheet.stat(*stat) < *limit,
            Who::Between(low, high) => (*low..=*high).contains(&sheet.space),
            Who::On(feature) => rules.spaces_with(*feature).contains(sheet.space),
            Who::At(spaces) => spaces.contains(&sheet.space),
            Who::Asleep => !self.awake.contains(hero),
            Who::LowestRank => self.team.first() == Some(hero),
            Who::HighestRank => self.team.iter().last() == Some(hero),
            Who::Neither(others) => others.iter().all(|other| !self.is_among(rules, hero, other)),
        }
    }
}

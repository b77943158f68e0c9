use tinyvec::TinyVec;

use super::{Action, Effect, Item, MAX_STRENGTH, Pot, Prompt, Rules, Stage, Stat, State, Thing, Whereabouts, Witness};

pub type Actions = TinyVec<[Action; 32]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules do not allow {0:?} here")]
pub struct IllegalAction(pub Action);

impl State {
    /// Carries out an action if the rules allow it.
    pub fn play(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) -> Result<(), IllegalAction> {
        if !self.allows(rules, action) {
            return Err(IllegalAction(action));
        }
        self.apply(rules, action, witness);
        Ok(())
    }

    /// The one statement of what the chooser may do now.
    #[inline(always)]
    pub fn allows(&self, rules: &Rules, action: Action) -> bool {
        use Action::*;
        use Stage::*;
        let sheet = &self.heroes[self.turn];
        let can_step = |prepaid: bool| sheet.has_an_hour() || prepaid && self.props.free_steps > 0;
        match (self.prompt, action) {
            (Prompt::Turn(Before | Moving), Step(to)) => {
                can_step(true) && self.roads(rules).neighbours(sheet.space).contains(to)
            }
            (Prompt::Turn(stage @ (Before | Leading)), Lead(to)) => {
                let next = self.props.prince.is_some_and(|prince| self.roads(rules).neighbours(prince).contains(to));
                next && can_step(stage == Leading)
            }
            (Prompt::Turn(Before), Fight(space)) => {
                sheet.has_an_hour() && (self.reach(rules, self.turn) & self.creatures.occupied()).contains(space)
            }
            (Prompt::Turn(Before), Pass) => sheet.has_an_hour(),
            (Prompt::Turn(Before), EndDay)
            | (Prompt::Turn(Moving | Leading), Stop)
            | (Prompt::Turn(After), EndTurn) => true,
            (Prompt::Turn(Before | Moving), Hasten(thing)) => self.holds(self.turn, thing) && thing.steps(rules) > 0,
            (Prompt::Turn(Before | After), _)
            | (Prompt::Turn(Moving), Take(Thing::Farmer) | PutDown(Thing::Farmer)) => self.allows_free(rules, action),
            (Prompt::Turn(_), _) => false,
            _ => self.allows_answer(rules, action),
        }
    }

    #[inline(always)]
    fn allows_free(&self, rules: &Rules, action: Action) -> bool {
        let (hero, sheet) = (self.turn, &self.heroes[self.turn]);
        let affordable = |price: Option<u8>| price.is_some_and(|price| price <= sheet.gold);
        let may_pass =
            |thing, from, to, other| self.holds(from, thing) && self.can_pass(other, thing) && self.has_room(to, thing);
        match action {
            Action::Drink => self.full_wells.contains(sheet.space),
            Action::BuyStrength => sheet.strength < MAX_STRENGTH && affordable(rules.strength_price(hero, sheet.space)),
            Action::Buy(item) => affordable(self.price(rules, hero, item, sheet.space)) && self.can_receive(hero, item),
            Action::Bargain => self.bargain(rules).is_some(),
            Action::Take(thing) => {
                self.is_at(thing, Whereabouts::On(sheet.space))
                    && self.dropped & thing.bit() == 0
                    && self.has_room(hero, thing)
            }
            Action::PutDown(thing) => self.holds(hero, thing),
            Action::Give(thing, to) => may_pass(thing, hero, to, to),
            Action::Ask(thing, of) => {
                rules.legend().trade && may_pass(thing, of, hero, of) && self.props.parted & thing.bit() == 0
            }
            Action::Fly(to) => sheet.pack.has(Item::Falcon) && self.awake.without(hero).contains(to),
            Action::Eat(thing) => self.holds(hero, thing) && thing.herb(rules) > 0,
            Action::Look => sheet.pack.has(Item::Telescope) && !self.in_sight(rules, sheet.space).is_empty(),
            _ => false,
        }
    }

    fn allows_answer(&self, rules: &Rules, action: Action) -> bool {
        use Action::*;
        use Prompt as P;
        match (self.prompt, action) {
            (P::Muster, Invite(hero)) => self.battle.is_some_and(|battle| battle.pending.contains(hero)),
            (P::TurnDie(_), TurnDie(face)) => self.battle.is_some_and(|b| b.live_dice(rules).contains(&face)),
            (P::Boost(hero), Boost(thing)) => {
                self.battle.is_some_and(|b| self.holds(hero, thing) && b.takes(rules, thing))
            }
            (P::Share { pot, among, .. }, Assign(hero, stat)) => {
                let offered = match pot {
                    Pot::Reward => stat != Stat::Strength,
                    Pot::Gain(shared) | Pot::Loss(shared) => stat == shared,
                    Pot::Toll { gold } => {
                        (stat == Stat::Willpower || gold && stat == Stat::Gold) && self.heroes[hero].can_pay(stat, 1)
                    }
                };
                offered && among.contains(hero)
            }
            (P::Hand { item, .. }, Choose(hero)) => self.team.contains(hero) && self.can_receive(hero, item),
            (P::Pick { among, .. }, Choose(hero)) => among.contains(hero),
            (P::Pick { must, .. }, Decline) => !must,
            (P::Wares { to, .. }, Buy(item)) => Item::WARES.contains(&item) && self.can_receive(to, item),
            (P::Scout { .. }, Reveal(space)) => (self.fog() - self.seen_fog).contains(space),
            (P::Abandon, Abandon(space)) => self.farmer_spaces().contains(space),
            (P::Muster, Attack)
            | (P::Invited(_) | P::BlackDie(_) | P::Parry(_) | P::Asked { .. }, Accept | Decline)
            | (P::Offer { .. } | P::Gamble { .. } | P::Foresee(_) | P::Ward(_) | P::Ransom { .. }, Accept | Decline)
            | (P::Shoot(_), RollAgain | Keep)
            | (P::TurnDie(_) | P::Boost(_), Keep)
            | (P::FightOn(_), FightOn | Withdraw)
            | (P::Scout { .. } | P::Wares { .. }, Decline) => true,
            _ => false,
        }
    }

    /// The bargain that the hero on turn could strike here, with its bit.
    pub fn bargain<'r>(&self, rules: &'r Rules) -> Option<(u16, &'r Effect)> {
        let sheet = &self.heroes[self.turn];
        self.waiting(rules).find(|(_, effect)| {
            matches!(effect, Effect::Bargain { on, pay, .. } if *on == sheet.space && sheet.can_pay(pay.0, pay.1))
        })
    }

    /// Every action that [`allows`](Self::allows) admits. It is empty only when the game is over.
    pub fn legal_actions(&self, rules: &Rules) -> Actions {
        use Action::*;
        let mut actions = Actions::new();
        // A macro, so that each check is compiled for its own kind of action.
        macro_rules! consider {
            ($($candidates:expr),*) => {{$(
                for action in $candidates {
                    if self.allows(rules, action) {
                        actions.push(action);
                    }
                }
            )*}};
        }
        let (hero, roads) = (self.chooser(), self.roads(rules));
        let sheet = &self.heroes[hero];
        match self.prompt {
            Prompt::Turn(stage) => {
                if stage != Stage::After {
                    consider!(roads.neighbours(sheet.space).iter().map(Step));
                    if let Some(prince) = self.props.prince {
                        consider!(roads.neighbours(prince).iter().map(Lead));
                    }
                }
                if matches!(stage, Stage::Moving | Stage::Leading) {
                    consider!(
                        [Stop],
                        [Take(Thing::Farmer)],
                        [PutDown(Thing::Farmer)],
                        self.kit(rules, hero).map(Hasten)
                    );
                    return actions;
                }
                consider!((self.reach(rules, hero) & self.creatures.occupied()).iter().map(Fight));
                consider!([Pass], [EndDay], [EndTurn], [Drink], [BuyStrength]);
                let farmer = self.props.farmers.first().map(|_| Thing::Farmer);
                for thing in [Thing::Coin].into_iter().chain(rules.legend().cargo_ids().map(Thing::Cargo)).chain(farmer)
                {
                    consider!([Take(thing)]);
                    if self.holds(hero, thing) {
                        consider!([PutDown(thing)], self.awake.iter().map(|to| Give(thing, to)));
                    }
                }
                let lying = self.props.items.chunk_by(|a, b| a == b).filter(|pile| pile[0].0 == sheet.space);
                consider!(lying.map(|pile| Take(Thing::Item(pile[0].1))), [Bargain]);
                for thing in self.kit(rules, hero) {
                    if let Thing::Item(_) = thing {
                        consider!([PutDown(thing)], self.awake.iter().map(|to| Give(thing, to)));
                    }
                    consider!([Hasten(thing)], [Eat(thing)]);
                }
                if !sheet.pack.is_empty() {
                    consider!([Look], self.awake.iter().map(Fly));
                }
                if rules.legend().trade {
                    consider!(Item::WARES.map(Buy));
                    for of in self.awake.filter(|of| self.can_pass(of, Thing::Coin)).iter() {
                        consider!([Ask(Thing::Coin, of)], self.kit(rules, of).map(|thing| Ask(thing, of)));
                    }
                }
                consider!([Buy(Item::Brew)]);
            }
            Prompt::Muster => consider!(self.team.iter().map(Invite), [Attack]),
            Prompt::Shoot(_) => consider!([RollAgain, Keep]),
            Prompt::TurnDie(_) => consider!((1..=12).map(TurnDie), [Keep]),
            Prompt::Boost(_) => consider!(self.kit(rules, hero).map(Boost), [Keep]),
            Prompt::FightOn(_) => consider!([FightOn, Withdraw]),
            Prompt::Share { among, .. } => {
                consider!(among.iter().flat_map(|hero| Stat::ALL.map(|stat| Assign(hero, stat))))
            }
            Prompt::Hand { .. } | Prompt::Pick { .. } => consider!(self.team.iter().map(Choose), [Decline]),
            Prompt::Wares { .. } => consider!(Item::WARES.map(Buy), [Decline]),
            Prompt::Scout { .. } => consider!(self.fog().iter().map(Reveal), [Decline]),
            Prompt::Abandon => consider!(self.farmer_spaces().iter().map(Abandon)),
            _ => consider!([Accept, Decline]),
        }
        actions
    }
}

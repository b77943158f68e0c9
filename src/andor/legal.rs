use tinyvec::TinyVec;

use super::{Action, MAX_STRENGTH, Pot, Prompt, Rules, Stage, Stat, State, Thing, Whereabouts, Witness};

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
    #[inline]
    pub fn allows(&self, rules: &Rules, action: Action) -> bool {
        use Action::*;
        let sheet = &self.heroes[self.turn];
        match (self.prompt, action) {
            (Prompt::Turn(Stage::Before | Stage::Moving), Step(to)) => {
                sheet.hours_left() > 0 && self.roads(rules).neighbours(sheet.space).contains(to)
            }
            (Prompt::Turn(Stage::Before), Fight(space)) => {
                sheet.hours_left() > 0 && (self.reach(rules, self.turn) & self.creatures.occupied()).contains(space)
            }
            (Prompt::Turn(Stage::Before), Pass) => sheet.hours_left() > 0,
            (Prompt::Turn(Stage::Before), EndDay)
            | (Prompt::Turn(Stage::Moving), Stop)
            | (Prompt::Turn(Stage::After), EndTurn) => true,
            (Prompt::Turn(Stage::Before | Stage::After), _) => self.allows_free(rules, action),
            (Prompt::Muster, Invite(hero)) => self.battle.is_some_and(|battle| battle.pending.contains(hero)),
            (Prompt::TurnDie(_), TurnDie(face)) => self.battle.is_some_and(|b| b.live_dice(rules).contains(&face)),
            (Prompt::Share { pot, among, .. }, Assign(hero, stat)) => {
                let offered = match pot {
                    Pot::Reward => stat != Stat::Strength,
                    Pot::Gain(shared) | Pot::Loss(shared) => stat == shared,
                };
                offered && among.contains(hero)
            }
            (Prompt::Scout { .. }, Reveal(space)) => (self.fog() - self.seen_fog).contains(space),
            (Prompt::Muster, Attack)
            | (Prompt::Invited(_) | Prompt::Offer { .. }, Accept | Decline)
            | (Prompt::Shoot(_), RollAgain | Keep)
            | (Prompt::TurnDie(_), Keep)
            | (Prompt::FightOn(_), FightOn | Withdraw)
            | (Prompt::Scout { .. }, Decline) => true,
            _ => false,
        }
    }

    fn allows_free(&self, rules: &Rules, action: Action) -> bool {
        let (hero, sheet) = (self.turn, &self.heroes[self.turn]);
        let exists = |thing| !matches!(thing, Thing::Cargo(id) if id.index() >= rules.legend().cargo.len());
        match action {
            Action::Drink => self.full_wells.contains(sheet.space),
            Action::BuyStrength => {
                let price = rules.strength_price(hero, sheet.space);
                sheet.strength < MAX_STRENGTH && price.is_some_and(|price| price <= sheet.gold)
            }
            Action::Take(thing) if exists(thing) && self.dropped & thing.bit() == 0 => match thing {
                Thing::Coin => self.gold[sheet.space] > 0 && sheet.gold < u8::MAX,
                Thing::Cargo(id) => self.cargo[id.index()] == Whereabouts::On(sheet.space),
            },
            Action::PutDown(thing) => exists(thing) && self.holds(hero, thing),
            Action::Give(thing, to) => {
                let here = self.awake.without(hero).contains(to) && self.heroes[to].space == sheet.space;
                here && exists(thing) && self.holds(hero, thing)
            }
            _ => false,
        }
    }

    /// Every action that [`allows`](Self::allows) admits. It is empty only when the game is over.
    pub fn legal_actions(&self, rules: &Rules) -> Actions {
        use Action::*;
        let mut actions = Actions::new();
        let mut consider = |action| {
            if self.allows(rules, action) {
                actions.push(action);
            }
        };
        match self.prompt {
            Prompt::Turn(stage) => {
                if stage != Stage::After {
                    let near = self.roads(rules).neighbours(self.heroes[self.turn].space);
                    near.iter().map(Step).for_each(&mut consider);
                }
                if stage == Stage::Moving {
                    consider(Stop);
                    return actions;
                }
                (self.reach(rules, self.turn) & self.creatures.occupied()).iter().map(Fight).for_each(&mut consider);
                [Pass, EndDay, EndTurn, Drink, BuyStrength].into_iter().for_each(&mut consider);
                for thing in std::iter::once(Thing::Coin).chain(rules.legend().cargo_ids().map(Thing::Cargo)) {
                    consider(Take(thing));
                    if self.holds(self.turn, thing) {
                        consider(PutDown(thing));
                        self.awake.iter().for_each(|to| consider(Give(thing, to)));
                    }
                }
            }
            Prompt::Muster => self.team.iter().map(Invite).chain([Attack]).for_each(consider),
            Prompt::Invited(_) | Prompt::Offer { .. } => [Accept, Decline].into_iter().for_each(consider),
            Prompt::Shoot(_) => [RollAgain, Keep].into_iter().for_each(consider),
            Prompt::TurnDie(_) => (1..=6).map(TurnDie).chain([Keep]).for_each(consider),
            Prompt::FightOn(_) => [FightOn, Withdraw].into_iter().for_each(consider),
            Prompt::Share { among, .. } => {
                among.iter().flat_map(|hero| Stat::ALL.map(|stat| Assign(hero, stat))).for_each(consider);
            }
            Prompt::Scout { .. } => self.fog().iter().map(Reveal).chain([Decline]).for_each(consider),
            Prompt::Over(_) => {}
        }
        actions
    }
}

//! What each action does.

use super::fray::Fray;
use super::script::{Script, Task};
use super::{
    Action, Effect, Event, Hero, Item, Prompt, Rules, SpaceSet, Stage, Stat, State, Thing, Whereabouts, Witness,
};

/// The steps that the prince takes for an hour.
pub const PRINCE_STEPS: u8 = 4;

impl State {
    /// Carries out an action that [`allows`](Self::allows) has admitted.
    pub(super) fn apply(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) {
        match self.prompt {
            Prompt::Turn(stage) => self.act(rules, stage, action, witness),
            Prompt::Asked { of, thing, stage } => {
                self.prompt = Prompt::Turn(stage);
                match action {
                    Action::Accept => self.hand_over(rules, thing, of, self.turn, witness),
                    _ => self.props.parted |= thing.bit(),
                }
            }
            Prompt::Over(_) => {}
            prompt if prompt.is_in_battle() => self.fray(rules, witness).answer(prompt, action),
            _ => match self.answer(rules, action, witness) {
                Some(prompt) => self.prompt = prompt,
                None => self.resume(rules, witness),
            },
        }
    }

    fn fray<'a, W>(&'a mut self, rules: &'a Rules, witness: &'a mut W) -> Fray<'a, W> {
        Fray { battle: self.battle.take().unwrap_or_default(), state: self, rules, witness }
    }

    fn act(&mut self, rules: &Rules, stage: Stage, action: Action, witness: &mut impl Witness) {
        let hero = self.turn;
        let here = self.heroes[hero].space;
        if action.is_main() {
            self.props.falcon = None;
            if stage == Stage::Before && !matches!(action, Action::Step(_)) {
                self.props.free_steps = 0;
            }
        }
        match action {
            Action::Step(to) => {
                self.pay_for_step(1, witness);
                self.heroes[hero].space = to;
                // Farmers and items on other spaces are not the ones that were put down.
                self.dropped &= Thing::Farmer.bit() - 1;
                self.prompt = Prompt::Turn(Stage::Moving);
                self.tend_farmers(self.creatures.occupied(), witness);
                self.spring(rules, hero, false, witness);
                self.judge(rules, witness);
            }
            Action::Lead(to) => {
                self.pay_for_step(PRINCE_STEPS, witness);
                self.props.prince = Some(to);
                self.prompt = Prompt::Turn(Stage::Leading);
            }
            Action::Stop => {
                self.props.free_steps = 0;
                self.conclude_with(rules, Task::FinishTurn);
                if stage == Stage::Moving {
                    self.arrive(rules, witness);
                }
                self.resume(rules, witness);
            }
            Action::Fight(space) => self.fray(rules, witness).open(space),
            Action::Pass => {
                self.spend_hour(hero, witness);
                self.prompt = Prompt::Turn(Stage::After);
            }
            Action::EndDay => {
                if self.awake == self.team {
                    self.rooster = hero;
                }
                self.awake = self.awake.without(hero);
                self.next_turn(rules, witness);
            }
            Action::Drink => {
                self.full_wells.remove(here);
                self.change(hero, Stat::Willpower, rules.figures().hero(hero).well.into(), witness);
            }
            Action::BuyStrength => {
                self.heroes[hero].gold -= rules.strength_price(hero, here).unwrap_or(0);
                self.change(hero, Stat::Strength, 1, witness);
            }
            Action::Buy(item) => {
                self.heroes[hero].gold -= self.price(rules, hero, item, here).unwrap_or(0);
                self.issue(item, Some(hero), here, witness);
            }
            Action::Bargain => {
                if let Some((bit, &Effect::Bargain { pay, gain, .. })) = self.bargain(rules) {
                    self.props.waiting &= !bit;
                    self.trade(hero, pay, gain, witness);
                }
            }
            Action::Take(thing) => self.transfer(thing, Whereabouts::On(here), Whereabouts::With(hero)),
            Action::PutDown(thing) => {
                self.dropped |= thing.bit();
                self.transfer(thing, Whereabouts::With(hero), Whereabouts::On(here));
            }
            Action::Give(thing, to) => {
                self.props.parted |= if rules.legend().trade { thing.bit() } else { 0 };
                self.hand_over(rules, thing, hero, to, witness);
            }
            Action::Ask(thing, of) => self.prompt = Prompt::Asked { of, thing, stage },
            Action::Fly(to) => {
                self.props.falcon = Some(to);
                self.wear(rules, hero, Thing::Item(Item::Falcon), witness);
            }
            Action::Hasten(thing) => {
                self.props.free_steps = self.props.free_steps.saturating_add(thing.steps(rules));
                self.wear(rules, hero, thing, witness);
            }
            Action::Eat(thing) => {
                self.change(hero, Stat::Willpower, thing.herb(rules).into(), witness);
                self.wear(rules, hero, thing, witness);
            }
            Action::Look => {
                let spaces = self.in_sight(rules, here);
                spaces.iter().for_each(|space| self.reveal(space, witness));
                self.turn_stones(spaces, witness);
            }
            _ => self.next_turn(rules, witness),
        }
    }

    /// An hour buys so many steps.
    fn pay_for_step(&mut self, steps: u8, witness: &mut impl Witness) {
        if self.props.free_steps == 0 {
            self.spend_hour(self.turn, witness);
            self.props.free_steps = steps;
        }
        self.props.free_steps -= 1;
    }

    /// What a hero finds where a move ends.
    fn arrive(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let here = self.heroes[self.turn].space;
        self.spring(rules, self.turn, true, witness);
        self.turn_stones(SpaceSet::of(here), witness);
        if let Some(token) = self.chance.lift_fog(here) {
            self.seen_fog.remove(here);
            witness.see(Event::Fog { space: here, token, triggered: true });
            self.agenda.push(Task::Run(Script::Fog(token), 0));
        }
    }

    /// A falcon can take a cargo to its goal, or to a creature.
    fn hand_over(&mut self, rules: &Rules, thing: Thing, from: Hero, to: Hero, witness: &mut impl Witness) {
        self.transfer(thing, Whereabouts::With(from), Whereabouts::With(to));
        self.judge(rules, witness);
    }

    fn next_turn(&mut self, rules: &Rules, witness: &mut impl Witness) {
        (self.dropped, self.props.parted, self.props.falcon) = (0, 0, None);
        if let Some(next) = self.awake.first_after(self.turn) {
            self.turn = next;
            self.prompt = Prompt::Turn(Stage::Before);
        } else {
            self.conclude_with(rules, Task::StartDay);
            self.begin_sunrise(rules, witness);
            self.resume(rules, witness);
        }
    }

    pub(super) fn spend_hour(&mut self, hero: Hero, witness: &mut impl Witness) {
        let before = self.heroes[hero];
        self.heroes[hero] = before.after(before.hours_left().min(1));
        let by = i16::from(self.heroes[hero].willpower) - i16::from(before.willpower);
        if by != 0 {
            witness.see(Event::Changed { hero, stat: Stat::Willpower, by });
        }
    }
}

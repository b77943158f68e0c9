//! What each action does.

use super::battle::Fray;
use super::script::{Script, Task};
use super::{Action, Event, Hero, Pot, Prompt, Rules, Stage, Stat, State, Thing, Whereabouts, Witness};

impl State {
    /// Carries out an action that [`allows`](Self::allows) has admitted.
    pub(super) fn apply(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) {
        match self.prompt {
            Prompt::Turn(_) => self.act(rules, action, witness),
            Prompt::Share { .. } | Prompt::Offer { .. } | Prompt::Scout { .. } => match self.answer(action, witness) {
                Some(prompt) => self.prompt = prompt,
                None => self.resume(rules, witness),
            },
            Prompt::Over(_) => {}
            prompt => {
                let hero = self.chooser();
                let fray = self.fray(rules, witness);
                match action {
                    Action::Invite(guest) => fray.invite(guest),
                    Action::Accept | Action::Decline => fray.answer_invitation(hero, action == Action::Accept),
                    Action::RollAgain => fray.roll(),
                    Action::Keep if prompt == Prompt::Shoot(hero) => fray.finish_roll(),
                    Action::Keep => fray.count_roll(),
                    Action::TurnDie(face) => fray.turn_die(face),
                    Action::FightOn | Action::Withdraw => fray.answer_poll(hero, action == Action::FightOn),
                    _ => fray.begin_round(),
                }
            }
        }
    }

    fn fray<'a, W>(&'a mut self, rules: &'a Rules, witness: &'a mut W) -> Fray<'a, W> {
        Fray { battle: self.battle.take().unwrap_or_default(), state: self, rules, witness }
    }

    fn act(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) {
        let hero = self.turn;
        let here = self.heroes[hero].space;
        match action {
            Action::Step(to) => {
                self.spend_hour(hero, witness);
                self.heroes[hero].space = to;
                self.prompt = Prompt::Turn(Stage::Moving);
                self.judge_cargo(rules, witness);
            }
            Action::Stop => {
                self.agenda.push(Task::FinishTurn);
                if let Some(token) = self.chance.lift_fog(here) {
                    self.seen_fog.remove(here);
                    witness.see(Event::Fog { space: here, token, triggered: true });
                    self.agenda.push(Task::Run(Script::Fog(token), 0));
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
            Action::Take(thing) => self.transfer(thing, Whereabouts::On(here), Whereabouts::With(hero)),
            Action::PutDown(thing) => {
                self.dropped |= thing.bit();
                self.transfer(thing, Whereabouts::With(hero), Whereabouts::On(here));
            }
            Action::Give(thing, to) => self.transfer(thing, Whereabouts::With(hero), Whereabouts::With(to)),
            _ => self.next_turn(rules, witness),
        }
    }

    fn transfer(&mut self, thing: Thing, from: Whereabouts, to: Whereabouts) {
        if let Thing::Cargo(id) = thing {
            self.cargo[id.index()] = to;
            return;
        }
        for (place, by) in [(from, -1), (to, 1)] {
            let purse = match place {
                Whereabouts::On(space) => &mut self.gold[space],
                Whereabouts::With(hero) => &mut self.heroes[hero].gold,
                Whereabouts::Away => continue,
            };
            *purse = purse.saturating_add_signed(by);
        }
    }

    fn next_turn(&mut self, rules: &Rules, witness: &mut impl Witness) {
        self.dropped = 0;
        if let Some(next) = self.awake.first_after(self.turn) {
            self.turn = next;
            self.prompt = Prompt::Turn(Stage::Before);
        } else {
            self.agenda.push(Task::StartDay);
            self.begin_sunrise(rules, witness);
            self.resume(rules, witness);
        }
    }

    pub(super) fn spend_hour(&mut self, hero: Hero, witness: &mut impl Witness) {
        let before = self.heroes[hero];
        self.heroes[hero] = before.after(before.hours_left().min(1));
        if before.free_hours() == 0 {
            let by = i16::from(self.heroes[hero].willpower) - i16::from(before.willpower);
            witness.see(Event::Changed { hero, stat: Stat::Willpower, by });
        }
    }

    /// Answers a card's question, and gives the card's next question if it has one.
    fn answer(&mut self, action: Action, witness: &mut impl Witness) -> Option<Prompt> {
        match (self.prompt, action) {
            (Prompt::Share { pot, left, among }, Action::Assign(hero, stat)) => {
                self.change(hero, stat, if matches!(pot, Pot::Loss(_)) { -1 } else { 1 }, witness);
                self.share(pot, left.saturating_sub(1), among)
            }
            (Prompt::Offer { to, pay, gain }, _) => {
                if action == Action::Accept {
                    self.change(to, pay.0, -i16::from(pay.1), witness);
                    self.change(to, gain.0, gain.1.into(), witness);
                }
                self.offer(self.team.filter(|hero| hero > to), pay, gain)
            }
            (Prompt::Scout { left }, Action::Reveal(space)) => {
                self.seen_fog.insert(space);
                witness.see(Event::Fog { space, token: self.chance.fog_on(space)?, triggered: false });
                self.scout(left.saturating_sub(1))
            }
            _ => None,
        }
    }
}

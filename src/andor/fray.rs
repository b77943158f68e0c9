//! A battle, step by step.

use super::battle::{BLACK_DIE, PIPS};
use super::script::Task;
use super::{
    Action, Battle, Dice, Event, Hero, HeroSet, Item, PRINCE_STRENGTH, Pot, Prompt, Rules, Space, Stage, Stat, State,
    Thing, Witness,
};

/// A battle taken out of its state while one action is carried out.
pub(super) struct Fray<'a, W> {
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub witness: &'a mut W,
    pub battle: Battle,
}

impl<W: Witness> Fray<'_, W> {
    fn ask(self, prompt: Prompt) {
        self.state.prompt = prompt;
        self.state.battle = Some(self.battle);
    }

    pub fn answer(self, prompt: Prompt, action: Action) {
        let (hero, yes) = (self.state.chooser(), matches!(action, Action::Accept | Action::FightOn));
        match (prompt, action) {
            (_, Action::Invite(guest)) => self.invite(guest),
            (Prompt::Invited(_), _) => self.answer_invitation(hero, yes),
            (Prompt::BlackDie(_), _) if yes => self.roll_black(),
            (Prompt::BlackDie(_), _) | (_, Action::RollAgain) => self.roll(),
            (Prompt::Shoot(_), _) => self.finish_roll(),
            (_, Action::TurnDie(face)) => self.turn_die(face),
            (Prompt::TurnDie(_), _) => self.offer_boost(),
            (_, Action::Boost(thing)) => self.boost(thing),
            (Prompt::Boost(_), _) => self.count_roll(),
            (Prompt::Parry(_), _) => self.answer_parry(hero, yes),
            (Prompt::FightOn(_), _) => self.answer_poll(hero, yes),
            _ => self.begin_round(),
        }
    }

    pub fn open(mut self, space: Space) {
        let kind = self.state.creatures.on(space).map(|creature| creature.kind).unwrap_or_default();
        self.battle = Battle {
            space,
            fighters: HeroSet::of(self.state.turn),
            pending: self.state.able_to_fight(self.rules, space).without(self.state.turn),
            willpower: self.rules.figures().creature(kind).willpower,
            ..Battle::default()
        };
        self.muster();
    }

    fn muster(self) {
        if self.battle.pending.is_empty() { self.begin_round() } else { self.ask(Prompt::Muster) }
    }

    fn invite(mut self, hero: Hero) {
        self.battle.pending = self.battle.pending.without(hero);
        self.ask(Prompt::Invited(hero));
    }

    fn answer_invitation(mut self, hero: Hero, joins: bool) {
        if joins {
            self.battle.fighters = self.battle.fighters.with(hero);
        }
        self.muster();
    }

    fn begin_round(mut self) {
        for hero in self.battle.fighters.iter() {
            self.state.spend_hour(hero, self.witness);
        }
        let Battle { fighters, round, .. } = self.battle;
        self.battle =
            Battle { pending: fighters, round: round.saturating_add(1), value: 0, die_turned: false, ..self.battle };
        self.next_roller();
    }

    fn next_roller(mut self) {
        self.battle = Battle { dice: Dice::new(), bow: false, black: false, doubled: false, ..self.battle };
        let Some(hero) = self.battle.pending.first_from(self.state.turn) else { return self.settle_round() };
        self.battle.pending = self.battle.pending.without(hero);
        self.battle.roller = hero;
        let sheet = &self.state.heroes[hero];
        self.battle.bow = sheet.space != self.battle.space && !self.battle.shoots(self.rules);
        if sheet.pack.has_all_stones() { self.ask(Prompt::BlackDie(hero)) } else { self.roll() }
    }

    fn roll_black(mut self) {
        self.battle.black = true;
        self.battle.dice.push(self.state.chance.roll(&BLACK_DIE));
        self.finish_roll();
    }

    fn roll(mut self) {
        let hero = self.battle.roller;
        let card = self.rules.figures().hero(hero);
        let allowed = usize::from(card.dice.at(self.state.heroes[hero].willpower));
        while self.battle.dice.len() < allowed {
            self.battle.dice.push(self.state.chance.roll(&PIPS));
            if self.battle.shoots(self.rules) && self.battle.dice.len() < allowed {
                return self.ask(Prompt::Shoot(hero));
            }
        }
        self.finish_roll();
    }

    fn finish_roll(self) {
        self.witness.see(Event::Rolled { hero: self.battle.roller, dice: self.battle.dice });
        let wizard = self.battle.fighters.iter().find(|&hero| self.rules.figures().hero(hero).turns_dice);
        match wizard.filter(|_| !self.battle.die_turned) {
            Some(wizard) => self.ask(Prompt::TurnDie(wizard)),
            None => self.offer_boost(),
        }
    }

    fn turn_die(mut self, face: u8) {
        let opposite = self.battle.opposite(face);
        if let Some(die) = self.battle.dice.iter_mut().rfind(|die| **die == face) {
            *die = opposite;
        }
        self.battle.die_turned = true;
        self.offer_boost();
    }

    fn offer_boost(self) {
        let hero = self.battle.roller;
        let can = self.state.load(self.rules, hero).any(|thing| self.battle.takes(self.rules, thing));
        if can { self.ask(Prompt::Boost(hero)) } else { self.count_roll() }
    }

    fn boost(mut self, thing: Thing) {
        self.battle.doubled |= thing.is(Item::Brew);
        self.battle.value += u16::from(thing.herb(self.rules));
        self.state.wear(self.rules, self.battle.roller, thing, self.witness);
        if self.state.outcome().is_none() {
            self.offer_boost();
        }
    }

    fn count_roll(mut self) {
        let sheet = &self.state.heroes[self.battle.roller];
        let dice = self.battle.count(self.battle.live_dice(self.rules), sheet.pack.has(Item::Helm), self.rules);
        self.battle.value += u16::from(sheet.strength + dice);
        self.next_roller();
    }

    fn settle_round(mut self) {
        let creature = self.state.creatures.on(self.battle.space).copied().unwrap_or_default();
        let card = self.rules.figures().creature(creature.kind);
        let dice: Dice =
            (0..card.dice.at(self.battle.willpower)).map(|_| self.state.chance.roll(&card.faces)).collect();
        let props = &self.state.props;
        let value = u16::from(creature.strength) + u16::from(props.fury) + u16::from(Battle::creature_result(&dice));
        self.battle.value += u16::from(if props.prince == Some(creature.space) { PRINCE_STRENGTH } else { 0 });
        self.witness.see(Event::Round { heroes: self.battle.value, creature: value, dice });
        let margin = self.battle.value as i16 - value as i16;
        if margin >= self.battle.willpower.into() {
            return self.win(card.reward);
        }
        self.battle.margin = margin;
        self.battle.willpower -= margin.max(0) as u8;
        self.battle.pending = self.state.shield_bearers(self.battle.fighters.filter(|_| margin < 0));
        self.offer_parry();
    }

    fn offer_parry(mut self) {
        if let Some(hero) = self.battle.pending.first_from(self.state.turn) {
            return self.ask(Prompt::Parry(hero));
        }
        let shielded = std::mem::take(&mut self.battle.shielded);
        self.battle.fighters = self.battle.fighters.filter(|hero| {
            let loss = if shielded.contains(hero) { 0 } else { self.battle.margin.min(0) };
            !self.state.change(hero, Stat::Willpower, loss, self.witness) && self.state.heroes[hero].has_an_hour()
        });
        self.battle.pending = self.battle.fighters;
        self.poll();
    }

    fn answer_parry(mut self, hero: Hero, parries: bool) {
        self.battle.pending = self.battle.pending.without(hero);
        if parries {
            self.battle.shielded = self.battle.shielded.with(hero);
            self.state.wear_shield(self.rules, hero, self.witness);
        }
        self.offer_parry();
    }

    /// A trigger that the victory sets off comes before the reward, since it may end the game.
    fn win(self, reward: u8) {
        let Fray { state, rules, witness, battle: Battle { space: at, fighters, .. } } = self;
        if let Some(creature) = state.take_off(at) {
            witness.see(Event::Defeated { kind: creature.kind, at });
            state.defeated[creature.kind as usize] += 1;
            state.props.slain |= creature.foe.map_or(0, |foe| 1 << foe.0);
        }
        state.conclude_with(rules, Task::FinishTurn);
        state.agenda.push(Task::Narrate);
        state.prompt = Prompt::Share { pot: Pot::Reward, left: reward, among: fighters };
        state.judge(rules, witness);
        if state.outcome().is_none() && state.due_trigger(rules).is_some() {
            state.agenda.extend([Task::Reward(reward, fighters), Task::Triggers]);
            state.resume(rules, witness);
        }
    }

    fn poll(self) {
        match self.battle.pending.first_from(self.state.turn) {
            Some(hero) => self.ask(Prompt::FightOn(hero)),
            None if self.battle.fighters.is_empty() => {
                self.witness.see(Event::BrokenOff);
                self.state.prompt = Prompt::Turn(Stage::After);
            }
            None => self.begin_round(),
        }
    }

    fn answer_poll(mut self, hero: Hero, stays: bool) {
        self.battle.pending = self.battle.pending.without(hero);
        if !stays {
            self.battle.fighters = self.battle.fighters.without(hero);
        }
        self.poll();
    }
}

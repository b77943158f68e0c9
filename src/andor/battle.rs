use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::script::Task;
use super::{Event, Hero, HeroSet, Pot, Prompt, Rules, Space, Stage, Stat, State, Whereabouts, Witness};

pub(super) const MAX_DICE: usize = 5;
const PIPS: [u8; 6] = [1, 2, 3, 4, 5, 6];

pub type Dice = ArrayVec<[u8; MAX_DICE]>;

/// A battle in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    pub space: Space,
    pub fighters: HeroSet,
    /// Who is still to be invited, to roll, or to say whether they fight on.
    pub pending: HeroSet,
    /// Rounds begun.
    pub round: u8,
    /// The creature's willpower.
    pub willpower: u8,
    /// The heroes' value less the creature's in the last round.
    pub margin: i16,
    pub roller: Hero,
    pub dice: Dice,
    /// The heroes' value from those who have rolled in this round.
    pub value: u16,
    pub die_turned: bool,
}

impl Battle {
    /// What a creature's roll counts: its best result, where equal dice add up.
    pub fn creature_result(dice: &[u8]) -> u8 {
        dice.iter().map(|&face| dice.iter().filter(|&&other| other == face).sum()).max().unwrap_or(0)
    }

    /// The dice that could count for the hero who has just rolled.
    pub fn live_dice(&self, rules: &Rules) -> &[u8] {
        let spent = if rules.figures().hero(self.roller).shoots { self.dice.len().saturating_sub(1) } else { 0 };
        &self.dice[spent..]
    }
}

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

    pub fn invite(mut self, hero: Hero) {
        self.battle.pending = self.battle.pending.without(hero);
        self.ask(Prompt::Invited(hero));
    }

    pub fn answer_invitation(mut self, hero: Hero, joins: bool) {
        if joins {
            self.battle.fighters = self.battle.fighters.with(hero);
        }
        self.muster();
    }

    pub fn begin_round(mut self) {
        for hero in self.battle.fighters.iter() {
            self.state.spend_hour(hero, self.witness);
        }
        let Battle { fighters, round, .. } = self.battle;
        self.battle =
            Battle { pending: fighters, round: round.saturating_add(1), value: 0, die_turned: false, ..self.battle };
        self.next_roller();
    }

    fn next_roller(mut self) {
        self.battle.dice.clear();
        let Some(hero) = self.battle.pending.first_from(self.state.turn) else { return self.settle_round() };
        self.battle.pending = self.battle.pending.without(hero);
        self.battle.roller = hero;
        self.roll();
    }

    pub fn roll(mut self) {
        let hero = self.battle.roller;
        let card = self.rules.figures().hero(hero);
        let allowed = usize::from(card.dice.at(self.state.heroes[hero].willpower));
        while self.battle.dice.len() < allowed {
            self.battle.dice.push(self.state.chance.roll(&PIPS));
            if card.shoots && self.battle.dice.len() < allowed {
                return self.ask(Prompt::Shoot(hero));
            }
        }
        self.finish_roll();
    }

    pub fn finish_roll(self) {
        self.witness.see(Event::Rolled { hero: self.battle.roller, dice: self.battle.dice });
        let wizard = self.battle.fighters.iter().find(|&hero| self.rules.figures().hero(hero).turns_dice);
        match wizard.filter(|_| !self.battle.die_turned) {
            Some(wizard) => self.ask(Prompt::TurnDie(wizard)),
            None => self.count_roll(),
        }
    }

    pub fn turn_die(mut self, face: u8) {
        if let Some(die) = self.battle.dice.iter_mut().rfind(|die| **die == face) {
            *die = 7 - face;
        }
        self.battle.die_turned = true;
        self.count_roll();
    }

    pub fn count_roll(mut self) {
        let die = self.battle.live_dice(self.rules).iter().max().copied().unwrap_or(0);
        self.battle.value += u16::from(self.state.heroes[self.battle.roller].strength + die);
        self.next_roller();
    }

    fn settle_round(mut self) {
        let creature = self.state.creatures.on(self.battle.space).copied().unwrap_or_default();
        let card = self.rules.figures().creature(creature.kind);
        let dice: Dice =
            (0..card.dice.at(self.battle.willpower)).map(|_| self.state.chance.roll(&card.faces)).collect();
        let value = u16::from(creature.strength) + u16::from(Battle::creature_result(&dice));
        self.witness.see(Event::Round { heroes: self.battle.value, creature: value, dice });
        let margin = self.battle.value as i16 - value as i16;
        if margin >= self.battle.willpower.into() {
            return self.win(card.reward);
        }
        self.battle.margin = margin;
        self.battle.willpower -= margin.max(0) as u8;
        self.battle.fighters = self.battle.fighters.filter(|hero| {
            let knocked_out = self.state.change(hero, Stat::Willpower, margin.min(0), self.witness);
            !knocked_out && self.state.heroes[hero].hours_left() > 0
        });
        self.battle.pending = self.battle.fighters;
        self.poll();
    }

    fn win(self, reward: u8) {
        let at = self.battle.space;
        if let Some(creature) = self.state.creatures.remove(at) {
            self.witness.see(Event::Defeated { kind: creature.kind, at });
            self.state.defeated[creature.kind as usize] += 1;
            if let Some(id) = creature.carries {
                self.state.cargo[id.index()] = Whereabouts::On(at);
            }
        }
        self.state.agenda.extend([Task::FinishTurn, Task::Narrate]);
        self.state.prompt = Prompt::Share { pot: Pot::Reward, left: reward, among: self.battle.fighters };
        self.state.judge_cargo(self.rules, self.witness);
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

    pub fn answer_poll(mut self, hero: Hero, stays: bool) {
        self.battle.pending = self.battle.pending.without(hero);
        if !stays {
            self.battle.fighters = self.battle.fighters.without(hero);
        }
        self.poll();
    }
}

//! Runs legend cards, event cards, fog tokens and the sunrise, pausing wherever somebody must choose.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::state::for_team;
use super::{
    Creature, Effect, Event, Feature, HeroSet, Letter, Loss, Outcome, Pot, Prompt, Rules, Space, SpaceSet, Stage, Stat,
    State, Stride, Whereabouts, Who, Witness,
};

/// What remains to be done, last first.
pub(super) type Agenda = ArrayVec<[Task; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Script {
    Setup,
    Letter(Letter),
    Card(Option<u8>),
    Fog(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    /// A script, from the effect with this index on.
    Run(Script, u8),
    March,
    Narrate,
    StartDay,
    #[default]
    FinishTurn,
}

impl Script {
    fn effects(self, rules: &Rules) -> Option<&Vec<Effect>> {
        let scenario = rules.scenario();
        match self {
            Script::Setup => Some(&scenario.legend.setup),
            Script::Letter(letter) => scenario.legend.cards.get(&letter),
            Script::Card(None) => scenario.deck.first.as_ref(),
            Script::Card(Some(card)) => scenario.deck.cards.get(usize::from(card)),
            Script::Fog(token) => scenario.legend.fog.get(usize::from(token)).map(|(_, effects)| effects),
        }
    }
}

impl State {
    /// Works through the agenda until there is a choice to make or the game is over.
    pub(super) fn resume(&mut self, rules: &Rules, witness: &mut impl Witness) {
        while let Some(task) = self.agenda.pop() {
            if let Some(prompt) = self.perform(rules, task, witness) {
                self.prompt = prompt;
                return;
            }
        }
        if self.outcome().is_none() {
            self.prompt = Prompt::Turn(Stage::After);
        }
    }

    pub(super) fn begin_sunrise(&mut self, rules: &Rules, witness: &mut impl Witness) {
        self.day += 1;
        self.turn = self.rooster;
        witness.see(Event::Sunrise { day: self.day });
        self.agenda.extend([Task::Narrate, Task::March]);
        self.draw_event(rules, witness);
    }

    fn draw_event(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let deck = &rules.scenario().deck;
        let on_top = deck.first.is_some() && !self.first_card_drawn;
        self.first_card_drawn = true;
        let card = (!on_top).then(|| self.chance.draw(deck.cards.len(), &mut self.discards));
        witness.see(Event::Card(card));
        self.agenda.push(Task::Run(Script::Card(card), 0));
    }

    fn perform(&mut self, rules: &Rules, task: Task, witness: &mut impl Witness) -> Option<Prompt> {
        match task {
            Task::Run(script, index) => {
                let effect = script.effects(rules)?.get(usize::from(index))?;
                self.agenda.push(Task::Run(script, index + 1));
                return self.resolve(rules, effect, witness);
            }
            Task::March => {
                self.march(rules, witness);
                let stood_on = self.team.iter().map(|hero| self.heroes[hero].space).collect();
                self.full_wells |= rules.spaces_with(Feature::Well) - self.dry_wells - stood_on;
            }
            Task::Narrate => {
                self.letter = self.letter.next();
                witness.see(Event::Narrator(self.letter));
                match self.letter {
                    Letter::LAST => self.end(Outcome::Lost(Loss::Time), witness),
                    letter => self.agenda.push(Task::Run(Script::Letter(letter), 0)),
                }
            }
            Task::StartDay => {
                self.day = self.day.max(1);
                self.awake = self.team;
                self.team.iter().for_each(|hero| self.heroes[hero].hour = 0);
                return Some(Prompt::Turn(Stage::Before));
            }
            Task::FinishTurn => return Some(Prompt::Turn(Stage::After)),
        }
        None
    }

    fn march(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let fragile = rules.legend().cargo_ids().filter(|&id| rules.cargo(id).fragile);
        let exposed: SpaceSet = fragile.filter_map(|id| self.cargo_space(id)).collect();
        let mut loss = None;
        let mut creatures = self.creatures;
        creatures.march(self.roads(rules), &rules.figures().march, |Stride { kind, from, to }| {
            if to == Space::CASTLE {
                witness.see(Event::Breached { kind, from });
                loss = self.take_shield();
            } else {
                witness.see(Event::Marched { kind, from, to });
                loss = exposed.contains(to).then_some(Loss::Cargo);
            }
            loss.is_none()
        });
        self.creatures = creatures;
        if let Some(loss) = loss {
            self.end(Outcome::Lost(loss), witness);
        }
    }

    fn take_shield(&mut self) -> Option<Loss> {
        let none_free = self.shields == 0;
        self.shields = self.shields.saturating_sub(1);
        none_free.then_some(Loss::Castle)
    }

    fn resolve(&mut self, rules: &Rules, effect: &Effect, witness: &mut impl Witness) -> Option<Prompt> {
        let cargo = |name: &String| rules.legend().cargo_named(name);
        let ordinary = |kind, space| Creature {
            kind,
            space,
            strength: rules.figures().creature(kind).strength,
            still: false,
            carries: None,
        };
        match effect {
            Effect::Place(kind, spaces) => {
                spaces.iter().for_each(|&space| self.place(rules, ordinary(*kind, space), witness));
            }
            Effect::Champion { kind, at, strength, still, carries } => {
                let mut champion = Creature { still: *still, ..ordinary(*kind, *at) };
                champion.strength = strength.map_or(champion.strength, |strength| for_team(strength, self.team));
                champion.carries = carries.as_ref().and_then(cargo);
                self.place(rules, champion, witness);
            }
            Effect::Put(name, space) => {
                self.cargo[cargo(name)?.index()] = Whereabouts::On(*space);
                self.judge_cargo(rules, witness);
            }
            &Effect::Cut(a, b) => self.cuts |= 1 << rules.cuts().iter().position(|&cut| cut == (a.min(b), a.max(b)))?,
            &Effect::Gold(amount, space) => match self.team.iter().find(|&hero| self.heroes[hero].space == space) {
                Some(hero) => _ = self.change(hero, Stat::Gold, amount.into(), witness),
                None => self.gold[space] = self.gold[space].saturating_add(amount),
            },
            &Effect::DryWell(space) => {
                self.dry_wells.insert(space);
                self.full_wells.remove(space);
            }
            &Effect::Change(ref who, stat, by) => {
                for hero in self.select(rules, who).iter() {
                    self.change(hero, stat, by.into(), witness);
                }
            }
            &Effect::Cap(ref who, stat, limit) => {
                for hero in self.select(rules, who).iter() {
                    let excess = self.heroes[hero].stat(stat).saturating_sub(limit);
                    self.change(hero, stat, -i16::from(excess), witness);
                }
            }
            &Effect::Share(stat, amount) => {
                let pot = if amount < 0 { Pot::Loss(stat) } else { Pot::Gain(stat) };
                return self.share(pot, amount.unsigned_abs(), self.team);
            }
            &Effect::Offer { pay, gain } => return self.offer(self.team, pay, gain),
            &Effect::Scout(tokens) => return self.scout(tokens),
            Effect::DrawEvent => self.draw_event(rules, witness),
            Effect::Sunrise => self.begin_sunrise(rules, witness),
        }
        None
    }

    pub(super) fn share(&self, pot: Pot, left: u8, among: HeroSet) -> Option<Prompt> {
        let among = among.filter(|hero| pot != Pot::Loss(Stat::Gold) || self.heroes[hero].gold > 0);
        (left > 0 && !among.is_empty()).then_some(Prompt::Share { pot, left, among })
    }

    pub(super) fn offer(&self, to: HeroSet, pay: (Stat, u8), gain: (Stat, u8)) -> Option<Prompt> {
        let to = to.iter().find(|&hero| self.heroes[hero].can_pay(pay.0, pay.1))?;
        Some(Prompt::Offer { to, pay, gain })
    }

    pub(super) fn scout(&self, left: u8) -> Option<Prompt> {
        (left > 0 && !(self.fog() - self.seen_fog).is_empty()).then_some(Prompt::Scout { left })
    }

    fn select(&self, rules: &Rules, who: &Who) -> HeroSet {
        self.team.filter(|hero| {
            let sheet = &self.heroes[hero];
            match who {
                Who::Everyone => true,
                Who::Finder => hero == self.turn,
                Who::Heroes(heroes) => heroes.contains(&hero),
                Who::Below(stat, limit) => sheet.stat(*stat) < *limit,
                Who::Between(low, high) => (*low..=*high).contains(&sheet.space),
                Who::On(feature) => rules.spaces_with(*feature).contains(sheet.space),
            }
        })
    }

    fn place(&mut self, rules: &Rules, mut creature: Creature, witness: &mut impl Witness) {
        let (kind, roads) = (creature.kind, self.roads(rules));
        if self.scatter {
            let printed = rules.first_roads();
            let spared = rules.legend().cargo_ids().flat_map(|id| [rules.cargo(id).goal, rules.entrance(id).1]);
            let others = (roads.neighbours(creature.space) - spared.collect()).iter();
            let no_nearer = others.filter(|&other| printed.march_length(other) >= printed.march_length(creature.space));
            creature.space = self.chance.scatter(no_nearer.collect()).unwrap_or(creature.space);
        }
        let on_map = self.creatures.iter().filter(|other| other.kind == kind).count();
        if self.outcome().is_some() || on_map >= rules.figures().creature(kind).figures.into() {
            return;
        }
        match self.creatures.landing(roads, creature.space) {
            Some(Space::CASTLE) => {
                witness.see(Event::Breached { kind, from: creature.space });
                if let Some(loss) = self.take_shield() {
                    self.end(Outcome::Lost(loss), witness);
                }
            }
            Some(at) => {
                self.creatures.insert(Creature { space: at, ..creature });
                witness.see(Event::Appeared { kind, at });
                self.judge_cargo(rules, witness);
            }
            None => {}
        }
    }
}

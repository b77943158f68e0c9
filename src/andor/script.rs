//! Runs legend cards, event cards, fog tokens and the sunrise, pausing wherever somebody must choose.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{Effect, Event, Feature, HeroSet, Letter, Overtime, Pot, Prompt, Rules, Scenario, Stage, State, Witness};

/// What remains to be done, last first.
pub(super) type Agenda = ArrayVec<[Task; 24]>;

/// A list of effects, by where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Script {
    Setup,
    Letter(Letter),
    Card(Option<u8>),
    Fog(u8),
    Side(u8),
    Trigger(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    /// A script, from the effect with this index on.
    Run(Script, u8),
    March,
    Narrate,
    /// The side cards that wait on the narrator's letter.
    Scheduled,
    Triggers,
    Reward(u8, HeroSet),
    StartDay,
    #[default]
    FinishTurn,
}

impl Script {
    pub(super) fn effects(self, Scenario { legend, deck, .. }: &Scenario) -> &[Effect] {
        let effects = match self {
            Script::Setup => Some(&legend.setup),
            Script::Letter(letter) => legend.cards.get(&letter),
            Script::Card(None) => deck.first.as_ref(),
            Script::Card(Some(card)) => deck.cards.get(usize::from(card)),
            Script::Fog(token) => legend.fog.get(usize::from(token)).map(|(_, effects)| effects),
            Script::Side(card) => legend.side_cards.values().nth(card.into()),
            Script::Trigger(trigger) => legend.triggers.get(usize::from(trigger)).map(|(_, effects)| effects),
        };
        effects.map_or(&[], Vec::as_slice)
    }

    /// Every script of a scenario, the legend's first and in the order of play.
    pub(super) fn all(Scenario { legend, deck, .. }: &Scenario) -> impl Iterator<Item = Script> {
        let each = |count: usize| (0..=u8::MAX).take(count);
        std::iter::once(Script::Setup)
            .chain(legend.cards.keys().copied().map(Script::Letter))
            .chain(each(legend.fog.len()).map(Script::Fog))
            .chain(each(legend.triggers.len()).map(Script::Trigger))
            .chain(each(legend.side_cards.len()).map(Script::Side))
            .chain(std::iter::once(None).chain(each(deck.cards.len()).map(Some)).map(Script::Card))
    }

    /// The fields, keys and indexes that lead to it.
    pub(super) fn path(self, scenario: &Scenario) -> Vec<String> {
        let within = |steps: &[&str]| ["legend"].iter().chain(steps).map(|step| step.to_string()).collect();
        match self {
            Script::Setup => within(&["setup"]),
            Script::Letter(letter) => within(&["cards", &letter.to_string()]),
            Script::Card(_) => vec!["deck".into()],
            Script::Fog(token) => within(&["fog", &token.to_string(), "1"]),
            Script::Side(card) => {
                within(&["side_cards", scenario.legend.side_cards.keys().nth(card.into()).map_or("", String::as_str)])
            }
            Script::Trigger(trigger) => within(&["triggers", &trigger.to_string(), "1"]),
        }
    }
}

impl State {
    /// Works through the agenda until there is a choice to make or the game is over.
    pub(super) fn resume(&mut self, rules: &Rules, witness: &mut impl Witness) {
        while let Some(task) = self.agenda.pop() {
            if let Some(prompt) = self.perform(rules, task, witness).filter(|_| self.outcome().is_none()) {
                self.prompt = prompt;
                return;
            }
        }
        if self.outcome().is_none() {
            self.prompt = Prompt::Turn(Stage::After);
        }
    }

    /// Plans a look at the legend's triggers, and then `last`.
    pub(super) fn conclude_with(&mut self, rules: &Rules, last: Task) {
        self.agenda.push(last);
        self.agenda.extend((!rules.legend().triggers.is_empty()).then_some(Task::Triggers));
    }

    pub(super) fn begin_sunrise(&mut self, rules: &Rules, witness: &mut impl Witness) {
        self.day += 1;
        self.turn = self.rooster;
        self.props.fury = 0;
        self.team.iter().for_each(|hero| self.heroes[hero].overtime = Overtime::default());
        self.rest_falcons();
        witness.see(Event::Sunrise { day: self.day });
        self.agenda.extend([Task::Narrate, Task::March]);
        self.draw_event(rules, witness);
    }

    /// The card on top of the deck, which is none for the deck's first card.
    pub(super) fn top_card(&mut self, rules: &Rules) -> Option<u8> {
        let deck = &rules.scenario().deck;
        let on_top = deck.first.is_some() && !self.first_card_drawn;
        (!on_top).then(|| {
            self.first_card_drawn = true;
            self.props.next_card.take().unwrap_or_else(|| self.chance.draw(deck.cards.len(), &mut self.discards))
        })
    }

    pub(super) fn draw_event(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let card = self.top_card(rules);
        self.first_card_drawn = true;
        witness.see(Event::Card(card));
        self.agenda.push(Task::Run(Script::Card(card), 0));
    }

    pub(super) fn play_side_card(&mut self, card: u8, witness: &mut impl Witness) {
        witness.see(Event::SideCard(card));
        self.agenda.push(Task::Run(Script::Side(card), 0));
    }

    pub(super) fn narrate(&mut self, rules: &Rules, letter: Letter, witness: &mut impl Witness) {
        self.letter = letter;
        witness.see(Event::Narrator(letter));
        if letter == Letter::LAST {
            return self.judge(rules, witness);
        }
        self.agenda.extend(self.props.scheduled.iter().any(|due| due.0 == letter).then_some(Task::Scheduled));
        self.agenda.push(Task::Run(Script::Letter(letter), 0));
    }

    fn perform(&mut self, rules: &Rules, task: Task, witness: &mut impl Witness) -> Option<Prompt> {
        match task {
            Task::Run(script, index) => {
                let effect = script.effects(rules.scenario()).get(usize::from(index))?;
                self.agenda.push(Task::Run(script, index + 1));
                return self.resolve(rules, effect, witness);
            }
            Task::March => {
                self.march(rules, witness);
                self.full_wells |= rules.spaces_with(Feature::Well) - self.dry_wells - self.hero_spaces();
            }
            Task::Narrate => self.narrate(rules, self.letter.next(), witness),
            Task::Scheduled => {
                let due = self.props.scheduled.iter().position(|due| due.0 == self.letter)?;
                let (_, card) = self.props.scheduled.remove(due);
                self.agenda.push(Task::Scheduled);
                self.play_side_card(card, witness);
            }
            Task::Triggers => {
                let trigger = self.due_trigger(rules)?;
                self.props.fired |= 1 << trigger;
                witness.see(Event::Triggered(trigger));
                self.agenda.extend([Task::Triggers, Task::Run(Script::Trigger(trigger), 0)]);
            }
            Task::Reward(left, among) => return self.share(Pot::Reward, left, among),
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

    pub(super) fn due_trigger(&self, rules: &Rules) -> Option<u8> {
        let mut triggers = rules.legend().triggers.iter().zip(0..);
        triggers.find(|((when, _), at)| self.props.fired >> at & 1 == 0 && self.meets(rules, when)).map(|found| found.1)
    }
}

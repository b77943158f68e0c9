use serde::Serialize;

use super::{Dice, Effect, Hero, Kind, Letter, Outcome, Rules, Space, Stat};

/// Something that followed from an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    Sunrise {
        day: u8,
    },
    /// An event card, counted from 0, or none for the deck's first card.
    Card(Option<u8>),
    Fog {
        space: Space,
        token: u8,
        triggered: bool,
    },
    Narrator(Letter),
    Appeared {
        kind: Kind,
        at: Space,
    },
    Marched {
        kind: Kind,
        from: Space,
        to: Space,
    },
    Breached {
        kind: Kind,
        from: Space,
    },
    Changed {
        hero: Hero,
        stat: Stat,
        by: i16,
    },
    KnockedOut(Hero),
    Rolled {
        hero: Hero,
        dice: Dice,
    },
    Round {
        heroes: u16,
        creature: u16,
        dice: Dice,
    },
    Defeated {
        kind: Kind,
        at: Space,
    },
    BrokenOff,
    Ended(Outcome),
}

/// Hears what happens. `()` hears nothing, at no cost.
pub trait Witness {
    fn see(&mut self, event: Event);
}

impl Witness for () {
    fn see(&mut self, _: Event) {}
}

impl Witness for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}

impl Event {
    pub fn describe(&self, rules: &Rules) -> String {
        let text = |effects: &[Effect]| effects.iter().map(Effect::to_string).collect::<Vec<_>>().join("; ");
        let faces = |dice: Dice| dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        let scenario = rules.scenario();
        match *self {
            Event::Sunrise { day } => format!("Sunrise of day {day}"),
            Event::Card(None) => format!("First event: {}", text(scenario.deck.first.as_deref().unwrap_or_default())),
            Event::Card(Some(card)) => format!("Event {}: {}", card + 1, text(&scenario.deck.cards[usize::from(card)])),
            Event::Fog { space, token, triggered } => {
                let verb = if triggered { "gives" } else { "hides" };
                format!("The fog on {space} {verb} {}", text(&scenario.legend.fog[usize::from(token)].1))
            }
            Event::Narrator(letter) => match scenario.legend.cards.get(&letter) {
                Some(card) => format!("Letter {letter}: {}", text(card)),
                None => format!("Letter {letter}"),
            },
            Event::Appeared { kind, at } => format!("A {kind} appears on {at}"),
            Event::Marched { kind, from, to } => format!("The {kind} on {from} moves to {to}"),
            Event::Breached { kind, from } => format!("The {kind} from {from} enters the castle"),
            Event::Changed { hero, stat, by } => format!("{by:+} {stat} for the {hero}"),
            Event::KnockedOut(hero) => format!("The {hero} is knocked out"),
            Event::Rolled { hero, dice } => format!("The {hero} rolls {}", faces(dice)),
            Event::Round { heroes, creature, dice } => {
                format!("The creature rolls {}: heroes {heroes}, creature {creature}", faces(dice))
            }
            Event::Defeated { kind, at } => format!("The {kind} on {at} is defeated"),
            Event::BrokenOff => "The battle is broken off".into(),
            Event::Ended(outcome) => outcome.describe(rules),
        }
    }
}

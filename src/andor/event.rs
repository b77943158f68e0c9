use serde::Serialize;

use super::script::Script;
use super::{Creature, Dice, Hero, Item, Kind, Letter, Outcome, Rules, Space, Stat, Thing, Whereabouts, card_text};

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
    SideCard(u8),
    Scheduled {
        letter: Letter,
        card: u8,
    },
    Triggered(u8),
    /// The rest of a card is cancelled.
    Averted,
    /// Somebody has looked at the next event card.
    Foreseen,
    /// A die that is rolled for a card.
    Die(u8),
    /// A creature whose place or nature the card's text alone does not give.
    Risen(Creature),
    Ousted {
        kind: Kind,
        at: Space,
    },
    /// An item comes from stock, or a stone is turned over.
    Issued {
        item: Item,
        to: Whereabouts,
    },
    Used {
        hero: Hero,
        thing: Thing,
    },
    /// A rune stone is laid face down.
    Stone(Space),
    FarmerRescued,
    FarmerLost(Space),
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
    /// Whether it shows something that was hidden, on a board that is not scattered.
    pub fn is_revealing(&self) -> bool {
        use Event::*;
        let stone = matches!(self, Issued { item, .. } if Item::STONES.contains(item));
        stone || matches!(self, Rolled { .. } | Card(_) | Fog { .. } | Die(_) | Stone(_) | Foreseen)
    }

    pub fn describe(&self, rules: &Rules) -> String {
        let text = |script: Script| card_text(script.effects(rules.scenario()));
        let side_card = |card: u8| rules.legend().side_cards.keys().nth(card.into()).cloned().unwrap_or_default();
        let faces = |dice: Dice| dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match *self {
            Event::Sunrise { day } => format!("Sunrise of day {day}"),
            Event::Card(None) => format!("First event: {}", text(Script::Card(None))),
            Event::Card(Some(card)) => format!("Event {}: {}", card + 1, text(Script::Card(Some(card)))),
            Event::Fog { space, token, triggered } => {
                let verb = if triggered { "gives" } else { "hides" };
                format!("The fog on {space} {verb} {}", text(Script::Fog(token)))
            }
            Event::Narrator(letter) => match text(Script::Letter(letter)) {
                card if card.is_empty() => format!("Letter {letter}"),
                card => format!("Letter {letter}: {card}"),
            },
            Event::SideCard(card) => format!("The card \"{}\": {}", side_card(card), text(Script::Side(card))),
            Event::Scheduled { letter, card } => format!("The card \"{}\" will come at {letter}", side_card(card)),
            Event::Triggered(index) => {
                format!("Now that {}: {}", rules.legend().triggers[usize::from(index)].0, text(Script::Trigger(index)))
            }
            Event::Averted => "The event is averted".into(),
            Event::Foreseen => "The next event card is turned up".into(),
            Event::Die(face) => format!("The die shows {face}"),
            Event::Risen(creature) => {
                format!("Here comes {}, of strength {}", creature.describe(rules), creature.strength)
            }
            Event::Ousted { kind, at } => format!("The {kind} on {at} is removed"),
            Event::Issued { item, to: Whereabouts::With(hero) } => format!("A {item} for the {hero}"),
            Event::Issued { item, to: Whereabouts::On(space) } => format!("A {item} lies on {space}"),
            Event::Issued { item, to: Whereabouts::Away } => format!("A {item} goes back to stock"),
            Event::Used { hero, thing } => format!("The {hero} uses {}", thing.name(rules)),
            Event::Stone(space) => format!("A rune stone lies face down on {space}"),
            Event::FarmerRescued => "A farmer reaches the castle, and adds a shield".into(),
            Event::FarmerLost(space) => format!("The farmer on {space} is lost"),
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

//! The rules of Legends of Andor.
//!
//! A [`Scenario`] (board, figures, event deck and legend) is checked once and becomes [`Rules`]. A [`State`] is a plain
//! value that names the one hero who must choose now; every choice, down to keeping a die, is an [`Action`].

mod action;
mod answer;
mod battle;
mod belongings;
mod board;
mod chance;
mod dead_ends;
mod effect;
mod event;
mod figures;
mod fray;
mod goal;
mod hero;
mod invasion;
mod item;
mod legal;
mod legend;
mod letter;
mod march;
mod position;
mod prompt;
mod props;
mod refusal;
mod resolve;
mod review;
mod roads;
mod rules;
mod script;
mod sheet;
mod soundness;
mod space;
mod state;
mod survey;
mod turn;
mod wording;

pub use action::{Action, Thing};
pub use battle::{Battle, Dice, PRINCE_STRENGTH};
pub use board::{Board, Feature};
pub use chance::{Stream, below};
pub use effect::{Amount, Condition, Effect, Stat, Which, Who};
pub use event::{Event, Witness};
pub use figures::{CreatureCard, Figures, HeroCard, Kind};
pub use goal::{Loss, Outcome};
pub use hero::{ByHero, Hero, HeroSet};
pub use item::{Item, Pack, Slot};
pub use legal::{Actions, IllegalAction};
pub use legend::{Cargo, CargoId, Deck, FoeId, Legend};
pub use letter::Letter;
pub use march::{Creature, Creatures, MAX_CREATURES, Stride};
pub use position::BadPosition;
pub use prompt::{Pot, Prompt, Stage};
pub use props::Props;
pub use review::Flaw;
pub use roads::Roads;
pub use rules::{Cast, Cue, Entrance, Rules, Scenario};
pub use sheet::{FREE_HOURS, LAST_HOUR, MAX_STRENGTH, MAX_WILLPOWER, Overtime, Sheet};
pub use space::{BySpace, Space, SpaceSet};
pub use state::{Setup, State, Whereabouts};
pub use turn::PRINCE_STEPS;
pub use wording::card_text;

//! The rules of Legends of Andor.
//!
//! A [`Scenario`] (board, figures, event deck and legend) is checked once and becomes [`Rules`]. A [`State`] is a plain
//! value that names the one hero who must choose now; every choice, down to keeping a die, is an [`Action`].

mod action;
mod battle;
mod board;
mod chance;
mod effect;
mod event;
mod figures;
mod hero;
mod legal;
mod legend;
mod letter;
mod march;
mod position;
mod refusal;
mod roads;
mod rules;
mod script;
mod space;
mod state;
mod turn;

pub use action::{Action, Thing};
pub use battle::{Battle, Dice};
pub use board::{Board, Feature};
pub use chance::{Stream, below};
pub use effect::{Effect, Stat, Who};
pub use event::{Event, Witness};
pub use figures::{CreatureCard, Figures, HeroCard, Kind};
pub use hero::{ByHero, FREE_HOURS, Hero, HeroSet, LAST_HOUR, MAX_STRENGTH, MAX_WILLPOWER, OVERTIME_COST, Sheet};
pub use legal::{Actions, IllegalAction};
pub use legend::{Cargo, CargoId, Deck, Legend};
pub use letter::Letter;
pub use march::{Creature, Creatures, Stride};
pub use position::BadPosition;
pub use roads::Roads;
pub use rules::{Flaw, Rules, Scenario};
pub use space::{BySpace, Space, SpaceSet};
pub use state::{Loss, Outcome, Pot, Prompt, Setup, Stage, State, Whereabouts};

//! The questions that a game can wait on.

use serde::{Deserialize, Serialize};

use super::wording::{card_text, currency, faces, trade};
use super::{Amount, Hero, HeroSet, Item, Outcome, Rules, Stat, State, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The main action is still to come.
    Before,
    Moving,
    /// Moving the prince.
    Leading,
    After,
}

/// What the group is sharing out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pot {
    /// Gold or willpower, in any mix.
    Reward,
    Gain(Stat),
    Loss(Stat),
    /// A ransom, in willpower or, with `gold`, in any mix of the two.
    Toll {
        gold: bool,
    },
}

/// The question that the game is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Turn(Stage),
    /// The hero on turn would like a thing, and goes on from `stage` after the answer.
    Asked {
        of: Hero,
        thing: Thing,
        stage: Stage,
    },

    /// The attacker may invite others.
    Muster,
    Invited(Hero),
    /// The bearer of three rune stones may roll the black die.
    BlackDie(Hero),
    /// The archer may keep the die or roll the next.
    Shoot(Hero),
    /// The wizard may turn one of the dice just rolled.
    TurnDie(Hero),
    /// The hero who has just rolled may use a brew or a herb.
    Boost(Hero),
    /// A shield may take the loss of this round.
    Parry(Hero),
    FightOn(Hero),

    Share {
        pot: Pot,
        left: u8,
        among: HeroSet,
    },
    Hand {
        item: Item,
        left: u8,
    },
    Offer {
        to: Hero,
        pay: Amount,
        gain: Amount,
    },
    Wares {
        to: Hero,
        pay: Amount,
    },
    /// For the first of `among`, and then for the others.
    Gamble {
        among: HeroSet,
        stat: Stat,
        by: [i8; 6],
    },
    Pick {
        left: u8,
        among: HeroSet,
        pay: Amount,
        gain: Amount,
        must: bool,
    },
    Scout {
        left: u8,
    },
    /// This event card is next, unless it is discarded.
    Foresee(u8),
    /// A shield may cancel the card.
    Ward(Hero),
    Ransom {
        price: u8,
        gold: bool,
    },
    /// Which farmer is lost.
    Abandon,

    Over(Outcome),
}

impl Prompt {
    pub fn is_in_battle(self) -> bool {
        use Prompt::*;
        matches!(self, Muster | Invited(_) | BlackDie(_) | Shoot(_) | TurnDie(_) | Boost(_) | Parry(_) | FightOn(_))
    }
}

impl State {
    /// The hero who must answer the prompt.
    pub fn chooser(&self) -> Hero {
        use Prompt::*;
        match self.prompt {
            Invited(hero) | BlackDie(hero) | Shoot(hero) | TurnDie(hero) | Boost(hero) | Parry(hero)
            | FightOn(hero) => hero,
            Asked { of: hero, .. } | Offer { to: hero, .. } | Wares { to: hero, .. } | Ward(hero) => hero,
            Gamble { among, .. } => among.first().unwrap_or(self.turn),
            Scout { .. } => self.team.first().unwrap_or(self.turn),
            Foresee(_) => self.team.iter().last().unwrap_or(self.turn),
            Turn(_) | Muster | Share { .. } | Hand { .. } | Pick { .. } | Ransom { .. } | Abandon | Over(_) => {
                self.turn
            }
        }
    }

    /// What the chooser is being asked, where that is not simply their turn.
    pub fn question(&self, rules: &Rules) -> Option<String> {
        let battle = self.battle.unwrap_or_default();
        let enemy = self.creatures.on(battle.space).map_or(String::new(), |creature| creature.describe(rules));
        let dice = battle.dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        Some(match self.prompt {
            Prompt::Turn(_) | Prompt::Over(_) => return None,
            Prompt::Asked { thing, .. } => format!("give {} to the {}?", thing.name(rules), self.turn),
            Prompt::Muster => format!("invite anybody against {enemy}?"),
            Prompt::Invited(_) => format!("join the {} against {enemy}?", self.turn),
            Prompt::BlackDie(_) => "roll the black die (6 to 12) in place of your own?".into(),
            Prompt::Shoot(hero) => {
                let allowed = rules.figures().hero(hero).dice.at(self.heroes[hero].willpower);
                format!(
                    "rolled {dice}; keep the last? {} more to roll",
                    usize::from(allowed).saturating_sub(battle.dice.len())
                )
            }
            Prompt::TurnDie(_) => format!("the {} rolled {dice}; turn one over?", battle.roller),
            Prompt::Boost(_) => format!("your dice show {dice}; add to them?"),
            Prompt::Parry(_) => format!("use your shield against the loss of {} willpower?", -battle.margin),
            Prompt::FightOn(_) => format!("{enemy} has {} willpower left", battle.willpower),
            Prompt::Share { pot: Pot::Reward, left, .. } => format!("{left} gold or willpower to share"),
            Prompt::Share { pot: Pot::Gain(stat), left, .. } => format!("{left} {stat} to share"),
            Prompt::Share { pot: Pot::Loss(stat), left, .. } => format!("who loses {left} {stat}?"),
            Prompt::Share { pot: Pot::Toll { gold }, left, .. } => format!("who pays {left} {}?", currency(gold)),
            Prompt::Hand { item, left } => format!("who gets a {item}? {left} to hand out"),
            Prompt::Offer { pay, gain, .. } => format!("pay {} {} for {} {}?", pay.1, pay.0, gain.1, gain.0),
            Prompt::Wares { pay, .. } => format!("pay {} {} for an item?", pay.1, pay.0),
            Prompt::Gamble { stat, by, .. } => format!("roll a die for {} {stat}?", faces(&by)),
            Prompt::Pick { pay, gain, .. } => format!("who is to {}?", trade(pay, gain)),
            Prompt::Scout { left } => format!("look under {left} more fog?"),
            Prompt::Foresee(card) => {
                format!(
                    "keep this as the next event? {}",
                    card_text(rules.scenario().deck.cards.get(usize::from(card))?)
                )
            }
            Prompt::Ward(_) => "use your shield against this event?".into(),
            Prompt::Ransom { price, gold } => format!("pay {price} {} to stop this event?", currency(gold)),
            Prompt::Abandon => "which farmer is lost?".into(),
        })
    }
}

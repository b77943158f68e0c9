//! Reads a played game back as the paper does: one plan for each turn, each round survived and each reward.

use super::literal::Step;
use super::{Game, Plan, Role, Topic};
use crate::andor::{Action, Prompt};

/// A question, and what was done about it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub game: Game,
    pub plan: Plan,
}

/// Takes each action of a game with the position it was taken in.
pub fn turns<'a>(actions: impl IntoIterator<Item = (&'a Game, Action)>) -> Vec<Turn> {
    let mut turns = Vec::new();
    let (mut turn, mut reward): (Option<(&Game, Vec<Step>)>, _) = (None, None);
    let close = |open: Option<(&Game, Vec<Step>)>| {
        let (game, steps) = open.filter(|(_, steps)| !steps.is_empty())?;
        Some(Turn { game: game.clone(), plan: Plan::Literal(steps.into()) })
    };
    for (game, action) in actions {
        let answer = |role| Turn { game: game.clone(), plan: Plan::Role(role) };
        match (game.state.prompt, Topic::of_prompt(&game.state), action) {
            (Prompt::Turn(_) | Prompt::Muster, ..) => {
                Step::record(&mut turn.get_or_insert_with(|| (game, Vec::new())).1, action);
                if matches!(action, Action::EndTurn | Action::EndDay) {
                    turns.extend(close(turn.take()));
                }
            }
            (Prompt::Share { left, .. }, Some(_), _) => {
                Step::record(&mut reward.get_or_insert_with(|| (game, Vec::new())).1, action);
                if left == 1 {
                    turns.extend(close(reward.take()));
                }
            }
            (_, Some(_), Action::Accept) => turns.push(answer(Role::Accept)),
            (_, Some(_), Action::Decline) => turns.push(answer(Role::Decline)),
            (_, _, Action::FightOn) => turns.push(answer(Role::FightOn)),
            (_, _, Action::Withdraw) => turns.push(answer(Role::Withdraw)),
            _ => {}
        }
    }
    turns.extend(close(turn));
    turns
}

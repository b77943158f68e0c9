//! Reads a played game back as the paper does: one plan for each turn, each round survived and each reward.

use super::literal::Step;
use super::{Game, Plan, Role, Topic};
use crate::andor::{Action, Prompt};

/// A question, and what was done about it.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The index of its first action.
    pub step: usize,
    pub game: Game,
    pub plan: Plan,
}

/// A turn or reward that is being recorded, with its first step and position.
type Open<'a> = Option<(usize, &'a Game, Vec<Step>)>;

/// Takes each action of a game with the position it was taken in.
pub fn turns<'a>(actions: impl IntoIterator<Item = (&'a Game, Action)>) -> Vec<Turn> {
    let mut turns = Vec::new();
    let (mut turn, mut reward): (Open, _) = (None, None);
    let close = |open: Open| {
        let (step, game, steps) = open.filter(|(.., steps)| !steps.is_empty())?;
        Some(Turn { step, game: game.clone(), plan: Plan::Literal(steps.into()) })
    };
    for (step, (game, action)) in actions.into_iter().enumerate() {
        let answer = |role| Turn { step, game: game.clone(), plan: Plan::Role(role) };
        match (game.state.prompt, Topic::of_prompt(&game.state), action) {
            (Prompt::Turn(_) | Prompt::Muster, ..) => {
                Step::record(&mut turn.get_or_insert_with(|| (step, game, Vec::new())).2, action);
                if matches!(action, Action::EndTurn | Action::EndDay) {
                    turns.extend(close(turn.take()));
                }
            }
            (Prompt::Share { left, .. }, Some(_), _) => {
                Step::record(&mut reward.get_or_insert_with(|| (step, game, Vec::new())).2, action);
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

//! Choices that are arithmetic, not judgement, and are never put to the cases.

use super::odds::{LAST_OF, TURNED};
use crate::andor::{Action, Battle, Pot, Prompt, Rules, Stage, State};

pub(super) fn reflex(rules: &Rules, state: &State) -> Option<Action> {
    Some(match state.prompt {
        Prompt::Turn(Stage::Moving) => Action::Stop,
        Prompt::Turn(Stage::After) => Action::EndTurn,
        Prompt::Muster => Action::Attack,
        Prompt::Shoot(hero) => {
            let dice = state.battle?.dice;
            let left = usize::from(rules.figures().hero(hero).dice.at(state.heroes[hero].willpower))
                .saturating_sub(dice.len());
            if f32::from(*dice.last()?) >= LAST_OF[left] { Action::Keep } else { Action::RollAgain }
        }
        Prompt::TurnDie(wizard) => turn_die(rules, &state.battle?, wizard),
        Prompt::Share { pot, among, .. } => {
            let (hero, stat) = match pot {
                Pot::Gain(stat) => (among.iter().min_by_key(|&hero| state.heroes[hero].stat(stat))?, stat),
                Pot::Loss(stat) => (among.iter().max_by_key(|&hero| state.heroes[hero].stat(stat))?, stat),
                Pot::Reward => return None,
            };
            Action::Assign(hero, stat)
        }
        Prompt::Scout { .. } => {
            let (roads, from) = (state.roads(rules), state.heroes[state.chooser()].space);
            let unseen = state.fog().iter().filter(|&fog| state.known_fog(fog).is_none());
            unseen.min_by_key(|&fog| roads.distance(from, fog)).map_or(Action::Decline, Action::Reveal)
        }
        _ => return None,
    })
}

/// Turns the lowest die if that gains more than saving the turn for her own roll would.
fn turn_die(rules: &Rules, battle: &Battle, wizard: crate::andor::Hero) -> Action {
    let dice = battle.live_dice(rules);
    let (Some(&low), Some(&high)) = (dice.iter().min(), dice.iter().max()) else { return Action::Keep };
    let worth = if battle.pending.contains(wizard) { TURNED } else { 0.0 };
    if f32::from(7 - low) - f32::from(high) > worth { Action::TurnDie(low) } else { Action::Keep }
}

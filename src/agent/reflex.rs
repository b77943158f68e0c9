//! Choices that are arithmetic, not judgement, and are never put to the cases.

use super::odds::{LAST_OF, TURNED};
use crate::andor::{Action, Battle, Dice, Effect, Hero, Item, Pot, Prompt, Rules, Space, Stage, Stat, State};

pub(super) fn reflex(rules: &Rules, state: &State) -> Option<Action> {
    Some(match state.prompt {
        Prompt::Turn(Stage::Moving | Stage::Leading) => Action::Stop,
        Prompt::Turn(Stage::After) => Action::EndTurn,
        Prompt::Muster => Action::Attack,
        Prompt::Shoot(hero) => {
            let dice = state.battle?.dice;
            let left = usize::from(rules.figures().hero(hero).dice.at(state.heroes[hero].willpower))
                .saturating_sub(dice.len());
            if f32::from(*dice.last()?) >= LAST_OF[left] { Action::Keep } else { Action::RollAgain }
        }
        Prompt::TurnDie(wizard) => turn_die(rules, state, &state.battle?, wizard),
        Prompt::Asked { .. } | Prompt::BlackDie(_) => Action::Accept,
        Prompt::Boost(_) => Action::Keep,
        Prompt::Hand { item, .. } => {
            let takers = state.team.filter(|hero| state.can_receive(hero, item)).iter();
            Action::Choose(takers.min_by_key(|&hero| state.heroes[hero].pack.iter().count())?)
        }
        Prompt::Pick { among, pay, gain, .. } => {
            let has = |hero: Hero, stat| i16::from(state.heroes[hero].stat(stat));
            Action::Choose(
                among.iter().min_by_key(|&hero| if pay.1 > 0 { -has(hero, pay.0) } else { has(hero, gain.0) })?,
            )
        }
        Prompt::Foresee(card) => {
            let harms = rules.scenario().deck.cards[usize::from(card)].contains(&Effect::Shieldable);
            if harms { Action::Decline } else { Action::Accept }
        }
        Prompt::Abandon => Action::Abandon(
            state.farmer_spaces().iter().max_by_key(|&at| state.roads(rules).distance(at, Space::CASTLE))?,
        ),
        Prompt::Share { pot, among, .. } => {
            let (hero, stat) = match pot {
                Pot::Gain(stat) => (among.iter().min_by_key(|&hero| state.heroes[hero].stat(stat))?, stat),
                Pot::Loss(stat) => (among.iter().max_by_key(|&hero| state.heroes[hero].stat(stat))?, stat),
                Pot::Toll { .. } => {
                    let payers = [Stat::Gold, Stat::Willpower].map(|stat| among.iter().map(move |hero| (hero, stat)));
                    let able = payers
                        .into_iter()
                        .flatten()
                        .filter(|&(hero, stat)| state.allows(rules, Action::Assign(hero, stat)));
                    able.max_by_key(|&(hero, stat)| state.heroes[hero].stat(stat))?
                }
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

/// Turns the die that gains most, if that is more than saving the turn for her own roll would.
fn turn_die(rules: &Rules, state: &State, battle: &Battle, wizard: Hero) -> Action {
    let (dice, has_helm) = (battle.live_dice(rules), state.heroes[battle.roller].pack.has(Item::Helm));
    let turned = |index: usize| {
        let mut dice: Dice = dice.iter().copied().collect();
        dice[index] = battle.opposite(dice[index]);
        battle.count(&dice, has_helm, rules)
    };
    let Some(best) = (0..dice.len()).max_by_key(|&index| turned(index)) else { return Action::Keep };
    let worth = if battle.pending.contains(wizard) { TURNED } else { 0.0 };
    let gain = f32::from(turned(best)) - f32::from(battle.count(dice, has_helm, rules));
    if gain > worth { Action::TurnDie(dice[best]) } else { Action::Keep }
}

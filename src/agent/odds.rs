//! A quick estimate of how a battle will go.

use std::sync::LazyLock;

use crate::andor::{Creature, Hero, Item, PRINCE_STRENGTH, Rules, Sheet, State};

/// By the number of dice: the mean of the best, of the archer's last when played well, and a creature's result as a
/// multiple of one die's.
const BEST_OF: [f32; 6] = [0.0, 3.5, 4.47, 4.96, 5.24, 5.43];
pub(super) const LAST_OF: [f32; 6] = [0.0, 3.5, 4.25, 4.67, 4.94, 5.13];
const CREATURE_OF: [f32; 6] = [0.0, 1.0, 1.44, 1.8, 2.15, 2.5];
/// What turning a lone die over adds.
pub(super) const TURNED: f32 = 1.5;

const BLACK_DIE: f32 = 8.67;

const EDGES: std::ops::RangeInclusive<i32> = -10..=14;
const ROUNDS: usize = 5;
const WILLPOWER: usize = 12;

/// By rounds left, the creature's willpower and the heroes'.
type Chances = [[[f32; WILLPOWER + 1]; WILLPOWER + 1]; ROUNDS + 1];

static CHANCES: LazyLock<Vec<Chances>> = LazyLock::new(|| EDGES.map(chances).collect());

/// Takes a round's margin to spread round the edge as the heads of 28 coins do, which is close to real dice.
fn chances(edge: i32) -> Chances {
    const COINS: i32 = 28;
    let ways = (0..=COINS).scan(1.0 / (1 << COINS) as f32, |chance, heads| {
        Some((
            edge + heads - COINS / 2,
            std::mem::replace(chance, *chance * (COINS - heads) as f32 / (heads + 1) as f32),
        ))
    });
    let margins: Vec<(i32, f32)> = ways.filter(|&(_, chance)| chance > 1e-4).collect();
    let mut table: Chances = Default::default();
    for rounds in 1..=ROUNDS {
        for (creature, heroes) in
            (1..=WILLPOWER).flat_map(|creature| (1..=WILLPOWER).map(move |heroes| (creature, heroes)))
        {
            let after = |margin: i32| match creature.saturating_sub(margin.max(0) as usize) {
                0 => 1.0,
                left => table[rounds - 1][left][heroes.saturating_sub(-margin.min(0) as usize)],
            };
            table[rounds][creature][heroes] = margins.iter().map(|&(margin, chance)| chance * after(margin)).sum();
        }
    }
    table
}

/// What the heroes' value is above the creature's in an average round. A brew is counted only against a foe.
pub(super) fn edge(
    rules: &Rules,
    state: &State,
    party: impl Iterator<Item = (Hero, Sheet)>,
    creature: &Creature,
    willpower: u8,
) -> f32 {
    let mut value = if state.props.prince == Some(creature.space) { PRINCE_STRENGTH.into() } else { 0.0 };
    for (hero, sheet) in party {
        let (card, pack) = (rules.figures().hero(hero), sheet.pack);
        let dice = usize::from(card.dice.at(sheet.after(1).willpower));
        let brewed = creature.foe.is_some() && pack.uses(Item::Brew) > 0;
        let die = match () {
            () if pack.has_all_stones() => BLACK_DIE,
            () if card.shoots => LAST_OF[dice],
            () if pack.has(Item::Helm) && !brewed => BEST_OF[1] * CREATURE_OF[dice],
            () => BEST_OF[dice],
        };
        let turned = if card.turns_dice { TURNED } else { 0.0 };
        value += f32::from(sheet.strength) + die + turned + if brewed { die + turned } else { 0.0 };
    }
    let card = rules.figures().creature(creature.kind);
    let face = card.faces.iter().map(|&face| f32::from(face)).sum::<f32>() / 6.0;
    let strength = f32::from(creature.strength) + f32::from(state.props.fury);
    value - (strength + face * CREATURE_OF[usize::from(card.dice.at(willpower))])
}

/// The chance that these heroes, as they will be on arrival, beat a creature that has `willpower` left.
pub(super) fn win_chance(
    rules: &Rules,
    state: &State,
    party: impl Iterator<Item = (Hero, Sheet)>,
    creature: &Creature,
    willpower: u8,
) -> f32 {
    let (mut hours, mut stamina, mut size) = (0, 0, 0);
    let counted = party.inspect(|(_, sheet)| {
        (hours, stamina, size) =
            (hours + usize::from(sheet.hours_left()), stamina + usize::from(sheet.willpower), size + 1);
    });
    let edge = (edge(rules, state, counted, creature, willpower) - *EDGES.start() as f32 + 0.5) as usize;
    if size == 0 {
        return 0.0;
    }
    let table = &CHANCES[edge.min(CHANCES.len() - 1)];
    table[(hours / size).min(ROUNDS)][usize::from(willpower).min(WILLPOWER)][(stamina / size).min(WILLPOWER)]
}

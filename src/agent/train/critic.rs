//! A small network that learns the chance to win from a position. It only judges practice, and is thrown away after.

use rand_pcg::Pcg32;

use super::practice::Practice;
use crate::agent::{Reasoning, View};
use crate::andor::{Hero, Item, Prompt, Space, below};
use crate::cbr::Value;

const HIDDEN: usize = 64;
const INPUTS: usize = 1 << 14;
const RATE: f32 = 0.012;

type Layer = [f32; HIDDEN];

/// The inputs that are on.
pub(super) type Features = Vec<u16>;

#[derive(Clone)]
pub(super) struct Critic {
    inputs: Vec<Layer>,
    output: Layer,
}

/// What can be seen on the board, and the query that described it.
pub(super) fn features(view: &View, reasoning: &Reasoning) -> Features {
    let state = view.state;
    let (mut on, mut start) = (Vec::with_capacity(96), 0);
    let mut group = |size: usize, values: &mut dyn Iterator<Item = usize>| {
        on.extend(values.map(|value| (start + value.min(size - 1)) as u16));
        start += size;
    };
    let number = |space: Space| usize::from(space.number());
    let (letter, shields) = (usize::from(state.letter.index()), usize::from(state.shields).min(3));
    group(14 * 4, &mut [letter * 4 + shields].into_iter());
    group(14 * 16, &mut [letter * 16 + state.team.iter().map(|hero| 1 << hero as usize).sum::<usize>()].into_iter());
    for hero in Hero::ALL {
        let sheet = state.team.contains(hero).then_some(state.heroes[hero]);
        let hour = sheet.map(|sheet| if state.awake.contains(hero) { sheet.hour } else { 11 });
        group(Space::LIMIT, &mut sheet.iter().map(|sheet| number(sheet.space)));
        group(12, &mut hour.iter().map(|&hour| hour.into()));
        group(16, &mut sheet.iter().map(|sheet| sheet.willpower.into()));
        group(8 * 4, &mut sheet.iter().map(|sheet| usize::from(sheet.strength.min(7) * 4 + (sheet.gold / 2).min(3))));
    }
    group(4 * Space::LIMIT, &mut state.creatures.iter().map(|c| c.kind as usize * Space::LIMIT + number(c.space)));
    group(Space::LIMIT, &mut state.battle.iter().map(|battle| number(battle.space)));
    group(Space::LIMIT, &mut view.cargo().in_play.then(|| number(view.cargo().place)).into_iter());
    group(2, &mut [usize::from(matches!(state.prompt, Prompt::Share { .. }))].into_iter());
    let described = reasoning.query.iter().enumerate().filter_map(|(attribute, value)| {
        let value = match value.as_ref()? {
            Value::Int(number) => *number as usize,
            Value::Bool(flag) => usize::from(*flag),
            _ => return None,
        };
        Some((start + ((reasoning.situation * 40 + attribute) * 24 + value % 24) % (INPUTS - start)) as u16)
    });
    on.extend(described);
    if view.rules.cast().items || view.foe().is_some() {
        on.extend(campaign_features(view));
    }
    on
}

/// What matters beyond that in the full game. These inputs are counted from the far end.
fn campaign_features(view: &View) -> impl Iterator<Item = u16> {
    let (state, cargo) = (view.state, view.cargo());
    let (day, letter) = (usize::from(state.day.min(7)), usize::from(state.letter.index()));
    let stage = match () {
        () if cargo.is_done => 0,
        () if cargo.is_borne(state) => 1,
        () if cargo.in_play => 2 + view.route().path.len().min(10) / 2,
        () => 8 + view.suspect_fog().len() / 2,
    };
    let lead = view.lead_over_foe().map_or(0, |lead| (lead + 20.0).clamp(0.0, 31.0) as usize);
    let foe = view.foe().map_or(Space::CASTLE, |foe| foe.space);
    let hours = state.awake.iter().map(|hero| usize::from(state.heroes[hero].free_hours())).sum::<usize>();
    let due = |sunrise: usize| {
        (usize::from(view.forecast().entered[sunrise]) + 3).saturating_sub(state.shields.into()).min(7)
    };
    let mut groups = vec![
        (8 * 14, day * 14 + letter),
        (8 * 16, day * 16 + stage),
        (14 * 16, letter * 16 + stage),
        (8 * 9, day * 9 + hours / 4),
        (32, lead),
        (32, (lead + usize::from(view.strength_in_purses())).min(31)),
        (8 * 8, day * 8 + lead / 4),
        (8 * 9, due(0) * 9 + hours / 4),
        (8 * 14, due(1) * 14 + letter),
        (8 * 14, due(2) * 14 + letter),
        (Space::LIMIT, state.props.prince.map_or(127, |prince| prince.number().into())),
        (Space::LIMIT, state.props.witch.map_or(127, |witch| witch.number().into())),
        (9 * 8, state.props.farmers.len() * 8 + usize::from(state.shields.min(7))),
        (14, state.props.scheduled.first().map_or(0, |due| due.0.index().into())),
    ];
    for hero in Hero::ALL {
        let sheet = &state.heroes[hero];
        let uses = |item| usize::from(sheet.pack.uses(item).min(2));
        groups.push((15, sheet.strength.into()));
        groups.push((13, sheet.gold.min(12).into()));
        groups.push((18, uses(Item::Brew) * 6 + uses(Item::Wineskin) * 2 + usize::from(sheet.pack.has(Item::Helm))));
        groups.push((12 * 4, usize::from(view.approach(hero, foe).min(11)) * 4 + stage.min(3)));
    }
    groups.into_iter().scan(INPUTS, |end, (size, value)| {
        *end -= size;
        Some((*end + value.min(size - 1)) as u16)
    })
}

impl Critic {
    pub fn new(rng: &mut Pcg32) -> Self {
        let mut layer = |size: f32| std::array::from_fn(|_| (below(rng, 2001) as f32 / 1000.0 - 1.0) * size);
        Critic { output: layer(0.3), inputs: (0..INPUTS).map(|_| layer(0.04)).collect() }
    }

    fn hidden(&self, features: &Features) -> Layer {
        let mut sums = [0.1; HIDDEN];
        for &input in features {
            sums.iter_mut().zip(&self.inputs[usize::from(input)]).for_each(|(sum, weight)| *sum += weight);
        }
        sums.map(|sum| sum.max(0.02 * sum))
    }

    fn verdict(&self, hidden: &Layer) -> f32 {
        let sum: f32 = hidden.iter().zip(&self.output).map(|(a, b)| a * b).sum();
        1.0 / (1.0 + libm::expf(-sum))
    }

    pub fn value(&self, features: &Features) -> f32 {
        self.verdict(&self.hidden(features))
    }

    pub fn learn(&mut self, games: &[Practice], done: f32) {
        let rate = RATE * (1.0 - 0.8 * done);
        let longest = games.iter().map(|game| game.outlooks.len()).max().unwrap_or(0);
        // Taking the games in turn, each from another place, keeps successive samples unlike.
        for step in 0..longest {
            for (offset, game) in games.iter().enumerate() {
                let Some((features, target)) = game.outlooks.get((step + offset) % longest) else { continue };
                let hidden = self.hidden(features);
                let error = rate * (target - self.verdict(&hidden));
                let pushes: Layer =
                    std::array::from_fn(|i| error * self.output[i] * if hidden[i] > 0.0 { 1.0 } else { 0.02 });
                self.output.iter_mut().zip(hidden).for_each(|(weight, active)| *weight += error * active);
                for &input in features {
                    self.inputs[usize::from(input)].iter_mut().zip(&pushes).for_each(|(weight, push)| *weight += push);
                }
            }
        }
    }
}

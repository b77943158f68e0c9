//! One practice game, and what it says about the ratings and weights that played it.

use rand::Rng;

use super::aid::Aid;
use super::critic::{Critic, Features, features};
use super::models::is_campaign;
use crate::agent::{Casebook, Deed, Game, Reasoning, Shelf, Topic, View};
use crate::andor::{Letter, Rules, Setup, Stream};
use crate::cbr::PlanId;

/// A plan this many points behind is tried `e` times less often.
pub(super) const DARING: f32 = 4.0;
/// How much of the credit for what follows a choice goes to later play, as against the critic's next estimate.
const LAMBDA: f32 = 0.92;
/// The pull toward trying plans that cost little. It fades as the training goes on, as does the consolation.
const CURIOSITY: f32 = 0.012;
/// What a loss that came close is worth, which gives beginners something to climb.
const CONSOLATION: f32 = 0.5;
/// What a win is worth less for each of its last letters used, and for each decision on the way. Without these, agents
/// who cannot lose any more wander about.
const HASTE: f32 = 0.02;
const DAWDLING: f32 = 0.003;
/// The share of positions that the critic learns from, and that the weights do.
const CRITIC_SAMPLE: f32 = 0.4;
const WEIGHT_SAMPLE: f32 = 0.125;

/// A plan that could have been played.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    pub plan: PlanId,
    pub score: f32,
    pub chance: f32,
    /// Its part in the chance of the deed that was played.
    credit: f32,
    /// The same for the deed of the coach's rule of thumb.
    example: f32,
    /// How much a higher score for it would have helped.
    pub pull: f32,
}

pub(super) struct Lesson {
    pub reasoning: Reasoning,
    pub alternatives: Vec<Alternative>,
}

/// A position that the cases seem not to know well enough.
pub(super) struct Doubt {
    pub game: Game,
    pub urgency: f32,
}

pub(super) struct Practice {
    pub won: bool,
    pub lessons: Vec<Lesson>,
    /// Some of the game's positions, each with the value that the critic should have given.
    pub outlooks: Vec<(Features, f32)>,
    /// For each situation, how much a greater weight on each attribute would have helped.
    pub weight_pulls: Vec<Vec<f32>>,
    pub doubt: Option<Doubt>,
}

struct Moment {
    game: Game,
    features: Features,
    lesson: Lesson,
}

impl Practice {
    /// `done` is the share of the training that has gone by.
    pub fn play(rules: &Rules, casebook: &Casebook, critic: &Critic, setup: Setup, done: f32, aid: Aid) -> Practice {
        let imitation = aid.imitation;
        let mut rng = Stream::Player(u32::MAX).of(setup.seed);
        let mut lot = move || (rng.next_u32() >> 8) as f32 / (1 << 24) as f32;
        let (mut game, mut moments) = (Game::new(rules, setup, &mut ()), Vec::with_capacity(128));
        aid.give(&mut game.state, &mut lot);
        game.finish(rules, |game| {
            let view = View::new(rules, game);
            let Some(shelf) = Topic::of(&view).and_then(|topic| casebook.shelf(topic)) else { return view.fallback() };
            let reasoning = shelf.reason(view.hero, shelf.describe(&view));
            let (deed, alternatives) = dare(shelf, &view, &reasoning, lot(), (imitation > 0.0).then(|| view.habit()));
            let features = features(&view, &reasoning);
            moments.push(Moment { game: game.clone(), features, lesson: Lesson { reasoning, alternatives } });
            deed
        });

        let mut practice = Practice {
            won: game.is_won(),
            lessons: Vec::with_capacity(moments.len()),
            outlooks: Vec::new(),
            weight_pulls: casebook.base().situations().iter().map(|s| vec![0.0; s.attributes().len()]).collect(),
            doubt: None,
        };
        let curiosity = CURIOSITY * (1.0 - 0.92 * done);
        let spare = f32::from(Letter::LAST.index() - game.state.letter.index());
        let score = |game: &Game| game.score(rules, CONSOLATION * (1.0 - done));
        // A battle that was worth trying must not count against the strength and nearness that led to it.
        let peaks =
            moments.iter().filter(|moment| !rules.legend().foes.is_empty() && moment.game.state.battle.is_none());
        let best = peaks.rev().take(40).map(|moment| score(&moment.game)).fold(score(&game), f32::max);
        let mut outlook = best * (1.0 - HASTE * (4.0 - spare).max(0.0));
        // In a long game the discount would outweigh the consolation, and teach beginners to lose early.
        let dawdling = if is_campaign(rules) { DAWDLING * 0.2 * done } else { DAWDLING };
        let mut urgencies = 0.0;
        for Moment { game, features, mut lesson } in moments.into_iter().rev() {
            let value = critic.value(&features);
            let surprise = outlook - value;
            if lot() < CRITIC_SAMPLE {
                practice.outlooks.push((features, outlook));
            }
            outlook = (value + LAMBDA * surprise) * (1.0 - dawdling);

            let strangeness = 1.0 - lesson.reasoning.vote.voters.first().map_or(0.0, |hit| hit.similarity as f32);
            let open = 1.0 - lesson.alternatives.iter().map(|option| option.chance).fold(0.0, f32::max);
            let astray: f32 = lesson.alternatives.iter().map(|option| (option.example - option.chance).max(0.0)).sum();
            let urgency = strangeness
                * (0.1 + open)
                * (0.02 + (-surprise).max(0.0) + imitation * astray)
                * if practice.won { 0.3 } else { 1.0 };
            urgencies += urgency;
            if lot() * urgencies < urgency {
                practice.doubt = Some(Doubt { game, urgency: 0.0 });
            }
            if lesson.alternatives.len() > 1 {
                lesson.judge(surprise, curiosity * (0.2 + 0.8 * value), imitation);
                if lot() < WEIGHT_SAMPLE {
                    lesson.weigh(casebook, &mut practice.weight_pulls[lesson.reasoning.situation]);
                }
                practice.lessons.push(lesson);
            }
        }
        if let Some(doubt) = &mut practice.doubt {
            // Sorting by this draws doubts in proportion to their urgency.
            doubt.urgency = urgencies / -libm::logf(lot().max(1e-7));
        }
        practice
    }
}

/// Picks among the plans that fit, the better the likelier. A ruling is simply obeyed.
fn dare(
    shelf: &Shelf,
    view: &View,
    reasoning: &Reasoning,
    lot: f32,
    example: Option<Deed>,
) -> (Deed, Vec<Alternative>) {
    let (mut deeds, mut alternatives) = (Vec::with_capacity(12), Vec::<Alternative>::with_capacity(12));
    for candidate in &reasoning.vote.candidates {
        let score = candidate.score as f32;
        let behind = alternatives.first().map_or(0.0, |best| (best.score - score) / DARING);
        if behind > 7.0 && example.is_none() {
            break;
        }
        let Ok(deed) = view.ground(shelf.plan(candidate)) else { continue };
        if candidate.ruling.is_some() {
            return (deed, Vec::new());
        }
        deeds.push(deed);
        alternatives.push(Alternative {
            plan: candidate.plan,
            score,
            chance: libm::expf(-behind),
            credit: 0.0,
            example: 0.0,
            pull: 0.0,
        });
    }
    let total: f32 = alternatives.iter().map(|option| option.chance).sum();
    alternatives.iter_mut().for_each(|option| option.chance /= total);
    let mut left = lot;
    let picked = alternatives.iter().position(|option| {
        left -= option.chance;
        left < 0.0
    });
    let Some(&deed) = deeds.get(picked.unwrap_or(0)) else { return (view.fallback(), alternatives) };
    let parts = |of: &Deed, alternatives: &mut [Alternative], part: fn(&mut Alternative) -> &mut f32| {
        let same = |other: &Deed| f32::from(u8::from(other.actions == of.actions));
        let whole: f32 = alternatives.iter().zip(&deeds).map(|(option, other)| option.chance * same(other)).sum();
        for (option, other) in alternatives.iter_mut().zip(&deeds) {
            *part(option) = if whole > 0.0 { same(other) * option.chance / whole } else { option.chance };
        }
    };
    parts(&deed, &mut alternatives, |option| &mut option.credit);
    example.iter().for_each(|example| parts(example, &mut alternatives, |option| &mut option.example));
    (deed, alternatives)
}

impl Lesson {
    /// The policy gradient. `curiosity` keeps plans that cost little from being forgotten.
    fn judge(&mut self, surprise: f32, curiosity: f32, imitation: f32) {
        let mean: f32 = self.alternatives.iter().map(|option| option.chance * option.score).sum();
        for option in &mut self.alternatives {
            option.pull = surprise * (option.credit - option.chance)
                - curiosity * option.chance * (option.score - mean) / DARING
                + imitation * (option.example - option.chance);
        }
    }

    /// A weight helps if its attribute is what sets the voters that pulled the right way apart from the others.
    fn weigh(&self, casebook: &Casebook, pulls: &mut [f32]) {
        let Reasoning { situation, query, vote } = &self.reasoning;
        let situation = &casebook.base().situations()[*situation];
        for (voter, (hit, say)) in vote.voters.iter().zip(&vote.says).enumerate() {
            let lead = |option: &Alternative| f32::from(vote.rating(situation, voter, option.plan)) - option.score;
            let help = *say as f32 * self.alternatives.iter().map(|option| option.pull * lead(option)).sum::<f32>();
            for (index, (attribute, pull)) in situation.attributes().iter().zip(&mut *pulls).enumerate() {
                if let Some((query, case)) = query[index].as_ref().zip(situation.value(hit.row, index)) {
                    *pull += help * attribute.similarity(query, case) as f32;
                }
            }
        }
    }
}

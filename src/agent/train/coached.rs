//! Cases from the coach's games, and from games that were saved.

use std::ops::ControlFlow;

use rand::Rng;
use rand_pcg::Pcg32;

use super::curriculum::{Curriculum, Purpose};
use crate::agent::{Agent, Author, Casebook, Game, History, Role, Style, Topic, Turn, View, coach, play_seeds};
use crate::andor::{Rules, below};
use crate::cbr::{Case, CaseBase, Named, Rating, new_id};

/// Rollouts for each plan when the coach gives first cases. Practice refines their ratings later.
const EFFORT: usize = 3;
/// One decision in so many becomes a case, so that the cases come from many games.
const THINNING: usize = 4;

/// The first rating of a plan that the coach could not try. None starts so low that practice would never try it.
const UNTRIED: Rating = -10;

pub(super) fn add(base: &mut CaseBase, situation: usize, mut case: Case, ids: &mut Pcg32) {
    let name = base.situations()[situation].name();
    let mut fresh = std::iter::repeat_with(|| new_id(name, ids.next_u64()));
    case.id = fresh.find(|id| base.situations()[situation].find(id).is_none()).unwrap_or_default();
    // A model whose graph lacks one of this board's spaces cannot hold the case, which is then no loss to skip.
    let _ = base.push(situation, case);
}

/// Adds the coach's cases until there are `wanted`, each rating every plan by its rollouts.
pub(super) fn begin(
    rules: &Rules,
    curriculum: &Curriculum,
    base: &mut CaseBase,
    wanted: usize,
    mut watch: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let casebook = Casebook::new(base.clone()).expect("training starts from cases that bind");
    let mut ids = curriculum.rng(Purpose::Ids, 1);
    let lesson = |nth: u64| {
        let (mut game, mut cases) =
            (Game::new(rules, curriculum.game(Purpose::Coaching, nth as usize), &mut ()), Vec::new());
        game.finish(rules, |game| {
            let view = View::new(rules, game);
            let decision = coach::decide(&view, game, EFFORT);
            let rare = !Topic::of(&view).is_some_and(Topic::is_turn) && nth < 2;
            if rare || below(&mut game.rng(), THINNING) == 0 {
                let case = casebook.blank_case(rules, game, Author::Coach);
                cases.extend(
                    case.map(|(situation, case)| (situation, Case { plans: ratings(&view, &decision.trials), ..case })),
                );
            }
            decision.deed
        });
        cases
    };
    let games = if base.case_count() < wanted { wanted as u64 } else { 0 };
    let flow = play_seeds(0..games, lesson, |games| {
        for (situation, case) in games.into_iter().flatten() {
            if base.case_count() >= wanted {
                return ControlFlow::Break(ControlFlow::Continue(()));
            }
            add(base, situation, case, &mut ids);
        }
        watch(base.case_count()).map_break(ControlFlow::Break)
    });
    flow.break_value().unwrap_or(ControlFlow::Continue(()))
}

/// Each plan's points behind the best, on the futures that both played.
fn ratings(view: &View, trials: &[crate::agent::Trial]) -> Named<Rating> {
    let rate = |role: Role| {
        let Ok(deed) = view.ground_role(role) else { return Some((role.name(), UNTRIED)) };
        let trial = trials.iter().find(|trial| trial.deed.actions == deed.actions)?;
        let behind: f32 = trial.scores.iter().zip(&trials[0].scores).map(|(ours, best)| ours - best).sum();
        let beaten = Rating::from(deed.actions != trials[0].deed.actions);
        Some((role.name(), ((100.0 * behind / trial.scores.len().max(1) as f32) as Rating).clamp(2 * UNTRIED, -beaten)))
    };
    Topic::of(view).into_iter().flat_map(|topic| topic.roles(view.rules)).filter_map(rate).collect()
}

/// Adds a case for each turn. Where the model lets cases vote, a turn that a role plan would have played is recorded
/// as that role; any other is recorded literally.
pub fn adopt(
    rules: &Rules,
    casebook: &Casebook,
    turns: impl IntoIterator<Item = (Turn, Author)>,
    seed: u64,
) -> CaseBase {
    let mut base = casebook.base().clone();
    let mut ids = crate::andor::Stream::Player(base.case_count() as u32).of(seed);
    for (Turn { game, plan, .. }, author) in turns {
        let Some((situation, mut case)) = casebook.blank_case(rules, &game, author) else { continue };
        let view = View::new(rules, &game);
        if base.situations()[situation].model().vote.k > 1 {
            case.plans = view.roles_like(&plan).iter().map(|role| (role.to_string(), 0)).collect();
        }
        if case.plans.is_empty() {
            case.plans.set(&plan.to_string(), Some(0));
        }
        case.labels.owner = Some(view.hero.name().into());
        add(&mut base, situation, case, &mut ids);
    }
    base
}

/// Records the first `wins` games that the coach wins, as the paper recorded its players. It gives up after fifty
/// games for each one wanted, and says how many it recorded.
pub fn record_wins(
    rules: &Rules,
    curriculum: &Curriculum,
    casebook: &Casebook,
    wins: usize,
    mut watch: impl FnMut(usize) -> ControlFlow<()>,
) -> (CaseBase, usize) {
    let coach = Agent { style: Style::Coach, casebook: Default::default() };
    let play = |nth: u64| {
        let history = History::played(rules, &coach, curriculum.game(Purpose::Coaching, nth as usize));
        history.last().is_won().then(|| history.turns())
    };
    let mut won = Vec::new();
    let _ = play_seeds(0..(wins as u64).saturating_mul(50), play, |games| {
        won.extend(games.into_iter().flatten());
        won.truncate(wins);
        watch(won.len())?;
        if won.len() == wins { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let recorded = won.len();
    (
        adopt(rules, casebook, won.into_iter().flatten().map(|turn| (turn, Author::Coach)), curriculum.setup.seed),
        recorded,
    )
}

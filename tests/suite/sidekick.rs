//! Sally's promises, on the shipped levels and on generated ones.

use precedent::andor::{Stream, below};
use precedent::sally::Action::{End, Left, Levitate, Right};
use precedent::sally::{
    Action, Attempt, Budget, Costs, Favour, Level, Line, Manner, Motive, Question, Reason, Reply, Search, Sidekick,
    Timing, Topic, Turn, Who,
};

use crate::sally_rules::{generated, level, shipped, solve};

fn attempt(level: Level, seed: u64) -> Attempt {
    Attempt::new(level.into(), seed)
}

fn put(attempt: &mut Attempt, question: Question, timing: Timing) -> Reply {
    let reply = attempt.ask(question, Manner { timing, ..Manner::default() }, Budget::FULL).unwrap();
    attempt.take(reply.clone());
    reply
}

fn end_turn(attempt: &mut Attempt) -> Reply {
    put(attempt, Question::YourTurn, Timing::Late)
}

fn least(attempt: &Attempt) -> Option<u32> {
    solve(attempt.level(), attempt.state()).map(|plan| plan.cost)
}

fn decide(level: &Level, before: &[Action], costs: Costs) -> Turn {
    let (search, state) = (Search::new(level, costs, Budget::FULL), level.play_all(level.start(), before).unwrap());
    Sidekick { search: &search, seed: 0 }.decide(state, 0).unwrap()
}

fn solvable(seeds: u64) -> impl Iterator<Item = Level> {
    shipped().chain(generated(seeds).filter(|level| solve(level, level.start()).is_some()))
}

#[test]
fn she_finishes_with_a_player_who_plays_best_however_they_break_ties() {
    for (seed, level) in (0..).zip(solvable(500)) {
        let (mut rng, mut game) = (Stream::Player(0).of(seed), attempt(level.clone(), seed));
        let search = Search::new(&level, Costs::default(), Budget::FULL);
        for _ in 0..400 {
            let Some(cost) = least(&game).filter(|_| !game.is_won()) else { break };
            let is_best = |&action: &Action| search.solve_after(game.state(), &[vec![action]], cost).unwrap().is_some();
            let best: Vec<Action> = Action::ALL.into_iter().filter(is_best).collect();
            match best[if seed % 2 == 0 { below(&mut rng, best.len()) } else { 0 }] {
                End => drop(end_turn(&mut game)),
                action => game.play(&[action]).unwrap(),
            }
        }
        assert!(game.is_won(), "{seed} {:#?}", level.sketch().map());
    }
}

#[test]
fn with_her_every_shipped_level_can_be_played_perfectly() {
    for level in shipped() {
        let mut game = attempt(level, 1);
        let perfect = least(&game).unwrap();
        while !game.is_won() && game.cost() < 200 {
            let plan = solve(game.level(), game.state()).unwrap();
            plan.first_turn().iter().for_each(|&action| game.play(&[action]).unwrap());
            end_turn(&mut game);
            assert_ne!(game.state(), plan.from);
        }
        assert_eq!(game.cost(), perfect, "{}", game.level().sketch().name);
    }
}

#[test]
fn nothing_that_she_does_or_agrees_to_makes_a_level_unsolvable() {
    let mut refused = 0;
    for (seed, level) in (0..).zip(solvable(400)) {
        let (mut rng, mut game) = (Stream::Player(0).of(seed), attempt(level.clone(), seed));
        for _ in 0..40 {
            let question = match below(&mut rng, 10) {
                0..4 => {
                    let moved = game.play(&[Action::ALL[below(&mut rng, 3)]]).is_ok();
                    _ = moved && least(&game).is_none() && game.undo();
                    continue;
                }
                4..8 => Question::YourTurn,
                _ => Question::Favour(Favour::ALL[below(&mut rng, Favour::ALL.len())]),
            };
            // Stepping off the ledge is the player's own doing.
            let Ok(handed) = level.play(game.state(), End) else { break };
            if question != Question::YourTurn || solve(&level, handed).is_some() {
                refused += usize::from(put(&mut game, question, Timing::Late).lines == [Line::Stock(Topic::Unsafe)]);
                assert!(least(&game).is_some(), "{question:?} {:#?}", level.sketch().map());
            }
        }
    }
    assert!(refused > 5, "{refused}");
}

#[test]
fn a_longer_way_that_works_can_be_asked_for() {
    let room = level(".....d... ...####.. ......... .s.S.D...");
    let mut game = attempt(room, 0);
    game.play(&[Right; 6]).unwrap();
    assert_eq!(put(&mut game, Question::Favour(Favour::Left), Timing::Late).actions, [End, Left, End]);
    assert_eq!(put(&mut game, Question::Favour(Favour::Wait), Timing::Late).actions, [End, End]);
    assert_eq!(put(&mut game, Question::Favour(Favour::Door), Timing::Late).actions, [End, Right, Right, Right, End]);
    assert_eq!(
        put(&mut game, Question::Favour(Favour::Lever), Timing::Late).lines,
        [Line::Stock(Topic::Unable(Favour::Lever))]
    );
    assert_eq!(put(&mut game, Question::Favour(Favour::Lift), Timing::Late).actions, [End, Levitate, End]);
    game.play(&[Left, Left]).unwrap();
    assert!(game.is_won());
}

#[test]
fn a_player_who_insists_is_lifted_on_the_second_or_third_turn() {
    let turns = |seed| {
        let mut game = attempt(level("....... ..###.. ....... .sSD..d"), seed);
        put(&mut game, Question::Favour(Favour::Door), Timing::Late);
        (1..6).find(|_| end_turn(&mut game).actions.contains(&Levitate))
    };
    let turns: Vec<_> = (0..20).map(turns).collect();
    assert!(turns.contains(&Some(2)) && turns.contains(&Some(3)), "{turns:?}");
    assert!(turns.iter().all(|turns| matches!(turns, Some(2 | 3))), "{turns:?}");
}

#[test]
fn she_helps_before_she_heads_for_her_door_and_says_why_she_waits() {
    let (room, costs) = (level("....d ...## ..... s.S.D"), Costs::default());
    assert_eq!(decide(&room, &[Right, Right, End], costs).actions, [Levitate, Right, Right]);
    assert_eq!(decide(&room, &[End], costs).motive, Motive::Waits(Reason::NothingUseful));
    let reason = |map, before| decide(&level(map), before, costs).motive;
    assert_eq!(reason("..D .sS d##", &[End]), Motive::Waits(Reason::Home));
    assert_eq!(reason("..#..d #.#.## ...... .sS..D", &[End]), Motive::Waits(Reason::SarahFirst));
    assert_eq!(reason("#.#D sS#d", &[End]), Motive::Waits(Reason::NoSolution));
}

#[test]
fn the_idle_cost_buys_help_but_never_busywork() {
    // Either can fetch the key: Sarah for 2, or Sally, from her door and back, for 4.
    let room = level("..#...D ..Asa.S d######");
    assert!(decide(&room, &[End], Costs::default()).actions.is_empty());
    let eager = decide(&room, &[End], Costs { idle: 3, levitate: 4, ..Costs::default() });
    assert_eq!((eager.motive, &eager.actions[..2]), (Motive::Spares, &[Left, Left][..]));

    for level in solvable(500).filter(|level| !level.is_won(&level.start())) {
        let (turn, best) = (decide(&level, &[End], Costs::default()), solve(&level, level.start()).unwrap());
        let rest =
            solve(&level, level.play_all(level.start(), &[&[End], &turn.actions[..]].concat()).unwrap()).unwrap();
        let total = Costs::default().sum(&turn.actions) + rest.cost;
        let spared = rest.share(Who::Sarah, Costs::default()) < best.share(Who::Sarah, Costs::default());
        assert!(total == best.cost || total == best.cost + 1 && spared, "{:#?}", level.sketch().map());
    }
}

/// To the left is a shaft that no lift leads out of.
pub const SHAFT: &str = ".##### .#.... ..sSdD .#####";

#[test]
fn a_dead_end_is_told_when_the_player_likes_and_can_be_undone() {
    let trapped = || {
        let mut game = attempt(level(SHAFT), 0);
        end_turn(&mut game);
        [Left, Left].into_iter().for_each(|action| game.play(&[action]).unwrap());
        game
    };
    let told_on = |timing| {
        let mut game = trapped();
        (1..8).find(|_| (put(&mut game, Question::YourTurn, timing), game.is_dead_end()).1)
    };
    assert_eq!(Timing::ALL.map(told_on), [Some(1), Some(3), None]);

    let mut game = trapped();
    let lifts = (0..40).filter(|_| put(&mut game, Question::YourTurn, Timing::OnRequest).actions.contains(&Levitate));
    assert!((10..40).contains(&lifts.count()));
    put(&mut game, Question::HowAreWe, Timing::OnRequest);
    assert!(game.is_dead_end());
    put(&mut game, Question::TakeUsBack, Timing::Late);
    assert_eq!((game.is_dead_end(), least(&game), game.cost()), (false, Some(2), 2));
}

#[test]
fn a_detour_is_remarked_on_when_the_player_likes() {
    let remarked_on = |timing, steps: usize| {
        let mut game = attempt(level("........ ....sSdD"), 0);
        game.play(&vec![Left; steps]).unwrap();
        let is_remark = |line: &Line| matches!(line, Line::Stock(Topic::Detour | Topic::EarlierDetour));
        (1..6).find(|_| put(&mut game, Question::YourTurn, timing).lines.iter().any(is_remark))
    };
    assert_eq!(Timing::ALL.map(|timing| remarked_on(timing, 3)), [Some(1), Some(3), None]);
    assert_eq!(remarked_on(Timing::AtOnce, 2), None);
}

#[test]
fn hints_grow_more_exact_and_no_line_comes_twice_running() {
    let mut game = attempt(level("....d ...## ..... s.S.D"), 0);
    let mut hint =
        || (put(&mut game, Question::Hint, Timing::Late), game.said().next().unwrap().to_string(), game.mark());
    let [vague, marked, exact] = [hint(), hint(), hint()];
    assert!(vague.1.contains("a lift") && vague.2.is_none());
    assert_eq!(marked.2.map(|spot| (spot.row(), spot.column())), Some((3, 2)));
    assert_eq!(exact.1, "Exactly this: right 2, then end the turn.");
    (0..12).for_each(|_| _ = end_turn(&mut game));
    assert!(game.said().zip(game.said().skip(1)).take(11).all(|(now, before)| now != before));
}

//! Times the puzzles: `cargo bench --bench puzzles`. Each figure is the best of several runs.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use precedent::agent::{History, Style};
use precedent::andor::{HeroSet, Setup, Stream, below};
use precedent::files::builtin::LEVELS;
use precedent::files::{CaseFile, LevelFile, SavedGame, load_rules};
use precedent::sally::{Action, Attempt, Budget, Costs, Favour, Level, Manner, Question, Search, Sketch, Verdict};
use precedent::tui::{Input, Key, Launch, PuzzleLaunch, Screen, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let clock = Instant::now();
        std::hint::black_box(work());
        clock.elapsed()
    };
    (0..runs).map(time).min().unwrap().as_secs_f64() * 1e3
}

fn report(what: &str, mut millis: Vec<f64>) {
    millis.sort_by(f64::total_cmp);
    println!("{what:52} median {:8.3} ms   worst {:8.3} ms", millis[millis.len() / 2], millis[millis.len() - 1]);
}

fn reachable(level: &Level, most: usize) -> usize {
    let (mut seen, mut open) = (HashSet::from([level.start()]), vec![level.start()]);
    while let Some(state) = open.pop().filter(|_| seen.len() < most) {
        open.extend(
            Action::ALL.into_iter().filter_map(|it| level.play(state, it).ok()).filter(|&next| seen.insert(next)),
        );
    }
    seen.len()
}

/// Her answers to a player who plays best half the time, and otherwise wanders, insists, asks for things
/// and runs into dead ends.
fn answers(level: &Arc<Level>) -> Vec<f64> {
    let mut times = Vec::new();
    for seed in 0..8 {
        let (mut rng, mut game) = (Stream::Player(0).of(seed), Attempt::new(level.clone(), seed));
        for _ in 0..25 {
            if below(&mut rng, 2) == 0 {
                (0..below(&mut rng, 6)).for_each(|_| _ = game.play(&[Action::ALL[below(&mut rng, 3)]]));
            } else if let Ok(Some(plan)) = Search::new(level, Costs::default(), Budget::FULL).solve(game.state()) {
                _ = game.play(plan.first_turn());
            }
            if game.is_won() || game.is_dead_end() {
                game.back_to(0);
            }
            let favour = Question::Favour(Favour::ALL[below(&mut rng, Favour::ALL.len())]);
            let question = [favour, Question::Hint].get(below(&mut rng, 8)).copied().unwrap_or(Question::YourTurn);
            let ask = || game.ask(question, Manner::default(), Budget::FULL).unwrap();
            times.push(best_of(3, ask));
            game.take(ask());
        }
    }
    times
}

/// A random room whose small door is walled in, so that every state has to be searched.
fn unsolvable(side: usize, seed: u64) -> Option<Level> {
    let (mut rng, mut tiles) = (Stream::Player(0).of(seed), vec![b'.'; side * side]);
    for letter in "#".repeat(tiles.len() / 7).bytes().chain("L".repeat(side / 3).bytes()).chain(*b"aAAbBBDsS") {
        tiles[below(&mut rng, side * side)] = letter;
    }
    (tiles[0], tiles[1], tiles[side]) = (b'd', b'#', b'#');
    Level::new(Sketch::new(seed, None, &tiles.chunks(side).map(String::from_utf8_lossy).collect::<Vec<_>>()).ok()?).ok()
}

/// From each key to its frame, at 200×50, on the last level.
fn keys(first: &str, timed: &str) -> Vec<f64> {
    let rules = Arc::new(load_rules("1").unwrap());
    let history = History::new(&rules, Setup { heroes: HeroSet::ALL, seed: 1, scatter: false });
    let (game, folder) = (SavedGame::new(rules, Style::Cases, "paper", history), tempfile::tempdir().unwrap());
    let run = |_| {
        let launch = Launch::local(CaseFile::load("paper").unwrap(), game.clone(), Style::Cases, None, Duration::ZERO);
        let puzzles = PuzzleLaunch { level: Some(LevelFile::built_in(LEVELS.len() - 1)), ..PuzzleLaunch::default() };
        let launch = Launch { screen: Screen::Puzzles, puzzles, ..launch };
        let mut session = Session::new(launch, Some(folder.path().join("journals")), Arc::new(|| {})).unwrap();
        let press = |key| {
            best_of(1, || {
                session.handle(Input::Key(if key == '⎋' { Key::Esc } else { Key::Char(key) }));
                session.draw(&mut Buffer::empty(Rect::new(0, 0, 200, 50)));
            })
        };
        let times = ["⎋", first, timed].concat().chars().map(press).skip(1 + first.len()).collect::<Vec<_>>();
        "qd".chars().for_each(|key| session.handle(Input::Key(Key::Char(key))));
        times
    };
    (0..5).map(run).reduce(|best, next| best.into_iter().zip(next).map(|(a, b)| a.min(b)).collect()).unwrap()
}

fn main() {
    let mut all = Vec::new();
    for index in 0..LEVELS.len() {
        let level = Arc::new(LevelFile::built_in(index).level().unwrap());
        let (plan, times) = (Verdict::of(&level, Budget::FULL).unwrap().plan.unwrap(), answers(&level));
        let (cost, actions, states) = (plan.cost, plan.actions.len(), reachable(&level, usize::MAX));
        report(
            &format!("Sally, level {:2}: cost {cost}, {actions} actions, {states} states", index + 1),
            times.clone(),
        );
        all.extend(times);
    }
    report("Sally, all levels", all);

    let solve = |level: &Level| Search::new(level, Costs::default(), Budget::FULL).solve(level.start());
    let rooms = (0..).filter_map(|seed| unsolvable(12 + seed as usize % 4, seed));
    let large = rooms.map(|level| (reachable(&level, 340_000), level)).filter(|it| (300_000..340_000).contains(&it.0));
    for (states, level) in large.take(3) {
        assert_eq!(solve(&level), Ok(None));
        report(&format!("settle {states} states, with no solution"), vec![best_of(7, || solve(&level))]);
    }
    let huge = (0..).filter_map(|seed| unsolvable(100, seed)).find(|level| solve(level).is_err()).unwrap();
    report("refuse a level past the limit of states", vec![best_of(2, || solve(&huge))]);

    report("a key in play", keys("", "lllhhhh llllhrhhhh H  uuu"));
    report("a key in play, with the inspector", keys("i", "lllhhhh llllhrhhhh H  uuu"));
    report("a key in the editor", keys("e", "#uj#ul#uLuj#u]u}u"));
}

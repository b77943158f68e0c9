//! The puzzle's rules, its solver and the levels that ship.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::path::Path;

use precedent::andor::{Stream, below};
use precedent::files::builtin::LEVELS;
use precedent::files::{LevelFile, Source};
use precedent::sally::Action::{End, Left, Levitate, Right, Rotate};
use precedent::sally::{
    Action, Budget, Colour, Costs, Gravity, Level, Place, Plan, Refusal, Search, Sketch, State, Unsettled, Verdict,
};

/// Its rows, with spaces between.
pub fn level(map: &str) -> Level {
    Level::new(Sketch::new("test", None, &map.split(' ').collect::<Vec<_>>()).unwrap()).unwrap()
}

pub fn shipped() -> impl Iterator<Item = Level> {
    (0..LEVELS.len()).map(|index| LevelFile::built_in(index).level().unwrap())
}

pub fn solve(level: &Level, from: State) -> Option<Plan> {
    Search::new(level, Costs::default(), Budget::FULL).solve(from).unwrap()
}

pub fn generated(usual: u64) -> impl Iterator<Item = Level> {
    crate::random_keys::seeds(usual).filter_map(|seed| {
        let mut rng = Stream::Player(0).of(seed);
        let (width, height) = (4 + below(&mut rng, 4), 4 + below(&mut rng, 3));
        let mut tiles = vec![b'.'; width * height];
        let walls = "#".repeat(tiles.len() / 6);
        for letter in walls.bytes().chain(b"LaALbB".iter().copied().skip(below(&mut rng, 3))).chain(*b"dDsS") {
            let at = below(&mut rng, tiles.len());
            tiles[at] = letter;
        }
        let map: Vec<_> = tiles.chunks(width).map(String::from_utf8_lossy).collect();
        Level::new(Sketch::new(seed, None, &map).unwrap()).ok()
    })
}

fn after(level: &Level, actions: &[Action]) -> State {
    level.play_all(level.start(), actions).unwrap()
}

#[test]
fn sarah_fits_where_sally_does_not_and_keys_are_taken_in_a_fall() {
    let room = level("s#.. a#.. A#S. .#.. d.D.");
    assert_eq!((room.start().sarah, room.start().sally), (Place::new(4, 0), Place::new(4, 2)));
    assert!(room.start().has(Colour::A) && room.is_won(&room.start()));
    assert_eq!(solve(&room, room.start()).unwrap().actions, []);

    let tunnel = level("d#..D .sS..");
    assert_eq!(after(&tunnel, &[Left]).sarah, Place::new(1, 0));
    assert_eq!(tunnel.play_all(tunnel.start(), &[End, Left]), Err(Refusal::Blocked));
    assert_eq!(tunnel.play(tunnel.start(), Levitate), Err(Refusal::NotSally));
}

#[test]
fn a_lift_passes_its_own_barrier_and_the_ledge_lasts_for_sarahs_turn() {
    let room = level(".d. A#. a.. sSD");
    let lifted = after(&room, &[End, Levitate]);
    assert_eq!((lifted.sarah, lifted.ledge()), (Place::new(0, 0), Some(Place::new(1, 0))));
    assert_eq!(room.play(lifted, Levitate), Err(Refusal::NoRoom));
    assert_eq!(room.play_all(lifted, &[End, Right, Left]).unwrap().sarah, Place::new(0, 0));
    let dropped = room.play_all(lifted, &[End, End]).unwrap();
    assert_eq!((dropped.sarah, dropped.ledge()), (Place::new(3, 0), None));
}

#[test]
fn a_lever_turns_gravity_left_and_jams_where_sally_cannot_lie() {
    let room = level("d..D .... SsL.");
    let turned = after(&room, &[Right, Rotate]);
    assert_eq!((turned.gravity, turned.sally, turned.head()), (Gravity::Left, Place::new(2, 0), Place::new(2, 1)));
    assert_eq!(room.play(turned, Left).unwrap().sarah, Place::new(1, 0));
    assert_eq!(room.play(room.start(), Rotate), Err(Refusal::NoLever));
    let shaft = level(".#dD S#sL");
    assert_eq!(shaft.play_all(shaft.start(), &[Right, Rotate]), Err(Refusal::Jammed));
}

#[test]
fn a_key_may_be_left_behind() {
    let room = level("a#.... .#sdSD");
    assert_eq!(solve(&room, room.start()).unwrap().cost, 2);
}

/// Uniform-cost search, which also holds the bound to every step that it takes.
fn least_cost(level: &Level, costs: Costs) -> Option<u32> {
    let (mut states, mut settled) = (vec![level.start()], HashMap::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, index))) = queue.pop() {
        let state = states[index];
        if level.is_won(&state) {
            assert_eq!(level.lower_bound(&state, costs), 0);
            return Some(cost);
        } else if settled.insert(state, ()).is_some() {
            continue;
        }
        for (action, next) in Action::ALL.into_iter().filter_map(|it| Some((it, level.play(state, it).ok()?))) {
            assert!(level.lower_bound(&state, costs) <= costs.of(action) + level.lower_bound(&next, costs));
            queue.push(Reverse((cost + costs.of(action), states.len())));
            states.push(next);
        }
    }
    None
}

#[test]
fn the_solver_agrees_with_uniform_cost_search() {
    let mut solved = [0, 0];
    for (nth, level) in generated(700).enumerate() {
        let costs = [Costs::default(), Costs { walk: 3, rotate: 7, levitate: 2, idle: 0 }][nth % 2];
        let plan = Search::new(&level, costs, Budget::FULL).solve(level.start()).unwrap();
        assert_eq!(plan.as_ref().map(|plan| plan.cost), least_cost(&level, costs), "{:#?}", level.sketch().map());
        assert!(plan.iter().all(|plan| level.is_won(&after(&level, &plan.actions))));
        solved[usize::from(plan.is_some())] += 1;
    }
    assert!(solved.iter().all(|&count| count > 80), "{solved:?}");
}

/// The fixtures lie beside a checkout, and are no part of it.
#[test]
fn the_solver_matches_the_fixtures_if_they_are_there() {
    let folder = Path::new("../shared/sally/levels");
    let Ok(text) = std::fs::read_to_string(folder.join("expected.json")) else { return };
    for (name, cost) in serde_json::from_str::<HashMap<String, Option<u32>>>(&text).unwrap() {
        let level = LevelFile::parse(Source::read(&folder.join(&name)).unwrap()).unwrap().level().unwrap();
        assert_eq!(solve(&level, level.start()).map(|plan| plan.cost), cost, "{name}");
    }
}

#[test]
fn a_search_past_its_limit_gives_no_verdict() {
    let level = shipped().last().unwrap();
    let search = |budget| Search::new(&level, Costs::default(), budget).solve(level.start());
    assert_eq!(search(Budget { states: 100, ..Budget::FULL }), Err(Unsettled::TooLarge(100)));
    assert_eq!(search(Budget { stop: &|| true, ..Budget::FULL }), Err(Unsettled::Stopped));
}

#[test]
fn the_shipped_levels_teach_then_take_both_and_grow_harder() {
    let verdicts: Vec<Verdict> = shipped().map(|level| Verdict::of(&level, Budget::FULL).unwrap()).collect();
    let costs: Vec<u32> = verdicts.iter().map(|verdict| verdict.plan.as_ref().unwrap().cost).collect();
    assert!(verdicts.len() >= 16 && verdicts[4..].iter().all(Verdict::takes_both));
    assert!(costs[4..].is_sorted(), "{costs:?}");
    assert!(verdicts.iter().filter(|verdict| verdict.plan.as_ref().unwrap().actions.len() > 40).count() >= 4);

    let can_do_without = |index: usize, action| {
        Search::new(&shipped().nth(index).unwrap(), Costs::default(), Budget::FULL).can_do_without(action).unwrap()
    };
    assert!(!can_do_without(0, End) && !can_do_without(2, Levitate) && !can_do_without(3, Rotate));
    assert!([0, 1, 3].into_iter().all(|index| can_do_without(index, Levitate)));
    assert!(shipped().take(3).all(|level| !level.has_lever()) && shipped().nth(1).unwrap().keys().count() > 0);
    for whole in shipped() {
        let map = whole.sketch().map().join(" ");
        for key in ["a", "b", "c"].into_iter().filter(|key| map.contains(key)) {
            let keyless = level(&map.replace(key, "."));
            assert_eq!(solve(&keyless, keyless.start()), None, "{} without {key}", whole.sketch().name);
        }
    }
    assert_eq!(std::fs::read_dir("data/levels").unwrap().count(), LEVELS.len());
}

#[test]
fn a_malformed_map_gets_its_row_column_and_cause() {
    let wide = format!("\"{}\"", ".".repeat(101));
    for (map, message) in [
        (r#""....", "sSxD""#, "row 2, column 3: 'x' is no tile"),
        (r#""....", "sSdD.", "....""#, "row 2, column 5: all rows must be as long"),
        (r#""s...", "sSdD""#, "row 2, column 1: Sarah's start is on the map a second time"),
        (r#"".A..", "sSdD""#, "row 2, column 2: Sally is two tiles tall"),
        (r#""sSdD""#, "row 1, column 2: Sally is two tiles tall"),
        (r#""....", "sSd.""#, "the map lacks Sally's door"),
        ("", "the map is empty"),
        (&wide, "row 1, column 101: the map is past the limit of 100 columns"),
    ] {
        let source = Source::new("f.ron", format!("(name: \"x\",\nmap: [{map}])"));
        let error = LevelFile::parse(source).and_then(|file| file.level()).unwrap_err();
        assert!(error.lines[0].starts_with(&format!("f.ron:2: {message}")), "{error}");
    }
}

#[test]
fn any_edit_is_saved_whole_and_keeps_the_comments() {
    let texts = [
        "\u{feff}// mine\r\n(\r\n  name: \"x\", // short\r\n  map: [\r\n    \"    \", // sky\r\n    \"    \",\r\n    \"sSdD\" // ground\r\n  ]\r\n)\r\n",
        "/* mine */ Level(map: [\"....\", /* sky */ \"sSdD\"], hint: Some(\"h\"), name: \"x\") // short, ground",
    ];
    for seed in 0..300 {
        let (mut rng, text) = (Stream::Player(0).of(seed), texts[seed as usize % 2]);
        let file = LevelFile::parse(Source::new("f.ron", text)).unwrap();
        let mut sketch = file.sketch.clone();
        assert_eq!(file.patched(&sketch), text);
        for _ in 0..4 {
            let (row, column, flag) =
                (below(&mut rng, sketch.height()), below(&mut rng, sketch.width()), below(&mut rng, 2) > 0);
            match below(&mut rng, 5) {
                0 => sketch.stretch_down(row, flag),
                1 => sketch.stretch_across(column, flag),
                2 => sketch.hint = flag.then(|| "a \"new\" hint".into()),
                3 => sketch.name = "é\\".into(),
                _ => sketch.paint(row, column, precedent::sally::Tile::Wall),
            }
            let saved = file.patched(&sketch);
            assert!(["mine", "short", "sky", "ground"].iter().all(|comment| saved.contains(comment)), "{saved}");
            assert_eq!(
                LevelFile::parse(Source::new("f.ron", &saved)).map(|file| file.sketch),
                Ok(sketch.clone()),
                "{saved}"
            );
        }
    }
}

#[test]
fn a_mangled_level_is_refused_or_can_be_searched() {
    let (pieces, mut read) =
        (["", "#", ".", "s", "S", "D", "L", "a", "A", "\"", ",", "\n", "\\", "漢", "\u{301}", "//"], 0);
    for seed in crate::random_keys::seeds(1000) {
        let mut rng = Stream::Player(0).of(seed);
        let mut text: Vec<String> = LEVELS[below(&mut rng, 6)].1.chars().map(String::from).collect();
        for _ in 0..=below(&mut rng, 4) {
            let at = below(&mut rng, text.len());
            text[at] = pieces[below(&mut rng, pieces.len())].into();
        }
        match LevelFile::parse(Source::new("l.ron", text.concat())).and_then(|file| file.level()) {
            Ok(level) => {
                read += 1;
                assert!(
                    Search::new(&level, Costs::default(), Budget::FULL).solve(level.start()).is_ok(),
                    "seed {seed}"
                );
            }
            Err(error) => assert!(error.lines[0].starts_with("l.ron"), "seed {seed}: {error}"),
        }
    }
    assert!(read > 0);
}

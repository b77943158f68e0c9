//! How agents decide, how well they play, and training.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use precedent::agent::train::{self, Curriculum, Training};
use precedent::agent::{
    Agent, Audited, Breakpoint, Casebook, Comparison, Decision, FACETS, FIRST_TEST_SEED, Game, History, Next, Plan,
    Report, Role, Style, Tally, View,
};
use precedent::andor::{HeroSet, Outcome, Setup, Stream, below};
use precedent::cbr::{Case, CaseBase, Edit, Sharing};
use precedent::files::{CaseFile, SavedGame, Source, write_cases};

use crate::common::{RULES, cases, setup};

static DEFAULT: LazyLock<CaseBase> = LazyLock::new(|| CaseFile::load("default").unwrap().base);

fn agent(style: Style, base: &CaseBase) -> Agent {
    Agent { style, casebook: Arc::new(Casebook::new(base.clone()).unwrap()) }
}

fn tally(agent: &Agent, setup: Setup, games: u64) -> Tally {
    let mut tally = Tally::default();
    (0..games).for_each(|nth| {
        tally.add(&Report::play(&RULES, agent, Setup { seed: FIRST_TEST_SEED + nth, ..setup }, |_, _| {}))
    });
    tally
}

fn at(position: &str) -> Game {
    Game::from_position(&RULES, &format!("1 {position}")).unwrap()
}

fn ground(position: &str, plan: &str) -> String {
    let game = at(position);
    let from = game.state.heroes[game.state.chooser()].space;
    View::new(&RULES, &game)
        .ground(&plan.parse().unwrap())
        .map_or_else(|misfit| format!("✗ {misfit}"), |deed| deed.describe(&RULES, from))
}

#[test]
fn roles_are_grounded_in_todays_board() {
    const OPENING: &str = "B1 s1 tW D3:2/7/0@2 W14:2/7/4@0 A25:2/7/0@0 cg3,g13,g19 w5,35";
    const ERRAND: &str = "I3 tD D36:2/7/0@3 W43:2/7/0@0. p36 cg39,g47,g32 b1";
    for (position, plan, deed) in [
        (OPENING, "hunt urgent", "walk 14-3 (1 h)"),
        (OPENING, "hunt next", "walk 14-6-13 (2 h)"),
        (OPENING, "buy strength", "walk 14-18 (1 h), buy strength 2 times"),
        (OPENING, "drink", "walk 14-2-0-5 (3 h), drink"),
        (OPENING, "join ally", "✗ no ally hunting"),
        (&format!("{OPENING} !Dh19"), "join ally", "walk 14-3-19 (2 h)"),
        (OPENING, "carry", "✗ no cargo here"),
        (OPENING, "fight on", "✗ not now"),
        ("B1 tA D3:2/7/0@2 A2:2/7/0@0 cg3", "hunt urgent", "fight on 3, invite the dwarf"),
        ("B1 tD D0:2/3/0@6 A2:2/7/0@0 cg3", "hunt urgent", "✗ too far today"),
        (ERRAND, "carry", "✗ no safe stop"),
        (ERRAND, "clear route", "walk 36-38-39 (2 h)"),
        ("I3 tD D63:2/7/0@7 W43:2/7/0@0 p63 b1", "rush", "take the parchment, walk 63-57 (1 h)"),
        ("I3 tD D38:2/7/0@7 W43:2/7/0@0 pD cg39 b1", "shelter", "walk 38-16 (1 h), put down the parchment"),
        ("I3 tD D38:2/7/0@7 W43:2/7/0@0 pD b1", "end day", "put down the parchment, end the day"),
    ] {
        assert_eq!(ground(position, plan), deed, "{plan} at {position}");
    }
}

#[test]
fn the_full_games_plans_are_grounded() {
    let rules = crate::common::legend("2").unwrap();
    for (position, plan, deed) in [
        (
            "tA A25:2/7/0@0 D0:2/7/0@0 cg21 +(farmers:[On(24)])",
            "rescue farmer",
            "walk 25-24 (1 h), take a farmer, walk 24-22-20-4-0 (4 h)",
        ),
        ("tD D4:2/7/0@0 W0:2/7/0@0 cg1 +(farmers:[With(Dwarf)])", "hunt urgent", "put down a farmer, walk 4-1 (1 h)"),
        (
            "tD D38:2/7/3@5+Wineskin W0:2/7/0@0",
            "buy cheaply",
            "use a wineskin for a step, walk 38-39-43-71 (2 h), buy strength 3 times",
        ),
        ("tD D7:2/7/0@0 W0:2/7/0@0 f8=1,11,13=7 u1", "search", "walk 7-11-13 (2 h)"),
        ("tW W6:2/7/2@0 D0:2/7/0@0", "fund miner", "walk 6-0 (1 h), give a coin to the dwarf 2 times"),
        (
            "tD D61:2/7/0@0+Falcon W1:2/7/0@0 p61",
            "send cargo",
            "take the herb, send the falcon to the warrior, give the herb to the warrior",
        ),
        (
            "tD D1:2/7/0@0+Brew+Brew+Telescope W1:2/7/0@0 p1",
            "carry",
            "put down a telescope, take the herb, walk 1-0 (1 h)",
        ),
        ("tD D1:2/7/0@0 W1:2/7/0@0 cs51^20#0. +(prince:Some(72))", "prince to foe", "move the prince to 51"),
        ("tD D1:2/7/3@0 W1:2/7/0@0 +(witch:Some(0))", "buy brew", "walk 1-0 (1 h), buy a brew"),
    ] {
        let game = Game::from_position(&rules, &format!("2 A1 s1 {position}")).unwrap();
        let grounded = View::new(&rules, &game).ground(&plan.parse().unwrap()).unwrap();
        let words = grounded.describe(&rules, game.state.heroes[game.state.turn].space);
        assert_eq!(words, deed, "{plan} at {position}");
    }
}

#[test]
fn a_literal_plan_is_replayed_without_what_the_rules_refuse() {
    const HERE: &str = "B1 tD D0:2/7/0@5 W0:2/7/0@0 cg3";
    assert_eq!(ground(HERE, "pick up, walk to 19"), "walk 0-1-3-19 (3 h)");
    assert_eq!(ground(HERE, "walk to 57"), "walk 0-6-13-16-48-47 (5 h)", "as far as overtime goes");
    assert_eq!(ground(HERE, "fight together, pass"), "pass");
    assert_eq!(ground(HERE, "fight"), "✗ the rules refuse it");
    for text in ["walk to 19, pick up, give 2 gold to archer", "1 gold, 1 willpower", "buy 2 strength, end the day"]
        .into_iter()
        .chain(Role::ALL.iter().map(|role| role.name()))
    {
        assert_eq!(text.parse::<Plan>().unwrap().to_string(), text);
    }
    assert!("hunt urgnt".parse::<Plan>().unwrap_err().contains("did you mean \"hunt urgent\""));
}

#[test]
fn attributes_describe_the_position() {
    let game = at("C2 s1 tW D0:2/7/0@0 W14:2/7/0@3 cg1,g3,g4,g6");
    let read = |name: &str| {
        FACETS.iter().find(|facet| facet.name == name).unwrap().read(&View::new(&RULES, &game)).unwrap().to_string()
    };
    let names = [
        "castle falls in",
        "kills due today",
        "kills due tomorrow",
        "hours to urgent",
        "hours left",
        "letter",
        "hours to cargo",
        "can fight",
    ];
    assert_eq!(names.map(read), ["1", "2", "3", "1", "7", "C", "3", "false"]);
}

const TWO_CASES: &str = r#"(game: "andor", situations: [(name: "basic", attributes: [(name: "hour", weight: 1, type: Integer(0, 10), measure: Linear)])],
    cases: {"basic": [(id: "a", owner: "warrior", plans: {"wait": 0}, values: {"hour": 0}), (id: "b", owner: "dwarf", plans: {"carry": 0}, values: {"hour": 9})]})"#;

#[test]
fn with_own_cases_and_no_plan_that_fits_the_hero_ends_the_day() {
    let (mut base, game) = (cases(TWO_CASES).base, at("B1 tD D0:2/7/0@0 W0:2/7/0@0"));
    let decide =
        |base: &CaseBase| -> Decision { agent(Style::Cases, base).casebook.decide(&View::new(&RULES, &game)).unwrap() };
    assert_eq!(decide(&base).plan, Some(Plan::Role(Role::Wait)));
    base.sharing = Sharing::Own;
    assert!(decide(&base).is_fallback());
    assert_eq!(decide(&base).deed.actions[..], [precedent::andor::Action::EndDay]);
}

#[test]
fn names_that_mean_nothing_in_andor_are_refused_with_their_line() {
    let error = |from, to| cases(&TWO_CASES.replace(from, to)).casebook().unwrap_err().lines.remove(0);
    assert_eq!(error("\"carry\"", "\"cary\""), "f.ron:2: there is no plan \"cary\"; did you mean \"carry\"?");
    assert_eq!(error("\"hour\"", "\"huor\""), "f.ron:1: there is no Andor attribute \"huor\"; did you mean \"hour\"?");
}

#[test]
fn the_shipped_cases_reach_their_targets() {
    let (default, compact) = (agent(Style::Cases, &DEFAULT), CaseFile::load("compact").unwrap().base);
    let plain = tally(&default, setup(0), 1000);
    assert!(plain.rate() >= 0.99 && plain.fallbacks * 100 < plain.decisions, "{plain}");
    assert!(tally(&default, Setup { scatter: true, ..setup(0) }, 500).rate() >= 0.8);
    assert!(HeroSet::teams().all(|heroes| tally(&default, Setup { heroes, ..setup(0) }, 100).rate() >= 0.8));
    assert!(compact.case_count() <= 503 && tally(&agent(Style::Cases, &compact), setup(0), 1000).rate() >= 0.98);
    assert!(
        [&*DEFAULT, &compact]
            .iter()
            .flat_map(|base| base.situations())
            .flat_map(|s| s.cases())
            .all(|case| case.labels.ruling.is_none())
    );
}

#[test]
fn the_cases_do_the_deciding() {
    let (mut dealt, mut rng) = (DEFAULT.clone(), Stream::Player(0).of(1));
    for (index, situation) in DEFAULT.situations().iter().enumerate() {
        let mut values: Vec<_> = situation.cases().map(|case| case.values).collect();
        let cases =
            situation.cases().map(|case| Case { values: values.swap_remove(below(&mut rng, values.len())), ..case });
        dealt.apply(Edit::Replace(index, cases.enumerate().collect())).unwrap();
    }
    assert!(tally(&agent(Style::Cases, &dealt), setup(0), 300).rate() < 0.1);
}

#[test]
fn the_coach_wins_without_cases_and_random_play_does_not() {
    let alone = |style| Agent { style, casebook: Arc::default() };
    assert!(tally(&alone(Style::Coach), setup(0), 2).wins >= 1);
    assert_eq!(tally(&alone(Style::Random), setup(0), 200).wins, 0);
}

#[test]
fn revision_rescues_games_that_the_vote_loses() {
    let base = CaseFile::load("compact").unwrap().base;
    let play =
        |agent: &Agent, seed| Report::play(&RULES, agent, Setup { scatter: true, ..setup(seed) }, |_, _| {}).is_win();
    let (voting, revising) = (agent(Style::Cases, &base), agent(Style::Revised, &base));
    assert!((0..).filter(|&seed| !play(&voting, seed)).take(3).any(|seed| play(&revising, seed)));
}

#[test]
fn no_agent_can_tell_two_games_apart_by_what_is_hidden() {
    let history = History::played(&RULES, &agent(Style::Cases, &DEFAULT), setup(5));
    let game = history.game(history.decisions().nth(20).unwrap().0).clone();
    let mut other = game.clone();
    other.state = game.state.redrawn(99);
    for style in [Style::Cases, Style::Revised, Style::Coach] {
        assert_eq!(agent(style, &DEFAULT).next(&RULES, &game), agent(style, &DEFAULT).next(&RULES, &other));
    }
}

#[test]
fn a_recorded_position_gives_its_cases_values_again() {
    for situation in DEFAULT.situations() {
        for (index, attribute) in situation.attributes().iter().enumerate() {
            let filled = precedent::agent::Facet::named(&attribute.name).unwrap().fill(&RULES, situation);
            assert!(
                filled.iter().enumerate().all(|(row, value)| value.as_ref() == situation.value(row, index)),
                "{}",
                attribute.name
            );
        }
    }
}

#[test]
fn intervals_match_the_textbook() {
    let report = |seed, won: bool| Report {
        seed,
        outcome: if won { Outcome::Won } else { Outcome::Lost(precedent::andor::Loss::Time) },
        ..Report::play(&RULES, &Agent { style: Style::Random, casebook: Arc::default() }, setup(1), |_, _| {})
    };
    let mut comparison = Comparison::default();
    (0..21).for_each(|seed| comparison.add(&report(seed, seed == 0), &report(seed, (1..9).contains(&seed))));
    assert_eq!(comparison.ours.to_string(), "1 of 21: 4.8% (95% interval 0.8 to 22.7)");
    // Bonett and Price: 2/23 - 9/23, give or take 1.96 * sqrt((11/23 - (7/23)^2) / 23).
    assert_eq!(
        (comparison.to_string(), comparison.verdict().name()),
        ("-33.3 points (95% interval -55.8 to -5.1)".into(), "worse")
    );
}

#[test]
fn breakpoints_find_games() {
    let (paper, good) = (agent(Style::Cases, &CaseFile::load("paper").unwrap().base), agent(Style::Cases, &DEFAULT));
    let found = |agent, text| Audited::play(&RULES, agent, setup(1), Some(&Breakpoint::parse(text).unwrap())).found;
    let Next::Decide(first) = good.next(&RULES, &Game::new(&RULES, setup(1), &mut ())) else { panic!() };
    let voter = first
        .reasoning
        .map(|reasoning| {
            format!("voter = {}", DEFAULT.situations()[reasoning.situation].id(reasoning.vote.voters[1].row))
        })
        .unwrap();
    assert!(
        ["letter >= H and plan ~ fetch", "margin < 50", "situation = carry", &voter]
            .into_iter()
            .all(|text| found(&good, text))
    );
    assert!(
        !["fallback", "similarity < 0.2", "letter < B", "case = nobody"].into_iter().any(|text| found(&good, text))
    );
    let fell = Report::play(&RULES, &paper, setup(1), |_, _| {}).outcome.name() == "castle fell";
    assert!(fell && found(&paper, "breach"));
    assert!(
        ["plan = hnut urgent", "similarity < 80", "plan hunt"].into_iter().all(|text| Breakpoint::parse(text).is_err())
    );
    assert!(Breakpoint::parse("brech").unwrap_err().cause.contains("did you mean \"breach\""));
}

#[test]
fn a_saved_game_replays_and_a_damaged_one_names_its_step() {
    let history = History::played(&RULES, &agent(Style::Cases, &DEFAULT), setup(3));
    let text = SavedGame::new(RULES.clone(), Style::Cases, "default", history.clone()).write();
    let read = |text: &str| SavedGame::parse(&Source::new("g.ron", text));
    assert_eq!(read(&text).unwrap().history.last(), history.last());
    assert_eq!(read(&text).unwrap().write(), text);

    let first = text.lines().position(|line| line.contains("(action:")).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let with =
        |step: usize, line: &str| [&lines[..first + step - 1], &[line], &lines[first + step..]].concat().join("\n");
    let other = if lines[first + 1].contains("Dwarf") {
        "(action: Assign(Wizard, Gold)"
    } else {
        "(action: Assign(Dwarf, Gold)"
    };
    let legal_but_other = format!("{other}{}", &lines[first + 1][lines[first + 1].find(", check").unwrap()..]);
    for (damaged, step) in [
        (lines[..first + 30].join("\n"), 30),
        (with(2, &legal_but_other), 2),
        (with(9, "(action: Reveal(8), check: 1),"), 9),
        ([&lines[..first + 40], &lines[lines.len() - 2..]].concat().join("\n"), 41),
    ] {
        let error = read(&damaged).unwrap_err().lines.remove(0);
        assert!(error.contains(&format!("at step {step}:")), "{error}");
    }
    assert!(read(&text.replace("seed: 3", "seed: 4")).unwrap_err().lines[0].contains("at step"));
}

fn training(games: usize, max_cases: usize) -> Training<'static> {
    Training { curriculum: Curriculum { setup: setup(1), mixed: false }, games, max_cases, without: &[] }
}

#[test]
fn training_from_nothing_learns_to_win() {
    let start = Casebook::new(train::empty(&RULES, &[])).unwrap();
    let (base, progress) = training(20_000, 250).run(&RULES, start, |_| ControlFlow::Continue(()));
    assert!(base.case_count() <= 250 && progress.games == 20_000);
    assert!(tally(&agent(Style::Cases, &base), setup(0), 200).rate() > 0.7);
}

#[test]
fn training_is_repeatable_and_leaves_kept_cases_and_their_order_alone() {
    let mut start = CaseFile::load("compact").unwrap().base;
    let marked = start.situations()[0].cases().take(20).enumerate().map(|(row, mut case)| {
        (case.labels.keep, case.labels.ruling) = (row > 0, (row == 0).then_some(1.0));
        (row, case)
    });
    start.apply(Edit::Replace(0, marked.collect())).unwrap();
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            training(1500, 300).run(&RULES, Casebook::new(start.clone()).unwrap(), |_| ControlFlow::Continue(())).0
        })
    };
    let trained = run(1);
    assert_eq!(write_cases(&trained), write_cases(&run(3)));
    let (before, after) = (&start.situations()[0], &trained.situations()[0]);
    assert!(trained.case_count() <= 300 && (0..20).all(|row| before.case(row) == after.case(row)));
    let old_rows: Vec<usize> = (0..after.len()).filter_map(|row| before.find(after.id(row))).collect();
    assert!(
        old_rows.is_sorted()
            && old_rows
                .iter()
                .any(|&row| after.find(before.id(row)).is_some_and(|now| after.case(now) != before.case(row)))
    );
}

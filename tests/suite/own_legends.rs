//! Legends that users write.

use std::sync::Arc;

use precedent::agent::{Agent, FIRST_TEST_SEED, Report, Style};
use precedent::andor::Action::*;
use precedent::andor::{Hero, Loss, Outcome, State};
use precedent::files::{CaseFile, Source, builtin, vet_rules};

use crate::common::{Table, setup, space};

fn legend(fields: &str) -> Source {
    Source::new(
        "my.ron",
        format!("(\nid: \"my\", name: \"Mine\", events: \"silver\", shields: (3, 2, 1),\n{fields}\n)"),
    )
}

const GOAL: &str = "cargo: [(name: \"key\", goal: 9)], setup: [Put(\"key\", 7)],";

#[test]
fn built_in_legends_have_no_dead_ends() {
    for (name, text) in builtin::LEGENDS {
        assert_eq!(vet_rules(&Source::new(name, *text)).unwrap().legend().id, *name);
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    let many = |count: usize, text: &str| text.repeat(count);
    let chain = "\"a\": [Play(\"b\")], \"b\": [Play(\"c\")], \"c\": [Play(\"d\")], \"d\": []";
    let wide = format!("\"a\": [{}], \"b\": [{}]", many(60, "Play(\"b\"),"), many(60, "Fury(0),"));
    for (fields, cause) in [
        ("cards: {\"B\": [Roll([Prince(3), Prince(73)])]}".into(), "there is no space 73"),
        ("cards: {\"B\": [Roll([Witch])]}".into(), "a die picks one of 2, 3 or 6 effects"),
        ("cards: {\"B\": [NoHour(3)]}".into(), "overtime is the hours 8 to 10"),
        ("cards: {\"B\": [Play(\"x\")]}".into(), "\"x\" is not in the legend's side_cards"),
        ("cards: {\"B\": [Farmers([1, 2, 3, 4, 5, 6, 7, 8, 9])]}".into(), "there is room for 8 farmers"),
        ("cards: {\"N\": [Witch]}".into(), "this card is never played: the game ends on N"),
        ("cards: {\"B\": [JumpToN], \"C\": [Witch]}".into(), "the narrator jumps to N at B"),
        (
            "cards: {\"A\": [Cut(7, 9), Cut(8, 9), Cut(9, 15)]}".into(),
            "this goal cannot be reached: no way leads the key from 7 to 9",
        ),
        ("cards: {\"C\": [], \"C\": []}".into(), "\"C\" is given twice"),
        ("cards: {}, triggers: [(Delivered(\"key\"), [])]".into(), "the game is won before it"),
        ("cards: {}, fog: [(5, [Farmers([1, 2])])]".into(), "there is room for 8 farmers"),
        ("cards: {}, foes: [\"x\"]".into(), "no card brings the x into play"),
        ("cards: {}, triggers: [(WitchFound, [])]".into(), "this trigger can never fire: no card brings the witch"),
        ("cards: {}, triggers: [(Defeated(\"x\"), [])]".into(), "\"x\" is not in the legend's foes"),
        (
            "cards: {}, foes: [\"x\"], triggers: [(Defeated(\"x\"), [Champion(kind: Gor, at: 3, foe: \"x\")])]".into(),
            "no card that is ever played brings the x",
        ),
        (
            "foes: [\"x\"], cards: {\"B\": [Champion(kind: Gor, at: 3, foe: \"x\", strength: (90, 9, 9))]}".into(),
            "2 heroes can never beat a strength of 90",
        ),
        (
            "cards: {\"D\": [At(\"C\", \"a\")]}, side_cards: {\"a\": []}".into(),
            "the narrator never plays a card on C after this",
        ),
        (
            "cards: {}, side_cards: {\"a\": [Play(\"b\")], \"b\": [If(WitchFound, Play(\"a\"))]}".into(),
            "this card would never end",
        ),
        (format!("cards: {{\"B\": [Play(\"a\")]}}, side_cards: {{{chain}}}"), "only 3 deep"),
        (format!("cards: {{}}, side_cards: {{{wide}}}"), "a card may set off at most 1000 effects"),
        (format!("cards: {{}}, triggers: [{}]", many(9, "(HeroOn(3), []),")), "there is room for 8 triggers"),
    ] {
        let error = vet_rules(&legend(&format!("{GOAL}\n{fields}"))).unwrap_err().lines.join("\n");
        let line = if cause.contains("from 7 to 9") { 3 } else { 4 };
        assert!(
            error.lines().any(|text| text.contains(cause) && text.starts_with(&format!("my.ron:{line}:"))),
            "{cause}: {error}"
        );
    }
    let doomed = vet_rules(&legend("judged_at_n: true, setup: [Place(Gor, [0, 0])], cards: {}")).unwrap_err();
    assert!(doomed.lines[0].contains("over before it begins"));
    assert!(vet_rules(&legend("setup: [], cards: {}")).unwrap_err().lines[0].contains("a legend needs a goal"));
}

#[test]
fn a_trigger_fires_once_and_a_foe_in_the_castle_loses() {
    let trigger = "(HeroOn(0), [Champion(kind: Troll, at: 1, foe: \"x\"), Change(Finder, Gold, 1)])";
    let rules =
        Arc::new(vet_rules(&legend(&format!("foes: [\"x\"], setup: [], cards: {{}}, triggers: [{trigger}]"))).unwrap());
    let mut table = Table { state: State::new(&rules, setup(1), &mut ()), rules, events: Vec::new() };
    assert_eq!(table.walk(&[0]).creatures(), "", "a move must end there");
    table.play(&[Stop, EndTurn, Step(space(2)), Stop, EndTurn]);
    assert_eq!((table.creatures(), table.sheet(Hero::Dwarf)[2]), ("t1".into(), 1));
    assert_eq!(table.sleep().state.outcome(), Some(Outcome::Lost(Loss::Castle)));
}

#[test]
fn agents_play_legends_with_no_cargo() {
    for goal in
        ["judged_at_n: true, setup: []", "foes: [\"x\"], setup: [Champion(kind: Gor, at: 3, still: true, foe: \"x\")]"]
    {
        let text = legend(&format!("{goal}, cards: {{}}")).text.replace("silver", "golden");
        let rules = vet_rules(&Source::new("my.ron", text)).unwrap();
        for (name, _) in builtin::CASE_BASES {
            let casebook = Arc::new(CaseFile::load(name).unwrap().casebook().unwrap());
            Report::play(&rules, &Agent { style: Style::Cases, casebook }, setup(1), |_, _| {});
        }
        let coach = Agent { style: Style::Coach, casebook: Arc::default() };
        assert_eq!(Report::play(&rules, &coach, setup(1), |_, _| {}).outcome, Outcome::Won);
    }
}

#[test]
fn the_manuals_example_is_the_built_in_legend() {
    let (_, text) = builtin::LEGENDS.iter().find(|legend| legend.0 == "lantern").unwrap();
    assert!(std::fs::read_to_string("docs/legends.md").unwrap().contains(text));
}

#[test]
fn each_legends_default_cases_win_it_and_its_saved_games_open() {
    let shell = crate::commands::Shell::new();
    for (name, least) in [("2-easy", 140), ("2", 100), ("lantern", 160)] {
        let line = format!("eval --legend {name} --seed {FIRST_TEST_SEED}");
        let result = shell.json(&format!("{line} --games 200"));
        assert!(
            result["wins"].as_u64().unwrap() >= least && result["fallbacks"].as_u64().unwrap() < 200,
            "{name}: {result}"
        );
        assert!(shell.json(&format!("{line} --games 300 --agent random"))["wins"].as_u64().unwrap() < 3);
        shell.run(&format!("{line} --games 1 --save-games {name}"));
        let last = shell.json(&format!("replay {name}/{FIRST_TEST_SEED}.ron"));
        assert!(last["state"]["position"].as_str().unwrap().starts_with(&format!("{name} ")));
    }
}

#[test]
fn training_learns_a_legend_from_its_file() {
    let shell = crate::commands::Shell::new();
    let foe = "Champion(kind: Skral, at: 16, strength: (6, 9, 12), still: true, foe: \"guard\")";
    let fields = format!("foes: [\"guard\"], setup: [Share(Gold, 4), {foe}], cards: {{\"D\": [JumpToN]}}");
    shell.write("my.ron", &legend(&fields).text.replace("silver", "golden"));
    shell.run("train --legend my.ron --games 1500 --max-cases 60 -o mine.ron");
    let wins =
        |options: &str| shell.json(&format!("eval --legend my.ron --games 100 {options}"))["wins"].as_u64().unwrap();
    assert!(wins("--cases mine.ron") > 70 && wins("--agent random") < 10);
    shell.fails("eval --cases mine.ron", 1, "are from the legend \"my\": give its file with --legend");
    shell.fails("eval --cases my.ron", 1, "this is a legend, not a case base");
}

#[test]
fn a_foe_is_never_ousted_and_a_side_card_may_come_twice() {
    let foe = "Champion(kind: Troll, at: 60, still: true, foe: \"x\")";
    let setup_card = format!("{foe}, Champion(kind: Gor, at: 60, ousts: true), At(\"B\", \"a\"), At(\"C\", \"a\")");
    let cards = "cards: {\"D\": [Ransom(price: (1, 1, 1)), JumpToN], \"E\": []}, side_cards: {\"a\": []}";
    let rules = Arc::new(vet_rules(&legend(&format!("foes: [\"x\"], setup: [{setup_card}], {cards}"))).unwrap());
    let table = Table { state: State::new(&rules, setup(1), &mut ()), rules, events: Vec::new() };
    assert_eq!(
        (table.creatures(), table.state.outcome(), table.state.props.scheduled.len()),
        ("g59 t60".into(), None, 2)
    );
}

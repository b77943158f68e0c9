//! Whatever the vocabulary can say is refused, or plays to an end. `FUZZ_SEEDS` makes the run longer.

use std::sync::Arc;

use precedent::agent::{Agent, Plan, Report, Style};
use precedent::andor::{HeroSet, Setup, State, Stream, below};
use precedent::files::{CaseFile, Source, parse_rules};
use rand_pcg::Pcg32;

use crate::random_keys::seeds;

/// A capital after `$` stands for a choice: a space, number, letter, kind, item, stat, who, condition or effect.
#[rustfmt::skip]
const EFFECTS: &[&str] = &[
    "Place($K, [$S, $S])", "Ambush($K)", "Advance(Lowest($K))", "Advance(Highest)", "Fury($N)", "Put(\"key\", $S)",
    "Champion(kind: $K, at: $S, strength: ($N, $N, $N), still: $B, ousts: $B, foe: \"foe\")",
    "Champion(kind: $K, at: $S, ousts: $B, carries: \"key\")", "Cut(16, 48)", "Cut(38, 39)", "Gold($N, $S)", "DryWell(5)",
    "Lay($I, $S)", "Stones(4)", "Farmers([$S])", "LoseFarmer", "Prince($S)", "PrinceLeaves", "Witch", "Change($W, $T, -3)",
    "Change($W, $T, 100)", "Cap($W, $T, $N)", "Raise($W, $T, $N)", "Gain($W, $I)", "HourCosts(8, $N)", "NoHour(9)",
    "Gamble(who: $W, stat: $T, by: (-128, -1, 0, 1, 2, 127), may: $B)", "Share($T, 40)", "Share($T, -4)", "Hand($I, $N)",
    "Offer(pay: ($T, $N), gain: ($T, $N))", "Wares($T, $N)", "Scout($N)", "Foresee", "Shieldable", "DrawEvent",
    "Choose(heroes: $N, among: $W, pay: ($T, $N), gain: ($T, $N), must: $B)", "Ransom(price: ($N, $N, $N), gold: $B)",
    "Wait(on: [$S], change: ($T, -9), entering: $B)", "Bargain(on: $S, pay: ($T, $N), gain: ($T, $N))", "Roll([$E, $E])",
    "If($C, $E)", "Play(\"side\")", "At(\"$L\", \"side\")", "If($C, JumpToN)",
];

const LEGEND: &str = "(id: \"x\", name: \"x\", events: \"$D\", shields: ($N, 9, 9), trade: $B, judged_at_n: $B, foes: [\"foe\"],
    cargo: [(name: \"key\", goal: $S, fragile: $B, precious: $B, herb: 2)], fog: [(7, [$E, $E]), (7, [$E])],
    setup: [$E, $E, $E, $E, $E], triggers: [($C, [$E, $E]), ($C, [$E])], side_cards: {\"side\": [$E, $E]},
    cards: {\"A\": [$E], \"B\": [$E, Put(\"key\", $S)], \"C\": [$E, Champion(kind: $K, at: $S, foe: \"foe\")], \"E\": [$E, $E]})";

fn fill(template: &str, rng: &mut Pcg32) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap().to_string();
    for part in parts {
        let choices: &[&str] = match &part[..1] {
            "S" => &["0", "1", "7", "8", "14", "18", "25", "34", "57", "84"],
            "N" => &["0", "1", "2", "3", "6", "30", "255"],
            "L" => &["A", "C", "D", "N"],
            "K" => &["Gor", "Skral", "Wardrak", "Troll"],
            "I" => &[
                "Wineskin",
                "HalfBrew",
                "Herb",
                "StrongHerb",
                "BlueStone",
                "Shield",
                "Bow",
                "TiredFalcon",
                "Telescope",
            ],
            "T" => &["Strength", "Willpower", "Gold"],
            "W" => &["Everyone", "Finder", "Asleep", "HighestRank", "Neither([On(Forest)])"],
            "C" => &["WitchFound", "Defeated(\"foe\")", "Delivered(\"key\")", "HeroOn($S)"],
            "B" => &["true", "false"],
            "D" => &["silver", "golden"],
            _ => EFFECTS,
        };
        text += &(fill(choices[below(rng, choices.len())], rng) + &part[1..]);
    }
    text
}

#[test]
fn any_legend_that_is_accepted_plays_to_an_end() {
    let casebook = Arc::new(CaseFile::load("default-2").unwrap().casebook().unwrap());
    let (teams, mut accepted): (Vec<_>, _) = (HeroSet::teams().collect(), 0);
    for seed in seeds(250) {
        let mut rng = Stream::Player(0).of(seed);
        let text = fill(LEGEND, &mut rng);
        let Ok(rules) = parse_rules(&Source::new("x.ron", text.as_str())) else { continue };
        let setup = Setup { heroes: teams[below(&mut rng, teams.len())], seed, scatter: seed % 2 == 0 };
        accepted += 1;
        assert!(rules.dead_ends().iter().all(|flaw| !flaw.cause.is_empty()) && !rules.briefing().is_empty());
        for style in [Style::Random, Style::Cases] {
            let mut steps = 0;
            Report::play(&rules, &Agent { style, casebook: casebook.clone() }, setup, |game, _| {
                steps += 1;
                assert!(steps < 50_000, "seed {seed}, {style:?} at {}: {text}", game.position(&rules));
                if steps % 16 == 0 {
                    let position = game.state.position(&rules);
                    let read = State::from_position(&rules, &position, 1).unwrap_or_else(|bad| panic!("{bad}: {text}"));
                    assert_eq!(read.position(&rules), position);
                }
            });
        }
    }
    assert!(accepted > seeds(250).end / 2);
}

#[test]
fn a_plan_that_is_read_is_written_back_alike() {
    let words = "walk to 19 0 255 256 -1 fight together , , pass end the day pick up put down gold give hand dwarf buy \
                 strength willpower hunt urgent 漢 \u{301}";
    let (words, mut read): (Vec<&str>, _) = (words.split(' ').collect(), 0);
    for seed in seeds(20_000) {
        let mut rng = Stream::Player(0).of(seed);
        let text = (0..=below(&mut rng, 5)).map(|_| words[below(&mut rng, words.len())]).collect::<Vec<_>>().join(" ");
        if let Ok(plan) = text.parse::<Plan>() {
            assert_eq!(plan.to_string().parse(), Ok(plan), "{text}");
            read += 1;
        }
    }
    assert!(read > 0);
}

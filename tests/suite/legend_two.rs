//! The script of Legend 2, its fog and its end.

use std::collections::BTreeSet;

use precedent::andor::Action::*;
use precedent::andor::Hero::*;
use precedent::andor::{Hero, HeroSet, Item, Loss, Outcome, Prompt, Setup, Stat, Thing, Whereabouts};

use crate::common::{Table, setup, space};

/// Has the dwarf beat a gor on 1, which moves the narrator on from `letter`.
fn after_a_kill(legend: &str, letter: char, rest: &str, seed: u64) -> Table {
    let mut table = Table::seeded(&format!("{legend} {letter}1 s1 tD D1:14/20/0@0 W0:2/7/0@0 {rest}"), seed);
    table.play(&[Fight(space(1))]);
    while table.allows(FightOn) {
        table.play(&[FightOn]);
    }
    table.play(&[Assign(Dwarf, Stat::Gold); 2]);
    table
}

#[test]
fn the_setup() {
    for (legend, farmers) in [("2", &[24][..]), ("2-easy", &[24, 36])] {
        let mut table = Table::new(legend, setup(1));
        table.play(&[Assign(Archer, Stat::Gold); 5]).play(&[Choose(Wizard); 2]);
        let state = &table.state;
        assert_eq!((state.letter.to_string(), state.day, state.turn, state.shields), ("A".into(), 1, Dwarf, 1));
        assert_eq!(Hero::ALL.map(|hero| state.heroes[hero].space.number()), [7, 14, 25, 34]);
        assert_eq!((table.sheet(Archer), table.carried(Wizard)), ([2, 7, 5, 0], "wineskin, wineskin".into()));
        assert_eq!(table.creatures(), "g8 s19 g20 g21 g26 g48");
        assert!(state.farmer_spaces().iter().eq(farmers.iter().map(|&at| space(at))));
        assert!(state.position(&table.rules).contains(" u000001112345567 ") && state.full_wells.len() == 4);
    }
    let letters: String =
        (0..600).map(|seed| Table::new("2", setup(seed)).state.props.scheduled[0].0.to_string()).collect();
    let sixths = "ABCDEFGH".chars().map(|letter| (letters.matches(letter).count() + 50) / 100);
    assert!(sixths.eq([0, 1, 0, 1, 1, 2, 0, 1]));
}

#[test]
fn card_c_raises_the_tower() {
    let towers: BTreeSet<u8> = (0..60)
        .map(|seed| {
            let table = after_a_kill("2", 'B', "cg1", seed);
            assert!(table.creatures().starts_with("g27 s29 g31 s5"));
            assert_eq!(
                (table.state.props.prince, &table.state.props.farmers[..]),
                (Some(space(72)), &[Whereabouts::On(space(28))][..])
            );
            table.state.creatures.iter().last().unwrap().space.number()
        })
        .collect();
    assert!(towers.into_iter().eq(51..=56));
    for (legend, strengths) in [("2", [20, 30, 40]), ("2-easy", [10, 20, 30])] {
        for (others, strength) in ["", "A7:2/7/0@0", "A7:2/7/0@0 Z7:2/7/0@0"].into_iter().zip(strengths) {
            let table = after_a_kill(legend, 'B', &format!("{others} cg1"), 1);
            assert_eq!(table.state.creatures.iter().last().unwrap().strength, strength);
        }
    }
}

#[test]
fn the_tower_ousts_the_herbs_gor_and_is_leapt_over() {
    let mut tables = (0..60).map(|seed| after_a_kill("2", 'B', "cg1,g54+0,g57", seed));
    let mut table = tables.find(|table| table.creatures().contains("s54")).unwrap();
    assert_eq!((table.state.cargo[0], table.state.letter.to_string()), (Whereabouts::On(space(54)), "C".into()));
    table.state.props.next_card = Some(11);
    assert!(table.play(&[EndTurn]).sleep().creatures().ends_with("g47 s54"));
}

#[test]
fn card_g_and_the_rune_stones() {
    let table = after_a_kill("2", 'F', "cg1 +(prince:Some(3))", 1);
    assert_eq!((table.creatures(), table.state.props.prince), ("w26 w27".into(), None));
    for (legend, witch, creatures, stones) in
        [("2", "None", "g32 s39 g43", 0), ("2", "Some(8)", "g32 s39 g43", 5), ("2-easy", "None", "s39 g43", 5)]
    {
        let table = after_a_kill(legend, 'D', &format!("cg1 +(witch:{witch},scheduled:[('E',0)])"), 1);
        let dice = |at: &u8| (1..=6).contains(&(at / 10)) && (1..=6).contains(&(at % 10));
        let laid = table.state.props.stones.iter().map(|at| at.number()).filter(dice).count();
        assert_eq!((table.creatures(), laid), (creatures.into(), stones));
    }
}

#[test]
fn each_fog_token() {
    let find = |token: u8, seed| {
        let mut table =
            Table::seeded(&format!("2 A1 tD D7:2/7/0@0 W0:2/7/0@0 f8 u{token} +(next_card:Some(13))"), seed);
        table.walk(&[8]).play(&[Stop]);
        table
    };
    let sheets = [0, 1, 2, 3, 4].map(|token| find(token, 1).sheet(Dwarf));
    assert_eq!(sheets, [[2, 10, 0, 1], [2, 7, 1, 1], [3, 7, 0, 1], [2, 9, 0, 1], [2, 10, 0, 1]]);
    assert_eq!((find(5, 1).creatures(), find(6, 1).carried(Dwarf)), ("g8".into(), "wineskin".into()));
    assert_eq!((find(7, 1).state.props.witch, find(7, 1).carried(Dwarf)), (Some(space(8)), "brew".into()));
    let bearers: BTreeSet<String> = (0..40).map(|seed| find(7, seed).creatures()).collect();
    assert!(bearers.iter().eq(["g37", "g61", "g67"]));
}

#[test]
fn a_brew_with_no_slot_free_is_left_on_the_space() {
    let mut table = Table::at("2 A1 tD D7:2/7/0@0+Wineskin+Wineskin+Wineskin W0:2/7/0@0 f8 u7");
    assert_eq!(table.walk(&[8]).play(&[Stop]).state.props.items[..], [(space(8), Item::Brew)]);
}

#[test]
fn the_herb_goes_with_its_gor() {
    let mut table = Table::at("2 A1 s1 tD D6:2/7/0@0 W0:2/7/0@0 cg13+0 +(next_card:Some(11))");
    let herb = table.cargo();
    assert!(!table.sleep().allows(Take(herb)) && table.creatures() == "g6");
    table.state.props.next_card = Some(11);
    assert_eq!(table.sleep().state.outcome(), Some(Outcome::Lost(Loss::Cargo)));
    assert!(after_a_kill("2", 'A', "cg1+0", 1).allows(Take(herb)));
}

#[test]
fn the_tower_skrals_fall_ends_the_game_at_n() {
    for (herb, outcome) in
        [("p0", Outcome::Won), ("pW", Outcome::Won), ("p1", Outcome::Lost(Loss::Time)), ("", Outcome::Lost(Loss::Time))]
    {
        let position = format!("2 D1 s1 tD D55:14/20/0@0 W0:2/7/0@0 cs55^10#0. {herb}");
        let table = Table::find(&position, |table| table.play(&[Fight(space(55))]).creatures().is_empty());
        assert_eq!((table.state.outcome(), table.state.letter.to_string()), (Some(outcome), "N".into()), "{herb}");
    }
    let mut table = Table::at("2 M1 s1 tD D0:2/7/0@0 W0:2/7/0@0 cs55^20#0. p0 +(next_card:Some(11))");
    assert_eq!(table.sleep().state.outcome(), Some(Outcome::Lost(Loss::Time)), "the herb alone is not enough");
}

#[test]
fn people_answer_for_the_group() {
    let mut table = Table::new("2", Setup { heroes: HeroSet::team("dwarf,wizard").unwrap(), ..setup(1) });
    table.play(&[Assign(Dwarf, Stat::Gold); 5]);
    assert!(matches!(table.state.prompt, Prompt::Hand { .. }) && table.state.answerer(HeroSet::of(Wizard)) == Wizard);
    assert!(!table.state.holds(Wizard, Thing::Item(Item::Wineskin)));
}

#[test]
fn a_dies_choices_are_worded_once() {
    let rules = crate::common::legend("2").unwrap();
    let herb = precedent::andor::card_text(&rules.legend().fog[7].1);
    assert_eq!(herb, "the witch; a brew for the finder; a gor with the herb on 37, 67 or 61 (by a die)");
    let loss = precedent::andor::card_text(&rules.scenario().deck.cards[6]);
    assert_eq!(loss, "the group splits -1, -2, -3, -4, -5 or -6 willpower (by a die); a shield wards it off");
}

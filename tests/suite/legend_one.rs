//! The script of Legend 1, and what follows from it.

use precedent::andor::Hero::*;
use precedent::andor::{Event, Hero, Kind, Loss, Outcome, Setup, Whereabouts};

use crate::common::{RULES, Table, setup, space};

#[test]
fn the_first_turn() {
    let table = Table::opening(setup(1));
    assert_eq!((table.state.letter.to_string(), table.state.day, table.state.turn), ("B".into(), 1, Dwarf));
    assert_eq!(table.creatures(), "g3 g13 g19 g21");
    assert_eq!(Hero::ALL.map(|hero| table.state.heroes[hero].space.number()), [0, 14, 25, 34]);
    assert_eq!(Hero::ALL.map(|hero| table.sheet(hero)), [[2, 7, 4, 0], [2, 7, 0, 0], [2, 7, 0, 0], [2, 7, 0, 0]]);
    assert_eq!((table.state.full_wells.len(), table.state.fog().len()), (4, 11));
    assert!(table.state.position(&RULES).contains(" u00000111234 "));
}

#[test]
fn the_routes() {
    let roads = Table::opening(setup(1)).state.roads(&RULES);
    let routes: [&[i64]; 13] = [
        &[3, 1, 0],
        &[13, 6, 0],
        &[19, 3, 1, 0],
        &[21, 4, 0],
        &[8, 7, 0],
        &[15, 7, 0],
        &[32, 16, 13],
        &[36, 16, 13],
        &[48, 16, 13],
        &[43, 39, 38, 16],
        &[64, 45, 43],
        &[53, 47, 46, 44, 42, 39],
        &[54, 47],
    ];
    for step in routes.into_iter().chain([&[56, 47][..]]).flat_map(|route| route.windows(2)) {
        assert_eq!(roads.arrow(space(step[0])), Some(space(step[1])));
    }
}

#[test]
fn if_nobody_fights_the_castle_falls_on_day_three() {
    let mut table = Table::opening(setup(1));
    assert_eq!((table.sleep().creatures(), table.state.letter.to_string()), ("g1 g3 g4 g6".into(), "C".into()));
    table.events.clear();
    assert_eq!(table.sleep().state.outcome(), Some(Outcome::Lost(Loss::Castle)));
    let entered: Vec<_> =
        table.events.iter().filter(|event| matches!(event, Event::Breached { .. })).copied().collect();
    assert_eq!(entered, [1, 4].map(|from| Event::Breached { kind: Kind::Gor, from: space(from) }));
    assert_eq!((table.state.day, table.state.letter.to_string()), (3, "C".into()));
}

#[test]
fn left_alone_one_of_ds_pair_leaps_into_the_castle() {
    let mut table = Table::at("D1 s1 tD D0:1/7/0@0 W0:1/7/0@0 cg8,g15 e0");
    assert_eq!((table.sleep().creatures(), table.state.shields), ("g7".into(), 0));
}

#[test]
fn no_arrow_leads_to_the_parchment() {
    assert!(RULES.scenario().board.spaces.iter().all(|printed| printed.arrow != Some(space(5))));
}

#[test]
fn the_cards() {
    let after = |letter: &str, creatures: &str| {
        Table::at(&format!("{letter}1 s1 tD D0:1/7/0@0 W0:1/7/0@0 {creatures} e0")).sleep().clone()
    };
    assert_eq!(after("E", "").creatures(), "s32");
    let mut h = after("G", "cg49,g22");
    assert_eq!(h.creatures(), "g3 g19 g36 g48 s54 g56 s64", "the new gor leaps from 19 to 3");
    assert_eq!(h.state.cargo[0], Whereabouts::On(space(5)));
    assert!(!h.state.roads(&RULES).neighbours(space(16)).contains(space(48)));
    assert!(h.sleep().state.creatures.on(space(48)).is_some(), "the gor on 48 has no bridge");
    for quiet in ["B", "D", "F", "H", "I", "J", "K", "L"] {
        assert_eq!(after(quiet, "").creatures(), "");
    }
}

#[test]
fn the_way_from_5_to_57() {
    let (before, after) = (Table::opening(setup(1)).state.roads(&RULES), RULES.final_roads());
    assert_eq!((before.distance(space(5), space(57)), after.distance(space(5), space(57))), (8, 11));
    let via = |at| after.distance(space(5), space(at)) + after.distance(space(at), space(57));
    assert_eq!([45, 64, 63, 47].map(via), [11, 11, 11, 12]);
}

#[test]
fn scatter_moves_a_third_of_the_creatures_one_space_and_never_nearer() {
    let roads = Table::opening(setup(1)).state.roads(&RULES);
    let mut moved = 0;
    for seed in 0..900 {
        let events = Table::opening(Setup { scatter: true, ..setup(seed) }).events;
        let at = events
            .iter()
            .find_map(|event| if let Event::Appeared { at, .. } = event { Some(*at) } else { None })
            .unwrap();
        assert!(roads.distance(space(16), at) <= 1 && roads.march_length(at) >= roads.march_length(space(16)));
        moved += usize::from(at != space(16));
    }
    assert!((250..350).contains(&moved), "{moved}");
}

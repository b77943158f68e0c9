//! Hours, moves, free actions and the sunrise.

use precedent::andor::Action::*;
use precedent::andor::Hero::*;
use precedent::andor::{Action, Event, Feature, Loss, Outcome, Prompt, Stage, Stat, Thing, Whereabouts};

use crate::common::{RULES, Table, space};

fn parchment() -> Thing {
    Thing::Cargo(RULES.legend().cargo_named("parchment").unwrap())
}

#[test]
fn the_board_has_the_printed_shape() {
    let (roads, spaces) = (Table::at("B1 tD D0:1/7/0@0 W0:1/7/0@0").state.roads(&RULES), RULES.spaces());
    let distances =
        || spaces.iter().flat_map(|a| spaces.iter().filter(move |&b| a < b).map(move |b| roads.distance(a, b)));
    assert_eq!((spaces.len(), RULES.scenario().board.links().count()), (76, 157));
    assert_eq!((distances().max(), distances().filter(|&steps| steps > 7).count()), (Some(17), 753));
    assert_eq!((roads.march_length(space(84)), roads.march_length(space(57))), (16, 11));
    assert_eq!((roads.distance(space(0), space(57)), RULES.final_roads().distance(space(0), space(57))), (7, 10));
    let numbers = |feature| RULES.spaces_with(feature).iter().map(|space| space.number()).collect::<Vec<_>>();
    assert_eq!((numbers(Feature::Well), numbers(Feature::Merchant)), (vec![5, 35, 45, 55], vec![18, 57, 71]));
    assert_eq!((numbers(Feature::Fog).len(), numbers(Feature::Forest).len()), (15, 20));
}

#[test]
fn a_step_costs_an_hour_and_overtime_costs_willpower() {
    let mut table = Table::at("B1 tD D0:1/9/0@6 W14:1/7/0@0 cg1");
    assert!(!table.allows(Step(space(3))));
    assert_eq!(table.walk(&[1]).sheet(Dwarf), [1, 9, 0, 7], "creatures do not block");
    assert_eq!(table.walk(&[0, 1, 0]).sheet(Dwarf), [1, 3, 0, 10]);
    assert_eq!(table.state.legal_actions(&RULES)[..], [Stop], "there is no eleventh hour");
}

#[test]
fn overtime_may_not_take_the_last_willpower() {
    assert_eq!(Table::at("B1 tD D1:1/2/0@7 W14:1/7/0@0 cg1").state.legal_actions(&RULES)[..], [EndDay]);
    assert_eq!(Table::at("B1 tD D1:1/3/0@7 W14:1/7/0@0").play(&[Pass]).sheet(Dwarf), [1, 1, 0, 8]);
}

#[test]
fn a_turn_has_one_main_action() {
    let mut table = Table::at("B1 tD D0:1/7/0@0 W14:1/7/0@0 cg1");
    assert_eq!(table.walk(&[1]).play(&[Stop]).state.legal_actions(&RULES)[..], [EndTurn]);
    assert_eq!(table.play(&[EndTurn]).state.turn, Warrior);
}

#[test]
fn turns_skip_sleepers_and_the_first_to_sleep_opens_the_next_day() {
    let mut table = Table::at("I1 s1 tD rD D0:1/7/0@0 W14:1/7/0@0 A25:1/7/0@0 e0");
    table.play(&[Pass, EndTurn, EndDay, Pass, EndTurn, Pass, EndTurn]);
    assert_eq!(table.state.turn, Archer);
    table.sleep();
    assert_eq!((table.state.turn, table.state.day, table.state.heroes[Dwarf].hour), (Warrior, 2, 0));
}

#[test]
fn wells_give_three_or_the_warrior_five_and_refill_unless_stood_on() {
    let mut table = Table::at("I1 tD D5:1/19/0@0 W35:1/7/0@0 A45:1/7/0@0 w5,35,45 e7df");
    table.play(&[Drink]);
    assert!(!table.allows(Drink));
    table.walk(&[0]).play(&[Stop, EndTurn, Drink, EndDay, Drink]);
    assert_eq!([Dwarf, Warrior, Archer].map(|hero| table.sheet(hero)[1]), [20, 12, 10]);
    assert_eq!(table.sleep().state.full_wells, [space(5), space(55)].into_iter().collect());
}

#[test]
fn nothing_free_is_done_in_passing() {
    let mut table = Table::at("H1 tD D0:1/7/4@0 W14:1/7/0@0 w5 p5 o5=1");
    assert!(table.walk(&[5]).state.legal_actions(&RULES).iter().all(|action| matches!(action, Step(_) | Stop)));
    table.play(&[Stop, Drink, Take(parchment()), Take(Thing::Coin)]);
    assert_eq!(table.sheet(Dwarf), [1, 10, 5, 1]);
}

#[test]
fn strength_costs_two_gold_and_the_dwarf_one_in_the_mine() {
    assert_eq!(Table::at("B1 tD D18:1/7/3@0 W0:1/7/0@0").play(&[BuyStrength]).sheet(Dwarf), [2, 7, 1, 0]);
    assert_eq!(Table::at("B1 tD D71:1/7/3@0 W0:1/7/0@0").play(&[BuyStrength; 3]).sheet(Dwarf), [4, 7, 0, 0]);
    assert_eq!(Table::at("B1 tW D0:1/7/0@0 W71:1/7/3@0").play(&[BuyStrength]).sheet(Warrior), [2, 7, 1, 0]);
    for refused in ["D18:1/7/1@0", "D17:1/7/9@0", "D18:14/7/9@0"] {
        assert!(!Table::at(&format!("B1 tD {refused} W0:1/7/0@0")).allows(BuyStrength), "{refused}");
    }
}

#[test]
fn things_go_only_to_a_waking_hero_on_the_same_space() {
    let mut table = Table::at("H1 tD D5:1/7/1@0 W5:1/7/0@0 A5:1/7/0@0. Z4:1/7/0@0 pD");
    assert!(!table.allows(Give(parchment(), Archer)) && !table.allows(Give(parchment(), Wizard)));
    table.play(&[Give(parchment(), Warrior), Give(Thing::Coin, Warrior)]);
    assert_eq!(
        (table.state.cargo[0], table.sheet(Warrior)[2], table.sheet(Dwarf)[2]),
        (Whereabouts::With(Warrior), 1, 0)
    );
}

#[test]
fn what_is_put_down_cannot_be_taken_again_in_that_turn() {
    let mut table = Table::at("H1 tD D5:1/7/2@0 W5:1/7/0@0. pD");
    table.play(&[PutDown(parchment()), PutDown(Thing::Coin)]);
    assert!(!table.allows(Take(parchment())) && !table.allows(Take(Thing::Coin)));
    table.play(&[Pass, EndTurn, Take(parchment()), Take(Thing::Coin)]);
}

#[test]
fn fog_is_triggered_where_a_move_ends() {
    for (token, sheet) in [(1, [1, 7, 1, 2]), (2, [2, 7, 0, 2]), (3, [1, 9, 0, 2]), (4, [1, 10, 0, 2])] {
        let mut table = Table::at(&format!("B1 tD D0:1/7/0@0 W14:1/7/0@0 f11={token},12={token}"));
        assert_eq!(table.walk(&[11, 12]).play(&[Stop]).sheet(Dwarf), sheet);
        assert_eq!(table.state.fog().iter().collect::<Vec<_>>(), [space(11)]);
    }
}

#[test]
fn a_question_from_the_fog_pauses_the_turn() {
    let mut table = Table::at("B1 tD D0:1/7/0@0 W14:1/7/0@0 f11=0 e3ff");
    table.walk(&[11]).play(&[Stop]).play(&[Assign(Warrior, Stat::Willpower); 5]);
    assert_eq!(
        (table.state.prompt, table.state.turn, table.sheet(Warrior)[1]),
        (Prompt::Turn(Stage::After), Dwarf, 12)
    );
}

#[test]
fn gors_move_before_skrals_lowest_first_and_leap_until_free() {
    let after = |creatures| Table::at(&format!("I1 s3 tD D0:1/7/0@0 W0:1/7/0@0 c{creatures} e0")).sleep().creatures();
    assert_eq!(after("g3,g19"), "g1 g3");
    assert_eq!(after("s3,g19,g22"), "g1 g19", "19 leaps over the skral, which must then leap over it into the castle");
    assert_eq!(after("g32,g36,g38"), "g6 g13 g16");
    assert_eq!(after("g13.,g16"), "g6 g13", "a still creature stays and is leapt over");
}

#[test]
fn each_team_size_has_its_shields() {
    for (team, shields) in [("dwarf,wizard", 3), ("warrior,archer,wizard", 2), ("dwarf,warrior,archer,wizard", 1)] {
        let heroes = precedent::andor::HeroSet::team(team).unwrap();
        let state = Table::opening(precedent::andor::Setup { heroes, seed: 1, scatter: false }).state;
        assert_eq!((state.shields, state.heroes[heroes.first().unwrap()].space), (shields, space(0)));
    }
}

#[test]
fn the_castle_falls_when_no_shield_is_free() {
    let after = |shields| Table::at(&format!("I1 s{shields} tD D0:1/7/0@0 W0:1/7/0@0 cg1,g2 e0")).sleep().state.clone();
    assert_eq!((after(2).shields, after(2).outcome()), (0, None));
    assert_eq!(after(1).outcome(), Some(Outcome::Lost(Loss::Castle)));
}

#[test]
fn the_game_ends_on_n() {
    assert_eq!(Table::at("M1 tD D0:1/7/0@0 W0:1/7/0@0 e0").sleep().state.outcome(), Some(Outcome::Lost(Loss::Time)));
}

#[test]
fn the_parchment_must_never_meet_a_creature() {
    let lost = Some(Outcome::Lost(Loss::Cargo));
    assert_eq!(Table::at("H1 tD D5:1/7/0@0 W0:1/7/0@0 pD cg4").walk(&[4]).state.outcome(), lost);
    for place in ["pD", "p4"] {
        assert_eq!(Table::at(&format!("I1 tD D4:1/7/0@0 W0:1/7/0@0 {place} cg21 e0")).sleep().state.outcome(), lost);
    }
    assert_eq!(
        Table::at("I1 s1 tD D0:1/7/0@0 W0:1/7/0@0 pD cg1 e0").sleep().state.outcome(),
        None,
        "a shield is no space"
    );
    assert_eq!(
        Table::at("H1 tD D63:1/7/0@0 W0:1/7/0@0 pD cg57").walk(&[57]).state.outcome(),
        lost,
        "a loss comes first"
    );
    assert_eq!(Table::at("M1 tD D63:1/7/0@0 W0:1/7/0@0 pD").walk(&[57]).state.outcome(), Some(Outcome::Won));
}

/// Draws one silver card, counted from 1, at a sunrise.
fn event(card: u8, heroes: &str) -> Table {
    let mut table = Table::at(&format!("I1 tD rD {heroes} w55 f8,11,12 u012 e{:x}", 0x7ff ^ (1 << (card - 1))));
    table.play(&vec![EndDay; table.state.team.len()]);
    assert!(table.events.contains(&Event::Card(Some(card - 1))));
    table
}

#[test]
fn silver_events_that_need_no_answer() {
    const HEROES: &str = "D9:1/9/0@0 W26:3/14/0@0 A25:3/13/0@0 Z26:2/20/0@0";
    let column = |card, stat: usize| [Dwarf, Warrior, Archer, Wizard].map(|hero| event(card, HEROES).sheet(hero)[stat]);
    assert_eq!(column(1, 1), [11, 14, 13, 20]);
    assert_eq!(event(1, "D9:1/10/0@0 W0:1/9/0@0").sheet(Dwarf)[1], 10);
    assert_eq!(column(3, 1), [11, 14, 13, 20]);
    assert_eq!(event(3, "D10:1/5/0@0 W0:1/9/0@0").sheet(Dwarf)[1], 5);
    assert!(!event(4, HEROES).sleep().state.full_wells.contains(space(55)));
    assert_eq!(column(5, 2), [0, 3, 0, 0]);
    assert_eq!(event(5, "D0:1/7/0@0 W0:1/7/0@0").state.gold[space(26)], 3);
    assert_eq!(column(6, 1), [9, 12, 12, 20]);
    assert_eq!(column(8, 0), [1, 3, 2, 2]);
    assert_eq!(event(8, "D22:1/7/0@0 W0:1/7/0@0").sheet(Dwarf)[0], 1);
    assert_eq!(column(10, 1), [9, 14, 13, 12]);
}

#[test]
fn silver_events_that_ask() {
    let willpower = |hero| Assign(hero, Stat::Willpower);
    let mut table = event(2, "D0:3/2/0@0 W0:1/7/0@0");
    table.play(&[willpower(Warrior), willpower(Dwarf), willpower(Dwarf)]);
    assert_eq!((table.sheet(Dwarf), table.sheet(Warrior)[1]), ([2, 3, 0, 0], 6), "0 willpower counts as a lost battle");

    let mut table = event(7, "D0:1/7/4@0 W0:1/7/1@0 A0:1/7/2@0");
    assert_eq!(table.play(&[Accept]).state.chooser(), Archer, "once each, and only for those who can pay");
    assert_eq!((table.play(&[Decline]).sheet(Dwarf), table.sheet(Archer)), ([1, 12, 2, 0], [1, 7, 2, 0]));

    let mut table = event(9, "D0:1/7/0@0 W0:1/7/0@0");
    table.play(&[Reveal(space(8)), Reveal(space(12))]);
    assert_eq!([8, 11, 12].map(|at| table.state.known_fog(space(at)).is_some()), [true, false, true]);
    assert_eq!((table.state.fog().len(), table.state.prompt), (3, Prompt::Turn(Stage::Before)));

    let mut table = event(11, "D0:1/7/0@0 W0:1/7/0@0");
    let split: [Action; 5] = [Dwarf, Dwarf, Warrior, Warrior, Warrior].map(willpower);
    assert_eq!((table.play(&split).sheet(Dwarf)[1], table.sheet(Warrior)[1]), (9, 10));
}

#[test]
fn the_deck_is_reshuffled_when_it_runs_out() {
    let mut table = Table::at("I1 tD D0:1/7/0@0 W0:1/7/0@0 e7ff");
    assert!(table.sleep().events.iter().any(|event| matches!(event, Event::Card(Some(_)))));
}

//! The 34 golden event cards.

use precedent::andor::Action::*;
use precedent::andor::Hero::*;
use precedent::andor::{Event, Hero, Item, Prompt, Stage, Stat, Thing};

use crate::common::{Table, space};

/// The dwarf is about to step into the fog on 8, which draws a card. The wizard's day is over.
const HEROES: &str = "D7:2/7/3@0 W22:7/13/0@0 A57:1/5/1@0 Z72:3/3/0@4.";

fn draw_with(number: u8, heroes: &str, rest: &str, seed: u64) -> Table {
    let mut table = Table::seeded(&format!("2 A1 s1 tD {heroes} f8 u0 w5,35,45,55 {rest}"), seed);
    table.state.props.next_card = Some(number - 1);
    table.walk(&[8]).play(&[Stop]);
    table
}

fn draw(number: u8) -> Table {
    draw_with(number, HEROES, "", 1)
}

fn each(table: &Table, stat: Stat) -> [u8; 4] {
    Hero::ALL.map(|hero| table.state.heroes[hero].stat(stat))
}

fn is_done(table: &Table) -> bool {
    table.state.prompt == Prompt::Turn(Stage::After)
}

fn dice(table: &Table) -> Vec<u8> {
    table.events.iter().filter_map(|event| if let Event::Die(face) = event { Some(*face) } else { None }).collect()
}

#[test]
fn cards_that_only_change_willpower() {
    for (number, willpower) in [
        (2, [4, 13, 5, 3]),
        (5, [7, 13, 2, 3]),
        (12, [7, 13, 8, 6]),
        (13, [10, 13, 10, 10]),
        (14, [10, 16, 5, 3]),
        (17, [7, 12, 5, 3]),
        (24, [5, 13, 5, 3]),
        (28, [7, 13, 5, 5]),
        (31, [5, 13, 5, 3]),
        (32, [7, 13, 5, 1]),
    ] {
        let table = draw(number);
        assert_eq!((each(&table, Stat::Willpower), is_done(&table)), (willpower, true), "card {number}");
    }
}

#[test]
fn a_shield_wards_off_exactly_the_marked_cards() {
    let marked = [2, 5, 7, 9, 11, 15, 17, 18, 19, 20, 21, 22, 24, 27, 31, 32, 33];
    for number in 1..=34 {
        let mut table = draw_with(number, "D7:2/7/3@0 W22:7/13/0@0+Shield.", "cg20 +(farmers:[On(1)])", 1);
        assert_eq!(table.state.prompt == Prompt::Ward(Warrior), marked.contains(&number), "card {number}");
        if marked.contains(&number) {
            table.play(&[Accept]);
            let expected =
                "2 A1 s1 tD rD D8:2/7/3@1 W22:7/13/0@0+DentedShield. cg20 w5,35,45,55 e0 +(farmers:[On(1)]) ?";
            assert!(table.state.position(&table.rules).starts_with(expected) && is_done(&table), "card {number}");
        }
    }
    let mut table = draw_with(2, "D7:2/7/3@0+Shield W0:2/7/0@0+Shield", "", 1);
    assert_eq!(table.play(&[Decline, Decline]).sheet(Warrior)[1], 4);
}

#[test]
fn at_sunrise_everybody_has_ended_the_day_and_today_is_the_new_one() {
    let dawn =
        |card: u8| Table::at(&format!("2 A1 tD D0:2/7/0@0 W0:2/2/0@0 +(next_card:Some({}))", card - 1)).sleep().clone();
    assert_eq!(
        [dawn(28).sheet(Dwarf), dawn(32).sheet(Dwarf), dawn(32).sheet(Warrior)],
        [[2, 9, 0, 0], [2, 5, 0, 0], [1, 3, 0, 0]]
    );
    let mut table = dawn(26);
    assert_eq!(table.state.heroes[Dwarf].free_hours(), 8);
    table.state.props.next_card = Some(11);
    assert_eq!(table.sleep().state.heroes[Dwarf].free_hours(), 7);
}

#[test]
fn card_1_sells_an_item_for_willpower() {
    let mut table = draw(1);
    assert!(!table.allows(Buy(Item::Brew)));
    table.play(&[Buy(Item::Helm), Decline, Buy(Item::Bow)]);
    assert_eq!((each(&table, Stat::Willpower), table.carried(Archer)), ([4, 13, 2, 3], "bow".into()));
    assert!(is_done(&table), "the wizard cannot pay with her last willpower");
}

#[test]
fn card_3_waits_for_a_stop_on_57() {
    assert_eq!(each(&draw_with(3, "D7:2/7/0@0 W57:2/7/0@0 A57:2/7/0@0", "", 1), Stat::Strength)[1..3], [2, 3]);
    let mut table = draw_with(3, "D7:2/7/0@0 W54:2/7/0@0", "", 1);
    table.play(&[EndTurn]).walk(&[57, 59]);
    assert_eq!(table.sheet(Warrior)[0], 2);
    table.walk(&[57]).play(&[Stop, EndTurn, EndDay]).walk(&[59, 57]).play(&[Stop]);
    assert_eq!(table.sheet(Warrior)[0], 3);
}

#[test]
fn card_4_fills_wineskins_at_the_river() {
    assert_eq!(Hero::ALL.map(|hero| draw(4).carried(hero)), ["wineskin", "", "", ""]);
}

#[test]
fn cards_6_7_and_25_roll_a_die() {
    for seed in 0..30 {
        let mut table = draw_with(6, HEROES, "", seed);
        assert_eq!(table.clone().play(&[Decline]).sheet(Dwarf)[1], 7);
        let die = dice(table.play(&[Accept]))[0];
        assert_eq!(table.sheet(Dwarf)[1], if die < 5 { 7 - die } else { 7 + die });

        let mut table = draw_with(7, HEROES, "", seed);
        let die = dice(&table)[0];
        table.play(&vec![Assign(Warrior, Stat::Willpower); die.into()]);
        assert_eq!((table.sheet(Warrior)[1], is_done(&table)), (13 - die, true));

        let table = draw_with(25, HEROES, "", seed);
        assert_eq!(each(&table, Stat::Willpower), [7, 13, 5 + dice(&table)[0], 3 + dice(&table)[1]]);
    }
}

#[test]
fn card_8_sells_strength_once_on_9() {
    let mut table = draw_with(8, "D7:2/7/4@0 W0:2/7/0@0.", "", 1);
    assert!(!table.allows(Bargain) && !table.play(&[EndTurn]).walk(&[9]).allows(Bargain));
    assert_eq!(table.play(&[Stop, Bargain]).sheet(Dwarf)[..3], [4, 7, 2]);
    assert!(!table.allows(Bargain));
}

#[test]
fn cards_9_19_and_26_change_the_overtime() {
    let warrior = |number| draw(number).state.heroes[Warrior];
    assert_eq!([9, 19, 26].map(|number| warrior(number).hours_left()), [9, 10, 10]);
    assert_eq!(
        [19, 26].map(|number| [8, 9, 10].map(|hours| warrior(number).after(hours).willpower)),
        [[11, 8, 5], [13, 11, 9]]
    );
}

#[test]
fn card_10_sells_willpower() {
    let mut table = draw(10);
    table.play(&[Accept, Accept]);
    assert_eq!(
        (each(&table, Stat::Willpower), each(&table, Stat::Gold), is_done(&table)),
        ([10, 13, 8, 3], [2, 0, 0, 0], true)
    );
}

#[test]
fn card_11_strengthens_the_creatures_for_a_day() {
    let mut table = draw_with(11, "D7:2/7/0@0 W0:2/7/0@0.", "cg8", 1);
    table.play(&[EndTurn, Fight(space(8))]);
    let fits = |event: &Event| matches!(event, Event::Round { creature, dice, .. } if *creature == 3 + u16::from(precedent::andor::Battle::creature_result(dice)));
    assert!(table.events.iter().any(fits));
    let mut table = draw(11);
    table.state.props.next_card = Some(11);
    assert_eq!(table.play(&[EndTurn]).sleep().state.props.fury, 0);
}

#[test]
fn cards_15_and_22_dry_a_well() {
    for (number, well) in [(15, 35), (22, 45)] {
        let state = draw(number).state;
        assert!(state.dry_wells.iter().eq([space(well)]) && state.full_wells.len() == 3);
    }
}

#[test]
fn card_16_shows_the_next_card_to_the_highest_rank() {
    let table = draw(16);
    let (Prompt::Foresee(card), Wizard) = (table.state.prompt, table.state.chooser()) else {
        panic!("{:?}", table.state.prompt)
    };
    let next = |answer| {
        let mut table = table.clone();
        table.events.clear();
        table.play(&[answer, EndTurn]).sleep().events.contains(&Event::Card(Some(card)))
    };
    assert!(next(Accept) && !next(Decline));
}

#[test]
fn cards_18_and_27_move_a_creature_unless_paid_off() {
    let creatures = "cs3,g19,g20,w48,s55^40#0.";
    assert_eq!(draw_with(18, HEROES, creatures, 1).play(&[Decline]).creatures(), "g1 s3 g20 w48 s55");
    assert_eq!(draw_with(27, HEROES, creatures, 1).play(&[Decline]).creatures(), "s3 w16 g19 g20 s55");
    let mut table = draw_with(18, HEROES, creatures, 1);
    table.play(&[Accept, Assign(Wizard, Stat::Willpower), Assign(Wizard, Stat::Willpower)]);
    assert!(!table.allows(Assign(Wizard, Stat::Willpower)) && !table.allows(Assign(Dwarf, Stat::Gold)));
    table.play(&[Assign(Warrior, Stat::Willpower); 4]);
    assert_eq!((table.creatures(), is_done(&table)), ("s3 g19 g20 w48 s55".into(), true));
    let mut table = draw_with(27, "D7:2/7/1@0 W0:2/7/0@0", creatures, 1);
    assert!(is_done(table.play(&[Accept, Assign(Dwarf, Stat::Gold), Assign(Warrior, Stat::Willpower)])));
    assert_eq!(draw_with(18, "D7:2/2/9@0 W0:2/1/0@0", "cg19", 1).creatures(), "g3", "they cannot pay");
}

#[test]
fn card_20_takes_a_farmer_unless_paid_off() {
    let mut table = draw_with(20, HEROES, "+(farmers:[On(24),With(Warrior)])", 1);
    assert_eq!(table.clone().play(&[Accept]).play(&[Assign(Warrior, Stat::Willpower); 4]).state.props.farmers.len(), 2);
    table.play(&[Decline, Abandon(space(22))]);
    assert!(table.state.farmer_spaces().iter().eq([space(24)]) && !table.state.holds(Warrior, Thing::Farmer));
}

#[test]
fn card_21_hurts_the_first_to_enter_the_forest() {
    assert_eq!(each(&draw_with(21, "D7:2/7/0@0 W22:2/7/0@0 A25:2/7/0@0", "", 1), Stat::Willpower)[1..3], [7, 3]);
    let mut table = draw_with(21, "D7:2/7/0@0 W19:2/9/0@0", "", 1);
    assert_eq!(table.play(&[EndTurn]).walk(&[22, 23]).sheet(Warrior)[1], 5);
}

#[test]
fn cards_23_33_and_34_let_the_group_choose() {
    let mut table = draw(23);
    assert!(!table.allows(Choose(Warrior)) && !table.play(&[Choose(Dwarf)]).allows(Choose(Dwarf)));
    assert_eq!((each(table.play(&[Choose(Archer)]), Stat::Strength), is_done(&table)), ([3, 7, 2, 3], true));
    let mut table = draw(33);
    assert!(!table.allows(Decline) && !table.allows(Choose(Archer)));
    assert_eq!(each(table.play(&[Choose(Wizard)]), Stat::Strength), [2, 7, 1, 2]);
    assert!(is_done(&draw_with(33, "D7:1/7/0@0 W0:1/7/0@0", "", 1)));
    let mut table = draw(34);
    assert!(table.allows(Decline) && !table.allows(Choose(Dwarf)));
    assert_eq!(table.play(&[Choose(Wizard)]).sheet(Wizard)[..2], [1, 13]);
}

#[test]
fn cards_29_and_30_leave_an_item() {
    assert_eq!((draw(29).carried(Archer), draw(30).carried(Wizard)), ("shield".into(), "wineskin".into()));
    assert_eq!(draw_with(29, "D7:2/7/0@0 W57:2/7/0@0 A57:2/7/0@0", "", 1).carried(Warrior), "shield");
    assert_eq!(draw_with(30, "D7:2/7/0@0 W0:2/7/0@0", "", 1).state.props.items[..], [(space(72), Item::Wineskin)]);
}

#[test]
fn a_threat_with_no_target_asks_for_nothing() {
    assert!([18, 20, 27].into_iter().all(|number| is_done(&draw_with(number, "D7:2/7/9@0+Shield W0:2/7/0@0", "", 1))));
}

#[test]
fn card_19_does_not_bring_the_tenth_hour_back() {
    assert_eq!(draw_with(19, HEROES, "h2,2,255", 1).state.heroes[Warrior].hours_left(), 9);
}

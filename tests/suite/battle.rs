use precedent::andor::Action::*;
use precedent::andor::Hero::*;
use precedent::andor::{Battle, Event, Hero, Kind, Prompt, Stage, Stat};

use crate::common::{RULES, Table, space};

fn last_round(table: &Table) -> (u16, u16) {
    let round = |event: &Event| {
        if let Event::Round { heroes, creature, .. } = event { Some((*heroes, *creature)) } else { None }
    };
    table.events.iter().rev().find_map(round).unwrap()
}

fn rolls(table: &Table) -> Vec<(Hero, Vec<u8>)> {
    let roll =
        |event: &Event| if let Event::Rolled { hero, dice } = event { Some((*hero, dice.to_vec())) } else { None };
    table.events.iter().filter_map(roll).collect()
}

fn dice(table: &Table) -> Vec<u8> {
    table.state.battle.unwrap().dice.to_vec()
}

#[test]
fn a_creatures_equal_dice_add_up() {
    assert_eq!([&[2, 2][..], &[3, 3, 5], &[2, 2, 5], &[1, 4]].map(Battle::creature_result), [4, 6, 5, 4]);
}

#[test]
fn dice_follow_willpower() {
    let track = |hero| [0, 6, 7, 13, 14, 20].map(|willpower| RULES.figures().hero(hero).dice.at(willpower));
    assert_eq!(Hero::ALL.map(track), [[1, 1, 2, 2, 3, 3], [2, 2, 3, 3, 4, 4], [3, 3, 4, 4, 5, 5], [1; 6]]);
    let printed = |kind| {
        Some(RULES.figures().creature(kind)).map(|c| [c.strength, c.willpower, c.dice.at(c.willpower), c.reward])
    };
    assert_eq!(Kind::ALL.map(printed), [[2, 4, 2, 2], [6, 6, 2, 4], [10, 7, 2, 6], [14, 12, 3, 6]].map(Some));
}

#[test]
fn overtime_is_paid_before_the_dice_are_counted() {
    let mut table = Table::at("B1 tW D0:1/7/0@0 W3:2/7/0@7 cg3");
    assert_eq!(rolls(table.play(&[Fight(space(3))]))[0].1.len(), 2);
}

#[test]
fn a_heros_equal_dice_do_not_add_up() {
    let table =
        Table::find("B1 tD D3:2/7/0@0 W0:1/7/0@0 cg3", |table| rolls(table.play(&[Fight(space(3))]))[0].1 == [4, 4]);
    assert_eq!(last_round(&table).0, 6);
}

/// The rulebook's example without the brew and the herb, which Legend 1 lacks: 29 less 5 and 3.
#[test]
fn the_worked_example() {
    let table = Table::find("B1 tD D3:3/6/0@0 A2:2/6/0@0 Z3:2/7/0@0 cs3", |table| {
        table.play(&[Fight(space(3)), Invite(Archer), Accept, Invite(Wizard), Accept]);
        dice(table) == [5]
            && dice(table.play(&[Keep])) == [2]
            && rolls(table.play(&[Keep, TurnDie(2)]))[2].1 == [4]
            && last_round(table).1 == 16
    });
    assert_eq!(last_round(&table), (7 + 5 + 5 + 4, 6 + 5 + 5));
    assert_eq!(table.state.battle.unwrap().willpower, 1);
}

#[test]
fn the_archer_shoots_from_next_door_and_keeps_the_last_die() {
    assert!(!Table::at("B1 tD D2:2/7/0@0 A2:2/7/0@0 cg3").allows(Fight(space(3))));
    assert!(!Table::at("H1 tA D2:2/7/0@0 A16:2/7/0@0 cg48 b1").allows(Fight(space(48))), "not over a cut link");
    let table = Table::find("B1 tA D0:2/7/0@0 A2:2/6/0@0 cs3", |table| {
        rolls(table.play(&[Fight(space(3)), RollAgain, RollAgain]))[0].1 == [6, 5, 1]
    });
    assert_eq!(last_round(&table).0, 3);
    assert!(
        table
            .events
            .iter()
            .any(|event| matches!(event, Event::KnockedOut(Archer) | Event::Changed { hero: Archer, .. }))
    );
}

#[test]
fn the_wizard_turns_one_die_a_round() {
    let mut table = Table::find("B1 tD D3:1/7/0@0 Z3:1/7/0@0 cs3", |table| {
        dice(table.play(&[Fight(space(3)), Invite(Wizard), Accept])) == [1, 3]
    });
    assert_eq!(table.state.legal_actions(&RULES)[..], [TurnDie(1), TurnDie(3), Keep]);
    table.play(&[TurnDie(1)]);
    assert_eq!(
        last_round(&table).0,
        2 + 6 + u16::from(rolls(&table)[1].1[0]),
        "her own die came with no second question"
    );
}

#[test]
fn every_fighter_loses_the_whole_difference_and_a_tie_does_nothing() {
    let round = |margin: i32| {
        Table::find("B1 tD D3:2/9/0@0 W3:3/3/0@0 cs3", move |table| {
            let (heroes, creature) = last_round(table.play(&[Fight(space(3)), Invite(Warrior), Accept]));
            i32::from(heroes) - i32::from(creature) == margin
        })
    };
    assert_eq!((round(-2).sheet(Dwarf), round(-2).sheet(Warrior)), ([2, 7, 0, 1], [3, 1, 0, 1]));
    assert_eq!((round(0).sheet(Dwarf)[1], round(0).state.battle.unwrap().willpower), (9, 6));
    let mut knocked_out = round(-3);
    assert_eq!((knocked_out.sheet(Warrior), knocked_out.state.heroes[Warrior].space), ([2, 3, 0, 1], space(3)));
    assert_eq!(rolls(knocked_out.play(&[FightOn])).len(), 3, "the warrior has left the battle");
}

#[test]
fn a_creature_heals_when_the_battle_is_broken_off() {
    let wounded =
        |table: &mut Table| table.play(&[Fight(space(3))]).state.battle.is_some_and(|battle| battle.willpower < 6);
    let mut table = Table::find("B1 tZ D0:1/7/0@0. Z3:14/20/0@0 cs3", |table| {
        table.play(&[Fight(space(3)), Keep]).state.battle.is_some_and(|b| b.willpower < 6)
    });
    table.play(&[Withdraw, EndTurn, Fight(space(3))]);
    assert_eq!(table.state.battle.unwrap().willpower, 6);
    let out_of_hours = Table::find("B1 tD D3:6/20/0@9 W0:1/7/0@0 cs3", |table| {
        !wounded(table) && table.events.contains(&Event::BrokenOff)
    });
    assert_eq!(out_of_hours.state.prompt, Prompt::Turn(Stage::After));
}

#[test]
fn only_waking_heroes_in_reach_with_an_hour_are_invited_and_may_decline() {
    let mut table = Table::at("B1 tD D3:2/7/0@0 W3:2/7/0@0. A2:2/7/0@0 Z3:2/7/0@10 cs3");
    assert_eq!(table.play(&[Fight(space(3))]).state.legal_actions(&RULES)[..], [Invite(Archer), Attack]);
    assert_eq!(table.play(&[Invite(Archer)]).state.chooser(), Archer);
    assert_eq!((rolls(table.play(&[Decline])).len(), table.sheet(Archer)[3]), (1, 0));
}

#[test]
fn the_last_rounds_fighters_share_the_reward_before_the_narrator_moves() {
    let mut table = Table::find("C1 s1 tD D3:1/20/0@0 W3:4/20/0@0 A0:1/7/0@0 cg3", |table| {
        table.play(&[Fight(space(3)), Invite(Warrior), Accept]).allows(Withdraw)
            && matches!(table.play(&[Withdraw, FightOn]).state.prompt, Prompt::Share { .. })
    });
    assert_eq!(table.state.legal_actions(&RULES)[..], [Assign(Warrior, Stat::Willpower), Assign(Warrior, Stat::Gold)]);
    assert_eq!(table.play(&[Assign(Warrior, Stat::Gold)]).state.letter.to_string(), "C");
    assert_eq!(table.play(&[Assign(Warrior, Stat::Gold)]).state.letter.to_string(), "D");
    assert_eq!((table.sheet(Warrior)[2], table.creatures()), (2, "g8 g15 g43 g48 g53".into()));
    assert_eq!(table.play(&[EndTurn]).state.turn, Warrior, "the next turn is the inviter's neighbour's");
}

#[test]
fn a_champion_has_its_own_strength_and_drops_what_it_carries() {
    let mut table = Table::find("B1 tD D3:14/20/0@0 W0:1/7/0@0 cg3^9+0", |table| {
        table.play(&[Fight(space(3))]).creatures().is_empty()
    });
    assert!(last_round(&table).1 > 9);
    assert_eq!(table.play(&[Assign(Dwarf, Stat::Gold); 2]).state.cargo[0], precedent::andor::Whereabouts::On(space(3)));
}

//! Each item, the witch, the farmers and the prince.

use precedent::andor::Action::*;
use precedent::andor::Hero::*;
use precedent::andor::Item::*;
use precedent::andor::{Event, Item, Loss, Outcome, Prompt, Stage, Stat, Thing, Whereabouts};

use crate::common::{Table, space};

const fn item(item: Item) -> Thing {
    Thing::Item(item)
}

/// The heroes' value in the first round.
fn value(table: &Table) -> Option<u16> {
    table.events.iter().find_map(|event| if let Event::Round { heroes, .. } = event { Some(*heroes) } else { None })
}

fn rolled(table: &Table, faces: &[u8]) -> bool {
    table.events.iter().any(|event| matches!(event, Event::Rolled { dice, .. } if dice[..] == *faces))
}

#[test]
fn merchants_sell_six_items_at_two_gold_within_slots_and_stock() {
    let mut table = Table::at("2 A1 tD D71:2/7/20@0 W0:2/7/0@0+Falcon A0:2/7/0@0+TiredFalcon");
    assert!(!table.allows(Buy(Brew)) && !table.allows(Buy(Herb)), "not among the wares");
    assert!(!table.allows(Buy(Falcon)), "both are out");
    table.play(&[Buy(Wineskin), Buy(Wineskin), Buy(Telescope), Buy(Helm), Buy(Shield)]);
    assert_eq!(table.state.heroes[Dwarf].gold, 10, "the mine's discount is for strength only");
    assert!(Item::WARES.iter().all(|&ware| !table.allows(Buy(ware))), "every slot is taken");
    assert!(table.play(&[PutDown(item(Shield))]).allows(Buy(Bow)));
    assert!(!table.allows(Take(item(Shield))), "it was put down in this turn");
    assert!(!Table::at("B1 tD D71:2/7/20@0 W0:2/7/0@0").allows(Buy(Helm)), "Legend 1 has no items");
    assert_eq!(Item::ALL.iter().filter(|item| item.fresh() == **item).map(|item| item.stock()).sum::<usize>(), 33);
}

#[test]
fn a_wineskin_gives_two_steps_and_goes_back_to_stock() {
    let mut table = Table::at("2 A1 tD D7:2/7/0@10+Wineskin W0:2/7/0@0");
    assert!(!table.allows(Step(space(0))));
    table.play(&[Hasten(item(Wineskin))]).walk(&[0]).play(&[Hasten(item(HalfWineskin))]).walk(&[1]);
    assert_eq!((table.sheet(Dwarf), table.carried(Dwarf)), ([2, 7, 0, 10], String::new()));
    assert!(!table.allows(Step(space(0))));

    let mut table = Table::at("2 A1 tD D7:2/7/0@0+Wineskin W0:2/7/0@0");
    assert!(!table.play(&[Hasten(item(Wineskin))]).allows(Stop), "it is no way to pass for nothing");
    assert_eq!(table.play(&[Pass]).sheet(Dwarf)[3], 1);
}

#[test]
fn a_shield_takes_its_bearers_loss_twice() {
    let mut table = Table::at("2 A1 tD D3:1/20/0@0+Shield W3:1/20/0@0 cs3^16");
    table.play(&[Fight(space(3)), Invite(Warrior), Accept]);
    assert_eq!(table.state.prompt, Prompt::Parry(Dwarf));
    table.play(&[Accept]);
    assert!(table.sheet(Dwarf)[1] == 20 && table.sheet(Warrior)[1] < 20);
    assert_eq!(table.carried(Dwarf), "dented shield");
    table.play(&[FightOn, Withdraw, Accept]);
    assert_eq!((table.sheet(Dwarf)[1], table.carried(Dwarf)), (20, String::new()));
}

#[test]
fn a_bow_shoots_from_next_door_only() {
    let mut afar = Table::at("2 A1 tW W1:2/7/0@0+Bow+Helm D0:2/7/0@0. cg3");
    assert_eq!(afar.play(&[Fight(space(3))]).state.prompt, Prompt::Shoot(Warrior));
    let last = afar.play(&[RollAgain]).state.battle.unwrap().dice[1];
    assert_eq!(value(afar.play(&[Keep])), Some(2 + u16::from(last)));
    let mut near = Table::at("2 A1 tW W3:2/7/0@0+Bow D0:2/7/0@0. cg3");
    assert!(value(near.play(&[Fight(space(3))])).is_some(), "on the creature's space all dice are rolled at once");
    assert!(!Table::at("2 A1 tW W1:2/7/0@0 D0:2/7/0@0. cg3").allows(Fight(space(3))));
}

#[test]
fn a_helm_adds_equal_dice_but_not_with_a_brew_or_for_the_archer() {
    let fight = |position, then: &[_]| {
        let mut table = Table::find(position, |table| rolled(table.play(&[Fight(space(3))]), &[4, 4, 5]));
        value(table.play(then))
    };
    assert_eq!(fight("2 A1 tW W3:2/7/0@0 D0:2/7/0@0. cg3", &[]), Some(7));
    assert_eq!(fight("2 A1 tW W3:2/7/0@0+Helm D0:2/7/0@0. cg3", &[]), Some(10));
    assert_eq!(fight("2 A1 tW W3:2/7/0@0+Brew+Helm D0:2/7/0@0. cg3", &[Boost(item(Brew))]), Some(12));
    let shots = [Fight(space(3)), RollAgain, Keep];
    let archer = Table::find("2 A1 tA A3:2/7/0@0+Helm D0:2/7/0@0. cg3", |table| rolled(table.play(&shots), &[4, 4]));
    assert_eq!(value(&archer), Some(6));
    let join = [Fight(space(3)), Invite(Wizard), Accept];
    let mut turned = Table::find("2 A1 tD D3:2/7/0@0+Helm Z3:1/7/0@0 cg3", |table| rolled(table.play(&join), &[5, 2]));
    let own = turned.play(&[TurnDie(2)]).events.iter().rev().find_map(|event| match event {
        Event::Rolled { dice, .. } => Some(u16::from(dice[0])),
        _ => None,
    });
    assert_eq!(value(&turned), own.map(|own| 2 + 10 + 1 + own), "a turned die counts for the helm");
}

/// The rulebook's own example.
#[test]
fn brew_herb_and_the_wizard_in_one_round() {
    let position = "2 A1 tD D3:3/5/0@0+Brew A3:2/5/0@0 Z3:2/7/0@0+Herb cs3";
    let mut table = Table::find(position, |table| {
        table.play(&[Fight(space(3)), Invite(Archer), Accept, Invite(Wizard), Accept]);
        rolled(table, &[5]) && table.play(&[Keep, Boost(item(Brew))]).state.battle.unwrap().dice[..] == [2] && {
            rolled(table.play(&[Keep, TurnDie(2)]), &[4])
        }
    });
    assert_eq!(value(table.play(&[Boost(item(Herb))])), Some(29));
    assert_eq!((table.carried(Dwarf), table.carried(Wizard)), ("half brew".into(), String::new()));
}

#[test]
fn one_brew_a_round() {
    let mut table = Table::at("2 A1 tD D3:3/5/0@0+Brew+Brew W0:2/7/0@0. cs3");
    assert!(value(table.play(&[Fight(space(3)), Boost(item(Brew))])).is_some());
}

#[test]
fn a_herb_is_steps_or_willpower() {
    let position = "2 A1 tD D7:2/7/0@0+StrongHerb W0:2/7/0@0";
    assert_eq!(Table::at(position).play(&[Eat(item(StrongHerb))]).sheet(Dwarf), [2, 11, 0, 0]);
    assert_eq!(Table::at(position).play(&[Hasten(item(StrongHerb))]).walk(&[0, 1, 3, 10, 18]).sheet(Dwarf)[3], 1);
    let mut table = Table::at("2 A1 tD D7:2/7/0@0 W0:2/7/0@0 pD");
    let herb = table.cargo();
    assert_eq!(table.play(&[Eat(herb)]).state.outcome(), Some(Outcome::Lost(Loss::Cargo)));
}

#[test]
fn cargo_takes_a_small_slot() {
    let mut table = Table::at("2 A1 tD D7:2/7/0@0+Wineskin+Brew+Telescope W0:2/7/0@0 p7");
    let herb = table.cargo();
    assert!(!table.allows(Take(herb)) && table.play(&[PutDown(item(Telescope))]).allows(Take(herb)));
}

#[test]
fn three_colours_of_stone_roll_the_black_die_which_the_wizard_can_turn() {
    let position = "2 A1 tZ Z3:1/7/0@0+BlueStone+GreenStone+YellowStone D0:2/7/0@0. cs3";
    for (face, opposite) in [(6, 10), (8, 12), (10, 6), (12, 8)] {
        let mut table = Table::find(position, |table| rolled(table.play(&[Fight(space(3)), Accept]), &[face]));
        assert_eq!(value(table.play(&[TurnDie(face)])), Some(1 + opposite));
    }
    let mut two = Table::at("2 A1 tZ Z3:1/7/0@0+BlueStone+BlueStone+YellowStone D0:2/7/0@0. cs3");
    assert_eq!(two.play(&[Fight(space(3))]).state.prompt, Prompt::TurnDie(Wizard));
}

#[test]
fn a_stone_is_turned_over_where_a_move_ends() {
    let position = "2 A1 tD D7:2/7/0@0+BlueStone+BlueStone W0:2/7/0@0+GreenStone+GreenStone +(stones:[11,12])";
    let mut table = Table::at(position);
    table.walk(&[11, 12]).play(&[Stop]);
    assert_eq!(
        (&table.state.props.stones[..], &table.state.props.items[..]),
        (&[space(11)][..], &[(space(12), YellowStone)][..])
    );
}

#[test]
fn a_telescope_shows_neighbours_without_triggering_them() {
    let mut table = Table::at("2 A1 tD D7:2/7/0@0+Telescope W0:2/7/0@0 f8,11,12 u222 +(stones:[15])");
    table.play(&[Look]);
    assert_eq!([8, 11, 12].map(|at| table.state.known_fog(space(at))), [Some(2), Some(2), None]);
    assert_eq!((table.state.fog().len(), table.state.props.items.len(), table.sheet(Dwarf)[0]), (3, 1, 2));
    assert!(!table.allows(Look) && table.carried(Dwarf) == "telescope");
}

#[test]
fn a_falcon_swaps_small_things_once_a_day() {
    let mut table = Table::at("2 A1 tD D7:2/7/1@0+Falcon+Helm W57:2/7/1@0+Bow+Brew A20:2/7/0@0");
    assert!(!table.allows(Give(Thing::Coin, Warrior)));
    table.play(&[Fly(Warrior), Give(Thing::Coin, Warrior), Give(item(Helm), Warrior), Ask(item(Brew), Warrior)]);
    assert_eq!(table.state.chooser(), Warrior);
    assert_eq!((table.play(&[Accept]).carried(Dwarf), table.sheet(Warrior)[2]), ("brew, tired falcon".into(), 2));
    assert!(!table.allows(Fly(Archer)) && !table.allows(Give(item(Brew), Archer)));
    assert!(!table.play(&[PutDown(item(TiredFalcon))]).allows(Ask(item(Bow), Warrior)), "it carries nothing large");
    assert_eq!(table.sleep().state.props.items[..], [(space(7), Falcon)]);
}

#[test]
fn heroes_on_one_space_trade_by_consent_and_not_for_ever() {
    let mut table = Table::at("2 A1 tD D7:2/7/0@0+Shield W7:2/7/3@0+Bow+Helm");
    assert!(!table.allows(Give(item(Shield), Warrior)) && !table.allows(Ask(item(Bow), Warrior)), "no slot is free");
    table.play(&[Ask(Thing::Coin, Warrior), Decline]);
    assert!(!table.allows(Ask(Thing::Coin, Warrior)) && table.state.prompt == Prompt::Turn(Stage::Before));
    table.play(&[Ask(item(Helm), Warrior), Accept, Give(item(Helm), Warrior)]);
    assert!(!table.allows(Ask(item(Helm), Warrior)));
}

#[test]
fn the_witch_sells_brew_on_her_space_by_the_size_of_the_team() {
    let teams = ["A0:2/7/0@0", "A0:2/7/0@0 W0:2/7/0@0", "A0:2/7/0@0 W0:2/7/0@0 Z0:2/7/0@0"];
    for (others, price) in teams.into_iter().zip([3, 4, 5]) {
        let mut table = Table::at(&format!("2 A1 tD D8:2/7/5@0 {others} +(witch:Some(8))"));
        assert_eq!(table.state.price(&table.rules, Archer, Brew, space(8)), Some(price - 1));
        assert_eq!(table.play(&[Buy(Brew)]).sheet(Dwarf)[2], 5 - price);
    }
    assert!(!Table::at("2 A1 tD D7:2/7/5@0 W0:2/7/0@0 +(witch:Some(8))").allows(Buy(Brew)));
}

#[test]
fn farmers_are_led_home_or_die_beside_a_creature() {
    let position = "2 A1 s1 tD D21:2/7/0@0 W0:2/7/0@0 cg3 +(farmers:[On(4),On(4),On(1)])";
    let mut table = Table::at(position);
    table.walk(&[4]).play(&[Take(Thing::Farmer); 2]).walk(&[0]);
    assert_eq!((table.state.shields, &table.state.props.farmers[..]), (3, &[Whereabouts::On(space(1))][..]));
    let left = [Take(Thing::Farmer), PutDown(Thing::Farmer)];
    assert!(Table::at(position).walk(&[4]).play(&left).walk(&[1]).allows(Take(Thing::Farmer)));
    let mut table = Table::at(position);
    table.walk(&[4]).play(&[Take(Thing::Farmer)]).walk(&[3]).play(&[Stop, EndTurn]);
    assert_eq!(table.state.props.farmers.len(), 2, "the hero led one into the gor");
    table.state.props.next_card = Some(11);
    assert_eq!(table.sleep().state.props.farmers[..], [Whereabouts::On(space(4))], "the gor stepped on another");
}

#[test]
fn the_prince_takes_four_steps_an_hour_and_adds_four() {
    let mut table = Table::at("2 A1 tD D3:2/5/0@0 W0:2/7/0@0. cs3 f16 u0 +(prince:Some(38))");
    table.play(&[16, 13, 6, 2].map(|to| Lead(space(to))));
    assert_eq!(table.sheet(Dwarf)[3], 1);
    assert!(!table.allows(Step(space(1))));
    table.play(&[Lead(space(3)), Stop, EndTurn, Fight(space(3))]);
    assert_eq!((table.sheet(Dwarf)[3], table.state.fog().len()), (3, 1));
    assert!((1..=6).any(|die| rolled(&table, &[die]) && value(&table) == Some(2 + 4 + u16::from(die))));
}

#[test]
fn wardraks_and_trolls_march_and_fight_by_their_cards() {
    let mut table = Table::at("2 A1 s3 tD D0:2/7/0@0 W0:2/7/0@0 cs19,w22,t23 +(next_card:Some(11))");
    assert_eq!(table.sleep().creatures(), "t1 s3", "the troll leapt both, and the wardrak's second move both again");
    assert_eq!(table.state.shields, 2);
    for (creature, dice, reward) in [("w3", 2, 6), ("t3", 3, 6)] {
        let position = format!("2 A1 tD D3:14/20/0@0 W3:14/20/0@0 c{creature}");
        let join = [Fight(space(3)), Invite(Warrior), Accept];
        let mut table = Table::find(&position, |table| table.play(&join).creatures().is_empty());
        assert!(
            table.events.iter().any(|event| matches!(event, Event::Round { dice: rolled, .. } if rolled.len() == dice))
        );
        assert_eq!(table.play(&vec![Assign(Dwarf, Stat::Gold); reward]).state.prompt, Prompt::Turn(Stage::After));
    }
}

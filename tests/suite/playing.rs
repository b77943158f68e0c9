//! People and agents at one table.

use std::sync::Arc;
use std::time::Duration;

use precedent::agent::{Agent, Deed, Game, History, Next, Request, Style, View};
use precedent::andor::{Action, Hero, HeroSet};
use precedent::files::{CaseFile, Person, SavedGame};
use precedent::tui::{Launch, Screen, Session};
use precedent::workbench::{Hall, House};
use tempfile::tempdir;

use crate::common::{RULES, setup, space};
use crate::driver::Driver;

fn agent() -> Agent {
    Agent { style: Style::Cases, casebook: CaseFile::load("default").unwrap().casebook().unwrap().into() }
}

fn at(position: &str) -> Game {
    Game::from_position(&RULES, &format!("1 {position}")).unwrap()
}

pub fn hall(folder: Option<&std::path::Path>) -> Arc<Hall> {
    Hall::open(House {
        rules: RULES.clone(),
        agent: agent(),
        cases: "default".into(),
        folder: folder.map(Into::into),
        pace: Duration::ZERO,
    })
}

pub fn visitor(hall: &Arc<Hall>, name: &str, humans: HeroSet, is_guest: bool) -> Driver {
    let game = SavedGame::new(RULES.clone(), Style::Cases, "default", History::new(&RULES, setup(1)));
    let person = Person { id: name.into(), name: name.into() };
    let launch = Launch {
        screen: Screen::Play,
        humans,
        ..Launch::new(CaseFile::load("default").unwrap(), game, hall.clone(), person)
    };
    let session = if is_guest {
        Session::for_guest(launch, Arc::new(|| {}))
    } else {
        Session::new(launch, None, Arc::new(|| {}))
    };
    Driver { session: session.unwrap(), size: (80, 24) }
}

pub fn dwarf() -> HeroSet {
    HeroSet::of(Hero::Dwarf)
}

#[test]
fn a_newcomer_is_told_the_clock_and_is_warned_before_losing() {
    let mut tui = visitor(&hall(None), "one", HeroSet::EMPTY, false);
    tui.shows("new game")
        .keys("<enter><enter><enter>")
        .shows("Every kill costs a letter")
        .keys("<esc>")
        .shows("4 gold to share");
    tui.keys("<enter>").sees("Your move, with 7 hours").keys("s");
    for _ in 0..3 {
        tui.keys("<esc>sagent's<enter>");
    }
    tui.keys("g57<enter>")
        .shows("Enter: walk 0-6-13-16-48-47-54-57 (7 h)")
        .keys("g84<enter>")
        .shows("that takes 16 hours, and you have 10");
    tui.keys("<esc> ").shows("there is no well here").shows("no creature is in your reach").keys("<esc>");
    while !tui.screen().contains("would lose the game") {
        let key = if tui.sees(" Your ").screen().contains("Your choice") { "<enter>" } else { "z" };
        tui.keys(key);
    }
    tui.shows("the castle would fall at sunrise").keys("n").shows("Your move").keys("zy");
    while !tui.screen().contains("Lost: a creature entered the castle") {
        tui.keys("<enter>");
    }
    tui.keys("C").shows("[+]").keys("2/origin = person<enter>").shows("end day").keys("0w").shows("seed ");
}

#[test]
fn undo_is_free_until_dice_are_rolled_and_a_fight_shows_its_odds_and_dice() {
    let mut tui = visitor(&hall(None), "one", HeroSet::ALL, false);
    tui.keys("<esc><enter>").sees("Your move, with 7").keys("g3<enter><enter>").sees("Warrior: Your move").shows("3Dg");
    tui.keys("u")
        .shows("♜0D")
        .keys("pg3<enter>")
        .sees("Warrior: Your move")
        .keys("<enter>")
        .sees("Archer: Your move")
        .keys("z");
    tui.sees("Wizard: Your move").keys("z").sees("Dwarf: Your move").keys("z").sees("Warrior: Your move");
    tui.keys("f")
        .shows("to win: about")
        .keys("<enter>")
        .sees("The creature rolls")
        .keys("u")
        .shows("Dice or cards have been revealed");
}

#[test]
fn a_game_is_resumed_where_it_was_left() {
    let folder = tempdir().unwrap();
    let mut tui = visitor(&hall(Some(folder.path())), "one", dwarf(), false);
    tui.keys("<esc><enter>")
        .sees("Your move, with 7")
        .keys("g7<enter><enter>")
        .sees("Your move, with 6")
        .keys("H")
        .sees("Hint: ");
    let map = |tui: &Driver| tui.screen().lines().skip(1).take(20).collect::<String>();
    let before = map(tui.keys("m").sees("agents win").keys("<esc>"));
    drop(tui);
    let mut tui = visitor(&hall(Some(folder.path())), "one", HeroSet::EMPTY, false);
    assert_eq!(map(tui.shows("one as dwarf (away)").keys("j<enter>").sees("Your move, with 6")), before);
}

#[test]
fn at_a_shared_table_undo_needs_consent_and_an_absent_seat_can_be_handed_on() {
    let hall = hall(None);
    let (mut one, mut two) = (visitor(&hall, "one", dwarf(), true), visitor(&hall, "two", HeroSet::EMPTY, true));
    two.keys("j<enter>sdwarf<enter>").shows("One is playing the dwarf").keys("swarrior<enter>cHello \u{1b}[2J<enter>");
    one.keys("<esc>")
        .sees("two: Hello \\u{1b}[2J")
        .keys("<enter>")
        .sees("Your move, with 7")
        .keys("p")
        .sees("Waiting for two")
        .keys("u");
    two.sees("agree to undo").shows("D 1h").keys("u").shows("D 0h").keys("p").shows("not your move");
    drop(one);
    two.sees("one, who is away").keys("sdwarf<enter>").sees("Warrior: Your move");
}

#[test]
fn a_guest_sees_no_seed_no_coming_dice_and_no_file() {
    let hall = hall(None);
    let mut tui = visitor(&hall, "one", dwarf(), true);
    tui.keys("<esc><enter>").sees("Your move, with 7").keys("w").shows("seed hidden");
    let real = hall.sittings()[0].party().history().clone();
    let veiled = real.clone().veiled(9);
    assert!((0..=real.steps().len()).all(|step| veiled.game(step) != real.game(step)));
    assert_eq!(veiled.last().position(&RULES), real.last().position(&RULES));
    tui.keys("3+").shows("[temporary]");
    for keys in ["<c-s>", "W", "M", "2E", "1S"] {
        tui.keys(keys).shows("no file can be named");
    }
    tui.keys("4jjjjj<enter>mine.ron<enter>").shows("cannot use the host's files");
    assert_eq!(*hall.sittings()[0].party().agent.casebook.base(), CaseFile::load("default").unwrap().base);
}

#[test]
fn an_agent_agrees_or_says_why_not() {
    let answer = |position, request| agent().accompany(&RULES, &at(position), dwarf(), Some(request)).words.unwrap();
    assert_eq!(
        answer(
            "B1 s1 tW D3:2/7/0@2 W14:2/7/0@0 A25:2/7/0@0 Z34:2/7/0@0 cg3,g13,g19,g21 w5,35 e0",
            Request::Help(Hero::Dwarf)
        ),
        "As you ask. I go for the gor on 3."
    );
    assert!(
        answer("B1 s1 tW D13:2/7/0@2 W26:2/7/0@6 cg13 e0", Request::Help(Hero::Dwarf))
            .starts_with("Not that: too far today.")
    );
    assert!(answer("M4 s1 tW D0:2/7/0@2. W63:2/7/0@9 cg64 p63 b1 e0", Request::Guard).starts_with("Not that:"));
    assert!(
        answer("M4 s1 tW D0:2/7/0@2. W63:2/3/0@5 cg45 p63 b1 e0", Request::Guard)
            .starts_with("Not that: our chance would fall from 100% to 0%")
    );
}

#[test]
fn an_agent_leaves_the_last_step_to_a_person_who_can_take_it_but_not_for_ever() {
    let deed = |position: &str| {
        let Next::Decide(decision) = agent().accompany(&RULES, &at(position), dwarf(), None).next else { panic!() };
        decision.deed.describe(&RULES, at(position).state.heroes[Hero::Warrior].space)
    };
    assert_eq!(deed("K4 tW D56:2/7/0@0 W63:2/7/0@0 p63 b1 e0"), "pass");
    assert_eq!(
        deed("K4 tW D56:2/7/0@0 W64:2/7/0@0 p64 b1 e0"),
        "take the parchment, walk 64-63 (1 h), put down the parchment"
    );
    for position in ["K4 tW D56:2/7/0@0 W63:2/7/0@9 p63 b1 e0", "K4 tW D0:2/7/0@3 W63:2/7/0@0 p63 b1 e0"] {
        assert_eq!(deed(position), "take the parchment, walk 63-57 (1 h)");
    }
}

#[test]
fn a_person_is_asked_about_a_reward_and_warned_of_a_fatal_walk() {
    let reward =
        at("C1 tW D3:2/7/0@1 W3:2/7/0@1 ?(Share(pot:Reward,left:2,among:[Dwarf,Warrior]),[FinishTurn,Narrate],None)");
    assert_eq!((reward.state.chooser(), reward.state.answerer(dwarf())), (Hero::Warrior, Hero::Dwarf));
    let game = at("H2 tD D38:2/7/0@0 W0:2/7/0@0 pD cg39 b1");
    let view = View::new(&RULES, &game);
    assert_eq!(
        view.peril(&view.walk_to(space(43)).unwrap()).as_deref(),
        Some("the parchment would meet the gor on 39")
    );
    assert_eq!(view.peril(&Deed::of(Action::EndDay)), None);
}

#[test]
fn a_guest_picks_legend_2_in_the_lobby_and_the_table_outlives_the_server() {
    let folder = tempdir().unwrap();
    let mut tui = visitor(&hall(Some(folder.path())), "one", HeroSet::EMPTY, true);
    tui.keys("jj<enter><enter>archer<enter>").shows("How to play Legend 2").shows("do it last").keys("<esc>");
    tui.sees("5 gold to share").keys("<enter>").sees("who gets a wineskin?").keys("jj<enter>").sees("1 to hand out");
    tui.keys("jj<enter>").sees("Your move").keys("I").shows("Bring the herb to 0").shows("wineskin, wineskin");
    tui.keys("<esc> wineskin for<enter>")
        .sees("Your move")
        .keys("g26<enter>")
        .shows("walk 25-26 (0 h) · ")
        .shows("a gor of strength 2");
    tui.keys("<esc>w").shows("default-2").keys("2]").shows("search");
    drop(tui);
    let again = hall(Some(folder.path()));
    let party = again.sittings()[0].party().agent.casebook.clone();
    assert!(party.base().about.contains("Legend 2"), "the table has the cases of its own legend");
}

#[test]
fn a_person_is_warned_before_spending_the_herb_or_storming_too_soon() {
    let rules = crate::common::legend("2").unwrap();
    let peril = |herb: &str, action| {
        let game =
            Game::from_position(&rules, &format!("2 M1 s1 tD D55:2/7/0@0 W0:2/7/0@0 cs55^20#0. {herb}")).unwrap();
        View::new(&rules, &game).peril(&Deed::of(action))
    };
    let herb = precedent::andor::Thing::Cargo(rules.legend().cargo_ids().next().unwrap());
    assert_eq!(peril("pD", Action::Eat(herb)).unwrap(), "the herb would be used up");
    assert_eq!(peril("pD", Action::Fight(space(55))).unwrap(), "a victory would bring the narrator to N");
    assert_eq!(peril("p0", Action::Fight(space(55))), None);
}

#[test]
fn a_table_is_open_in_one_window_and_the_other_takes_up_its_moves() {
    let folder = tempdir().unwrap();
    let mut first = visitor(&hall(Some(folder.path())), "one", HeroSet::ALL, false);
    first.keys("<esc><enter>").sees("Your move").keys("Lj<enter>").sees("Your move");
    let mut second = visitor(&hall(Some(folder.path())), "one", HeroSet::EMPTY, false);
    second.keys("j<enter>").shows("1 is open in another window");
    first.keys("p").sees("Warrior: Your move").keys("L");
    second.keys("<enter>").sees("Warrior: Your move");
}

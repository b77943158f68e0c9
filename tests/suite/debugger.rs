//! The Game and Results screens, by keys alone.

use precedent::agent::{Agent, History, Style};
use precedent::andor::Setup;
use precedent::files::{CaseFile, SavedGame, Source, builtin};
use precedent::tui::{Input, Screen};
use tempfile::{TempDir, tempdir};

use crate::common::{RULES, setup};
use crate::driver::{Driver, PLAIN};

fn playing(cases: &str) -> (Driver, TempDir) {
    let folder = tempdir().unwrap();
    (Driver::new(cases, setup(1), Screen::Game, folder.path()), folder)
}

/// The default cases with one more in a situation.
fn spoiled(folder: &TempDir, situation: &str, case: &str) -> String {
    let (path, list) = (folder.path().join("spoiled.ron"), format!("\"{situation}\": [\n"));
    std::fs::write(&path, builtin::cases("default").unwrap().text.replace(&list, &format!("{list}{case},\n"))).unwrap();
    path.display().to_string()
}

#[test]
fn from_a_lost_seed_to_the_harmful_case_and_the_proof() {
    let folder = tempdir().unwrap();
    let path = spoiled(
        &folder,
        "carry",
        r#"(id: "c-harmful", ruling: 1.0, plans: {"end day": 0}, values: {"cargo in danger": true})"#,
    );
    let mut tui = Driver::new(&path, Setup { scatter: true, ..setup(1) }, Screen::Game, folder.path());
    tui.keys("4<enter>300<enter>r").sees("finished");
    let spoiled_wins: u32 = tui.after("won ").parse().unwrap();
    assert!(spoiled_wins < 280, "{}", tui.screen());

    while !tui.screen().lines().any(|line| line.starts_with('▶') && line.contains("cargo caught")) {
        tui.keys("j");
    }
    tui.keys("<enter>")
        .sees("Lost:")
        .keys("w")
        .sees("by this choice")
        .shows("The ruling c-harmful orders")
        .shows("The coach would play");
    tui.keys("cd").shows("c-harmful deleted").keys("v").sees("finished").shows("The edits are better").shows("now won");
    assert!(tui.after("won ").parse::<u32>().unwrap() >= 290);
    tui.keys("<enter>")
        .sees("Here the edited cases part")
        .keys("b")
        .shows("the original")
        .keys("<enter>")
        .shows("Was: ");
    tui.keys("<c-s>").shows("Saved");
    assert_eq!(std::fs::read_to_string(path).unwrap(), *builtin::cases("default").unwrap().text);
}

#[test]
fn blame_points_at_the_harmful_case_and_sorts_the_table() {
    let folder = tempdir().unwrap();
    let path = spoiled(
        &folder,
        "basic",
        r#"(id: "b-harmful", ruling: 1.0, plans: {"end day": 0}, values: {"kills due today": 1})"#,
    );
    let mut tui = Driver::new(&path, Setup { scatter: true, ..setup(1) }, Screen::Results, folder.path());
    tui.keys("<enter>400<enter>r").sees("finished");
    tui.keys("<tab><enter>").shows("─ b-harmful").keys("ll").shows("decided:").keys("ss");
    let most: u32 = tui
        .screen()
        .lines()
        .find(|line| line.starts_with('▶'))
        .unwrap()
        .split_whitespace()
        .find_map(|word| word.parse().ok())
        .unwrap();
    tui.keys("/decided > ").keys(&most.to_string()).shows("0 cases pass");
}

#[test]
fn stepping_back_and_forth_keeps_to_the_record() {
    let (mut tui, _folder) = playing("default");
    tui.keys("   ").shows("3 of 3 decisions");
    let third = tui.keys(",").screen();
    assert_eq!(tui.keys(",,..").screen(), third);
    tui.keys("d")
        .shows("day 2")
        .keys("<")
        .shows("day 1")
        .keys(">")
        .shows("day 2")
        .keys("{")
        .shows("0 of ")
        .keys("]")
        .shows("needs no decision");
    tui.keys("R").shows("Won: the parchment arrived").lacks("branch");
    tui.keys("<tab><tab><tab><tab>").keys(&"k".repeat(30)).keys("<enter>").lacks("Won: the parchment arrived  ");
}

#[test]
fn another_move_starts_a_branch_and_the_original_stays() {
    let (mut tui, _folder) = playing("default");
    tui.keys("R{ aend day<enter>").shows("branch 2").shows("end the day [end day]");
    tui.keys("b").shows("the original").shows("won").keys("<enter>").shows("branch 1 of 2").keys("}").shows("Won");
}

#[test]
fn a_breakpoint_stops_a_run() {
    let (mut tui, _folder) = playing("default");
    tui.keys("/leter")
        .shows("did you mean \"letter\"")
        .keys("<esc>/letter >= H<enter>R")
        .shows("Stopped at letter >= H")
        .shows("[H]");
    tui.keys("{/letter = D<enter>r");
    (0..60).for_each(|_| tui.session.handle(Input::Tick));
    tui.shows("[D]").lacks("pause");
    tui.keys("4<enter>50<enter>/situation = carry<enter>")
        .sees("finished")
        .shows("Games found: 50")
        .keys("<enter>")
        .sees("Plans · carry");
}

#[test]
fn a_ruling_wins_at_once_and_its_reach_grows_as_it_widens() {
    let (mut tui, _folder) = playing("default");
    tui.keys("R{ twait<enter>").shows("→ pass").shows("This game: captures 0 of").sees("50 other games: captures");
    tui.keys(&"+".repeat(30)).shows("similarity 0.70").lacks("This game: captures 0 of").keys("<esc>").lacks("[+]");
    tui.keys("apass<enter>]t")
        .shows("the move that you just played")
        .keys("<enter><enter>")
        .shows("orders \"wait\"")
        .shows("[+]");
}

#[test]
fn why_not_gives_remedies_that_work() {
    let (mut tui, _folder) = playing("default");
    tui.keys(" <tab>y").sees("Fewest cases to remove").shows("gains or loses against");
    let screen = tui.screen().replace('\n', " ");
    let ids: Vec<String> = screen
        .split_once("Without")
        .unwrap()
        .1
        .split([' ', ','])
        .take_while(|word| *word != "another")
        .filter(|word| word.starts_with("b-"))
        .map(Into::into)
        .collect();
    let before = tui.keys("<esc>").screen().lines().nth(2).unwrap().to_string();
    for (place, id) in ids.iter().enumerate() {
        assert_eq!(tui.keys("1").screen().lines().nth(2).unwrap(), before, "{place} were too few");
        tui.keys(&format!("g{id}<enter>x"));
    }
    assert_ne!(tui.keys("1").screen().lines().nth(2).unwrap(), before);
    tui.keys("Ycarry<enter>").shows("no basic case rates").keys("<esc>Yend day<enter>").shows("Why not \"end day\"");
}

#[test]
fn what_if_moves_the_ranking_as_you_type_and_esc_takes_it_back() {
    let (mut tui, _folder) = playing("default");
    let before = tui.keys("    <tab><tab><tab>").screen();
    let similarity = tui.after("add up to ");
    assert_ne!(tui.keys("<enter>9").shows("That changes").after("add up to "), similarity);
    assert_eq!(tui.keys("<esc>").screen(), before);
    tui.keys("<end>")
        .keys("s")
        .shows("suppose")
        .keys("<esc>h=-99")
        .shows("decisions change")
        .keys("<enter>u")
        .lacks("[+] ");
    tui.keys("hx").shows("switched off").keys("u");
}

#[test]
fn a_supposed_value_changes_only_the_query() {
    let (mut tui, _folder) = playing("paper");
    let before = tui.keys(" <tab><tab><tab>").screen();
    tui.keys("s9<enter>").shows("Supposing gold = 9").lacks("[+]");
    assert_eq!(tui.keys("<esc>").screen(), before);
}

#[test]
fn an_edit_that_breaks_a_pin_says_so() {
    let (mut tui, _folder) = playing("default");
    tui.keys(" <tab>p").shows("is pinned").shows("pinned ·").lacks("broken");
    tui.keys("twait<enter><enter>")
        .shows("pins broken: 1")
        .keys("P")
        .shows("the cases choose \"wait\"")
        .keys("<esc>u")
        .lacks("pins broken");
}

#[test]
fn a_saved_game_shows_what_was_decided_beside_what_would_be_now() {
    let (mut tui, folder) = playing("default");
    let path = folder.path().join("game.ron");
    tui.keys(&format!("RS{}<enter>", path.display()))
        .shows("Saved the game")
        .keys(&format!("S{}<enter>", path.display()))
        .shows("The file exists");
    let game = SavedGame::parse(&Source::read(&path).unwrap()).unwrap();
    let changed = spoiled(&folder, "basic", r#"(id: "b-idle", ruling: 0.0, plans: {"wait": 0}, values: {})"#);
    let mut replay = Driver::launch(&changed, game, Screen::Game, PLAIN, None);
    replay.keys(".").shows("→ pass").shows("Was: ").keys("}").shows("Won").keys("{. ").shows("branch 2");
}

#[test]
fn a_slow_agent_thinks_in_the_background() {
    let game = SavedGame::new(RULES.clone(), Style::Revised, "default", History::new(&RULES, setup(1)));
    let mut tui = Driver::launch("default", game, Screen::Game, PLAIN, None);
    tui.keys("d").sees("day 2 hour 0");
    let agent =
        Agent { style: Style::Revised, casebook: CaseFile::load("default").unwrap().casebook().unwrap().into() };
    let history = History::played(&RULES, &agent, setup(1));
    let first_day = history.decisions().filter(|&(step, _)| history.game(step).state.day == 1).count();
    tui.sees(&format!("{first_day} of {first_day} decisions"));
}

#[test]
fn the_small_map_shows_every_space_and_a_crowd() {
    let (mut tui, _folder) = playing("default");
    tui.size = (80, 24);
    let screen = tui.screen();
    let numbers: Vec<u8> = screen
        .lines()
        .skip(2)
        .take(18)
        .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()))
        .filter_map(|word| word.parse().ok())
        .collect();
    assert!(numbers.len() == 76 && RULES.spaces().iter().all(|space| numbers.contains(&space.number())), "{screen}");
    tui.shows("♜0D")
        .shows("19g")
        .keys("g19<enter>")
        .shows("next to 3 10 18 20 22 23 72 · arrow to 3")
        .shows("→3g")
        .keys("m")
        .shows("1(g)");
}

#[test]
fn a_run_stops_where_the_cases_now_part_from_the_record_and_no_branch_is_dropped() {
    let (mut tui, _folder) = playing("default");
    tui.keys("R{....twait<enter><enter>{R")
        .shows("now play otherwise")
        .lacks("branch 2 ")
        .keys("R")
        .shows("branch 2 of 2");
    tui.keys("n<enter>b").shows("the earlier game on seed 1").keys("<down><enter>").shows("branch 2 of 2");
    tui.keys("{.apass<enter>q").shows("moves of your own");
}

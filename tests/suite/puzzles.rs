//! The Puzzles screen, the level editor and the study, by their keys.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use precedent::agent::{History, Style};
use precedent::files::{CaseFile, LevelFile, Progress, SavedGame, Source, read_answers};
use precedent::sally::study::{Statement, Study, Summary};
use precedent::sally::{Action, Attempt, Budget, Level, Manner, Question, Timing};
use precedent::tui::{Input, Launch, PuzzleLaunch, Screen, Session, Theme};
use tempfile::tempdir;

use crate::common::{RULES, setup};
use crate::driver::{Driver, PLAIN};
use crate::sally_rules::{shipped, solve};
use crate::sidekick::SHAFT;

const MINE: &str = "// my level\n(\n  name: \"Mine\",\n  map: [\n    \".....\", // sky\n    \"sS.dD\",\n  ],\n)\n";

fn launch(puzzles: PuzzleLaunch, theme: Theme) -> Launch {
    let game = SavedGame::new(RULES.clone(), Style::Cases, "paper", History::new(&RULES, setup(1)));
    let launch = Launch::local(CaseFile::load("paper").unwrap(), game, Style::Cases, None, Duration::ZERO);
    Launch { screen: Screen::Puzzles, theme, puzzles, ..launch }
}

/// At 80×24. `folder` takes the journals and the progress.
pub fn open(puzzles: PuzzleLaunch, theme: Theme, folder: &Path) -> Driver {
    let launch = launch(PuzzleLaunch { progress: Some(folder.join("progress.ron")), ..puzzles }, theme);
    Driver { session: Session::new(launch, Some(folder.join("journals")), Arc::new(|| {})).unwrap(), size: (80, 24) }
}

fn on(level: LevelFile, folder: &Path) -> Driver {
    open(PuzzleLaunch { level: Some(level), ..PuzzleLaunch::default() }, PLAIN, folder)
}

fn on_map(map: &str, folder: &Path) -> Driver {
    let text = format!("(name: \"Test\", map: {:?})", map.split(' ').collect::<Vec<_>>());
    on(LevelFile::parse(Source::new("test", text)).unwrap(), folder)
}

fn on_file(path: &Path) -> Driver {
    on(LevelFile::load(path.to_str().unwrap()).unwrap(), path.parent().unwrap())
}

/// The keys of a best player.
fn keys_for(level: Level, both: bool) -> String {
    let (mut game, mut keys) = (Attempt::new(level.into(), 0), String::new());
    while !game.is_won() {
        let action = solve(game.level(), game.state()).unwrap().actions[0];
        keys.push(['h', 'l', 'r', 'f', ' '][action as usize]);
        match action {
            Action::End if !both => game.take(game.ask(Question::YourTurn, Manner::default(), Budget::FULL).unwrap()),
            _ => game.play(&[action]).unwrap(),
        }
    }
    keys
}

fn settle(tui: &mut Driver) -> &mut Driver {
    (0..50).for_each(|_| tui.session.handle(Input::Tick));
    tui
}

#[test]
fn every_level_is_won_by_keys_with_no_wait_and_progress_is_kept() {
    let folder = tempdir().unwrap();
    let mut tui = open(PuzzleLaunch::default(), Theme { ascii: true, colour: false }, folder.path());
    for (nth, level) in shipped().enumerate() {
        tui.shows(&level.sketch().name).shows("(oo)").shows("(^^)").lacks("The plan");
        assert!(tui.screen().is_ascii());
        tui.keys(&keys_for(level, false)).shows("which is perfect");
        settle(&mut tui).shows("SOLVED").keys("<enter>");
        if nth == 1 {
            open(PuzzleLaunch::default(), PLAIN, folder.path()).shows("3 · ").keys("tL").shows("2 of 17 solved");
            tui.keys("tt");
        }
    }
    tui.shows("17 of 17 solved");
    let progress = Progress::read(&folder.path().join("progress.ron")).unwrap();
    assert_eq!((progress.solved.len(), progress.remarks), (17, Timing::AtOnce));
}

#[test]
fn progress_that_cannot_be_read_is_left_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("progress.ron"), "(format: 9)").unwrap();
    open(PuzzleLaunch::default(), PLAIN, folder.path()).shows("cannot be read").keys("llhhh ").shows("not saved");
    assert_eq!(fs::read_to_string(folder.path().join("progress.ron")).unwrap(), "(format: 9)");
}

#[test]
fn the_picture_turns_with_the_level_and_undo_turns_it_back() {
    let folder = tempdir().unwrap();
    let mut tui = on(LevelFile::built_in(3), folder.path());
    let door_row = |tui: &Driver| tui.screen().lines().position(|line| line.contains("│ d│")).unwrap();
    let high = door_row(&tui);
    let turning = tui.keys("llr").screen();
    assert!(door_row(settle(&mut tui)) > high + 8 && tui.screen() != turning);
    assert_eq!(door_row(tui.keys("u")), high);
    tui.keys("R").shows("cost 0").keys("<c-r><c-r><c-r>").shows("cost 3");
}

#[test]
fn both_can_be_controlled_and_sally_takes_over_again() {
    let folder = tempdir().unwrap();
    let mut tui = on_map("..... sS.dD", folder.path());
    tui.keys("b l").shows("Sally's turn").shows("cost 1").keys("b").shows("cost 3").keys("lll").shows("Solved");
}

#[test]
fn a_dead_end_is_unmistakable() {
    let folder = tempdir().unwrap();
    let mut tui = on_map(SHAFT, folder.path());
    tui.keys("hh  ").lacks("DEAD END").keys(" ").shows("DEAD END").shows("z back to solvable");
    tui.keys("z").lacks("DEAD END").shows("cost 0");
}

#[test]
fn the_inspector_follows_her_costs() {
    let folder = tempdir().unwrap();
    let mut tui = on_map("..#...D ..Asa.S d######", folder.path());
    tui.keys("i").shows("The plan · cost 5").shows("waits: she is home").shows("nodes");
    tui.keys("<tab>lll+").shows("must cost less").keys("h<enter>9<enter>l+").shows("left 2, right 2: that spares");
    tui.keys("<esc><esc>").lacks("The plan");
}

#[test]
fn a_large_level_is_thought_about_in_the_background() {
    let (folder, air) = (
        tempdir().unwrap(),
        "L...#....#..#...#.....#...L ..#..a..#..L.#...b.#....#.. .......L....c......L....... .#...#....#.....#....#..... ",
    );
    let mut tui = on_map(
        &format!(
            "{}........................... .sS......................## .......................D.#d",
            air.repeat(3)
        ),
        folder.path(),
    );
    tui.keys("t").keys("t ").shows("Sally is thinking").keys("?<esc>").sees("DEAD END");
}

#[test]
fn the_editor_judges_as_you_paint_and_saves_only_what_changed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, MINE).unwrap();
    let mut tui = on_file(&path);
    tui.keys("e").shows("Solvable at a cost of 6").shows("alone").keys("ll#").shows("No solution").shows("[+]");
    tui.keys("j#h.").shows("Not playable yet").keys("uu<c-s>").shows("Saved").lacks("[+]");
    assert_eq!(fs::read_to_string(&path).unwrap(), MINE.replace(".....", "..#.."));

    tui.keys("u").shows("cost of 6").keys("tlll ").shows("Solved").keys("e");
    fs::write(&path, MINE.replace("Mine", "Theirs")).unwrap();
    tui.keys("<c-s>").shows("Changed outside").keys("r").shows("Theirs").lacks("[+]");
    fs::write(&path, MINE.replace("Mine", "Once more")).unwrap();
    assert!(tui.session.poll());
    tui.shows("Once more").keys("]q").shows("unsaved edits").keys("s");
    assert!(tui.session.is_over() && fs::read_to_string(&path).unwrap().contains("\"......\", // sky"));
    assert_eq!(fs::read_dir(folder.path().join("journals")).unwrap().count(), 0);
}

#[test]
fn painted_tiles_outlive_a_crash() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, MINE).unwrap();
    on_file(&path).keys("e#ll#");
    on_file(&path).shows("2 unsaved edits").keys("r").shows("No solution").keys("u<c-s>");
    assert_eq!(fs::read_to_string(&path).unwrap(), MINE.replace(".....", "#...."));

    on(LevelFile::built_in(6), folder.path()).keys("enOurs<enter>");
    open(PuzzleLaunch::default(), PLAIN, folder.path()).shows("\"Ours\"").keys("d");
    open(PuzzleLaunch::default(), PLAIN, folder.path()).lacks("Recover");
}

#[test]
fn a_guest_touches_no_file_whatever_the_launch_names() {
    let folder = tempdir().unwrap();
    let puzzles = PuzzleLaunch { progress: Some(folder.path().join("progress.ron")), ..PuzzleLaunch::default() };
    let mut tui =
        Driver { session: Session::for_guest(launch(puzzles, PLAIN), Arc::new(|| {})).unwrap(), size: (80, 24) };
    tui.keys("llhhh t").keys("O").shows("no file").keys("e#W").shows("no file").keys("q").lacks("Save and").keys("d");
    assert!(tui.session.is_over() && fs::read_dir(folder.path()).unwrap().count() == 0);
}

#[test]
fn the_study_follows_the_protocol() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("answers.ron");
    for baseline in 6..=8 {
        let study = Some((Study::new((baseline as u64) << 16), path.clone()));
        let mut tui = open(PuzzleLaunch { study, ..PuzzleLaunch::default() }, PLAIN, folder.path());
        for key in ["i", "b", "L", "n", "e"] {
            tui.keys(key).shows("switched off");
        }
        for (number, level) in (1..=8).zip(shipped()) {
            let both = number == baseline;
            tui.keys(&keys_for(level, both)).keys("<enter>");
            if number >= 6 {
                tui.shows("I had fun").keys(if both { "4" } else { "3<esc><enter>" }).shows("difficult").keys("s");
                tui.shows(if both { "controls" } else { "liked Sally" }).keys(if both { "41" } else { "4431" });
                tui.keys(if number == 6 { "1s22" } else { "" }).shows("Anything to add").keys("nice<enter>");
            }
        }
        tui.shows("Thank you");
    }
    let summary = Summary(read_answers(&path).unwrap());
    assert_eq!([true, false].map(|both| summary.counts(Statement::Fun, Some(both))), [[0, 0, 0, 3], [0, 0, 6, 0]]);
    assert_eq!([Statement::Difficult, Statement::Lazy].map(|it| summary.counts(it, None)), [[0; 4], [6, 0, 0, 0]]);
    assert!(summary.solved(8) == 3 && !folder.path().join("progress.ron").exists());
}

//! Any input at any size leaves a clean screen. `FUZZ_SEEDS` makes the runs longer.

use std::ops::Range;

use precedent::agent::{History, Style};
use precedent::andor::{HeroSet, Stream, below};
use precedent::files::{SavedGame, write_cases};
use precedent::sally::study::Study;
use precedent::tui::{Input, Key, PuzzleLaunch, Screen, Theme};
use rand_pcg::Pcg32;
use tempfile::tempdir;

use crate::common::{RULES, setup};
use crate::driver::Driver;
use crate::editor::CARS;
use crate::playing::{dwarf, hall, visitor};
use crate::puzzles::open;
use crate::retrieval::random_base;

pub fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("FUZZ_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Gives one random input, and returns the screen.
fn prod(tui: &mut Driver, rng: &mut Pcg32, letters: &str) -> String {
    let named = [
        Key::Enter,
        Key::Enter,
        Key::Enter,
        Key::Esc,
        Key::Esc,
        Key::Esc,
        Key::Tab,
        Key::Tab,
        Key::Up,
        Key::Down,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::End,
        Key::PageDown,
        Key::Backspace,
        Key::Delete,
        Key::Ctrl('r'),
        Key::Ctrl('y'),
    ];
    let (x, y) = (below(rng, 170) as u16, below(rng, 50) as u16);
    let input = match below(rng, 40) {
        0 => Input::Paste("é\u{301}漢\n\u{7}x".into()),
        1 | 2 => Input::Click(x, y.min(tui.size.1.saturating_sub(2))),
        3 => Input::Wheel(3, x, y),
        4 => {
            tui.size = [(x, y), (x / 20, y / 8), (80, 24), (160, 48)][below(rng, 4)];
            Input::Tick
        }
        5..20 => Input::Key(named[below(rng, named.len())]),
        _ => Input::Key(Key::Char(letters.chars().nth(below(rng, letters.chars().count())).unwrap())),
    };
    tui.session.handle(input);
    let screen = tui.screen();
    assert!(!screen.contains(|c: char| c.is_control() && c != '\n'), "{screen}");
    screen
}

#[test]
fn on_every_screen() {
    // Nothing here names a file or leaves the program.
    let letters = "0011223 45   abcdefghijklmnopstuxyzACDFGHLPQRUY[]{}<>,./=+-*?0漢";
    let folder = tempdir().unwrap();
    let cars = folder.path().join("cars.ron");
    std::fs::write(&cars, CARS).unwrap();
    for seed in seeds(12) {
        let mut rng = Stream::Player(0).of(seed);
        let cases = ["compact", "paper", cars.to_str().unwrap()][seed as usize % 3];
        let theme = Theme { ascii: seed % 2 == 0, colour: seed % 2 == 1 };
        let game = SavedGame::new(RULES.clone(), Style::Cases, cases, History::new(&RULES, setup(seed)));
        let mut tui = Driver::launch(cases, game, Screen::Cases, theme, None);
        for _ in 0..700 {
            let screen = prod(&mut tui, &mut rng, letters);
            assert!(screen.is_ascii() || !theme.ascii, "{screen}");
        }
    }
}

#[test]
fn from_two_guests_who_share_a_table() {
    for seed in seeds(4) {
        let (mut rng, folder) = (Stream::Player(0).of(seed), tempdir().unwrap());
        let hall = hall(Some(folder.path()));
        let mut guests = [visitor(&hall, "one", dwarf(), true), visitor(&hall, "two", HeroSet::EMPTY, true)];
        if seed % 2 == 1 {
            guests[0].keys("<esc>Ljjj<enter><enter><enter><esc>");
        }
        guests[1].keys("j<enter>swarrior<enter>");
        for _ in 0..1000 {
            prod(&mut guests[below(&mut rng, 2)], &mut rng, "00000  aacdfffgiIHLmppprssuuwyyzzzCSW");
        }
    }
}

#[test]
fn on_the_puzzles_and_their_editor() {
    for seed in seeds(8) {
        let (mut rng, folder) = (Stream::Player(0).of(seed), tempdir().unwrap());
        let theme = Theme { ascii: seed % 2 == 0, colour: seed % 2 == 1 };
        let study = (seed % 4 == 3).then(|| (Study::new(seed), folder.path().join("answers.ron")));
        let mut tui = open(PuzzleLaunch { study, ..PuzzleLaunch::default() }, theme, folder.path());
        // Nothing here saves a file or leaves the program.
        let letters =
            ["5hhhlll   rfaHHzuuRnnLbti+-?", "55hjklhjkl eettp#.sSdDaAbBLN[]{}}]uinHz漢"][seed as usize / 2 % 2];
        for _ in 0..900 {
            let screen = prod(&mut tui, &mut rng, letters);
            assert!(screen.is_ascii() || !theme.ascii, "{screen}");
        }
    }
}

#[test]
fn on_a_model_with_every_measure() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("any.ron");
    for seed in seeds(12) {
        let mut rng = Stream::Player(0).of(seed);
        std::fs::write(&path, write_cases(&random_base(&mut rng, 9))).unwrap();
        let journals = folder.path().join(seed.to_string());
        let mut tui = Driver::new(path.to_str().unwrap(), setup(1), Screen::Model, &journals);
        (0..250).for_each(|_| drop(prod(&mut tui, &mut rng, "23333jjkkhllbmswx__u++-d]0.1")));
    }
}

//! Times the product as users meet it: `cargo bench`, or `cargo bench -- 1000000` for another size of case base.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use precedent::agent::{History, Style};
use precedent::andor::{HeroSet, Setup};
use precedent::cbr::{Case, Retriever};
use precedent::files::{CaseFile, SavedGame, legend_of, load_rules, write_cases};
use precedent::tui::{Input, Key, Launch, Screen, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let millis = |time: Duration| time.as_secs_f64() * 1e3;
    println!(
        "{what:44} median {:9.3} ms   99% {:9.3} ms   worst {:9.3} ms",
        millis(times[times.len() / 2]),
        millis(times[times.len() * 99 / 100]),
        millis(times[times.len() - 1])
    );
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let clock = Instant::now();
    let result = work();
    (clock.elapsed(), result)
}

struct Bench(Session);

impl Bench {
    fn open(cases: &str, screen: Screen, folder: &Path) -> Bench {
        let (time, bench) = timed(|| {
            let file = CaseFile::load(cases).unwrap();
            let rules = Arc::new(load_rules(&legend_of(&file.base).unwrap()).unwrap());
            let history = History::new(&rules, Setup { heroes: HeroSet::ALL, seed: 1, scatter: true });
            let game = SavedGame::new(rules, Style::Cases, cases, history);
            let launch = Launch { screen, ..Launch::local(file, game, Style::Revised, None, Duration::ZERO) };
            let mut bench = Bench(Session::new(launch, Some(folder.join("journals")), Arc::new(|| {})).unwrap());
            bench.frame(Input::Refresh);
            bench
        });
        report("open, to the first frame", vec![time]);
        bench
    }

    fn frame(&mut self, input: Input) -> Duration {
        let work = || {
            self.0.handle(input);
            self.0.draw(&mut Buffer::empty(Rect::new(0, 0, 200, 50)));
        };
        timed(work).0
    }

    fn press(&mut self, keys: &str) -> Vec<Duration> {
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '⎋' => Key::Esc,
            '⇟' => Key::PageDown,
            '§' => Key::Ctrl('s'),
            c => Key::Char(c),
        };
        keys.chars().map(|c| self.frame(Input::Key(key(c)))).collect()
    }

    fn time(&mut self, what: &str, keys: &str, repeats: usize) {
        report(what, self.press(&keys.repeat(repeats)));
    }
}

/// The paper's basic cases, each with its position, repeated with their values dealt anew.
fn write_large(path: &Path, size: usize) {
    let mut base = CaseFile::load("paper").unwrap().base;
    let recorded: Vec<Case> = base.situations()[0].cases().collect();
    for row in recorded.len()..size {
        let mut case = Case { id: format!("b-{row}x").into(), ..recorded[row % recorded.len()].clone() };
        for (place, (_, value)) in case.values.0.iter_mut().enumerate() {
            value.clone_from(
                &recorded[(row * (2 * place + 1) + row / recorded.len() * place * place) % recorded.len()].values.0
                    [place]
                    .1,
            );
        }
        base.push(0, case).unwrap();
    }
    std::fs::write(path, write_cases(&base)).unwrap();
}

fn retrieval(cases: &str) {
    let situation = CaseFile::load(cases).unwrap().base.situations()[0].clone();
    let (retriever, k) = (Retriever::new(situation.clone(), None), situation.model().vote.k.max(5));
    let queries: Vec<_> =
        (0..situation.len().min(1000)).map(|row| situation.values(row * 7 % situation.len())).collect();
    let times = || queries.iter().map(|query| timed(|| retriever.nearest(query, k)).0).collect();
    let _warm: Vec<_> = times();
    report(&format!("retrieve the top {k} of {}", situation.len()), times());
}

/// Some hundreds of keys on each screen, of the kinds that are pressed there.
fn every_screen(cases: &str, folder: &Path) {
    println!("The {cases} cases, at 200x50");
    let mut tui = Bench::open(cases, Screen::Game, folder);
    tui.time("Game: step, go back, look around", "   ,.\tjj\tj\tm\tI⎋\t", 30);
    tui.time("Game: nudge a weight or a rating", "+-", 100);
    tui.press("2");
    tui.time("Cases: scroll, sort, filter, rank", "]jjl⇟s/wait⎋m⎋", 30);
    tui.press("3");
    tui.time("Model: browse, nudge a weight", "]jjj+-j", 50);
    tui.press("+4r");
    tui.time("Results: while a batch runs", "\tjjk", 100);
    tui.press("1w");
    tui.time("Game: step during a batch and a review", ",.", 100);
    drop(tui);
    let mut tui = Bench::open(cases, Screen::Play, &folder.join("play"));
    tui.press("\n\n\n⎋");
    tui.time("Play: while the agents think", "\n\nlj ⎋⎋I⎋p", 40);
}

fn main() {
    let size = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let folder = tempfile::tempdir().unwrap();

    ["default", "default-2"].into_iter().for_each(|cases| every_screen(cases, &folder.path().join(cases)));
    retrieval("default");

    let path = folder.path().join("large.ron");
    write_large(&path, size);
    println!("{size} cases of the paper's model, {} MB", path.metadata().unwrap().len() / 1_000_000);
    let mut table = Bench::open(path.to_str().unwrap(), Screen::Cases, folder.path());
    table.time("scroll", "j⇟l", 6);
    table.time("edit a cell", "\n3\nj", 10);
    table.time("undo", "u", 5);
    table.time("delete or copy a case", "dc", 5);
    table.time("sort", "sssh", 6);
    table.press("/");
    table.time("filter by a condition", "letter >= H and plan ~ walk", 1);
    table.press("⎋/");
    table.time("filter by text", "together", 1);
    table.press("⎋");
    table.time("rank by similarity", "m⎋", 3);
    table.press("3");
    table.time("nudge a weight", "+-", 5);
    table.time("save", "§", 1);
    retrieval(path.to_str().unwrap());
}

//! Times the rules, and the commands that play many games.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use precedent::andor::{HeroSet, Setup, State, Stream, below};
use precedent::files::{builtin, load_rules};

const BINARY: &str = env!("CARGO_BIN_EXE_precedent");

/// Lists the legal actions and plays one at random, the setting up of each game included.
fn rules_alone(legend: &str) {
    let (rules, clock) = (load_rules(legend).unwrap(), Instant::now());
    let (mut rng, mut actions) = (Stream::Player(0).of(0), 0u64);
    for seed in (0..).take_while(|seed| seed % 256 != 0 || clock.elapsed() < Duration::from_secs(1)) {
        let mut state = State::new(&rules, Setup { heroes: HeroSet::ALL, seed, scatter: false }, &mut ());
        while state.outcome().is_none() {
            let legal = state.legal_actions(&rules);
            state.play(&rules, legal[below(&mut rng, legal.len())], &mut ()).unwrap();
            actions += 1;
        }
    }
    println!(
        "random actions, legend {legend:8} {:6.1} million a second",
        actions as f64 / clock.elapsed().as_secs_f64() / 1e6
    );
}

/// The most memory that a running process has held, in MB. Only Linux tells.
fn peak(pid: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1e3)
}

/// Seconds and MB.
fn run(line: &str) -> (f64, f64) {
    let (folder, clock, mut memory) = (tempfile::tempdir().unwrap(), Instant::now(), f64::NAN);
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(line.split(' ')).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        memory = peak(child.id()).unwrap_or(memory);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success(), "{line}");
    (clock.elapsed().as_secs_f64(), memory)
}

fn on_one_and_two_threads(line: &str, games: u32) {
    let [one, two] =
        [1, 2].map(|threads| f64::from(games) / run(&format!("{line} --games {games} --threads {threads}")).0);
    println!("{line:32} {one:6.0} games a second on one thread, {two:6.0} on two: {:.2} times", two / one);
}

/// From starting the program in a terminal until the hint bar has been written.
fn first_frame(line: &str) {
    let start = || {
        let pty = native_pty_system().openpty(PtySize { rows: 50, cols: 200, ..PtySize::default() }).unwrap();
        let (folder, mut command) = (tempfile::tempdir().unwrap(), CommandBuilder::new(BINARY));
        command.args(line.split(' '));
        command.env("XDG_STATE_HOME", folder.path());
        let (clock, mut screen, mut bytes) =
            (Instant::now(), vt100::Parser::new(50.try_into().unwrap(), 200.try_into().unwrap(), 0), [0; 1 << 16]);
        let (mut child, mut reader) =
            (pty.slave.spawn_command(command).unwrap(), pty.master.try_clone_reader().unwrap());
        while !screen.screen().contents_between(49, 0, 49, 200).contains("help") {
            let count = reader.read(&mut bytes).unwrap();
            screen.process(&bytes[..count]);
        }
        let measured = (clock.elapsed(), child.process_id().and_then(peak).unwrap_or(f64::NAN));
        child.kill().unwrap();
        measured
    };
    let mut runs: Vec<_> = (0..7).map(|_| start()).collect();
    runs.sort_by_key(|run| run.0);
    println!("{line:32} first frame in {:.0} ms, {:.0} MB", runs[3].0.as_secs_f64() * 1e3, runs[3].1);
}

fn main() {
    builtin::LEGENDS.iter().for_each(|legend| rules_alone(legend.0));
    on_one_and_two_threads("eval --cases compact", 40_000);
    on_one_and_two_threads("eval --cases default", 40_000);
    on_one_and_two_threads("eval --legend 2", 10_000);
    on_one_and_two_threads("train -o new.ron", 20_000);
    for games in [2_000, 200_000] {
        println!("eval --games {games:<19} {:.0} MB", run(&format!("eval --games {games} --csv games.csv")).1);
    }
    ["play", "play --legend 2", "sally"].into_iter().for_each(first_frame);
}

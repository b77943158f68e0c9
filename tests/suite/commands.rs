//! The command line, through the real binary.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::editor::CARS;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Shell {
        let shell = Shell(tempdir().unwrap());
        shell.write("cars.ron", CARS);
        shell
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_precedent"));
        command.args(line.split(' ')).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(self.run(&format!("{line} --json")).lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, message: &str) {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && said.contains(message), "{line}: {:?} {said}", output.status);
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn eval_is_the_same_on_any_number_of_threads_and_splits_by_seed() {
    let shell = Shell::new();
    let whole = shell.json("eval --cases paper --games 60 --threads 1 --csv whole.csv");
    shell.run("eval --cases paper --games 25 --threads 3 --csv a.csv");
    shell.run("eval --cases paper --games 35 --seed 26 --csv b.csv");
    assert_eq!(shell.read("whole.csv"), shell.read("a.csv") + shell.read("b.csv").split_once('\n').unwrap().1);
    assert!(shell.read("whole.csv").starts_with("seed,defeated,skrals,day,letter,parchment,victory,"));
    let lost: u64 = whole["losses"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(whole["wins"].as_u64().unwrap() + lost, 60);
    assert_eq!(whole["wins"], shell.read("whole.csv").matches(",true,").count());

    let compared = shell.json("eval --cases compact --against paper --games 60");
    assert_eq!((&compared["against"]["wins"], &compared["difference"]["verdict"]), (&whole["wins"], &"better".into()));
}

#[test]
fn a_saved_game_outlives_its_legend_file() {
    let shell = Shell::new();
    shell.write(
        "mine.ron",
        &precedent::files::builtin::LEGENDS[0].1.replace("shields: (3, 2, 1)", "shields: (5, 5, 5)"),
    );
    shell.run("eval --legend mine.ron --cases compact --games 2 --save-games games");
    shell.write("mine.ron", "gone");
    let last = shell.json("replay games/2.ron");
    assert!(last["state"]["outcome"] == "won" && last["state"]["shields"].as_u64().unwrap() > 1);
    assert_eq!(shell.json("check games/2.ron")["steps"], last["step"]);
    assert!(shell.run("train --paper --from-games games/1.ron games/2.ron -o learned.ron").contains(" cases"));
    assert!(shell.read("learned.ron").contains("walk to 57"));
}

#[test]
fn retrieve_gives_breakdowns() {
    let shell = Shell::new();
    let answer = shell.json("retrieve cars.ron doors=5 body=coupe -k 2");
    assert_eq!(
        (&answer["top"][0]["id"], &answer["top"][0]["similarity"], &answer["top"][1]["id"]),
        (&"b".into(), &0.7.into(), &"c".into())
    );
    assert_eq!(
        answer["top"][0]["attributes"][0].to_string(),
        r#"{"name":"doors","query":5,"case":2,"similarity":0.4,"weight":1.0,"share":0.2,"how":"3 below, in a range of 5"}"#
    );
    shell.write("queries.csv", "doors;body\n4;van\n5;\n");
    assert_eq!(shell.json("retrieve cars.ron --queries queries.csv")["top"][0]["id"], "c");
    assert!(shell.run("retrieve cars.ron doors=2").contains("ignored: body"));
}

#[test]
fn export_edit_import_and_diff() {
    let shell = Shell::new();
    shell.run("export cars.ron -o cars.csv");
    shell.run("export cars.ron -o cars.json");
    shell.run("import cars.json -o again.ron");
    assert_eq!(shell.run("diff cars.ron again.ron"), "");
    shell.write("cars.csv", &shell.read("cars.csv").replace("a,4,", "a,3,"));
    assert!(
        shell
            .run("import cars.csv --into cars.ron --dry-run")
            .starts_with("a doors 4 → 3\ncars.ron: 0 added, 1 updated")
    );
    assert_eq!(shell.read("cars.ron"), CARS);
    shell.write("bad.csv", "id,doors\na,3\nb,many\n");
    shell.fails("import bad.csv --into cars.ron", 1, "bad.csv:3");
    assert_eq!(shell.read("cars.ron"), CARS);
    shell.run("import cars.csv --into cars.ron");
    assert_eq!(shell.read("cars.ron"), CARS.replace("\"doors\": 4", "\"doors\": 3"));
    assert_eq!(shell.run("diff again.ron cars.ron"), "a doors 4 → 3\n");
}

#[test]
fn check_runs_the_pins() {
    let shell = Shell::new();
    let pinned = |plan: &str| {
        let pin = format!(
            "    pins: [(name: \"p\", plans: [\"{plan}\"], position: \"1 I3 tD D63:2/7/0@0 W43:2/7/0@0 p63 b1\")],\n    cases: {{"
        );
        shell.write(
            "pinned.ron",
            &precedent::files::builtin::cases("compact").unwrap().text.replace("    cases: {", &pin),
        );
    };
    pinned("carry");
    let checked = shell.json("check pinned.ron --games 5");
    assert_eq!(
        (&checked["situations"][0]["name"], &checked["situations"][0]["attributes"][0]),
        (&"basic".into(), &"hero".into())
    );
    assert!(checked["findings"].as_array().unwrap().iter().any(|finding| finding["kind"] == "never retrieved"));
    pinned("wait");
    shell.fails("check pinned.ron --games 0", 1, "the pin p is broken");
}

#[test]
fn bad_input_gets_its_place_and_cause() {
    let shell = Shell::new();
    shell.write("legend.ron", &precedent::files::builtin::LEGENDS[0].1.replace("[32]", "[75]"));
    shell.write("typo.ron", &CARS.replace("\"doors\": 2", "\"dors\": 2"));
    for (line, code, message) in [
        ("check legend.ron", 1, "legend.ron:21:15"),
        ("eval --legend legend.ron", 1, "there is no space 75"),
        ("edit typo.ron", 1, "typo.ron:9:28"),
        ("eval --cases papr", 1, "did you mean \"paper\""),
        ("eval --cases cars.ron", 1, "not for Andor"),
        ("eval --heroes dwarf", 2, "2 to 4"),
        ("eval --games 0", 2, "--games"),
        ("eval --seed 18446744073709551615", 1, "past the last seed"),
        ("retrieve paper hour=1", 1, "choose one of basic, fight, reward"),
        ("retrieve paper --situation basic dwarf_space=75", 1, "there is no 75 on the board"),
        ("export paper -o cars.ron", 1, "--force"),
        ("train -o cars.ron", 1, "--force"),
        ("play", 1, "precedent eval"),
    ] {
        shell.fails(line, code, message);
    }
    assert_eq!(shell.read("cars.ron"), CARS);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let shell = Shell::new();
    let mut child = shell
        .command("retrieve default --situation basic hour=1 -k 900")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_manual_lists_every_key() {
    assert!(
        fs::read_to_string("docs/reference.md").unwrap().contains(&precedent::tui::key_reference()),
        "{}",
        precedent::tui::key_reference()
    );
}

//! The real binary in a pseudo-terminal.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use precedent::files::{CaseFile, builtin};
use tempfile::tempdir;

use crate::editor::CARS;

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    pub fn open(folder: &Path, arguments: &[&str]) -> Terminal {
        Terminal::run(env!("CARGO_BIN_EXE_precedent"), folder, arguments)
    }

    pub fn run(program: &str, folder: &Path, arguments: &[&str]) -> Terminal {
        let pair = native_pty_system().openpty(PtySize { rows: 48, cols: 160, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder);
        command.env("XDG_STATE_HOME", folder.join("state"));
        command.env("TMPDIR", folder);
        command.env("VISUAL", "sed -i.old 's/: 4,/: 7,/'");
        let (child, (sender, output)) = (pair.slave.spawn_command(command).unwrap(), channel());
        let (mut reader, mut bytes) = (pair.master.try_clone_reader().unwrap(), [0; 8192]);
        std::thread::spawn(move || {
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let [rows, columns] = [48, 160].map(|size| NonZeroU16::new(size).unwrap());
        Terminal {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            output,
            parser: vt100::Parser::new(rows, columns, 0),
            master: pair.master,
        }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&str) -> bool) -> &mut Terminal {
        while !wanted(&self.parser.screen().contents()) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else {
                panic!("{}", self.parser.screen().contents())
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Terminal {
        self.until(|screen| screen.contains(text))
    }

    /// Takes in what has arrived, or arrives in a moment, and gives the screen.
    pub fn glance(&mut self) -> String {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(15)) {
            self.parser.process(&bytes);
        }
        self.parser.screen().contents()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        let [height, width] = [rows, cols].map(|size| NonZeroU16::new(size).unwrap());
        self.parser.screen_mut().set_size(height, width);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Terminal {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Gives the exit code, and whether the terminal is as it was found.
    pub fn ends(&mut self) -> (u32, bool) {
        let code = self.child.wait().unwrap().exit_code();
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        let (screen, cooked) =
            (self.parser.screen(), format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        (code, cooked && !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste())
    }
}

/// The ids in the decision pane, nearest first.
fn ranking(screen: &str) -> Vec<String> {
    let rows = screen.lines().skip_while(|line| !line.contains("sim  say rating")).skip(1).take(8);
    rows.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("b-")).map(Into::into)).collect()
}

#[test]
fn step_change_a_weight_save_quit_and_find_it_again() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.sees("Space steps").keys("      \t\t\t").sees("6 of 6 decisions").sees("Enter type it");
    let before = ranking(&terminal.parser.screen().contents());
    assert_eq!(before.len(), 8);
    terminal
        .keys("\r77.5\r")
        .sees("[+] weight of")
        .until(|screen| ranking(screen).len() == 8 && ranking(screen) != before);
    terminal.keys("\x13").sees("save the cases as").keys("mine.ron\r").sees("Saved mine.ron").keys("q");
    assert_eq!(terminal.ends(), (0, true));

    let saved = fs::read_to_string(folder.path().join("mine.ron")).unwrap();
    assert_eq!(saved.lines().zip(builtin::cases("default").unwrap().text.lines()).filter(|(a, b)| a != b).count(), 1);
    let mut terminal = Terminal::open(folder.path(), &["edit", "mine.ron"]);
    assert_eq!(terminal.sees("[basic").keys("3").sees("77.5").keys("q").ends(), (0, true));
}

#[test]
fn a_signal_restores_the_terminal_and_no_edit_is_lost() {
    for (signal, restores) in [("TERM", true), ("HUP", true), ("INT", true), ("KILL", false)] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("cars.ron"), CARS).unwrap();
        let mut terminal = Terminal::open(folder.path(), &["edit", "cars.ron"]);
        assert_eq!(
            terminal.sees("[car 3]").keys("l\r6\r").sees("doors of a.").signal(signal).ends().1,
            restores,
            "{signal}"
        );
        assert_eq!(fs::read_to_string(folder.path().join("cars.ron")).unwrap(), CARS);

        let mut terminal = Terminal::open(folder.path(), &["edit", "cars.ron"]);
        terminal.sees("Recover edits").keys("r").sees("restored").keys("q").sees("Unsaved edits").keys("s").ends();
        assert_eq!(
            fs::read_to_string(folder.path().join("cars.ron")).unwrap(),
            CARS.replace("\"doors\": 4", "\"doors\": 6")
        );
    }
}

#[test]
fn killed_during_a_save_the_file_is_whole_and_the_edit_is_in_it_or_offered_back() {
    let padding: String = (0..40_000)
        .map(|row| format!("        (id: \"p{row}\", values: {{\"doors\": 3, \"body\": \"van\"}}),\n"))
        .collect();
    let old = CARS.replace("    ]},", &format!("{padding}    ]}},"));
    let new = old.replace("\"doors\": 4", "\"doors\": 6");
    for moment in 0..3 {
        let folder = tempdir().unwrap();
        let path = folder.path().join("cars.ron");
        fs::write(&path, &old).unwrap();
        let mut terminal = Terminal::open(folder.path(), &["edit", "cars.ron"]);
        terminal.sees("[car 40003]").keys("l\r6\r").sees("doors of a.").keys("\x13");
        // At once, as soon as the new file is being written, and as soon as it has replaced the old.
        let writing = || fs::read_dir(folder.path()).unwrap().count() > 2;
        let replaced = || fs::read_to_string(&path).unwrap() == new;
        while !(moment == 0 || moment == 1 && writing() || replaced()) {}
        terminal.signal("KILL").ends();
        let mut terminal = Terminal::open(folder.path(), &["edit", "cars.ron"]);
        if !replaced() {
            assert_eq!(fs::read_to_string(&path).unwrap(), old);
            terminal.sees("Recover edits").keys("r\x13").sees("Saved");
        }
        assert_eq!(terminal.sees("[car 40003]").keys("q").ends().0, 0);
        assert!(replaced() && CaseFile::read(&path).is_ok());
    }
}

#[test]
fn a_case_goes_to_the_users_editor_and_comes_back() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cars.ron"), CARS).unwrap();
    let mut terminal = Terminal::open(folder.path(), &["edit", "cars.ron"]);
    assert_eq!(
        terminal.sees("[car 3]").keys("E").sees("[+] the case a").keys("\x13").sees("Saved").keys("q").ends(),
        (0, true)
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("cars.ron")).unwrap(),
        CARS.replace("\"doors\": 4", "\"doors\": 7")
    );
}

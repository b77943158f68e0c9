//! The server on loopback, with no terminal of its own, against real OpenSSH clients.
#![cfg(all(unix, feature = "ssh"))]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use precedent::ssh::{authorized, host_key};
use tempfile::{TempDir, tempdir};

use crate::terminal::Terminal;

struct Host {
    folder: TempDir,
    server: Option<Child>,
    port: String,
    said: String,
}

impl Host {
    /// With keys for `one` and `two`, a line with options for `limited`, and nothing for `stranger`.
    fn new() -> Option<Host> {
        let (folder, mut lines) = (tempdir().unwrap(), String::new());
        for (name, options) in [
            ("one", Some("")),
            ("two", Some("no-port-forwarding ")),
            ("limited", Some("from=\"127.0.0.2\" ")),
            ("stranger", None),
        ] {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-C", name, "-f", name])
                .current_dir(&folder)
                .status();
            if made.is_err() {
                // Written past the test harness, which would hide it.
                std::io::stderr().write_all(b"skipped: the OpenSSH client is not installed\n").unwrap();
                return None;
            }
            lines.extend(options.map(|options| {
                options.to_string() + &std::fs::read_to_string(folder.path().join(format!("{name}.pub"))).unwrap()
            }));
        }
        std::fs::write(folder.path().join("keys"), lines).unwrap();
        let mut host = Host { folder, server: None, port: "0".into(), said: String::new() };
        host.start();
        Some(host)
    }

    fn start(&mut self) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_precedent"));
        command.args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--authorized-keys",
            "keys",
            "--state-dir",
            "state",
            "--agent",
            "cases",
            "--pace",
            "0",
        ]);
        let mut server = command
            .current_dir(&self.folder)
            .env_remove("TERM")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        for line in BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap) {
            self.said += &line;
            if let Some(port) = line.strip_prefix("listening on 127.0.0.1:") {
                self.port = port.into();
                break;
            }
        }
        self.server = Some(server);
    }

    fn crash(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().and_then(|()| server.wait()).unwrap();
        }
    }

    fn arguments(&self, key: &str, more: &str) -> Vec<String> {
        let options = "-F none -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -o UserKnownHostsFile=known \
                       -o StrictHostKeyChecking=accept-new -o HostKeyAlias=precedent";
        format!("{options} -p {} -i {key} {more}", self.port).split_whitespace().map(Into::into).collect()
    }

    fn join(&self, key: &str) -> Terminal {
        let arguments = self.arguments(key, "guest@127.0.0.1");
        let mut terminal =
            Terminal::run("ssh", self.folder.path(), &arguments.iter().map(String::as_str).collect::<Vec<_>>());
        terminal.sees(&format!("Welcome, {key}"));
        terminal
    }

    #[track_caller]
    fn refuses(&self, key: &str, more: &str, message: &str) {
        let output = Command::new("ssh")
            .args(self.arguments(key, more))
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && said.contains(message), "{more}: {said}");
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.crash();
    }
}

#[test]
fn all_but_a_listed_key_asking_for_a_terminal_is_refused() {
    let Some(host) = Host::new() else { return };
    assert!(
        host.said.contains("keys:3: this line admits nobody") && host.said.contains("host key SHA256:"),
        "{}",
        host.said
    );
    assert_eq!(host.folder.path().join("state/host_key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    host.refuses("stranger", "-tt 127.0.0.1", "Permission denied (publickey)");
    host.refuses("limited", "-tt 127.0.0.1", "Permission denied (publickey)");
    host.refuses(
        "one",
        "-o PreferredAuthentications=password,keyboard-interactive 127.0.0.1",
        "Permission denied (publickey)",
    );
    host.refuses("one", "127.0.0.1 id", "exec request failed");
    host.refuses("one", "-s 127.0.0.1 sftp", "subsystem request failed");
    host.refuses("one", "-T 127.0.0.1", "shell request failed");
    host.refuses("one", &format!("-W 127.0.0.1:{} 127.0.0.1", host.port), "forwarding failed");
    host.refuses(
        "one",
        &format!("-N -o ExitOnForwardFailure=yes -R 0:127.0.0.1:{} 127.0.0.1", host.port),
        "forwarding failed",
    );
}

/// Both people end their days and take each first answer, until the text shows.
fn play_until(people: [&mut Terminal; 2], wanted: &[&str]) {
    let (deadline, mut people) = (Instant::now() + Duration::from_secs(90), people);
    while !wanted.iter().any(|text| people[0].glance().contains(text)) {
        assert!(Instant::now() < deadline, "{}\n{}", people[0].glance(), people[1].glance());
        for person in &mut people {
            match person.glance() {
                screen if screen.contains("would lose the game") => person.keys("y"),
                screen if screen.contains("Enter choose") => person.keys("\r"),
                screen if screen.contains("Your move") => person.keys("z"),
                _ => person,
            };
        }
    }
}

#[test]
fn two_people_and_two_agents_finish_a_game_through_a_resize_a_drop_and_a_restart() {
    let Some(mut host) = Host::new() else { return };
    let (mut one, mut two) = (host.join("one"), host.join("two"));
    one.keys("\r")
        .sees("Which heroes")
        .keys("\r")
        .sees("Who are you")
        .keys("\r")
        .sees("How to play")
        .keys("q")
        .sees("4 gold to share");
    two.sees("one as dwarf")
        .keys("j\r")
        .sees("Waiting for one")
        .keys("swarrior\r")
        .sees("two takes the warrior")
        .keys("chello\r");
    one.sees("two: hello").keys("\r").sees("Your move, with 7").keys("p").sees("Waiting for two");

    one.resize(80, 24).until(|screen| screen.contains("D 1h") && screen.lines().count() == 24);
    two.signal("KILL").ends();
    one.sees("two, who is away");
    let mut two = host.join("two");
    two.keys("j\r").sees("Your move");
    play_until([&mut one, &mut two], &["day 2"]);
    // The table is written down whenever it waits for a person.
    while std::fs::read_to_string(host.folder.path().join("state/tables/table-1.ron"))
        .unwrap()
        .matches("(action: EndDay")
        .count()
        < 4
    {
        std::thread::yield_now();
    }

    host.crash();
    host.start();
    let (mut one, mut two) = (host.join("one"), host.join("two"));
    one.sees("one as dwarf (away), two as warrior (away)").keys("j\r").sees("day 2");
    two.keys("j\r").sees("day 2");
    play_until([&mut one, &mut two], &["Lost: ", "Won: "]);
    assert_eq!(two.until(|screen| screen.contains("Lost: ") || screen.contains("Won: ")).keys("q").ends(), (0, true));
}

#[test]
fn keys_are_read_as_people_save_them_or_the_cause_is_given() {
    let folder = tempdir().unwrap();
    let key = host_key(&folder.path().join("key")).unwrap().public_key().to_openssh().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(folder.path().join("keys"), bytes).unwrap();
        let (keys, refused) = authorized(&folder.path().join("keys"));
        (keys.len(), refused.concat())
    };
    let (tabbed, spaced) = (key.replace(' ', "\t"), key.replace(' ', "  "));
    let text = format!("\u{feff}{key} a b\r\n\n# friends\n{tabbed}\tc\n no-user-rc  {spaced}");
    assert_eq!(read(text.as_bytes()), (3, String::new()));
    let (count, cause) = read(&[key.as_bytes(), b" Ren\xe9e"].concat());
    assert!(count == 0 && cause.contains("keys:1: this is not UTF-8"), "{cause}");
}

#[test]
fn a_guest_plays_a_puzzle_and_leaves_no_file() {
    let Some(host) = Host::new() else { return };
    let mut guest = host.join("one");
    guest.keys("5").sees("Sally says").keys("llhhh ").sees("SOLVED").keys("L").sees("1 of 17 solved");
    guest.keys("O").sees("no file can be named").keys("e#\x13").sees("[temporary]").sees("no file can be named");
    let kept = std::fs::read_dir(host.folder.path().join("state")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(kept.into_iter().all(|name| ["host_key", "lock", "tables"].iter().any(|known| name == *known)));
}

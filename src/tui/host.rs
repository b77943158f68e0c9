//! The loop that joins a session to the local terminal.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::session::Request;
use super::terminal::{FullScreen, restore_on_panic};
use super::{Input, Launch, Session};
use crate::files::{Draft, Journal};

const POLL: Duration = Duration::from_secs(1);
/// News from jobs is drawn at most this often.
const FRAME: Duration = Duration::from_millis(40);

enum Message {
    Input(Input),
    News,
    /// With the exit status.
    Stop(i32),
}

/// Lets another program have the keyboard.
#[derive(Default)]
struct Keyboard {
    lent: AtomicBool,
    reading: Mutex<()>,
}

/// Input has a thread of its own, because reading never returns once the terminal has closed.
fn read_input(keyboard: &Keyboard, sender: &Sender<Message>) -> io::Result<()> {
    const PATIENCE: Duration = Duration::from_millis(100);
    loop {
        if keyboard.lent.load(Ordering::Acquire) {
            std::thread::sleep(PATIENCE / 4);
            continue;
        }
        let _reading = keyboard.reading.lock();
        if crossterm::event::poll(PATIENCE)? {
            Input::from_terminal(crossterm::event::read()?)
                .into_iter()
                .for_each(|input| _ = sender.send(Message::Input(input)));
        }
    }
}

#[cfg(unix)]
fn watch_signals(keyboard: Arc<Keyboard>, sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    // Ctrl-C in the user's editor is meant for that.
    let ours = move |signal: &i32| !([SIGINT, SIGQUIT].contains(signal) && keyboard.lent.load(Ordering::Acquire));
    std::thread::spawn(move || {
        signals.forever().filter(ours).for_each(|signal| _ = sender.send(Message::Stop(128 + signal)))
    });
    Ok(())
}

pub fn run(launch: Launch) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let (news, keyboard) = (sender.clone(), Arc::new(Keyboard::default()));
    let mut session = Session::new(launch, Journal::folder(), Arc::new(move || _ = news.send(Message::News)))?;
    #[cfg(unix)]
    watch_signals(keyboard.clone(), sender.clone())?;
    restore_on_panic();
    let mut screen = FullScreen::enter()?;
    let reader = keyboard.clone();
    std::thread::spawn(move || read_input(&reader, &sender).map_err(|_| sender.send(Message::Stop(1))));
    // Dropping a Terminal prints if the real one has gone, which would panic.
    let mut terminal =
        ManuallyDrop::new(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?);

    let (mut stale, mut tick, mut poll) = (true, None, Instant::now() + POLL);
    let (mut drawn, mut news) = (Instant::now(), false);
    while !session.is_over() {
        if std::mem::take(&mut stale) {
            terminal.draw(|frame| session.draw(frame.buffer_mut()))?;
            drawn = Instant::now();
        }
        tick = session.pace().map(|pace| tick.unwrap_or(Instant::now() + pace));
        let deadline = [tick, news.then_some(drawn + FRAME)].into_iter().flatten().fold(poll, Instant::min);
        let first = match messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => bail!("the terminal is gone"),
            received => received.ok(),
        };
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(input) => {
                    session.handle(input);
                    stale = true;
                }
                Message::News => news = true,
                Message::Stop(status) => {
                    drop(screen);
                    std::process::exit(status);
                }
            }
            if session.is_over() || !session.requests.is_empty() {
                break;
            }
        }
        let now = Instant::now();
        let due = [
            tick.take_if(|due| *due <= now).map(|_| Input::Tick),
            (news && drawn + FRAME <= now).then_some(Input::Refresh),
        ];
        for input in due.into_iter().flatten() {
            session.handle(input);
            (stale, news) = (true, false);
        }
        if poll <= now {
            stale |= session.poll();
            poll = Instant::now() + POLL;
        }
        while let Some(request) = session.requests.pop() {
            if let Request::EditOutside(mut draft) = request {
                keyboard.lent.store(true, Ordering::Release);
                drop((keyboard.reading.lock(), screen));
                let failure = edit_outside(&mut draft).err().map(|error| format!("{error:#}"));
                screen = FullScreen::enter()?;
                keyboard.lent.store(false, Ordering::Release);
                session.edited_outside(draft, failure);
            }
            let size = terminal.size()?;
            terminal.resize(size.into())?;
        }
    }
    Ok(())
}

fn edit_outside(draft: &mut Draft) -> Result<()> {
    let named = |variable| std::env::var(variable).ok().filter(|editor| !editor.trim().is_empty());
    let editor = named("VISUAL").or_else(|| named("EDITOR")).unwrap_or("vi".into());
    let mut file =
        tempfile::Builder::new().prefix("case-").suffix(".ron").tempfile().context("a file for the editor")?;
    writeln!(file, "{}", draft.text)?;
    // The variable may hold arguments and quotes, so the shell reads it, as it does for git.
    let status =
        std::process::Command::new("sh").args(["-c", &format!("{editor} \"$1\""), "sh"]).arg(file.path()).status();
    draft.text = std::fs::read_to_string(file.path()).context("the edited case")?.trim_end().into();
    match status.with_context(|| editor.clone())? {
        status if status.success() => Ok(()),
        status => bail!("The editor {editor} ended with {status}, so nothing was applied"),
    }
}

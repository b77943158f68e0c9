//! The loop that joins a session to the local terminal.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::session::Request;
use super::terminal::{FullScreen, restore_on_panic};
use super::{Input, Launch, Message, Session, pump};
use crate::files::{Draft, state_folder};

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
    let mut session = Session::new(launch, state_folder("unsaved"), Arc::new(move || _ = news.send(Message::News)))?;
    #[cfg(unix)]
    watch_signals(keyboard.clone(), sender.clone())?;
    restore_on_panic();
    let mut screen = Some(FullScreen::enter()?);
    let reader = keyboard.clone();
    std::thread::spawn(move || read_input(&reader, &sender).map_err(|_| sender.send(Message::Stop(1))));
    // Dropping a Terminal prints if the real one has gone, which would panic.
    let mut terminal =
        ManuallyDrop::new(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?);

    let status = pump(&mut session, &messages, |session| {
        while let Some(request) = session.requests.pop() {
            if let Request::EditOutside(mut draft) = request {
                keyboard.lent.store(true, Ordering::Release);
                drop((keyboard.reading.lock(), screen.take()));
                let failure = edit_outside(&mut draft).err().map(|error| format!("{error:#}"));
                screen = Some(FullScreen::enter()?);
                keyboard.lent.store(false, Ordering::Release);
                session.edited_outside(draft, failure);
            }
            let size = terminal.size()?;
            terminal.resize(size.into())?;
        }
        terminal.draw(|frame| session.draw(frame.buffer_mut())).map(drop)
    });
    // Leaving the table writes its game down.
    drop((session, screen));
    match status? {
        0 => Ok(()),
        status => std::process::exit(status),
    }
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

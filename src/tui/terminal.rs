//! The local terminal's modes, which are put back however the program ends.

use std::io::{self, Write};

use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};

/// Holds the terminal in full-screen mode until it is dropped.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<FullScreen> {
        let guard = FullScreen(());
        // Under NO_COLOR crossterm would also cancel reverse video, so the theme leaves the colours out instead.
        crossterm::style::force_color_output(true);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)?;
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, Show);
    let _ = (disable_raw_mode(), io::stdout().flush());
}

/// A panic on any thread restores the terminal, prints, and ends the program. The journal has the edits.
pub fn restore_on_panic() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        restore();
        print(info);
        std::process::exit(101);
    }));
}

//! The loop between a session and whatever shows it: the local terminal, or a guest's.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Input, Session};

const POLL: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_secs(3600);
/// News from jobs and from other players is drawn at most this often.
const FRAME: Duration = Duration::from_millis(30);

pub enum Message {
    Input(Input),
    News,
    /// With an exit status.
    Stop(i32),
}

/// Feeds the session until it is over, and has `show` draw it only when something has happened. It gives the status
/// of a stop, or 0.
pub fn pump(
    session: &mut Session,
    messages: &Receiver<Message>,
    mut show: impl FnMut(&mut Session) -> io::Result<()>,
) -> io::Result<i32> {
    let interval = |session: &Session| if session.has_file() { POLL } else { IDLE };
    let (mut stale, mut tick, mut polled) = (true, None, Instant::now());
    let (mut drawn, mut news) = (Instant::now(), false);
    while !session.is_over() {
        if std::mem::take(&mut stale) {
            show(session)?;
            drawn = Instant::now();
        }
        tick = session.pace().map(|pace| tick.unwrap_or(Instant::now() + pace));
        let deadline =
            [tick, news.then_some(drawn + FRAME)].into_iter().flatten().fold(polled + interval(session), Instant::min);
        let first = match messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => return Ok(1),
            received => received.ok(),
        };
        for message in first.into_iter().chain(messages.try_iter().take(64)) {
            match message {
                Message::Input(input) => {
                    session.handle(input);
                    stale = true;
                }
                Message::News => news = true,
                Message::Stop(status) => return Ok(status),
            }
            if session.is_over() || session.has_request() {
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
        if polled + interval(session) <= now {
            stale |= session.poll();
            polled = Instant::now();
        }
    }
    Ok(0)
}

//! One guest's TUI. It has a thread of its own, so that a guest who stalls or panics holds up nobody else.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ratatui::backend::{Backend, ClearType, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Handle;
use tokio::time::timeout;

use super::Server;
use super::input::Decoder;
use crate::files::Person;
use crate::tui::{Input, Launch, Message, Screen, Session, Theme, pump};

const LARGEST_WINDOW: (u32, u32) = (240, 70);
const MOST_BYTES_A_SECOND: usize = 32 << 10;
/// Inputs beyond this many that are waiting are dropped.
const QUEUE: usize = 256;
/// The silence after which a lone escape byte is the Esc key.
const ESCAPE: Duration = Duration::from_millis(40);
/// How long a guest may leave their output unread.
const STALL: Duration = Duration::from_secs(60);
/// The alternate screen, no cursor, bracketed paste and mouse clicks, on and off.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1000h\x1b[?1006h";
const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?25h\x1b[?1049l";

#[derive(Clone)]
pub struct Guest {
    server: Arc<Server>,
    person: Person,
    theme: Theme,
    window: Arc<Mutex<Option<Rect>>>,
}

/// Closes the channel however the guest's thread ends.
struct Line(ChannelWriteHalf<Msg>, Handle);

impl Line {
    fn send(&self, bytes: Vec<u8>) -> io::Result<()> {
        self.1.block_on(async { timeout(STALL, self.0.data_bytes(bytes)).await })?.map_err(io::Error::other)
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let farewell = async { (self.0.data_bytes(LEAVE).await, self.0.exit_status(0).await, self.0.eof().await) };
        self.1.block_on(async {
            (
                timeout(Duration::from_secs(1), farewell).await.is_ok(),
                timeout(Duration::from_secs(1), self.0.close()).await.is_ok(),
            )
        });
    }
}

impl Guest {
    pub fn new(server: Arc<Server>, person: Person) -> Guest {
        Guest { server, person, theme: Theme { ascii: false, colour: true }, window: Arc::default() }
    }

    fn resize(&self, columns: u32, rows: u32) {
        let or = |size: u32, usual: u32, most: u32| if size == 0 { usual } else { size.min(most) } as u16;
        *self.window.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(Rect::new(0, 0, or(columns, 80, LARGEST_WINDOW.0), or(rows, 24, LARGEST_WINDOW.1)));
    }

    fn window(&self) -> Option<Rect> {
        *self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn attend(mut self, channel: Channel<Msg>) {
        let ((mut reader, writer), (sender, receiver)) = (channel.split(), sync_channel(QUEUE));
        let (mut unstarted, mut decoder, mut typed) = (Some((writer, receiver)), Decoder::default(), false);
        let (mut second, mut bytes, mut closing) = (Instant::now(), 0, super::CLOSING.subscribe());
        let tell = |inputs: Vec<Input>| inputs.into_iter().for_each(|input| _ = sender.try_send(Message::Input(input)));
        while bytes <= MOST_BYTES_A_SECOND && !decoder.is_flooded() {
            let next = async {
                if std::mem::take(&mut typed) { timeout(ESCAPE, reader.wait()).await } else { Ok(reader.wait().await) }
            };
            let message = tokio::select! {
                message = next => message,
                _ = closing.wait_for(|&closing| closing) => break,
            };
            if second.elapsed().as_secs() > 0 {
                (second, bytes) = (Instant::now(), 0);
            }
            bytes += 16;
            match message {
                Err(_) => tell(decoder.feed(&[])),
                Ok(Some(ChannelMsg::Data { data })) => {
                    (bytes, typed) = (bytes + data.len(), true);
                    tell(decoder.feed(&data));
                }
                Ok(Some(
                    ChannelMsg::RequestPty { col_width, row_height, .. }
                    | ChannelMsg::WindowChange { col_width, row_height, .. },
                )) => {
                    self.resize(col_width, row_height);
                    tell(vec![Input::Refresh]);
                }
                Ok(Some(ChannelMsg::SetEnv { variable_name, variable_value, .. })) if !variable_value.is_empty() => {
                    match variable_name.as_str() {
                        "NO_COLOR" => self.theme.colour = false,
                        "PRECEDENT_ASCII" => self.theme.ascii = true,
                        _ => {}
                    }
                }
                Ok(Some(ChannelMsg::RequestShell { .. })) if self.window().is_some() => {
                    if let Some((writer, receiver)) = unstarted.take() {
                        let (guest, sender, runtime) = (self.clone(), sender.clone(), Handle::current());
                        std::thread::spawn(move || guest.show(&Line(writer, runtime), sender, &receiver));
                    }
                }
                Ok(None | Some(ChannelMsg::Close | ChannelMsg::Eof)) => break,
                Ok(Some(_)) => {}
            }
        }
        drop((reader, unstarted));
        tokio::task::spawn_blocking(move || sender.send(Message::Stop(1)).is_ok());
    }

    fn show(self, line: &Line, sender: SyncSender<Message>, messages: &Receiver<Message>) -> io::Result<()> {
        let Server { hall, cases, game, .. } = &*self.server;
        let launch = Launch {
            screen: Screen::Play,
            theme: self.theme,
            ..Launch::new(cases.clone(), game.clone(), hall.clone(), self.person.clone())
        };
        let wake = Arc::new(move || _ = sender.try_send(Message::News));
        let mut session = Session::for_guest(launch, wake).map_err(io::Error::other)?;
        let mut shown = Buffer::empty(Rect::ZERO);
        line.send(ENTER.into())?;
        let draw = |session: &mut Session| {
            let (mut frame, mut bytes) = (Buffer::empty(self.window().unwrap_or_default()), Vec::new());
            let mut backend = CrosstermBackend::new(&mut bytes);
            if session.take_redraw() || frame.area != shown.area {
                backend.clear_region(ClearType::All)?;
                shown = frame.clone();
            }
            session.draw(&mut frame);
            if frame == shown {
                return Ok(());
            }
            backend.draw(shown.diff(&frame).into_iter())?;
            shown = frame;
            line.send(bytes)
        };
        pump(&mut session, messages, draw).map(drop)
    }
}

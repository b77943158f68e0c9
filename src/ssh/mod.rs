//! Hosting games over SSH. A guest gets the TUI and nothing else: no shell, command, forwarding or file.

mod connection;
mod guest;
mod input;
mod keys;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result};
use russh::server::{Config, run_stream};
use russh::{MethodKind, MethodSet};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};

use self::connection::Connection;
pub use self::keys::{authorized, host_key};
use crate::files::{CaseFile, SavedGame};
use crate::workbench::Hall;

const MOST_CONNECTIONS: usize = 128;
/// Connections that have not logged in yet, and how long each may take.
const MOST_STRANGERS: usize = 128;
const LOGIN: Duration = Duration::from_secs(20);

/// What every guest is given.
pub struct Server {
    pub hall: Arc<Hall>,
    /// With no path, so that none is shown or watched.
    pub cases: CaseFile,
    /// What the debugger opens on.
    pub game: SavedGame,
    /// Read at each login, so that a key can be added or withdrawn while the server runs.
    pub authorized_keys: PathBuf,
    pub host_key: russh::keys::PrivateKey,
}

impl Server {
    /// Serves until the process is ended. `listening` hears the address once it is bound.
    pub fn run(self, address: SocketAddr, listening: impl FnOnce(SocketAddr)) -> Result<()> {
        crossterm::style::force_color_output(true);
        crate::workbench::ration_jobs()?;
        see_guests_out_on_signal()?;
        let mut config = Config::default();
        config.keys = vec![self.host_key.clone()];
        config.methods = MethodSet::from(&[MethodKind::PublicKey][..]);
        config.auth_rejection_time_initial = Some(Duration::ZERO);
        config.auth_rejection_time = Duration::from_millis(200);
        config.max_channels = 2;
        config.window_size = 1 << 16;
        // A player may think for as long as they like, but a dead connection must give its seat back.
        config.inactivity_timeout = None;
        config.keepalive_interval = Some(Duration::from_secs(60));
        let config = Arc::new(config);
        let (server, places, strangers) =
            (Arc::new(self), Arc::new(Semaphore::new(MOST_CONNECTIONS)), Arc::new(Semaphore::new(MOST_STRANGERS)));
        tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
            let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
            listening(listener.local_addr()?);
            loop {
                let Ok((socket, _)) = listener.accept().await else {
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                if let Ok(stranger) = strangers.clone().try_acquire_owned() {
                    tokio::spawn(attend(
                        config.clone(),
                        socket,
                        Connection::new(server.clone(), places.clone(), stranger),
                    ));
                }
            }
        })
    }
}

/// Becomes true when the process has been told to end.
static CLOSING: LazyLock<watch::Sender<bool>> = LazyLock::new(|| watch::Sender::new(false));

/// Gives the guests' threads a moment to keep their games and restore their terminals.
fn see_guests_out_on_signal() -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        let signal = signals.forever().next()?;
        CLOSING.send_replace(true);
        std::thread::sleep(Duration::from_millis(500));
        emulate_default_handler(signal).ok()
    });
    Ok(())
}

async fn attend(config: Arc<Config>, socket: TcpStream, connection: Connection) -> Result<()> {
    socket.set_nodelay(true)?;
    // A second handle on the socket cuts a connection off whatever its session is waiting for.
    let socket = socket.into_std()?;
    let (plug, admitted): (_, Arc<AtomicBool>) = (socket.try_clone()?, connection.admitted());
    let mut session =
        std::pin::pin!(async { run_stream(config, TcpStream::from_std(socket)?, connection).await?.await });
    let ended = match tokio::time::timeout(LOGIN, &mut session).await {
        Err(_) if admitted.load(Ordering::Acquire) => session.await,
        early => early.unwrap_or(Ok(())),
    };
    let _ = plug.shutdown(std::net::Shutdown::Both);
    ended
}

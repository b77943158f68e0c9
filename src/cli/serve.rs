use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use russh::keys::HashAlg;

use super::options::{AgentOptions, GameOptions};
use super::output::note;
use crate::agent::{Agent, History, Style};
use crate::files::{CaseFile, SavedGame, Source, private_folder, state_folder};
use crate::ssh::{Server, authorized, host_key};
use crate::workbench::{Hall, House};

/// Hosts games over SSH
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent serve --listen 0.0.0.0:2222 --authorized-keys friends.pub")]
pub struct Serve {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1:2222", value_name = "ADDR:PORT")]
    listen: SocketAddr,
    /// The public keys that may log in, one a line [default: authorized_keys in the state folder]
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Where the host key and the games are kept [default: ~/.local/state/precedent/server]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    player: AgentOptions,
    #[command(flatten)]
    pace: super::options::Pace,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let folder = self.state_dir.or(state_folder("server")).context("there is no home folder: give --state-dir")?;
        private_folder(&folder).with_context(|| folder.display().to_string())?;
        let lock = std::fs::File::create(folder.join("lock")).with_context(|| folder.display().to_string())?;
        if lock.try_lock().is_err() {
            bail!("{}: another server is using this folder", folder.display());
        }
        let ((rules, file), host_key) = (self.game.load(&self.player.cases)?, host_key(&folder.join("host_key"))?);
        let authorized_keys = self.authorized_keys.unwrap_or(folder.join("authorized_keys"));
        let (keys, refused) = authorized(&authorized_keys);
        refused.iter().for_each(note);
        if keys.is_empty() {
            note(format_args!(
                "Nobody can log in yet. Add a friend's public key with: cat id_ed25519.pub >> {}",
                authorized_keys.display()
            ));
        }
        let agent = Agent { style: self.player.agent.unwrap_or(Style::Revised), casebook: file.casebook()?.into() };
        let pace: Duration = self.pace.into();
        let hall = Hall::open(House {
            rules: rules.clone(),
            agent,
            cases: file.source.name.clone(),
            folder: Some(folder.join("tables")),
            pace,
        });
        hall.unreadable.iter().for_each(|error| note(format_args!("a table is left out: {}", error.lines[0])));
        let name = file.source.path.as_ref().map_or(file.source.name.clone(), |_| "served cases".into());
        let cases = CaseFile { source: Source { name, path: None, ..file.source }, ..file };
        let game = SavedGame::new(rules.clone(), Style::Cases, "default", History::new(&rules, self.game.setup()));
        note(format_args!("host key {}", host_key.fingerprint(HashAlg::Sha256)));
        Server { hall, cases, game, authorized_keys, host_key }
            .run(self.listen, |address| note(format_args!("listening on {address}")))
    }
}

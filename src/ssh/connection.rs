//! One connection's side of the protocol. Whatever is not handled here is refused by the library.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Error, Result};
use russh::keys::{HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Pty};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::guest::Guest;
use super::{Server, authorized};
use crate::files::Person;

const LONGEST_NAME: usize = 16;

pub struct Connection {
    server: Arc<Server>,
    places: Arc<Semaphore>,
    /// Among the strangers until the login, and then among the guests.
    _place: OwnedSemaphorePermit,
    admitted: Arc<AtomicBool>,
    person: Option<Person>,
    has_terminal: bool,
}

impl Connection {
    pub fn new(server: Arc<Server>, places: Arc<Semaphore>, stranger: OwnedSemaphorePermit) -> Connection {
        Connection { server, places, _place: stranger, admitted: Arc::default(), person: None, has_terminal: false }
    }

    pub fn admitted(&self) -> Arc<AtomicBool> {
        self.admitted.clone()
    }

    /// The name comes from the key's comment, which the host controls, and only failing that from the guest.
    fn recognise(&self, user: &str, key: &PublicKey) -> Option<Person> {
        let known =
            authorized(&self.server.authorized_keys).0.into_iter().find(|known| known.key_data() == key.key_data())?;
        let plain = |name: &str| {
            name.chars()
                .take_while(|&c| c != '@')
                .filter(|c| c.is_alphanumeric() || " -_.".contains(*c))
                .take(LONGEST_NAME)
                .collect::<String>()
        };
        let name =
            [plain(known.comment().as_str_lossy()), plain(user)].into_iter().find(|name| !name.trim().is_empty());
        Some(Person { id: key.fingerprint(HashAlg::Sha256).to_string(), name: name.unwrap_or("guest".into()) })
    }
}

fn refuse(channel: ChannelId, session: &mut Session) -> Result<()> {
    session.channel_failure(channel)?;
    Ok(session.close(channel)?)
}

impl Handler for Connection {
    type Error = Error;

    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        Ok(self.recognise(user, offer.public_key).map_or(Auth::reject(), |_| Auth::Accept))
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        let Some((person, place)) =
            self.recognise(user, key.public_key).zip(self.places.clone().try_acquire_owned().ok())
        else {
            return Ok(Auth::reject());
        };
        (self.person, self._place) = (Some(person), place);
        self.admitted.store(true, Ordering::Release);
        Ok(Auth::Accept)
    }

    /// A connection gets one session.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        if let Some(person) = self.person.take() {
            reply.accept().await;
            tokio::spawn(Guest::new(self.server.clone(), person).attend(channel));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        self.has_terminal = true;
        Ok(session.channel_success(channel)?)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        if !self.has_terminal {
            session.extended_data(channel, 1, &b"Precedent needs a terminal: try ssh -t\n"[..])?;
            return refuse(channel, session);
        }
        Ok(session.channel_success(channel)?)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        refuse(channel, session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<()> {
        refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }
}

//! The games being played, each shared by whoever sits at it, moved on by its agents, and kept on disk.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Party, Voice, Waker};
use crate::agent::{Agent, Answer, Casebook, History, Next, Style};
use crate::andor::{ByHero, HeroSet, Rules, Setup};
use crate::cbr::Problem;
use crate::files::{
    CaseFile, FileError, Person, SavedGame, builtin, claim_sitting, load_rules, private_folder, read_sitting,
    remove_sitting, write_sitting,
};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a hall's games are played.
pub struct House {
    pub rules: Arc<Rules>,
    pub agent: Agent,
    /// The built-in name or path of the agent's cases.
    pub cases: String,
    /// Where games are kept, if anywhere.
    pub folder: Option<PathBuf>,
    /// The pause before an agent's turn.
    pub pace: Duration,
}

pub struct Hall {
    house: Arc<House>,
    sittings: Mutex<Vec<Arc<Sitting>>>,
    watchers: Arc<Watchers>,
    /// Kept games that could not be read. Their files are left alone.
    pub unreadable: Vec<FileError>,
    /// The cases of other legends than the house's, read when first wanted.
    casebooks: Mutex<HashMap<String, Arc<Casebook>>>,
}

/// Each with its ticket, and the table that it is at.
#[derive(Default)]
struct Watchers {
    list: Mutex<Vec<(u64, Option<u32>, Waker)>>,
    tickets: AtomicU64,
}

impl Watchers {
    /// Those at the table, and those in the lobby.
    fn wake(&self, table: u32) {
        lock(&self.list).iter().filter(|(_, at, _)| at.is_none_or(|at| at == table)).for_each(|(.., wake)| wake());
    }
}

pub struct Sitting {
    pub number: u32,
    party: Mutex<Party>,
    /// Whether a thread is moving the game on. It is taken only with `party` held.
    driven: Mutex<bool>,
    /// The version on disk, locked while it is written.
    kept: Mutex<u64>,
    /// Keeps other processes from the table while somebody here is at it.
    claim: Mutex<Option<File>>,
    house: Arc<House>,
    watchers: Arc<Watchers>,
}

/// One window's place in a hall. Dropping it leaves.
pub struct Visit {
    pub hall: Arc<Hall>,
    pub person: Person,
    ticket: u64,
    sitting: Option<Arc<Sitting>>,
}

impl Hall {
    pub const MOST_TABLES: usize = 64;

    pub fn open(house: House) -> Arc<Hall> {
        let mut hall = Hall {
            house: Arc::new(house),
            sittings: Mutex::default(),
            watchers: Arc::default(),
            unreadable: Vec::new(),
            casebooks: Mutex::default(),
        };
        let files = hall.house.folder.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let number =
            |path: &Path| path.file_name()?.to_str()?.strip_prefix("table-")?.strip_suffix(".ron")?.parse::<u32>().ok();
        let mut kept: Vec<(u32, PathBuf)> = files.filter_map(|path| Some((number(&path)?, path))).collect();
        kept.sort();
        for (number, path) in kept {
            match read_sitting(&path) {
                Ok((game, seats)) => {
                    let (agent, _) = hall.companions(&game.rules, &game.cases);
                    let party = Party::new(game, agent, seats);
                    let sitting = hall.seat(number, party);
                    *lock(&sitting.kept) = lock(&sitting.party).version;
                    lock(&hall.sittings).push(sitting);
                }
                Err(error) => hall.unreadable.push(error),
            }
        }
        Arc::new(hall)
    }

    /// The house's own legend, then the other built-in ones.
    pub fn legends(&self) -> impl Iterator<Item = &Arc<Rules>> {
        static BUILT_IN: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
            builtin::LEGENDS.iter().filter_map(|legend| load_rules(legend.0).ok().map(Arc::new)).collect()
        });
        let own = &self.house.rules;
        std::iter::once(own).chain(BUILT_IN.iter().filter(|other| other.legend().id != own.legend().id))
    }

    /// The agents for a legend, and the name of their cases. Another legend than the house's has the cases named or, if
    /// those cannot be read, its default ones.
    fn companions(&self, rules: &Rules, name: &str) -> (Agent, String) {
        let (House { agent, cases, .. }, id) = (&*self.house, &rules.legend().id);
        if *id == self.house.rules.legend().id {
            return (agent.clone(), cases.clone());
        }
        let mut known = lock(&self.casebooks);
        let read = |name: &str| {
            let read = known.get(name).cloned().or_else(|| Some(CaseFile::load(name).ok()?.casebook().ok()?.into()))?;
            known.insert(name.into(), read.clone());
            Some((Agent { style: agent.style, casebook: read }, name.into()))
        };
        [name, "default"]
            .map(|name| builtin::cases_for(id, name))
            .into_iter()
            .find_map(read)
            .expect("built-in cases are sound")
    }

    fn seat(&self, number: u32, party: Party) -> Arc<Sitting> {
        let (house, watchers) = (self.house.clone(), self.watchers.clone());
        Arc::new(Sitting {
            number,
            party: Mutex::new(party),
            driven: false.into(),
            kept: 0.into(),
            claim: None.into(),
            house,
            watchers,
        })
    }

    pub fn sittings(&self) -> Vec<Arc<Sitting>> {
        lock(&self.sittings).clone()
    }

    pub fn enter(self: &Arc<Self>, person: Person, wake: Waker) -> Visit {
        let ticket = self.watchers.tickets.fetch_add(1, Ordering::Relaxed);
        lock(&self.watchers.list).push((ticket, None, wake));
        Visit { hall: self.clone(), person, ticket, sitting: None }
    }
}

impl Visit {
    pub fn sitting(&self) -> Option<&Arc<Sitting>> {
        self.sitting.as_ref()
    }

    /// Goes to a table, unless another process has it open.
    pub fn join(&mut self, sitting: Arc<Sitting>) -> Result<(), Problem> {
        self.leave();
        let mut claim = lock(&sitting.claim);
        if claim.is_none() {
            *claim = sitting.take_over()?;
        }
        sitting.change(|party| party.present.push(self.person.clone()));
        drop(claim);
        self.sitting = Some(sitting);
        self.watch();
        Ok(())
    }

    /// Goes back to the lobby.
    pub fn leave(&mut self) {
        if let Some(old) = self.sitting.take() {
            old.change(|party| {
                party
                    .present
                    .iter()
                    .position(|other| other.id == self.person.id)
                    .map(|place| party.present.remove(place))
            });
            old.keep();
            lock(&old.claim).take_if(|_| old.party().present.is_empty());
        }
        self.watch();
    }

    fn watch(&self) {
        let table = self.sitting.as_ref().map(|sitting| sitting.number);
        lock(&self.hall.watchers.list)
            .iter_mut()
            .filter(|watcher| watcher.0 == self.ticket)
            .for_each(|watcher| watcher.1 = table);
    }

    /// Opens a table with the visitor as these heroes. Where all tables are taken, the oldest finished one makes room.
    pub fn open_table(&mut self, rules: Arc<Rules>, setup: Setup, heroes: HeroSet) -> Result<(), Problem> {
        let (agent, cases) = self.hall.companions(&rules, "default");
        let (house, mut sittings) = (&self.hall.house, lock(&self.hall.sittings));
        let taken = |number: u32| {
            sittings.iter().any(|sitting| sitting.number == number)
                || house.file(number).is_some_and(|file| file.exists() || claim_sitting(&file).is_err())
        };
        let number = (sittings.last().map_or(1, |last| last.number.saturating_add(1))..)
            .find(|&number| !taken(number))
            .unwrap_or(0);
        if sittings.len() >= Hall::MOST_TABLES {
            let done = sittings.iter().position(|sitting| {
                Some(sitting.party())
                    .is_some_and(|party| party.now().state.outcome().is_some() && party.present.is_empty())
            });
            sittings
                .remove(done.ok_or_else(|| Problem::new(format_args!("all {} tables are in use", Hall::MOST_TABLES)))?)
                .forget();
        }
        let game = SavedGame::new(rules.clone(), agent.style, &cases, History::new(&rules, setup));
        let seats = ByHero::from_fn(|hero| heroes.contains(hero).then(|| self.person.clone()));
        let sitting = self.hall.seat(number, Party::new(game, agent, seats));
        sittings.push(sitting.clone());
        drop(sittings);
        self.join(sitting)
    }

    /// Only a table that nobody else is at, and that is finished or has no other player.
    pub fn close_table(&self, sitting: &Arc<Sitting>) -> Result<(), Problem> {
        let in_use = Some(sitting.party()).is_some_and(|party| {
            !party.present.is_empty()
                || party.now().state.outcome().is_none() && party.heroes_of(&self.person) != party.people()
        });
        if in_use {
            return Err(Problem::new("that table is somebody else's too"));
        }
        let _claim = sitting.claim()?;
        lock(&self.hall.sittings).retain(|other| !Arc::ptr_eq(other, sitting));
        sitting.forget();
        self.hall.watchers.wake(sitting.number);
        Ok(())
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.leave();
        lock(&self.hall.watchers.list).retain(|watcher| watcher.0 != self.ticket);
    }
}

impl House {
    fn file(&self, number: u32) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(format!("table-{number}.ron")))
    }
}

impl Sitting {
    pub fn party(&self) -> MutexGuard<'_, Party> {
        lock(&self.party)
    }

    /// Changes the party, tells everybody, and sets the agents going.
    pub fn change<T>(self: &Arc<Self>, change: impl FnOnce(&mut Party) -> T) -> T {
        let mut party = self.party();
        let result = change(&mut party);
        if !std::mem::replace(&mut lock(&self.driven), true) {
            let sitting = self.clone();
            std::thread::spawn(move || sitting.drive());
        }
        drop(party);
        self.watchers.wake(self.number);
        result
    }

    /// Plays until a person must answer. Agents think, and files are written, with the party unlocked.
    fn drive(&self) {
        loop {
            let party = self.party();
            let (game, version, rules, people) =
                (party.as_declared(), party.version, party.rules().clone(), party.people());
            if party.is_held() {
                drop(party);
                self.keep();
                let party = self.party();
                if party.version == version && party.is_held() {
                    *lock(&self.driven) = false;
                    return;
                }
                continue;
            }
            let hero = game.state.answerer(people);
            let (automatic, request, agent) =
                (party.automatic().filter(|_| people.contains(hero)), party.requests[hero], party.agent.clone());
            drop(party);
            let answer = match automatic {
                Some(action) => Answer { next: Next::Act(action), words: None, keeps_request: true },
                None => agent.accompany(&rules, &game, people, request),
            };
            if answer.words.is_some() && agent.style != Style::Random {
                self.watchers.wake(self.number);
                self.keep();
                std::thread::sleep(self.house.pace);
            }
            let mut party = self.party();
            if party.version == version && !party.is_held() {
                party.take(hero, answer);
            }
            if party.is_held() {
                self.watchers.wake(self.number);
            }
        }
    }

    fn claim(&self) -> Result<Option<File>, Problem> {
        let claimed = self.house.file(self.number).map_or(Ok(None), |file| claim_sitting(&file));
        claimed.map_err(|_| Problem::new(format_args!("table {} is open in another window", self.number)))
    }

    /// Claims the table, and takes up whatever another process has played at it meanwhile.
    fn take_over(&self) -> Result<Option<File>, Problem> {
        let (claim, mut kept) = (self.claim()?, lock(&self.kept));
        if let Some(Ok((game, seats))) = self.house.file(self.number).map(|file| read_sitting(&file)) {
            let mut party = self.party();
            let actions = |game: &SavedGame| game.history.steps().iter().map(|step| step.action).collect::<Vec<_>>();
            let differs = actions(&game) != actions(&party.game) || game.history.setup != party.history().setup;
            if party.version == *kept && (differs || seats != party.seats) {
                *kept += 1;
                *party = Party::new(game, party.agent.clone(), seats);
                party.version = *kept;
            }
        }
        Ok(claim)
    }

    fn keep(&self) {
        let Some((folder, file)) = self.house.folder.as_ref().zip(self.house.file(self.number)) else { return };
        let mut kept = lock(&self.kept);
        let (game, seats, version) = match self.party() {
            party if party.version <= *kept => return,
            party => (party.game.clone(), party.seats.clone(), party.version),
        };
        *kept = version;
        let made = private_folder(folder).map_err(|cause| FileError::whole(folder.display(), cause));
        if made.and_then(|()| write_sitting(&file, &game, &seats)).is_err() {
            self.party().remark(Voice::Table, "This game cannot be written to disk, and would not survive a restart.");
        }
    }

    fn forget(&self) {
        *lock(&self.kept) = u64::MAX;
        self.house.file(self.number).iter().for_each(|file| remove_sitting(file));
    }
}

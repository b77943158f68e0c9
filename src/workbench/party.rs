//! One game at a table of people and agents. It is a plain value; a [`Sitting`](super::Sitting) shares and drives it.

use std::sync::Arc;

use crate::agent::{Agent, Answer, Deed, Game, History, Intention, Memo, Request};
use crate::andor::{Action, ByHero, Event, Hero, HeroSet, Prompt, Rules, Stage, Thing};
use crate::cbr::Problem;
use crate::files::{Person, SavedGame, Seats, printable};

const MOST_CHAT: usize = 200;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Agent,
    Person,
    /// The table itself, on seats and undoing.
    Table,
}

#[derive(Clone, Debug)]
pub struct Remark {
    /// How many steps had been played.
    pub step: usize,
    pub voice: Voice,
    pub text: String,
}

pub struct Party {
    pub game: SavedGame,
    pub agent: Agent,
    pub seats: Seats,
    /// Once for each of their windows.
    pub present: Vec<Person>,
    pub remarks: Vec<Remark>,
    pub(super) requests: ByHero<Option<Request>>,
    declared: ByHero<Option<Intention>>,
    /// The step to go back to, and who has agreed.
    undo: Option<(usize, Vec<String>)>,
    /// Goes up whenever the game or a seat changes.
    pub(super) version: u64,
}

impl Party {
    pub(super) fn new(game: SavedGame, agent: Agent, seats: Seats) -> Party {
        let (requests, declared) = Default::default();
        Party {
            game,
            agent,
            seats,
            present: Vec::new(),
            remarks: Vec::new(),
            requests,
            declared,
            undo: None,
            version: 1,
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.game.rules
    }

    pub fn history(&self) -> &History {
        &self.game.history
    }

    pub fn now(&self) -> &Game {
        self.history().last()
    }

    pub fn people(&self) -> HeroSet {
        self.now().state.team.filter(|hero| self.seats[hero].is_some())
    }

    pub fn heroes_of(&self, person: &Person) -> HeroSet {
        self.people().filter(|hero| self.seats[hero].as_ref().is_some_and(|seated| seated.id == person.id))
    }

    pub fn is_present(&self, person: &Person) -> bool {
        self.present.iter().any(|other| other.id == person.id)
    }

    /// The next step of a person's own move, or one that leaves them no real choice.
    pub(super) fn automatic(&self) -> Option<Action> {
        let (game, rules) = (self.now(), self.rules());
        let legal = game.state.legal_actions(rules);
        // The rest can as well be done at the start of the next turn.
        let notable = |action: &Action| match action {
            Action::PutDown(thing) => matches!(thing, Thing::Cargo(_)),
            Action::Give(thing, _) | Action::Ask(thing, _) => {
                *thing != Thing::Coin || game.state.props.falcon.is_some()
            }
            _ => !matches!(action, Action::EndTurn | Action::Eat(_) | Action::Fly(_)),
        };
        let idle = game.state.prompt == Prompt::Turn(Stage::After) && !legal.iter().any(notable);
        let only =
            legal.first().copied().filter(|_| legal.len() == 1 && game.state.prompt != Prompt::Turn(Stage::Before));
        game.resolved_action(rules).or(idle.then_some(Action::EndTurn)).or(only)
    }

    /// The hero whose person the game is waiting for.
    pub fn awaited(&self) -> Option<Hero> {
        let hero = self.now().state.answerer(self.people());
        Some(hero).filter(|_| {
            self.now().state.outcome().is_none() && self.seats[hero].is_some() && self.automatic().is_none()
        })
    }

    pub fn awaits(&self, person: &Person) -> bool {
        self.awaited().is_some_and(|hero| self.heroes_of(person).contains(hero))
    }

    /// The game as the agents take it, with what the people have declared.
    pub fn as_declared(&self) -> Game {
        let mut game = self.now().clone();
        self.people().iter().for_each(|hero| game.intentions[hero] = self.declared[hero].or(game.intentions[hero]));
        game
    }

    pub fn remark(&mut self, voice: Voice, text: &str) {
        let text = printable(text).chars().take(LONGEST_LINE).collect();
        self.remarks.push(Remark { step: self.history().steps().len(), voice, text });
        if self.remarks.iter().filter(|remark| remark.voice != Voice::Agent).count() > MOST_CHAT {
            self.remarks
                .iter()
                .position(|remark| remark.voice != Voice::Agent)
                .map(|oldest| self.remarks.remove(oldest));
        }
    }

    fn stepped(&mut self) {
        self.version += 1;
        if self
            .history()
            .steps()
            .last()
            .is_some_and(|step| step.events.iter().any(|event| matches!(event, Event::Sunrise { .. })))
        {
            (self.requests, self.declared) = Default::default();
        }
    }

    pub(super) fn take(&mut self, hero: Hero, Answer { next, words, keeps_request }: Answer) {
        words.into_iter().for_each(|words| self.remark(Voice::Agent, &format!("{hero:?}: {words}")));
        self.requests[hero].take_if(|_| !keeps_request);
        self.game.history.follow(&self.game.rules, &self.agent.casebook, &next);
        self.stepped();
    }

    /// `step` is the length of the game that the person was looking at.
    pub fn play(&mut self, person: &Person, step: usize, mut deed: Deed) -> Result<(), Problem> {
        if !self.awaits(person) {
            return Err(Problem::new("it is not your move"));
        } else if step != self.history().steps().len() {
            return Err(Problem::new("the game has moved on since you chose: look again"));
        }
        let (state, rules) = (&self.now().state, self.rules().clone());
        let foe = deed.route().last().filter(|&space| state.creatures.on(space).is_some());
        deed.intention = foe.map(Intention::Hunt).or(self.declared[state.turn]);
        let action = deed.actions.first().copied().unwrap_or_default();
        let refusal = Problem::new(state.refusal(&rules, action));
        self.game.history.push(&rules, Some(Arc::new(Memo::by_hand(deed))), action).or(Err(refusal))?;
        self.undo = None;
        self.stepped();
        Ok(())
    }

    pub fn declare(&mut self, hero: Hero, intention: Option<Intention>, words: &str) {
        self.declared[hero] = intention;
        self.remark(Voice::Person, &format!("{hero:?}: {words}"));
    }

    /// Puts a request to the agent who is nearest to where it is wanted, and who answers on their turn.
    pub fn ask(&mut self, asker: Hero, request: Request, words: &str) -> Result<Hero, Problem> {
        let (state, rules) = (&self.now().state, self.rules());
        let place = match request {
            Request::Help(hero) => state.heroes[hero].space,
            Request::Fetch => crate::agent::View::new(rules, self.now()).cargo().place,
            Request::Guard => crate::andor::Space::CASTLE,
        };
        let agents = state.awake.filter(|hero| self.seats[hero].is_none()).iter();
        let nearest = agents.min_by_key(|&hero| {
            (self.requests[hero].is_some(), state.roads(rules).distance(state.heroes[hero].space, place))
        });
        let hero = nearest.ok_or_else(|| Problem::new("no agent is still up today"))?;
        self.requests[hero] = Some(request);
        self.remark(Voice::Person, &format!("{asker:?}: {hero:?}, {words}."));
        self.version += 1;
        Ok(hero)
    }

    /// Takes an agent's seat, or hands one to an agent: one's own, or that of somebody who is away.
    pub fn change_seat(&mut self, person: &Person, hero: Hero) -> Result<(), Problem> {
        let news = match &self.seats[hero] {
            None => format!("{} takes the {hero}.", person.name),
            Some(seated) if seated.id == person.id => format!("{} hands the {hero} to an agent.", person.name),
            Some(seated) if self.is_present(seated) => {
                return Err(Problem::new(format_args!("{} is playing the {hero}", seated.name)));
            }
            Some(_) if self.heroes_of(person).is_empty() => {
                return Err(Problem::new("only a player can hand an absent player's seat on"));
            }
            Some(seated) => format!("{} hands {}'s {hero} to an agent.", person.name, seated.name),
        };
        self.seats[hero] = self.seats[hero].is_none().then(|| person.clone());
        self.remark(Voice::Table, &news);
        self.version += 1;
        Ok(())
    }

    /// The step of a person's last choice.
    pub fn last_choice(&self, person: &Person) -> Option<usize> {
        let (history, own) = (self.history(), self.heroes_of(person));
        let theirs = |step: usize| own.contains(history.game(step).state.answerer(self.people()));
        history.decisions().rfind(|&(step, memo)| memo.by_hand && theirs(step)).map(|(step, _)| step)
    }

    pub fn is_undo_proposed(&self) -> bool {
        self.undo.is_some()
    }

    /// Proposes to take the person's last choice back, or agrees to what another has proposed. It is done once every
    /// player who is here has agreed, and never past dice or cards.
    pub fn undo(&mut self, person: &Person) -> Result<(), Problem> {
        let proposed = self.undo.take();
        let step = proposed.as_ref().map(|(step, _)| *step).or(self.last_choice(person));
        let step = step.ok_or_else(|| Problem::new("you have no move to take back"))?;
        let history = self.history();
        let shown =
            |event: &Event| event.is_revealing() || history.setup.scatter && matches!(event, Event::Appeared { .. });
        if history.steps()[step..].iter().flat_map(|step| &step.events).any(shown)
            || self.now().state.battle.is_some_and(|battle| !battle.dice.is_empty())
        {
            return Err(Problem::new("dice or cards have been revealed since that move"));
        }
        let mut agreed = proposed.map(|(_, agreed)| agreed).unwrap_or_default();
        agreed.push(person.id.clone());
        let mut others = self.people().iter().filter_map(|hero| self.seats[hero].as_ref());
        if others.any(|other| self.is_present(other) && !agreed.contains(&other.id)) {
            self.remark(
                Voice::Table,
                &format!("{} would undo a move: u agrees, and playing on declines.", person.name),
            );
            self.undo = Some((step, agreed));
            return Ok(());
        }
        self.game.history = self.history().until(step);
        self.remarks.retain(|remark| remark.step <= step || remark.voice != Voice::Agent);
        self.remarks.iter_mut().for_each(|remark| remark.step = remark.step.min(step));
        self.remark(Voice::Table, "The move is taken back.");
        self.version += 1;
        Ok(())
    }

    pub(super) fn is_held(&self) -> bool {
        self.undo.is_some()
            || self.present.is_empty()
            || self.awaited().is_some()
            || self.now().state.outcome().is_some()
    }

    pub fn decline_undo(&mut self) {
        if self.undo.take().is_some() {
            self.remark(Voice::Table, "Nothing is undone.");
        }
    }
}

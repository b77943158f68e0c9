//! The Play screen: the lobby, and a table of people and agents.

mod advice;
mod choices;
mod lobby;
mod view;

use std::sync::Arc;

use self::choices::Choice;
use super::app::{App, Outcome};
use super::command::Command;
use super::map::toward;
use super::pane::{Cursor, Motion, Pane};
use super::popup::{Item, Menu, Prompt};
use crate::agent::{Deed, Intention, Request, View};
use crate::andor::{Action, Hero, Space};
use crate::cbr::Problem;
use crate::workbench::{Job, Sitting, Visit, Voice};

pub struct PlayScreen {
    pub visit: Visit,
    /// At a server, where seeds stay hidden and no file can be named.
    pub is_guest: bool,
    pub space: Option<Space>,
    lobby: Cursor,
    answers: Cursor,
    /// None follows the newest line.
    talk: Option<usize>,
    talk_scroll: super::pane::Scroll,
    /// The table and the length of its game that `answers` was chosen for.
    asked: (u32, usize),
    /// The length of the game in the last frame. A move is made on that or not at all.
    drawn: std::cell::Cell<usize>,
    /// A hint or a remark that is being worked out.
    advice: Option<Job<String>>,
}

impl PlayScreen {
    pub fn new(visit: Visit, is_guest: bool) -> PlayScreen {
        let (lobby, answers, talk_scroll, drawn) = Default::default();
        PlayScreen {
            visit,
            is_guest,
            space: None,
            lobby,
            answers,
            talk: None,
            talk_scroll,
            asked: (0, 0),
            drawn,
            advice: None,
        }
    }
}

impl App {
    fn sitting(&self) -> Result<Arc<Sitting>, Problem> {
        self.play.visit.sitting().cloned().ok_or_else(|| Problem::new("you are not at a table"))
    }

    pub(super) fn refresh_play(&mut self) {
        if let Some(job) = self.play.advice.take_if(|job| !job.is_running()) {
            self.say(&*job.value());
        }
        let now = self
            .play
            .visit
            .sitting()
            .map_or((0, 0), |sitting| (sitting.number, sitting.party().history().steps().len()));
        if std::mem::replace(&mut self.play.asked, now) != now {
            self.play.answers = Cursor::default();
        }
    }

    pub(super) fn go_in_play(&mut self, motion: Motion) {
        let Ok(sitting) = self.sitting() else {
            let rows = self.lobby_lines().len();
            return self.play.lobby.go(motion, rows, 1);
        };
        let (party, person) = (sitting.party(), &self.play.visit.person);
        let answers = choices::answers(&party, person, self.play.space).len();
        match motion {
            _ if self.focus() == Pane::Talk => {
                let lines = view::talk(&party).len();
                self.play.talk = Some(self.play.talk_scroll.moved(self.play.talk.unwrap_or(lines), motion, lines))
                    .filter(|line| line + 1 < lines);
            }
            _ if answers > 0 => self.play.answers.go(motion, answers, 1),
            Motion::By(down, right) => {
                let state = &party.now().state;
                let own = state.heroes[party.heroes_of(person).first_from(state.turn).unwrap_or(state.turn)].space;
                self.play.space = Some(toward(self.play.space.unwrap_or(own), right, down));
            }
            _ => {}
        }
    }

    /// Plays a move, after a warning if it would lose the game on the spot.
    fn make_move(&mut self, choice: &Choice) -> Outcome {
        let (sitting, step) = (self.sitting()?, self.play.drawn.get());
        let deed: Deed = choice
            .deed
            .clone()
            .map_err(|why| Problem::new(format_args!("you cannot {}, because {why}", choice.label)))?;
        let peril = Some(sitting.party()).and_then(|party| {
            let view = View::new(party.rules(), party.now());
            let farmers = view
                .is_deadly_to_farmers(&deed)
                .then(|| ("Mind your farmers", "they would meet a creature and die".into()));
            view.peril(&deed).map(|peril| ("This would lose the game", peril)).or(farmers)
        });
        let play = move |app: &mut App| {
            app.play.space = None;
            sitting.change(|party| party.play(&app.play.visit.person, step, deed))
        };
        let Some((title, peril)) = peril else { return play(self) };
        let answers = vec![Item::new('n', "No, think again", |_| Ok(())), Item::new('y', "Yes, do it", play)];
        self.open(Menu::question(title, format_args!("If you {}, {peril}. Do it anyway?", choice.label), answers))
    }

    fn offer(&mut self, title: &str, choices: Vec<Choice>) -> Outcome {
        let item = |choice: Choice| {
            let detail = choice.deed.as_ref().map_or_else(|why| format!("✗ {why}"), |_| choice.detail.clone());
            Item::new(choice.label.clone(), detail, move |app| app.make_move(&choice))
        };
        self.open(Menu::list(title, choices.into_iter().map(item).collect()))
    }

    pub(super) fn run_in_play(&mut self, command: Command) -> Outcome {
        use Command::*;
        let Ok(sitting) = self.sitting() else { return self.run_in_lobby(command) };
        let (party, person) = (sitting.party(), self.play.visit.person.clone());
        let (mine, own) = (party.awaits(&person), party.heroes_of(&person).first_from(party.now().state.turn));
        let (answers, all) =
            (choices::answers(&party, &person, self.play.space), choices::turn(&party, self.play.space));
        let is_over = party.now().state.outcome().is_some();
        drop(party);
        let only =
            |wanted: fn(&Action) -> bool| all.iter().filter(|choice| wanted(&choice.kind)).cloned().collect::<Vec<_>>();
        let seated = || own.ok_or_else(|| Problem::new("you have no seat: s takes one"));
        match command {
            Chat => self.open(Prompt::plain("say", "", move |_, text| {
                sitting.change(|party| party.remark(Voice::Person, &format!("{}: {text}", person.name)));
                Ok(())
            })),
            Seats => self.list_seats(sitting),
            ShowRules => self.show_rules(),
            Debug => self.debug_table(&sitting),
            Record => self.record_game(&sitting),
            ToLobby => {
                self.play.visit.leave();
                Ok(())
            }
            Cancel => {
                self.play.space = None;
                self.show(Pane::Board);
                own.into_iter().for_each(|_| sitting.change(|party| party.decline_undo()));
                Ok(())
            }
            Undo => seated().and_then(|_| sitting.change(|party| party.undo(&person))),
            Critique => self.ask_remark(&sitting),
            _ if is_over => Err(Problem::new("the game is over: w opens it in the debugger, and L goes to the lobby")),
            AskAgents => self.list_requests(sitting, seated()?),
            Declare => self.list_intentions(sitting, seated()?),
            _ if !mine => seated().and(Err(Problem::new("it is not your move"))),
            Hint => self.ask_hint(&sitting),
            Open if !answers.is_empty() => self.make_move(&answers[self.play.answers.row.min(answers.len() - 1)]),
            _ if !answers.is_empty() => Err(Problem::new("choose an answer with the arrows and Enter")),
            Open if self.play.space.is_some() => self.make_move(&all[0]),
            Open | Actions => self.offer("Your move", all),
            Attack => match &only(|action| matches!(action, Action::Fight(_)))[..] {
                [refused] if refused.deed.is_err() => self.make_move(refused),
                fights => self.offer("Fight", fights.into()),
            },
            Pass => self.make_move(&only(|action| *action == Action::Pass)[0]),
            Sleep => self.make_move(&only(|action| *action == Action::EndDay)[0]),
            _ => Ok(()),
        }
    }

    fn list_seats(&mut self, sitting: Arc<Sitting>) -> Outcome {
        let (party, me) = (sitting.party(), &self.play.visit.person);
        let item = |hero: Hero| {
            let detail = match &party.seats[hero] {
                None => "an agent's: take it".into(),
                Some(person) if person.id == me.id => "yours: hand it to an agent".into(),
                Some(person) if party.is_present(person) => format!("{}'s", person.name),
                Some(person) => format!("{}'s, who is away: hand it to an agent", person.name),
            };
            let sitting = sitting.clone();
            Item::new(hero, detail, move |app| sitting.change(|party| party.change_seat(&app.play.visit.person, hero)))
        };
        let items = party.now().state.team.iter().map(item).collect();
        self.open(Menu::list("Seats", items))
    }

    fn list_requests(&mut self, sitting: Arc<Sitting>, own: Hero) -> Outcome {
        if Some(sitting.party()).is_some_and(|party| party.people() == party.now().state.team) {
            return Err(Problem::new("no agent plays at this table"));
        }
        let cargo = choices::cargo_name(&sitting.party());
        let requests = [
            ("help me here".into(), Request::Help(own)),
            (format!("take the {cargo}"), Request::Fetch),
            ("guard the castle".into(), Request::Guard),
        ];
        let item = |(words, request): (String, Request)| {
            let sitting = sitting.clone();
            Item::new(words.clone(), "", move |app| {
                let hero = sitting.change(|party| party.ask(own, request, &words))?;
                app.say(format_args!("The {hero} will answer on their turn."));
                Ok(())
            })
        };
        self.open(Menu::list("Ask the nearest agent", requests.map(item).into()))
    }

    fn list_intentions(&mut self, sitting: Arc<Sitting>, own: Hero) -> Outcome {
        let party = sitting.party();
        let hunts = party
            .now()
            .state
            .creatures
            .iter()
            .map(|foe| (format!("I go for {}.", foe.describe(party.rules())), Some(Intention::Hunt(foe.space))));
        let others = [
            (format!("I go for the {}.", choices::cargo_name(&party)), Some(Intention::Fetch)),
            ("I have no plan.".into(), None),
        ];
        let item = |(words, intention): (String, Option<Intention>)| {
            let sitting = sitting.clone();
            Item::new(words.clone(), "", move |_| {
                sitting.change(|party| party.declare(own, intention, &words));
                Ok(())
            })
        };
        let items = hunts.chain(others).map(item).collect();
        self.open(Menu::list("Tell the others", items))
    }

    pub(super) fn play_hints(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let Ok(sitting) = self.sitting() else {
            return vec![(Open, "open"), (CloseTable, "delete table"), (ShowRules, "rules")];
        };
        let (party, person) = (sitting.party(), &self.play.visit.person);
        let named = |commands: &[Command]| {
            commands.iter().map(|&command| (command, command.binding().name)).collect::<Vec<_>>()
        };
        let news = vec![(NextPane, if self.focus() == Pane::Talk { "map" } else { "news" })];
        match () {
            () if party.now().state.outcome().is_some() => {
                [named(&[Debug, Record, ToLobby]), news, named(&[Critique, Chat])].concat()
            }
            () if party.is_undo_proposed() => vec![(Undo, "agree to undo"), (Cancel, "decline"), (Chat, "chat")],
            () if !party.awaits(person) => {
                [news, named(&[Seats, Chat, AskAgents, Declare, ShowRules, ToLobby])].concat()
            }
            () if !choices::answers(&party, person, self.play.space).is_empty() => {
                [vec![(Open, "choose")], named(&[Hint, Undo, Inventory, ShowRules]), news].concat()
            }
            () => {
                let first = if self.play.space.is_some() { (Open, "walk") } else { (GoTo, "go to") };
                [
                    vec![first],
                    named(&[Actions, Attack, Sleep]),
                    news,
                    named(&[Inventory, Hint, AskAgents, ShowRules, Undo, Declare, Seats, Chat]),
                ]
                .concat()
            }
        }
    }
}

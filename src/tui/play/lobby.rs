use std::sync::Arc;

use ratatui::layout::Rect;

use crate::andor::{Hero, HeroSet, Rules, Setup};
use crate::cbr::Problem;
use crate::tui::app::{App, Outcome};
use crate::tui::command::Command;
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::Pane;
use crate::tui::popup::{Item, Menu};
use crate::tui::theme::{ACCENT, PLAIN};
use crate::tui::ui::Ui;
use crate::workbench::{Party, Sitting};

const GIFTS: [&str; 4] = [
    "buys strength at half price in the mine",
    "gets more from a well, and rolls many dice",
    "fights from a neighbouring space",
    "turns one die over in every round",
];

pub(super) fn players(party: &Party) -> String {
    let seated = party.people().iter().filter_map(|hero| {
        let person = party.seats[hero].as_ref()?;
        Some(format!("{} as {hero}{}", person.name, if party.is_present(person) { "" } else { " (away)" }))
    });
    Some(seated.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty()).unwrap_or("agents only".into())
}

pub(super) enum Line {
    New(Arc<Rules>),
    Table(Arc<Sitting>),
}

impl App {
    /// A new game of the host's legend, the tables from the newest, and new games of the other legends.
    pub(super) fn lobby_lines(&self) -> Vec<Line> {
        let hall = &self.play.visit.hall;
        let mut lines: Vec<Line> = hall.legends().cloned().map(Line::New).collect();
        lines.splice(1..1, hall.sittings().into_iter().rev().map(Line::Table));
        lines
    }

    pub(super) fn run_in_lobby(&mut self, command: Command) -> Outcome {
        let line = self.lobby_lines().into_iter().nth(self.play.lobby.row);
        match (command, line) {
            (Command::ShowRules, Some(Line::New(rules))) => self.explain(rules),
            (Command::ShowRules, Some(Line::Table(sitting))) => {
                let rules = sitting.party().rules().clone();
                self.explain(rules)
            }
            (Command::Open, Some(Line::New(rules))) => self.choose_team(rules),
            (Command::Open, Some(Line::Table(sitting))) => self.play.visit.join(sitting),
            (Command::CloseTable, Some(Line::Table(sitting))) => {
                let text = format!("Table {} and its game would be deleted.", sitting.number);
                let delete = Item::new('d', "Delete it", move |app| app.play.visit.close_table(&sitting));
                self.open(Menu::question("Delete the table", text, vec![Item::new('k', "Keep it", |_| Ok(())), delete]))
            }
            (Command::Cancel, _) => Ok(()),
            _ => Err(Problem::new("open or join a table first")),
        }
    }

    fn choose_team(&mut self, rules: Arc<Rules>) -> Outcome {
        let launched = self.results.options.setup.heroes;
        let mut teams: Vec<HeroSet> = HeroSet::teams().collect();
        teams.sort_by_key(|&team| (team != launched, std::cmp::Reverse(team.len())));
        let item = |team: HeroSet| {
            let rules = rules.clone();
            Item::new(team, if team == HeroSet::ALL { "best for a first game" } else { "" }, move |app| {
                app.choose_hero(rules.clone(), team)
            })
        };
        self.open(Menu::list("Which heroes take part?", teams.into_iter().map(item).collect()))
    }

    fn choose_hero(&mut self, rules: Arc<Rules>, heroes: HeroSet) -> Outcome {
        let item = |hero: Hero| {
            let rules = rules.clone();
            Item::new(hero, GIFTS[hero as usize], move |app| {
                let seed = getrandom::u64().map_err(Problem::new)?;
                app.sit_down(
                    rules.clone(),
                    Setup { heroes, seed, scatter: app.results.options.setup.scatter },
                    HeroSet::of(hero),
                )
            })
        };
        self.open(Menu::list("Who are you? Agents play the rest", heroes.iter().map(item).collect()))
    }

    /// Opens a table. Somebody who has sat at none of its legend before is shown the rules.
    pub(in crate::tui) fn sit_down(&mut self, rules: Arc<Rules>, setup: Setup, heroes: HeroSet) -> Outcome {
        let visit = &mut self.play.visit;
        let is_new = visit.hall.sittings().iter().all(|sitting| {
            let party = sitting.party();
            party.heroes_of(&visit.person).is_empty() || party.rules().legend().id != rules.legend().id
        });
        visit.open_table(rules, setup, heroes)?;
        self.show(Pane::Board);
        if is_new { self.show_rules() } else { Ok(()) }
    }

    pub(super) fn draw_lobby(&self, ui: &mut Ui, mut area: Rect) -> String {
        let lines = self.lobby_lines();
        ui.heading(&mut area, "Tables", true);
        let (fields, selected) = (
            vec![left("", 10), left("", 17), left("", 18), rest("")],
            Some((self.play.lobby.row.min(lines.len() - 1), None)),
        );
        Grid { pane: Pane::Board, fields, rows: lines.len(), selected, focused: true, scroll: &self.play.lobby.scroll }
            .draw(ui, area, |row| {
                let sitting = match &lines[row] {
                    Line::New(rules) => return Row::new(["new game".into(), rules.legend().name.clone()], ACCENT),
                    Line::Table(sitting) => sitting,
                };
                let party = sitting.party();
                let state = &party.now().state;
                let standing = state
                    .outcome()
                    .map_or(format!("day {}, letter {}", state.day, state.letter), |outcome| outcome.name().into());
                Row::new(
                    [
                        format!("table {}", sitting.number),
                        party.rules().legend().name.clone(),
                        standing,
                        players(&party),
                    ],
                    PLAIN,
                )
            });
        format!("Welcome, {}. Start a game, or open a table to resume, watch or join it.", self.play.visit.person.name)
    }
}

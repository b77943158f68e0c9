use ratatui::layout::Rect;

use crate::andor::{Hero, HeroSet, Setup};
use crate::cbr::Problem;
use crate::tui::app::{App, Outcome};
use crate::tui::command::Command;
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::Pane;
use crate::tui::popup::{Item, Menu};
use crate::tui::theme::{ACCENT, PLAIN};
use crate::tui::ui::Ui;
use crate::workbench::Party;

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

impl App {
    pub(super) fn run_in_lobby(&mut self, command: Command) -> Outcome {
        let sitting = self
            .play
            .lobby
            .row
            .checked_sub(1)
            .and_then(|row| self.play.visit.hall.sittings().into_iter().rev().nth(row));
        match (command, sitting) {
            (Command::ShowRules, _) => self.show_rules(),
            (Command::Open, None) => self.choose_team(),
            (Command::Open, sitting) => {
                self.play.visit.go(sitting);
                Ok(())
            }
            (Command::CloseTable, Some(sitting)) => {
                let text = format!("Table {} and its game would be deleted.", sitting.number);
                let delete = Item::new('d', "Delete it", move |app| app.play.visit.close_table(&sitting));
                self.open(Menu::question("Close the table", text, vec![Item::new('k', "Keep it", |_| Ok(())), delete]))
            }
            (Command::Cancel, _) => Ok(()),
            _ => Err(Problem::new("open or join a table first")),
        }
    }

    fn choose_team(&mut self) -> Outcome {
        let launched = self.results.options.setup.heroes;
        let mut teams: Vec<HeroSet> = HeroSet::teams().collect();
        teams.sort_by_key(|&team| (team != launched, std::cmp::Reverse(team.len())));
        let item = |team: HeroSet| {
            Item::new(team, if team == HeroSet::ALL { "best for a first game" } else { "" }, move |app| {
                app.choose_hero(team)
            })
        };
        self.open(Menu::list("Which heroes take part?", teams.into_iter().map(item).collect()))
    }

    fn choose_hero(&mut self, heroes: HeroSet) -> Outcome {
        let item = |hero: Hero| {
            Item::new(hero, GIFTS[hero as usize], move |app| {
                let seed = getrandom::u64().map_err(Problem::new)?;
                app.sit_down(Setup { heroes, seed, scatter: app.results.options.setup.scatter }, HeroSet::of(hero))
            })
        };
        self.open(Menu::list("Who are you? Agents play the rest", heroes.iter().map(item).collect()))
    }

    /// Opens a table. Somebody who has sat at none before is shown the rules.
    pub(in crate::tui) fn sit_down(&mut self, setup: Setup, heroes: HeroSet) -> Outcome {
        let visit = &mut self.play.visit;
        let is_new = visit.hall.sittings().iter().all(|sitting| sitting.party().heroes_of(&visit.person).is_empty());
        visit.open_table(setup, heroes)?;
        self.show(Pane::Board);
        if is_new { self.show_rules() } else { Ok(()) }
    }

    pub(super) fn draw_lobby(&self, ui: &mut Ui, mut area: Rect) -> String {
        let sittings = self.play.visit.hall.sittings();
        ui.heading(&mut area, "Tables", true);
        let (fields, selected) =
            (vec![left("", 10), left("", 22), rest("")], Some((self.play.lobby.row.min(sittings.len()), None)));
        Grid {
            pane: Pane::Board,
            fields,
            rows: sittings.len() + 1,
            selected,
            focused: true,
            scroll: &self.play.lobby.scroll,
        }
        .draw(ui, area, |row| {
            let Some(sitting) = row.checked_sub(1).map(|row| &sittings[sittings.len() - 1 - row]) else {
                return Row::new(["new game".into()], ACCENT);
            };
            let party = sitting.party();
            let state = &party.now().state;
            let standing = state
                .outcome()
                .map_or(format!("day {}, letter {}", state.day, state.letter), |outcome| outcome.name().into());
            Row::new([format!("table {}", sitting.number), standing, players(&party)], PLAIN)
        });
        format!("Welcome, {}. Start a game, or open a table to resume, watch or join it.", self.play.visit.person.name)
    }
}

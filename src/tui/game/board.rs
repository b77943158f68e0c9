//! The legend track, the heroes, and whole positions on a page.

use ratatui::layout::Rect;

use super::draw_possessions;
use crate::agent::Game;
use crate::andor::{FREE_HOURS, LAST_HOUR, Letter, Rules, State};
use crate::cbr::Problem;
use crate::tui::app::{App, Outcome};
use crate::tui::map::{Map, SMALLEST};
use crate::tui::popup::Page;
use crate::tui::theme::{self, BAD, FAINT, GOLD, PLAIN, SELECTED, STRONG};
use crate::tui::ui::{Cut, Ui};

/// Takes the room that it uses off the line.
pub fn draw_track(ui: &mut Ui, line: &mut Rect, rules: &Rules, state: &State) {
    for letter in Letter::all() {
        let (text, style) = match letter.cmp(&state.letter) {
            std::cmp::Ordering::Equal => (format!("[{letter}]"), SELECTED.bold()),
            std::cmp::Ordering::Less => (letter.to_string(), FAINT),
            _ if rules.legend().cards.contains_key(&letter)
                || state.props.scheduled.iter().any(|due| due.0 == letter) =>
            {
                (letter.to_string(), GOLD.bold().underlined())
            }
            _ => (letter.to_string(), if letter == Letter::LAST { BAD } else { PLAIN }),
        };
        ui.write(line, &text, style);
        line.cut_left(1);
    }
    ui.write(line, &format!(" day {}  shields ", state.day), PLAIN);
    ui.write(line, &state.shields.to_string(), if state.shields == 0 { BAD.bold() } else { GOLD.bold() });
    line.cut_left(2);
}

/// All on one line.
pub fn draw_heroes_briefly(ui: &mut Ui, mut line: Rect, state: &State) {
    let each = (line.width / 4).min(26);
    for hero in state.team.iter() {
        let (mut cell, sheet) = (line.cut_left(each), state.heroes[hero]);
        let style = if !state.awake.contains(hero) && !state.awake.is_empty() {
            FAINT
        } else if state.chooser() == hero {
            STRONG
        } else {
            PLAIN
        };
        ui.write(&mut cell, &hero.initial().to_string(), theme::hero(hero));
        let hours =
            if state.awake.contains(hero) || state.awake.is_empty() { format!("{}h", sheet.hour) } else { "zz".into() };
        ui.write(&mut cell, &format!(" {hours} {}sp {}wp {}g", sheet.strength, sheet.willpower, sheet.gold), style);
        ui.write(&mut cell, if sheet.pack.is_empty() { "" } else { "%" }, GOLD);
    }
}

pub const HEROES_WIDTH: u16 = 32;

/// Takes the lines that it uses off the area.
pub fn draw_heroes(ui: &mut Ui, area: &mut Rect, rules: &Rules, state: &State) {
    let mut titles = Rect { width: area.width.min(HEROES_WIDTH), ..*area };
    ui.heading(area, "Heroes", false);
    ui.write_right(&mut titles, " hours      sp wp gold", FAINT);
    for hero in state.team.iter() {
        let (mut line, sheet) = (area.cut_top(1), state.heroes[hero]);
        let asleep = !state.awake.contains(hero) && !state.awake.is_empty();
        let style = if asleep {
            FAINT
        } else if state.chooser() == hero {
            STRONG
        } else {
            PLAIN
        };
        ui.write(&mut line, if state.chooser() == hero { "▶" } else { " " }, STRONG);
        ui.write(&mut line, &hero.initial().to_string(), theme::hero(hero));
        ui.write(&mut line, &format!(" {hero:8}"), style);
        let mark = |hour: u8| {
            if hour < sheet.hour {
                "●"
            } else if hour < FREE_HOURS.max(sheet.hour + sheet.free_hours()) {
                "○"
            } else {
                "·"
            }
        };
        ui.write(
            &mut line,
            &if asleep { "day ended ".into() } else { (0..LAST_HOUR).map(mark).collect::<String>() },
            style,
        );
        ui.write(&mut line, &format!("{:3}{:3}{:5}", sheet.strength, sheet.willpower, sheet.gold), style);
    }
    if rules.cast().items {
        draw_possessions(ui, area, rules, state);
    }
}

/// Takes the lines that it uses off the area.
pub fn draw_position(ui: &mut Ui, area: &mut Rect, title: &str, rules: &Rules, state: &State) {
    ui.heading(area, &format!("{title}: the {} chooses", state.chooser()), false);
    draw_track(ui, &mut area.cut_top(1), rules, state);
    Map::of(rules, state).draw(ui, area.cut_top(SMALLEST.1));
    draw_heroes_briefly(ui, area.cut_top(1), state);
}

impl App {
    pub(in crate::tui) fn open_board(&mut self) -> Outcome {
        let selection = self.selection(false)?;
        let game = Game::of_case(&self.desk.rules, self.situation(selection.situation), selection.rows[0]);
        self.show_beside_today(
            self.name_of(&selection),
            game.ok_or_else(|| Problem::new("this case has no recorded position in this legend"))?,
        )
    }

    /// Side by side where there is room, and otherwise one above the other.
    pub(in crate::tui) fn show_beside_today(&mut self, name: String, game: Game) -> Outcome {
        self.open(Page::new(format!("The board of {name}, and today's"), move |app, ui, area| {
            let mut beside = area.cut_right(if area.width >= 2 * SMALLEST.0 { area.width / 2 } else { 0 });
            draw_position(ui, area, &name, &app.desk.rules, &game.state);
            draw_position(
                ui,
                if beside.width > 0 { &mut beside } else { area },
                "Today",
                &app.desk.rules,
                &app.desk.timeline().game().state,
            );
        }))
    }
}

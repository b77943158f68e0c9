//! The goals, and all the things that the map has no room to spell out.

use ratatui::layout::Rect;

use crate::andor::{Feature, Item, Rules, State};
use crate::tui::app::{App, Outcome};
use crate::tui::pane::Screen;
use crate::tui::popup::Page;
use crate::tui::theme::{self, FAINT, PLAIN};
use crate::tui::ui::{Cut, Ui};

/// A line for each hero who carries anything. It takes those lines off the area.
pub fn draw_possessions(ui: &mut Ui, area: &mut Rect, rules: &Rules, state: &State) {
    for hero in state.team.iter() {
        let things = state.possessions(rules, hero);
        if !things.is_empty() {
            let mut line = area.cut_top(1);
            line.cut_left(1);
            ui.write(&mut line, &hero.initial().to_string(), theme::hero(hero));
            ui.line(line, &format!(" {}", things.join(", ")), PLAIN);
        }
    }
}

fn draw_list(ui: &mut Ui, area: &mut Rect, title: &str, lines: &[String]) {
    if !lines.is_empty() {
        ui.heading(area, title, false);
        lines.iter().for_each(|line| ui.paragraph(area, line, PLAIN));
    }
}

impl App {
    pub(in crate::tui) fn show_inventory(&mut self) -> Outcome {
        let seated = self.play.visit.sitting().filter(|_| self.screen == Screen::Play);
        let (rules, state) = match seated.map(|sitting| sitting.party()) {
            Some(party) => (party.rules().clone(), party.now().state.clone()),
            None => (self.desk.rules.clone(), self.desk.timeline().game().state.clone()),
        };
        self.open(Page::new(format!("{}: goals and things", rules.legend().name), move |_, ui, area| {
            draw_list(ui, area, "Goals", &state.goals(&rules));
            if state.team.iter().any(|hero| !state.possessions(&rules, hero).is_empty()) {
                ui.heading(area, "Carried", false);
                draw_possessions(ui, area, &rules, &state);
            }
            let is_plain = |space| {
                let fog = usize::from(state.fog().contains(space) && state.known_fog(space).is_none());
                let rabble =
                    state.creatures.on(space).filter(|creature| creature.foe.is_none() && creature.carries.is_none());
                state.contents(&rules, space).len() == fog + rabble.iter().len()
            };
            let spaces = rules.spaces().iter().filter(|&space| !is_plain(space));
            let lines: Vec<_> =
                spaces.map(|space| format!("{space:>2}  {}", state.contents(&rules, space).join(", "))).collect();
            draw_list(ui, area, "On the board", &lines);
            draw_list(ui, area, "Today, and to come", &state.omens(&rules));
            if rules.cast().items {
                ui.heading(area, "Items: three small, one large and a helm fit on a hero", false);
                let sellers = || rules.spaces_with(Feature::Merchant).iter().chain(state.props.witch);
                for item in Item::WARES.into_iter().chain([Item::Brew, Item::Herb, Item::BlueStone]) {
                    let price = sellers().find_map(|shop| state.price(&rules, state.chooser(), item, shop));
                    let name = item.name().trim_start_matches("blue ").trim_end_matches(" of 3");
                    let mut line = area.cut_top(1);
                    ui.write(&mut line, &format!("{name:10}"), PLAIN);
                    ui.write(
                        &mut line,
                        &format!("{:7}", price.map_or(String::new(), |price| format!("{price} gold"))),
                        FAINT,
                    );
                    ui.line(line, item.help(), PLAIN);
                }
            }
        }))
    }
}

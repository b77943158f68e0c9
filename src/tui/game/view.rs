//! How the Game screen's panes share the window.

use ratatui::layout::Rect;

use super::Overlay;
use super::board::{HEROES_WIDTH, draw_heroes, draw_heroes_briefly, draw_track};
use crate::agent::{Game, Style};
use crate::andor::{Feature, Hero, Space};
use crate::cbr::Value;
use crate::tui::app::App;
use crate::tui::map::{Map, creature_ghosts};
use crate::tui::pane::Pane;
use crate::tui::theme::{FAINT, NOTE};
use crate::tui::ui::{Cut, Target, Ui};

/// The least body in which the decision stands beside the map.
pub const WIDE: (u16, u16) = (120, 37);

const MAP_WITH_LINKS: u16 = 27;

/// Of the decision pane, on a wide screen.
pub fn side_width(width: u16) -> u16 {
    (width.saturating_sub(120) * 2 / 5 + 47).min(90)
}

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_game(&self, ui: &mut Ui, mut area: Rect) -> String {
        let state = &self.desk.timeline().game().state;
        let chart = |most: u16| if self.desk.review().is_some() { most.max(3) } else { 2 };
        if area.width >= WIDE.0 && area.height >= WIDE.1 {
            self.draw_decision(ui, area.cut_right(side_width(area.width)));
            area.cut_right(1);
            self.draw_status(ui, area.cut_top(1));
            let spare = area.height - (WIDE.1 - 1);
            self.draw_timeline(ui, area.cut_bottom(chart(4 + (spare / 2).min(3))));
            let mut below = area.cut_bottom((6 + (spare / 4).min(6)).min(area.height - MAP_WITH_LINKS).max(5));
            draw_heroes(ui, &mut below.cut_left(HEROES_WIDTH), &self.desk.rules, state);
            below.cut_left(1);
            self.draw_log(ui, below);
            self.draw_map(ui, area);
            return self.context().unwrap_or_default();
        }
        let nothing_to_show = state.outcome().is_some() && self.focus() != Pane::Log;
        match if nothing_to_show { Pane::Map } else { self.focus() } {
            Pane::Map => {
                self.draw_status(ui, area.cut_top(1));
                self.draw_headline(ui, area.cut_bottom(1));
                draw_heroes_briefly(ui, area.cut_bottom(1), state);
                self.draw_map(ui, area);
            }
            Pane::Log => {
                self.draw_status(ui, area.cut_top(1));
                self.draw_headline(ui, area.cut_bottom(1));
                self.draw_timeline(ui, area.cut_top(chart(7)));
                self.draw_log(ui, area);
            }
            _ => {
                if self.desk.review().is_some() {
                    self.draw_timeline(ui, area.cut_bottom(4));
                }
                self.draw_decision(ui, area);
                return self.context().unwrap_or_default();
            }
        }
        self.context().unwrap_or_else(|| self.remarks().swap_remove(0).0)
    }

    fn draw_status(&self, ui: &mut Ui, mut line: Rect) {
        let (timeline, style) = (self.desk.timeline(), self.desk.style());
        draw_track(ui, &mut line, &self.desk.rules, &timeline.game().state);
        let setup = timeline.history().setup;
        let branch = (timeline.current() > 0).then(|| format!("branch {} · ", timeline.current() + 1));
        let scatter = setup.scatter.then(|| " scattered".into());
        let agent = (style != Style::Cases).then(|| format!(" · {}", style.name()));
        let words = [
            branch,
            Some(if timeline.history().is_veiled { "seed hidden".into() } else { format!("seed {}", setup.seed) }),
            scatter,
            agent,
        ];
        ui.write_right(
            &mut line,
            &words.into_iter().flatten().collect::<String>(),
            if timeline.current() > 0 { NOTE } else { FAINT },
        );
    }

    fn draw_map(&self, ui: &mut Ui, area: Rect) {
        let view = self.desk.view();
        let start = view.state.heroes[view.hero].space;
        let route = self
            .desk
            .decision()
            .filter(|_| !self.desk.is_thinking())
            .into_iter()
            .flat_map(|decision| decision.deed.route());
        let ghosts = match self.game.overlay {
            Overlay::Nothing => Vec::new(),
            Overlay::Sunrise => {
                let entering = view.forecast().threats.iter().filter(|threat| threat.tomorrow == Space::CASTLE);
                let entering = entering
                    .filter_map(|threat| Some((Space::CASTLE, view.state.creatures.on(threat.space)?.kind.initial())));
                creature_ghosts(&view.forecast().tomorrow).chain(entering).collect()
            }
            Overlay::Case => {
                self.selection(false).map(|case| self.case_ghosts(case.situation, case.rows[0])).unwrap_or_default()
            }
        };
        ui.target(area, Target::Pane(Pane::Map));
        Map {
            selected: self.game.space,
            route: std::iter::once(start).chain(route).collect(),
            ghosts,
            ..Map::of(view.rules, view.state)
        }
        .draw(ui, area);
    }

    /// A case's figures or, where it has no position, the spaces among its values.
    pub(in crate::tui) fn case_ghosts(&self, situation: usize, row: usize) -> Vec<(Space, char)> {
        let situation = self.situation(situation);
        if let Some(Game { state, .. }) = Game::of_case(&self.desk.rules, situation, row) {
            let heroes = state.team.iter().map(|hero| (state.heroes[hero].space, Hero::initial(hero)));
            return heroes.chain(creature_ghosts(&state.creatures)).collect();
        }
        let spaces = situation.attributes().iter().enumerate().filter(|(_, attribute)| self.is_space(attribute));
        let ghost = |(index, attribute): (usize, &crate::cbr::Attribute)| match situation.value(row, index)? {
            Value::Int(number) => Some(((*number).try_into().ok()?, attribute.name.chars().next()?)),
            _ => None,
        };
        spaces.filter_map(ghost).collect()
    }

    fn context(&self) -> Option<String> {
        let (timeline, rules) = (self.desk.timeline(), &self.desk.rules);
        let state = &timeline.game().state;
        if let Some(space) = self.game.space.filter(|_| self.focus() == Pane::Map) {
            let roads = state.roads(rules);
            let features = Feature::ALL
                .into_iter()
                .filter(|&feature| feature != Feature::Fog && rules.spaces_with(feature).contains(space));
            let things: Vec<String> =
                features.map(|feature| feature.name().into()).chain(state.contents(rules, space)).collect();
            let near: Vec<String> = roads.neighbours(space).iter().map(|other| other.to_string()).collect();
            let arrow = roads.arrow(space).map_or(String::new(), |to| format!(" · arrow to {to}"));
            return Some(format!(
                "Space {space}{}{} · next to {}{arrow}",
                if things.is_empty() { "" } else { ": " },
                things.join(", "),
                near.join(" ")
            ));
        }
        if let Some(review) = self.desk.review().filter(|review| review.is_running()) {
            return Some(format!(
                "Estimating the chance to win: {:.0}%. Esc cancels.",
                100.0 * review.findings().progress
            ));
        }
        let fresh =
            timeline.history().steps().is_empty() && !self.desk.document.is_changed() && self.focus() == Pane::Map;
        let welcome =
            fresh.then(|| "Space steps the agents. 0 takes a seat, 2 edits their cases, 5 plays puzzles.".into());
        welcome.or(self
            .desk
            .breakpoint
            .as_ref()
            .filter(|_| self.focus() != Pane::Map)
            .map(|point| format!("Breakpoint: {}", point.text)))
    }
}

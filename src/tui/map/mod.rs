//! The board, with what stands on it.

mod land;
mod layout;

use ratatui::layout::Rect;
use ratatui::style::Style;

use self::layout::Fitted;
pub use self::layout::toward;
use super::theme::{self, ACCENT, BAD, FAINT, GOLD, GOOD, NOTE, PLAIN, SELECTED, STRONG, WATER};
use super::ui::{Target, Ui, width};
use crate::andor::{Creatures, Feature, Rules, Space, State};

pub const SIGNS: [(&str, &str); 13] = [
    ("♜0", "the castle"),
    ("D W A Z", "the dwarf, the warrior, the archer and the wizard"),
    ("g s w t", "a gor, a skral, a wardrak, a troll; as a capital, a foe that you must defeat"),
    ("P H *", "a cargo by its initial (the parchment, the herb), gold"),
    ("f T &", "a farmer, Prince Thorald, the witch"),
    ("% ^", "an item, a rune stone that is face down; I lists them"),
    ("!", "an event that waits here"),
    ("◉5 ○5", "a full well, an empty one"),
    ("$18 ?11", "a merchant, a fog token"),
    ("♣ ▲ ≈ ═", "forest, mountains, water, a bridge"),
    ("›3", "a space on the planned route"),
    ("+3 →1", "a neighbour of the selected space, and the one that its arrow leads to"),
    ("(g) (D)", "the overlay: a creature after sunrise, or a figure of the selected case"),
];

/// The least room that a map can be drawn in.
pub const SMALLEST: (u16, u16) = (80, 18);

pub struct Map<'a> {
    pub rules: &'a Rules,
    pub state: Option<&'a State>,
    pub selected: Option<Space>,
    /// From where it starts.
    pub route: Vec<Space>,
    /// Letters to show in brackets.
    pub ghosts: Vec<(Space, char)>,
    /// A similarity for each space.
    pub heat: Option<&'a dyn Fn(Space) -> f64>,
}

pub fn creature_ghosts(creatures: &Creatures) -> impl Iterator<Item = (Space, char)> {
    creatures.iter().map(|creature| (creature.space, creature.kind.initial()))
}

impl<'a> Map<'a> {
    pub fn empty(rules: &'a Rules) -> Map<'a> {
        Map { rules, state: None, selected: None, route: Vec::new(), ghosts: Vec::new(), heat: None }
    }

    pub fn of(rules: &'a Rules, state: &'a State) -> Map<'a> {
        Map { state: Some(state), ..Map::empty(rules) }
    }

    pub fn draw(&self, ui: &mut Ui, mut area: Rect) {
        let Some(fitted) = Fitted::new(area) else {
            return ui.paragraph(&mut area, "The map needs a window of 80 by 24.", FAINT);
        };
        let roads = self.state.map_or(self.rules.first_roads(), |state| state.roads(self.rules));
        fitted.terrain(ui, self.rules);
        let links = self
            .rules
            .scenario()
            .board
            .links()
            .filter(|&(a, b)| fitted.layout.links && roads.neighbours(a).contains(b));
        links.for_each(|(a, b)| fitted.link(ui, a, b, FAINT));
        fitted.water(ui, roads);
        fitted.castle(ui);
        let near = self.selected.filter(|_| self.heat.is_none()).map(|space| (space, roads.neighbours(space)));
        near.iter().for_each(|&(space, near)| near.iter().for_each(|other| fitted.link(ui, space, other, NOTE.bold())));
        self.route.windows(2).for_each(|step| fitted.link(ui, step[0], step[1], ACCENT));

        let mut labels: Vec<_> = self
            .rules
            .spaces()
            .iter()
            .filter_map(|space| {
                let sign = match near {
                    Some((selected, _)) if roads.arrow(selected) == Some(space) => Some(("→", NOTE.bold())),
                    Some((_, near)) if near.contains(space) => Some(("+", NOTE.bold())),
                    _ => self.route.iter().skip(1).any(|&step| step == space).then_some(("›", ACCENT)),
                };
                Some((space, fitted.of(space)?, self.label(space, sign)))
            })
            .collect();
        labels.sort_by_key(|(.., label)| label.len());
        for &(_, (x, y), _) in &labels {
            ui.clear(Rect::new(x.saturating_sub(1), y, 4, 1).intersection(fitted.area));
        }
        for (space, (x, y), label) in labels {
            let length: u16 = label.iter().map(|(text, _)| width(text)).sum();
            let start = (x + 1)
                .saturating_sub(width(&label[0].0) + u16::from(space.number() > 9))
                .min(fitted.area.right().saturating_sub(length));
            let whole = Rect::new(start.max(fitted.area.x), y, length, 1);
            ui.clear(whole);
            let mut line = whole;
            label.iter().for_each(|(text, style)| _ = ui.write(&mut line, text, *style));
            ui.target(whole, Target::Space(space));
        }
    }

    fn figures(&self, state: &State, space: Space) -> Vec<(String, Style)> {
        let (props, creature) = (&state.props, state.creatures.on(space));
        let heroes = state.team.iter().filter(|&hero| state.heroes[hero].space == space);
        let enemy = creature.map(|creature| match creature.foe {
            Some(_) => creature.kind.initial().to_ascii_uppercase(),
            None => creature.kind.initial(),
        });
        let is_here = |&id: &_| state.cargo_space(id) == Some(space) || creature.is_some_and(|c| c.carries == Some(id));
        let cargo = self.rules.legend().cargo_ids().filter(is_here);
        let cargo = cargo.filter_map(|id| self.rules.cargo(id).name.to_uppercase().chars().next());
        let tokens = [
            ('f', GOOD.bold(), state.farmer_spaces().contains(space)),
            ('T', ACCENT, props.prince == Some(space)),
            ('&', NOTE.bold(), props.witch == Some(space)),
            ('*', GOLD.bold(), state.gold[space] > 0),
            ('%', GOLD.bold(), props.items.iter().any(|on| on.0 == space)),
            ('^', WATER.bold(), props.stones.contains(&space)),
            ('!', NOTE.bold(), state.waiting(self.rules).any(|(_, effect)| effect.lair().contains(&space))),
        ];
        (heroes.map(|hero| (hero.initial(), theme::hero(hero))))
            .chain(enemy.map(|initial| (initial, BAD.bold().reversed())))
            .chain(cargo.map(|initial| (initial, ACCENT.reversed())))
            .chain(tokens.into_iter().filter(|token| token.2).map(|(sign, style, _)| (sign, style)))
            .map(|(sign, style)| (sign.into(), style))
            .collect()
    }

    /// A sign, the number, and the figures.
    fn label(&self, space: Space, sign: Option<(&str, Style)>) -> Vec<(String, Style)> {
        let has = |feature| self.rules.spaces_with(feature).contains(space);
        let feature = match self.state {
            _ if has(Feature::Castle) => ("♜", GOLD.bold()),
            _ if has(Feature::Merchant) => ("$", GOLD),
            Some(state) if state.fog().contains(space) => ("?", FAINT),
            Some(state) if state.dry_wells.contains(space) => ("", PLAIN),
            Some(state) if has(Feature::Well) && !state.full_wells.contains(space) => ("○", WATER),
            _ if has(Feature::Well) => ("◉", WATER.bold()),
            _ => ("", PLAIN),
        };
        let mut figures = self.state.map_or(Vec::new(), |state| self.figures(state, space));
        let ghosts: String = self.ghosts.iter().filter(|ghost| ghost.0 == space).map(|ghost| ghost.1).collect();
        figures.extend((!ghosts.is_empty()).then(|| (format!("({ghosts})"), NOTE.bold())));
        let heat = self.heat.map(|heat| heat(space)).filter(|&heat| heat > 0.0);
        figures.extend(
            heat.map(|heat| (["░", "▒▒", "▓▓▓", "████"][((heat * 4.0).ceil() as usize).clamp(1, 4) - 1].into(), BAD)),
        );
        let number = match (sign, figures.is_empty()) {
            _ if self.selected == Some(space) => SELECTED.bold(),
            (Some((_, style)), _) => style,
            _ if has(Feature::Castle) => GOLD.bold(),
            (_, false) => STRONG,
            _ if has(Feature::Forest) => GOOD,
            _ => PLAIN,
        };
        let (sign, style) = sign.unwrap_or(feature);
        [(sign.to_string(), style), (space.to_string(), number)].into_iter().chain(figures).collect()
    }
}

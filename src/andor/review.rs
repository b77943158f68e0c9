//! The checks that a scenario passes before it is played, so that nothing inside checks again.

use super::battle::MAX_DICE;
use super::chance::{MAX_CARDS, MAX_FOG};
use super::march::MAX_CREATURES;
use super::props::{MAX_FARMERS, MAX_FOES, MAX_SIDE_CARDS, MAX_TRIGGERS, MAX_WAITING, STONES};
use super::script::Script;
use super::{
    CargoId, Condition, Effect, FREE_HOURS, Feature, Hero, Kind, LAST_HOUR, MAX_WILLPOWER, Roads, Scenario, Space, Who,
};

const MAX_CUTS: usize = 4;
const MAX_EFFECTS: usize = 64;
/// Side cards within side cards, which bounds the state's agenda.
const MAX_NESTING: usize = 3;
/// The effects that one card may set off, side cards included.
const MAX_RUN: usize = 1000;

/// A mistake in a [`Scenario`], and the path of fields, keys and indexes that leads to it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    pub path: Vec<String>,
    pub cause: String,
}

impl Flaw {
    pub(super) fn new(path: &[impl ToString], cause: impl ToString) -> Flaw {
        Flaw { path: path.iter().map(ToString::to_string).collect(), cause: cause.to_string() }
    }
}

impl Scenario {
    /// Each effect with its script and its place there. Effects inside another have the place of the outer one.
    pub(super) fn effects(&self) -> impl Iterator<Item = (Script, usize, &Effect)> {
        Script::all(self).flat_map(move |script| {
            let effects = script.effects(self).iter().enumerate();
            effects.flat_map(move |(index, effect)| effect.parts().into_iter().map(move |part| (script, index, part)))
        })
    }

    pub(super) fn path(&self, script: Script, index: usize) -> Vec<String> {
        [script.path(self), vec![index.to_string()]].concat()
    }

    /// The different values that `pick` finds among the effects. It stops one beyond `most`.
    fn distinct<T: PartialEq>(&self, most: usize, pick: impl Fn(&Effect) -> Option<T>) -> Vec<T> {
        self.effects().filter_map(|(.., effect)| pick(effect)).fold(Vec::new(), |mut found, value| {
            if found.len() <= most && !found.contains(&value) {
                found.push(value);
            }
            found
        })
    }

    pub(super) fn cuts(&self) -> Vec<(Space, Space)> {
        self.distinct(
            MAX_CUTS,
            |effect| if let &Effect::Cut(a, b) = effect { Some((a.min(b), a.max(b))) } else { None },
        )
    }

    pub(super) fn waiting(&self) -> Vec<Effect> {
        self.distinct(MAX_WAITING, |effect| {
            matches!(effect, Effect::Wait { .. } | Effect::Bargain { .. }).then(|| effect.clone())
        })
    }

    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let mut review = Review { scenario: self, flaws: Vec::new() };
        review.board();
        review.figures();
        review.sizes();
        review.goals();
        review.nesting();
        for (script, index, effect) in self.effects() {
            review.effect(effect, script, &self.path(script, index));
        }
        for (index, (condition, _)) in self.legend.triggers.iter().enumerate() {
            review.condition(condition, &["legend", "triggers", &index.to_string(), "0"].map(String::from));
        }
        review.flaws.dedup();
        review.flaws
    }
}

fn most_farmers(effect: &Effect) -> usize {
    match effect {
        Effect::Farmers(spaces) => spaces.len(),
        Effect::Roll(effects) => effects.iter().map(most_farmers).max().unwrap_or(0),
        Effect::If(_, effect) => most_farmers(effect),
        _ => 0,
    }
}

struct Review<'a> {
    scenario: &'a Scenario,
    flaws: Vec<Flaw>,
}

impl Review<'_> {
    fn require(&mut self, holds: bool, path: &[impl ToString], cause: impl ToString) {
        if !holds {
            self.flaws.push(Flaw::new(path, cause));
        }
    }

    fn spaces(&mut self, spaces: &[Space], path: &[impl ToString]) {
        for space in spaces {
            let exists = self.scenario.board.spaces.iter().any(|printed| printed.id == *space);
            self.require(exists, path, format_args!("there is no space {space}"));
        }
    }

    fn board(&mut self) {
        let spaces = &self.scenario.board.spaces;
        self.spaces(&[Space::CASTLE], &["board"]);
        for space in spaces {
            let id = space.id;
            for &other in &space.neighbours {
                let mutual = spaces.iter().any(|printed| printed.id == other && printed.neighbours.contains(&id));
                self.require(mutual, &["board"], format_args!("{other} does not list {id} as its neighbour"));
            }
            let along_link = space.arrow.is_none_or(|to| space.neighbours.contains(&to));
            self.require(along_link, &["board"], format_args!("the arrow of {id} follows no link"));
        }
        if self.flaws.is_empty() {
            let roads = Roads::new(&self.scenario.board, &[]);
            for id in spaces.iter().map(|space| space.id) {
                let arrives = roads.march_length(id) < Roads::FAR;
                self.require(arrives, &["board"], format_args!("the arrows from {id} never reach the castle"));
            }
        }
    }

    fn figures(&mut self) {
        let figures = &self.scenario.figures;
        let heroes = Hero::ALL.map(|hero| figures.hero(hero));
        let creatures = Kind::ALL.map(|kind| figures.creature(kind));
        let tracks = heroes.iter().map(|card| &card.dice).chain(creatures.iter().map(|card| &card.dice));
        let rollable = tracks.flat_map(|track| &track.0).all(|&(_, dice)| (1..=MAX_DICE).contains(&dice.into()));
        self.require(rollable, &["figures"], format_args!("a figure rolls 1 to {MAX_DICE} dice"));
        let total: usize = creatures.iter().map(|card| usize::from(card.figures)).sum();
        let room = MAX_CREATURES - MAX_FOES - CargoId::LIMIT;
        self.require(total <= room, &["figures"], format_args!("at most {room} creatures fit"));
        let plain =
            creatures.iter().all(|card| card.reward > 0 && card.willpower > 0 && card.faces.iter().all(|&f| f <= 20));
        self.require(plain, &["figures"], "a creature needs willpower, a reward, and die faces of at most 20");
        for card in heroes {
            self.spaces(&[card.rank], &["figures"]);
            self.require(card.mine_price.min(figures.strength_price) > 0, &["figures"], "strength is never free");
        }
    }

    /// All must fit in a state.
    fn sizes(&mut self) {
        let scenario @ Scenario { legend, deck, board, .. } = self.scenario;
        let plain = !legend.id.is_empty() && legend.id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        self.require(plain, &["legend", "id"], "an id is made of letters, digits and hyphens");
        let size = deck.cards.len();
        self.require((1..=MAX_CARDS).contains(&size), &["deck"], format_args!("a deck has 1 to {MAX_CARDS} cards"));
        let tokens = legend.fog.iter().map(|(count, _)| usize::from(*count)).sum();
        let farmers = Script::all(scenario).map(|script| {
            let times = if let Script::Fog(token) = script { legend.fog[usize::from(token)].0.into() } else { 1 };
            times * script.effects(scenario).iter().map(most_farmers).sum::<usize>()
        });
        let dates =
            scenario.distinct(MAX_SIDE_CARDS, |effect| matches!(effect, Effect::At(..)).then(|| effect.clone()));
        for (field, what, count, most) in [
            ("fog", "fog tokens", tokens, board.spaces_with(Feature::Fog).len().min(MAX_FOG)),
            ("fog", "kinds of fog token", legend.fog.len(), MAX_FOG),
            ("cargo", "cargoes", legend.cargo.len(), CargoId::LIMIT),
            ("foes", "foes", legend.foes.len(), MAX_FOES),
            ("side_cards", "side cards", legend.side_cards.len(), MAX_SIDE_CARDS),
            ("triggers", "triggers", legend.triggers.len(), MAX_TRIGGERS),
            ("cards", "cut links", scenario.cuts().len(), MAX_CUTS),
            ("cards", "effects that wait on a space, the deck's included", scenario.waiting().len(), MAX_WAITING),
            ("cards", "different uses of At", dates.len(), MAX_SIDE_CARDS),
            ("cards", "farmers", farmers.sum(), MAX_FARMERS),
        ] {
            self.require(count <= most, &["legend", field], format_args!("there is room for {most} {what}"));
        }
        for script in Script::all(scenario) {
            let fits = script.effects(scenario).len() <= MAX_EFFECTS;
            self.require(fits, &script.path(scenario), format_args!("a card has at most {MAX_EFFECTS} effects"));
        }
    }

    fn goals(&mut self) {
        let scenario @ Scenario { legend, .. } = self.scenario;
        let has_goal = !legend.cargo.is_empty() || !legend.foes.is_empty() || legend.judged_at_n;
        self.require(has_goal, &["legend", "name"], "a legend needs a goal: cargo, foes or judged_at_n");
        for (index, cargo) in legend.cargo.iter().enumerate().take(CargoId::LIMIT) {
            let path = ["legend", "cargo", &index.to_string()];
            self.spaces(&[cargo.goal], &path);
            let enters = scenario.effects().any(|(.., effect)| effect.brings_cargo(&cargo.name).is_some());
            self.require(enters, &path, format_args!("no card brings the {} into play", cargo.name));
            let first = legend.cargo_named(&cargo.name).is_some_and(|id| id.index() == index);
            self.require(first, &path, format_args!("another cargo is named \"{}\"", cargo.name));
            self.require(cargo.herb <= MAX_WILLPOWER, &path, format_args!("a herb is worth at most {MAX_WILLPOWER}"));
        }
        for (index, foe) in legend.foes.iter().enumerate().take(MAX_FOES) {
            let path = ["legend", "foes", &index.to_string()];
            let enters = scenario.effects().any(|(.., effect)| effect.brings_foe(foe).is_some());
            self.require(enters, &path, format_args!("no card brings the {foe} into play"));
            self.require(!legend.foes[..index].contains(foe), &path, format_args!("another foe is named \"{foe}\""));
        }
    }

    /// Measures how deep and how long each side card runs, a level of nesting at a time.
    fn nesting(&mut self) {
        let scenario @ Scenario { legend, .. } = self.scenario;
        let measure = |script: Script, known: &[(usize, usize); MAX_SIDE_CARDS]| {
            script.effects(scenario).iter().flat_map(Effect::parts).fold(
                (0, 0),
                |(depth, length): (usize, usize), effect| {
                    let played = if let Effect::Play(name) = effect { legend.side_card_named(name) } else { None };
                    let inner = played.and_then(|card| known.get(usize::from(card)));
                    let (below, more) = inner.map_or((0, 0), |&(depth, length)| (depth + 1, length));
                    (depth.max(below), length.saturating_add(more).saturating_add(1))
                },
            )
        };
        let known = (0..=MAX_SIDE_CARDS)
            .fold(Default::default(), |known, _| std::array::from_fn(|card| measure(Script::Side(card as u8), &known)));
        for script in Script::all(scenario) {
            let cause = match measure(script, &known) {
                (depth, _) if depth > MAX_SIDE_CARDS && !matches!(script, Script::Side(_)) => continue,
                (depth, _) if depth > MAX_SIDE_CARDS => {
                    "this card would never end: side cards play one another in a ring".into()
                }
                (depth, _) if depth > MAX_NESTING => format!("side cards may play one another only {MAX_NESTING} deep"),
                (_, length) if length > MAX_RUN => format!("a card may set off at most {MAX_RUN} effects"),
                _ => continue,
            };
            self.require(false, &script.path(scenario), cause);
        }
    }

    fn name(&mut self, known: bool, name: &str, list: &str, path: &[String]) {
        self.require(known, path, format_args!("\"{name}\" is not in the legend's {list}"));
    }

    fn cargo(&mut self, name: &str, path: &[String]) {
        self.name(self.scenario.legend.cargo_named(name).is_some(), name, "cargo", path);
    }

    fn foe(&mut self, name: &str, path: &[String]) {
        self.name(self.scenario.legend.foe_named(name).is_some(), name, "foes", path);
    }

    fn condition(&mut self, condition: &Condition, path: &[String]) {
        match condition {
            Condition::WitchFound => {}
            Condition::Defeated(name) => self.foe(name, path),
            Condition::Delivered(name) => self.cargo(name, path),
            Condition::HeroOn(space) => self.spaces(&[*space], path),
        }
    }

    fn who(&mut self, who: &Who, path: &[String]) {
        match who {
            Who::At(spaces) => self.spaces(spaces, path),
            Who::Neither(others) => others.iter().for_each(|other| self.who(other, path)),
            _ => {}
        }
    }

    fn effect(&mut self, effect: &Effect, script: Script, path: &[String]) {
        use Effect::*;
        let Scenario { board, legend, .. } = self.scenario;
        let is_event = matches!(script, Script::Card(_));
        match effect {
            Place(_, spaces) | Farmers(spaces) | Wait { on: spaces, .. } => self.spaces(spaces, path),
            Gold(_, at) | Lay(_, at) | Prince(at) | Bargain { on: at, .. } => self.spaces(&[*at], path),
            Champion { at, carries, foe, .. } => {
                self.spaces(&[*at], path);
                carries.iter().for_each(|name| self.cargo(name, path));
                foe.iter().for_each(|name| self.foe(name, path));
            }
            Put(name, at) => {
                self.spaces(&[*at], path);
                self.cargo(name, path);
            }
            &Cut(a, b) => {
                let joined = board.links().any(|link| link == (a.min(b), a.max(b)));
                self.require(joined, path, format_args!("no link joins {a} and {b}"));
            }
            DryWell(at) => {
                let is_well = board.spaces_with(Feature::Well).contains(*at);
                self.require(is_well, path, format_args!("there is no well on {at}"));
            }
            Stones(count) => {
                self.require(usize::from(*count) <= STONES, path, format_args!("there are {STONES} stones"))
            }
            Change(who, ..)
            | Cap(who, ..)
            | Raise(who, ..)
            | Gain(who, _)
            | Gamble { who, .. }
            | Choose { among: who, .. } => {
                self.who(who, path);
            }
            HourCosts(hour, _) | NoHour(hour) => {
                let overtime = FREE_HOURS + 1..=LAST_HOUR;
                let cause = format!("overtime is the hours {} to {}", overtime.start(), overtime.end());
                self.require(overtime.contains(hour), path, cause);
            }
            Roll(effects) => {
                self.require([2, 3, 6].contains(&effects.len()), path, "a die picks one of 2, 3 or 6 effects")
            }
            If(condition, _) => self.condition(condition, path),
            Play(name) | At(_, name) => {
                self.name(legend.side_card_named(name).is_some(), name, "side_cards", path);
                self.require(!is_event, path, "an event card cannot play a side card");
            }
            DrawEvent => self.require(!is_event, path, "an event card cannot draw another"),
            Sunrise => self.require(script == Script::Setup, path, "only the setup can call a sunrise"),
            _ => {}
        }
    }
}

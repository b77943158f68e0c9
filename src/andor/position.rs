//! A one-line notation for all that the players can see.
//!
//! ```text
//! 1 B1 s1 tD D0:2/7/4@0 W14:2/7/0@0 A25:2/7/0@0 Z34:2/7/0@0 cg3,g13,g19,g21 f8,11 u001 w5,35 e
//! ```
//!
//! The legend's id comes first (with `~` for scatter), then the letter and day. A hero is space, strength, willpower,
//! gold and hour, with `.` once the day is over. The other words start with a letter: `s` shields, `t` turn, `r` rooster,
//! `c` creatures, `k` kills, `p` cargo, `o` gold, `w` full and `x` dry wells, `f` fog, `u` the tokens under unseen fog,
//! `e` event discards, `b` cut links, `l` things put down, `h` today's overtime costs. A hero's items follow their hour,
//! as in `@3+Helm`. The [`Props`] follow a `+`, and a question other than a hero's turn follows a `?`.

use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::chance::{Chance, MAX_FOG};
use super::{
    CargoId, Creature, FoeId, Hero, HeroSet, Kind, LAST_HOUR, MAX_STRENGTH, MAX_WILLPOWER, Overtime, Prompt, Props,
    Rules, Setup, Sheet, Space, SpaceSet, Stage, State, Thing, Whereabouts,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error("the position is from legend \"{0}\"")]
    OtherLegend(String),
    #[error("the position makes no sense at \"{0}\"")]
    Word(String),
}

fn joined<T: ToString>(items: impl Iterator<Item = T>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

impl State {
    pub fn position(&self, rules: &Rules) -> String {
        let scatter = if self.scatter { "~" } else { "" };
        let mut line = format!("{}{scatter} {}{}", rules.legend().id, self.letter, self.day);
        let mut word = |tag: char, body: String| {
            if !body.is_empty() {
                line += &format!(" {tag}{body}");
            }
        };
        let unless_zero = |bits: u64| if bits == 0 { String::new() } else { format!("{bits:x}") };
        word('s', self.shields.to_string());
        word('t', self.turn.initial().into());
        word('r', self.rooster.initial().into());
        for hero in self.team.iter() {
            let Sheet { space, strength, willpower, gold, hour, pack, .. } = self.heroes[hero];
            let items: String = pack.iter().map(|item| format!("+{item:?}")).collect();
            let asleep = if self.awake.contains(hero) { "" } else { "." };
            word(hero.initial(), format!("{space}:{strength}/{willpower}/{gold}@{hour}{items}{asleep}"));
        }
        word('c', joined(self.creatures.iter().map(|creature| write_creature(rules, creature))));
        word('k', joined(self.defeated[..self.defeated.iter().rposition(|&n| n > 0).map_or(0, |i| i + 1)].iter()));
        let cargo = rules.legend().cargo_ids().map(|id| match self.cargo[id.index()] {
            Whereabouts::Away => String::new(),
            Whereabouts::On(space) => space.to_string(),
            Whereabouts::With(hero) => hero.initial().into(),
        });
        word('p', joined(cargo));
        let piles = rules.spaces().iter().filter(|&space| self.gold[space] > 0);
        word('o', joined(piles.map(|space| format!("{space}={}", self.gold[space]))));
        word('w', joined(self.full_wells.iter()));
        word('x', joined(self.dry_wells.iter()));
        let fog = |space: Space| self.known_fog(space).map_or(space.to_string(), |token| format!("{space}={token}"));
        word('f', joined(self.fog().iter().map(fog)));
        word('u', self.chance.unseen_tokens(self.seen_fog).iter().map(|token| format!("{token:x}")).collect());
        word('e', if self.first_card_drawn { format!("{:x}", self.discards) } else { String::new() });
        word('b', unless_zero(self.cuts.into()));
        word('l', unless_zero(self.dropped.into()));
        let overtime = self.heroes[self.turn].overtime;
        word('h', joined(overtime.0.iter().filter(|_| overtime != Overtime::default())));
        if self.props != Props::default() {
            word('+', write_ron(&self.props));
        }
        if self.prompt != Prompt::Turn(Stage::Before) {
            word('?', write_ron(&(self.prompt, self.agenda, self.battle)));
        }
        line
    }

    /// Reads what [`position`](Self::position) wrote. What was hidden is drawn from `seed`.
    pub fn from_position(rules: &Rules, line: &str, seed: u64) -> Result<State, BadPosition> {
        let mut words = line.split_whitespace();
        let legend = words.next().unwrap_or_default();
        if legend.trim_end_matches('~') != rules.legend().id {
            return Err(BadPosition::OtherLegend(legend.trim_end_matches('~').into()));
        }
        let mut state = State::laid_out(rules, Setup { heroes: HeroSet::EMPTY, seed, scatter: legend.ends_with('~') });
        state.full_wells = SpaceSet::EMPTY;
        let mut reader = Reader { rules, state, fog: Vec::new(), unseen: Vec::new(), overtime: Overtime::default() };
        let clock = words.next().unwrap_or_default();
        reader.clock(clock).ok_or_else(|| BadPosition::Word(clock.into()))?;
        for word in words {
            reader.word(word).ok_or_else(|| BadPosition::Word(word.into()))?;
        }
        reader.finish(seed).ok_or_else(|| BadPosition::Word(line.into()))
    }
}

/// Apostrophes spare the line from escapes inside a quoted string.
fn write_ron(value: &impl Serialize) -> String {
    ron::to_string(value).unwrap_or_default().replace('"', "'")
}

fn read_ron<T: DeserializeOwned>(text: &str) -> Option<T> {
    ron::from_str(&text.replace('\'', "\"")).ok()
}

fn write_creature(rules: &Rules, creature: &Creature) -> String {
    let mut text = format!("{}{}", creature.kind.initial(), creature.space);
    if creature.strength != rules.figures().creature(creature.kind).strength {
        text += &format!("^{}", creature.strength);
    }
    if let Some(id) = creature.carries {
        text += &format!("+{}", id.0);
    }
    if let Some(id) = creature.foe {
        text += &format!("#{}", id.0);
    }
    text + if creature.still { "." } else { "" }
}

struct Reader<'a> {
    rules: &'a Rules,
    state: State,
    fog: Vec<(Space, Option<u8>)>,
    unseen: Vec<u8>,
    overtime: Overtime,
}

/// Splits an optional `mark` and what follows it off the end.
fn suffix<T: FromStr>(text: &str, mark: char) -> Option<(&str, Option<T>)> {
    match text.split_once(mark) {
        Some((head, tail)) => Some((head, Some(tail.parse().ok()?))),
        None => Some((text, None)),
    }
}

fn hero(initial: &str) -> Option<Hero> {
    Hero::ALL.into_iter().find(|hero| initial.chars().eq([hero.initial()]))
}

/// Keeps every count far from overflow during the rest of a game.
fn small(text: &str) -> Option<u8> {
    text.parse().ok().filter(|&count| count < 100)
}

impl Reader<'_> {
    fn space(&self, text: &str) -> Option<Space> {
        text.parse().ok().filter(|&space| self.rules.spaces().contains(space))
    }

    fn clock(&mut self, word: &str) -> Option<()> {
        let (letter, day) = word.split_at_checked(1)?;
        (self.state.letter, self.state.day) = (letter.parse().ok()?, small(day)?);
        Some(())
    }

    fn word(&mut self, word: &str) -> Option<()> {
        let (tag, body) = word.split_at_checked(1)?;
        let items = body.split(',');
        let hex = || u64::from_str_radix(body, 16).ok();
        let cargoes = self.rules.legend().cargo.len();
        match tag {
            "s" => self.state.shields = body.parse().ok()?,
            "t" => self.state.turn = hero(body)?,
            "r" => self.state.rooster = hero(body)?,
            "c" => items.into_iter().try_for_each(|item| self.creature(item))?,
            "k" => {
                for (kind, count) in items.enumerate() {
                    *self.state.defeated.get_mut(kind)? = small(count)?;
                }
            }
            "p" => {
                for (id, place) in items.enumerate().filter(|(_, place)| !place.is_empty()) {
                    let place = hero(place).map(Whereabouts::With).or_else(|| self.space(place).map(Whereabouts::On));
                    *self.state.cargo[..cargoes].get_mut(id)? = place?;
                }
            }
            "o" => {
                for item in items {
                    let (space, amount) = suffix(item, '=')?;
                    let space = self.space(space)?;
                    self.state.gold[space] = amount?;
                }
            }
            "w" => self.state.full_wells = items.map(|item| self.space(item)).collect::<Option<_>>()?,
            "x" => self.state.dry_wells = items.map(|item| self.space(item)).collect::<Option<_>>()?,
            "f" => {
                let tokens = items.map(|item| suffix(item, '=').and_then(|(at, token)| Some((self.space(at)?, token))));
                self.fog = tokens.collect::<Option<_>>()?;
            }
            "u" => self.unseen = body.chars().map(|token| Some(token.to_digit(16)? as u8)).collect::<Option<_>>()?,
            "e" => (self.state.discards, self.state.first_card_drawn) = (hex()?, true),
            "b" => self.state.cuts = hex().filter(|cuts| cuts >> self.rules.cuts().len() == 0)? as u8,
            "l" => self.state.dropped = hex()?.try_into().ok()?,
            "h" => {
                self.overtime.0 = items.map(|cost| cost.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?
            }
            "+" => self.state.props = read_ron(body)?,
            "?" => (self.state.prompt, self.state.agenda, self.state.battle) = read_ron(body)?,
            _ => self.hero(hero(tag)?, body)?,
        }
        Some(())
    }

    fn hero(&mut self, hero: Hero, body: &str) -> Option<()> {
        let mut parts = body.trim_end_matches('.').split('+');
        let mut numbers = parts.next()?.split([':', '/', '@']);
        let space = self.space(numbers.next()?)?;
        let mut next = |low: u8, high: u8| numbers.next()?.parse().ok().filter(|n| (low..=high).contains(n));
        let (strength, willpower) = (next(1, MAX_STRENGTH)?, next(1, MAX_WILLPOWER)?);
        self.state.heroes[hero] = Sheet {
            space,
            strength,
            willpower,
            gold: next(0, u8::MAX)?,
            hour: next(0, LAST_HOUR)?,
            ..Sheet::default()
        };
        for item in parts {
            let item = read_ron(item).filter(|&item| self.state.has_room(hero, Thing::Item(item)))?;
            self.state.heroes[hero].pack.add(item);
        }
        self.state.team = self.state.team.with(hero);
        if !body.ends_with('.') {
            self.state.awake = self.state.awake.with(hero);
        }
        Some(())
    }

    fn creature(&mut self, item: &str) -> Option<()> {
        let kind = Kind::ALL.into_iter().find(|kind| item.starts_with(kind.initial()))?;
        let (rest, foe) = suffix::<u8>(item[1..].trim_end_matches('.'), '#')?;
        let (rest, carries) = suffix::<u8>(rest, '+')?;
        let (space, strength) = suffix(rest, '^')?;
        let creature = Creature {
            kind,
            space: self.space(space).filter(|&space| space != Space::CASTLE)?,
            strength: strength.unwrap_or(self.rules.figures().creature(kind).strength),
            still: item.ends_with('.'),
            carries: carries.map(CargoId),
            foe: foe.map(FoeId),
        };
        let legend = self.rules.legend();
        let known = carries.is_none_or(|id| usize::from(id) < legend.cargo.len())
            && foe.is_none_or(|id| usize::from(id) < legend.foes.len());
        (known && self.state.creatures.insert(creature)).then_some(())
    }

    fn finish(mut self, seed: u64) -> Option<State> {
        let kinds = self.rules.legend().fog.len();
        let mut fog = tinyvec::ArrayVec::<[_; MAX_FOG]>::new();
        for (space, known) in self.fog {
            if known.is_some() {
                self.state.seen_fog.insert(space);
            }
            let token = known.or_else(|| self.unseen.pop()).filter(|&token| usize::from(token) < kinds)?;
            if fog.try_push((space, token)).is_some() {
                return None;
            }
        }
        let mut state = self.state;
        state.chance = Chance::with_fog(seed, fog).redrawn(seed, state.seen_fog);
        state.team.iter().for_each(|hero| state.heroes[hero].overtime = self.overtime);
        state.is_playable(self.rules).then_some(state)
    }
}

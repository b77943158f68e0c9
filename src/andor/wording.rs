//! Cards in words.

use std::fmt;

use super::{Amount, Condition, Effect, Which, Who};

fn listed<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn trade(pay: Amount, gain: Amount) -> String {
    match (pay, gain) {
        ((_, 0), (stat, points)) => format!("gain {points} {stat}"),
        ((stat, points), (_, 0)) => format!("lose {points} {stat}"),
        _ => format!("pay {} {} for {} {}", pay.1, pay.0, gain.1, gain.0),
    }
}

pub(super) fn currency(gold: bool) -> &'static str {
    if gold { "gold or willpower" } else { "willpower" }
}

pub(super) fn faces(by: &[i8; 6]) -> String {
    listed(&by.map(|by| format!("{by:+}")))
}

/// Says once the words that they all begin and end with, as in "a gor on 37, 67 or 61".
fn alternatives(effects: &[Effect]) -> String {
    let mut texts: Vec<String> = effects.iter().map(Effect::to_string).collect();
    texts.dedup();
    let words: Vec<Vec<&str>> = texts.iter().map(|text| text.split(' ').collect()).collect();
    let [first, .., _] = &words[..] else { return texts.concat() };
    let room = words.iter().map(Vec::len).min().unwrap_or(1) - 1;
    let head = (0..room).take_while(|&at| words.iter().all(|other| other[at] == first[at])).count();
    let from_end = |text: &[&str], at: usize| text[text.len() - 1 - at].to_string();
    let tail =
        (0..room - head).take_while(|&at| words.iter().all(|other| from_end(other, at) == from_end(first, at))).count();
    let mut middles: Vec<String> = words.iter().map(|text| text[head..text.len() - tail].join(" ")).collect();
    let last = middles.pop().unwrap_or_default();
    let choice = format!("{} or {last}", middles.join(", "));
    [&first[..head], &[&choice[..]], &first[first.len() - tail..]].concat().join(" ")
}

/// A whole card. What only sets terms for the rest comes last.
pub fn card_text(effects: &[Effect]) -> String {
    let (terms, rest): (Vec<_>, Vec<_>) =
        effects.iter().partition(|effect| matches!(effect, Effect::Shieldable | Effect::Ransom { .. }));
    rest.iter().chain(terms.iter().rev()).map(|effect| effect.to_string()).collect::<Vec<_>>().join("; ")
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Who::Everyone => write!(f, "every hero"),
            Who::Finder => write!(f, "the finder"),
            Who::Heroes(heroes) => write!(f, "{}", listed(heroes)),
            Who::Below(stat, limit) => write!(f, "heroes below {limit} {stat}"),
            Who::Between(low, high) => write!(f, "heroes on {low}-{high}"),
            Who::On(feature) => write!(f, "heroes on a {} space", feature.name()),
            Who::At(spaces) => write!(f, "heroes on {}", listed(spaces)),
            Who::Asleep => write!(f, "heroes whose day is over"),
            Who::LowestRank => write!(f, "the hero of lowest rank"),
            Who::HighestRank => write!(f, "the hero of highest rank"),
            Who::Neither(others) => {
                write!(f, "all but {}", others.iter().map(Who::to_string).collect::<Vec<_>>().join(" and "))
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Condition::WitchFound => write!(f, "the witch is found"),
            Condition::Defeated(name) => write!(f, "the {name} is defeated"),
            Condition::Delivered(name) => write!(f, "the {name} is delivered"),
            Condition::HeroOn(space) => write!(f, "a hero is on {space}"),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Effect::Place(kind, spaces) if spaces.len() == 1 => write!(f, "a {kind} on {}", listed(spaces)),
            Effect::Place(kind, spaces) => write!(f, "{kind}s on {}", listed(spaces)),
            Effect::Champion { foe: Some(name), at, .. } => write!(f, "the {name} on {at}"),
            Effect::Champion { kind, at, carries: Some(name), .. } => write!(f, "a {kind} with the {name} on {at}"),
            Effect::Champion { kind, at, .. } => write!(f, "a {kind} champion on {at}"),
            Effect::Ambush(kind) => write!(f, "a {kind}"),
            Effect::Advance(Which::Lowest(kind)) => write!(f, "the {kind} on the lowest space takes a step"),
            Effect::Advance(Which::Highest) => write!(f, "the creature on the highest space takes a step"),
            Effect::Fury(points) => write!(f, "today every creature has +{points} strength"),
            Effect::Put(name, space) => write!(f, "the {name} on {space}"),
            Effect::Cut(a, b) => write!(f, "the link {a}-{b} is cut"),
            Effect::Gold(amount, space) => write!(f, "{amount} gold on {space}"),
            Effect::DryWell(space) => write!(f, "the well on {space} dries up"),
            Effect::Lay(item, space) => write!(f, "a {item} on {space}"),
            Effect::Stones(count) => write!(f, "{count} rune stones"),
            Effect::Farmers(spaces) if spaces.len() == 1 => write!(f, "a farmer on {}", listed(spaces)),
            Effect::Farmers(spaces) => write!(f, "farmers on {}", listed(spaces)),
            Effect::LoseFarmer => write!(f, "a farmer is lost"),
            Effect::Prince(space) => write!(f, "Prince Thorald on {space}"),
            Effect::PrinceLeaves => write!(f, "Prince Thorald leaves"),
            Effect::Witch => write!(f, "the witch"),
            Effect::Change(who, stat, by) => write!(f, "{by:+} {stat} for {who}"),
            Effect::Cap(who, stat, limit) => write!(f, "{stat} drops to at most {limit} for {who}"),
            Effect::Raise(who, stat, least) => write!(f, "{stat} rises to at least {least} for {who}"),
            Effect::Gain(who, item) => write!(f, "a {item} for {who}"),
            Effect::Gamble { who, stat, by, may } => {
                write!(f, "{} for {who}: {} {stat}", if *may { "a die, if wanted," } else { "a die" }, faces(by))
            }
            Effect::HourCosts(hour, cost) => write!(f, "today hour {hour} costs {cost} willpower"),
            Effect::NoHour(hour) => write!(f, "today has no hour {hour}"),
            Effect::Share(stat, amount) => write!(f, "the group splits {amount:+} {stat}"),
            Effect::Hand(item, count) => write!(f, "the group hands out {count} × {item}"),
            Effect::Offer { pay, gain } => write!(f, "each hero may pay {} {} for {} {}", pay.1, pay.0, gain.1, gain.0),
            Effect::Wares(stat, price) => write!(f, "each hero may pay {price} {stat} for an item"),
            Effect::Choose { heroes, among, pay, gain, must } => {
                let among = if *among == Who::Everyone { "the heroes".into() } else { among.to_string() };
                write!(f, "{heroes} of {among} {} {}", if *must { "must" } else { "may" }, trade(*pay, *gain))
            }
            Effect::Scout(tokens) => write!(f, "look under {tokens} fog tokens"),
            Effect::Foresee => write!(f, "the hero of highest rank sees the next event, and keeps or discards it"),
            Effect::Wait { on, change: (stat, by), entering } => {
                write!(
                    f,
                    "{by:+} {stat} for the first to {} {}",
                    if *entering { "enter" } else { "stop on" },
                    listed(on)
                )
            }
            Effect::Bargain { on, pay, gain } => write!(f, "one hero on {on} may {}", trade(*pay, *gain)),
            Effect::Shieldable => write!(f, "a shield wards it off"),
            Effect::Ransom { price: [two, three, four], gold } => {
                write!(f, "unless 2, 3 or 4 heroes pay {two}, {three} or {four} {}", currency(*gold))
            }
            Effect::Roll(effects) => write!(f, "{} (by a die)", alternatives(effects)),
            Effect::If(condition, effect) => write!(f, "if {condition}, {effect}"),
            Effect::Play(name) => write!(f, "the card \"{name}\""),
            Effect::At(letter, name) => write!(f, "the card \"{name}\" on {letter}"),
            Effect::Say(text) => write!(f, "\"{text}\""),
            Effect::DrawEvent => write!(f, "an event card"),
            Effect::Sunrise => write!(f, "a sunrise"),
            Effect::JumpToN => write!(f, "the narrator jumps to N"),
        }
    }
}

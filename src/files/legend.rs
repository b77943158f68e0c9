use std::collections::HashSet;

use serde::de::DeserializeOwned;

use super::{FileError, FileKind, Mistake, Source, builtin, from_ron, outline};
use crate::andor::{Flaw, Legend, Rules, Scenario};
use crate::cbr::{CaseBase, unknown};

/// Takes a built-in legend's name or a path.
pub fn load_rules(legend: &str) -> Result<Rules, FileError> {
    parse_rules(&builtin::or_file("legend", builtin::LEGENDS, legend)?)
}

/// The id of the legend that a case base's first recorded position is from.
pub fn legend_of(base: &CaseBase) -> Option<String> {
    let mut cases =
        base.situations().iter().flat_map(|situation| (0..situation.len()).map(|row| situation.labels(row)));
    let id = cases.find_map(|labels| Some(labels.origin.as_ref()?.position().split([' ', '~']).next()?.to_string()));
    id.filter(|id| !id.is_empty())
}

pub fn parse_rules(source: &Source) -> Result<Rules, FileError> {
    let legend: Legend = parse(source).map_err(|error| source.expect(FileKind::Legend).err().unwrap_or(error))?;
    refuse_twins(source)?;
    let deck = builtin::find(builtin::DECKS, &legend.events).ok_or_else(|| {
        let cause = unknown("event deck", &legend.events, builtin::DECKS.iter().map(|deck| deck.0));
        source.error_at([(&["events".to_string()][..], &cause[..])])
    })?;
    let (board, figures) =
        (parse(&Source::new("board", builtin::BOARD))?, parse(&Source::new("figures", builtin::FIGURES))?);
    Rules::new(Scenario { board, figures, deck: parse(&deck)?, legend }).map_err(|flaws| located(source, &flaws))
}

/// Refuses a legend with dead ends as well.
pub fn vet_rules(source: &Source) -> Result<Rules, FileError> {
    let rules = parse_rules(source)?;
    match &rules.dead_ends()[..] {
        [] => Ok(rules),
        flaws => Err(located(source, flaws)),
    }
}

/// A map would keep only the last of two cards with one key.
fn refuse_twins(source: &Source) -> Result<(), FileError> {
    let text = source.text.as_str();
    let root = outline::parse(text, 2).map_err(|mistake| source.error([mistake]))?;
    for cards in ["cards", "side_cards"].into_iter().filter_map(|field| root.child(text, field)) {
        let mut seen = HashSet::new();
        if let Some(twin) = cards.children.iter().find(|card| !seen.insert(card.name(text))) {
            let cause = format!("\"{}\" is given twice", twin.name(text).unwrap_or_default());
            return Err(source.error([Mistake::new(twin.key.clone().unwrap_or_default(), cause)]));
        }
    }
    Ok(())
}

fn located(source: &Source, flaws: &[Flaw]) -> FileError {
    source.error_at(flaws.iter().map(|flaw| (&flaw.path[1..], &flaw.cause[..])))
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, FileError> {
    from_ron(&source.text).map_err(|mistake| source.error([mistake]))
}

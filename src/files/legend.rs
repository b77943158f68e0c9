use serde::de::DeserializeOwned;

use super::{FileError, Source, builtin, from_ron};
use crate::andor::{Flaw, Legend, Rules, Scenario};
use crate::cbr::{CaseBase, unknown};

/// Takes a built-in legend's name or a path.
pub fn load_rules(legend: &str) -> Result<Rules, FileError> {
    parse_rules(&builtin::or_file("legend", builtin::LEGENDS, legend)?)
}

/// The built-in legend that a case base's first recorded position is from, or else the first of all.
pub fn legend_of(base: &CaseBase) -> &'static str {
    let mut cases =
        base.situations().iter().flat_map(|situation| (0..situation.len()).map(|row| situation.labels(row)));
    let id = cases.find_map(|labels| Some(labels.origin.as_ref()?.position().split([' ', '~']).next()?.to_string()));
    builtin::LEGENDS.iter().find(|legend| id.as_deref() == Some(legend.0)).unwrap_or(&builtin::LEGENDS[0]).0
}

pub fn parse_rules(source: &Source) -> Result<Rules, FileError> {
    let legend: Legend = parse(source)?;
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

fn located(source: &Source, flaws: &[Flaw]) -> FileError {
    source.error_at(flaws.iter().map(|flaw| (&flaw.path[1..], &flaw.cause[..])))
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, FileError> {
    from_ron(&source.text).map_err(|mistake| source.error([mistake]))
}

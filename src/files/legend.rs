use serde::de::DeserializeOwned;

use super::{FileError, Source, builtin, from_ron};
use crate::andor::{Legend, Rules, Scenario};
use crate::cbr::unknown;

/// Takes a built-in legend's name or a path.
pub fn load_rules(legend: &str) -> Result<Rules, FileError> {
    parse_rules(&builtin::or_file("legend", builtin::LEGENDS, legend)?)
}

pub fn parse_rules(source: &Source) -> Result<Rules, FileError> {
    let legend: Legend = parse(source)?;
    let deck = builtin::find(builtin::DECKS, &legend.events).ok_or_else(|| {
        let cause = unknown("event deck", &legend.events, builtin::DECKS.iter().map(|deck| deck.0));
        source.error_at([(&["events".to_string()][..], &cause[..])])
    })?;
    let (board, figures) =
        (parse(&Source::new("board", builtin::BOARD))?, parse(&Source::new("figures", builtin::FIGURES))?);
    Rules::new(Scenario { board, figures, deck: parse(&deck)?, legend })
        .map_err(|flaws| source.error_at(flaws.iter().map(|flaw| (&flaw.path[1..], &flaw.cause[..]))))
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, FileError> {
    from_ron(&source.text).map_err(|mistake| source.error([mistake]))
}

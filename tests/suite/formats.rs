//! A small file of each stored format, as its first release wrote it. These files are never made anew.

use std::path::Path;

use precedent::andor::{Hero, Loss, Outcome};
use precedent::files::{CaseFile, read_sitting};

#[test]
fn a_case_base_of_format_1() {
    let file = CaseFile::read(Path::new("tests/formats/cases-1.ron")).unwrap();
    assert_eq!((file.base.case_count(), file.casebook().unwrap().shelves().len()), (7, 7));
    assert_eq!(file.patched(&file.base), *file.source.text);
}

#[test]
fn a_saved_game_and_its_seats_of_format_1() {
    let (game, seats) = read_sitting(Path::new("tests/formats/table-1.ron")).unwrap();
    assert_eq!(game.history.last().state.outcome(), Some(Outcome::Lost(Loss::Castle)));
    assert_eq!(seats[Hero::Dwarf].as_ref().unwrap().name, "player");
}

//! Making cases of positions.

use super::{Casebook, Facet, Game, Plan, Topic, View};
use crate::andor::Rules;
use crate::cbr::{Case, Labels, Origin, Situation, Value};

/// Who a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Coach,
    Practice,
    Person,
    Teacher,
}

impl Casebook {
    /// The position as a case with no id or plans yet, and the situation that it belongs in.
    pub fn blank_case(&self, rules: &Rules, game: &Game, author: Author) -> Option<(usize, Case)> {
        let view = View::new(rules, game);
        let shelf = self.shelf(Topic::of(&view)?)?;
        let position = game.position(rules);
        let origin = Some(match author {
            Author::Coach => Origin::Coach { position },
            Author::Practice => Origin::Practice { position },
            Author::Person => Origin::Person { position },
            Author::Teacher => Origin::Taught { position },
        });
        let values = shelf.situation().model().name_values(&shelf.describe(&view));
        Some((shelf.index, Case { values, labels: Labels { origin, ..Labels::default() }, ..Case::default() }))
    }
}

impl View<'_> {
    /// The role plans that would do here what `plan` does.
    pub fn roles_like(&self, plan: &Plan) -> Vec<Plan> {
        let Ok(done) = self.ground(plan) else { return Vec::new() };
        self.options().filter(|(_, deed)| deed.gist() == done.gist()).map(|(role, _)| role).collect()
    }
}

impl Game {
    /// The position that a case was recorded in, if it has one under these rules.
    pub fn of_case(rules: &Rules, situation: &Situation, row: usize) -> Option<Game> {
        Game::from_position(rules, situation.labels(row).origin.as_ref()?.position()).ok()
    }
}

impl Facet {
    /// Each case's value, read off its recorded position. A ruling gets none: it gives only what its author chose.
    pub fn fill(&self, rules: &Rules, situation: &Situation) -> Vec<Option<Value>> {
        use rayon::prelude::*;
        let read = |row| Game::of_case(rules, situation, row).and_then(|game| self.read(&View::new(rules, &game)));
        (0..situation.len())
            .into_par_iter()
            .map(|row| read(row).filter(|_| situation.labels(row).ruling.is_none()))
            .collect()
    }
}

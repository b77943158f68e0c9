//! Help for a person's own moves.

use super::{Deed, View};
use crate::andor::{Action, HeroSet, Letter, PRINCE_STEPS, Prompt, Space, Stage, Thing};
use crate::cbr::counted;

impl View<'_> {
    /// Why a deed would lose the game on the spot, if it would.
    pub fn peril(&self, deed: &Deed) -> Option<String> {
        let (state, cargo) = (self.state, self.cargo_name());
        let bearing = self.is_fragile()
            && (state.holds(self.hero, Thing::Cargo(self.cargo().id))
                || deed.actions.contains(&Action::Take(Thing::Cargo(self.cargo().id))));
        if let Some(creature) = deed.route().find_map(|space| state.creatures.on(space)).filter(|_| bearing) {
            return Some(format!("the {cargo} would meet the {} on {}", creature.kind, creature.space));
        }
        let spent = deed.actions.iter().find_map(|action| match action.spends() {
            Some(Thing::Cargo(id)) => Some(&self.rules.cargo(id).name),
            _ => None,
        });
        if let Some(cargo) = spent {
            return Some(format!("the {cargo} would be used up"));
        }
        let target = deed.actions.iter().find_map(|action| match *action {
            Action::Fight(space) => state.creatures.on(space),
            _ => None,
        });
        let ends_at_n = target.is_some_and(|creature| {
            let last = |foe| self.rules.legend().foe_ids().all(|other| other == foe || state.is_slain(other));
            let wins = self.cargo().is_done && creature.foe.map_or(self.foe().is_none(), last);
            !wins && (state.letter.next() == Letter::LAST || creature.foe.is_some_and(|foe| self.rules.ends_with(foe)))
        });
        let sunrise = deed.actions.contains(&Action::EndDay) && state.awake.len() == 1;
        let too_late = state.letter.next() == Letter::LAST && !(self.cargo().is_done && self.foe().is_none());
        Some(match () {
            () if sunrise && self.forecast().falls_in(state.shields) == 1 => "the castle would fall at sunrise".into(),
            () if sunrise && self.cargo().in_play && self.is_exposed(self.cargo().place) => {
                format!("a creature would reach the {cargo} at sunrise")
            }
            () if too_late && sunrise => "the sunrise would bring the narrator to N".into(),
            () if ends_at_n => "a victory would bring the narrator to N".into(),
            () => return None,
        })
    }

    pub fn is_deadly_to_farmers(&self, deed: &Deed) -> bool {
        self.leads_farmers() && deed.route().any(|space| self.state.creatures.on(space).is_some())
    }

    /// A person's walk: the shortest way or, with a fragile cargo or a farmer, the shortest past no creature if there is one.
    pub fn walk_to(&self, space: Space) -> Result<Deed, String> {
        let bearing =
            self.is_fragile() && self.state.holds(self.hero, Thing::Cargo(self.cargo().id)) || self.leads_farmers();
        let path = Some(self.clear_path(space))
            .filter(|path| bearing && !path.is_empty())
            .unwrap_or_else(|| self.path(space, self.distance(space).min(30)));
        let hours = usize::from(self.me.hours_left()) + usize::from(self.state.props.free_steps);
        match path.len() {
            _ if !matches!(self.state.prompt, Prompt::Turn(Stage::Before | Stage::Moving)) => {
                Err("you have had this turn's move".into())
            }
            0 => Err("you are there already".into()),
            steps if steps > hours => Err(format!("that takes {}, and you have {hours}", counted(steps, "hour"))),
            _ => {
                let mut deed = Deed::default();
                deed.walk(&path);
                Ok(deed)
            }
        }
    }

    /// A person's move of the prince, by the shortest way.
    pub fn lead_to(&self, space: Space) -> Result<Deed, String> {
        let path = self.path_from(self.state.props.prince.ok_or("he is not in play")?, space, 30);
        match (path.len().div_ceil(PRINCE_STEPS.into()), usize::from(self.me.hours_left())) {
            (0, _) => Err("he is there already".into()),
            (needs, has) if needs > has => Err(format!("that takes {}, and you have {has}", counted(needs, "hour"))),
            _ => {
                let mut deed = Deed::default();
                deed.lead(&path);
                Ok(deed)
            }
        }
    }

    /// The estimated chance of this party against the creature on a space, in words.
    pub fn odds_in_words(&self, party: HeroSet, space: Space) -> String {
        format!("about {:.0}%", (self.chance(party, space) * 20.0).round().clamp(1.0, 19.0) * 5.0)
    }
}

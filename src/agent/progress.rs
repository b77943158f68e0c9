//! How near a lost game came to a win, which gives search and training something to climb.

use super::{Game, View};
use crate::andor::{CargoId, Cue, Effect, Letter, Rules};

/// From this far behind a foe in an average round, a team has made no progress against it.
const HOPELESS: f32 = 16.0;
const SAFE_LEAD: f32 = 4.0;
/// Hours from a foe that count as nowhere near.
const FAR: f32 = 10.0;

impl Game {
    /// 1 for a win. A loss is worth up to `consolation`.
    pub(super) fn score(&self, rules: &Rules, consolation: f32) -> f32 {
        if self.is_won() {
            return 1.0;
        }
        let legend = rules.legend();
        let carried: f32 = legend.cargo_ids().map(|id| self.cargo_progress(rules, id)).sum();
        match (legend.cargo.len() as f32, legend.foes.is_empty()) {
            (0.0, true) => consolation * self.survived(),
            (cargoes, true) => consolation * carried / cargoes,
            (0.0, false) => consolation * (0.3 * self.survived() + 0.7 * self.foe_progress(rules)),
            (cargoes, false) => consolation * (0.4 * carried / cargoes + 0.6 * self.foe_progress(rules)).powi(2),
        }
    }

    fn survived(&self) -> f32 {
        f32::from(self.state.letter.index()) / f32::from(Letter::LAST.index())
    }

    fn cargo_progress(&self, rules: &Rules, id: CargoId) -> f32 {
        let (state, entrance) = (&self.state, rules.entrance(id));
        let away = |space| f32::from(rules.final_roads().distance(space, rules.cargo(id).goal));
        let (place, borne) =
            (state.cargo_space(id), state.creatures.iter().any(|creature| creature.carries == Some(id)));
        let awaited = match entrance.cue {
            Cue::Letter(letter) => f32::from(state.letter.min(letter).index() + 1) / f32::from(letter.index() + 1),
            _ if place.is_some() || borne => 1.0,
            Cue::Fog(_) => 0.8 / (1.0 + state.fog().len() as f32 / 4.0),
            Cue::Other => 0.0,
        };
        let carried = place.map_or(0.0, |space| 1.0 - away(space) / away(entrance.space).max(1.0)).max(0.0);
        let seized = matches!(entrance.effect, Effect::Champion { .. }) && place.is_some();
        0.25 * awaited + 0.1 * self.survived() + 0.65 * if seized { 0.3 + 0.7 * carried } else { carried }
    }

    /// Strength counts at any time, and nearness only once the cargo is delivered.
    fn foe_progress(&self, rules: &Rules) -> f32 {
        let (view, legend) = (View::new(rules, self), rules.legend());
        let lead =
            view.lead_over_foe().map_or(-HOPELESS / 2.0, |lead| lead + 0.4 * f32::from(view.strength_in_purses()));
        let ready = ((lead + HOPELESS) / (HOPELESS + SAFE_LEAD)).clamp(0.0, 1.0);
        let near = view.foe_space().filter(|_| view.cargo().is_done).map_or(0.0, |foe| {
            let hours = self.state.team.iter().map(|hero| f32::from(view.approach(hero, foe)).min(FAR));
            1.0 - hours.sum::<f32>() / (FAR * self.state.team.len() as f32)
        });
        let slain = legend.foe_ids().filter(|&id| self.state.is_slain(id)).count().min(legend.foes.len() - 1);
        (slain as f32 + 0.7 * ready + 0.3 * near) / legend.foes.len() as f32
    }
}

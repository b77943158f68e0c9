use tinyvec::ArrayVec;

use crate::andor::{Creatures, MAX_CREATURES, Roads, Rules, Space, SpaceSet, State, Stride};

/// How many sunrises are played out. Beyond them a creature is taken to go a step a day.
pub(super) const HORIZON: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    pub space: Space,
    /// Where it stands after the next sunrise, which may be the castle.
    pub tomorrow: Space,
    /// The sunrise at which it enters the castle, counted from 1.
    pub due: u8,
}

/// What the coming sunrises do if nobody fights and no creature is added.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub threats: ArrayVec<[Threat; MAX_CREATURES]>,
    /// How many creatures have entered the castle after each sunrise.
    pub entered: [u8; HORIZON],
    pub tomorrow: Creatures,
    /// Every space that a creature stands on during or after the next sunrise.
    pub trodden: SpaceSet,
}

impl Forecast {
    pub fn new(rules: &Rules, state: &State) -> Self {
        let (roads, mut creatures) = (state.roads(rules), state.creatures);
        let threats =
            creatures.iter().map(|creature| Threat { space: creature.space, tomorrow: creature.space, due: 0 });
        let mut forecast = Forecast {
            threats: threats.collect(),
            entered: [0; HORIZON],
            tomorrow: creatures,
            trodden: SpaceSet::EMPTY,
        };
        let mut places: ArrayVec<[Space; MAX_CREATURES]> = creatures.iter().map(|creature| creature.space).collect();
        let mut entered = 0;
        for sunrise in 0..HORIZON {
            creatures.march(roads, &rules.figures().march, |Stride { creature, to }| {
                let index = places.iter().position(|&place| place == creature.space).unwrap_or_default();
                places[index] = to;
                if to == Space::CASTLE {
                    forecast.threats[index].due = sunrise as u8 + 1;
                    entered += 1;
                }
                if sunrise == 0 {
                    forecast.threats[index].tomorrow = to;
                    forecast.trodden.insert(to);
                }
                true
            });
            forecast.entered[sunrise] = entered;
            if sunrise == 0 {
                forecast.tomorrow = creatures;
                forecast.trodden = (forecast.trodden | creatures.occupied()) - SpaceSet::of(Space::CASTLE);
            }
        }
        for (threat, place) in forecast.threats.iter_mut().zip(places).filter(|(threat, _)| threat.due == 0) {
            let still = creatures.on(place).is_some_and(|creature| creature.still);
            threat.due = if still { Roads::FAR } else { HORIZON as u8 + roads.march_length(place) };
        }
        forecast
    }

    /// The sunrise at which the castle falls, or one beyond the horizon.
    pub fn falls_in(&self, shields: u8) -> u8 {
        self.entered.iter().position(|&entered| entered > shields).unwrap_or(HORIZON) as u8 + 1
    }
}

use serde::Serialize;
use tinyvec::ArrayVec;

use super::{CargoId, FoeId, Kind, Roads, Rules, Space, SpaceSet};

/// The figures in the box, and a legend's foes and bearers of cargo.
pub const MAX_CREATURES: usize = 35;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Creature {
    pub kind: Kind,
    pub space: Space,
    pub strength: u8,
    /// It never moves, and others leap over it.
    pub still: bool,
    pub carries: Option<CargoId>,
    pub foe: Option<FoeId>,
}

impl Creature {
    /// Such as "the gor on 13".
    pub fn describe(&self, rules: &Rules) -> String {
        let name = self.foe.map_or(self.kind.name(), |foe| rules.legend().foe(foe));
        let load = self.carries.map_or(String::new(), |id| format!(" with the {}", rules.cargo(id).name));
        format!("the {name}{load} on {}", self.space)
    }
}

/// One creature's move. `to` may be the castle.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// As it stood before.
    pub creature: Creature,
    pub to: Space,
}

/// The creatures on the map, at most one to a space, lowest space first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Creatures {
    list: ArrayVec<[Creature; MAX_CREATURES]>,
    occupied: SpaceSet,
}

impl Creatures {
    pub fn iter(&self) -> impl Iterator<Item = &Creature> + Clone {
        self.list.iter()
    }

    pub fn occupied(&self) -> SpaceSet {
        self.occupied
    }

    pub fn on(&self, space: Space) -> Option<&Creature> {
        self.iter().find(|creature| creature.space == space)
    }

    pub fn remove(&mut self, space: Space) -> Option<Creature> {
        let index = self.list.iter().position(|creature| creature.space == space)?;
        self.occupied.remove(space);
        Some(self.list.remove(index))
    }

    /// Says whether there was room.
    pub(super) fn insert(&mut self, creature: Creature) -> bool {
        let room = !self.occupied.contains(creature.space) && self.list.len() < MAX_CREATURES;
        if room {
            self.list.insert(self.list.partition_point(|other| other.space < creature.space), creature);
            self.occupied.insert(creature.space);
        }
        room
    }

    /// The leap: the first free space along the arrows from `space` on, unless a cut link comes first.
    pub(super) fn landing(&self, roads: &Roads, space: Space) -> Option<Space> {
        std::iter::successors(Some(space), |&taken| roads.arrow(taken)).find(|&next| !self.occupied.contains(next))
    }

    /// Moves each kind in turn, lowest space first, for as long as `watch` says to go on.
    pub fn march(&mut self, roads: &Roads, order: &[Kind], mut watch: impl FnMut(Stride) -> bool) {
        'march: for &kind in order {
            // The list is sorted only between kinds, so each kind's order is fixed before it moves.
            let mut moved = false;
            for index in 0..self.list.len() {
                if self.list[index].kind != kind || self.list[index].still {
                    continue;
                }
                let Some(stride) = self.step(roads, index) else { continue };
                moved = true;
                if !watch(stride) {
                    self.tidy();
                    break 'march;
                }
            }
            if moved {
                self.tidy();
            }
        }
    }

    pub(super) fn advance(&mut self, roads: &Roads, space: Space) -> Option<Stride> {
        self.step(roads, self.list.iter().position(|creature| creature.space == space)?).inspect(|_| self.tidy())
    }

    /// Leaves the list for [`tidy`](Self::tidy) to put in order.
    #[inline]
    fn step(&mut self, roads: &Roads, index: usize) -> Option<Stride> {
        let creature = self.list[index];
        let to = self.landing(roads, roads.arrow(creature.space)?)?;
        self.list[index].space = to;
        self.occupied.remove(creature.space);
        if to != Space::CASTLE {
            self.occupied.insert(to);
        }
        Some(Stride { creature, to })
    }

    fn tidy(&mut self) {
        self.list.retain(|creature| creature.space != Space::CASTLE);
        self.list.sort_unstable_by_key(|creature| creature.space);
    }
}

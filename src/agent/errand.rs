//! The cargo's way to its goal.

use tinyvec::ArrayVec;

use crate::andor::{BySpace, CargoId, Creatures, Cue, Roads, Rules, Space, SpaceSet, State, Whereabouts};

/// The spaces entered, in order.
pub(super) type Path = ArrayVec<[Space; 32]>;

/// The cargo that the team should see to next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Consignment {
    pub id: CargoId,
    /// Where it is, or will appear.
    pub place: Space,
    pub goal: Space,
    pub in_play: bool,
    /// What will bring it into play, while it is not.
    pub awaits: Option<Cue>,
    /// All cargo is on its goal, or the legend has none.
    pub is_done: bool,
    pub is_fragile: bool,
}

impl Consignment {
    pub(super) fn next(rules: &Rules, state: &State) -> Self {
        let all = rules.legend().cargo_ids().map(|id| {
            let borne = || state.creatures.iter().find(|creature| creature.carries == Some(id)).map(|c| c.space);
            let (place, entrance, cargo) = (state.cargo_space(id).or_else(borne), rules.entrance(id), rules.cargo(id));
            Consignment {
                id,
                place: place.unwrap_or(entrance.space),
                goal: cargo.goal,
                in_play: place.is_some(),
                awaits: place.is_none().then_some(entrance.cue),
                is_done: state.is_delivered(rules, id),
                is_fragile: cargo.fragile,
            }
        });
        let next = all.min_by_key(|cargo| (cargo.is_done, !cargo.in_play));
        next.unwrap_or(Consignment { is_done: true, ..Consignment::default() })
    }

    pub(super) fn is_borne(&self, state: &State) -> bool {
        self.in_play && state.cargo[self.id.index()] == Whereabouts::Away
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub path: Path,
    /// The creatures that must go before the cargo can pass.
    pub blockers: SpaceSet,
    /// Steps before the first of them.
    pub clear: u8,
}

impl Route {
    /// The cheapest way, where a creature counts for a detour of six steps and half its strength.
    pub(super) fn new(roads: &Roads, from: Space, to: Space, creatures: &Creatures) -> Route {
        let toll = |space| creatures.on(space).map(|creature| 6 + (creature.strength / 2).min(8));
        let path = cheapest(roads, from, to, creatures.occupied(), toll);
        let blockers = creatures.occupied() & path.iter().copied().collect();
        Route { path, blockers, clear: path.iter().take_while(|&&space| !blockers.contains(space)).count() as u8 }
    }

    /// The space reached after so many steps, from `start`.
    pub(super) fn after(&self, start: Space, steps: u8) -> Space {
        self.path.iter().take(steps.into()).next_back().copied().unwrap_or(start)
    }

    pub(super) fn blockers(&self) -> impl DoubleEndedIterator<Item = Space> {
        self.path.iter().copied().filter(|&space| self.blockers.contains(space))
    }
}

/// A search outward from `to`, a whole ring of spaces at a time. A `taken` space without a toll cannot be entered.
pub(super) fn cheapest(
    roads: &Roads,
    from: Space,
    to: Space,
    taken: SpaceSet,
    toll: impl Fn(Space) -> Option<u8>,
) -> Path {
    const RINGS: usize = 16;
    let mut rings = [SpaceSet::EMPTY; RINGS];
    let mut costs = BySpace::filled(u8::MAX);
    let (mut seen, mut waiting) = (SpaceSet::of(to), SpaceSet::of(to));
    rings[0] = seen;
    for cost in 0..u8::MAX {
        let ring = std::mem::take(&mut rings[usize::from(cost) % RINGS]);
        let mut fresh = SpaceSet::EMPTY;
        for space in ring.iter() {
            costs[space] = cost;
            fresh |= roads.neighbours(space);
        }
        fresh = fresh - seen;
        seen |= fresh;
        waiting = (waiting | fresh) - ring - (fresh & taken);
        rings[(usize::from(cost) + 1) % RINGS] |= fresh - taken;
        for (space, toll) in (fresh & taken).iter().filter_map(|space| Some((space, toll(space)?))) {
            rings[usize::from(cost.saturating_add(1 + toll)) % RINGS].insert(space);
            waiting.insert(space);
        }
        if seen.contains(from) || waiting.is_empty() {
            break;
        }
    }
    let next = |&here: &Space| {
        let best = roads.neighbours(here).iter().min_by_key(|&next| costs[next]);
        best.filter(|&next| here != to && costs[next] < u8::MAX)
    };
    std::iter::successors(Some(from), next).skip(1).take(Path::new().capacity()).collect()
}

use petgraph::algo::dijkstra;
use petgraph::graph::UnGraph;

use super::{Board, BySpace, Space, SpaceSet};

/// The ways across the board once some links have been cut.
#[derive(Debug)]
pub struct Roads {
    neighbours: BySpace<SpaceSet>,
    arrows: BySpace<Option<Space>>,
    marches: BySpace<u8>,
    distances: Box<BySpace<BySpace<u8>>>,
}

impl Roads {
    /// Stands for the distance to a space that cannot be reached.
    pub const FAR: u8 = 99;

    pub(super) fn new(board: &Board, cuts: &[(Space, Space)]) -> Self {
        let open = |a, b| !cuts.contains(&(a, b)) && !cuts.contains(&(b, a));
        let mut roads = Roads {
            neighbours: BySpace::filled(SpaceSet::EMPTY),
            arrows: BySpace::filled(None),
            marches: BySpace::filled(Self::FAR),
            distances: Box::new(BySpace::filled(BySpace::filled(Self::FAR))),
        };
        let mut graph = UnGraph::<Space, ()>::default();
        let mut nodes = BySpace::filled(Default::default());
        for space in &board.spaces {
            nodes[space.id] = graph.add_node(space.id);
            roads.arrows[space.id] = space.arrow.filter(|&to| open(space.id, to));
        }
        for (a, b) in board.links().filter(|&(a, b)| open(a, b)) {
            graph.add_edge(nodes[a], nodes[b], ());
            roads.neighbours[a].insert(b);
            roads.neighbours[b].insert(a);
        }
        for from in board.spaces.iter().map(|space| space.id) {
            for (to, steps) in dijkstra(&graph, nodes[from], None, |_| 1u8) {
                roads.distances[from][graph[to]] = steps;
            }
            let chain = std::iter::successors(Some(from), |&space| roads.arrows[space]);
            let steps = chain.take(Self::FAR.into()).position(|space| space == Space::CASTLE);
            roads.marches[from] = steps.map_or(Self::FAR, |steps| steps as u8);
        }
        roads
    }

    pub fn neighbours(&self, space: Space) -> SpaceSet {
        self.neighbours[space]
    }

    /// Where a creature goes from here, unless this is the castle or the link is cut.
    pub fn arrow(&self, space: Space) -> Option<Space> {
        self.arrows[space]
    }

    /// Steps to the castle along the arrows.
    pub fn march_length(&self, space: Space) -> u8 {
        self.marches[space]
    }

    pub fn distance(&self, from: Space, to: Space) -> u8 {
        self.distances[from][to]
    }
}

use std::sync::OnceLock;

use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use serde::{Deserialize, Serialize};

/// An undirected graph over whole numbers, for measures that go by distance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(i64, i64)>", into = "Vec<(i64, i64)>")]
pub struct Graph {
    edges: Vec<(i64, i64)>,
    nodes: Vec<i64>,
    links: UnGraph<(), ()>,
    /// From each node, worked out when first asked for.
    distances: Vec<OnceLock<Vec<Option<u32>>>>,
}

impl Graph {
    pub fn nodes(&self) -> &[i64] {
        &self.nodes
    }

    /// Its size, and a digest that tells graphs of one size apart.
    pub(super) fn summary(&self) -> String {
        let digest = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &self.edges);
        format!("{} edges (digest {:08x})", self.edges.len(), digest as u32)
    }

    /// The fewest edges between two nodes, if both exist and are joined.
    pub fn distance(&self, a: i64, b: i64) -> Option<usize> {
        let (a, b) = (self.nodes.binary_search(&a).ok()?, self.nodes.binary_search(&b).ok()?);
        let row = self.distances[a].get_or_init(|| {
            let found = dijkstra(&self.links, NodeIndex::new(a), None, |_| 1);
            self.links.node_indices().map(|node| found.get(&node).copied()).collect()
        });
        row[b].map(|edges| edges as usize)
    }
}

impl From<Vec<(i64, i64)>> for Graph {
    fn from(edges: Vec<(i64, i64)>) -> Self {
        let mut nodes: Vec<i64> = edges.iter().flat_map(|&(a, b)| [a, b]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let index = |node| nodes.partition_point(|&other| other < node) as u32;
        let links = UnGraph::from_edges(edges.iter().map(|&(a, b)| (index(a), index(b))));
        Graph { distances: vec![OnceLock::new(); nodes.len()], edges, nodes, links }
    }
}

impl From<Graph> for Vec<(i64, i64)> {
    fn from(graph: Graph) -> Self {
        graph.edges
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.edges == other.edges
    }
}

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::measure::check_similarity;
use super::table::unique;
use super::{Name, Named, unknown};

const MAX_DEPTH: usize = 64;

/// What a group, given as a value, scores against something within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inner {
    /// 1: any member will do.
    #[default]
    Optimistic,
    /// The group's own similarity.
    Pessimistic,
    /// As if it were one of its leaves, taken at random. Against another group that gives 0.
    Average,
}

/// Under each group's name, its similarity and its members.
type Listing = Named<(f64, Vec<Name>)>;

/// Groups of symbols and of other groups. A group that has a symbol's name is that symbol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Listing", into = "Listing")]
pub struct Groups(Arc<Tree>);

#[derive(Debug, Default, PartialEq)]
struct Tree {
    groups: IndexMap<Name, (f64, Vec<Name>), FxBuildHasher>,
    parents: FxHashMap<Name, Name>,
    leaves: FxHashMap<Name, usize>,
}

impl Groups {
    pub fn is_empty(&self) -> bool {
        self.0.groups.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, f64, &[Name])> {
        self.0.groups.iter().map(|(name, (similarity, members))| (name, *similarity, &members[..]))
    }

    /// A group's similarity and members.
    pub fn get(&self, name: &str) -> Option<(f64, &[Name])> {
        self.0.groups.get(name).map(|(similarity, members)| (*similarity, &members[..]))
    }

    pub fn parent(&self, name: &str) -> Option<&Name> {
        self.0.parents.get(name)
    }

    /// From a name upward.
    fn line<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Name> {
        std::iter::successors(Some(name), |name| self.parent(name))
    }

    fn meeting<'a>(&'a self, [a, b]: [&'a Name; 2]) -> Option<&'a Name> {
        self.line(a).find(|above| self.line(b).any(|other| other == *above))
    }

    /// For the query's symbol and a different one of the case.
    pub(super) fn similarity(&self, names: [&Name; 2], modes: [Inner; 2], root: f64) -> f64 {
        let Some(group) = self.meeting(names) else { return root };
        let own = self.get(group).map_or(1.0, |(similarity, _)| similarity);
        match names.iter().position(|name| *name == group).map(|side| (modes[side], names[1 - side])) {
            None | Some((Inner::Pessimistic, _)) => own,
            Some((Inner::Optimistic, _)) => 1.0,
            Some((Inner::Average, other)) if self.0.leaves.contains_key(other) => 0.0,
            Some((Inner::Average, _)) => {
                let leaves = self.0.leaves[group] as f64;
                (1.0 + (leaves - 1.0) * own) / leaves
            }
        }
    }

    pub(super) fn explain(&self, names: [&Name; 2], modes: [Inner; 2]) -> String {
        let Some(group) = self.meeting(names) else { return "in no group together".into() };
        match names.iter().position(|name| *name == group) {
            Some(side) => {
                format!("{} is within {group}, {}", names[1 - side], format!("{:?}", modes[side]).to_lowercase())
            }
            None => format!("both within {group}"),
        }
    }

    /// With one name moved into a group, which is made if it is new, or to the top. A group left empty goes.
    pub fn moving(&self, name: &str, into: Option<&str>) -> Result<Groups, String> {
        let mut groups = self.0.groups.clone();
        groups.values_mut().for_each(|(_, members)| members.retain(|member| member != name));
        if let Some(group) = into {
            groups.entry(group.into()).or_insert((0.5, Vec::new())).1.push(name.into());
        }
        Groups::try_from(groups.into_iter().filter(|(_, (_, members))| !members.is_empty()).collect::<Listing>())
    }

    pub fn rating(&self, group: &str, similarity: f64) -> Result<Groups, String> {
        let mut groups = self.0.groups.clone();
        groups.get_mut(group).ok_or("only a group has a similarity: first put another symbol into this one")?.0 =
            similarity;
        Groups::try_from(groups.into_iter().collect::<Listing>())
    }

    /// Without the members that are neither groups nor among these symbols.
    pub fn keeping(&self, symbols: &[Name]) -> Groups {
        let mut kept = self.clone();
        while let Some(smaller) = kept.stranger(symbols).and_then(|stranger| kept.moving(stranger, None).ok()) {
            kept = smaller;
        }
        kept
    }

    fn stranger(&self, symbols: &[Name]) -> Option<&Name> {
        let known: HashSet<&Name, FxBuildHasher> = symbols.iter().chain(self.0.groups.keys()).collect();
        self.iter().flat_map(|(.., members)| members).find(|member| !known.contains(member))
    }

    pub(super) fn check(&self, symbols: &[Name]) -> Result<(), String> {
        self.iter().try_for_each(|(_, similarity, _)| check_similarity(similarity))?;
        self.stranger(symbols).map_or(Ok(()), |stranger| Err(unknown("symbol", stranger, symbols)))
    }
}

impl TryFrom<Listing> for Groups {
    type Error = String;

    fn try_from(listing: Listing) -> Result<Self, String> {
        let mut tree = Tree { groups: unique(listing)?, ..Tree::default() };
        for (group, (_, members)) in &tree.groups {
            for member in members {
                if tree.parents.insert(member.clone(), group.clone()).is_some() {
                    return Err(format!("\"{member}\" is a member twice"));
                }
            }
        }
        for member in tree.groups.values().flat_map(|(_, members)| members) {
            let is_leaf = tree.groups.get(member).is_none_or(|(_, members)| members.is_empty());
            let above = std::iter::successors(tree.parents.get(member), |name| tree.parents.get(*name));
            for (depth, group) in above.enumerate() {
                if depth == MAX_DEPTH {
                    return Err(format!("\"{group}\" lies within itself, or groups nest over {MAX_DEPTH} deep"));
                }
                *tree.leaves.entry(group.clone()).or_default() += usize::from(is_leaf);
            }
        }
        Ok(Groups(Arc::new(tree)))
    }
}

impl From<Groups> for Listing {
    fn from(groups: Groups) -> Self {
        groups.0.groups.clone().into_iter().collect()
    }
}

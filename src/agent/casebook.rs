use std::sync::Arc;

use super::{Deed, Facet, Plan, Topic, View};
use crate::andor::{ByHero, Hero};
use crate::cbr::{Candidate, Case, CaseBase, Problem, Retriever, Sharing, Situation, Type, Value, Vote, unknown};

/// What a case base for these agents gives as its `game`.
pub const GAME: &str = "andor";

/// One situation, with its names bound and its retrieval prepared.
#[derive(Debug)]
pub struct Shelf {
    /// The situation's place in the case base.
    pub index: usize,
    facets: Vec<&'static Facet>,
    /// By plan id. A name that is no plan is one that no case rates any longer.
    plans: Vec<Option<Plan>>,
    retrievers: ByHero<Arc<Retriever>>,
}

/// How the cases answered one question.
#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    pub situation: usize,
    pub query: Vec<Option<Value>>,
    pub vote: Vote,
}

/// A case base ready for play.
#[derive(Debug, Default)]
pub struct Casebook {
    base: CaseBase,
    shelves: Vec<Arc<Shelf>>,
    by_topic: [Option<usize>; Topic::ALL.len()],
}

impl Casebook {
    pub fn new(base: CaseBase) -> Result<Self, Vec<Problem>> {
        Casebook::default().updated(base)
    }

    /// Binds an edited case base, keeping the shelves of the situations that have not changed.
    pub fn updated(&self, base: CaseBase) -> Result<Self, Vec<Problem>> {
        if base.game.as_deref() != Some(GAME) {
            return Err(vec![Problem::new(format_args!(
                "these cases are not for Andor: they lack `game: \"{GAME}\"`"
            ))]);
        }
        let (mut shelves, mut problems) = (Vec::new(), Vec::new());
        for (index, situation) in base.situations().iter().enumerate() {
            let unchanged =
                |shelf: &&Arc<Shelf>| Arc::ptr_eq(shelf.situation(), situation) && base.sharing == self.base.sharing;
            let kept = self.shelves.get(index).filter(unchanged).cloned();
            shelves.push(kept.unwrap_or_else(|| Arc::new(Shelf::new(index, situation, base.sharing, &mut problems))));
        }
        let by_topic = Topic::ALL.map(|topic| {
            std::iter::successors(Some(topic), |topic| topic.broader()).find_map(|topic| base.find(topic.name()).ok())
        });
        if problems.is_empty() { Ok(Casebook { base, shelves, by_topic }) } else { Err(problems) }
    }

    /// Checks the names in one case, for callers that can say where it came from.
    pub fn vet(case: &Case) -> Result<(), Problem> {
        case.labels
            .owner
            .iter()
            .try_for_each(|owner| check_owner(owner))
            .map_err(|cause| Problem::new(cause).within(&["owner"]))?;
        case.plans.names().try_for_each(|plan| {
            plan.parse::<Plan>().map(drop).map_err(|cause| Problem::new(cause).within(&["plans", plan]))
        })
    }

    pub fn base(&self) -> &CaseBase {
        &self.base
    }

    pub fn shelves(&self) -> &[Arc<Shelf>] {
        &self.shelves
    }

    pub fn shelf(&self, topic: Topic) -> Option<&Shelf> {
        self.by_topic[topic as usize].map(|index| &*self.shelves[index])
    }
}

fn check_owner(owner: &str) -> Result<(), String> {
    let names = Hero::ALL.map(Hero::name);
    if names.contains(&owner) { Ok(()) } else { Err(unknown("hero", owner, names)) }
}

impl Shelf {
    fn new(index: usize, situation: &Arc<Situation>, sharing: Sharing, problems: &mut Vec<Problem>) -> Shelf {
        let mut refuse = |cause: String, path: &[&str]| problems.push(Problem::new(cause).within(path));
        let place = index.to_string();
        if Topic::named(situation.name()).is_none() {
            refuse(
                unknown("Andor situation", situation.name(), Topic::ALL.map(Topic::name)),
                &["situations", &place, "name"],
            );
        }
        let facets = situation.attributes().iter().enumerate().filter_map(|(at, attribute)| {
            let facet =
                Facet::named(&attribute.name).and_then(|facet| match (facet.attribute(1.0).kind, &attribute.kind) {
                    (Type::Boolean, Type::Boolean) | (Type::Integer(..), Type::Integer(..)) => Ok(facet),
                    (Type::Symbol(all), Type::Symbol(listed)) if all.iter().all(|symbol| listed.contains(symbol)) => {
                        Ok(facet)
                    }
                    (kind, _) => Err(format!("{}: agents describe this as {kind:?}", attribute.name)),
                });
            facet.map_err(|cause| refuse(cause, &["situations", &place, "attributes", &at.to_string()])).ok()
        });
        let facets = facets.collect();
        let plans: Vec<Result<Plan, String>> = situation.plans().map(str::parse).collect();
        let any_unknown = plans.iter().any(Result::is_err);
        let any_stranger = situation.owners().any(|owner| check_owner(owner).is_err());
        for row in (0..situation.len()).take_while(|_| any_stranger) {
            if let Some(Err(cause)) = situation.labels(row).owner.as_deref().map(check_owner) {
                refuse(cause, &["cases", situation.name(), &row.to_string(), "owner"]);
            }
        }
        for row in (0..situation.len()).take_while(|_| any_unknown) {
            for &(plan, _) in situation.ratings(row) {
                if let Err(cause) = &plans[plan as usize] {
                    refuse(
                        cause.clone(),
                        &["cases", situation.name(), &row.to_string(), "plans", situation.plan(plan)],
                    );
                }
            }
        }
        let retriever = |player| Arc::new(Retriever::new(situation.clone(), player));
        let shared = (sharing == Sharing::Shared).then(|| retriever(None));
        let retrievers = ByHero::from_fn(|hero| shared.clone().unwrap_or_else(|| retriever(Some(hero.name()))));
        Shelf { index, facets, plans: plans.into_iter().map(Result::ok).collect(), retrievers }
    }

    pub fn situation(&self) -> &Arc<Situation> {
        self.retrievers[Hero::Dwarf].situation()
    }

    pub fn retriever(&self, hero: Hero) -> &Retriever {
        &self.retrievers[hero]
    }

    pub fn plan(&self, candidate: &Candidate) -> &Plan {
        self.plans[candidate.plan as usize].as_ref().expect("every rated plan was bound")
    }

    pub fn describe(&self, view: &View) -> Vec<Option<Value>> {
        self.facets.iter().map(|facet| facet.read(view)).collect()
    }

    pub fn reason(&self, hero: Hero, query: Vec<Option<Value>>) -> Reasoning {
        Reasoning { situation: self.index, vote: self.retriever(hero).vote(&query), query }
    }

    /// The vote's candidates that can be grounded, best first, each with its place among the candidates.
    pub fn fitting<'a>(&'a self, view: &'a View, vote: &'a Vote) -> impl Iterator<Item = (usize, Deed)> {
        vote.candidates
            .iter()
            .enumerate()
            .filter_map(|(place, candidate)| Some((place, view.ground(self.plan(candidate)).ok()?)))
    }
}

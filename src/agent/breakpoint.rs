use std::sync::LazyLock;

use super::{Casebook, Decision, FACETS, Game, Plan, Topic, View};
use crate::andor::{Loss, Outcome, Rules, State};
use crate::cbr::{Attribute, CaseBase, Condition, Model, Problem, Type, Value, unknown};

#[derive(Clone, Copy)]
enum Fact {
    Case,
    Voter,
    Plan,
    Situation,
    Similarity,
    Margin,
    Fallback,
    Breach,
}

const FACTS: [(Fact, &str, &str); 8] = [
    (Fact::Case, "case", "The case that decided, as in case = b-kqzrtfm"),
    (Fact::Plan, "plan", "The plan that won, as in plan ~ hunt"),
    (Fact::Similarity, "similarity", "Of the nearest case, as in similarity < 0.9"),
    (Fact::Margin, "margin", "The winner's lead in points, as in margin < 2"),
    (Fact::Fallback, "fallback", "No retrieved plan fits"),
    (Fact::Breach, "breach", "A creature has just entered the castle"),
    (Fact::Voter, "voter", "Any case that was retrieved"),
    (Fact::Situation, "situation", "The situation whose cases were asked"),
];

static FIELDS: LazyLock<Model> = LazyLock::new(|| {
    let kind = |fact| match fact {
        Fact::Case | Fact::Plan => Type::Text,
        Fact::Voter => Type::List(Box::new(Type::Text)),
        Fact::Situation => Type::Symbol(Topic::ALL.map(|topic| topic.name().into()).into()),
        Fact::Similarity | Fact::Margin => Type::Float(0.0, 1.0),
        Fact::Fallback | Fact::Breach => Type::Boolean,
    };
    let facts = FACTS.iter().map(|&(fact, name, _)| Attribute::plain(name, kind(fact)));
    Model { attributes: facts.chain(FACETS.iter().map(|facet| facet.attribute(1.0))).collect(), ..Model::default() }
});

/// A condition on a decision and its position, such as `plan ~ carry and letter >= H`.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub text: String,
    condition: Condition,
}

impl Breakpoint {
    /// The names that a condition can test, each with a line of help.
    pub fn fields() -> impl Iterator<Item = (&'static str, &'static str)> {
        FACTS.iter().map(|&(_, name, help)| (name, help)).chain(FACETS.iter().map(|facet| (facet.name, facet.help)))
    }

    pub fn parse(text: &str) -> Result<Breakpoint, Problem> {
        let condition = Condition::parse(text, &FIELDS)?;
        if let Some(words) = condition.loose_words() {
            let untested = Self::fields().any(|(name, _)| words.starts_with(name));
            let cause = if untested {
                "a test needs one of = != < <= > >= ~".into()
            } else {
                unknown("field", words, Self::fields().map(|(name, _)| name))
            };
            return Err(Problem::new(cause));
        }
        for (field, value) in condition.comparisons() {
            match FACTS.get(field) {
                Some((Fact::Plan, ..)) => drop(value.to_string().parse::<Plan>().map_err(Problem::new)?),
                Some((Fact::Similarity, ..)) if !FIELDS.attributes[field].in_range(value) => {
                    return Err(Problem::new("a similarity is a number from 0 to 1"));
                }
                _ => {}
            }
        }
        Ok(Breakpoint { text: text.trim().into(), condition })
    }

    /// Refuses a test for a case that there is not.
    pub fn check_cases(&self, base: &CaseBase) -> Result<(), Problem> {
        let ids = self
            .condition
            .comparisons()
            .filter(|(field, _)| matches!(FACTS.get(*field), Some((Fact::Case | Fact::Voter, ..))));
        let missing = ids.map(|(_, id)| id.to_string()).find(|id| base.find_case(id).is_none());
        missing.map_or(Ok(()), |id| Err(Problem::new(format_args!("there is no case \"{id}\""))))
    }

    /// Tests a decision, or the end of the game. `before` is the state at the decision before it.
    pub fn hits(
        &self,
        rules: &Rules,
        casebook: &Casebook,
        before: &State,
        game: &Game,
        decision: Option<&Decision>,
    ) -> bool {
        let view = View::new(rules, game);
        let explained = || decision?.explain(casebook, &view);
        let fact = |fact| match fact {
            Fact::Case => explained().and_then(|why| Some(why.situation().id(why.decider()?).into())),
            Fact::Voter => explained().map(|why| {
                Value::List(why.vote().voters.iter().map(|hit| why.situation().id(hit.row).into()).collect())
            }),
            Fact::Plan => decision?.plan.as_ref().map(|plan| Plan::to_string(plan).as_str().into()),
            Fact::Situation => explained().map(|why| why.situation().name().into()),
            Fact::Similarity => Some(Value::Float(decision?.reasoning.as_ref()?.vote.voters.first()?.similarity)),
            Fact::Margin => explained()?.margin().map(Value::Float),
            Fact::Fallback => Some(Value::Bool(decision.is_some_and(Decision::is_fallback))),
            Fact::Breach => {
                let fell = game.state.outcome() == Some(Outcome::Lost(Loss::Castle));
                Some(Value::Bool(fell || game.state.shields < before.shields))
            }
        };
        let value = |field: usize| match FACTS.get(field) {
            Some(&(which, ..)) => fact(which),
            None => FACETS[field - FACTS.len()].read(&view),
        };
        self.condition.holds(value, |_| false)
    }
}

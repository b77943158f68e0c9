//! The models that a training starts from.

use std::sync::Arc;

use super::Part;
use crate::agent::{BOARD, Facet, GAME, Topic};
use crate::andor::Rules;
use crate::cbr::{CaseBase, Graph, Model, Voting};

type Weights = &'static [(&'static str, f64)];

/// Table 1's attributes with Table 2's weights. The paper gives no weight for the others, so they weigh 1.
#[rustfmt::skip]
const PAPER: [(Topic, Weights); 3] = [
    (Topic::Basic, &[
        ("can fight", 1.25), ("can fight together", 1.25), ("dice", 1.0), ("gold", 0.75), ("strength", 1.0),
        ("willpower", 1.0), ("hour", 1.5), ("fog tokens", 0.5), ("letter", 1.25), ("shields", 1.0),
        ("parchment active", 1.5), ("warrior space", 1.0), ("archer space", 1.0), ("wizard space", 1.0),
        ("dwarf space", 1.0),
    ]),
    (Topic::Fight, &[
        ("dice", 1.0), ("hour", 1.5), ("strength", 1.0), ("willpower", 1.0), ("round", 1.0), ("own space", 1.0),
        ("enemy strength", 1.0), ("enemy willpower", 1.0), ("willpower lost", 1.0), ("enemy lost", 1.0),
    ]),
    (Topic::Reward, &[
        ("gold", 0.75), ("letter", 1.25), ("parchment active", 1.5), ("strength", 1.0), ("willpower", 1.0),
        ("amount", 1.0),
    ]),
];

#[rustfmt::skip]
const OURS: [(Topic, &[&str]); 7] = [
    (Topic::Basic, &[
        "hero", "own space", "hour", "strength", "willpower", "hours to well", "hours to shop",
        "heroes", "ally hours",
        "letter", "shields", "kills due today", "kills due tomorrow", "kills due later",
        "hours to urgent", "urgent due", "urgent odds", "allies on urgent", "hours to next",
        "hours to nearest", "nearest due", "nearest odds", "hours to ally", "hours to cargo",
    ]),
    (Topic::Errand, &[
        "own space", "hour", "hours left", "ally hours",
        "kills due today", "kills due tomorrow", "spare letters", "spare tomorrow",
        "hours to urgent", "urgent odds", "hours to nearest", "nearest due", "hours to ally",
        "hours to cargo", "allies nearer", "steps to goal", "clear steps", "steps short", "hours to relay",
        "cargo in danger", "blockers tomorrow", "hours to blocker", "blocker odds", "blocker team odds",
    ]),
    (Topic::Carry, &[
        "own space", "hour", "hours left", "allies up", "ally hours",
        "kills due today", "kills due tomorrow", "spare letters", "spare tomorrow",
        "hours to urgent", "urgent odds", "hours to nearest", "hours to ally",
        "steps to goal", "clear steps", "steps short",
        "cargo in danger", "blockers", "blockers tomorrow", "hours to blocker", "blocker odds", "blocker team odds",
    ]),
    (Topic::Invited, &["hero", "hours left", "willpower", "heroes", "letter", "kills due today", "enemy due", "enemy blocks", "odds", "odds without"]),
    (Topic::Fight, &["hour", "hours left", "willpower", "allies up", "letter", "kills due today", "enemy due", "enemy blocks", "odds", "odds without"]),
    (Topic::Reward, &["hero", "own space", "hour", "willpower", "gold", "heroes", "letter", "amount", "gold only", "least willpower"]),
    (Topic::Offer, &["hero", "strength", "willpower", "gold", "hours to shop", "letter"]),
];

/// For a legend with foes, items or hidden cargo.
#[rustfmt::skip]
const CAMPAIGN: [(Topic, &[&str]); 10] = [
    (Topic::Basic, &[
        "hero", "own space", "hour", "willpower", "gold", "day", "letter", "kills due today", "kills due tomorrow", "kills due later",
        "hours to urgent", "urgent odds", "allies on urgent", "hours to nearest", "nearest due", "nearest odds", "hours to ally",
        "hours to cargo", "lead over foe", "hours to foe", "foe team odds", "hours to rescue", "hours to best shop",
    ]),
    (Topic::Search, &[
        "hero", "own space", "hour", "willpower", "gold", "ally hours", "day", "letter",
        "kills due today", "kills due tomorrow", "kills due later",
        "hours to urgent", "urgent odds", "allies on urgent", "hours to nearest", "nearest due", "nearest odds", "hours to ally",
        "hours to fog", "fog to search", "lead over foe", "hours to rescue", "prince to foe", "hours to best shop",
    ]),
    (Topic::Errand, &[
        "hero", "own space", "hour", "willpower", "gold", "ally hours", "day", "letter",
        "kills due today", "kills due tomorrow", "kills due later",
        "hours to urgent", "urgent odds", "allies on urgent", "hours to nearest", "nearest due", "nearest odds", "hours to ally",
        "cargo borne", "hours to cargo", "allies nearer", "steps to goal", "blocker odds",
        "lead over foe", "hours to foe", "hours to rescue", "prince to foe", "hours to best shop", "hours to witch",
    ]),
    (Topic::Carry, &[
        "hour", "hours left", "gold", "ally hours", "day", "letter", "kills due today", "kills due tomorrow",
        "hours to urgent", "urgent odds", "hours to nearest", "steps to goal", "clear steps", "steps short", "cargo in danger",
        "lead over foe",
    ]),
    (Topic::Siege, &[
        "hero", "hour", "hours left", "willpower", "gold", "ally hours", "letter", "kills due today", "kills due tomorrow",
        "hours to urgent", "urgent odds", "allies on urgent", "hours to nearest", "nearest odds", "hours to ally",
        "lead over foe", "hours to foe", "ally hours to foe", "foe odds", "foe team odds", "foe due",
        "hours to rescue", "prince to foe", "hours to best shop", "hours to witch",
    ]),
    (Topic::Invited, &["hero", "hours left", "willpower", "letter", "kills due today", "enemy due", "enemy is foe", "odds", "odds without"]),
    (Topic::Fight, &[
        "hour", "hours left", "willpower", "letter", "kills due today", "enemy due", "enemy is foe", "enemy bears cargo", "cargo done",
        "odds", "odds without",
    ]),
    (Topic::Reward, &["hero", "willpower", "gold", "day", "amount", "gold only", "least willpower", "lead over foe", "hours to best shop"]),
    (Topic::Offer, &["question", "hero", "willpower", "gold", "day", "kills due today", "lead over foe"]),
    (Topic::Spend, &["question", "enemy is foe", "odds", "die", "willpower lost", "willpower", "brews", "kills due today", "lead over foe"]),
];

pub(super) fn is_campaign(rules: &Rules) -> bool {
    [Topic::Search, Topic::Siege, Topic::Spend].iter().any(|topic| topic.arises(rules))
}

fn model(topic: Topic, vote: Voting, weights: impl Iterator<Item = (&'static str, f64)>) -> Model {
    let attribute = |(name, weight)| Facet::named(name).expect("the models name real facets").attribute(weight);
    Model { name: topic.name().into(), vote, attributes: weights.map(attribute).collect(), ..Model::default() }
}

fn base(rules: &Rules, models: Vec<Model>) -> CaseBase {
    let links: Vec<(i64, i64)> = rules.scenario().board.links().map(|(a, b)| (a.into(), b.into())).collect();
    let graphs = [(BOARD, Arc::new(Graph::from(links)))].into_iter().collect();
    let mut base = CaseBase::new(graphs, models).expect("the models are sound");
    base.game = Some(GAME.into());
    base
}

/// The paper's three situations, in which the nearest case decides alone.
pub fn empty_paper(rules: &Rules) -> CaseBase {
    base(rules, PAPER.map(|(topic, weights)| model(topic, Voting::default(), weights.iter().copied())).into())
}

/// Our situations, with every attribute weighing the same, but that a foe is set well apart from other creatures.
pub fn empty(rules: &Rules, without: &[Part]) -> CaseBase {
    let has = |part| !without.contains(&part);
    let is_campaign = is_campaign(rules);
    let wanted = if is_campaign { &CAMPAIGN[..] } else { &OURS }.iter().copied().filter(|(topic, _)| {
        topic.arises(rules) && (has(Part::Answers) || !matches!(topic, Topic::Invited | Topic::Offer))
    });
    let models = wanted.map(|(topic, names)| {
        let (k, halving) = if topic.is_turn() { (16, 0.02) } else { (6, 0.04) };
        let vote = Voting { k: if has(Part::Vote) { k } else { 1 }, halving, unrated: -60 };
        if topic.is_turn() && !has(Part::Relative) {
            return model(topic, vote, PAPER[0].1.iter().copied().chain([("hero", 1.0)]));
        }
        let names =
            names.iter().filter(|name| has(Part::Intentions) || !["allies on urgent", "hours to ally"].contains(name));
        // One case base can then serve every size of team.
        let size = (is_campaign && topic.is_turn()).then_some(&"heroes");
        model(topic, vote, names.chain(size).map(|&name| (name, if name == "enemy is foe" { 4.0 } else { 1.0 })))
    });
    base(rules, models.collect())
}

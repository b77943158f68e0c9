use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::Out;
use crate::cbr::counted;
use crate::files::{FileError, LevelFile, Source};
use crate::sally::{Action, Budget, Costs, Plan, Search, Verdict};

/// Finds a least-cost solution of a Sarah and Sally level
#[derive(clap::Args)]
#[command(after_help = "Example:\n  precedent solve mine.ron")]
pub struct Solve {
    /// A level file, or a built-in level's number or name
    level: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let (level, mut out) = (LevelFile::load(&self.level)?.level()?, Out::new());
        let (search, clock) = (Search::new(&level, Costs::default(), Budget::FULL), Instant::now());
        let plan = search.solve(level.start()).map_err(|cause| FileError::whole(&self.level, cause))?;
        let (micros, expanded) = (clock.elapsed().as_micros() as u64, search.expanded());
        if self.json {
            let actions: Vec<&str> = plan.iter().flat_map(|plan| &plan.actions).map(|action| action.name()).collect();
            let cost = plan.as_ref().map(|plan| plan.cost);
            out.json(&json!({"cost": cost, "actions": actions, "expanded": expanded, "micros": micros}))?;
            return out.finish();
        }
        for (who, actions) in plan.iter().flat_map(Plan::turns).filter(|_| !level.is_won(&level.start())) {
            out.line(format_args!("{who:?}: {}", Plan::describe(actions)))?;
        }
        let result = plan.map_or("no solution".into(), |plan| price(&plan));
        out.line(format_args!("{result}; {} searched in {:.1} ms", counted(expanded, "state"), micros as f64 / 1e3))?;
        out.finish()
    }
}

fn price(plan: &Plan) -> String {
    format!("cost {} in {}", plan.cost, counted(plan.actions.len(), "action"))
}

/// What `check` says of a level. One with no solution is a valid file.
pub fn examine(source: Source) -> Result<(String, Value), FileError> {
    let file = LevelFile::parse(source)?;
    let level = file.level()?;
    let verdict = Verdict::of(&level, Budget::FULL).map_err(|cause| FileError::whole(&file.source.name, cause))?;
    let is_needed =
        |action| Search::new(&level, Costs::default(), Budget::FULL).can_do_without(action).is_ok_and(|can| !can);
    let mechanics = [("levitation", Action::Levitate, true), ("the lever", Action::Rotate, level.has_lever())];
    let needed =
        mechanics.into_iter().filter(|&(_, action, offered)| verdict.plan.is_some() && offered && is_needed(action));
    let needs: Vec<&str> = needed.map(|mechanic| mechanic.0).collect();
    let (name, plan) = (&file.sketch.name, verdict.plan.as_ref());
    let result =
        plan.map_or("it has no solution".into(), |plan| format!("{}, and {}", price(plan), verdict.teamwork()));
    let json = json!({"kind": "level", "name": name, "cost": plan.map(|plan| plan.cost), "takes_both": verdict.takes_both(), "needs": needs});
    let needs = if needs.is_empty() { String::new() } else { format!("; it needs {}", needs.join(" and ")) };
    Ok((format!("a level, {name}: {result}{needs}"), json))
}

use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::Out;
use crate::cbr::counted;
use crate::files::{FileError, LevelFile, Source};
use crate::sally::{Budget, Costs, Plan, Search, Verdict};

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
    let verdict =
        Verdict::of(&file.level()?, Budget::FULL).map_err(|cause| FileError::whole(&file.source.name, cause))?;
    let (name, plan) = (&file.sketch.name, verdict.plan.as_ref());
    let result =
        plan.map_or("it has no solution".into(), |plan| format!("{}, and {}", price(plan), verdict.teamwork()));
    let json =
        json!({"kind": "level", "name": name, "cost": plan.map(|plan| plan.cost), "takes_both": verdict.takes_both()});
    Ok((format!("a level, {name}: {result}"), json))
}

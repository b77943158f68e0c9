use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::output::{Out, note};
use crate::cbr::{Hit, Query, Retriever, Situation, Total, Value};
use crate::files::{CaseFile, Source, read_queries};

const HITS_AT_ONCE: usize = 10_000;

/// Finds the cases most similar to a query
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  precedent retrieve paper --situation basic hour=3 letter=E \"can fight=true\" -k 3"
)]
pub struct Retrieve {
    /// A case base file, or one of default, compact and paper
    cases: String,
    /// The situation to search [default: the only one]
    #[arg(long, value_name = "NAME")]
    situation: Option<String>,
    /// The query. An attribute that is left out is ignored, _unknown_ and _undefined_ count, and a list has ; between its values
    #[arg(value_name = "ATTR=VALUE", required_unless_present = "queries")]
    values: Vec<String>,
    /// A CSV file with a query in each row
    #[arg(long, value_name = "FILE", conflicts_with = "values")]
    queries: Option<PathBuf>,
    /// How many cases to show
    #[arg(short, default_value_t = 5, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    k: u32,
    /// Print a line of JSON for each query
    #[arg(long)]
    json: bool,
}

impl Retrieve {
    pub fn run(self) -> Result<()> {
        let base = CaseFile::load(&self.cases)?.base;
        let situation = &base.situations()[base.choose(self.situation.as_deref()).context("--situation")?];
        let queries = match &self.queries {
            Some(path) => read_queries(Source::read(path)?, situation)?,
            None => vec![situation.model().parse_query(self.values.iter().map(String::as_str))?],
        };
        let given = queries.iter().flat_map(|query| query.iter().zip(situation.attributes()));
        if let Some((value, attribute)) =
            given.filter_map(|(value, a)| Some((value.as_ref()?, a))).find(|(value, a)| !a.in_range(value))
        {
            note(format_args!("{}: {value} is outside {}", attribute.name, attribute.kind.notation()));
        }
        let (retriever, mut out) = (Retriever::new(situation.clone(), None), Out::new());
        let answer = |query: &Vec<_>| {
            let clock = Instant::now();
            let top = retriever.nearest(query, self.k as usize);
            (top, clock.elapsed().as_nanos() as f64 / 1e3)
        };
        // Printing an answer takes longer than finding it, and would push the tables out of the cache.
        let lots = queries.chunks(HITS_AT_ONCE.div_ceil(self.k as usize));
        let answers = lots.flat_map(|lot| lot.iter().map(answer).collect::<Vec<_>>());
        for (number, (query, (top, micros))) in queries.iter().zip(answers).enumerate() {
            let rulings = retriever.rulings(query);
            if self.json {
                let list = |hits: &[Hit]| hits.iter().map(|hit| to_json(situation, query, hit)).collect::<Vec<_>>();
                out.json(&json!({"micros": micros, "top": list(&top), "rulings": list(&rulings)}))?;
                continue;
            }
            if queries.len() > 1 {
                out.line(format_args!("query {}", number + 1))?;
            }
            rulings.iter().try_for_each(|hit| print(&mut out, situation, query, "ruling", hit))?;
            top.iter()
                .zip(1..)
                .try_for_each(|(hit, rank)| print(&mut out, situation, query, &format!("{rank}."), hit))?;
        }
        out.finish()
    }
}

fn to_json(situation: &Situation, query: &Query, hit: &Hit) -> serde_json::Value {
    let parts =
        situation.attributes().iter().zip(situation.breakdown(query, hit.row).parts).map(|(attribute, part)| {
            json!({
                "name": attribute.name, "query": part.query, "case": part.case, "similarity": part.similarity,
                "weight": attribute.weight, "share": part.share(), "how": attribute.explain(&part),
            })
        });
    let plans = situation.case(hit.row).plans;
    json!({"id": situation.id(hit.row), "similarity": hit.similarity, "plans": plans, "attributes": parts.collect::<Vec<_>>()})
}

fn print(out: &mut Out, situation: &Situation, query: &Query, rank: &str, hit: &Hit) -> Result<()> {
    let plan = situation.best_plan(hit.row).map_or(String::new(), |plan| format!("  {plan}"));
    out.line(format_args!("{rank} {}  {:.4}{plan}", situation.id(hit.row), hit.similarity))?;
    let width = situation.attributes().iter().map(|attribute| attribute.name.chars().count()).fold(9, usize::max);
    let parts = situation.breakdown(query, hit.row).parts;
    let values =
        parts.iter().filter(|part| part.similarity.is_some()).flat_map(|part| part.query.iter().chain(&part.case));
    let each = values.map(|value| value.to_string().chars().count()).fold(10, usize::max).min(24);
    out.line(format_args!(
        "   {:width$} {:>each$} {:>each$}    sim  weight   share  how",
        "attribute", "query", "case"
    ))?;
    let (mut ignored, mut off) = (Vec::new(), Vec::new());
    for (attribute, part) in situation.attributes().iter().zip(parts) {
        let Some(similarity) = part.similarity else {
            if attribute.off { &mut off } else { &mut ignored }.push(attribute.name.as_str());
            continue;
        };
        let [asked, found] = [&part.query, &part.case].map(|value| value.as_ref().map_or("-".into(), Value::to_string));
        let (name, weight, share) = (attribute.name.as_str(), attribute.weight, part.share());
        let how = attribute.explain(&part);
        out.line(format_args!(
            "   {name:width$} {asked:>each$} {found:>each$}  {similarity:.3} {weight:>7}  {share:.4}  {how}"
        ))?;
    }
    if !ignored.is_empty() {
        out.line(format_args!("   ignored: {}", ignored.join(", ")))?;
    }
    if !off.is_empty() {
        out.line(format_args!("   switched off: {}", off.join(", ")))?;
    }
    if let total @ (Total::Euclidean | Total::Minimum | Total::Maximum) = situation.model().total {
        out.line(format_args!("   total: {total}, {}", total.formula()))?;
    }
    out.line("")
}

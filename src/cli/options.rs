use std::num::NonZero;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::agent::{Agent, Style};
use crate::andor::{HeroSet, Rules, Setup};
use crate::cbr::CaseBase;
use crate::files::{CaseFile, FileError, builtin, legend_of, load_rules};

#[derive(Args)]
#[command(next_help_heading = "Game options")]
pub struct GameOptions {
    /// A legend file, or one of 1, 2-easy, 2 and lantern [default: 1, or the built-in one that the cases are from]
    #[arg(long)]
    legend: Option<String>,
    /// Two to four of dwarf, warrior, archer and wizard, with commas between
    #[arg(long, default_value_t = HeroSet::ALL, value_parser = HeroSet::team)]
    pub heroes: HeroSet,
    /// Fixes the dice, the event deck and the fog
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Start each scripted creature, one time in three, on a neighbouring space
    #[arg(long)]
    pub scatter: bool,
}

impl GameOptions {
    pub fn rules(&self, cases: Option<&CaseBase>) -> Result<Arc<Rules>, FileError> {
        Ok(Arc::new(load_rules(self.legend.as_deref().or(cases.map(legend_of)).unwrap_or("1"))?))
    }

    /// The legend, and the cases of this name for it.
    pub fn load(&self, cases: &str) -> Result<(Arc<Rules>, CaseFile), FileError> {
        let named = self.legend.as_ref().map(|_| self.rules(None)).transpose()?;
        let file = CaseFile::load(named.as_ref().map_or(cases, |rules| builtin::cases_for(&rules.legend().id, cases)))?;
        Ok((named.map_or_else(|| self.rules(Some(&file.base)), Ok)?, file))
    }

    pub fn setup(&self) -> Setup {
        Setup { heroes: self.heroes, seed: self.seed, scatter: self.scatter }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Game options")]
pub struct AgentOptions {
    /// A case base file, or one of default (each built-in legend has its own), compact and paper
    #[arg(long, default_value = "default")]
    pub cases: String,
    /// How the heroes decide [default: cases, and revised beside people]
    #[arg(long, value_parser = style())]
    pub agent: Option<Style>,
}

#[derive(Args, Clone, Copy)]
pub struct Pace {
    /// The pause before each turn of an agent who plays beside people
    #[arg(long, default_value_t = 900, value_name = "MILLISECONDS")]
    pace: u16,
}

impl From<Pace> for std::time::Duration {
    fn from(Pace { pace }: Pace) -> Self {
        Self::from_millis(pace.into())
    }
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.map(Style::name)).try_map(|name| name.parse::<Style>())
}

pub fn agent(style: Style, cases: &CaseFile) -> Result<Agent> {
    Ok(Agent { style, casebook: Arc::new(cases.casebook()?) })
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, |n| n.get().into())).build_global()?)
    }
}

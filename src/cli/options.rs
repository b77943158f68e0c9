use std::num::NonZero;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::note;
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
    /// The legend that was named, or else the built-in one that the cases are from, or else Legend 1.
    pub fn rules(&self, cases: Option<&CaseBase>) -> Result<Arc<Rules>, FileError> {
        let recorded = cases.and_then(legend_of).filter(|id| builtin::is_legend(id));
        Ok(Arc::new(load_rules(self.legend.as_deref().or(recorded.as_deref()).unwrap_or("1"))?))
    }

    /// The legend, and the cases of this name for it.
    pub fn open(&self, cases: &str) -> Result<(Arc<Rules>, CaseFile), FileError> {
        let named = self.legend.as_ref().map(|_| self.rules(None)).transpose()?;
        let file = CaseFile::load(named.as_ref().map_or(cases, |rules| builtin::cases_for(&rules.legend().id, cases)))?;
        Ok((named.map_or_else(|| self.rules(Some(&file.base)), Ok)?, file))
    }

    /// The same for playing, which takes cases to another legend than their own only when told to.
    pub fn load(&self, cases: &str) -> Result<(Arc<Rules>, CaseFile)> {
        let (rules, file) = self.open(cases)?;
        match mismatch(&rules, &file) {
            Some(why) if self.legend.is_none() => bail!("{why}: give its file with --legend"),
            Some(why) => note(format_args!("{why}: `precedent train` makes cases for {}", rules.legend().name)),
            None => {}
        }
        Ok((rules, file))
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

/// Says so if the cases were recorded in another legend.
pub fn mismatch(rules: &Rules, cases: &CaseFile) -> Option<String> {
    let other = legend_of(&cases.base).filter(|id| *id != rules.legend().id)?;
    Some(format!("the cases of {} are from the legend \"{other}\"", cases.source.name))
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

//! The paper's experiment: its protocol, its questionnaire and its tables.

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The levels, counted from 1, that a questionnaire follows. The study ends with the last.
pub const MEASURED: RangeInclusive<usize> = 6..=8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Statement {
    Fun,
    Difficult,
    ControlsOk,
    PreferBaseline,
    Likeable,
    Intelligent,
    Helpful,
    Lazy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rating {
    StronglyDisagree,
    Disagree,
    Agree,
    StronglyAgree,
}

/// What is asked besides the ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    Gender,
    Age,
    GameDeveloper,
    AiResearcher,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Rate(Statement),
    Tell(Detail),
}

/// `baseline` is whether the player controlled both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Started,
    Solved { level: usize, baseline: bool, cost: u32 },
    Rated { level: usize, baseline: bool, statement: Statement, rating: Rating },
    Told { detail: Detail, text: String },
}

/// One person's way through the protocol.
#[derive(Clone, Debug)]
pub struct Study {
    pub participant: String,
    baseline: usize,
    /// From 1.
    level: usize,
    /// What is left to ask, once the level is solved.
    questions: Option<VecDeque<Item>>,
}

impl Statement {
    pub const ALL: [Statement; 8] = {
        use Statement::*;
        [Fun, Difficult, ControlsOk, PreferBaseline, Likeable, Intelligent, Helpful, Lazy]
    };

    /// As the paper's Table 1 has it, so that answers can be compared.
    pub fn text(self) -> &'static str {
        [
            "I had fun.",
            "The level was difficult.",
            "I understood Sally's controls and abilities.",
            "It felt better to control both characters.",
            "I liked Sally as a character.",
            "Sally acted intelligently.",
            "Sally was helpful.",
            "Sally was lazy.",
        ][self as usize]
    }

    fn follows(self, baseline: bool) -> bool {
        match self {
            Statement::Fun | Statement::Difficult => true,
            Statement::ControlsOk | Statement::PreferBaseline => baseline,
            _ => !baseline,
        }
    }
}

impl Rating {
    pub const ALL: [Rating; 4] = [Rating::StronglyDisagree, Rating::Disagree, Rating::Agree, Rating::StronglyAgree];

    pub fn name(self) -> &'static str {
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree"][self as usize]
    }
}

impl Detail {
    /// With the answers to choose from, or none for free text.
    pub fn question(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Detail::Gender => ("What is your gender?", &["female", "male", "another"]),
            Detail::Age => ("How old are you?", &["under 20", "20 to 29", "30 to 39", "40 to 49", "50 or more"]),
            Detail::GameDeveloper => ("Are you a game developer?", &["yes", "no"]),
            Detail::AiResearcher => ("Are you an AI researcher?", &["yes", "no"]),
            Detail::Comment => ("Anything to add? Enter alone skips", &[]),
        }
    }
}

impl Study {
    /// The random number names the participant, and draws the level in which they control both.
    pub fn new(random: u64) -> Study {
        let baseline = MEASURED.start() + (random % MEASURED.count() as u64) as usize;
        Study { participant: format!("p{:012x}", random >> 16), baseline, level: 1, questions: None }
    }

    pub fn level(&self) -> usize {
        self.level
    }

    pub fn is_baseline(&self) -> bool {
        self.level == self.baseline
    }

    pub fn question(&self) -> Option<Item> {
        self.questions.as_ref()?.front().copied()
    }

    pub fn is_over(&self) -> bool {
        self.level == *MEASURED.end() && self.questions.as_ref().is_some_and(VecDeque::is_empty)
    }

    /// Nothing, if the level has been solved before.
    pub fn solve(&mut self, cost: u32) -> Option<Event> {
        let (level, baseline) = (self.level, self.is_baseline());
        let ratings = Statement::ALL.into_iter().filter(|statement| statement.follows(baseline)).map(Item::Rate);
        let about = [Detail::Gender, Detail::Age, Detail::GameDeveloper, Detail::AiResearcher];
        let details = about.into_iter().filter(|_| level == *MEASURED.start()).chain([Detail::Comment]);
        let questions = ratings.chain(details.map(Item::Tell)).filter(|_| MEASURED.contains(&level));
        self.questions.is_none().then(|| {
            self.questions = Some(questions.collect());
            Event::Solved { level, baseline, cost }
        })
    }

    /// Passes the question, answered or not.
    pub fn pass(&mut self) {
        self.questions.as_mut().map(VecDeque::pop_front);
    }

    pub fn rated(&self, statement: Statement, rating: Rating) -> Event {
        Event::Rated { level: self.level, baseline: self.is_baseline(), statement, rating }
    }

    /// Goes on to the next level, if this one is done with and is not the last.
    pub fn advance(&mut self) -> bool {
        let done = !self.is_over() && self.questions.take_if(|left| left.is_empty()).is_some();
        self.level += usize::from(done);
        done
    }
}

/// The events of any number of participants.
pub struct Summary(pub Vec<(String, Event)>);

impl Summary {
    fn people(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.0.iter().filter(|(_, event)| wanted(event)).map(|(who, _)| who).collect::<BTreeSet<_>>().len()
    }

    pub fn participants(&self) -> usize {
        self.people(|_| true)
    }

    pub fn solved(&self, number: usize) -> usize {
        self.people(|event| matches!(*event, Event::Solved { level, .. } if level == number))
    }

    /// Those who rated a level in this condition.
    pub fn questionnaires(&self, number: usize, both: bool) -> usize {
        self.people(
            |event| matches!(*event, Event::Rated { level, baseline, .. } if (level, baseline) == (number, both)),
        )
    }

    /// For each rating, in one condition or in both. An answer that is in two files counts once.
    pub fn counts(&self, wanted: Statement, condition: Option<bool>) -> [usize; 4] {
        let (mut counts, mut seen) = ([0; 4], BTreeSet::new());
        for (who, event) in &self.0 {
            if let Event::Rated { level, baseline, statement, rating } = *event
                && statement == wanted
                && condition.is_none_or(|both| both == baseline)
            {
                counts[rating as usize] += usize::from(seen.insert((who, level)));
            }
        }
        counts
    }
}

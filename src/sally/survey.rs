//! What the editor tells of a level, and the inspector of a position.

use super::{Action, Attempt, Budget, Costs, Level, Motive, Plan, Reason, Search, Sidekick, Turn, Unsettled, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub plan: Option<Plan>,
    pub expanded: usize,
    /// Those who can get to their door while the other does nothing.
    pub independent: Vec<Who>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection {
    pub plan: Option<Plan>,
    /// Each action that is allowed now, with the cost of the best plan that it starts, and the states searched for it.
    pub alternatives: Vec<(Action, Option<u32>, usize)>,
    /// What Sally would do if her turn came now, and the states that she searched.
    pub turn: Option<(Turn, usize)>,
}

impl Verdict {
    pub fn of(level: &Level, budget: Budget) -> Result<Verdict, Unsettled> {
        let search = Search::new(level, Costs::default(), budget);
        let mut verdict =
            Verdict { plan: search.solve(level.start())?, expanded: search.expanded(), independent: Vec::new() };
        for who in Who::BOTH.into_iter().filter(|_| verdict.plan.is_some()) {
            verdict.independent.extend(search.can_go_alone(who)?.then_some(who));
        }
        Ok(verdict)
    }

    pub fn takes_both(&self) -> bool {
        self.plan.is_some() && self.independent.is_empty()
    }

    pub fn teamwork(&self) -> String {
        match self.independent[..] {
            [] => "it takes both of them".into(),
            [who] => format!("{who:?} can get to her door alone"),
            _ => "each can get to her door alone".into(),
        }
    }
}

impl Attempt {
    pub fn inspect(&self, costs: Costs, budget: Budget) -> Result<Inspection, Unsettled> {
        let (state, search) = (self.state(), Search::new(self.level(), costs, budget));
        let turn =
            self.next_turn(&Sidekick { search: &search, seed: self.seed })?.map(|turn| (turn, search.expanded()));
        let mut alternatives = Vec::new();
        for action in Action::ALL.into_iter().filter(|&action| self.level().play(state, action).is_ok()) {
            let before = search.expanded();
            let plan = search.solve_after(state, &[vec![action]], u32::MAX)?;
            alternatives.push((action, plan.map(|plan| plan.cost), search.expanded() - before));
        }
        Ok(Inspection { plan: search.solve(state)?, alternatives, turn })
    }
}

impl Motive {
    pub fn explain(self) -> &'static str {
        match self {
            Motive::Best => "that starts a best plan",
            Motive::Spares => "that spares Sarah work, for less than idling",
            Motive::Waits(Reason::Home) => "she is home, and Sarah needs no help",
            Motive::Waits(Reason::NothingUseful) => "she can do nothing useful until Sarah acts",
            Motive::Waits(Reason::SarahFirst) => "the best plan needs Sarah to act first",
            Motive::Waits(Reason::NoSolution) => "there is no solution",
            Motive::Offers => "she has waited here before, so Sarah may have another idea",
            Motive::Yields => "Sarah keeps undoing her move",
            Motive::Strives => "there is no solution, and that leads nearest the doors",
            Motive::Flails => "there is no solution, so she acts at random",
        }
    }
}

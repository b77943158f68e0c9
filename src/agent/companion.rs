//! Agents at a table with people: what they say, what they can be asked, and what they leave to others.

use super::{Agent, Decision, Deed, Game, Intention, Misfit, Next, Plan, Report, Role, Style, Topic, Trial, View};
use crate::andor::{Action, Hero, HeroSet, Rules, Setup, Space, Thing, below};

/// Rollouts for weighing a request, and the most of the chance to win that an agent gives up for one.
const ROLLOUTS: usize = 48;
const COURTESY: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Come to this hero, and fight what they face.
    Help(Hero),
    Fetch,
    Guard,
}

/// An agent's step, with a line for the table.
#[derive(Clone, Debug)]
pub struct Answer {
    pub next: Next,
    pub words: Option<String>,
    /// The request still stands for the agent's next turn.
    pub keeps_request: bool,
}

impl Agent {
    /// As [`next`](Self::next), for an agent who plays beside `people` and may have been asked for something.
    pub fn accompany(&self, rules: &Rules, game: &Game, people: HeroSet, request: Option<Request>) -> Answer {
        let (next, view) = (self.next(rules, game), View::new(rules, game));
        let (Next::Decide(own), true) = (&next, Topic::of(&view).is_some_and(Topic::is_turn)) else {
            return Answer { next, words: None, keeps_request: true };
        };
        let instead = |role, deed, words, keeps_request| Answer {
            next: Next::Decide(Box::new(Decision { plan: Some(Plan::Role(role)), ..Decision::plain(view.hero, deed) })),
            words: Some(words),
            keeps_request,
        };
        let refusal = match request.map(|request| self.consider(&view, game, request, own.deed)) {
            Some(Ok((role, deed))) => {
                let under_way =
                    deed.route().next().is_some() && matches!(role, Role::Fetch | Role::JoinAlly | Role::HuntUrgent);
                return instead(role, deed, format!("As you ask. {}", view.announce(role, &deed)), under_way);
            }
            Some(Err(reason)) => format!("Not that: {reason}. "),
            None => String::new(),
        };
        if let Some((role, deed, person)) = view.defer(&own.deed, people) {
            return instead(role, deed, format!("{refusal}The last step is yours, {person}, if you want it."), false);
        }
        let words = match &own.plan {
            Some(Plan::Role(role)) => view.announce(*role, &own.deed),
            _ => format!("I {}.", own.deed.describe(rules, view.me.space)),
        };
        Answer { words: Some(refusal + &words), next, keeps_request: false }
    }

    fn consider(&self, view: &View, game: &Game, request: Request, own: Deed) -> Result<(Role, Deed), String> {
        let role = |role| view.ground_role(role).map(|deed| (role, deed));
        let asked = match request {
            Request::Help(hero) => {
                match (view.state.reach(view.rules, hero) & view.state.creatures.occupied()).iter().next() {
                    Some(foe) => view.hunt(foe),
                    None => view.head_for(view.state.heroes[hero].space),
                }
                .and_then(|deed| view.startable(deed))
                .map(|deed| (Role::JoinAlly, deed))
            }
            Request::Fetch if view.has_cargo_at_hand() => {
                role(Role::Carry).or_else(|misfit| role(Role::Rush).or(Err(misfit)))
            }
            Request::Fetch => role(Role::Fetch),
            Request::Guard => role(Role::HuntUrgent).or_else(|_| role(Role::Guard)),
        };
        let (role, deed) = asked.map_err(|misfit: Misfit| misfit.to_string())?;
        let [ours, theirs] = [own, deed].map(|deed| {
            let mut trial = Trial { plan: Plan::Role(role), deed, scores: Vec::new() };
            trial.extend(game, ROLLOUTS, |future| self.casebook.rollout(view.rules, future));
            trial.chance()
        });
        match ours - theirs > COURTESY {
            true => Err(format!("our chance would fall from {:.0}% to {:.0}%", 100.0 * ours, 100.0 * theirs)),
            false => Ok((role, deed)),
        }
    }

    /// A game in which one hero stands in for a person: the coach, who one time in ten picks any legal action.
    pub fn play_beside_stand_in(&self, rules: &Rules, setup: Setup, stand_in: Hero) -> Report {
        let next = |game: &Game| {
            let people = HeroSet::of(stand_in);
            if !game.awaits_decision(rules) || game.state.answerer(people) != stand_in {
                return self.accompany(rules, game, people, None).next;
            }
            let slips = below(&mut game.future(usize::MAX).rng(), 10) == 0;
            Agent { style: if slips { Style::Random } else { Style::Coach }, ..self.clone() }.next(rules, game)
        };
        Report::play_by(rules, setup, next, |_, _| {})
    }
}

impl View<'_> {
    /// Instead of delivering, it brings the cargo to the goal's door and waits, while a person could take the last step
    /// and it would still have the hour to take it itself.
    fn defer(&self, deed: &Deed, people: HeroSet) -> Option<(Role, Deed, Hero)> {
        let path: Vec<Space> = deed.route().collect();
        let (&end, before) = path.split_last()?;
        let door = before.last().copied().unwrap_or(self.me.space);
        let delivers = end == self.cargo().goal
            && self.foe().is_none()
            && self.has_cargo_at_hand()
            && !deed.actions.contains(&Action::PutDown(Thing::Cargo(self.cargo().id)));
        let able = |&person: &Hero| {
            let sheet = &self.state.heroes[person];
            people.contains(person) && self.roads.distance(sheet.space, door) < sheet.hours_left()
        };
        let spare = usize::from(self.me.hours_left()) > path.len().max(1) && !self.state.fog().contains(door);
        let person = self.allies().iter().find(able).filter(|_| delivers && spare)?;
        let (role, deed) = if before.is_empty() {
            (Role::Wait, self.ground_role(Role::Wait))
        } else {
            (Role::Carry, self.bear(before).and_then(|deed| self.startable(deed)))
        };
        Some((role, deed.ok()?, person))
    }

    fn announce(&self, role: Role, deed: &Deed) -> String {
        let cargo = self.cargo_name();
        let to = deed.route().last().unwrap_or(self.me.space);
        let quarry = match deed.intention {
            Some(Intention::Hunt(space)) => {
                self.state.creatures.on(space).map(|creature| creature.describe(self.rules))
            }
            _ => None,
        };
        match (role, quarry) {
            (Role::Wait, Some(quarry)) => format!("I wait for help against {quarry}."),
            (Role::Wait, _) if self.has_cargo_at_hand() && self.blocker().is_some() => {
                format!("I wait with the {cargo} until the way is clear.")
            }
            (Role::Wait, _) if self.cargo().in_play => format!("I wait to see where the {cargo} goes."),
            (Role::Wait, _) => "I wait to see where I am needed.".into(),
            (Role::ClearRoute | Role::ClearAhead, Some(quarry)) => {
                format!("I go for {quarry}: it is in the {cargo}'s way.")
            }
            (_, Some(quarry)) if to == self.me.space => format!("I attack {quarry}."),
            (_, Some(quarry)) => format!("I go for {quarry}."),
            (Role::Guard | Role::MeetBlocker, _) => format!("I go to {to}, to meet what comes tomorrow."),
            (Role::Fetch, _) if !self.cargo().in_play => format!("I go to {to}, to be ready for the {cargo}."),
            (Role::Fetch, _) => format!("I go for the {cargo}."),
            (Role::Relay | Role::GoAhead, _) => format!("I go ahead to {to}, to take the {cargo} on from there."),
            (Role::Carry | Role::Rush, _) => format!("I carry the {cargo} to {to}."),
            (Role::Shelter, _) => format!("I take the {cargo} to {to}, out of harm's way."),
            (Role::Drink, _) => format!("I drink at the well on {to}."),
            (Role::BuyStrength, _) => format!("I buy strength on {to}."),
            (Role::Explore, _) => format!("I look into the fog on {to}."),
            (Role::Search | Role::SearchApart | Role::SearchLate, _) => {
                format!("I go to {to}, in search of the {cargo}.")
            }
            (Role::GoToFoe, _) => format!("I go to {to}, to be ready for the great fight."),
            (Role::Rescue, _) if to == Space::CASTLE => "I bring a farmer to the castle.".into(),
            (Role::Rescue, _) => format!("I go to {to}, to see a farmer home."),
            (Role::BuyCheaply, _) if !deed.actions.contains(&Action::BuyStrength) => {
                format!("I go to {to}, on my way to buy strength.")
            }
            (Role::BuyCheaply, _) => format!("I buy strength on {to}."),
            (Role::EndDay, _) => "I end my day.".into(),
            (Role::GoToCastle, _) => format!("I go to {to}."),
            _ => format!("I {}.", deed.describe(self.rules, self.me.space)),
        }
    }
}

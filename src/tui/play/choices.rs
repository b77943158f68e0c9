//! What a person can do now, built from the legal actions.

use crate::agent::{Deed, Plan, Role, View};
use crate::andor::{Action, FREE_HOURS, HeroSet, OVERTIME_COST, Prompt, Space, Stage, Thing};
use crate::files::Person;
use crate::workbench::Party;

#[derive(Clone)]
pub struct Choice {
    /// Its first action.
    pub kind: Action,
    pub label: String,
    pub detail: String,
    /// Or why it cannot be done.
    pub deed: Result<Deed, String>,
}

pub fn cargo_name(party: &Party) -> String {
    party.rules().cargo(View::new(party.rules(), party.now()).cargo().id).name.clone()
}

fn single(view: &View, action: Action) -> Choice {
    let (state, rules) = (view.state, view.rules);
    let battle = state.battle.unwrap_or_default();
    let odds = |party: HeroSet, space| view.odds_in_words(party, space);
    let detail = match (action, state.prompt) {
        (Action::Fight(space), _) => match state.able_to_fight(rules, space) {
            able if able.len() > 1 => format!(
                "to win: {} alone, {} with those in reach",
                odds(HeroSet::of(view.hero), space),
                odds(able, space)
            ),
            able => format!("to win: {}", odds(able, space)),
        },
        (Action::Invite(hero), _) | (Action::Accept, Prompt::Invited(hero)) => {
            format!("an hour a round; to win: {}", odds(battle.fighters.with(hero), battle.space))
        }
        (Action::Attack | Action::FightOn, _) | (Action::Decline, Prompt::Invited(_)) => {
            format!("to win: {}", odds(battle.fighters, battle.space))
        }
        (Action::TurnDie(face), _) => format!("it becomes a {}", 7 - face),
        (Action::Pass, _) => "one hour".into(),
        _ => String::new(),
    };
    let deed = if state.allows(rules, action) { Ok(Deed::of(action)) } else { Err(state.refusal(rules, action)) };
    let label =
        if matches!(action, Action::Fight(_)) && deed.is_err() { "fight".into() } else { action.describe(rules) };
    Choice { kind: action, label, detail, deed }
}

pub fn walk(view: &View, space: Space) -> Choice {
    let (deed, sheet) = (view.walk_to(space), view.state.heroes[view.hero]);
    let detail = deed.as_ref().map_or(String::new(), |deed| {
        let overtime =
            (sheet.hour + deed.route().count() as u8).saturating_sub(sheet.hour.max(FREE_HOURS)) * OVERTIME_COST;
        deed.describe(view.rules, sheet.space)
            + &if overtime > 0 { format!(", for {overtime} willpower of overtime") } else { String::new() }
    });
    Choice { kind: Action::Step(space), label: format!("walk to {space}"), detail, deed }
}

/// A turn's choices: the walk to the selected space, what is legal, and then the usual things that are not.
pub fn turn(party: &Party, space: Option<Space>) -> Vec<Choice> {
    let view = View::new(party.rules(), party.now());
    let legal: Vec<Action> =
        view.state.legal_actions(view.rules).into_iter().filter(|action| !matches!(action, Action::Step(_))).collect();
    let cargo = view.cargo().in_play.then_some(Action::Take(Thing::Cargo(view.cargo().id)));
    let usual = [Action::Fight(Space::CASTLE), Action::Pass, Action::EndDay, Action::Drink, Action::BuyStrength]
        .into_iter()
        .chain(cargo);
    let refused = usual
        .filter(|usual| legal.iter().all(|action| std::mem::discriminant(action) != std::mem::discriminant(usual)));
    let singles = legal.iter().copied().chain(refused).map(|action| single(&view, action));
    space.map(|space| walk(&view, space)).into_iter().chain(singles).collect()
}

/// The answers to a question that is put to this person, if there is one.
pub fn answers(party: &Party, person: &Person) -> Vec<Choice> {
    let view = View::new(party.rules(), party.now());
    if !party.awaits(person) || view.state.prompt == Prompt::Turn(Stage::Before) {
        return Vec::new();
    }
    let mut legal = view.state.legal_actions(view.rules);
    legal.sort_by_key(|action| (!matches!(action, Action::Drink | Action::Take(_)), *action != Action::EndTurn));
    // Whole shares come first, the agents' own proposal at their head, so that one key settles a reward.
    let proposed = party
        .agent
        .casebook
        .decide(&view)
        .and_then(|decision| decision.plan)
        .into_iter()
        .chain(Role::ALL.iter().copied().map(Plan::Role));
    let mut whole: Vec<Choice> = Vec::new();
    for deed in proposed
        .filter(|_| matches!(view.state.prompt, Prompt::Share { left: 2.., .. }))
        .filter_map(|plan| view.ground(&plan).ok())
    {
        let label = deed.describe(view.rules, Space::CASTLE);
        if whole.iter().all(|other| other.label != label) {
            whole.push(Choice {
                kind: deed.actions[0],
                label,
                detail: if whole.is_empty() { "proposed" } else { "" }.into(),
                deed: Ok(deed),
            });
        }
    }
    whole.into_iter().chain(legal.into_iter().map(|action| single(&view, action))).collect()
}

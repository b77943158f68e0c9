//! What a person can do now, built from the legal actions.

use crate::agent::{Deed, Plan, Role, View};
use crate::andor::{Action, HeroSet, Item, PRINCE_STEPS, Prompt, Space, Stage, Thing};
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
    View::new(party.rules(), party.now()).cargo_name().into()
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
        (Action::TurnDie(face), _) => format!("it becomes a {}", battle.opposite(face)),
        (Action::Buy(item), _) => {
            let price = state.price(rules, view.hero, item, state.heroes[view.hero].space);
            let price = price
                .filter(|_| state.question(rules).is_none())
                .map_or(String::new(), |price| format!("{price} gold: "));
            price + item.help()
        }
        (Action::Take(Thing::Item(item)), _) => item.help().into(),
        (Action::Take(Thing::Farmer), _) => "a shield, once led to the castle".into(),
        (Action::Boost(thing), _) if thing.is(Item::Brew) => "doubles the best die".into(),
        (Action::Boost(thing) | Action::Eat(thing), _) => format!("+{}", thing.herb(rules)),
        (Action::Hasten(_), _) => "then walk".into(),
        (Action::Fly(_), _) => "then give, or ask for, small things and gold".into(),
        (Action::Bargain, _) => state.bargain(rules).map_or(String::new(), |(_, bargain)| bargain.to_string()),
        (Action::BuyStrength, _) => rules
            .strength_price(view.hero, state.heroes[view.hero].space)
            .map_or(String::new(), |price| format!("{price} gold")),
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
        let prepaid = view.state.props.free_steps.min(deed.route().count() as u8);
        let overtime = sheet.willpower - sheet.after(deed.route().count() as u8 - prepaid).willpower;
        let notes = [
            (overtime > 0).then(|| format!(", for {overtime} willpower of overtime")),
            view.is_deadly_to_farmers(deed).then(|| ", and your farmers would die".into()),
        ];
        deed.describe_at(view.rules, view.state) + &notes.into_iter().flatten().collect::<String>()
    });
    Choice { kind: Action::Step(space), label: format!("walk to {space}"), detail, deed }
}

/// A walk that does not stop, so that farmers can be picked up or left on the way.
fn walk_by(view: &View, space: Space) -> Option<Choice> {
    let mut choice = walk(view, space);
    choice.deed.as_mut().ok().filter(|_| !view.state.props.farmers.is_empty())?.actions.pop();
    Some(Choice {
        label: format!("go by way of {space}"),
        detail: "to pick up or leave farmers, and walk on".into(),
        ..choice
    })
}

fn lead(view: &View, space: Option<Space>) -> Option<Choice> {
    let prince = view.state.props.prince?;
    let deed = space.ok_or("no space is picked for him".into()).and_then(|space| view.lead_to(space));
    let label = space.map_or("move the prince".into(), |space| Action::Lead(space).describe(view.rules));
    let hours = deed.as_ref().map_or(0, |deed| (deed.actions.len() - 1).div_ceil(PRINCE_STEPS.into()));
    Some(Choice {
        kind: Action::Lead(prince),
        label,
        detail: format!("{hours} h; he adds 4 to a fight on his space"),
        deed,
    })
}

/// These are many and seldom wanted, and are listed last.
fn is_handling(action: &Action) -> bool {
    matches!(action, Action::PutDown(_) | Action::Give(..) | Action::Ask(..))
}

/// A turn's choices: the walk to the selected space, what is legal, and then the usual things that are not.
pub fn turn(party: &Party, space: Option<Space>) -> Vec<Choice> {
    let view = View::new(party.rules(), party.now());
    let mut legal = view.state.legal_actions(view.rules);
    legal.retain(|action| !matches!(action, Action::Step(_) | Action::Lead(_)));
    legal.sort_by_key(is_handling);
    let lying = view.state.props.items.iter().filter(|on| on.0 == view.state.heroes[view.hero].space);
    legal.extend(lying.map(|on| Action::Take(Thing::Item(on.1))).filter(|&take| !view.state.allows(view.rules, take)));
    let cargo = (view.cargo().in_play && !view.cargo().is_done).then_some(Action::Take(Thing::Cargo(view.cargo().id)));
    let usual = [Action::Fight(Space::CASTLE), Action::Pass, Action::EndDay, Action::Drink, Action::BuyStrength]
        .into_iter()
        .chain(cargo);
    let refused = usual
        .filter(|usual| legal.iter().all(|action| std::mem::discriminant(action) != std::mem::discriminant(usual)));
    let singles = legal.iter().copied().chain(refused).map(|action| single(&view, action));
    let walks = space.into_iter().flat_map(|space| [Some(walk(&view, space)), walk_by(&view, space)]).flatten();
    let (near, far) = if space.is_some() { (lead(&view, space), None) } else { (None, lead(&view, None)) };
    walks.chain(near).chain(singles).chain(far).collect()
}

/// The answers to a question that is put to this person, if there is one.
pub fn answers(party: &Party, person: &Person, space: Option<Space>) -> Vec<Choice> {
    let view = View::new(party.rules(), party.now());
    if !party.awaits(person) || view.state.prompt == Prompt::Turn(Stage::Before) {
        return Vec::new();
    }
    let mut legal = view.state.legal_actions(view.rules);
    // What costs nothing comes first, so that Enter never spends an item.
    let is_boost = matches!(view.state.prompt, Prompt::Boost(_));
    let ends =
        |action: &Action| matches!(action, Action::EndTurn | Action::Stop) || is_boost && *action == Action::Keep;
    legal.sort_by_key(|action| {
        (!matches!(action, Action::Drink | Action::Take(_) | Action::Look), !ends(action), is_handling(action))
    });
    let advised = party
        .now()
        .routine(view.rules)
        .filter(|_| view.state.prompt.is_in_battle() && view.state.prompt != Prompt::Muster);
    legal.sort_by_key(|&action| Some(action) != advised);
    let onward = space.filter(|_| view.state.prompt == Prompt::Turn(Stage::Moving)).map(|space| walk(&view, space));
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
    onward.into_iter().chain(whole).chain(legal.into_iter().map(|action| single(&view, action))).collect()
}

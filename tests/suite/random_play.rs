//! Thousands of random games, with the invariants checked at every step.

use std::collections::{BTreeSet, HashSet};

use precedent::agent::{Game, Plan, Role, View};
use precedent::andor::{
    Action, Event, HeroSet, Item, Letter, Outcome, Prompt, Rules, Setup, Slot, Space, State, Stream, Thing, below,
};

use crate::common::{RULES, legend, setup};

/// Strong, rich heroes who like to fight, so that random play gets to the late cards and the items too.
fn start(rules: &Rules, setup: Setup) -> State {
    let mut state = State::new(rules, setup, &mut ());
    if setup.seed.is_multiple_of(2) {
        state.shields = 9;
        for (hero, shop) in setup.heroes.iter().zip([18, 57, 18, 71]) {
            state.heroes[hero].strength = 7;
            if rules.legend().trade {
                (state.heroes[hero].gold, state.heroes[hero].space) = (12, crate::common::space(shop));
            }
        }
    }
    state
}

fn check(rules: &Rules, state: &State, first_letter: u8) {
    for hero in state.team.iter() {
        let sheet = state.heroes[hero];
        assert!((1..=14).contains(&sheet.strength) && (1..=20).contains(&sheet.willpower) && sheet.hour <= 10);
        assert!(rules.spaces().contains(sheet.space));
        let load = |slot| state.load(rules, hero).filter(|thing| thing.slot() == Some(slot)).count();
        assert!(Slot::ALL.into_iter().all(|slot| load(slot) <= slot.count().into()));
    }
    let carried = state.team.iter().flat_map(|hero| state.heroes[hero].pack.iter());
    let items: Vec<Item> = carried.chain(state.props.items.iter().map(|on| on.1)).map(Item::fresh).collect();
    assert!(items.iter().all(|item| items.iter().filter(|other| *other == item).count() <= item.stock()));
    assert_eq!(state.creatures.iter().count(), state.creatures.occupied().len(), "one creature to a space");
    assert!(!state.creatures.occupied().contains(Space::CASTLE) && state.team.contains(state.chooser()));
    if let Prompt::Turn(_) = state.prompt {
        let kills: u8 = state.defeated.iter().sum();
        assert_eq!(state.letter.index(), first_letter + kills + (state.day - 1), "the clock");
        assert!(state.letter < Letter::LAST && state.awake.contains(state.turn));
        assert!((state.farmer_spaces() & state.creatures.occupied()).is_empty());
        if rules.legend().id == "1" {
            let cargo = rules.legend().cargo_ids().filter_map(|id| state.cargo_space(id)).next();
            assert_eq!(cargo.is_some(), kills + state.day > 6, "the parchment comes at H");
            assert!(cargo.is_none_or(|space| state.creatures.on(space).is_none()));
        }
    }
}

/// An agent may take over a seat wherever a person has left it.
fn check_roles(rules: &Rules, state: &State) {
    let game = Game::from_position(rules, &state.position(rules)).unwrap();
    let view = View::new(rules, &game);
    let deeds = Role::ALL.iter().filter_map(|&role| view.ground(&Plan::Role(role)).ok());
    for action in deeds.map(|deed| deed.actions[0]).chain(game.routine(rules)) {
        assert!(state.allows(rules, action), "{action:?} at {}", state.position(rules));
    }
    precedent::agent::FACETS.iter().for_each(|facet| drop(facet.read(&view)));
}

/// Gives the ways in which the games ended, and how many kinds of action they held.
fn play_at_random(name: &str, games: u64) -> (BTreeSet<Outcome>, usize) {
    let (rules, teams) = (&*legend(name).unwrap(), HeroSet::teams().collect::<Vec<_>>());
    let (mut endings, mut kinds) = (BTreeSet::new(), HashSet::new());
    for seed in 0..games {
        let setup = Setup { heroes: teams[seed as usize % teams.len()], seed, scatter: seed % 3 == 0 };
        let (mut state, mut rng, mut actions) = (start(rules, setup), Stream::Player(0).of(seed), Vec::new());
        let first_letter = state.letter.index();
        while state.outcome().is_none() {
            let legal = state.legal_actions(rules);
            assert!(legal.iter().enumerate().all(|(place, action)| !legal[..place].contains(action)));
            let eager = legal.iter().find(|action| matches!(action, Action::Fight(_) | Action::Take(_)));
            let action = *eager.filter(|_| below(&mut rng, 2) == 0).unwrap_or(&legal[below(&mut rng, legal.len())]);
            let mut events = Vec::new();
            state.play(rules, action, &mut events).unwrap();
            actions.push(action);
            kinds.insert(std::mem::discriminant(&action));
            check(rules, &state, first_letter);
            assert!(actions.len() < 20_000, "seed {seed} does not end");
            if seed % 40 < 2 {
                check_roles(rules, &state);
                assert!(events.iter().all(|event| !event.describe(rules).is_empty()));
                let position = state.position(rules);
                let read = State::from_position(rules, &position, 9).unwrap();
                assert_eq!((read.position(rules), read.legal_actions(rules)), (position, state.legal_actions(rules)));
                let listed = state.legal_actions(rules);
                let things = Item::ALL.map(Thing::Item).into_iter().chain([Thing::Coin, Thing::Farmer]);
                for action in things.flat_map(|thing| {
                    [Action::Take, Action::PutDown, Action::Hasten, Action::Boost].map(|make| make(thing))
                }) {
                    assert_eq!(listed.contains(&action), state.allows(rules, action), "{action:?}");
                }
            }
        }
        assert!(state.legal_actions(rules).is_empty());
        let mut again = start(rules, setup);
        actions.into_iter().for_each(|action| again.play(rules, action, &mut ()).unwrap());
        assert_eq!(again, state);
        endings.extend(state.outcome());
    }
    (endings, kinds.len())
}

#[test]
fn random_games_keep_the_invariants_and_replay_alike() {
    let (endings, _) = play_at_random("1", 4000);
    assert_eq!(endings.iter().filter(|&&ending| ending != Outcome::Won).count(), 3, "every way to lose came up");
}

#[test]
fn so_do_those_of_the_full_game() {
    for name in ["2", "2-easy", "lantern"] {
        let (endings, kinds) = play_at_random(name, 1500);
        assert!(endings.len() >= 2 && kinds >= 31, "{name}: {endings:?} and {kinds} kinds of action");
    }
}

#[test]
fn an_illegal_action_changes_nothing() {
    let mut state = State::new(&RULES, setup(1), &mut ());
    let before = state.clone();
    assert!(state.play(&RULES, Action::Pass, &mut ()).is_err());
    assert_eq!(state, before);
}

/// These figures must be the same on every machine, or seeds and saved games change their meaning.
#[test]
fn a_seed_means_the_same_everywhere() {
    let rolls = |stream: Stream| {
        let mut rng = stream.of(4711);
        std::array::from_fn::<_, 8, _>(|_| below(&mut rng, 6) + 1)
    };
    assert_eq!((rolls(Stream::Dice), rolls(Stream::Deck)), ([5, 5, 3, 4, 3, 3, 4, 1], [3, 2, 1, 1, 4, 4, 3, 2]));
}

#[test]
fn dice_do_not_disturb_the_deck() {
    let first_card = |fights: bool| {
        let mut table = crate::common::Table::seeded("I1 tD D3:1/20/0@9 W0:1/7/0@0. cs3 e0", 5);
        if fights {
            table.play(&[Action::Fight(crate::common::space(3)), Action::EndTurn]);
        }
        table.sleep().events.iter().copied().find(|event| matches!(event, Event::Card(_))).unwrap()
    };
    assert_eq!(first_card(true), first_card(false));
}

#[test]
fn a_redrawn_state_depends_on_nothing_hidden() {
    let position = State::new(&RULES, setup(3), &mut ()).position(&RULES);
    let [a, b] = [1, 2].map(|seed| State::from_position(&RULES, &position, seed).unwrap());
    assert_ne!(a, b);
    assert_eq!(a.redrawn(7), b.redrawn(7));
}

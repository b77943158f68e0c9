//! Thousands of random games, with the invariants checked at every step.

use precedent::agent::{Game, Plan, Role, View};
use precedent::andor::{Action, Event, HeroSet, Letter, Outcome, Prompt, Setup, Space, State, Stream, below};

use crate::common::{RULES, setup};

/// Strong heroes who like to fight, so that random play gets to the late cards too.
fn start(setup: Setup) -> State {
    let mut state = State::new(&RULES, setup, &mut ());
    if setup.seed.is_multiple_of(2) {
        state.shields = 9;
        setup.heroes.iter().for_each(|hero| state.heroes[hero].strength = 7);
    }
    state
}

fn check(state: &State) {
    for sheet in state.team.iter().map(|hero| state.heroes[hero]) {
        assert!((1..=14).contains(&sheet.strength) && (1..=20).contains(&sheet.willpower) && sheet.hour <= 10);
        assert!(RULES.spaces().contains(sheet.space));
    }
    assert_eq!(state.creatures.iter().count(), state.creatures.occupied().len(), "one creature to a space");
    assert!(!state.creatures.occupied().contains(Space::CASTLE) && state.team.contains(state.chooser()));
    if let Prompt::Turn(_) = state.prompt {
        let kills: u8 = state.defeated.iter().sum();
        assert_eq!(state.letter.index() + 1, 2 + kills + (state.day - 1), "the clock");
        assert!(state.letter < Letter::LAST && state.awake.contains(state.turn));
        let cargo = RULES.legend().cargo_ids().filter_map(|id| state.cargo_space(id)).next();
        assert_eq!(cargo.is_some(), kills + state.day > 6, "the parchment comes at H");
        assert!(cargo.is_none_or(|space| state.creatures.on(space).is_none()));
    }
}

/// An agent may take over a seat wherever a person has left it.
fn check_roles(state: &State) {
    let game = Game::from_position(&RULES, &state.position(&RULES)).unwrap();
    let view = View::new(&RULES, &game);
    for deed in Role::ALL.iter().filter_map(|&role| view.ground(&Plan::Role(role)).ok()) {
        assert!(state.allows(&RULES, deed.actions[0]), "{deed:?} at {}", state.position(&RULES));
    }
}

#[test]
fn random_games_keep_the_invariants_and_replay_alike() {
    let (teams, mut endings): (Vec<HeroSet>, _) = (HeroSet::teams().collect(), std::collections::BTreeSet::new());
    for seed in 0..4000 {
        let setup = Setup { heroes: teams[seed as usize % teams.len()], seed, scatter: seed % 3 == 0 };
        let (mut state, mut rng, mut actions) = (start(setup), Stream::Player(0).of(seed), Vec::new());
        while state.outcome().is_none() {
            let legal = state.legal_actions(&RULES);
            assert!(legal.iter().enumerate().all(|(place, action)| !legal[..place].contains(action)));
            let eager = legal.iter().find(|action| matches!(action, Action::Fight(_) | Action::Take(_)));
            let action = *eager.filter(|_| below(&mut rng, 2) == 0).unwrap_or(&legal[below(&mut rng, legal.len())]);
            state.play(&RULES, action, &mut ()).unwrap();
            actions.push(action);
            check(&state);
            assert!(actions.len() < 20_000, "seed {seed} does not end");
            if seed % 40 < 2 {
                check_roles(&state);
                let position = state.position(&RULES);
                let read = State::from_position(&RULES, &position, 9).unwrap();
                assert_eq!(
                    (read.position(&RULES), read.legal_actions(&RULES)),
                    (position, state.legal_actions(&RULES))
                );
            }
        }
        assert!(state.legal_actions(&RULES).is_empty());
        let mut again = start(setup);
        actions.into_iter().for_each(|action| again.play(&RULES, action, &mut Vec::new()).unwrap());
        assert_eq!(again, state);
        endings.extend(state.outcome());
    }
    assert_eq!(endings.iter().filter(|&&ending| ending != Outcome::Won).count(), 3, "every way to lose came up");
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

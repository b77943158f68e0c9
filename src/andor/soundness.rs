//! Whether a game can go on from a state that was read, not reached.

use super::battle::{BLACK_DIE, PIPS};
use super::script::Task;
use super::{HeroSet, Item, Letter, Prompt, Rules, Stage, State, Thing, Whereabouts};

impl State {
    pub(super) fn is_playable(&self, rules: &Rules) -> bool {
        let sound_agenda = self.agenda.len() <= 12
            && self.agenda.iter().all(|task| !matches!(task, Task::Reward(_, among) if !self.seats(*among)))
            && (!self.awake.is_empty() || self.outcome().is_some() || self.agenda.contains(&Task::StartDay));
        self.team.len() >= 2
            && self.seats([self.turn, self.rooster, self.chooser()].into_iter().collect())
            && self.prompt.is_in_battle() == self.battle.is_some()
            && self.has_sound_battle()
            && self.has_sound_props(rules)
            && self.has_sound_prompt(rules)
            && sound_agenda
    }

    fn seats(&self, heroes: HeroSet) -> bool {
        heroes.iter().all(|hero| self.team.contains(hero))
    }

    fn has_sound_battle(&self) -> bool {
        self.battle.is_none_or(|battle| {
            let faces = if battle.black { BLACK_DIE } else { PIPS };
            battle.dice.iter().all(|die| faces.contains(die))
                && (battle.dice.is_empty() || !matches!(self.prompt, Prompt::BlackDie(_)))
                && !(battle.dice.is_empty() && matches!(self.prompt, Prompt::Shoot(_)))
                && battle.value < 400
                && battle.margin.unsigned_abs() < 1000
                && self.seats(battle.fighters)
                && self.seats(battle.pending)
                && self.creatures.on(battle.space).is_some()
        })
    }

    fn has_sound_props(&self, rules: &Rules) -> bool {
        let props = &self.props;
        let placed = |place: &Whereabouts| match *place {
            Whereabouts::Away => false,
            Whereabouts::On(space) => rules.spaces().contains(space),
            Whereabouts::With(hero) => self.team.contains(hero),
        };
        let count = |kind: Item| self.items_in_play().filter(|item| item.fresh() == kind).count();
        let spaces = props.items.iter().map(|on| on.0).chain(props.stones).chain(props.prince).chain(props.witch);
        spaces.map(Whereabouts::On).chain(props.farmers).all(|place| placed(&place))
            && props.items.is_sorted()
            && Item::ALL.into_iter().all(|item| count(item) <= item.stock())
            && props.scheduled.iter().all(|due| usize::from(due.1) < rules.legend().side_cards.len())
            && props.next_card.is_none_or(|card| usize::from(card) < rules.scenario().deck.cards.len())
    }

    fn has_sound_prompt(&self, rules: &Rules) -> bool {
        let in_turn = self.awake.contains(self.turn) && self.agenda.is_empty();
        let sound = match self.prompt {
            Prompt::Turn(_) => in_turn,
            Prompt::Asked { of, thing, stage } => {
                let is_free = matches!(stage, Stage::Before | Stage::After) && thing != Thing::Farmer;
                in_turn && is_free && self.holds(of, thing) && self.has_room(self.turn, thing)
            }
            Prompt::Share { among, left, .. } | Prompt::Pick { among, left, .. } => left > 0 && self.seats(among),
            Prompt::Gamble { among, .. } => self.seats(among),
            Prompt::Foresee(card) => usize::from(card) < rules.scenario().deck.cards.len(),
            Prompt::Over(_) => return true,
            _ => true,
        };
        sound && self.letter < Letter::LAST && !self.legal_actions(rules).is_empty()
    }
}

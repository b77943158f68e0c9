//! A position in words.

use super::{
    CargoId, Effect, FREE_HOURS, FoeId, Hero, Item, Overtime, Rules, Space, State, Thing, Whereabouts, card_text,
};

impl State {
    /// All that stands or lies on a space, the heroes and what is printed there apart.
    pub fn contents(&self, rules: &Rules, space: Space) -> Vec<String> {
        let (props, legend) = (&self.props, rules.legend());
        let creature = self.creatures.on(space).map(|creature| {
            let load = creature.carries.map_or(String::new(), |id| format!(" with the {}", rules.cargo(id).name));
            let name = creature.foe.map_or(format!("a {}", creature.kind), |foe| format!("the {}", legend.foe(foe)));
            format!("{name} of strength {}{load}", creature.strength)
        });
        let fog = self.fog().contains(space).then(|| match self.known_fog(space) {
            Some(token) => format!("fog that hides {}", card_text(&legend.fog[usize::from(token)].1)),
            None => "fog".into(),
        });
        let cargo = legend.cargo_ids().map(Thing::Cargo).filter(|&cargo| self.is_at(cargo, Whereabouts::On(space)));
        let items = props.items.iter().filter(|on| on.0 == space).map(|on| Thing::Item(on.1));
        let farmers = props.farmers.iter().filter(|&&place| place == Whereabouts::On(space)).map(|_| Thing::Farmer);
        let figures = [(props.prince, "Prince Thorald"), (props.witch, "the witch")];
        let waiting = self.waiting(rules).filter(|(_, effect)| effect.lair().contains(&space));
        (fog.into_iter().chain(creature))
            .chain(figures.into_iter().filter(|figure| figure.0 == Some(space)).map(|figure| figure.1.into()))
            .chain(cargo.chain(items).chain(farmers).map(|thing| thing.name(rules)))
            .chain(props.stones.iter().filter(|&&at| at == space).map(|_| "a rune stone, face down".into()))
            .chain((self.gold[space] > 0).then(|| format!("{} gold", self.gold[space])))
            .chain(waiting.map(|(_, effect)| effect.to_string()))
            .collect()
    }

    /// What a hero carries and leads, by bare names.
    pub fn possessions(&self, rules: &Rules, hero: Hero) -> Vec<String> {
        let farmers = self.props.farmers.iter().filter(|&&place| place == Whereabouts::With(hero));
        let name = |thing| match thing {
            Thing::Cargo(id) => rules.cargo(id).name.clone(),
            Thing::Item(item) => Item::name(item).into(),
            Thing::Coin | Thing::Farmer => "farmer".into(),
        };
        self.load(rules, hero).chain(farmers.map(|_| Thing::Farmer)).map(name).collect()
    }

    /// How each goal stands.
    pub fn goals(&self, rules: &Rules) -> Vec<String> {
        let errand = |id: CargoId| {
            let cargo = rules.cargo(id);
            let bearer = self.creatures.iter().find(|creature| creature.carries == Some(id));
            let standing = match (self.cargo[id.index()], bearer) {
                _ if self.is_delivered(rules, id) => "done".into(),
                (Whereabouts::On(space), _) => format!("it lies on {space}"),
                (Whereabouts::With(hero), _) => format!("the {hero} has it on {}", self.heroes[hero].space),
                (_, Some(bearer)) => format!("a {} has it on {}", bearer.kind, bearer.space),
                _ => "it is not in play".into(),
            };
            format!("Bring the {} to {}: {standing}", cargo.name, cargo.goal)
        };
        let fight = |id: FoeId| {
            let standing = match self.creatures.iter().find(|creature| creature.foe == Some(id)) {
                Some(foe) => format!("it is on {}, with strength {}", foe.space, foe.strength),
                None if self.is_slain(id) => "done".into(),
                None => "it has not come yet".into(),
            };
            format!("Defeat the {}: {standing}", rules.legend().foe(id))
        };
        rules.legend().cargo_ids().map(errand).chain(rules.legend().foe_ids().map(fight)).collect()
    }

    /// What holds for today, and what is known to come.
    pub fn omens(&self, rules: &Rules) -> Vec<String> {
        let (props, legend) = (&self.props, rules.legend());
        let prices = self.heroes[self.turn].overtime.0.into_iter().zip(Overtime::default().0).zip(FREE_HOURS + 1..);
        let hours = prices.filter(|((now, usual), _)| now != usual).map(|((cost, _), hour)| match cost {
            Overtime::BARRED => Effect::NoHour(hour),
            _ => Effect::HourCosts(hour, cost),
        });
        let today = hours.chain((props.fury > 0).then_some(Effect::Fury(props.fury))).map(|effect| effect.to_string());
        let next = props
            .next_card
            .map(|card| format!("next event: {}", card_text(&rules.scenario().deck.cards[usize::from(card)])));
        let scheduled = props
            .scheduled
            .iter()
            .filter_map(|&(letter, card)| Some((letter, legend.side_cards.values().nth(card.into())?)));
        let printed = legend.cards.iter().map(|(&letter, card)| (letter, card)).filter(|due| due.0 > self.letter);
        let mut cards: Vec<_> = printed.chain(scheduled).collect();
        cards.sort_by_key(|due| due.0);
        today
            .chain(next)
            .chain(cards.iter().map(|(letter, card)| format!("at {letter}: {}", card_text(card))))
            .collect()
    }
}

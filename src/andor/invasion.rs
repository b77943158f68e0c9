//! Creatures coming onto the board, crossing it and leaving it.

use super::state::for_team;
use super::{
    Creature, Effect, Event, HeroSet, Kind, Loss, Outcome, Rules, Space, SpaceSet, State, Stride, Thing, Whereabouts,
    Witness,
};

impl Creature {
    pub(super) fn ordinary(rules: &Rules, kind: Kind, space: Space) -> Creature {
        Creature { kind, space, strength: rules.figures().creature(kind).strength, ..Creature::default() }
    }

    /// The creature that an effect brings against this team, if it is a champion.
    pub fn champion(rules: &Rules, effect: &Effect, team: HeroSet) -> Option<Creature> {
        let &Effect::Champion { kind, at, strength, still, ref carries, ref foe, .. } = effect else { return None };
        let (ordinary, legend) = (Creature::ordinary(rules, kind, at), rules.legend());
        Some(Creature {
            still,
            strength: strength.map_or(ordinary.strength, |strength| for_team(strength, team)),
            carries: carries.as_ref().and_then(|name| legend.cargo_named(name)),
            foe: foe.as_ref().and_then(|name| legend.foe_named(name)),
            ..ordinary
        })
    }
}

impl State {
    /// Where a scripted creature starts.
    pub(super) fn scattered(&mut self, rules: &Rules, space: Space) -> Space {
        if !self.scatter {
            return space;
        }
        let printed = rules.first_roads();
        let spared = rules.legend().cargo_ids().flat_map(|id| [rules.cargo(id).goal, rules.entrance(id).space]);
        let others = (self.roads(rules).neighbours(space) - spared.collect()).iter();
        let no_nearer = others.filter(|&other| printed.march_length(other) >= printed.march_length(space));
        self.chance.scatter(no_nearer.collect()).unwrap_or(space)
    }

    /// A creature that is `notable` stands where the card's text alone does not say.
    pub(super) fn place(&mut self, rules: &Rules, creature: Creature, notable: bool, witness: &mut impl Witness) {
        let kind = creature.kind;
        let on_map = self.creatures.iter().filter(|other| other.kind == kind).count();
        let is_goal = creature.foe.is_some() || creature.carries.is_some_and(|id| rules.cargo(id).precious);
        let has_figure = on_map < rules.figures().creature(kind).figures.into() || is_goal;
        if self.outcome().is_some() || !has_figure {
            return;
        }
        let (roads, free) =
            (self.roads(rules), rules.spaces() - self.creatures.occupied() - SpaceSet::of(Space::CASTLE));
        let nearest_free =
            || free.iter().filter(|_| is_goal).min_by_key(|&space| roads.distance(creature.space, space));
        match self.creatures.landing(roads, creature.space).or_else(nearest_free) {
            Some(Space::CASTLE) => {
                if let Some(loss) = self.breach(rules, &creature, witness) {
                    self.end(Outcome::Lost(loss), witness);
                }
            }
            Some(at) => {
                let creature = Creature { space: at, ..creature };
                self.creatures.insert(creature);
                witness.see(if notable { Event::Risen(creature) } else { Event::Appeared { kind, at } });
                self.tend_farmers(SpaceSet::of(at), witness);
                self.judge(rules, witness);
            }
            None => {}
        }
    }

    /// Removes a creature, which leaves what it bore on its space.
    pub(super) fn take_off(&mut self, space: Space) -> Option<Creature> {
        let creature = self.creatures.remove(space)?;
        if let Some(id) = creature.carries {
            self.transfer(Thing::Cargo(id), Whereabouts::Away, Whereabouts::On(space));
        }
        Some(creature)
    }

    pub(super) fn march(&mut self, rules: &Rules, witness: &mut impl Witness) {
        let (mut creatures, mut loss) = (self.creatures, None);
        creatures.march(self.roads(rules), &rules.figures().march, |stride| {
            loss = self.suffer(rules, stride, witness);
            loss.is_none()
        });
        self.creatures = creatures;
        if let Some(loss) = loss {
            self.end(Outcome::Lost(loss), witness);
        }
    }

    /// Moves one creature out of turn.
    pub(super) fn advance(&mut self, rules: &Rules, space: Space, witness: &mut impl Witness) {
        let stride = self.creatures.advance(self.roads(rules), space);
        if let Some(loss) = stride.and_then(|stride| self.suffer(rules, stride, witness)) {
            self.end(Outcome::Lost(loss), witness);
        }
    }

    fn suffer(&mut self, rules: &Rules, Stride { creature, to }: Stride, witness: &mut impl Witness) -> Option<Loss> {
        if to == Space::CASTLE {
            return self.breach(rules, &creature, witness);
        }
        witness.see(Event::Marched { kind: creature.kind, from: creature.space, to });
        self.tend_farmers(SpaceSet::of(to), witness);
        self.is_cargo_caught(rules, SpaceSet::of(to)).then_some(Loss::Cargo)
    }

    fn breach(&mut self, rules: &Rules, creature: &Creature, witness: &mut impl Witness) -> Option<Loss> {
        witness.see(Event::Breached { kind: creature.kind, from: creature.space });
        let falls = self.shields == 0 || creature.foe.is_some();
        self.shields = self.shields.saturating_sub(1);
        let robbed = creature.carries.is_some_and(|id| rules.cargo(id).precious);
        falls.then_some(Loss::Castle).or(robbed.then_some(Loss::Cargo))
    }
}

use std::cell::OnceCell;

use super::errand::{Consignment, Path, Route, cheapest};
use super::odds::win_chance;
use super::{Forecast, Game, Intention};
use crate::andor::{ByHero, Creatures, Feature, Hero, HeroSet, Prompt, Roads, Rules, Sheet, Space, State, Whereabouts};

/// The game as the hero who must choose sees it. Each fact is worked out once, when first wanted.
pub struct View<'a> {
    pub rules: &'a Rules,
    pub state: &'a State,
    pub hero: Hero,
    pub(super) me: Sheet,
    pub(super) roads: &'a Roads,
    intentions: &'a ByHero<Option<Intention>>,
    cargo: Consignment,
    forecast: OnceCell<Forecast>,
    urgent: OnceCell<[Option<Space>; 2]>,
    nearest: OnceCell<Option<Space>>,
    route: OnceCell<Route>,
    next_route: OnceCell<Route>,
}

impl<'a> View<'a> {
    pub fn new(rules: &'a Rules, game: &'a Game) -> Self {
        let (state, hero) = (&game.state, game.state.chooser());
        View {
            rules,
            state,
            hero,
            me: state.heroes[hero],
            roads: state.roads(rules),
            intentions: &game.intentions,
            cargo: Consignment::next(rules, state),
            forecast: OnceCell::new(),
            urgent: OnceCell::new(),
            nearest: OnceCell::new(),
            route: OnceCell::new(),
            next_route: OnceCell::new(),
        }
    }

    pub fn forecast(&self) -> &Forecast {
        self.forecast.get_or_init(|| Forecast::new(self.rules, self.state))
    }

    /// The others who can still act today.
    pub(super) fn allies(&self) -> HeroSet {
        self.state.awake.without(self.hero).filter(|ally| self.state.heroes[ally].hours_left() > 0)
    }

    pub(super) fn allies_intending(&self, intention: Intention) -> usize {
        self.allies().filter(|ally| self.intentions[ally] == Some(intention)).len()
    }

    pub(super) fn own_intention(&self) -> Option<Intention> {
        self.intentions[self.hero]
    }

    pub(super) fn distance(&self, space: Space) -> u8 {
        self.roads.distance(self.me.space, space)
    }

    /// The start of a shortest way.
    pub(super) fn path(&self, to: Space, steps: u8) -> Path {
        self.path_from(self.me.space, to, steps)
    }

    pub(super) fn path_from(&self, from: Space, to: Space, steps: u8) -> Path {
        let closer = |&here: &Space| {
            self.roads
                .neighbours(here)
                .iter()
                .find(|&next| self.roads.distance(next, to) < self.roads.distance(here, to))
        };
        std::iter::successors(Some(from), closer).skip(1).take(usize::from(steps).min(Path::new().capacity())).collect()
    }

    /// A shortest way past no creature. It is empty if there is none.
    pub(super) fn clear_path(&self, to: Space) -> Path {
        let taken = self.state.creatures.occupied();
        if taken.contains(to) { Path::new() } else { cheapest(self.roads, self.me.space, to, taken, |_| None) }
    }

    pub(super) fn nearest_well(&self) -> Option<Space> {
        self.state.full_wells.iter().min_by_key(|&well| self.distance(well))
    }

    pub(super) fn nearest_merchant(&self, hero: Hero) -> Option<Space> {
        let merchants = self.rules.spaces_with(Feature::Merchant).iter();
        merchants.min_by_key(|&merchant| self.roads.distance(self.state.heroes[hero].space, merchant))
    }

    /// Whom a reward goes to by default: the chooser, unless they left the battle.
    pub(super) fn claimant(&self) -> Hero {
        match self.state.prompt {
            Prompt::Share { among, .. } => among.first_from(self.hero).unwrap_or(self.hero),
            _ => self.hero,
        }
    }
}

/// Creatures.
impl View<'_> {
    /// Hours until a hero can fight on a space.
    pub(super) fn approach(&self, hero: Hero, space: Space) -> u8 {
        let range = self.state.has_range(self.rules, hero).into();
        self.roads.distance(self.state.heroes[hero].space, space).saturating_sub(range)
    }

    /// The two creatures that enter the castle first and, of equals, are nearest.
    pub(super) fn urgent(&self) -> [Option<Space>; 2] {
        *self.urgent.get_or_init(|| {
            let threats = self.forecast().threats.iter().filter(|threat| threat.due < Roads::FAR);
            let ranked = threats.map(|threat| (threat.due, self.approach(self.hero, threat.space), threat.space));
            let first = ranked.clone().min();
            [first, ranked.filter(|&other| Some(other) != first).min()].map(|threat| threat.map(|threat| threat.2))
        })
    }

    pub(super) fn due(&self, space: Space) -> u8 {
        self.forecast().threats.iter().find(|threat| threat.space == space).map_or(Roads::FAR, |threat| threat.due)
    }

    /// The foe apart. Of equally near creatures, the one that the hero came for, or else the more urgent.
    pub(super) fn nearest(&self) -> Option<Space> {
        *self.nearest.get_or_init(|| {
            let other = |space| self.intentions[self.hero] != Some(Intention::Hunt(space));
            let foe = self.foe_space();
            let threats = self.forecast().threats.iter().filter(|threat| Some(threat.space) != foe);
            threats
                .min_by_key(|t| (self.approach(self.hero, t.space), other(t.space), t.due))
                .map(|threat| threat.space)
        })
    }

    /// The nearest creature that an ally is hunting.
    pub(super) fn ally_quarry(&self) -> Option<Space> {
        let quarries = self.allies().iter().filter_map(|ally| match self.intentions[ally] {
            Some(Intention::Hunt(space)) if self.state.creatures.occupied().contains(space) => Some(space),
            _ => None,
        });
        quarries.min_by_key(|&space| self.approach(self.hero, space))
    }

    /// Those of `party` who could get to a space and fight a round there today.
    pub(super) fn can_come(&self, party: HeroSet, space: Space) -> HeroSet {
        party.filter(|hero| self.approach(hero, space) < self.state.heroes[hero].hours_left())
    }

    pub(super) fn chance(&self, party: HeroSet, space: Space) -> f32 {
        let Some(creature) = self.state.creatures.on(space) else { return 0.0 };
        let wounded = self.state.battle.filter(|battle| battle.space == space).map(|battle| battle.willpower);
        let arrived = |hero| (hero, self.state.heroes[hero].after(self.approach(hero, space)));
        let willpower = wounded.unwrap_or(self.rules.figures().creature(creature.kind).willpower);
        win_chance(self.rules, self.state, self.can_come(party, space).iter().map(arrived), creature, willpower)
    }

    /// The chance to win if the hero goes there and fights beside whoever is there already.
    pub(super) fn odds(&self, space: Space) -> f32 {
        let present = self.allies().filter(|ally| self.approach(ally, space) == 0);
        let in_time = self.approach(self.hero, space) < self.me.hours_left();
        if in_time { self.chance(present.with(self.hero), space) } else { 0.0 }
    }

    /// The chance to win if everybody who can goes there.
    pub(super) fn team_odds(&self, space: Space) -> f32 {
        self.chance(self.state.awake, space)
    }
}

/// The cargo.
impl View<'_> {
    pub fn cargo(&self) -> &Consignment {
        &self.cargo
    }

    pub(super) fn has_cargo_at_hand(&self) -> bool {
        let whereabouts = self.state.cargo[self.cargo.id.index()];
        !self.cargo.is_done && [Whereabouts::With(self.hero), Whereabouts::On(self.me.space)].contains(&whereabouts)
    }

    pub(super) fn is_fragile(&self) -> bool {
        self.cargo.is_fragile
    }

    pub fn cargo_name(&self) -> &str {
        self.rules.legend().cargo.get(self.cargo.id.index()).map_or("cargo", |cargo| &cargo.name)
    }

    fn route_among(&self, from: Space, creatures: &Creatures) -> Route {
        let roads = if self.cargo.in_play { self.roads } else { self.rules.final_roads() };
        let none = Creatures::default();
        Route::new(roads, from, self.cargo.goal, if self.is_fragile() { creatures } else { &none })
    }

    pub fn route(&self) -> &Route {
        self.route.get_or_init(|| self.route_among(self.cargo.place, &self.state.creatures))
    }

    /// Tomorrow's route, from where today's free hours can bring the cargo.
    pub(super) fn next_route(&self) -> &Route {
        self.next_route.get_or_init(|| {
            let steps = self.relay(self.state.awake, Sheet::free_hours).min(self.route().clear);
            self.route_among(self.route().after(self.cargo.place, steps), &self.forecast().tomorrow)
        })
    }

    /// The first creature between the team and the delivery, counting one that bears the cargo.
    pub(super) fn blocker(&self) -> Option<Space> {
        if self.cargo.is_borne(self.state) { Some(self.cargo.place) } else { self.route().blockers().next() }
    }

    /// How far along the route these heroes could bring the cargo today, the nearest first, if nothing blocked it.
    pub(super) fn relay(&self, mut bearers: HeroSet, hours: fn(&Sheet) -> u8) -> u8 {
        let (place, mut steps) = (self.cargo.place, 0);
        let away = |hero, space| self.roads.distance(self.state.heroes[hero].space, space);
        while let Some(hero) = bearers.iter().min_by_key(|&hero| away(hero, place)).filter(|_| self.cargo.in_play) {
            bearers = bearers.without(hero);
            steps += hours(&self.state.heroes[hero]).saturating_sub(away(hero, self.route().after(place, steps)));
        }
        steps
    }

    /// The allies who would get to the cargo before the hero, with an hour to carry it.
    pub(super) fn allies_nearer_cargo(&self) -> HeroSet {
        self.allies().filter(|ally| {
            let sheet = &self.state.heroes[ally];
            let away = self.roads.distance(sheet.space, self.cargo.place);
            away < self.distance(self.cargo.place).min(sheet.hours_left())
        })
    }

    /// Where those allies' free hours leave the cargo, if they move it at all.
    pub(super) fn relay_point(&self) -> Option<Space> {
        let steps = self.relay(self.allies_nearer_cargo(), Sheet::free_hours).min(self.route().clear);
        (steps > 0).then(|| self.route().after(self.cargo.place, steps))
    }

    /// Steps that the team's hours, overtime included, fall short of the goal today.
    pub(super) fn steps_short(&self) -> i64 {
        self.route().path.len() as i64 - i64::from(self.relay(self.state.awake, Sheet::hours_left))
    }

    pub(super) fn is_exposed(&self, space: Space) -> bool {
        self.is_fragile() && self.forecast().trodden.contains(space)
    }
}

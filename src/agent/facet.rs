//! The attributes that an agent can read off the board.

use super::{Intention, View};
use crate::andor::{Battle, Creature, Hero, Item, Pot, Prompt, Roads, Sheet, Space, Stat, Thing};
use crate::cbr::{Attribute, Measure, Name, Type, Value, unknown};

/// The name of the graph that spaces are compared on.
pub const BOARD: &str = "board";
/// The paper gives 0.9 at one edge and 0 at seven; between them it falls evenly.
const BY_DISTANCE: [f64; 7] = [1.0, 0.9, 0.75, 0.6, 0.45, 0.3, 0.15];
const LETTERS: [&str; 14] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N"];
const QUESTIONS: [&str; 8] = ["trade", "item", "gamble", "ransom", "sacrifice", "ward", "parry", "boost"];

#[derive(Clone, Copy)]
enum Reader {
    Flag(fn(&View) -> bool),
    /// Kept within the range. Where there is nothing to count, it is the top of the range.
    Count(i64, i64, fn(&View) -> Option<i64>),
    /// A chance, in tenths.
    Odds(fn(&View) -> Option<f32>),
    Space(fn(&View) -> Option<Space>),
    Letter,
    Symbol(&'static [&'static str], fn(&View) -> usize),
}

/// One thing that can be said of a position.
#[derive(Clone, Copy)]
pub struct Facet {
    pub name: &'static str,
    pub help: &'static str,
    reader: Reader,
}

impl std::fmt::Debug for Facet {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

impl Facet {
    pub fn named(name: &str) -> Result<&'static Facet, String> {
        let names = || FACETS.iter().map(|facet| facet.name);
        FACETS.iter().find(|facet| facet.name == name).ok_or_else(|| unknown("Andor attribute", name, names()))
    }

    pub fn read(&self, view: &View) -> Option<Value> {
        Some(match self.reader {
            Reader::Flag(read) => Value::Bool(read(view)),
            Reader::Count(low, high, read) => Value::Int(read(view).unwrap_or(high).clamp(low, high)),
            Reader::Odds(read) => Value::Int((read(view).unwrap_or(0.0) * 10.0 + 0.5) as i64),
            Reader::Space(read) => Value::Int(read(view)?.into()),
            Reader::Letter => LETTERS[usize::from(view.state.letter.index())].into(),
            Reader::Symbol(names, read) => names[read(view)].into(),
        })
    }

    /// The facet as an attribute of a model, with its usual range and measure.
    pub fn attribute(&self, weight: f64) -> Attribute {
        let board =
            || Measure::Graph { graph: BOARD.into(), by_distance: BY_DISTANCE.into(), edges: Default::default() };
        let (kind, measure) = match self.reader {
            Reader::Flag(_) => (Type::Boolean, Measure::Equal),
            Reader::Count(low, high, _) => (Type::Integer(low, high), Measure::Linear),
            Reader::Odds(_) => (Type::Integer(0, 10), Measure::Linear),
            Reader::Space(_) => (Type::Integer(0, 84), board()),
            Reader::Letter => (Type::Symbol(LETTERS.map(Name::from).into()), Measure::Linear),
            Reader::Symbol(names, _) => (Type::Symbol(names.iter().copied().map(Name::from).collect()), Measure::Equal),
        };
        Attribute { weight, measure, ..Attribute::plain(self.name, kind) }
    }
}

const fn flag(name: &'static str, help: &'static str, read: fn(&View) -> bool) -> Facet {
    Facet { name, help, reader: Reader::Flag(read) }
}

const fn count(name: &'static str, low: i64, high: i64, help: &'static str, read: fn(&View) -> Option<i64>) -> Facet {
    Facet { name, help, reader: Reader::Count(low, high, read) }
}

const fn odds(name: &'static str, help: &'static str, read: fn(&View) -> Option<f32>) -> Facet {
    Facet { name, help, reader: Reader::Odds(read) }
}

const fn space(name: &'static str, help: &'static str, read: fn(&View) -> Option<Space>) -> Facet {
    Facet { name, help, reader: Reader::Space(read) }
}

fn n(number: impl TryInto<i64>) -> Option<i64> {
    number.try_into().ok()
}

impl View<'_> {
    fn hours_to(&self, creature: Option<Space>) -> Option<i64> {
        n(self.approach(self.hero, creature?))
    }

    fn space_of(&self, hero: Hero) -> Option<Space> {
        self.state.team.contains(hero).then_some(self.state.heroes[hero].space)
    }

    fn battle(&self) -> Battle {
        self.state.battle.unwrap_or_default()
    }

    fn enemy(&self) -> Option<&Creature> {
        self.state.creatures.on(self.state.battle?.space)
    }

    fn prey(&self) -> impl Iterator<Item = Space> {
        (self.state.reach(self.rules, self.hero) & self.state.creatures.occupied()).iter()
    }

    /// Those who fight or may yet join, the hero included.
    fn party(&self) -> crate::andor::HeroSet {
        let battle = self.battle();
        battle.pending.iter().fold(battle.fighters.with(self.hero), |party, hero| party.with(hero))
    }

    fn sharers(&self) -> impl Iterator<Item = &Sheet> {
        let among = if let Prompt::Share { among, .. } = self.state.prompt { among } else { self.state.team };
        among.iter().map(|hero| &self.state.heroes[hero])
    }

    /// A place in `QUESTIONS`.
    fn question(&self) -> usize {
        match self.state.prompt {
            Prompt::Wares { .. } => 1,
            Prompt::Gamble { .. } => 2,
            Prompt::Ransom { .. } => 3,
            Prompt::Pick { .. } => 4,
            Prompt::Ward(_) => 5,
            Prompt::Parry(_) => 6,
            Prompt::Boost(_) => 7,
            _ => 0,
        }
    }

    fn letters_left(&self) -> i64 {
        self.state.letter.to_spare().into()
    }

    fn surplus(&self, sunrises: usize) -> i64 {
        i64::from(self.forecast().entered[sunrises - 1]) - i64::from(self.state.shields)
    }
}

#[rustfmt::skip]
pub const FACETS: &[Facet] = &[
    // The hero
    Facet { name: "hero", help: "Who is choosing", reader: Reader::Symbol(&Hero::NAMES, |v| v.hero as usize) },
    space("own space", "Where the hero stands", |v| Some(v.me.space)),
    count("hour", 0, 10, "Hours used today", |v| n(v.me.hour)),
    count("hours left", 0, 10, "Hours left today, with the overtime that willpower can pay for", |v| n(v.me.hours_left())),
    count("strength", 1, 14, "Strength points", |v| n(v.me.strength)),
    count("willpower", 0, 20, "Willpower points", |v| n(v.me.willpower)),
    count("gold", 0, 20, "Gold held", |v| n(v.me.gold)),
    count("dice", 1, 5, "Dice that the hero rolls", |v| n(v.rules.figures().hero(v.hero).dice.at(v.me.willpower))),
    count("hours to well", 0, 8, "Hours to the nearest full well", |v| n(v.distance(v.nearest_well()?))),
    count("hours to shop", 0, 8, "Hours to a merchant, if the hero can pay", |v| {
        let shop = v.nearest_merchant(v.hero)?;
        n(v.distance(shop)).filter(|_| v.rules.strength_price(v.hero, shop).is_some_and(|price| price <= v.me.gold))
    }),
    // The team
    count("heroes", 2, 4, "The size of the team", |v| n(v.state.team.len())),
    count("allies up", 0, 3, "Allies who can still act today", |v| n(v.allies().len())),
    count("ally hours", 0, 15, "The allies' free hours together", |v| n(v.allies().iter().map(|a| v.state.heroes[a].free_hours()).sum::<u8>())),
    count("team strength", 4, 15, "The strength of all heroes together", |v| n(v.state.team.iter().map(|h| v.state.heroes[h].strength).sum::<u8>())),
    space("dwarf space", "Where the dwarf (yellow) stands", |v| v.space_of(Hero::Dwarf)),
    space("warrior space", "Where the warrior (blue) stands", |v| v.space_of(Hero::Warrior)),
    space("archer space", "Where the archer (green) stands", |v| v.space_of(Hero::Archer)),
    space("wizard space", "Where the wizard (purple) stands", |v| v.space_of(Hero::Wizard)),
    // The clock and the castle
    Facet { name: "letter", help: "The narrator's letter", reader: Reader::Letter },
    count("day", 1, 8, "The day, counted from 1", |v| n(v.state.day)),
    count("shields", 0, 3, "Golden shields still free", |v| n(v.state.shields)),
    count("fog tokens", 0, 15, "Fog tokens still on the board", |v| n(v.state.fog().len())),
    count("castle falls in", 1, 4, "Sunrises until the castle falls if nobody fights", |v| n(v.forecast().falls_in(v.state.shields))),
    count("kills due today", -3, 3, "Creatures that enter at the next sunrise, less the free shields", |v| Some(v.surplus(1))),
    count("kills due tomorrow", -3, 4, "The same over two sunrises", |v| Some(v.surplus(2))),
    count("kills due later", -3, 5, "The same over three sunrises", |v| Some(v.surplus(3))),
    count("spare letters", -2, 8, "Letters left once the route is cleared, if the cargo arrived today", |v| Some(v.letters_left() - v.route().blockers.len() as i64)),
    count("spare tomorrow", -3, 7, "Letters left after today's due kills, a sunrise and clearing tomorrow's route", |v| {
        Some(v.letters_left() - 1 - v.surplus(1).max(0) - v.next_route().blockers.len() as i64)
    }),
    // Creatures
    flag("can fight", "Whether a creature is in reach", |v| v.prey().next().is_some()),
    flag("can fight together", "Whether one is in an ally's reach too", |v| v.prey().any(|at| v.allies().iter().any(|ally| v.approach(ally, at) == 0))),
    count("hours to urgent", 0, 8, "Hours to the creature that would enter the castle first", |v| v.hours_to(v.urgent()[0])),
    count("urgent due", 1, 4, "The sunrise at which that creature enters", |v| n(v.due(v.urgent()[0]?))),
    odds("urgent odds", "The chance in tenths to beat it beside whoever is there", |v| Some(v.odds(v.urgent()[0]?))),
    odds("urgent team odds", "The chance in tenths if everybody who can goes there", |v| Some(v.team_odds(v.urgent()[0]?))),
    count("allies on urgent", 0, 2, "Allies who are hunting it", |v| n(v.urgent()[0].map_or(0, |at| v.allies_intending(Intention::Hunt(at))))),
    count("hours to next", 0, 8, "Hours to the second most urgent creature", |v| v.hours_to(v.urgent()[1])),
    count("hours to nearest", 0, 5, "Hours to the nearest creature", |v| v.hours_to(v.nearest())),
    count("nearest due", 1, 7, "The sunrise at which the nearest creature enters the castle", |v| n(v.due(v.nearest()?))),
    odds("nearest odds", "The chance in tenths to beat it beside whoever is there", |v| Some(v.odds(v.nearest()?))),
    count("hours to ally", 0, 8, "Hours to the nearest creature that an ally is hunting", |v| v.hours_to(v.ally_quarry())),
    odds("ally odds", "The chance in tenths of the allies who hunt it, unaided", |v| {
        let quarry = v.ally_quarry()?;
        Some(v.chance(v.allies().filter(|ally| v.approach(ally, quarry) == 0), quarry))
    }),
    // The cargo
    flag("parchment active", "Whether a cargo is in play", |v| v.cargo().in_play),
    flag("holds cargo", "Whether the hero is holding it", |v| v.state.holds(v.hero, Thing::Cargo(v.cargo().id))),
    space("cargo space", "Where the cargo is, or will appear", |v| Some(v.cargo().place)),
    count("hours to cargo", 0, 10, "Hours to the cargo", |v| n(v.distance(v.cargo().place))),
    count("allies nearer", 0, 3, "Allies who would get to the cargo first", |v| n(v.allies_nearer_cargo().len())),
    count("allies fetching", 0, 2, "Allies who have said that they fetch it", |v| n(v.allies_intending(Intention::Fetch))),
    count("steps to goal", 0, 15, "The length of the cargo's route", |v| n(v.route().path.len())),
    count("clear steps", 0, 12, "Steps of the route before a creature or the goal", |v| n(v.route().clear)),
    count("steps short", -5, 10, "Steps that the team's hours fall short of the goal today", |v| Some(v.steps_short())),
    count("hours to relay", 0, 8, "Hours to where the allies will leave the cargo", |v| n(v.distance(v.relay_point()?))),
    flag("cargo in danger", "Whether a creature reaches its space at sunrise", |v| v.is_exposed(v.cargo().place)),
    count("blockers", 0, 3, "Creatures on the route", |v| n(v.route().blockers.len())),
    count("blockers tomorrow", 0, 3, "Creatures on what will be left of it after sunrise", |v| n(v.next_route().blockers.len())),
    count("hours to blocker", 0, 10, "Hours to the first creature on the route", |v| v.hours_to(v.blocker())),
    odds("blocker odds", "The chance in tenths to beat it beside whoever is there", |v| Some(v.odds(v.blocker()?))),
    odds("blocker team odds", "The chance in tenths if everybody who can goes there", |v| Some(v.team_odds(v.blocker()?))),
    // Battles, rewards and offers
    count("round", 0, 10, "Battle rounds fought", |v| n(v.battle().round)),
    count("enemy strength", 2, 14, "The creature's strength", |v| n(v.enemy()?.strength)),
    count("enemy willpower", 0, 12, "The creature's willpower now", |v| n(v.battle().willpower)),
    count("willpower lost", 0, 20, "Willpower that the heroes lost in this round", |v| n((-v.battle().margin).max(0))),
    count("enemy lost", 0, 12, "Willpower that the creature lost in this round", |v| n(v.battle().margin.max(0))),
    count("enemy due", 1, 7, "The sunrise at which the creature enters the castle", |v| n(v.due(v.battle().space).min(Roads::FAR))),
    flag("enemy blocks", "Whether the creature is on the cargo's route", |v| v.cargo().in_play && v.route().blockers.contains(v.battle().space)),
    odds("odds", "The chance in tenths to win this battle", |v| Some(v.chance(v.party(), v.battle().space))),
    odds("odds without", "The chance in tenths of the others, unaided", |v| Some(v.chance(v.party().without(v.hero), v.battle().space))),
    count("amount", 0, 6, "Points to share out", |v| if let Prompt::Share { left, .. } = v.state.prompt { n(left) } else { n(0) }),
    flag("gold only", "Whether what is shared must be gold", |v| matches!(v.state.prompt, Prompt::Share { pot: Pot::Gain(Stat::Gold), .. })),
    count("least willpower", 1, 14, "The lowest willpower among those who share", |v| n(v.sharers().map(|sheet| sheet.willpower).min()?)),
    Facet { name: "question", help: "What is on offer, or could be spent", reader: Reader::Symbol(&QUESTIONS, |v| v.question()) },
    flag("enemy is foe", "Whether the creature is one of the legend's foes", |v| v.enemy().is_some_and(|enemy| enemy.foe.is_some())),
    flag("enemy bears cargo", "Whether the creature bears a cargo", |v| v.enemy().is_some_and(|enemy| enemy.carries.is_some())),
    count("die", 1, 12, "The best of the dice just rolled", |v| n(*v.battle().live_dice(v.rules).iter().max()?)),
    // Foes and hidden cargo
    flag("cargo done", "Whether all cargo is on its goal", |v| v.cargo().is_done),
    flag("cargo borne", "Whether a creature bears the cargo", |v| v.cargo().is_borne(v.state)),
    count("hours to fog", 1, 8, "Hours to the nearest fog that may hide the cargo", |v| n(v.distance(v.nearest_of(v.suspect_fog().iter())?))),
    count("fog to search", 0, 15, "Fog tokens that may hide the cargo", |v| n(v.suspect_fog().len())),
    count("lead over foe", -20, 10, "The whole team's value less the foe's, in an average round", |v| Some(v.lead_over_foe()?.round() as i64)),
    count("strength in purses", 0, 12, "The strength that the team's gold could buy", |v| n(v.strength_in_purses())),
    count("hours to foe", 0, 12, "Hours to the foe, or to where it will appear", |v| v.hours_to(Some(v.foe()?.space))),
    count("ally hours to foe", 0, 24, "The others' hours to the foe, added up", |v| {
        let foe = v.foe()?.space;
        Some(v.state.team.without(v.hero).iter().map(|ally| i64::from(v.approach(ally, foe))).sum())
    }),
    odds("foe odds", "The chance in tenths to beat the foe beside whoever is there", |v| Some(v.odds(v.foe_space()?))),
    odds("foe team odds", "The chance in tenths if everybody who can goes there", |v| Some(v.team_odds(v.foe_space()?))),
    count("foe due", 1, 10, "The sunrise at which the foe enters the castle", |v| n(v.due(v.foe_space()?))),
    // Farmers, the prince and items
    flag("leads farmers", "Whether the hero leads a farmer", |v| v.leads_farmers()),
    count("hours to rescue", 0, 14, "Hours to fetch a farmer and get to the castle", |v| n(v.farmer()?.1)),
    count("prince to foe", 0, 4, "Hours to move the prince to the foe", |v| n(v.prince_hours(v.foe_space()?)?)),
    count("hours to best shop", 0, 10, "Hours to the merchant who asks least for strength", |v| n(v.distance(v.cheapest_merchant(v.hero)?.0))),
    count("hours to witch", 0, 10, "Hours to the witch, if the hero can pay for a brew", |v| n(v.distance(v.seller(Item::Brew)?))),
    count("brews", 0, 4, "Uses of brew that the hero has", |v| n(v.me.pack.uses(Item::Brew))),
    count("wineskins", 0, 4, "Uses of wineskin that the hero has", |v| n(v.skins())),
];

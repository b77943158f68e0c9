//! What a legend can be played with, but cannot have meant: cards that never come, and goals out of reach.

use super::script::Script;
use super::{Condition, Effect, Flaw, Hero, HeroSet, Letter, MAX_STRENGTH, Roads, Rules, Setup, Space, State};

/// What can happen in some game, found by following the cards until nothing more turns up.
struct Outlook<'a> {
    rules: &'a Rules,
    /// The letter that the narrator is sure to jump to N from, or else the last that has a card played.
    last: Letter,
    /// Each with the first letter at which it can be played.
    scripts: Vec<(Script, Letter)>,
    effects: Vec<(&'a Effect, Letter)>,
}

/// The effects of a script that nobody can cancel.
fn certain(script: Script, rules: &Rules) -> impl Iterator<Item = &Effect> {
    let effects = script.effects(rules.scenario()).iter();
    effects.take_while(|effect| {
        !effect.parts().iter().any(|part| matches!(part, Effect::Shieldable | Effect::Ransom { .. }))
    })
}

impl<'a> Outlook<'a> {
    fn new(rules: &'a Rules) -> Self {
        let scenario = rules.scenario();
        let jumps = |letter: &Letter| certain(Script::Letter(*letter), rules).any(|effect| *effect == Effect::JumpToN);
        let letters = Letter::all().filter(|&letter| letter < Letter::LAST);
        let last = letters.reduce(|last, letter| if jumps(&last) { last } else { letter }).unwrap_or_default();
        let mut outlook = Outlook { rules, last, scripts: Vec::new(), effects: Vec::new() };
        loop {
            let scripts: Vec<_> =
                Script::all(scenario).filter_map(|script| Some((script, outlook.cue(script)?))).collect();
            let mut effects = Vec::new();
            for &(script, letter) in &scripts {
                script.effects(scenario).iter().for_each(|effect| outlook.follow(effect, letter, &mut effects));
            }
            if scripts == outlook.scripts && effects.len() == outlook.effects.len() {
                return outlook;
            }
            (outlook.scripts, outlook.effects) = (scripts, effects);
        }
    }

    fn follow(&self, effect: &'a Effect, letter: Letter, found: &mut Vec<(&'a Effect, Letter)>) {
        match effect {
            Effect::If(condition, inner) if self.why_never(condition).is_none() => self.follow(inner, letter, found),
            Effect::Roll(effects) => effects.iter().for_each(|inner| self.follow(inner, letter, found)),
            _ => found.push((effect, letter)),
        }
    }

    fn cue(&self, script: Script) -> Option<Letter> {
        let legend = self.rules.legend();
        match script {
            Script::Setup | Script::Card(_) => Some(Letter::FIRST),
            Script::Letter(letter) => (letter <= self.last).then_some(letter),
            Script::Fog(token) => (legend.fog[usize::from(token)].0 > 0).then_some(Letter::FIRST),
            Script::Trigger(index) => self.why_never_fired(index).is_none().then_some(Letter::FIRST),
            Script::Side(card) => {
                let cues = self.effects.iter().filter_map(|&(effect, from)| match effect {
                    Effect::Play(name) => Some((name, from)),
                    Effect::At(letter, name) if from < *letter && *letter <= self.last => Some((name, *letter)),
                    _ => None,
                });
                cues.filter(|(name, _)| legend.side_card_named(name) == Some(card)).map(|cue| cue.1).min()
            }
        }
    }

    /// The roads as they are sure to be once a letter's card has been played.
    fn roads(&self, letter: Letter) -> Roads {
        let scenario = self.rules.scenario();
        let scripts =
            [Script::Setup].into_iter().chain(Letter::all().filter(|&other| other <= letter).map(Script::Letter));
        let cuts = scripts.flat_map(|script| certain(script, self.rules)).filter_map(|effect| match *effect {
            Effect::Cut(a, b) => Some((a, b)),
            _ => None,
        });
        Roads::new(&scenario.board, &cuts.collect::<Vec<_>>())
    }

    fn is_cut_off(&self, space: Space) -> bool {
        let (roads, figures) = (self.roads(Letter::FIRST), self.rules.figures());
        Hero::ALL.iter().all(|&hero| roads.distance(figures.hero(hero).rank, space) == Roads::FAR)
    }

    fn why_never_fired(&self, trigger: u8) -> Option<String> {
        let legend = self.rules.legend();
        let condition = &legend.triggers[usize::from(trigger)].0;
        let is_the_win = matches!(condition, Condition::Defeated(_) | Condition::Delivered(_))
            && legend.cargo.len() + legend.foes.len() == 1
            && !legend.judged_at_n;
        self.why_never(condition).or_else(|| is_the_win.then(|| "the game is won before it".into()))
    }

    fn why_never(&self, condition: &Condition) -> Option<String> {
        match condition {
            Condition::WitchFound => self
                .effects
                .iter()
                .all(|(effect, _)| **effect != Effect::Witch)
                .then(|| "no card brings the witch".into()),
            Condition::HeroOn(space) => self.is_cut_off(*space).then(|| format!("no hero can get to {space}")),
            Condition::Delivered(name) => {
                let goal = self.rules.cargo(self.rules.legend().cargo_named(name)?).goal;
                let mut entries =
                    self.effects.iter().filter_map(|&(effect, letter)| Some((effect.brings_cargo(name)?, letter)));
                let Some(first) = entries.next() else {
                    return Some(format!("no card that is ever played brings the {name}"));
                };
                let stranded =
                    |(at, letter)| self.roads(letter).distance(at, goal) == Roads::FAR || self.is_cut_off(at);
                (stranded(first) && entries.all(stranded))
                    .then(|| format!("no way leads the {name} from {} to {goal}", first.0))
            }
            Condition::Defeated(name) => {
                let mut entries =
                    self.effects.iter().filter(|(effect, _)| effect.brings_foe(name).is_some()).peekable();
                if entries.peek().is_none() {
                    return Some(format!("no card that is ever played brings the {name}"));
                }
                entries.map(|(effect, _)| self.why_unbeaten(name, effect)).collect::<Option<Vec<_>>>()?.pop()
            }
        }
    }

    fn why_unbeaten(&self, name: &str, champion: &Effect) -> Option<String> {
        let &Effect::Champion { at, strength, .. } = champion else { return None };
        // A doubled black die and a herb are the most that items add, and the prince adds 4.
        let best = |heroes: u16| heroes * (u16::from(MAX_STRENGTH) + if self.rules.cast().items { 28 } else { 6 }) + 4;
        let beyond =
            (2..).zip(strength.unwrap_or_default()).find(|&(heroes, strength)| u16::from(strength) + 1 >= best(heroes));
        let too_strong =
            beyond.map(|(heroes, strength)| format!("{heroes} heroes can never beat a strength of {strength}"));
        let inside = (at == Space::CASTLE).then(|| format!("the {name} appears in the castle"));
        too_strong.or(inside).or_else(|| self.is_cut_off(at).then(|| format!("no hero can get to the {name} on {at}")))
    }
}

impl Rules {
    /// The mistakes that do not keep a legend from being played.
    pub fn dead_ends(&self) -> Vec<Flaw> {
        let (outlook, scenario, legend) = (Outlook::new(self), self.scenario(), self.legend());
        let mut flaws = Vec::new();
        let cargo =
            legend.cargo.iter().enumerate().map(|(i, cargo)| ("cargo", i, Condition::Delivered(cargo.name.clone())));
        let foes = legend.foes.iter().enumerate().map(|(i, foe)| ("foes", i, Condition::Defeated(foe.clone())));
        for (field, index, goal) in cargo.chain(foes) {
            let (path, why) = (["legend", field, &index.to_string()], outlook.why_never(&goal));
            flaws.extend(why.map(|why| Flaw::new(&path, format_args!("this goal cannot be reached: {why}"))));
        }
        let ending = |seed| State::new(self, Setup { heroes: HeroSet::ALL, seed, scatter: false }, &mut ()).outcome();
        if let Some(outcome) = (0..32).map(ending).reduce(Option::and).flatten() {
            flaws.push(Flaw::new(
                &["legend", "setup"],
                format_args!("the game is over before it begins ({})", outcome.name()),
            ));
        }
        for script in Script::all(scenario).filter(|&script| outlook.cue(script).is_none()) {
            let cause = match script {
                Script::Letter(Letter::LAST) => "this card is never played: the game ends on N".into(),
                Script::Letter(_) => format!("this card is never played: the narrator jumps to N at {}", outlook.last),
                Script::Fog(_) => "this token is never found: there are none of it".into(),
                Script::Trigger(index) => {
                    let why = outlook.why_never_fired(index).unwrap_or_default();
                    format!("this trigger can never fire: {why}")
                }
                _ => "this card is never played: no card that is played calls for it in time".into(),
            };
            flaws.push(Flaw::new(&script.path(scenario), cause));
        }
        for (script, index, effect) in scenario.effects() {
            let cause = match (effect, outlook.cue(script)) {
                (Effect::If(condition, _), Some(_)) => {
                    outlook.why_never(condition).map(|why| format!("this condition never holds: {why}"))
                }
                (Effect::At(letter, _), Some(from)) if *letter <= from || *letter > outlook.last => {
                    Some(format!("the narrator never plays a card on {letter} after this"))
                }
                _ => None,
            };
            flaws.extend(cause.map(|cause| Flaw::new(&scenario.path(script, index), cause)));
        }
        flaws
    }
}

//! A card's questions: whether each is asked at all, and what its answer does.

use super::script::Task;
use super::{Action, Amount, Event, Hero, HeroSet, Item, Pot, Prompt, Rules, Space, Stat, State, Whereabouts, Witness};

impl State {
    /// What a hero could put toward a toll.
    fn means(&self, hero: Hero, gold: bool) -> u16 {
        let sheet = &self.heroes[hero];
        u16::from(sheet.willpower - 1) + if gold { sheet.gold.into() } else { 0 }
    }

    pub(super) fn share(&self, pot: Pot, left: u8, among: HeroSet) -> Option<Prompt> {
        let among = among.filter(|hero| match pot {
            Pot::Loss(Stat::Gold) => self.heroes[hero].gold > 0,
            Pot::Toll { gold } => self.means(hero, gold) > 0,
            _ => true,
        });
        (left > 0 && !among.is_empty()).then_some(Prompt::Share { pot, left, among })
    }

    pub(super) fn hand(&self, item: Item, left: u8) -> Option<Prompt> {
        (left > 0 && self.team.iter().any(|hero| self.can_receive(hero, item))).then_some(Prompt::Hand { item, left })
    }

    fn first_payer(&self, among: HeroSet, (stat, price): Amount) -> Option<Hero> {
        among.iter().find(|&hero| self.heroes[hero].can_pay(stat, price))
    }

    pub(super) fn offer(&self, among: HeroSet, pay: Amount, gain: Amount) -> Option<Prompt> {
        Some(Prompt::Offer { to: self.first_payer(among, pay)?, pay, gain })
    }

    pub(super) fn offer_wares(&self, among: HeroSet, pay: Amount) -> Option<Prompt> {
        Some(Prompt::Wares { to: self.first_payer(among, pay)?, pay })
    }

    pub(super) fn offer_gamble(among: HeroSet, stat: Stat, by: [i8; 6]) -> Option<Prompt> {
        (!among.is_empty()).then_some(Prompt::Gamble { among, stat, by })
    }

    pub(super) fn pick(left: u8, among: HeroSet, pay: Amount, gain: Amount, must: bool) -> Option<Prompt> {
        (left > 0 && !among.is_empty()).then_some(Prompt::Pick { left, among, pay, gain, must })
    }

    pub(super) fn scout(&self, left: u8) -> Option<Prompt> {
        (left > 0 && !(self.fog() - self.seen_fog).is_empty()).then_some(Prompt::Scout { left })
    }

    pub(super) fn ward(&self, among: HeroSet) -> Option<Prompt> {
        self.shield_bearers(among).first().map(Prompt::Ward)
    }

    pub(super) fn ransom(&self, price: u8, gold: bool) -> Option<Prompt> {
        let means: u16 = self.team.iter().map(|hero| self.means(hero, gold)).sum();
        (means >= price.into()).then_some(Prompt::Ransom { price, gold })
    }

    pub(super) fn trade(&mut self, hero: Hero, pay: Amount, gain: Amount, witness: &mut impl Witness) {
        self.change(hero, pay.0, -i16::from(pay.1), witness);
        self.change(hero, gain.0, gain.1.into(), witness);
    }

    pub(super) fn reveal(&mut self, space: Space, witness: &mut impl Witness) {
        if let Some(token) = self.chance.fog_on(space).filter(|_| !self.seen_fog.contains(space)) {
            self.seen_fog.insert(space);
            witness.see(Event::Fog { space, token, triggered: false });
        }
    }

    /// Drops what is left of the card that is being played.
    fn cancel_card(&mut self, witness: &mut impl Witness) {
        if let Some(Task::Run(..)) = self.agenda.last() {
            self.agenda.pop();
        }
        witness.see(Event::Averted);
    }

    /// Gives the card's next question if it has one.
    pub(super) fn answer(&mut self, rules: &Rules, action: Action, witness: &mut impl Witness) -> Option<Prompt> {
        let chooser = self.chooser();
        let later = self.team.filter(|hero| hero > chooser);
        match (self.prompt, action) {
            (Prompt::Share { pot, left, among }, Action::Assign(hero, stat)) => {
                self.change(hero, stat, if matches!(pot, Pot::Loss(_) | Pot::Toll { .. }) { -1 } else { 1 }, witness);
                self.share(pot, left.saturating_sub(1), among)
            }
            (Prompt::Hand { item, left }, Action::Choose(hero)) => {
                self.issue(item, Some(hero), self.heroes[hero].space, witness);
                self.hand(item, left.saturating_sub(1))
            }
            (Prompt::Offer { to, pay, gain }, _) => {
                if action == Action::Accept {
                    self.trade(to, pay, gain, witness);
                }
                self.offer(later, pay, gain)
            }
            (Prompt::Wares { to, pay }, _) => {
                if let Action::Buy(item) = action {
                    self.trade(to, pay, Amount::default(), witness);
                    self.issue(item, Some(to), self.heroes[to].space, witness);
                }
                self.offer_wares(later, pay)
            }
            (Prompt::Gamble { among, stat, by }, _) => {
                if action == Action::Accept {
                    self.gamble(chooser, stat, by, witness);
                }
                Self::offer_gamble(among.without(chooser), stat, by)
            }
            (Prompt::Pick { left, among, pay, gain, must }, Action::Choose(hero)) => {
                self.trade(hero, pay, gain, witness);
                Self::pick(left.saturating_sub(1), among.without(hero), pay, gain, must)
            }
            (Prompt::Scout { left }, Action::Reveal(space)) => {
                self.reveal(space, witness);
                self.scout(left.saturating_sub(1))
            }
            (Prompt::Foresee(card), Action::Accept) => {
                self.props.next_card = Some(card);
                None
            }
            (Prompt::Ward(hero), Action::Accept) => {
                self.wear_shield(rules, hero, witness);
                self.cancel_card(witness);
                None
            }
            (Prompt::Ward(_), _) => self.ward(later),
            (Prompt::Ransom { price, gold }, Action::Accept) => {
                self.cancel_card(witness);
                self.share(Pot::Toll { gold }, price, self.team)
            }
            (Prompt::Abandon, Action::Abandon(space)) => {
                let there =
                    (0..self.props.farmers.len()).filter(|&i| self.space_of(self.props.farmers[i]) == Some(space));
                let unled = there.min_by_key(|&i| self.props.farmers[i] != Whereabouts::On(space))?;
                self.props.farmers.remove(unled);
                witness.see(Event::FarmerLost(space));
                None
            }
            _ => None,
        }
    }
}

use super::{Pack, Space, Stat};

pub const FREE_HOURS: u8 = 7;
pub const LAST_HOUR: u8 = 10;
pub const MAX_STRENGTH: u8 = 14;
pub const MAX_WILLPOWER: u8 = 20;

/// The willpower that each hour of overtime costs today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overtime(pub(super) [u8; (LAST_HOUR - FREE_HOURS) as usize]);

impl Overtime {
    pub(super) const BARRED: u8 = u8::MAX;
}

impl Default for Overtime {
    fn default() -> Self {
        Overtime([2; _])
    }
}

/// What a hero's board and time marker show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub space: Space,
    pub strength: u8,
    pub willpower: u8,
    pub gold: u8,
    /// Hours used today.
    pub hour: u8,
    pub overtime: Overtime,
    pub pack: Pack,
}

impl Sheet {
    pub(super) fn starting_on(space: Space) -> Self {
        Sheet { space, strength: 1, willpower: 7, ..Sheet::default() }
    }

    pub fn stat(&self, stat: Stat) -> u8 {
        match stat {
            Stat::Strength => self.strength,
            Stat::Willpower => self.willpower,
            Stat::Gold => self.gold,
        }
    }

    /// The price of each overtime hour that is still to come.
    fn overtime_ahead(&self) -> &[u8] {
        self.overtime.0.get(self.hour.saturating_sub(FREE_HOURS).into()..).unwrap_or_default()
    }

    pub fn has_an_hour(&self) -> bool {
        self.hour < FREE_HOURS || self.overtime_ahead().first().is_some_and(|&cost| cost < self.willpower)
    }

    pub fn free_hours(&self) -> u8 {
        FREE_HOURS.saturating_sub(self.hour) + self.overtime_ahead().iter().take_while(|&&cost| cost == 0).count() as u8
    }

    /// Free hours, and the overtime that willpower can pay for.
    pub fn hours_left(&self) -> u8 {
        let paid =
            self.overtime_ahead().iter().scan(self.willpower, |left, &cost| (cost < *left).then(|| *left -= cost));
        FREE_HOURS.saturating_sub(self.hour) + paid.count() as u8
    }

    /// The sheet after spending `hours`, which must be among those left.
    pub fn after(mut self, hours: u8) -> Self {
        let overtime = hours.saturating_sub(FREE_HOURS.saturating_sub(self.hour));
        let spent = self.overtime_ahead().iter().take(overtime.into());
        self.willpower = spent.fold(self.willpower, |left, &cost| left.saturating_sub(cost));
        self.hour += hours;
        self
    }

    /// Nobody may pay their last point of willpower or strength.
    pub fn can_pay(&self, stat: Stat, amount: u8) -> bool {
        self.stat(stat).checked_sub(amount).is_some_and(|left| left > 0 || stat == Stat::Gold)
    }

    /// Moves a marker along its track, and says whether that knocked the hero out.
    pub(super) fn change(&mut self, stat: Stat, by: i16) -> bool {
        let moved = i16::from(self.stat(stat)) + by;
        let within = |low: u8, high: u8| moved.clamp(low.into(), high.into()) as u8;
        match stat {
            Stat::Strength => self.strength = within(1, MAX_STRENGTH),
            Stat::Willpower => self.willpower = within(0, MAX_WILLPOWER),
            Stat::Gold => self.gold = within(0, u8::MAX),
        }
        let knocked_out = self.willpower == 0;
        if knocked_out {
            self.strength = (self.strength - 1).max(1);
            self.willpower = 3;
        }
        knocked_out
    }
}

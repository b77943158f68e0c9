//! The log and the timeline, two ways to jump through a game.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::andor::{Action, Event, Outcome};
use crate::tui::app::App;
use crate::tui::grid::{Grid, Row, rest};
use crate::tui::pane::{Motion, Pane};
use crate::tui::theme::{ACCENT, BAD, FAINT, GOLD, GOOD, PLAIN, STRONG};
use crate::tui::ui::{Cut, Target, Ui, pillar};

enum Entry<'a> {
    Decision(&'a crate::agent::Memo),
    Action(Action),
    Event(&'a Event),
}

impl App {
    /// Each line with the step that it comes from. The opening comes from none.
    fn log(&self) -> Vec<(Option<usize>, Entry<'_>)> {
        let history = self.desk.timeline().history();
        let worth_a_line = |event: &&Event| !matches!(event, Event::Appeared { .. } if !history.setup.scatter);
        let mut lines: Vec<_> =
            history.opening.iter().filter(worth_a_line).map(|event| (None, Entry::Event(event))).collect();
        for (index, step) in history.steps().iter().enumerate() {
            let turned = matches!(step.action, Action::TurnDie(_)).then_some(Entry::Action(step.action));
            let own = step.memo.as_deref().map(Entry::Decision).or(turned);
            // A decision's line says how it shared points out.
            let events = step.events.iter().filter(worth_a_line).filter(|event| {
                !(matches!(step.action, Action::Assign(..)) && matches!(event, Event::Changed { by: 1, .. }))
            });
            lines.extend(own.into_iter().chain(events.map(Entry::Event)).map(|entry| (Some(index), entry)));
        }
        lines
    }

    /// The selected line or else the newest that lies behind the cursor.
    fn log_line(&self, log: &[(Option<usize>, Entry)]) -> usize {
        let cursor = Some(self.desk.timeline().cursor());
        self.game
            .log_line
            .unwrap_or(log.partition_point(|(step, _)| *step < cursor).saturating_sub(1))
            .min(log.len().saturating_sub(1))
    }

    pub(super) fn go_in_log(&mut self, motion: Motion) {
        let log = self.log();
        self.game.log_line = Some(self.game.scrolls[3].moved(self.log_line(&log), motion, log.len()));
    }

    /// To the decision that the selected line follows from.
    pub(super) fn jump_to_log_line(&mut self) {
        let log = self.log();
        let step = log.get(self.log_line(&log)).and_then(|(step, _)| *step).unwrap_or(0);
        let decision =
            self.desk.timeline().history().decisions().rfind(|&(other, _)| other <= step).map(|(step, _)| step);
        self.desk.seek(decision.unwrap_or(0));
    }

    pub(super) fn draw_log(&self, ui: &mut Ui, mut area: Rect) {
        let (log, focused, rules) = (self.log(), self.focus() == Pane::Log, &self.desk.rules);
        let (history, cursor) = (self.desk.timeline().history(), self.desk.timeline().cursor());
        ui.heading(&mut area, "Log", focused);
        let selected = Some((self.log_line(&log), None));
        Grid {
            pane: Pane::Log,
            fields: vec![rest("")],
            rows: log.len(),
            selected,
            focused,
            scroll: &self.game.scrolls[3],
        }
        .draw(ui, area, |index| {
            let (step, entry) = &log[index];
            let state = &history.game(step.unwrap_or(0)).state;
            let (text, style) = match entry {
                Entry::Decision(memo) => {
                    let deed = memo.deed.describe_at(rules, state);
                    (format!("{}: {deed} [{}]", state.chooser(), memo.label()), PLAIN)
                }
                Entry::Action(action) => (format!("  {}: {}", state.chooser(), action.describe(rules)), PLAIN),
                Entry::Event(event) => (format!("  {}", event.describe(rules)), event_style(event)),
            };
            Row::new([text], if *step >= Some(cursor) { FAINT } else { style })
        });
    }

    /// The game from left to right, a mark for each decision, with the chance to win above it once that is known.
    pub(super) fn draw_timeline(&self, ui: &mut Ui, mut area: Rect) {
        let timeline = self.desk.timeline();
        let steps: Vec<usize> = timeline.history().decisions().map(|(step, _)| step).collect();
        let branch = if timeline.branches().len() > 1 {
            format!(", branch {} of {}", timeline.current() + 1, timeline.branches().len())
        } else {
            String::new()
        };
        let title = match self.desk.review() {
            Some(review) if review.is_running() => {
                format!("Chance to win: estimating, {:.0}%", 100.0 * review.findings().progress)
            }
            Some(_) if !self.desk.is_review_current() => "Chance to win, out of date".into(),
            Some(_) => "Chance to win; ▒ is what a choice gave away".into(),
            None => "Timeline".into(),
        };
        ui.heading(
            &mut area,
            &format!("{title} · {} of {} decisions{branch}", timeline.decisions_made(), steps.len()),
            false,
        );
        let mut axis = area.cut_bottom(1);
        let scale = area.cut_left(5);
        axis.cut_left(5);
        let findings = self.desk.review().map(|review| (&review.steps, review.findings()));
        if findings.is_some() {
            ui.line(scale, "100%", FAINT);
            ui.line({ scale }.cut_bottom((scale.height > 1).into()), "  0%", FAINT);
        }
        let (slots, columns) = ((steps.len() + 1).max(40), usize::from(axis.width));
        let mut day = 0;
        for column in 0..columns {
            let covered = column * slots / columns..((column + 1) * slots / columns).max(column * slots / columns + 1);
            let (x, here) = (axis.x + column as u16, covered.contains(&timeline.decisions_made()));
            let Some(&step) = steps
                .get(covered.start)
                .or((covered.start == steps.len()).then_some(&timeline.history().steps().len()))
            else {
                break;
            };
            let today = timeline.history().game(step).state.day;
            let first_of_slot = column == 0 || (column - 1) * slots / columns != covered.start;
            let (mark, style) = match std::mem::replace(&mut day, today) != today {
                _ if here && first_of_slot => ("▲".into(), ACCENT),
                true => ((today % 10).to_string(), STRONG),
                false => ("·".into(), FAINT),
            };
            ui.line(Rect { x, width: 1, ..axis }, &mark, style);
            ui.target(Rect { x, width: 1, ..area.union(axis) }, Target::Step(step));
            let Some((reviewed, findings)) = &findings else { continue };
            let known = steps[covered.start..covered.end.min(steps.len())]
                .iter()
                .filter_map(|step| findings.appraisals.get(reviewed.binary_search(step).ok()?));
            let Some(appraisal) = known.max_by(|a, b| {
                (a.is_mistake(), a.regret())
                    .partial_cmp(&(b.is_mistake(), b.regret()))
                    .unwrap_or(std::cmp::Ordering::Equal)
            }) else {
                continue;
            };
            for row in 0..area.height {
                let [played, best] =
                    [appraisal.played(), appraisal.best()].map(|trial| pillar(trial.chance().into(), row, area.height));
                let (glyph, style) = if appraisal.is_mistake() && played != best {
                    ("▒", BAD)
                } else {
                    (played, if here { ACCENT } else { GOOD })
                };
                ui.glyph(x, area.bottom() - 1 - row, glyph, style);
            }
        }
    }
}

pub fn event_style(event: &Event) -> Style {
    match event {
        Event::Sunrise { .. } | Event::Narrator(_) | Event::SideCard(_) | Event::Triggered(_) | Event::Risen(_) => GOLD,
        Event::Defeated { .. } | Event::FarmerRescued | Event::Ended(Outcome::Won) => GOOD,
        Event::Breached { .. } | Event::FarmerLost(_) | Event::KnockedOut(_) | Event::Ended(_) => BAD,
        _ => PLAIN,
    }
}

//! The decision pane: the plans, the cases behind the selected plan, and the selected case's breakdown.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panel::Panel;
use crate::agent::{Next, Plan, Style as AgentStyle, Trial};
use crate::andor::Outcome;
use crate::tui::app::App;
use crate::tui::grid::{Field, Grid, Row, left, rest, right};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::theme::{self, ACCENT, BAD, FAINT, GOOD, NOTE, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui, bar, shown};

/// From this width the plans and the cases stand side by side.
const TWO_COLUMNS: u16 = 78;

impl App {
    /// Who chooses, and what they are about to do.
    pub(super) fn draw_headline(&self, ui: &mut Ui, mut area: Rect) {
        let mut line = area.cut_top(1);
        let (state, rules) = (&self.desk.timeline().game().state, &self.desk.rules);
        let hero = state.chooser();
        let deed = match (self.desk.pending(), state.outcome()) {
            (_, Some(outcome)) => {
                return ui.line(
                    line,
                    &outcome.describe(rules),
                    if outcome == Outcome::Won { GOOD.bold() } else { BAD.bold() },
                );
            }
            _ if self.desk.is_thinking() => "thinking…".into(),
            (Next::Decide(decision), _) => decision.deed.describe(rules, state.heroes[hero].space),
            (Next::Act(action), _) => action.describe(rules),
            (Next::Over, _) => String::new(),
        };
        ui.write(&mut line, &format!("{hero:?}"), theme::hero(hero));
        let time = || format!("day {} hour {}", state.day, state.heroes[hero].hour);
        ui.write(&mut line, &format!(" {} ", state.question(&self.desk.rules).unwrap_or_else(time)), PLAIN);
        ui.line(if area.is_empty() { line } else { area }, &format!("→ {deed}"), ACCENT);
    }

    /// The move that the rollouts at the largest drop speak for, and a sentence on it and on the coach's choice.
    pub(super) fn advice(&self) -> Option<(Plan, String)> {
        let review = self.desk.review()?;
        let findings = review.findings();
        let drop = findings.drop.filter(|drop| review.steps[drop.decision] == self.desk.timeline().cursor())?;
        let (appraisal, (plan, deed)) = (&findings.appraisals[drop.decision], findings.coach.as_ref()?);
        let percent = |trial: &Trial| format!("{:.0}%", 100.0 * trial.chance());
        let culprit = appraisal
            .culprit()
            .map_or(String::new(), |(id, chance)| format!("Without {id} the cases win {:.0}%. ", 100.0 * chance));
        let tried = appraisal.trials.iter().find(|trial| trial.plan == *plan && trial.plan != appraisal.best().plan);
        let won = tried.map_or(String::new(), |trial| format!(", after which the cases win {}", percent(trial)));
        let how = if *deed == plan.to_string() { won } else { format!(": {deed}{won}") };
        let (best, played) = (appraisal.best(), appraisal.played());
        let rollouts = if drop.by_choice {
            format!("\"{}\" wins {}, the move played {}. ", best.plan, percent(best), percent(played))
        } else {
            String::new()
        };
        Some((
            if drop.by_choice { &best.plan } else { plan }.clone(),
            format!("{rollouts}{culprit}The coach would play \"{plan}\"{how}."),
        ))
    }

    /// What there is to say of the pending decision, the most pressing first.
    pub(super) fn remarks(&self) -> Vec<(String, Style)> {
        let (timeline, rules) = (self.desk.timeline(), &self.desk.rules);
        let mut remarks = Vec::new();
        if let Some(memo) =
            timeline.recorded().and_then(|step| step.memo.as_deref()).filter(|_| self.desk.parts_from_record())
        {
            let state = &timeline.game().state;
            let deed = memo.deed.describe_at(rules, state);
            let nearest = memo
                .cases
                .0
                .first()
                .map_or(String::new(), |(id, similarity)| format!(", nearest case {id} {similarity:.3}"));
            remarks.push((format!("Was: {deed} [{}{nearest}]", memo.label()), NOTE));
        }
        remarks.extend(self.advice().map(|(_, text)| (text, NOTE)));
        let supposed: Vec<String> =
            self.desk.suppositions().iter().map(|(name, value)| format!("{name} = {value}")).collect();
        remarks.extend(
            (!supposed.is_empty()).then(|| (format!("Supposing {}; Esc ends that.", supposed.join(", ")), NOTE)),
        );
        remarks.push((
            match (self.panel(), self.desk.pending()) {
                (Ok(panel), _) => panel.why.sentence(),
                (_, Next::Over) => "w finds the largest drop in the chance to win, and n starts a new game.".into(),
                (_, Next::Act(_)) => "This action needs no decision.".into(),
                _ if self.desk.style() == AgentStyle::Coach => {
                    "The coach plays the plan whose rollouts went best.".into()
                }
                _ => "A legal action, picked at random.".into(),
            },
            PLAIN,
        ));
        remarks
    }

    pub(super) fn draw_decision(&self, ui: &mut Ui, mut area: Rect) {
        self.draw_headline(ui, area.cut_top(if area.width < TWO_COLUMNS { 2 } else { 1 }));
        let (start, wide) = (area.y, area.width >= TWO_COLUMNS);
        self.remarks().iter().for_each(|(text, style)| ui.paragraph(&mut area, text, *style));
        area.cut_top((start + if wide { 1 } else { 2 }).saturating_sub(area.y));
        let Ok(panel) = self.panel() else { return self.draw_trials(ui, area) };
        let rows = |wanted: usize, most: u16| (wanted.min(99) as u16 + 2).min(most);
        let (plans, cases) = (panel.why.vote().candidates.len(), panel.cases.len());
        let (plans, cases) = if wide {
            let mut top = area.cut_top(rows(plans.max(cases).max(3), (area.height * 9 / 20).max(5)));
            let plans = top.cut_left(top.width - 38);
            top.cut_left(1);
            (plans, top)
        } else {
            let third = area.height * 3 / 10;
            (area.cut_top(rows(plans, third)), area.cut_top(rows(cases, third)))
        };
        self.draw_plans(ui, plans, &panel);
        self.draw_voters(ui, cases, &panel);
        self.draw_parts(ui, area, &panel);
    }

    fn list(
        &self,
        ui: &mut Ui,
        area: &mut Rect,
        title: &str,
        pane: Pane,
        fields: Vec<Field>,
        (rows, selected): (usize, Option<usize>),
    ) -> Grid<'_> {
        let focused = self.focus() == pane;
        ui.heading(area, title, focused);
        Grid {
            pane,
            fields,
            rows,
            selected: selected.map(|row| (row, None)),
            focused,
            scroll: &self.game.scrolls[pane as usize - Pane::Plans as usize],
        }
    }

    fn draw_trials(&self, ui: &mut Ui, mut area: Rect) {
        let Some(trials) = self.desk.decision().map(|decision| &decision.trials).filter(|trials| !trials.is_empty())
        else {
            return;
        };
        ui.heading(&mut area, "Rollouts", false);
        let fields = vec![left("plan", 16), right("won", 10), rest("")];
        Grid {
            pane: Pane::Plans,
            fields,
            rows: trials.len(),
            selected: Some((0, None)),
            focused: false,
            scroll: &Scroll::default(),
        }
        .draw(ui, area, |index| {
            let trial = &trials[index];
            Row::new(
                [
                    trial.plan.to_string(),
                    format!("{} of {}", trial.wins(), trial.scores.len()),
                    bar(trial.chance().into(), 12),
                ],
                PLAIN,
            )
        });
    }

    fn draw_plans(&self, ui: &mut Ui, mut area: Rect, panel: &Panel) {
        let (why, view) = (&panel.why, self.desk.view());
        let longest = (0..why.vote().candidates.len()).map(|place| why.name(place).len()).max().unwrap_or(0);
        let fields = vec![
            left("plan", (longest.min(99) as u16).min(area.width.saturating_sub(24)).max(4)),
            right("vote", 6),
            rest(""),
        ];
        let title = format!("Plans · {}", why.situation().name());
        let (pins, position) = (&self.desk.document.base().pins, self.desk.timeline().game().position(view.rules));
        let pin = pins.iter().find(|pin| pin.position == position);
        let review = self.desk.review().and_then(|review| {
            review.findings().appraisals.get(review.steps.binary_search(&self.desk.timeline().cursor()).ok()?).cloned()
        });
        let trials: Vec<&Trial> = self
            .desk
            .decision()
            .iter()
            .flat_map(|decision| &decision.trials)
            .chain(review.iter().flat_map(|found| &found.trials))
            .collect();
        self.list(ui, &mut area, &title, Pane::Plans, fields, (why.vote().candidates.len(), panel.plan)).draw(
            ui,
            area,
            |place| {
                let (candidate, grounding) = (why.candidate(place), why.grounding(&view, place));
                let note = grounding.map_or_else(
                    |misfit| misfit.to_string(),
                    |deed| {
                        let tried = trials.iter().find(|trial| trial.deed.actions == deed.actions);
                        let won = tried
                            .map_or(String::new(), |trial| format!("wins {}/{} · ", trial.wins(), trial.scores.len()));
                        let pinned = if pin.is_some_and(|pin| pin.plans.iter().any(|plan| plan == why.name(place))) {
                            "pinned · "
                        } else {
                            ""
                        };
                        format!("{pinned}{won}{}", deed.describe(view.rules, view.state.heroes[view.hero].space))
                    },
                );
                let (mark, style) = if why.chosen == Some(place) {
                    ("✓", GOOD)
                } else if grounding.is_ok() {
                    (" ", PLAIN)
                } else {
                    ("✗", FAINT)
                };
                let vote = if candidate.ruling.is_some() {
                    "ruling".into()
                } else {
                    format!("{:.1}", tenths(candidate.score))
                };
                Row { mark, ..Row::new([why.name(place).into(), vote, note], style) }
            },
        );
    }

    fn draw_voters(&self, ui: &mut Ui, mut area: Rect, panel: &Panel) {
        let (why, situation) = (&panel.why, panel.why.situation());
        let rival = panel
            .plan
            .and_then(|plan| why.rival(plan))
            .map_or(String::new(), |rival| format!(" against {}", situation.plan(rival)));
        let title = panel.plan.map_or("Cases".into(), |plan| format!("Cases on {}{rival}", why.name(plan)));
        let fields = vec![
            left("case", 10),
            right("sim", 5),
            right("say", 4),
            right("rating", 6),
            right("lead", 5),
            rest(if area.width > 44 { "its best" } else { "" }),
        ];
        self.list(ui, &mut area, &title, Pane::Voters, fields, (panel.cases.len(), panel.case)).draw(
            ui,
            area,
            |index| {
                let hit = panel.cases[index];
                let (id, best) =
                    (situation.id(hit.row).into(), situation.best_plan(hit.row).unwrap_or_default().into());
                let rating = panel.plan.and_then(|plan| situation.rating(hit.row, why.candidate(plan).plan));
                let Some(voter) = index.checked_sub(panel.rulings) else {
                    return Row {
                        mark: "◆",
                        ..Row::new(
                            [id, format!("{:.3}", hit.similarity), "rule".into(), shown(rating), String::new(), best],
                            NOTE,
                        )
                    };
                };
                let rating =
                    rating.map_or(format!("({})", situation.model().vote.unrated), |rating| rating.to_string());
                let (say, lead) = (
                    format!("{:.0}%", 100.0 * why.vote().says[voter]),
                    panel.plan.map_or(0.0, |plan| why.lead(voter, plan)),
                );
                Row::new(
                    [id, format!("{:.3}", hit.similarity), say, rating, format!("{:+.1}", tenths(lead)), best],
                    PLAIN,
                )
            },
        );
    }

    fn draw_parts(&self, ui: &mut Ui, mut area: Rect, panel: &Panel) {
        let situation = panel.why.situation();
        let title = panel.case.map(|case| panel.cases[case]).map_or("Attributes".into(), |hit| {
            format!("{} · shares add up to {:.3}", situation.id(hit.row), hit.similarity)
        });
        let (name, value) = if area.width >= 58 { (18, 7) } else { (area.width.saturating_sub(32), 5) };
        let loses = if area.width >= 60 { "loses" } else { "" };
        let fields = vec![
            left("attribute", name),
            right("now", value),
            right("case", value),
            right("sim", 4),
            right("weight", 6),
            right("share", 5),
            rest(loses),
        ];
        let (most, room) =
            (panel.parts.first().map_or(0.0, |(_, part)| part.loss()).max(0.02), area.width.saturating_sub(55).min(20));
        self.list(ui, &mut area, &title, Pane::Parts, fields, (panel.parts.len(), panel.part)).draw(
            ui,
            area,
            |index| {
                let (attribute, part) = (&situation.attributes()[panel.parts[index].0], &panel.parts[index].1);
                let cells = [
                    attribute.name.to_string(),
                    shown(part.query.as_ref()),
                    shown(part.case.as_ref()),
                    shown(part.similarity.map(|similarity| format!("{similarity:.2}"))),
                    format!("{:.2}", attribute.weight),
                    shown(part.similarity.map(|_| format!("{:.3}", part.share()))),
                    bar(part.loss() / most, room),
                ];
                Row::new(
                    cells,
                    if part.similarity.is_none() {
                        FAINT
                    } else if part.loss() > 0.0 {
                        STRONG
                    } else {
                        PLAIN
                    },
                )
            },
        );
    }
}

/// Rounded, and never a negative zero.
fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0 + 0.0
}

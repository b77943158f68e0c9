use ratatui::layout::Rect;
use ratatui::style::Style;

use super::choices;
use super::lobby::players;
use crate::agent::View;
use crate::andor::{Action, Event, Outcome, Prompt, Stage};
use crate::cbr::counted;
use crate::tui::app::App;
use crate::tui::game::{WIDE, draw_heroes, draw_heroes_briefly, draw_track, event_style, side_width};
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::map::Map;
use crate::tui::pane::Pane;
use crate::tui::theme::{self, ACCENT, BAD, FAINT, GOOD, NOTE, PLAIN};
use crate::tui::ui::{Cut, Ui, width, wrap};
use crate::workbench::{Party, Voice};

/// All that has been said and has happened, each line with its step.
pub fn talk(party: &Party) -> Vec<(usize, String, Style)> {
    let (history, rules) = (party.history(), party.rules());
    let mut lines: Vec<_> =
        history.opening.iter().map(|event| (0, event.describe(rules), event_style(event))).collect();
    let mut remarks = party.remarks.iter().peekable();
    for index in 0..=history.steps().len() {
        let mut spoke = false;
        while let Some(remark) = remarks.next_if(|remark| remark.step <= index) {
            spoke |= remark.voice == Voice::Agent;
            lines.push((
                index,
                remark.text.clone(),
                if remark.voice == Voice::Agent { ACCENT.not_bold() } else { NOTE },
            ));
        }
        let Some(step) = history.steps().get(index) else { break };
        let (state, shares) = (&history.game(index).state, matches!(step.action, Action::Assign(..)));
        let deed = step
            .memo
            .as_ref()
            .filter(|_| !spoke && step.action != Action::EndTurn)
            .map(|memo| memo.deed.describe_at(rules, state));
        lines.extend(
            deed.filter(|deed| !deed.is_empty()).map(|deed| (index, format!("{:?}: {deed}", state.chooser()), PLAIN)),
        );
        let events = step.events.iter().filter(|event| !(shares && matches!(event, Event::Changed { by: 1, .. })));
        lines.extend(events.map(|event| (index, event.describe(rules), event_style(event))));
    }
    lines.retain(|(_, text, _)| history.setup.scatter || !text.contains(" appears on "));
    lines
}

/// What has changed since a step, in a line.
fn summary(party: &Party, since: usize) -> String {
    let (then, now) = (&party.history().game(since).state, &party.now().state);
    let kills = |state: &crate::andor::State| usize::from(state.defeated.iter().sum::<u8>());
    let news = [
        (now.day > then.day).then(|| format!("day {} has begun", now.day)),
        (kills(now) > kills(then)).then(|| format!("{} defeated", counted(kills(now) - kills(then), "creature"))),
        (now.letter > then.letter).then(|| format!("the narrator is on {}", now.letter)),
        (now.shields > then.shields).then(|| "a farmer is home".into()),
        (now.shields < then.shields)
            .then(|| format!("{} lost", counted((then.shields - now.shields).into(), "shield"))),
    ];
    news.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_play(&self, ui: &mut Ui, mut area: Rect) -> String {
        let Some(sitting) = self.play.visit.sitting() else { return self.draw_lobby(ui, area) };
        let (party, person) = (sitting.party(), &self.play.visit.person);
        let (view, lines) = (View::new(party.rules(), party.now()), talk(&party));
        self.play.drawn.set(party.history().steps().len());
        let since = party.last_choice(person).unwrap_or(0);
        let is_wide = area.width >= WIDE.0 && area.height >= WIDE.1;
        let mut side = area.cut_right(if is_wide { side_width(area.width) + 1 } else { 0 });
        side.cut_left(1);

        let mut top = area.cut_top(1);
        draw_track(ui, &mut top, view.rules, view.state);
        ui.write_right(&mut top, &format!("table {}", sitting.number), FAINT);
        self.draw_prompt_line(ui, area.cut_bottom(1), &party, since);
        if is_wide {
            draw_heroes(ui, &mut side, view.rules, view.state);
            ui.paragraph(&mut side, &players(&party), FAINT);
            self.draw_talk(ui, side, &lines, since);
        } else {
            draw_heroes_briefly(ui, area.cut_bottom(1), view.state);
        }
        let walk = self.play.space.filter(|_| party.awaits(person)).map(|space| choices::walk(&view, space));
        if !is_wide && self.focus() == Pane::Talk {
            ui.line(area.cut_top(1), &players(&party), FAINT);
            self.draw_talk(ui, area, &lines, since);
        } else {
            let steps = walk.iter().flat_map(|walk| walk.deed.iter().flat_map(|deed| deed.route()));
            let route = std::iter::once(view.state.heroes[view.hero].space).chain(steps).collect();
            Map { selected: self.play.space, route, ..Map::of(view.rules, view.state) }.draw(ui, area);
        }
        self.draw_answers(ui, area, &party, &lines);
        match walk {
            Some(walk) => {
                let there = self.play.space.map(|space| view.state.contents(view.rules, space).join(", "));
                let there =
                    there.filter(|things| !things.is_empty()).map_or(String::new(), |things| format!(" · {things}"));
                let line = walk.deed.map_or_else(
                    |why| format!("You cannot {}: {why}.", walk.label),
                    |_| format!("Enter: {}", walk.detail),
                );
                line + &there
            }
            None if view.state.outcome().is_some() => {
                let (state, kills) = (view.state, counted(view.state.defeated.iter().sum::<u8>().into(), "kill"));
                format!(
                    "It ended on day {} at letter {}, after {kills}. w looks for the turning point.",
                    state.day, state.letter
                )
            }
            None if is_wide => String::new(),
            None => lines.last().map(|(_, text, _)| text.clone()).unwrap_or_default(),
        }
    }

    fn draw_prompt_line(&self, ui: &mut Ui, mut line: Rect, party: &Party, since: usize) {
        let (state, person) = (&party.now().state, &self.play.visit.person);
        if let Some(outcome) = state.outcome() {
            return ui.line(
                line,
                &outcome.describe(party.rules()),
                if outcome == Outcome::Won { GOOD.bold() } else { BAD.bold() },
            );
        }
        let hero = state.answerer(party.people());
        ui.write(&mut line, &format!("{hero:?}:"), theme::hero(hero));
        let (text, style) = match party.seats[hero].as_ref() {
            _ if party.awaits(person) => {
                let news = Some(summary(party, since))
                    .filter(|news| !news.is_empty())
                    .map_or(String::new(), |news| format!(" Since your last: {news}."));
                let hours = counted(state.heroes[hero].free_hours().into(), "hour");
                match state.prompt {
                    Prompt::Turn(Stage::Before) => (format!("Your move, with {hours} free.{news}"), ACCENT),
                    _ => (format!("Your choice.{news}"), ACCENT),
                }
            }
            Some(player) if !party.is_present(player) => {
                (format!("Waiting for {}, who is away. s can hand the seat to an agent.", player.name), NOTE)
            }
            Some(player) => (format!("Waiting for {}.", player.name), PLAIN),
            None => ("moving…".into(), PLAIN),
        };
        ui.line(line, &format!(" {text}"), style);
    }

    /// Over the foot of the map, under the last dice if there is a battle.
    fn draw_answers(&self, ui: &mut Ui, mut area: Rect, party: &Party, lines: &[(usize, String, Style)]) {
        let (answers, state) = (choices::answers(party, &self.play.visit.person, self.play.space), &party.now().state);
        if answers.is_empty() {
            return;
        }
        let recent = &lines[lines.len().saturating_sub(3)..];
        let mut panel = area.cut_bottom(answers.len().min(6) as u16 + recent.len() as u16 + 2);
        ui.clear(panel);
        ui.line(panel.cut_top(1), &"─".repeat(area.width.into()), FAINT);
        recent.iter().for_each(|(_, text, style)| ui.line(panel.cut_top(1), text, *style));
        ui.heading(
            &mut panel,
            &state.question(party.rules()).unwrap_or(
                if state.prompt == Prompt::Turn(Stage::After) {
                    "anything else here?"
                } else {
                    "on the way: g picks where to go next"
                }
                .into(),
            ),
            true,
        );
        let labels = answers.iter().map(|answer| width(&answer.label)).max().unwrap_or(0) + 1;
        let (fields, selected) =
            (vec![left("", labels), rest("")], Some((self.play.answers.row.min(answers.len() - 1), None)));
        Grid {
            pane: Pane::Board,
            fields,
            rows: answers.len(),
            selected,
            focused: true,
            scroll: &self.play.answers.scroll,
        }
        .draw(ui, panel, |row| Row::new([answers[row].label.clone(), answers[row].detail.clone()], PLAIN));
    }

    /// What came before the person's last move is faint.
    fn draw_talk(&self, ui: &mut Ui, mut area: Rect, lines: &[(usize, String, Style)], since: usize) {
        ui.heading(&mut area, "News and talk", self.focus() == Pane::Talk);
        ui.target(area, crate::tui::ui::Target::Pane(Pane::Talk));
        let shown = &lines[..self.play.talk.map_or(lines.len(), |last| (last + 1).min(lines.len()))];
        self.play.talk_scroll.follow(0, lines.len(), area.height.into());
        let wrapped = shown.iter().rev().flat_map(|(step, text, style)| {
            wrap(text, area.width).into_iter().rev().map(move |line| (line, if *step < since { FAINT } else { *style }))
        });
        let mut rows: Vec<_> = wrapped.take(area.height.into()).collect();
        rows.reverse();
        rows.into_iter().for_each(|(line, style)| ui.line(area.cut_top(1), line, style));
    }
}

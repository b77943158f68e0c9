//! A level in play, and what stands beside it.

use ratatui::layout::Rect;

use super::picture::{Picture, look};
use crate::sally::{Tile, Who};
use crate::tui::app::App;
use crate::tui::command::Command;
use crate::tui::pane::Pane;
use crate::tui::theme::{BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::tui::ui::{Cut, Target, Ui, wrap};

/// Cuts off the panel beside a picture.
pub(super) fn side(area: &mut Rect, least: u16) -> Rect {
    let panel = area.cut_right((area.width / 3).clamp(least, 56).min(area.width / 2));
    area.cut_right(1);
    panel
}

impl App {
    /// Gives a line for the status bar.
    pub(in crate::tui) fn draw_puzzles(&self, ui: &mut Ui, mut area: Rect) -> String {
        let (screen, attempt) = (&self.puzzles, self.puzzles.puzzle.attempt());
        if let Some(shelf) = &screen.shelf {
            return self.draw_shelf(ui, area, shelf);
        }
        let (level, (state, tilt)) = (attempt.level(), screen.puzzle.frame());
        let mut panel = side(&mut area, if screen.inspecting { 39 } else { 31 });
        let won = attempt.is_won() && !screen.puzzle.is_moving();
        let walls = match () {
            () if won => GOOD,
            () if attempt.is_dead_end() => BAD,
            () => FAINT,
        };
        ui.target(area, Target::Pane(Pane::Stage));
        Picture { state: Some(state), tilt, mark: attempt.mark(), walls, ..Picture::of(level.sketch()) }.draw(ui, area);

        let number = screen.puzzle.file.index().map_or(String::new(), |index| format!("{} · ", index + 1));
        ui.heading(&mut panel, &format!("{number}{}", level.sketch().name), self.focus() == Pane::Stage);
        self.draw_pair(ui, &mut panel);
        let gap = u16::from(!screen.inspecting);
        if won || attempt.is_dead_end() {
            panel.cut_top(gap);
            let (banner, words) = (panel.cut_top(1), if won { "SOLVED" } else { "DEAD END" });
            ui.line(banner, &format!("{words:^0$}", banner.width.into()), walls.bold().reversed());
        }
        if screen.inspecting {
            let rows = attempt.said().next().map_or(0, |words| wrap(words, panel.width).len());
            let mut talk = panel.cut_top((rows as u16).min(if panel.height > 24 { 6 } else { 2 }));
            attempt.said().take(1).for_each(|words| ui.paragraph(&mut talk, words, look(Tile::Start(Who::Sally))));
            self.draw_inspector(ui, panel);
        } else {
            panel.cut_top(gap);
            self.draw_sally_talk(ui, panel);
        }
        self.standing()
    }

    fn draw_pair(&self, ui: &mut Ui, panel: &mut Rect) {
        let (screen, attempt) = (&self.puzzles, self.puzzles.puzzle.attempt());
        let (level, (state, _)) = (attempt.level(), screen.puzzle.frame());
        for who in Who::BOTH {
            let mut line = panel.cut_top(1);
            ui.write(&mut line, if state.active == who { "▶ " } else { "  " }, STRONG);
            ui.write(&mut line, &format!("{who:?} "), look(Tile::Start(who)));
            ui.write(&mut line, if who == Who::Sarah || screen.both { "you" } else { "sidekick" }, FAINT);
            if level.is_home(&state, who) {
                ui.write_right(&mut line, "at her door ✓", GOOD);
            } else if who == state.active && level.is_at_lever(&state) {
                ui.write_right(&mut line, "at a lever", look(Tile::Lever));
            }
        }
        let mut line = panel.cut_top(1);
        ui.write(&mut line, &format!("  cost {}", attempt.cost()), PLAIN);
        for key in level.keys().collect::<Vec<_>>().into_iter().rev().filter(|&key| state.has(key)) {
            ui.write_right(&mut line, &format!(" ○─{}", Tile::Key(key).letter()), look(Tile::Key(key)));
        }
    }

    fn draw_sally_talk(&self, ui: &mut Ui, mut panel: Rect) {
        let attempt = self.puzzles.puzzle.attempt();
        ui.heading(&mut panel, "Sally says", false);
        for (nth, words) in attempt.said().take(4).enumerate() {
            if nth > 0 && wrap(words, panel.width).len() > panel.height.into() {
                break;
            }
            ui.paragraph(&mut panel, words, if nth < attempt.fresh_lines() { STRONG } else { FAINT });
            panel.cut_top(1);
        }
    }

    fn standing(&self) -> String {
        let (screen, attempt) = (&self.puzzles, self.puzzles.puzzle.attempt());
        let (cost, state) = (attempt.cost(), attempt.state());
        match screen.puzzle.least() {
            _ if screen.study.as_ref().is_some_and(|study| study.is_over()) => {
                "That was the last question. Thank you! Your answers are saved, and q quits.".into()
            }
            _ if screen.puzzle.is_thinking() => "Sally is thinking. Esc stops her.".into(),
            Some(least) if attempt.is_won() && cost == least => {
                format!("Solved at a cost of {cost}, which is perfect.")
            }
            Some(least) if attempt.is_won() => format!("Solved at a cost of {cost}. It can be done for {least}."),
            _ if attempt.is_won() => format!("Solved at a cost of {cost}."),
            _ if attempt.is_dead_end() => {
                "This cannot be won any more. z goes back to the last turn when it could.".into()
            }
            _ if self.focus() == Pane::Costs => {
                "These costs steer Sally's planning. Your score keeps to the rules'.".into()
            }
            _ if screen.both => format!("You control both, and it is {:?}'s turn.", state.active),
            _ if state.ledge().is_some() => "The ledge holds Sarah until you end your turn.".into(),
            _ => "Get both to their doors: d for Sarah, and D for Sally.".into(),
        }
    }

    pub(in crate::tui) fn puzzle_hints(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let (screen, attempt) = (&self.puzzles, self.puzzles.puzzle.attempt());
        let named = |commands: &[Command]| -> Vec<_> { commands.iter().map(|&it| (it, it.binding().name)).collect() };
        let free = [named(&[Levels, Inspect, ControlBoth]), vec![(EditCase, "edit")], named(&[Remarks])].concat();
        let free = if screen.study.is_some() { Vec::new() } else { free };
        match () {
            () if screen.shelf.is_some() => {
                [vec![(Open, "play"), (EditCase, "edit")], named(&[NewLevel, OpenLevel]), vec![(Cancel, "back")]]
                    .concat()
            }
            () if self.focus() == Pane::Costs => {
                vec![(Raise, "change"), (Open, "type"), (NextPane, "plan"), (Cancel, "play")]
            }
            () if self.focus() == Pane::Route => vec![(MoveDown, "scroll"), (NextPane, "play")],
            () if screen.study.as_ref().is_some_and(|study| study.is_over()) => Vec::new(),
            () if attempt.is_won() && screen.study.is_some() => vec![(Open, "go on")],
            () if attempt.is_won() => [vec![(Open, "go on")], named(&[Restart]), free].concat(),
            () if attempt.is_dead_end() => [named(&[BackToSolvable, Undo, Restart]), free].concat(),
            () => {
                let here = [
                    (PullLever, attempt.level().is_at_lever(&attempt.state())),
                    (Lift, attempt.state().active == Who::Sally),
                ];
                let here: Vec<Command> = here.into_iter().filter(|it| it.1).map(|it| it.0).collect();
                let costs = [(NextPane, "costs")][..usize::from(screen.inspecting)].to_vec();
                [
                    vec![(MoveLeft, "walk")],
                    named(&here),
                    named(&[EndTurn]),
                    costs,
                    named(&[AskSally, AskHint, Undo]),
                    free,
                ]
                .concat()
            }
        }
    }
}

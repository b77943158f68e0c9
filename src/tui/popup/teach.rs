use super::{After, Areas, Layer, frame, hints, motion};
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, left, rest};
use crate::tui::pane::{Cursor, Pane};
use crate::tui::theme::{FAINT, NOTE, PLAIN, STRONG};
use crate::tui::ui::{Cut, Ui};
use crate::tui::{Input, Key};
use crate::workbench::Lesson;

/// A ruling being widened or narrowed. It is in force from the start, on trial.
pub struct Teach {
    lesson: Lesson,
    cursor: Cursor,
}

impl Teach {
    pub fn open(app: &mut App, lesson: Lesson) -> Outcome {
        let teach = Teach { lesson, cursor: Cursor::default() };
        teach.enact(app, false)?;
        app.open(teach)
    }

    fn enact(&self, app: &mut App, for_good: bool) -> Outcome {
        app.desk.document.revert();
        let edit = self.lesson.edit(&app.desk.document.base().situations()[self.lesson.situation]);
        app.edit(format_args!("the ruling {}", self.lesson.case.id), edit, for_good).map(drop)
    }
}

impl Layer for Teach {
    fn update(&mut self, app: &mut App, input: Input) -> After {
        motion(app, &input, true).into_iter().for_each(|motion| self.cursor.go(motion, self.lesson.given.len(), 1));
        let given = &mut self.lesson.given;
        match input {
            Input::Key(Key::Esc) => {
                app.desk.document.revert();
                return After::Close(Ok(()));
            }
            Input::Key(Key::Enter) => return After::Close(self.enact(app, true)),
            Input::Key(Key::Right | Key::Char('+' | '=' | 'l')) => self.lesson.widen(1),
            Input::Key(Key::Left | Key::Char('-' | 'h')) => self.lesson.widen(-1),
            Input::Key(Key::Char(' ')) | Input::Click(..) => {
                given.iter_mut().skip(self.cursor.row).take(1).for_each(|on| *on ^= true)
            }
            Input::Key(Key::Char('a')) => *given = vec![given.contains(&false); given.len()],
            _ => return After::Stay,
        }
        self.enact(app, false).map_or_else(|problem| After::Close(Err(problem)), |()| After::Stay)
    }

    fn draw(&self, app: &App, ui: &mut Ui, Areas { body, status, hints: below }: Areas) {
        let Lesson { plan, case, given, .. } = &self.lesson;
        let mut area = frame(ui, body, &format!("Teach \"{plan}\""), 70, given.len() as u16 + 5);
        let threshold =
            format!("It overrides the vote from similarity {:.2} on the ticked attributes.", self.lesson.threshold());
        ui.line(area.cut_top(1), &threshold, STRONG);
        let (here, elsewhere) = self.lesson.reach(&app.desk.document.base().situations()[self.lesson.situation]);
        for (place, reach) in
            [("This game".to_string(), Some(here)), (format!("{} other games", Lesson::SAMPLE_GAMES), elsewhere)]
        {
            let text = reach.map_or("playing…".into(), |r| {
                format!("captures {} of {} other decisions, and changes {}", r.captured, r.decisions, r.changed)
            });
            ui.line(area.cut_top(1), &format!("{place}: {text}"), PLAIN);
        }
        area.cut_top(1);
        let (fields, selected) =
            (vec![left("", 3), left("attribute", 22), rest("value")], Some((self.cursor.row, None)));
        Grid { pane: Pane::Popup, fields, rows: given.len(), selected, focused: true, scroll: &self.cursor.scroll }
            .draw(ui, area, |index| {
                let (name, value) = &case.values.0[index];
                Row::new(
                    [if given[index] { "[x]" } else { "[ ]" }.into(), name.to_string(), value.to_string()],
                    if given[index] { PLAIN } else { FAINT },
                )
            });
        ui.line(status, &app.impact_line(), NOTE);
        hints(
            ui,
            below,
            &[
                ("+", "widen"),
                ("-", "narrow"),
                ("Space", "tick"),
                ("a", "all or none"),
                ("Enter", "keep"),
                ("Esc", "cancel"),
            ],
        );
    }
}

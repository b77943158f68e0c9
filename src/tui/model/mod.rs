//! The Model screen: the total, the vote's settings, and each attribute's weight, type and measure.

mod measure;
mod picture;
mod view;

use super::app::{App, Outcome};
use super::command::Command;
use super::editing::number;
use super::pane::{Cursor, Motion, Pane};
use super::popup::{Item, Menu, Prompt};
use crate::agent::FACETS;
use crate::andor::Space;
use crate::cbr::{Attribute, Edit, Measure, Model, Problem, Sharing, Total, Type, Voting};
use crate::files::from_ron;
use crate::workbench::Assay;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Total,
    K,
    Halving,
    Unrated,
    Sharing,
}

const SETTINGS: [Setting; 5] = [Setting::Total, Setting::K, Setting::Halving, Setting::Unrated, Setting::Sharing];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aspect {
    Name,
    Weight,
    Type,
    Measure,
}

const ASPECTS: [Aspect; 4] = [Aspect::Name, Aspect::Weight, Aspect::Type, Aspect::Measure];
const TYPES: [&str; 6] =
    ["Boolean", "Integer(0, 10)", "Float(0.0, 1.0)", "Symbol([\"a\", \"b\"])", "Text", "List(Text)"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Attribute(usize),
    Setting(Setting),
}

pub struct ModelScreen {
    cursor: Cursor,
    /// In the measure's table or tree.
    cell: Cursor,
    /// The table of special values is shown in the measure's place.
    specials: bool,
    pub assay: Assay,
    /// The space that a measure on the board is drawn from.
    pub anchor: Option<Space>,
}

impl Default for ModelScreen {
    fn default() -> Self {
        ModelScreen {
            cursor: Cursor { column: 1, ..Cursor::default() },
            cell: Cursor::default(),
            specials: false,
            assay: Assay::default(),
            anchor: None,
        }
    }
}

fn typed<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    from_ron(text).map_err(|mistake| Problem::new(mistake.cause))
}

impl App {
    fn model_lines(&self) -> Vec<Line> {
        let Some(situation) = self.desk.document.base().situations().get(self.cases.situation) else {
            return Vec::new();
        };
        let has_plans = self.need_game().is_ok() || situation.plans().len() > 0;
        let settings = SETTINGS.into_iter().filter(|setting| match setting {
            Setting::Total => true,
            Setting::K | Setting::Halving => has_plans || situation.model().solution().is_some(),
            Setting::Unrated | Setting::Sharing => has_plans,
        });
        (0..situation.attributes().len()).map(Line::Attribute).chain(settings.map(Line::Setting)).collect()
    }

    fn model_line(&self) -> Option<Line> {
        Some(self.model_lines()).and_then(|lines| lines.get(self.model.cursor.row).or(lines.last()).copied())
    }

    pub(super) fn refresh_model(&mut self) {
        self.model.assay.follow(&self.desk.document, self.cases.situation, self.desk.waker());
        if self.screen == super::Screen::Model {
            let (rows, columns) = self.measure_size();
            self.model.cell.go(Motion::By(0, 0), rows, columns);
        }
    }

    pub(super) fn go_in_model(&mut self, motion: Motion) {
        if self.focus() == Pane::Measure {
            let (rows, columns) = self.measure_size();
            return self.model.cell.go(motion, rows, columns);
        }
        self.model.cell = Cursor::default();
        let rows = self.model_lines().len();
        self.model.cursor.go(Motion::By(0, 0), rows, ASPECTS.len());
        self.model.cursor.go(motion, rows, ASPECTS.len());
    }

    pub(super) fn run_in_model(&mut self, command: Command) -> Outcome {
        let situation = self.cases.situation;
        match (command, self.model_line()) {
            _ if self.desk.document.base().situations().is_empty() => {
                Err(Problem::new("this case base has no situation"))
            }
            (Command::NextModel | Command::PreviousModel, _) => {
                self.turn_situation(command == Command::NextModel);
                Ok(())
            }
            (Command::AddAttribute, _) if self.need_game().is_ok() => self.choose_facet(situation, None),
            (Command::AddAttribute, _) => self.ask_attribute(situation),
            (Command::RemoveAttribute, Some(Line::Attribute(index))) => {
                let what = format!("the attribute {} removed", self.situation(situation).attributes()[index].name);
                self.edit(what, Edit::RemoveAttribute(situation, index), true).map(drop)
            }
            (Command::Cancel, _) => {
                self.model.specials &= self.focus() == Pane::Measure;
                self.show(Pane::Model);
                Ok(())
            }
            (Command::Specials, _) => {
                self.model.specials ^= true;
                Ok(())
            }
            (Command::Misses, _) => self.list_misses(situation),
            (Command::Solution, Some(Line::Attribute(index))) => self.name_solution(situation, index),
            (Command::SwitchOff, Some(Line::Attribute(index))) => {
                let old = self.situation(situation).attributes()[index].clone();
                let what = format!("{} switched {}", old.name, if old.off { "on" } else { "off" });
                self.edit(what, Edit::Attribute(situation, index, Attribute { off: !old.off, ..old }), true).map(drop)
            }
            (Command::Raise | Command::Lower, Some(Line::Attribute(index))) if self.focus() == Pane::Measure => {
                self.nudge_measure(situation, index, command == Command::Raise)
            }
            (Command::Open, Some(Line::Attribute(index))) if self.focus() == Pane::Measure => {
                self.edit_measure_cell(situation, index)
            }
            (Command::Raise | Command::Lower, Some(Line::Attribute(index))) => {
                self.nudge_weight(situation, index, command == Command::Raise)
            }
            (Command::Raise | Command::Lower, Some(Line::Setting(setting))) => {
                self.nudge_setting(situation, setting, command == Command::Raise)
            }
            (Command::Open, Some(Line::Attribute(index))) => self.edit_aspect(situation, index),
            (Command::Open, Some(Line::Setting(setting))) => self.edit_setting(situation, setting),
            _ => Ok(()),
        }
    }

    fn name_solution(&mut self, situation: usize, index: usize) -> Outcome {
        if self.need_game().is_ok() {
            return Err(Problem::new("Andor's cases are judged by playing them: v does that"));
        }
        let model = self.situation(situation).model();
        let (name, new) = (&model.attributes[index].name, Some(index).filter(|_| model.solution() != Some(index)));
        let what = format!("{name} is {} solution", if new.is_some() { "the" } else { "no longer the" });
        self.edit(what, Edit::solution(situation, model, new), true).map(drop)
    }

    fn list_misses(&mut self, index: usize) -> Outcome {
        let situation = self.situation(index);
        let wait =
            if situation.model().solution().is_some() { "still counting" } else { "first name a solution with s" };
        let accuracy = self.model.assay.accuracy().ok_or_else(|| Problem::new(wait))?;
        let items = accuracy.misses.iter().map(|miss| {
            let row = miss.row;
            Item::new(situation.id(row), accuracy.describe(situation, miss), move |app| {
                app.show_case(index, row);
                Ok(())
            })
        });
        let title = format!("Wrong: {} of {}", accuracy.misses.len(), accuracy.tested);
        self.open(Menu::list(title, items.collect()))
    }

    fn setting(&self, situation: usize, setting: Setting) -> (&'static str, String, &'static str) {
        let &Model { vote, total, .. } = self.situation(situation).model();
        match setting {
            Setting::Total => ("total", total.to_string(), total.formula()),
            Setting::K => ("k", vote.k.to_string(), "How many cases vote"),
            Setting::Halving => {
                ("halving", vote.halving.to_string(), "A case's say halves as it trails the nearest by this")
            }
            Setting::Unrated => {
                ("unrated", vote.unrated.to_string(), "What a case counts for a plan that it does not rate")
            }
            Setting::Sharing => (
                "sharing",
                format!("{:?}", self.desk.document.base().sharing),
                "Shared, or each hero uses only their Own cases",
            ),
        }
    }

    fn nudge_setting(&mut self, situation: usize, setting: Setting, up: bool) -> Outcome {
        let (vote, by) = (self.situation(situation).model().vote, if up { 1 } else { -1 });
        let edit = match setting {
            Setting::Total => {
                let place =
                    self.situation(situation).model().total as usize + if up { 1 } else { Total::ALL.len() - 1 };
                Edit::Total(situation, Total::ALL[place % Total::ALL.len()])
            }
            Setting::K => Edit::Vote(situation, Voting { k: vote.k.saturating_add_signed(by.into()), ..vote }),
            Setting::Halving => Edit::Vote(
                situation,
                Voting { halving: (vote.halving * 1e4 + 10.0 * f64::from(by)).round() / 1e4, ..vote },
            ),
            Setting::Unrated => Edit::Vote(situation, Voting { unrated: vote.unrated + by, ..vote }),
            Setting::Sharing => Edit::Sharing(if self.desk.document.base().sharing == Sharing::Own {
                Sharing::Shared
            } else {
                Sharing::Own
            }),
        };
        self.edit(self.setting(situation, setting).0, edit, true).map(drop)
    }

    fn edit_setting(&mut self, situation: usize, setting: Setting) -> Outcome {
        let ((name, old, _), vote) = (self.setting(situation, setting), self.situation(situation).model().vote);
        let prompt = App::edit_prompt(name.into(), old, move |_, text| {
            Ok(match setting {
                Setting::Total => Edit::Total(situation, typed(text)?),
                Setting::K => Edit::Vote(situation, Voting { k: number(text)?, ..vote }),
                Setting::Halving => Edit::Vote(situation, Voting { halving: number(text)?, ..vote }),
                Setting::Unrated => Edit::Vote(situation, Voting { unrated: number(text)?, ..vote }),
                Setting::Sharing => Edit::Sharing(typed(text)?),
            })
        });
        self.open(match setting {
            Setting::Total => prompt.completing(Total::ALL.map(|total| (total, total.formula()))),
            Setting::Sharing => prompt.completing([("Shared", ""), ("Own", "")]),
            _ => prompt,
        })
    }

    fn edit_aspect(&mut self, situation: usize, index: usize) -> Outcome {
        let (old, aspect) = (self.situation(situation).attributes()[index].clone(), ASPECTS[self.model.cursor.column]);
        let (what, text) = match aspect {
            Aspect::Weight => return self.weight_prompt(situation, index),
            Aspect::Measure => return self.measure_prompt(situation, index),
            Aspect::Name if self.need_game().is_ok() => return self.choose_facet(situation, Some(index)),
            Aspect::Name => ("name", old.name.to_string()),
            Aspect::Type => ("type", old.kind.notation()),
        };
        let prompt = App::edit_prompt(format!("{what} of {}", old.name), text, move |_, text| {
            let new = match aspect {
                Aspect::Type => measure::retyped(&old, typed(text)?),
                _ => Attribute { name: text.trim().into(), ..old.clone() },
            };
            Ok(Edit::Attribute(situation, index, new))
        });
        self.open(prompt.completing(TYPES.into_iter().filter(|_| aspect == Aspect::Type).map(|kind| (kind, ""))))
    }

    /// Andor's attributes are read off the board, so a new name means new values, filled in from the cases' positions.
    fn choose_facet(&mut self, situation: usize, instead_of: Option<usize>) -> Outcome {
        let model = self.situation(situation).model();
        let (place, weight) =
            instead_of.map_or((model.attributes.len(), 1.0), |index| (index, model.attributes[index].weight));
        let items = FACETS.iter().filter(|facet| model.find(facet.name).is_err()).map(|facet| {
            Item::new(facet.name, facet.help, move |app| {
                let values = facet.fill(&app.desk.rules, app.situation(situation));
                let what = format!(
                    "{} added, and filled in for {} of {} cases",
                    facet.name,
                    values.iter().flatten().count(),
                    values.len()
                );
                let removal = instead_of.map(|index| Edit::RemoveAttribute(situation, index));
                let edits =
                    removal.into_iter().chain([Edit::AddAttribute(situation, place, facet.attribute(weight), values)]);
                app.model.cursor.row = place;
                app.edit(what, Edit::All(edits.collect()), true).map(drop)
            })
        });
        let title = instead_of
            .map_or("Add an attribute".into(), |index| format!("Replace {} with", model.attributes[index].name));
        self.open(Menu::list(title, items.collect()))
    }

    fn ask_attribute(&mut self, situation: usize) -> Outcome {
        self.open(Prompt::plain("name of the new attribute", "", move |app, name| {
            let (name, place, cases) =
                (name.to_string(), app.situation(situation).attributes().len(), app.situation(situation).len());
            app.model.cursor.row = place;
            let prompt = App::edit_prompt(format!("type of {name}"), TYPES[1], move |_, text| {
                let mut attribute = Attribute::plain(&name, typed(text)?);
                if matches!(attribute.kind, Type::Integer(..) | Type::Float(..)) {
                    attribute.measure = Measure::Linear;
                }
                Ok(Edit::AddAttribute(situation, place, attribute, vec![None; cases]))
            });
            app.open(prompt.completing(TYPES.map(|kind| (kind, ""))))
        }))
    }

    pub(super) fn model_hints(&self) -> Vec<(Command, &'static str)> {
        let several = self.desk.document.base().situations().len() > 1;
        let hints = [
            (Command::Open, "edit", true),
            (Command::Raise, "nudge", true),
            (Command::NextPane, if self.focus() == Pane::Measure { "attributes" } else { "cells" }, true),
            (Command::SwitchOff, "off", true),
            (Command::Solution, "solution", self.need_game().is_err()),
            (Command::Misses, "wrong", self.model.assay.summary().is_some()),
            (Command::AddAttribute, "add", true),
            (Command::RemoveAttribute, "remove", true),
            (Command::NextModel, "situation", several),
            (Command::Specials, "unknowns", true),
        ];
        hints.into_iter().filter(|hint| hint.2).map(|(command, name, _)| (command, name)).collect()
    }
}

//! Pages and lists about the cases as a whole.

use crate::agent::{Game, PinState};
use crate::cbr::{Edit, Problem, distribution};
use crate::tui::app::{App, Outcome};
use crate::tui::grid::{Grid, Row, left, rest, right};
use crate::tui::pane::{Pane, Scroll};
use crate::tui::popup::{Item, Menu, Page};
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::ui::{Cut, bar, shown, width};
use crate::workbench::Column;

const BARS: usize = 20;

impl App {
    pub(super) fn show_distribution(&mut self, column: Column) -> Outcome {
        let (situation, Some(sheet)) = (self.situation(self.cases.situation), self.sheet()) else { return Ok(()) };
        let (kind, rows) = (column.attribute(situation).kind, &sheet.table.rows);
        let bars = self.with_blame(|blame| {
            distribution(&kind, rows.iter().copied().map(sheet.table.reader(situation, blame, &column)), BARS)
        });
        let (total, most) = (rows.len(), bars.iter().map(|bar| bar.1).max().unwrap_or(1));
        self.open(Page::new(format!("{} over {total} cases", column.title()), move |_, ui, area| {
            let names = bars.iter().map(|bar| width(&bar.0)).fold(5, u16::max).min(30);
            let (fields, room) = (
                vec![left("value", names), right("cases", 8), right("share", 6), rest("")],
                area.width.saturating_sub(names + 21),
            );
            Grid {
                pane: Pane::Popup,
                fields,
                rows: bars.len(),
                selected: None,
                focused: false,
                scroll: &Scroll::default(),
            }
            .draw(ui, area.cut_top(bars.len() as u16 + 1), |index| {
                let (value, count) = (bars[index].0.clone(), bars[index].1 as f64);
                Row::new(
                    [
                        value,
                        count.to_string(),
                        format!("{:.1}%", 100.0 * count / total as f64),
                        bar(count / most as f64, room),
                    ],
                    PLAIN,
                )
            });
        }))
    }

    pub(super) fn show_side_by_side(&mut self) -> Outcome {
        let (index, mut rows) = (self.cases.situation, self.selection(true)?.rows);
        rows.extend(self.current_row().filter(|row| !rows.contains(row)));
        let [a, b, ..] = rows[..] else {
            return Err(Problem::new("mark one case with Space, move to another, and compare them"));
        };
        let (situation, Some(sheet)) = (self.situation(index), self.sheet()) else { return Ok(()) };
        let breakdown = situation.breakdown(&situation.values(a), b);
        let line = |column: &Column| {
            let read = sheet.table.reader(situation, None, column);
            let part = situation
                .model()
                .find(&column.title())
                .ok()
                .filter(|_| matches!(column, Column::Value(_)))
                .map(|at| &breakdown.parts[at]);
            let similarity =
                part.and_then(|part| part.similarity).map_or(String::new(), |similarity| format!("{similarity:.2}"));
            Some([column.title(), shown(read(a)), shown(read(b)), similarity]).filter(|_| read(a).or(read(b)).is_some())
        };
        let lines: Vec<[String; 4]> = sheet
            .table
            .columns
            .iter()
            .chain(&sheet.table.hidden)
            .filter(|column| !matches!(column, Column::Id | Column::Similarity))
            .filter_map(line)
            .collect();
        let [first, second] = [a, b].map(|row| situation.id(row).to_string());
        self.open(Page::new(
            format!("{first} and {second}: similarity {:.3}", breakdown.similarity),
            move |_, ui, area| {
                let each = (area.width.saturating_sub(33) / 2).min(40);
                let fields = vec![left("", 22), left(&first, each), left(&second, each), right("sim", 4)];
                Grid {
                    pane: Pane::Popup,
                    fields,
                    rows: lines.len(),
                    selected: None,
                    focused: false,
                    scroll: &Scroll::default(),
                }
                .draw(ui, area.cut_top(lines.len().min(290) as u16 + 1), |index| {
                    let (mark, style) = if lines[index][1] == lines[index][2] { (" ", FAINT) } else { ("●", STRONG) };
                    Row { mark, ..Row::new(lines[index].clone(), style) }
                });
            },
        ))
    }

    pub(in crate::tui) fn list_findings(&mut self) -> Outcome {
        let document = &self.desk.document;
        let mut findings = document.base().review();
        let results = self.results.batch.as_ref().map(|batch| batch.results());
        let batch = results.as_ref().map(|results| (&results.blame, results.comparison.ours.games));
        findings.extend(document.casebook().into_iter().flat_map(|casebook| casebook.review(&self.desk.rules, batch)));
        let unplayed = if results.is_none() && document.casebook().is_some() {
            "; a batch (4, r) also finds cases never retrieved"
        } else {
            ""
        };
        drop(results);
        if findings.is_empty() {
            self.say(format_args!("Nothing is amiss{unplayed}."));
            return Ok(());
        }
        findings.sort_by_key(|finding| finding.concern);
        let title = format!("Upkeep: {} findings{unplayed}", findings.len());
        let items = findings.into_iter().map(|finding| {
            let label = format!("{}: {}", finding.concern.name(), self.situation(finding.situation).id(finding.row));
            Item::new(label, finding.detail, move |app| {
                app.show_case(finding.situation, finding.row);
                Ok(())
            })
        });
        self.open(Menu::list(title, items.collect()))
    }

    pub(in crate::tui) fn list_pins(&mut self) -> Outcome {
        let (pins, casebook) = (&self.desk.document.base().pins, self.desk.casebook());
        if pins.is_empty() {
            return Err(Problem::new("nothing is pinned: p pins a plan on the Game screen"));
        }
        let items = pins.iter().enumerate().map(|(place, pin)| {
            let (mark, detail) = match casebook.try_pin(&self.desk.rules, pin) {
                PinState::Holds => ("✓", format!("holds: {}", pin.plans.join(" or "))),
                PinState::Broken(cause) => ("✗", format!("broken: {cause}")),
                PinState::OtherLegend(id) => ("?", format!("from legend \"{id}\"")),
            };
            Item::new(format_args!("{mark} {}", pin.name), detail.clone(), move |app| app.open_pin(place, &detail))
        });
        self.open(Menu::list("Pins", items.collect()))
    }

    fn open_pin(&mut self, place: usize, detail: &str) -> Outcome {
        let pin = self.desk.document.base().pins[place].clone();
        let name = pin.name.to_string();
        let board = Item::new('b', "Show its board", move |app| {
            app.show_beside_today(
                pin.name.to_string(),
                Game::from_position(&app.desk.rules, &pin.position).map_err(Problem::new)?,
            )
        });
        let remove = Item::new('d', "Delete the pin", move |app| {
            let mut pins = app.desk.document.base().pins.clone();
            app.edit(format_args!("the pin {} deleted", pins.remove(place).name), Edit::Pins(pins), true).map(drop)
        });
        self.open(Menu::question(&name, detail, vec![board, remove]))
    }
}

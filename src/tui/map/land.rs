//! What is painted on the board: terrain, water and links.

use ratatui::style::Style;

use super::layout::{Fitted, Point, line};
use crate::andor::{Feature, Roads, Rules, Space};
use crate::tui::theme::{FAINT, GOLD, GOOD, WATER};
use crate::tui::ui::Ui;

fn signed((x, y): Point) -> (i32, i32) {
    (x.into(), y.into())
}

impl Fitted {
    fn put(&self, ui: &mut Ui, (x, y): (i32, i32), symbol: &str, style: Style) {
        let place = u16::try_from(x).ok().zip(u16::try_from(y).ok()).filter(|&place| self.area.contains(place.into()));
        place.into_iter().for_each(|(x, y)| ui.glyph(x, y, symbol, style));
    }

    /// Scatters trees and peaks wherever the nearest space has them, and peaks in the empty south-east.
    pub(super) fn terrain(&self, ui: &mut Ui, rules: &Rules) {
        let centres: Vec<(Space, (i32, i32))> =
            self.layout.spaces.iter().map(|(&space, &point)| (space, signed(self.place(point)))).collect();
        for place in self.area.positions() {
            let (x, y) = signed(place.into());
            let (column, row) = (x - i32::from(self.area.x), y - i32::from(self.area.y));
            if (column + 3 * row + row * row / 3 % 2) % 5 != 0 {
                continue;
            }
            let away = |&(_, (u, v)): &(Space, (i32, i32))| (x - u - 1).pow(2) + 5 * (y - v).pow(2);
            let Some(nearest) = centres.iter().min_by_key(|centre| away(centre)) else { continue };
            let has = |feature| rules.spaces_with(feature).contains(nearest.0);
            let remote =
                away(nearest) > (i32::from(self.area.width) / 10).pow(2) && row > i32::from(self.area.height) / 2;
            if has(Feature::Forest) {
                self.put(ui, (x, y), "♣", GOOD);
            } else if has(Feature::Mountain) || remote {
                self.put(ui, (x, y), "▲", FAINT);
            }
        }
    }

    pub(super) fn water(&self, ui: &mut Ui, roads: &Roads) {
        let course = |points: &[Point]| {
            points
                .windows(2)
                .flat_map(|pair| line(signed(self.place(pair[0])), signed(self.place(pair[1]))))
                .collect::<Vec<_>>()
        };
        for (x, shore) in course(&self.layout.sea) {
            (self.area.y.into()..=shore).for_each(|y| self.put(ui, (x, y), "≈", WATER));
        }
        for (x, y) in self.layout.rivers.iter().flat_map(|river| course(river)) {
            [x, x + 1].into_iter().for_each(|x| self.put(ui, (x, y), "≈", WATER.bold()));
        }
        for &(a, b, point) in &self.layout.bridges {
            let (x, y) = signed(self.place(point));
            let planks = if roads.neighbours(a).contains(b) { ["═"; 4] } else { ["═", "✗", "✗", "═"] };
            planks.into_iter().zip(x - 1..).for_each(|(plank, x)| self.put(ui, (x, y), plank, GOLD.bold()));
        }
    }

    pub(super) fn castle(&self, ui: &mut Ui) {
        let Some((x, y)) = self.of(Space::CASTLE).map(signed) else { return };
        ["▙", "▄", "▙", "▟", "▄", "▟"]
            .into_iter()
            .zip(x - 2..)
            .for_each(|(stone, x)| self.put(ui, (x, y - 1), stone, GOLD));
    }

    /// A dotted line, in Braille where the terminal may have it.
    pub(super) fn link(&self, ui: &mut Ui, a: Space, b: Space, style: Style) {
        const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let Some((from, to)) = self.of(a.min(b)).map(signed).zip(self.of(a.max(b)).map(signed)) else { return };
        let centre = |(x, y): (i32, i32)| (2 * x + 2, 4 * y + 2);
        if ui.theme.ascii {
            let (dx, dy) = (to.0 - from.0, 2 * (to.1 - from.1));
            let stroke = if dx.abs() > 3 * dy.abs() {
                "-"
            } else if dy.abs() > 2 * dx.abs() {
                "|"
            } else {
                "."
            };
            return line((from.0 + 1, from.1), (to.0 + 1, to.1)).for_each(|place| self.put(ui, place, stroke, style));
        }
        for (x, y) in line(centre(from), centre(to)) {
            let here = ui.buffer.cell(((x / 2) as u16, (y / 4) as u16)).and_then(|cell| cell.symbol().chars().next());
            let dots = here.map(u32::from).filter(|code| code >> 8 == 0x28).unwrap_or(0x2800)
                | DOTS[y as usize % 4][x as usize % 2];
            self.put(ui, (x / 2, y / 4), char::from_u32(dots).unwrap_or('·').encode_utf8(&mut [0; 4]), style);
        }
    }
}

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ratatui::layout::Rect;
use serde::Deserialize;

use crate::andor::Space;
use crate::files::{builtin, from_ron};

/// A column and a row.
pub type Point = (u16, u16);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub size: Point,
    pub links: bool,
    pub spaces: BTreeMap<Space, Point>,
    pub rivers: Vec<Vec<Point>>,
    /// The shore, from the top edge back to it.
    pub sea: Vec<Point>,
    pub bridges: Vec<(Space, Space, Point)>,
}

static LAYOUTS: LazyLock<Vec<Layout>> =
    LazyLock::new(|| from_ron(builtin::MAPS).expect("the built-in layouts are sound"));

/// A layout stretched over an area.
pub struct Fitted {
    pub layout: &'static Layout,
    pub area: Rect,
}

impl Fitted {
    pub fn new(area: Rect) -> Option<Fitted> {
        let layout = LAYOUTS.iter().rfind(|layout| layout.size.0 <= area.width && layout.size.1 <= area.height)?;
        // Beyond these the board would lose its shape.
        let (width, height) = (area.width.min(area.height.saturating_mul(5)), area.height.min(area.width / 2));
        let (width, height) = (width.max(layout.size.0), height.max(layout.size.1));
        Some(Fitted {
            layout,
            area: Rect { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2, width, height },
        })
    }

    pub fn place(&self, (x, y): Point) -> Point {
        let stretch = |at: u16, from: u16, to: u16| {
            ((u32::from(at) * u32::from(to - 1) * 2 / u32::from(from - 1)).div_ceil(2)) as u16
        };
        (
            self.area.x + stretch(x, self.layout.size.0, self.area.width),
            self.area.y + stretch(y, self.layout.size.1, self.area.height),
        )
    }

    pub fn of(&self, space: Space) -> Option<Point> {
        self.layout.spaces.get(&space).map(|&point| self.place(point))
    }
}

/// The space that an arrow key leads to: the nearest that way, with sideways distance counting more.
pub fn toward(from: Space, right: isize, down: isize) -> Space {
    let spaces = &LAYOUTS[LAYOUTS.len() - 1].spaces;
    let Some(&(x, y)) = spaces.get(&from) else { return Space::CASTLE };
    let ahead = spaces.iter().filter_map(|(&space, &(u, v))| {
        let (dx, dy) = (u as isize - x as isize, 2 * (v as isize - y as isize));
        let (along, across) =
            (dx * right.signum() + dy * down.signum(), (dx * down.signum() + dy * right.signum()).abs());
        (along > 0).then_some((along + 2 * across, space))
    });
    ahead.min().map_or(from, |(_, space)| space)
}

/// The points of a straight line, ends included.
pub fn line((x, y): (i32, i32), (u, v): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let steps = (u - x).abs().max((v - y).abs()).max(1);
    let between = move |from: i32, to: i32, step: i32| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| (between(x, u, step), between(y, v, step)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_every_space_and_room_for_its_figures() {
        let rules = crate::files::load_rules("1").unwrap();
        for layout in LAYOUTS.iter() {
            assert!(layout.spaces.keys().copied().eq(rules.spaces().iter()));
            for (a, &(x, y)) in &layout.spaces {
                assert!(layout.spaces.iter().all(|(b, &(u, v))| a == b || v != y || u.abs_diff(x) >= 9), "{a}");
            }
        }
    }

    #[test]
    fn the_arrow_keys_reach_every_space() {
        let mut reached = vec![Space::CASTLE];
        for index in 0..76 {
            for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = toward(reached[index], right, down);
                reached.extend((!reached.contains(&next)).then_some(next));
            }
        }
        assert_eq!(reached.len(), 76);
    }
}

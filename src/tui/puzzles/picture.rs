//! A level drawn with square-looking tiles, as large as fit, and turned as gravity has it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::sally::{Colour, Gravity, Place, Sketch, State, Tile, Who};
use crate::tui::pane::Pane;
use crate::tui::theme::{ACCENT, BAD, FAINT, GOLD, GOOD, NOTE, PLAIN, SELECTED, WATER};
use crate::tui::ui::{Target, Ui};

pub const TILE_SIGNS: [(&str, &str); 7] = [
    ("(oo)", "Sarah, who is small enough for any gap; her door is d"),
    ("(^^)", "Sally, who is two tiles tall and can lift Sarah from anywhere; her door is D"),
    ("○─a", "A key, taken by touching it"),
    ("▒AA▒", "A barrier, solid until the key of its letter is taken"),
    ("_/●", "A lever, which turns the level a quarter to the left"),
    ("≈≈≈≈", "The ledge after a lift; it holds Sarah until she ends her turn"),
    ("▼  ▼", "The spot that a hint points to"),
];

/// For tiles of 1, 2 and 3 rows. `%` is a filled cell, `?` the tile's letter, and a space shows what lies behind.
type Sprite = [&'static [&'static str]; 3];

const SARAH: Sprite = [&["oo"], &["(oo)", "/%%\\"], &[" (oo) ", " /%%\\ ", "  ||  "]];
const HEAD: Sprite = [&["^^"], &["(^^)", "/%%\\"], &[" ,--. ", "((^^))", " /%%\\ "]];
const FEET: Sprite = [&["/\\"], &[" %% ", " /\\ "], &["  %%  ", " %%%% ", "  ||  "]];
const SMALL_DOOR: Sprite = [&["[?"], &["╭──╮", "│ ?│"], &["      ", " ╭──╮ ", " │ ?│ "]];
const LARGE_DOOR: Sprite = [&["[?"], &["┌══┐", "┃ ?┃"], &["┌════┐", "┃   ?┃", "┃    ┃"]];
const KEY: Sprite = [&["○?"], &["  ? ", "○─┬┬"], &["   ?  ", " ○─┬┬ ", "      "]];
const BARRIER: Sprite = [&["▒?"], &["▒??▒", "▒▒▒▒"], &["▒▒▒▒▒▒", "▒▒??▒▒", "▒▒▒▒▒▒"]];
const LEVER: Sprite = [&["/●"], &["  ● ", "_/__"], &["    ● ", "   /  ", " ▄▄▄▄ "]];
const LEDGE: Sprite = [&["≈≈"], &["≈≈≈≈"], &["≈≈≈≈≈≈"]];
const MARK: Sprite = [&["▼"], &["▼  ▼"], &["▼    ▼"]];
const GRID: Sprite = [&["· "], &["", " ·"], &["", "  ·"]];
const CURSOR: Sprite = [&[""], &["┌  ┐", "└  ┘"], &["┌    ┐", "", "└    ┘"]];

pub(super) struct Picture<'a> {
    pub sketch: &'a Sketch,
    /// Without one, the two stand where the map has them.
    pub state: Option<State>,
    /// How far it has turned on, in thirds of a quarter turn.
    pub tilt: u8,
    pub mark: Option<Place>,
    /// With one, the tiles can be clicked.
    pub cursor: Option<Place>,
    pub walls: Style,
}

pub(super) fn look(tile: Tile) -> Style {
    match tile {
        Tile::Empty | Tile::Wall => PLAIN,
        Tile::Start(who) | Tile::Door(who) => [GOLD, NOTE][who as usize].bold(),
        Tile::Key(colour) | Tile::Barrier(colour) => match colour {
            Colour::A => BAD,
            Colour::B => GOOD,
            Colour::C => WATER,
        },
        Tile::Lever => ACCENT,
    }
}

impl<'a> Picture<'a> {
    pub fn of(sketch: &'a Sketch) -> Picture<'a> {
        Picture { sketch, state: None, tilt: 0, mark: None, cursor: None, walls: FAINT }
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let gravity = self.state.map_or(Gravity::Down, |state| state.gravity);
        let (columns, rows) = (self.sketch.width() as i32, self.sketch.height() as i32);
        // A level that can turn keeps one size of tile, whichever way up it is.
        let turns = self.state.is_some() && self.sketch.places_of(Tile::Lever).next().is_some();
        let needed = if turns { (columns.max(rows), columns.max(rows)) } else { (columns, rows) };
        let fits = |size: &i32| needed.0 * size * 2 <= area.width.into() && needed.1 * size <= area.height.into();
        let size = [3, 2].into_iter().find(fits).unwrap_or(1);

        let corners =
            [Place::new(0, 0), Place::new(rows as usize - 1, columns as usize - 1)].map(|at| gravity.view(at));
        let focus = self.state.map(|state| state.body(state.active)[0]).or(self.cursor);
        let focus = focus.map_or((0, 0), |place| gravity.view(place));
        // Along one axis: where the first tile starts, and the middle. One too large scrolls to show the focus.
        let fit = |(start, room): (u16, u16), ends: [i32; 2], focus: i32, tile: i32| {
            let (room, whole) = (i32::from(room), ((ends[0] - ends[1]).abs() + 1) * tile);
            let centred = room / 2 - (focus - ends[0].min(ends[1])) * tile;
            let first = i32::from(start)
                + if whole <= room { (room - whole) / 2 } else { centred.clamp(room - whole - tile, tile) };
            (first, f64::from(first) + f64::from(whole) / 2.0)
        };
        let (left, middle_x) = fit((area.x, area.width), corners.map(|it| it.0), focus.0, size * 2);
        let (top, middle_y) = fit((area.y, area.height), corners.map(|it| it.1), focus.1, size);
        let (sin, cos) = (f64::from(gravity as u8 * 3 + self.tilt) * 30.0).to_radians().sin_cos();
        let border = 1.0 / f64::from(size);
        for cell in area.positions() {
            let u = (f64::from(cell.x) + 0.5 - middle_x) * border / 2.0;
            let v = (f64::from(cell.y) + 0.5 - middle_y) * border;
            let (x, y) = (u * cos - v * sin + f64::from(columns) / 2.0, u * sin + v * cos + f64::from(rows) / 2.0);
            let within = |at: f64, tiles: i32, margin: f64| (-margin..f64::from(tiles) + margin).contains(&at);
            if !(within(x, columns, 0.0) && within(y, rows, 0.0)) {
                if within(x, columns, border) && within(y, rows, border) {
                    ui.glyph(cell.x, cell.y, if self.cursor.is_some() { "░" } else { "█" }, self.walls);
                }
                continue;
            }
            let place = Place::new(y as usize, x as usize);
            let inside = ((i32::from(cell.x) - left).rem_euclid(size * 2), (i32::from(cell.y) - top).rem_euclid(size));
            let (glyph, style) = self.glyph(place, size as usize, (inside.0 as usize, inside.1 as usize));
            ui.glyph(cell.x, cell.y, glyph.encode_utf8(&mut [0; 4]), style);
            if self.cursor.is_some() && inside == (0, 0) {
                let tile = Rect::new(cell.x, cell.y, size as u16 * 2, size as u16).intersection(area);
                ui.target(tile, Target::Cell(Pane::Canvas, y as usize, Some(x as usize)));
            }
        }
    }

    fn glyph(&self, place: Place, size: usize, (x, y): (usize, usize)) -> (char, Style) {
        let tile = match self.sketch.tile(place.row(), place.column()) {
            Tile::Key(key) | Tile::Barrier(key) if self.state.is_some_and(|state| state.has(key)) => Tile::Empty,
            tile => tile,
        };
        let (sarah, feet, head) = match self.state {
            Some(state) => (state.sarah == place, state.sally == place, state.head() == place),
            None => (
                tile == Tile::Start(Who::Sarah),
                tile == Tile::Start(Who::Sally),
                self.sketch.tile(place.row() + 1, place.column()) == Tile::Start(Who::Sally) && tile == Tile::Empty,
            ),
        };
        let [small, tall] = Who::BOTH.map(|who| look(Tile::Start(who)));
        let thing = match tile {
            Tile::Door(who) => Some([SMALL_DOOR, LARGE_DOOR][who as usize]),
            Tile::Key(_) => Some(KEY),
            Tile::Barrier(_) => Some(BARRIER),
            Tile::Lever => Some(LEVER),
            _ => None,
        };
        let selected = self.cursor == Some(place);
        let layers = [
            selected.then_some((CURSOR, ACCENT)),
            sarah.then_some((SARAH, small)),
            head.then_some((HEAD, tall)),
            feet.then_some((FEET, tall)),
            (self.mark == Some(place)).then_some((MARK, ACCENT)),
            self.state.is_some_and(|state| state.ledge() == Some(place)).then_some((LEDGE, tall)),
            thing.map(|sprite| (sprite, look(tile))),
            (self.cursor.is_some() && tile == Tile::Empty && !head).then_some((GRID, FAINT)),
        ];
        let shown = layers.into_iter().flatten().find_map(|(sprite, style)| {
            match if self.tilt > 0 { '▒' } else { sprite[size - 1].get(y)?.chars().nth(x)? } {
                ' ' => None,
                '%' => Some((' ', style.reversed())),
                '?' => Some((tile.letter(), style.bold())),
                glyph if size == 1 && (sarah || head || feet) => Some((glyph, style.reversed())),
                glyph => Some((glyph, style)),
            }
        });
        match shown.unwrap_or(if tile == Tile::Wall { ('█', self.walls) } else { (' ', PLAIN) }) {
            ('█', _) if selected && size == 1 => ('#', ACCENT.patch(SELECTED)),
            (glyph, _) if selected && size == 1 => (glyph, ACCENT.patch(SELECTED)),
            other => other,
        }
    }
}

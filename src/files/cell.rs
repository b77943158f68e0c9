//! Values as a spreadsheet's cells hold them.

use std::borrow::Cow;

use super::Sheet;
use crate::cbr::{Attribute, Problem, Type, Value};

/// A spreadsheet would run it as a formula, or reading it back would change it.
fn needs_quotes(text: &str) -> bool {
    let bare = text.trim_matches('\'');
    let layers = (text.len() - text.trim_start_matches('\'').len()).min(text.len() - text.trim_end_matches('\'').len());
    let core = if bare.is_empty() { &text[..text.len() % 2] } else { &text[layers..text.len() - layers] };
    core.is_empty() || core.trim() != core || core.starts_with(['=', '+', '-', '@']) || would_be_respelled(core)
}

/// A spreadsheet would take it for a number, a date or a truth value, and save it in its own spelling.
fn would_be_respelled(text: &str) -> bool {
    let numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || ".,-/:eE%".contains(c));
    let plain_integer = text.len() <= 11 && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    numeric && !plain_integer || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(super) fn write_text(text: &str) -> String {
    if needs_quotes(text) { format!("'{text}'") } else { text.into() }
}

pub(super) fn read_text(cell: &str) -> &str {
    let inner = cell.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.filter(|inner| needs_quotes(inner)).unwrap_or(cell)
}

pub(super) fn write_value(value: &Value) -> String {
    let awkward = |item: &Value| {
        Type::Text.special(item).is_some()
            || matches!(item, Value::Text(text) if text.contains([';', '[']) || needs_quotes(text))
    };
    match value {
        Value::Text(text) => write_text(text),
        Value::List(items) if items.is_empty() || items.iter().any(awkward) => {
            serde_json::to_string(items).unwrap_or_default()
        }
        Value::List(_) => write_text(&value.to_string()),
        _ => value.to_string(),
    }
}

/// Which mark a sheet puts before decimals, as far as its cells tell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numerals(Option<char>);

const GROUP_SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

/// The number in Rust's own spelling, if `mark` can be its decimal mark.
fn respell(cell: &str, mark: char) -> Option<String> {
    let cell = cell.replace('\u{2212}', "-");
    let (whole, fraction) =
        cell.split_once(mark).map_or((&cell[..], None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<&str> = whole.split(|c| c == '.' || c == ',' || GROUP_SPACES.contains(&c)).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let grouped = groups.len() == 1
        || (1..=3).contains(&lead.len()) && !lead.starts_with('0') && groups[1..].iter().all(|g| g.len() == 3);
    let plain = groups.concat() + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
    (grouped && plain.parse().is_ok_and(f64::is_finite)).then_some(plain)
}

impl Numerals {
    pub fn of(sheet: &Sheet) -> Numerals {
        let marked =
            sheet.rows.iter().flat_map(|row| row.cells()).filter(|cell| cell.len() < 40 && cell.contains(['.', ',']));
        let mut marks = marked.filter_map(|cell| match (respell(cell, '.'), respell(cell, ',')) {
            (Some(_), None) => Some('.'),
            (None, Some(_)) => Some(','),
            _ => None,
        });
        Numerals(marks.next().filter(|&first| marks.all(|mark| mark == first)))
    }

    /// Gives a number in Rust's own spelling, and any other cell as it is.
    pub fn read<'c>(&self, cell: &'c str, sheet: &Sheet) -> Result<Cow<'c, str>, String> {
        if cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            return Ok(cell.into());
        }
        Ok(match (respell(cell, '.'), respell(cell, ','), self.0) {
            (Some(point), Some(comma), None) if point != comma => {
                if sheet.delimiter != b',' || cell.contains(',') {
                    let (a, b) = (point.parse::<f64>().unwrap_or_default(), comma.parse::<f64>().unwrap_or_default());
                    return Err(format!(
                        "{cell} could be {a} or {b}: write it without a thousands mark, or with a fourth decimal"
                    ));
                }
                point.into()
            }
            (_, Some(comma), Some(',')) => comma.into(),
            (Some(number), ..) | (None, Some(number), _) => number.into(),
            (None, None, _) => cell.into(),
        })
    }

    /// An empty cell is no value.
    pub fn value(&self, attribute: &Attribute, cell: &str, sheet: &Sheet) -> Result<Option<Value>, Problem> {
        let fault = |cause: &dyn std::fmt::Display| Problem::new(format_args!("{}: {cause}", attribute.name));
        match attribute.kind {
            _ if cell.is_empty() => return Ok(None),
            Type::Integer(..) | Type::Float(..) => {
                attribute.parse(&self.read(cell, sheet).map_err(|cause| fault(&cause))?)
            }
            Type::List(_) if cell.starts_with('[') => {
                attribute.admit(serde_json::from_str(cell).map_err(|cause| fault(&cause))?)
            }
            _ => attribute.parse(read_text(cell)),
        }
        .map(Some)
    }
}

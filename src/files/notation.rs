//! RON as this product reads and writes it.

use std::sync::LazyLock;

use ron::error::{Error, Position};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Mistake;
use super::outline::{self, Node};
use crate::cbr::unknown;

/// The version of the case base and saved game formats.
pub(super) const FORMAT: u32 = 1;

static OPTIONS: LazyLock<ron::Options> =
    LazyLock::new(|| ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME));

pub fn from_ron<T: DeserializeOwned>(whole: &str) -> Result<T, Mistake> {
    let text = whole.trim_start_matches('\u{feff}');
    let offset = |Position { line, col }: Position| {
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        whole.len() - text.len()
            + start
            + text[start..].chars().take(col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    };
    OPTIONS.from_str(text).map_err(|error| {
        let (start, end) = (offset(error.span.start), offset(error.span.end));
        let start = end - whole[start.min(end)..end].trim_start().len();
        let cause = match error.code {
            Error::NoSuchStructField { expected, found, .. } => unknown("field", &found, expected),
            Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", &found, expected),
            Error::TrailingCharacters => "expected a comma or the end here".into(),
            Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
            Error::ExceededRecursionLimit => "this is nested too deeply".into(),
            Error::Eof => "the text ends too early".into(),
            Error::InvalidValueForType { expected, found } if found == "a unit value" => format!("expected {expected}"),
            other => {
                let cause = other.to_string();
                let (first, rest) = cause.split_at(cause.ceil_char_boundary(1));
                first.to_lowercase() + rest
            }
        };
        Mistake::new(start..end, cause)
    })
}

/// On one line.
pub fn to_ron(value: &impl Serialize) -> String {
    to_lines(value, 0)
}

/// With a line for each item, down to `depth`.
pub(super) fn to_lines(value: &impl Serialize, depth: usize) -> String {
    let config = PrettyConfig::new().depth_limit(depth).new_line("\n");
    OPTIONS.to_string_pretty(value, config).expect("our types have a RON form")
}

pub(super) fn check_format(format: u32) -> Result<(), String> {
    match format {
        FORMAT => Ok(()),
        0 => Err("there is no format 0".into()),
        _ => Err(format!(
            "this file has format {format}, and this Precedent reads up to format {FORMAT}: it needs a newer one"
        )),
    }
}

/// Outlines a file of type `T` and checks its format. Where brackets do not match, RON's own parser tells the place best.
pub(super) fn open<T: DeserializeOwned>(text: &str, depth: usize) -> Result<Node, Mistake> {
    let root = outline::parse(text, depth).map_err(|ours| from_ron::<T>(text).err().unwrap_or(ours))?;
    if let Some(Node { value, .. }) = root.child(text, "format") {
        let format = from_ron(&text[value.clone()]).map_err(|mistake| mistake.shifted(value.start))?;
        check_format(format).map_err(|cause| Mistake::new(value.clone(), cause))?;
    }
    Ok(root)
}

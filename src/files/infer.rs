//! A model for a table that comes without one.

use std::collections::BTreeSet;

use super::cell::{Numerals, read_text};
use super::exchange::Field;
use super::{FileError, Import, Sheet, Source, from_ron};
use crate::cbr::{Attribute, CaseBase, Measure, Model, Named, Origin, Type, UNDEFINED, UNKNOWN};

/// Text with at most this many different values is taken for symbols, and so is more if each is used often.
const FEW_SYMBOLS: usize = 30;
const MOST_SYMBOLS: usize = 250;

/// A case base with one situation, whose attributes are the sheet's columns. Those named in `as_text` are
/// never taken for numbers.
pub fn infer_cases(source: Source, situation: &str, as_text: &[String]) -> Result<CaseBase, FileError> {
    let sheet = Sheet::parse(source, |_| false)?;
    if sheet.columns().all(|(_, name)| name.parse::<f64>().is_ok()) {
        return Err(sheet.error(&sheet.header, "expected a header row that names the columns"));
    }
    let numerals = Numerals::of(&sheet);
    let mut model = Model { name: situation.into(), ..Model::default() };
    for (column, name) in sheet.columns() {
        let telling = |cell: &str| !["", UNKNOWN, UNDEFINED].contains(&cell);
        let cells = || sheet.rows.iter().map(move |row| (row, row.cell(column))).filter(|(_, cell)| telling(cell));
        let all = |test: &dyn Fn(&str) -> bool| cells().all(|(_, cell)| test(cell));
        let is_flag = |cell: &str| ["true", "false", "yes", "no"].iter().any(|word| word.eq_ignore_ascii_case(cell));
        // A column such as "origin" or "owner" is one of ours only in a sheet that we exported.
        let exported = || {
            ["ruling", "keep", "off"]
                .iter()
                .all(|label| sheet.columns().any(|(_, name)| name.eq_ignore_ascii_case(label)))
        };
        let is_label = match Field::named(&Model::default(), name) {
            _ if sheet.columns().any(|(_, other)| other.eq_ignore_ascii_case(&format!("case {name}"))) => false,
            Ok(Field::Origin) => exported() && all(&|cell| from_ron::<Origin>(cell).is_ok()),
            Ok(Field::Id | Field::Note | Field::Plan(_)) => true,
            Ok(_) => exported(),
            Err(_) => false,
        };
        if is_label {
            continue;
        }
        let number = |(row, cell)| {
            let number = numerals
                .read(cell, &sheet)
                .map_err(|cause| sheet.error_in(row, column, format_args!("{name}: {cause}")))?;
            // A code such as 007 is not a quantity.
            let is_code = number.len() > 1 && number.starts_with('0') && number.as_bytes()[1].is_ascii_digit();
            Ok(number
                .parse::<f64>()
                .ok()
                .filter(|n| n.is_finite() && !is_code)
                .map(|n| (n, number.parse::<i64>().ok())))
        };
        let wanted = !as_text.iter().any(|other| other.eq_ignore_ascii_case(name));
        let numbers =
            cells().map(|cell| if wanted { number(cell) } else { Ok(None) }).collect::<Result<Vec<_>, FileError>>()?;
        let is_code = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
        let stray = cells().zip(&numbers).find(|((_, cell), number)| number.is_none() && !is_code(cell));
        if let Some(((row, cell), _)) = stray.filter(|_| 4 * numbers.iter().flatten().count() >= 3 * numbers.len()) {
            let cause = format!(
                "{name}: \"{cell}\" stands among numbers; correct or empty the cell, or give --text \"{name}\""
            );
            return Err(sheet.error_in(row, column, cause));
        }
        let kind = match numbers.iter().copied().collect::<Option<Vec<_>>>() {
            _ if numbers.is_empty() => Type::Text,
            Some(numbers) => numeric(&numbers),
            None if all(&is_flag) => Type::Boolean,
            None => textual(cells().map(|(_, cell)| read_text(cell))),
        };
        let measure =
            if matches!(kind, Type::Integer(..) | Type::Float(..)) { Measure::Linear } else { Measure::Equal };
        // A row's own number says nothing about what it is like.
        let is_key = name
            .to_lowercase()
            .rsplit([' ', '_'])
            .next()
            .is_some_and(|word| ["id", "code", "key", "no"].contains(&word))
            && cells().map(|(_, cell)| cell).collect::<BTreeSet<_>>().len() == sheet.rows.len();
        model.attributes.push(Attribute {
            weight: if is_key { 0.0 } else { 1.0 },
            measure,
            ..Attribute::plain(read_text(name), kind)
        });
    }
    let base =
        CaseBase::new(Named::default(), vec![model]).map_err(|problems| sheet.error(&sheet.header, &problems[0]))?;
    let imported = Import::from_sheet(&sheet, &base, 0, |_| Ok(()))?.finish(false);
    imported.map(|(base, _)| base).map_err(|problem| FileError::whole(&sheet.source.name, problem))
}

fn numeric(numbers: &[(f64, Option<i64>)]) -> Type {
    let whole = |&(number, exact): &(f64, Option<i64>)| {
        exact.or((number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64))
    };
    match numbers.iter().map(whole).collect::<Option<BTreeSet<i64>>>() {
        Some(whole) => Type::Integer(whole.first().copied().unwrap_or(0), whole.last().copied().unwrap_or(0)),
        None => {
            let all = || numbers.iter().map(|number| number.0);
            Type::Float(all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max))
        }
    }
}

fn textual<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Type {
    // Of spellings that differ only in letter case, the first stands for all.
    let mut spellings = std::collections::BTreeMap::new();
    cells.clone().for_each(|cell| _ = spellings.entry(cell.to_lowercase()).or_insert(cell));
    let distinct: Vec<&str> = spellings.into_values().collect();
    let repeats = cells.count() / distinct.len();
    match distinct.len() {
        ..=FEW_SYMBOLS if repeats >= 2 => Type::Symbol(distinct.into_iter().map(Into::into).collect()),
        ..=MOST_SYMBOLS if repeats >= 10 => Type::Symbol(distinct.into_iter().map(Into::into).collect()),
        _ => Type::Text,
    }
}

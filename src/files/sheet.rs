//! A table as a spreadsheet saves it.

use std::ops::Range;

use csv::StringRecord;

use super::{FileError, Mistake, Source};

/// How many rows are looked at to find the delimiter and the header.
const SAMPLE: usize = 30;

#[derive(Debug)]
pub struct Sheet {
    pub(super) source: Source,
    pub(super) delimiter: u8,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

#[derive(Debug)]
pub(super) struct Row {
    cells: StringRecord,
    pub span: Range<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// Up to its last cell that is not empty.
    pub fn width(&self) -> usize {
        self.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(column, _)| column + 1)
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let all = std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let mut cells = StringRecord::with_capacity(record.as_slice().len(), record.len());
        cells.extend(&record);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n', '\u{feff}']).len();
        Some(Row { cells, span: start..(reader.position().byte() as usize).max(start) })
    });
    all.filter(|row| row.filled() > 0)
}

/// A cell as it is written. The reader keeps no such places, but a delimiter that is not within a cell ends one.
fn cell_span(text: &str, row: &Row, column: usize, delimiter: u8) -> Range<usize> {
    let (written, delimiter) = (&text[row.span.clone()], char::from(delimiter));
    let end = |cells: usize| {
        let passed: usize = row.cells.iter().take(cells).map(|cell| 1 + cell.matches(delimiter).count()).sum();
        written.match_indices(delimiter).nth(passed - 1).map_or(written.len(), |(at, _)| at)
    };
    let start = if column == 0 { 0 } else { (end(column) + 1).min(written.len()) };
    row.span.start + start..row.span.start + end(column + 1)
}

/// The place of the header among the first rows, and how well it fits. Above it may stand a title, which fills fewer
/// cells or knows fewer of the expected names.
fn find_header(sample: &[Row], is_known: &dyn Fn(&str) -> bool) -> Option<(usize, (usize, usize, usize))> {
    let widest = sample.iter().map(Row::filled).max()?;
    let known = |row: &Row| row.cells().filter(|&name| is_known(name)).count();
    let best_known = sample.iter().map(known).max()?;
    let place = sample
        .iter()
        .position(|row| if best_known > 0 { known(row) == best_known } else { 3 * row.filled() > 2 * widest })?;
    let header = &sample[place];
    let alike =
        sample[place..].iter().filter(|row| row.cells.len() == header.cells.len() && header.cells.len() > 1).count();
    Some((place, (best_known, alike, header.filled())))
}

impl Sheet {
    /// `is_known` tells the column names that the caller expects, if it expects any.
    pub fn parse(source: Source, is_known: impl Fn(&str) -> bool) -> Result<Sheet, FileError> {
        let text = source.text.as_str();
        let fits = [b'|', b'\t', b';', b','].into_iter().filter_map(|delimiter| {
            let sample: Vec<Row> = rows(text, delimiter).take(SAMPLE).collect();
            find_header(&sample, &is_known).map(|(place, fit)| (fit, delimiter, place))
        });
        let found = fits.max_by_key(|&(fit, ..)| fit);
        let (_, delimiter, place) =
            found.ok_or_else(|| FileError::whole(&source.name, "it is empty: expected a header row"))?;
        let mut rows: Vec<Row> = rows(text, delimiter).skip(place).collect();
        let header = rows.remove(0);
        let width = header.width();
        let misshapen = rows.iter().filter_map(|row| {
            let cause = if text[row.span.clone()].matches('"').count() % 2 == 1
                && text[row.span.clone()].trim_end().contains('\n')
            {
                "a quote in this row is never closed".into()
            } else if row.cells.len() < width || row.width() > width {
                format!("this row has {}, and the header has {width}", crate::cbr::counted(row.cells.len(), "cell"))
            } else if let Some(column) =
                (0..width).find(|&column| header.cell(column).is_empty() && !row.cell(column).is_empty())
            {
                let cause = format!("column {} has a value here, and no name in the header", column + 1);
                return Some(Mistake::new(cell_span(text, row, column, delimiter), cause));
            } else {
                return None;
            };
            Some(Mistake::new(row.span.clone(), cause))
        });
        match misshapen.collect::<Vec<_>>() {
            mistakes if mistakes.is_empty() => Ok(Sheet { source, delimiter, header, rows }),
            mistakes => Err(source.error(mistakes)),
        }
    }

    /// Each named column's place and name.
    pub(super) fn columns(&self) -> impl Iterator<Item = (usize, &str)> {
        self.header.cells().enumerate().filter(|(_, name)| !name.is_empty())
    }

    /// At one cell, or else at the whole row.
    pub(super) fn mistake(&self, row: &Row, column: Option<usize>, cause: impl ToString) -> Mistake {
        let span = column.map(|column| cell_span(&self.source.text, row, column, self.delimiter));
        Mistake::new(span.unwrap_or(row.span.clone()), cause)
    }

    pub(super) fn error_in(&self, row: &Row, column: usize, cause: impl ToString) -> FileError {
        self.source.error([self.mistake(row, Some(column), cause)])
    }

    pub(super) fn error(&self, row: &Row, cause: impl ToString) -> FileError {
        self.source.error([Mistake::new(row.span.clone(), cause)])
    }
}

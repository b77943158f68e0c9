//! Cases to and from CSV and JSON.

use std::collections::HashSet;
use std::fmt;

use super::cases::Written;
use super::cell::{Numerals, read_text, write_text, write_value};
use super::disk::fingerprint;
use super::notation::check_format;
use super::sheet::Row;
use super::{FileError, Mistake, Sheet, Source, from_ron, to_ron};
use crate::cbr::{Attribute, Case, CaseBase, Edit, Model, Name, Problem, Situation, Type, Value, new_id};

const PLAN: &str = "plan: ";

/// What a column holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Id,
    Value(usize),
    Plan(Name),
    Ruling,
    Keep,
    Off,
    Owner,
    Note,
    Origin,
}

const LABELS: [(Field, &str); 7] = [
    (Field::Id, "id"),
    (Field::Ruling, "ruling"),
    (Field::Keep, "keep"),
    (Field::Off, "off"),
    (Field::Owner, "owner"),
    (Field::Note, "note"),
    (Field::Origin, "origin"),
];

impl Field {
    /// Where an attribute has a label's name, the label is called `case id`, `case note` and so on.
    pub fn named(model: &Model, heading: &str) -> Result<Field, Problem> {
        let heading = read_text(heading);
        let lower = heading.to_lowercase();
        let label = LABELS
            .iter()
            .find(|label| label.1 == lower.strip_prefix("case ").unwrap_or(&lower))
            .map(|label| label.0.clone());
        let plan = heading.split_at_checked(PLAN.len()).filter(|(head, _)| head.eq_ignore_ascii_case(PLAN));
        let exact =
            LABELS.iter().find(|label| label.1 == heading && model.find(heading).is_err()).map(|label| label.0.clone());
        exact
            .map_or_else(|| model.find_typed(heading).map(Field::Value), Ok)
            .or_else(|problem| label.or(plan.map(|(_, plan)| Field::Plan(plan.into()))).ok_or(problem))
    }

    fn heading(&self, model: &Model) -> String {
        let label = LABELS.iter().find(|label| label.0 == *self).map_or("", |label| label.1);
        match self {
            Field::Value(index) => write_text(&model.attributes[*index].name),
            Field::Plan(plan) => write_text(&format!("{PLAN}{plan}")),
            _ if model.find(label).is_ok() => format!("case {label}"),
            _ => label.into(),
        }
    }

    fn write(&self, situation: &Situation, row: usize) -> Option<String> {
        let labels = situation.labels(row);
        match self {
            Field::Id => Some(write_text(situation.id(row))),
            Field::Value(index) => situation.value(row, *index).map(write_value),
            Field::Plan(plan) => situation.rating(row, situation.plan_id(plan)?).map(|rating| rating.to_string()),
            Field::Ruling => labels.ruling.map(|threshold| threshold.to_string()),
            Field::Keep => labels.keep.then(|| true.to_string()),
            Field::Off => labels.off.then(|| true.to_string()),
            Field::Owner => labels.owner.as_deref().map(write_text),
            Field::Note => labels.note.as_deref().map(write_text),
            Field::Origin => labels.origin.as_ref().map(to_ron),
        }
    }

    fn read(
        &self,
        case: &mut Case,
        cell: &str,
        model: &Model,
        sheet: &Sheet,
        numerals: Numerals,
    ) -> Result<(), Problem> {
        let typed = |kind| {
            let attribute = Attribute::plain(&self.heading(model), kind);
            numerals.value(&attribute, cell, sheet)
        };
        let text = || (!cell.is_empty()).then(|| read_text(cell));
        let labels = &mut case.labels;
        match self {
            Field::Id => {}
            Field::Value(index) => {
                let attribute = &model.attributes[*index];
                let value = numerals.value(attribute, cell, sheet)?;
                // Spreadsheets keep fifteen digits, which must not count as an edit.
                let rounded = |value: Option<&Value>| match value {
                    Some(Value::Float(number)) => Some(format!("{number:.14e}")),
                    _ => None,
                };
                if rounded(value.as_ref()).is_none_or(|new| Some(new) != rounded(case.values.get(&attribute.name))) {
                    case.values.set(&attribute.name, value);
                }
            }
            Field::Plan(plan) => {
                case.plans.set(plan, typed(Type::Integer(0, 0))?.and_then(|n| n.number()).map(|n| n as _))
            }
            Field::Ruling => labels.ruling = typed(Type::Float(0.0, 1.0))?.and_then(|n| n.number()),
            Field::Keep => labels.keep = typed(Type::Boolean)? == Some(Value::Bool(true)),
            Field::Off => labels.off = typed(Type::Boolean)? == Some(Value::Bool(true)),
            Field::Owner => labels.owner = text().map(Name::from),
            Field::Note => labels.note = text().map(String::from),
            Field::Origin => {
                let origin = text().map(from_ron).transpose();
                labels.origin = origin.map_err(|mistake| Problem::new(format_args!("origin: {}", mistake.cause)))?;
            }
        }
        Ok(())
    }
}

pub fn write_csv(situation: &Situation) -> String {
    let rated: HashSet<_> =
        (0..situation.len()).flat_map(|row| situation.ratings(row)).map(|rated| situation.plan(rated.0)).collect();
    let plans = situation.plans().filter(|plan| rated.contains(plan)).map(|plan| Field::Plan(plan.into()));
    let values = (0..situation.attributes().len()).map(Field::Value);
    let mut labels = LABELS.into_iter().map(|label| label.0);
    let fields: Vec<Field> = labels.next().into_iter().chain(values).chain(plans).chain(labels).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let _ = writer.write_record(fields.iter().map(|field| field.heading(situation.model())));
    for row in 0..situation.len() {
        let _ = writer.write_record(fields.iter().map(|field| field.write(situation, row).unwrap_or_default()));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

pub fn write_json(base: &CaseBase) -> String {
    serde_json::to_string_pretty(&Written::of(base)).expect("a case base has a JSON form") + "\n"
}

pub fn read_json(source: &Source) -> Result<CaseBase, FileError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = source.text.trim_start_matches('\u{feff}');
    if let Ok(Versioned { format }) = serde_json::from_str(text) {
        check_format(format).map_err(|cause| FileError::whole(&source.name, cause))?;
    }
    let mut written: Written = serde_json::from_str(text)
        .map_err(|error| FileError::whole(format_args!("{}:{}", source.name, error.line()), error))?;
    let lists = std::mem::take(&mut written.cases);
    let mut base = written.into_base().map_err(|problems| source.problems(&problems))?;
    let mut problems = Vec::new();
    for (name, cases) in lists.0 {
        let index = base.find(&name).map_err(|problem| source.problems(&[problem.within(&["cases", &name])]))?;
        let refused =
            cases.into_iter().enumerate().filter_map(|(row, case)| Some((row, base.push(index, case).err()?)));
        problems.extend(refused.map(|(row, problem)| problem.within(&["cases", &name, &row.to_string()])));
    }
    for (index, row) in base.repeated_ids() {
        let situation = &base.situations()[index];
        let problem = Problem::new(format_args!("there is already a case \"{}\"", situation.id(row)));
        problems.push(problem.within(&["cases", situation.name(), &row.to_string()]));
    }
    problems.extend(base.link_nested().err());
    if problems.is_empty() { Ok(base) } else { Err(source.problems(&problems)) }
}

impl Sheet {
    /// A sheet whose columns belong to this model.
    pub fn for_model(source: Source, model: &Model) -> Result<Sheet, FileError> {
        Sheet::parse(source, |heading| Field::named(model, heading).is_ok())
    }

    fn fields(&self, situation: &Situation) -> Result<Vec<(usize, Field)>, FileError> {
        let known_plan = |name: &str| {
            situation
                .plans()
                .find(|plan| plan == &name)
                .or_else(|| situation.plans().find(|plan| plan.eq_ignore_ascii_case(name)))
        };
        let mut seen = HashSet::new();
        let fields = self.columns().map(|(column, heading)| {
            let field = match Field::named(situation.model(), heading) {
                Ok(Field::Plan(plan)) => Field::Plan(known_plan(&plan).map_or(plan.clone(), Name::from)),
                Ok(field) => field,
                Err(problem) => {
                    Field::Plan(known_plan(heading).ok_or_else(|| self.error(&self.header, problem))?.into())
                }
            };
            let once = seen.insert(field.clone());
            if once {
                Ok((column, field))
            } else {
                Err(self.error(&self.header, format_args!("the column \"{heading}\" stands twice")))
            }
        });
        fields.collect()
    }

    /// Reads every row, and reports every one that cannot be read.
    fn read_rows<T>(&self, mut read: impl FnMut(&Row) -> Result<T, Problem>) -> Result<Vec<T>, FileError> {
        let mut mistakes = Vec::new();
        let rows = self
            .rows
            .iter()
            .filter_map(|row| read(row).map_err(|problem| mistakes.push(Mistake::new(row.span.clone(), problem))).ok());
        let rows = rows.collect();
        if mistakes.is_empty() { Ok(rows) } else { Err(self.source.error(mistakes)) }
    }
}

/// One query for each row. Columns that are not attributes, as an export has, are passed over.
pub fn read_queries(source: Source, situation: &Situation) -> Result<Vec<Vec<Option<Value>>>, FileError> {
    let sheet = Sheet::for_model(source, situation.model())?;
    let (fields, numerals) = (sheet.fields(situation)?, Numerals::of(&sheet));
    sheet.read_rows(|row| {
        let mut query = vec![None; situation.attributes().len()];
        for (column, field) in &fields {
            if let &Field::Value(index) = field {
                query[index] = numerals.value(&situation.attributes()[index], row.cell(*column), &sheet)?;
            }
        }
        Ok(query)
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ImportCounts {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub deleted: usize,
}

impl std::ops::AddAssign for ImportCounts {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.deleted += other.deleted;
    }
}

impl fmt::Display for ImportCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ImportCounts { added, updated, unchanged, deleted } = self;
        write!(f, "{added} added, {updated} updated, {unchanged} unchanged, {deleted} deleted")
    }
}

/// Cases from outside, ready to go into one situation.
pub struct Import {
    situation: usize,
    /// Each with the row of the case that has its id.
    cases: Vec<(Option<usize>, Case)>,
}

impl Import {
    /// A row with a known id starts from that case, so a missing column keeps its values. `vet` may refuse a case.
    pub fn from_sheet(
        sheet: &Sheet,
        base: &CaseBase,
        index: usize,
        vet: impl Fn(&Case) -> Result<(), Problem>,
    ) -> Result<Import, FileError> {
        let situation = &base.situations()[index];
        let (fields, numerals, known) = (sheet.fields(situation)?, Numerals::of(sheet), situation.rows_by_id());
        let id_column = fields.iter().find(|(_, field)| *field == Field::Id).map(|(column, _)| *column);
        let mut seen = HashSet::<Name>::new();
        let cases = sheet.read_rows(|row| {
            let id = id_column.map_or("", |column| read_text(row.cell(column)));
            let was = known.get(id).copied();
            let is_total = |cell: &str| {
                ["total", "totals", "grand total", "sum"].contains(&cell.trim_end_matches(':').to_lowercase().as_str())
            };
            if was.is_none() && sheet.rows.last().is_some_and(|last| last.span == row.span) && is_total(row.cell(0)) {
                return Err(Problem::new(
                    "this last row looks like a total: delete it or, if it is a case, move it up",
                ));
            }
            let mut case = was.map_or_else(|| Case { id: id.into(), ..Case::default() }, |was| situation.case(was));
            if id.is_empty() {
                let bits = fingerprint(&row.cells().collect::<String>());
                let mut ids = (0..)
                    .map(|again: u64| new_id(situation.name(), bits ^ fingerprint(&format!("{again} {}", seen.len()))));
                case.id = ids.find(|id| !seen.contains(id) && !known.contains_key(id.as_str())).unwrap_or_default();
            }
            if !seen.insert(case.id.clone()) {
                return Err(Problem::new(format_args!("the id \"{id}\" stands twice")));
            }
            for (column, field) in &fields {
                field.read(&mut case, row.cell(*column), situation.model(), sheet, numerals)?;
            }
            let case = situation.normalised(case)?;
            vet(&case).map(|()| (was, case))
        })?;
        Ok(Import { situation: index, cases })
    }

    pub fn from_cases(
        cases: impl Iterator<Item = Case>,
        base: &CaseBase,
        index: usize,
        vet: impl Fn(&Case) -> Result<(), Problem>,
    ) -> Result<Import, Problem> {
        let (situation, known) = (&base.situations()[index], base.situations()[index].rows_by_id());
        let placed = cases.map(|case| {
            let id = case.id.clone();
            let case = vet(&case)
                .and_then(|()| situation.normalised(case))
                .map_err(|problem| Problem::new(format_args!("case {id}: {problem}")))?;
            Ok((known.get(id.as_str()).copied(), case))
        });
        Ok(Import { situation: index, cases: placed.collect::<Result<_, Problem>>()? })
    }

    /// With `replace`, cases that the import does not name are deleted.
    pub fn edit(self, base: &CaseBase, replace: bool) -> (Edit, ImportCounts) {
        let (index, situation) = (self.situation, &base.situations()[self.situation]);
        let named: HashSet<usize> = self.cases.iter().filter_map(|(was, _)| *was).collect();
        let (mut updated, mut added) = (Vec::new(), Vec::new());
        for (was, case) in self.cases {
            match was {
                Some(row) if situation.case(row) == case => {}
                Some(row) => updated.push((row, case)),
                None => added.push((situation.len() + added.len(), case)),
            }
        }
        updated.sort_by_key(|(row, _)| *row);
        let deleted: Vec<usize> = (0..situation.len()).filter(|row| replace && !named.contains(row)).collect();
        let counts = ImportCounts {
            added: added.len(),
            updated: updated.len(),
            unchanged: named.len() - updated.len(),
            deleted: deleted.len(),
        };
        (
            Edit::All(vec![Edit::Replace(index, updated), Edit::Insert(index, added), Edit::Remove(index, deleted)]),
            counts,
        )
    }
}

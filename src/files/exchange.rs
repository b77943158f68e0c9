//! Cases to and from CSV and JSON.

use std::collections::HashSet;

use super::cases::Written;
use super::cell::{Numerals, read_text, write_text, write_value};
use super::notation::check_format;
use super::{FileError, Sheet, Source, from_ron, to_ron};
use crate::cbr::{Attribute, Case, CaseBase, Model, Name, Problem, Situation, Type, Value};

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

    /// Whether a problem with a case, by its path, lies in this column.
    pub(super) fn holds(&self, model: &Model, path: &[String]) -> bool {
        match (self, path) {
            (Field::Value(index), [field, name, ..]) => field == "values" && model.attributes[*index].name == name,
            (Field::Plan(plan), [field, name, ..]) => field == "plans" && plan == name,
            (_, [field]) => LABELS.iter().any(|label| label.0 == *self && label.1 == field),
            _ => false,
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

    pub(super) fn read(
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
    let (mut problems, mut ids) = (Vec::new(), HashSet::new());
    for (name, cases) in lists.0 {
        let index = base.find(&name).map_err(|problem| source.problems(&[problem.within(&["cases", &name])]))?;
        for (row, case) in cases.into_iter().enumerate() {
            let twice = ids.replace((index, case.id.clone()));
            let twice = twice.map(|(_, id)| Problem::new(format_args!("there is already a case \"{id}\"")));
            let found = twice.into_iter().chain(base.push(index, case).err());
            problems.extend(found.map(|problem| problem.within(&["cases", &name, &row.to_string()])));
        }
    }
    problems.extend(base.link_nested().err());
    if problems.is_empty() { Ok(base) } else { Err(source.problems(&problems)) }
}

impl Sheet {
    /// A sheet whose columns belong to this model.
    pub fn for_model(source: Source, model: &Model) -> Result<Sheet, FileError> {
        Sheet::parse(source, |heading| Field::named(model, heading).is_ok())
    }

    pub(super) fn fields(&self, situation: &Situation) -> Result<Vec<(usize, Field)>, FileError> {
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
                    Field::Plan(known_plan(heading).ok_or_else(|| self.error_in(&self.header, column, problem))?.into())
                }
            };
            let once = seen.insert(field.clone());
            if once {
                Ok((column, field))
            } else {
                Err(self.error_in(&self.header, column, format_args!("the column \"{heading}\" stands twice")))
            }
        });
        fields.collect()
    }
}

/// One query for each row. Columns that are not attributes, as an export has, are passed over.
pub fn read_queries(source: Source, situation: &Situation) -> Result<Vec<Vec<Option<Value>>>, FileError> {
    let sheet = Sheet::for_model(source, situation.model())?;
    let (fields, numerals, mut mistakes) = (sheet.fields(situation)?, Numerals::of(&sheet), Vec::new());
    let mut queries = vec![vec![None; situation.attributes().len()]; sheet.rows.len()];
    for (row, query) in sheet.rows.iter().zip(&mut queries) {
        for (column, field) in &fields {
            let &Field::Value(index) = field else { continue };
            match numerals.value(&situation.attributes()[index], row.cell(*column), &sheet) {
                Ok(value) => query[index] = value,
                Err(problem) => mistakes.push(sheet.mistake(row, Some(*column), problem)),
            }
        }
    }
    if mistakes.is_empty() { Ok(queries) } else { Err(sheet.source.error(mistakes)) }
}

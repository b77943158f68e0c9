//! One situation's cases as rows and columns.

use std::collections::BTreeSet;

use crate::agent::Blame;
use crate::cbr::{
    Attribute, BEST_RATING, Case, Condition, Model, Name, Problem, Situation, Type, Value, WORST_RATING, mentions,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Id,
    /// To the query, when there is one.
    Similarity,
    /// The best-rated plan.
    Plan,
    Decided,
    WinRate,
    Value(Name),
    Rating(Name),
    Ruling,
    Keep,
    Off,
    Owner,
    Origin,
    Note,
}

impl Column {
    pub fn title(&self) -> String {
        match self {
            Column::Value(name) => name.to_string(),
            Column::Rating(plan) => format!("plan: {plan}"),
            Column::Similarity => "similarity".into(),
            Column::WinRate => "win rate".into(),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Column::Id => "never changes; Enter edits the whole case",
            Column::Similarity => "to the query",
            Column::Plan => "the plan that the case rates best",
            Column::Decided => "how often it gave most to the winning plan, in the last batch",
            Column::WinRate => "of the last batch's games in which it decided",
            Column::Value(_) => "",
            Column::Rating(_) => "points of the chance to win behind the best plan, from 0 to -100",
            Column::Ruling => "the similarity from which the case overrides the vote",
            Column::Keep => "training leaves the case alone",
            Column::Off => "the case is never retrieved",
            Column::Owner => "the hero who may use it when cases are not shared",
            Column::Origin => "who made the case",
            Column::Note => "any text",
        }
    }

    /// The column as an attribute, for reading what is typed into it and for comparing its values.
    pub fn attribute(&self, situation: &Situation) -> Attribute {
        let kind = match self {
            Column::Value(name) => match situation.model().find(name) {
                Ok(index) => return situation.attributes()[index].clone(),
                Err(_) => Type::Text,
            },
            Column::Similarity | Column::Ruling => Type::Float(0.0, 1.0),
            Column::WinRate => Type::Float(0.0, 100.0),
            Column::Decided => Type::Integer(0, i64::MAX),
            Column::Rating(_) => Type::Integer(WORST_RATING.into(), BEST_RATING.into()),
            Column::Keep | Column::Off => Type::Boolean,
            Column::Id | Column::Plan | Column::Owner | Column::Origin | Column::Note => Type::Text,
        };
        Attribute::plain(&self.title(), kind)
    }

    pub fn is_editable(&self) -> bool {
        !matches!(self, Column::Id | Column::Similarity | Column::Decided | Column::WinRate | Column::Origin)
    }

    /// Puts a value of the column's type into a case, or with none clears the cell.
    pub fn set(&self, case: &mut Case, value: Option<&Value>) {
        let (text, number) = (value.map(Value::to_string), value.and_then(Value::number));
        match self {
            Column::Value(name) => case.values.set(name, value.cloned()),
            Column::Rating(plan) => case.plans.set(plan, number.map(|rating| rating as _)),
            Column::Plan => case.prefer(text.as_deref()),
            Column::Ruling => case.labels.ruling = number,
            Column::Keep => case.labels.keep = value == Some(&Value::Bool(true)),
            Column::Off => case.labels.off = value == Some(&Value::Bool(true)),
            Column::Owner => case.labels.owner = text.map(Name::from),
            Column::Note => case.labels.note = text,
            Column::Id | Column::Similarity | Column::Decided | Column::WinRate | Column::Origin => {}
        }
    }
}

/// How one person has arranged a situation's table.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub situation: usize,
    /// The rows that pass the filter, in the order shown.
    pub rows: Vec<usize>,
    /// The columns that are shown, in their order.
    pub columns: Vec<Column>,
    /// How many of them stay put when the table scrolls.
    pub frozen: usize,
    pub hidden: Vec<Column>,
    /// With whether it is descending.
    pub sort: Option<(Column, bool)>,
    pub filter: String,
    /// Values under their attributes' names, and what to call them.
    pub query: Option<(String, crate::cbr::Named<Value>)>,
    /// The ids of the marked cases.
    pub marked: BTreeSet<Name>,
}

impl Table {
    pub fn new(situation: usize) -> Table {
        Table { situation, frozen: 1, ..Table::default() }
    }

    fn all_columns(&self, situation: &Situation, for_game: bool, blame: Option<&Blame>) -> Vec<Column> {
        let mut columns = vec![Column::Id];
        columns.extend(self.query.as_ref().map(|_| Column::Similarity));
        let has_plans = for_game || situation.plans().len() > 0;
        columns.extend(has_plans.then_some(Column::Plan));
        columns.extend(blame.into_iter().flat_map(|_| [Column::Decided, Column::WinRate]));
        columns.extend(situation.attributes().iter().map(|attribute| Column::Value(attribute.name.clone())));
        // Where the nearest case decides alone, the plan column says it all.
        columns
            .extend(situation.plans().filter(|_| situation.model().vote.k > 1).map(|plan| Column::Rating(plan.into())));
        columns.extend([Column::Ruling, Column::Keep, Column::Owner, Column::Origin].into_iter().filter(|_| has_plans));
        columns.extend([Column::Off, Column::Note]);
        columns
    }

    /// Brings the columns up to date with the model, keeping the order that the user gave them.
    pub fn update_columns(&mut self, situation: &Situation, for_game: bool, blame: Option<&Blame>) {
        let all = self.all_columns(situation, for_game, blame);
        self.columns.retain(|column| all.contains(column) && !self.hidden.contains(column));
        let mut place = 0;
        for column in all.into_iter().filter(|column| !self.hidden.contains(column)) {
            place = 1 + self.columns.iter().position(|other| *other == column).unwrap_or_else(|| {
                self.columns.insert(place, column);
                place
            });
        }
    }

    /// The query, by the attributes that the situation has now.
    pub fn asked(&self, situation: &Situation) -> Option<Vec<Option<Value>>> {
        let (_, values) = self.query.as_ref()?;
        Some(situation.attributes().iter().map(|attribute| values.get(&attribute.name).cloned()).collect())
    }

    /// A function from a row to its value in a column.
    pub fn reader<'a>(
        &self,
        situation: &'a Situation,
        blame: Option<&'a Blame>,
        column: &Column,
    ) -> Box<dyn Fn(usize) -> Option<Value> + 'a> {
        let index = self.situation;
        let record = move |row| Some(blame?.of(index, situation.id(row)).unwrap_or_default());
        match column {
            Column::Id => Box::new(|row| Some(situation.id(row).into())),
            Column::Similarity => {
                let scorer = situation.scorer(&self.asked(situation).unwrap_or_default());
                Box::new(move |row| Some(Value::Float(scorer(row))))
            }
            Column::Plan => Box::new(|row| situation.best_plan(row).map(Value::from)),
            Column::Decided => Box::new(move |row| Some(Value::Int(record(row)?.decided as i64))),
            Column::WinRate => Box::new(move |row| Some(Value::Float((record(row)?.win_rate()? * 1e3).round() / 10.0))),
            Column::Value(name) => {
                let attribute = situation.model().find(name).ok();
                Box::new(move |row| situation.value(row, attribute?).cloned())
            }
            Column::Rating(plan) => {
                let plan = situation.plan_id(plan);
                Box::new(move |row| Some(Value::Int(situation.rating(row, plan?)?.into())))
            }
            Column::Ruling => Box::new(|row| situation.labels(row).ruling.map(Value::Float)),
            Column::Keep => Box::new(|row| Some(Value::Bool(situation.labels(row).keep))),
            Column::Off => Box::new(|row| Some(Value::Bool(situation.labels(row).off))),
            Column::Owner => Box::new(|row| situation.labels(row).owner.clone().map(Value::Text)),
            Column::Origin => {
                Box::new(|row| situation.labels(row).origin.as_ref().map(|origin| origin.author().into()))
            }
            Column::Note => Box::new(|row| situation.labels(row).note.as_deref().map(Value::from)),
        }
    }

    /// Filters and sorts afresh. A filter that cannot be read is reported, and lets every row through.
    pub fn update_rows(&mut self, situation: &Situation, blame: Option<&Blame>) -> Result<(), Problem> {
        // Attributes come first, so that one called "id" or "note" is what its name means.
        let mut fields: Vec<&Column> = self.columns.iter().chain(&self.hidden).collect();
        fields.sort_by_key(|column| !matches!(column, Column::Value(_)));
        let model =
            Model { attributes: fields.iter().map(|column| column.attribute(situation)).collect(), ..Model::default() };
        let readers: Vec<_> = fields.iter().map(|column| self.reader(situation, blame, column)).collect();
        let parsed = Condition::parse(&self.filter, &model);
        let condition = parsed.clone().unwrap_or_default();
        let search = |row: usize, words: &str| {
            let labels = situation.labels(row);
            let names =
                [Some(situation.id(row)), situation.best_plan(row), labels.note.as_deref(), labels.owner.as_deref()];
            let values = (0..situation.attributes().len()).filter_map(|index| situation.value(row, index));
            let numeric = words.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            names.into_iter().flatten().any(|text| mentions(text, words))
                || values.into_iter().any(|value| match value {
                    Value::Text(text) => mentions(text, words),
                    Value::List(_) => mentions(&value.to_string(), words),
                    _ => numeric && value.number() == words.parse().ok(),
                })
        };
        let passes = |&row: &usize| condition.holds(|field| readers[field](row), |words| search(row, words));
        let mut rows: Vec<usize> = (0..situation.len()).filter(passes).collect();
        if let Some((column, descending)) = &self.sort {
            let (read, kind) = (self.reader(situation, blame, column), column.attribute(situation).kind);
            let key = |row| read(row).map(|value| kind.sort_key(&value));
            let mut keyed: Vec<_> = rows.into_iter().map(|row| (key(row), row)).collect();
            keyed.sort_by(|(a, _), (b, _)| match (a, b) {
                (Some(a), Some(b)) if *descending => b.cmp(a),
                (Some(a), Some(b)) => a.cmp(b),
                _ => a.is_none().cmp(&b.is_none()),
            });
            rows = keyed.into_iter().map(|(_, row)| row).collect();
        }
        self.rows = rows;
        parsed.map(drop)
    }

    /// The marked cases that the filter shows or, with none, the one under the cursor. The rows ascend.
    pub fn targets(&self, situation: &Situation, cursor: Option<usize>) -> Vec<usize> {
        let shown = self.rows.iter().copied().filter(|_| !self.marked.is_empty());
        let mut rows: Vec<usize> = shown.filter(|&row| self.marked.contains(situation.id(row))).collect();
        rows.sort_unstable();
        if self.marked.is_empty() { cursor.into_iter().collect() } else { rows }
    }
}

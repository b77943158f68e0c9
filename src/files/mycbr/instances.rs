//! myCBR's instances and notes, as our cases.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::archive::Element;
use super::remarks::Remarks;
use crate::cbr::{Attribute, Case, Labels, Model, Type, UNKNOWN, Value};

/// By the concept's name and the instance's.
pub type Instances<'a> = IndexMap<(&'a str, &'a str), Element<'a>>;

pub fn instances<'a>(cases: Option<Element<'a>>, remarks: &mut Remarks) -> Instances<'a> {
    let mut all = Instances::new();
    for list in cases.into_iter().flat_map(|cases| cases.all("instances")) {
        for instance in list.all("instance") {
            if all.insert((list.name(), instance.get("id")), instance).is_some() {
                remarks.add("left out, the first of two instances of one name", instance.get("id"));
            }
        }
    }
    all
}

/// The free texts, by what they are about. Each is taken out as it finds its place.
#[derive(Default)]
pub struct Notes<'a>(IndexMap<[&'a str; 3], Vec<(&'a str, String)>>);

impl<'a> Notes<'a> {
    pub fn read(root: Element<'a>) -> Self {
        let mut notes = Notes::default();
        for exp in root.all("exp") {
            let words = exp.all("desc").flat_map(|desc| desc.0.text().unwrap_or_default().split_whitespace());
            let text = words.chain(exp.all("link").map(|link| link.get("url"))).collect::<Vec<_>>().join(" ");
            let (subject, value) = match exp.get("type") {
                "Concept" => (["Concept", exp.get("obj"), ""], ""),
                kind @ ("Instance" | "AttributeDesc") => ([kind, exp.get("c"), exp.get("obj")], ""),
                _ => (["AttributeDesc", exp.get("c"), exp.get("desc")], exp.get("obj")),
            };
            if !text.is_empty() {
                notes.0.entry(subject).or_default().push((value, text));
            }
        }
        notes
    }

    pub fn take(&mut self, kind: &'a str, concept: &'a str, name: &'a str) -> Option<String> {
        let line = |(value, text): (&str, String)| if value.is_empty() { text } else { format!("{value}: {text}") };
        Some(self.0.swap_remove(&[kind, concept, name])?.into_iter().map(line).collect::<Vec<_>>().join(" "))
    }

    pub fn report_rest(self, remarks: &mut Remarks) {
        for [_, concept, name] in self.0.into_keys() {
            remarks.add("left out, notes on what is not here", format!("{concept} {name}").trim());
        }
    }
}

/// None for what myCBR too would load as unknown.
fn item(attribute: &Attribute, text: &str) -> Option<Value> {
    let (kind, plain) = (attribute.kind.item(), text.trim());
    let value = match kind {
        _ if kind.special(&plain.into()).is_some() => return Some(plain.into()),
        Type::Boolean => Value::Bool(plain.to_lowercase().parse().ok()?),
        Type::Integer(..) => Value::Int(plain.parse().ok()?),
        Type::Float(..) => Value::Float(plain.parse().ok()?),
        Type::Symbol(symbols) => Value::Text(
            symbols
                .iter()
                .find(|symbol| *symbol == text)
                .or_else(|| symbols.iter().find(|symbol| symbol.trim() == plain))?
                .clone(),
        ),
        _ => text.into(),
    };
    let within = kind.range().zip(value.number()).is_none_or(|((low, high), number)| (low..=high).contains(&number));
    within.then_some(value)
}

/// What cannot be a value is kept in the case's note.
pub fn case(instance: Element, model: &Model, note: Option<String>, remarks: &mut Remarks) -> Case {
    let id = Some(instance.get("id")).filter(|id| !id.trim().is_empty()).unwrap_or("(no name)");
    let written: FxHashMap<&str, &str> = instance.all("att").map(|att| (att.name(), att.get("value"))).collect();
    let mut notes: Vec<String> = note.into_iter().collect();
    let value = |attribute: &Attribute| {
        let mut read = |text: &str| {
            item(attribute, text).unwrap_or_else(|| {
                let heading = "_unknown_ as in myCBR, and kept in the case's note, values outside their type or range";
                remarks.add(heading, format_args!("{id} ({} = {text})", attribute.name));
                notes.push(format!("{} was {text}.", attribute.name));
                UNKNOWN.into()
            })
        };
        let value = match (written.get(attribute.name.as_str()), &attribute.kind) {
            (None, _) => UNKNOWN.into(),
            (Some(&text), Type::List(item)) if item.special(&text.into()).is_none() => {
                Value::List(text.split(';').map(str::trim).filter(|text| !text.is_empty()).map(read).collect())
            }
            (Some(text), _) => read(text),
        };
        (attribute.name.clone(), value)
    };
    let values = model.attributes.iter().map(value).collect();
    let labels = Labels { note: (!notes.is_empty()).then(|| notes.join(" ")), ..Labels::default() };
    Case { id: id.into(), values, labels, ..Case::default() }
}

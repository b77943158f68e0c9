use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Name, UNDEFINED, UNKNOWN, Value, unknown};

/// The values that an attribute takes. A number may lie outside its range, which only scales the measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Type {
    Boolean,
    Integer(i64, i64),
    Float(f64, f64),
    /// One of these, in their natural order if they have one.
    Symbol(Vec<Name>),
    Text,
    List(Box<Type>),
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Boolean => write!(f, "true or false"),
            Type::Integer(..) => write!(f, "a whole number"),
            Type::Float(..) => write!(f, "a number"),
            Type::Symbol(_) => write!(f, "a symbol in quotes"),
            Type::Text => write!(f, "a text in quotes"),
            Type::List(item) => write!(f, "a list, each {item}"),
        }
    }
}

impl Type {
    /// As a file has it.
    pub fn notation(&self) -> String {
        format!("{self:?}")
    }

    /// What a list holds, and for any other type itself.
    pub fn item(&self) -> &Type {
        if let Type::List(item) = self { item } else { self }
    }

    /// [`UNKNOWN`] or [`UNDEFINED`], which every type admits. A symbol list that has one makes it a symbol like any other.
    #[inline]
    pub fn special(&self, value: &Value) -> Option<&'static str> {
        let Value::Text(text) = value else { return None };
        let listed = || matches!(self, Type::Symbol(symbols) if symbols.contains(text));
        [UNKNOWN, UNDEFINED].into_iter().find(|special| text == special).filter(|_| !listed())
    }

    /// The ends of the scale that [`place`](Self::place) is on.
    pub fn range(&self) -> Option<(f64, f64)> {
        match self {
            &Type::Integer(low, high) => Some((low as f64, high as f64)),
            &Type::Float(low, high) => Some((low, high)),
            Type::Symbol(symbols) => Some((0.0, symbols.len() as f64 - 1.0)),
            _ => None,
        }
    }

    /// A number itself, or a symbol's place in the list.
    pub fn place(&self, value: &Value) -> Option<f64> {
        match (self, value) {
            (Type::Symbol(symbols), Value::Text(text)) => symbols.iter().position(|s| s == text).map(|i| i as f64),
            _ => value.number(),
        }
    }

    /// Orders numbers by size, symbols by their place and the rest as text. Special values come last.
    pub fn sort_key(&self, value: &Value) -> impl Ord + use<> {
        match (self.place(value), value) {
            // These bits order as the numbers do.
            (Some(place), _) => {
                (place.to_bits() ^ (if place.is_sign_negative() { u64::MAX } else { 1 << 63 }), Name::default())
            }
            (None, Value::Text(text)) => (self.special(value).map_or(0, |_| u64::MAX), text.clone()),
            (None, _) => (0, compact_str::format_compact!("{value}")),
        }
    }

    pub fn compare(&self, a: &Value, b: &Value) -> Ordering {
        self.sort_key(a).cmp(&self.sort_key(b))
    }

    /// Every value, if there are at most `most`.
    pub fn values(&self, most: usize) -> Option<Vec<Value>> {
        match self {
            Type::Boolean => Some(vec![Value::Bool(false), Value::Bool(true)]),
            &Type::Integer(low, high) if high.abs_diff(low) < most as u64 => {
                Some((low..=high).map(Value::Int).collect())
            }
            Type::Symbol(symbols) if symbols.len() <= most => Some(symbols.iter().cloned().map(Value::Text).collect()),
            _ => None,
        }
    }

    pub(super) fn admit(&self, value: Value) -> Result<Value, String> {
        match (self, value) {
            (_, value) if self.special(&value).is_some() => Ok(value),
            (Type::Boolean, value @ Value::Bool(_))
            | (Type::Integer(..), value @ Value::Int(_))
            | (Type::Text, value @ Value::Text(_)) => Ok(value),
            (Type::Integer(..), Value::Float(number)) if number.fract() == 0.0 && number.abs() < 9e15 => {
                Ok(Value::Int(number as i64))
            }
            (Type::Float(..), Value::Int(number)) => Ok(Value::Float(number as f64)),
            (Type::Float(..), Value::Float(number)) if number.is_finite() => Ok(Value::Float(number + 0.0)),
            (Type::Symbol(symbols), Value::Text(text)) if symbols.contains(&text) => Ok(Value::Text(text)),
            (Type::Symbol(symbols), Value::Text(text)) => Err(unknown("symbol", &text, symbols)),
            (Type::List(item), Value::List(values)) => {
                values.into_iter().map(|value| item.admit(value)).collect::<Result<_, _>>().map(Value::List)
            }
            (_, Value::Text(text)) => Err(format!("expected {self}, found \"{text}\"")),
            (_, value) => Err(format!("expected {self}, found {value}")),
        }
    }

    /// Reads a value as a person types it. What does not fit stays a text, for `admit` to refuse.
    pub(super) fn read(&self, typed: &str) -> Value {
        let text = typed.trim();
        let among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let value = match self {
            _ if [UNKNOWN, UNDEFINED].contains(&text) => Some(text.into()),
            Type::Boolean if among(["true", "yes", "1"]) => Some(Value::Bool(true)),
            Type::Boolean if among(["false", "no", "0"]) => Some(Value::Bool(false)),
            Type::Integer(..) | Type::Float(..) => {
                text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Float)).ok()
            }
            Type::Symbol(symbols) if !symbols.iter().any(|symbol| symbol == typed) => {
                let mut alike = symbols.iter().filter(|symbol| symbol.trim().to_lowercase() == text.to_lowercase());
                alike.next().filter(|_| alike.next().is_none()).cloned().map(Value::Text)
            }
            Type::List(item) => Some(Value::List(
                text.split(';').filter(|s| !s.trim().is_empty()).map(|s| item.read(s.trim())).collect(),
            )),
            _ => None,
        };
        value.unwrap_or_else(|| typed.into())
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        match self {
            Type::Integer(low, high) if low > high => Err("a range goes from its lowest value to its highest"),
            Type::Float(low, high) if !(low <= high && (high - low).is_finite()) => {
                Err("a range goes from its lowest value to its highest, both finite")
            }
            Type::Symbol(symbols) if symbols.iter().collect::<std::collections::HashSet<_>>().len() < symbols.len() => {
                Err("a symbol is listed twice")
            }
            Type::List(item) if matches!(**item, Type::List(_)) => Err("a list cannot hold lists"),
            Type::List(item) => item.check(),
            _ => Ok(()),
        }
    }
}

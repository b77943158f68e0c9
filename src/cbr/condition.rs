//! Conditions such as `letter >= H and plan ~ carry`, for filters and breakpoints.

use std::cmp::Ordering;

use super::{Attribute, Model, Problem, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Below,
    Above,
    Contains,
}

const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Below),
    (">", Operator::Above),
    ("~", Operator::Contains),
];

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Compare {
        field: usize,
        kind: Type,
        operator: Operator,
        value: Value,
    },
    /// Words on their own, in lower case.
    Text(String),
}

/// Alternatives, each of tests that must all come out as their flag says. An empty condition always holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition(Vec<Vec<(bool, Test)>>);

/// The offsets of the characters that are outside quotes.
fn unquoted(text: &str) -> impl Iterator<Item = usize> {
    let mut quoted = false;
    text.char_indices().filter_map(move |(at, c)| {
        quoted ^= c == '"';
        (!quoted).then_some(at)
    })
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let split = text.split_at_checked(word.len());
    split.is_some_and(|(head, rest)| {
        head.eq_ignore_ascii_case(word) && rest.chars().next().is_none_or(char::is_whitespace)
    })
}

fn split_on<'t>(text: &'t str, word: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for at in
        unquoted(text).filter(|&at| text[..at].ends_with(char::is_whitespace) && starts_with_word(&text[at..], word))
    {
        parts.push(&text[start..at]);
        start = at + word.len();
    }
    parts.push(&text[start..]);
    parts
}

fn unquote(text: &str) -> &str {
    text.trim().trim_matches('"')
}

/// Ignores letter case. `needle` is in lower case already.
pub fn mentions(text: &str, needle: &str) -> bool {
    if text.is_ascii() && !needle.is_empty() {
        text.as_bytes().windows(needle.len()).any(|window| window.eq_ignore_ascii_case(needle.as_bytes()))
    } else {
        text.to_lowercase().contains(needle)
    }
}

impl Condition {
    /// `fields` names what can be tested. `and` binds more tightly than `or`, and `not` turns one test round.
    pub fn parse(text: &str, fields: &Model) -> Result<Condition, Problem> {
        if text.trim().is_empty() {
            return Ok(Condition::default());
        }
        let all = |part| split_on(part, "and").into_iter().map(|test| Test::parse(test.trim(), fields)).collect();
        split_on(text, "or").into_iter().map(all).collect::<Result<_, _>>().map(Condition)
    }

    /// The first words that are not a test of any field.
    pub fn loose_words(&self) -> Option<&str> {
        self.0.iter().flatten().find_map(|(_, test)| if let Test::Text(words) = test { Some(&words[..]) } else { None })
    }

    /// Each field with the value that it is compared with, leaving out tests for a part of a text.
    pub fn comparisons(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.0.iter().flatten().filter_map(|(_, test)| match test {
            Test::Compare { field, operator, value, .. } if *operator != Operator::Contains => Some((*field, value)),
            _ => None,
        })
    }

    /// `value` gives a field by its index, and `search` looks for loose words. A missing value fails every comparison.
    pub fn holds(&self, value: impl Fn(usize) -> Option<Value>, search: impl Fn(&str) -> bool) -> bool {
        let passes = |test: &Test| match test {
            Test::Compare { field, kind, operator, value: wanted } => match value(*field) {
                Some(Value::List(items)) if *operator == Operator::Unequal => {
                    items.iter().all(|item| operator.holds(kind, item, wanted))
                }
                Some(Value::List(items)) => items.iter().any(|item| operator.holds(kind, item, wanted)),
                Some(found) => operator.holds(kind, &found, wanted),
                None => false,
            },
            Test::Text(words) => search(words),
        };
        self.0.is_empty() || self.0.iter().any(|tests| tests.iter().all(|(wanted, test)| passes(test) == *wanted))
    }
}

impl Test {
    fn parse(text: &str, fields: &Model) -> Result<(bool, Test), Problem> {
        let (wanted, text) = if starts_with_word(text, "not") { (false, text[3..].trim()) } else { (true, text) };
        let found =
            unquoted(text).find_map(|at| Some((at, OPERATORS.iter().find(|(sign, _)| text[at..].starts_with(sign))?)));
        let Some((at, &(sign, operator))) = found else {
            let flag = fields.find_typed(text).ok().filter(|&field| fields.attributes[field].kind == Type::Boolean);
            return match flag {
                Some(field) => Ok((
                    wanted,
                    Test::Compare { field, kind: Type::Boolean, operator: Operator::Equal, value: Value::Bool(true) },
                )),
                None if text.is_empty() => Err(Problem::new("a test is missing, such as hour >= 3")),
                None => Ok((wanted, Test::Text(unquote(text).to_lowercase()))),
            };
        };
        let (field, typed) = (fields.find_typed(unquote(&text[..at]))?, text[at + sign.len()..].trim());
        let attribute = &fields.attributes[field];
        if typed.is_empty() {
            return Err(Problem::new(format_args!("a value is missing after {} {sign}", attribute.name)));
        }
        let kind = attribute.kind.item().clone();
        let value = match (operator, &kind) {
            (Operator::Contains, _) => unquote(typed).to_lowercase().as_str().into(),
            (_, Type::Integer(..)) if typed.contains('.') => {
                Attribute::plain(&attribute.name, Type::Float(0.0, 0.0)).parse(typed)?
            }
            _ => Attribute::plain(&attribute.name, kind.clone()).parse(unquote(typed))?,
        };
        Ok((wanted, Test::Compare { field, kind, operator, value }))
    }
}

impl Operator {
    fn holds(self, kind: &Type, found: &Value, wanted: &Value) -> bool {
        let order = || kind.compare(found, wanted);
        match (self, found, wanted) {
            (Operator::Contains, Value::Text(text), Value::Text(part)) => mentions(text, part),
            (Operator::Contains, ..) => found.to_string().contains(&wanted.to_string()),
            (Operator::Equal, ..) => order() == Ordering::Equal,
            (Operator::Unequal, ..) => order() != Ordering::Equal,
            _ if kind.special(found).or(kind.special(wanted)).is_some() => false,
            (Operator::AtMost, ..) => order() != Ordering::Greater,
            (Operator::AtLeast, ..) => order() != Ordering::Less,
            (Operator::Below, ..) => order() == Ordering::Less,
            (Operator::Above, ..) => order() == Ordering::Greater,
        }
    }
}

//! Where things are in a RON text. It knows brackets, strings and comments, and leaves their meaning to the `ron` crate.

use std::borrow::Cow;
use std::ops::Range;

use super::{Mistake, from_ron};

pub(super) const MAX_NESTING: usize = 32;
/// Deep enough to find each case of a case base.
pub(super) const CASE_DEPTH: usize = 3;

/// An item of a record, map or list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    pub comma: Option<usize>,
    /// What lies between the value's brackets, if it has any.
    pub inside: Option<Range<usize>>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }

    pub fn name<'t>(&self, text: &'t str) -> Option<Cow<'t, str>> {
        let key = &text[self.key.clone()?];
        let plain = key.trim_matches('"');
        Some(if plain.contains(['\\', '"']) { from_ron::<String>(key).ok()?.into() } else { plain.into() })
    }

    pub fn child(&self, text: &str, name: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.name(text).is_some_and(|key| key == name))
    }

    /// The same node with one more level of children, for when the outline stopped above them.
    pub fn opened(&self, text: &str) -> Cow<'_, Node> {
        let inside = self.inside.as_ref().filter(|_| self.children.is_empty());
        let items = inside.and_then(|inside| Scanner { text, at: inside.start }.items(0, 1).ok());
        items.map_or(Cow::Borrowed(self), |children| Cow::Owned(Node { children, ..self.clone() }))
    }
}

/// The text's one value, with children down to `depth`.
pub(super) fn parse(text: &str, depth: usize) -> Result<Node, Mistake> {
    let mut scanner = Scanner { text, at: text.len() - text.trim_start_matches('\u{feff}').len() };
    scanner.skip_blank()?;
    while scanner.rest().starts_with("#!") {
        scanner.at += scanner.rest().find(']').map_or(2, |close| close + 1);
        scanner.skip_blank()?;
    }
    let root = scanner.item(depth, 0)?;
    match root {
        _ if scanner.at < text.len() => Err(scanner.mistake("expected the end of the file here")),
        Node { inside: None, .. } => Err(scanner.mistake("expected a record in brackets")),
        root => Ok(root),
    }
}

/// Each bare word that a colon follows, at any depth, even in a text with mistakes.
pub(super) fn field_names(text: &str) -> impl Iterator<Item = &str> {
    let mut scanner = Scanner { text, at: 0 };
    std::iter::from_fn(move || {
        loop {
            scanner.skip_blank().ok()?;
            let start = scanner.at;
            scanner.peek()?;
            scanner.token().ok()?;
            if scanner.peek() == Some(b':') {
                return text.get(start..scanner.at);
            }
        }
    })
}

pub(super) fn first_comment(text: &str) -> Option<usize> {
    let mut scanner = Scanner { text, at: 0 };
    while !["//", "/*"].iter().any(|mark| scanner.rest().starts_with(mark)) {
        scanner.peek()?;
        scanner.token().ok()?;
    }
    Some(scanner.at)
}

/// Each comment, without its line break.
pub(super) fn comments(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut scanner = Scanner { text: &text[first_comment(text)?..], at: 0 };
        match scanner.rest().starts_with("//") {
            true => scanner.at = scanner.rest().lines().next()?.len(),
            false => scanner.skip_block_comment().ok()?,
        }
        let comment;
        (comment, text) = scanner.text.split_at(scanner.at);
        Some(comment)
    })
}

/// The span that a path of fields, keys and indexes leads to, or as near as it gets.
pub(super) fn locate(text: &str, node: &Node, path: &[String]) -> Range<usize> {
    let node = node.opened(text);
    let child = path.first().and_then(|step| {
        let keyed = node.children.first()?.key.is_some();
        if keyed { node.child(text, step) } else { node.children.get(step.parse::<usize>().ok()?) }
    });
    child.map_or(node.start()..node.value.end, |child| locate(text, child, &path[1..]))
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn mistake(&self, cause: impl ToString) -> Mistake {
        Mistake::new(self.at..self.at, cause)
    }

    fn skip_blank(&mut self) -> Result<(), Mistake> {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b' ' | b'\t'..=b'\r', ..] => self.at += 1,
                [b'/', b'/', ..] => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), Mistake> {
        let (mut at, mut open) = (self.at + 2, 1);
        while open > 0 {
            (at, open) = match self.text.as_bytes()[at..] {
                [] => return Err(self.mistake("this comment is never closed")),
                [b'/', b'*', ..] => (at + 2, open + 1),
                [b'*', b'/', ..] => (at + 2, open - 1),
                _ => (at + 1, open),
            };
        }
        self.at = at;
        Ok(())
    }

    /// Passes a string, a word, or one other character.
    fn token(&mut self) -> Result<(), Mistake> {
        let rest = self.rest();
        let bytes = rest.as_bytes();
        let length = match bytes {
            [quote @ (b'"' | b'\''), ..] => {
                let mut escaped = false;
                let closes = |byte: &u8| {
                    let closes = !escaped && byte == quote;
                    escaped = !escaped && *byte == b'\\';
                    closes
                };
                bytes[1..].iter().position(closes).map(|inside| inside + 2)
            }
            [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
                let opening = rest.len() - rest[1..].trim_start_matches('#').len() + 1;
                let closing = format!("\"{}", &rest[1..opening - 1]);
                rest[opening..].find(&closing).map(|inside| opening + inside + closing.len())
            }
            _ => {
                let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | 128..);
                Some(bytes.iter().take_while(in_word).count().max(1))
            }
        };
        self.at += length.ok_or_else(|| self.mistake("this quote is never closed"))?;
        Ok(())
    }

    fn item(&mut self, depth: usize, nesting: usize) -> Result<Node, Mistake> {
        let mut node = Node { value: self.at..self.at, ..Node::default() };
        loop {
            match self.peek() {
                None | Some(b',' | b')' | b']' | b'}') => return Ok(node),
                Some(b':') if node.key.is_none() => {
                    self.at += 1;
                    self.skip_blank()?;
                    node = Node { key: Some(node.value), value: self.at..self.at, ..Node::default() };
                    continue;
                }
                Some(open @ (b'(' | b'[' | b'{')) => {
                    if nesting == MAX_NESTING {
                        return Err(self.mistake(format_args!("brackets nest deeper than the limit of {MAX_NESTING}")));
                    }
                    let start = self.at;
                    self.at += 1;
                    let children =
                        if depth > 0 { self.items(depth - 1, nesting + 1)? } else { self.skim(nesting + 1)? };
                    if self.peek() != Some(if open == b'(' { b')' } else { open + 2 }) {
                        return Err(Mistake::new(start..start + 1, "this bracket is never closed"));
                    }
                    if node.inside.is_none() {
                        (node.inside, node.children) = (Some(start + 1..self.at), children);
                    }
                    self.at += 1;
                }
                Some(_) => self.token()?,
            }
            node.value.end = self.at;
            self.skip_blank()?;
        }
    }

    fn items(&mut self, depth: usize, nesting: usize) -> Result<Vec<Node>, Mistake> {
        let mut items = Vec::new();
        loop {
            self.skip_blank()?;
            if matches!(self.peek(), None | Some(b')' | b']' | b'}')) {
                return Ok(items);
            }
            let item = self.item(depth, nesting)?;
            let comma = (self.peek() == Some(b',')).then_some(self.at);
            self.at += usize::from(comma.is_some());
            items.push(Node { comma, ..item });
        }
    }

    /// Passes on to the closing bracket, noting nothing.
    fn skim(&mut self, nesting: usize) -> Result<Vec<Node>, Mistake> {
        let mut open = 0;
        loop {
            match self.peek() {
                Some(b'(' | b'[' | b'{') if nesting + open == MAX_NESTING => {
                    return self.item(0, MAX_NESTING).map(|_| Vec::new());
                }
                Some(b'(' | b'[' | b'{') => open += 1,
                Some(b')' | b']' | b'}') if open > 0 => open -= 1,
                None | Some(b')' | b']' | b'}') => return Ok(Vec::new()),
                Some(b' ' | b',' | b':') => {}
                Some(_) => {
                    let before = self.at;
                    self.skip_blank()?;
                    if self.at == before {
                        self.token()?;
                    }
                    continue;
                }
            }
            self.at += 1;
        }
    }
}

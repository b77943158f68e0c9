//! Carries a change into a text that a person may have laid out and commented, touching nothing else.

use std::borrow::Cow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::outline::{self, Node};

/// An item of a rebuilt record or list.
pub(super) enum Slot {
    Keep(usize),
    /// This item, with another value.
    Change(usize, String),
    /// With its key, if it needs one.
    New(String),
}

/// For each new item, the old one that it continues. Items that only changed their key pair up by place.
pub(super) fn align<K: Eq + Hash>(old: impl Iterator<Item = K>, new: impl Iterator<Item = K>) -> Vec<Option<usize>> {
    let mut places = FxHashMap::default();
    let count = old.enumerate().map(|(place, key)| places.insert(key, place)).count();
    let mut next = 0;
    let in_order = |key| places.get(&key).copied().filter(|&place| place >= next).inspect(|place| next = place + 1);
    let mut pairs: Vec<Option<usize>> = new.map(in_order).collect();
    let mut start = 0;
    for run in pairs.split_inclusive_mut(Option::is_some) {
        let end = run.last().copied().flatten();
        if run.len() - usize::from(end.is_some()) == end.unwrap_or(count) - start {
            run.iter_mut().zip(start..).for_each(|(pair, place)| *pair = Some(place));
        }
        start = end.map_or(count, |end| end + 1);
    }
    pairs
}

/// `node`'s value, changed as our own rendering changed from `old` to `new`.
pub(super) fn patch(text: &str, node: &Node, old: &str, new: &str) -> String {
    let written = &text[node.value.clone()];
    if old == new {
        return written.into();
    }
    let outlines = || Some((outline::parse(old, 1).ok()?, outline::parse(new, 1).ok()?));
    let slots = outlines().filter(|_| written != old).and_then(|(before, after)| {
        let head = |text: &'_ str, node: &Node| {
            node.inside.as_ref().map(|inside| text[node.value.start..inside.start].to_string())
        };
        let node = node.opened(text);
        let same_shape =
            head(old, &before) == head(new, &after) && head(text, &node)?.ends_with(head(new, &after)?.chars().last()?);
        let three = Three { text, node: &node, old, before: &before.children, new, after: &after.children };
        let keyed = three.before.iter().chain(three.after).any(|child| child.key.is_some());
        let slots = if !same_shape {
            None
        } else if keyed {
            three.by_key()
        } else {
            three.by_place()
        };
        Some(rebuild(text, &node, slots?))
    });
    slots.unwrap_or_else(|| new.replace('\n', newline(text)))
}

struct Three<'a> {
    text: &'a str,
    node: &'a Node,
    old: &'a str,
    before: &'a [Node],
    new: &'a str,
    after: &'a [Node],
}

impl Three<'_> {
    fn change(&self, written: usize, before: &Node, after: &Node) -> Slot {
        let (old, new) = (&self.old[before.value.clone()], &self.new[after.value.clone()]);
        Slot::Change(written, patch(self.text, &self.node.children[written], old, new))
    }

    fn fresh(&self, after: &Node) -> Slot {
        Slot::New(self.new[after.start()..after.value.end].replace('\n', newline(self.text)))
    }

    fn by_place(&self) -> Option<Vec<Slot>> {
        fn identity<'t>(text: &'t str, item: &Node) -> &'t str {
            let opened = item.opened(text);
            &text[opened.child(text, "name").unwrap_or(item).value.clone()]
        }
        let old = self.before.iter().map(|item| identity(self.old, item));
        let pairs = align(old, self.after.iter().map(|item| identity(self.new, item)));
        let slot = |(pair, after): (Option<usize>, _)| {
            pair.map_or_else(|| self.fresh(after), |at| self.change(at, &self.before[at], after))
        };
        (self.before.len() == self.node.children.len()).then(|| pairs.into_iter().zip(self.after).map(slot).collect())
    }

    fn by_key(&self) -> Option<Vec<Slot>> {
        fn places<'t>(text: &'t str, items: &[Node]) -> FxHashMap<Option<Cow<'t, str>>, usize> {
            items.iter().enumerate().map(|(place, item)| (item.name(text), place)).collect()
        }
        let (written, before, after) =
            (places(self.text, &self.node.children), places(self.old, self.before), places(self.new, self.after));
        if !self.after.iter().filter_map(|item| before.get(&item.name(self.new))).is_sorted() {
            return None;
        }
        // Each slot with the written item that it is or follows, counted from 1.
        let mut slots: Vec<(usize, Slot)> = Vec::new();
        for (place, item) in self.node.children.iter().enumerate() {
            let name = item.name(self.text);
            slots.extend(match (before.get(&name), after.get(&name)) {
                (Some(&old), Some(&new)) => Some((place + 1, self.change(place, &self.before[old], &self.after[new]))),
                (None, Some(&new)) => {
                    Some((place + 1, Slot::Change(place, self.new[self.after[new].value.clone()].into())))
                }
                (None, None) => Some((place + 1, Slot::Keep(place))),
                (Some(_), None) => None,
            });
        }
        let mut previous = 0;
        for item in self.after {
            let name = item.name(self.new);
            let unchanged = |&old: &usize| self.old[self.before[old].value.clone()] == self.new[item.value.clone()];
            match written.get(&name) {
                Some(place) => previous = place + 1,
                None if before.get(&name).is_some_and(unchanged) => {}
                None => slots.push((previous, self.fresh(item))),
            }
        }
        slots.sort_by_key(|slot| slot.0);
        Some(slots.into_iter().map(|slot| slot.1).collect())
    }
}

fn newline(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Splits the blank text after an item into the rest of its line and the lead of what follows.
fn split_line(blank: &str) -> (&str, &str) {
    let end = blank
        .find(['\r', '\n'])
        .filter(|&end| blank[..end].matches("/*").count() == blank[..end].matches("*/").count());
    blank.split_at(end.unwrap_or(0))
}

/// `node`'s value with these items. Written items must come in their written order. Comments outlive their items.
pub(super) fn rebuild(text: &str, node: &Node, slots: Vec<Slot>) -> String {
    let mut out = String::with_capacity(node.value.len());
    rebuild_into(&mut out, text, node, slots.len(), slots.into_iter());
    out
}

/// The same for `count` slots that are made as they are needed.
pub(super) fn rebuild_into(out: &mut String, text: &str, node: &Node, count: usize, slots: impl Iterator<Item = Slot>) {
    let (items, inside) = (&node.children, node.inside.clone().unwrap_or(node.value.end..node.value.end));
    let after = |item: &Node| item.comma.map_or(item.value.end, |comma| comma + 1);
    // The blank text before the item with this index, or before the closing bracket.
    let gap = |index: usize| {
        let start = index.checked_sub(1).map_or(inside.start, |previous| after(&items[previous]));
        split_line(&text[start..items.get(index).map_or(inside.end, Node::start)])
    };
    let on_own_line = |lead: &str| lead.starts_with(['\r', '\n']);
    let indent = |index: usize| gap(index).1.rsplit('\n').next().filter(|lead| lead.trim().is_empty()).unwrap_or("");
    let final_comma = items.last().map_or(on_own_line(gap(0).1), |last| last.comma.is_some());

    out.extend([&text[node.value.start..inside.start], gap(0).0]);
    let mut next = 0;
    let drop_until = |out: &mut String, next: &mut usize, end: usize| {
        for (dropped, item) in items[..end].iter().enumerate().skip(std::mem::replace(next, end)) {
            // Comments go with a whole record, but not with one named value.
            let within = outline::comments(&text[item.key.as_ref().map_or(item.value.end, |key| key.end)..after(item)]);
            let within: String = within
                .flat_map(|comment| [comment, if comment.starts_with("//") { newline(text) } else { " " }])
                .collect();
            let comments = [gap(dropped).1, &within, gap(dropped + 1).0.trim_start()].concat();
            if on_own_line(gap(dropped + 1).1) {
                *out += comments.trim_end();
            } else if comments.contains(['/', '\n']) {
                *out += &comments;
            }
        }
    };
    for (place, slot) in slots.enumerate() {
        let comma = if place + 1 < count || final_comma { "," } else { "" };
        let (index, value) = match slot {
            Slot::Keep(index) => (index, Cow::from(&text[items[index].value.clone()])),
            Slot::Change(index, value) => (index, value.into()),
            Slot::New(item) => {
                if on_own_line(gap(next).1) {
                    let sibling = next.min(items.len().saturating_sub(1));
                    let deeper = if items.is_empty() || !on_own_line(gap(sibling).1) { "    " } else { "" };
                    out.extend([newline(text), indent(sibling), deeper]);
                } else if place > 0 {
                    *out += " ";
                }
                out.extend([&item, comma]);
                continue;
            }
        };
        drop_until(out, &mut next, index);
        let (item, lead) = (&items[index], gap(index).1);
        *out += match (place, index) {
            (0, 1..) if !lead.contains('\n') => lead.trim_start(),
            (1.., 0) if lead.is_empty() => " ",
            _ => lead,
        };
        let before_comma = item.comma.map_or("", |comma| &text[item.value.end..comma]);
        out.extend([&text[item.start()..item.value.start], &value, before_comma, comma, gap(index + 1).0]);
        next = index + 1;
    }
    drop_until(out, &mut next, items.len());
    out.extend([gap(items.len()).1, &text[inside.end..node.value.end]]);
}

//! What differs between two case bases, value by value.

use std::fmt::{self, Display};
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Attribute, Case, CaseBase, Measure, Name, Named, Situation};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    /// A case's id, a situation's name, or "file".
    pub subject: String,
    /// Empty where the whole subject came or went.
    pub field: String,
    pub old: Option<String>,
    pub new: Option<String>,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Change { subject, field, old, new } = self;
        match (field.is_empty(), old.as_deref(), new.as_deref()) {
            (true, None, Some(what)) => write!(f, "{subject} added ({what})"),
            (true, Some(what), None) => write!(f, "{subject} removed ({what})"),
            (_, old, new) => write!(f, "{subject} {field} {} → {}", old.unwrap_or("(none)"), new.unwrap_or("(none)")),
        }
    }
}

#[derive(Default)]
struct Changes(Vec<Change>);

impl Changes {
    fn note<T: Display + PartialEq>(&mut self, subject: &str, field: impl Display, old: Option<T>, new: Option<T>) {
        if old != new {
            let [old, new] = [old, new].map(|value| value.map(|value| value.to_string()));
            self.0.push(Change { subject: subject.into(), field: field.to_string(), old, new });
        }
    }

    fn named<T: Display + PartialEq>(&mut self, subject: &str, prefix: &str, old: &Named<T>, new: &Named<T>) {
        for name in old.names().chain(new.names().filter(|name| old.get(name).is_none())) {
            self.note(subject, format_args!("{prefix}{name}"), old.get(name), new.get(name));
        }
    }

    fn case(&mut self, old: &Case, new: &Case) {
        let (id, before, a, b) = (&new.id, self.0.len(), &old.labels, &new.labels);
        self.named(id, "", &old.values, &new.values);
        self.named(id, "plan: ", &old.plans, &new.plans);
        self.note(id, "ruling", a.ruling, b.ruling);
        self.note(id, "keep", Some(a.keep), Some(b.keep));
        self.note(id, "off", Some(a.off), Some(b.off));
        self.note(id, "owner", a.owner.as_ref(), b.owner.as_ref());
        self.note(id, "note", a.note.as_ref(), b.note.as_ref());
        let [from, to] = [a, b]
            .map(|labels| labels.origin.as_ref().map(|origin| format!("{} {}", origin.author(), origin.position())));
        self.note(id, "origin", from, to);
        if self.0.len() == before {
            let [from, to] = [old, new].map(|case| case.plans.names().map(Name::as_str).collect::<Vec<_>>().join("; "));
            self.note(id, "order of plans", Some(from), Some(to));
        }
    }

    fn measure(&mut self, subject: &str, old: &Attribute, new: &Attribute) {
        let name = &new.name;
        self.note(subject, format_args!("measure of {name}"), Some(old.measure.brief()), Some(new.measure.brief()));
        if (&old.measure, &old.special) == (&new.measure, &new.special) {
            return;
        }
        let details = |attribute: &Attribute| -> IndexMap<String, String> {
            let cell =
                |(query, case, similarity): (_, _, f64)| (format!("{query} against {case}"), similarity.to_string());
            let own: Vec<_> = match attribute.measure.item() {
                Measure::Table { cells, .. } => cells.iter().map(cell).collect(),
                Measure::Taxonomy { groups, .. } => {
                    let values =
                        groups.iter().map(|(group, similarity, _)| (format!("group {group}"), similarity.to_string()));
                    let members = groups.iter().flat_map(|(group, _, members)| {
                        members.iter().map(move |member| (format!("group of {member}"), group.to_string()))
                    });
                    values.chain(members).collect()
                }
                _ => Vec::new(),
            };
            own.into_iter().chain(attribute.special.iter().map(cell)).collect()
        };
        let (from, to) = (details(old), details(new));
        for detail in from.keys().chain(to.keys().filter(|detail| !from.contains_key(*detail))) {
            self.note(subject, format_args!("{name}: {detail}"), from.get(detail), to.get(detail));
        }
    }

    fn model(&mut self, old: &Situation, new: &Situation) {
        let (name, a, b) = (new.name(), old.model(), new.model());
        self.note(name, "k", Some(a.vote.k), Some(b.vote.k));
        self.note(name, "halving", Some(a.vote.halving), Some(b.vote.halving));
        self.note(name, "unrated", Some(a.vote.unrated), Some(b.vote.unrated));
        self.note(name, "total", Some(a.total), Some(b.total));
        let [from, to] = [a, b].map(|model| model.solution().map(|index| &model.attributes[index].name));
        self.note(name, "solution", from, to);
        for attribute in a.attributes.iter().chain(b.attributes.iter().filter(|new| a.find(&new.name).is_err())) {
            let [from, to] = [a, b].map(|model| model.attributes.iter().find(|other| other.name == attribute.name));
            let field = &attribute.name;
            if let Some((from, to)) = from.zip(to) {
                self.note(name, format_args!("weight of {field}"), Some(from.weight), Some(to.weight));
                self.note(name, format_args!("type of {field}"), Some(from.kind.notation()), Some(to.kind.notation()));
                self.measure(name, from, to);
                self.note(name, format_args!("{field} off"), Some(from.off), Some(to.off));
                self.note(name, format_args!("note on {field}"), from.note.as_ref(), to.note.as_ref());
            } else {
                let what = format!("attribute of {name}");
                self.note(field, "", from.map(|_| &what), to.map(|_| &what));
            }
        }
    }

    fn cases(&mut self, old: &Situation, new: &Situation) {
        let mut rows = old.rows_by_id();
        let gist =
            |of: &Situation, row| of.best_plan(row).map_or(of.name().into(), |plan| format!("{}: {plan}", of.name()));
        let (mut last, mut moved) = (0, false);
        for row in 0..new.len() {
            match rows.remove(new.id(row)) {
                Some(was) => {
                    moved |= was < std::mem::replace(&mut last, was);
                    if !old.same_case(was, new, row) {
                        self.case(&old.case(was), &new.case(row));
                    }
                }
                None => self.note(new.id(row), "", None, Some(gist(new, row))),
            }
        }
        for was in (0..old.len()).filter(|&was| rows.contains_key(old.id(was))) {
            self.note(old.id(was), "", Some(gist(old, was)), None);
        }
        self.note(new.name(), "cases reordered", Some(false), Some(moved));
    }
}

impl CaseBase {
    pub fn changes_to(&self, new: &CaseBase) -> Vec<Change> {
        let mut changes = Changes::default();
        changes.note("file", "about", Some(&self.about), Some(&new.about));
        changes.note("file", "game", self.game.as_ref(), new.game.as_ref());
        changes.note("file", "sharing", Some(format!("{:?}", self.sharing)), Some(format!("{:?}", new.sharing)));
        let [from, to] =
            [self, new].map(|base| base.graphs.0.iter().map(|(name, graph)| (name.clone(), graph.summary())).collect());
        changes.named("file", "graph ", &from, &to);
        let [from, to] = [self, new].map(|base| {
            base.pins
                .iter()
                .map(|pin| (pin.name.clone(), format!("{} at {}", pin.plans.join(" or "), pin.position)))
                .collect()
        });
        changes.named("file", "pin ", &from, &to);
        for situation in
            self.situations.iter().chain(new.situations.iter().filter(|added| self.find(added.name()).is_err()))
        {
            match [self, new].map(|base| base.find(situation.name()).ok().map(|index| &base.situations[index])) {
                [Some(old), Some(new)] if Arc::ptr_eq(old, new) => {}
                [Some(old), Some(new)] => {
                    changes.model(old, new);
                    changes.cases(old, new);
                }
                either => {
                    let [old, new] =
                        either.map(|found| found.map(|found| format!("situation with {} cases", found.len())));
                    changes.note(situation.name(), "", old, new);
                }
            }
        }
        changes.0
    }
}

//! Projects of myCBR 3, read as their authors meant them.

mod archive;
mod concepts;
mod instances;
mod measures;
mod remarks;

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use roxmltree::Document;
use rustc_hash::{FxHashMap, FxHashSet};

use self::archive::{Archive, Element, Entry};
use self::concepts::{Planned, Planner, descs, lineage};
use self::instances::{Instances, Notes};
use self::remarks::Remarks;
use super::{FileError, printable, write_cases};
use crate::cbr::{CaseBase, Named, counted, unknown};

const MAX_INHERITANCE: usize = 32;

type Concepts<'a> = IndexMap<&'a str, Element<'a>>;

pub struct Project(Archive);

/// Which of a project's case bases and amalgamations to take, where the user has said.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub casebase: Option<String>,
    pub amalgamation: Option<String>,
}

/// What there is to choose from, each with a few words on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    pub casebases: Vec<(String, String)>,
    pub amalgamations: Vec<(String, String)>,
}

pub enum Refusal {
    Casebase(Offer),
    Amalgamation(Offer),
    Unusable(FileError),
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Self {
        Refusal::Unusable(error)
    }
}

pub struct Imported {
    pub base: CaseBase,
    /// The case base's own cases, without the nested ones.
    pub cases: usize,
    remarks: Remarks,
}

impl Imported {
    /// What was chosen, what was left out, and where myCBR would score otherwise.
    pub fn remarks(&self) -> Vec<String> {
        self.remarks.lines(false)
    }

    /// The new file, with the remarks in full on top.
    pub fn text(&self) -> String {
        let comments = self.remarks.lines(true).into_iter().map(|line| format!("// {}\n", printable(&line)));
        comments.chain([write_cases(&self.base)]).collect()
    }
}

fn root<'a>(document: &'a Document) -> Element<'a> {
    Element(document.root_element())
}

impl Project {
    /// Goes by the name's ending.
    pub fn is_at(path: &Path) -> bool {
        ["prj", "zip", "mycbr"].contains(&archive::extension(path).as_str())
    }

    pub fn read(path: &Path) -> Result<Project, FileError> {
        Archive::read(path).map(Project)
    }

    fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::whole(&self.0.name, cause)
    }

    pub fn import(&self, choice: &Choice) -> Result<Imported, Refusal> {
        let (archive, mut remarks) = (&self.0, Remarks::default());
        let (model, cases) = (archive.model.parse()?, archive.cases.as_ref().map(Entry::parse).transpose()?);
        // myCBR does not escape the links in its notes, and loads a project whose notes it cannot read.
        let notes = archive.notes.as_ref().map(Entry::parse).transpose();
        let notes = notes.map_err(|error| remarks.add("left out, the notes", &error.lines[0])).ok().flatten();
        let (project, cases) = (root(&model), cases.as_ref().map(root));
        let mut notes = notes.as_ref().map(root).map(Notes::read).unwrap_or_default();
        let (concepts, instances) = (self.concepts(project)?, instances::instances(cases, &mut remarks));
        archive.others.iter().for_each(|name| remarks.add("left out, other files in the archive", name));
        if cases.is_none() {
            remarks.add("there are no cases, for want of a .myCB file with", &archive.name);
        }

        let lists: Vec<Element> = cases.into_iter().flat_map(|cases| cases.all("cb")).collect();
        let offer = offer(&concepts, &lists);
        let list = self.casebase(&lists, choice, &offer, &mut remarks)?;
        let nested: FxHashSet<&str> = concepts.values().flat_map(|c| c.all("desc")).map(|d| d.get("concept")).collect();
        let members = members(list, &instances, &concepts, &nested, &mut remarks);

        // A concept with cases comes first, and one that is only nested needs no situation beside its nested one.
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        let above = members.iter().flat_map(|(concept, _)| lineage(concepts[concept]));
        above.for_each(|concept| *counts.entry(concept.name()).or_default() += 1);
        let inner = |concept: Element| lineage(concept).any(|above| nested.contains(above.name()));
        let all_inner = counts.is_empty() && concepts.values().all(|&concept| inner(concept));
        let mut outer: Vec<Element> = concepts.values().copied().collect();
        outer.retain(|&concept| all_inner || counts.contains_key(concept.name()) || !inner(concept));
        outer.sort_by_key(|&concept| std::cmp::Reverse((!descs(concept).is_empty(), counts.get(concept.name()))));
        let amalgams = self.amalgams(&outer, choice, &offer)?;

        let reserved = outer.iter().map(|concept| concept.name()).collect();
        let planned = Planner::new(project, &concepts, reserved, &mut remarks).and_then(|mut planner| {
            outer.iter().zip(amalgams).rev().try_for_each(|(&c, amalgam)| planner.plan(c, amalgam, false).map(drop))?;
            Ok(planner.planned)
        });
        let mut planned = planned.map_err(|fault| archive.model.error(fault))?;
        planned.reverse();
        planned.sort_by_key(|plan| plan.nested);
        report_unused(&concepts, &planned, &mut remarks);

        let author = Some(project.get("author")).filter(|author| !author.trim().is_empty());
        let mut about =
            format!("The myCBR project {}{}.", project.name(), author.map_or(String::new(), |by| format!(" by {by}")));
        for plan in &mut planned {
            let concept = plan.concept.name();
            about.extend(notes.take("Concept", concept, "").map(|note| format!(" {concept}: {note}")));
            for (attribute, name) in plan.model.attributes.iter_mut().zip(descs(plan.concept).into_keys()) {
                attribute.note =
                    lineage(plan.concept).find_map(|owner| notes.take("AttributeDesc", owner.name(), name));
            }
        }
        let mut base = self.fill(&planned, &concepts, &instances, &members, &mut notes, &mut remarks)?;
        base.about = about;
        notes.report_rest(&mut remarks);
        Ok(Imported { base, cases: members.len(), remarks })
    }

    fn concepts<'a>(&self, project: Element<'a>) -> Result<Concepts<'a>, FileError> {
        let all =
            project.all("model").flat_map(|model| model.0.descendants()).filter(|node| node.has_tag_name("concept"));
        let mut concepts = Concepts::new();
        for concept in all.map(Element) {
            let cause = if lineage(concept).count() > MAX_INHERITANCE {
                format!("concepts inherit deeper than the limit of {MAX_INHERITANCE}")
            } else if concepts.insert(concept.name(), concept).is_some() {
                format!("there are two concepts \"{}\"", concept.name())
            } else {
                continue;
            };
            return Err(self.0.model.error(concept.fault(cause)));
        }
        if concepts.is_empty() { Err(self.error("the project has no concept")) } else { Ok(concepts) }
    }

    fn casebase<'a>(
        &self,
        lists: &[Element<'a>],
        choice: &Choice,
        offer: &Offer,
        remarks: &mut Remarks,
    ) -> Result<Option<Element<'a>>, Refusal> {
        let mut filled = lists.iter().filter(|list| list.all("case").next().is_some());
        let chosen = match (&choice.casebase, filled.next(), filled.next()) {
            (Some(name), ..) => Some(
                lists
                    .iter()
                    .find(|list| list.name() == name)
                    .ok_or_else(|| self.error(unknown("case base", name, lists.iter().map(|list| list.name()))))?,
            ),
            (None, only, None) => only,
            (None, ..) => return Err(Refusal::Casebase(offer.clone())),
        };
        for (list, (name, size)) in lists.iter().zip(&offer.casebases) {
            let heading = match list.all("case").next() {
                _ if Some(list) == chosen => "case base",
                Some(_) => "left out, for --casebase to choose",
                None => "left out, empty case bases",
            };
            remarks.add(heading, format_args!("{name} ({size})"));
        }
        Ok(chosen.copied())
    }

    /// One for each concept. A name that is asked for holds for the concepts that have it.
    fn amalgams<'a>(
        &self,
        outer: &[Element<'a>],
        choice: &Choice,
        offer: &Offer,
    ) -> Result<Vec<Option<Element<'a>>>, Refusal> {
        let names = || outer.iter().flat_map(|concept| concept.all("amalgam")).map(Element::name);
        let wanted = choice.amalgamation.as_deref();
        if let Some(name) = wanted.filter(|&name| names().all(|other| other != name)) {
            return Err(self.error(unknown("amalgamation", name, names().collect::<IndexSet<_>>())).into());
        }
        let pick = |&concept: &Element<'a>| {
            let named = concept.all("amalgam").find(|amalgam| Some(amalgam.name()) == wanted);
            match (named.or_else(|| concepts::active(concept)), concept.all("amalgam").next()) {
                (None, Some(_)) if wanted.is_none() => Err(Refusal::Amalgamation(offer.clone())),
                (found, first) => Ok(found.or(first)),
            }
        };
        outer.iter().map(pick).collect()
    }

    fn fill<'a>(
        &self,
        planned: &[Planned<'a>],
        concepts: &Concepts<'a>,
        instances: &Instances<'a>,
        members: &IndexSet<(&'a str, &'a str)>,
        notes: &mut Notes<'a>,
        remarks: &mut Remarks,
    ) -> Result<CaseBase, FileError> {
        let models = planned.iter().map(|plan| plan.model.clone()).collect();
        let mut base = CaseBase::new(Named::default(), models).map_err(|problems| self.error(&problems[0]))?;
        let mut carried = FxHashSet::default();
        for (index, plan) in planned.iter().enumerate() {
            let (known, mut ids) = (descs(plan.concept), FxHashSet::default());
            let keys: Vec<_> = if plan.nested { instances.keys().collect() } else { members.iter().collect() };
            for key @ &(concept, id) in keys {
                if !concepts.get(concept).is_some_and(|&own| lineage(own).any(|above| above == plan.concept)) {
                    continue;
                }
                let case = instances::case(instances[key], &plan.model, notes.take("Instance", concept, id), remarks);
                if !ids.insert(case.id.clone()) {
                    remarks.add(format_args!("left out of {}, which has a case of that name", plan.model.name), id);
                    continue;
                }
                base.push(index, case).map_err(|problem| self.error(format_args!("{id}: {problem}")))?;
                carried.insert(key);
                let inherits = concept != plan.concept.name();
                if inherits && !plan.nested {
                    remarks.add(format_args!("{} also holds the cases of its subconcepts", plan.model.name), concept);
                }
                for att in instances[key]
                    .all("att")
                    .filter(|att| !known.contains_key(att.name()) && (plan.nested || !inherits))
                {
                    remarks
                        .add(format_args!("left out, values of attributes that {} lacks", plan.model.name), att.name());
                }
            }
        }
        for (_, id) in instances.keys().filter(|key| !carried.contains(key)) {
            remarks.add("left out, instances outside the case base", id);
        }
        base.link_nested().map_err(|problem| self.error(problem))?;
        Ok(base)
    }
}

fn offer(concepts: &Concepts, lists: &[Element]) -> Offer {
    let size = |list: &Element| (list.name().into(), counted(list.all("case").count(), "case"));
    let amalgams = concepts.values().flat_map(|&concept| {
        concept.all("amalgam").map(move |amalgam| {
            let active = if amalgam.flag("active") { ", active" } else { "" };
            (amalgam.name().into(), format!("of {}{active}", concept.name()))
        })
    });
    Offer { casebases: lists.iter().map(size).collect(), amalgamations: amalgams.collect() }
}

/// The instances that a case base lists or, with none, all that are not nested.
fn members<'a>(
    list: Option<Element<'a>>,
    instances: &Instances<'a>,
    concepts: &Concepts,
    nested: &FxHashSet<&str>,
    remarks: &mut Remarks,
) -> IndexSet<(&'a str, &'a str)> {
    let mut keys: Vec<_> = instances.keys().copied().filter(|(concept, _)| concepts.contains_key(concept)).collect();
    let Some(list) = list else {
        keys.retain(|(concept, _)| !nested.contains(concept));
        keys.iter()
            .for_each(|(concept, _)| remarks.add("no case base has cases, so all instances are taken of", concept));
        return keys.into_iter().collect();
    };
    // A case base gives only the name, which a part may share with its whole.
    keys.sort_by_key(|(concept, _)| !nested.contains(concept));
    let by_id: FxHashMap<&str, _> = keys.into_iter().map(|key| (key.1, key)).collect();
    let mut members = IndexSet::new();
    for name in list.all("case").map(Element::name) {
        match by_id.get(name).map(|&key| members.insert(key)) {
            Some(true) => {}
            Some(false) => remarks.add("taken once, though listed twice", name),
            None => remarks.add("left out, cases that are listed and do not exist", name),
        }
    }
    members
}

fn report_unused(concepts: &Concepts, planned: &[Planned], remarks: &mut Remarks) {
    for &concept in concepts.values() {
        if planned.iter().all(|plan| plan.concept != concept) {
            remarks.add("left out, concepts that no case here has", concept.name());
            continue;
        }
        for amalgam in concept.all("amalgam") {
            let used = planned.iter().any(|plan| plan.amalgam == Some(amalgam));
            let heading = if used { "amalgamation" } else { "left out, for --amalgamation to choose" };
            remarks.add(heading, format_args!("{} (of {})", amalgam.name(), concept.name()));
        }
    }
}

//! myCBR's concepts and amalgamations, as our models.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::archive::{Element, Fault};
use super::measures::{self, DEFAULT, Reader};
use super::remarks::Remarks;
use crate::cbr::{Attribute, Cells, Measure, Model, Name, Total, Type};

const MAX_DEPTH: usize = 8;
const MAX_SITUATIONS: usize = 1000;

/// A situation to be.
pub struct Planned<'a> {
    pub concept: Element<'a>,
    pub amalgam: Option<Element<'a>>,
    /// Another situation's values are its cases, so it has every instance, whatever case base that is in.
    pub nested: bool,
    pub model: Model,
}

/// A concept and those above it.
pub fn lineage(concept: Element) -> impl Iterator<Item = Element> {
    concept.0.ancestors().take_while(|node| node.has_tag_name("concept")).map(Element)
}

/// A concept's own and inherited attributes.
pub fn descs(concept: Element<'_>) -> IndexMap<&str, Element<'_>> {
    let line: Vec<Element> = lineage(concept).collect();
    line.into_iter().rev().flat_map(|concept| concept.all("desc")).map(|desc| (desc.name(), desc)).collect()
}

/// The amalgamation that a concept uses unless another is asked for.
pub fn active(concept: Element) -> Option<Element> {
    let only = || concept.all("amalgam").next().filter(|_| concept.all("amalgam").count() == 1);
    concept.all("amalgam").rfind(|amalgam| amalgam.flag("active")).or_else(only)
}

pub struct Planner<'a, 'r> {
    concepts: &'r IndexMap<&'a str, Element<'a>>,
    special: Cells,
    remarks: &'r mut Remarks,
    /// The names that the outer situations will have.
    reserved: Vec<&'a str>,
    /// The concepts being planned, outermost first.
    open: Vec<Element<'a>>,
    /// Each stands before those that nest it.
    pub planned: Vec<Planned<'a>>,
}

impl<'a, 'r> Planner<'a, 'r> {
    pub fn new(
        project: Element<'a>,
        concepts: &'r IndexMap<&'a str, Element<'a>>,
        reserved: Vec<&'a str>,
        remarks: &'r mut Remarks,
    ) -> Result<Self, Fault> {
        let tables = || project.all("svs").flat_map(|svs| svs.all("fct"));
        let table = tables().find(|fct| fct.name() == DEFAULT).or_else(|| tables().next());
        for other in tables().filter(|&other| Some(other) != table) {
            remarks.add("left out, other tables of special values", other.name());
        }
        let mut reader = Reader { attribute: "the special values", remarks };
        let special = table.map(|fct| reader.cells(fct, &Attribute::SPECIAL.map(Name::from), fct.flag("symm")));
        let mut special = special.transpose()?.unwrap_or_default();
        for (query, case, similarity) in special.clone().iter().filter(|_| table.is_some_and(|fct| fct.flag("symm"))) {
            special.set(case, query, similarity, false);
        }
        Ok(Planner { concepts, special, remarks, reserved, open: Vec::new(), planned: Vec::new() })
    }

    /// Gives the situation's name.
    pub fn plan(&mut self, concept: Element<'a>, amalgam: Option<Element<'a>>, nested: bool) -> Result<Name, Fault> {
        let same = |other: &&Planned| (other.concept, other.amalgam, other.nested) == (concept, amalgam, nested);
        if let Some(known) = self.planned.iter().find(same) {
            return Ok(known.model.name.clone());
        } else if self.planned.len() == MAX_SITUATIONS {
            return Err(concept.fault(format_args!("the project has more than the limit of {MAX_SITUATIONS} concepts")));
        }
        let entries: FxHashMap<&str, Element> =
            amalgam.into_iter().flat_map(|amalgam| amalgam.all("entry")).map(|entry| (entry.name(), entry)).collect();
        self.open.push(concept);
        let attributes =
            descs(concept).into_iter().map(|(name, desc)| self.attribute(desc, entries.get(name).copied()));
        let mut model = Model { attributes: attributes.collect::<Result<_, _>>()?, ..Model::default() };
        self.open.pop();
        model.total = self.total(concept, amalgam, &mut model.attributes);
        let taken =
            |name: &str| nested && self.reserved.contains(&name) || self.planned.iter().any(|p| p.model.name == name);
        let mut names =
            std::iter::once(concept.name().into()).chain((2..).map(|nth| format!("{} {nth}", concept.name())));
        model.name = names.find(|name| !taken(name)).unwrap_or_default().into();
        let name = model.name.clone();
        self.planned.push(Planned { concept, amalgam, nested, model });
        Ok(name)
    }

    fn total(&mut self, concept: Element, amalgam: Option<Element>, attributes: &mut [Attribute]) -> Total {
        let total = match amalgam.map_or("EUCLIDEAN", |amalgam| amalgam.get("type")) {
            "WEIGHTED_SUM" => Total::WeightedSum,
            "EUCLIDEAN" => Total::Euclidean,
            "MINIMUM" => Total::Minimum,
            "MAXIMUM" => Total::Maximum,
            other => {
                self.remarks.add(format_args!("a weighted sum stands in for the amalgamation {other}"), concept.name());
                Total::WeightedSum
            }
        };
        if amalgam.is_some_and(|amalgam| amalgam.name() == DEFAULT) && concept.all("amalgam").count() > 1 {
            let quirk =
                "myCBR scores otherwise (quirk 1): on loading it deletes the amalgamation \"default function\" of";
            self.remarks.add(quirk, concept.name());
        }
        for attribute in attributes {
            let heading = match total {
                Total::Euclidean if attribute.off && attribute.weight > 0.0 => {
                    "myCBR scores otherwise (quirk 3): its Euclidean total also divides by the weight of the inactive"
                }
                Total::Minimum | Total::Maximum if std::mem::take(&mut attribute.off) => {
                    "switched on, since a minimum or maximum counts them in myCBR even when inactive"
                }
                Total::Maximum if attribute.weight > 1.0 => {
                    "myCBR's maximum goes wrong, unlike ours, with the weight of"
                }
                _ => continue,
            };
            self.remarks.add(heading, &attribute.name);
        }
        total
    }

    fn attribute(&mut self, desc: Element<'a>, entry: Option<Element<'a>>) -> Result<Attribute, Fault> {
        let (name, wanted) = (desc.name(), entry.map_or(DEFAULT, |entry| entry.get("fct")));
        let (mut kind, off) = (measures::kind(desc)?, entry.is_some_and(|entry| !entry.flag("active")));
        let whole = |settings, each| if desc.flag("mult") { measures::for_lists(settings, each) } else { each };
        let fct = desc.all("fct").find(|fct| fct.name() == wanted);
        let measure = match (desc.get("type"), fct) {
            ("Concept", _) => whole(desc.all("mc").find(|mc| mc.get("fct") == wanted), self.nested(desc, wanted)?),
            (_, Some(fct)) => {
                whole(Some(fct), Reader { attribute: name, remarks: self.remarks }.measure(fct, &mut kind)?)
            }
            (_, None) => {
                if wanted != DEFAULT {
                    self.remarks.add("myCBR's default stands in for a function that is missing", name);
                }
                whole(None, measures::built_in(&kind))
            }
        };
        let heading = match (desc.get("type"), fct.map(|fct| fct.get("type"))) {
            ("Date" | "Interval", _) => Some("dates and intervals are texts here, and go by equality"),
            (_, None) => None,
            _ if off => None,
            _ if wanted == DEFAULT && measure != whole(None, measures::built_in(&kind)) => {
                Some("myCBR scores otherwise (quirk 1): it ignores the edits to the \"default function\" of")
            }
            (_, Some("AdvancedFloat" | "AdvancedDouble")) => {
                Some("myCBR scores otherwise (quirk 2): it drops the end points, and gives -1 beyond the rest, for")
            }
            _ => None,
        };
        heading.into_iter().for_each(|heading| self.remarks.add(heading, name));
        for other in desc.all("fct").filter(|&other| Some(other) != fct) {
            let unedited = other.name() == DEFAULT && {
                let mut reader = Reader { attribute: name, remarks: &mut Remarks::default() };
                reader.measure(other, &mut kind.clone()).is_ok_and(|measure| measure == measures::built_in(&kind))
            };
            if !unedited {
                let heading = "left out, functions that the amalgamation does not use";
                self.remarks.add(heading, format_args!("{name} ({})", other.name()));
            }
        }
        Ok(Attribute {
            weight: entry.map_or(Ok(1.0), |entry| entry.number("weight"))?,
            off,
            measure,
            special: self.special.clone(),
            ..Attribute::plain(name, if desc.flag("mult") { Type::List(Box::new(kind)) } else { kind })
        })
    }

    fn nested(&mut self, desc: Element<'a>, wanted: &str) -> Result<Measure, Fault> {
        let heading = match self.concepts.get(desc.get("concept")) {
            None => "equality stands in for a nested concept that is missing",
            Some(concept) if self.open.contains(concept) || self.open.len() == MAX_DEPTH => {
                "equality stands in for a concept that is nested in itself, or too deeply"
            }
            Some(&concept) => {
                let amalgam =
                    concept.all("amalgam").find(|amalgam| amalgam.name() == wanted).or_else(|| active(concept));
                return Ok(Measure::Nested {
                    situation: self.plan(concept, amalgam, true)?,
                    cases: Default::default(),
                });
            }
        };
        self.remarks.add(heading, desc.name());
        Ok(Measure::Equal)
    }
}

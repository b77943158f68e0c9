//! The case base file: the model on top, then one case a line.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::notation::{self, FORMAT, to_lines};
use super::outline::{self, CASE_DEPTH, Node};
use super::patch::{Slot, align, patch, rebuild_into};
use super::{FileError, Mistake, Source, builtin, from_ron, to_ron};
use crate::agent::Casebook;
use crate::cbr::{
    Attribute, Case, CaseBase, Graph, Measure, Model, Name, Named, Pin, Problem, Sharing, Situation, Total,
};

/// Cases that are parsed or written together, which bounds the memory that this needs.
const LOT: usize = 1024;

/// A case base as it is written, in RON or JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename = "CaseBase", deny_unknown_fields)]
pub(super) struct Written {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    about: String,
    #[serde(default)]
    game: Option<Name>,
    #[serde(default)]
    sharing: Sharing,
    situations: Vec<Model>,
    #[serde(default)]
    graphs: Named<Arc<Graph>>,
    #[serde(default)]
    pins: Vec<Pin>,
    #[serde(default)]
    pub cases: Named<Vec<Case>>,
}

fn first_format() -> u32 {
    1
}

impl Written {
    pub fn of(base: &CaseBase) -> Written {
        Written {
            format: FORMAT,
            about: base.about.clone(),
            game: base.game.clone(),
            sharing: base.sharing,
            situations: base.situations().iter().map(|situation| situation.model().clone()).collect(),
            graphs: base.graphs().clone(),
            pins: base.pins.clone(),
            cases: base.situations().iter().map(|situation| (situation.name(), situation.cases().collect())).collect(),
        }
    }

    /// All but the cases.
    pub fn into_base(self) -> Result<CaseBase, Vec<Problem>> {
        let mut base = CaseBase::new(self.graphs, self.situations)?;
        (base.about, base.game, base.sharing, base.pins) = (self.about, self.game, self.sharing, self.pins);
        Ok(base)
    }
}

/// A case base, and the text that it was read from.
#[derive(Clone, Debug)]
pub struct CaseFile {
    pub source: Source,
    pub base: CaseBase,
}

impl CaseFile {
    /// Takes a built-in name or a path.
    pub fn load(name: &str) -> Result<CaseFile, FileError> {
        let source = builtin::cases(name)?;
        CaseFile::parse(source.clone()).map_err(|error| source.expect(super::FileKind::Cases).err().unwrap_or(error))
    }

    pub fn read(path: &Path) -> Result<CaseFile, FileError> {
        CaseFile::parse(Source::read(path)?)
    }

    pub fn parse(source: Source) -> Result<CaseFile, FileError> {
        let text = source.text.as_str();
        let root = notation::open::<Written>(text, CASE_DEPTH).map_err(|mistake| source.error([mistake]))?;
        let lists = root.child(text, "cases").filter(|cases| text[cases.value.clone()].starts_with('{'));
        let hole = lists.and_then(|lists| lists.inside.clone()).unwrap_or(0..0);
        let head: Written = from_ron(&[&text[..hole.start], &text[hole.end..]].concat()).map_err(|mistake| {
            let beyond = mistake.span.start >= hole.start;
            source.error([mistake.shifted(if beyond { hole.len() } else { 0 })])
        })?;
        let mut base = head.into_base().map_err(|problems| source.problems(&problems))?;

        let mut mistakes = Vec::new();
        let mut kept: Vec<Option<Vec<&Node>>> = vec![None; base.situations().len()];
        for list in lists.iter().flat_map(|lists| &lists.children) {
            let key = list.key.clone().unwrap_or(list.value.clone());
            let is_list = text[list.value.clone()].starts_with('[')
                && list.inside.as_ref().is_some_and(|i| i.end + 1 == list.value.end);
            match base.find(&list.name(text).unwrap_or_default()) {
                _ if !is_list || list.key.is_none() => {
                    mistakes.push(Mistake::new(key, "expected \"situation\": [case, ...], and a comma after it"));
                }
                Ok(index) if kept[index].is_none() => {
                    kept[index] = Some(read_list(text, list, &mut base, index, &mut mistakes))
                }
                Ok(_) => mistakes.push(Mistake::new(key, "this situation's cases are listed twice")),
                Err(problem) => mistakes.push(Mistake::new(key, problem)),
            }
        }
        if base.game.is_some() && !mistakes.is_empty() {
            // Binding would find these later, but one report should hold every mistake.
            for Problem { path, cause } in Casebook::new(base.clone()).err().unwrap_or_default() {
                let case = |path: &[String]| {
                    Some(kept[base.find(path.get(1)?).ok()?].as_ref()?[path.get(2)?.parse::<usize>().ok()?])
                };
                let span =
                    case(&path).filter(|_| path[0] == "cases").map(|node| outline::locate(text, node, &path[3..]));
                mistakes.push(Mistake::new(span.unwrap_or_else(|| outline::locate(text, &root, &path)), cause));
            }
        }
        base.link_nested().map_err(|problem| source.problems(&[problem]))?;
        if mistakes.is_empty() { Ok(CaseFile { source, base }) } else { Err(source.error(mistakes)) }
    }

    /// Binds the cases for play.
    pub fn casebook(&self) -> Result<Casebook, FileError> {
        Casebook::new(self.base.clone()).map_err(|problems| self.source.problems(&problems))
    }

    /// The file's text, changed to hold `new`. What is the same in both stays byte for byte, and so do all comments.
    pub fn patched(&self, new: &CaseBase) -> String {
        let outline = |text: &str| outline::parse(text, CASE_DEPTH).expect("the text has been read before");
        let (text, root) = (self.source.text.as_str(), outline(&self.source.text));
        let written = |name: &str| root.child(text, "cases")?.child(text, name);
        // The model is patched in a text without the cases, which may be too many to copy about.
        let (mut shell, mut done) = (String::new(), 0);
        for inside in case_lists(text, &root).filter_map(|list| list.inside.clone()) {
            shell += &text[std::mem::replace(&mut done, inside.end)..inside.start];
        }
        shell += &text[done..];
        // A list that the file leaves out has to be there before cases can go into it.
        let head = |base, more| layout(base, |s| written(s.name()).is_some() || more && !s.is_empty(), |_, _| {});
        let (before, after, frame) = (head(&self.base, false), head(new, true), outline(&shell));
        shell.replace_range(frame.value.clone(), &patch(&shell, &frame, before.trim_end(), after.trim_end()));

        let (frame, mut out, mut done) = (outline(&shell), String::with_capacity(text.len()), 0);
        for hollow in case_lists(&shell, &frame) {
            out += &shell[std::mem::replace(&mut done, hollow.value.end)..hollow.value.start];
            let name = hollow.name(&shell).unwrap_or_default();
            let (text, list) = written(&name).map_or((shell.as_str(), hollow), |list| (text, list));
            match new.find(&name).map(|index| (&self.base.situations()[index], &new.situations()[index])) {
                Ok((old, new)) if !Arc::ptr_eq(old, new) => patch_list(&mut out, text, list, old, new),
                _ => out += &text[list.value.clone()],
            }
        }
        out + &shell[done..]
    }
}

fn case_lists<'n>(text: &str, root: &'n Node) -> impl Iterator<Item = &'n Node> + use<'n> {
    root.child(text, "cases").into_iter().flat_map(|cases| &cases.children)
}

/// Something for each row, made on all cores and a lot at a time.
fn in_lots<T: Send>(rows: usize, make: impl Fn(usize) -> T + Sync) -> impl Iterator<Item = T> {
    let lot = move |start: usize| (start..rows.min(start + LOT)).into_par_iter().map(&make).collect::<Vec<T>>();
    (0..rows).step_by(LOT).flat_map(lot)
}

impl Source {
    pub fn problems(&self, problems: &[Problem]) -> FileError {
        self.error_at(problems.iter().map(|problem| (&problem.path[..], &problem.cause[..])))
    }
}

/// Gives the node of each case that was stored.
fn read_list<'n>(
    text: &str,
    list: &'n Node,
    base: &mut CaseBase,
    index: usize,
    mistakes: &mut Vec<Mistake>,
) -> Vec<&'n Node> {
    let parse = |lot: &'n [Node]| -> Vec<(&'n Node, Result<Case, Mistake>)> {
        let case = |node: &Node| {
            from_ron(&text[node.start()..node.value.end]).map_err(|mistake| mistake.shifted(node.start()))
        };
        lot.par_iter().map(|node| (node, case(node))).collect()
    };
    let (mut stored, mut parsed) = (Vec::with_capacity(list.children.len()), Vec::new());
    for lot in list.children.chunks(LOT).chain([&[][..]]) {
        let store = || {
            for (node, case) in parsed {
                let placed = |problem: Problem| Mistake::new(outline::locate(text, node, &problem.path), problem.cause);
                match Result::and_then(case, |case| base.push(index, case).map_err(placed)) {
                    Ok(()) => stored.push(node),
                    Err(mistake) => mistakes.push(mistake),
                }
            }
        };
        parsed = rayon::join(|| parse(lot), store).0;
    }
    // A case that was refused has its id all the same.
    let (mut rows, mut ids) = (stored.iter().zip(0..).peekable(), FxHashSet::default());
    for node in &list.children {
        let id = match rows.next_if(|(next, _)| std::ptr::eq(**next, node)) {
            Some((_, row)) => Some(Cow::from(base.situations()[index].id(row))),
            None => node.opened(text).child(text, "id").and_then(|id| from_ron(&text[id.value.clone()]).ok()),
        };
        if let Some(id) = id.and_then(|id| ids.replace(id)) {
            let span = outline::locate(text, node, &["id".into()]);
            mistakes.push(Mistake::new(span, format_args!("there is already a case \"{id}\"")));
        }
    }
    stored
}

fn patch_list(out: &mut String, text: &str, list: &Node, old: &Situation, new: &Situation) {
    let pairs = align((0..old.len()).map(|row| old.id(row)), (0..new.len()).map(|row| new.id(row)));
    let slots = in_lots(new.len(), |row| match pairs[row] {
        Some(was) if old.same_case(was, new, row) => Slot::Keep(was),
        Some(was) => {
            Slot::Change(was, patch(text, &list.children[was], &to_ron(&old.case(was)), &to_ron(&new.case(row))))
        }
        None => Slot::New(to_ron(&new.case(row))),
    });
    rebuild_into(out, text, list, new.len(), slots);
}

/// One line, and another for each row of a table or group of a taxonomy.
fn attribute_to_ron(attribute: &Attribute) -> String {
    let rows = match attribute.measure.item() {
        Measure::Table { cells, .. } => [to_ron(cells), to_lines(cells, 1)],
        Measure::Taxonomy { groups, .. } => [to_ron(groups), to_lines(groups, 1)],
        _ => return to_ron(attribute),
    };
    // No string can hold this, since its quotes are not escaped.
    let [flat, tall] = rows.map(|rows| format!(": {rows})"));
    to_ron(attribute).replacen(&flat, &tall.replace('\n', "\n                "), 1)
}

fn layout(base: &CaseBase, listed: impl Fn(&Situation) -> bool, cases: impl Fn(&mut String, &Situation)) -> String {
    let mut out = format!("(\n    format: {FORMAT},\n");
    let mut line = |depth: usize, text: std::fmt::Arguments| _ = writeln!(out, "{:1$}{text}", "", depth * 4);
    if !base.about.is_empty() {
        line(1, format_args!("about: {},", to_ron(&base.about)));
    }
    if let Some(game) = &base.game {
        line(1, format_args!("game: {},", to_ron(game)));
    }
    line(1, format_args!("sharing: {},", to_ron(&base.sharing)));
    line(1, format_args!("situations: ["));
    for Model { name, vote, total, attributes } in base.situations().iter().map(|situation| situation.model()) {
        line(2, format_args!("("));
        line(3, format_args!("name: {},", to_ron(name)));
        line(3, format_args!("vote: {},", to_ron(vote)));
        if *total != Total::default() {
            line(3, format_args!("total: {total},"));
        }
        line(3, format_args!("attributes: ["));
        attributes.iter().for_each(|attribute| line(4, format_args!("{},", attribute_to_ron(attribute))));
        line(3, format_args!("],"));
        line(2, format_args!("),"));
    }
    line(1, format_args!("],"));
    if !base.graphs().is_empty() {
        line(1, format_args!("graphs: {},", to_lines(base.graphs(), 1).replace('\n', "\n    ")));
    }
    if !base.pins.is_empty() {
        line(1, format_args!("pins: {},", to_lines(&base.pins, 1).replace('\n', "\n    ")));
    }
    line(1, format_args!("cases: {{"));
    for situation in base.situations().iter().filter(|situation| listed(situation)) {
        out += &format!("        {}: [\n", to_ron(&situation.name()));
        cases(&mut out, situation);
        out += "        ],\n";
    }
    out + "    },\n)\n"
}

/// A whole new file.
pub fn write_cases(base: &CaseBase) -> String {
    let line = |situation: &Situation, row| format!("            {},\n", to_ron(&situation.case(row)));
    layout(base, |_| true, |out, situation| out.extend(in_lots(situation.len(), |row| line(situation, row))))
}

/// One case with a line for each value, for editing.
pub fn case_to_ron(case: &Case) -> String {
    to_lines(case, 2)
}

/// A draft with the changes that its case has had since, if its brackets still match.
pub fn rebase_case(draft: &str, old: &str, new: &str) -> Option<String> {
    Some(patch(draft, &outline::parse(draft, 1).ok()?, old, new))
}

/// Reads one case and has `accept` check it, so that either kind of mistake comes with its place.
pub fn parse_case<T>(text: &str, accept: impl FnOnce(Case) -> Result<T, Problem>) -> Result<T, Mistake> {
    if let Some(comment) = outline::first_comment(text) {
        return Err(Mistake::new(
            comment..comment,
            "a comment would not be kept from here: put it in `note`, or in the file",
        ));
    }
    accept(from_ron(text)?).map_err(|Problem { path, cause }| {
        Mistake::new(outline::parse(text, 1).map_or(0..0, |root| outline::locate(text, &root, &path)), cause)
    })
}

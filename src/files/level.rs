//! A level of Sarah and Sally as a file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::builtin::{self, LEVELS};
use super::notation::{FORMAT, open, to_lines};
use super::patch::{Slot, patch, rebuild};
use super::{FileError, Journal, Mistake, Source, from_ron, outline, to_ron};
use crate::sally::{Flaw, Level, Sketch};

const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelFile {
    pub source: Source,
    pub sketch: Sketch,
}

/// A level as it is written, in its file and on a line of a journal.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelEntry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    map: Vec<String>,
}

/// The versions of a level that an editor left behind.
#[derive(Debug)]
pub struct RecoveredLevel {
    /// The file as it was when they were made.
    pub file: LevelFile,
    pub sketches: Vec<Sketch>,
    pub journal: Journal,
}

impl LevelEntry {
    pub fn of(sketch: &Sketch) -> LevelEntry {
        LevelEntry { format: Some(FORMAT), name: sketch.name.clone(), hint: sketch.hint.clone(), map: sketch.map() }
    }

    fn sketch(self) -> Result<Sketch, Flaw> {
        Sketch::new(self.name, self.hint, &self.map)
    }
}

impl LevelFile {
    /// Takes a built-in level's number or name, or a path.
    pub fn load(name: &str) -> Result<LevelFile, FileError> {
        match name.parse::<usize>() {
            Ok(number) if (1..=LEVELS.len()).contains(&number) => Ok(LevelFile::built_in(number - 1)),
            Ok(_) if !Path::new(name).exists() => {
                Err(FileError::whole(name, format_args!("the built-in levels are 1 to {}", LEVELS.len())))
            }
            _ => LevelFile::parse(builtin::or_file("level", LEVELS, name)?),
        }
    }

    pub fn built_in(index: usize) -> LevelFile {
        let (name, text) = LEVELS[index];
        LevelFile::parse(Source::new(name, text)).expect("the built-in levels are tested")
    }

    /// Its place among the built-in levels.
    pub fn index(&self) -> Option<usize> {
        LEVELS.iter().position(|level| self.source.path.is_none() && level.0 == self.source.name)
    }

    /// A small room to start from. With a path, a save creates that file.
    pub fn blank(path: Option<&Path>) -> LevelFile {
        let map = [&["........."; 8][..], &[".s.S..d.D"]].concat();
        let sketch = Sketch::new("A new level", None, &map).expect("this is a rectangle of tiles");
        let name = path.map_or("level".into(), |path| path.display().to_string());
        let text = to_lines(&LevelEntry::of(&sketch), 2) + "\n";
        LevelFile { source: Source { path: path.map(Into::into), ..Source::new(name, text) }, sketch }
    }

    /// It need not be playable: [`level`](Self::level) checks that.
    pub fn parse(source: Source) -> Result<LevelFile, FileError> {
        if source.text.len() > MOST_BYTES {
            return Err(FileError::whole(&source.name, "it is larger than the limit of 1 MB for a level"));
        }
        let entry = open::<LevelEntry>(&source.text, 1).and_then(|_| from_ron::<LevelEntry>(&source.text));
        let sketch = entry.map_err(|mistake| source.error([mistake]))?.sketch().map_err(|flaw| show(&source, &flaw))?;
        Ok(LevelFile { source, sketch })
    }

    pub fn level(&self) -> Result<Level, FileError> {
        Level::new(self.sketch.clone()).map_err(|flaw| show(&self.source, &flaw))
    }

    /// The text with only what differs changed, so that comments and layout survive.
    pub fn patched(&self, sketch: &Sketch) -> String {
        let splice = |text: &str, node: &outline::Node, value: String| {
            [&text[..node.value.start], &value, &text[node.value.end..]].concat()
        };
        let parse = |text: &str| outline::parse(text, 2).expect("the text has been read before");
        let words = |sketch| to_ron(&LevelEntry { format: None, map: Vec::new(), ..LevelEntry::of(sketch) });
        let (text, root) = (&*self.source.text, parse(&self.source.text));
        let text = splice(text, &root, patch(text, &root, &words(&self.sketch), &words(sketch)));

        // Rows are often alike, so they pair up by place, from both ends.
        let (old, new, root) = (self.sketch.map(), sketch.map(), parse(&text));
        let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let slot = |(at, row): (usize, &String)| match () {
            () if at >= new.len() - tail => Slot::Keep(at + old.len() - new.len()),
            () if at >= old.len() - tail => Slot::New(to_ron(row)),
            () if old[at] == *row => Slot::Keep(at),
            () => Slot::Change(at, to_ron(row)),
        };
        let map = root.child(&text, "map").expect("a level has a map");
        splice(&text, map, rebuild(&text, map, new.iter().enumerate().map(slot).collect()))
    }

    /// What journals know it by. All levels without a file share a name, so that any of them offers the others' edits.
    pub fn journal_source(&self) -> Source {
        let name = if self.source.path.is_some() { self.source.name.clone() } else { "level".into() };
        Source { name, ..self.source.clone() }
    }

    /// The newest unsaved edits to this level that no living editor holds.
    pub fn recover(&self, folder: &Path) -> Result<Option<RecoveredLevel>, FileError> {
        let source = self.journal_source();
        for journal in Journal::abandoned(folder, &source) {
            let (entries, then) = journal.read::<LevelEntry>(&source)?;
            let sketches: Vec<Sketch> = entries.into_iter().map_while(|entry| entry.sketch().ok()).collect();
            // Each entry is a whole level, so only comments depend on the old text.
            let file = then.and_then(LevelFile::parse).unwrap_or(LevelFile { source: source.clone(), ..self.clone() });
            match sketches.last() {
                Some(last) if *last != self.sketch && *last != file.sketch => {
                    return Ok(Some(RecoveredLevel { file, sketches, journal }));
                }
                _ => journal.discard(),
            }
        }
        Ok(None)
    }
}

/// Points at the very tile, unless its row is written with escapes.
fn show(source: &Source, flaw: &Flaw) -> FileError {
    let path: Vec<String> = ["map".into()].into_iter().chain(flaw.at.map(|(row, _)| row.to_string())).collect();
    let root = outline::parse(&source.text, 2);
    let mut span = root.map_or(0..0, |root| outline::locate(&source.text, &root, &path));
    let plain = source.text[span.clone()].strip_prefix('"').filter(|row| !row.contains('\\'));
    if let Some((at, letter)) = flaw.at.zip(plain).and_then(|((_, column), row)| row.char_indices().nth(column)) {
        span = span.start + 1 + at..span.start + 1 + at + letter.len_utf8();
    }
    source.error([Mistake::new(span, flaw)])
}

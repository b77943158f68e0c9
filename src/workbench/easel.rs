//! A level being edited, with undo and a verdict that keeps up.

use super::{Thinker, Thought};
use crate::files::{LevelEntry, LevelFile, Source};
use crate::sally::{Flaw, Level, Sketch, Verdict};

pub struct Easel {
    /// Every save patches this, so that undoing an edit also brings back its comments and layout.
    loaded: LevelFile,
    saved: LevelFile,
    /// A level is small, so each step is kept whole.
    versions: Vec<Sketch>,
    current: usize,
    unjournalled: Vec<LevelEntry>,
    thinker: Thinker,
    verdict: Result<Thought<Verdict>, Flaw>,
}

fn judge(sketch: &Sketch, thinker: &Thinker) -> Result<Thought<Verdict>, Flaw> {
    Level::new(sketch.clone()).map(|level| thinker.think(move |budget| Verdict::of(&level, budget)))
}

impl Easel {
    pub fn new(file: LevelFile, thinker: Thinker) -> Easel {
        let (versions, verdict) = (vec![file.sketch.clone()], judge(&file.sketch, &thinker));
        Easel { loaded: file.clone(), saved: file, versions, current: 0, unjournalled: Vec::new(), thinker, verdict }
    }

    pub fn sketch(&self) -> &Sketch {
        &self.versions[self.current]
    }

    pub fn saved(&self) -> &LevelFile {
        &self.saved
    }

    pub fn is_changed(&self) -> bool {
        *self.sketch() != self.saved.sketch
    }

    pub fn verdict(&self) -> Result<&Thought<Verdict>, &Flaw> {
        self.verdict.as_ref()
    }

    pub fn refresh(&mut self) {
        self.verdict.iter_mut().for_each(Thought::refresh);
    }

    /// Says whether anything changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Sketch)) -> bool {
        let mut sketch = self.sketch().clone();
        change(&mut sketch);
        sketch != *self.sketch() && self.extend(vec![sketch])
    }

    pub fn undo(&mut self) -> bool {
        self.current > 0 && self.show(self.current - 1)
    }

    pub fn redo(&mut self) -> bool {
        self.show(self.current + 1)
    }

    /// Each as a step that can be undone.
    pub(super) fn extend(&mut self, sketches: Vec<Sketch>) -> bool {
        self.versions.splice(self.current + 1.., sketches);
        self.show(self.versions.len() - 1)
    }

    fn show(&mut self, version: usize) -> bool {
        let Some(sketch) = self.versions.get(version) else { return false };
        self.unjournalled.push(LevelEntry::of(sketch));
        (self.current, self.verdict) = (version, judge(sketch, &self.thinker));
        true
    }

    /// The versions shown since the last call.
    pub fn take_unjournalled(&mut self) -> Vec<LevelEntry> {
        std::mem::take(&mut self.unjournalled)
    }

    pub(super) fn text(&self) -> String {
        self.loaded.patched(self.sketch())
    }

    /// Undo goes on past a save.
    pub(super) fn mark_saved(&mut self, source: Source) {
        self.saved = LevelFile { source, sketch: self.sketch().clone() };
        self.unjournalled.clear();
    }

    pub(super) fn reopen(&mut self, file: LevelFile) {
        *self = Easel::new(file, self.thinker.clone());
    }
}

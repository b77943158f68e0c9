//! Leave-one-out accuracy that follows the edits, beside that of the saved file.

use std::sync::Arc;

use super::{Document, Job, Waker};
use crate::cbr::{Accuracy, Situation};

/// Keeps the situation that it is of, which also keeps that from being edited in place.
struct Run {
    situation: Arc<Situation>,
    solution: usize,
    job: Job<Option<Accuracy>>,
}

#[derive(Default)]
pub struct Assay {
    edited: Option<Run>,
    saved: Option<Run>,
}

fn follow(run: &mut Option<Run>, wanted: Option<(&Arc<Situation>, usize)>, wake: &Waker) {
    let current = run.as_ref().zip(wanted);
    if current.is_some_and(|(run, (situation, at))| Arc::ptr_eq(&run.situation, situation) && run.solution == at) {
        return;
    }
    *run = wanted.map(|(situation, solution)| {
        let theirs = situation.clone();
        let job = Job::start_wide(wake, None, move |link| {
            let accuracy = Accuracy::of(&theirs, solution, Accuracy::SAMPLE, || link.is_cancelled());
            link.publish(|value| *value = accuracy);
        });
        Run { situation: situation.clone(), solution, job }
    });
}

impl Assay {
    /// Starts again wherever the situation has changed.
    pub fn follow(&mut self, document: &Document, index: usize, wake: &Waker) {
        let edited = document.base().situations().get(index).and_then(|now| Some((now, now.model().solution()?)));
        let saved = edited.filter(|_| document.is_changed()).and_then(|(now, solution)| {
            let then = document.saved().base.situations().get(index)?;
            Some((then, then.model().find(&now.attributes()[solution].name).ok()?))
        });
        follow(&mut self.edited, edited, wake);
        follow(&mut self.saved, saved, wake);
    }

    pub fn accuracy(&self) -> Option<Accuracy> {
        self.edited.as_ref()?.job.value().clone()
    }

    pub fn summary(&self) -> Option<String> {
        let Run { situation, solution, job } = self.edited.as_ref()?;
        let now = job.value().as_ref().map_or("counting…".into(), Accuracy::to_string);
        let before = self.saved.as_ref().and_then(|saved| saved.job.value().as_ref()?.share());
        let before = before.map_or(String::new(), |share| format!(", saved {:.1}%", 100.0 * share));
        Some(format!("{} right: {now}{before}", situation.attributes()[*solution].name))
    }
}

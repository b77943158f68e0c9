//! A puzzle's searches: answered with the key if they are small, and in the background if not.

use std::cell::Cell;

use super::{Job, Waker};
use crate::sally::{Budget, Unsettled};

/// How many states may be searched before a key is answered.
const AT_ONCE: usize = 64 * Budget::STRIDE;

#[derive(Clone)]
pub struct Thinker {
    pub wake: Waker,
    /// The limit of each search.
    pub states: usize,
}

pub struct Thought<T> {
    answer: Option<Result<T, Unsettled>>,
    job: Option<Job<Option<Result<T, Unsettled>>>>,
}

impl Thinker {
    pub fn think<T: Send + 'static>(
        &self,
        work: impl Fn(Budget) -> Result<T, Unsettled> + Send + 'static,
    ) -> Thought<T> {
        let (states, searched) = (self.states, Cell::new(0));
        let is_slow = || searched.replace(searched.get() + Budget::STRIDE) >= AT_ONCE;
        match work(Budget { states, stop: &is_slow }) {
            Err(Unsettled::Stopped) => {
                let job = Job::start(&self.wake, None, move |link| {
                    let answer = work(Budget { states, stop: &|| link.is_cancelled() });
                    link.publish(|slot| *slot = Some(answer));
                });
                Thought { answer: None, job: Some(job) }
            }
            answer => Thought { answer: Some(answer), job: None },
        }
    }
}

impl<T> Thought<T> {
    pub fn refresh(&mut self) {
        self.answer = self.answer.take().or_else(|| self.job.as_ref()?.value().take());
    }

    /// As of the last refresh.
    pub fn answer(&self) -> Option<&Result<T, Unsettled>> {
        self.answer.as_ref()
    }
}

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Tells the host that a job has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// One thread for short jobs and one for parallel ones, where many users share a process.
static RATION: OnceLock<[ThreadPool; 2]> = OnceLock::new();

/// From now on all jobs queue for two threads, so that no user's work can crowd out the others' keys.
pub fn ration_jobs() -> Result<(), ThreadPoolBuildError> {
    let pool = || ThreadPoolBuilder::new().num_threads(1).panic_handler(drop).build();
    let pools = [pool()?, pool()?];
    RATION.get_or_init(|| pools);
    Ok(())
}

/// A job's own end of its link to the user.
pub struct Link<T> {
    value: Mutex<T>,
    cancelled: AtomicBool,
    done: AtomicBool,
    wake: Waker,
}

/// Slow work on another thread, with a result that can be looked at as it grows. Dropping it cancels the work.
pub struct Job<T>(Arc<Link<T>>);

impl<T> Link<T> {
    fn value(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn publish(&self, change: impl FnOnce(&mut T)) {
        if !self.is_cancelled() {
            change(&mut self.value());
            (self.wake)();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(wake: &Waker, initial: T, work: impl FnOnce(&Link<T>) + Send + 'static) -> Job<T> {
        Job::launch(wake, initial, false, work)
    }

    /// For parallel work. It gets threads of its own, so that a save never queues behind it.
    pub fn start_wide(wake: &Waker, initial: T, work: impl FnOnce(&Link<T>) + Send + 'static) -> Job<T> {
        Job::launch(wake, initial, true, work)
    }

    fn launch(wake: &Waker, initial: T, wide: bool, work: impl FnOnce(&Link<T>) + Send + 'static) -> Job<T> {
        let link = Arc::new(Link {
            value: Mutex::new(initial),
            cancelled: false.into(),
            done: false.into(),
            wake: wake.clone(),
        });
        let theirs = link.clone();
        let run = move || {
            if !theirs.is_cancelled() {
                work(&theirs);
            }
            theirs.done.store(true, Ordering::Release);
            theirs.publish(|_| {});
        };
        match RATION.get() {
            Some(pools) => pools[usize::from(wide)].spawn_fifo(run),
            None => {
                drop(std::thread::spawn(move || match wide.then(|| ThreadPoolBuilder::new().build().ok()).flatten() {
                    Some(pool) => pool.install(run),
                    None => run(),
                }))
            }
        }
        Job(link)
    }
}

impl<T> Job<T> {
    pub fn value(&self) -> MutexGuard<'_, T> {
        self.0.value()
    }

    pub fn is_running(&self) -> bool {
        !self.0.done.load(Ordering::Acquire) && !self.0.is_cancelled()
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

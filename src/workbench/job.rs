use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Tells the host that a job has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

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
        let link = Arc::new(Link {
            value: Mutex::new(initial),
            cancelled: false.into(),
            done: false.into(),
            wake: wake.clone(),
        });
        let theirs = link.clone();
        std::thread::spawn(move || {
            work(&theirs);
            theirs.done.store(true, Ordering::Release);
            theirs.publish(|_| {});
        });
        Job(link)
    }

    /// For parallel work. It gets threads of its own, so that a save never queues behind it.
    pub fn start_wide(wake: &Waker, initial: T, work: impl FnOnce(&Link<T>) + Send + 'static) -> Job<T> {
        Job::start(wake, initial, |link| match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(|| work(link)),
            Err(_) => work(link),
        })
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

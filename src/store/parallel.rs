//! Visits a tree on all cores. Writing, surveying, walking and removing a site are all such visits.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};
use rustix::process::{Resource, getrlimit};

use super::Error;

/// The most files that one thread has open at once, and those kept for the rest of the program.
const FILES_A_THREAD: u64 = 3;
const FILES_RESERVED: u64 = 16;

/// The nodes that a thread visits before it offers what is left to the others.
const BATCH: usize = 64;

/// One thread a core, or as many as the limit on open files allows.
pub(crate) fn threads() -> usize {
    // Counting the cores reads several files, so it is done once.
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores =
        *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    (files.saturating_sub(FILES_RESERVED) / FILES_A_THREAD).clamp(1, cores as u64) as usize
}

pub(crate) fn pool(threads: usize) -> Result<ThreadPool, Error> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| Error::Threads(std::io::Error::other(error)))
}

/// A panic on one thread ends the whole visit, so a poisoned lock hides nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn unlock<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Visits `roots`, and every node that a visit adds, with a thread for each worker. A thread goes
/// depth first, so it stays near the directories it has open. The first error ends the work.
pub(crate) fn explore<N, W>(
    roots: Vec<N>,
    workers: impl IntoIterator<Item = W>,
    visit: impl Fn(&mut W, N, &mut Vec<N>) -> Result<(), Error> + Sync,
) -> Result<Vec<W>, Error>
where
    N: Send,
    W: Send,
{
    let mut workers: Vec<W> = workers.into_iter().collect();
    if let [only] = workers.as_mut_slice() {
        // One worker needs no thread of its own.
        let mut pending = roots;
        while let Some(node) = pending.pop() {
            visit(only, node, &mut pending)?;
        }
        return Ok(workers);
    }
    let workers = workers.into_iter().map(|worker| Padded(Mutex::new(worker))).collect();
    let exploration = Exploration { workers, visit, failure: OnceLock::new() };
    pool(exploration.workers.len())?.scope(|scope| exploration.spawn(scope, roots));
    match exploration.failure.into_inner() {
        Some(error) => Err(error),
        None => Ok(exploration.workers.into_iter().map(|worker| unlock(worker.0)).collect()),
    }
}

/// Keeps two threads' workers off one cache line.
#[repr(align(128))]
struct Padded<T>(T);

struct Exploration<W, V> {
    workers: Vec<Padded<Mutex<W>>>,
    visit: V,
    failure: OnceLock<Error>,
}

impl<W: Send, V: Sync> Exploration<W, V> {
    fn spawn<'s, N: Send + 's>(&'s self, scope: &Scope<'s>, mut pending: Vec<N>)
    where
        V: Fn(&mut W, N, &mut Vec<N>) -> Result<(), Error>,
    {
        scope.spawn(move |scope| {
            let mut worker = lock(&self.workers[rayon::current_thread_index().unwrap_or(0)].0);
            for _ in 0..BATCH {
                if self.failure.get().is_some() {
                    return;
                }
                let Some(node) = pending.pop() else { return };
                if let Err(error) = (self.visit)(&mut worker, node, &mut pending) {
                    self.failure.get_or_init(|| error);
                }
            }
            // This thread takes the newer half next, and an idle one may take the older.
            let newer = pending.split_off(pending.len() / 2);
            self.spawn(scope, pending);
            self.spawn(scope, newer);
        });
    }
}

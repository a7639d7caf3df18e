//! Work on all cores, with results in input order.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex};
use std::thread;

/// A stack on which rules can recurse through the deepest tree allowed. Only the pages that are used cost memory.
pub const STACK_BYTES: usize = 16 << 20;

/// How many results each thread may finish ahead of a slow one. This is what bounds memory.
const LEAD_PER_THREAD: usize = 4;

/// Gives `work(item)` for each item to `consume`, in order, and stops at the first error in that order.
///
/// It uses as many threads as the current rayon pool has. They take turns to read and to consume, so no core is set
/// aside for either. They are not the pool's own threads, because they block, and `work` may use the pool.
pub fn map_ordered<T, U: Send, E: Send>(
    items: impl Iterator<Item = Result<T, E>> + Send,
    work: impl Fn(T) -> U + Sync,
    mut consume: impl FnMut(U) -> Result<(), E> + Send,
) -> Result<(), E> {
    // Starting threads would take longer than one sentence does.
    if items.size_hint().1.is_some_and(|most| most <= 1) {
        return items.map(|item| item.map(&work)).try_for_each(|result| consume(result?));
    }
    let threads = rayon::current_num_threads();
    let items = Mutex::new(items.fuse().enumerate());
    let queue = Mutex::new(Queue { consume, waiting: BTreeMap::new(), next: 0, stop: None });
    let moved_on = Condvar::new();
    let work_to_the_end = || {
        while let Some((number, item)) = items.lock().ok().and_then(|mut items| items.next()) {
            let result = item.map(&work);
            let Ok(mut queue) = queue.lock() else { return };
            queue.add(number, result);
            moved_on.notify_all();
            let is_too_far_ahead =
                |queue: &mut Queue<_, _, _>| queue.stop.is_none() && queue.waiting.len() >= LEAD_PER_THREAD * threads;
            if !moved_on.wait_while(queue, is_too_far_ahead).is_ok_and(|queue| queue.stop.is_none()) {
                return;
            }
        }
    };
    // Without this, the others would wait for ever for the result of a thread that panicked.
    let worker = || {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(work_to_the_end)) {
            queue.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).stop = Some(Stop::Panic(panic));
            moved_on.notify_all();
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).expect("a thread can start");
        }
    });
    match queue.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).stop {
        None => Ok(()),
        Some(Stop::Error(error)) => Err(error),
        Some(Stop::Panic(panic)) => resume_unwind(panic),
    }
}

enum Stop<E> {
    Error(E),
    Panic(Box<dyn std::any::Any + Send>),
}

struct Queue<C, U, E> {
    consume: C,
    waiting: BTreeMap<usize, Result<U, E>>,
    next: usize,
    stop: Option<Stop<E>>,
}

impl<C: FnMut(U) -> Result<(), E>, U, E> Queue<C, U, E> {
    fn add(&mut self, number: usize, result: Result<U, E>) {
        self.waiting.insert(number, result);
        while self.stop.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.stop = result.and_then(&mut self.consume).err().map(Stop::Error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_threads<R: Send>(threads: usize, run: impl FnOnce() -> R + Send) -> R {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
    }

    #[test]
    fn results_keep_their_order_and_end_at_the_first_error() {
        for threads in [1, 2, 8] {
            let items = (0..).map(|item| if item % 500 == 499 { Err(item) } else { Ok(item) });
            let mut seen = Vec::new();
            let consume = |item| {
                seen.push(item);
                Ok(())
            };
            assert_eq!(on_threads(threads, || map_ordered(items, |item| item * 2, consume)), Err(499));
            assert_eq!(seen, (0..499).map(|item| item * 2).collect::<Vec<_>>());
        }
    }

    #[test]
    #[should_panic(expected = "seven")]
    fn a_panic_ends_the_run_instead_of_hanging_it() {
        let work = |item| assert_ne!(item, 7, "seven");
        on_threads(4, || map_ordered((0..).map(Ok::<_, ()>), work, Ok)).unwrap();
    }
}

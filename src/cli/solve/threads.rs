//! A crew for the solver: one thread for each core, each with its own copy of the scripts.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use crate::base::{Outcome, Problem, limits};
use crate::study::solve::{Crew, Explored, Explorer, Job, Start};

/// Several jobs for each thread, so that none waits long for the others.
const JOBS_EACH: usize = 4;

/// The threads end when this is dropped.
pub struct Threads {
    count: usize,
    jobs: Sender<(usize, Job)>,
    results: Receiver<(usize, Outcome<Explored>)>,
}

impl Threads {
    pub fn start(start: &Start, count: usize) -> Outcome<Self> {
        let ((jobs, queue), (done, results)) = (channel(), channel());
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..count {
            let (queue, done, start) = (queue.clone(), done.clone(), start.clone());
            let work = move || {
                let _spares = crate::base::Spares::keep();
                let mut explorer = Explorer::new(&start);
                while let Some((index, job)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                    let explored = explorer.as_mut().map(|explorer| explorer.explore(job));
                    if done.send((index, explored.map_err(|problem| problem.clone()))).is_err() {
                        break;
                    }
                }
            };
            let thread = std::thread::Builder::new().stack_size(limits::THREAD_STACK).spawn(work);
            thread.map_err(|error| Problem::script(format!("cannot start the search: {error}")))?;
        }
        Ok(Self { count, jobs, results })
    }
}

impl Crew for Threads {
    fn size(&self) -> usize {
        self.count * JOBS_EACH
    }

    fn run(&mut self, jobs: Vec<Job>) -> Outcome<Vec<Explored>> {
        let stopped = || Problem::script("the search has stopped");
        let mut all: Vec<Explored> = jobs.iter().map(|_| Explored::default()).collect();
        jobs.into_iter().enumerate().try_for_each(|job| self.jobs.send(job).map_err(|_| stopped()))?;
        for _ in 0..all.len() {
            let (index, explored) = self.results.recv().map_err(|_| stopped())?;
            all[index] = explored?;
        }
        Ok(all)
    }
}

//! How far a long job has come. Like logging, it is reported to one listener for the whole process, or to none.

use std::sync::OnceLock;

/// What a stage's steps are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Bytes of a file.
    Bytes,
    /// Sentences, passes, or anything else that is counted.
    Items,
}

/// Shows one stage. Dropping it ends the stage.
pub trait Gauge: Send + Sync {
    /// Adds finished steps.
    fn advance(&self, steps: u64);
}

type Listener = Box<dyn Fn(&str, Option<u64>, Unit) -> Box<dyn Gauge> + Send + Sync>;

static LISTENER: OnceLock<Listener> = OnceLock::new();

/// Has `listener(name, total, unit)` make a gauge for each stage. Only the first call has any effect.
pub fn listen(listener: impl Fn(&str, Option<u64>, Unit) -> Box<dyn Gauge> + Send + Sync + 'static) {
    LISTENER.get_or_init(|| Box::new(listener));
}

/// A stage of a job, which lasts until it is dropped. It is also a `tracing` span, so `-v` times it.
pub struct Stage {
    gauge: Option<Box<dyn Gauge>>,
    _span: tracing::Span,
}

impl Stage {
    /// Starts a stage of `total` steps, if that is known.
    pub fn start(name: &str, total: Option<u64>, unit: Unit) -> Self {
        let gauge = LISTENER.get().map(|listener| listener(name, total, unit));
        Self { gauge, _span: tracing::debug_span!("stage", name) }
    }

    /// Adds finished steps, from any thread.
    pub fn advance(&self, steps: u64) {
        if let Some(gauge) = &self.gauge {
            gauge.advance(steps);
        }
    }
}

//! Standard error: notices, timings and progress bars.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::time::Instant;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use narabe::progress::{self, Gauge, Unit};
use tracing::span::{Attributes, Id};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub fn report_to_stderr(quiet: bool, verbose: bool) {
    let level = match (quiet, verbose) {
        (true, _) => Level::ERROR,
        (_, true) => Level::DEBUG,
        _ => Level::INFO,
    };
    let log = tracing_subscriber::fmt().with_writer(|| AboveBars).log_internal_errors(false);
    log.with_max_level(level).event_format(Plain).finish().with(verbose.then_some(StageTimes)).init();
    if !quiet && io::stderr().is_terminal() {
        progress::listen(|name, total, unit| Box::new(Bar::new(name, total, unit)));
    }
}

struct Plain;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Plain {
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut out: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        write!(out, "narabe: {}", if *event.metadata().level() == Level::WARN { "warning: " } else { "" })?;
        context.format_fields(out.by_ref(), event)?;
        writeln!(out)
    }
}

/// Reports how long each span lasted. A stage's work is spread over threads, none of which enters its span.
struct StageTimes;

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for StageTimes {
    fn on_new_span(&self, _: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        context.span(id).iter().for_each(|span| span.extensions_mut().insert(Instant::now()));
    }

    fn on_close(&self, id: Id, context: Context<'_, S>) {
        let Some(span) = context.span(&id) else { return };
        let data = span.extensions();
        if let Some((start, fields)) = data.get::<Instant>().zip(data.get::<FormattedFields<DefaultFields>>()) {
            let line = format!("narabe: {:8.3} s  {} {fields}", start.elapsed().as_secs_f64(), span.name());
            let _ = writeln!(AboveBars, "{}", line.trim_end());
        }
    }
}

struct AboveBars;

impl Write for AboveBars {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| io::stderr().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A bar that appears only once its stage has lasted a while, so that it never flashes among short results.
struct Bar {
    bar: ProgressBar,
    shown: std::sync::Once,
}

impl Bar {
    fn new(name: &str, total: Option<u64>, unit: Unit) -> Self {
        let template = match (total, unit) {
            (Some(_), Unit::Bytes) => "{msg} {wide_bar} {percent}%, {decimal_bytes_per_sec}, {eta} left",
            (Some(_), Unit::Items) => "{msg} {wide_bar} {human_pos}/{human_len}, {per_sec:0}, {eta} left",
            (None, _) => "{msg} {human_pos}, {per_sec:0}, {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(total, indicatif::ProgressDrawTarget::hidden());
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_message(name.to_owned()).with_finish(ProgressFinish::AndClear);
        Self { bar, shown: std::sync::Once::new() }
    }
}

impl Gauge for Bar {
    fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        if self.bar.elapsed().as_millis() > 500 {
            self.shown.call_once(|| drop(BARS.add(self.bar.clone())));
        }
    }
}

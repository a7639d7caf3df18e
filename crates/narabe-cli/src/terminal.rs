//! Standard error: notices, timings and progress bars.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use narabe::progress::{self, Gauge, Unit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::{FmtSpan, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub fn report_to_stderr(quiet: bool, verbose: bool) {
    let log = tracing_subscriber::fmt().with_writer(|| AboveBars).log_internal_errors(false);
    if verbose {
        let timed = log.with_span_events(FmtSpan::CLOSE).with_timer(tracing_subscriber::fmt::time::uptime());
        timed.with_target(false).with_max_level(Level::DEBUG).init();
    } else {
        log.with_max_level(if quiet { Level::ERROR } else { Level::INFO }).event_format(Plain).init();
    }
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

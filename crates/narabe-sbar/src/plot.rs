//! The paper's figure 3.

use crate::Report;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 300.0;

/// An SVG chart of how many SBARs the most frequent patterns account for.
pub fn plot(report: &Report) -> String {
    let (ranks, sbars) = (Axis::up_to(report.patterns.len() as u64), Axis::up_to(report.sbars));
    let x = |rank| ranks.share(rank) * WIDTH;
    let y = |count| (1.0 - sbars.share(count)) * HEIGHT;

    let mut grid = String::new();
    for rank in ranks.ticks() {
        grid += &format!(
            r##"<path d="M{0:.1} 0V{HEIGHT}" stroke="#ddd"/><text x="{0:.1}" y="318">{rank}</text>"##,
            x(rank)
        );
    }
    for count in sbars.ticks() {
        grid += &format!(r##"<path d="M0 {:.1}H{WIDTH}" stroke="#ddd"/>"##, y(count));
        grid += &format!(r#"<text x="-8" y="{:.1}" text-anchor="end">{count}</text>"#, y(count) + 4.0);
    }

    // The curve is straight while the count stays the same, so it needs a point only where the count changes.
    let (mut points, mut rank, mut sum) = (format!("0,{HEIGHT}"), 0, 0u64);
    for tied in report.patterns.chunk_by(|a, b| a.count == b.count) {
        rank += tied.len() as u64;
        sum = sum.saturating_add(tied[0].count.saturating_mul(tied.len() as u64));
        points += &format!(" {:.1},{:.1}", x(rank), y(sum));
    }

    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-90 -20 640 375" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>Cumulative frequency of all distinct patterns</title>
<rect x="-90" y="-20" width="640" height="375" fill="white"/>
{grid}
<polyline points="{points}" fill="none" stroke="#1f5fa8" stroke-width="2"/>
<text x="260" y="342">Number of distinct patterns</text>
<text transform="translate(-72 150) rotate(-90)">Cumulative frequency</text>
</svg>
"##
    )
}

/// An axis from 0, with a few round ticks.
struct Axis {
    step: u64,
    steps: u64,
}

impl Axis {
    fn up_to(most: u64) -> Self {
        let round_numbers = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = round_numbers.into_iter().find(|&step| most / step < 7).unwrap_or(most);
        Self { step, steps: most.div_ceil(step).max(1) }
    }

    fn ticks(&self) -> impl Iterator<Item = u64> {
        (0..=self.steps).map(|tick| tick.saturating_mul(self.step))
    }

    fn share(&self, value: u64) -> f64 {
        value as f64 / self.step as f64 / self.steps as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Counts, Ranked};

    #[test]
    fn the_curve_is_the_running_sum() {
        let ranked = |count| Ranked { pattern: String::new(), count, example: String::new() };
        let report = Report { sbars: 10, patterns: [5, 3, 1, 1].map(ranked).into(), ..Counts::default().report() };
        assert!(plot(&report).contains(r#"points="0,300 130.0,150.0 260.0,60.0 520.0,0.0""#));
        assert!(!plot(&Counts::default().report()).contains("NaN"));
    }
}

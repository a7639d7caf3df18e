//! A line chart of a few labelled points, as SVG.

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 260.0;

/// The labels are ours, so they need no escaping.
pub fn line_chart(x_label: &str, y_label: &str, points: &[(f64, f64)]) -> String {
    let scale = |of: fn(&(f64, f64)) -> f64, size: f64| {
        let low = points.iter().map(of).fold(f64::INFINITY, f64::min);
        let range = points.iter().map(|point| of(point) - low).fold(0.1, f64::max);
        move |value: f64| size * (0.08 + 0.84 * (value - low) / range)
    };
    let (across, up) = (scale(|point| point.0, WIDTH), scale(|point| point.1, HEIGHT));
    let (mut line, mut marks) = (String::new(), String::new());
    for &(x, y) in points {
        let (left, top) = (across(x), HEIGHT - up(y));
        line += &format!("{left:.1},{top:.1} ");
        marks += &format!(
            r#"<circle cx="{left:.1}" cy="{top:.1}" r="3"/><text x="{left:.1}" y="{:.1}">{y:.2}</text>"#,
            top - 8.0
        );
        marks += &format!("<text x=\"{left:.1}\" y=\"278\">{x}</text>\n");
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-40 -10 530 320" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>{y_label} against {x_label}</title>
<rect x="-40" y="-10" width="530" height="320" fill="white"/>
<path d="M0 0V{HEIGHT}H{WIDTH}" fill="none" stroke="#888"/>
<polyline points="{line}" fill="none" stroke="#1f5fa8" stroke-width="2"/>
{marks}<text x="240" y="300">{x_label}</text>
<text transform="translate(-16 130) rotate(-90)">{y_label}</text>
</svg>
"##
    )
}

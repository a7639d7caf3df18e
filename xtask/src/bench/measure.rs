//! What a process costs.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;

/// Seconds, and the most memory resident at once.
pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    pub peak_bytes: u64,
}

/// The median, by CPU time, of up to five runs: fewer once they have taken three seconds.
pub fn measure(command: &Command) -> anyhow::Result<Cost> {
    let (start, mut costs) = (Instant::now(), Vec::new());
    while costs.len() < 5 && start.elapsed().as_secs() < 3 {
        costs.push(once(command)?);
    }
    costs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    Ok(costs.swap_remove((costs.len() - 1) / 2))
}

/// `time` is the parent of the process, so the memory that xtask itself holds is not counted.
fn once(command: &Command) -> anyhow::Result<Cost> {
    let mut timed = Command::new("bash");
    timed.args(["-c", r#"TIMEFORMAT='%3U %3S %3R'; time "$(type -P time)" -f %M "$@""#, "bash"]);
    timed.arg(command.get_program()).args(command.get_args()).env("LC_ALL", "C.UTF-8");
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    timed.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    let output = timed.stdin(Stdio::null()).stdout(Stdio::null()).output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed (timing needs bash and GNU time):\n{report}");
    let mut figures = report.split_whitespace().rev().map(str::parse::<f64>);
    let mut figure = || figures.next().unwrap_or_else(|| "".parse());
    let (wall, system, user, peak_kibibytes) = (figure()?, figure()?, figure()?, figure()?);
    Ok(Cost { cpu: user + system, wall, peak_bytes: peak_kibibytes as u64 * 1024 })
}

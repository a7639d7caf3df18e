//! `cargo xtask reproduce`: the papers' experiments, with our figures beside theirs.

mod cache;
mod chart;
mod corpora;
mod lab;
mod papers;
mod report;

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use narabe_io::write_file;

use cache::Cache;
use corpora::Corpora;
use lab::Lab;
use papers::PAPERS;
use report::Report;

use crate::shell;

/// Run the papers' experiments, and write their tables as Markdown, JSON and SVG
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask data kyoto zhja treebanks/en-gum && cargo xtask reproduce --data target/data"
)]
pub struct Args {
    /// The papers to reproduce [default: all]
    #[arg(value_name = "PAPER", value_parser = PossibleValuesParser::new(PAPERS.iter().map(|paper| paper.name)))]
    papers: Vec<String>,
    /// The folder that `cargo xtask data` filled
    #[arg(long, value_name = "DIR", required_unless_present = "quick")]
    data: Option<PathBuf>,
    /// Run every experiment on the fixtures instead. This checks the machinery; the figures mean nothing
    #[arg(long, conflicts_with = "data")]
    quick: bool,
    /// Where the results and the cache go [default: target/reproduce, or target/reproduce-quick]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The most pairs to train on
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pairs: usize,
    /// The most pairs to tune on
    #[arg(long, value_name = "N", default_value_t = 1000)]
    dev_pairs: usize,
    /// The most pairs to test on
    #[arg(long, value_name = "N", default_value_t = 1000)]
    test_pairs: usize,
    /// The rounds of tuning
    #[arg(long, value_name = "N", default_value_t = narabe::smt::TrainOptions::default().rounds)]
    rounds: usize,
    /// Translate with this engine, written as for `narabe translate`. If it holds {model}, each system is exported
    /// there for it, and {limit} is the distortion limit, as in
    /// 'command:moses -f {model}/moses.ini -dl {limit} -xml-input exclusive'. Otherwise nothing is trained
    #[arg(long, value_name = "ENGINE")]
    engine: Option<String>,
    /// With --engine, a service's address
    #[arg(long, value_name = "URL", requires = "engine")]
    endpoint: Option<String>,
    /// Also take cached steps that another build of narabe made
    #[arg(long)]
    any_build: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let default = || shell::target().join(if self.quick { "reproduce-quick" } else { "reproduce" });
        let folder = self.output.clone().unwrap_or_else(default);
        let corpora = Corpora::new(self.data.clone(), [self.pairs, self.dev_pairs, self.test_pairs]);
        let engine = self.engine.map(|engine| narabe::translate::EngineOptions {
            engine,
            endpoint: self.endpoint,
            ..Default::default()
        });
        let mut lab = Lab::new(corpora, Cache::open(&folder.join("cache"), self.any_build)?, self.rounds, engine);
        let mut report = Report::new(lab.describe());
        for paper in
            PAPERS.iter().filter(|paper| self.papers.is_empty() || self.papers.iter().any(|name| name == paper.name))
        {
            eprintln!("{}", paper.title);
            let section = (paper.run)(&mut lab).with_context(|| format!("cannot reproduce {}", paper.title))?;
            section.charts.iter().try_for_each(|chart| write_file(&folder.join(chart.file), &chart.svg))?;
            report.add(paper.title, section);
            // Written after each paper, so that a long run can be read while it goes on.
            write_file(&folder.join("results.md"), report.to_string())?;
            write_file(&folder.join("results.json"), serde_json::to_string_pretty(&report)? + "\n")?;
        }
        eprintln!("wrote {}", folder.join("results.md").display());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::Value;

    use super::*;

    /// The results of a quick run with these further arguments.
    fn reproduce(folder: &std::path::Path, arguments: &[&str]) -> anyhow::Result<Value> {
        let line = ["xtask", "reproduce", "--quick", "--rounds", "1", "-o", folder.to_str().unwrap()];
        let crate::Task::Reproduce(args) = crate::Task::parse_from(line.iter().chain(arguments)) else {
            unreachable!()
        };
        args.run()?;
        Ok(serde_json::from_str(&narabe_io::read_to_string(&folder.join("results.json"))?)?)
    }

    fn cell(results: &Value, paper: usize, table: usize, row: usize) -> f64 {
        results["papers"][paper]["tables"][table]["rows"][row]["cells"][0]["ours"].as_f64().unwrap()
    }

    #[test]
    fn every_experiment_runs_on_the_fixtures_and_a_second_run_takes_them_from_the_cache() {
        let folder = tempfile::tempdir().unwrap();
        let results = reproduce(folder.path(), &[]).unwrap();
        assert_eq!(results["papers"].as_array().unwrap().len(), PAPERS.len());
        assert_eq!(cell(&results, 0, 0, 0), 40.0, "the sentences of table 1");
        assert!(cell(&results, 0, 3, 2) > 50.0, "BLEU with precedence, on text that repeats itself");
        assert!(
            ["results.md", "to-figure-3.svg", "verb-before-object.svg"]
                .iter()
                .all(|file| folder.path().join(file).exists())
        );
        // The results hold timings, which no second translation would repeat.
        assert_eq!(reproduce(folder.path(), &[]).unwrap(), results);
    }

    #[cfg(unix)]
    #[test]
    fn an_outside_engine_is_given_the_model_and_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let engine = "command:test -s {model}/moses.ini && test {limit} = 10 && cat";
        let copied = reproduce(folder.path(), &["goh-sumita", "--engine", engine]).unwrap();
        assert!(cell(&copied, 0, 1, 0) < 20.0, "Chinese that is only copied is poor Japanese");
        assert!(reproduce(folder.path(), &["goh-sumita", "--engine", "command:false"]).is_err());
    }
}

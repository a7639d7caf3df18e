//! `patterns`: the SBAR patterns of a corpus, their clusters, and the choice of clusters to divide by.

use std::fmt;
use std::ops::Deref;
use std::path::Path;

use narabe_cluster::Clustering;
use narabe_divide::Patterns;
use narabe_sbar::{Counts, Report};
use narabe_tree::PhraseTree;

use crate::{Analyzer, Corpus, Error, Need, Tally};

/// The ranked patterns of a corpus. It displays as the paper's tables 1 and 2, and its JSON can be merged.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Mined(pub Report);

/// Counts the pattern of every SBAR.
pub fn mine(corpus: Corpus) -> Result<(Mined, Tally), Error> {
    let mut total = Counts::default();
    let (tally, _) = corpus.run(
        |profile| Analyzer::new(profile, Need::Phrases),
        |analyzer, record, counts: &mut Counts| {
            match record.passes_through() {
                true => counts.add(&PhraseTree::default()),
                false => counts.add(&*analyzer.phrases(record)?),
            }
            Ok(())
        },
        |counts| {
            total.merge(counts);
            Ok(())
        },
    )?;
    Ok((Mined(total.report()), tally))
}

/// Adds up inputs that hold the JSON of [`Mined`], a shard a line.
pub fn merge_counts(shards: Corpus) -> Result<Mined, Error> {
    let mut total = Counts::default();
    for source in shards.sources {
        let reader = source.open(shards.options.encoding)?;
        let name = reader.name().to_owned();
        for report in serde_json::Deserializer::from_str(&reader.into_text()?).into_iter::<Report>() {
            let unreadable = |error| format!("{name}: {error}; --merge takes what `patterns mine --json` wrote");
            let report = report.map_err(|error| Error::Failed(unreadable(error)))?;
            total.merge(Counts::try_from(report).map_err(|error| Error::Failed(format!("{name}: {error}")))?);
        }
    }
    Ok(Mined(total.report()))
}

impl Mined {
    /// Keeps the most frequent patterns alone. The totals stay.
    pub fn keep_top(&mut self, top: usize) {
        self.0.patterns.truncate(top);
    }

    /// The paper's figure 3, as SVG.
    pub fn plot(&self) -> String {
        narabe_sbar::plot(&self.0)
    }

    /// Groups the patterns into at most `top` clusters.
    pub fn cluster(&self, top: usize) -> Clustering {
        let _span = tracing::debug_span!("cluster").entered();
        narabe_cluster::cluster(self.0.patterns.iter().map(|ranked| (ranked.pattern.as_str(), ranked.count)), top)
    }
}

impl fmt::Display for Mined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { sentences, complex_sentences, sbars, distinct_patterns, patterns, .. } = &self.0;
        writeln!(f, "sentences          {sentences}\ncomplex sentences  {complex_sentences}")?;
        write!(f, "SBARs              {sbars}\ndistinct patterns  {distinct_patterns}")?;
        if patterns.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n\nrank   count  pattern, and an example")?;
        for (rank, ranked) in (1..).zip(patterns) {
            writeln!(f, "{rank:>4} {:>7}  {}\n{:14}{}", ranked.count, ranked.pattern, "", ranked.example)?;
        }
        let sum = patterns.iter().fold(0u64, |sum, ranked| sum.saturating_add(ranked.count));
        write!(f, " sum {sum:>7}  {:.1}% of the SBARs", 100.0 * sum as f64 / *sbars as f64)
    }
}

/// The clusters that `--patterns` names. It displays as a line for each: number, pattern and rules.
#[derive(Clone, Debug)]
pub enum PatternSet {
    /// All that are built in.
    All,
    /// The paper's 100.
    Paper,
    /// Those of a pattern file.
    Own(std::sync::Arc<Patterns>),
}

impl PatternSet {
    /// The set that `all` or `paper` names, or else the pattern file of that name. The default is `all`.
    pub fn named(name: Option<&Path>) -> Result<Self, Error> {
        match name {
            Some(name) if name.as_os_str().eq_ignore_ascii_case("paper") => Ok(Self::Paper),
            Some(path) if !path.as_os_str().eq_ignore_ascii_case("all") => {
                let patterns = narabe_io::read_to_string(path)?.parse::<Patterns>();
                Ok(Self::Own(patterns.map_err(|error| Error::Failed(format!("{}: {error}", path.display())))?.into()))
            }
            _ => Ok(Self::All),
        }
    }

    /// The text of a pattern file with these clusters, and a rule for each.
    pub fn file_for(clustering: &Clustering) -> String {
        Patterns::file_for(clustering.clusters.iter().map(|cluster| (&cluster.pattern, cluster.count)))
    }
}

impl Deref for PatternSet {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        match self {
            Self::All => Patterns::built_in(),
            Self::Paper => Patterns::paper(),
            Self::Own(patterns) => patterns,
        }
    }
}

impl fmt::Display for PatternSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clusters().iter().try_for_each(|cluster| {
            writeln!(f, "{}\t{}\t{}", cluster.number, cluster.pattern, cluster.senses().join(", "))
        })
    }
}

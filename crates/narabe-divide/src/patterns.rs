//! A set of clusters with their rules, and the file that holds one.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use narabe_reconstruct::Joint;
use narabe_sbar::{Fragment, Matcher, function_words, sbars};
use serde::Deserialize;

use crate::rule::{Rule, Template};
use crate::senses::{Key, Sense};
use crate::site::Site;

const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("../clusters.toml");
const LAST_IN_PAPER: u32 = 100;

/// Why a pattern file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternFileError {
    /// It is not TOML of the right shape. The message shows the line.
    #[error("{0}")]
    Syntax(#[from] toml::de::Error),
    /// A later release wrote it.
    #[error("the file has format {0}, and this release reads format {FORMAT}; upgrade narabe")]
    Format(u32),
    /// An entry makes no sense.
    #[error("{place}: {problem}")]
    Entry {
        /// Its table and key.
        place: String,
        /// What is wrong.
        problem: String,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    rules: BTreeMap<String, Rule>,
    #[serde(default)]
    senses: BTreeMap<String, Vec<BTreeMap<Key, String>>>,
    #[serde(default)]
    words: BTreeMap<String, String>,
    clusters: BTreeMap<String, WrittenCluster>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCluster {
    pattern: String,
    rule: String,
    split: Option<Template>,
}

/// A pattern, and the ways to divide a clause that it matches.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// Its number. Of the built-in clusters, 1 to 100 are the paper's.
    pub number: u32,
    /// What it matches.
    pub pattern: Fragment,
    /// The name of its rule, or of its list of senses.
    pub rule: String,
    senses: Vec<(Sense, Rule)>,
    pub(crate) split: Option<Joint>,
}

impl Cluster {
    /// The names of the rules that it chooses from, in the order in which they are tried.
    pub fn senses(&self) -> Vec<&str> {
        let names: Vec<_> = self.senses.iter().map(|(sense, _)| sense.rule.as_str()).collect();
        (0..names.len()).filter(|&nth| !names[..nth].contains(&names[nth])).map(|nth| names[nth]).collect()
    }

    pub(crate) fn sense(&self, site: Site<'_>) -> Option<(&str, &Rule)> {
        self.senses.iter().find(|(sense, _)| sense.holds(site)).map(|(sense, rule)| (sense.rule.as_str(), rule))
    }
}

/// The clusters by which sentences are divided. Parse a pattern file's text to get the user's own.
#[derive(Debug)]
pub struct Patterns {
    clusters: Vec<Cluster>,
    matcher: Matcher,
}

impl Patterns {
    /// The paper's 100 clusters, and those that real text needs besides.
    pub fn built_in() -> &'static Self {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| BUILT_IN.parse().expect("the built-in file is valid"));
        &PATTERNS
    }

    /// The paper's 100 clusters alone.
    pub fn paper() -> &'static Self {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
            let clusters = Patterns::built_in().clusters.iter().filter(|cluster| cluster.number <= LAST_IN_PAPER);
            Patterns::new(clusters.cloned().collect()).expect("they were accepted once")
        });
        &PATTERNS
    }

    /// The pattern file of the built-in clusters, for a user to start from.
    pub fn built_in_file() -> &'static str {
        BUILT_IN
    }

    /// A pattern file with these patterns and their counts, numbered from 1, and the built-in rules.
    ///
    /// Each gets the rule of the built-in cluster that fits it best, or else one that suits its parent.
    pub fn file_for<'a>(patterns: impl IntoIterator<Item = (&'a Fragment, u64)>) -> String {
        let (rules, _) = BUILT_IN.split_once("\n[clusters]\n").expect("the built-in file has clusters");
        let mut file = format!("{rules}\n[clusters]\n# After each is the number of SBARs that it covered.\n");
        for (number, (pattern, count)) in (1..).zip(patterns) {
            let (text, rule) = (toml::Value::from(pattern.to_string()), default_rule(pattern));
            file += &format!("{number} = {{ pattern = {text}, rule = \"{rule}\" }} # {count}\n");
        }
        file
    }

    /// The clusters, by number.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// The most specific cluster that fits an SBAR, or a list with semicolons.
    pub fn cluster_of(&self, node: narabe_tree::Node<'_>) -> Option<&Cluster> {
        self.matcher.best(node).map(|index| &self.clusters[index])
    }

    fn new(mut clusters: Vec<Cluster>) -> Result<Self, PatternFileError> {
        clusters.sort_by_key(|cluster| cluster.number);
        let mut matcher = Matcher::default();
        if let Some(cluster) = clusters.iter().find(|cluster| !matcher.add(&cluster.pattern)) {
            let problem = "the pattern needs an SBAR with children, or a (: ;)".to_owned();
            return Err(PatternFileError::Entry { place: format!("cluster {}", cluster.number), problem });
        }
        Ok(Self { clusters, matcher })
    }
}

fn default_rule(pattern: &Fragment) -> &'static str {
    let tree = pattern.tree();
    let known = sbars(&tree).find_map(|sbar| Patterns::built_in().cluster_of(sbar));
    let has_function_words = sbars(&tree).any(|sbar| !function_words(sbar).is_empty());
    known.map_or_else(
        || match pattern.label.as_str() {
            "NP" => "relative",
            "S" | "SQ" | "SINV" | "VP" if has_function_words => "adverbial",
            _ => "governed",
        },
        |cluster| &cluster.rule,
    )
}

impl FromStr for Patterns {
    type Err = PatternFileError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let file: File = toml::from_str(text)?;
        if file.format != FORMAT {
            return Err(PatternFileError::Format(file.format));
        }
        let with_rule = |sense: Sense| match file.rules.get(&sense.rule) {
            Some(rule) => Ok((sense, rule.clone())),
            None => Err(format!("[rules] has no `{}`", sense.rule)),
        };

        let mut senses = BTreeMap::new();
        for (name, written) in &file.senses {
            let list: Result<Vec<_>, _> =
                written.iter().map(|sense| with_rule(Sense::new(sense, &file.words)?)).collect();
            senses.insert(
                name,
                list.map_err(|problem| PatternFileError::Entry { place: format!("senses.{name}"), problem })?,
            );
        }

        let cluster = |number: &str, WrittenCluster { pattern, rule, split }: &WrittenCluster| {
            Ok(Cluster {
                number: number.parse().map_err(|_| "the key of a cluster is its number".to_owned())?,
                pattern: pattern.parse::<Fragment>().map_err(|error| error.to_string())?,
                senses: senses
                    .get(rule)
                    .cloned()
                    .map_or_else(|| with_rule(Sense::always(rule)).map(|only| vec![only]), Ok)?,
                rule: rule.clone(),
                split: split.as_ref().map(|template| template.joint.clone()),
            })
        };
        let clusters = file.clusters.iter().map(|(number, written)| {
            cluster(number, written)
                .map_err(|problem| PatternFileError::Entry { place: format!("cluster {number}"), problem })
        });
        Self::new(clusters.collect::<Result<_, _>>()?)
    }
}

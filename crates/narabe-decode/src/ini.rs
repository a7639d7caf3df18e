//! Moses' configuration file, for phrase-based systems without factors.

use std::fmt;

use narabe_phrase::MAX_SCORES;

use crate::coverage::WIDEST_JUMP;
use crate::{Feature, Features, Search};

/// Why a `moses.ini` cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IniError {
    /// A line asks for what this decoder lacks, or is malformed.
    #[error("line {line}: {fault}: `{text}`")]
    Line {
        /// From 1.
        line: usize,
        /// What is wrong.
        fault: &'static str,
        /// The start of the line.
        text: String,
    },
    /// Something that every system needs is not there.
    #[error("there is no {0}; this must be a phrase-based moses.ini of Moses 2 or later")]
    Missing(String),
}

/// What a `moses.ini` says. Paths are as written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ini {
    /// A text phrase table.
    pub phrase_table: String,
    /// The number of scores in it.
    pub translation_scores: usize,
    /// A text msd-bidirectional-fe table.
    pub reordering_table: Option<String>,
    /// An ARPA file.
    pub language_model: String,
    /// Zero for each feature that the file does not list.
    pub weights: Features,
    /// The file's distortion limit and table limit. The stack size is ours, since the two searches differ.
    pub search: Search,
}

/// A feature that the file lists.
struct Listed {
    feature: Feature,
    name: String,
    has_weight: bool,
}

impl Ini {
    /// Reads the text of the file. Settings that only steer Moses' own search or output are passed over.
    pub fn parse(text: &str) -> Result<Self, IniError> {
        let search = Search { distortion_limit: WIDEST_JUMP, ..Search::default() };
        let (mut ini, mut listed) = (Self { search, ..Self::default() }, Vec::new());
        let mut section = "";
        let mut lines = Vec::new();
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
                Some(name) => section = name,
                None if text.is_empty() || text.starts_with('#') => {}
                None => lines.push((section, line, text)),
            }
        }
        lines.sort_by_key(|&(section, ..)| section == "weight");
        for (section, line, text) in lines {
            let outcome = match section {
                "feature" => ini.read_feature(text, &mut listed),
                "weight" => ini.read_weight(text, &mut listed),
                "distortion-limit" => text.parse::<i64>().map_err(|_| "expected a number").map(|limit| {
                    ini.search.distortion_limit = usize::try_from(limit).unwrap_or(WIDEST_JUMP);
                }),
                "input-factors" if text != "0" => Err("factored models are not supported"),
                _ => Ok(()),
            };
            outcome.map_err(|fault| IniError::Line { line, fault, text: text.chars().take(80).collect() })?;
        }
        for (feature, what) in [(Feature::Translation, "phrase table"), (Feature::Language, "language model")] {
            if !listed.iter().any(|listed| listed.feature == feature) {
                return Err(IniError::Missing(format!("{what} under [feature]")));
            }
        }
        match listed.iter().find(|listed| !listed.has_weight) {
            Some(listed) => Err(IniError::Missing(format!("weight for {}", listed.name))),
            None => Ok(ini),
        }
    }

    fn read_feature(&mut self, text: &str, listed: &mut Vec<Listed>) -> Result<(), &'static str> {
        let kind = text.split_whitespace().next().unwrap_or_default();
        let setting = |key: &str| text.split_whitespace().find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
        let path = || setting("path").map(String::from).ok_or("it has no path");
        let count = |key| setting(key).map(|text| text.parse::<usize>().map_err(|_| "expected a number")).transpose();
        if ["factor", "input-factor", "output-factor"].iter().any(|key| setting(key).is_some_and(|value| value != "0"))
        {
            return Err("factored models are not supported");
        }
        let feature = match kind {
            "Distortion" => Feature::Distortion,
            "WordPenalty" => Feature::Words,
            "PhrasePenalty" => Feature::Phrases,
            "UnknownWordPenalty" => Feature::Unknown,
            "KENLM" | "SRILM" | "IRSTLM" => {
                self.language_model = path()?;
                Feature::Language
            }
            "PhraseDictionaryMemory" => {
                self.phrase_table = path()?;
                let scores = count("num-features")?.filter(|count| (1..=MAX_SCORES).contains(count));
                self.translation_scores = scores.ok_or("num-features must be from 1 to 8")?;
                if let Some(limit) = count("table-limit")? {
                    self.search.table_limit = if limit == 0 { usize::MAX } else { limit };
                }
                Feature::Translation
            }
            "LexicalReordering" => {
                let has = |part| setting("type").is_some_and(|kind| kind.split('-').any(|own| own == part));
                if !["msd", "bidirectional", "fe"].into_iter().all(has) || has("hier") || has("collapseff") {
                    return Err("the reordering model must be wbe- or phrase-msd-bidirectional-fe");
                }
                self.reordering_table = Some(path()?);
                Feature::Reordering
            }
            _ if kind.starts_with("PhraseDictionary") || kind == "ProbingPT" => {
                return Err("binary tables are not supported; name the text table, as PhraseDictionaryMemory");
            }
            _ => return Err("this feature is not supported"),
        };
        if listed.iter().any(|listed| listed.feature == feature) {
            return Err("only one feature of each kind is supported");
        }
        // Moses does not tune this weight, and takes 1 if none is given.
        if feature == Feature::Unknown {
            self.weights[feature] = 1.0;
        }
        let name = setting("name").map_or_else(|| format!("{kind}0"), String::from);
        listed.push(Listed { feature, name, has_weight: feature == Feature::Unknown });
        Ok(())
    }

    fn read_weight(&mut self, text: &str, listed: &mut [Listed]) -> Result<(), &'static str> {
        let (name, values) = text.split_once('=').ok_or("expected `Name0= 0.1`")?;
        let listed = listed.iter_mut().find(|listed| listed.name == name.trim()).ok_or("no feature has this name")?;
        let number = |value: &str| value.parse::<f32>().ok().filter(|value| value.is_finite());
        let values: Vec<f32> =
            values.split_whitespace().map(number).collect::<Option<_>>().ok_or("expected numbers")?;
        let mut slots = self.weights.values_mut(listed.feature);
        if listed.feature == Feature::Translation {
            slots = &mut slots[..self.translation_scores];
        }
        if slots.len() != values.len() {
            return Err("the feature takes a different number of weights");
        }
        slots.copy_from_slice(&values);
        listed.has_weight = true;
        Ok(())
    }
}

/// Writes a file for Moses, which has no verb-before-object feature.
impl fmt::Display for Ini {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FACTORS: &str = "input-factor=0 output-factor=0";
        let Search { distortion_limit, table_limit, .. } = self.search;
        let distortion_limit = if distortion_limit < WIDEST_JUMP { distortion_limit as i64 } else { -1 };
        let table_limit = if table_limit == usize::MAX { 0 } else { table_limit };
        writeln!(f, "[input-factors]\n0\n\n[mapping]\n0 T 0\n\n[distortion-limit]\n{distortion_limit}\n")?;
        writeln!(f, "[feature]\nUnknownWordPenalty\nWordPenalty\nPhrasePenalty\nDistortion")?;
        write!(f, "PhraseDictionaryMemory name=TranslationModel0 num-features={} ", self.translation_scores)?;
        writeln!(f, "table-limit={table_limit} {FACTORS} path={}", self.phrase_table)?;
        if let Some(path) = &self.reordering_table {
            let kind = "type=wbe-msd-bidirectional-fe-allff";
            writeln!(f, "LexicalReordering name=LexicalReordering0 num-features=6 {kind} {FACTORS} path={path}")?;
        }
        writeln!(f, "KENLM name=LM0 factor=0 path={}\n\n[weight]", self.language_model)?;
        let is_listed = |feature: &Feature| match feature {
            Feature::Reordering => self.reordering_table.is_some(),
            other => *other != Feature::VerbBeforeObject,
        };
        let mut listed = Feature::ALL.into_iter().filter(is_listed);
        listed.try_for_each(|feature| writeln!(f, "{}", self.weights.named(feature, self.translation_scores)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ini() -> Ini {
        Ini {
            phrase_table: "phrase-table.gz".into(),
            translation_scores: 4,
            reordering_table: Some("/models/reordering".into()),
            language_model: "lm.arpa".into(),
            weights: Features::default_weights(4),
            search: Search { distortion_limit: WIDEST_JUMP, table_limit: 30, ..Search::default() },
        }
    }

    #[test]
    fn a_written_file_reads_back_however_it_was_saved() {
        let text = ini().to_string();
        assert!(text.contains("[distortion-limit]\n-1\n") && text.contains("\nTranslationModel0= 0.2 0.2 0.2 0.2\n"));
        let saved = format!("# tuned\n[threads]\n4\n{}", text.replace('\n', " \r\n").replace("LM0", "Big"));
        assert_eq!(Ini::parse(&saved), Ok(ini()));
    }

    #[test]
    fn what_would_be_scored_wrongly_is_refused() {
        for (from, to, expected) in [
            ("wbe-msd", "hier-mslr", "must be wbe- or phrase-"),
            ("PhraseDictionaryMemory", "PhraseDictionaryCompact", "binary tables"),
            ("Distortion\n", "OpSequenceModel\n", "line 14: this feature is not supported"),
            ("Distortion\n", "KENLM path=second\n", "only one feature of each kind"),
            ("LM0 factor=0", "LM0 factor=1", "factored"),
            ("LM0= 0.5\n", "", "no weight for LM0"),
            ("LM0= 0.5", "LM0= 0.5 1", "different number of weights"),
            ("[feature]", "[ttable-file]", "no feature has this name"),
        ] {
            let error = Ini::parse(&ini().to_string().replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}

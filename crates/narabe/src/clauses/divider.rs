//! From a record to the texts that an engine gets for it.

mod for_decoder;

use std::fmt;
use std::path::PathBuf;

use narabe_divide::{Division, Joints, Part, Spacing, Typesetter};
use narabe_order::Trace;
use narabe_reconstruct::Plan;
use narabe_tree::PhraseTree;

use crate::clauses::PatternSet;
use crate::output::push_joined;
use crate::{Analysis, Analyzer, Error, Format, Language, MethodOptions, Need, Profile, Record, Reorderer};

/// How sentences are prepared for an engine.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DivideOptions {
    /// The clusters to divide by: `all`, which is the default, `paper`, or a pattern file.
    pub patterns: Option<PathBuf>,
    /// The code of the language that the parts will be joined in. The default is Japanese.
    pub target_lang: Option<String>,
    /// How to reorder each part. Without a method, nothing is reordered.
    pub method: MethodOptions,
    /// Whether the engine wants tokens, whatever the input was. Reordered text is always tokens.
    pub tokens: bool,
    /// Whether the engine wants lower case.
    pub lowercase: bool,
}

impl DivideOptions {
    /// Whether the target is `language`, in any region or script.
    pub(crate) fn targets(&self, language: &Language) -> bool {
        let target = self.target_lang.as_deref().unwrap_or("ja");
        target.split(['-', '_']).next().and_then(|code| code.parse::<Language>().ok()).as_ref() == Some(language)
    }
}

/// Divides and reorders the sentences of one kind of input. Threads can share it.
pub struct Divider {
    patterns: Option<PatternSet>,
    joints: Joints,
    reorderer: Reorderer,
    is_reordered: bool,
    tokens: bool,
    lowercase: bool,
    decoder: Option<crate::smt::Preparation>,
}

impl Divider {
    /// One that divides complex sentences.
    pub fn new(options: &DivideOptions, profile: &Profile) -> Result<Self, Error> {
        if let Some(language) = profile.language.as_ref().filter(|&language| *language != Language::English) {
            return Err(Error::Failed(format!(
                "only English is divided, but this is {language}; if not, say --lang en"
            )));
        }
        let patterns = Some(PatternSet::named(options.patterns.as_deref())?);
        // A short input may not show its language, and no other would do.
        let profile = Profile { language: Some(Language::English), ..profile.clone() };
        Ok(Self { patterns, ..Self::needing(options, &profile, Need::Phrases)? })
    }

    /// One that leaves every sentence whole.
    pub fn undivided(options: &DivideOptions, profile: &Profile) -> Result<Self, Error> {
        let mut profile = profile.clone();
        if profile.format == Format::Text && options.method.method.is_none() && !options.tokens {
            // Text that goes out as it came needs no tokeniser, so it may be in any language.
            profile.format = Format::Tokens;
        }
        Self::needing(options, &profile, Need::Words)
    }

    fn needing(options: &DivideOptions, profile: &Profile, need: Need) -> Result<Self, Error> {
        let mut method = options.method.clone();
        method.method.get_or_insert_with(|| "none".into());
        let reorderer = Reorderer::needing(&method, profile, need)?;
        Ok(Self {
            patterns: None,
            joints: if options.targets(&Language::Japanese) { Joints::Japanese } else { Joints::Neutral },
            is_reordered: reorderer.info().name != "none",
            reorderer,
            tokens: options.tokens,
            lowercase: options.lowercase,
            decoder: None,
        })
    }

    /// The parts of a tree, with their source words and the matches that cut them out, unless it stays whole.
    pub fn divide(&self, tree: &PhraseTree) -> Option<Division> {
        self.patterns.as_ref()?.divide(tree, self.joints)
    }

    /// The clusters that it divides by.
    pub(crate) fn clusters(&self) -> &[narabe_divide::Cluster] {
        self.patterns.as_ref().map_or(&[], |patterns| patterns.clusters())
    }

    /// What to send for a record, and how to join the answers.
    pub fn plan(&self, record: &Record<'_>) -> Result<Plan, Error> {
        if let Some(decoder) = &self.decoder {
            return self.plan_for(decoder, record);
        }
        let typesetter = Typesetter::new(record.sentence(), self.spacing(record));
        let source = self.cased(match record.format {
            _ if self.is_reordered => self.reordered(record)?,
            Format::Text | Format::Tokens if !self.tokens => record.text.trim().to_owned(),
            _ => typesetter.sentence().to_owned(),
        });
        let Some(patterns) = self.patterns.as_ref().filter(|_| !record.passes_through()) else {
            return Ok(Plan::undivided(source));
        };
        let tree = self.as_ref().phrases(record)?;
        let Some(division) = patterns.divide_typeset(&tree, &typesetter, self.joints) else {
            return Ok(Plan::undivided(source));
        };
        division.into_plan(source, |part| {
            let text = if self.is_reordered {
                self.reordered(&part_record(record, &tree, part))?
            } else {
                typesetter.part(part)
            };
            Ok(self.cased(text))
        })
    }

    fn reordered(&self, record: &Record<'_>) -> Result<String, Error> {
        let (order, mut text) = (self.reorderer.reorder(record, &mut Trace::off())?, String::new());
        push_joined(order.words(|word| record.sentence().form(word)), false, &mut text);
        Ok(text)
    }

    fn cased(&self, text: String) -> String {
        if self.lowercase { text.to_lowercase() } else { text }
    }

    fn spacing(&self, record: &Record<'_>) -> Spacing {
        match (record.format, &self.as_ref().profile().language) {
            _ if self.tokens || self.is_reordered => Spacing::Tokens,
            (Format::Tokens, _) => Spacing::Tokens,
            (Format::Text, _) => Spacing::AsWritten,
            _ if record.sentence().words().any(|word| word.joins_next()) => Spacing::AsWritten,
            (_, Some(Language::Japanese | Language::Chinese)) => Spacing::Unspaced,
            _ => Spacing::Guessed,
        }
    }
}

/// A part as a sentence of its own, for a method to reorder.
fn part_record<'a>(record: &Record<'a>, tree: &PhraseTree, part: &Part) -> Record<'a> {
    Record { text: "", format: Format::Ptb, analysis: Analysis::Phrases(part.tree(tree)), links: None, ..*record }
}

impl AsRef<Analyzer> for Divider {
    fn as_ref(&self) -> &Analyzer {
        self.reorderer.as_ref()
    }
}

/// The clusters and the method.
impl fmt::Display for Divider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(patterns) = &self.patterns {
            write!(f, "{} clusters, ", patterns.clusters().len())?;
        }
        self.reorderer.fmt(f)
    }
}

//! From a record to what the learned method reads of it.

use narabe_btg::Source;
use narabe_order::Trace;
use serde::{Deserialize, Serialize};

use crate::methods::Method;
use crate::{Analyzer, Error, Format, Language, MethodInfo, MethodOptions, Need, Profile, Record};

/// What a model is shown of each sentence. Stored models name their variant by its place, so only add to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Evidence {
    Words,
    Trees,
    /// The tree, and the orders of `head-final` and the corrected `precedence`.
    EnglishRules,
    /// The tree, and the orders of `pas` and `rev`.
    JapaneseRules,
    /// The tree, and the order of `head-final`.
    ChineseRules,
}

impl Evidence {
    /// The most that such input can give.
    pub(super) fn richest(profile: &Profile) -> Self {
        let is_plain = matches!(profile.format, Format::Text | Format::Tokens | Format::Mecab);
        match profile.language {
            Some(Language::English) => Self::EnglishRules,
            Some(Language::Japanese) if profile.format != Format::Ptb => Self::JapaneseRules,
            Some(Language::Chinese) => Self::ChineseRules,
            _ if is_plain && profile.parser.is_none() => Self::Words,
            _ => Self::Trees,
        }
    }

    fn proposers(self) -> Vec<MethodOptions> {
        let head_final = MethodOptions { no_particles: true, ..MethodOptions::named("head-final") };
        match self {
            Self::Words | Self::Trees => Vec::new(),
            Self::EnglishRules => {
                vec![
                    head_final,
                    MethodOptions { rules: Some("corrected".into()), ..MethodOptions::named("precedence") },
                ]
            }
            Self::JapaneseRules => vec![MethodOptions::named("pas"), MethodOptions::named("rev")],
            Self::ChineseRules => vec![MethodOptions { coordination: true, ..head_final }],
        }
    }

    /// Chinese rules err so seldom that, outside its corpus' domain, a model mostly overrules them wrongly.
    fn trust_in_rules(self) -> f32 {
        if self == Self::ChineseRules { 0.5 } else { 0.0 }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Words => "words alone",
            Self::Trees => "words and trees",
            _ => "words, trees and the rules' orders",
        }
    }
}

/// Gathers one kind of evidence from one kind of input.
pub(crate) struct Reading {
    pub(super) evidence: Evidence,
    proposers: Vec<Box<dyn Method>>,
}

impl Reading {
    pub(crate) fn new(evidence: Evidence, profile: &Profile) -> Result<Self, Error> {
        let build = |options: MethodOptions| {
            (MethodInfo::named(options.method.as_deref().unwrap_or_default())?.build)(&options, profile)
        };
        Ok(Self { evidence, proposers: evidence.proposers().into_iter().map(build).collect::<Result<_, _>>()? })
    }

    pub(crate) fn need(&self) -> Need {
        if self.evidence == Evidence::Words { Need::Words } else { Need::NormalForm }
    }

    /// A record that passes through gives a source with no words, from which nothing is learned.
    pub(crate) fn source(&self, record: &Record<'_>, analyzer: &Analyzer) -> Result<Source, Error> {
        if record.passes_through() {
            return Ok(Source::default());
        }
        if self.evidence == Evidence::Words {
            return Ok(Source::from_words(record.sentence()));
        }
        let propose = |method: &dyn Method| Ok(method.reorder(record, analyzer, &mut Trace::off())?.permutation());
        let proposals = self.proposers.iter().map(|method| propose(&**method)).collect::<Result<Vec<_>, Error>>()?;
        let source = analyzer.with_normal_form(record, |tree| Source::from_tree(tree, &proposals))?;
        Ok(source.trusting_first_proposal(self.evidence.trust_in_rules()))
    }
}

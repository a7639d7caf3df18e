//! The one table of methods.

mod btg;
mod head_final;
mod japanese;
mod jump;
mod options;
mod oracle;
mod precedence;

pub use japanese::Extension;
use narabe_order::{Reordering, Trace};
pub use options::MethodOptions;

use crate::learned::has_bundled_model;
use crate::{Analyzer, Error, Format, Language, Need, Profile, Record};

/// A method that is set up for one kind of input.
pub(crate) trait Method: Send + Sync {
    fn need(&self) -> Need;

    /// It is not called for a record that [passes through](Record::passes_through).
    fn reorder(&self, record: &Record<'_>, analyzer: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error>;

    /// What the run's summary should add: the model or rules used, and anything counted.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

type Build = fn(&MethodOptions, &Profile) -> Result<Box<dyn Method>, Error>;

/// A row of [`METHODS`].
#[derive(Debug)]
pub struct MethodInfo {
    /// Its name, as `--method` takes it.
    pub name: &'static str,
    /// A line of help.
    pub summary: &'static str,
    /// The codes of the source languages that it is for, or none if it is for any.
    pub languages: &'static [&'static str],
    /// The fields of [`MethodOptions`] that it takes.
    pub options: &'static [&'static str],
    pub(crate) build: Build,
}

/// Every method.
pub static METHODS: &[MethodInfo] = &[
    MethodInfo {
        name: "rev",
        summary: "ja -> en: reverse each stretch between punctuation marks (Katz-Brown & Collins)",
        languages: &["ja"],
        options: &[],
        build: japanese::rev,
    },
    MethodInfo {
        name: "flatten",
        summary: "ja -> en: flatten the chunk tree (Katz-Brown & Collins)",
        languages: &["ja"],
        options: &[],
        build: japanese::flatten,
    },
    MethodInfo {
        name: "hoshino",
        summary: "ja -> en: four rules over predicates and their arguments (Hoshino et al.)",
        languages: &["ja"],
        options: &[],
        build: japanese::hoshino,
    },
    MethodInfo {
        name: "pas",
        summary: "ja -> en: hoshino with three extensions (Ohwada et al.)",
        languages: &["ja"],
        options: &["without"],
        build: japanese::pas,
    },
    MethodInfo {
        name: "head-final",
        summary: "zh, en -> ja: move each head last, and insert particles (Goh & Sumita; Isozaki et al.)",
        languages: &["en", "zh"],
        options: &["particles", "no_particles", "delete_articles", "coordination", "break_spans"],
        build: head_final::build,
    },
    MethodInfo {
        name: "precedence",
        summary: "en -> SOV, or any by --rules: sort each head's dependents by weight (Xu et al.)",
        languages: &[],
        options: &["rules", "break_spans"],
        build: precedence::build,
    },
    MethodInfo {
        name: "jump",
        summary: "en -> a declared phrase order: chunk by tags, and let phrases jump (Tun & Thein)",
        languages: &["en"],
        options: &["structure", "jump", "chunker"],
        build: jump::build,
    },
    MethodInfo {
        name: "btg",
        summary: "ja -> en and en, zh -> ja, or any by --model: learned from a parallel corpus (after Nakagawa)",
        languages: &[],
        options: &["model"],
        build: btg::build,
    },
    MethodInfo {
        name: "oracle",
        summary: "any: the order that --links give, which is the ceiling",
        languages: &[],
        options: &[],
        build: |_, _| Ok(Box::new(oracle::Oracle)),
    },
    MethodInfo {
        name: "none",
        summary: "any: leave the order as it is",
        languages: &[],
        options: &[],
        build: |_, _| Ok(Box::new(Unchanged)),
    },
];

impl MethodInfo {
    /// The method of this name.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        METHODS.iter().find(|method| method.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<_> = METHODS.iter().map(|method| method.name).collect();
            Error::Usage(format!("there is no method `{name}`; there are {}", known.join(", ")))
        })
    }

    /// The method that measures best for such input.
    pub fn best_for(profile: &Profile) -> Result<&'static Self, Error> {
        Self::named(match (profile.known_language()?, profile.format) {
            (language, _) if has_bundled_model(language) => "btg",
            (Language::Japanese, Format::Tokens | Format::Mecab) => "rev",
            (Language::Japanese, _) => "pas",
            (Language::English | Language::Chinese, _) => "head-final",
            (language, _) => {
                return Err(Error::Failed(format!(
                    "language {language} has no default method; name one with --method"
                )));
            }
        })
    }

    /// Whether it is for this language. Where that is unclear, the user's choice of method stands.
    pub fn is_for(&self, language: Option<&Language>) -> bool {
        self.languages.is_empty() || language.is_none_or(|language| self.languages.contains(&language.code()))
    }
}

struct Unchanged;

impl Method for Unchanged {
    fn need(&self) -> Need {
        Need::Words
    }

    fn reorder(&self, record: &Record<'_>, _: &Analyzer, _: &mut Trace) -> Result<Reordering, Error> {
        Ok(Reordering::identity(record.sentence().len()))
    }
}

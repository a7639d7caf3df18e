//! What must be remembered of a divided sentence.

use serde::{Deserialize, Serialize};

/// The parts of a sentence, and how to join their translations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The version of this layout: [`Plan::FORMAT`].
    pub format: u32,
    /// The undivided sentence, as an engine would get it.
    pub source: String,
    /// The numbers of the clusters that divided it, from the inside out.
    pub patterns: Vec<u32>,
    /// What is to be translated. An untouched sentence has one part, and an empty one has none.
    pub parts: Vec<Part>,
    /// The letters that the names of placeholders start with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub placeholder: String,
    /// How to make one text of the parts, from the inside out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

impl Plan {
    /// The version of the layout that this release writes.
    pub const FORMAT: u32 = 1;

    /// Whether there are parts to join.
    pub fn is_divided(&self) -> bool {
        self.parts.len() > 1
    }

    /// The plan of a sentence that is translated whole.
    pub fn undivided(source: String) -> Self {
        let parts = (!source.is_empty()).then(|| Part { id: "S0".to_owned(), text: source.clone() });
        let (patterns, parts) = (Vec::new(), parts.into_iter().collect());
        Self { format: Self::FORMAT, source, patterns, parts, placeholder: String::new(), steps: Vec::new() }
    }
}

/// One text for an engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// `X0` for an integral part, `S1_2` for a member of an independent structure, `S0` for the sentence itself.
    pub id: String,
    /// Its words and placeholders.
    pub text: String,
}

/// One step of reconstruction. It uses up the texts that it links.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// Puts integral parts where their placeholders are.
    Embed {
        /// The part that holds the placeholders.
        id: String,
        /// What they stand for. Each is named like its placeholder.
        clauses: Vec<Link>,
    },
    /// Strings the members of an independent structure together: the paper's position marker.
    Join {
        /// The name of the result.
        id: String,
        /// The members in the order of the target language. The joint of the last is not used.
        members: Vec<Link>,
    },
}

/// A text, and how it meets what follows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// A part, or the result of an earlier step.
    pub id: String,
    /// How it ends.
    #[serde(flatten)]
    pub joint: Joint,
}

/// How a translation must end in order to lead on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joint {
    /// The form that its last word takes.
    pub form: Form,
    /// The words to add, with spaces between tokens: a connective, then perhaps `、` and more.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub add: String,
    /// Whether the engine saw the function word, so that its translation may end in a connective already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub if_missing: bool,
}

/// The form of the last word of a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Whatever the engine wrote, without its full stop. This suits any language.
    #[default]
    Verbatim,
    /// A Japanese predicate without politeness: 勝ちました becomes 勝った.
    Plain,
    /// Its conjunctive form: 勝って.
    Te,
    /// A Japanese noun, without a copula.
    Noun,
}

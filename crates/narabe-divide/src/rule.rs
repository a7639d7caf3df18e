//! The target side of a cluster: what is cut out, and how it joins again.

use narabe_reconstruct::{Form, Joint};
use serde::Deserialize;

/// What becomes of a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It leaves a placeholder.
    Integral,
    /// The phrase that holds it leaves a placeholder.
    Phrase,
    /// It is independent, and precedes the main clause.
    Precedes,
    /// It is independent, and follows the main clause, which takes the joint.
    Follows,
}

impl Role {
    pub fn is_independent(self) -> bool {
        matches!(self, Self::Precedes | Self::Follows)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FunctionWord {
    Goes,
    Stays,
    Dropped,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenRule")]
pub(crate) struct Rule {
    pub role: Role,
    pub function_word: FunctionWord,
    pub joint: Joint,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRule {
    part: WrittenPart,
    function_word: FunctionWord,
    join: Template,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrittenPart {
    Integral,
    Phrase,
    Independent,
}

impl TryFrom<WrittenRule> for Rule {
    type Error = &'static str;

    fn try_from(WrittenRule { part, function_word, join }: WrittenRule) -> Result<Self, Self::Error> {
        let role = match (part, join.first.as_str(), join.second.as_deref()) {
            (WrittenPart::Integral, "clause", None) => Role::Integral,
            (WrittenPart::Phrase, "clause", None) => Role::Phrase,
            (WrittenPart::Independent, "clause", Some("main")) => Role::Precedes,
            (WrittenPart::Independent, "main", Some("clause")) => Role::Follows,
            (WrittenPart::Independent, ..) => return Err("an independent part's join needs both {clause} and {main}"),
            _ => return Err("the join of an integral part or a phrase has {clause} alone"),
        };
        match (role, function_word) {
            (Role::Integral, _) | (_, FunctionWord::Goes) | (Role::Precedes | Role::Follows, FunctionWord::Dropped) => {
                Ok(Self { role, function_word, joint: join.joint })
            }
            _ => Err("a function word stays only beside an integral part, and always goes with a phrase"),
        }
    }
}

/// A join as it is written: `{clause:te} 以来 、{main}`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Template {
    first: String,
    pub joint: Joint,
    second: Option<String>,
}

impl TryFrom<String> for Template {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const SHAPE: &str = "a join looks like \"{clause} こと\" or \"{clause:te} 以来 、{main}\"";
        let (slot, rest) = text.trim().strip_prefix('{').and_then(|text| text.split_once('}')).ok_or(SHAPE)?;
        let (first, form) = slot.split_once(':').unwrap_or((slot, "plain"));
        let form = match form {
            "plain" => Form::Plain,
            "te" => Form::Te,
            "noun" => Form::Noun,
            "verbatim" => Form::Verbatim,
            _ => return Err("the form of a slot is plain, te, noun or verbatim"),
        };
        let (add, second) = match rest.split_once('{') {
            Some((add, second)) => (add, Some(second.strip_suffix('}').ok_or(SHAPE)?.to_owned())),
            None => (rest, None),
        };
        Ok(Self {
            first: first.to_owned(),
            joint: Joint { form, add: add.trim().to_owned(), if_missing: false },
            second,
        })
    }
}

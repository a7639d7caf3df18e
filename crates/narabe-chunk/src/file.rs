//! The rule file: one rule or context on each line, with its weight.

use std::fmt;
use std::str::FromStr;

use narabe_tree::Tag;

use crate::chunk::coarse;
use crate::grammar::{Context, MAX_CHUNK_WORDS, Side};
use crate::{Grammar, Kind};

pub(crate) const HEADER: &str = "\
version 1
# Chunk rules. A sentence is covered by the chunks of greatest total weight.
#   PNP -> IN DT NN = 12    a rule, and its weight; a tag written twice also matches a longer run
#   NP -> DT VBG NN         a rule without a weight, which wins wherever it matches
#   VBZ [NP DT = 3          a weight for each NP that starts between these two tags
#   NN NP] IN = 2           a weight for each NP that ends between these two tags
# Tags are the Penn Treebank's, without number or degree. CS is a subordinator, and AD an adverb such as `here`.
# A later line overrides an earlier one.
";

/// The weight, for each of its tags, of a rule that has none. Learned weights are far smaller.
const DECISIVE: i32 = 100_000;

/// A line that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LineError {
    /// The line, counted from 1.
    pub line: usize,
    /// The cause and, where there is one, the remedy.
    pub message: String,
}

/// Writes a context as the file has it.
impl fmt::Display for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.side == Side::Start { ("[", "") } else { ("", "]") };
        write!(f, "{} {open}{}{close} {}", self.before.name(), self.kind.name(), self.after.name())
    }
}

impl FromStr for Grammar {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let mut grammar = Self::empty();
        for (index, line) in text.lines().enumerate() {
            let line = line.split('#').next().unwrap_or_default();
            grammar.read_line(line).map_err(|message| LineError { line: index + 1, message })?;
        }
        if grammar.rule_count() == 0 {
            return Err(LineError {
                line: 1,
                message: "the file has no rules; a rule looks like `NP -> DT NN`".into(),
            });
        }
        Ok(grammar)
    }
}

impl Grammar {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let (line, weight) = match line.split_once('=') {
            Some((line, weight)) => (line, Some(read_weight(weight.trim())?)),
            None => (line, None),
        };
        if let Some((name, tags)) = line.split_once("->").or_else(|| line.split_once('→')) {
            let tags = tags.split_whitespace().map(read_tag).collect::<Result<Vec<_>, _>>()?;
            if !(1..=MAX_CHUNK_WORDS).contains(&tags.len()) {
                return Err(format!("a rule needs 1 to {MAX_CHUNK_WORDS} tags after its arrow"));
            }
            let index = self.add(read_kind(name.trim())?, &tags);
            self.weights[index] = weight.unwrap_or(DECISIVE * (2 * tags.len() as i32 - 1));
            return Ok(());
        }
        match (&line.split_whitespace().collect::<Vec<_>>()[..], weight) {
            ([] | ["version", "1"], None) => {}
            (["extends", "built-in"], None) if self.rule_count() == 0 => self.clone_from(Self::built_in()),
            (["extends", ..], None) => return Err("the line `extends built-in` must come before all rules".into()),
            (["version", version], None) => {
                return Err(format!("this is format version {version:.20}, but only version 1 can be read"));
            }
            ([before, edge, after], Some(weight)) if edge.starts_with('[') != edge.ends_with(']') => {
                let side = if edge.starts_with('[') { Side::Start } else { Side::End };
                let kind = read_kind(edge.trim_matches(['[', ']']))?;
                self.weights[Context { side, kind, before: read_tag(before)?, after: read_tag(after)? }.index()] =
                    weight;
            }
            _ => return Err(format!("`{:.40}` is no rule; a rule looks like `NP -> DT NN`", line.trim())),
        }
        Ok(())
    }
}

fn read_weight(text: &str) -> Result<i32, String> {
    text.parse().map_err(|_| format!("the weight `{text:.20}` is not a whole number"))
}

fn read_kind(name: &str) -> Result<Kind, String> {
    Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("`{name:.20}` is no kind of chunk; the kinds are {}", Kind::ALL.map(Kind::name).join(", "))
    })
}

fn read_tag(name: &str) -> Result<Tag, String> {
    let tag = Tag::from_name(name).or_else(|| Tag::from_name(&name.to_ascii_uppercase()));
    tag.map(coarse)
        .ok_or_else(|| format!("`{name:.20}` is not a Penn Treebank tag; rules are made of tags such as DT and NN"))
}

//! Pseudo particles, which stand for Japanese は, が and を.

use std::str::FromStr;

use narabe_tree::{NormalTree, Role, Sentence};

use crate::Source;

/// The words for the root's subject, for other subjects, and for objects. Written as in `v0,v1,v2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Particles([String; 3]);

/// Text that does not name three particles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` does not name three particles; give three words with commas between them, as in `wa,ga,wo`")]
pub struct BadParticles(String);

impl Particles {
    /// The names in the paper for this language.
    pub fn of(source: Source) -> Self {
        Self(match source {
            Source::English => ["va0", "va1", "va2"].map(String::from),
            Source::Chinese => ["v0", "v1", "v2"].map(String::from),
        })
    }

    /// The first word of `sentence` that could be taken for a particle in the output, lower-cased or not.
    pub fn clash<'a>(&self, sentence: &'a Sentence) -> Option<&'a str> {
        // Particles mostly end in a digit and words seldom do, so the last byte is the quickest test.
        let last = |word: &str| word.as_bytes().last().map_or(0, |byte| byte | 0x20);
        let ends = self.0.each_ref().map(|name| last(name));
        let is_name = |form: &&str| self.0.iter().any(|name| name.eq_ignore_ascii_case(form));
        sentence.forms().filter(|form| ends.contains(&last(form))).find(is_name)
    }

    /// The particle that follows the phrase of `word`.
    #[inline]
    pub(crate) fn after(&self, tree: &NormalTree<'_>, word: usize, source: Source) -> Option<&str> {
        let [topic, subject, object] = &self.0;
        let has_preposition = || tree.children(word).any(|child| child < word && tree.role(child) == Role::Case);
        match tree.role(word) {
            role if !(role.is_subject() | matches!(role, Role::Object | Role::IndirectObject)) => None,
            Role::Object => (!has_preposition()).then_some(object),
            // The parser of Goh and Sumita calls both objects OBJ.
            Role::IndirectObject => (source == Source::Chinese && !has_preposition()).then_some(object),
            _ => {
                // In "the point is that he left", UD gives "left" both subjects.
                let head = tree.head(word)?;
                let is_first = || tree.children(head).find(|&sister| tree.role(sister).is_subject()) == Some(word);
                Some(if tree.role(head) == Role::Root && (source == Source::Chinese || is_first()) {
                    topic
                } else {
                    subject
                })
            }
        }
    }
}

impl FromStr for Particles {
    type Err = BadParticles;

    fn from_str(text: &str) -> Result<Self, BadParticles> {
        let names: Vec<String> = text.split([',', '，', '、']).map(|name| name.trim().into()).collect();
        let is_word = |name: &String| !name.is_empty() && !name.contains(char::is_whitespace);
        let names = <[String; 3]>::try_from(names).ok().filter(|names| names.iter().all(is_word));
        names.map(Self).ok_or_else(|| BadParticles(text.into()))
    }
}

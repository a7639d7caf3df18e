//! From a record and its order to the decoder's input. Training, tuning and translation all come through here.

use std::path::PathBuf;

use narabe_decode::Input;
use narabe_order::{Reordering, Slot};
use narabe_tree::ChunkTree;
use serde::{Deserialize, Serialize};

use crate::parallel::Words;
use crate::smt::spelling::{escape, unescape};
use crate::{Analyzer, Error, Format, Language, Need, Profile, Record};

/// Who split a system's source text into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Tokenization {
    /// Our own analysis, from raw text.
    BuiltIn,
    /// The user's tokeniser or parser.
    Given,
    /// Whatever made the tables of a `moses.ini`. Their words were unescaped on loading, and are matched as cased.
    Moses,
}

/// What a system needs of its input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preparation {
    pub(super) language: Option<Language>,
    pub(super) tokenization: Tokenization,
    /// The user's own parser, if that analysed the training text.
    pub(super) parser: Option<PathBuf>,
    /// Whether it was trained on the parts of divided sentences.
    pub(crate) parts: bool,
    pub(super) walls: bool,
    pub(super) zones: bool,
    #[serde(skip)]
    pub(super) verb_objects: bool,
}

impl Preparation {
    pub(super) fn new(language: Option<Language>, tokenization: Tokenization) -> Self {
        Self { language, tokenization, parser: None, parts: false, walls: false, zones: false, verb_objects: false }
    }

    /// `profile` with the system's language and models, unless the system cannot take such input.
    pub(crate) fn admit(&self, profile: &Profile) -> Result<Profile, Error> {
        if let Some((own, found)) = self.language.as_ref().zip(profile.language.as_ref()).filter(|(a, b)| a != b) {
            return Err(Error::Failed(format!(
                "the model translates from {own}, but this is {found}; if it is not, say --lang {own}"
            )));
        }
        if self.tokenization == Tokenization::BuiltIn && profile.format != Format::Text && !profile.is_blank {
            return Err(Error::Failed(format!(
                "the model was trained on raw text, and the words of {} input may be split differently; \
                 give it raw text, or say --from text if this is",
                profile.format
            )));
        }
        if profile.parser.is_some() && profile.parser != self.parser && self.tokenization != Tokenization::Moses {
            return Err(Error::Failed("the model analyses its input as it did in training; leave out --parser".into()));
        }
        Ok(Profile {
            language: self.language.clone().or(profile.language.clone()),
            parser: self.parser.clone().or(profile.parser.clone()),
            ..profile.clone()
        })
    }

    /// What it needs to know of each sentence.
    pub(crate) fn need(&self, profile: &Profile) -> Need {
        match profile.language {
            _ if !self.verb_objects => Need::Words,
            Some(Language::Japanese) => Need::Chunks,
            _ => Need::Dependencies,
        }
    }

    /// The decoder's input as a line, which is how an engine is spoken to. `placeholders` count the record's words.
    pub(crate) fn line(
        &self,
        record: &Record<'_>,
        analyzer: &Analyzer,
        order: &Reordering,
        placeholders: &[usize],
    ) -> Result<String, Error> {
        let input = match self.marked_up(record, order)? {
            Some(input) => input,
            None => self.reordered(record, analyzer, order, placeholders)?,
        };
        // Words that were split for Moses may be escaped already.
        let is_escaped = self.tokenization == Tokenization::Moses;
        Ok(input.to_markup(|word| if is_escaped { escape(&unescape(word)) } else { escape(word) }))
    }

    /// The input that [`Self::line`] wrote. Text that is not such markup is taken as plain words.
    pub(super) fn input(&self, line: &str) -> Input {
        let input = Input::from_markup(line).unwrap_or_else(|_| Input::new(line.split_whitespace()));
        let words = input.words.iter().map(|word| unescape(word)).collect();
        Input { words, ignore_case: self.tokenization != Tokenization::Moses, ..input }
    }

    /// The input, if the user's own tokens hold markup. Raw text is refused where the system needs tokens.
    fn marked_up(&self, record: &Record<'_>, order: &Reordering) -> Result<Option<Input>, Error> {
        if self.tokenization == Tokenization::BuiltIn || !matches!(record.format, Format::Text | Format::Tokens) {
            return Ok(None);
        }
        let input = Input::from_markup(record.text).map_err(|error| record.error(error))?;
        if input != Input::new(record.text.split_whitespace()) {
            return match order.sources().eq((0..order.source_len()).map(Some)) {
                true => Ok(Some(input)),
                false => {
                    Err(record.error("the method would move this line's markup; remove it, and use --walls or --zones"))
                }
            };
        }
        // A short line of tokens cannot be told from raw text, and need not be if our tokeniser leaves it alone.
        if record.format == Format::Text && record.sentence().len() != input.words.len() {
            return Err(record.error(
                "this is raw text, but the model was trained on tokens; \
                 split it as its training text was split, or say --from tokens if it is",
            ));
        }
        Ok(None)
    }

    fn reordered(
        &self,
        record: &Record<'_>,
        analyzer: &Analyzer,
        order: &Reordering,
        placeholders: &[usize],
    ) -> Result<Input, Error> {
        let mut input = Input::new(Words::of(order.words(|word| record.sentence().form(word))).iter());
        let (mut here, mut open) = (0, Vec::new());
        for slot in order.slots() {
            match slot {
                Slot::Word(_) | Slot::Inserted(_) => here += 1,
                Slot::Wall if self.walls => input.walls.push(here),
                Slot::ZoneStart if self.zones => open.push(here),
                Slot::ZoneEnd => {
                    input.zones.extend(open.pop().map(|start| start..here).filter(|zone| !zone.is_empty()))
                }
                Slot::Wall | Slot::ZoneStart => {}
            }
        }
        let positions = order.positions();
        input.placeholders = placeholders.iter().filter_map(|&word| positions[word]).collect();
        let pairs = match self.need(analyzer.profile()) {
            _ if record.passes_through() => Vec::new(),
            Need::Words => Vec::new(),
            Need::Chunks => accusative_pairs(&*analyzer.chunks(record)?),
            _ => {
                let tree = analyzer.dependencies(record)?;
                let objects =
                    (0..tree.sentence().len()).filter(|&word| matches!(tree.base_label(word), "obj" | "dobj"));
                objects.filter_map(|object| Some((tree.head(object)?, object))).collect()
            }
        };
        input.verb_objects =
            pairs.into_iter().filter_map(|(verb, object)| positions[verb].zip(positions[object])).collect();
        Ok(input)
    }
}

/// Katz-Brown & Collins' "verbal parent and accusative child": the content heads of a predicate and of its を chunk.
fn accusative_pairs(tree: &ChunkTree) -> Vec<(usize, usize)> {
    let objects = (0..tree.chunks().len()).filter(|&chunk| tree.final_particle(chunk) == Some("を"));
    let pairs =
        objects.filter_map(|object| Some((tree.heads().head(object).filter(|&head| tree.is_predicate(head))?, object)));
    pairs.map(|(verb, object)| (tree.content_head(verb), tree.content_head(object))).collect()
}

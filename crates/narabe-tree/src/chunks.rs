//! Japanese chunk (bunsetsu) trees, and the predicate-argument links between chunks.

use std::ops::Range;

use crate::japanese::{Class, bind_trailing_verbs, class};
use crate::{Fault, Heads, Sentence};

/// How a chunk relates to its head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    /// It modifies its head.
    #[default]
    Dependency,
    /// It is a conjunct, and its head is the next one.
    Coordination,
    /// It names the same thing as its head.
    Apposition,
}

impl Link {
    /// The link that the Kyoto Corpus writes with this letter. `I`, partial coordination, joins no two conjuncts.
    pub fn from_letters(letters: &str) -> Self {
        match letters {
            "P" => Self::Coordination,
            "A" => Self::Apposition,
            _ => Self::Dependency,
        }
    }

    /// Its letter in the Kyoto Corpus.
    pub fn letter(self) -> char {
        match self {
            Self::Dependency => 'D',
            Self::Coordination => 'P',
            Self::Apposition => 'A',
        }
    }
}

/// Content words and the function words that follow them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// The indices of its words.
    pub words: Range<usize>,
    /// How it relates to its head.
    pub link: Link,
}

/// The case of an argument, whichever particle marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Case {
    /// Nominative, が.
    Ga,
    /// Accusative, を.
    Wo,
    /// Dative, に.
    Ni,
}

/// A link from a predicate to one of its arguments in the same sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Argument {
    /// The predicate's chunk.
    pub predicate: usize,
    /// The argument's case.
    pub case: Case,
    /// The argument's chunk.
    pub chunk: usize,
}

/// A dependency tree over chunks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkTree {
    sentence: Sentence,
    chunks: Vec<Chunk>,
    heads: Heads,
    classes: Vec<Class>,
    marks_coordination: bool,
    arguments: Option<Vec<Argument>>,
}

impl ChunkTree {
    /// A tree in which chunk `i` has the `i`-th head. If that is no tree, the words come back with the fault.
    pub fn new<I>(sentence: Sentence, chunks: Vec<Chunk>, heads: I) -> Result<Self, (Sentence, Fault)>
    where
        I: IntoIterator<Item = Option<usize>, IntoIter: ExactSizeIterator>,
    {
        let follow =
            |start, Chunk { words, .. }: &Chunk| (words.start == start && !words.is_empty()).then_some(words.end);
        let tiles = chunks.iter().try_fold(0, follow) == Some(sentence.len());
        let heads = match Heads::new(heads) {
            Ok(heads) if tiles && heads.len() == chunks.len() => heads,
            Ok(_) if chunks.is_empty() => return Err((sentence, Fault::Unparsed)),
            Ok(_) => return Err((sentence, Fault::BadChunks)),
            Err(fault) => return Err((sentence, fault)),
        };
        let mut classes: Vec<Class> = sentence.words().map(class).collect();
        chunks.iter().for_each(|chunk| bind_trailing_verbs(&mut classes[chunk.words.clone()]));
        let marks_coordination = chunks.iter().any(|chunk| chunk.link == Link::Coordination);
        Ok(Self { sentence, chunks, heads, classes, marks_coordination, arguments: None })
    }

    /// The same tree, from a source that would have marked any coordination.
    pub fn with_coordination_marked(self) -> Self {
        Self { marks_coordination: true, ..self }
    }

    /// Whether a link that is not marked as coordination is known to be none. CaboCha marks none at all.
    pub fn marks_coordination(&self) -> bool {
        self.marks_coordination
    }

    /// The same tree, annotated. Links that name no other chunk of this sentence are dropped.
    pub fn with_arguments(mut self, mut arguments: Vec<Argument>) -> Self {
        arguments.retain(|link| link.predicate != link.chunk && link.predicate.max(link.chunk) < self.chunks.len());
        arguments.sort_unstable();
        arguments.dedup();
        self.arguments = Some(arguments);
        self
    }

    /// The words.
    #[inline]
    pub fn sentence(&self) -> &Sentence {
        &self.sentence
    }

    /// The chunks, in source order.
    #[inline]
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// Which chunk depends on which.
    #[inline]
    pub fn heads(&self) -> &Heads {
        &self.heads
    }

    /// The class of the word at `index`.
    #[inline]
    pub fn class(&self, index: usize) -> Class {
        self.classes[index]
    }

    /// The annotated arguments of a chunk, or `None` if the sentence has no such annotation.
    pub fn arguments_of(&self, predicate: usize) -> Option<&[Argument]> {
        let all = self.arguments.as_deref()?;
        let start = all.partition_point(|link| link.predicate < predicate);
        Some(&all[start..all.partition_point(|link| link.predicate <= predicate)])
    }

    /// The chunk's last content word, or its first word if it has none.
    pub fn content_head(&self, chunk: usize) -> usize {
        let words = &self.chunks[chunk].words;
        words.clone().rfind(|&word| self.classes[word].is_content()).unwrap_or(words.start)
    }

    /// The function words that follow the chunk's last content word.
    pub fn function_words(&self, chunk: usize) -> impl DoubleEndedIterator<Item = usize> + Clone + use<'_> {
        (self.content_head(chunk)..self.chunks[chunk].words.end).filter(|&word| self.classes[word].is_function())
    }

    /// The particle that ends the chunk, punctuation aside.
    pub fn final_particle(&self, chunk: usize) -> Option<&str> {
        let last = self.chunks[chunk].words.clone().rfind(|&word| self.classes[word] != Class::Punctuation)?;
        matches!(self.classes[last], Class::Particle).then(|| self.sentence.form(last))
    }

    /// Whether the chunk is a verb, an adjective, or a noun with its copula.
    pub fn is_predicate(&self, chunk: usize) -> bool {
        self.classes[self.chunks[chunk].words.clone()].iter().any(|class| class.inflects())
    }
}

//! What the head rules know of a finished phrase.

use narabe_tree::{NameTable, Role, Tag, Upos};

/// The categories that the rules tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Word,
    /// S and its inverted kinds; IP
    Clause,
    /// SBAR, SBARQ; CP
    Sbar,
    Vp,
    Np,
    /// The part of a noun phrase below its determiner.
    Nominal,
    Pp,
    Adjp,
    Advp,
    Qp,
    Particle,
    Conjunction,
    UnlikeCoordination,
    Parenthetical,
    Interjection,
    /// A Chinese verb of several words.
    VerbCompound,
    /// DP
    Determiner,
    Other,
}

impl Category {
    #[inline]
    pub fn from_name(name: &str) -> Self {
        use Category::*;
        #[rustfmt::skip]
        static NAMES: NameTable<Category> = NameTable::new(&[
            ("S", Clause), ("SQ", Clause), ("SINV", Clause), ("IP", Clause),
            ("SBAR", Sbar), ("SBARQ", Sbar), ("CP", Sbar),
            ("NP", Np), ("WHNP", Np), ("NML", Nominal), ("NX", Nominal), ("NAC", Nominal), ("DP", Determiner),
            ("VP", Vp), ("PP", Pp), ("WHPP", Pp), ("LCP", Pp), ("QP", Qp), ("PRT", Particle),
            ("ADJP", Adjp), ("WHADJP", Adjp), ("JJP", Adjp), ("ADVP", Advp), ("WHADVP", Advp), ("DVP", Advp),
            ("CONJP", Conjunction), ("UCP", UnlikeCoordination), ("PRN", Parenthetical), ("INTJ", Interjection),
            ("VCD", VerbCompound), ("VCP", VerbCompound), ("VNV", VerbCompound), ("VPT", VerbCompound),
            ("VRD", VerbCompound), ("VSB", VerbCompound),
        ]);
        NAMES.get(name).unwrap_or(Other)
    }
}

/// What a function tag says of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Unknown,
    Subject,
    Predicate,
    Adverbial,
    Vocative,
}

impl Function {
    fn from_tags(tags: &str) -> Self {
        let known = |tag: &[u8]| match tag {
            b"SBJ" => Some(Self::Subject),
            b"PRD" => Some(Self::Predicate),
            b"TMP" | b"ADV" | b"LOC" | b"MNR" | b"EXT" | b"DIR" | b"PRP" => Some(Self::Adverbial),
            b"VOC" => Some(Self::Vocative),
            _ => None,
        };
        // Each tag is a hyphen and three letters, and indices come last.
        tags.as_bytes().chunks_exact(4).find_map(|tag| known(&tag[1..])).unwrap_or(Self::Unknown)
    }
}

/// A word or a phrase, with its head word.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(crate) struct Constituent {
    pub category: Category,
    pub function: Function,
    pub head: u32,
    /// The tag of the head word.
    pub tag: Tag,
    /// A bit for each [`Trait`]. They keep a constituent small enough for one register.
    traits: u8,
}

/// What a phrase's dependents say of it.
#[derive(Clone, Copy)]
pub(crate) enum Trait {
    HasSubject,
    HasObject,
    Possessive,
    /// It opens with a word such as "because" or "when".
    AdverbialClause,
}

impl Constituent {
    pub fn word(index: usize, tag: Tag) -> Self {
        Self { category: Category::Word, function: Function::Unknown, head: index as u32, tag, traits: 0 }
    }

    #[inline]
    pub fn is(&self, quality: Trait) -> bool {
        self.traits >> quality as u8 & 1 == 1
    }

    #[inline]
    pub fn note(&mut self, quality: Trait, holds: bool) {
        self.traits |= u8::from(holds) << quality as u8;
    }

    /// The phrase of which this is the head child.
    #[inline]
    pub fn promoted(self, category: Category, function_tags: &str) -> Self {
        let function = if function_tags.is_empty() { Function::Unknown } else { Function::from_tags(function_tags) };
        Self { category, function, ..self }
    }

    #[inline]
    pub fn note_dependent(&mut self, dependent: &Self, role: Role) {
        self.note(Trait::HasSubject, role.is_subject() | (role == Role::Expletive));
        self.note(Trait::HasObject, role == Role::Object);
        self.note(Trait::Possessive, dependent.is_word(Tag::Pos));
    }

    #[inline]
    pub fn is_word(&self, tag: Tag) -> bool {
        (self.category == Category::Word) & (self.tag == tag)
    }

    /// The universal tag, if this is a single word.
    #[inline]
    pub fn word_class(&self) -> Option<Upos> {
        (self.category == Category::Word).then(|| self.tag.upos())
    }

    #[inline]
    pub fn is_punctuation(&self) -> bool {
        self.tag.upos() == Upos::Punct
    }

    #[inline]
    pub fn is_verbal(&self) -> bool {
        matches!(self.tag.upos(), Upos::Verb | Upos::Aux)
    }
}

/// Searches among the children of a phrase.
pub(crate) trait Children {
    fn first_where(&self, test: impl Fn(&Constituent) -> bool) -> Option<usize>;
    fn last_where(&self, test: impl Fn(&Constituent) -> bool) -> Option<usize>;

    fn first_of(&self, category: Category) -> Option<usize> {
        self.first_where(|child| child.category == category)
    }

    fn first_content(&self) -> usize {
        self.first_where(|child| !child.is_punctuation()).unwrap_or(0)
    }

    fn last_content(&self) -> usize {
        self.last_where(|child| !child.is_punctuation()).unwrap_or(0)
    }
}

impl Children for [Constituent] {
    #[inline]
    fn first_where(&self, test: impl Fn(&Constituent) -> bool) -> Option<usize> {
        self.iter().position(test)
    }

    #[inline]
    fn last_where(&self, test: impl Fn(&Constituent) -> bool) -> Option<usize> {
        self.iter().rposition(test)
    }
}

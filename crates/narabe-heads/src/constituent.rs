//! What the head rules know of a finished phrase.

use narabe_tree::{Role, Tag, Upos};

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
        match name {
            "NP" | "WHNP" => Self::Np,
            "VP" => Self::Vp,
            "PP" | "WHPP" | "LCP" => Self::Pp,
            "S" | "SQ" | "SINV" | "IP" => Self::Clause,
            "SBAR" | "SBARQ" | "CP" => Self::Sbar,
            "NML" | "NX" | "NAC" => Self::Nominal,
            "ADJP" | "WHADJP" | "JJP" => Self::Adjp,
            "ADVP" | "WHADVP" | "DVP" => Self::Advp,
            "QP" => Self::Qp,
            "PRT" => Self::Particle,
            "CONJP" => Self::Conjunction,
            "UCP" => Self::UnlikeCoordination,
            "PRN" => Self::Parenthetical,
            "INTJ" => Self::Interjection,
            "VCD" | "VCP" | "VNV" | "VPT" | "VRD" | "VSB" => Self::VerbCompound,
            "DP" => Self::Determiner,
            // A node that binarisation added is part of its parent.
            _ => name.strip_prefix('@').map_or(Self::Other, |name| Self::from_name(name.trim_start_matches('@'))),
        }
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
        let known = |tag| match tag {
            "SBJ" => Some(Self::Subject),
            "PRD" => Some(Self::Predicate),
            "TMP" | "ADV" | "LOC" | "MNR" | "EXT" | "DIR" | "PRP" => Some(Self::Adverbial),
            "VOC" => Some(Self::Vocative),
            _ => None,
        };
        tags.split(['-', '=']).find_map(known).unwrap_or(Self::Unknown)
    }
}

/// A word or a phrase, with its head word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constituent {
    pub category: Category,
    pub function: Function,
    pub head: u32,
    /// The tag of the head word.
    pub tag: Tag,
    pub has_subject: bool,
    pub has_object: bool,
    pub is_possessive: bool,
    /// The subordinator or adverb that opens it, if it is a subordinate clause.
    pub opener: Option<u32>,
}

impl Constituent {
    pub fn word(index: usize, tag: Tag) -> Self {
        Self {
            category: Category::Word,
            function: Function::Unknown,
            head: index as u32,
            tag,
            has_subject: false,
            has_object: false,
            is_possessive: false,
            opener: None,
        }
    }

    /// The phrase of which this is the head child.
    #[inline]
    pub fn promoted(self, category: Category, function_tags: &str) -> Self {
        let function = if function_tags.is_empty() { Function::Unknown } else { Function::from_tags(function_tags) };
        Self { category, function, ..self }
    }

    #[inline]
    pub fn note_dependent(&mut self, dependent: &Self, role: Role) {
        self.has_subject |= role.is_subject() || role == Role::Expletive;
        self.has_object |= role == Role::Object;
        self.is_possessive |= dependent.is_word(Tag::Pos);
        if role == Role::Marker || dependent.tag == Tag::Wrb {
            self.opener = Some(dependent.head);
        }
    }

    #[inline]
    pub fn is_word(&self, tag: Tag) -> bool {
        self.category == Category::Word && self.tag == tag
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

//! The relations of the normal form.

macro_rules! roles {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// What a word is to its head: a relation of Universal Dependencies v2, or a subtype that word order turns on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Role {
            $(#[doc = concat!("`", $name, "`")] #[doc = ""] $(#[$doc])* $variant,)*
        }

        impl Role {
            /// Every role, in the order of its discriminant.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant,)*];

            /// The role of exactly this name.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its label, as in `nsubj:pass`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

roles! {
    Root "root",
    Subject "nsubj",
    PassiveSubject "nsubj:pass",
    ClausalSubject "csubj",
    Object "obj",
    IndirectObject "iobj",
    ClausalComplement "ccomp",
    OpenComplement "xcomp",
    Oblique "obl",
    /// The agent of a passive.
    Agent "obl:agent",
    /// The object that 把 brings before its verb.
    Patient "obl:patient",
    /// An oblique without a preposition, as in "last week".
    BareOblique "obl:unmarked",
    Vocative "vocative",
    Expletive "expl",
    Dislocated "dislocated",
    AdverbialClause "advcl",
    Adverb "advmod",
    /// "not", 不
    Negation "advmod:neg",
    Discourse "discourse",
    /// A sentence-final particle, such as 吗.
    FinalParticle "discourse:sp",
    Auxiliary "aux",
    PassiveAuxiliary "aux:pass",
    /// 了, 着, 过
    Aspect "aux:asp",
    Copula "cop",
    /// A subordinator.
    Marker "mark",
    /// The "to" of an infinitive.
    InfinitiveMarker "mark:inf",
    /// A preposition before a clause, as in "by saying".
    ClausePreposition "mark:prep",
    /// 的, 之 or 地, which ties its phrase to the word after it.
    Linker "mark:rel",
    NounModifier "nmod",
    Possessor "nmod:poss",
    Apposition "appos",
    Number "nummod",
    NounClause "acl",
    RelativeClause "acl:relcl",
    Adjective "amod",
    Determiner "det",
    /// A measure word.
    Classifier "clf",
    /// A preposition, postposition or localiser.
    Case "case",
    /// Each conjunct after the first, which is its head.
    Conjunct "conj",
    /// A conjunction, whose head is the conjunct after it.
    Coordinator "cc",
    Fixed "fixed",
    Flat "flat",
    Compound "compound",
    /// The "up" of "give up", and the result or direction after a Chinese verb.
    VerbParticle "compound:prt",
    List "list",
    Parataxis "parataxis",
    Orphan "orphan",
    GoesWith "goeswith",
    Reparandum "reparandum",
    Punctuation "punct",
    Unspecified "dep",
}

impl Role {
    /// Its label without the subtype, as in `nsubj`.
    pub fn base_name(self) -> &'static str {
        let name = self.name();
        name.split_once(':').map_or(name, |(base, _)| base)
    }

    /// Whether it is a subject of any kind.
    #[inline]
    pub fn is_subject(self) -> bool {
        matches!(self, Self::Subject | Self::PassiveSubject | Self::ClausalSubject)
    }

    /// Whether it is an auxiliary or a copula.
    #[inline]
    pub fn is_auxiliary(self) -> bool {
        matches!(self, Self::Auxiliary | Self::PassiveAuxiliary | Self::Copula)
    }

    /// Whether it introduces a phrase or a clause: an adposition or a subordinator.
    #[inline]
    pub fn is_introducer(self) -> bool {
        matches!(self, Self::Case | Self::Marker | Self::InfinitiveMarker | Self::ClausePreposition)
    }
}

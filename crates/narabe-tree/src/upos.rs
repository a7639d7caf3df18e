//! The universal parts of speech.

macro_rules! universal_tags {
    ($($variant:ident $name:literal,)*) => {
        /// A part of speech of Universal Dependencies.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Upos {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Upos {
            /// Every tag, in the order of its discriminant.
            pub const ALL: [Self; 17] = [$(Self::$variant,)*];

            /// The tag of this name. Version 1 of UD wrote `CONJ` for `CCONJ`.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    "CONJ" => Some(Self::Cconj),
                    _ => None,
                }
            }

            /// The name that CoNLL-U uses.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

universal_tags! {
    Adj "ADJ", Adp "ADP", Adv "ADV", Aux "AUX", Cconj "CCONJ", Det "DET", Intj "INTJ", Noun "NOUN", Num "NUM",
    Part "PART", Pron "PRON", Propn "PROPN", Punct "PUNCT", Sconj "SCONJ", Sym "SYM", Verb "VERB", X "X",
}

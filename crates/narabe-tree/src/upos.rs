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
            pub fn from_name(name: &str) -> Option<Self> {
                Self::from_bytes(name.as_bytes())
            }

            /// The name that CoNLL-U uses.
            pub const fn name(self) -> &'static str {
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

impl Upos {
    /// [`Self::from_name`] for a reader's inner loop. It looks the name up in a table, so no branch depends on it.
    #[inline]
    pub fn from_bytes(name: &[u8]) -> Option<Self> {
        const fn slot(name: &[u8]) -> usize {
            (key(name).wrapping_mul(MULTIPLIER) >> 58) as usize
        }
        /// The first three and the last three bytes, and the length.
        const fn key(name: &[u8]) -> u64 {
            match (name, name) {
                ([a, b, c, ..], [.., x, y, z]) if name.len() < 7 => {
                    u64::from_le_bytes([*a, *b, *c, *x, *y, *z, name.len() as u8, 0])
                }
                ([a], _) => *a as u64,
                _ => 0,
            }
        }
        const MULTIPLIER: u64 = 0xc2ce_6f44_7ed4_d57b;
        const TABLE: [(u64, Option<Upos>); 64] = {
            let mut table = [(0, None); 64];
            table[slot(b"CONJ")] = (key(b"CONJ"), Some(Upos::Cconj));
            let mut index = 0;
            while index < Upos::ALL.len() {
                let name = Upos::ALL[index].name().as_bytes();
                assert!(table[slot(name)].1.is_none(), "the multiplier gives each name a slot of its own");
                table[slot(name)] = (key(name), Some(Upos::ALL[index]));
                index += 1;
            }
            table
        };
        let (known, tag) = TABLE[slot(name)];
        tag.filter(|_| known == key(name))
    }
}

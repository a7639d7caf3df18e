//! The parts of speech of the English and Chinese treebanks.

use crate::{NameTable, Upos, Word};

macro_rules! treebank_tags {
    ($($upos:ident: $($variant:ident $name:literal $(| $alias:literal)*),*;)*) => {
        /// A tag of the Penn Treebank, the Penn Chinese Treebank or the Chinese GSD treebank.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Tag {
            $($(#[doc = concat!("`` ", $name, " ``")] $variant,)*)*
        }

        impl Tag {
            /// The tag of this name.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                static NAMES: NameTable<Tag> =
                    NameTable::new(&[$($(($name, Tag::$variant), $(($alias, Tag::$variant),)*)*)*]);
                NAMES.get(name)
            }

            /// The name that its treebank uses.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            /// The universal tag that it most often stands for.
            #[inline]
            pub fn upos(self) -> Upos {
                static CLASSES: &[Upos] = &[$($((Tag::$variant, Upos::$upos).1,)*)*];
                CLASSES[self as usize]
            }
        }
    };
}

treebank_tags! {
    Noun: Nn "NN", Nns "NNS", Nt "NT", M "M" | "NNB", Sfn "SFN";
    Propn: Nnp "NNP", Nnps "NNPS", Nr "NR";
    Pron: Prp "PRP", PrpPossessive "PRP$", Wp "WP", WpPossessive "WP$", Wdt "WDT", Ex "EX", Pn "PN" | "PRD";
    Verb: Vb "VB", Vbd "VBD", Vbg "VBG" | "AUXG", Vbn "VBN", Vbp "VBP", Vbz "VBZ", Vv "VV", Vc "VC", Ve "VE";
    Aux: Md "MD", Aux "AUX", As "AS", Lb "LB", Sb "SB", Bb "BB";
    Adj: Jj "JJ", Jjr "JJR", Jjs "JJS", Afx "AFX", Va "VA";
    Adv: Rb "RB", Rbr "RBR", Rbs "RBS", Wrb "WRB", Ad "AD";
    Adp: In "IN", Rp "RP", P "P", Lc "LC", Ba "BA";
    Det: Dt "DT", Pdt "PDT";
    Num: Cd "CD", Od "OD";
    Cconj: Cc "CC";
    Sconj: Cs "CS";
    Part: To "TO", Pos "POS", Dec "DEC", Deg "DEG", Der "DER", Dev "DEV", Sp "SP", Msp "MSP", Etc "ETC", Pfa "PFA";
    Intj: Uh "UH", Ij "IJ";
    Sym: Sym "SYM", Currency "$" | "#";
    Punct: Comma ",", Stop ".", Colon ":", Hyph "HYPH", Nfp "NFP", Pu "PU" | "EC" | "_SP", OpenQuote "``",
        CloseQuote "''", OpenBracket "-LRB-" | "(" | "-LSB-" | "-LCB-", CloseBracket "-RRB-" | ")" | "-RSB-" | "-RCB-";
    X: Fw "FW", Ls "LS", Add "ADD" | "URL", Unknown "XX";
}

impl Tag {
    /// The tag of `word`, or [`Self::Unknown`] if it has none of these.
    #[inline]
    pub fn of(word: Word<'_>) -> Self {
        Self::from_name(word.tag()).unwrap_or(Self::Unknown)
    }

    /// Whether it is an English verb that has tense, or a modal.
    #[inline]
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Vbd | Self::Vbp | Self::Vbz | Self::Md)
    }
}

//! Languages, and telling the three built-in ones from their words.

use std::fmt;
use std::str::FromStr;

use narabe_tree::Sentence;

use crate::{Error, Model, Need};

/// The language of an input.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Language {
    /// `en`
    English,
    /// `ja`
    Japanese,
    /// `zh`, in either script
    Chinese,
    /// Any other, by its code.
    Other(String),
}

impl Language {
    /// Its code, as in `ja`.
    pub fn code(&self) -> &str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
            Self::Chinese => "zh",
            Self::Other(code) => code,
        }
    }

    /// The language of a sample, if it is clearly one of the three.
    pub(crate) fn recognize(sample: &[Sentence]) -> Option<Self> {
        let mut counts = Counts::default();
        for word in sample.iter().flat_map(Sentence::words) {
            counts.add(word.form(), word.tag());
        }
        counts.language(sample)
    }
}

/// Takes any language tag, in any case. A region or a script, as in `zh-Hant` or `en_GB`, makes no difference.
impl FromStr for Language {
    type Err = Error;

    fn from_str(tag: &str) -> Result<Self, Error> {
        let code = tag.trim().split(['-', '_']).next().unwrap_or(tag).to_ascii_lowercase();
        match code.as_str() {
            "en" | "eng" | "english" => Ok(Self::English),
            "ja" | "jp" | "jpn" | "japanese" => Ok(Self::Japanese),
            "zh" | "zho" | "cmn" | "chinese" => Ok(Self::Chinese),
            _ if (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                Ok(Self::Other(code))
            }
            _ => Err(Error::Usage(format!("`{tag}` is not a language code, such as en, ja, zh or ko"))),
        }
    }
}

impl TryFrom<String> for Language {
    type Error = Error;

    fn try_from(tag: String) -> Result<Self, Error> {
        tag.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.code().into()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

pub(crate) fn is_kana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ｦ'..='ﾝ')
}

pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

/// Frequent Chinese characters that a Japanese heading without kana would not hold.
const CHINESE_ONLY: &str = "是们們这這个为说說对對时从没沒吗嗎呢吧你您她它很也还還过给让们么麼样发现东车书买卖开关门问间见长马鱼鸟电爱语话请谁应该经边进选择变动实热乐气我他了在把被";

fn first_letters(form: &str) -> Option<&str> {
    form.split(|c: char| !c.is_alphabetic()).find(|part| !part.is_empty())
}

/// Fewer words than this are too few to judge by proportions.
const FEW_WORDS: usize = 40;

#[derive(Default)]
struct Counts {
    kana: usize,
    han: usize,
    chinese_only: usize,
    /// Words in any other script.
    words: usize,
    not_ascii: usize,
    /// Function words that only English has, those that it shares with others, and those that it lacks.
    english: usize,
    maybe_english: usize,
    foreign: usize,
    penn_tags: usize,
}

impl Counts {
    fn add(&mut self, form: &str, tag: &str) {
        if !form.is_ascii() {
            let before = self.kana + self.han;
            self.kana += form.chars().filter(|&c| is_kana(c)).count();
            self.han += form.chars().filter(|&c| is_han(c)).count();
            if self.kana == 0 && self.chinese_only == 0 {
                self.chinese_only += form.chars().filter(|&c| c == '，' || CHINESE_ONLY.contains(c)).count();
            }
            if self.kana + self.han > before {
                return;
            }
        }
        let Some(word) = first_letters(form) else { return };
        self.words += 1;
        self.not_ascii += usize::from(!word.is_ascii());
        self.penn_tags += usize::from(matches!(
            tag,
            "NN" | "NNS" | "NNP" | "PRP" | "VB" | "VBD" | "VBZ" | "VBP" | "VBN" | "VBG" | "JJ"
        ));
        #[rustfmt::skip]
        let count = match word.to_ascii_lowercase().as_str() {
            "the" | "and" | "that" | "with" | "this" | "you" | "your" | "were" | "have" | "from" | "which" | "they"
            | "she" | "his" | "their" | "what" | "when" | "there" | "been" | "would" | "could" | "should" | "who"
            | "our" | "him" | "them" | "because" | "if" | "does" | "did" | "how" | "these" | "those" | "about"
            | "please" | "where" | "why" | "its" | "hello" => &mut self.english,
            "is" | "are" | "was" | "of" | "to" | "we" | "he" | "has" | "had" | "my" | "for" | "by" | "will" | "a"
            | "in" | "it" | "i" | "not" => &mut self.maybe_english,
            "het" | "een" | "ik" | "niet" | "der" | "das" | "und" | "ich" | "ist" | "nicht" | "le" | "les" | "est"
            | "je" | "el" | "los" | "que" | "es" | "una" | "un" | "il" | "la" | "de" | "di" | "bir" | "bu" | "ve"
            | "och" | "og" | "er" | "nie" | "jest" | "se" | "si" | "ja" | "yang" | "ben" | "var" | "az"
            | "en" | "des" | "du" | "et" | "pas" | "une" | "da" | "ne" | "na" | "del" | "con" | "che" | "por" | "para"
            | "uma" | "te" | "op" | "att" | "av" | "af" | "til" | "ein" | "eine" | "mit" | "zu" | "ini" | "ya" => &mut self.foreign,
            _ => return,
        };
        *count += 1;
    }

    fn is_english(&self, sample: &[Sentence]) -> bool {
        let (words, function_words) = (self.words, self.english + self.maybe_english);
        if words >= FEW_WORDS {
            return self.english * 25 >= words && function_words * 8 >= words
                || self.penn_tags * 3 >= words && self.not_ascii * 20 < words;
        }
        if self.english > self.foreign && self.not_ascii * 2 < words {
            return self.english > 1 || self.penn_tags > 0 || Vocabulary::of(sample).known * 3 >= words;
        } else if self.foreign + self.not_ascii + self.kana + self.han > 0 {
            return false;
        } else if self.penn_tags > 0 {
            return (function_words + self.penn_tags) * 5 >= words;
        }
        // "to" is Polish and "in" German, so shared words count only among others that are English.
        let Vocabulary { known, lower_case, unknown_lower_case } = Vocabulary::of(sample);
        known == words && words > 1 && lower_case > 0
            || function_words * 5 >= words
                && known * 3 >= words * 2
                && known > function_words
                && (unknown_lower_case == 0 || lower_case >= function_words + 2 * unknown_lower_case)
    }

    fn language(&self, sample: &[Sentence]) -> Option<Language> {
        let characters = self.kana + self.han;
        if characters < 2 * self.words && self.is_english(sample) {
            Some(Language::English)
        } else if characters < self.words.max(1) {
            None
        } else if self.kana * 20 >= characters {
            Some(Language::Japanese)
        } else {
            (self.kana * 100 < characters && (self.chinese_only > 0 || self.han > 200)).then_some(Language::Chinese)
        }
    }
}

/// How many of a sample's words the English model knows. Those in lower case are no names.
#[derive(Default)]
struct Vocabulary {
    known: usize,
    lower_case: usize,
    unknown_lower_case: usize,
}

impl Vocabulary {
    fn of(sample: &[Sentence]) -> Self {
        let (mut counts, model) = (Self::default(), Model::built_in(&Language::English, Need::Tags));
        for word in sample.iter().flat_map(Sentence::forms).filter_map(first_letters) {
            let is_word = word.len() > 1 || matches!(word, "a" | "A" | "I");
            let is_known = is_word && model.as_ref().is_ok_and(|model| model.knows(word));
            let is_lower_case = word.chars().all(char::is_lowercase);
            counts.known += usize::from(is_known);
            counts.lower_case += usize::from(is_lower_case);
            counts.unknown_lower_case += usize::from(is_lower_case && !is_known);
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(text: &str) -> Option<String> {
        Language::recognize(&[Sentence::from_words(text.split(' '))]).map(String::from)
    }

    #[test]
    fn short_samples_are_recognised() {
        for (text, code) in [
            ("I ate cake.", "en"),
            ("Dogs bark.", "en"),
            ("Time flies", "en"),
            ("John loves Mary.", "en"),
            ("The word 寿司 means rice with vinegar.", "en"),
            ("浄土真宗 日本仏教史 猫がいる", "ja"),
            ("Python の list を使う", "ja"),
            ("我吃了蛋糕。", "zh"),
            ("這是 Python 的 list", "zh"),
        ] {
            assert_eq!(language(text).as_deref(), Some(code), "{text}");
        }
    }

    #[test]
    fn other_languages_and_bare_kanji_are_unclear() {
        for text in [
            "Ben on elma yedim.",
            "Bu it çok büyük.",
            "Я съел торт.",
            "Het is een kat.",
            "Water is koud.",
            "Hunde bellen.",
            "Kinder spielen in Berlin.",
            "Kediler uyur.",
            "Sobaki layut.",
            "나는 밥을 먹었다",
            "浄土真宗",
            "1 2",
            "a b c",
        ] {
            assert_eq!(language(text), None, "{text}");
            assert_eq!(language(&[text; 30].join(" ")), None, "{text}");
        }
    }

    #[test]
    fn tags_may_have_regions_and_capitals() {
        assert_eq!(
            ["zh-Hant", "EN_gb", "ko"].map(|tag| tag.parse::<Language>().unwrap().to_string()),
            ["zh", "en", "ko"]
        );
    }
}

//! Japanese text that may or may not have spaces between its tokens.

/// A translation being edited at its end. Endings are matched without regard to spaces.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub text: String,
    /// Whether what is added gets spaces too.
    pub spaced: bool,
}

impl Text {
    pub fn new(text: &str, spaced: bool) -> Self {
        Self { text: text.trim().to_owned(), spaced }
    }

    /// The characters from the last to the first.
    pub fn backwards(&self) -> impl Iterator<Item = char> {
        self.text.chars().rev().filter(|&c| c != ' ')
    }

    pub fn last(&self) -> char {
        self.backwards().next().unwrap_or_default()
    }

    pub fn ends_with(&self, ending: &str) -> bool {
        self.length_without(ending).is_some()
    }

    /// Whether it has one of the endings, which spaces separate.
    pub fn ends_with_any(&self, endings: &str) -> bool {
        endings.split(' ').any(|ending| self.ends_with(ending))
    }

    /// Removes the ending, if it is there.
    pub fn strip(&mut self, ending: &str) -> bool {
        self.length_without(ending).map(|length| self.text.truncate(length)).is_some()
    }

    /// Replaces the ending, if it is there.
    pub fn replace(&mut self, ending: &str, new: &str) -> bool {
        let found = self.strip(ending);
        if found {
            self.push(new);
        }
        found
    }

    pub fn pop(&mut self) {
        self.text.pop();
        self.text.truncate(self.text.trim_end().len());
    }

    /// Adds words of ours, in which a space marks the start of a token.
    pub fn push(&mut self, words: &str) {
        self.text.extend(words.trim_end().chars().filter(|&c| self.spaced || c != ' '));
    }

    /// Adds words of ours as new tokens.
    pub fn push_tokens(&mut self, words: &str) {
        self.push(&format!(" {}", words.trim()));
    }

    /// Adds text of the engine's, with a space only where the tokens or the script call for one.
    pub fn append(&mut self, text: &str) {
        let text = text.trim();
        let Some(first) = text.chars().next() else { return };
        let last = self.last();
        let between_words = (last.is_ascii_alphanumeric() || last == ',') && first.is_ascii_alphanumeric();
        if !self.text.is_empty() && (self.spaced || between_words) {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    fn length_without(&self, ending: &str) -> Option<usize> {
        let mut letters = ending.chars().rev().filter(|&c| c != ' ');
        letters.try_fold(self.text.as_str(), |text, c| Some(text.strip_suffix(c)?.trim_end())).map(str::len)
    }
}

/// What follows `start` in `text`, whatever spaces either has.
pub(crate) fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    start.chars().filter(|&c| c != ' ').try_fold(text, |text, c| text.trim_start().strip_prefix(c))
}

/// What follows the first of the `starts`, which spaces separate, that `text` has.
pub(crate) fn after_any<'a>(text: &'a str, starts: &str) -> Option<&'a str> {
    starts.split(' ').find_map(|start| after(text, start))
}

pub(crate) fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ')
}

pub(crate) fn is_kanji(c: char) -> bool {
    matches!(c, '一'..='\u{9fff}' | '々')
}

pub(crate) fn is_japanese(c: char) -> bool {
    matches!(c, '、'..='ヿ') || is_kanji(c)
}

/// Whether these translations are tokens: Japanese has no spaces before its particles and endings otherwise.
pub(crate) fn are_tokens(translations: &[&str]) -> bool {
    let words = translations.iter().flat_map(|text| text.split(' ').zip(text.split(' ').skip(1)));
    let spaces = words.filter(|(left, right)| left.ends_with(is_japanese) && right.starts_with(is_japanese)).count();
    let letters = translations.iter().flat_map(|text| text.chars()).filter(|&c| is_japanese(c)).count();
    spaces > 0 && spaces * 6 >= letters
}

//! English function words, told by their form alone.

/// Whether `form` is one of these lower-case `words`, in any letter case and with either apostrophe.
#[inline(always)]
pub fn is_one_of(form: &str, words: &[&str]) -> bool {
    // The first letter rules out nearly every word, and the lists are constants, so this set is one too.
    let bit = |word: &str| 1u32 << (word.bytes().next().unwrap_or_default() % 32);
    let initials = words.iter().fold(0, |bits, word| bits | bit(word));
    let is_listed = |form: &str| initials & bit(form) != 0 && words.iter().any(|word| word.eq_ignore_ascii_case(form));
    // An apostrophe comes first, as in ’s, or second, as in n’t.
    match form.as_bytes() {
        [0xe2, ..] | [_, 0xe2, ..] => is_listed(&form.replace('’', "'")),
        _ => is_listed(form),
    }
}

/// Whether it is a form of "be".
#[inline]
pub fn is_be(form: &str) -> bool {
    is_one_of(form, &["is", "was", "are", "were", "be", "been", "being", "am", "'s", "'re", "'m", "ai"])
}

/// Whether it is a form of "be", "have", "do" or "get", and so an auxiliary before another verb.
#[inline]
pub fn can_be_auxiliary(form: &str) -> bool {
    is_be(form) || is_one_of(form, &["has", "have", "had", "having", "'ve", "'d", "do", "does", "did"]) || is_get(form)
}

/// Whether it makes a passive of a past participle.
#[inline]
pub fn makes_passive(form: &str) -> bool {
    is_be(form) || is_get(form)
}

fn is_get(form: &str) -> bool {
    is_one_of(form, &["get", "gets", "got", "gotten", "getting"])
}

/// Whether it negates a predicate.
#[inline]
pub fn is_negation(form: &str) -> bool {
    is_one_of(form, &["not", "n't", "n’t", "n&apos;t", "never", "nt"])
}

/// Whether it is "a", "an" or "the".
#[inline]
pub fn is_article(form: &str) -> bool {
    is_one_of(form, &["the", "a", "an"])
}

/// Whether it introduces clauses, and never a noun phrase.
#[inline]
pub fn is_subordinator(form: &str) -> bool {
    is_one_of(form, &["that", "if", "whether", "while", "whilst", "although", "though", "unless", "whereas", "when"])
}

/// Whether it is a noun of time, which can modify a verb without a preposition.
pub fn is_time_noun(form: &str) -> bool {
    const UNITS: &[&str] = &["day", "week", "weekend", "month", "year", "morning", "afternoon", "evening", "night"];
    const DAYS: &[&str] = &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    const SEASONS: &[&str] = &["spring", "summer", "autumn", "winter"];
    let named = |words| is_one_of(form, words);
    named(UNITS) || named(DAYS) || named(SEASONS) || named(&["today", "yesterday", "tomorrow", "tonight", "times"])
}

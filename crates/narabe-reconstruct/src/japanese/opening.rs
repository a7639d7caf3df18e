//! What must change near the start of a sentence when it becomes a clause, or gets one in front of it.

use crate::text::{Text, after, after_any, is_hiragana};

/// Connectives whose clause has no topic of its own. Speech, reasons and contrasts keep theirs.
const WITHOUT_TOPIC: [&str; 17] = [
    "こと",
    "もの",
    "ところ",
    "か",
    "とき",
    "前",
    "間",
    "から",
    "以来",
    "まで",
    "たび",
    "すぐ",
    "なら",
    "場合",
    "ほど",
    "よう",
    "に つれ",
];
/// Nouns whose kana could otherwise be a particle, as in には.
const KANA_NOUNS: &str = "これ それ あれ 彼ら れら あなた たち ども さん こと もの";
/// The last letters of times and adverbs, whose は marks no subject: 今日は, 実は.
const NOT_SUBJECTS: &str = "日年月時後前際中間合在代回今初実上又或頃降来昔度朝夜期紀常般当";
/// Words that tie a whole sentence to the one before it.
const CONJUNCTIONS: &str = "しかしながら しかし だが でも ところが それでも また さらに そして そのため このため したがって 従って \
    そこで ただし なお 一方 つまり たとえば 例えば";

/// Turns the は of the subject into が, if `connective` calls for that: 彼は来た becomes 彼が来た before とき.
pub(super) fn drop_topic(clause: &mut Text, connective: &str) {
    let opens =
        |word: &&str| connective.trim().strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    if !WITHOUT_TOPIC.iter().any(opens) {
        return;
    }
    let unquoted = clause.text.find(['「', '『']).unwrap_or(clause.text.len());
    let mut particles = clause.text.match_indices(['は', 'が']).filter(|&(at, _)| follows_subject(&clause.text[..at]));
    // With a second subject, as in 象は鼻が長い, neither particle can change.
    if let (Some((at, "は")), None) = (particles.next(), particles.find(|(_, particle)| *particle == "が"))
        && at < unquoted
    {
        let rest = &clause.text[at + 'は'.len_utf8()..];
        if after_any(rest, "じめ じま ず っ").is_none() {
            clause.text = format!("{}が{}", &clause.text[..at], after(rest, "、").unwrap_or(rest));
        }
    }
}

fn follows_subject(before: &str) -> bool {
    let before = Text::new(before, false);
    let last = before.last();
    last.is_alphanumeric() && !is_hiragana(last) && !NOT_SUBJECTS.contains(last) || before.ends_with_any(KANA_NOUNS)
}

/// Removes a conjunction such as しかし、 from the start, and returns it.
pub(crate) fn take_conjunction(sentence: &mut Text) -> String {
    let rest = CONJUNCTIONS.split_whitespace().find_map(|word| after(after(&sentence.text, word)?, "、"));
    let length = rest.map_or(0, |rest| sentence.text.len() - rest.len());
    sentence.text.drain(..length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn before(connective: &str, clause: &str) -> String {
        let mut clause = Text::new(clause, false);
        drop_topic(&mut clause, connective);
        clause.text
    }

    #[test]
    fn the_subject_of_a_subordinate_clause_is_no_topic() {
        assert_eq!(before("とき 、", "彼らは、村に着いた"), "彼らが村に着いた");
        assert_eq!(before("こと", "今日は店は休む"), "今日は店が休む");
        assert_eq!(before("か どう か", "アン は 来る"), "アン が 来る");
    }

    #[test]
    fn any_other_topic_stays() {
        for connective in ["と", "が 、", "ので 、", "と いう 点 で 、"] {
            assert_eq!(before(connective, "彼は来た"), "彼は来た");
        }
        for clause in ["京都には寺がある", "象は鼻が長い", "「彼は来た」と書く", "仕事はじめになる"]
        {
            assert_eq!(before("こと", clause), clause);
        }
    }
}

//! Makes a translated sentence into a clause that leads on to the next, or fits a slot in its host.

use super::opening::drop_topic;
use super::predicate::{is_finite, make_plain, make_te};
use crate::text::{Text, after, after_any, is_hiragana, is_japanese};
use crate::{Form, Joint};

const QUOTATIVE: &str = "と";
/// Connectives that make a noun of a clause, and are needed only where a noun is.
const NOMINALISERS: [&str; 5] = ["こと", "の", "もの", "ところ", "とき"];

/// Removes the punctuation at the end, and returns it.
pub(crate) fn strip_stop(text: &mut Text) -> String {
    let mut kept =
        text.text.trim_end_matches(|c: char| c.is_whitespace() || "。．｡.！!？?、，,；;：:".contains(c)).len();
    // The last stop of "U.S." is part of the word.
    if text.text[..kept].ends_with(|c: char| c.is_ascii_uppercase()) && text.text[kept..].starts_with('.') {
        kept += 1;
    }
    text.text.split_off(kept).trim().to_owned()
}

/// Ends a member of an independent structure so that the next can follow.
pub(crate) fn lead_on(clause: &mut Text, joint: &Joint) {
    let had_comma = strip_stop(clause).contains(['、', '，', ',']);
    let aside = make_clause(clause, joint.form);
    let (connective, pause) = joint.add.split_at(joint.add.find('、').unwrap_or(joint.add.len()));
    // An engine that is given "because ..." alone answers "...からだ".
    if joint.if_missing && clause.ends_with_any("からである ためである") {
        clause.strip("である");
    }
    let is_there = !connective.trim().is_empty() && clause.ends_with(connective);
    if !is_there && (is_finite(clause) || !joint.if_missing) {
        if ends_in_noun(clause) && joint.form != Form::Noun {
            clause.push(" で ある");
        }
        if joint.form == Form::Te && is_finite(clause) {
            make_te(clause);
        }
        drop_topic(clause, connective);
        clause.push_tokens(connective);
    }
    clause.append(&aside);
    let runs_on = joint.form != Form::Verbatim && (had_comma || !is_hiragana(clause.last()));
    clause.push_tokens(if pause.is_empty() && runs_on { "、" } else { pause });
}

/// Ends an integral part to suit `host`, the text after its placeholder. Returns what is still needed of `host`.
pub(crate) fn embed<'a>(clause: &mut Text, joint: &Joint, mut host: &'a str) -> &'a str {
    strip_stop(clause);
    let aside = make_clause(clause, joint.form);
    match joint.form {
        Form::Verbatim => return host,
        // An engine may make a sentence of a noun phrase.
        Form::Noun if !clause.strip("である") && is_finite(clause) => host = connect(clause, "もの", host),
        Form::Plain | Form::Te if is_finite(clause) => {
            if joint.form == Form::Te {
                make_te(clause);
            }
            host = connect(clause, joint.add.trim(), without_noun_glue(host));
        }
        Form::Noun | Form::Plain | Form::Te => {}
    }
    host = without_doubling(clause, host);
    clause.append(&aside);
    host
}

/// Takes out full stops and politeness, except in quotations.
///
/// Returns any aside that followed the predicate, such as （図1）, for the caller to put back after the connective.
fn make_clause(text: &mut Text, form: Form) -> String {
    if form == Form::Verbatim {
        return String::new();
    }
    let aside = split_off_aside(text);
    let (whole, mut depth) = (std::mem::take(&mut text.text), 0usize);
    let ends_sentence = |c| {
        match c {
            '「' | '『' | '（' | '(' => depth += 1,
            '」' | '』' | '）' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, '。' | '、')
    };
    for (nth, piece) in whole.split(ends_sentence).enumerate() {
        let mut piece = Text::new(piece, text.spaced);
        make_plain(&mut piece);
        text.push(if nth > 0 { " 、" } else { "" });
        text.append(&piece.text);
    }
    aside
}

fn split_off_aside(text: &mut Text) -> String {
    let opening = text.text.rfind(['（', '(', '［', '[']).filter(|_| "）)］]".contains(text.last()));
    let Some(start) = opening.filter(|&at| text.text[..at].trim_end_matches([' ', '。']).ends_with(is_hiragana))
    else {
        return String::new();
    };
    let aside = text.text.split_off(start);
    strip_stop(text);
    aside
}

fn ends_in_noun(text: &Text) -> bool {
    is_japanese(text.last()) && !is_hiragana(text.last())
}

/// An engine takes a placeholder for a noun, and links it as one: X0だと, X0の前に. A predicate needs no such link.
fn without_noun_glue(host: &str) -> &str {
    let copula =
        after_any(host, "である だ").filter(|rest| after_any(rest, "と こと か ため ので 場合 なら").is_some());
    let attributive = after(host, "な").filter(|rest| after_any(rest, "ので のに こと").is_some());
    let genitive = after(host, "の").filter(|rest| after_any(rest, "は が を に で も み").is_none());
    copula.or(attributive).or(genitive).unwrap_or(host)
}

fn connect<'a>(clause: &mut Text, connective: &str, host: &'a str) -> &'a str {
    let wants_noun = after_any(host, "を が は に も へ で だ").is_some()
        && after_any(host, "はず もの にもかかわらず だろう でしょう だけ").is_none();
    if after(host, QUOTATIVE).is_none() {
        drop_topic(clause, connective);
    }
    if connective == QUOTATIVE {
        // One says a noun with を, and a clause with と.
        if let Some(rest) = after_any(host, "を ことを") {
            clause.push_tokens(QUOTATIVE);
            return rest;
        } else if wants_noun {
            clause.push_tokens("と いう こと");
        }
    } else if NOMINALISERS.contains(&connective) {
        // だろう cannot modify a noun. The paper's table 4.3 leaves it bare too.
        if wants_noun && !clause.ends_with("だろう") {
            clause.push_tokens(connective);
        }
    } else {
        clause.push_tokens(connective);
    }
    host
}

/// Where both the clause and its host supply a particle or a nominaliser, one of them goes.
fn without_doubling<'a>(clause: &mut Text, host: &'a str) -> &'a str {
    let clause_has_particle = clause.ends_with_any("を は が と") && !clause.ends_with_any("こと あと ひと もと");
    if clause_has_particle
        && after_any(host, "を が は に と").is_some()
        && after_any(host, "とき ところ はず").is_none()
    {
        clause.pop();
    }
    if clause.ends_with("かどうか") || clause.ends_with("か") && after(host, "かどうか").is_some() {
        clause.strip("かどうか");
        clause.strip("か");
        clause.push_tokens("か どう か");
        return after_any(host, "かどうか か").filter(|_| after(host, "から").is_none()).unwrap_or(host);
    }
    let shared = ["ということ", "という", "こと", "ように", "より", "から", "まで", "か", "に", "で", "も"];
    let doubled = |word: &&str| after(host, word).filter(|_| clause.ends_with(word) && !clause.ends_with("ども"));
    shared.iter().find_map(doubled).filter(|rest| !rest.starts_with('ら')).unwrap_or(host)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn embedded(clause: &str, form: Form, add: &str, host: &str) -> String {
        let mut clause = Text::new(clause, false);
        let rest = embed(&mut clause, &Joint { form, add: add.to_owned(), if_missing: false }, host);
        clause.text + rest
    }

    fn led_on(clause: &str, form: Form, add: &str, if_missing: bool) -> String {
        let mut clause = Text::new(clause, false);
        lead_on(&mut clause, &Joint { form, add: add.to_owned(), if_missing });
        clause.text
    }

    #[test]
    fn a_clause_becomes_a_noun_only_where_one_is_needed() {
        let fact = |host| embedded("雨が降ります。", Form::Plain, "こと", host);
        assert_eq!(fact("を知っている"), "雨が降ることを知っている");
        assert_eq!(fact("だと思う"), "雨が降ると思う");
        assert_eq!(fact("という事実"), "雨が降るという事実");
        assert_eq!(fact("の前に"), "雨が降る前に");
        assert_eq!(fact("であることを示す"), "雨が降ることを示す");
    }

    #[test]
    fn speech_is_quoted() {
        assert_eq!(embedded("彼は学生です。", Form::Plain, "と", "を言った"), "彼は学生であると言った");
        assert_eq!(embedded("来ます。", Form::Plain, "と", "と言った"), "来ると言った");
        assert_eq!(embedded("来ます。", Form::Plain, "と", "が言われた"), "来るということが言われた");
    }

    #[test]
    fn no_particle_is_doubled() {
        assert_eq!(embedded("来ると", Form::Plain, "と", "と言った"), "来ると言った");
        assert_eq!(embedded("来ることを", Form::Plain, "こと", "を知る"), "来ることを知る");
        assert_eq!(embedded("来ること", Form::Plain, "こと", "と同じ"), "来ることと同じ");
        assert_eq!(embedded("来ます。", Form::Plain, "か どう か", "かどうか尋ねた"), "来るかどうか尋ねた");
        assert_eq!(embedded("何をしましたか？", Form::Plain, "か", "か知らない"), "何をしたか知らない");
        assert_eq!(embedded("彫った人々は", Form::Noun, "", "が来た"), "彫った人々が来た");
        assert_eq!(embedded("彫った人々です。", Form::Noun, "", "の家"), "彫った人々の家");
        assert_eq!(embedded("よく走ります。", Form::Noun, "", "を買う"), "よく走るものを買う");
    }

    #[test]
    fn inner_stops_go_but_quotations_stay() {
        let clause = "雨です。「行きます。」と言いました。";
        assert_eq!(embedded(clause, Form::Plain, "", "と聞いた"), "雨である、「行きます。」と言ったと聞いた");
    }

    #[test]
    fn an_aside_does_not_hide_the_predicate() {
        assert_eq!(embedded("増えました（図1）。", Form::Plain, "こと", "を示す"), "増えたこと（図1）を示す");
        assert_eq!(led_on("増えました [3]。", Form::Plain, "ので 、", true), "増えたので[3]、");
    }

    #[test]
    fn a_connective_is_added_unless_the_engine_gave_one() {
        assert_eq!(led_on("勝ちます。", Form::Plain, "なら", true), "勝つなら");
        assert_eq!(led_on("勝てば。", Form::Plain, "なら", true), "勝てば");
        assert_eq!(led_on("勝った場合", Form::Plain, "なら", true), "勝った場合、");
        assert_eq!(led_on("雨が降ったからです。", Form::Plain, "ので 、", true), "雨が降ったから、");
        assert_eq!(led_on("引っ越しました。", Form::Te, "以来 、", false), "引っ越して以来、");
        assert_eq!(led_on("外は雨", Form::Plain, "ので 、", false), "外は雨であるので、");
    }
}

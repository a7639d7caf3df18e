//! Conjugates a verb, given the stem that it has before ます.

use crate::text::{Text, is_hiragana, is_kanji};

#[derive(Clone, Copy)]
pub(super) enum Inflection {
    Present,
    Past,
    Te,
    /// The stem that takes ない.
    Negative,
    Volitional,
}

/// A class of verbs: the end of the stem, then what takes its place in each [`Inflection`].
struct Class(&'static str, [&'static str; 5]);

const ICHIDAN: Class = Class("", ["る", " た", " て", "", "よ う"]);
const SURU: Class = Class("し", ["する", "し た", "し て", "し", "しよ う"]);
const KURU: Class = Class("き", ["くる", "き た", "き て", "こ", "こよ う"]);
const IKU: Class = Class("き", ["く", "っ た", "っ て", "か", "こ う"]);
const HONORIFIC: Class = Class("い", ["る", "っ た", "っ て", "ら", "ろ う"]);
const GODAN: [Class; 9] = [
    Class("い", ["う", "っ た", "っ て", "わ", "お う"]),
    Class("き", ["く", "い た", "い て", "か", "こ う"]),
    Class("ぎ", ["ぐ", "い だ", "い で", "が", "ご う"]),
    Class("し", ["す", "し た", "し て", "さ", "そ う"]),
    Class("ち", ["つ", "っ た", "っ て", "た", "と う"]),
    Class("に", ["ぬ", "ん だ", "ん で", "な", "の う"]),
    Class("び", ["ぶ", "ん だ", "ん で", "ば", "ぼ う"]),
    Class("み", ["む", "ん だ", "ん で", "ま", "も う"]),
    Class("り", ["る", "っ た", "っ て", "ら", "ろ う"]),
];

/// The last letters of stems that can only be ichidan.
const ICHIDAN_ENDS: &str = "えけげせぜてでねへべめれじ見来出寝得似着居経煮観診";
/// Ichidan stems that look like godan ones.
const ICHIDAN_STEMS: &str = "てい でい がい はい にい もい りい んい 人い 用い 率い 強い 老い 報い 悔い でき 起き 生き 飽き 尽き \
    過ぎ すぎ 落ち 満ち 朽ち 浴び 伸び 延び 滅び 帯び 詫び てみ でみ をみ 試み 顧み 鑑み 借り 足り 懲り を降り で降り から降り 下り";
/// Single kanji that take する; after the others, し is the end of a godan stem such as 話し.
const SURU_KANJI: &str = "対関属達有要愛適察接発反面称制徹瀕罰屈欲値位熱擁呈科課期喫損得恋";
/// Godan stems that look like する or いる.
const GODAN_STEMS: &str = "かし らし やし わし まし ばし こし ごし ぼし ろし たし だし ざし なし ぶし ずし おし えし さがし 転がし \
    逃がし 落とし 無くし 尽くし 見出し 目指し 見直し 見渡し 手渡し 見逃し 手放し 見下し おもい ちがい かがい たがい ねがい";

/// Inflects the stem at the end of `text`, unless it is not a verb's: 励ます is no polite form.
pub(super) fn inflect(text: &mut Text, inflection: Inflection) -> bool {
    text.replace("ござい", " あり");
    let Some(Class(stem_end, endings)) = class(text) else { return false };
    // する and くる are tokens of their own, whose space must stay.
    text.text.truncate(text.text.len() - stem_end.len());
    text.push(endings[inflection as usize]);
    true
}

fn class(stem: &Text) -> Option<&'static Class> {
    let mut letters = stem.backwards();
    let (last, second, third) = (letters.next()?, letters.next().unwrap_or('、'), letters.next().unwrap_or('、'));
    let godan = GODAN.iter().find(|class| class.0.starts_with(last));
    match last {
        _ if stem.ends_with_any(GODAN_STEMS) => godan,
        'き' if stem.ends_with_any("てき がき にき へき 飛んでき 運んでき 込んでき") => {
            Some(&KURU)
        }
        _ if ICHIDAN_ENDS.contains(last) || stem.ends_with_any(ICHIDAN_STEMS) => Some(&ICHIDAN),
        'き' if stem.ends_with_any("行き ていき でいき にいき へいき") => Some(&IKU),
        'い' if stem.ends_with_any("なさい ださい 下さい しゃい") => Some(&HONORIFIC),
        // A godan stem is never い alone.
        'い' if !is_kanji(second) && !is_hiragana(second) => Some(&ICHIDAN),
        'し' if !is_kanji(second) || is_kanji(third) || SURU_KANJI.contains(second) => Some(&SURU),
        _ => godan,
    }
}

/// Turns the dictionary form at the end of `text` into its stem.
pub(super) fn to_stem(text: &mut Text) {
    if text.replace("する", " し") || text.replace("てくる", "て き") {
        return;
    }
    let last = text.last();
    text.pop();
    let godan_in_eru = || text.ends_with_any("しゃべ すべ");
    let ichidan = ICHIDAN_ENDS.contains(text.last()) && !godan_in_eru() || text.ends_with_any(ICHIDAN_STEMS);
    if !(last == 'る' && ichidan) {
        text.push(GODAN.iter().find(|class| class.1[0].starts_with(last)).map_or("", |class| class.0));
    }
}

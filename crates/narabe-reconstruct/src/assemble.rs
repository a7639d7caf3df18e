//! Carries out the steps of a plan.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use crate::japanese::{embed, lead_on, strip_stop, take_conjunction};
use crate::text::{Text, are_tokens, is_japanese};
use crate::{Form, Link, Plan, Step, placeholder};

/// A sentence made of its translated parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reconstruction {
    /// The sentence.
    pub text: String,
    /// What had to be patched. If there is any, translating the sentence undivided is better.
    pub damage: Vec<Damage>,
}

/// Something that an engine did to a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The index of the part.
    pub part: usize,
    /// What it did.
    pub harm: Harm,
}

/// A kind of [`Damage`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Harm {
    /// This placeholder is missing, so its clause follows the sentence.
    Lost(String),
    /// This placeholder occurs again; only the first is filled.
    Doubled(String),
    /// This placeholder was never sent, and is taken out.
    Invented(String),
    /// The translation is empty, so the source stands in for it.
    Empty,
}

impl Harm {
    /// What was done about it.
    pub fn patch(&self) -> &'static str {
        match self {
            Self::Lost(_) => "its clause is appended",
            Self::Doubled(_) => "only the first is filled",
            Self::Invented(_) => "it is left out",
            Self::Empty => "the source stands in for it",
        }
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lost(name) => write!(f, "{name} was lost"),
            Self::Doubled(name) => write!(f, "{name} was doubled"),
            Self::Invented(name) => write!(f, "{name} was invented"),
            Self::Empty => f.write_str("the translation is empty"),
        }
    }
}

/// Why a plan cannot be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// A later release wrote it.
    #[error("the plan has format {0}, and this release reads format {read}; upgrade narabe", read = Plan::FORMAT)]
    Format(u32),
    /// The translations do not pair up with the parts.
    #[error("the plan has {parts} parts, but there are {translations} translations")]
    Count {
        /// The number of parts.
        parts: usize,
        /// The number of translations.
        translations: usize,
    },
    /// The steps do not use each part exactly once.
    #[error("the plan's steps do not use {0} exactly once; divide the text again")]
    Unlinked(String),
}

impl Plan {
    /// The sentence, given a translation for each part. That of an untouched sentence is returned as it is.
    pub fn reconstruct(&self, translations: &[&str]) -> Result<Reconstruction, PlanError> {
        if self.format != Self::FORMAT {
            return Err(PlanError::Format(self.format));
        } else if translations.len() != self.parts.len() {
            return Err(PlanError::Count { parts: self.parts.len(), translations: translations.len() });
        } else if self.steps.is_empty() && !self.is_divided() {
            return Ok(Reconstruction { text: translations.concat(), damage: Vec::new() });
        }

        let mut assembly = Assembly::new(self, translations)?;
        for step in &self.steps {
            let (id, text) = match step {
                Step::Embed { id, clauses } => (id, assembly.embed(id, clauses)?),
                Step::Join { id, members } => (id, assembly.join(members)?),
            };
            assembly.put(id, Piece::Done(text))?;
        }
        assembly.finish()
    }
}

enum Piece<'a> {
    /// The translation of the part with this index, in which placeholders may still be.
    Raw(usize, &'a str),
    Done(Text),
}

struct Assembly<'a> {
    prefix: &'a str,
    spaced: bool,
    pieces: HashMap<&'a str, Piece<'a>>,
    /// Clauses whose placeholders were lost.
    orphans: Vec<Text>,
    damage: Vec<Damage>,
}

impl<'a> Assembly<'a> {
    fn new(plan: &'a Plan, translations: &[&'a str]) -> Result<Self, PlanError> {
        let (prefix, spaced) = (plan.placeholder.as_str(), are_tokens(translations));
        let mut assembly = Self { prefix, spaced, pieces: HashMap::new(), orphans: Vec::new(), damage: Vec::new() };
        for (index, (part, &(mut translation))) in plan.parts.iter().zip(translations).enumerate() {
            if translation.trim().is_empty() {
                assembly.damage.push(Damage { part: index, harm: Harm::Empty });
                translation = &part.text;
            }
            assembly.put(&part.id, Piece::Raw(index, translation))?;
        }
        Ok(assembly)
    }

    fn put(&mut self, id: &'a str, piece: Piece<'a>) -> Result<(), PlanError> {
        self.pieces.insert(id, piece).map_or(Ok(()), |_| Err(PlanError::Unlinked(id.to_owned())))
    }

    fn take(&mut self, id: &str) -> Result<Text, PlanError> {
        self.embed(id, &[])
    }

    /// Takes out the piece `id`, with `clauses` in the place of its placeholders.
    fn embed(&mut self, id: &str, clauses: &[Link]) -> Result<Text, PlanError> {
        let (part, host) = match self.pieces.remove(id) {
            Some(Piece::Raw(part, host)) => (part, host),
            Some(Piece::Done(text)) if clauses.is_empty() => return Ok(text),
            _ => return Err(PlanError::Unlinked(id.to_owned())),
        };
        let mut unfilled = HashMap::new();
        for link in clauses {
            unfilled.insert(link.id.as_str(), Some((self.take(&link.id)?, &link.joint)));
        }

        // One that was never sent is a stray only if it is spelled as we would. 箱x10 is the translation's own.
        let is_ours = |(at, name): &(Range<usize>, String)| {
            clauses.iter().any(|link| link.id == *name) || host[at.clone()] == *name
        };
        let mut found = placeholder::find(host, self.prefix).filter(is_ours);
        let mut end_of_stretch = || found.next().map_or((host.len()..host.len(), None), |(at, name)| (at, Some(name)));
        let (mut place, mut name) = end_of_stretch();
        let mut text = Text { text: host[..place.start].to_owned(), spaced: self.spaced };
        while let Some(this) = name {
            let start = place.end;
            (place, name) = end_of_stretch();
            let mut following = &host[start..place.start.max(start)];
            match unfilled.get_mut(this.as_str()).map(Option::take) {
                Some(Some((mut clause, joint))) => {
                    following = embed(&mut clause, joint, following);
                    // Engines set Latin letters off with spaces, which Japanese words do not want.
                    if joint.form != Form::Verbatim && !self.spaced {
                        text.text.truncate(without_space_before(&text.text, &clause.text));
                        following = without_space_after(&clause.text, following);
                    }
                    text.text.push_str(&clause.text);
                }
                Some(None) => {
                    following =
                        following.trim_start().strip_prefix(['と', 'を', 'が', 'は', 'に', 'の']).unwrap_or(following);
                    self.damage.push(Damage { part, harm: Harm::Doubled(this) });
                }
                None => self.damage.push(Damage { part, harm: Harm::Invented(this) }),
            }
            text.text.push_str(following);
        }
        for link in clauses {
            if let Some(Some((clause, _))) = unfilled.remove(link.id.as_str()) {
                self.damage.push(Damage { part, harm: Harm::Lost(link.id.clone()) });
                self.orphans.push(clause);
            }
        }
        Ok(Text::new(&text.text, self.spaced))
    }

    fn join(&mut self, members: &[Link]) -> Result<Text, PlanError> {
        let (mut joined, mut stop) = (Text::new("", self.spaced), String::new());
        for (nth, link) in members.iter().enumerate() {
            let mut member = self.take(&link.id)?;
            // The member that began the source has the word that links the whole sentence: しかし、.
            if nth > 0 && link.id.ends_with("_1") {
                let mut opening = Text::new(&take_conjunction(&mut member), self.spaced);
                opening.append(&joined.text);
                joined = opening;
            }
            let own_stop = strip_stop(&mut member.clone());
            if nth + 1 < members.len() {
                lead_on(&mut member, &link.joint);
            } else if own_stop.is_empty() {
                // The main clause has the sentence's stop, even where it does not come last.
                member.append(&stop);
            }
            if !own_stop.contains(['、', '，', ',']) && stop.is_empty() {
                stop = own_stop;
            }
            joined.append(member.text.trim_start_matches('、'));
        }
        Ok(joined)
    }

    fn finish(mut self) -> Result<Reconstruction, PlanError> {
        let mut left: Vec<_> = self.pieces.keys().copied().collect();
        left.sort_unstable();
        let [sentence] = left[..] else { return Err(PlanError::Unlinked(left.join(" and "))) };
        let mut sentence = self.take(sentence)?;
        for orphan in &self.orphans {
            sentence.append(&orphan.text);
        }
        Ok(Reconstruction { text: sentence.text, damage: self.damage })
    }
}

fn without_space_before(host: &str, clause: &str) -> usize {
    if clause.starts_with(is_japanese) || host.trim_end().ends_with(is_japanese) { host.trim_end() } else { host }.len()
}

fn without_space_after<'a>(clause: &str, host: &'a str) -> &'a str {
    if clause.ends_with(is_japanese) || host.trim_start().starts_with(is_japanese) { host.trim_start() } else { host }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Joint, Part};

    /// "He thinks X0 .", with a placeholder for each name.
    fn plan(names: &[&str]) -> Plan {
        let part = |id: &&str| Part { id: (*id).to_owned(), text: "it rains".to_owned() };
        let joint = Joint { form: Form::Plain, add: "と".to_owned(), if_missing: false };
        let clauses = names.iter().map(|&id| Link { id: id.to_owned(), joint: joint.clone() }).collect();
        Plan {
            parts: names.iter().chain(&["S0"]).map(part).collect(),
            placeholder: "X".to_owned(),
            steps: vec![Step::Embed { id: "S0".to_owned(), clauses }],
            ..Plan::undivided(String::new())
        }
    }

    fn outcome(names: &[&str], translations: &[&str]) -> (String, String) {
        let sentence = plan(names).reconstruct(translations).unwrap();
        (sentence.text, sentence.damage.iter().map(|damage| damage.harm.to_string()).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn a_lost_clause_is_appended_and_a_doubled_one_is_written_once() {
        assert_eq!(outcome(&["X0"], &["雨だ。", "彼は思う。"]), ("彼は思う。雨だ。".into(), "X0 was lost".into()));
        assert_eq!(outcome(&["X0"], &["降る", "X0とX0と思う。"]), ("降ると思う。".into(), "X0 was doubled".into()));
    }

    #[test]
    fn x1_is_not_found_in_x10() {
        assert_eq!(outcome(&["X1", "X10"], &["甲", "乙", "X10とX1"]), ("乙と甲".into(), String::new()));
        assert_eq!(outcome(&["X1"], &["甲", "X10"]).1, "X10 was invented, X1 was lost");
    }

    #[test]
    fn an_empty_translation_does_not_lose_the_clause() {
        assert_eq!(outcome(&["X0"], &["", "X0と思う"]), ("it rainsと思う".into(), "the translation is empty".into()));
    }

    #[test]
    fn spaces_follow_the_engines_habit() {
        assert_eq!(outcome(&["X0"], &["降ります。", "彼は X0 と思う。"]).0, "彼は降ると思う。");
        assert_eq!(outcome(&["X0"], &["NHKが来ます。", "彼は X0 と思う。"]).0, "彼はNHKが来ると思う。");
        assert_eq!(outcome(&["X0"], &["雨 が 降り ます 。", "彼 は x0 を 言う 。"]).0, "彼 は 雨 が 降る と 言う 。");
        assert_eq!(outcome(&["X0"], &["it rains", "He thinks X0."]).0, "He thinks it rains.");
    }

    #[test]
    fn a_conjunction_stays_in_front_of_a_clause_that_moves() {
        let joint = Joint { form: Form::Plain, add: "ので 、".to_owned(), if_missing: true };
        let joined = |order: [&str; 2], translations: [&str; 2]| {
            let members = order.map(|id| Link { id: id.to_owned(), joint: joint.clone() }).into();
            let parts = ["S1_1", "S1_2"].map(|id| Part { id: id.to_owned(), text: String::new() }).into();
            let plan = Plan { parts, steps: vec![Step::Join { id: "S1".to_owned(), members }], ..plan(&[]) };
            plan.reconstruct(&translations).unwrap().text
        };
        assert_eq!(
            joined(["S1_2", "S1_1"], ["しかし、中止した。", "雨が降った。"]),
            "しかし、雨が降ったので、中止した。"
        );
        assert_eq!(joined(["S1_1", "S1_2"], ["雨が降った。", "また、中止した。"]), "雨が降ったので、また、中止した。");
    }

    #[test]
    fn a_plan_that_would_drop_a_part_is_refused() {
        let plan = Plan { steps: Vec::new(), ..plan(&["X0"]) };
        assert_eq!(plan.reconstruct(&["a", "b"]), Err(PlanError::Unlinked("S0 and X0".to_owned())));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2_000, ..ProptestConfig::default() })]

        #[test]
        fn any_output_keeps_the_clause_once(ending in "[ 　。、ますせんでしたきいるのだとかをX0]{0,8}", host in "[ 。のだとかをxX01]{0,8}") {
            let (text, _) = outcome(&["X0"], &[&format!("猫{ending}"), &host]);
            prop_assert_eq!(text.matches('猫').count(), 1);
        }
    }
}

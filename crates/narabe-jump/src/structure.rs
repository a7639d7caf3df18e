//! The declared order of phrases in a clause (§4.2.5).

use std::str::FromStr;

/// A place in a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Subject,
    SubjectModifier,
    Verb,
    Object,
    ObjectModifier,
    Adverb,
    IndirectObject,
    Complement,
    Oblique,
}

use Slot::*;

const NAMES: [(Slot, &str, &str); 9] = [
    (Subject, "subject", "s"),
    (SubjectModifier, "subject-modifier", "sm"),
    (Verb, "verb", "v"),
    (Object, "object", "o"),
    (ObjectModifier, "object-modifier", "om"),
    (Adverb, "adverb", "a"),
    (IndirectObject, "indirect-object", "io"),
    (Complement, "complement", "c"),
    (Oblique, "oblique", "p"),
];

/// Table 2 of the paper.
const SVO: &str = "subject subject-modifier verb object object-modifier adverb";

/// The order of Burmese and Japanese.
const SOV: &str = "subject-modifier subject adverb oblique object-modifier object complement verb";

/// An order of slots. [`str::parse`] takes `svo`, `sov`, or a list such as `verb subject object adverb`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Structure {
    /// Each slot, once. Only the complement may be missing, and then shares the oblique's place.
    slots: Vec<Slot>,
}

/// Why some text declares no structure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadStructure {
    /// This word names no slot.
    #[error("`{0}` is not a slot; give `svo`, `sov`, or an order of {names}", names = NAMES.map(|name| name.1).join(", "))]
    Unknown(String),
    /// This slot is named twice.
    #[error("the structure has `{0}` twice")]
    Repeated(&'static str),
    /// This slot is needed.
    #[error("the structure lacks `{0}`; subject, verb and object must all have a place")]
    Missing(&'static str),
    /// This modifier does not stand beside its phrase.
    #[error("`{0}` must stand directly before or after the phrase that it modifies")]
    Parted(&'static str),
}

impl Structure {
    pub(crate) fn place(&self, slot: Slot) -> i32 {
        let find = |slot| self.slots.iter().position(|&other| other == slot);
        find(slot).or(find(Oblique)).unwrap_or_default() as i32
    }

    /// Whether modifiers precede a subject, or any other phrase.
    pub(crate) fn has_modifiers_first(&self, of_subject: bool) -> bool {
        let (modifier, phrase) = if of_subject { (SubjectModifier, Subject) } else { (ObjectModifier, Object) };
        self.place(modifier) < self.place(phrase)
    }
}

impl Default for Structure {
    fn default() -> Self {
        SVO.parse().expect("table 2 is a structure")
    }
}

impl FromStr for Structure {
    type Err = BadStructure;

    fn from_str(text: &str) -> Result<Self, BadStructure> {
        let text = match text.trim().to_ascii_lowercase().replace('_', "-") {
            name if name == "svo" => SVO.into(),
            name if name == "sov" => SOV.into(),
            name if ["vso", "vos", "osv", "ovs"].contains(&&*name) => {
                name.chars().flat_map(|letter| [letter, ' ']).collect()
            }
            text => text,
        };
        let mut slots = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
            let named = NAMES.iter().find(|(_, name, short)| word == *name || word == *short);
            let &(slot, name, _) = named.ok_or_else(|| BadStructure::Unknown(word.into()))?;
            if slots.contains(&slot) {
                return Err(BadStructure::Repeated(name));
            }
            slots.push(slot);
        }
        complete(slots).map(|slots| Self { slots })
    }
}

/// Checks the slots, and puts those that are left out where English has them.
fn complete(mut slots: Vec<Slot>) -> Result<Vec<Slot>, BadStructure> {
    let name = |slot: Slot| NAMES[slot as usize].1;
    let find =
        |slots: &[Slot], slot| slots.iter().position(|&other| other == slot).ok_or(BadStructure::Missing(name(slot)));
    find(&slots, Verb)?;
    for (modifier, phrase) in [(SubjectModifier, Subject), (ObjectModifier, Object)] {
        let phrase = find(&slots, phrase)?;
        match find(&slots, modifier) {
            Ok(at) if at.abs_diff(phrase) > 1 => return Err(BadStructure::Parted(name(modifier))),
            Ok(_) => {}
            Err(_) => slots.insert(phrase + 1, modifier),
        }
    }
    for slot in [Oblique, IndirectObject, Adverb] {
        let object = [find(&slots, Object)?, find(&slots, ObjectModifier)?];
        let at = match slot {
            Adverb => slots.len(),
            IndirectObject => object[0].min(object[1]),
            _ => object[0].max(object[1]) + 1,
        };
        if !slots.contains(&slot) {
            slots.insert(at, slot);
        }
    }
    Ok(slots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for text in ["SVO", "S, V, O", "subject verb indirect_object object oblique adverb"] {
            assert_eq!(text.parse(), Ok(Structure::default()), "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        let fault = |text: &str| text.parse::<Structure>().unwrap_err();
        assert_eq!(fault("s v thing"), BadStructure::Unknown("thing".into()));
        assert_eq!(fault("s v o v"), BadStructure::Repeated("verb"));
        assert_eq!(fault("s v"), BadStructure::Missing("object"));
        assert_eq!(fault("s v sm o"), BadStructure::Parted("subject-modifier"));
    }
}

//! The tense and the main verb of an English verb phrase.

use narabe_tree::Node;

/// The values that [`Verbs::tense`] can have.
pub(crate) const TENSES: &str = "present past present-perfect past-perfect future modal none";

pub(crate) fn is_verb(tag: &str) -> bool {
    tag.starts_with("VB") || tag.starts_with("AUX") || matches!(tag, "MD" | "TO")
}

/// A chain of auxiliaries and the verb that it ends in.
pub(crate) struct Verbs<'a> {
    /// Each verb's tag and form.
    chain: Vec<(&'a str, &'a str)>,
}

impl<'a> Verbs<'a> {
    /// The verbs of a clause, or of a verb phrase. Of conjuncts, the first counts.
    pub fn of(phrase: Option<Node<'a>>) -> Self {
        let (mut chain, mut next) = (Vec::new(), phrase);
        while let Some(phrase) = next {
            let verb = phrase.children().filter_map(Node::word).find(|word| is_verb(word.tag()));
            chain.extend(verb.map(|verb| (verb.tag(), verb.form())));
            let child = |label| phrase.children().find(|child| child.label() == label);
            next = child("VP").or_else(|| child("S").filter(|_| chain.is_empty()));
        }
        Self { chain }
    }

    pub fn tense(&self) -> &'static str {
        let Some(&(tag, _)) = self.chain.first() else { return "none" };
        let is_auxiliary = self.chain.len() > 1;
        match tag {
            "MD" if self.is(0, "will shall 'll ’ll wo") => "future",
            "MD" => "modal",
            "TO" | "VBG" | "VBN" | "AUXG" => "none",
            _ if is_auxiliary && self.is(0, "have has 've ’ve") => "present-perfect",
            _ if is_auxiliary && self.is(0, "'s ’s") && self.chain[1].0 == "VBN" => "present-perfect",
            _ if is_auxiliary && self.is(0, "had 'd ’d") => "past-perfect",
            _ if tag == "VBD" || self.is(0, "was were had did") => "past",
            _ => "present",
        }
    }

    pub fn is_progressive(&self) -> bool {
        self.chain.iter().skip(1).any(|&(tag, _)| tag == "VBG")
    }

    pub fn main_verb(&self) -> &'a str {
        self.chain.last().map_or("", |&(_, form)| form)
    }

    fn is(&self, nth: usize, forms: &str) -> bool {
        forms.split(' ').any(|form| form.eq_ignore_ascii_case(self.chain[nth].1))
    }
}

//! Clauses, from the outside in: what introduces them, their subject, their auxiliaries, and their predicate.

use narabe_tree::english::is_subordinator;
use narabe_tree::punctuation::mark;
use narabe_tree::{Role, Tag, Upos};

use crate::Piece;
use crate::phrase::as_wh;
use crate::skeleton::{Part, Skeleton};
use crate::words::{is_focusing, is_only_preposition, takes_bare_infinitive, takes_infinitive};

fn is_subject(role: Role) -> bool {
    role.is_subject() || role == Role::Expletive
}

/// Whether a word in this role starts a verb phrase.
fn is_verbal(role: Role) -> bool {
    role.is_auxiliary() || role == Role::InfinitiveMarker
}

impl Skeleton<'_> {
    pub fn is_clause(&self, word: usize) -> bool {
        self.is_verb(word)
            || self.tree.has_child(word, |role| role.is_subject() || is_verbal(role) || role == Role::Marker)
    }

    fn is_verb(&self, word: usize) -> bool {
        matches!(self.tree.upos(word), Upos::Verb | Upos::Aux)
    }

    fn has_subject(&self, word: usize) -> bool {
        self.tree.has_child(word, is_subject)
    }

    /// A clause with the words that introduce it.
    pub fn clause(&self, part: Part<'_>) -> Piece {
        self.with_clause_for_complement(part).unwrap_or_else(|| {
            self.coordinated(part, |word| self.opening(self.part(word)) > 0, |part| self.introduced(part))
        })
    }

    /// The two clauses of "the point is that it works", which share one head.
    fn with_clause_for_complement(&self, part: Part<'_>) -> Option<Piece> {
        let copula = self.find(part.left, |role| role == Role::Copula)?;
        let subject = self.find(&part.left[..copula], is_subject)?;
        self.find(&part.left[copula..], |role| {
            is_subject(role) || matches!(role, Role::Marker | Role::InfinitiveMarker)
        })?;
        let inner = Part { left: &part.left[copula + 1..], ..part };
        let inner = match self.opening(inner) {
            0 if self.find(inner.left, is_subject).is_some() => Piece::Phrase("SBAR", vec![self.sentence(inner)]),
            0 => self.sentence(inner),
            _ => self.introduced(inner),
        };
        let verb = subject + self.find(&part.left[subject..], is_verbal)?;
        let (opening, before_verb) = part.left[..verb].split_at(self.opening(part).min(verb));
        let outer = self.ending_in("S", before_verb, self.ending_in("VP", &part.left[verb..=copula], inner));
        Some(if opening.is_empty() { outer } else { self.ending_in("SBAR", opening, outer) })
    }

    /// How many of the dependents on the left introduce the clause: subordinators, prepositions and a wh-phrase.
    fn opening(&self, part: Part<'_>) -> usize {
        let body = self.find(part.left, |role| is_subject(role) || is_verbal(role));
        let candidates = &part.left[..body.map_or(part.left.len(), |body| body + 1)];
        let is_wh_predicate = self.has_fronted_predicate(part);
        let has_verb = self.is_verb(part.head) || self.find(part.left, is_verbal).is_some();
        let opens = |&word: &usize| match self.role(word) {
            // The "at" of "while at school" belongs to the predicate, as does the "how" of "how big it is".
            Role::Case => has_verb || is_wh_predicate,
            role if role.is_introducer() => !is_verbal(role),
            _ => self.is_fronted(word) && !is_wh_predicate,
        };
        candidates.iter().rposition(opens).map_or(0, |last| last + 1)
    }

    fn is_fronted(&self, word: usize) -> bool {
        let has_clause = self.tree.has_child(word, |role| role == Role::RelativeClause);
        self.is_wh(word) && !self.is_clause(word) && !has_clause
    }

    fn introduced(&self, part: Part<'_>) -> Piece {
        let (opening, left) = part.left.split_at(self.opening(part));
        // In "well, if it rains", only an adverb such as "even" may stand before the subordinator.
        let is_inside = |&word: &usize| {
            let is_focus = is_focusing(self.form(word)) && !self.is_mark(word + 1);
            is_focus || self.role(word).is_introducer() || self.is_fronted(word)
        };
        if let Some(start @ 1..) = opening.iter().position(is_inside) {
            return self.ending_in("S", &opening[..start], self.introduced(Part { left: &part.left[start..], ..part }));
        }
        let role = self.role(part.head);
        let label = if self.is_question(part.head) { "SBARQ" } else { "SBAR" };
        let Some((&last, before)) = opening.split_last() else {
            return match self.fronted_predicate(part) {
                Some(pieces) => Piece::Phrase(label, pieces),
                None if role == Role::Conjunct && !self.has_subject(part.head) => self.verb_phrase(part),
                None if matches!(role, Role::NounClause | Role::RelativeClause) && self.is_participle(part) => {
                    self.verb_phrase(part)
                }
                None if self.has_silent_complementiser(part) => Piece::Phrase("SBAR", vec![self.sentence(part)]),
                None => self.sentence(part),
            };
        };
        let body = Part { left, ..part };
        if let Some(pieces) = self.fronted_predicate(body) {
            return self.ending_in("PP", opening, Piece::Phrase("SBAR", pieces));
        }
        if !self.is_fronted(last) {
            // In "about whether it works", too, the preposition stands outside the clause.
            let is_outside =
                |&word: &usize| is_only_preposition(self.form(word)) && !self.form(word).eq_ignore_ascii_case("in");
            if is_subordinator(self.form(last)) && before.last().is_some_and(is_outside) {
                return self.ending_in("PP", before, self.ending_in("SBAR", &[last], self.sentence(body)));
            }
            let label = if self.is_preposition(last, part.head) { "PP" } else { "SBAR" };
            return self.ending_in(label, opening, self.sentence(body));
        }
        // In "about how it works", the preposition stands outside the clause.
        let outside = self.find(before, Role::is_introducer).map_or(0, |place| place + 1);
        let mut pieces = self.pieces(&opening[outside..]);
        let wh_phrase = pieces.pop().map(as_wh);
        let clause = Piece::Phrase(label, pieces.into_iter().chain(wh_phrase).chain([self.sentence(body)]).collect());
        if outside == 0 { clause } else { self.ending_in("PP", &opening[..outside], clause) }
    }

    /// Whether `word`, which introduces the clause of `head`, is a preposition rather than a subordinator.
    fn is_preposition(&self, word: usize, head: usize) -> bool {
        let form = self.form(word);
        let (verb, has_subject) = (self.first_verb(head), self.has_subject(head));
        if self.tree.has_child(word, |role| role == Role::Fixed) && self.tag(verb) != Tag::Vbg || is_subordinator(form)
        {
            return false;
        }
        let has_no_verb = !self.is_verb(verb) && !is_verbal(self.role(verb)) && !has_subject;
        is_only_preposition(form) || self.tag(verb) == Tag::Vbg || has_no_verb
    }

    fn is_question(&self, word: usize) -> bool {
        let first_conjunct = self.tree.head(word).filter(|_| self.role(word) == Role::Conjunct).unwrap_or(word);
        self.role(first_conjunct) == Role::Root
            && self.tree.children(word).filter(|&child| is_subject(self.role(child))).count() < 2
    }

    /// The word that carries the clause's tense, if any does.
    fn first_verb(&self, head: usize) -> usize {
        self.tree.children(head).find(|&word| is_verbal(self.role(word))).unwrap_or(head)
    }

    fn is_finite(&self, head: usize) -> bool {
        match self.tag(self.first_verb(head)) {
            Tag::Vbd | Tag::Vbz | Tag::Vbp | Tag::Md | Tag::Aux => true,
            Tag::Vb => self.has_subject(head),
            _ => false,
        }
    }

    /// With no subject, a past tense is a participle that was tagged wrongly.
    fn is_participle(&self, part: Part<'_>) -> bool {
        matches!(self.tag(self.first_verb(part.head)), Tag::Vbg | Tag::Vbn | Tag::Vbd) && !self.has_subject(part.head)
    }

    /// Whether "that" or a relative pronoun is understood, as in "I think it works".
    fn has_silent_complementiser(&self, part: Part<'_>) -> bool {
        let Some(governor) = self.tree.head(part.head).filter(|&governor| governor < part.head) else { return false };
        let verb = self.first_verb(part.head);
        let is_infinitive = self.role(verb) == Role::InfinitiveMarker;
        let first = self.first_word(part.head);
        let before = self.form(first.saturating_sub(1));
        match self.role(part.head) {
            // A quotation, or a clause that is only set beside the one before.
            _ if mark(before).is_some() || before == "'" || self.role(first) == Role::Coordinator => false,
            Role::RelativeClause => is_infinitive || self.has_subject(part.head),
            Role::NounClause if is_infinitive => !takes_infinitive(self.form(governor)),
            Role::ClausalComplement | Role::NounClause | Role::ClausalSubject => {
                let is_bare =
                    matches!(self.tag(verb), Tag::Vb | Tag::Vbp) && takes_bare_infinitive(self.form(governor));
                self.is_finite(part.head) && self.has_subject(part.head) && !is_bare
            }
            _ => false,
        }
    }

    fn has_fronted_predicate(&self, part: Part<'_>) -> bool {
        self.find(part.right, is_verbal).is_some() && !self.is_verb(part.head) && self.is_wh(part.head)
    }

    /// The pieces of "what it is" or "how big it is", where the head comes before its subject and copula.
    fn fronted_predicate(&self, part: Part<'_>) -> Option<Vec<Piece>> {
        let verb = self.find(part.right, is_verbal).filter(|_| self.has_fronted_predicate(part))?;
        let subject = self.find(&part.right[..verb], is_subject).unwrap_or(verb);
        let predicate = as_wh(self.phrase(Part { right: &part.right[..subject], ..part }));
        let verb_phrase = Piece::Phrase("VP", self.pieces(&part.right[verb..]));
        Some(vec![predicate, self.ending_in("S", &part.right[subject..verb], verb_phrase)])
    }

    /// The subject, whatever precedes it, and the verb phrase. Clauses that are merely set beside it stay outside.
    pub fn sentence(&self, part: Part<'_>) -> Piece {
        let beside = self.find(part.right, |role| matches!(role, Role::Parataxis | Role::List));
        let (right, beside) = part.right.split_at(beside.unwrap_or(part.right.len()));
        let build = |part: Part<'_>| {
            let subject = part.left.iter().rposition(|&word| is_subject(self.role(word))).map_or(0, |place| place + 1);
            let is_question = self.find(&part.left[..subject], Role::is_auxiliary).is_some();
            // With no verb at all, as in "while at school", the words after the subject are the predicate's.
            let modifiers = if self.is_verb(part.head) { part.left.len() - subject } else { 0 };
            let start = subject + self.find(&part.left[subject..], is_verbal).unwrap_or(modifiers);
            let verb_phrase = self.verb_phrase(Part { left: &part.left[start..], ..part });
            self.ending_in(if is_question { "SQ" } else { "S" }, &part.left[..start], verb_phrase)
        };
        self.adjoined(self.coordinated(Part { right, ..part }, |word| self.has_subject(word), build), beside)
    }

    /// A verb phrase for each auxiliary, one inside the other.
    fn verb_phrase(&self, part: Part<'_>) -> Piece {
        let Some(first) = self.find(part.left, is_verbal) else { return self.predicate(part) };
        let has_own_verb = |word| self.first_verb(word) != word || self.is_finite(word);
        self.coordinated(part, has_own_verb, |part| {
            let is_adverb = |&&word: &&usize| matches!(self.role(word), Role::Negation | Role::Discourse);
            let inner = first + 1 + part.left[first + 1..].iter().take_while(is_adverb).count();
            let (outer, left) = part.left.split_at(inner);
            if self.is_verb(part.head) || self.find(left, is_verbal).is_some() {
                return self.ending_in("VP", outer, self.verb_phrase(Part { left, ..part }));
            }
            let mut pieces = self.pieces(outer);
            pieces.extend(self.complement(Part { left, ..part }));
            Piece::Phrase("VP", pieces)
        })
    }

    fn predicate(&self, part: Part<'_>) -> Piece {
        if self.is_verb(part.head) {
            return self.coordinated(part, |_| true, |part| Piece::Phrase("VP", self.flat(part)));
        }
        let mut pieces = self.complement(part);
        if pieces.len() == 1 { pieces.remove(0) } else { Piece::Phrase("VP", pieces) }
    }

    /// What follows a copula: a noun, adjective or preposition phrase, and then the modifiers of the whole clause.
    fn complement(&self, part: Part<'_>) -> Vec<Piece> {
        let is_adjective = self.tree.upos(part.head) == Upos::Adj;
        let modifies_clause = |&word: &usize| match self.role(word) {
            // The clause of "that is why he left" makes a free relative.
            Role::AdverbialClause => !(self.starts_with_wh(part) && part.right.first() == Some(&word)),
            Role::ClausalSubject | Role::Subject | Role::Adverb | Role::Copula => true,
            Role::Oblique | Role::BareOblique => !is_adjective,
            Role::Conjunct => self.is_clause(word),
            _ => false,
        };
        let (right, rest) =
            part.right.split_at(part.right.iter().position(modifies_clause).unwrap_or(part.right.len()));
        [self.phrase(Part { right, ..part })].into_iter().chain(self.pieces(rest)).collect()
    }
}

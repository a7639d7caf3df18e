//! A matched clause in its surroundings: the features from which its sense is chosen.

use narabe_sbar::{clause, is_sbar};
use narabe_tree::Node;
use narabe_tree::punctuation::{Mark, mark};

use crate::verbs::Verbs;

/// The values that [`Site::position`] can have.
pub(crate) const POSITIONS: &str = "fronted complement after-object after-comma later";

/// Where a pattern matched.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The SBAR, or list, that matched.
    pub anchor: Node<'a>,
    /// The same, or the coordination of SBARs that it is a conjunct of.
    pub whole: Node<'a>,
    /// The phrase that holds the whole.
    pub parent: Node<'a>,
}

impl<'a> Site<'a> {
    /// A clause that is the whole sentence has no site.
    pub fn new(anchor: Node<'a>) -> Option<Self> {
        let whole = anchor.parent().filter(|&parent| is_sbar(parent)).unwrap_or(anchor);
        Some(Self { anchor, whole, parent: whole.parent()? })
    }

    pub fn earlier_sisters(self) -> impl Iterator<Item = Node<'a>> {
        self.parent.children().take_while(move |sister| sister.index() < self.whole.index())
    }

    pub fn forms(self, words: std::ops::Range<usize>) -> impl DoubleEndedIterator<Item = &'a str> {
        words.map(move |word| self.whole.tree().sentence().form(word))
    }

    /// The words of the parent that precede the clause.
    pub fn words_before(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.forms(self.parent.words().start..self.whole.words().start)
    }

    pub fn follows_comma(self) -> bool {
        self.forms(0..self.whole.words().start).next_back().and_then(mark) == Some(Mark::Comma)
    }

    pub fn position(self) -> &'static str {
        let is_predicate = |sister: Node| sister.label() == "VP" || sister.label() == "S";
        if self.parent.label().starts_with('S') && !self.earlier_sisters().any(is_predicate) {
            return "fronted";
        } else if self.follows_comma() {
            return "after-comma";
        }
        let mut between =
            self.earlier_sisters().filter(|sister| !sister.is_leaf() && !matches!(sister.label(), "ADVP" | "PRT"));
        match (between.next().map(Node::label), between.next()) {
            (None, _) => "complement",
            (Some("NP"), None) => "after-object",
            _ => "later",
        }
    }

    pub fn governor(self) -> &'a str {
        let verb = self.earlier_sisters().filter_map(Node::word).find(|word| word.tag().starts_with(['V', 'A']));
        match verb {
            Some(verb) if self.parent.label() == "VP" => verb.form(),
            _ => self.words_before().rfind(|form| mark(form).is_none()).unwrap_or_default(),
        }
    }

    /// Whether the clause is the complement of "be", as in "This is because ...".
    pub fn is_predicative(self) -> bool {
        let is_copula = ["be", "is", "are", "was", "were", "been", "'s", "’s"].contains(&self.governor());
        is_copula && self.parent.label() == "VP" && self.position() == "complement"
    }

    /// What the function words introduce, if that has a subject and so can be translated without them.
    pub fn finite_clause(self) -> Option<Node<'a>> {
        clause(self.anchor).filter(|clause| clause.children().any(|child| matches!(child.label(), "NP" | "S")))
    }

    /// The clause whose predicate holds this one, or that is its parent.
    fn main_clause(self) -> Option<Node<'a>> {
        let mut ancestors = std::iter::successors(Some(self.parent), |node| node.parent());
        ancestors.find(|node| node.label().starts_with('S') && node.children().any(|child| child.label() == "NP"))
    }

    pub fn subject(self) -> &'a str {
        let subject = self.main_clause().and_then(|main| main.children().filter(|child| child.label() == "NP").last());
        subject.filter(|np| np.words().len() == 1).and_then(|np| self.forms(np.words()).next()).unwrap_or_default()
    }

    pub fn main_verbs(self) -> Verbs<'a> {
        Verbs::of(self.main_clause().or(Some(self.parent)))
    }

    pub fn clause_verbs(self) -> Verbs<'a> {
        Verbs::of(clause(self.anchor))
    }
}

//! A dependency tree with no gaps in its phrases and no punctuation.

use std::ops::Range;

use narabe_tree::{NormalTree, Role, Tag, Upos};

pub struct Skeleton<'a> {
    pub tree: &'a NormalTree<'a>,
    /// The words that depend on nothing, in order.
    pub tops: Vec<usize>,
    /// Each word's dependents, in order.
    dependents: Vec<Vec<usize>>,
    /// For each word, and for the end, how many words before it are not punctuation.
    ranks: Vec<usize>,
}

/// A head with some of its dependents: those that the phrases round it have not taken.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub left: &'a [usize],
    pub head: usize,
    pub right: &'a [usize],
}

/// A word, and the ranks of the words in its phrase.
type Extent = (usize, Range<usize>);

impl<'a> Skeleton<'a> {
    pub fn new(tree: &'a NormalTree<'a>) -> Self {
        let mut ranks = vec![0; tree.len() + 1];
        for word in 0..tree.len() {
            let is_mark = tree.role(word) == Role::Punctuation && tree.children(word).len() == 0;
            ranks[word + 1] = ranks[word] + usize::from(!is_mark);
        }
        let mut skeleton = Self { tree, tops: Vec::new(), dependents: vec![Vec::new(); tree.len()], ranks };
        let mut loose = Vec::new();
        tree.heads().roots().for_each(|root| skeleton.gather(root, &mut loose));
        skeleton.tops = loose.into_iter().map(|(word, _)| word).collect();
        skeleton.tops.sort_unstable();
        skeleton
    }

    /// Gives `head` the phrases that touch it. Those that are cut off from it stay `loose`, for a head higher up.
    fn gather(&mut self, head: usize, loose: &mut Vec<Extent>) {
        if self.is_mark(head) {
            return;
        }
        let first = loose.len();
        self.tree.children(head).for_each(|child| self.gather(child, loose));
        loose[first..].sort_unstable_by_key(|(word, _)| *word);
        let middle = first + loose[first..].partition_point(|(word, _)| *word < head);
        let (mut taken, mut extent) = (middle..middle, self.ranks[head]..self.ranks[head + 1]);
        while taken.start > first && loose[taken.start - 1].1.end == extent.start {
            taken.start -= 1;
            extent.start = loose[taken.start].1.start;
        }
        while taken.end < loose.len() && loose[taken.end].1.start == extent.end {
            extent.end = loose[taken.end].1.end;
            taken.end += 1;
        }
        self.dependents[head] = loose.splice(taken, [(head, extent)]).map(|(word, _)| word).collect();
    }

    pub fn is_mark(&self, word: usize) -> bool {
        self.ranks[word] == self.ranks[word + 1]
    }

    /// `head` with all of its dependents.
    pub fn part(&self, head: usize) -> Part<'_> {
        let dependents = &self.dependents[head];
        let (left, right) = dependents.split_at(dependents.partition_point(|&word| word < head));
        Part { left, head, right }
    }

    pub fn role(&self, word: usize) -> Role {
        match self.tree.role(word) {
            // The second half of "gonna".
            Role::Marker if self.form(word) == "na" => Role::InfinitiveMarker,
            role => role,
        }
    }

    /// The first word of the phrase that `head` heads, punctuation aside.
    pub fn first_word(&self, head: usize) -> usize {
        self.part(head).left.first().map_or(head, |&first| self.first_word(first))
    }

    pub fn form(&self, word: usize) -> &str {
        self.tree.sentence().form(word)
    }

    /// The place in `words` of the first whose role passes `test`.
    pub fn find(&self, words: &[usize], test: impl Fn(Role) -> bool) -> Option<usize> {
        words.iter().position(|&word| test(self.role(word)))
    }

    /// The word's Penn tag or, if it has none, the likeliest for its universal tag.
    pub fn tag(&self, word: usize) -> Tag {
        let own = Tag::of(self.tree.sentence().word(word));
        if own != Tag::Unknown {
            return own;
        }
        let is = |words| narabe_tree::english::is_one_of(self.form(word), words);
        match self.tree.upos(word) {
            Upos::Pron | Upos::Det if is(&["which"]) || is(&["that"]) && self.opens_relative(word) => Tag::Wdt,
            Upos::Pron | Upos::Det if is(&["who", "whom", "whose", "what", "whoever", "whatever"]) => Tag::Wp,
            _ if is(&["when", "whenever", "where", "wherever", "why", "how"]) => Tag::Wrb,
            _ if self.role(word) == Role::InfinitiveMarker => Tag::To,
            Upos::Noun => Tag::Nn,
            Upos::Propn => Tag::Nnp,
            Upos::Pron => Tag::Prp,
            Upos::Verb | Upos::Aux => Tag::Vb,
            Upos::Adj => Tag::Jj,
            Upos::Part if self.role(word) == Role::Case => Tag::Pos,
            Upos::Adv | Upos::Part => Tag::Rb,
            Upos::Adp | Upos::Sconj => Tag::In,
            Upos::Det => Tag::Dt,
            Upos::Num => Tag::Cd,
            Upos::Cconj => Tag::Cc,
            Upos::Intj => Tag::Uh,
            Upos::Punct if is(&[","]) => Tag::Comma,
            Upos::Punct if is(&[".", "?", "!"]) => Tag::Stop,
            Upos::Punct => Tag::Colon,
            Upos::Sym => Tag::Sym,
            Upos::X => Tag::Fw,
        }
    }

    fn opens_relative(&self, word: usize) -> bool {
        let is_first = |verb: usize| self.dependents[verb].first() == Some(&word);
        self.tree.head(word).is_some_and(|verb| self.role(verb) == Role::RelativeClause && is_first(verb))
    }
}

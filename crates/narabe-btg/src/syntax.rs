//! The dependency tree, seen as families: a head and the phrases that depend on it.

use std::sync::LazyLock;

use narabe_linear::{Feature, hash};
use narabe_tree::{Role, Upos};

use crate::Source;
use crate::vocabulary::Token;

/// A tag's value in features. It comes from the name, so that stored models outlive changes to the enum.
pub(crate) fn upos_code(upos: Upos) -> u64 {
    static CODES: LazyLock<[u64; Upos::ALL.len()]> = LazyLock::new(|| Upos::ALL.map(|upos| hash(upos.name())));
    CODES[upos as usize]
}

/// A role's value in features, from its name likewise.
pub(crate) fn role_code(role: Role) -> u64 {
    static CODES: LazyLock<[u64; Role::ALL.len()]> = LazyLock::new(|| Role::ALL.map(|role| hash(role.name())));
    CODES[role as usize]
}

/// A word with all that depends on it, or a head alone among its dependents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrase {
    pub head: usize,
    /// Its role, or 0 for a head alone.
    pub role: u64,
    pub upos: u64,
    pub first: usize,
    pub last: usize,
    /// Its adpositions, subordinators and linkers, hashed together.
    pub marker: u64,
    /// Its auxiliaries, hashed together.
    pub auxiliaries: u64,
    /// A bit for each kind of core dependent that it has.
    pub frame: u64,
    /// Where its words lie in [`Syntax::preorder`].
    start: usize,
    pub size: usize,
}

/// Word `len` is an unseen root, whose dependents are the roots.
pub(crate) struct Syntax {
    heads: Vec<usize>,
    depths: Vec<usize>,
    /// Every word, after its head and with its phrase's other words.
    preorder: Vec<usize>,
    phrases: Vec<Phrase>,
}

impl Syntax {
    pub fn new(source: &Source, tokens: &[Token]) -> Self {
        let len = source.words.len();
        let mut syntax = Self::with_heads(source.words.iter().map(|word| word.head as usize).chain([len]).collect());
        let mut heads = syntax.heads.clone();
        // Parsers disagree on the heads of marks, so each is hung on the phrase that holds the words on both sides.
        let is_mark =
            |word: usize| matches!(source.words[word].syntax, Some((Upos::Punct, _))) && syntax.phrases[word].size == 1;
        let mut previous = None;
        for word in (0..len).filter(|&word| !is_mark(word)).chain([len]) {
            let marks = previous.map_or(0, |previous| previous + 1)..word;
            if !marks.is_empty() {
                let neighbours = previous.filter(|_| word < len);
                heads[marks].fill(neighbours.map_or(len, |previous| syntax.meet(previous, word).0));
            }
            previous = Some(word);
        }
        syntax = Self::with_heads(heads);
        for (index, word) in source.words.iter().enumerate() {
            let (upos, role) = word.syntax.unwrap_or((Upos::X, Role::Unspecified));
            (syntax.phrases[index].upos, syntax.phrases[index].role) = (upos_code(upos), role_code(role));
            let head = &mut syntax.phrases[syntax.heads[index]];
            let join = |hash: &mut u64| *hash = Feature::new(0).with(*hash).with(tokens[index].word).bits();
            match role {
                _ if role.is_introducer() || role == Role::Linker => join(&mut head.marker),
                _ if role.is_auxiliary() => join(&mut head.auxiliaries),
                _ if role.is_subject() => head.frame |= 1,
                Role::Object => head.frame |= 2,
                Role::ClausalComplement | Role::OpenComplement => head.frame |= 4,
                _ => {}
            }
        }
        syntax
    }

    fn with_heads(heads: Vec<usize>) -> Self {
        let root = heads.len() - 1;
        let (mut last_child, mut elder_sister) = (vec![None; heads.len()], vec![None; heads.len()]);
        for word in 0..root {
            elder_sister[word] = last_child[heads[word]].replace(word);
        }
        let (mut preorder, mut depths, mut stack) = (Vec::with_capacity(heads.len()), vec![0; heads.len()], vec![root]);
        let leaf = |head| Phrase {
            head,
            role: 0,
            upos: 0,
            first: head,
            last: head,
            marker: 0,
            auxiliaries: 0,
            frame: 0,
            start: 0,
            size: 1,
        };
        let mut phrases: Vec<Phrase> = (0..=root).map(leaf).collect();
        while let Some(word) = stack.pop() {
            phrases[word].start = preorder.len();
            preorder.push(word);
            for child in std::iter::successors(last_child[word], |&child| elder_sister[child]) {
                depths[child] = depths[word] + 1;
                stack.push(child);
            }
        }
        for &word in preorder[1..].iter().rev() {
            let (child, head) = (phrases[word], &mut phrases[heads[word]]);
            (head.first, head.last) = (head.first.min(child.first), head.last.max(child.last));
            head.size += child.size;
        }
        Self { heads, depths, preorder, phrases }
    }

    /// The whole phrase of `word`.
    pub fn phrase(&self, word: usize) -> &Phrase {
        &self.phrases[word]
    }

    /// The phrase that `word` depends on.
    pub fn parent(&self, word: usize) -> &Phrase {
        &self.phrases[self.heads[word]]
    }

    pub fn depth(&self, word: usize) -> usize {
        self.depths[word]
    }

    pub fn words(&self, phrase: &Phrase) -> &[usize] {
        &self.preorder[phrase.start..][..phrase.size]
    }

    /// The head of the smallest phrase that holds both words, and the members of its family that hold each.
    pub fn meet(&self, left: usize, right: usize) -> (usize, [Phrase; 2]) {
        let (mut above, mut below) = ([left, right], [left, right]);
        while above[0] != above[1] {
            let deeper = usize::from(self.depths[above[1]] > self.depths[above[0]]);
            below[deeper] = above[deeper];
            above[deeper] = self.heads[above[deeper]];
        }
        (above[0], below.map(|word| if word == above[0] { self.alone(word) } else { self.phrases[word] }))
    }

    /// Fills `members` with `head` alone and the phrases of its dependents, in source order.
    pub fn family(&self, head: usize, members: &mut Vec<Phrase>) {
        members.clear();
        let whole = &self.phrases[head];
        let mut start = whole.start + 1;
        while start < whole.start + whole.size {
            let child = self.phrases[self.preorder[start]];
            members.push(child);
            start += child.size;
        }
        if head < self.heads.len() - 1 {
            members.insert(members.partition_point(|member| member.head < head), self.alone(head));
        }
    }

    fn alone(&self, head: usize) -> Phrase {
        Phrase { role: 0, first: head, last: head, size: 1, ..self.phrases[head] }
    }
}

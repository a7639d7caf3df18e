//! Decides which words each match takes out of the sentence.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_reconstruct::{Form, Joint};
use narabe_sbar::{clause, function_words, is_sbar};
use narabe_tree::punctuation::{Mark, Pair, mark, pairs};
use narabe_tree::{Node, PhraseTree, Sentence};

use crate::closing::Closing;
use crate::rule::{FunctionWord, Role, Rule};
use crate::site::Site;
use crate::{Cluster, Patterns};

/// The language in which the parts will be joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joints {
    /// As the rules say.
    #[default]
    Japanese,
    /// Any other: every part is integral, no word is dropped, and none is added.
    Neutral,
}

/// A stretch of words that is translated apart from its host.
pub(crate) struct Cut<'a> {
    pub words: Range<usize>,
    /// The index of the cut that this one is taken out of. The sentence is cut 0.
    pub host: usize,
    pub role: Role,
    pub joint: Joint,
    /// The cluster's number and the rule's name. The sentence and a conjunct have none.
    pub cause: Option<(u32, &'a str)>,
    pub closing: Closing,
    /// The phrase that the words make up.
    top: Option<Node<'a>>,
    /// How many words other than punctuation are still its own.
    own_words: usize,
}

/// A cut that has not yet been checked against those around it.
struct Proposal<'a> {
    cut: Cut<'a>,
    /// Where it matched, unless it is a conjunct.
    site: Option<Site<'a>>,
    /// The function words that it drops, and the punctuation that loses its purpose.
    consumes: Vec<usize>,
    conjuncts: Vec<Proposal<'a>>,
}

/// The cuts of a sentence, each before those inside it, and which words they consume.
pub(crate) struct Cuts<'a> {
    pub cuts: Vec<Cut<'a>>,
    pub consumed: Vec<bool>,
    sentence: &'a Sentence,
    pairs: Vec<Pair>,
    /// For each place in the sentence, how many words other than punctuation precede it.
    words_before: Vec<u32>,
    joints: Joints,
}

impl<'a> Cuts<'a> {
    pub fn find(patterns: &'a Patterns, tree: &'a PhraseTree, joints: Joints) -> Option<Self> {
        let mut matches = matches(patterns, tree).peekable();
        matches.peek()?;
        let sentence = tree.sentence();
        let (mut words_before, mut has_brackets) = (vec![0; sentence.len() + 1], false);
        for (word, mark) in sentence.forms().map(mark).enumerate() {
            words_before[word + 1] = words_before[word] + u32::from(mark.is_none());
            has_brackets |= matches!(mark, Some(Mark::Open(_) | Mark::Quote));
        }
        let pairs = if has_brackets { pairs(sentence) } else { Vec::new() };
        let consumed = vec![false; sentence.len()];
        let mut cuts = Self { cuts: Vec::new(), consumed, sentence, pairs, words_before, joints };
        cuts.cuts.push(Cut {
            words: 0..sentence.len(),
            ..cuts.cut(0..sentence.len(), None, Role::Integral, Joint::default())
        });

        let mut queue: Vec<_> = matches.filter_map(|(site, cluster)| cuts.propose(site, cluster)).collect();
        let outermost_last = |proposal: &Proposal| (Reverse(proposal.cut.words.start), proposal.cut.words.end);
        queue.reverse();
        queue.sort_by_key(outermost_last);
        while let Some(proposal) = queue.pop() {
            for next in cuts.settle(proposal) {
                let place = queue.partition_point(|queued| outermost_last(queued) <= outermost_last(&next));
                queue.insert(place, next);
            }
        }
        (cuts.cuts.len() > 1).then_some(cuts)
    }

    /// Makes a cut if it leaves words on both sides. Returns what is to be tried because of it, or in its place.
    fn settle(&mut self, Proposal { mut cut, site, consumes, conjuncts }: Proposal<'a>) -> Vec<Proposal<'a>> {
        cut.host = self.cuts.len() - 1;
        while cut.host > 0 && self.cuts[cut.host].words.end <= cut.words.start {
            cut.host = self.cuts[cut.host].host;
        }
        let host = &self.cuts[cut.host];
        if let Some(site) = site.filter(|&site| cut.role.is_independent() && !self.can_leave(host, &cut, site)) {
            return self.propose_governed(site, cut.cause).into_iter().collect();
        }
        if self.breaks_a_unit(&cut.words) {
            return Vec::new();
        }
        let dropped = consumes.iter().filter(|&&word| !self.consumed[word] && self.is_word(word)).count();
        if cut.words.end > host.words.end || cut.own_words >= host.own_words || cut.own_words <= dropped {
            return Vec::new();
        }
        self.cuts[cut.host].own_words -= cut.own_words;
        cut.own_words -= dropped;
        consumes.into_iter().for_each(|word| self.consumed[word] = true);
        self.cuts.push(cut);
        conjuncts
    }

    fn propose(&self, site: Site<'a>, cluster: &'a Cluster) -> Option<Proposal<'a>> {
        let (name, Rule { role, function_word, joint }) = cluster.sense(site)?;
        let (role, cause) = (*role, Some((cluster.number, name)));
        let introducers = introducers(site);
        // Without its function word, "as follows" would mean something else.
        let stands_alone = !role.is_independent() || site.finite_clause().is_some();
        let drops = *function_word == FunctionWord::Dropped && stands_alone && !has_modifiers(site.whole, &introducers);
        if self.joints == Joints::Neutral && (role.is_independent() || drops && !introducers.is_empty()) {
            return self.propose_governed(site, cause);
        }

        let top = match (role, function_word) {
            (Role::Phrase, _) => site.parent,
            (_, FunctionWord::Stays) => clause(site.whole).unwrap_or(site.whole),
            _ => site.whole,
        };
        let start = if role == Role::Precedes && opens_its_clause(site) { site.parent } else { top }.words().start;
        let if_missing = !drops && *function_word != FunctionWord::Stays;
        let mut cut = self.cut(start..top.words().end, Some(top), role, Joint { if_missing, ..joint.clone() });
        cut.cause = cause;
        cut.closing = self.closing(site, role);

        let mut consumes = self.commas_around(&cut, site);
        if drops {
            for word in introducers {
                consumes.extend(std::iter::once(word).chain(Some(word + 1).filter(|&next| self.is_separator(next))));
            }
        }
        let split = cluster.split.as_ref().filter(|_| role != Role::Phrase && self.joints == Joints::Japanese);
        let conjuncts = split.map(|joint| self.propose_conjuncts(site.whole, Joint { if_missing, ..joint.clone() }));
        Some(Proposal { cut, site: Some(site), consumes, conjuncts: conjuncts.unwrap_or_default() })
    }

    /// Leaves the function word where it is, before a placeholder: "when X0".
    fn propose_governed(&self, site: Site<'a>, cause: Option<(u32, &'a str)>) -> Option<Proposal<'a>> {
        let top = site.finite_clause()?;
        let joint = Joint { form: Form::Plain, add: "こと".to_owned(), if_missing: false };
        let closing = self.closing(site, Role::Integral);
        let cut = Cut { cause, closing, ..self.cut(top.words(), Some(top), Role::Integral, joint) };
        Some(Proposal { cut, site: Some(site), consumes: Vec::new(), conjuncts: Vec::new() })
    }

    /// Each conjunct but the first, with the conjunction before it.
    fn propose_conjuncts(&self, whole: Node<'a>, joint: Joint) -> Vec<Proposal<'a>> {
        let children: Vec<_> = clause(whole).filter(|_| is_sbar(whole)).unwrap_or(whole).children().collect();
        let is_list = children.iter().any(|&child| is_semicolon(child));
        let is_conjunct = |child: &Node| child.label().starts_with('S') && !child.is_leaf();
        if !is_list && children.iter().any(|child| child.label() == "VP") {
            return Vec::new();
        }
        let stretches =
            children.split_inclusive(|child| if is_list { is_semicolon(*child) } else { is_conjunct(child) });
        let conjunct = |nodes: &[Node<'a>]| {
            let top = *nodes.iter().rfind(|node| !node.is_leaf() && (is_list || is_conjunct(node)))?;
            let words = nodes[0].words().start..nodes[nodes.len() - 1].words().end;
            let cut = self.cut(words, Some(top), Role::Follows, joint.clone());
            let consumes = cut.words.start.checked_sub(1).filter(|&word| self.is_separator(word)).into_iter().collect();
            Some(Proposal { cut, site: None, consumes, conjuncts: Vec::new() })
        };
        stretches.skip(1).filter_map(conjunct).collect()
    }

    /// A cut of these words, without the punctuation at their edges that belongs to the host.
    fn cut(&self, mut words: Range<usize>, top: Option<Node<'a>>, role: Role, joint: Joint) -> Cut<'a> {
        let own_words = self.count_words(words.clone());
        let is_loose = |word: usize, words: &Range<usize>| {
            let mut inside = self.pairs.iter().map(|pair| [*pair.words.start(), *pair.words.end()]);
            // An apostrophe that closes nothing is a possessive.
            let is_mark = !self.is_word(word) && !matches!(self.sentence.form(word), "'" | "’");
            is_mark && !inside.any(|ends| ends.contains(&word) && ends.iter().all(|end| words.contains(end)))
        };
        while !words.is_empty() && is_loose(words.end - 1, &words) {
            words.end -= 1;
        }
        while !words.is_empty() && is_loose(words.start, &words) {
            words.start += 1;
        }
        let joint = if self.joints == Joints::Neutral { Joint::default() } else { joint };
        Cut { words, host: 0, role, joint, cause: None, closing: Closing::default(), top, own_words }
    }

    fn closing(&self, site: Site<'_>, role: Role) -> Closing {
        let closing = Closing::of(site, role);
        let can_move = self.joints == Joints::Japanese && !closing.stretches().any(|words| self.breaks_a_unit(words));
        if can_move { closing } else { Closing::default() }
    }

    /// The commas that only set the clause off.
    fn commas_around(&self, cut: &Cut<'_>, site: Site<'_>) -> Vec<usize> {
        let (before, after) = (cut.words.start.wrapping_sub(1), cut.words.end);
        let is_comma = |word: usize| word < self.sentence.len() && mark(self.sentence.form(word)) == Some(Mark::Comma);
        let commas = match cut.role {
            _ if self.joints == Joints::Neutral => [None, None],
            Role::Phrase => {
                let is_subject = site.parent.parent().is_some_and(|above| above.label() == "S");
                let closes = site.follows_comma() && (is_subject || after < site.parent.words().end);
                [None, Some(after).filter(|&word| closes && is_comma(word))]
            }
            Role::Integral => [None, None],
            // A comma after a clause that ends its phrase belongs to what comes next.
            Role::Precedes | Role::Follows => [
                Some(before).filter(|&word| self.is_separator(word) && word >= site.parent.words().start),
                Some(after).filter(|&word| is_comma(word) && word + 1 < site.parent.words().end),
            ],
        };
        commas.into_iter().flatten().collect()
    }

    /// Whether a cut would part a pair of brackets, or embed a further sentence of the same line.
    fn breaks_a_unit(&self, words: &Range<usize>) -> bool {
        let parts = |pair: &Pair| words.contains(pair.words.start()) != words.contains(pair.words.end());
        let is_enclosed =
            |word| self.pairs.iter().any(|pair| words.contains(pair.words.start()) && pair.words.contains(&word));
        let ends_sentence = |word: usize| {
            !self.is_word(word)
                && matches!(self.sentence.form(word), "." | "?" | "!")
                && self.sentence.form(word + 1).starts_with(char::is_uppercase)
                && !is_enclosed(word)
        };
        self.pairs.iter().any(parts) || (words.start.saturating_sub(1)..words.end.saturating_sub(1)).any(ends_sentence)
    }

    /// Whether a clause can move to the edge of its host without changing what it modifies.
    fn can_leave(&self, host: &Cut<'_>, cut: &Cut<'_>, site: Site<'_>) -> bool {
        let is_bracketed = self.pairs.iter().any(|pair| {
            (host.words.start..cut.words.start).contains(pair.words.start()) && *pair.words.end() >= cut.words.start
        });
        if is_bracketed || site.is_predicative() {
            return false;
        } else if cut.role == Role::Follows {
            return self.count_words(site.parent.words().end..host.words.end) == 0;
        }
        let ancestors = std::iter::successors(Some(site.parent), |node| node.parent());
        ancestors.take_while(|node| host.top.is_none_or(|top| node.index() > top.index())).all(|node| {
            let mut earlier =
                node.parent().into_iter().flat_map(Node::children).take_while(|n| n.index() < node.index());
            let is_predicate = matches!(node.label(), "S" | "SINV" | "SQ" | "SBARQ" | "FRAG" | "VP" | "ADJP" | "ADVP");
            is_predicate && !earlier.any(|sister| sister.label() == node.label())
        })
    }

    fn count_words(&self, words: Range<usize>) -> usize {
        self.words_before[words.end].saturating_sub(self.words_before[words.start]) as usize
    }

    fn is_word(&self, word: usize) -> bool {
        self.count_words(word..word + 1) == 1
    }

    fn is_separator(&self, word: usize) -> bool {
        word < self.sentence.len() && matches!(self.sentence.form(word), "," | ";" | ":")
    }
}

/// Each clause or list with its cluster. The first conjunct that matches speaks for a coordination of SBARs.
fn matches<'a>(patterns: &'a Patterns, tree: &'a PhraseTree) -> impl Iterator<Item = (Site<'a>, &'a Cluster)> {
    let mut matched = Vec::new();
    let anchors = tree.nodes().filter(|node| matches!(node.label().as_bytes(), b"SBAR" | b":"));
    let anchors =
        anchors.filter_map(|node| if is_semicolon(node) { node.parent() } else { is_sbar(node).then_some(node) });
    anchors.filter_map(Site::new).filter_map(move |site| {
        if matched.contains(&site.whole.index()) {
            return None;
        }
        let cluster = patterns.cluster_of(site.anchor)?;
        matched.push(site.whole.index());
        Some((site, cluster))
    })
}

#[inline]
fn is_semicolon(node: Node<'_>) -> bool {
    node.label() == ":" && node.word().is_some_and(|word| word.form() == ";")
}

/// The function words that the pattern named, and a "that" before any other conjunct.
fn introducers(site: Site<'_>) -> Vec<usize> {
    let words = |sbar| function_words(sbar).into_iter().map(|leaf| leaf.words().start).collect::<Vec<_>>();
    let is_that = |words: &Vec<usize>| matches!(words[..], [word] if site.forms(word..word + 1).eq(["that"]));
    let conjuncts = site.whole.children().filter(|&node| is_sbar(node) && node.index() != site.anchor.index());
    words(site.anchor).into_iter().chain(conjuncts.map(words).filter(is_that).flatten()).collect()
}

/// In "ever since" and "only because", the function word cannot be dropped without stranding its modifier.
fn has_modifiers(whole: Node<'_>, introducers: &[usize]) -> bool {
    let Some(clause) = clause(whole) else { return false };
    let form = |word| whole.tree().sentence().form(word);
    (whole.words().start..clause.words().start).any(|word| !introducers.contains(&word) && mark(form(word)).is_none())
}

/// Whether only linking words precede the clause. They link the whole sentence, so they must stay in front: "But if".
fn opens_its_clause(site: Site<'_>) -> bool {
    let links = |sister: Node| matches!(sister.label(), "CC" | "ADVP" | "RB" | "INTJ" | "PP" | ",");
    site.position() == "fronted" && site.earlier_sisters().all(links)
}

//! A chunk tree as dependencies between words, labelled as nearly like UD as the tags allow.

use narabe_tree::japanese::Class;
use narabe_tree::{ChunkTree, DepTree, Heads, Link, Upos};

/// Each chunk's last content word heads it, and attaches where the chunk does. Extra roots join the last one.
/// `None` if the extra level takes the tree past the depth limit.
pub fn dependencies(tree: &ChunkTree) -> Option<DepTree> {
    let mut sentence = tree.sentence().clone();
    let main_root = tree.heads().roots().next_back();
    let (mut heads, mut labels) = (Vec::new(), Vec::new());
    for (id, chunk) in tree.chunks().iter().enumerate() {
        let content = tree.content_head(id);
        for word in chunk.words.clone() {
            let (head, label) = match tree.heads().head(id) {
                _ if word != content => (Some(content), label_in_chunk(tree.class(word))),
                Some(head) => (Some(tree.content_head(head)), label_of_chunk(tree, id, head)),
                None if Some(id) == main_root => (None, "root"),
                None => (main_root.map(|root| tree.content_head(root)), "parataxis"),
            };
            heads.push(head);
            labels.push(sentence.store(label));
            sentence.tokens_mut()[word].upos.get_or_insert(upos(tree.class(word), tree.sentence().word(word).tag()));
        }
    }
    Some(DepTree::new(sentence, Heads::new(heads).ok()?, labels))
}

fn label_in_chunk(class: Class) -> &'static str {
    match class {
        Class::Predicate | Class::Content => "compound",
        Class::Particle => "case",
        Class::Conjunctive => "mark",
        Class::Auxiliary => "aux",
        Class::Punctuation => "punct",
    }
}

fn label_of_chunk(tree: &ChunkTree, chunk: usize, head: usize) -> &'static str {
    // UD's `conj` and `appos` may only point rightwards, so Japanese treebanks use `nmod` and `advcl` for them.
    let is_argument = tree.chunks()[chunk].link == Link::Dependency;
    match (tree.final_particle(chunk), tree.is_predicate(chunk), tree.is_predicate(head)) {
        (Some("が" | "は"), false, _) if is_argument => "nsubj",
        (Some("を"), _, _) if is_argument => "obj",
        (_, true, true) => "advcl",
        (_, true, false) => "acl",
        (_, false, true) if is_argument => "obl",
        (_, false, _) => "nmod",
    }
}

fn upos(class: Class, tag: &str) -> Upos {
    let is = |name| tag.split([',', '-']).take(2).any(|field| field == name);
    match class {
        Class::Particle => Upos::Adp,
        Class::Conjunctive => Upos::Sconj,
        Class::Auxiliary => Upos::Aux,
        Class::Punctuation => Upos::Punct,
        _ if is("形容詞") || is("形状詞") || is("形容動詞語幹") => Upos::Adj,
        Class::Predicate => Upos::Verb,
        _ if is("固有名詞") || is("人名") || is("地名") || is("組織名") => Upos::Propn,
        _ if is("代名詞") || is("指示詞") => Upos::Pron,
        _ if is("数") || is("数詞") => Upos::Num,
        _ if is("副詞") => Upos::Adv,
        _ if is("連体詞") => Upos::Det,
        _ if is("接続詞") => Upos::Cconj,
        _ if is("感動詞") => Upos::Intj,
        _ if is("記号") || is("補助記号") || is("特殊") => Upos::Sym,
        Class::Content => Upos::Noun,
    }
}

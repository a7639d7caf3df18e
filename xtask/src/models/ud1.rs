//! Brings release 1.4 of Chinese GSD up to the conventions of its UD v2 releases, as its change log and dev set show them.

use narabe_tree::punctuation::pairs;
use narabe_tree::{Sentence, Upos};

use super::sources::Row;

pub fn upgrade(mut rows: Vec<Row>, sentence: &Sentence) -> Vec<Row> {
    for word in 0..rows.len() {
        head_clauses_by_the_first(&mut rows, word);
    }
    for rule in
        [promote_false_copula, mark_patient, move_conjunction, head_name_by_the_first, demote_classifier, rename]
    {
        (0..rows.len()).for_each(|word| rule(&mut rows, word));
    }
    make_function_words_leaves(&mut rows);
    attach_marks(&mut rows, sentence);
    for word in 0..rows.len() {
        let is_latin =
            |word: usize| rows.get(word).is_some_and(|row| row.form.chars().all(|c| c.is_ascii_alphanumeric()));
        rows[word].joins_next = !(is_latin(word) && is_latin(word + 1));
    }
    rows
}

fn children(rows: &[Row], head: usize) -> Vec<usize> {
    (0..rows.len()).filter(|&word| rows[word].head == Some(head)).collect()
}

fn attach(rows: &mut [Row], word: usize, head: usize, label: &str) {
    (rows[word].head, rows[word].label) = (Some(head), label.into());
}

/// Puts `child` in the place of its head, which then depends on it with `label`. Returns the old head.
fn swap_with_head(rows: &mut [Row], child: usize, label: &str) -> usize {
    let head = rows[child].head.expect("only roots have no head");
    (rows[child].head, rows[child].label) = (rows[head].head, rows[head].label.clone());
    attach(rows, head, child, label);
    head
}

/// A run of clauses was `dep` on its last. Now the first is the head, and the others are `parataxis`.
fn head_clauses_by_the_first(rows: &mut [Row], last: usize) {
    let sisters = children(rows, last);
    let clauses: Vec<_> = sisters.iter().copied().filter(|&word| rows[word].label == "dep").collect();
    let Some(&first) = clauses.first().filter(|&&first| first < last) else { return };
    swap_with_head(rows, first, "parataxis");
    clauses[1..].iter().for_each(|&clause| attach(rows, clause, first, "parataxis"));
    let latest = clauses.iter().copied().rfind(|&clause| clause < last).unwrap_or(first);
    for word in sisters.into_iter().filter(|word| *word < latest && !clauses.contains(word)) {
        rows[word].head = Some(first);
    }
}

/// Only 是 and 为 are still copulas.
fn promote_false_copula(rows: &mut [Row], word: usize) {
    if rows[word].label == "cop" && !rows[word].form.contains(['是', '为']) {
        let complement = swap_with_head(rows, word, "xcomp");
        children(rows, complement)
            .into_iter()
            .filter(|&child| child < word)
            .for_each(|child| rows[child].head = Some(word));
    }
}

/// 把 and 将 were auxiliaries. Now they mark the noun after them.
fn mark_patient(rows: &mut [Row], word: usize) {
    let Some(verb) = rows[word].head.filter(|_| rows[word].label == "aux:caus") else { return };
    if let Some(noun) = children(rows, verb).into_iter().find(|sister| (word + 1..verb).contains(sister)) {
        attach(rows, word, noun, "case");
        (rows[word].upos, rows[noun].label) = (Upos::Adp, "obl:patient".into());
    }
}

/// A conjunction belongs to the conjunct after it.
fn move_conjunction(rows: &mut [Row], word: usize) {
    let Some(first) = rows[word].head.filter(|&first| rows[word].label == "cc" && first < word) else { return };
    if let Some(next) = children(rows, first).into_iter().find(|&sister| sister > word && rows[sister].label == "conj")
    {
        rows[word].head = Some(next);
    }
}

/// A person's name is `flat`: a one-character surname, a part before a middle dot, or a name before its ordinal.
fn head_name_by_the_first(rows: &mut [Row], first: usize) {
    let is_name = |row: &Row| row.tag == "NNP";
    let Some(last) = rows[first].head.filter(|&last| last > first && is_name(&rows[last])) else { return };
    let is_person = rows[first].form.chars().count() == 1 && rows[last].form.chars().count() <= 2 && last == first + 1
        || rows[first + 1].tag == "/"
        || rows[last].form.ends_with('世') && last == first + 1;
    if is_name(&rows[first]) && rows[first].label == "nmod" && is_person {
        swap_with_head(rows, first, "flat:name");
        for child in children(rows, last) {
            rows[child].head = Some(first);
            if (first..last).contains(&child) && is_name(&rows[child]) {
                rows[child].label = "flat:name".into();
            }
        }
    }
}

/// A classifier between a number and a noun now depends on the number.
fn demote_classifier(rows: &mut [Row], word: usize) {
    if rows[word].tag != "NNB"
        || rows[word].label != "nmod"
        || rows[word].head.is_none_or(|head| head < word || is_verb(&rows[head]))
    {
        return;
    }
    match children(rows, word)[..] {
        [] => rows[word].label = "clf".into(),
        [ref others @ .., number] if number + 1 == word && rows[number].label == "nummod" => {
            let noun = rows[word].head;
            swap_with_head(rows, number, "clf");
            rows[number].label = "nummod".into();
            others.iter().for_each(|&other| rows[other].head = noun);
        }
        _ => {}
    }
}

fn is_verb(row: &Row) -> bool {
    row.upos == Upos::Verb
}

fn rename(rows: &mut [Row], word: usize) {
    let Some(head) = rows[word].head else { return };
    let (row, under_verb) = (&rows[word], is_verb(&rows[head]));
    let is_nominal = matches!(row.tag.as_str(), "NN" | "NNP" | "NNB" | "SFN" | "CD" | "PRP" | "PRD" | "WP" | "FW");
    let (label, upos) = match (row.label.as_str(), row.tag.as_str()) {
        ("dobj", _) => ("obj", None),
        ("nsubjpass", _) => ("nsubj:pass", None),
        ("csubjpass", _) => ("csubj:pass", None),
        ("auxpass", _) => ("aux:pass", Some(Upos::Aux)),
        ("case:aspect" | "aux:caus", _) => ("aux", Some(Upos::Aux)),
        ("cop", _) => ("cop", Some(Upos::Aux)),
        ("neg", _) => ("advmod", None),
        ("foreign", _) => ("flat:foreign", None),
        ("case:suff", _) => ("compound", None),
        ("case:dec" | "case:pref", _) | ("acl" | "det", "IN") => ("case", None),
        ("acl:relcl", "DEC") => ("mark:rel", Some(Upos::Sconj)),
        ("mark", "RB") => ("mark", Some(Upos::Sconj)),
        ("discourse", "UH") => ("discourse", Some(Upos::Part)),
        ("dep", _) => ("parataxis", None),
        ("det", tag) if !matches!(tag, "DT" | "PRP" | "PRD") => ("nmod", None),
        ("acl", _) if under_verb || rows[head].upos == Upos::Adj => ("advcl", None),
        ("advmod", _) if is_verb(row) => ("advcl", None),
        ("advmod", _) if is_nominal => ("obl", None),
        ("nmod", _) if under_verb => ("obl", None),
        _ => return,
    };
    rows[word].upos = upos.unwrap_or(rows[word].upos);
    rows[word].label = label.into();
}

fn make_function_words_leaves(rows: &mut [Row]) {
    for word in 0..rows.len() {
        while let Some(head) =
            rows[word].head.filter(|&head| ["case", "mark", "aux", "cop", "cc", "punct"].contains(&&*rows[head].label))
        {
            rows[word].head = rows[head].head;
        }
    }
}

/// Attaches punctuation as recent UD treebanks do. Paired brackets are left where they are.
fn attach_marks(rows: &mut [Row], sentence: &Sentence) {
    let paired: Vec<usize> = pairs(sentence).iter().flat_map(|pair| [*pair.words.start(), *pair.words.end()]).collect();
    (0..rows.len()).filter(|word| !paired.contains(word)).for_each(|word| attach_mark(rows, word));
}

/// A mark belongs to the lower of the two largest phrases that touch it.
fn attach_mark(rows: &mut [Row], mark: usize) {
    if rows[mark].label != "punct" {
        return;
    }
    let is_word = |word: &usize| rows[*word].label != "punct";
    let path = |word: usize| std::iter::successors(Some(word), |&word| rows[word].head);
    let before = (0..mark).rfind(is_word).and_then(|word| path(word).take_while(|&word| word < mark).last());
    let after = (mark..rows.len()).find(is_word).and_then(|word| path(word).take_while(|&word| word > mark).last());
    rows[mark].head = after.into_iter().chain(before).max_by_key(|&word| path(word).count()).or(rows[mark].head);
}

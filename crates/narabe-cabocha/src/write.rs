//! Trees and words as lines. Each function appends one record with its `EOS`.

use std::fmt::Write;

use narabe_tree::{ChunkTree, Sentence, Upos, Word};

use crate::syncha;

/// Appends a tree as `-f1` does, with SynCha's column if it has predicate-argument links.
pub fn write(tree: &ChunkTree, out: &mut String) {
    let links = |chunk| tree.arguments_of(chunk).unwrap_or_default();
    let mut is_argument = vec![false; tree.chunks().len()];
    (0..tree.chunks().len()).flat_map(links).for_each(|link| is_argument[link.chunk] = true);
    for (id, chunk) in tree.chunks().iter().enumerate() {
        let (start, content) = (chunk.words.start, tree.content_head(id));
        let function = tree.function_words(id).next_back().unwrap_or(content);
        let head = tree.heads().head(id).map_or(-1, |head| head as isize);
        let _ = writeln!(out, "* {id} {head}{} {}/{} 0.000000", chunk.link.letter(), content - start, function - start);
        for word in chunk.words.clone() {
            push_word(tree.sentence().word(word), out);
            let is_predicate = tree.arguments_of(id).is_some_and(|links| !links.is_empty() || tree.is_predicate(id));
            if word == content && (is_argument[id] || is_predicate) {
                let own_id = is_argument[id].then(|| format!("id=\"{}\"", id + 1));
                let kind = is_predicate.then(|| "type=\"pred\"".to_owned());
                let cases = links(id).iter().map(|link| format!("{}=\"{}\"", syncha::key(link.case), link.chunk + 1));
                out.extend(["\tO\t", &own_id.into_iter().chain(kind).chain(cases).collect::<Vec<_>>().join(" ")]);
            }
            out.push('\n');
        }
    }
    out.push_str("EOS\n");
}

/// Appends words without chunks, as MeCab does.
pub fn write_words(sentence: &Sentence, out: &mut String) {
    for word in sentence.words() {
        push_word(word, out);
        out.push('\n');
    }
    out.push_str("EOS\n");
}

/// Appends a record that is in lines, with all its columns and only its white space cleaned.
pub fn write_verbatim(record: &str, out: &mut String) {
    narabe_tree::push_lines_to_eos(record, out);
}

/// A hyphenated tag, such as UD's `助詞-格助詞`, becomes the comma-separated fields that readers expect.
fn push_word(word: Word<'_>, out: &mut String) {
    push_column(word.form(), out);
    out.push('\t');
    match word.tag() {
        "" => out.push_str(word.upos().map_or("*", japanese_tag)),
        tag if tag.contains(',') => push_column(tag, out),
        tag => {
            let lemma = if word.lemma().is_empty() || word.lemma().contains(',') { "*" } else { word.lemma() };
            let fields = tag.split('-').take(4).chain(std::iter::repeat("*")).take(6).chain([lemma]);
            push_column(&fields.collect::<Vec<_>>().join(","), out);
        }
    }
}

/// Other formats allow a tab or a line break in a word, which here would end its column. `#! ` would start a comment,
/// and U+FEFF would be dropped as a BOM.
fn push_column(text: &str, out: &mut String) {
    if text.contains(['\t', '\n']) || text.starts_with("#! ") || text.starts_with('\u{feff}') {
        return out.push_str(&text.replace(['\t', '\n', ' ', '\u{feff}'], "_"));
    }
    out.push_str(text);
}

fn japanese_tag(upos: Upos) -> &'static str {
    match upos {
        Upos::Verb => "動詞,*",
        Upos::Adj => "形容詞,*",
        Upos::Adv => "副詞,*",
        Upos::Aux => "助動詞,*",
        Upos::Adp | Upos::Part => "助詞,*",
        Upos::Sconj => "助詞,接続助詞",
        Upos::Cconj => "接続詞,*",
        Upos::Det => "連体詞,*",
        Upos::Intj => "感動詞,*",
        Upos::Punct | Upos::Sym => "記号,*",
        Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num | Upos::X => "名詞,*",
    }
}

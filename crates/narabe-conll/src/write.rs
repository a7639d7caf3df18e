//! Trees and records as CoNLL-U. Each function appends one record with its blank line.

use std::borrow::Cow;
use std::fmt::Write;

use narabe_tree::{DepTree, Sentence, Upos};

use crate::row::{self, NO_SPACE};

/// Appends a record that [`is_conllu`](crate::is_conllu), with only its white space cleaned.
pub fn write_verbatim(record: &str, out: &mut String) {
    row::comments(record).for_each(|line| out.extend([line, "\n"]));
    row::rows(record).iter().for_each(|(_, row)| push_row(&row.columns(), out));
    out.push('\n');
}

/// Appends a tree. `id` is its `sent_id`.
pub fn write(tree: &DepTree, id: usize, out: &mut String) {
    let attachment = |word| Some((tree.head(word).map_or(0, |head| head + 1), tree.label(word)));
    write_rows(tree.sentence(), id, attachment, out);
}

/// Appends words that have no tree, with `_` for their heads.
pub fn write_words(sentence: &Sentence, id: usize, out: &mut String) {
    write_rows(sentence, id, |_| None, out);
}

fn write_rows<'a>(
    sentence: &Sentence,
    id: usize,
    attachment: impl Fn(usize) -> Option<(usize, &'a str)>,
    out: &mut String,
) {
    let _ = writeln!(out, "# sent_id = {id}");
    push_text(sentence.words().map(|word| (valid(word.form()), word.joins_next())), out);
    let (mut id, mut head) = (String::new(), String::new());
    for (index, word) in sentence.words().enumerate() {
        let attachment = attachment(index);
        id.clear();
        head.clear();
        let _ = write!(id, "{}", index + 1);
        let _ = attachment.map(|(number, _)| write!(head, "{number}"));
        let (upos, label) = (word.upos().map_or("_", Upos::name), attachment.map_or("_", |(_, label)| label));
        let misc = if word.joins_next() { NO_SPACE } else { "_" };
        let [form, lemma, tag] = [word.form(), word.lemma(), word.tag()].map(valid);
        push_row(&[&id, &form, &lemma, upos, &tag, word.features(), &head, label, "_", misc], out);
    }
    out.push('\n');
}

/// CoNLL-U allows white space only singly, and inside a word. A word with any other has `_` for it.
fn valid(word: &str) -> Cow<'_, str> {
    let is_space = |c: char| c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c);
    let may_have_space = word.bytes().any(|byte| matches!(byte, 0..=b' ' | 0x80 | 0xC2 | 0xE2));
    if may_have_space && (word.split(is_space).any(str::is_empty) || word.contains(['\t', '\n', '\r'])) {
        return word.replace(is_space, "_").into();
    }
    word.into()
}

/// Appends the `# text` comment of tokens, each with whether it joins the next.
pub(crate) fn push_text(tokens: impl Iterator<Item = (impl AsRef<str>, bool)>, out: &mut String) {
    out.push_str("# text =");
    let mut joins = false;
    for (form, joins_next) in tokens {
        out.extend([if joins { "" } else { " " }, form.as_ref()]);
        joins = joins_next;
    }
    out.push('\n');
}

pub(crate) fn push_row(columns: &[&str], out: &mut String) {
    for (index, column) in columns.iter().enumerate() {
        out.push_str(if column.is_empty() { "_" } else { column });
        out.push(if index + 1 < columns.len() { '\t' } else { '\n' });
    }
}

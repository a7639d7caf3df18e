//! Predicate-argument links: `<rel>` tags in corpora, and `<格解析結果>` features in KNP's own output.

use narabe_tree::{Argument, Case, ChunkTree};

pub(crate) struct BasicPhrase<'a> {
    pub(crate) chunk: usize,
    pub(crate) features: &'a str,
}

/// Adds the links that stay inside the sentence `id`, if it is annotated at all.
pub(crate) fn annotate(tree: ChunkTree, phrases: &[BasicPhrase<'_>], id: &str) -> ChunkTree {
    let chunk_of = |phrase: &str| Some(phrases.get(phrase.parse::<usize>().ok()?)?.chunk);
    let (mut arguments, mut is_annotated) = (Vec::new(), false);
    for phrase in phrases {
        let mut add = |case: Option<Case>, chunk: Option<usize>| {
            arguments.extend(case.zip(chunk).map(|(case, chunk)| Argument { predicate: phrase.chunk, case, chunk }));
        };
        for feature in phrase.features.split('<') {
            if let Some(attributes) = feature.strip_prefix("rel") {
                is_annotated = true;
                if let Some(case) = attribute(attributes, " type=\"").and_then(case)
                    && attribute(attributes, " sid=\"") == Some(id)
                {
                    add(Some(case), attribute(attributes, " id=\"").and_then(chunk_of));
                }
            } else if let Some(frame) = feature.strip_prefix("格解析結果:") {
                is_annotated = true;
                for slot in frame.trim_end_matches(['>', ' ']).split(';') {
                    // The first slot follows the name of the case frame.
                    let fields: Vec<&str> = slot.rsplit(':').next().unwrap_or(slot).split('/').collect();
                    match fields[..] {
                        [name, _kind, _word, target, "0", ..] => add(case(name), chunk_of(target)),
                        [name, word] => add(case(name), dependent_with(&tree, phrase.chunk, word)),
                        _ => {}
                    }
                }
            }
        }
    }
    if is_annotated { tree.with_arguments(arguments) } else { tree }
}

fn attribute<'a>(attributes: &'a str, opening: &str) -> Option<&'a str> {
    attributes.split_once(opening)?.1.split('"').next()
}

fn case(name: &str) -> Option<Case> {
    match name {
        "ガ" | "ガ２" => Some(Case::Ga),
        "ヲ" => Some(Case::Wo),
        "ニ" => Some(Case::Ni),
        _ => None,
    }
}

/// `knp -simple` names an argument by its word alone.
fn dependent_with(tree: &ChunkTree, predicate: usize, named: &str) -> Option<usize> {
    let is_named = |word| tree.sentence().form(word) == named || tree.sentence().word(word).lemma() == named;
    let dependents = (named != "-" && predicate < tree.chunks().len()).then(|| tree.heads().children(predicate));
    dependents?.rfind(|&chunk| tree.chunks()[chunk].words.clone().any(is_named))
}

//! Cuts a translation where its source was divided, so that an engine can learn from clauses (Sudoh et al. 2010).

use std::cmp::Reverse;
use std::ops::Range;

use narabe_decode::PLACEHOLDER;
use narabe_divide::{Division, Item, Part};
use narabe_order::{Links, Reordering};
use narabe_tree::punctuation::{Mark, mark};

use crate::parallel::Words;

/// Particles and formal nouns that tie a clause into its host. Reconstruction looks for them after the placeholder.
const TIES: [&str; 11] = ["と", "こと", "の", "もの", "よう", "か", "が", "を", "に", "は", "も"];

/// Particles and copulas that follow a noun phrase.
const AFTER_NOUN: [&str; 15] =
    ["が", "を", "に", "は", "も", "で", "と", "へ", "の", "や", "から", "より", "など", "だ", "だっ"];
/// Endings that belong to the predicate before them, whatever they are linked to.
const INFLECTIONS: [&str; 18] = [
    "た",
    "て",
    "れ",
    "られ",
    "れる",
    "られる",
    "せ",
    "せる",
    "い",
    "いる",
    "ない",
    "なかっ",
    "ず",
    "し",
    "する",
    "さ",
    "ある",
    "あっ",
];

/// A divided source sentence.
pub(super) struct Divided {
    pub division: Division,
    /// The new order of each part's items.
    pub orders: Vec<Reordering>,
    /// Each part's words in that order, as the model sees them.
    pub sources: Vec<Words>,
}

/// A part with its share of the translation.
#[derive(Debug, PartialEq)]
pub(super) struct ClausePair<'a> {
    pub source: &'a Words,
    pub target: Vec<&'a str>,
    pub links: Links,
}

/// A clause, or the sentence, on both sides.
struct Piece {
    source: Range<usize>,
    target: Range<usize>,
    /// The piece that it was cut from.
    host: usize,
}

impl Divided {
    /// The parts with their translations, unless some clause's translation does not hang together. `links` count the
    /// source words in source order.
    pub fn cut<'a>(&'a self, target: &[&'a str], links: &Links) -> Option<Vec<ClausePair<'a>>> {
        let mut sources = vec![Vec::new(); target.len()];
        links.iter().for_each(|(source, word)| sources[word].push(source));
        // Between independent clauses, reconstruction adds a joint of its own for a consumed word.
        let consumed = self.division.consumed();
        let is_joint = |sources: &Vec<usize>| !sources.is_empty() && sources.iter().all(|word| consumed.contains(word));
        let joints: Vec<bool> = sources.iter().map(is_joint).collect();
        let pieces = self.pieces(target, &sources, &joints)?;

        let mut pairs = Vec::new();
        for ((part, order), source) in self.division.parts().iter().zip(&self.orders).zip(&self.sources) {
            let own = innermost(&pieces, &extent(part)?);
            let positions = order.positions();
            let position = |wanted: &dyn Fn(&Item) -> bool| positions[part.items.iter().position(wanted)?];
            let (mut words, mut links) = (Vec::new(), Vec::new());
            for word in pieces[own].target.clone() {
                match pieces.iter().skip(1).find(|piece| piece.host == own && piece.target.contains(&word)) {
                    Some(inner) if inner.target.start == word => {
                        let stands_for_it =
                            |item: &Item| matches!(item, Item::Placeholder(_, words) if *words == inner.source);
                        if let Some(position) = position(&stands_for_it) {
                            links.push((position, words.len()));
                            words.push(PLACEHOLDER);
                        }
                    }
                    Some(_) => {}
                    None if joints[word] && words.last() != Some(&PLACEHOLDER) => {}
                    None if is_stranded(target[word], words.last().copied()) => {}
                    None => {
                        let linked =
                            sources[word].iter().filter_map(|&source| position(&|item| *item == Item::Word(source)));
                        links.extend(linked.map(|position| (position, words.len())));
                        words.push(target[word]);
                    }
                }
            }
            pairs.push(ClausePair { source, target: words, links: links.into_iter().collect() });
        }
        pairs.iter().all(|pair| pair.links.iter().len() > 0).then_some(pairs)
    }

    /// The sentence and then its clauses, from the outside in.
    fn pieces(&self, target: &[&str], sources: &[Vec<usize>], joints: &[bool]) -> Option<Vec<Piece>> {
        let mut clauses: Vec<_> = self.division.matches().iter().map(|found| found.clause.clone()).collect();
        clauses.sort_by_key(|clause| Reverse(clause.len()));
        let mut pieces = vec![Piece { source: 0..usize::MAX, target: 0..target.len(), host: 0 }];
        for clause in clauses {
            let host = innermost(&pieces, &clause);
            let is_taken =
                |word: &usize| pieces.iter().skip(1).any(|piece| piece.host == host && piece.target.contains(word));
            let vote = |word: usize| {
                let inside = sources[word].iter().filter(|source| clause.contains(source)).count() as isize;
                if joints[word] { 0 } else { (2 * inside - sources[word].len() as isize).signum() }
            };
            let within = pieces[host].target.clone();
            let (mut span, score) = best_span(within.clone(), |word| (!is_taken(&word)).then(|| vote(word)));
            let linked = (0..target.len()).filter(|&word| vote(word) > 0).count();
            if score == 0 || score * 3 < linked * 2 {
                return None;
            }
            let is_noun = |part: &Part| part.is_noun && extent(part).as_ref() == Some(&clause);
            let is_noun = self.division.parts().iter().any(is_noun);
            let is_loose = |word: usize| sources[word].is_empty() && mark(target[word]).is_none();
            let is_ending = |&word: &usize| match is_noun {
                true => is_loose(word) && !AFTER_NOUN.contains(&target[word]),
                false => INFLECTIONS.contains(&target[word]) || is_loose(word) && !TIES.contains(&target[word]),
            };
            span.end += (span.end..within.end).take_while(|word| !is_taken(word) && is_ending(word)).count();
            // A word in kana ends what precedes it. Any other is likelier to begin the clause's first word.
            let is_start = |&word: &usize| is_loose(word) && !target[word].ends_with(|c| matches!(c, 'ぁ'..='ゖ'));
            span.start -= (within.start..span.start).rev().take_while(|word| !is_taken(word) && is_start(word)).count();
            pieces.push(Piece { source: clause, target: span, host });
        }
        Some(pieces)
    }
}

/// Whether a word only tied in a clause that was taken out before it.
fn is_stranded(word: &str, before: Option<&str>) -> bool {
    let is_comma = |word| mark(word) == Some(Mark::Comma);
    before.map_or(is_comma(word) || AFTER_NOUN.contains(&word), |before| is_comma(before) && is_comma(word))
}

fn extent(part: &Part) -> Option<Range<usize>> {
    Some(part.items.first()?.words().start..part.items.last()?.words().end)
}

fn innermost(pieces: &[Piece], words: &Range<usize>) -> usize {
    pieces.iter().rposition(|piece| piece.source.start <= words.start && words.end <= piece.source.end).unwrap_or(0)
}

/// The shortest span with the highest sum of votes, and that sum. It holds no word that has no vote.
fn best_span(within: Range<usize>, vote: impl Fn(usize) -> Option<isize>) -> (Range<usize>, usize) {
    let (mut best, mut start, mut sum) = ((0..0, 0), within.start, 0usize);
    for word in within {
        sum = vote(word).map_or(0, |vote| sum.saturating_add_signed(vote));
        if sum == 0 {
            start = word + 1;
        } else if sum > best.1 {
            best = (start..word + 1, sum);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use narabe_divide::{Joints, Patterns};

    use super::*;

    fn cut(tree: &str, target: &str, links: &str) -> Option<Vec<String>> {
        let tree = narabe_ptb::parse(tree).unwrap().tree().unwrap();
        let division = Patterns::built_in().divide(&tree, Joints::Japanese).unwrap();
        let parts = division.parts();
        let orders = parts.iter().map(|part| Reordering::identity(part.items.len())).collect();
        let sources =
            parts.iter().map(|part| Words::of(part.items.iter().map(|item| item.form(tree.sentence())))).collect();
        let divided = Divided { division, orders, sources };
        let pairs = divided.cut(&target.split(' ').collect::<Vec<_>>(), &links.parse().unwrap())?;
        Some(
            pairs
                .iter()
                .map(|pair| format!("{} / {} / {}", pair.source.line(), pair.target.join(" "), pair.links))
                .collect(),
        )
    }

    const KNOWS: &str = "(S (NP (PRP She)) (VP (VBZ knows) (SBAR (IN that) (S (NP (PRP he)) (VP (VBD left))))) (. .))";

    #[test]
    fn an_embedded_clause_leaves_a_placeholder_on_both_sides() {
        assert_eq!(
            cut(KNOWS, "彼女 は 彼 が 去っ た と 知る 。", "0-0 1-7 2-6 3-2 4-4 5-8").unwrap(),
            ["he left / 彼 が 去っ た / 0-0 1-2", "She knows X0 . / 彼女 は __clause__ と 知る 。 / 0-0 1-4 2-2 3-5"]
        );
    }

    #[test]
    fn an_independent_clause_is_taken_out_with_its_comma() {
        let tree = "(S (SBAR (IN If) (S (NP (PRP it)) (VP (VBZ rains)))) (, ,) (NP (PRP I)) (VP (VBP stay)) (. .))";
        assert_eq!(
            cut(tree, "雨 が 降る なら 、 私 は 残る 。", "0-3 2-0 2-2 4-5 5-7 6-8").unwrap(),
            ["If it rains / 雨 が 降る なら / 0-3 2-0 2-2", "I stay . / 私 は 残る 。 / 0-0 1-2 2-3"]
        );
    }

    #[test]
    fn a_noun_phrase_takes_its_unlinked_head_and_leaves_the_hosts_verb() {
        let tree =
            "(S (NP (PRP I)) (VP (VBD met) (NP (NP (DT those)) (SBAR (WHNP (WP who)) (S (VP (VBD left)))))) (. .))";
        assert_eq!(
            cut(tree, "私 は 去っ た 者 に 会っ た 。", "0-0 4-2 5-8").unwrap(),
            ["those who left / 去っ た 者 / 2-0", "I met X0 . / 私 は __clause__ に 会っ た 。 / 0-0 2-2 3-6"]
        );
    }

    #[test]
    fn a_scattered_clause_is_not_learnt_from() {
        assert_eq!(cut(KNOWS, "彼 を 彼女 は 知る 去っ た 。", "0-2 1-4 3-0 4-5 5-7"), None);
    }
}

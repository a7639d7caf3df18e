//! Pieces into a tree, with the punctuation put back.

use narabe_tree::punctuation::pairs;
use narabe_tree::{Fault, PhraseTree, PhraseTreeBuilder, Span, Token};

use crate::Piece;
use crate::skeleton::Skeleton;

/// A mark goes as high as it can, except that a bracket or quotation mark joins its partner.
pub fn write(top: &Piece, skeleton: &Skeleton<'_>) -> Result<PhraseTree, Fault> {
    let sentence = skeleton.tree.sentence();
    let mut partners: Vec<usize> = (0..sentence.len()).collect();
    for pair in pairs(sentence) {
        partners.swap(*pair.words.start(), *pair.words.end());
    }
    let builder = PhraseTreeBuilder::new(String::with_capacity(16 * sentence.len()), sentence.len());
    let mut writer = Writer { skeleton, partners, builder };
    writer.piece(top, true)?;
    Ok(writer.builder.finish())
}

struct Writer<'a> {
    skeleton: &'a Skeleton<'a>,
    /// The other half of each bracket. Any other word is its own partner.
    partners: Vec<usize>,
    builder: PhraseTreeBuilder,
}

impl Writer<'_> {
    fn piece(&mut self, piece: &Piece, is_top: bool) -> Result<(), Fault> {
        let (label, pieces) = match piece {
            Piece::Word(word) => {
                self.words_until(word + 1);
                return Ok(());
            }
            Piece::Phrase(label, pieces) => (label, pieces),
        };
        if !is_top && let (Some(first), Some(last)) = (edge(piece, <[_]>::first), edge(piece, <[_]>::last)) {
            let closes_inside = |&mark: &usize| (first..last).contains(&self.partners[mark]);
            self.words_until((self.builder.words()..first).find(closes_inside).unwrap_or(first));
        }
        let (start, label) = (self.builder.words(), self.builder.store(label));
        self.builder.open(label, Span::default())?;
        pieces.iter().try_for_each(|piece| self.piece(piece, false))?;
        let end = self.builder.words();
        let marks = (end..self.partners.len()).take_while(|&word| self.skeleton.is_mark(word));
        let last = marks.filter(|&mark| is_top || (start..end).contains(&self.partners[mark])).last();
        self.words_until(last.map_or(end, |mark| mark + 1));
        self.builder.close();
        Ok(())
    }

    fn words_until(&mut self, end: usize) {
        for index in self.builder.words()..end {
            let word = self.skeleton.tree.sentence().word(index);
            let form = self.builder.store(word.form());
            let tag = self.builder.store(self.skeleton.tag(index).name());
            self.builder.leaf(Token { tag, upos: word.upos(), joins_next: word.joins_next(), ..Token::new(form) });
        }
    }
}

/// The word at one edge of a piece.
fn edge(mut piece: &Piece, side: fn(&[Piece]) -> Option<&Piece>) -> Option<usize> {
    loop {
        match piece {
            Piece::Word(word) => return Some(*word),
            Piece::Phrase(_, pieces) => piece = side(pieces)?,
        }
    }
}

//! Coordination, which treebanks write flat: the children are cut into conjuncts before any head is sought.

use narabe_tree::{Role, Tag, Upos};

use crate::Converter;
use crate::constituent::{Category, Children, Constituent};

impl Converter<'_> {
    /// Joins `children` into a phrase whose head is that of the first conjunct.
    pub(crate) fn coordinate(&mut self, category: Category, children: &[Constituent]) -> Constituent {
        let Some(last_conjunction) = self.last_conjunction(category, children) else {
            return self.join(category, children);
        };
        let model = children[children[..last_conjunction].last_content()];
        let mut first: Option<Constituent> = None;
        // A conjunct's separators start at `start`, and its own children at `content`.
        let (mut start, mut content) = (0, 0);
        for end in 1..=children.len() {
            let is_cut = end == children.len()
                || (end <= last_conjunction && end > content && {
                    let like_model = category == Category::UnlikeCoordination || are_alike(&children[end - 1], &model);
                    self.is_conjunction(&children[end]) || (children[end].is_word(Tag::Comma) && like_model)
                });
            if !is_cut || children[content..end].iter().all(Constituent::is_punctuation) {
                continue;
            }
            let conjunct = self.join(category, &children[content..end]);
            for separator in &children[start..content] {
                let role = if separator.is_punctuation() { Role::Punctuation } else { Role::Coordinator };
                self.attach(separator, &conjunct, role);
            }
            match &first {
                Some(first) => self.attach(&conjunct, first, Role::Conjunct),
                None => first = Some(conjunct),
            }
            let is_separator = |child: &&Constituent| child.is_punctuation() || self.is_conjunction(child);
            (start, content) = (end, end + children[end..].iter().take_while(is_separator).count());
        }
        first.unwrap_or(children[0])
    }

    /// The last conjunction that has a conjunct on each side.
    fn last_conjunction(&self, category: Category, children: &[Constituent]) -> Option<usize> {
        if children.len() < 3 || matches!(category, Category::Qp | Category::Conjunction) {
            return None;
        }
        let is_content = |child: &Constituent| !child.is_punctuation() && !self.is_conjunction(child);
        let last = children.last_where(is_content)?;
        let conjunction = children[..last].last_where(|child| self.is_conjunction(child))?;
        let before = children[children[..conjunction].last_where(is_content)?];
        // In "big and red apples" the noun is no conjunct.
        let joins_modifiers = category == Category::Np
            && before.word_class() == Some(Upos::Adj)
            && children[last].tag.upos() != Upos::Adj;
        (!joins_modifiers).then_some(conjunction)
    }

    #[inline]
    fn is_conjunction(&self, child: &Constituent) -> bool {
        child.is_word(Tag::Cc)
            || child.category == Category::Conjunction
            || (child.is_word(Tag::Pu) && self.form(child) == "、")
    }
}

fn are_alike(a: &Constituent, b: &Constituent) -> bool {
    let is_noun = |child: &Constituent| matches!(child.word_class(), Some(Upos::Noun | Upos::Propn));
    (a.category == b.category && a.word_class() == b.word_class()) || (is_noun(a) && is_noun(b))
}

//! Which column holds what.

use crate::row::Row;

/// The columns of a dialect, where it has them.
#[derive(PartialEq)]
pub(crate) struct Dialect {
    pub(crate) id: Option<usize>,
    pub(crate) form: usize,
    pub(crate) lemma: Option<usize>,
    pub(crate) coarse_tag: Option<usize>,
    pub(crate) tag: Option<usize>,
    pub(crate) features: Option<usize>,
    pub(crate) head: Option<usize>,
    pub(crate) label: Option<usize>,
    pub(crate) misc: Option<usize>,
    /// Whether each column is followed by a predicted one, which stands in where the first is `_`.
    has_predictions: bool,
}

/// Also CoNLL-X, which may leave off its last two columns.
pub(crate) const CONLL_U: Dialect = Dialect {
    id: Some(0),
    form: 1,
    lemma: Some(2),
    coarse_tag: Some(3),
    tag: Some(4),
    features: Some(5),
    head: Some(6),
    label: Some(7),
    misc: Some(9),
    has_predictions: false,
};

const CORE_NLP: Dialect =
    Dialect { coarse_tag: None, tag: Some(3), features: None, head: Some(5), label: Some(6), misc: None, ..CONLL_U };

const CONLL_2009: Dialect =
    Dialect { tag: Some(4), features: Some(6), head: Some(8), label: Some(10), has_predictions: true, ..CORE_NLP };

const MALT_TAB: Dialect =
    Dialect { id: None, form: 0, lemma: None, tag: Some(1), head: Some(2), label: Some(3), ..CORE_NLP };

impl Dialect {
    /// The dialect whose rows have this many columns.
    #[inline]
    pub(crate) fn of(width: usize) -> Option<&'static Self> {
        match width {
            8..=10 => Some(&CONLL_U),
            12.. => Some(&CONLL_2009),
            7 => Some(&CORE_NLP),
            4 => Some(&MALT_TAB),
            _ => None,
        }
    }

    /// What a row says in one of these columns, with `_` as nothing.
    #[inline(always)]
    pub(crate) fn value<'a>(&self, row: &Row<'a>, column: Option<usize>) -> &'a [u8] {
        let Some(column) = column else { return &row.bytes(0)[..0] };
        let value = row.bytes(column);
        let value = if self.has_predictions && value == b"_" { row.bytes(column + 1) } else { value };
        &value[..if value == b"_" { 0 } else { value.len() }]
    }
}

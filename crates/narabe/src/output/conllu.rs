//! Any record as CoNLL-U, in source order.

use crate::{Analyzer, Error, Format, Record};

/// CoNLL-U input is written as it came, so that nothing that the trees leave out is lost.
pub(crate) fn push_conllu(record: &Record<'_>, analyzer: &Analyzer, out: &mut String) -> Result<(), Error> {
    if record.format == Format::Conll
        && record.is_intact()
        && !record.text.trim_ascii().is_empty()
        && narabe_conll::is_conllu(record.text)
    {
        narabe_conll::write_verbatim(record.text, out);
    } else if record.passes_through() {
        narabe_conll::write_words(record.sentence(), record.number, out);
    } else {
        narabe_conll::write(&*analyzer.dependencies(record)?, record.number, out);
    }
    Ok(())
}

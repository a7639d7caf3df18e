//! `parse`: each record's analysis, in the format asked for.

use std::path::PathBuf;

use narabe_io::Writer;
use narabe_order::Slot;

use crate::chunker::Chunker;
use crate::names::named_enum;
use crate::output::{push_conllu, push_joined, push_moses};
use crate::{Analyzer, Corpus, Error, FormOptions, Format, Need, Profile, Record, Tally};

named_enum! {
    /// What [`parse`] writes.
    pub enum ParseForm {
        /// The words, joined by spaces
        Tokens = "tokens",
        /// The same, escaped once for Moses
        Moses = "moses",
        /// A dependency tree in CoNLL-U
        Conllu = "conllu",
        /// A constituency tree on one line
        Ptb = "ptb",
        /// A Japanese chunk tree, as CaboCha's -f1
        Cabocha = "cabocha",
        /// English phrase chunks, with subjects and objects
        Chunks = "chunks",
        /// Words and their tags, as MeCab writes them
        Mecab = "mecab",
        /// KNP input, cleaned
        Knp = "knp",
    }
}

impl ParseForm {
    /// The form that loses least of such input.
    fn own(format: Format) -> Self {
        match format {
            Format::Text | Format::Tokens | Format::Conll => Self::Conllu,
            Format::Ptb => Self::Ptb,
            Format::Cabocha => Self::Cabocha,
            Format::Mecab => Self::Mecab,
            Format::Knp => Self::Knp,
        }
    }

    fn need(self) -> Need {
        match self {
            Self::Tokens | Self::Moses => Need::Words,
            Self::Mecab | Self::Chunks => Need::Tags,
            Self::Conllu => Need::Dependencies,
            Self::Ptb => Need::Phrases,
            Self::Cabocha | Self::Knp => Need::Chunks,
        }
    }
}

/// How [`parse`] writes.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The form. Left out, it is the input's own format, cleaned.
    pub form: Option<ParseForm>,
    /// Writes `tokens` and `moses` in lower case.
    pub lowercase: bool,
    /// The rules for `chunks`, from `train chunker`. Left out, they are the built-in ones.
    pub chunker: Option<PathBuf>,
}

/// Writes the words or the tree of each record of a corpus.
pub fn parse(corpus: Corpus, options: ParseOptions, mut output: Writer) -> Result<Tally, Error> {
    let ParseOptions { form, lowercase, chunker } = options;
    if lowercase && !matches!(form, Some(ParseForm::Tokens | ParseForm::Moses)) {
        return Err(Error::Usage("--lowercase goes with --to tokens or moses".into()));
    } else if chunker.is_some() && form != Some(ParseForm::Chunks) {
        return Err(Error::Usage("--chunker goes with --to chunks".into()));
    }
    let options = FormOptions { lowercase, ..FormOptions::default() };
    let form_for = |format| form.unwrap_or(ParseForm::own(format));
    let chunker = (form == Some(ParseForm::Chunks)).then(|| Chunker::new(chunker)).transpose()?;
    let prepare = |profile: &Profile| {
        if form == Some(ParseForm::Knp) && profile.format != Format::Knp && !profile.is_blank {
            return Err(Error::Failed("only KNP input can be written as KNP; try --to cabocha".into()));
        }
        chunker.iter().try_for_each(|_| Chunker::check_language(profile))?;
        Analyzer::new(profile, form_for(profile.format).need())
    };
    let (tally, _) = corpus.run(
        prepare,
        |analyzer, record, text: &mut String| {
            write(record, analyzer, chunker.as_ref(), form_for(record.format), &options, text)
        },
        |text| Ok(output.write_all(text)?),
    )?;
    output.finish()?;
    Ok(tally)
}

fn write(
    record: &Record<'_>,
    analyzer: &Analyzer,
    chunker: Option<&Chunker>,
    form: ParseForm,
    options: &FormOptions,
    out: &mut String,
) -> Result<(), Error> {
    let sentence = record.sentence();
    let is_own_lines =
        form == ParseForm::own(record.format) && record.is_intact() && !narabe_cabocha::is_xml(record.text.as_bytes());
    match form {
        ParseForm::Tokens => push_joined(sentence.forms(), options.lowercase, out),
        ParseForm::Moses => push_moses(record, (0..sentence.len()).map(Slot::Word), options, out),
        ParseForm::Ptb if record.passes_through() => narabe_ptb::write_words(sentence, out),
        ParseForm::Ptb => narabe_ptb::write(&*analyzer.phrases(record)?, out),
        ParseForm::Conllu => push_conllu(record, analyzer, out)?,
        ParseForm::Chunks => chunker.iter().try_for_each(|chunker| chunker.write(record, out))?,
        ParseForm::Knp => narabe_knp::write_verbatim(record.text, out),
        ParseForm::Cabocha | ParseForm::Mecab if is_own_lines => narabe_cabocha::write_verbatim(record.text, out),
        ParseForm::Cabocha if !record.passes_through() => narabe_cabocha::write(&*analyzer.chunks(record)?, out),
        ParseForm::Cabocha | ParseForm::Mecab => narabe_cabocha::write_words(sentence, out),
    }
    if matches!(form, ParseForm::Tokens | ParseForm::Moses | ParseForm::Ptb | ParseForm::Chunks) {
        out.push('\n');
    }
    Ok(())
}

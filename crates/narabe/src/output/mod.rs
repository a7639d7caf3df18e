//! The forms in which a reordered record is written.

mod conllu;
mod explain;
mod links;
mod subwords;
mod words;

use std::borrow::Cow;

pub(crate) use conllu::push_conllu;
use narabe_order::{Reordering, Slot, Trace};
pub(crate) use words::{push_joined, push_json_strings, push_moses};

use crate::names::named_enum;
use crate::{Analyzer, Error, Language, Need, Record};

named_enum! {
    /// What is written for each record.
    pub enum Form {
        /// The output words, joined by spaces
        Text = "text",
        /// The same, escaped once for Moses
        Moses = "moses",
        /// The source words, which order and positions count
        Tokens = "tokens",
        /// For each output position, the source index, from 0 (inserted words are left out)
        Order = "order",
        /// For each source word, its output position, from 0 (-1 if it is deleted)
        Positions = "positions",
        /// A JSON object with tokens, output and order
        Jsonl = "jsonl",
        /// The sentence as renumbered CoNLL-U
        Conllu = "conllu",
        /// The word links of --links, from the output words
        Links = "links",
        /// The order after each rule that fired
        Explain = "explain",
    }
}

impl Form {
    /// What must be known of a record to write it so.
    pub(crate) fn need(self) -> Need {
        if self == Self::Conllu { Need::Dependencies } else { Need::Words }
    }
}

/// Settings of the forms.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FormOptions {
    /// Writes words in lower case, in every form but `conllu`.
    pub lowercase: bool,
    /// Writes `<wall/>` between clauses, in `moses`.
    pub walls: bool,
    /// Writes `<zone>` round spans that must stay whole, in `moses`.
    pub zones: bool,
    /// Keeps inserted particles, in `conllu`.
    pub conllu_particles: bool,
    /// Keeps the words of a multiword token together, in `conllu`.
    pub keep_multiword: bool,
    /// Lines the words up in columns by their width on a terminal, in `explain`.
    pub columns: bool,
}

impl FormOptions {
    /// Refuses a setting that none of `forms` would heed.
    pub(crate) fn check_for(&self, forms: &[Form]) -> Result<(), Error> {
        let settings = [
            (self.walls, "--walls", Form::Moses),
            (self.zones, "--zones", Form::Moses),
            (self.conllu_particles, "--conllu-particles", Form::Conllu),
            (self.keep_multiword, "--keep-multiword", Form::Conllu),
        ];
        match settings.iter().find(|(is_set, _, form)| *is_set && !forms.contains(form)) {
            Some((_, flag, form)) => Err(Error::Usage(format!("{flag} goes with --to {form}"))),
            None => Ok(()),
        }
    }
}

/// A record with its order, ready to be written in any form.
pub(crate) struct Entry<'a> {
    pub(crate) record: &'a Record<'a>,
    pub(crate) analyzer: &'a Analyzer,
    pub(crate) order: &'a Reordering,
    pub(crate) trace: &'a Trace,
    pub(crate) options: &'a FormOptions,
}

impl Entry<'_> {
    /// Appends the record with its line end.
    pub(crate) fn write(&self, form: Form, out: &mut String) -> Result<(), Error> {
        let (sentence, order, lowercase) = (self.record.sentence(), self.order, self.options.lowercase);
        let output = order.words(|word| sentence.form(word));
        match form {
            Form::Text => push_joined(output, lowercase, out),
            Form::Moses => push_moses(self.record, self.marked_up().slots(), self.options, out),
            Form::Tokens => push_joined(sentence.forms(), lowercase, out),
            Form::Order => push_numbers(order.order().map(Some), " ", "", out),
            Form::Positions => push_numbers(subwords::positions(self.record, order)?.into_iter(), " ", "-1", out),
            Form::Jsonl => {
                out.push_str("{\"tokens\":");
                push_json_strings(sentence.forms(), lowercase, out);
                out.push_str(",\"output\":");
                push_json_strings(output, lowercase, out);
                out.push_str(",\"order\":[");
                push_numbers(order.sources(), ",", "null", out);
                out.push_str("]}");
            }
            Form::Conllu => return self.write_conllu(out),
            Form::Links => links::push(self, out)?,
            Form::Explain => explain::push(self, out),
        }
        out.push('\n');
        Ok(())
    }

    fn marked_up(&self) -> Cow<'_, Reordering> {
        let (sentence, mut order) = (self.record.sentence(), Cow::Borrowed(self.order));
        if self.options.walls && self.analyzer.profile().language == Some(Language::Chinese) {
            order = Cow::Owned(narabe_layout::with_walls(&order, &narabe_split::clause_starts(sentence)));
        }
        if self.options.zones { Cow::Owned(narabe_layout::with_zones(sentence, &order)) } else { order }
    }

    fn write_conllu(&self, out: &mut String) -> Result<(), Error> {
        let mut source = String::with_capacity(self.record.text.len() + 2);
        push_conllu(self.record, self.analyzer, &mut source)?;
        let is_kept = |slot: &Slot<'_>| self.options.conllu_particles || !matches!(slot, Slot::Inserted(_));
        let order = Reordering::new(self.order.source_len(), self.order.slots().filter(is_kept));
        let mut order = order.map_err(|error| self.record.error(error))?;
        if self.options.keep_multiword {
            order = narabe_conll::keep_multiword_tokens_whole(&source, &order);
        }
        narabe_conll::write_reordered(&source, &order, out);
        Ok(())
    }
}

fn push_numbers(numbers: impl Iterator<Item = Option<usize>>, separator: &str, missing: &str, out: &mut String) {
    let mut digits = itoa::Buffer::new();
    for (index, number) in numbers.enumerate() {
        out.push_str(if index == 0 { "" } else { separator });
        out.push_str(number.map_or(missing, |number| digits.format(number)));
    }
}

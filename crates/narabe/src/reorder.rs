//! The main job: each record into its new order.

use std::fmt;

use narabe_io::Writer;
use narabe_order::{Reordering, Trace};
use narabe_tree::Sentence;

use crate::methods::Method;
use crate::output::{Entry, push_joined};
use crate::{Analyzer, Corpus, Error, Form, FormOptions, MethodInfo, MethodOptions, Need, Profile, Record, Tally};

/// A method with the analysis that it needs, set up for one kind of input. Threads can share it.
pub struct Reorderer {
    info: &'static MethodInfo,
    method: Box<dyn Method>,
    analyzer: Analyzer,
}

impl Reorderer {
    /// Sets up the chosen method, or the best one for such input.
    pub fn new(options: &MethodOptions, profile: &Profile) -> Result<Self, Error> {
        Self::needing(options, profile, Need::Words)
    }

    /// The same, for a job that needs more of each record than the method may.
    pub fn needing(options: &MethodOptions, profile: &Profile, need: Need) -> Result<Self, Error> {
        let info = match &options.method {
            Some(name) => MethodInfo::named(name)?,
            None if profile.is_blank => MethodInfo::named("none")?,
            None => options.implied_method().map_or_else(|| MethodInfo::best_for(profile), Ok)?,
        };
        if !info.is_for(profile.language.as_ref()) {
            let (languages, found) = (info.languages.join(" or "), profile.known_language()?);
            let remedy = "choose another --method, or correct the language with --lang";
            return Err(Error::Failed(format!(
                "method {} is for {languages}, but this is {found}; {remedy}",
                info.name
            )));
        }
        let method = if profile.is_blank {
            (MethodInfo::named("none")?.build)(options, profile)?
        } else {
            options.check_for(info)?;
            (info.build)(options, profile)?
        };
        let analyzer = Analyzer::new(profile, method.need().max(need))?;
        Ok(Self { info, method, analyzer })
    }

    /// The method's row in the table.
    pub fn info(&self) -> &'static MethodInfo {
        self.info
    }

    /// The new order of a record's words. One whose parse failed keeps its order.
    pub fn reorder(&self, record: &Record<'_>, trace: &mut Trace) -> Result<Reordering, Error> {
        if record.passes_through() {
            return Ok(Reordering::identity(record.sentence().len()));
        }
        self.method.reorder(record, &self.analyzer, trace)
    }

    /// Reads, analyses and reorders one record.
    pub fn reorder_text(&self, text: &str) -> Result<Reordered, Error> {
        let record = self.analyzer.record(text)?;
        Ok(Reordered { order: self.reorder(&record, &mut Trace::off())?, sentence: record.sentence().clone() })
    }
}

impl AsRef<Analyzer> for Reorderer {
    fn as_ref(&self) -> &Analyzer {
        &self.analyzer
    }
}

/// The method, with its model and what it has counted so far.
impl fmt::Display for Reorderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "method {}", self.info.name)?;
        self.analyzer.model().iter().try_for_each(|model| write!(f, ", {model}"))?;
        self.method.remarks().iter().try_for_each(|remark| write!(f, ", {remark}"))
    }
}

/// A sentence with its new order. It displays as the output words, joined by spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Reordered {
    /// The source words.
    pub sentence: Sentence,
    /// Their new order.
    pub order: Reordering,
}

impl fmt::Display for Reordered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        push_joined(self.order.words(|word| self.sentence.form(word)), false, &mut text);
        f.write_str(&text)
    }
}

/// What [`reorder`] did.
#[derive(Clone, Debug)]
pub struct ReorderReport {
    /// The records.
    pub tally: Tally,
    /// The method used for each kind of input, with its model and counts.
    pub methods: Vec<String>,
}

impl fmt::Display for ReorderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.tally, self.methods.join("; "))
    }
}

/// Reorders a corpus into one or more outputs in one pass. No file appears unless all went well.
pub fn reorder(
    corpus: Corpus,
    method: &MethodOptions,
    outputs: Vec<(Form, Writer)>,
    options: &FormOptions,
) -> Result<ReorderReport, Error> {
    let (forms, mut writers): (Vec<Form>, Vec<Writer>) = outputs.into_iter().unzip();
    options.check_for(&forms)?;
    if corpus.options.subwords.is_some() && !forms.contains(&Form::Positions) {
        return Err(Error::Usage("--subwords goes with --to positions".into()));
    }
    let is_traced = forms.contains(&Form::Explain);
    let need = forms.iter().map(|form| form.need()).max().unwrap_or(Need::Words);
    let (tally, reorderers) = corpus.run(
        |profile| Reorderer::needing(method, profile, need),
        |reorderer, record, texts: &mut Vec<String>| {
            let mut trace = if is_traced { Trace::on() } else { Trace::off() };
            let order = reorderer.reorder(record, &mut trace)?;
            let entry = Entry { record, analyzer: &reorderer.analyzer, order: &order, trace: &trace, options };
            texts.resize_with(forms.len(), || String::with_capacity(16 << 10));
            forms.iter().zip(texts).try_for_each(|(form, text)| entry.write(*form, text))
        },
        |texts| Ok(writers.iter_mut().zip(texts).try_for_each(|(writer, text)| writer.write_all(text))?),
    )?;
    Writer::finish_all(writers)?;
    Ok(ReorderReport { tally, methods: reorderers.iter().map(Reorderer::to_string).collect() })
}

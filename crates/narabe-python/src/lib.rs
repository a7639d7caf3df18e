//! The native half of the Python package. Options and reports cross as JSON, and all work is the pipeline's.

mod convert;

use narabe::clauses::Plan;
use narabe::in_memory::{self, BatchReorderer};
use narabe::translate::{EngineOptions, TranslateOptions, from_fn};
use narabe::{AlignOptions, Corpus, Form, LinkFiles, Named, ParallelCorpus, Source, Symmetrization, Tally};
use pyo3::prelude::*;

use crate::convert::{NarabeError, UsageError, corpus, from_json, raised, to_json, unlocked};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A result, and a warning if some records failed.
type Counted<T> = (T, Option<String>);

fn counted<T>((result, tally): (T, Tally)) -> Counted<T> {
    (result, (tally.failed + tally.unreadable > 0).then(|| tally.to_string()))
}

#[pyclass(frozen)]
struct Reorderer(BatchReorderer);

#[pymethods]
impl Reorderer {
    #[new]
    fn new(method: &str, forms: &str) -> PyResult<Self> {
        BatchReorderer::new(from_json(method)?, from_json(forms)?).map(Self).map_err(raised)
    }

    fn reorder(
        &self,
        py: Python<'_>,
        records: Vec<String>,
        input: &str,
        form: &str,
        threads: Option<usize>,
    ) -> PyResult<Counted<Vec<String>>> {
        let corpus = corpus(records, input)?;
        unlocked(py, threads, || self.0.reorder(corpus, Form::from_name(form)?).map(counted))
    }
}

#[pyfunction]
fn read(py: Python<'_>, path: std::path::PathBuf, input: &str, encoding: &str) -> PyResult<Vec<String>> {
    let mut corpus = Corpus::files(&[path], from_json(input)?);
    corpus.options.encoding = encoding.parse().map_err(UsageError::new_err)?;
    unlocked(py, None, || in_memory::records(corpus))
}

#[pyfunction]
fn mine(py: Python<'_>, records: Vec<String>, input: &str, threads: Option<usize>) -> PyResult<Counted<String>> {
    let corpus = corpus(records, input)?;
    unlocked(py, threads, || narabe::clauses::mine(corpus).map(|(mined, tally)| counted((to_json(&mined), tally))))
}

#[pyfunction]
fn merge_counts(py: Python<'_>, shards: Vec<String>) -> PyResult<String> {
    let shards = Corpus::text(shards.join("\n"), Default::default());
    unlocked(py, None, || narabe::clauses::merge_counts(shards).map(|mined| to_json(&mined)))
}

#[pyfunction]
fn divide(
    py: Python<'_>,
    records: Vec<String>,
    input: &str,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Counted<String>> {
    let (corpus, options) = (corpus(records, input)?, from_json(options)?);
    unlocked(py, threads, || {
        in_memory::divide(corpus, &options).map(|(plans, tally)| counted((to_json(&plans), tally)))
    })
}

/// The sentence, and what had to be patched in it.
#[pyfunction]
fn reconstruct(plan: &str, translations: Vec<String>) -> PyResult<(String, Vec<String>)> {
    let parts: Vec<&str> = translations.iter().map(|part| part.trim()).collect();
    let joined =
        from_json::<Plan>(plan)?.reconstruct(&parts).map_err(|error| NarabeError::new_err(error.to_string()))?;
    Ok((joined.text, joined.damage.iter().map(|damage| format!("{}; {}", damage.harm, damage.harm.patch())).collect()))
}

/// `engine` is the JSON of a built-in engine's options, or a function from a list of texts to their translations.
#[pyfunction]
fn translate(
    records: Vec<String>,
    input: &str,
    engine: Bound<'_, PyAny>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Counted<String>> {
    let (py, corpus, mut options) = (engine.py(), corpus(records, input)?, from_json::<TranslateOptions>(options)?);
    let exception = std::sync::OnceLock::new();
    let (built_in, function) = (engine.extract::<String>().ok(), engine.unbind());
    let call = |texts: &[&str]| {
        let answers = Python::attach(|py| function.call1(py, (texts,))?.extract::<Vec<String>>(py));
        answers.map_err(|error| exception.get_or_init(|| error).to_string().into())
    };
    let engine = match built_in {
        Some(json) => from_json::<EngineOptions>(&json)?.open(&mut options).map_err(raised)?,
        None => Box::new(from_fn("python", call)) as Box<dyn narabe::translate::Engine + '_>,
    };
    let (plans, tally) = unlocked(py, threads, || in_memory::prepare_translation(corpus, &options))?;
    let translations = py.detach(|| in_memory::translate(plans, &*engine, &options));
    // The function's own exception says more than our report of it.
    let translations =
        translations.map_err(|error| exception.get().map_or_else(|| raised(error), |own| own.clone_ref(py)))?;
    Ok(counted((to_json(&translations), tally)))
}

type Side = (Vec<String>, String);
type Pair = (String, String, Vec<(usize, usize)>);

#[pyfunction]
fn align(
    py: Python<'_>,
    source: Side,
    target: Side,
    method: &str,
    symmetrization: &str,
    threads: Option<usize>,
) -> PyResult<Vec<Pair>> {
    let side = |(records, input): Side| PyResult::Ok((Source::Records(records), from_json(&input)?));
    let corpus = ParallelCorpus { source: side(source)?, target: side(target)? };
    let symmetrization = Symmetrization::from_name(symmetrization).map_err(raised)?;
    let options = AlignOptions { symmetrization, method: from_json(method)?, ..AlignOptions::default() };
    unlocked(py, threads.or(Some(0)), || {
        let aligned = narabe::align(corpus, &options)?;
        Ok(aligned
            .pairs()
            .map(|(source, target, links)| (source.into(), target.into(), links.iter().collect()))
            .collect())
    })
}

#[pyfunction]
fn score_order(
    py: Python<'_>,
    reordered: Vec<String>,
    links: Vec<String>,
    tokens: Vec<String>,
    swap: bool,
    one_based: bool,
) -> PyResult<String> {
    let links = LinkFiles { links: Source::Records(links), tokens: Source::Records(tokens), swap, one_based };
    let score = || narabe::score_order(Source::Records(reordered), &links, Default::default(), false);
    unlocked(py, None, || Ok(to_json(&score()?)))
}

#[pyfunction]
fn score_translation(
    py: Python<'_>,
    hypotheses: Vec<String>,
    references: Vec<Vec<String>>,
    baseline: Option<Vec<String>>,
    options: &str,
) -> PyResult<String> {
    let (references, options) = (references.into_iter().map(Source::Records).collect(), from_json(options)?);
    let score =
        || narabe::score_translation(Source::Records(hypotheses), references, baseline.map(Source::Records), &options);
    unlocked(py, Some(0), || Ok(to_json(&score()?)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        NarabeError, Reorderer, UsageError, align, divide, merge_counts, mine, read, reconstruct, score_order,
        score_translation, translate,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! `show`: a page with a sheet for each record.

mod sheet;

use std::path::PathBuf;

use narabe_io::Writer;
use narabe_view::Sheet;

use crate::clauses::{DivideOptions, Divider};
use crate::input::side_file::SideFile;
use crate::{Analyzer, Corpus, Error, MethodOptions, Profile, ReorderReport, Reorderer};

/// The most sentences on a page.
const MAX_SENTENCES: usize = 20_000;

/// What a page shows.
#[derive(Clone, Debug, Default)]
pub struct ShowOptions {
    /// The methods to set side by side. With none, it is the one that `settings` choose.
    pub methods: Vec<String>,
    /// Their settings. Each method gets those that it takes.
    pub settings: MethodOptions,
    /// The translations, a line a record, split into the words that the corpus' links count.
    pub target: Option<PathBuf>,
    /// How to divide the sentences, if their clauses are to be drawn.
    pub divide: Option<DivideOptions>,
}

/// The methods for one kind of input. They share each record, and so the words that it is split into.
struct Viewer {
    reorderers: Vec<Reorderer>,
    divider: Option<Divider>,
}

impl AsRef<Analyzer> for Viewer {
    fn as_ref(&self) -> &Analyzer {
        let analyzers = self.reorderers.iter().map(AsRef::as_ref).chain(self.divider.as_ref().map(AsRef::as_ref));
        analyzers.max_by_key(|analyzer: &&Analyzer| analyzer.need()).expect("there is a method")
    }
}

/// Writes one self-contained HTML page.
pub fn show(corpus: Corpus, options: &ShowOptions, mut page: Writer) -> Result<ReorderReport, Error> {
    let methods = options.settings.shared_out(&options.methods)?;
    let mut targets = options.target.as_ref().map(|path| SideFile::open(path, corpus.options.encoding)).transpose()?;
    let prepare = |profile: &Profile| {
        let reorderers = methods.iter().map(|method| Reorderer::new(method, profile)).collect::<Result<_, _>>()?;
        Ok(Viewer {
            reorderers,
            divider: options.divide.as_ref().map(|divide| Divider::new(divide, profile)).transpose()?,
        })
    };
    let mut text = narabe_view::opening();
    let (tally, viewers) = corpus.run(
        prepare,
        |viewer, record, sheets: &mut Vec<Sheet>| {
            if record.number > MAX_SENTENCES {
                return Err(record.error(format_args!("a page holds at most {MAX_SENTENCES} sentences; show a sample")));
            }
            viewer.sheet(record).map(|sheet| sheets.push(sheet))
        },
        |sheets| {
            for mut sheet in sheets {
                add_target(&mut sheet, targets.as_mut())?;
                sheet.push_to(&mut text);
            }
            Ok(page.write_all(std::mem::take(&mut text))?)
        },
    )?;
    targets.map_or(Ok(()), SideFile::finish)?;
    page.write_all(text + &narabe_view::closing())?;
    page.finish()?;
    let reorderers = viewers.iter().flat_map(|viewer| &viewer.reorderers);
    Ok(ReorderReport { tally, methods: reorderers.map(Reorderer::to_string).collect() })
}

/// Without translations, the links' own numbers stand for the words that they reach.
fn add_target(sheet: &mut Sheet, targets: Option<&mut SideFile>) -> Result<(), Error> {
    let Some(targets) = targets else {
        if let Some(target) = &mut sheet.target {
            let mut reached: Vec<usize> = target.links.iter().map(|&(_, word)| word).collect();
            reached.sort_unstable();
            reached.dedup();
            target.links.iter_mut().for_each(|(_, word)| *word = reached.partition_point(|other| other < word));
            target.words = reached.iter().map(usize::to_string).collect();
        }
        return Ok(());
    };
    let (line, target) = (targets.next()?, sheet.target.get_or_insert_default());
    target.words = line.text.split_ascii_whitespace().map(String::from).collect();
    match target.links.iter().find(|(_, word)| *word >= target.words.len()) {
        Some((_, word)) => Err(line.error(format_args!(
            "a link names target word {word}, but this line has {} words; split it as the links count it",
            target.words.len()
        ))),
        None => Ok(()),
    }
}

//! `head-final`, with the counts that its summary gives.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use narabe_head_final::{HeadFinal, Particles, Source};
use narabe_order::{Reordering, Slot, Trace};

use crate::methods::Method;
use crate::{Analyzer, Error, Language, MethodOptions, Need, Profile, Record};

/// How many clashes with a particle are named. All are counted.
const NAMED_CLASHES: usize = 5;

struct Counted {
    method: HeadFinal,
    sentences: AtomicUsize,
    clauses: AtomicUsize,
    clashes: AtomicUsize,
}

pub(super) fn build(options: &MethodOptions, profile: &Profile) -> Result<Box<dyn Method>, Error> {
    let source = if *profile.known_language()? == Language::Chinese { Source::Chinese } else { Source::English };
    if options.delete_articles && source == Source::Chinese {
        return Err(Error::Usage("--delete-articles is for en, but this is zh".into()));
    } else if options.coordination && source == Source::English {
        return Err(Error::Usage(
            "--coordination is for zh, but this is en, whose conjuncts always keep their order".into(),
        ));
    }
    let particles = match (&options.particles, options.no_particles) {
        (None, true) => None,
        (None, false) => Some(Particles::of(source)),
        (Some(names), false) => Some(names.parse::<Particles>().map_err(|error| Error::Usage(error.to_string()))?),
        (Some(_), true) => return Err(Error::Usage("give --particles or --no-particles, not both".into())),
    };
    let method = HeadFinal {
        source,
        particles,
        delete_articles: options.delete_articles,
        // The method's name asks for its paper's rules. No name asks for the best.
        coordination: options.coordination || options.method.is_none(),
        keep_wholes: !options.break_spans,
    };
    Ok(Box::new(Counted { method, sentences: 0.into(), clauses: 0.into(), clashes: 0.into() }))
}

impl Method for Counted {
    fn need(&self) -> Need {
        Need::NormalForm
    }

    fn reorder(&self, record: &Record<'_>, analyzer: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        let order = analyzer.with_normal_form(record, |tree| self.method.reorder(tree, trace))?;
        if self.method.source == Source::Chinese {
            self.sentences.fetch_add(1, Relaxed);
            self.clauses.fetch_add(1 + order.slots().filter(|&slot| slot == Slot::Wall).count(), Relaxed);
        }
        if let Some(word) = self.method.particles.as_ref().and_then(|particles| particles.clash(record.sentence()))
            && self.clashes.fetch_add(1, Relaxed) < NAMED_CLASHES
        {
            tracing::warn!(
                "{}",
                record.error(format_args!("the word `{word}` is also a particle; rename them with --particles"))
            );
        }
        Ok(order)
    }

    fn remarks(&self) -> Vec<String> {
        let [sentences, clauses, clashes] =
            [&self.sentences, &self.clauses, &self.clashes].map(|count| count.load(Relaxed));
        let split = (sentences > 0).then(|| format!("{sentences} sentences split into {clauses} clauses"));
        let clashes = (clashes > 0).then(|| format!("{clashes} with a word that is also a particle"));
        split.into_iter().chain(clashes).collect()
    }
}

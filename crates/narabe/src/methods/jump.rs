//! `jump`, which needs tags and no parse.

use narabe_jump::{Jump, Structure, Window};
use narabe_order::{Reordering, Trace};

use crate::chunker::Chunker;
use crate::methods::Method;
use crate::{Analyzer, Error, MethodOptions, Need, Profile, Record};

struct Chunked {
    method: Jump,
    chunker: Chunker,
}

pub(super) fn build(options: &MethodOptions, _: &Profile) -> Result<Box<dyn Method>, Error> {
    let structure = options.structure.as_deref().map_or_else(|| Ok(Structure::default()), str::parse);
    let structure = structure.map_err(|error| Error::Usage(error.to_string()))?;
    let window = match options.jump {
        None | Some(1) => Window::Two,
        Some(2) => Window::Three,
        Some(other) => return Err(Error::Usage(format!("--jump is 1 or 2, not {other}"))),
    };
    Ok(Box::new(Chunked { method: Jump { structure, window }, chunker: Chunker::new(options.chunker.clone())? }))
}

impl Method for Chunked {
    fn need(&self) -> Need {
        Need::Tags
    }

    fn reorder(&self, record: &Record<'_>, _: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        let (sentence, phrases) = self.chunker.phrases(record)?;
        Ok(self.method.reorder(&sentence, &phrases, trace).into())
    }

    fn remarks(&self) -> Vec<String> {
        vec![self.chunker.to_string()]
    }
}

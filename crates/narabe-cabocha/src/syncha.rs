//! SynCha's predicate-argument column, in the later style (`type="pred" ga="1"`) and the older (`EVENT:GA=1`).

use narabe_tree::{Argument, Case};
use nom::character::complete::{alpha1, alphanumeric1, char};
use nom::combinator::opt;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

#[derive(Default)]
pub(crate) struct Annotation {
    has_predicate: bool,
    /// Each id, and the chunk that carries it.
    ids: Vec<(u32, usize)>,
    /// Each predicate's chunk, a case, and the id of its argument.
    references: Vec<(usize, Case, u32)>,
}

impl Annotation {
    /// Notes what the extra columns of a word in `chunk` say.
    #[inline]
    pub(crate) fn read(&mut self, columns: &str, chunk: usize) {
        if memchr::memchr(b'=', columns.as_bytes()).is_none() {
            return;
        }
        for (_, (key, value)) in columns.split([' ', '\t', ',', ':']).flat_map(attribute) {
            let case = match (key.to_ascii_lowercase().as_str(), value.parse()) {
                ("type", _) => None,
                ("ga", Ok(id)) => Some((Case::Ga, id)),
                ("o" | "wo", Ok(id)) => Some((Case::Wo, id)),
                ("ni", Ok(id)) => Some((Case::Ni, id)),
                ("id", Ok(id)) => {
                    self.ids.push((id, chunk));
                    continue;
                }
                _ => continue,
            };
            self.has_predicate = true;
            self.references.extend(case.map(|(case, id)| (chunk, case, id)));
        }
    }

    /// The links, if the sentence is annotated. An id from an earlier sentence gives none.
    pub(crate) fn into_arguments(mut self) -> Option<Vec<Argument>> {
        self.ids.sort_unstable();
        let resolve = |&(predicate, case, id): &(usize, Case, u32)| {
            let found = self.ids.binary_search_by_key(&id, |&(id, _)| id).ok()?;
            Some(Argument { predicate, case, chunk: self.ids[found].1 })
        };
        self.has_predicate.then(|| self.references.iter().filter_map(resolve).collect())
    }
}

fn attribute(text: &str) -> IResult<&str, (&str, &str), ()> {
    separated_pair(alpha1, char('='), delimited(opt(char('"')), alphanumeric1, opt(char('"')))).parse(text)
}

/// The key that SynCha writes for a case.
pub(crate) fn key(case: Case) -> &'static str {
    match case {
        Case::Ga => "ga",
        Case::Wo => "o",
        Case::Ni => "ni",
    }
}

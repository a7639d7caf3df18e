//! Tree fragments, in the notation of the paper.

use std::fmt;
use std::str::FromStr;

use narabe_tree::{PhraseTree, PhraseTreeBuilder, Span, Token};
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{all_consuming, cut, fail, opt};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

/// Far more than any pattern needs, and safe to recurse through.
const MAX_DEPTH: usize = 64;

/// A piece of a tree, such as `(NP (NP) (SBAR (WHNP (WP who)) (S (VP))))`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fragment {
    /// The label of its top node.
    pub label: String,
    /// That node's word, or nothing.
    pub word: String,
    /// The fragments below it. Where there are none, the fragment says nothing about what is below.
    pub children: Vec<Fragment>,
}

/// Text that is not a fragment.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{text:.200}` goes wrong at character {at}; a pattern has up to {MAX_DEPTH} levels, and looks like \
     (NP (NP) (SBAR (WHNP (WP who)) (S (VP))))"
)]
pub struct FragmentError {
    text: String,
    at: usize,
}

impl Fragment {
    /// A node with this label and these children.
    pub fn new(label: &str, children: Vec<Self>) -> Self {
        Self { label: label.to_owned(), word: String::new(), children }
    }

    /// The fragment as a tree, in which a node without children or word is a leaf with an empty word.
    ///
    /// Levels past the depth that a tree may have are left out.
    pub fn tree(&self) -> PhraseTree {
        let mut builder = PhraseTreeBuilder::new(String::with_capacity(64), 8);
        self.build(&mut builder);
        builder.finish()
    }

    fn build(&self, builder: &mut PhraseTreeBuilder) {
        let label = builder.store(&self.label);
        if self.children.is_empty() {
            let form = builder.store(&self.word);
            builder.leaf(Token { tag: label, ..Token::new(form) });
        } else if builder.open(label, Span::default()).is_ok() {
            self.children.iter().for_each(|child| child.build(builder));
            builder.close();
        }
    }
}

impl FromStr for Fragment {
    type Err = FragmentError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = all_consuming(preceded(space, |input| node(input, 0))).parse(text);
        parsed.map(|(_, fragment)| fragment).map_err(|error| {
            let rest = match error {
                nom::Err::Error(error) | nom::Err::Failure(error) => error.input,
                nom::Err::Incomplete(_) => "",
            };
            FragmentError { text: text.to_owned(), at: text[..text.len() - rest.len()].chars().count() + 1 }
        })
    }
}

fn space(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn atom(input: &str) -> IResult<&str, &str> {
    terminated(take_while1(|c: char| !c.is_whitespace() && c != '(' && c != ')'), space).parse(input)
}

fn node(input: &str, depth: usize) -> IResult<&str, Fragment> {
    if depth == MAX_DEPTH {
        return fail().parse(input);
    }
    let (input, (label, word)) = preceded((char('('), space), cut((atom, opt(atom)))).parse(input)?;
    let (input, children) = match word {
        Some(_) => (input, Vec::new()),
        None => many0(|input| node(input, depth + 1)).parse(input)?,
    };
    let (input, _) = cut((char(')'), space)).parse(input)?;
    Ok((input, Fragment { label: label.to_owned(), word: word.unwrap_or_default().to_owned(), children }))
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}{}{}", self.label, if self.word.is_empty() { "" } else { " " }, self.word)?;
        self.children.iter().try_for_each(|child| write!(f, " {child}"))?;
        f.write_str(")")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_does_not_matter() {
        let fragment: Fragment = " (NP(NP)\n(,) ( SBAR (WP who )(S (VP))))".parse().unwrap();
        assert_eq!(fragment.to_string(), "(NP (NP) (,) (SBAR (WP who) (S (VP))))");
    }

    #[test]
    fn an_error_gives_the_place() {
        let at = |text: &str| text.parse::<Fragment>().unwrap_err().at;
        assert_eq!([at("(S (IN so that))"), at("(S (NP)"), at("(S))"), at("")], [11, 8, 4, 1]);
        assert!("(S ".repeat(100_000).parse::<Fragment>().is_err());
    }
}

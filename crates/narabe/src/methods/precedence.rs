//! `precedence`, with a built-in rule file or the user's.

use narabe_order::{Reordering, Trace};
use narabe_precedence::{RuleError, Rules};

use crate::methods::Method;
use crate::{Analyzer, Error, Language, MethodOptions, Need, Profile, Record};

struct Precedence {
    name: String,
    rules: Rules,
    keep_wholes: bool,
}

pub(super) fn build(options: &MethodOptions, profile: &Profile) -> Result<Box<dyn Method>, Error> {
    let name = options.rules.as_deref().unwrap_or("published");
    let rules = match name.to_ascii_lowercase().as_str() {
        "published" => Rules::published(),
        "corrected" => Rules::corrected(),
        _ if !std::path::Path::new(name).exists() => {
            return Err(Error::Failed(format!(
                "--rules takes published, corrected or a file, and there is no file {name}"
            )));
        }
        _ => {
            let text = narabe_io::read_to_string(name.as_ref())?;
            text.parse().map_err(|error: RuleError| Error::at(name, error.line, error.message))?
        }
    };
    if let Some(wanted) = rules.language()
        && let found = profile.known_language()?
        && wanted.parse::<Language>().ok().as_ref() != Some(found)
    {
        let remedy = "give other rules with --rules FILE, or correct the language with --lang";
        return Err(Error::Failed(format!("the rules `{name}` are for {wanted}, but this is {found}; {remedy}")));
    }
    Ok(Box::new(Precedence { name: name.into(), rules, keep_wholes: !options.break_spans }))
}

impl Method for Precedence {
    fn need(&self) -> Need {
        Need::NormalForm
    }

    fn reorder(&self, record: &Record<'_>, analyzer: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        analyzer.with_normal_form(record, |tree| self.rules.reorder(tree, self.keep_wholes, trace))
    }

    fn remarks(&self) -> Vec<String> {
        vec![format!("rules {}", self.name)]
    }
}

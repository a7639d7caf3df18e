//! Reads and checks a rule file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use narabe_tree::{Role, Upos};
use serde::Deserialize;
use toml::Spanned;

use crate::Rules;
use crate::rule::{Entry, Label, Rule};

const VERSION: i64 = 1;

/// The most labels in one rule.
const MAX_LABELS: usize = 1_000;

/// Why a rule file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct RuleError {
    /// The line, counted from 1.
    pub line: usize,
    /// The cause and, where there is one, the remedy.
    pub message: String,
}

/// A fault at some bytes of the file.
type Fault = (Range<usize>, String);

/// Read first, so that a later format is refused for its version and not for its new keys.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    language: Option<String>,
    #[serde(default)]
    rule: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    heads: Spanned<Vec<Spanned<String>>>,
    with: Option<Spanned<String>>,
    #[serde(default)]
    barriers: Vec<Spanned<String>>,
    #[serde(default)]
    reverse: Vec<Spanned<f64>>,
    weights: BTreeMap<Spanned<String>, f64>,
}

impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        read(text).map_err(|(bytes, message)| {
            let line = 1 + text.bytes().take(bytes.start).filter(|&byte| byte == b'\n').count();
            RuleError { line, message }
        })
    }
}

fn read(text: &str) -> Result<Rules, Fault> {
    let syntax =
        |error: toml::de::Error| (error.span().unwrap_or_default(), error.message().trim().replace('\n', "; "));
    let header: Header = toml::from_str(text).map_err(syntax)?;
    if let Some(version) = header.version.filter(|version| *version.get_ref() != VERSION) {
        let message = format!("this is format version {}, but only version {VERSION} can be read", version.get_ref());
        return Err((version.span(), message));
    }
    let file: File = toml::from_str(text).map_err(syntax)?;
    if file.rule.is_empty() {
        return Err((0..0, "the file has no rules; each starts with a line `[[rule]]`".into()));
    }
    let mut rules: Vec<Rule> = Vec::new();
    let mut taken = 0;
    for table in &file.rule {
        let rule = compile(table)?;
        if rule.heads & !taken == 0 {
            let message = "this rule can never apply, since earlier rules take all its heads; move it before them";
            return Err((table.heads.span(), message.into()));
        }
        taken |= if rule.with.is_none() { rule.heads } else { 0 };
        rules.push(rule);
    }
    Ok(Rules { language: file.language.map(|code| code.trim().to_ascii_lowercase()), rules })
}

fn compile(table: &Table) -> Result<Rule, Fault> {
    if table.heads.get_ref().is_empty() {
        return Err((table.heads.span(), "`heads` is empty; list universal tags, or \"*\" for any".into()));
    }
    if table.weights.len() + table.barriers.len() > MAX_LABELS {
        return Err((table.heads.span(), format!("the rule has more than {MAX_LABELS} labels, which is the limit")));
    }
    let names: Vec<&str> = table.heads.get_ref().iter().map(|head| head.get_ref().trim()).collect();
    let condition = table.with.as_ref().map(|label| format!(" with {}", label.get_ref())).unwrap_or_default();
    let entry = ranking(table)?;
    let mut rule = Rule {
        name: names.join(" ") + &condition,
        heads: table.heads.get_ref().iter().try_fold(0, |bits, head| Ok(bits | head_bits(head)?))?,
        with: table.with.as_ref().map(label).transpose()?,
        entries: Role::ALL.map(|role| if role == Role::Punctuation { Entry::Follower } else { entry(0.0) }),
        verbatim: Vec::new(),
    };
    let weighted = table.weights.iter().map(|(name, &weight)| (name, entry(weight)));
    let mut listed: Vec<(Label, Entry)> = Vec::new();
    for (name, entry) in weighted.chain(table.barriers.iter().map(|name| (name, Entry::Barrier))) {
        let label = label(name)?;
        if listed.iter().any(|(other, _)| *other == label) {
            return Err((
                name.span(),
                format!("`{}` is listed twice; give it one weight, or make it a barrier", name.get_ref()),
            ));
        }
        listed.push((label, entry));
    }
    // A subtype's own entry overrides that of its relation.
    listed.sort_by_key(|(label, _)| !matches!(label, Label::Base(_)));
    for (label, entry) in listed {
        match label {
            Label::Base(base) => {
                let covered = Role::ALL.into_iter().filter(|role| role.base_name() == base.name());
                covered.for_each(|role| rule.entries[role as usize] = entry);
            }
            Label::Subtype(role) => rule.entries[role as usize] = entry,
            Label::Verbatim(name) => rule.verbatim.push((name, entry)),
        }
    }
    Ok(rule)
}

/// The entry for each weight of `table`, and for the weight 0 of unlisted labels.
fn ranking(table: &Table) -> Result<impl Fn(f64) -> Entry, Fault> {
    if let Some((name, _)) = table.weights.iter().find(|(_, weight)| !weight.is_finite()) {
        return Err((name.span(), format!("the weight of `{}` is not a finite number", name.get_ref())));
    }
    let mut weights: Vec<f64> = table.weights.values().copied().chain([0.0]).collect();
    weights.sort_by(|a, b| b.total_cmp(a));
    weights.dedup();
    if let Some(stray) = table.reverse.iter().find(|weight| !weights.contains(weight.get_ref())) {
        return Err((stray.span(), format!("`reverse` names the weight {}, which no label has", stray.get_ref())));
    }
    Ok(move |weight| Entry::Ranked {
        rank: weights.partition_point(|&other| other > weight) as i32,
        is_reversed: table.reverse.iter().any(|reversed| *reversed.get_ref() == weight),
    })
}

fn head_bits(name: &Spanned<String>) -> Result<u32, Fault> {
    match name.get_ref().trim() {
        "*" => Ok((1 << Upos::ALL.len()) - 1),
        tag => Upos::from_name(&tag.to_ascii_uppercase()).map(|upos| 1 << upos as u32).ok_or_else(|| {
            let tags = Upos::ALL.map(Upos::name).join(", ");
            (name.span(), format!("`{tag}` is not a universal tag; use one of {tags}, or \"*\" for any"))
        }),
    }
}

fn label(name: &Spanned<String>) -> Result<Label, Fault> {
    let text = name.get_ref().trim().to_ascii_lowercase();
    let base = text.split(':').next().and_then(Role::from_name).filter(|&role| role != Role::Root);
    match (base, Role::from_name(&text)) {
        _ if text == "self" => Ok(Label::Subtype(Role::Root)),
        (Some(base), Some(role)) if base == role => Ok(Label::Base(role)),
        (Some(_), Some(role)) => Ok(Label::Subtype(role)),
        (Some(_), None) => Ok(Label::Verbatim(text)),
        (None, _) => {
            let hint = match text.as_str() {
                "dobj" => "`obj`",
                "prep" | "pobj" => "`obl` or `nmod` for the phrase, and `case` for the preposition",
                "neg" => "`advmod:neg`",
                "rcmod" | "relcl" => "`acl:relcl`",
                "prt" => "`compound:prt`",
                "auxpass" => "`aux:pass`",
                _ => "labels such as `nsubj`, `obj` and `case`, and `self` for the head",
            };
            Err((name.span(), format!("`{text}` is not a relation of Universal Dependencies v2; use {hint}")))
        }
    }
}

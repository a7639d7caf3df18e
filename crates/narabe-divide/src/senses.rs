//! Chooses among the translations of a pattern (To et al., §2.3.2).

use std::collections::BTreeMap;

use narabe_sbar::wildcard_matches;
use serde::Deserialize;

use crate::site::{POSITIONS, Site};
use crate::verbs::{TENSES, Verbs};

/// A key of a sense, as it is written: its rule, or a feature that it tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Key {
    Rule,
    Parent,
    Position,
    Governor,
    Subject,
    MainTense,
    ClauseTense,
    Tenses,
    ClauseVerb,
    PhraseHas,
    ClauseHas,
}

/// One translation of a pattern, and when it is right.
#[derive(Clone, Debug)]
pub(crate) struct Sense {
    pub rule: String,
    conditions: Vec<(Key, Vec<String>)>,
}

impl Sense {
    pub fn always(rule: &str) -> Self {
        Self { rule: rule.to_owned(), conditions: Vec::new() }
    }

    pub fn new(written: &BTreeMap<Key, String>, lists: &BTreeMap<String, String>) -> Result<Self, String> {
        let mut sense = Self::always(written.get(&Key::Rule).ok_or("a sense needs a `rule`")?);
        for (&feature, values) in written.iter().filter(|&(&key, _)| key != Key::Rule) {
            let mut expanded = Vec::new();
            for value in values.split_whitespace() {
                let list =
                    value.strip_prefix('@').map(|name| lists.get(name).ok_or(format!("[words] has no `{name}`")));
                expanded.extend(list.transpose()?.map_or(value, String::as_str).split_whitespace().map(str::to_owned));
            }
            check_values(feature, &expanded)?;
            sense.conditions.push((feature, expanded));
        }
        Ok(sense)
    }

    pub fn holds(&self, site: Site<'_>) -> bool {
        self.conditions.iter().all(|(feature, values)| {
            let is = |found: &str| values.iter().any(|value| wildcard_matches(value, found));
            let has_tense = |verbs: Verbs| is(verbs.tense()) || verbs.is_progressive() && is("progressive");
            match feature {
                Key::Rule => true,
                Key::Parent => is(site.parent.label()),
                Key::Position => is(site.position()),
                Key::Governor => is(site.governor()),
                Key::Subject => is(site.subject()),
                Key::MainTense => has_tense(site.main_verbs()),
                Key::ClauseTense => has_tense(site.clause_verbs()),
                Key::Tenses if site.main_verbs().tense() == site.clause_verbs().tense() => is("same"),
                Key::Tenses => is("different"),
                Key::ClauseVerb => is(site.clause_verbs().main_verb()),
                Key::PhraseHas => site.words_before().any(is),
                Key::ClauseHas => site.forms(site.whole.words()).any(is),
            }
        })
    }
}

/// Refuses a value that a feature can never have, since its sense would silently never be taken.
fn check_values(feature: Key, values: &[String]) -> Result<(), String> {
    let possible = match feature {
        Key::MainTense | Key::ClauseTense => &format!("{TENSES} progressive"),
        Key::Tenses => "same different",
        Key::Position => POSITIONS,
        _ => return Ok(()),
    };
    let impossible = values.iter().find(|value| !possible.split(' ').any(|name| wildcard_matches(value, name)));
    impossible.map_or(Ok(()), |value| Err(format!("`{value}` is not one of: {possible}")))
}

//! Model-written lists of the words that decide whether a clause is an `SBAR`.

use narabe_tree::english::is_one_of;

/// Whether it is a preposition that cannot also introduce a clause, as "after" and "for" can.
pub fn is_only_preposition(form: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "about", "against", "at", "between", "by", "despite", "except", "from", "given", "in", "including", "into",
        "of", "on", "over", "through", "to", "upon", "with", "without",
    ];
    is_one_of(form, WORDS)
}

/// Whether it is an adverb that belongs with the subordinator after it, as in "even if".
pub fn is_focusing(form: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "almost", "especially", "even", "immediately", "just", "largely", "long", "mainly", "merely", "much", "only",
        "particularly", "partly", "precisely", "presumably", "probably", "right", "shortly", "simply", "so", "soon",
    ];
    is_one_of(form, WORDS)
}

/// Whether an infinitive after this noun is its complement, as in "a plan to go", and no relative, as in "a place to go".
pub fn takes_infinitive(noun: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "ability", "agreement", "attempt", "authority", "bid", "campaign", "capacity", "chance", "choice", "commitment",
        "courage", "decision", "desire", "determination", "duty", "effort", "failure", "freedom", "inability",
        "incentive", "initiative", "intent", "intention", "mandate", "motion", "motivation", "need", "obligation",
        "offer", "opportunity", "option", "order", "permission", "plan", "possibility", "potential", "power",
        "pressure", "promise", "proposal", "quest", "refusal", "request", "responsibility", "right", "tendency", "urge",
        "will", "willingness", "wish",
    ];
    let singular = noun.strip_suffix("ies").map(|stem| format!("{stem}y"));
    is_one_of(singular.as_deref().or(noun.strip_suffix('s')).unwrap_or(noun), WORDS) || is_one_of(noun, WORDS)
}

/// Whether this verb takes a subject and a bare infinitive, as in "let it go".
pub fn takes_bare_infinitive(verb: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "had", "has", "have", "having", "help", "helped", "helping", "helps", "let", "lets", "letting", "made", "make",
        "makes", "making", "watch", "watched",
    ];
    is_one_of(verb, WORDS)
}

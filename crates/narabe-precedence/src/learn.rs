//! Learns a language's word order from its treebank, and writes it as a rule file.

use std::fmt::Write;

use narabe_tree::{NormalTree, Role, Upos};

const ROLES: usize = Role::ALL.len();
/// The head is counted under this role, which no dependent has.
const SELF: Role = Role::Root;
/// A label that is seen less often than this is left out.
const LEAST_COUNT: f64 = 10.0;
/// What all heads together say of two labels counts as this many sightings under each kind of head.
const PRIOR: f64 = 5.0;
/// Neighbouring labels share a weight, and so keep their source order, unless one leads this often.
const CLEAR_MAJORITY: f64 = 0.7;
/// A larger family is a list or a faulty parse.
const MAX_FAMILY: usize = 32;

/// The kinds of head that get a rule each, in the order of the file: a title, and the lines that select them.
const KINDS: [(&str, &str); 4] = [
    ("Verbs", "heads = [\"VERB\", \"AUX\"]"),
    ("Predicates with a copula", "heads = [\"*\"]\nwith = \"cop\""),
    ("Adjectives and adverbs", "heads = [\"ADJ\", \"ADV\"]"),
    ("Nouns, and all other heads", "heads = [\"*\"]"),
];

fn kind(tree: &NormalTree<'_>, head: usize) -> usize {
    match tree.upos(head) {
        Upos::Verb | Upos::Aux => 0,
        _ if tree.has_child(head, |role| role == Role::Copula) => 1,
        Upos::Adj | Upos::Adv => 2,
        _ => 3,
    }
}

/// How often each role stands before each other in a family.
type Before = [[f64; ROLES]; ROLES];

/// The orders seen in a treebank of the target language.
#[derive(Clone, Debug)]
pub struct Survey {
    by_kind: Vec<Before>,
    sentences: usize,
}

impl Default for Survey {
    fn default() -> Self {
        Self { by_kind: vec![[[0.0; ROLES]; ROLES]; KINDS.len()], sentences: 0 }
    }
}

impl Survey {
    /// Counts one sentence.
    pub fn add(&mut self, tree: &NormalTree<'_>) {
        self.sentences += 1;
        let mut family = Vec::new();
        for head in (0..tree.len()).filter(|&head| (1..MAX_FAMILY).contains(&tree.children(head).len())) {
            family.clear();
            let counts = |&child: &usize| !matches!(tree.role(child), Role::Punctuation | Role::Unspecified | SELF);
            family.extend(tree.children(head).filter(counts).map(|child| (child, tree.role(child))));
            family.insert(family.partition_point(|&(child, _)| child < head), (head, SELF));
            let before = &mut self.by_kind[kind(tree, head)];
            for (place, &(_, later)) in family.iter().enumerate() {
                family[..place].iter().for_each(|&(_, earlier)| before[earlier as usize][later as usize] += 1.0);
            }
        }
    }

    /// A rule file that puts any language into this order, with the evidence for each weight as a comment.
    /// There is none if no label was seen often enough.
    pub fn rule_file(&self) -> Option<String> {
        let all: Before = table(|a, b| self.by_kind.iter().map(|before| before[a][b]).sum());
        let roles: Vec<Role> = Role::ALL.into_iter().filter(|&role| sightings(&all, role) >= LEAST_COUNT).collect();
        if roles.is_empty() {
            return None;
        }
        let mut file = format!(
            "# Word order learned from a treebank of {} sentences. Heavier labels come first, and `self` is the head.\n\
             # Labels of equal weight keep their source order, and a label that is not listed weighs 0.\n\
             version = 1\n",
            self.sentences
        );
        for ((title, selector), own) in KINDS.iter().zip(&self.by_kind) {
            let before = table(|a, b| own[a][b] + PRIOR * all[a][b] / (all[a][b] + all[b][a] + PRIOR));
            let mut tiers = tiers(&ranking(&roles, &before), &before);
            add_unseen(&mut tiers);
            // Unlisted labels join the largest tier, which is where the freely placed dependents are.
            let zero =
                (0..tiers.len()).max_by_key(|&tier| tiers[tier].iter().filter(|role| roles.contains(role)).count());
            let _ = write!(file, "\n# {title}\n[[rule]]\n{selector}\n[rule.weights]\n");
            for (tier, members) in tiers.iter().enumerate() {
                for &role in members {
                    let weight = zero.unwrap_or(0) as isize - tier as isize;
                    let _ = writeln!(file, "{}", line(role, weight, own, roles.contains(&role)));
                }
            }
        }
        Some(file)
    }
}

fn table(cell: impl Fn(usize, usize) -> f64) -> Before {
    std::array::from_fn(|a| std::array::from_fn(|b| cell(a, b)))
}

fn sightings(before: &Before, role: Role) -> f64 {
    before[role as usize][SELF as usize] + before[SELF as usize][role as usize]
}

/// How much more often `a` stands before `b` than after it.
fn lead(before: &Before, a: Role, b: Role) -> f64 {
    before[a as usize][b as usize] - before[b as usize][a as usize]
}

/// The order of `roles` and the head that contradicts the treebank least, found by moving one label at a time.
fn ranking(roles: &[Role], before: &Before) -> Vec<Role> {
    let mut commonest_first = roles.to_vec();
    commonest_first.sort_by(|&a, &b| sightings(before, b).total_cmp(&sightings(before, a)));
    let mut order = vec![SELF];
    for &role in commonest_first.iter().cycle().take(5 * roles.len()) {
        order.retain(|&other| other != role);
        let merit = |place: usize| order[place..].iter().map(|&later| lead(before, role, later)).sum::<f64>();
        let best = (0..=order.len()).max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        order.insert(best.unwrap_or(0), role);
    }
    order
}

/// Groups neighbours whose order is free. The head stands alone.
fn tiers(ranking: &[Role], before: &Before) -> Vec<Vec<Role>> {
    let mut tiers: Vec<Vec<Role>> = Vec::new();
    for &role in ranking {
        let is_free = |tier: &&mut Vec<Role>| {
            let ahead: f64 = tier.iter().map(|&other| before[other as usize][role as usize]).sum();
            let behind: f64 = tier.iter().map(|&other| before[role as usize][other as usize]).sum();
            role != SELF && tier[0] != SELF && ahead < CLEAR_MAJORITY * (ahead + behind + PRIOR)
        };
        match tiers.last_mut().filter(is_free) {
            Some(tier) => tier.push(role),
            None => tiers.push(vec![role]),
        }
    }
    tiers
}

/// Places labels that the source language may have and the treebank lacks.
fn add_unseen(tiers: &mut Vec<Vec<Role>>) {
    use Role::*;
    let tier_of = |tiers: &[Vec<Role>], role| tiers.iter().position(|tier| tier.contains(&role));
    let kin = [
        (ClausalSubject, Subject),
        (Expletive, Subject),
        (IndirectObject, Object),
        (ClausalComplement, Object),
        (OpenComplement, ClausalComplement),
        (Flat, SELF),
        (Fixed, SELF),
        (VerbParticle, SELF),
    ];
    for (role, like) in kin {
        if let (None, Some(tier)) = (tier_of(tiers, role), tier_of(tiers, like)) {
            tiers[tier].push(role);
        }
    }
    // In Universal Dependencies these follow their head in every language. A postposition covers all conjuncts.
    for role in [Apposition, Conjunct, List, Parataxis] {
        if tier_of(tiers, role).is_none() {
            let after_head = tier_of(tiers, SELF).map_or(0, |head| head + 1);
            let closes = |tier: &Vec<Role>| role != Parataxis && tier.iter().any(|role| role.is_introducer());
            let place = tiers[after_head..].iter().position(closes).map_or(tiers.len(), |tier| after_head + tier);
            tiers.insert(place, vec![role]);
        }
    }
}

fn line(role: Role, weight: isize, own: &Before, is_seen: bool) -> String {
    let (name, count) = (role.name(), sightings(own, role));
    let entry = if name.contains(':') { format!("\"{name}\" = {weight}") } else { format!("{name} = {weight}") };
    let evidence = match role {
        SELF => return format!("self = {weight}"),
        _ if !is_seen => "not in the treebank".into(),
        _ if count < LEAST_COUNT => "rare here; placed as under other heads".into(),
        _ => format!("{:.0}% of {count} stand before the head", 100.0 * own[role as usize][SELF as usize] / count),
    };
    format!("{entry:<22} # {evidence}")
}

#[cfg(test)]
mod tests {
    use narabe_order::Trace;
    use narabe_tree::{Attachment, Sentence};

    use super::*;
    use crate::Rules;

    /// Runs `work` on a tree whose words are written `form/UPOS/head/role`, with heads counted from 1.
    fn with_tree<T>(text: &str, work: impl FnOnce(&NormalTree<'_>) -> T) -> T {
        let rows: Vec<Vec<&str>> = text.split(' ').map(|word| word.split('/').collect()).collect();
        let attachment = |row: &Vec<&str>| Attachment {
            upos: Upos::from_name(row[1]).unwrap(),
            head: row[2].parse::<u32>().unwrap().checked_sub(1),
            role: Role::from_name(row[3]).unwrap(),
        };
        let sentence = Sentence::from_words(rows.iter().map(|row| row[0]));
        work(&NormalTree::new(&sentence, rows.iter().map(attachment).collect()).unwrap())
    }

    #[test]
    fn a_japanese_treebank_orders_english() {
        let mut survey = Survey::default();
        assert_eq!(survey.rule_file(), None);
        for _ in 0..20 {
            let text = "猫/NOUN/7/nsubj が/ADP/1/case 庭/NOUN/7/obl で/ADP/3/case 魚/NOUN/7/obj を/ADP/5/case \
                        食べ/VERB/0/root た/AUX/7/aux";
            with_tree(text, |tree| survey.add(tree));
        }
        let rules: Rules = survey.rule_file().unwrap().parse().unwrap();
        let english = "dogs/NOUN/3/nsubj will/AUX/3/aux eat/VERB/0/root meat/NOUN/3/obj with/ADP/6/case \
                       salt/NOUN/3/obl and/CCONJ/8/cc pepper/NOUN/6/conj";
        let output = with_tree(english, |tree| {
            let order = rules.reorder(tree, true, &mut Trace::off());
            order.words(|word| tree.sentence().form(word)).collect::<Vec<_>>().join(" ")
        });
        assert_eq!(output, "dogs salt and pepper with meat eat will");
    }
}

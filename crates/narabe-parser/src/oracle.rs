//! The actions that build a treebank's tree, or the nearest tree that they can build.

use crate::transition::Action;

/// Makes `heads` a single projective tree in which each clause is a subtree.
pub fn make_buildable(heads: &mut [Option<usize>], clause_starts: &[usize]) {
    let Some(root) = heads.iter().position(Option::is_none) else { return };
    for head in &mut heads[root + 1..] {
        head.get_or_insert(root);
    }
    gather_clauses(heads, clause_starts);
    // Lifting an arc over a word that its head does not dominate ends at the root, which dominates all.
    while let Some(word) = shortest_crossing_arc(heads) {
        heads[word] = heads[word].and_then(|head| heads[head]);
    }
}

fn ancestors(heads: &[Option<usize>], word: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(heads[word], |&head| heads[head])
}

/// Leaves each clause one word that links it to other clauses: its highest, or of those its largest.
fn gather_clauses(heads: &mut [Option<usize>], clause_starts: &[usize]) {
    let clause = |word: usize| clause_starts.partition_point(|&start| start <= word);
    let mut sizes = vec![0; heads.len()];
    (0..heads.len()).flat_map(|word| ancestors(heads, word)).for_each(|head| sizes[head] += 1);
    let mut tops = vec![None::<usize>; clause_starts.len() + 1];
    for word in 0..heads.len() {
        let top = tops[clause(word)].get_or_insert(word);
        if sizes[word] > sizes[*top] {
            *top = word;
        }
    }
    for (word, head) in heads.iter_mut().enumerate() {
        if let Some(other) = head.map(clause).filter(|&other| other != clause(word)) {
            *head = if tops[clause(word)] == Some(word) { tops[other] } else { tops[clause(word)] };
        }
    }
}

fn shortest_crossing_arc(heads: &[Option<usize>]) -> Option<usize> {
    let arcs = heads.iter().enumerate().filter_map(|(word, head)| Some((word, (*head)?)));
    let crossing = arcs.filter(|&(word, head)| {
        let between = word.min(head) + 1..word.max(head);
        let leaves = |inner: usize| heads[inner].is_none_or(|up| up != word && up != head && !between.contains(&up));
        between.clone().any(|inner| leaves(inner) && ancestors(heads, inner).all(|ancestor| ancestor != head))
    });
    crossing.min_by_key(|&(word, head)| word.abs_diff(head)).map(|(word, _)| word)
}

/// The actions for a buildable tree. A head takes its left dependents first unless `right_first`,
/// but always those in its own clause before any others.
pub fn actions(heads: &[Option<usize>], clause_starts: &[usize], right_first: bool) -> Vec<Action> {
    let clause = |word: usize| clause_starts.partition_point(|&start| start <= word);
    let (mut missing, mut missing_right, mut missing_in_clause) =
        (vec![0; heads.len()], vec![0; heads.len()], vec![0; heads.len()]);
    for (word, head) in heads.iter().enumerate().filter_map(|(word, head)| Some((word, (*head)?))) {
        missing[head] += 1;
        missing_right[head] += usize::from(word > head && clause(word) == clause(head));
        missing_in_clause[head] += usize::from(clause(word) == clause(head));
    }
    let (mut actions, mut stack, mut next) = (Vec::new(), Vec::new(), 0);
    loop {
        let (action, child, head) = match stack[..] {
            [.., second, top]
                if heads[second] == Some(top) && missing[second] == 0 && {
                    if clause(second) == clause(top) {
                        !right_first || missing_right[top] == 0
                    } else {
                        missing_in_clause[top] == 0
                    }
                } =>
            {
                (Action::Left, second, top)
            }
            [.., second, top] if heads[top] == Some(second) && missing[top] == 0 => (Action::Right, top, second),
            _ if next < heads.len() => {
                actions.push(Action::Shift);
                stack.push(next);
                next += 1;
                continue;
            }
            _ => return actions,
        };
        actions.push(action);
        stack.truncate(stack.len() - 2);
        stack.push(head);
        missing[head] -= 1;
        missing_right[head] -= usize::from(child > head && clause(child) == clause(head));
        missing_in_clause[head] -= usize::from(clause(child) == clause(head));
    }
}

//! Word classes from plain text, by the predictive exchange algorithm of Uszkoreit and Brants (2008), looking both ways.

const ROUNDS: usize = 5;

/// For each word, the contexts that it was seen in and how often. A context is a word to the left or to the right.
pub(crate) type Contexts = [Vec<(u32, u32)>];

/// A class below `classes` for each word, such that contexts predict classes well. Common words should come first.
pub(crate) fn induce(contexts: &Contexts, classes: usize) -> Vec<u8> {
    let context_count = contexts.iter().flatten().map(|&(context, _)| context as usize + 1).max().unwrap_or(0);
    let mut counts = Counts { classes, joint: vec![0; context_count * classes], sizes: vec![0; classes] };
    let table: Vec<f32> = (0..1 << 12).map(|count| entropy_term(count) as f32).collect();
    let growth = |count: u32, added: u32| match table.get((count + added) as usize) {
        Some(grown) => grown - table[count as usize],
        None => (entropy_term(count + added) - entropy_term(count)) as f32,
    };
    let mut assignment: Vec<usize> = (0..contexts.len()).map(|word| word % classes).collect();
    for (seen, &class) in contexts.iter().zip(&assignment) {
        counts.shift(seen, class, u32::wrapping_add);
    }
    let mut gains = vec![0.0; classes];
    for _ in 0..ROUNDS {
        for (seen, class) in contexts.iter().zip(&mut assignment) {
            counts.shift(seen, *class, u32::wrapping_sub);
            let size = seen.iter().map(|&(_, count)| count).sum();
            gains.iter_mut().zip(&counts.sizes).for_each(|(gain, &others)| *gain = -growth(others, size));
            for &(context, count) in seen {
                let joint = &counts.joint[context as usize * classes..][..classes];
                gains.iter_mut().zip(joint).for_each(|(gain, &others)| *gain += growth(others, count));
            }
            *class = narabe_linear::argmax(&gains);
            counts.shift(seen, *class, u32::wrapping_add);
        }
    }
    assignment.into_iter().map(|class| class as u8).collect()
}

fn entropy_term(count: u32) -> f64 {
    f64::from(count) * f64::from(count.max(1)).ln()
}

struct Counts {
    classes: usize,
    /// How often each context meets each class.
    joint: Vec<u32>,
    sizes: Vec<u32>,
}

impl Counts {
    fn shift(&mut self, seen: &[(u32, u32)], class: usize, operation: impl Fn(u32, u32) -> u32) {
        for &(context, count) in seen {
            for total in [&mut self.joint[context as usize * self.classes + class], &mut self.sizes[class]] {
                *total = operation(*total, count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_in_like_contexts_share_a_class() {
        let (noun, verb) = (vec![(0, 5), (1, 3)], vec![(2, 4), (3, 4)]);
        let classes = induce(&[noun.clone(), noun.clone(), noun, verb.clone(), verb], 2);
        assert!(classes == [0, 0, 0, 1, 1] || classes == [1, 1, 1, 0, 0], "{classes:?}");
    }
}

//! Who depends on whom, among words or among chunks.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::Fault;
use crate::limits::MAX_DEPTH;

/// A forest over `0..len`: free of cycles, at most [`MAX_DEPTH`] deep, and not necessarily projective.
///
/// Several roots are allowed. They count as sisters under an unseen root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heads {
    len: usize,
    /// Four arrays in one allocation: `len` heads, `len` depths, `len + 2` offsets, and `len` children by head.
    /// The unseen root is number `len`.
    cells: Vec<u32>,
}

impl Heads {
    /// The forest in which item `i` has the `i`-th head, or `None` if it is a root.
    pub fn new<I>(heads: I) -> Result<Self, Fault>
    where
        I: IntoIterator<Item = Option<usize>, IntoIter: ExactSizeIterator>,
    {
        let heads = heads.into_iter();
        let len = heads.len();
        let mut cells = vec![0; 4 * len + 2];
        for (cell, head) in cells.iter_mut().zip(heads) {
            *cell = match head {
                Some(head) if head >= len => return Err(Fault::HeadOutOfRange),
                head => head.unwrap_or(len) as u32,
            };
        }
        Self::index(len, cells)
    }

    fn index(len: usize, mut cells: Vec<u32>) -> Result<Self, Fault> {
        let (heads, rest) = cells.split_at_mut(len);
        let (depths, rest) = rest.split_at_mut(len);
        let (offsets, children) = rest.split_at_mut(len + 2);
        find_depths(heads, depths, children)?;
        for &head in &*heads {
            offsets[head as usize] += 1;
        }
        for head in 1..offsets.len() {
            offsets[head] += offsets[head - 1];
        }
        for (child, &head) in heads.iter().enumerate().rev() {
            offsets[head as usize] -= 1;
            children[offsets[head as usize] as usize] = child as u32;
        }
        Ok(Self { len, cells })
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The head of `item`, unless it is a root.
    #[inline]
    pub fn head(&self, item: usize) -> Option<usize> {
        Some(self.cells[..self.len][item] as usize).filter(|&head| head != self.len)
    }

    /// The dependents of `item`, in source order.
    #[inline]
    pub fn children(
        &self,
        item: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        let (offsets, children) = self.cells[2 * self.len..].split_at(self.len + 2);
        children[offsets[item] as usize..offsets[item + 1] as usize].iter().map(|&child| child as usize)
    }

    /// The items without a head, in source order.
    #[inline]
    pub fn roots(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        self.children(self.len)
    }

    /// How many items lie on the way from a root down to `item`, both included.
    #[inline]
    pub fn depth(&self, item: usize) -> usize {
        self.cells[self.len..2 * self.len][item] as usize
    }

    /// The head and the top item of each of `groups` groups into which `items` merge.
    ///
    /// A group attaches where its top item does, which rules out cycles. It is a root if that is outside `items`.
    /// Each group must have an item.
    pub fn merged(
        &self,
        items: Range<usize>,
        groups: usize,
        group_of: impl Fn(usize) -> usize,
    ) -> (Vec<Option<usize>>, Vec<usize>) {
        // The least key is that of the last of the shallowest items.
        let mut tops = vec![u64::MAX; groups];
        for item in items.clone() {
            let top = &mut tops[group_of(item)];
            *top = (*top).min((self.depth(item) as u64) << 32 | u64::from(!(item as u32)));
        }
        let tops: Vec<usize> = tops.into_iter().map(|top| !(top as u32) as usize).collect();
        let heads = tops.iter().map(|&top| self.head(top).filter(|head| items.contains(head)).map(&group_of));
        (heads.collect(), tops)
    }
}

/// Each round doubles how far up each item has looked, so there are few rounds and no branch to mispredict.
fn find_depths(heads: &[u32], depths: &mut [u32], ancestors: &mut [u32]) -> Result<(), Fault> {
    let Some(last) = heads.len().checked_sub(1) else { return Ok(()) };
    let root = heads.len() as u32;
    depths.fill(1);
    ancestors.copy_from_slice(heads);
    for _ in 0..=root.ilog2() + 1 {
        let mut is_done = true;
        for item in (0..heads.len()).rev() {
            let (ancestor, has_arrived) = (last.min(ancestors[item] as usize), ancestors[item] == root);
            depths[item] = depths[item].wrapping_add(select_unpredictable(has_arrived, 0, depths[ancestor]));
            ancestors[item] = select_unpredictable(has_arrived, root, ancestors[ancestor]);
            is_done &= ancestors[item] == root;
        }
        if is_done {
            let is_too_deep = heads.len() > MAX_DEPTH && depths.iter().any(|&depth| depth as usize > MAX_DEPTH);
            return if is_too_deep { Err(Fault::TooDeep) } else { Ok(()) };
        }
    }
    Err(Fault::Cycle)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(len: usize) -> Result<Heads, Fault> {
        Heads::new((0..len).map(|item| (item + 1 < len).then_some(item + 1)))
    }

    #[test]
    fn children_and_roots_come_in_source_order() {
        let heads = Heads::new([Some(2), Some(2), None, Some(2), None]).unwrap();
        assert_eq!(heads.children(2).collect::<Vec<_>>(), [0, 1, 3]);
        assert_eq!(heads.roots().collect::<Vec<_>>(), [2, 4]);
        assert_eq!(heads.children(4).len(), 0);
        assert_eq!((heads.head(3), heads.head(4)), (Some(2), None));
    }

    #[test]
    fn broken_forests_are_refused() {
        assert_eq!(Heads::new([None, Some(2), Some(1)]), Err(Fault::Cycle));
        assert_eq!(Heads::new([Some(0)]), Err(Fault::Cycle));
        assert_eq!(Heads::new([None, Some(2)]), Err(Fault::HeadOutOfRange));
    }

    #[test]
    fn groups_that_point_at_each_other_merge_without_a_cycle() {
        let heads = Heads::new([Some(2), None, Some(1)]).unwrap();
        assert_eq!(heads.merged(0..3, 2, |item| item / 2), (vec![None, Some(0)], vec![1, 2]));
    }

    #[test]
    fn depth_is_limited() {
        assert!(chain(MAX_DEPTH).is_ok());
        assert_eq!(chain(MAX_DEPTH + 1), Err(Fault::TooDeep));
    }
}

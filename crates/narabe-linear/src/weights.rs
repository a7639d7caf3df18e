//! Weights packed for inference.
//!
//! A feature's hash picks a bucket of four 32-bit cells, and a cell that starts with the feature's fingerprint is its
//! own. With few classes the rest of the cell is the weights; with many it is the number of a row of weights.
//! All four cells are tested at once, so scoring has no branch that depends on the data.

use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::{i16x8, i32x4};

use crate::{Feature, MAX_CLASSES, Scorer};

/// The most classes whose weights fit beside their fingerprint. With more, a model keeps 65,535 features at most.
pub const NARROW: usize = 3;

/// The classes that are summed in one go.
const BLOCK: usize = 16;
/// How many byte-sized weights are summed before 16 bits could overflow, with room to spare.
const BATCH: usize = 128;

/// A feature and its exact weight for each class.
pub(crate) struct Row<'a> {
    pub feature: Feature,
    pub weights: &'a [f32],
}

/// Trained weights, a byte each. Store them with `narabe-store`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Tables")]
pub struct Weights(Tables);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tables {
    classes: usize,
    /// The weight that a byte's 1 stands for.
    unit: f32,
    #[serde(with = "narabe_store::array")]
    buckets: Vec<i32x4>,
    /// Rows of whole blocks, for many classes only. The first row is zero, and stands for unknown features.
    #[serde(with = "narabe_store::array")]
    blocks: Vec<i16x8>,
}

impl TryFrom<Tables> for Weights {
    type Error = &'static str;

    fn try_from(tables: Tables) -> Result<Self, Self::Error> {
        let is_sound = (1..=MAX_CLASSES).contains(&tables.classes) && tables.unit.is_finite();
        (is_sound && !tables.buckets.is_empty()).then_some(Self(tables)).ok_or("its weights have no valid shape")
    }
}

impl Weights {
    /// Packs as many of `rows`, the most useful first, as fit.
    pub(crate) fn pack(classes: usize, rows: &[Row<'_>], max_bytes: usize) -> Self {
        let largest = rows.iter().flat_map(|row| row.weights).fold(f32::MIN_POSITIVE, |max, w| max.max(w.abs()));
        let unit = largest / f32::from(i8::MAX);
        let quantise = |weight: &f32| (weight / unit).round() as i8;
        let rows: Vec<_> = rows.iter().filter(|row| row.weights.iter().any(|weight| quantise(weight) != 0)).collect();

        let is_narrow = classes <= NARROW;
        let row_bytes = if is_narrow { 0 } else { classes.next_multiple_of(BLOCK) };
        // Where space allows, buckets are left mostly empty so that few overflow.
        let (kept, bucket_count) = if is_narrow {
            (rows.len(), (max_bytes / size_of::<i32x4>()).min(rows.len()))
        } else {
            let kept = rows.len().min(max_bytes / (row_bytes + size_of::<i32x4>() / 2)).min(u16::MAX.into());
            (kept, if kept == rows.len() { kept } else { kept / 2 })
        };
        let mut buckets = vec![[0i32; 4]; bucket_count.max(1)];
        let mut bytes = vec![0i8; row_bytes];
        let mask = if is_narrow { 0xff } else { 0xffff };
        for row in &rows[..kept] {
            let (index, fingerprint) = locate(row.feature, buckets.len(), mask);
            let cell = buckets[index].iter_mut().find(|cell| **cell == 0 || **cell & mask == fingerprint);
            let Some(cell @ 0) = cell else { continue };
            if is_narrow {
                let weights = row.weights.iter().rev().fold(0, |all, w| all << 8 | i32::from(quantise(w) as u8));
                *cell = weights << 8 | fingerprint;
            } else {
                *cell = ((bytes.len() / row_bytes) as i32) << 16 | fingerprint;
                bytes.extend(row.weights.iter().map(quantise).chain(std::iter::repeat(0)).take(row_bytes));
            }
        }
        let buckets = buckets.into_iter().map(i32x4::new).collect();
        Self(Tables { classes, unit, buckets, blocks: bytemuck::pod_collect_to_vec(&bytes) })
    }

    /// The bucket of `feature`, with the cells of other features zeroed.
    #[inline]
    fn own_cell(&self, feature: Feature, mask: i32) -> i32x4 {
        use wide::CmpEq;
        let (index, fingerprint) = locate(feature, self.0.buckets.len(), mask);
        let bucket = self.0.buckets[index];
        bucket & (bucket & i32x4::splat(mask)).cmp_eq(i32x4::splat(fingerprint))
    }

    #[inline]
    fn add_narrow(&self, features: &[Feature], scores: &mut [f32]) {
        let mut sum = ByteSum::default();
        for &feature in features {
            sum.add(cast(self.own_cell(feature, 0xff)));
        }
        let sums = sum.finish();
        for (class, score) in scores.iter_mut().enumerate().take(NARROW) {
            let total: i16 = (0..4).map(|cell| sums[4 * cell + 1 + class]).sum();
            *score += f32::from(total) * self.0.unit;
        }
    }

    fn add_wide(&self, features: &[Feature], scores: &mut [f32]) {
        let blocks_in_row = self.0.classes.div_ceil(BLOCK);
        let rows = &mut [0u16; BATCH][..features.len()];
        for (row, &feature) in rows.iter_mut().zip(features) {
            *row = (self.own_cell(feature, 0xffff).reduce_add() >> 16) as u16;
        }
        for (block, scores) in scores.chunks_mut(BLOCK).enumerate() {
            let mut sum = ByteSum::default();
            for &row in &*rows {
                sum.add(self.0.blocks.get(usize::from(row) * blocks_in_row + block).copied().unwrap_or_default());
            }
            scores.iter_mut().zip(sum.finish()).for_each(|(score, total)| *score += f32::from(total) * self.0.unit);
        }
    }
}

impl Scorer for Weights {
    #[inline]
    fn classes(&self) -> usize {
        self.0.classes
    }

    #[inline]
    fn score(&self, features: &[Feature], scores: &mut [f32]) {
        scores.fill(0.0);
        for batch in features.chunks(BATCH) {
            if self.0.classes <= NARROW { self.add_narrow(batch, scores) } else { self.add_wide(batch, scores) }
        }
    }
}

/// A feature's bucket and fingerprint.
#[inline]
fn locate(feature: Feature, buckets: usize, mask: i32) -> (usize, i32) {
    let bits = feature.bits();
    (((u128::from(bits) * buckets as u128) >> 64) as usize, (bits >> 24) as i32 & mask)
}

/// Sixteen running sums of signed bytes.
#[derive(Default)]
struct ByteSum {
    even: i16x8,
    odd: i16x8,
}

impl ByteSum {
    #[inline]
    fn add(&mut self, bytes: i16x8) {
        self.even += (bytes << 8) >> 8;
        self.odd += bytes >> 8;
    }

    #[inline]
    fn finish(self) -> [i16; BLOCK] {
        let halves = [self.even.to_array(), self.odd.to_array()];
        std::array::from_fn(|byte| halves[byte % 2][byte / 2])
    }
}

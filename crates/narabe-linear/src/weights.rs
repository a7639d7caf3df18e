//! Weights packed for inference.
//!
//! With few classes, a feature's cell holds its weights. With many, it holds the number of a row of weights.

use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::i16x8;

use crate::table::{BUCKET_BYTES, Buckets, value};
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
    buckets: Buckets,
    /// Rows of whole blocks, for many classes only. The first row is zero, and stands for unknown features.
    #[serde(with = "narabe_store::array")]
    blocks: Vec<i16x8>,
}

impl TryFrom<Tables> for Weights {
    type Error = &'static str;

    fn try_from(tables: Tables) -> Result<Self, Self::Error> {
        let is_sound = (1..=MAX_CLASSES).contains(&tables.classes) && tables.unit.is_finite();
        is_sound.then_some(Self(tables)).ok_or("its weights have no valid shape")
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
            (rows.len(), (max_bytes / BUCKET_BYTES).min(rows.len()))
        } else {
            let kept = rows.len().min(max_bytes / (row_bytes + BUCKET_BYTES / 2)).min(u16::MAX.into());
            (kept, if kept == rows.len() { kept } else { kept / 2 })
        };
        let mut buckets = Buckets::new(bucket_count);
        let mut bytes = vec![0i8; row_bytes];
        for &&Row { feature, weights } in &rows[..kept] {
            let home = buckets.home(feature);
            if is_narrow {
                let weights = weights.iter().rev().fold(0, |all, weight| all << 8 | i32::from(quantise(weight) as u8));
                buckets.insert::<8>(home, feature, weights);
            } else if buckets.insert::<16>(home, feature, (bytes.len() / row_bytes) as i32) {
                bytes.extend(weights.iter().map(quantise).chain(std::iter::repeat(0)).take(row_bytes));
            }
        }
        Self(Tables { classes, unit, buckets, blocks: bytemuck::pod_collect_to_vec(&bytes) })
    }

    #[inline]
    fn add_narrow(&self, features: &[Feature], scores: &mut [f32]) {
        let mut sum = ByteSum::default();
        self.0.buckets.own_cells::<8>(features, |cells| sum.add(cast(cells)));
        let sums = sum.finish();
        for (class, score) in scores.iter_mut().enumerate().take(NARROW) {
            let total: i16 = (0..4).map(|cell| sums[4 * cell + 1 + class]).sum();
            *score += f32::from(total) * self.0.unit;
        }
    }

    fn add_wide(&self, features: &[Feature], scores: &mut [f32]) {
        let blocks_in_row = self.0.classes.div_ceil(BLOCK);
        let (mut rows, mut found) = ([0u16; BATCH], 0);
        self.0.buckets.own_cells::<16>(features, |cells| {
            rows[found % BATCH] = value(cells);
            found += usize::from(value(cells) != 0);
        });
        let rows = &rows[..found];
        for (group, scores) in scores.chunks_mut(4 * BLOCK).enumerate() {
            let starts = rows.iter().map(|&row| usize::from(row) * blocks_in_row + 4 * group);
            match scores.len().div_ceil(BLOCK) {
                1 => self.add_blocks::<1>(starts, scores),
                2 => self.add_blocks::<2>(starts, scores),
                3 => self.add_blocks::<3>(starts, scores),
                _ => self.add_blocks::<4>(starts, scores),
            }
        }
    }

    /// Adds the `N` blocks from each of `starts` on. The sums of up to four blocks stay in registers.
    #[inline]
    fn add_blocks<const N: usize>(&self, starts: impl Iterator<Item = usize>, scores: &mut [f32]) {
        let mut sums = [ByteSum::default(); N];
        for blocks in starts.filter_map(|start| self.0.blocks.get(start..start + N)) {
            sums.iter_mut().zip(blocks).for_each(|(sum, &block)| sum.add(block));
        }
        let totals = sums.map(ByteSum::finish);
        scores
            .iter_mut()
            .zip(totals.as_flattened())
            .for_each(|(score, &total)| *score += f32::from(total) * self.0.unit);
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

/// Sixteen running sums of signed bytes.
#[derive(Clone, Copy, Default)]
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

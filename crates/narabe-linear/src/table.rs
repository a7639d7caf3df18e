//! Hash tables that keep a fingerprint in place of each key.
//!
//! A feature's hash picks a bucket of four 32-bit cells, and a cell that starts with the feature's fingerprint is its
//! own. All four cells are tested at once, with no branch.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};
use wide::{CmpEq, i32x4};

use crate::Feature;

/// The bytes of one bucket.
pub(crate) const BUCKET_BYTES: usize = size_of::<i32x4>();

/// How many buckets are loaded before any is used.
const RUN: usize = 44;

/// In each cell the low `BITS` are the fingerprint, and the rest is a value that is never zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Buckets(#[serde(with = "narabe_store::array")] Vec<i32x4>);

impl Buckets {
    pub fn new(count: usize) -> Self {
        Self(vec![i32x4::ZERO; count.max(1)])
    }

    #[inline]
    pub fn home(&self, feature: Feature) -> usize {
        ((u128::from(feature.bits()) * self.0.len() as u128) >> 64) as usize
    }

    /// Stores `value`, unless the bucket is full or already has the feature's fingerprint.
    pub fn insert<const BITS: u32>(&mut self, bucket: usize, feature: Feature, value: i32) -> bool {
        let cells: &mut [i32; 4] = bytemuck::cast_mut(&mut self.0[bucket]);
        let fingerprint = fingerprint::<BITS>(feature);
        let cell = cells.iter_mut().find(|cell| **cell == 0 || **cell & mask(BITS) == fingerprint);
        cell.filter(|cell| **cell == 0).map(|cell| *cell = value << BITS | fingerprint).is_some()
    }

    /// Passes `visit` the bucket of each feature, with the cells of other features zeroed.
    #[inline(always)]
    pub fn own_cells<const BITS: u32>(&self, features: &[Feature], mut visit: impl FnMut(i32x4)) {
        if self.0.is_empty() {
            return;
        }
        // A run of loads with nothing waiting on them keeps many in flight.
        let mut run = [i32x4::ZERO; RUN];
        for features in features.chunks(RUN) {
            run.iter_mut().zip(features).for_each(|(cells, &feature)| *cells = self.0[self.home(feature)]);
            run.iter().zip(features).for_each(|(&cells, &feature)| visit(own_cell::<BITS>(cells, feature)));
        }
    }

    /// The value beside a 16-bit fingerprint, or zero.
    #[inline]
    pub fn value(&self, bucket: usize, feature: Feature) -> u16 {
        value(own_cell::<16>(self.0.get(bucket).copied().unwrap_or_default(), feature))
    }

    #[inline]
    fn is_full(&self, bucket: usize) -> bool {
        self.0.get(bucket).is_some_and(|cells| cells.to_array()[3] != 0)
    }
}

#[inline]
fn own_cell<const BITS: u32>(cells: i32x4, feature: Feature) -> i32x4 {
    cells & (cells & i32x4::splat(mask(BITS))).cmp_eq(i32x4::splat(fingerprint::<BITS>(feature)))
}

/// The value beside a 16-bit fingerprint, in a bucket whose other cells are zero.
#[inline]
pub(crate) fn value(cells: i32x4) -> u16 {
    (cells.reduce_add() >> 16) as u16
}

#[inline]
const fn mask(bits: u32) -> i32 {
    (1 << bits) - 1
}

#[inline]
fn fingerprint<const BITS: u32>(feature: Feature) -> i32 {
    (feature.bits() >> 24) as i32 & mask(BITS)
}

/// A fixed map from features to small numbers, for word lists, at under six bytes an entry.
///
/// About one key in ten thousand is mistaken for another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table(Buckets);

impl Table {
    /// A table of these entries. Earlier ones are found faster, and win if a key is repeated.
    pub fn new(entries: &[(Feature, NonZeroU16)]) -> Self {
        Self::with_buckets(entries, entries.len() * 7 / 20)
    }

    /// A larger table, in which a missing key seldom takes a second look.
    pub(crate) fn sparse(entries: &[(Feature, NonZeroU16)]) -> Self {
        Self::with_buckets(entries, entries.len())
    }

    fn with_buckets(entries: &[(Feature, NonZeroU16)], count: usize) -> Self {
        let mut buckets = Buckets::new(count.max(64));
        for &(key, value) in entries {
            let mut candidates = buckets.home(key)..buckets.0.len();
            if let Some(bucket) = candidates.find(|&bucket| !buckets.is_full(bucket) || buckets.value(bucket, key) != 0)
            {
                buckets.insert::<16>(bucket, key, value.get().into());
            }
        }
        Self(buckets)
    }

    /// Makes a [`get`](Self::get) of `key` faster, if other work comes between.
    #[inline]
    pub fn prefetch(&self, key: Feature) {
        if let Some(_bucket) = self.0.0.get(self.0.home(key)) {
            #[cfg(target_arch = "x86_64")]
            safe_arch::prefetch_t0(_bucket);
        }
    }

    /// The value of `key`, or zero if it has none.
    #[inline]
    pub fn get(&self, key: Feature) -> u16 {
        let mut bucket = self.0.home(key);
        loop {
            let value = self.0.value(bucket, key);
            if value != 0 || !self.0.is_full(bucket) {
                return value;
            }
            bucket += 1;
        }
    }
}

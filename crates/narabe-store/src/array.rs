//! Stores a `Vec` of plain numbers as one block, so that it loads at the speed of a copy.
//!
//! Put `#[serde(with = "narabe_store::array")]` on the field.

use bytemuck::Pod;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

const _: () = assert!(cfg!(target_endian = "little"), "model files hold little-endian arrays");

/// Writes the block.
pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(items))
}

/// Reads the block.
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(D::Error::custom("an array ends in the middle of an item"));
    }
    Ok(bytemuck::pod_collect_to_vec(bytes))
}

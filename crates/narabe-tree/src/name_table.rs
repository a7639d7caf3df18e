//! Looks up short names, such as tags, without the unpredictable branches of a `match` on strings.

const SLOTS: usize = 512;

/// A hash table from names of up to seven bytes, built at compile time.
#[derive(Debug)]
pub struct NameTable<T>([(u64, Option<T>); SLOTS]);

impl<T: Copy> NameTable<T> {
    /// The table of these entries.
    ///
    /// # Panics
    /// If a name is empty or too long, or if there are more than 128.
    pub const fn new(entries: &[(&str, T)]) -> Self {
        assert!(entries.len() <= SLOTS / 4);
        let (mut slots, mut index) = ([(0, None); SLOTS], 0);
        while index < entries.len() {
            let key = key(entries[index].0.as_bytes()).expect("a name has one to seven bytes");
            let mut slot = home(key);
            while slots[slot].0 != 0 {
                slot = (slot + 1) % SLOTS;
            }
            slots[slot] = (key, Some(entries[index].1));
            index += 1;
        }
        Self(slots)
    }

    /// The value of `name`.
    #[inline]
    pub fn get(&self, name: &str) -> Option<T> {
        let key = key(name.as_bytes())?;
        let mut slot = home(key);
        while self.0[slot].0 != key && self.0[slot].0 != 0 {
            slot = (slot + 1) % SLOTS;
        }
        self.0[slot].1
    }
}

/// The length and every byte of `name`. The bytes are read at overlapping places, which needs no loop.
#[inline]
const fn key(name: &[u8]) -> Option<u64> {
    let len = name.len();
    let bytes = match *name {
        [a, b, c, d, _, ..] if len <= 7 => [a, b, c, d, name[len - 3], name[len - 2], name[len - 1], len as u8],
        [first, ..] if len <= 4 => [first, name[(len - 1) / 2], name[len / 2], name[len - 1], 0, 0, 0, len as u8],
        _ => return None,
    };
    Some(u64::from_le_bytes(bytes))
}

#[inline]
const fn home(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_names_are_found() {
        let table = NameTable::new(&[("N", 1), ("NN", 2), ("NNP", 3), ("NNPS", 4), ("-LRB-", 5)]);
        assert_eq!(["N", "NN", "NNP", "NNPS", "-LRB-"].map(|name| table.get(name)), [1, 2, 3, 4, 5].map(Some));
        assert_eq!(["", "NNN", "NPP", "NPNS", "-RRB-", "much too long"].map(|name| table.get(name)), [None; 6]);
    }
}

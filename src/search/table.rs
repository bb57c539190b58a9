//! The transposition table, which threads share without locks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::kernel::prefetch;

/// Beyond every value that a search can give, and within an entry's 26 bits.
pub(super) const INFINITY: i32 = (1 << 25) - 1;

/// What a search found out about a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct HashEntry {
    pub(super) lower: i32,
    pub(super) upper: i32,
    /// The bit on which the best move lands.
    pub(super) best: usize,
    /// How deep the search went. Deeper entries are kept longer.
    pub(super) depth: u32,
}

impl HashEntry {
    /// The entry for a fail-soft `value` from the window `alpha` to `beta`.
    #[inline(always)]
    pub(super) fn new(value: i32, alpha: i32, beta: i32, best: usize, depth: u32) -> HashEntry {
        let lower = if value > alpha { value } else { -INFINITY };
        let upper = if value < beta { value } else { INFINITY };
        HashEntry { lower, upper, best, depth }
    }

    /// The value to return, if the bounds settle the window `alpha` to `beta`.
    #[inline(always)]
    pub(super) fn settles(&self, alpha: i32, beta: i32) -> Option<i32> {
        if self.upper <= alpha {
            Some(self.upper)
        } else {
            (self.lower >= beta || self.lower == self.upper).then_some(self.lower)
        }
    }

    #[inline(always)]
    fn pack(&self) -> u64 {
        let field = |value: i32| (value + INFINITY) as u64;
        field(self.lower) << 38 | field(self.upper) << 12 | self.best as u64
    }

    #[inline(always)]
    fn unpack(data: u64, depth: u32) -> HashEntry {
        let field = |bits: u64| (bits & ((1 << 26) - 1)) as i32 - INFINITY;
        HashEntry {
            lower: field(data >> 38),
            upper: field(data >> 12),
            best: (data & 0xfff) as usize,
            depth,
        }
    }
}

/// The low bits of a slot's seal hold the depth, and the other 56 are a check.
const DEPTH_MASK: u64 = 0xff;

/// The seal mixes the key with the data, so a slot that two threads wrote at once matches no key.
#[derive(Default)]
#[repr(align(16))]
struct HashSlot {
    seal: AtomicU64,
    data: AtomicU64,
}

impl HashSlot {
    #[inline(always)]
    fn check(key: [u64; 2], data: u64) -> u64 {
        (key[1] ^ data ^ data << 8) & !DEPTH_MASK
    }

    #[inline(always)]
    fn read(&self, key: [u64; 2]) -> Option<HashEntry> {
        let (seal, data) = (self.seal.load(Relaxed), self.data.load(Relaxed));
        (seal & !DEPTH_MASK == HashSlot::check(key, data))
            .then(|| HashEntry::unpack(data, (seal & DEPTH_MASK) as u32))
    }

    #[inline(always)]
    fn write(&self, key: [u64; 2], entry: HashEntry) {
        let data = entry.pack();
        self.seal
            .store(HashSlot::check(key, data) | u64::from(entry.depth).min(DEPTH_MASK), Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// One cache line.
type Bucket = [HashSlot; BUCKET_SLOTS];
const BUCKET_SLOTS: usize = 4;

/// A table begins as small as this allows, and grows by this factor.
const LEAST_BYTES: usize = 256 << 10;
const GROWTH: usize = 16;
/// It grows once it has lost an entry for every so many buckets, when it is about half full.
const BUCKETS_A_LOSS: usize = 16;

/// Half of a position's hash picks the bucket and the other half is the check, so a look-up takes
/// another position for its own about once in 2^54.
///
/// Clearing memory takes about a second a gigabyte, so a table begins small and grows as it fills.
pub(super) struct TranspositionTable {
    slots: Vec<HashSlot>,
    /// The first slot that begins a cache line. Asking the allocator for that alignment instead
    /// fragments its heap, as every move makes a table: a match then takes ten times the memory.
    first: usize,
    buckets: usize,
    most_bytes: usize,
    /// While it may grow: for each slot, the half of its hash that picks the bucket.
    keys: Vec<AtomicU64>,
    losses: AtomicUsize,
    /// The table that has taken its place.
    larger: OnceLock<Box<TranspositionTable>>,
}

impl TranspositionTable {
    pub(super) const ENTRY_BYTES: usize = size_of::<HashSlot>();

    /// A table that grows to `bytes`, or to as large a part of that as the system gives. Its earlier
    /// sizes take a tenth more.
    pub(super) fn new(bytes: usize) -> TranspositionTable {
        TranspositionTable::of_at_least(LEAST_BYTES, bytes)
    }

    fn of_at_least(least_bytes: usize, most_bytes: usize) -> TranspositionTable {
        let mut bytes = most_bytes;
        while bytes / GROWTH >= least_bytes {
            bytes /= GROWTH;
        }
        let (mut buckets, mut may_grow) =
            ((bytes / size_of::<Bucket>()).max(1), bytes < most_bytes);
        let mut slots: Vec<HashSlot> = Vec::new();
        while buckets > 1 && slots.try_reserve_exact((buckets + 1) * BUCKET_SLOTS).is_err() {
            (buckets, may_grow) = (buckets / 2, false);
        }
        slots.resize_with((buckets + 1) * BUCKET_SLOTS, HashSlot::default);
        TranspositionTable {
            first: slots.as_ptr().align_offset(size_of::<Bucket>()) % BUCKET_SLOTS,
            keys: (0..usize::from(may_grow) * buckets * BUCKET_SLOTS).map(|_| 0.into()).collect(),
            slots,
            buckets,
            most_bytes,
            losses: AtomicUsize::new(0),
            larger: OnceLock::new(),
        }
    }

    #[inline(always)]
    fn latest(&self) -> &TranspositionTable {
        let mut table = self;
        while let Some(larger) = table.larger.get() {
            table = larger;
        }
        table
    }

    #[inline(always)]
    fn index(&self, key: [u64; 2]) -> usize {
        ((u128::from(key[0]) * self.buckets as u128) >> 64) as usize
    }

    #[inline(always)]
    fn bucket(&self, key: [u64; 2]) -> &Bucket {
        &self.slots[self.first..].as_chunks().0[self.index(key)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: [u64; 2]) {
        prefetch(&self.latest().bucket(key)[0].seal);
    }

    #[inline(always)]
    pub(super) fn find(&self, key: [u64; 2]) -> Option<HashEntry> {
        self.latest().bucket(key).iter().find_map(|slot| slot.read(key))
    }

    /// Adds to what is known of the position from no deeper search, or takes the place of the
    /// bucket's shallowest entry.
    #[inline(always)]
    pub(super) fn store(&self, key: [u64; 2], mut entry: HashEntry) {
        let table = self.latest();
        let (slots, mut shallowest) = (table.bucket(key), (u64::MAX, 0));
        for (at, slot) in slots.iter().enumerate() {
            if let Some(known) = slot.read(key) {
                if known.depth > entry.depth {
                    return;
                }
                if entry.lower == -INFINITY {
                    // No move stood out, so the one that did before is still the best guess.
                    entry.best = known.best;
                }
                if known.depth == entry.depth
                    && known.lower <= entry.upper
                    && entry.lower <= known.upper
                {
                    entry.lower = entry.lower.max(known.lower);
                    entry.upper = entry.upper.min(known.upper);
                }
                return slot.write(key, entry);
            }
            let depth = slot.seal.load(Relaxed) & DEPTH_MASK;
            if depth < shallowest.0 {
                shallowest = (depth, at);
            }
        }
        slots[shallowest.1 % BUCKET_SLOTS].write(key, entry);
        if !table.keys.is_empty() {
            table.note(key, shallowest.1, shallowest.0 > 0);
        }
    }

    /// Keeps the key of a new entry, and grows if too many have taken another's place.
    #[inline(never)]
    fn note(&self, key: [u64; 2], place: usize, was_taken: bool) {
        self.keys[self.index(key) * BUCKET_SLOTS + place].store(key[0], Relaxed);
        if was_taken && self.losses.fetch_add(1, Relaxed) == self.buckets / BUCKETS_A_LOSS {
            self.larger.get_or_init(|| Box::new(self.grown()));
        }
    }

    /// What other threads store meanwhile may be lost or land in a wrong bucket, where it is not found.
    #[cold]
    fn grown(&self) -> TranspositionTable {
        let larger = Self::of_at_least(2 * self.buckets * size_of::<Bucket>(), self.most_bytes);
        for (slot, key) in self.slots[self.first..].iter().zip(&self.keys) {
            let (seal, data) = (slot.seal.load(Relaxed), slot.data.load(Relaxed));
            // Mixing the data in once more gives the check back.
            let key = [key.load(Relaxed), HashSlot::check([0, seal], data)];
            if seal != 0 {
                larger.store(key, HashEntry::unpack(data, (seal & DEPTH_MASK) as u32));
            }
        }
        larger
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_last_buckets_are_whole_cache_lines() {
        for table in [1, 64, 1000, 1 << 20].map(TranspositionTable::new) {
            for key in [[0, 0], [u64::MAX, 0]] {
                assert_eq!(table.bucket(key).as_ptr().addr() % 64, 0);
            }
        }
    }

    #[test]
    fn a_table_takes_the_memory_that_its_entries_need_and_keeps_them_as_it_grows() {
        let table = TranspositionTable::new(LEAST_BYTES * GROWTH.pow(3));
        let bytes = || table.latest().buckets * size_of::<Bucket>();
        let mut dice = crate::engine::Dice::new(0);
        let keys: Vec<[u64; 2]> = (0..20_000).map(|_| [dice.seed(), dice.seed()]).collect();
        let entry = |at: usize| HashEntry { lower: -1, upper: at as i32, best: 5, depth: 9 };
        assert_eq!(bytes(), LEAST_BYTES);
        keys.iter().enumerate().for_each(|(at, &key)| table.store(key, entry(at)));
        assert_eq!(bytes(), LEAST_BYTES * GROWTH);
        let kept = keys.iter().enumerate().filter(|&(at, &key)| table.find(key) == Some(entry(at)));
        assert!(kept.count() > 19_700);
    }

    #[test]
    fn bounds_of_one_depth_add_up_and_other_keys_miss() {
        let (table, key) = (TranspositionTable::new(1), [7, 0xabcd_ef00]);
        table.store(key, HashEntry::new(-27_000_000, -27_000_001, -27_000_000, 675, 9));
        table.store(key, HashEntry::new(27_000_000, 27_000_000, 27_000_001, 3, 9));
        assert_eq!(
            table.find(key),
            Some(HashEntry { lower: -27_000_000, upper: 27_000_000, best: 675, depth: 9 })
        );
        assert_eq!(table.find([7, 0xabcd_ee00]), None);
    }
}

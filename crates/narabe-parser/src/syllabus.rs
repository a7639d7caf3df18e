//! The order in which examples are learned.

/// How many times a silver example is seen.
const SILVER_PASSES: usize = 2;

/// Gold examples, which every epoch repeats, and silver ones, which the epochs share out.
pub struct Syllabus<'a, T> {
    gold: Vec<&'a T>,
    silver: Vec<&'a T>,
    /// The epochs that one pass over the silver examples takes.
    shares: usize,
}

impl<'a, T> Syllabus<'a, T> {
    pub fn new(examples: impl IntoIterator<Item = &'a T>, is_silver: impl Fn(&T) -> bool, epochs: usize) -> Self {
        let (silver, gold) = examples.into_iter().partition(|example| is_silver(example));
        Self { gold, silver, shares: epochs.div_ceil(SILVER_PASSES) }
    }

    /// The examples of one epoch in a new order, with the silver ones spread evenly among the gold.
    pub fn epoch(&mut self, epoch: usize, rng: &mut fastrand::Rng) -> Vec<&'a T> {
        let mut silver: Vec<_> = self.silver.iter().copied().skip(epoch % self.shares).step_by(self.shares).collect();
        rng.shuffle(&mut self.gold);
        rng.shuffle(&mut silver);
        let before = |place: usize| place * silver.len() / self.gold.len();
        let runs = self.gold.iter().enumerate();
        runs.flat_map(|(place, gold)| silver[before(place)..before(place + 1)].iter().chain([gold])).copied().collect()
    }
}

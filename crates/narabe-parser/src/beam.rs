//! Beam search over parser states, and learning from its worst mistakes.

use narabe_linear::{Difference, Scorer, Shortcuts, Tally, Trainer};
use serde::{Deserialize, Serialize};

use crate::lexicon::PADDING;
use crate::transition::{Action, State, States, View};

/// By how much the right action must win in training.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    /// When the top two trees are single words.
    pub least: f32,
    /// How much more each time they double in size, since a mistake then misplaces more words.
    pub growth: f32,
}

impl Margin {
    fn at(self, states: &States<'_>, state: u32) -> f32 {
        let [top, second, _] = states.stack(state);
        let words = (top.next - second.start.max(PADDING as u32)).max(2);
        self.least + self.growth * (words as f32 / 2.0).log2()
    }
}

/// How many parses stay in the running.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beam {
    /// The most that are kept.
    pub width: u8,
    /// How far behind the best they may score. Most of the time this leaves one or two.
    pub slack: f32,
}

/// A search in progress.
struct Search<'a> {
    states: States<'a>,
    beam: Beam,
    /// The states of the latest step, best first.
    front: Vec<u32>,
    candidates: Vec<(f32, u32, Action)>,
}

impl<'a> Search<'a> {
    fn new(view: View<'a>, beam: Beam) -> Self {
        Self { states: States::new(view), beam, front: vec![0], candidates: Vec::with_capacity(32) }
    }

    /// Takes one step. A state with a `plain` action takes it unscored. `bonus` may add to the score of any other.
    #[inline]
    fn advance(
        &mut self,
        scorer: &impl Scorer,
        plain: impl Fn(&States<'_>, u32) -> Option<Action>,
        bonus: impl Fn(u32, Action) -> f32,
    ) {
        self.candidates.clear();
        for &state in &self.front {
            let score = self.states.get(state).score;
            match plain(&self.states, state) {
                Some(action) if self.front.len() == 1 => {
                    self.front[0] = self.states.apply(state, action, score);
                    return;
                }
                Some(action) => self.candidates.push((score, state, action)),
                None => {
                    let scores = Action::ALL.into_iter().zip(scores(&self.states, state, scorer));
                    let allowed = scores.filter(|&(action, _)| self.states.allows(state, action));
                    self.candidates
                        .extend(allowed.map(|(action, own)| (score + own + bonus(state, action), state, action)));
                }
            }
        }
        let floor =
            self.candidates.iter().fold(f32::MIN, |best, candidate| best.max(candidate.0)) - self.beam.slack.abs();
        self.candidates.retain(|candidate| candidate.0.partial_cmp(&floor).is_none_or(|order| order.is_ge()));
        self.candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.front.clear();
        for &(score, state, action) in self.candidates.iter().take(self.beam.width.max(1).into()) {
            self.front.push(self.states.apply(state, action, score));
        }
    }
}

/// The score of each action.
#[inline]
fn scores(states: &States<'_>, state: u32, scorer: &impl Scorer) -> [f32; 3] {
    let mut totals = [0.0; 3];
    states.visit_features(state, |features| {
        totals.iter_mut().zip(scorer.scores::<3>(features)).for_each(|(total, score)| *total += score);
    });
    totals
}

/// The best head for each word.
pub fn parse(view: View<'_>, shortcuts: &Shortcuts, scorer: &impl Scorer, beam: Beam) -> Vec<Option<usize>> {
    let mut search = Search::new(view, beam);
    for _ in 0..search.states.steps() {
        search.advance(scorer, |states, state| states.plain_action(state, shortcuts), |_, _| 0.0);
    }
    search.states.heads(search.front[0])
}

/// Counts the choices among the `gold` actions.
pub fn count(view: View<'_>, gold: &[Action], tally: &mut Tally) {
    let (mut states, mut state) = (States::new(view), 0);
    for &action in gold {
        if states.allows(state, Action::Left) {
            tally.add(&states.clues(state), action as u8);
        }
        state = states.apply(state, action, 0.0);
    }
}

/// Learns from one sentence, by updating where the search is furthest ahead of `gold` (Huang et al. 2012).
pub fn learn(
    view: View<'_>,
    gold: &[Action],
    shortcuts: &Shortcuts,
    trainer: &mut Trainer,
    beam: Beam,
    margin: Margin,
) {
    let (mut search, mut right) = (Search::new(view, beam), 0);
    let mut worst = None::<(f32, [u32; 2])>;
    for &action in gold {
        // The right parse stays right even where a shortcut is wrong.
        let plain = |states: &States<'_>, state| {
            states.plain_action(state, shortcuts).map(|plain| if state == right { action } else { plain })
        };
        let margin = margin.at(&search.states, right);
        search.advance(trainer, plain, |state, taken| if state == right && taken != action { margin } else { 0.0 });
        let Search { states, front, .. } = &mut search;
        let follows = |&&state: &&u32| (states.get(state).previous, states.get(state).action) == (right, action);
        right = front.iter().find(follows).copied().unwrap_or_else(|| {
            let scores = if plain(states, right).is_none() { scores(states, right, trainer) } else { [0.0; 3] };
            states.apply(right, action, states.get(right).score + scores[action as usize])
        });
        let violation = states.get(front[0]).score - states.get(right).score;
        if front[0] != right && worst.is_none_or(|(most, _)| violation >= most) {
            worst = Some((violation, [right, front[0]]));
        }
    }
    if let Some((_, parses)) = worst.filter(|_| search.front[0] != right) {
        trainer.update(&difference(&search.states, parses, shortcuts), 1.0);
    }
    trainer.next_example();
}

/// The scored actions of a right parse less those of a wrong one, back to where they parted.
fn difference(states: &States<'_>, mut parses: [u32; 2], shortcuts: &Shortcuts) -> Difference {
    let mut difference = Difference::default();
    while parses[0] != parses[1] {
        for (state, count) in parses.iter_mut().zip([1.0, -1.0]) {
            let State { previous, action, .. } = *states.get(*state);
            if states.plain_action(previous, shortcuts).is_none() {
                states.visit_features(previous, |features| difference.add(features, action as usize, count));
            }
            *state = previous;
        }
    }
    difference
}

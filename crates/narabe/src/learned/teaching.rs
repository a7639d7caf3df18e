//! The links that the learned method is trained on.

use narabe_align::{Options, Symmetrization, WordOrder};

use crate::{Error, Language, MethodOptions, Need, Profile, Reorderer};

/// A few right links teach more than many doubtful ones.
pub(super) const TRAINING_LINKS: Options =
    Options { symmetrization: Symmetrization::Intersect, word_order: WordOrder::Used };

/// What pre-orders one side before it is aligned with the `other` language.
///
/// English and Chinese are aligned with Japanese in head-final order. In its own order, a subject pronoun that the
/// Japanese drops gets linked to the ending of the verb next to it, and the model learns to put subjects last.
pub(super) fn preorderer(profile: &Profile, other: Option<&Language>, need: Need) -> Result<Reorderer, Error> {
    let suits =
        matches!(profile.language, Some(Language::English | Language::Chinese)) && other == Some(&Language::Japanese);
    let head_final = MethodOptions { no_particles: true, ..MethodOptions::named("head-final") };
    let head_final = suits.then(|| Reorderer::needing(&head_final, profile, need).ok());
    head_final.flatten().map_or_else(|| Reorderer::needing(&MethodOptions::named("none"), profile, need), Ok)
}

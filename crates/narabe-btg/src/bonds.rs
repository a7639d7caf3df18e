//! How closely the tree binds each word to the one before it.

use narabe_tree::Role;

use crate::features::Context;

/// What tearing costs, in pairs of words. Tau cannot see where an untranslated word goes, so the model alone would
/// scatter articles and particles. Parsers err more on what a phrase depends on than on its layers.
const TORN_PHRASE: f32 = 0.5;
const TORN_LAYER: f32 = 3.5;

/// The layers of a phrase, from the outside in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    /// The 的 that links all of it to a noun.
    Linker,
    /// Its arguments and modifiers.
    Dependents,
    /// The particles and auxiliaries that follow the head.
    Endings,
    /// The head, with the words that make one noun or verb of it.
    Core,
}

/// A stretch is a phrase, or part of one, if no bond inside it is weaker than those at its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bond {
    /// The depth of the smallest phrase that holds both words.
    depth: u16,
    layer: Layer,
}

impl Bond {
    pub const NONE: Self = Self { depth: 0, layer: Layer::Dependents };

    /// What it costs to end a stretch here, if `weakest` is the weakest bond inside it.
    #[inline]
    pub fn cost_of_tearing(self, weakest: Self) -> f32 {
        let is_layered = self.layer > Layer::Dependents || weakest.layer == Layer::Linker;
        match (self > weakest, is_layered) {
            (false, _) => 0.0,
            (true, false) => TORN_PHRASE,
            (true, true) => TORN_LAYER,
        }
    }
}

/// The bond before each word but the first.
pub(crate) fn of(context: &Context) -> Vec<Bond> {
    let mut bonds = vec![Bond::NONE; context.len() + 1];
    let Some(syntax) = &context.syntax else { return bonds };
    let role = |word: usize| context.source.words[word].syntax.map_or(Role::Unspecified, |(_, role)| role);
    let mut family = Vec::new();
    for head in (0..context.len()).filter(|&head| syntax.phrase(head).size > 1) {
        syntax.family(head, &mut family);
        let (before, rest) = family.split_at(family.partition_point(|member| member.head < head));
        let (depth, mut layer) = (syntax.depth(head) as u16, Layer::Core);
        for member in before.iter().rev() {
            layer = layer.min(before_head(role(member.head)));
            bonds[member.last + 1] = Bond { depth, layer };
        }
        layer = Layer::Core;
        for member in &rest[1..] {
            let own = after_head(role(member.head));
            bonds[member.first] = Bond { depth, layer: layer.min(own) };
            layer = layer.min(own).max(Layer::Dependents);
        }
    }
    bonds
}

fn before_head(role: Role) -> Layer {
    use Role::*;
    match role {
        Determiner | Possessor | Number | Adjective | Compound | Classifier | Flat | Fixed => Layer::Core,
        _ => Layer::Dependents,
    }
}

fn after_head(role: Role) -> Layer {
    use Role::*;
    match role {
        Compound | Flat | Fixed | GoesWith | Classifier | VerbParticle => Layer::Core,
        Aspect => Layer::Endings,
        Linker => Layer::Linker,
        _ if role.is_auxiliary() || role.is_introducer() => Layer::Endings,
        _ => Layer::Dependents,
    }
}

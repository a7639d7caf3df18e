//! The models that come with narabe.

use std::sync::{Arc, OnceLock};

use crate::Language;
use crate::learned::Preorderer;

struct Bundled {
    source: &'static str,
    file: &'static [u8],
    decoded: OnceLock<Arc<Preorderer>>,
}

macro_rules! bundled {
    ($($source:literal $feature:literal $weights:ident),*) => {
        static BUNDLED: [Bundled; 0 $(+ cfg!(feature = $feature) as usize)*] = [$(
            #[cfg(feature = $feature)]
            Bundled { source: $source, file: $weights::PREORDERER, decoded: OnceLock::new() },
        )*];
    };
}

bundled!("en" "en-ja" narabe_model_en_ja, "ja" "ja-en" narabe_model_ja_en, "zh" "zh-ja" narabe_model_zh_ja);

fn find(language: &Language) -> Option<&'static Bundled> {
    BUNDLED.iter().find(|bundled| bundled.source == language.code())
}

pub(crate) fn has_bundled_model(language: &Language) -> bool {
    find(language).is_some()
}

impl Preorderer {
    /// The bundled model for this source language, decoded once in a process.
    pub(crate) fn bundled(language: &Language) -> Option<Arc<Self>> {
        let decode = |file| Arc::new(Self::decode(file).expect("the bundled models are sound"));
        find(language).map(|bundled| bundled.decoded.get_or_init(|| decode(bundled.file)).clone())
    }
}

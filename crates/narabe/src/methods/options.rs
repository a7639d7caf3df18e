//! The choice of a method, and its settings.

use crate::{Error, Extension, METHODS, MethodInfo};

/// A method and its settings. A field's name is its flag's, and its default is what the method's paper does.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MethodOptions {
    /// The method's name. Left out, it is the only one that takes the other settings, or else the best for the input.
    pub method: Option<String>,
    /// The extensions that `pas` does without.
    pub without: Vec<Extension>,
    /// Other names for the three particles of `head-final`, as in `wa,ga,wo`.
    pub particles: Option<String>,
    /// Whether `head-final` inserts no particles.
    pub no_particles: bool,
    /// Whether `head-final` deletes English articles.
    pub delete_articles: bool,
    /// Whether `head-final` keeps coordinated Chinese verbs in order.
    pub coordination: bool,
    /// Whether brackets, quotations, URLs and numbers may be broken up.
    pub break_spans: bool,
    /// The rules of `precedence`: `published`, `corrected`, or the path of a rule file.
    pub rules: Option<String>,
    /// The phrase order of `jump`: `svo`, `sov`, or a list of slots.
    pub structure: Option<String>,
    /// How many places a phrase may move in one pass of `jump`: 1 or 2.
    pub jump: Option<u8>,
    /// The chunk rules of `jump`, from `train chunker`. Left out, they are the built-in ones.
    pub chunker: Option<std::path::PathBuf>,
    /// The model of `btg`, from `train preorder`. Left out, it is the bundled one.
    pub model: Option<std::path::PathBuf>,
}

impl MethodOptions {
    /// A method with its default settings.
    pub fn named(name: &str) -> Self {
        Self { method: Some(name.into()), ..Self::default() }
    }

    /// These settings for each of several methods, with only those that it takes. Some method must take each.
    pub(crate) fn shared_out(&self, names: &[String]) -> Result<Vec<Self>, Error> {
        let methods = names.iter().map(|name| MethodInfo::named(name)).collect::<Result<Vec<_>, _>>()?;
        let kept = |keeps: &dyn Fn(&str) -> bool| -> Self {
            let mut fields = serde_json::to_value(self).unwrap_or_default();
            fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|field, _| keeps(field)));
            serde_json::from_value(fields).expect("every field has a default")
        };
        let Some(first) = methods.first() else { return Ok(vec![self.clone()]) };
        kept(&|field| !methods.iter().any(|method| method.options.contains(&field))).check_for(first)?;
        let own = |method: &&MethodInfo| Self {
            method: Some(method.name.into()),
            ..kept(&|field| method.options.contains(&field))
        };
        Ok(methods.iter().map(own).collect())
    }

    /// The one method that takes these settings, if they leave no choice.
    pub(crate) fn implied_method(&self) -> Option<&'static MethodInfo> {
        let given = self.given();
        let mut takers = METHODS.iter().filter(|method| given.iter().all(|field| method.options.contains(&&**field)));
        takers.next().filter(|_| takers.next().is_none())
    }

    /// Refuses a setting that `method` would ignore.
    pub(crate) fn check_for(&self, method: &MethodInfo) -> Result<(), Error> {
        let refuse = |field: String| format!("method {} does not take --{}", method.name, field.replace('_', "-"));
        let ignored = self.given().into_iter().find(|field| !method.options.contains(&field.as_str()));
        ignored.map(refuse).map_or(Ok(()), |message| Err(Error::Usage(message)))
    }

    /// The names of the settings that are not at their default.
    fn given(&self) -> Vec<String> {
        let [given, default] =
            [self, &Self::default()].map(|options| serde_json::to_value(options).unwrap_or_default());
        let fields = given.as_object().into_iter().flatten();
        fields
            .filter(|&(field, value)| field != "method" && *value != default[field])
            .map(|(field, _)| field.clone())
            .collect()
    }
}

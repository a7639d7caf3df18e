//! Choices that users make by name.

/// An enum whose values have names, which every front end shares.
pub trait Named: Copy + PartialEq + 'static {
    /// Each value with its name and a line of help.
    const ALL: &[(Self, &str, &str)];

    /// The value's name.
    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(value, ..)| *value == self).map_or("", |(_, name, _)| name)
    }

    /// The value of this name, in any letter case.
    fn from_name(name: &str) -> Result<Self, crate::Error> {
        let found = Self::ALL.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|(value, ..)| *value).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|(_, name, _)| *name).collect();
            crate::Error::Usage(format!("`{name}` is not one of {}", known.join(", ")))
        })
    }
}

/// Declares a [`Named`] enum. Each variant's one line of documentation is also its help.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $(#[doc = $help:literal] $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $type {
            $(#[doc = $help] #[serde(rename = $name)] $variant,)*
        }

        impl $crate::Named for $type {
            const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $help.trim_ascii()),)*];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::Named::name(*self))
            }
        }
    };
}

pub(crate) use named_enum;

//! Enums whose values have fixed names on the command line, in JSON and in files.

/// A word that names none of the values it could.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` is not one of {}{}", .expected.join(", "), self.hint())]
pub struct UnknownName {
    found: String,
    expected: &'static [&'static str],
}

impl UnknownName {
    /// The index of `word` among `names`, whatever its case and with `_` or a space for `-`.
    pub(crate) fn find(word: &str, names: &'static [&'static str]) -> Result<usize, UnknownName> {
        let found: String = word.trim().chars().take(60).collect();
        let plain = found.to_lowercase().replace(['_', ' '], "-");
        names
            .iter()
            .position(|name| *name == plain)
            .ok_or(UnknownName { found: found.escape_debug().to_string(), expected: names })
    }

    fn hint(&self) -> String {
        self.expected
            .iter()
            .map(|name| (strsim::jaro(name, &self.found), name))
            .filter(|(likeness, _)| *likeness > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(String::new(), |(_, name)| format!("; did you mean `{name}`?"))
    }
}

/// Declares an enum with `ALL`, `name`, `Display`, `FromStr` and `Serialize`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $text:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [$name] = &[$($name::$variant),+];
            const NAMES: &'static [&'static str] = &[$($text),+];

            /// The name used on the command line and in JSON.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::UnknownName::find(word, Self::NAMES).map(|index| Self::ALL[index])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

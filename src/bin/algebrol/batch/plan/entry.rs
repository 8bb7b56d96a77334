//! The value of one key: a word or a list of words, and the shorthands that stand for many.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::error::{Mistake, excerpt};
use super::size::{MAX_JOBS, too_many};

/// One value, as text, whether or not the plan quoted it.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Range<usize>,
    quoted: bool,
}

/// A key with its values.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: &'static str,
    pub words: Vec<Word>,
}

impl Entry {
    pub fn new(key: &'static str, value: &Spanned<DeValue>) -> Result<Entry, Mistake> {
        let items = match value.get_ref() {
            DeValue::Array(items) => &items[..],
            _ => std::slice::from_ref(value),
        };
        if items.is_empty() {
            let message = format!("`{key}` is an empty list; leave it out to get the default");
            return Err(Mistake::at(value.span(), message));
        }
        let word = |item: &Spanned<DeValue>| {
            let (text, quoted) = match item.get_ref() {
                DeValue::String(text) => (text.trim().to_owned(), true),
                DeValue::Integer(number) => (number.to_string(), false),
                DeValue::Float(number) => (number.to_string(), false),
                DeValue::Boolean(truth) if key == "any-shape" => (truth.to_string(), false),
                other => {
                    let found = other.type_str();
                    let message =
                        format!("`{key}` takes text in quotes or numbers, not this {found}");
                    return Err(Mistake::at(item.span(), message));
                }
            };
            Ok(Word { text, span: item.span(), quoted })
        };
        Ok(Entry { key, words: items.iter().map(word).collect::<Result<_, _>>()? })
    }

    /// A complaint about one of the values.
    pub fn mistake(&self, word: &Word, message: impl std::fmt::Display) -> Mistake {
        Mistake::at(word.span.clone(), format!("{}: {message}", self.key))
    }

    /// Reads every value, each of which may stand for several.
    pub fn each<T>(
        &self,
        mut read: impl FnMut(&str) -> Result<Vec<T>, String>,
    ) -> Result<Vec<T>, Mistake> {
        let mut values = Vec::new();
        for word in &self.words {
            values.extend(read(&word.text).map_err(|message| self.mistake(word, message))?);
            if values.len() > MAX_JOBS {
                return Err(self.mistake(word, too_many(values.len() as u128)));
            }
        }
        Ok(values)
    }

    /// Reads a key that takes no list.
    pub fn only<T>(&self, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Mistake> {
        match &self.words[..] {
            [word] => read(&word.text).map_err(|message| self.mistake(word, message)),
            _ => Err(self.mistake(&self.words[0], "give one value, not a list")),
        }
    }

    /// Refuses `[0, 1, 5]` for a key whose values are sets: it could be one set or three.
    pub fn refuse_bare_members(&self) -> Result<(), Mistake> {
        match &self.words[..] {
            [first, second, ..] if self.words.iter().all(|word| !word.quoted) => {
                let (a, b) = (excerpt(&first.text), excerpt(&second.text));
                let advice =
                    format!("write \"{a},{b}\" for one set, or [\"{a}\", \"{b}\"] for two");
                Err(self.mistake(first, format!("a list of bare numbers is ambiguous; {advice}")))
            }
            _ => Ok(()),
        }
    }
}

/// Every non-empty subset of `members`, smallest first, written with commas.
pub fn subsets(members: &[String]) -> Result<Vec<String>, String> {
    if members.len() > MAX_JOBS.ilog2() as usize {
        return Err(format!(
            "a set of {} has more subsets than a plan may have jobs",
            members.len()
        ));
    }
    let mut masks: Vec<u32> = (1..1 << members.len()).collect();
    masks.sort_by_key(|mask| (mask.count_ones(), !mask.reverse_bits()));
    let spell = |mask: u32| {
        let chosen = members.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        chosen.map(|(_, member)| member.as_str()).collect::<Vec<_>>().join(",")
    };
    Ok(masks.into_iter().map(spell).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_by_size_and_then_in_the_order_of_the_members() {
        let members = ["a", "b", "c"].map(String::from);
        assert_eq!(subsets(&members).unwrap(), ["a", "b", "c", "a,b", "a,c", "b,c", "a,b,c"]);
    }
}

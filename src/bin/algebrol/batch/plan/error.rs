//! What is wrong with a plan, and where.

use std::fmt::{self, Display};
use std::ops::Range;

/// How much of a line or a word an error repeats.
const EXCERPT: usize = 100;

/// A mistake at a byte offset of the plan, or in the plan as a whole.
#[derive(Debug)]
pub struct Mistake {
    offset: Option<usize>,
    message: String,
}

impl Mistake {
    pub fn at(span: Range<usize>, message: impl Display) -> Mistake {
        Mistake { offset: Some(span.start), message: message.to_string() }
    }

    pub fn overall(message: impl Display) -> Mistake {
        Mistake { offset: None, message: message.to_string() }
    }

    pub fn locate(self, text: &str) -> PlanError {
        let line = self.offset.map(|offset| {
            let before = text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
            (before + 1, excerpt(text.lines().nth(before).unwrap_or_default()))
        });
        PlanError { line, message: self.message }
    }
}

/// A plan that cannot be run.
#[derive(Debug, thiserror::Error)]
pub struct PlanError {
    /// The number and the text of the line at fault.
    line: Option<(usize, String)>,
    message: String,
}

impl Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some((number, text)) => {
                write!(f, "line {number}: {}\n  {number} | {text}", self.message)
            }
            None => f.write_str(&self.message),
        }
    }
}

/// The start of `text`, safe to print on a terminal.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(EXCERPT).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The spelling in which keys and names are compared.
pub fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The index of `word` among `names`, or a complaint that suggests the nearest.
pub fn choose(word: &str, names: &[&str], what: &str) -> Result<usize, String> {
    let wanted = plain(&excerpt(word));
    names.iter().position(|name| *name == wanted).ok_or_else(|| {
        let likeness = names.iter().map(|name| (strsim::jaro_winkler(name, &wanted), name));
        let advice = match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((likeness, name)) if likeness > 0.75 => format!("did you mean `{name}`?"),
            _ => format!("choose from {}", names.join(", ")),
        };
        format!("`{}` is not {what}; {advice}", excerpt(word))
    })
}

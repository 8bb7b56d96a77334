//! The headings that mean something: those of positions, and those that the product itself writes.

use algebrol::game::Switch;

const POSITIONS: [&str; 7] =
    ["position", "board", "expression", "expr", "compact", "infix", "tree"];

/// What a column holds, going by its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Position,
    ToMove,
    Roles,
    /// A whole rule set.
    Rules,
    Switch(Switch),
    Other,
}

impl Meaning {
    pub fn of(heading: &str) -> Meaning {
        let key = key(heading);
        // A JSON object that is flattened into a table has `rules.digits`.
        let switch = key.strip_prefix("rules").unwrap_or(&key);
        if let Some(&known) = Switch::ALL.iter().find(|known| self::key(known.name()) == switch) {
            return Meaning::Switch(known);
        }
        match key.as_str() {
            "tomove" => Meaning::ToMove,
            "roles" => Meaning::Roles,
            "rules" => Meaning::Rules,
            key if POSITIONS.contains(&key.strip_suffix('s').unwrap_or(key)) => Meaning::Position,
            _ => Meaning::Other,
        }
    }

    /// Whether the column says how its row's position is to be played.
    pub fn is_setting(self) -> bool {
        !matches!(self, Meaning::Position | Meaning::Other)
    }
}

/// The spelling in which headings are compared, so that `To move` is `to_move`.
pub fn key(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|found| found.is_alphanumeric()).collect()
}

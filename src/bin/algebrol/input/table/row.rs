//! One row of a table: its position, and how its other cells say that it is to be played.

use std::fmt::Display;
use std::sync::Arc;

use algebrol::game::{Roles, Rules, Side, Supply, Switch};

use super::cell::{is_spreadsheet_error, position_text, unwrapped};
use super::columns::Columns;
use super::heading::Meaning;
use super::target::plain_target;

const EATEN: &str = "a spreadsheet took this position for a formula and ate it; format the column \
                     as text, or put ' before each position";
const SPLIT: &str = "it seems to go on in the next cell; put a supply of several items in quotes";

#[derive(Debug)]
pub struct Row {
    /// The line that it starts on, counted from 1.
    pub line: u64,
    /// As they were written. There may be more or fewer than headings.
    pub cells: Vec<String>,
    pub columns: Arc<Columns>,
    /// Why the row cannot be answered, whatever its position is.
    pub(super) fault: Option<String>,
    /// Whether the file has shown that it writes decimals with a comma, so a point may mean thousands.
    pub(super) among_decimal_commas: bool,
}

/// What says who moves: see [`algebrol::game::Position::described`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub roles: Roles,
    pub mover: Option<Side>,
}

impl Row {
    /// The text that should be a board.
    ///
    /// # Errors
    /// If the row has none, or if it is not clear which cell is meant.
    pub fn text(&self) -> Result<&str, String> {
        let column = self.columns.position;
        match (&self.fault, self.cells.get(column).map(|cell| position_text(cell))) {
            (Some(fault), _) => Err(fault.clone()),
            (None, None | Some("")) => {
                Err(format!("the row has no position in column {}", column + 1))
            }
            (None, Some(text)) if is_spreadsheet_error(text) => Err(format!("`{text}`: {EATEN}")),
            (None, Some(text)) => Ok(text),
        }
    }

    /// The rules of the row's own columns, and of `usual` where it has none.
    ///
    /// # Errors
    /// If such a cell holds no value of its kind.
    pub fn rules(&self, usual: &Rules) -> Result<Rules, String> {
        let mut settings = Vec::new();
        match self.setting(Meaning::Rules)? {
            None if !self.has_switches() => return Ok(*usual),
            None => settings = usual.changes(),
            Some(text) if text.eq_ignore_ascii_case("default") => {}
            Some(text) => {
                for word in text.split_whitespace() {
                    let advice = "write `default`, or switches such as digits=1-9 on-zero=negative";
                    let (switch, value) = word.split_once('=').ok_or(complaint("rules", advice))?;
                    let switch = switch.parse().map_err(|error| complaint("rules", error))?;
                    settings.push((switch, value.to_owned()));
                }
            }
        }
        for &switch in Switch::ALL {
            if let Some(value) = self.setting(Meaning::Switch(switch))? {
                settings.retain(|(earlier, _)| *earlier != switch);
                let value = match switch {
                    Switch::Target => plain_target(value, self.among_decimal_commas)
                        .map_err(|error| complaint(switch, error))?,
                    Switch::Supply if self.has_split_supply() => {
                        return Err(complaint(switch, SPLIT));
                    }
                    _ => value.to_owned(),
                };
                settings.push((switch, value));
            }
        }
        // Setting `ops` resets `root-ops`, so it must come first.
        settings.sort_by_key(|(switch, _)| *switch);
        let mut rules = Rules::default();
        for (switch, value) in settings {
            rules = rules.with(switch, &value).map_err(|error| complaint(switch, error))?;
        }
        Ok(rules)
    }

    /// The `roles` and `to_move` of the row's own columns, and of `usual` where it has none.
    ///
    /// # Errors
    /// If such a cell holds no value of its kind, or the two contradict each other.
    pub fn seating(&self, usual: Seating) -> Result<Seating, String> {
        let roles = self.setting(Meaning::Roles)?.map(str::parse::<Roles>);
        let roles = roles.transpose().map_err(|error| complaint("roles", error))?;
        let mover = match self.setting(Meaning::ToMove)? {
            None => usual.mover,
            Some(text) if text.eq_ignore_ascii_case("unclaimed") => {
                return match roles {
                    None | Some(Roles::Open) => Ok(Seating { roles: Roles::Open, mover: None }),
                    Some(_) => Err(complaint("to_move", "`unclaimed` needs the roles `open`")),
                };
            }
            Some(text) => Some(text.parse().map_err(|error| complaint("to_move", error))?),
        };
        Ok(Seating { roles: roles.unwrap_or(usual.roles), mover })
    }

    fn has_switches(&self) -> bool {
        self.columns.meanings.iter().any(|meaning| matches!(meaning, Meaning::Switch(_)))
    }

    /// Whether the comma in a supply has been taken for the end of its cell.
    fn has_split_supply(&self) -> bool {
        let mut neighbours = self.columns.meanings.windows(2).zip(self.cells.iter().skip(1));
        neighbours.any(|(meanings, next)| {
            meanings == [Meaning::Switch(Switch::Supply), Meaning::Other]
                && next.contains('=')
                && next.parse::<Supply>().is_ok()
        })
    }

    /// The cell under the heading that has this meaning, unless it is blank.
    fn setting(&self, wanted: Meaning) -> Result<Option<&str>, String> {
        let mut found = None;
        for (index, (meaning, cell)) in self.columns.meanings.iter().zip(&self.cells).enumerate() {
            if *meaning != wanted || index == self.columns.position {
                continue;
            }
            let heading = self.columns.headings[index].escape_debug();
            let mut beyond = self.cells.iter().skip(self.columns.headings.len());
            if beyond.any(|cell| !cell.trim().is_empty()) {
                let cause = "the row has more cells than the header, so this one may be shifted";
                return Err(complaint(heading, cause));
            }
            if unwrapped(cell).is_empty() {
                continue;
            }
            if found.replace(unwrapped(cell)).is_some_and(|earlier| earlier != unwrapped(cell)) {
                return Err(complaint(heading, "two columns have this heading, and they differ"));
            }
        }
        Ok(found)
    }
}

fn complaint(heading: impl Display, cause: impl Display) -> String {
    format!("{heading}: {cause}")
}

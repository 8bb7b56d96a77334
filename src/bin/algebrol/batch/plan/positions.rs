//! The key `positions`: boards that are written out, and files of them.

use std::fs::File;
use std::io;
use std::path::Path;

use algebrol::game::{Position, Roles, Rules, Side};

use super::entry::{Entry, Word};
use super::error::{Mistake, excerpt};
use super::size::{MAX_JOBS, too_many};
use crate::batch::job::{Kind, mover};
use crate::input::table::{Item, Row, Seating, Table};
use crate::input::values::parse_board;

pub struct Positions {
    entry: Entry,
    /// Each with the index of the word that gave it, and its row if that word names a file.
    items: Vec<(usize, Option<Row>)>,
    roles: Vec<Roles>,
    mover: Option<Side>,
    any_shape: bool,
}

/// A position, with the game that it is in.
pub struct Listed {
    pub rules: Rules,
    pub roles: Roles,
    pub position: Position,
}

impl Positions {
    /// Files are looked for from `folder`, which holds the plan.
    pub fn read(
        entry: &Entry,
        folder: &Path,
        roles: Vec<Roles>,
        mover: Option<Side>,
        any_shape: bool,
    ) -> Result<Positions, Mistake> {
        let mut items = Vec::new();
        for (index, word) in entry.words.iter().enumerate() {
            let (name, path) = (excerpt(&word.text), folder.join(&word.text));
            let refuse = |message| Err(entry.mistake(word, message));
            match parse_board(&word.text, &Rules::default(), any_shape) {
                Ok(_) => items.push((index, None)),
                Err(error) if !path.is_file() => {
                    let file = excerpt(&path.to_string_lossy());
                    return refuse(format!("there is no file `{file}`, and as a board: {error}"));
                }
                Err(_) => match rows(&path, MAX_JOBS.saturating_sub(items.len())) {
                    Ok(rows) if rows.is_empty() => return refuse(format!("{name} has none")),
                    Ok(rows) => items.extend(rows.into_iter().map(|row| (index, Some(row)))),
                    Err(error) => return refuse(format!("cannot read {name}: {error}")),
                },
            }
            if items.len() > MAX_JOBS {
                return refuse(too_many(items.len() as u128));
            }
        }
        Ok(Positions { entry: entry.clone(), items, roles, mover, any_shape })
    }

    pub fn count(&self) -> usize {
        self.items.len() * self.roles.len()
    }

    /// Every position in each role variant. A row's own rules and roles hold, as in `query`.
    pub fn under(&self, rules: &Rules, kinds: &[Kind]) -> Result<Vec<Listed>, Mistake> {
        let mut all = Vec::with_capacity(self.count());
        for (index, row) in &self.items {
            let word = &self.entry.words[*index];
            let place = match row {
                Some(row) => format!("{}, line {}", excerpt(&word.text), row.line),
                None => format!("`{}`", excerpt(&word.text)),
            };
            for &roles in &self.roles {
                let seating = Seating { roles, mover: self.mover };
                let refuse = |why: &str| self.entry.mistake(word, format!("{place}: {why}"));
                let listed = listed(word, row.as_ref(), rules, seating, self.any_shape);
                let listed = listed.map_err(|why| refuse(&why))?;
                if kinds.contains(&Kind::Margin) && mover(&listed.position).is_none() {
                    return Err(refuse(
                        "`margin` jobs need fixed roles, or `to-move` after a claim",
                    ));
                }
                all.push(listed);
            }
        }
        Ok(all)
    }
}

fn listed(
    word: &Word,
    row: Option<&Row>,
    rules: &Rules,
    usual: Seating,
    any_shape: bool,
) -> Result<Listed, String> {
    let (text, rules, Seating { roles, mover }) = match row {
        Some(row) => (row.text()?, row.rules(rules)?, row.seating(usual)?),
        None => (word.text.as_str(), *rules, usual),
    };
    let board = parse_board(text, &rules, any_shape).map_err(|error| error.to_string())?;
    Ok(Listed { rules, roles, position: Position::described(board, roles, mover) })
}

/// The rows of a file, which is read no further once it has more than `most`.
fn rows(path: &Path, most: usize) -> io::Result<Vec<Row>> {
    let mut rows = Vec::new();
    for items in Table::new(File::open(path)?, None)? {
        for item in items? {
            if let Item::Row(row) = item {
                rows.push(row);
            }
        }
        if rows.len() > most {
            break;
        }
    }
    Ok(rows)
}

//! The TOML of a plan: its keys, and the `[[sweep]]` tables that inherit from the top.

use std::rc::Rc;

use toml::de::{DeTable, DeValue};

use super::entry::Entry;
use super::error::{Mistake, choose, plain};
use super::size::MAX_SWEEPS;
use crate::batch::variant::Game;

/// The keys that describe one product of lists. Of two entries for a key, the first counts.
#[derive(Clone, Debug, Default)]
pub struct Section(Vec<Rc<Entry>>);

impl Section {
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.0.iter().map(Rc::as_ref).find(|entry| entry.key == key)
    }

    /// Reads `table`, which may also hold the keys `others`.
    fn read(table: &DeTable, game: Game, others: &[&'static str]) -> Result<Section, Mistake> {
        let known = [keys(game), others.to_vec()].concat();
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut section = Section::default();
        for (word, value) in pairs {
            let complain = |message| Mistake::at(word.span(), message);
            let key = match choose(word.get_ref(), &known, "a key of a plan") {
                Ok(index) => known[index],
                Err(unknown) => return Err(complain(misplaced(word.get_ref()).unwrap_or(unknown))),
            };
            if section.get(key).is_some() {
                return Err(complain(format!("`{key}` is given twice")));
            }
            if !others.contains(&key) {
                section.0.push(Rc::new(Entry::new(key, value)?));
            }
        }
        Ok(section)
    }
}

fn keys(game: Game) -> Vec<&'static str> {
    let start: &[_] = match game {
        Game::Algebrol => {
            &["height", "shape", "positions", "any-shape", "roles", "to-move", "split"]
        }
        Game::Parell => &["counters"],
    };
    [&["kind"], start, &game.switches(), &["time-limit", "time-each", "memory"]].concat()
}

/// Why a key that exists cannot stand where it does.
fn misplaced(word: &str) -> Option<String> {
    let key = plain(word);
    if key == "game" {
        return Some("`game` belongs at the top of the plan, before any [[sweep]]".to_owned());
    }
    let game = Game::ALL.into_iter().find(|game| keys(*game).contains(&key.as_str()))?;
    Some(format!("`{key}` needs game = \"{}\" at the top of the plan", game.name()))
}

/// The game, and one section for each sweep with what it inherits filled in.
pub fn read(text: &str) -> Result<(Game, Vec<Section>), Mistake> {
    let top = DeTable::parse(text).map_err(syntax)?.into_inner();
    if top.is_empty() {
        return Err(Mistake::overall(
            "the plan is empty; start with a line such as height = [1, 2]",
        ));
    }
    let find = |name: &'static str| {
        let mut found = top.iter().filter(|(key, _)| plain(key.get_ref()) == name);
        match (found.next(), found.next()) {
            (_, Some((key, _))) => Err(Mistake::at(key.span(), format!("`{name}` is given twice"))),
            (first, None) => Ok(first.map(|(_, value)| value)),
        }
    };
    let game = match find("game")? {
        None => Game::Algebrol,
        Some(value) => Entry::new("game", value)?.only(|word| {
            let names = Game::ALL.map(Game::name);
            Ok(Game::ALL[choose(&word.to_lowercase().replace('á', "a"), &names, "a game")?])
        })?,
    };
    let shared = Section::read(&top, game, &["game", "sweep"])?;
    let Some(sweeps) = find("sweep")? else {
        return Ok((game, vec![shared]));
    };
    let not_a_table = || Mistake::at(sweeps.span(), "start each sweep with the line [[sweep]]");
    let tables = match sweeps.get_ref() {
        DeValue::Array(tables) if !tables.is_empty() => &tables[..],
        _ => std::slice::from_ref(sweeps),
    };
    if tables.len() > MAX_SWEEPS {
        let message = format!("a plan may have at most {MAX_SWEEPS} sweeps");
        return Err(Mistake::at(tables[MAX_SWEEPS].span(), message));
    }
    let sections = tables.iter().map(|table| {
        let mut own =
            Section::read(table.get_ref().as_table().ok_or_else(not_a_table)?, game, &[])?;
        own.0.extend(shared.0.iter().cloned());
        Ok(own)
    });
    Ok((game, sections.collect::<Result<_, _>>()?))
}

fn syntax(error: toml::de::Error) -> Mistake {
    let mut message = format!("not valid TOML: {}", error.message().trim());
    if !message.contains("duplicate") {
        message.push_str("; write lines such as digits = [\"0-9\", \"1-9\"], with straight quotes");
    }
    match error.span() {
        Some(span) => Mistake::at(span, message),
        None => Mistake::overall(message),
    }
}

//! A rule set of either game, seen as named switches with text values.

use std::fmt::Display;

use algebrol::game::{Rules, RulesError, Switch};
use algebrol::parell;
use xxhash_rust::xxh3::xxh3_64;

pub use crate::game::Game;

impl Game {
    /// The names of its switches, in the order in which they are to be set.
    pub fn switches(self) -> Vec<&'static str> {
        match self {
            Game::Algebrol => Switch::ALL.iter().map(|switch| switch.name()).collect(),
            Game::Parell => vec!["takes", "goal", "leftover"],
        }
    }
}

/// Whether the values of `switch` are sets.
pub fn is_set(switch: &str) -> bool {
    matches!(switch, "digits" | "ops" | "root-ops" | "takes")
}

/// Whether a spreadsheet may take a value of `switch` for a formula or a date.
pub fn needs_braces(switch: &str) -> bool {
    is_set(switch) || matches!(switch, "supply" | "target")
}

/// The methods that take a switch expect one of [`Game::switches`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Algebrol(Rules),
    Parell(parell::Rules),
}

impl Variant {
    /// The default rules.
    pub fn usual(game: Game) -> Variant {
        match game {
            Game::Algebrol => Variant::Algebrol(Rules::default()),
            Game::Parell => Variant::Parell(parell::Rules::default()),
        }
    }

    /// The rules that a journal or a plan describes. A switch that is not named has its default.
    pub fn from_settings<'a>(
        game: Game,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Variant, String> {
        if game == Game::Algebrol {
            return Rules::from_settings(settings).map(Variant::Algebrol).map_err(text);
        }
        let mut variant = Variant::usual(game);
        for (name, value) in settings {
            if !game.switches().contains(&name) {
                return Err(text(RulesError::UnknownSwitch(text(name.escape_debug()))));
            }
            variant = variant.with(name, value)?;
        }
        Ok(variant)
    }

    pub fn game(&self) -> Game {
        match self {
            Variant::Algebrol(_) => Game::Algebrol,
            Variant::Parell(_) => Game::Parell,
        }
    }

    /// These rules with one switch changed, its value written as on the command line.
    pub fn with(&self, switch: &str, value: &str) -> Result<Variant, String> {
        Ok(match self {
            Variant::Algebrol(rules) => {
                Variant::Algebrol(rules.with(known(switch), value).map_err(text)?)
            }
            Variant::Parell(rules) => Variant::Parell(match switch {
                "takes" => parell::Rules::new(value.parse().map_err(text)?)
                    .with_goal(rules.goal())
                    .with_leftover(rules.leftover()),
                "goal" => rules.clone().with_goal(value.parse().map_err(text)?),
                _ => rules.clone().with_leftover(value.parse().map_err(text)?),
            }),
        })
    }

    /// The value of one switch, in its one spelling.
    pub fn get(&self, switch: &str) -> String {
        match (self, switch) {
            (Variant::Algebrol(rules), _) => rules.get(known(switch)),
            (Variant::Parell(rules), "takes") => text(rules.takes()),
            (Variant::Parell(rules), "goal") => text(rules.goal()),
            (Variant::Parell(rules), _) => text(rules.leftover()),
        }
    }

    /// The switches that a journal names, in order. Those of later releases stand only if they are set.
    pub fn named_switches(&self) -> Vec<&'static str> {
        match self {
            Variant::Algebrol(rules) => {
                rules.settings().into_iter().map(|(switch, _)| switch.name()).collect()
            }
            Variant::Parell(_) => Game::Parell.switches(),
        }
    }

    /// The members of a switch whose value is a set.
    pub fn members(&self, switch: &str) -> Vec<String> {
        match (self, switch) {
            (Variant::Algebrol(rules), "digits") => {
                rules.digits().iter().map(|digit| text(digit.value())).collect()
            }
            (Variant::Algebrol(_), _) => self.get(switch).chars().map(text).collect(),
            (Variant::Parell(rules), _) => rules.takes().iter().map(text).collect(),
        }
    }

    /// A word for a file's name. Rules hold characters that none should, so it is a digest.
    pub fn label(&self) -> String {
        match self.changes().join(" ") {
            changes if changes.is_empty() => "default".to_owned(),
            changes => format!("{:016x}", xxh3_64(changes.as_bytes())),
        }
    }

    /// The switches that differ from the default rules, each as `name=value`.
    pub fn changes(&self) -> Vec<String> {
        let changes: Vec<(&str, String)> = match self {
            Variant::Algebrol(rules) => {
                rules.changes().into_iter().map(|(switch, value)| (switch.name(), value)).collect()
            }
            Variant::Parell(_) => {
                let usual = Variant::usual(Game::Parell);
                let values = Game::Parell.switches().into_iter().map(|name| (name, self.get(name)));
                values.filter(|(name, value)| *value != usual.get(name)).collect()
            }
        };
        changes.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }
}

fn known(switch: &str) -> Switch {
    switch.parse().expect("one of the game's switches")
}

fn text(value: impl Display) -> String {
    value.to_string()
}

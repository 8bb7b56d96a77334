//! The two games that the command knows.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// Álgebrol: the post and its five comments
    Algebrol,
    /// Parell guanya ("even wins")
    Parell,
}

impl Game {
    pub const ALL: [Game; 2] = [Game::Algebrol, Game::Parell];

    pub fn name(self) -> &'static str {
        match self {
            Game::Algebrol => "algebrol",
            Game::Parell => "parell",
        }
    }
}

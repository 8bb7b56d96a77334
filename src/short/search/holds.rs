//! The score that a player can hold in a half, at either tempo.

use super::tempo::Tempo;
use crate::short::classes::{Class, Classes, Hold, Player, Scoring, Undefined};

/// With no more empty cells, a pass never helps against a player who moves first.
const PASSLESS_EMPTIES: usize = 2;

/// The score of a half in which the turns alternate.
#[derive(Clone, Copy)]
struct Strict {
    high_first: i32,
    low_first: i32,
}

pub struct Holds {
    pub scoring: Scoring,
    /// For the classes from `first_listed` on.
    strict: Vec<Strict>,
    first_listed: Class,
}

impl Holds {
    pub fn build(classes: &Classes, undefined: Undefined) -> Holds {
        let graph = classes.graph();
        let first_listed = graph.layer(graph.cells().min(PASSLESS_EMPTIES)).end;
        let scoring = Scoring::build(classes, undefined);
        let mut holds = Holds { scoring, strict: Vec::new(), first_listed };
        for class in first_listed..graph.len() as Class {
            let (mut high_first, mut low_first) = (i32::MIN, i32::MAX);
            for option in graph.moves(class).iter().map(|&next| holds.strict(next)) {
                high_first = high_first.max(option.low_first);
                low_first = low_first.min(option.high_first);
            }
            holds.strict.push(Strict { high_first, low_first });
        }
        holds
    }

    #[inline]
    fn strict(&self, class: Class) -> Strict {
        match class.checked_sub(self.first_listed) {
            Some(index) => self.strict[index as usize],
            None => Strict {
                high_first: self.scoring.floor(class).first,
                low_first: self.scoring.ceiling(class).first,
            },
        }
    }

    /// What `player` holds, with scores turned so that more is better.
    #[inline(always)]
    pub fn of(&self, class: Class, player: Player, tempo: Tempo) -> Hold {
        match (tempo, player) {
            (Tempo::Loose, Player::High) => self.scoring.floor(class),
            (Tempo::Loose, Player::Low) => -self.scoring.ceiling(class),
            (Tempo::Strict, _) => {
                let Strict { high_first, low_first } = self.strict(class);
                match player {
                    Player::High => Hold { first: high_first, second: low_first },
                    Player::Low => -Hold { first: low_first, second: high_first },
                }
            }
        }
    }
}

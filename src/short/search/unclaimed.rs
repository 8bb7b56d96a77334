//! The search before anybody has claimed a sign.
//!
//! A claim hands the same board to the opponent with the signs settled, so it is a signed search.
//! The *attacker* plays for a win, and the *defender* for a draw or better. Once both claims fail,
//! the attacker nearly always fails too, so every move must be refuted, and the defender nearly
//! always has many moves that hold. The cost lies in which of those is taken: one that is already
//! proven, or else one that leaves little to refute.

use smallvec::SmallVec;

use super::aim::{Aim, SAFE_EMPTIES};
use super::state::State;
use super::walk::{Reply, Walk};
use crate::game::Outcome;
use crate::number::Op;

/// With fewer empty cells, the defender takes the first move that holds.
const ORDER_EMPTIES: u8 = 5;
/// From here the order looks at the attacker's replies, and the defender's answers are kept.
const REPLY_EMPTIES: u8 = 6;
/// From here the likeliest moves, so many of them, are ordered again by what the table knows.
const SHORTLIST_EMPTIES: u8 = 9;
const SHORTLIST: usize = 16;

type Options = SmallVec<[State; 64]>;

struct Players<'a> {
    attacker: Aim<'a>,
    defender: Aim<'a>,
}

impl Walk<'_> {
    /// Whether the mover can force `outcome`, a draw or a win, or better.
    pub fn unclaimed(&mut self, state: State, outcome: Outcome) -> Reply {
        let [attacker, defender] =
            [Outcome::Win, Outcome::Draw].map(|outcome| Aim::new(self.tables, outcome));
        let players = &Players { attacker, defender };
        match outcome {
            Outcome::Win => self.attack(state, players),
            Outcome::Draw => self.defend(state, players),
            Outcome::Loss => Ok(true),
        }
    }

    fn claim_succeeds(&mut self, state: State, aim: &Aim) -> Reply {
        for claim in aim.claims {
            if !self.wins(state, claim.mover, claim.goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the attacker, on the move, wins.
    fn attack(&mut self, state: State, players: &Players) -> Reply {
        self.visit(1)?;
        if let Some(wins) = players.attacker.shown(state) {
            return Ok(wins);
        }
        if state.empties <= SAFE_EMPTIES + 1 {
            return self.claim_succeeds(state, &players.attacker);
        }
        let key = self.tables.unclaimed_key(state, Outcome::Win);
        self.recall(key, |walk| {
            let wins = walk.claim_succeeds(state, &players.attacker)? || {
                let mut options = Options::new();
                walk.unrefuted(state, &players.defender, &mut options);
                walk.any_beats(&options, |walk, option| walk.defend(option, players))?
            };
            if !wins {
                walk.refuted().put(key);
            }
            Ok(wins)
        })
    }

    /// Whether the defender, on the move, holds a draw.
    fn defend(&mut self, state: State, players: &Players) -> Reply {
        self.visit(1)?;
        // After such a move only a claim could win.
        if state.empties <= SAFE_EMPTIES + 2 && players.attacker.can_be_denied(state) {
            return Ok(true);
        }
        if let Some(holds) = players.defender.shown(state) {
            return Ok(holds);
        }
        if state.empties < REPLY_EMPTIES {
            return self.expand_defence(state, players);
        }
        let key = self.tables.unclaimed_key(state, Outcome::Draw);
        self.recall(key, |walk| walk.expand_defence(state, players))
    }

    fn expand_defence(&mut self, state: State, players: &Players) -> Reply {
        let (tables, attacker) = (self.tables, &players.attacker);
        let mut options = Options::new();
        self.unrefuted(state, attacker, &mut options);
        let is_proven = |&option: &State| {
            let key = tables.unclaimed_key(option, Outcome::Win);
            self.refuted().may_hold(key) && self.recalled(key) == Some(false)
        };
        if options.iter().any(is_proven) || self.claim_succeeds(state, &players.defender)? {
            return Ok(true);
        }
        self.visit(options.len())?;
        if state.empties >= REPLY_EMPTIES {
            self.order(&mut options, |option| self.unshown_replies(option, players));
        } else if state.empties >= ORDER_EMPTIES {
            let efforts = tables.efforts();
            options.sort_by_cached_key(|&option| efforts.of(option).to_bits());
        }
        if state.empties >= SHORTLIST_EMPTIES {
            let count = options.len().min(SHORTLIST);
            self.order(&mut options[..count], |option| self.unknown_replies(option, players));
        }
        self.any_beats(&options, |walk, option| walk.attack(option, players))
    }

    /// Lists the moves that no claim of `opponent` is shown to refute. None may fill the board.
    #[inline]
    fn unrefuted(&self, state: State, opponent: &Aim, options: &mut Options) {
        let (tables, graph) = (self.tables, self.tables.classes.graph());
        let (keep, empties) = (|option| options.push(option), state.empties - 1);
        match (state.root, opponent.outcome) {
            (Some(op @ (Op::Add | Op::Sub)), Outcome::Win) => {
                tables.winning_claims(op, empties).each_escape(state, graph, keep);
            }
            (Some(op @ (Op::Add | Op::Sub)), _) => {
                tables.defences(op, empties).each_escape(state, graph, keep);
            }
            _ => tables.moves(state).filter(|&it| !opponent.can_claim(it)).for_each(keep),
        }
    }

    /// Puts first the options that seem to leave least to refute, given their `open` replies.
    ///
    /// The share of open replies tends to last for several moves, hence its power.
    fn order(&self, options: &mut [State], open: impl Fn(State) -> usize) {
        let efforts = self.tables.efforts();
        options.sort_by_cached_key(|&option| {
            let share = open(option) as f32 / self.tables.move_count(option) as f32;
            // Floats that are not negative have the order of their bits.
            (efforts.of(option).sqrt() * share.powi(5)).to_bits()
        });
    }

    /// How many of the attacker's moves the bounds do not refute.
    fn unshown_replies(&self, state: State, players: &Players) -> usize {
        let tables = self.tables;
        if let Some(op @ (Op::Add | Op::Sub)) = state.root {
            return tables.defences(op, state.empties - 1).escapes(state, tables.classes.graph());
        }
        tables.moves(state).filter(|&reply| players.defender.shown(reply).is_none()).count()
    }

    /// How many of them neither the bounds nor the table refute.
    fn unknown_replies(&self, state: State, players: &Players) -> usize {
        let tables = self.tables;
        let mut replies = Options::new();
        self.unrefuted(state, &players.defender, &mut replies);
        if !matches!(state.root, Some(Op::Add | Op::Sub)) {
            replies.retain(|reply| players.defender.shown(*reply).is_none());
        }
        let keys = replies.iter().map(|&reply| tables.unclaimed_key(reply, Outcome::Draw));
        keys.filter(|&key| self.recalled(key).is_none()).count()
    }
}

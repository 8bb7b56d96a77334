//! How often each symbol may stand on the board.

use std::fmt;
use std::str::FromStr;

use super::switch::unbraced;
use super::{DigitSet, MAX_HEIGHT, OpSet, RulesError, Symbol};

/// No board has more cells of one kind, so this many never run out.
const ENDLESS: u16 = 1 << MAX_HEIGHT;

/// The most times that each symbol may stand on the board, whoever writes it.
///
/// It is written as `none`, or as items such as `digits=1,ops=2,0=0`. A later item overrides an
/// earlier one, and a symbol that is not named never runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Supply([u16; Symbol::COUNT]);

impl Supply {
    /// That of the blog post's game, where no symbol runs out.
    pub const UNLIMITED: Supply = Supply([ENDLESS; Symbol::COUNT]);

    /// The most times that `symbol` may stand on the board, if there is a limit.
    pub fn limit(&self, symbol: Symbol) -> Option<usize> {
        Some(self.0[symbol.index()]).filter(|&limit| limit < ENDLESS).map(usize::from)
    }
}

/// The words for all the symbols of a kind.
fn kinds() -> [(&'static str, Vec<Symbol>); 2] {
    let digits = DigitSet::ALL.iter().map(Symbol::Digit).collect();
    [("digits", digits), ("ops", OpSet::ALL.iter().map(Symbol::Op).collect())]
}

fn symbols_named(name: &str) -> Option<Vec<Symbol>> {
    let kind = kinds().into_iter().find(|(word, _)| word.eq_ignore_ascii_case(name));
    let digits = || Some(name.parse::<DigitSet>().ok()?.iter().map(Symbol::Digit).collect());
    let ops = || Some(name.parse::<OpSet>().ok()?.iter().map(Symbol::Op).collect());
    kind.map(|(_, symbols)| symbols).or_else(digits).or_else(ops)
}

impl FromStr for Supply {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Supply, RulesError> {
        let shown = |part: &str| part.trim().escape_debug().take(40).collect();
        let mut supply = Supply::UNLIMITED;
        if unbraced(text).trim().eq_ignore_ascii_case("none") {
            return Ok(supply);
        }
        for item in unbraced(text).split([',', ';']) {
            let (name, count) =
                item.split_once('=').ok_or_else(|| RulesError::NotASupply(shown(item)))?;
            let symbols =
                symbols_named(name.trim()).ok_or_else(|| RulesError::NotSymbols(shown(name)))?;
            let count = count.trim();
            if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(RulesError::NotACount(shown(count)));
            }
            let limit = count.parse().map_or(ENDLESS, |limit: u16| limit.min(ENDLESS));
            symbols.iter().for_each(|symbol| supply.0[symbol.index()] = limit);
        }
        Ok(supply)
    }
}

/// For each kind its commonest limit, if every symbol has one, and then the exceptions.
impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = Vec::new();
        for (word, symbols) in kinds() {
            let limits: Vec<_> = symbols.iter().map(|&symbol| self.limit(symbol)).collect();
            let sharers =
                |limit: &usize| limits.iter().filter(|&&other| other == Some(*limit)).count();
            let usual = limits.iter().flatten().copied().max_by_key(sharers);
            let usual = usual.filter(|_| !limits.contains(&None));
            items.extend(usual.map(|limit| format!("{word}={limit}")));
            for (symbol, &limit) in
                symbols.iter().zip(&limits).filter(|(_, limit)| **limit != usual)
            {
                items.extend(limit.map(|limit| format!("{symbol}={limit}")));
            }
        }
        if items.is_empty() { f.pad("none") } else { f.pad(&items.join(",")) }
    }
}

//! A rule set: the alphabets, the readings of a power, and who gets a zero or undefined result.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Serialize, Serializer};

use super::{Board, DigitSet, OpSet, Outcome, RulesError, Side, Supply, Switch, Symbol, Target};
use crate::number::{Powers, Sign};

named_enum! {
    /// Who gets a game that ends in zero, or in an undefined value.
    pub enum Award {
        /// Nobody.
        Draw = "draw",
        /// Positive.
        Positive = "positive",
        /// Negative.
        Negative = "negative",
    }
}

/// A complete rule set. The default is the game of the blog post.
///
/// ```
/// use algebrol::game::{Rules, Switch};
///
/// let rules = Rules::default().with(Switch::Digits, "1-9")?.with(Switch::RootOps, "+*/^")?;
/// assert_eq!(rules.to_string(), "digits=1-9 root-ops=+*/^");
/// # Ok::<(), algebrol::game::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    digits: DigitSet,
    ops: OpSet,
    root_ops: OpSet,
    powers: Powers,
    on_zero: Award,
    on_undefined: Award,
    target: Target,
    supply: Supply,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            digits: DigitSet::ALL,
            ops: OpSet::ALL,
            root_ops: OpSet::ALL,
            powers: Powers::default(),
            on_zero: Award::Draw,
            on_undefined: Award::Draw,
            target: Target::ZERO,
            supply: Supply::UNLIMITED,
        }
    }
}

impl Rules {
    /// The rules that a file describes by the names and values of switches, in any order.
    ///
    /// Every stored format is read through this. A switch that is not named has its default, so a
    /// file stays readable when a later release adds one.
    ///
    /// # Errors
    /// If a name is unknown or repeated, or a value is one that [`Rules::with`] refuses.
    pub fn from_settings<'a>(
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Rules, RulesError> {
        // Sorted by switch, so that `ops` is set before `root-ops`.
        let mut values = BTreeMap::new();
        for (name, value) in settings {
            let Ok(switch) = name.parse::<Switch>() else {
                return Err(RulesError::UnknownSwitch(name.escape_debug().take(40).collect()));
            };
            if values.insert(switch, value).is_some() {
                return Err(RulesError::RepeatedSwitch(switch));
            }
        }
        let mut rules = Rules::default();
        for (switch, value) in values {
            rules = rules.with(switch, value)?;
        }
        Ok(rules)
    }

    /// These rules with one switch changed, its value written as on the command line.
    ///
    /// Set [`Switch::Ops`] before [`Switch::RootOps`], as the order of [`Switch::ALL`] does.
    ///
    /// # Errors
    /// If the switch has no such value, or a root operator is not among the operators.
    pub fn with(self, switch: Switch, value: &str) -> Result<Rules, RulesError> {
        Ok(match switch {
            Switch::Digits => self.with_digits(value.parse()?),
            Switch::Ops => self.with_ops(value.parse()?),
            Switch::RootOps => self.with_root_ops(value.parse()?)?,
            Switch::ZeroPowZero => {
                self.with_powers(Powers { zero_pow_zero: value.parse()?, ..self.powers })
            }
            Switch::NegativeBase => {
                self.with_powers(Powers { negative_base: value.parse()?, ..self.powers })
            }
            Switch::OnZero => self.with_on_zero(value.parse()?),
            Switch::OnUndefined => self.with_on_undefined(value.parse()?),
            Switch::Target => self.with_target(value.parse()?),
            Switch::Supply => self.with_supply(value.parse()?),
        })
    }

    /// These rules with other digits in the leaves.
    pub fn with_digits(self, digits: DigitSet) -> Rules {
        Rules { digits, ..self }
    }

    /// These rules with other operators in every inner cell, the root included.
    pub fn with_ops(self, ops: OpSet) -> Rules {
        Rules { ops, root_ops: ops, ..self }
    }

    /// These rules with other operators at the root.
    ///
    /// # Errors
    /// If one of them is not among [`Rules::ops`].
    pub fn with_root_ops(self, root_ops: OpSet) -> Result<Rules, RulesError> {
        match root_ops.iter().find(|&op| !self.ops.contains(op)) {
            Some(op) => Err(RulesError::RootOpExcluded(op, self.ops)),
            None => Ok(Rules { root_ops, ..self }),
        }
    }

    /// These rules with another reading of "illegal power".
    pub fn with_powers(self, powers: Powers) -> Rules {
        Rules { powers, ..self }
    }

    /// These rules with a result of zero awarded otherwise.
    pub fn with_on_zero(self, on_zero: Award) -> Rules {
        Rules { on_zero, ..self }
    }

    /// These rules with an undefined result awarded otherwise.
    pub fn with_on_undefined(self, on_undefined: Award) -> Rules {
        Rules { on_undefined, ..self }
    }

    /// These rules with another value between the wins of Positive and those of Negative.
    pub fn with_target(self, target: Target) -> Rules {
        Rules { target, ..self }
    }

    /// These rules with other limits on how often a symbol may stand on the board.
    pub fn with_supply(self, supply: Supply) -> Rules {
        Rules { supply, ..self }
    }

    /// The value of one switch, in the one spelling that files and JSON use.
    pub fn get(&self, switch: Switch) -> String {
        match switch {
            Switch::Digits => self.digits.to_string(),
            Switch::Ops => self.ops.to_string(),
            Switch::RootOps => self.root_ops.to_string(),
            Switch::ZeroPowZero => self.powers.zero_pow_zero.to_string(),
            Switch::NegativeBase => self.powers.negative_base.to_string(),
            Switch::OnZero => self.on_zero.to_string(),
            Switch::OnUndefined => self.on_undefined.to_string(),
            Switch::Target => self.target.to_string(),
            Switch::Supply => self.supply.to_string(),
        }
    }

    /// The switches that a file or JSON names, with their values.
    pub fn settings(&self) -> Vec<(Switch, String)> {
        let values = Switch::ALL.iter().map(|&switch| (switch, self.get(switch)));
        let is_named = |(switch, value): &(Switch, String)| {
            switch.is_always_named() || *value != Rules::default().get(*switch)
        };
        values.filter(is_named).collect()
    }

    /// The fewest switches that turn the default rules into these, in an order that applies.
    pub fn changes(&self) -> Vec<(Switch, String)> {
        let usual = Rules { root_ops: self.ops, ..Rules::default() };
        let values = Switch::ALL.iter().map(|&switch| (switch, self.get(switch)));
        values.filter(|(switch, value)| *value != usual.get(*switch)).collect()
    }

    /// The digits that a leaf may hold.
    pub fn digits(&self) -> DigitSet {
        self.digits
    }

    /// The operators that an inner cell may hold.
    pub fn ops(&self) -> OpSet {
        self.ops
    }

    /// The operators that the root may hold.
    pub fn root_ops(&self) -> OpSet {
        self.root_ops
    }

    /// The reading of "illegal power".
    pub fn powers(&self) -> Powers {
        self.powers
    }

    /// The value above which Positive wins, and below which Negative does.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How often each symbol may stand on the board.
    pub fn supply(&self) -> &Supply {
        &self.supply
    }

    /// Who gets a full board whose value, less the target, has this sign.
    pub fn award(&self, sign: Sign) -> Award {
        match sign {
            Sign::Positive => Award::Positive,
            Sign::Negative => Award::Negative,
            Sign::Zero => self.on_zero,
            Sign::Undefined => self.on_undefined,
        }
    }

    /// What a full board whose value, less the target, has this sign means for `side`.
    pub fn outcome(&self, sign: Sign, side: Side) -> Outcome {
        match (self.award(sign), side) {
            (Award::Draw, _) => Outcome::Draw,
            (Award::Positive, Side::Positive) | (Award::Negative, Side::Negative) => Outcome::Win,
            _ => Outcome::Loss,
        }
    }

    /// The symbols that the alphabets allow in `cell` of `board`, in order.
    ///
    /// Under a supply, [`Position::moves`](super::Position::moves) says which of them are left.
    pub fn symbols(&self, board: &Board, cell: usize) -> impl Iterator<Item = Symbol> + use<> {
        let leaf = board.is_leaf(cell);
        let is_gap = !board.is_complete() && !board.has(cell);
        let ops = if cell == 0 { self.root_ops } else { self.ops };
        let digits = (leaf && !is_gap).then(|| self.digits.iter().map(Symbol::Digit));
        let ops = (!leaf).then(|| ops.iter().map(Symbol::Op));
        digits.into_iter().flatten().chain(ops.into_iter().flatten())
    }

    /// The first cell of `board` that holds a symbol which these rules exclude, with that symbol.
    pub(crate) fn first_breach(&self, board: &Board) -> Option<(usize, Symbol)> {
        let cells = board.cells().iter().enumerate();
        let mut filled = cells.filter_map(|(cell, &content)| Some((cell, content?)));
        filled.find(|&(cell, symbol)| !self.allows(cell, symbol))
    }

    /// Whether these rules allow `symbol`, which must be of the right kind, in `cell`.
    pub(crate) fn allows(&self, cell: usize, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Digit(digit) => self.digits.contains(digit),
            Symbol::Op(op) if cell == 0 => self.root_ops.contains(op),
            Symbol::Op(op) => self.ops.contains(op),
        }
    }
}

/// `default`, or the changed switches as `name=value`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = self.changes();
        let words: Vec<String> =
            changes.iter().map(|(switch, value)| format!("{switch}={value}")).collect();
        if words.is_empty() { f.pad("default") } else { f.pad(&words.join(" ")) }
    }
}

/// Each of [`Rules::settings`] as a field, with `_` for `-` in its name.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let field = |(switch, value): (Switch, String)| (switch.name().replace('-', "_"), value);
        serializer.collect_map(self.settings().into_iter().map(field))
    }
}

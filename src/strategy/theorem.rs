//! The theorems by name: under which rules each is tried, and under which it is cited.

use crate::game::{Award, Digit, OpSet, Rules, Turn};
use crate::number::{Sign, ZeroPowZero};

named_enum! {
    /// A theorem of `docs/proofs.md`. Where several prove a bound, the first is named.
    #[non_exhaustive]
    pub enum Theorem {
        /// Whoever moves first in an empty tree chooses between a value above zero and zero.
        ThreeLabels = "three-labels",
        /// Pairing each operator with the digit after it gives the tree the sign of its first digit.
        Pairing = "pairing",
        /// Whoever moves first can make the value zero or undefined.
        Nullify = "nullify",
        /// Whoever moves second can keep the value from being negative.
        Hold = "hold",
        /// The second player does not lose when the signs are open.
        OpenDefence = "open-defence",
        /// Copying the opponent in the other half makes the halves equal.
        Mirror = "mirror",
        /// The general theorem on label tables, for labels that no other theorem covers.
        SignLabels = "sign-labels",
        /// The pairing without the digit 0: a lowest operator over equal digits stands for a digit.
        BlockPairing = "block-pairing",
        /// Without the digit 0, equal digits under `-` cancel, and can still be tipped either way.
        Balance = "balance",
        /// With `* / ^` alone and `0^0` undefined, the second player forces zero or an undefined
        /// value from height 2.
        Undefine = "undefine",
        /// A player who can afford neither claim has moves that leave both claims answered.
        Waiting = "waiting",
        /// With `-` at the root, the second player holds one half at 9 or more and the other at 9
        /// or less, or both at 0.
        Nines = "nines",
        /// The mirror before a claim, where the root has only one operator.
        OpenMirror = "open-mirror",
        /// With `+` and `-` alone, a player can win back whatever a move has cost.
        SignedSum = "signed-sum",
    }
}

/// What the conditions of the theorems ask of the rules.
struct Alphabet {
    zero: bool,
    other_digit: bool,
    ops: OpSet,
    root_ops: OpSet,
}

impl Alphabet {
    fn of(rules: &Rules) -> Alphabet {
        Alphabet {
            zero: rules.digits().contains(Digit::ZERO),
            other_digit: rules.digits().iter().any(|digit| digit != Digit::ZERO),
            ops: rules.ops(),
            root_ops: rules.root_ops(),
        }
    }
}

fn has_any(ops: OpSet, symbols: &str) -> bool {
    ops.iter().any(|op| symbols.contains(op.to_char()))
}

fn are(ops: OpSet, symbols: &str) -> bool {
    ops.iter().map(|op| op.to_char()).eq(symbols.chars())
}

impl Theorem {
    /// The theorems, less those made for other rules, whose tables would only cost time.
    pub(crate) fn worth_trying(rules: &Rules) -> impl Iterator<Item = Theorem> {
        let Alphabet { zero, ops, root_ops, .. } = Alphabet::of(rules);
        let zero_is_negative = rules.award(Sign::Zero) == Award::Negative;
        Theorem::ALL.iter().copied().filter(move |theorem| match theorem {
            Theorem::ThreeLabels
            | Theorem::Pairing
            | Theorem::Nullify
            | Theorem::Hold
            | Theorem::OpenDefence
            | Theorem::Mirror
            | Theorem::SignLabels => true,
            Theorem::BlockPairing => !zero && has_any(ops, "-") && has_any(ops, "*/^"),
            Theorem::Balance => are(ops, "-") || (!zero && has_any(ops, "-") && has_any(ops, "*/")),
            Theorem::Undefine => zero && are(ops, "*/^"),
            Theorem::Waiting => {
                zero && (zero_is_negative || (root_ops != ops && are(root_ops, "+-")))
            }
            Theorem::Nines => zero && root_ops != ops && are(root_ops, "-"),
            Theorem::OpenMirror => root_ops.iter().count() == 1,
            Theorem::SignedSum => are(root_ops, "+-") && root_ops == ops,
        })
    }

    /// The theorem to cite where this one, being worth trying, serves `player`.
    ///
    /// Labels may work beyond the written conditions; only the general theorem covers that.
    pub(super) fn cited(self, rules: &Rules, player: Turn) -> Theorem {
        let Alphabet { zero, other_digit, ops, root_ops } = Alphabet::of(rules);
        let has = |any: &str| has_any(root_ops, any);
        let unclaimed = matches!(player, Turn::Unclaimed(_));
        let as_written = match self {
            Theorem::ThreeLabels => zero && other_digit && has("+") && has("*"),
            Theorem::Pairing => zero && other_digit && has("+-") && has("*/^"),
            Theorem::Nullify => zero && has("*/"),
            Theorem::Hold => zero && has("*") && has("^"),
            Theorem::OpenDefence => zero && has("*") && has("^") && unclaimed,
            Theorem::BlockPairing => has("-") && has("*/^"),
            Theorem::Balance => are(ops, "-") || (has("-") && has("*/")),
            Theorem::Undefine => {
                root_ops == ops && rules.powers().zero_pow_zero == ZeroPowZero::Undefined
            }
            Theorem::Waiting => {
                let one_change = root_ops == ops || rules.award(Sign::Zero) == Award::Draw;
                other_digit && ops == OpSet::ALL && one_change && unclaimed
            }
            Theorem::Nines => ops == OpSet::ALL && rules.digits().iter().any(|d| d.value() == 9),
            Theorem::Mirror | Theorem::SignLabels | Theorem::OpenMirror | Theorem::SignedSum => {
                true
            }
        };
        if as_written { self } else { Theorem::SignLabels }
    }
}

"""Rules and boards, written as terms of proofs/Game.v."""

from collections.abc import Iterable, Mapping

OPS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "^": "Pow"}
SIGNS = {
    "negative": "Below",
    "zero": "Zero",
    "positive": "Above",
    "undefined": "Undefined",
}
AWARDS = {"draw": "None", "positive": "(Some Positive)", "negative": "(Some Negative)"}
DEFAULT_RULES = {
    "digits": "0-9",
    "ops": "+-*/^",
    "root-ops": "+-*/^",
    "zero-pow-zero": "undefined",
    "negative-base": "integer",
    "on-zero": "draw",
    "on-undefined": "draw",
}


def listed(items: Iterable[object], between: str = "; ") -> str:
    return "[" + between.join(map(str, items)) + "]"


def digits(text: str) -> list[int]:
    """The members of a set such as `1-9` or `0,2-4`."""
    ranges = (part.split("-") for part in text.split(","))
    return [d for ends in ranges for d in range(int(ends[0]), int(ends[-1]) + 1)]


def rules(switches: Mapping[str, str]) -> str:
    """The rules with these values of the command's flags."""
    fields = {
        "digits": listed(digits(switches["digits"])) + "%nat",
        "ops": listed(OPS[op] for op in switches["ops"]),
        "root_ops": listed(OPS[op] for op in switches["root-ops"]),
        "zero_pow_zero_is_one": {"undefined": "false", "one": "true"}[
            switches["zero-pow-zero"]
        ],
        "odd_roots": {"integer": "false", "odd-roots": "true"}[
            switches["negative-base"]
        ],
        "on_zero": AWARDS[switches["on-zero"]],
        "on_undefined": AWARDS[switches["on-undefined"]],
    }
    return "{| " + "; ".join(f"{k} := {v}" for k, v in fields.items()) + " |}"


def tree(infix: str) -> str:
    """A full board, from its fully parenthesised infix without the outermost pair."""
    depth = 0
    for at, symbol in enumerate(infix):
        depth += (symbol == "(") - (symbol == ")")
        if depth == 0 and symbol in OPS:
            left, right = (
                tree(half.removeprefix("(").removesuffix(")"))
                for half in (infix[:at], infix[at + 1 :])
            )
            return f"(Node (Some {OPS[symbol]}) {left} {right})"
    return f"(Leaf (Some {int(infix)}))"
